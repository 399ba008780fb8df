"""The items that tables use most, each with its numbers.

Ana has +3 in everything and +2 proficiency. Every d20 shows 10, and every other die 2.
"""

import pytest

from rules.mechanics.status import speed
from rules.model import Ability, Rule
from tests.support.armoury import Armed
from tests.support.fight import open_ground

FAR = {"ground": open_ground(), "foe": {"at": "K1"}}
STRONG = {"foe": {"attack": "Slam +9 2d6"}}


def against(kind, item, **foe):
    return Armed(item, foe={"sheet": {"type": kind}} | foe)


def carried(duel):
    return [held.name for held in duel["Ana"].inventory.items]


@pytest.mark.parametrize(
    ("item", "kind", "die", "dealt"),
    [
        ("Flame Tongue", "beast", 10, 2 + 3 + 4),
        ("Frost Brand", "beast", 10, 2 + 3 + 2),
        ("Dragon Slayer", "beast", 10, 2 + 4),
        ("Dragon Slayer", "dragon", 10, 2 + 4 + 6),
        ("Giant Slayer", "giant", 10, 2 + 4 + 4),
        ("Holy Avenger", "fiend", 10, 2 + 6 + 4),
        ("Sun Blade", "undead", 10, 2 + 5 + 2),
        ("Mace of Disruption", "undead", 10, 2 + 3 + 4),
        ("Mace of Smiting", "construct", 10, 2 + 6),
        ("Mace of Smiting", "construct", 20, 4 + 6 + 8),
        ("Vicious Weapon", "beast", 19, 2 + 3),
        ("Vicious Weapon", "beast", 20, 4 + 3 + 4),
        ("Sword of Sharpness", "beast", 20, 4 + 3 + 8),
        ("Sword of Life Stealing", "beast", 20, 4 + 3 + 10),
        ("Sword of Life Stealing", "undead", 20, 4 + 3),
    ],
)
def test_a_weapon_deals_its_rider_to_the_right_foe(item, kind, die, dealt):
    duel = against(kind, item)
    duel.d20(die, 10)
    assert duel.dealt(item) == dealt


def test_a_rider_is_its_own_weapon_s_alone():
    assert Armed("Flame Tongue", "Mace").dealt("Mace") == 2 + 3


def test_a_sun_blade_is_radiant_and_takes_dexterity():
    duel = Armed("Sun Blade", scores="8 18 10 10 10 10")
    assert "10 + 8 = 18, hit: 8 radiant" in duel.act("Sun Blade")


def test_a_dwarven_thrower_deals_more_when_thrown():
    duel = Armed("Dwarven Thrower", ground=open_ground(), foe={"at": "E1"})
    assert duel.dealt("Dwarven Thrower", move="stay") == 2 + 6 + 2


def test_a_mace_of_disruption_destroys_weak_undead_or_frightens_them():
    failed, saved = (against("undead", "Mace of Disruption", hp=30) for _ in range(2))
    failed.act("Mace of Disruption")
    assert failed["Dummy"].hp == 0
    saved.d20(15)
    assert "Dummy is frightened" in saved.act("Mace of Disruption")
    assert saved["Dummy"].hp == 21


def test_a_dagger_of_venom_poisons_one_hit():
    duel = Armed("Dagger of Venom")
    duel.act("Envenom the Dagger", "")
    assert duel.dealt("Dagger of Venom") == 2 + 4 + 4
    assert duel["Dummy"].effect("poisoned")
    assert duel.dealt("Dagger of Venom") == 2 + 4


def test_a_javelin_of_lightning_tells_of_its_line_even_on_a_miss():
    duel = Armed("Javelin of Lightning", **FAR)
    duel.d20(1)
    assert "DC 13 Dexterity" in duel.act("Lightning Javelin")
    duel.rest("long")
    duel.d20(10)
    assert duel.dealt("Lightning Javelin") == 2 + 3 + 8


def test_an_oathbow_favours_its_sworn_enemy():
    duel = Armed("Oathbow", **FAR)
    duel.act("Swear the Oath")
    assert duel.dealt("Oathbow") == 2 + 3 + 6


def test_a_sword_of_wounding_bleeds_until_a_save():
    duel = Armed("Sword of Wounding")
    duel.act("Sword of Wounding")
    assert duel.wounds("Dummy") == 5 + 2
    duel.d20(15)
    duel.act("Dodge", "")
    assert duel.wounds("Dummy") == 5 + 2 + 2
    assert not duel["Dummy"].effect("bleeding wound")


@pytest.mark.parametrize(
    ("item", "option", "plain", "more", "price"),
    [
        ("Staff of Power", "power strike", 7, 2, 1),
        ("Staff of Striking", "three charges", 8, 6, 3),
        ("Staff of Withering", "withering blow", 5, 4, 1),
    ],
)
def test_a_staff_spends_charges_on_a_blow_only_when_told_to(item, option, plain, more, price):
    duel = Armed(item)
    full = duel.left(item)
    assert duel.dealt(item) == plain
    assert duel.dealt(item, using=option) == plain + more
    assert duel.left(item) == full - price


def test_an_arrow_of_slaying_is_used_up_by_its_hit():
    duel = Armed("Longbow", "Arrow of Slaying", **FAR)
    assert duel.dealt("Longbow") == 5
    assert duel.dealt("Longbow", using="arrow of slaying") == 5 + 12
    assert carried(duel) == ["Longbow"]


@pytest.mark.parametrize(
    ("item", "ac"),
    [
        ("Cloak of Protection", 14),
        ("Bracers of Defense", 15),
        ("Robe of the Archmagi", 18),
        ("Elven Chain", 16),
        ("Dwarven Plate", 20),
        ("Red Dragon Scale Mail", 17),
    ],
)
def test_armour_class(item, ac):
    assert Armed(item)["Ana"].sheet.ac == ac


def test_bracers_of_defense_do_nothing_beside_a_shield():
    assert Armed("Bracers of Defense", "Shield")["Ana"].sheet.ac == 15


@pytest.mark.parametrize(
    ("item", "ability", "score"),
    [
        ("Gauntlets of Ogre Power", Ability.STR, 19),
        ("Belt of Fire Giant Strength", Ability.STR, 25),
        ("Amulet of Health", Ability.CON, 19),
        ("Headband of Intellect", Ability.INT, 19),
        ("Ioun Stone of Insight", Ability.WIS, 18),
    ],
)
def test_scores(item, ability, score):
    assert Armed(item)["Ana"].sheet.score(ability) == score


def test_a_cloak_of_protection_and_a_luckstone_add_up():
    duel = Armed("Cloak of Protection", "Luckstone")
    assert "= 15" in duel.roll("save", "wisdom")
    assert "= 14" in duel.roll("check", "arcana")


def test_adamantine_armour_makes_a_critical_hit_a_common_one():
    duel, control = Armed("Adamantine Plate", **STRONG), Armed("Plate", **STRONG)
    duel.d20(20)
    control.d20(20)
    assert (duel.taken(), control.taken()) == (4, 8)


def test_mithral_armour_is_quiet_and_asks_for_no_strength():
    duel, control = (Armed(a, scores="8 10 10 10 10 10") for a in ("Mithral Plate", "Plate"))
    assert (duel["Ana"].sheet.speed, control["Ana"].sheet.speed) == (30, 20)
    assert "disadvantage" not in duel.roll("check", "stealth")
    assert "disadvantage" in control.roll("check", "stealth")


def test_a_cloak_of_displacement_lapses_when_its_wearer_is_hurt():
    duel = Armed("Cloak of Displacement", **STRONG)
    duel.dummy("Other", attack="Slam +9 2d6")
    duel.declare("Other", "Slam", "Ana")
    duel.declare("Dummy", "Slam", "Ana")
    assert duel.round().count("disadvantage: Cloak of Displacement") == 1
    duel.declare("Dummy", "Slam", "Ana")
    assert "disadvantage: Cloak of Displacement" in duel.round()


def test_boots_of_speed_double_it():
    duel = Armed("Boots of Speed")
    duel.act("Boots of Speed", "")
    assert speed(duel["Ana"]) == 60


def test_a_ring_of_evasion_turns_a_failed_dexterity_save():
    duel = Armed("Ring of Evasion", "Wand of Fireballs", ground=open_ground())
    duel.act("Wand of Fireballs")
    assert (duel.wounds("Ana"), duel.wounds("Dummy")) == (8, 16)
    assert duel.left("Ring of Evasion") == 2


def test_a_brooch_of_shielding_stops_magic_missile():
    duel = Armed("Brooch of Shielding")
    duel.add("mage")
    duel.declare("Mage", "Magic Missile", "Ana")
    assert "casts Magic Missile" in duel.round()
    assert duel.wounds("Ana") == 0


def test_a_ring_of_spell_turning_helps_only_against_a_spell_at_its_wearer_alone():
    duel = Armed("Ring of Spell Turning")
    duel.add("mage")
    duel.declare("Mage", "Fireball", "Ana")
    assert "Ring of Spell Turning" not in duel.round()
    duel.declare("Mage", "Suggestion", "Ana")
    assert "advantage: Ring of Spell Turning" in duel.round()


def test_a_periapt_of_wound_closure_spares_its_wearer_death_saves():
    duel = Armed("Periapt of Wound Closure")
    duel.hp("Ana", "-40")
    duel.d20(2)
    duel.round()
    duel.round()
    assert duel["Ana"].effect("stable")
    assert not any("death save" in event.text.lower() for event in duel.history)


@pytest.mark.parametrize(("cover", "outcome"), [("half", "hit"), ("three-quarters", "miss")])
def test_a_wand_of_the_war_mage_ignores_only_half_cover(cover, outcome):
    duel = Armed("Wand of the War Mage +1", classes="wizard", spells="fire bolt", foe={"ac": 16})
    story = duel.act("Fire Bolt", cover=cover)
    assert "10 + 6 = 16" in story
    assert f", {outcome}" in story


@pytest.mark.parametrize(
    ("item", "level", "dealt", "left"),
    [
        ("Wand of Fireballs", 5, 20, 4),
        ("Wand of Lightning Bolts", 3, 16, 6),
        ("Necklace of Fireballs", 4, 18, 4),
    ],
)
def test_a_higher_level_costs_charges(item, level, dealt, left):
    duel = Armed(item, **FAR)
    assert "against DC 15" in duel.act(item, level=level)
    assert (duel.wounds("Dummy"), duel.left(item)) == (dealt, left)


def test_a_staff_of_healing_adds_its_bearer_s_modifier():
    duel = Armed("Staff of Healing", classes="cleric (war)")
    duel.hp("Ana", "-20")
    duel.act("Cure Wounds (Staff of Healing)", "Ana", level=4)
    assert (duel.wounds("Ana"), duel.left("Staff of Healing")) == (20 - 11, 6)


def test_an_item_can_quicken_a_spell_or_free_it_from_concentration():
    assert Armed("Necklace of Prayer Beads").uses["Bless (Necklace of Prayer Beads)"].cost == (
        "bonus action"
    )
    assert not Armed("Eversmoking Bottle").uses["Eversmoking Bottle"].concentration
    assert "would take" not in Armed("Potion of Clairvoyance").act("Potion of Clairvoyance", "")


def test_a_pearl_of_power_gives_back_a_third_level_slot_s_points():
    duel = Armed("Pearl of Power", classes="wizard", level=9)
    assert "has spent no" in duel.refused(duel.declare, "Ana", "Pearl of Power")
    duel.spend("Spell points", 7)
    duel.act("Pearl of Power", "")
    assert duel["Ana"].spent == {"Spell points": 2, "Pearl of Power": 1}


def test_a_pearl_of_power_gives_back_the_best_slot_that_it_can():
    duel = Armed(
        "Pearl of Power", classes="wizard", level=9, spells="sleep", off=[Rule.SPELL_POINTS]
    )
    for level in (1, 2):
        duel.act("Sleep", level=level)
    first = min(duel["Ana"].spent)
    duel.act("Pearl of Power", "")
    assert duel["Ana"].spent == {first: 1, "Pearl of Power": 1}


@pytest.mark.parametrize(("scores", "dealt"), [("16 10 10 10 10 10", 7), ("22 10 10 10 10 10", 8)])
def test_a_potion_of_giant_strength_never_lowers_it(scores, dealt):
    duel = Armed("Potion of Hill Giant Strength", "Mace", scores=scores)
    duel.act("Potion of Hill Giant Strength", "")
    assert duel.dealt("Mace") == dealt
    assert carried(duel) == ["Mace"]


def test_a_potion_of_speed_needs_no_concentration_and_ends_in_lethargy():
    duel = Armed("Potion of Speed")
    duel.act("Potion of Speed", "")
    assert (duel.view("Ana").ac, speed(duel["Ana"]), duel.scene.castings) == (15, 60, {})
    assert "lethargic" in "".join(duel.round() for _ in range(11))


def test_a_potion_of_heroism_blesses():
    duel = Armed("Potion of Heroism")
    duel.act("Potion of Heroism", "")
    assert duel["Ana"].temp_hp == 10
    assert "2 Bless = 15" in duel.roll("save", "wisdom")


def test_a_potion_of_invisibility_ends_with_an_attack():
    duel = Armed("Potion of Invisibility", "Mace")
    duel.act("Potion of Invisibility", "")
    assert duel["Ana"].effect("invisible")
    duel.act("Mace")
    assert not duel["Ana"].effect("invisible")


@pytest.mark.parametrize(
    ("item", "using"), [("Potion of Cold Resistance", ""), ("Potion of Resistance", "cold")]
)
def test_a_potion_of_resistance(item, using):
    duel = Armed(item)
    duel.act(item, "", using=using)
    duel.hp("Ana", "-10", "cold")
    duel.hp("Ana", "-10", "fire")
    assert duel.wounds("Ana") == 15


@pytest.mark.parametrize("ground", [None, open_ground()])
def test_dust_of_disappearance_hides_its_thrower(ground):
    duel = Armed("Dust of Disappearance", ground=ground)
    assert duel.act("Dust of Disappearance", "").count("Ana is invisible") == 1


def test_a_die_picks_what_comes_out_of_a_bag_of_tricks():
    duel = Armed("Gray Bag of Tricks", ground=open_ground())
    duel.faces(8, 7)
    duel.say("Ana", "gray bag of tricks at C3")
    duel.round()
    assert (duel.square("Dire Wolf"), duel["Dire Wolf"].owner) == ("C3", duel["Ana"].owner)
    assert duel.left("Gray Bag of Tricks") == 2


def test_an_elemental_gem_s_elemental_needs_concentration():
    duel = Armed("Fire Elemental Gem")
    assert "Fire Elemental appears" in duel.act("Fire Elemental Gem", "")
    duel.d20(1)
    assert "Fire Elemental is gone" in duel.hp("Ana", "-10")


def test_a_staff_of_the_python_is_one_snake_at_a_time():
    duel = Armed("Staff of the Python")
    duel.act("Staff of the Python", "")
    assert "controls 1 already" in duel.refused(duel.declare, "Ana", "Staff of the Python")


def test_thrown_flasks_add_no_proficiency():
    duel = against("undead", "Holy Water (flask)")
    assert "10 + 3 = 13" in duel.act("Holy Water (flask)")
    assert (duel.wounds("Dummy"), carried(duel)) == (4, [])
    assert Armed("Acid (vial)").dealt("Acid (vial)") == 4


def test_alchemist_s_fire_burns_until_it_is_beaten_out():
    duel = Armed("Alchemist's Fire (flask)")
    assert duel.dealt("Alchemist's Fire (flask)") == 2
    duel.declare("Dummy", "Beat Out the Flames")
    duel.round()
    assert duel.wounds("Dummy") == 2
    assert not duel["Dummy"].effect("clinging fire")


def test_oil_adds_to_the_next_fire():
    duel = Armed("Oil (flask)")
    duel.act("Oil (flask)")
    duel.hp("Dummy", "-1", "fire")
    duel.hp("Dummy", "-1", "fire")
    assert duel.wounds("Dummy") == 7


def test_basic_poison_coats_a_blade_and_not_a_mace():
    duel = Armed("Poison, Basic (vial)", "Mace", "Rapier")
    duel.act("Poison, Basic (vial)", "")
    duel.d20(9)
    assert (duel.dealt("Rapier"), duel.dealt("Mace")) == (7, 5)


def test_a_healer_s_kit_stabilises_with_no_check():
    duel = Armed("Healer's Kit")
    duel.hero("Bo", "wizard", 1)
    duel.hp("Bo", f"-{duel['Bo'].hp}")
    duel.act("Healer's Kit", "Bo")
    assert duel["Bo"].effect("stable")
    assert duel.left("Healer's Kit") == 9


def test_a_rod_of_rulership_charms_until_its_bearer_s_side_does_harm():
    duel = Armed("Rod of Rulership", "Mace")
    duel.act("Rod of Rulership")
    assert duel["Dummy"].effect("charmed")
    duel.act("Mace")
    assert not duel["Dummy"].effect("charmed")


def test_a_trident_pierces():
    assert "5 piercing" in Armed("Trident").act("Trident")
