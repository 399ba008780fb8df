"""Spells that were cast between fights, which go with their caster and those they are on.

Each of those characters carries a copy of the casting, and any scene that they enter makes one
casting of all the copies. The caster's copy says whether concentration still holds.
"""

from itertools import groupby

from rules.dice import roll
from rules.mechanics import presence
from rules.mechanics.effects import end_casting
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import CarriedSpell, Casting, Creature, Double, Effect, Fight, Vitals, evolve

_ABSENT = 0  # a caster who is not in the scene: no creature has this ID
_KEYS = 1_000_000  # for each character


def keep(scene: Scene, caster: Creature) -> None:
    """Make its new spells outlast the camp."""
    assert caster.character is not None
    for casting in [c for c in scene.castings.values() if c.caster == caster.id and not c.key]:
        for earlier in list(scene.castings.values()):
            same = earlier.key and (earlier.caster, earlier.spell) == (caster.id, casting.spell)
            if same and not _holds_anyone(scene, earlier):
                end_casting(scene, earlier.id, quietly=True)
        key = caster.character * _KEYS + roll(f"1d{_KEYS}", scene.tape.dice).total
        scene.put_casting(evolve(casting, key=key, character=caster.character, subjects=()))


def packed(creature: Creature, fight: Fight) -> dict[int, CarriedSpell]:
    """Those that it has cast or is under, by their IDs in this fight."""
    under = {effect.casting for effect in creature.effects}
    return {
        casting.id: CarriedSpell(
            evolve(casting, id=casting.key, caster=_ABSENT, attempts={}),
            _summons(fight, casting) if casting.character == creature.character else (),
        )
        for casting in sorted(fight.castings, key=lambda casting: casting.key)
        if casting.key and (casting.id in under or casting.character == creature.character)
    }


def unpacked(scene: Scene, character: int, brought: Vitals) -> tuple[Effect, ...]:
    """A newcomer's effects, with the spells behind them put in the scene."""
    here = {casting.key: casting for casting in scene.castings.values() if casting.key}
    casters = {c.character: c.id for c in (*scene.fight.departed, *scene)}
    for casting in (spell.casting for spell in brought.spells):
        dropped = casting.concentration and casting.character in casters.keys() - {character}
        if casting.key not in here and not dropped:
            caster = casters.get(casting.character, _ABSENT)
            here[casting.key] = evolve(casting, id=scene.new_id(), caster=caster)
            scene.put_casting(here[casting.key])
    return tuple(
        evolve(effect, casting=held.id, source=held.caster or None) if held else effect
        for effect in brought.effects
        if (held := here.get(effect.casting or 0)) or effect.casting is None
    )


def take_up(scene: Scene, caster: Creature, brought: Vitals) -> None:
    """Once it has arrived, make its spells its own again, and bring in what they have summoned."""
    held = {spell.casting.key: spell for spell in brought.spells}
    for casting in [c for c in scene.castings.values() if c.character == caster.character]:
        if casting.concentration and casting.key not in held:
            end_casting(scene, casting.id, quietly=True)
            continue
        scene.put_casting(evolve(casting, caster=caster.id))
        for bearer in (c for c in scene if any(e.casting == casting.id for e in c.effects)):
            effects = (
                evolve(e, source=caster.id) if e.casting == casting.id else e
                for e in bearer.effects
            )
            scene.change(bearer.id, effects=tuple(effects))
        if casting.key in held and all(c.summoned_by != casting.id for c in scene):
            _bring(scene, caster, casting, held[casting.key].summons)


def _bring(scene: Scene, caster: Creature, casting: Casting, summons: tuple[Double, ...]) -> None:
    turn = evolve(caster.turn, order=None)
    for sheet, group in groupby(summons, key=lambda double: double.sheet):
        alike = list(group)
        arrived = presence.summon(scene, caster, sheet, len(alike), casting.id)
        for creature, double in zip(arrived, alike, strict=False):  # a map may lack room
            scene.change(creature.id, hp=double.hp, spent=double.spent, turn=turn)


def _summons(fight: Fight, casting: Casting) -> tuple[Double, ...]:
    called = (c for c in fight.creatures if c.summoned_by == casting.id and not is_dead(c))
    return tuple(
        Double(c.true_form or c.sheet, c.true_hp or c.hp, c.spent) for c in called if c.hp > 0
    )


def _holds_anyone(scene: Scene, casting: Casting) -> bool:
    return any(
        c.summoned_by == casting.id or any(effect.casting == casting.id for effect in c.effects)
        for c in scene
    )
