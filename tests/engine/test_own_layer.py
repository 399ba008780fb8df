"""A sheet's own entries, which only add to its campaign's."""

import pickle
from dataclasses import replace

import pytest

from bot.store import codec
from rules.content import monster
from rules.mechanics.status import armor_class
from rules.model import Ability, Actor, Spellcasting, Trait, Vitals
from rules.model import commands as c
from rules.packs import read_pack
from rules.packs.own import layer_of
from tests.support.content import taught
from tests.support.fight import Skirmish, open_ground

GLOOM = """
[spell.gloom]
level = 0
range = 60
aim = "enemy"
effects = { id = "gloomy", lasts = "1 hour" }

[condition.gloomy]
modifiers = { on = "ac", add = -%d }
"""
SHELL = '[feature.shell]\nmodifiers = { on = "ac", add = %d }'


def own(text, **fields):
    return {"own": layer_of(read_pack(text).entries), **fields}


def gloomy_caster(penalty=3):
    return own(GLOOM % penalty, spellcasting=(Spellcasting(Ability.INT, 12, 4, 1, 0, ("Gloom",)),))


def ac(fight, name):
    return armor_class(fight[name], fight.fight.rules)


@pytest.fixture
def cursed():
    fight = Skirmish(open_ground(8, 8), reload=True)
    fight.dummy("Witch", at="B2", sheet=gloomy_caster())
    fight.dummy(side="party", at="D2")
    fight.declare("Witch", "gloom", "Dummy")
    fight.round()
    return fight


def test_two_sheets_each_play_their_own_feature_of_one_name():
    fight = Skirmish(reload=True)
    for name, bonus in (("Crab", 2), ("Turtle", 5)):
        fight.dummy(name, sheet=own(SHELL % bonus, features=("shell",)))
    fight.dummy(sheet={"features": ("shell",)})
    assert [ac(fight, name) for name in ("Crab", "Turtle", "Dummy")] == [12, 15, 10]


@pytest.mark.parametrize(("kind", "total"), [("feature", 11), ("condition", 15)])
def test_the_campaign_corrects_a_sheets_feature_only_by_a_feature(kind, total):
    fight = Skirmish(ruleset=taught((SHELL % 1).replace("feature", kind)), reload=True)
    fight.dummy(sheet=own(SHELL % 5, features=("shell",)))
    assert ac(fight, "Dummy") == total


def test_its_condition_works_on_another_after_the_giver_has_left(cursed):
    assert ac(cursed, "Dummy") == 7
    cursed.do(c.Remove("Witch"))
    cursed.round()
    assert ac(cursed, "Dummy") == 7


def test_its_condition_goes_with_its_bearer_into_the_next_fight(cursed):
    carried = tuple(replace(e, source=None, casting=None) for e in cursed["Dummy"].effects)
    vitals = codec.VITALS.load(codec.VITALS.dump(Vitals(effects=carried)))
    later = Skirmish(reload=True)
    later.do(c.Join(1, 1, monster("commoner"), vitals), Actor(1))
    assert ac(later, "Commoner") == 7


def test_a_fight_keeps_what_it_is_lent_when_it_goes_to_another_process(cursed):
    ruleset = cursed.fight.rules.ruleset
    assert pickle.loads(pickle.dumps(ruleset)).spell("gloom").level == 0


def test_the_gm_is_told_when_two_sheets_differ_over_a_condition(cursed):
    assert "their own" not in cursed.dummy("Twin", sheet=gloomy_caster())
    assert "their own Gloomy" in cursed.dummy("Rival", sheet=gloomy_caster(4))


@pytest.mark.parametrize(("trait", "total"), [("Shell (Turtle Form Only)", 14), ("Mage Armor", 10)])
def test_a_campaigns_feature_plays_the_trait_of_its_name(trait, total):
    fight = Skirmish(ruleset=taught(SHELL % 4), reload=True)
    fight.dummy(sheet={"traits": (Trait(trait, "It is hard."),)})
    assert ac(fight, "Dummy") == total
