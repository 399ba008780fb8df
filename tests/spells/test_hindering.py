"""Spells that hold and weaken."""

import pytest

from rules.mechanics.status import armor_class, speed
from tests.support.fight import Skirmish
from tests.support.spells import cast, caster, duel, lowest_dice


def under(spell, *others, **draft):
    fight = duel(", ".join([spell, *others]))
    lowest_dice(fight)
    fight.d20(2)
    cast(fight, spell, **draft)
    return fight


@pytest.mark.parametrize("spell", ["Hold Person", "Hold Monster"])
def test_a_hold_lasts_until_a_repeated_save(spell):
    fight = under(spell)
    assert "paralyzed" in fight.conditions("Dummy")
    fight.d20(15)
    fight.round()
    assert not fight["Dummy"].effects
    assert not fight.fight.castings


def test_sleep_takes_the_weakest_first_and_damage_wakes_them():
    fight = duel("Sleep", dummy={"hp": 9})
    for name, hp in (("Weak", 4), ("Middling", 7)):
        fight.dummy(name, hp=hp)
    fight.add("skeleton", hp=1)
    fight.faces(8, 3)
    cast(fight, "Sleep", "Dummy, Weak, Middling, Skeleton")
    asleep = [creature.name for creature in fight.fight.creatures if creature.effect("asleep")]
    assert asleep == ["Middling", "Weak"]
    fight.hp("Weak", "-1")
    assert fight.conditions("Weak") == ("prone",)


def test_bane_takes_a_d4_from_attacks():
    fight = under("Bane")
    fight.declare("Dummy", "Slam", "Ana")
    assert "2 + 0 − 1 Bane = 1" in fight.round()


def test_faerie_fire_gives_advantage_even_against_the_invisible():
    fight = under("Faerie Fire", "Fire Bolt")
    fight.condition("Dummy", "invisible")
    story = cast(fight, "Fire Bolt")
    assert "advantage: Faerie Fire" in story
    assert "disadvantage" not in story


def test_slow_halves_speed_lowers_ac_and_allows_one_attack():
    fight = Skirmish()
    caster(fight, "Slow")
    fight.add("troll")
    fight.d20(2)
    cast(fight, "Slow", "Troll")
    assert (speed(fight["Troll"]), armor_class(fight["Troll"], fight.rules)) == (15, 13)
    fight.declare("Troll", "Multiattack", "Ana")
    assert fight.round().count("Troll → Ana: 2") == 1


def test_a_slowed_caster_may_need_its_next_action_to_finish():
    fight = Skirmish(reload=True)
    caster(fight, "Slow")
    fight.add("mage")
    fight.react("Mage", "counterspell", "never")
    lowest_dice(fight)
    fight.d20(2)
    cast(fight, "Slow", "Mage")
    fight.d20(11, 2)
    story = cast(fight, "Magic Missile", "Ana", who="Mage")
    assert story.index("Round 3 begins") < story.index("Mage finishes Magic Missile")
    assert fight.wounds("Ana") == 6
    assert fight["Mage"].turn.action


@pytest.mark.parametrize("spell", ["Hypnotic Pattern", "Charm Person"])
def test_harm_from_the_caster_breaks_a_charm(spell):
    fight = under(spell, "Magic Missile")
    assert "charmed" in fight.conditions("Dummy")
    cast(fight, "Magic Missile")
    assert not fight["Dummy"].effects


def test_the_banished_cannot_be_hurt_and_return_when_the_spell_ends():
    fight = under("Banishment", "Magic Missile")
    cast(fight, "Magic Missile")
    assert fight.wounds("Dummy") == 0
    fight.condition("Ana", "stunned")
    assert not fight["Dummy"].effects


def test_blindness_deafness_takes_a_choice():
    assert under("Blindness/Deafness").conditions("Dummy")[0].startswith("blinded")
    assert under("Blindness/Deafness", using="deafened")["Dummy"].effect("deafened")


def test_command_costs_the_next_turn_of_one_that_has_acted():
    fight = duel("Command")
    fight.d20(2)
    fight.declare("Dummy", "Dodge")
    assert "Dummy grovels, and loses its turn" in cast(fight, "Command")
    assert "lost its turn" in fight.refused(fight.declare, "Dummy", "Slam", "Ana")


@pytest.mark.parametrize(("face", "told"), [(1, "wanders"), (4, "stands dazed"), (9, "clear")])
def test_confusion_rolls_for_each_turn(face, told):
    fight = under("Confusion")
    fight.faces(10, face)
    assert told in fight.round()


def test_flesh_to_stone_petrifies_after_three_failures():
    fight = under("Flesh to Stone")
    fight.round()
    assert not fight["Dummy"].effect("petrified")
    fight.round()
    assert fight["Dummy"].effect("petrified")


def test_fear_leaves_only_the_dash():
    fight = under("Fear")
    assert "must Dash" in fight.refused(fight.declare, "Dummy", "Slam", "Ana")


def test_polymorph_makes_a_frog_of_an_enemy_and_the_excess_damage_carries_over():
    fight = under("Polymorph")
    assert fight["Dummy"].sheet.name == "Frog"
    fight.hp("Dummy", "-11")
    assert (fight["Dummy"].hp, fight["Dummy"].effects) == (190, ())


def test_polymorph_gives_a_friend_the_beast_named_if_its_level_allows():
    fight = duel("Polymorph")
    fight.hero("Bo", level=7)
    refusal = fight.refused(fight.declare, "Ana", "Polymorph", "Bo", using="Tyrannosaurus Rex")
    assert "challenge rating 7 at most" in refusal
    assert "save" not in cast(fight, "Polymorph", "Bo", using="giant ape")
    assert fight["Bo"].hp == 157
    fight.condition("Ana", "stunned")
    assert fight["Bo"].sheet.name == "Bo"
