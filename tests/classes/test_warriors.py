"""The barbarian, the fighter and its subclasses, and the ranger."""

import pytest

from tests.support.duel import Duel
from tests.support.fight import Skirmish, open_ground

DICE = "Superiority dice"
BLUNT = {"attack": "Slam +20 10 bludgeoning"}


def test_rage_adds_damage_to_strength_in_melee_only():
    duel = Duel("barbarian", 3, weapons="greataxe, longbow")
    assert duel.dealt("greataxe", bonus="rage") == 2 + 3 + 2
    assert duel.dealt("longbow") == 2 + 3
    assert duel.left("Rages") == 2


def test_repeating_the_order_to_rage_spends_no_second_rage():
    duel = Duel("barbarian", 3, subclass="berserker")
    assert [duel.dealt("greataxe", bonus="rage") for _ in range(2)] == [7, 7]
    assert duel.left("Rages") == 2
    assert "already raging" in duel.refused(duel.act, "greataxe", bonus="frenzy")


def test_rage_counts_an_added_attack_as_a_weapon():
    assert Duel("barbarian", 9, attack=("Cleaver", 9, "7")).dealt("cleaver", bonus="rage") == 20


def test_rage_halves_weapon_damage_from_the_start_of_the_round():
    duel = Duel("barbarian", 3, foe=BLUNT)
    duel.declare("Ana", "greataxe", "Dummy", bonus="rage")
    assert duel.taken() == 5
    assert "advantage: Rage" in duel.roll("save", "strength")


def test_rage_does_nothing_in_heavy_armour():
    assert Duel("barbarian", 3, armor="plate").dealt("greataxe", bonus="rage") == 5


@pytest.mark.parametrize(("level", "lasts"), [(3, False), (15, True)])
def test_rage_ends_in_a_round_without_a_blow(level, lasts):
    duel = Duel("barbarian", level)
    duel.act("dodge", "", bonus="rage")
    assert "raging" in duel.conditions("Ana")
    duel.act("dodge", "")
    assert ("raging" in duel.conditions("Ana")) is lasts


def test_rage_forbids_spells_and_ends_with_consciousness():
    duel = Duel("barbarian+wizard", 3)
    duel.act("greataxe", bonus="rage")
    assert "it is raging" in duel.refused(duel.act, "fire bolt")
    duel.condition("Ana", "unconscious")
    assert "raging" not in duel.conditions("Ana")


@pytest.mark.parametrize("bonus", ["frenzy", "greataxe"])
def test_a_frenzy_gives_a_bonus_attack_from_the_next_round(bonus):
    duel = Duel("barbarian", 3, subclass="berserker")
    assert duel.dealt("greataxe", bonus="frenzy") == 7
    assert duel.dealt("greataxe", bonus=bonus) == 14
    assert duel.left("Rages") == 2


def test_mindless_rage_drives_out_fear():
    duel = Duel("barbarian", 6, subclass="berserker")
    duel.condition("Ana", "frightened")
    duel.act("greataxe", bonus="rage")
    assert "frightened" not in duel.conditions("Ana")


def test_reckless_attack_gives_advantage_both_ways():
    duel = Duel("barbarian", 5)
    assert "advantage" not in duel.act("greataxe")
    duel.declare("Dummy", "Slam", "Ana")
    story = duel.act("greataxe", using="reckless")
    assert story.count("advantage: Reckless Attack") == 2
    assert "advantage: reckless target" in story


def test_danger_sense():
    duel = Duel("barbarian", 2)
    assert "Danger Sense" in duel.roll("save", "dexterity")
    duel.condition("Ana", "blinded")
    assert "Danger Sense" not in duel.roll("save", "dexterity")


@pytest.mark.parametrize(("level", "dice"), [(8, 2), (9, 3), (17, 5)])
def test_brutal_critical(level, dice):
    duel = Duel("barbarian", level)
    duel.d20(20, 1)
    assert duel.dealt("greataxe") == 2 * dice + 3


def test_relentless_rage_gets_harder_until_a_rest():
    duel = Duel("barbarian", 11, hp=30)
    duel.act("greataxe", bonus="rage")
    assert "DC 10, success" in duel.hp("Ana", "-35")
    assert duel["Ana"].hp == 1
    assert "DC 15" in duel.hp("Ana", "-5")
    duel.rest("short")
    duel.act("greataxe", bonus="rage")
    assert "DC 10" in duel.hp("Ana", "-5")


def test_second_wind_once_a_short_rest():
    duel = Duel("fighter", 3)
    duel.hp("Ana", "-10")
    duel.act("longsword", bonus="second wind")
    assert duel.wounds("Ana") == 10 - (2 + 3)
    assert "spent" in duel.refused(duel.act, "longsword", bonus="second wind")
    duel.rest("short")
    assert duel.left("Second Wind") == 1


@pytest.mark.parametrize("order", [{"using": "action surge"}, {"extra": "longsword"}])
def test_action_surge_gives_a_whole_second_action(order):
    duel = Duel("fighter", 5)
    assert duel.dealt("longsword", **order) == 4 * 5
    assert "no extra action" in duel.refused(duel.act, "longsword", **order)


@pytest.mark.parametrize(
    ("classes", "level", "pool"), [("fighter", 9, "Indomitable"), ("monk", 14, "Ki points")]
)
def test_a_failed_save_is_rolled_again(classes, level, pool):
    duel = Duel(classes, level)
    duel.add("white dragon wyrmling", name="Wyrm")
    before = duel.left(pool)
    duel.d20(1, 2, 19)
    duel.declare("Wyrm", "cold breath", "Ana")
    assert "success" in duel.round()
    assert duel.left(pool) == before - 1


def test_a_champion_of_15_crits_on_18_and_one_of_18_regenerates():
    duel = Duel("fighter", 18, subclass="champion", hp=100)
    duel.hp("Ana", "=50")
    duel.d20(18)
    assert "critical hit" in duel.act("longsword")
    assert duel["Ana"].hp == 58


def master(level=3, **options):
    return Duel("fighter", level, subclass="battle master", **options)


@pytest.mark.parametrize(
    ("manoeuvre", "result"),
    [
        ("trip", "Dummy is prone"),
        ("menacing", "Dummy is frightened"),
        ("pushing", "Dummy is moved to E1"),
        ("goading", "Dummy is goaded"),
        ("distracting", "Dummy is distracted"),
        ("feinting", "advantage: Feinting Attack"),
    ],
)
def test_a_manoeuvre_adds_its_die_and_its_effect(manoeuvre, result):
    duel = master(ground=open_ground())
    assert result in duel.act("longsword", using=manoeuvre)
    assert (duel.wounds("Dummy"), duel.left(DICE)) == (7, 3)


def test_a_disarming_attack_is_put_to_the_gm():
    duel = master()
    duel.act("longsword", using="disarming")
    assert "drops something" in duel.prompt.text


def test_a_manoeuvre_is_kept_on_a_miss_and_each_hit_takes_one():
    duel = master(5)
    duel.d20(2)
    duel.act("longsword", using="trip")
    assert duel.left(DICE) == 4
    duel.d20(10)
    assert duel.dealt("longsword", using="trip, menacing, goading") == 14


def test_the_goaded_attack_others_at_disadvantage():
    duel = master()
    duel.hero("Bo")
    duel.declare("Ana", "longsword", "Dummy", using="goading")
    duel.resolve()
    duel.declare("Dummy", "Slam", "Bo")
    assert "disadvantage: goaded" in duel.round()


def test_precision_attack_waits_for_a_near_miss():
    duel = master(foe={"ac": 17})
    duel.d20(15)
    duel.act("longsword", using="precision")
    duel.d20(2)
    duel.act("longsword", using="precision")
    assert duel.left(DICE) == 4
    duel.d20(10)
    assert "+ 2 Precision Attack = 17, hit" in duel.act("longsword", using="precision")


def test_riposte_answers_a_miss_when_the_order_names_it():
    duel = master()
    duel.taken()
    assert duel.wounds("Dummy") == 0
    duel.declare("Ana", "dodge", using="riposte")
    duel.taken()
    assert (duel.wounds("Dummy"), duel.left(DICE)) == (7, 3)


def test_the_parry_manoeuvre_softens_a_hit():
    duel = master(foe=BLUNT)
    duel.react("Ana", "parry maneuver", "always")
    assert duel.taken() == 10 - (2 + 3)


def test_naming_manoeuvres_leaves_out_the_others():
    duel = master(feats="riposte, trip attack")
    assert "no option" in duel.refused(duel.act, "longsword", using="menacing attack")


def test_rally_needs_a_companion_and_a_die():
    duel = master()
    duel.hero("Bo")
    assert "companion" in duel.refused(duel.act, "longsword", bonus="rally")
    duel.spend(DICE, 4)
    assert "no superiority die" in duel.refused(duel.act, "longsword", bonus="rally on Bo")


def archer(arrow):
    """The dummy has been hit by that arrow, and has yet to act."""
    duel = Duel(
        "fighter", 3, subclass="arcane archer", ground=open_ground(), foe=BLUNT | {"at": "E1"}
    )
    duel.declare("Ana", "longbow", "Dummy", using=arrow)
    duel.resolve()
    return duel


def test_a_grasping_arrow_slows_and_tears():
    duel = archer("grasping")
    duel.declare("Dummy", move="L1")
    duel.round()
    assert (duel.wounds("Dummy"), duel.square("Dummy")) == (5 + 4 + 4, "I1")


def test_an_enfeebling_arrow_halves_weapon_damage():
    assert archer("enfeebling").taken() == 5


def test_a_shadow_arrow_blinds_beyond_arms_length():
    duel = archer("shadow")
    duel.hero("Bo", at="E2", classes="rogue")
    duel.hero("Cy", at="A3", classes="rogue")
    duel.declare("Cy", "shortbow", "Dummy")
    assert "Sneak Attack" in duel.round()
    assert duel.wounds("Dummy") > 9


def test_a_banishing_arrow_takes_its_target_out_of_the_round():
    duel = Duel("fighter", 5, subclass="arcane archer")
    assert "target spirited away, miss" in duel.act("longbow", using="banishing")
    assert duel.wounds("Dummy") == 5
    assert duel.conditions("Dummy") == ()


def test_colossus_slayer_once_a_turn_against_the_wounded():
    duel = Duel("ranger", 11, subclass="hunter")
    assert duel.dealt("longbow") == 5 + 7
    assert duel.dealt("longbow") == 7 + 5


def test_vanish_hides_as_a_bonus_action():
    duel = Duel("ranger", 14)
    duel.act("longbow", bonus="hide")
    assert "hidden" in duel.conditions("Ana")


def test_great_weapon_fighting_rerolls_the_brutal_critical_die_too():
    fight = Skirmish()
    fight.hero("Ana", "barbarian 9/fighter 1", feats="great weapon fighting")
    fight.dummy()
    fight.d20(20, 1)
    fight.faces(12, 7, 7, 1, 9)
    fight.declare("Ana", "greataxe", "Dummy")
    fight.round()
    assert fight.wounds("Dummy") == 28
