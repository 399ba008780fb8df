"""S16: a copy with half the levels, rounded up."""

import pytest

from rules.model.commands import ChangeCounter, Rest
from tests.support.fight import Skirmish
from tests.support.spells import cast, caster

COPY = "Bo's Simulacrum"


def workshop(**settings):
    fight = Skirmish(reload=True, **settings)
    caster(fight, "Simulacrum")
    fight.hero("Bo", "fighter 5/wizard 6", scores="14 14 14 16 10 8", feats="alert, war caster")
    return fight


def levels(fight):
    return {held.name: held.level for held in fight[COPY].sheet.classes}


@pytest.mark.parametrize(
    ("using", "expected"),
    [
        ("fighter 5, wizard 1", {"fighter": 5, "wizard": 1}),
        ("Fighter 5/Wizard 1", {"fighter": 5, "wizard": 1}),
        ("wizard 6", {"wizard": 6}),
        ("", {"wizard": 6}),
    ],
)
def test_s16_fighter_5_wizard_6_gives_six_levels_of_the_players_choice(using, expected):
    fight = workshop()
    cast(fight, "Simulacrum", "Bo", using=using)
    assert levels(fight) == expected
    assert fight[COPY].hp == fight["Bo"].sheet.max_hp // 2
    assert fight[COPY].owner == fight["Ana"].owner


def test_s16_the_player_chooses_among_the_feats():
    fight = workshop()
    cast(fight, "Simulacrum", "Bo", using="war caster")
    assert {"war caster", "alert"} & set(fight[COPY].sheet.features) == {"war caster"}


@pytest.mark.parametrize(
    ("using", "reason"),
    [
        ("fighter 5, wizard 2", "6 levels at most"),
        ("fighter 6", "does not have fighter 6"),
        ("tough", "does not have tough"),
        ("alert, war caster", "keeps 1 of its feats"),
    ],
)
def test_s16_more_than_half_is_refused(using, reason):
    fight = workshop()
    assert reason in fight.refused(fight.declare, "Ana", "Simulacrum", "Bo", using=using)


def test_s16_it_copies_any_creature_with_half_its_special_abilities():
    fight = workshop()
    fight.add("troll", side="party")
    cast(fight, "Simulacrum", "Troll")
    troll, copy = fight["Troll"].sheet, fight["Troll's Simulacrum"].sheet
    assert len(copy.features) == (len(troll.features) + 1) // 2
    assert (copy.max_hp, copy.actions) == (42, troll.actions)


@pytest.mark.parametrize(("off", "still_spent"), [((), None), (["S16"], 5)])
def test_s16_the_copy_regains_spell_points_by_resting_unless_switched_off(off, still_spent):
    fight = workshop(off=off)
    cast(fight, "Simulacrum", "Bo")
    fight.do(ChangeCounter("Spell points", "-5", COPY))
    fight.do(Rest("long", who=COPY))
    assert fight[COPY].spent.get("Spell points") == still_spent


def test_s16_switched_off_it_is_a_whole_copy_of_a_humanoid_or_a_beast():
    fight = workshop(off=["S16"])
    fight.add("troll", side="party")
    assert "only a humanoid" in fight.refused(fight.declare, "Ana", "Simulacrum", "Troll")
    cast(fight, "Simulacrum", "Bo")
    assert levels(fight) == {"fighter": 5, "wizard": 6}
