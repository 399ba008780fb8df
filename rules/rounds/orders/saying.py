"""Acting on a message in plain words: giving its order, offering its readings, or answering it."""

import re

from rules.mechanics.scene import Scene
from rules.model import Actor, Creature, Draft, Kind, evolve
from rules.model.commands import Declare, Repeat, Say, Withdraw
from rules.refusals import Ambiguous, Refusal, Unknown, Unreadable
from rules.rounds import naming
from rules.rounds.orders import declaring
from rules.rounds.orders.plain_words.heard import Gist, Heard, Part, Reading, standing_order
from rules.rounds.orders.reading import MAX_TEXT
from rules.rounds.orders.recalling import recalled

MAX_MESSAGE = 1500
_NOT_AN_ORDER = "That is not an order, so nothing has changed."
_EQUIPPING = re.compile(
    r"(?i)(?:I )?(?:(attune)(?: \w+){0,7}|light (?:my|an?) (?:\w+ )?(?:lamp|lantern|candle))\W*"
)


def say(scene: Scene, actor: Actor, command: Say) -> None:
    from rules.rounds.orders.plain_words.subjects import parts_of  # most fights never need it

    if len(command.words) > MAX_MESSAGE:
        size = f"{len(command.words):,} characters"
        raise Refusal(f"That has {size}. An order in words can have {MAX_MESSAGE:,}.")
    parts = parts_of(scene, actor, command.words)
    refusals = []
    for part in parts:
        try:
            _obey(scene, actor, part._replace(who=part.who or command.who), command.reading)
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(parts):
        raise refusals[0]
    for reason in refusals:
        scene.whisper(Kind.WARNING, f"Not ordered: {reason}", actor.audience)


def declare(scene: Scene, actor: Actor, command: Declare) -> None:
    """A sentence given as /declare's action, and nothing else, is read as a message is."""
    words = command.draft.action
    try:
        declaring.declare(scene, actor, command)
    except (Unknown, Unreadable, Ambiguous):
        if command.draft != Draft(words) or len(words.split()) < 2 or len(words) > MAX_TEXT:
            raise
        creatures = naming.controlled(scene, actor, command.who)
        part = Part(command.who, words)
        heard = _hear(scene, actor, creatures, part)
        if heard.gist not in (Gist.ORDER, Gist.CHOICE):
            raise
        _follow(scene, actor, creatures, part, heard)


def _hear(scene: Scene, actor: Actor, creatures: list[Creature], part: Part) -> Heard:
    from rules.rounds.orders.plain_words.hearing import hear

    if known := recalled(scene, creatures[0], Draft(note=part.predicate)):
        return Heard(Gist.ORDER, [Reading(known, "")])
    return hear(scene, actor, creatures, part)


def _obey(scene: Scene, actor: Actor, part: Part, chosen: str) -> None:
    if actor.gm and not part.who and all(c.owner != actor.member for c in scene):
        raise Refusal(f"{_NOT_AN_ORDER} Say for whom first, as in “the goblins attack Ana”.")
    creatures = naming.controlled(scene, actor, part.who)
    if part.is_for_the_rest:
        creatures = [creature for creature in creatures if creature.order is None] or creatures
    heard = _hear(scene, actor, creatures, part)
    if heard.gist is Gist.UNREAD:
        if equipping := _EQUIPPING.fullmatch(part.predicate):
            how = "attune to" if equipping[1] else "light"
            raise Refusal(f"To {how} it, use /item equip. It takes no order.")
        heard.readings += _for_the_gm(creatures[0], part.predicate)
    if not chosen:
        _follow(scene, actor, creatures, part, heard)
    elif picked := next((each for each in heard.readings if each.key == chosen), None):
        declaring.give(scene, actor, creatures, lambda _: picked.draft)
    else:
        raise Refusal("That reading no longer fits, so nothing has changed. Say it again.")


def _for_the_gm(creature: Creature, words: str) -> list[Reading]:
    """Unread words replace no order, unless their writer then says that they should."""
    if creature.order is None or len(words) > MAX_TEXT:
        return []
    note = "; ".join(filter(None, (creature.order.draft.note, words)))
    both = Reading(evolve(creature.order.draft, note=note), "Keep my order, and put this to the GM")
    return [Reading(Draft(note=words), "Put this to the GM in place of my order"), both]


def _follow(
    scene: Scene, actor: Actor, creatures: list[Creature], part: Part, heard: Heard
) -> None:
    first = creatures[0]
    stands = f" {standing_order(scene, first)}" if first.order and len(creatures) == 1 else ""
    match heard.gist:
        case Gist.REPEAT:
            declaring.repeat(scene, actor, Repeat(part.who))
        case Gist.WITHDRAW:
            declaring.withdraw(scene, actor, Withdraw(part.who))
        case Gist.ORDER:
            declaring.give(scene, actor, creatures, lambda _: heard.readings[0].draft)
        case Gist.UNREAD if not any(creature.order or creature.readied for creature in creatures):
            declaring.give(scene, actor, creatures, lambda _: Draft(note=part.predicate))
            text = (
                "I could not read that as an order, so it goes to the GM as free text to rule on."
            )
            heard.remarks.insert(0, text)
        case Gist.UNREAD:
            heard.remarks.insert(0, f"I could not read that, so nothing has changed.{stands}")
        case Gist.CHOICE:
            how = "Press one" if len(heard.readings) > 1 else "Press it if you mean it"
            lead = heard.text or "I am not sure what you mean."
            heard.remarks.insert(0, f"{lead} {how}, or say it another way.{stands}")
        case Gist.ANSWER:
            scene.whisper(Kind.REPLY, heard.text, actor.audience)
        case Gist.CHATTER if heard.readings:
            scene.whisper(Kind.REPLY, f"{_NOT_AN_ORDER}{stands}", actor.audience)
        case Gist.CHATTER:
            hint = " Say what you do, as in “attack the nearest”, or see /fight status or /help."
            raise Refusal(_NOT_AN_ORDER + (stands or hint))
    for remark in heard.remarks:
        scene.whisper(Kind.WARNING, remark, actor.audience)
    for reading in heard.readings if heard.gist is not Gist.ORDER else ():
        said = part.words if part.subject[1] or not part.who else f"{part.who}: {part.words}"
        scene.whisper(Kind.READING, reading.words, actor.audience, means=reading.key, brief=said)
