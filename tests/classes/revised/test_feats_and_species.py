"""The feats and species of 2024. A d20 shows 10, any other die 2, and every modifier is +3."""

import pytest

from rules.characters import Options, edit, sheet_of
from rules.mechanics.catalogue import has
from rules.mechanics.status import speed
from rules.model import Defence, Size
from rules.model.commands import AddItem
from tests.support.duel import blows, revised
from tests.support.fight import open_ground
from tests.support.heroes import ALL_ON, REVISED, build, most, sheet


def fighter(level=1, **options):
    return revised("fighter", level, **{"masteries": "none", "armor": "chain mail"} | options)


def test_alert_adds_proficiency_to_a_contest_and_no_more():
    duel = fighter(5, feats="alert", hp=1, foe={"hp": 1, "attack": "Slam +20 5"})
    duel.declare("Dummy", "Slam", "Ana")
    assert "+ 3 Alert" in duel.act("longsword")
    assert not has(duel["Ana"], "never unwary")


def test_savage_attacker_serves_a_bow():
    duel = fighter(feats="savage attacker")
    duel.faces(8, 2, 7)
    assert duel.dealt("longbow") == 10


def test_great_weapon_fighting_counts_a_2_as_a_3():
    assert fighter(feats="great weapon fighting", weapons="greatsword").dealt("greatsword") == 9


def test_grappler_grabs_with_a_punch():
    story = fighter(5, feats="grappler").act("unarmed strike")
    assert (story.count("is grappled"), story.count("advantage: Grappler")) == (1, 1)


def test_a_monk_grapples_by_dexterity():
    assert "DC 14" in revised("monk", 1, scores="8 18 10 10 10 10").act("grapple")


def test_s6_great_weapon_master_adds_proficiency_and_stacks_with_a_vital_strike():
    duel = fighter(feats="gwm", weapons="greatsword")
    assert [duel.dealt("greatsword", vital=each) for each in (False, True)] == [9, 14]
    duel.d20(20, 10)
    assert duel.dealt("greatsword") == (8 + 3 + 2) + 7


def test_s6_sharpshooter_shoots_close_up_and_raises_no_vital_strike():
    duel = fighter(feats="sharpshooter", ground=open_ground())
    assert "disadvantage" not in duel.act("longbow", vital=True)
    assert duel.wounds("Dummy") == 10


def test_dual_wielder_adds_a_bonus_attack_to_nick():
    duel = revised(
        "fighter", 1, feats="dual wielder, dueling", armor="none", weapons="scimitar, rapier"
    )
    assert duel["Ana"].sheet.ac == 13
    assert len(blows(duel.act("scimitar", bonus="rapier"))) == 3


def test_sentinel_strikes_whoever_hits_a_friend_and_halts_it():
    duel = fighter(feats="sentinel", ground=open_ground(), foe={"attack": "Slam +20 5"})
    duel.hero("Bo", at="C1")
    duel.declare("Dummy", "Slam", "Bo")
    duel.resolve()
    assert (duel.wounds("Dummy"), speed(duel["Dummy"])) == (5, 0)


def test_polearm_master_takes_a_pike():
    assert fighter(feats="polearm master", weapons="pike").dealt("pike", bonus="polearm butt") == 10


def test_lucky_is_spent_before_the_roll():
    duel = fighter(5, feats="lucky")
    assert duel.act("longsword", using="lucky").count("advantage: Lucky") == 1
    duel.react("Ana", "lucky save", "always")
    assert "advantage: Lucky" in duel.roll("save", "wis")
    duel.react("Ana", "lucky", "always")
    duel.declare("Dummy", "Slam", "Ana")
    assert "disadvantage: Lucky" in duel.round()
    assert duel.left("Luck points") == 0


def test_the_boons_of_combat_prowess_and_irresistible_offense():
    duel = fighter(19, feats="boon of combat prowess", foe={"ac": 30})
    assert [duel.dealt("longsword") for _ in range(2)] == [5, 5]
    tough = {"sheet": {"resistances": (Defence("slashing"),)}}
    duel = fighter(19, feats="boon of irresistible offense", foe=tough)
    duel.d20(20, 10)
    assert duel.dealt("longsword") == (7 + 16) + 5 + 5


def test_the_boon_of_dimensional_travel_blinks_after_the_attack():
    duel = fighter(19, feats="boon of dimensional travel", ground=open_ground())
    assert (duel.dealt("longsword, blink steps to A7"), duel.square("Ana")) == (15, "A7")


def test_the_boons_of_fate_spell_recall_and_truesight():
    duel = revised("wizard", 19, feats="boon of fate, boon of spell recall, boon of truesight")
    duel.react("Ana", "boon of fate", "always")
    assert "+ 4 Boon of Fate" in duel.roll("check", "str", 16)
    duel.act("magic missile", level=2)
    duel.act("magic missile")
    assert duel["Ana"].spent["Spell points"] == 2
    duel.condition("Dummy", "invisible")
    assert "unseen" not in duel.act("fire bolt")


def test_the_boon_of_the_night_spirit_is_nothing_in_bright_light():
    duel = fighter(19, feats="boon of the night spirit", foe={"attack": "Slam +20 8"})
    assert "bright light" in duel.refused(duel.act, "dodge", "", bonus="merge with shadows")
    assert duel.taken() == 8


def test_a_net_takes_the_place_of_one_attack():
    duel = fighter(5)
    duel.do(AddItem("net", who="Ana"))
    assert "advantage: target restrained" in duel.act("net, longsword")
    assert duel["Dummy"].effect("restrained").escape_dc == 10


@pytest.mark.parametrize(
    ("species", "feet", "size", "darkvision", "resists"),
    [
        ("dwarf", 30, Size.MEDIUM, 120, "poison"),
        ("wood elf", 35, Size.MEDIUM, 60, ""),
        ("drow", 30, Size.MEDIUM, 120, ""),
        ("rock gnome", 30, Size.SMALL, 60, ""),
        ("halfling", 30, Size.SMALL, 0, ""),
        ("human", 30, Size.MEDIUM, 0, ""),
        ("orc", 30, Size.MEDIUM, 120, ""),
        ("fire goliath", 35, Size.MEDIUM, 0, ""),
        ("chthonic tiefling", 30, Size.MEDIUM, 60, "necrotic"),
        ("silver dragonborn", 30, Size.MEDIUM, 60, "cold"),
        ("half-orc", 30, Size.MEDIUM, 60, ""),
    ],
)
def test_a_species_gives_no_scores(species, feet, size, darkvision, resists):
    made = sheet("rogue", 1, REVISED, species=species)
    assert made.scores == sheet("rogue", 1, REVISED).scores
    assert (made.speed, made.size, made.senses.darkvision) == (feet, size, darkvision)
    assert "".join(each.type for each in made.resistances) == resists


def test_a_lineage_gives_spells_by_level():
    assert [m.pool for m in sheet("fighter", 5, REVISED, species="drow").spellcasting] == [""]
    assert "Darkness" in sheet("bard", 5, REVISED, species="drow").spellcasting[0].spells
    assert "Misty Step" not in most(sheet("fighter", 4, REVISED, species="high elf"))
    assert most(sheet("fighter", 5, REVISED, species="high elf"))["Misty Step"] == 1
    assert most(sheet("fighter", 5, REVISED, species="forest gnome"))["Speak with Animals"] == 3


@pytest.mark.parametrize("breath", ["breath weapon", "breath weapon (line)"])
def test_a_breath_weapon_takes_the_place_of_one_attack(breath):
    duel = fighter(5, species="red dragonborn", ground=open_ground())
    assert (duel.dealt(f"{breath}, longsword"), duel.left("Breath Weapon")) == (4 + 5, 2)
    duel.act("dodge", "", bonus="draconic flight")
    assert has(duel["Ana"], "flying")


@pytest.mark.parametrize(
    ("giant", "using", "dealt", "gained"),
    [
        ("fire", "fire's burn", 7, ""),
        ("frost", "frost's chill", 7, "frost-slowed"),
        ("hill", "hill's tumble", 5, "prone"),
    ],
)
def test_a_giants_gift_rides_on_a_hit(giant, using, dealt, gained):
    duel = fighter(species=f"{giant} goliath")
    duel.declare("Ana", "longsword", "Dummy", using=using)
    duel.resolve()
    assert (duel.wounds("Dummy"), "".join(e.name for e in duel["Dummy"].effects)) == (dealt, gained)


def test_the_other_giants_gifts_and_large_form():
    hard = {"attack": "Slam +20 8"}
    assert fighter(species="goliath", foe=hard).taken() == 3
    duel = fighter(species="storm goliath", foe=hard)
    duel.taken()
    assert duel.wounds("Dummy") == 2
    duel = fighter(5, species="cloud goliath", ground=open_ground())
    duel.act("dodge", "", bonus="cloud's jaunt to A7")
    duel.act("dodge", "", bonus="large form")
    assert (duel.square("Ana"), speed(duel["Ana"])) == ("A7", 45)


def test_a_human_wakes_inspired_and_a_gnome_is_cunning_against_anything():
    duel = fighter(species="human")
    duel.rest("long")
    assert duel["Ana"].effect("inspiration")
    assert "advantage: Gnomish Cunning" in fighter(species="gnome").roll("save", "wis")


def test_a_build_of_2024_is_played_by_name_under_2014():
    made = build(
        "cleric", 19, rules=REVISED, species="fire goliath", feats="protector, boon of fate"
    )
    assert sheet_of(edit(made, Options(hp=99), ALL_ON), ALL_ON).max_hp == 99
