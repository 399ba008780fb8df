"""W8 waits for a set-up, and spares a sleeper, by flags. Each is checked here against behaviour."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from rules.content import monster, monster_names
from rules.mechanics import attacks, performing, repertoire
from rules.mechanics.catalogue import hooked, meaning, profile
from rules.mechanics.effects import impose
from rules.mechanics.health import hurt
from rules.mechanics.records import Use
from rules.mechanics.states import is_dead
from rules.model import (
    Ability,
    Aim,
    Casting,
    Damage,
    Effect,
    Spellcasting,
    Tag,
    Turn,
)
from rules.refusals import Refusal
from rules.rounds.resolution.prospects import inflicted
from tests.support.content import IDS, PLAYED, RULES, SPELLS
from tests.support.turns import DART, SLAM, Bout, hero, mage

ENTRIES = sorted(name for name in IDS if not name.startswith("knows "))
RAPIER = replace(SLAM, tags=frozenset({Tag.FINESSE}))


@cache
def bout():
    return Bout(mage("Hold Person"), True, off=("S5", "S7", "S8", "C5"))


def stage():
    """A scene to spoil, and the IDs of Ana, Bo and the Victim."""
    s = bout()
    scene = s.scene
    scene.tape.dice = s.dice
    return scene, *(s[name].id for name in ("Ana", "Bo", "Victim"))


def having(hook):
    return sorted(name for name in ENTRIES if meaning(RULES, name).hooks[hook])


def lays_open(name):
    """Whether a third party's blow or shot has advantage, or better, against its bearer."""
    for weapon, square in ((SLAM, 2), (DART, 0)):
        scene, ana, bo, victim = stage()
        scene.change(bo, space=scene[bo].space._replace(x=square))
        impose(scene, victim, Effect(name, ana, amount=1))
        attack = attacks.strike(scene, Use(bo, weapon, (victim,)), victim)
        if attack.advantages or attack.always_crits:
            return True
    return False


def test_an_entry_exposes_if_and_only_if_attacks_on_its_bearer_gain():
    flagged = {name for name in ENTRIES if meaning(RULES, name).exposes}
    assert {name for name in ENTRIES if lays_open(name)} == flagged


def is_lifted_by_damage(name):
    scene, ana, _, victim = stage()
    scene.change(victim, sheet=replace(scene[victim].sheet, saves=dict.fromkeys(Ability, 30)))
    scene.put_casting(Casting(999, "Hold Person", ana, 2, dc=1, kept=True))
    impose(scene, victim, Effect(name, ana, casting=999, amount=1))
    hurt(scene, victim, Damage("1", "force"), "a blow", ana)
    return scene[victim].effect(name) is None


def test_an_entry_is_spared_if_and_only_if_damage_frees_its_bearer_or_it_is_beaten():
    lifted = {name for name in having("after_harm") if is_lifted_by_damage(name)}
    boons = {"vanished", "warding bond", "latched"}  # to end these is no loss to an enemy
    boons |= {"armor of agathys", "faltering"}  # or too little to hold back a blow for
    flagged = {name for name in ENTRIES if meaning(RULES, name).spared}
    # A blow is wasted on the first, and the others are friends in another's power.
    beyond_blows = {"blinked out", "enthralled", "possessed"}
    assert lifted - boons | {"surrendered", "knocked out"} | beyond_blows == flagged


@cache
def sheets_by_feature():
    found = {key: monster(name) for name in monster_names() for key in monster(name).features}
    return found | {"sneak attack": Bout(hero("rogue", 3), True)["Ana"].sheet}


def blow_with(name, ally_x):
    scene, ana, bo, victim = stage()
    scene.change(bo, space=scene[bo].space._replace(x=ally_x))
    sheet = sheets_by_feature().get(name, scene[ana].sheet)
    me = scene.change(ana, sheet=replace(sheet, features=frozenset({name})))
    use = Use(ana, RAPIER, (victim,))
    asks = any(feature.needs_an_ally(me, use) for feature in hooked(me, "needs_an_ally"))
    attack = attacks.strike(scene, use, victim)
    return asks, (attack.advantages, attack.damage)


@pytest.mark.parametrize("name", sorted({*having("before_attack"), *having("on_hit")}))
def test_an_entry_needs_an_ally_if_and_only_if_its_attack_gains_by_one(name):
    (asks, alone), (_, helped) = blow_with(name, ally_x=0), blow_with(name, ally_x=2)
    assert asks is (alone != helped)


def unforetold(scene, use, victim):
    """The openings that it makes, and that a friend would not have waited for."""
    foretold = {name for name in inflicted(scene, use) if meaning(RULES, name).exposes}
    before = profile(scene[victim]).exposes
    with suppress(Refusal):
        performing.perform(scene, use)
    opened = profile(scene[victim]).exposes and not before and not is_dead(scene[victim])
    return {effect.name for effect in scene[victim].effects} if opened and not foretold else set()


@pytest.mark.parametrize("spell", PLAYED)
def test_a_spell_foretells_any_opening_that_it_makes(spell):
    for word in SPELLS[spell].choices or ("",):
        for hp, d8 in ((900, 6), (25, 7)):
            scene, ana, _, victim = stage()
            bout().faces(8, d8)
            magic = Spellcasting(Ability.INT, 15, 7, 20, 9, (spell,))
            me = scene.change(ana, sheet=replace(scene[ana].sheet, spellcasting=(magic,)))
            scene.change(victim, hp=hp, temp_hp=900)
            action = repertoire.spell(me, spell, None, scene.rules)[0]
            if action.aim is Aim.ENEMY:
                assert not unforetold(scene, Use(ana, action, (victim,), using=(word,)), victim)


@pytest.mark.parametrize("kind", monster_names())
def test_a_monster_foretells_any_opening_that_it_makes(kind):
    sheet = monster(kind)
    for action in (a for a in sheet.actions if a.aim is Aim.ENEMY and not a.routines):
        scene, ana, _, victim = stage()
        small = replace(sheet, size=scene[ana].sheet.size)
        scene.change(ana, sheet=small, turn=Turn(travelled=60))
        assert not unforetold(scene, Use(ana, action, (victim,)), victim), action.name


@pytest.mark.parametrize(
    "build",
    [
        ("monk", "open hand"),
        ("fighter", "battle master"),
        ("fighter", "arcane archer"),
        ("paladin", "devotion"),
        ("barbarian", "berserker"),
    ],
    ids=str,
)
def test_a_class_foretells_any_opening_that_it_makes(build):
    s = Bout(hero(build[0], 15, subclass=build[1], feats="sentinel"), True)
    ana, victim = s["Ana"], s["Victim"].id
    words = [word.lower() for f in hooked(ana, "options") for word in f.options(ana)]
    for action in (a for a in repertoire.actions(ana, s.rules) if not a.routines):
        for word in ("", *words):
            for part_of in ("", "Flurry of Blows"):
                scene = s.scene
                scene.tape.dice = s.dice
                use = Use(ana.id, action, (victim,), using=(word,), part_of=part_of)
                assert not unforetold(scene, use, victim), (action.name, word)
