"""Where the house rules meet the 2024 rules: a case for each of our rulings."""

import re
from pathlib import Path

from bot.manual import rulebook
from rules import engine
from rules.dice import Dice
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.model import SPELL_POINTS
from rules.model.commands import End, Join, Rest, Surprise
from rules.rounds.resolution import initiative
from tests.support.duel import Duel
from tests.support.heroes import REVISED, most, sheet


def revised(classes="fighter", level=1, **options):
    return Duel(classes, level, edition="2024", **options)


def contest(duel, name):
    creature = duel[name]
    scene = Scene(duel.fight, Dice(1, rig=duel.rig))
    return initiative.contest(scene, [creature.id])[creature.id]


def test_every_rule_with_such_rulings_has_a_case():
    cases = set(re.findall(r"def test_([wsc]\d+)_", Path(__file__).read_text()))
    assert cases == {rule.id.lower() for rule in rulebook.all_rules().values() if rule.revised}


def test_w3_alert_adds_proficiency_to_a_contest():
    assert contest(revised(feats="alert"), "Ana") == contest(revised(), "Ana") + 2


def test_w3_a_stat_block_contests_with_its_own_initiative():
    duel = revised()
    duel.add("aboleth", name="Aboleth")
    assert contest(duel, "Aboleth") == 10 + 7 + 1  # its Dexterity is odd (S1)


def test_w3_the_invisible_contest_with_advantage():
    duel = revised()
    duel.condition("Dummy", "invisible")
    duel.d20(3, 17)
    assert contest(duel, "Dummy") == 17


def test_w6_the_unwary_still_lose_the_round_even_if_alert():
    duel = revised(feats="alert")
    duel.do(Surprise("Ana", "unwary"))
    assert "unwary" in duel.refused(duel.declare, "Ana", "Dodge")


def test_w7_a_reaction_is_apart_from_the_one_paid_spell():
    duel = revised("wizard", 3, spells="Shield, Magic Missile")
    duel.react("Ana", "shield", "always")
    duel.act("Dodge", "")
    duel.declare("Ana", "Magic Missile", "Dummy")
    duel.resolve()
    duel.d20(14)
    duel.declare("Dummy", "Slam", "Ana")
    assert "casts Shield" in duel.resolve()
    assert duel.left(SPELL_POINTS) == 14 - 2 - 2


def test_w7_action_surge_buys_no_second_paid_spell():
    duel = revised("fighter 2/wizard 3", spells="Magic Missile")
    assert duel.refused(duel.act, "Magic Missile", extra="Magic Missile")


def test_w8_the_knocked_out_are_spared_the_free_attack_on_the_helpless():
    duel = revised(foe={"hp": 2})
    duel.act("punch", using="nonlethal")
    duel.act("Dodge", "")
    assert duel["Dummy"].hp == 1


def test_w8_a_spell_with_no_words_ends_hiding_too():
    duel = revised("wizard", spells="Minor Illusion")
    duel.d20(18)
    duel.act("Hide", "")
    assert has(duel["Ana"], "hidden")
    duel.act("Minor Illusion", "")
    assert not has(duel["Ana"], "hidden")


def test_s3_a_champions_critical_hit_doubles_the_total():
    duel = revised("fighter", 3, subclass="champion", weapons="mace")
    duel.d20(19)
    assert duel.dealt("mace") == 2 * (2 + 3)


def test_s3_remarkable_athlete_gives_advantage_and_adds_nothing():
    told = revised("fighter", 7, subclass="champion", skills="athletics").roll("check", "Athletics")
    assert "10 + 6 = 16 (advantage" in told


def test_s3_a_frenzy_ends_with_no_save_and_no_exhaustion():
    duel = revised("barbarian", 3, subclass="berserker", weapons="mace")
    duel.d20(2, 15)
    assert "Frenzy" in duel.act("mace", bonus="rage", using="reckless attack")
    duel.d20(2)
    assert "save" not in duel.wait(3600)
    assert not has(duel["Ana"], "raging")
    assert not has(duel["Ana"], "exhaustion")


def test_s4_half_casters_start_at_level_1_and_round_up():
    assert most(sheet("paladin", 1, REVISED))[SPELL_POINTS] == 4
    assert most(sheet("ranger 3/wizard 1", None, REVISED, scores="14 " * 6))[SPELL_POINTS] == 14


def smiter():
    duel = revised("paladin", 5, weapons="mace", spells="Bless")
    duel.spend("Divine Smite", 1)  # the free casting
    return duel


def test_s4_a_smite_takes_its_points_only_on_a_hit():
    duel = smiter()
    full = duel.left(SPELL_POINTS)
    duel.d20(2)
    duel.act("mace", using="divine smite")
    assert duel.left(SPELL_POINTS) == full
    duel.d20(10)
    assert "radiant" in duel.act("mace", using="divine smite")
    assert duel.left(SPELL_POINTS) == full - 2


def test_s6_great_weapon_master_adds_to_a_vital_strike_and_does_not_raise_it():
    duel = revised("fighter", 4, feats="great weapon master", weapons="maul")
    duel.d20(15)
    assert duel.dealt("maul", vital=True) == 4 + 3 + 5 + 2


def test_s6_sharpshooter_does_not_raise_it():
    duel = revised("fighter", 4, feats="sharpshooter", weapons="longbow")
    duel.d20(15)
    assert duel.dealt("longbow", vital=True) == 2 + 3 + 5


def test_s7_a_smite_does_not_provoke():
    duel = smiter()
    story = duel.act("mace", using="divine smite")
    assert "radiant" in story
    assert "opportunity" not in story
    assert "opportunity" in duel.act("Bless", "Ana")


def test_s9_there_is_no_disengage_and_what_grants_it_gives_a_backward_dash():
    duel = revised("rogue", 2)
    assert "no Disengage" in revised().refused(revised().declare, "Ana", "disengage")
    assert "dashes backward" in duel.act("Dodge", "", bonus="disengage")


def test_s9_a_move_that_says_it_draws_no_attack_draws_none():
    duel = revised("fighter", 5, ground="." * 12, at="B1", foe={"at": "A1"})
    duel.hp("Ana", "-10")
    story = duel.act("Dodge", "", bonus="second wind", move="E1")
    assert duel["Ana"].space.name == "E1"
    assert "opportunity" not in story


def test_s11_what_has_no_limit_returns_after_five_minutes():
    duel = revised("bard", 18)
    duel.spend("Bardic Inspiration", duel.left("Bardic Inspiration"))
    duel.wait(294)
    assert duel.left("Bardic Inspiration") == 0
    duel.wait(6)
    assert duel.left("Bardic Inspiration") == 2


def test_s11_what_is_once_in_a_long_rest_comes_as_a_fight_begins():
    duel = revised("monk", 2)
    duel.spend("Ki points", 2)
    duel.wait(600)
    assert duel.left("Ki points") == 0
    duel.do(End())
    ana = duel["Ana"]
    duel.fight = engine.start("Next", duel.rules)
    duel.do(Join(ana.character, ana.owner, ana.sheet, engine.vitals(ana)))
    assert duel.left("Ki points") == 2


def test_s12_the_stunned_have_no_dexterity_and_stay_where_they_are():
    duel = revised(ground="." * 8, armor="none")
    duel.condition("Ana", "stunned")
    assert duel.view("Ana").ac == 5
    assert "stunned" in duel.refused(duel.declare, "Ana", move="E1")


def test_s13_a_bard_keeps_song_of_rest():
    duel = revised("bard", 2)
    duel.hp("Ana", "-10")
    duel.do(Rest("short", spend=1))
    assert duel.wounds("Ana") == 10 - (2 + 3)


def test_s14_exhaustion_comes_off_the_saves_of_the_dying():
    duel = revised(hp=20)
    duel.condition("Ana", "exhaustion 1")
    assert "− 2 exhaustion" in duel.hp("Ana", "-21")
    duel.d20(11)
    assert "11 − 2 exhaustion = 9 against DC 10, failure" in duel.wait(6)


def test_c1_exhaustion_comes_off_once_the_chain_is_over():
    duel = revised()
    duel.condition("Ana", "exhaustion 1")
    duel.d20(20, 15)
    assert "25 + 3 − 2 exhaustion = 26" in duel.roll("check", "Wisdom")


def test_c1_a_die_that_is_rolled_again_loses_its_chain():
    duel = revised()
    duel.condition("Ana", "inspiration")
    duel.react("Ana", "heroic reroll", "always")
    duel.d20(1, 4, 20, 15)
    assert "25 + 3 = 28" in duel.roll("check", "Wisdom", 10)


def test_c5_it_replaces_legendary_resistance_in_a_2024_stat_block():
    duel = revised("wizard", 5, spells="Slow")
    duel.add("adult red dragon", name="Dragon")
    duel.d20(2)
    story = duel.act("Slow", "Dragon")
    assert "Magic Resistance against" in story
    assert "Legendary Resistance" not in story
