"""The eight weapon masteries. A d20 shows 10, any other die 2, and every modifier is +3."""

import pytest

from rules.characters import Options, edit, sheet_of
from rules.content import weapons
from rules.mechanics.status import speed
from rules.model import Defence, Size
from rules.model.commands import FillIn
from rules.refusals import Refusal
from rules.terms import Edition
from tests.support.duel import blows, revised
from tests.support.fight import open_ground
from tests.support.heroes import ALL_ON, REVISED, build, sheet


def fighter(weapon, level=1, **options):
    return revised("fighter", level, weapons=weapon, armor="chain mail", **options)


def masteries(of):
    return {action.name: action.mastery.name for action in of.actions if action.mastery}


def test_every_weapon_but_the_net_has_one_of_eight_masteries():
    found = weapons(Edition.E2024)
    assert [name for name, each in found.items() if not each.mastery] == ["Net"]
    assert len({each.mastery for each in found.values()} - {""}) == 8
    assert (found["Trident"].dice, found["Lance"].dice, found["Musket"].range) == (
        "1d8",
        "1d10",
        40,
    )
    assert weapons()["Trident"].dice == "1d6"


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ("barbarian", {"Greataxe": "cleave", "Handaxe": "vex"}),
        ("fighter", {"Longsword": "sap", "Longbow": "slow", "Javelin": "slow"}),
        ("paladin", {"Longsword": "sap", "Javelin": "slow"}),
        ("ranger", {"Longbow": "slow", "Scimitar": "nick"}),
        ("rogue", {"Shortsword": "vex", "Shortbow": "vex"}),
        ("monk", {}),
    ],
)
def test_a_class_masters_the_weapons_that_it_carries(classes, expected):
    assert masteries(sheet(classes, 1, REVISED)) == expected
    assert masteries(sheet(classes, 1)) == {}


def test_named_masteries_come_first_and_outlast_a_change_of_edition():
    rogue = edit(build("rogue", 1, rules=REVISED), Options(masteries="dagger"), REVISED)
    assert masteries(sheet_of(rogue, REVISED)) == {"Dagger": "nick", "Shortsword": "vex"}
    assert masteries(sheet_of(rogue, ALL_ON)) == {}
    assert masteries(sheet_of(edit(rogue, Options(masteries="none"), REVISED), REVISED)) == {}


def test_a_musket_is_kept_under_the_other_edition():
    gunner = build("fighter", 1, rules=REVISED, weapons="musket")
    assert sheet_of(edit(gunner, Options(hp=9), ALL_ON), ALL_ON).actions[0].name == "Musket"


@pytest.mark.parametrize(
    ("classes", "typed", "rules", "why"),
    [
        ("fighter", "maul", ALL_ON, "no Weapon Mastery"),
        ("wizard", "dagger", REVISED, "no Weapon Mastery"),
        ("rogue", "dagger, dart, sling", REVISED, "masters 2 kinds"),
        ("rogue", "maul", REVISED, "cannot master the Maul"),
        ("barbarian", "longbow", REVISED, "cannot master the Longbow"),
        ("fighter", "spork", REVISED, "Spork"),
    ],
)
def test_a_mastery_that_cannot_be_had_is_refused(classes, typed, rules, why):
    with pytest.raises(Refusal, match=why):
        edit(build(classes, 1, rules=rules), Options(masteries=typed), rules)


def test_an_added_attack_has_the_mastery_of_the_weapon_in_its_name():
    duel = revised("fighter", 1, attack=("Grandfather's Greatsword", 0, "2d6+4"), foe={"ac": 20})
    assert duel.dealt("grandfather") == 3


def test_cleave_strikes_a_second_enemy_once_a_turn_without_the_modifier():
    duel = fighter("greataxe", 5, ground=open_ground())
    duel.dummy("Other", at="B2")
    duel.dummy("Far", at="C1")
    assert duel.dealt("greataxe") == 10
    assert (duel.wounds("Other"), duel.wounds("Far")) == (2, 0)


def test_graze_deals_the_modifier_on_a_miss():
    duel = fighter("greatsword", foe={"ac": 20})
    assert duel.dealt("greatsword") == 3
    assert duel.dealt("greatsword", using="no mastery") == 0
    duel.react("Ana", "graze", "never")
    assert duel.dealt("greatsword") == 0


def test_nick_adds_the_off_hand_attack_and_leaves_the_bonus_action():
    duel = fighter("shortsword, scimitar", 5)
    duel.hp("Ana", "-10")
    assert duel.dealt("shortsword", bonus="second wind") == 5 + 5 + 2
    assert duel.wounds("Ana") == 3


def test_nick_gives_no_second_off_hand_attack_and_none_with_a_shield():
    assert fighter("scimitar").dealt("scimitar", bonus="scimitar") == 5 + 2
    assert fighter("scimitar", shield=True).dealt("scimitar") == 5
    assert fighter("scimitar", feats="two-weapon fighting").dealt("scimitar") == 5 + 5


def test_push_waits_for_the_last_attack_unless_it_is_named():
    duel = fighter("warhammer", 5, ground=open_ground())
    assert (duel.dealt("warhammer"), duel.square("Dummy"), duel.square("Ana")) == (10, "D1", "A1")
    duel = fighter("warhammer", 5, ground=open_ground())
    duel.act("warhammer", using="push")
    assert duel.square("Dummy") == "F1"


def test_push_takes_no_enemy_from_a_friend_and_moves_nothing_huge():
    duel = fighter("warhammer", ground=open_ground())
    duel.hero("Bo", at="B2")
    duel.act("warhammer")
    assert duel.square("Dummy") == "B1"
    duel = fighter("warhammer", ground=open_ground(), foe={"sheet": {"size": Size.HUGE}})
    duel.act("warhammer", using="push")
    assert duel.square("Dummy") == "B1"


def test_without_a_map_push_waits_until_its_target_has_acted():
    duel = fighter("warhammer")
    assert "pushed" not in duel.act("warhammer")
    duel.declare("Dummy", "Slam", "Ana")
    duel.resolve()
    assert "pushed" in duel.act("warhammer")


def test_sap_costs_one_attack_its_edge_even_if_it_lands_late():
    duel = fighter("longsword")
    duel.declare("Dummy", "Slam", "Ana")
    duel.resolve()
    assert "off balance" not in duel.text
    duel.act("longsword")
    for expected in (True, False):
        duel.declare("Dummy", "Slam", "Ana")
        assert ("disadvantage: off balance" in duel.round()) is expected


def test_slow_takes_ten_feet_once_and_only_with_damage():
    duel = fighter("longbow", 5, ground=open_ground(), foe={"at": "L1"})
    duel.declare("Ana", "longbow", "Dummy")
    duel.resolve()
    assert speed(duel["Dummy"]) == 20
    duel = fighter("longbow", foe={"sheet": {"immunities": (Defence("piercing"),)}})
    assert "hobbled" not in duel.act("longbow")


def test_topple_is_a_constitution_save_against_the_attacks_ability():
    duel = fighter("maul", scores="18 10 10 10 10 10")
    assert "against DC 14, failure" in duel.act("maul")
    assert "prone" in duel.conditions("Dummy")
    assert "Topple" not in duel.act("maul")


def test_w8_a_friend_waits_for_a_topple_and_an_archer_shoots_before_it():
    duel = fighter("maul", ground=open_ground())
    duel.hero("Abe", "wizard", 1, at="B2")
    duel.hero("Zed", "wizard", 1, at="H1")
    duel.declare("Abe", "dagger", "Dummy")
    duel.declare("Zed", "light crossbow", "Dummy")
    shots = blows(duel.act("maul"))
    assert [line[:3] for line in shots] == ["Zed", "Ana", "Abe"]
    assert "prone" not in shots[0]
    assert "advantage: target prone" in shots[2]


def test_vex_serves_its_own_next_attack_through_the_next_round():
    duel = revised("rogue", 1, weapons="shortsword")
    duel.hero("Bo", "rogue", 1, weapons="shortsword")
    assert "Vex" not in duel.act("shortsword")
    duel.declare("Bo", "shortsword", "Dummy")
    lines = {line[:2]: line for line in blows(duel.act("shortsword"))}
    assert "advantage: Vex" in lines["An"]
    assert "Vex" not in lines["Bo"]
    duel.declare("Bo", "shortsword", "Dummy")
    assert duel.act("shortsword").count("advantage: Vex") == 2
    duel.act("dodge", "")
    assert "Vex" not in duel.act("shortsword")


def test_vex_is_spent_by_a_miss_and_gives_sneak_attack():
    duel = revised("rogue", 1, weapons="shortsword")
    assert [duel.dealt("shortsword"), duel.dealt("shortsword")] == [5, 7]
    duel.d20(2)
    assert ["Vex" in duel.act("shortsword") for _ in range(2)] == [True, False]


def test_tactical_master_swaps_the_property():
    story = fighter("maul", 9).act("maul", using="sap")
    assert "off balance" in story
    assert "Topple" not in story


def test_a_heavy_weapon_needs_13():
    weak = "12 13 10 10 10 10"
    assert "disadvantage: heavy weapon" in fighter("maul", scores=weak).act("maul")
    assert "heavy weapon" not in fighter("longbow", scores=weak).act("longbow")


def test_automatic_orders_count_nick():
    duel = fighter("rapier, scimitar")
    duel.do(FillIn("Ana"))
    assert "(Scimitar, Nick" in duel.round()
