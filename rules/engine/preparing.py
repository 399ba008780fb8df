"""A fight as a place that waits for a party: what is saved of one, and how it is started again."""

from contextlib import suppress
from dataclasses import replace

from rules import content
from rules.engine import sheet_changes
from rules.mechanics import presence, riding, shapeshifting
from rules.mechanics.effects import end_casting, remove_effects
from rules.mechanics.light import HEARD
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.traps import mark_finders
from rules.model import PARTY, Creature, Effect, Fight, HouseRules, Recap, Turn, Until, evolve
from rules.refusals import Refusal
from rules.rounds import waking
from rules.terms import Edition

# The fields that play fills in. Every other belongs to the place, and is saved.
_PLAY = (
    *("departed", "ledger", "round", "wave", "agenda", "seconds", "explored", "met", "stamp"),
    *("all_declared", "answered", "noted", "ended", "awards"),
    *("exploration", "was_explored", "first_round"),
)


def without_play(fight: Fight) -> Fight:
    """The map and the GM's living creatures as they stand, with no player's creature or spell."""
    scene = Scene(evolve(fight, agenda=None))
    for casting in list(scene.castings):
        end_casting(scene, casting, quietly=True)
    for creature in scene:
        shapeshifting.revert(scene, creature.id, quietly=True)
    going = {c.id for c in scene if _is_visitor(c) or is_dead(c)}
    visitors = {c.id for c in (*scene, *fight.departed) if _is_visitor(c)}
    for creature in scene:
        remove_effects(scene, creature.id, lambda e: _comes_of_play(e, visitors), quietly=True)
    for creature in scene:
        if creature.saddle and not going.isdisjoint((creature.id, creature.saddle.mount)):
            riding.get_off(scene, creature)
    for creature_id in sorted(going):
        presence.depart(scene, creature_id)
    if visitors:  # whoever noticed them has no one left to notice
        waking.lull(scene, (evolve(c, order=None) for c in scene if c.side != PARTY))
        scene.set(traps=tuple(evolve(trap, found=False) for trap in fight.traps))
        mark_finders(scene)
    blank = Fight()
    return replace(
        scene.freeze(),
        creatures=tuple(_at_rest(creature, visitors) for creature in scene),
        castings=(),
        recap=Recap(),
        **{name: getattr(blank, name) for name in _PLAY},
    )


def restarted(saved: Fight, rules: HouseRules) -> Fight:
    """A saved fight under its campaign's present rules."""
    scene = Scene(saved.under(rules))
    if saved.rules.edition != rules.edition:
        for creature in scene:
            _change_edition(scene, creature, saved.rules.edition)
    return scene.freeze().under(rules)


def _is_visitor(creature: Creature) -> bool:
    return creature.character is not None or creature.player is not None


def _comes_of_play(effect: Effect, visitors: set[int]) -> bool:
    passing = isinstance(effect.lasts, Until) or effect.name == HEARD
    return passing or not visitors.isdisjoint((effect.source, *effect.subjects))


def _at_rest(creature: Creature, visitors: set[int]) -> Creature:
    # Ending one effect can leave another behind, as haste does.
    kept = (effect for effect in creature.effects if not _comes_of_play(effect, visitors))
    return evolve(
        creature,
        side=creature.home.side if creature.home else creature.side,
        home=None,
        owner=None,
        effects=tuple(evolve(effect, landed=None) for effect in kept),
        turn=Turn(),
        order=None,
        readied=None,
        last_draft=None,
        past_sides=frozenset(),
    )


def _change_edition(scene: Scene, monster: Creature, old: Edition) -> None:
    """Only an SRD monster that is as printed has another edition's block to take."""
    before, name = scene.checkpoint(), monster.sheet.name
    with suppress(Refusal):  # it is in no SRD, or has no room to grow
        if content.monster(name, old) == monster.sheet:
            sheet = content.monster(name, scene.rules.edition)
            sheet_changes.give_own_sheet(scene, monster.id, sheet)
            scene.change(monster.id, spent={})
            return
    scene.roll_back(before)
