"""What "same again" means: the last order, less whatever in it is over."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from rules.content.activities import spell_action
from rules.mechanics import geometry, repertoire
from rules.mechanics.catalogue import hooked
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import foreseen
from rules.mechanics.states import is_dead
from rules.model import Action, Actor, Aim, Cost, Creature, Draft, Source, evolve
from rules.names import fold
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.orders.deeds import surges_of
from rules.rounds.orders.options import MANNERS, claimed
from rules.rounds.orders.reading import read_order
from rules.rounds.orders.vetting import vet

_OPTIONS = ("action", "bonus", "using", "extra", "legendary")
_AIM = re.compile(r"(\b(?:on|at|against|towards?|from) )([^,]+)", re.IGNORECASE)


class _Part(NamedTuple):
    option: str
    words: str
    action: Action | None

    @property
    def is_main(self) -> bool:
        return self.option == "action" and (not self.action or self.action.cost is Cost.ACTION)


def same_again(scene: Scene, actor: Actor, creature: Creature) -> Draft:
    """A Hex that is still at work is not cast afresh, and a spent Second Wind is passed over."""
    draft = creature.last_draft
    if draft is None:
        raise Refusal(f"{creature.name} has no earlier order to repeat.")
    if claims := last_claims(creature):
        kept_words = (w.strip() for w in draft.using.split(",") if w.strip() not in claims)
        draft = evolve(draft, using=", ".join(kept_words))
    draft = _at_the_living(scene, actor, creature, draft)
    parts = _parts(scene, creature, draft)
    wanted = [part for part in parts if not _is_over(scene, creature, part)]
    main = [part for part in wanted if part.is_main]
    if not main and (done := [p.action.name for p in parts if p.action and p not in wanted]):
        raise Refusal(f"{creature.name}'s {done[0]} needs no repeating. Give a new order.")
    if not main or main == parts:
        return draft

    def works(chosen: list[_Part]) -> bool:
        with suppress(Refusal):
            vet(scene, actor, creature, read_order(scene, actor, creature, _of(draft, chosen)))
            return True
        return False

    if works(wanted) or not works(main):
        return _of(draft, wanted)
    kept = main
    for part in wanted:
        more = [each for each in wanted if each in kept or each == part]
        kept = more if more == kept or works(more) else kept
    return _of(draft, kept)


def _at_the_living(scene: Scene, actor: Actor, creature: Creature, draft: Draft) -> Draft:
    """The nearest enemy in sight takes the place of those who are dead, unless it said `only`."""

    def aimed(typed: str) -> str:
        named = naming.find_if_any(scene, actor, typed) if typed.strip() else []
        if not named or not all(is_dead(c) and c.side != creature.side for c in named):
            return typed
        foes = (scene[key] for key in scene.knowledge.fair_game(creature.side))
        seen = (foe for foe in foes if scene.knowledge.side_knows(creature.side, foe))
        nearest = min(seen, key=lambda foe: geometry.distance(scene, creature, foe), default=None)
        return nearest.name if nearest else typed

    def within(text: str) -> str:
        return _AIM.sub(lambda found: found[1] + aimed(found[2]), text)

    if MANNERS["only"] in map(fold, draft.using.split(",")):
        return draft
    lists: dict[str, Any] = {name: within(getattr(draft, name)) for name in (*_OPTIONS, "move")}
    return evolve(draft, target=aimed(draft.target), **lists)


def last_claims(creature: Creature) -> list[str]:
    """The modifiers of its last order, as they were typed. They were for that order alone."""
    items = creature.last_draft.using.split(",") if creature.last_draft else ()
    return [item.strip() for item in items if _is_claim(item)]


def _is_claim(typed: str) -> bool:
    try:
        return bool(claimed(typed))
    except Refusal:  # it was the name of an action, such as "+1 Mace"
        return False


def _parts(scene: Scene, creature: Creature, draft: Draft) -> list[_Part]:
    parts, surges = [], set(map(fold, surges_of(scene, creature)))
    for option in _OPTIONS:
        for words in filter(None, map(str.strip, getattr(draft, option).split(","))):
            surge = option == "action" and fold(words) in surges
            action = None if option == "using" else _meant(scene, creature, words, option)
            parts.append(_Part("using" if surge else option, words, action))
    return parts


def _meant(scene: Scene, creature: Creature, words: str, option: str) -> Action | None:
    """By its name or the start of it, whatever target follows, and whether or not it is spent."""
    typed, sheet = fold(words), creature.sheet

    def fits(name: str) -> bool:
        return typed.startswith(fold(name)) or fold(name).startswith(typed)

    usual = Cost.BONUS if option == "bonus" else Cost.ACTION
    found = [action for action in repertoire.actions(creature, scene.rules) if fits(action.name)]
    found = [each for each in found if each.cost is usual or each.source is not Source.SPELL]
    found = found or [
        spell_action(scene.ruleset, name, magic, sheet)
        for magic in sheet.spellcasting
        for name in filter(fits, magic.spells)
    ]
    return min(found, key=lambda action: action.cost is not usual, default=None)


def _is_over(scene: Scene, creature: Creature, part: _Part) -> bool:
    """Whether it has done its work, so that to do it again would be a waste."""
    action = part.action
    if action is None:  # the option that named the shape that it now has
        shaped = creature.true_form is not None and part.option == "using"
        return shaped and _names_a_form(creature, part.words)
    if action.cost is Cost.FREE:
        return True
    given = [effect.name for payload in action.payloads for effect in payload.effects]
    if action.item and action.aim is Aim.SELF and given and all(map(creature.effect, given)):
        return True
    if creature.true_form is not None and foreseen(creature, action, ()) is not creature:
        return True
    wielded = any(each.name == action.name for each in repertoire.actions(creature, scene.rules))
    return not wielded and any(
        (casting.caster, casting.spell) == (creature.id, action.name)
        and (casting.concentration or not part.is_main)
        for casting in scene.castings.values()
    )


def _names_a_form(creature: Creature, words: str) -> bool:
    return any(f.option_named(creature, words) for f in hooked(creature, "option_named"))


def _of(draft: Draft, parts: list[_Part]) -> Draft:
    def listing(option: str) -> str:
        return ", ".join(part.words for part in parts if part.option == option)

    lists: dict[str, Any] = {option: listing(option) for option in _OPTIONS}
    return evolve(draft, **lists)
