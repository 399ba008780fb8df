"""Turns one entry of a stat block into actions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.content.prose.abridgements import unabridged
from rules.content.prose.aims import only_in, read_aim, read_attack_line
from rules.content.prose.circumstance_phrases import circumstance_in
from rules.content.prose.cloud_phrases import read_cloud
from rules.content.prose.exact_rewordings import in_srd_words
from rules.content.prose.headings import is_multiattack, read_heading
from rules.content.prose.loose_rewordings import paraphrased
from rules.content.prose.openings import read_opening
from rules.content.prose.provisos import read_provisos
from rules.content.prose.reading import Reading
from rules.content.prose.remarks import can_wait, has_no_bearing
from rules.content.prose.revised import as_in_2014
from rules.content.prose.routines import read_routines
from rules.content.prose.save_lines import read_save_line
from rules.content.prose.save_phrases import SAVE
from rules.content.prose.scanner import scan
from rules.content.prose.shapes import read_change_of_shape
from rules.content.prose.specials import read_special
from rules.content.prose.summons import read_summons
from rules.content.prose.words import (
    AMOUNT,
    CONDITION,
    DAMAGE_TYPE,
    FEET,
    NAME,
    dice_of,
    find,
    sentences,
    tidy,
)
from rules.model import Action, Aim, Effect, Payload, Source, Tag
from rules.names import bare

MAX_TEXT = 4000

_USES_OTHERS = r"^[^.]{1,60}? (?:makes?|uses|can use|attacks) [^.]{1,200}\.?$"
_BITES_TO_SWALLOW = (
    r"^[^.]{1,40}? makes (?:one|a) ([\w ]{1,30}?)(?: attack)? against ([^.]{1,60} is grappling)"
    r"\. if the attack hits,? (?:\w{1,4} \w{1,10} takes the bite's damage(?:,| and) )?"
)
# Before a save, these show that there is more to an action than where it lands.
_NOT_JUST_AIM = (
    rf"\d|\b(?:{CONDITION}|damage|obscured|lasts|moves|jumps|turn|enters|whenever|when|following)\b"
)
_STAGE = r"(?<=\. )(?:First|Second|Third|Fourth) \w{1,20}\. "
_TELL_ASIDES = ("", "monster teleport", "extra move")  # the scripts that land every payload
_MOVES_AND = (
    rf"^{NAME} (?:can )?(?:(?:moves?|flies|fly|swims?) up to (?:half )?(?:its|his|her) "
    r"(?:\w{1,8} )?"
    rf"speed(?: without provoking opportunity attacks)?|teleports? up to {FEET} to an unoccupied "
    r"space it can see),? (?:and|then)(?: then)? (?:it )?(?P<then>[^.]{1,120})\."
    r"(?: this movement doesn't provoke opportunity attacks\.)?$"
)
_AFTER_A_WOUND = r"^immediately after dealing damage to a creature that \w{2,3} already bloodied, "
_AND_HEALS = (
    rf"^if [^,]{{1,80}} (?:charmed|grappled), (it uses [^.]{{1,40}}) and regains ({AMOUNT}) hit "
    r"points\.$"
)
_FEWEST_TOLD = 60  # characters. Fewer are a reference to something that was not found
_OTHERS = (
    r"creature|target|all(?:y|ies)|summon|call|creat|transform|polymorph|form|shape|plane|uses"
    r"|makes|as the"
)
_OFFERS_A_VARIANT = (
    r"hand|shillelagh|\bform\b|at range|thrown|enlarged|swarm|half (?:of )?its|instead of dealing"
    rf"|\bor {DAMAGE_TYPE}"
)
# The routines that were read are still right, so these bind only whoever gives the orders.
_ANOTHER_WAY = (
    r"^(?!.*\b(?:hits?|DC|must)\b)(?:.*\bcan (?:replace|substitute|instead)\b"
    r"|.*\bcan\b.*\b(?:in place|instead) of\b|(?:in place|instead) of\b.*\bcan\b"
    r"|(?:if [^,]{1,80}, )?[\w ]{1,30} can't (?:make|use)\b"
    r"|alternatively\b|if [\w ]{0,30}mounted\b.*\bmount can\b)"
)
_MOST_STAGES = 4
_EACH_SAVES = r"^Each creature (?:that fails|makes) (a DC \d\d? \w{1,12} saving throw)(?: is |\. )"
_AIM = (
    rf"{FEET}|(?:grappled|charmed) by|no creature grappled|(?:frightened|prone|incapacitated"
    r"|willing or charmed) creature"
    r"|\bturn to\b|audible (?:out )?to [\w ]{1,12}|up to \d (?=creatures)|^an? grappled creature"
)


def read_action(name: str, text: str, known: Sequence[Action] = ()) -> Action:
    """An entry as an action. `known` holds the creature's others, which this one may use."""
    action, variants = _read(name, text, known)
    return (
        replace(action, range=0, long_range=0) if "thrown" in variants and action.reach else action
    )


def read_variants(name: str, text: str) -> dict[str, Action]:
    """An attack's other ways of doing damage, such as with two hands, by a short label."""
    if not find(_OFFERS_A_VARIANT, text.partition("Hit")[2] or text):
        return {}
    action, found = _read(name, text, ())
    variants = {}
    for label, changed in found.items():
        first, *others = action.payloads or (changed,)
        if changed.damage:
            changed = replace(first, damage=changed.damage + first.damage[len(changed.damage) :])
        variants[label] = _fitted(replace(action, payloads=(changed, *others)), label)
    return variants


def _fitted(action: Action, label: str) -> Action:
    if label == "thrown":
        return replace(action, reach=0)
    if label == "two hands" and action.reach:
        return replace(action, range=0, long_range=0)
    return action


def _read(name: str, text: str, known: Sequence[Action]) -> tuple[Action, dict[str, Payload]]:
    """With its variants. As it stands or, if that needs a ruling, in freer words that need none."""
    heading = read_heading(name)
    written = tidy(text[:MAX_TEXT]) or heading.name
    attacks = tuple(bare(action.name) for action in known if action.attack_bonus is not None)
    reading = Reading(Action(heading.name, Source.FEATURE, text=written), attacks=attacks)
    words = as_in_2014(written)
    first = _read_words(reading.copy(), words, known)
    if not (action := first.finished()).needs_ruling:
        return action, first.variants
    freer = in_srd_words(paraphrased(as_in_2014(unabridged(written)), is_multiattack(heading.name)))
    if freer != words and not (second := _read_words(reading, freer, known)).unread:
        better = second.finished()
        if not better.needs_ruling:
            return better, second.variants
    return action, first.variants


def _read_words(reading: Reading, words: str, known: Sequence[Action]) -> Reading:
    if is_multiattack(reading.action.name):
        return _routine(reading, words, known) or _left_to_the_gm(reading, words, known)
    if (on_a_hit := read_attack_line(reading, words, circumstance_in)) is not None:
        return scan(reading, sentences(on_a_hit) or ["What a hit does is not given"])
    return (
        _special(reading, words)
        or _whole(reading, words, known)
        or _cloud(reading, words)
        or _escalating(reading, words)
        or read_save_line(reading, words, known)
        or _on_the_move(reading, words, known)
        or _reworded(reading, words, known)
        or _swallow(reading, words, known)
        or _saving_throw(reading, words)
        or _routine(reading, words, known)
        or _only_told(reading, words)
        or _left_to_the_gm(reading, words, known)
    )


def _only_told(reading: Reading, words: str) -> Reading | None:
    """It touches no other creature and no number, so the GM is only given its text."""
    plain = re.sub(FEET, "", words)
    if len(words) < _FEWEST_TOLD or not has_no_bearing(plain) or find(_OTHERS, words):
        return None
    reading.set(aim=Aim.SELF)
    reading.change(note=reading.action.text)
    return reading


def _left_to_the_gm(reading: Reading, words: str, known: Sequence[Action]) -> Reading:
    """Aimed loosely enough that nothing stops it from getting as far as the ruling."""
    if distances := re.findall(rf"within {FEET}", words):
        reading.set(range=max(5, *map(int, distances)), tags=frozenset({Tag.UNSEEN}))
    elif find(r"\b(?:target|attacks?|grappled)\b", words):
        reading.set(reach=max([5, *(action.reach for action in known)]))
    else:
        reading.set(aim=Aim.SELF)
    return reading


def _special(reading: Reading, words: str) -> Reading | None:
    found = read_special(reading.action, words)
    if found is None:
        return None
    action, rest = found
    told = any(payload.note for payload in action.payloads)
    read = scan(Reading(action, [*action.payloads, Payload()], ends_somehow=told), sentences(rest))
    if action.script and (read.unread or read.filled != list(action.payloads)):
        return None  # a script would not pass the rest on to the GM
    return read if not read.asides or action.script in _TELL_ASIDES else None


def _whole(reading: Reading, words: str, known: Sequence[Action]) -> Reading | None:
    action = read_change_of_shape(reading.action, words) or read_summons(
        reading.action, words, known
    )
    return Reading(action, list(action.payloads) or [Payload()]) if action else None


def _cloud(reading: Reading, words: str) -> Reading | None:
    """Only if every word is read, as its payloads land again and again."""
    cloud, (first, *rest) = reading.copy(), sentences(words) or [""]
    if not read_cloud(cloud, first):
        return None
    cloud = scan(cloud, rest)
    if len(cloud.asides) > words.count("Note: "):
        return None
    if cloud.unread or cloud.awaits_failure or cloud.action.rounds == 0 or not cloud.action.area:
        return None
    notes = " ".join(payload.note for payload in cloud.payloads if payload.note)
    cloud.payloads = [replace(payload, note="") for payload in cloud.payloads]
    cloud.payloads += [Payload(note=notes, on_user=True)] if notes else []
    return cloud


def _escalating(reading: Reading, words: str) -> Reading | None:
    """One payload for each use between rests, as with a sphinx's roars."""
    lead, *stages = re.split(_STAGE, words.replace(": First", ". First"), maxsplit=_MOST_STAGES)
    if len(stages) < 2 or not find(r"each time|whenever it", lead):
        return None
    # Each is reworded by itself, or the last one's half damage would be taken for the first's.
    written = re.split(_STAGE, reading.action.text.replace(": First", ". First"))[1:]
    lined = [read_save_line(reading, as_in_2014(stage), ()) for stage in written]
    whole = lined[0].copy() if lined and lined[0] else reading.copy()
    if not all(lined) and not read_aim(whole, lead):
        return None
    read = [
        line
        or scan(reading.copy(), sentences(re.sub(_EACH_SAVES, r"It must make \1 or ", s.strip())))
        for line, s in zip(lined, stages, strict=False)
    ]
    if any(stage.unread or len(stage.payloads) > 1 for stage in read):
        return None
    whole.payloads = [stage.payload for stage in read]
    whole.set(script="escalating")
    return whole


def _on_the_move(reading: Reading, words: str, known: Sequence[Action]) -> Reading | None:
    """A routine with something more to it: a move, or some healing."""
    when = find(_AFTER_A_WOUND, words)
    moves, heals = find(_MOVES_AND, words[when.end() if when else 0 :]), find(_AND_HEALS, words)
    uses = f"It {moves['then']}." if moves else heals[1] if heals else ""
    routines, unread = read_routines(uses, known) if uses else ((), [])
    if unread or not routines:
        return None
    read = reading.copy()
    read.set(routines=routines, script="extra move" if moves else "")
    if moves and moves[1]:  # nothing can stop a teleport, and that is all that sets it apart
        read.set(range=int(moves[1]))
        read.change(effects=(Effect("elusive for now", lasts=1),), on_user=True)
    if heals:
        read.change(healing=dice_of(heals[2]), on_user=True)
    if when:
        read.set(script="rampage")
    return read


def _reworded(reading: Reading, words: str, known: Sequence[Action]) -> Reading | None:
    attempt = reading.copy()
    opening = read_opening(attempt, words)
    if attempt.action.reach and attempt.action.only and attempt.action.only.held:
        attempt.set(reach=max(action.reach for action in (attempt.action, *known)))
    return scan(attempt, sentences(opening)) if opening else None


def _swallow(reading: Reading, words: str, known: Sequence[Action]) -> Reading | None:
    said = find(_BITES_TO_SWALLOW, words)
    bite = said and next((a for a in known if bare(a.name) == said[1].lower() and a.payloads), None)
    if not said or not bite:
        return None
    reading.set(attack_bonus=bite.attack_bonus, reach=bite.reach, only=only_in(said[2]))
    reading.change(damage=bite.payloads[0].damage)
    return scan(reading, sentences(words[said.end() :]))


def _saving_throw(reading: Reading, words: str) -> Reading | None:
    save = find(SAVE, words)
    if save is None:
        return None
    before = words[: save.start()]
    if find(_NOT_JUST_AIM, re.sub(_AIM, "", before, flags=re.IGNORECASE)):
        return None
    aimed = reading.copy()
    return scan(aimed, sentences(words[save.start() :])) if read_aim(aimed, before) else None


def _routine(reading: Reading, words: str, known: Sequence[Action]) -> Reading | None:
    if not is_multiattack(reading.action.name) and not find(_USES_OTHERS, words):
        return None
    routines, unread = read_routines(words, known)
    if not routines:
        return None
    reading.set(routines=routines)
    for sentence in read_provisos(reading, unread, known):
        plain = can_wait(sentence) and not find(r"\battacks?\b|replace|\buses?\b", sentence)
        if sentence.startswith("Note: "):
            reading.aside(sentence.removeprefix("Note: "))
        elif plain or find(_ANOTHER_WAY, sentence):
            reading.aside(sentence)
        else:
            reading.unread.append(sentence)
    return reading
