"""The orders that the GM's fill-in gives."""

from dataclasses import replace

import pytest

from rules.content import class_names, monster, monster_names
from rules.mechanics.status import is_able
from rules.model import Kind
from rules.model.commands import FillIn, Surprise
from rules.rounds.orders.reading import read_order
from tests.support.fight import GM, Skirmish, open_ground

TWO_ROOMS = "\n".join([".....#.....", ".....+.....", ".....#....."])


def filled(table, who=""):
    table.do(FillIn(who))
    return "\n".join(event.text for event in table.events if event.kind is Kind.REPLY)


def on_open_ground(**options):
    return Skirmish(open_ground(30, 12), **options)


def play_and_check(table, waves):
    """Every order is accepted, and its words, read afresh, mean the same."""
    for _ in range(waves):
        idle = [c.name for c in table.fight.creatures if is_able(c) and not c.turn.action]
        if idle:
            filled(table, ", ".join(idle))
            assert table.warnings == ""
        for creature in map(table.__getitem__, idle):
            read = read_order(table.scene, GM, creature, creature.order.draft)
            assert replace(read, filled_in=True) == creature.order
        table.resolve()
        while table.prompt:
            table.resolve()


@pytest.mark.parametrize("ground", [None, open_ground(14, 10)], ids=["no map", "map"])
def test_every_monster_gets_legal_orders(ground):
    for number, name in enumerate(monster_names()):
        table = Skirmish(ground, seed=number)
        table.dummy(side="party", hp=30 + 20 * int(monster(name).cr))
        table.add("guard", side="party")
        table.add(name)
        play_and_check(table, waves=2)


@pytest.mark.parametrize("off", [(), ("S4", "S7", "S9", "S14")], ids=["house", "srd"])
@pytest.mark.parametrize("name", class_names())
def test_every_class_gets_legal_orders(name, off):
    for level, foe, ground in ((1, "orc", None), (6, "ogre", open_ground()), (20, "roc", None)):
        table = Skirmish(ground, off=off, seed=level)
        table.hero("Ana", name, level)
        table.hero("Bo", "fighter", level)
        table.add(foe, 3)
        play_and_check(table, waves=4)


def test_a_name_with_a_comma_is_no_obstacle():
    table = Skirmish()
    table.hero("Ana", "cleric")
    table.hero("Bo, the Bold")
    table.add("orc")
    table.hp("Bo, the Bold", "=-1")
    assert "Healing Word → Bo, the Bold" in filled(table, "Ana")


def test_a_monster_with_multiattack_uses_it():
    table = Skirmish()
    table.hero()
    table.add("owlbear")
    assert "Multiattack: Beak, Claws → Ana" in filled(table)


def test_a_horde_spreads_out_and_reads_as_a_line_for_each_target():
    table = Skirmish()
    for name in ("Ana", "Bo", "Cy"):
        table.hero(name)
    table.add("orc", 12)
    lines = filled(table).splitlines()
    assert [line.count("Orc") for line in lines] == [4, 4, 4]
    assert all("Greataxe" in line for line in lines)


def test_an_archer_shoots_from_where_it_stands():
    table = on_open_ground()
    table.hero(at="A1")
    table.add("scout", at="M1")
    assert "Longbow ×2 → Ana" in filled(table)
    table.round()
    assert table.square("Scout") == "M1"


def test_a_cornered_caster_backs_off_before_casting():
    table = on_open_ground()
    table.hero("Ana", "wizard", 1, at="H5")
    table.add("ogre", at="I5")
    order = filled(table, "Ana")
    assert "back away from Ogre" in order
    assert "moving first" in order


def test_an_orc_uses_aggressive_only_when_it_needs_the_distance():
    table = on_open_ground()
    table.hero(at="A1")
    table.add("orc", 2, at="D1, L1")
    near, far = filled(table).splitlines()
    assert "Aggressive" not in near
    assert "Aggressive" in far


def test_a_breath_is_used_on_a_crowd_unless_a_friend_is_in_it():
    table = on_open_ground()
    table.hero("Ana", at="F5")
    table.hero("Bo", at="G5")
    table.add("young red dragon", at="A5")
    assert "Fire Breath" in filled(table)
    table.add("kobold", at="E5")
    assert "Fire Breath" not in filled(table, "Young Red Dragon")


def test_a_fireball_is_set_back_to_spare_a_friend():
    table = on_open_ground()
    table.hero("Ana", "wizard", 5, at="A6")
    table.hero("Bo", at="J6")
    table.add("ogre", 3, at="L4, L6, L8")
    assert "Fireball" in filled(table, "Ana")
    table.round()
    assert table.wounds("Bo") == 0
    assert sum(table.wounds(f"Ogre {n}") > 0 for n in (1, 2, 3)) >= 2


def test_a_cantrip_will_do_for_a_rat():
    table = Skirmish()
    table.hero("Ana", "wizard", 5)
    table.add("rat")
    assert "level" not in filled(table, "Ana")


def test_fire_is_not_wasted_on_the_immune():
    table = Skirmish()
    table.hero("Ana", "wizard", 5)
    table.add("fire elemental", 2)
    order = filled(table, "Ana")
    assert "Magic Missile" in order


def test_a_healing_word_for_a_fallen_friend_leaves_only_a_cantrip():
    table = Skirmish()
    table.hero("Ana", "cleric", 5)
    table.hero("Bo")
    table.add("ogre")
    table.hp("Bo", "=-2")
    filled(table, "Ana")
    draft = table["Ana"].order.draft
    assert (draft.action, draft.bonus) == ("Sacred Flame", "Healing Word on Bo")


def test_one_friend_binds_a_wound_and_the_other_fights_on():
    table = Skirmish()
    for name in ("Ana", "Bo", "Cy"):
        table.hero(name)
    table.add("orc")
    table.hp("Cy", "=-26")
    assert filled(table, "Ana, Bo").count("Stabilize → Cy") == 1


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ("barbarian", "Rage"),
        ("fighter", "extra action"),
        ("monk", "Flurry of Blows"),
        ("paladin", "Divine Smite"),
        ("ranger", "Hunter's Mark"),
        ("warlock", "Hex"),
    ],
)
def test_a_class_uses_its_features_on_a_worthy_foe(classes, expected):
    table = Skirmish()
    table.hero("Ana", classes, 2)
    table.dummy()
    assert expected in filled(table, "Ana")


def test_second_wind_waits_for_a_wound():
    table = Skirmish()
    table.hero()
    table.dummy()
    assert "Second Wind" not in filled(table, "Ana")
    table.hp("Ana", "=8")
    assert "Second Wind" in filled(table, "Ana")


def test_legendary_actions_are_all_spent():
    table = on_open_ground()
    table.hero("Ana", level=20, at="A1")
    table.add("aboleth", at="E1")
    filled(table)
    assert [deed.cost for deed in table["Aboleth"].order.deeds].count("legendary action") == 3


def test_the_prone_stand_up():
    table = Skirmish()
    table.hero()
    table.add("orc")
    table.condition("Orc", "prone")
    assert "stand up" in filled(table)


def test_one_that_is_held_with_no_one_in_reach_struggles():
    table = on_open_ground()
    table.hero(at="A1")
    table.add("wolf", at="H1")
    table.condition("Wolf", "grappled")
    assert "Escape" in filled(table)


def test_the_downed_are_spared():
    table = on_open_ground()
    table.hero("Ana", at="B1")
    table.hero("Bo", at="F1")
    table.add("wolf", at="A1")
    table.hp("Ana", "=-1")
    assert "Bite → Bo" in filled(table)


def test_where_a_hidden_creature_is_makes_no_difference():
    orders = set()
    for square in ("B2", "K2", None):
        table = on_open_ground()
        table.hero("Ana", at="K1")
        table.hero("Bo", at="L1")
        table.add("mage", at="A1")
        if square:
            table.add("spy", side="party", hidden=True, at=square)
        orders.add(filled(table, "Mage"))
    assert len(orders) == 1


def test_a_monster_that_has_seen_no_one_waits():
    table = Skirmish(TWO_ROOMS)
    table.hero(at="A1")
    table.add("orc", at="K1")
    assert filled(table) == "Dormant, and staying put: Orc."
    assert filled(table, "Orc").endswith("Orc: wait")
    assert table["Orc"].dormant


def test_a_character_is_not_sent_after_a_monster_that_its_player_has_not_met():
    table = Skirmish(TWO_ROOMS)
    table.hero(at="A1")
    table.add("orc", at="K1")
    assert filled(table, "Ana").endswith("Ana: wait")


def test_roused_monsters_open_a_door_and_leave_it_open():
    table = Skirmish(TWO_ROOMS)
    table.hero(at="A1")
    table.add("orc", 2, at="K1, K2")
    table.hp("orcs", "-1")
    filled(table)
    assert table.round().count("the door at F2") == 1


def test_one_that_finds_no_way_to_its_target_throws_instead():
    table = Skirmish("..=..")
    table.dummy(side="party", at="A1")
    table.add("orc", at="E1")
    assert "Greataxe" in filled(table)
    table.round()
    assert "Javelin" in filled(table)


def test_the_unwary_are_given_no_order():
    table = Skirmish()
    table.hero()
    table.add("orc", 2)
    table.do(Surprise("Orc 1", "unwary"))
    assert "Orc 1" not in filled(table)


def test_a_breath_is_never_ordered_at_a_wall():
    """It would be refused, and leave the breather with no order."""
    table = Skirmish("\n".join(["#" * 12, *["#" + "." * 10 + "#"] * 3, "#" * 12]))
    table.add("hell hound", name="It", at="G2")
    table.dummy("Friend", at="G4")
    table.dummy("X", side="party", at="H2")
    table.dummy("Y", side="party", at="I3")
    assert "Fire Breath" in filled(table, "It")
