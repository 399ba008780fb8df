"""Automatic orders and forecasts use a campaign's homebrew."""

import pickle

import pytest

from rules.forecast import forecast
from rules.model.commands import FillIn
from tests.support.content import taught
from tests.support.fight import Skirmish

PACK = """
[spell.sunlance]
level = 1
range = 60
save = "dex"
half = true
damage = "9d8 radiant"

[spell.stupor]
level = 1
range = 60
duration = "1 minute"
save = "wis"
effects = "dazzled"

[condition.dazzled]
implies = "incapacitated"

[spell.salve]
level = 1
range = 30
healing = "4d8"

[feature."hot blood"]
uses.count = 1
actions = { cost = "bonus action", effects = { id = "seething", lasts = "1 minute" } }

[condition.seething]
modifiers = { on = "damage", add = "1d6", type = "fire" }

[feature."heavy blow"]
option = true
uses.count = 2
triggers = { on = "hits", when.melee = true, damage = "6d6 thunder" }
"""


def table(classes, **options):
    fight = Skirmish(ruleset=taught(PACK))
    fight.hero("Ana", classes, 1, **options)
    fight.add("ogre")
    return fight


def order_of(fight):
    fight.do(FillIn("Ana"))
    draft = fight["Ana"].order.draft
    return {draft.action, draft.bonus, draft.using}


@pytest.mark.parametrize("spell", ["Sunlance", "Stupor"])
def test_it_casts_a_spell_that_is_worth_more_than_its_others(spell):
    assert spell in order_of(table("cleric", spells=spell, scores="8 8 10 10 20 10"))


def test_it_heals_with_one():
    fight = table("wizard", spells="salve")
    fight.hero("Bo", "fighter", 5)
    fight.hp("Bo", "-50")
    assert "Salve" in order_of(fight)


@pytest.mark.parametrize("feat", ["Hot Blood", "Heavy Blow"])
def test_it_uses_a_feature_that_adds_to_its_blows(feat):
    assert feat in order_of(table("fighter", feats=feat))


def test_a_forecast_plays_it_even_in_another_process():
    fights = (table("cleric", spells=spells).fight for spells in ("sunlance", "light"))
    armed, plain = (forecast(pickle.loads(pickle.dumps(fight)), 40, 1) for fight in fights)
    assert armed.victories["party"] > plain.victories["party"] + 10
