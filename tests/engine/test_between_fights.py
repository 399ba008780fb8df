"""Every spell, cast in a camp and carried into a fight."""

from contextlib import suppress

from rules import engine
from rules.characters import add_spell, sheet_of
from rules.content.records import records
from rules.dice import Dice
from rules.model import Actor
from rules.model import commands as c
from rules.packs import Spell
from rules.refusals import Refusal
from tests.support.heroes import ALL_ON, build, sheet


def test_the_rituals_are_the_srds():
    for record in records("spells"):
        assert ALL_ON.ruleset.spell(record["name"]).ritual == record["ritual"], record["name"]


def test_any_spell_is_refused_or_carried_and_never_hurts_another_players_character():
    wizard, bo, gm = build("wizard", 20), sheet("fighter", 5, name="Bo"), Actor(9, gm=True)
    cast = 0
    for name in ALL_ON.ruleset.offered(Spell):
        ana = sheet_of(add_spell(wizard, name, ALL_ON.ruleset), ALL_ON)
        camp = engine.camp(ALL_ON, [c.Join(1, 1, ana), c.Join(2, 2, bo)])
        for target in ("", "Bo"):
            after = None
            with suppress(Refusal):
                after, _ = engine.apply(camp, Actor(1), c.Cast(name, target), Dice(1))
            if after is None:
                continue
            cast += 1
            kept = {each.character: engine.vitals(each, after) for each in after.creatures}
            assert kept[2].wounds <= 0, name
            fight = engine.start("", ALL_ON)
            for command in (c.Join(2, 2, bo, kept[2]), c.Join(1, 1, ana, kept[1])):
                fight, _ = engine.apply(fight, gm, command, Dice(2))
            here = {each.character: engine.vitals(each, fight) for each in fight.creatures}
            assert here[2].effects == kept[2].effects, name
            assert sum(casting.concentration for casting in fight.castings) <= 1, name
    assert cast > 400
