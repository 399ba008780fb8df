"""The casting classes of 2024. A d20 shows 10, any other die 2, and every modifier is +3."""

from dataclasses import replace

import pytest

from rules.engine.carrying import vitals
from rules.mechanics.catalogue import has
from rules.mechanics.status import speed
from rules.model import Defence
from rules.model.commands import Join, Remove, UpdateSheet
from tests.support.duel import SIXTEENS, revised
from tests.support.fight import open_ground
from tests.support.heroes import REVISED, most, sheet

POINTS = "Spell points"
UNDEAD = {"sheet": {"type": "undead"}}


def spells(of):
    return {name for source in of.spellcasting for name in source.spells}


def test_bardic_inspiration_lasts_an_hour_and_needs_only_sight():
    duel = revised("bard", 1)
    duel.hero("Bo")
    duel.condition("Bo", "deafened")
    duel.act("dodge", "", bonus="bardic inspiration on Bo")
    assert duel["Bo"].effect("inspired").rounds == 599


def test_jack_of_all_trades_is_for_skills_alone():
    duel = revised("bard", 2)
    assert "Jack" in duel.roll("check", "arcana")
    assert "Jack" not in duel.roll("check", "int")


def test_font_of_inspiration_trades_a_slot_for_a_use():
    duel = revised("bard", 5)
    duel.spend("Bardic Inspiration", 3)
    duel.act("font of inspiration, dodge", "")
    assert (duel.left("Bardic Inspiration"), duel.left(POINTS)) == (1, 25)


def test_countercharm_has_a_friends_save_rolled_again():
    duel = revised("bard", 7)
    duel.hero("Bo")
    duel.hero("Cy", "bard", 5)
    duel.declare("Cy", "hypnotic pattern", "Bo")
    duel.d20(2, 19)
    assert "Countercharm, first roll 2" in duel.round()
    assert not duel["Bo"].effects


def test_peerless_skill_mends_an_attack_and_is_kept_if_it_does_not():
    duel = revised("bard", 14, subclass="lore", foe={"ac": 22})
    assert (duel.dealt("dagger", using="peerless skill"), duel.left("Bardic Inspiration")) == (0, 3)
    duel.d20(12)
    assert (duel.dealt("dagger", using="peerless skill"), duel.left("Bardic Inspiration")) == (5, 2)


def test_words_of_creation_take_a_second_target():
    duel = revised("bard", 20, foe={"hp": 50})
    duel.dummy("Other", hp=50)
    duel.act("power word kill", "Dummy, Other")
    assert duel["Dummy"].effect("dead")
    assert duel["Other"].effect("dead")


@pytest.mark.parametrize(
    ("classes", "uses", "back"),
    [
        ("cleric 2", 2, 1),
        ("cleric 6", 3, 1),
        ("cleric 18", 4, 1),
        ("paladin 3", 2, 1),
        ("paladin 11", 3, 1),
        ("cleric 2/paladin 3", 4, 2),
    ],
)
def test_channel_divinity(classes, uses, back):
    duel = revised(classes, None)
    assert duel.left("Channel Divinity") == uses
    duel.spend("Channel Divinity", uses)
    duel.rest("short")
    assert duel.left("Channel Divinity") == back


def test_divine_order():
    assert "+ 3 Thaumaturge" in revised("cleric", 1).roll("check", "religion")
    armed = sheet("cleric", 1, REVISED, scores=SIXTEENS, feats="protector", weapons="longsword")
    assert (armed.actions[0].attack_bonus, "thaumaturge" in armed.features) == (5, False)


@pytest.mark.parametrize(("level", "amount"), [(2, 5), (7, 7), (13, 9), (18, 11)])
def test_divine_spark_harms_or_heals(level, amount):
    duel = revised("cleric", level)
    duel.hero("Bo")
    duel.hp("Bo", "-20")
    assert f"{amount} necrotic" in duel.act("divine spark (harm)", using="necrotic")
    duel.act("divine spark (heal)", "Bo")
    assert duel.wounds("Bo") == 20 - amount


def test_turn_undead_sears_incapacitates_and_drives_off_until_damage():
    duel = revised("cleric", 5, ground=open_ground(), foe=UNDEAD)
    duel.act("turn undead", "")
    assert has(duel["Dummy"], "frightened")
    assert has(duel["Dummy"], "incapacitated")
    assert (duel.wounds("Dummy"), duel.square("Dummy")[0]) == (6, "H")
    duel.hp("Dummy", "-1")
    assert not duel["Dummy"].effects


def test_turning_ends_when_the_cleric_is_incapacitated():
    duel = revised("cleric", 2, foe=UNDEAD)
    duel.act("turn undead", "")
    assert (duel.wounds("Dummy"), bool(duel["Dummy"].effects)) == (0, True)
    duel.condition("Ana", "stunned")
    assert not duel["Dummy"].effects


def test_blessed_strikes():
    assert revised("cleric", 7).dealt("sacred flame") == 4 + 3
    duel = revised("cleric", 14, feats="divine strike", subclass="war")
    assert "5 bludgeoning + 4 necrotic (" in duel.act("mace", using="necrotic")
    duel = revised("cleric", 14)
    duel.act("sacred flame")
    assert duel["Ana"].temp_hp == 6


def test_divine_intervention_pays_for_a_cleric_spell():
    duel = revised("cleric", 11)
    assert "does not pay" in duel.refused(duel.act, "harm", using="divine intervention")
    assert duel.dealt("guiding bolt", using="divine intervention") == 8
    assert (duel.left(POINTS), duel.left("Divine Intervention")) == (73, 0)


def test_a_subclass_gives_nothing_before_level_3():
    for subclass, feature in (("life", "disciple of life"), ("light", "warding flare")):
        had = [feature in sheet("cleric", n, REVISED, subclass=subclass).features for n in (2, 3)]
        assert had == [False, True]


def test_supreme_healing_serves_divine_spark():
    duel = revised("cleric", 17, subclass="life")
    duel.hero("Bo", level=10)
    duel.hp("Bo", "-30")
    duel.act("divine spark (heal)", "Bo")
    assert duel.wounds("Bo") == 3


def test_wild_shape_keeps_the_druids_hit_points_and_adds_temporary_ones():
    duel = revised("druid", 2, hp=20)
    duel.hp("Ana", "-5")
    assert "Bite" in duel.act("bite", bonus="wild shape", using="wolf")
    assert (duel["Ana"].hp, duel["Ana"].temp_hp, duel["Ana"].sheet.type) == (15, 2, "humanoid")
    duel.hp("Ana", "-13")
    assert (duel["Ana"].hp, bool(duel["Ana"].true_form), vitals(duel["Ana"]).wounds) == (
        4,
        True,
        16,
    )
    duel.condition("Ana", "stunned")
    assert (duel["Ana"].hp, duel["Ana"].true_form) == (4, None)


def test_wild_resurgence_trades_either_way():
    duel = revised("druid", 5)
    assert "has a use" in duel.refused(duel.act, "regain wild shape", "")
    duel.spend("Wild Shape", 2)
    duel.act("regain wild shape, dodge", "")
    assert (duel.left("Wild Shape"), duel.left(POINTS)) == (1, 25)
    duel.act("wild resurgence, dodge", "")
    assert (duel.left("Wild Shape"), duel.left(POINTS), duel.left("Wild Resurgence")) == (0, 27, 0)


def test_nature_magician():
    duel = revised("druid", 20)
    duel.spend(POINTS, 10)
    duel.act("nature magician, dodge", "", level=4)
    assert (duel.left("Wild Shape"), duel.left(POINTS)) == (2, 129)


def test_elemental_fury():
    assert "+ 2 fire" in revised("druid", 7, feats="primal strike").act("sickle", using="fire")
    assert revised("druid", 7, spells="starry wisp").dealt("starry wisp") == 4 + 3


def test_lands_aid_harms_enemies_and_heals_a_friend():
    duel = revised("druid", 3, subclass="land", ground=open_ground())
    duel.hp("Ana", "-10")
    assert (duel.dealt("land's aid"), duel.wounds("Ana"), duel.left("Wild Shape")) == (4, 6, 1)


def test_the_land_gives_spells_a_free_casting_a_ward_and_a_sanctuary():
    duel = revised("druid", 14, subclass="land", feats="arid", foe={"attack": "Slam +20 8 fire"})
    duel.hero("Bo")
    duel.act("blight", using="free circle spell")
    assert (duel.left(POINTS), duel.taken()) == (83, 4)
    duel.act("nature's sanctuary", "Bo")
    duel.declare("Dummy", "Slam", "Bo")
    assert "half cover +2 AC" in duel.round()
    assert duel.wounds("Bo") == 4


def test_s4_half_casters_start_at_level_1_and_round_up():
    assert most(sheet("paladin", 1, REVISED))[POINTS] == 4
    assert most(sheet("ranger 3/wizard 1", None, REVISED))[POINTS] == 14
    assert POINTS not in most(sheet("paladin", 1))


def test_lay_on_hands_is_a_bonus_action_and_later_restores():
    duel = revised("paladin", 14)
    duel.hp("Ana", "-7")
    duel.condition("Ana", "blinded")
    duel.act("longsword", bonus="lay on hands", using="cure blinded")
    assert (duel.wounds("Ana"), duel["Ana"].effects, duel.left("Lay on Hands")) == (0, (), 58)


def test_paladins_smite_is_free_once():
    duel = revised("paladin", 2)
    assert (duel.dealt("longsword", using="divine smite"), duel.left(POINTS)) == (9, 4)
    assert (duel.dealt("longsword", using="divine smite"), duel.left(POINTS)) == (9, 2)


def test_sacred_weapon_takes_no_action_and_deals_radiant():
    story = revised("paladin", 3, subclass="devotion").act("sacred weapon, longsword")
    assert "+ 3 Sacred Weapon" in story
    assert "5 radiant" in story


def test_the_aura_lapses_with_incapacity():
    duel = revised("paladin", 6)
    assert "Aura" in duel.roll("save", "wis")
    duel.condition("Ana", "stunned")
    assert "Aura" not in duel.roll("save", "wis")


def test_abjure_foes_frightens_and_leaves_a_move_or_an_action():
    duel = revised("paladin", 9, ground=open_ground(), foe={"at": "E1"})
    duel.act("abjure foes")
    duel.declare("Dummy", "dodge", move="H1")
    assert "Dummy cannot move" in duel.round()
    duel.declare("Dummy", "search", move="H1")
    assert "move or act" in duel.round()
    duel.hp("Dummy", "-1")
    assert not duel["Dummy"].effects


def test_radiant_strikes_and_smite_of_protection():
    duel = revised("paladin", 15, subclass="devotion")
    assert duel.dealt("unarmed strike") == 2 * (4 + 2)
    duel.declare("Ana", "longsword", "Dummy", using="divine smite")
    duel.resolve()
    duel.declare("Dummy", "Slam", "Ana")
    assert "half cover" in duel.round()


def test_holy_nimbus_burns_and_a_slot_renews_it():
    duel = revised("paladin", 20, subclass="devotion")
    duel.act("dodge", "", bonus="holy nimbus")
    assert duel.wounds("Dummy") == 9
    duel.act("renew nimbus, dodge", "")
    assert (duel.left("Holy Nimbus"), duel.left(POINTS)) == (1, 57)


@pytest.mark.parametrize(("level", "free"), [(1, 2), (5, 3), (9, 4), (13, 5), (17, 6)])
def test_favored_enemy_casts_hunters_mark_for_nothing(level, free):
    duel = revised("ranger", level)
    duel.act("longbow", bonus="hunter's mark")
    assert (duel.left("Hunter's Mark"), duel["Ana"].spent.get(POINTS)) == (free - 1, None)


def test_the_rangers_mark_at_level_20():
    duel = revised(
        "ranger", 20, subclass="hunter", foe={"sheet": {"resistances": (Defence("cold"),)}}
    )
    duel.dummy("Other")
    story = duel.act("longbow", bonus="hunter's mark")
    assert "Hunter's Lore: Dummy resists cold." in story
    assert "advantage: Precise Hunter" in story
    assert "1d10 (2) Hunter's Mark" in story
    assert duel.wounds("Other") == 2
    duel.d20(1)
    assert "Relentless Hunter" in duel.hp("Ana", "-30")
    assert duel["Dummy"].effect("marked")


def test_roving_tireless_and_natures_veil():
    duel = revised("ranger", 14)
    duel.act("tireless", "", bonus="nature's veil")
    assert (speed(duel["Ana"]), duel["Ana"].temp_hp) == (40, 5)
    assert duel["Ana"].effect("invisible")
    duel.condition("Ana", "exhaustion")
    duel.rest("short")
    assert not duel["Ana"].effects


def test_the_hunters_defences():
    duel = revised(
        "ranger", 15, subclass="hunter", foe={"attack": "Slam +20 8 fire", "sheet": {"attacks": 2}}
    )
    duel.declare("Dummy", "Slam", "Ana")
    assert duel.round().count("disadvantage: Multiattack Defense") == 1
    assert duel.wounds("Ana") == 8


def test_innate_sorcery_and_sorcery_incarnate():
    duel = revised("sorcerer", 7)
    assert "advantage: Innate Sorcery" in duel.act("fire bolt", bonus="innate sorcery")
    assert "− 1 Innate Sorcery" in duel.act("burning hands")
    duel.wait(60)
    assert "has a use" in duel.refused(duel.act, "dodge", "", bonus="sorcery incarnate")
    duel.spend("Innate Sorcery", 1)
    duel.act("dodge", "", bonus="sorcery incarnate")
    assert duel.left("Sorcery points") == 5


def test_twinned_spell_adds_a_target_only_where_a_level_would():
    duel = revised("sorcerer", 5, spells="hold person")
    duel.dummy("Other")
    assert duel.act("hold person", "Dummy, Other", using="twinned").count("is paralyzed") == 2
    assert duel.left("Sorcery points") == 4
    assert "gains targets" in duel.refused(duel.act, "fire bolt", "Dummy, Other", using="twinned")


def test_a_quickened_cantrip_bars_a_levelled_spell():
    duel = revised("sorcerer", 2)
    assert "only a cantrip" in duel.refused(duel.act, "magic missile", bonus="fire bolt")
    assert duel.dealt("fire bolt", bonus="fire bolt") == 4


def test_careful_heightened_seeking_transmuted_and_extended_spells():
    feats = "careful spell, heightened spell, seeking spell, transmuted spell, extended spell"
    duel = revised("sorcerer", 10, feats=feats, ground=open_ground(), foe={"at": "H1"})
    duel.hero("Bo", at="H2")
    duel.act("fireball", "H1", using="careful")
    assert (duel.wounds("Bo"), duel.left("Sorcery points")) == (0, 9)
    assert "disadvantage" in duel.act("fireball", "J1", using="heightened")
    assert "4 cold" in duel.act("fire bolt", using="transmuted cold")
    duel.d20(1, 10)
    assert duel.dealt("fire bolt", using="seeking") == 4
    duel.act("haste", "Ana", using="extended")
    assert "advantage: Extended Spell" in duel.hp("Ana", "-1")
    assert duel.left("Sorcery points") == 4


def test_sorcerous_restoration_is_once_a_day():
    duel = revised("sorcerer", 5)
    duel.spend("Sorcery points", 5)
    for _ in range(2):
        duel.rest("short")
    assert duel.left("Sorcery points") == 2


def test_arcane_apotheosis_pays_for_one_metamagic():
    duel = revised("sorcerer", 20)
    duel.act("fire bolt", bonus="innate sorcery", using="subtle")
    assert duel.left("Sorcery points") == 20


def test_draconic_sorcery():
    made = sheet("sorcerer", 6, REVISED, scores="10 14 10 10 10 18", subclass="draconic sorcery")
    assert (made.ac, made.max_hp, made.resistances) == (16, 32, (Defence("fire"),))
    assert {"Chromatic Orb", "Fear"} <= spells(made)
    duel = revised("sorcerer", 14, subclass="draconic")
    duel.act("dodge", "", bonus="dragon wings")
    duel.act("renew wings, dodge", "")
    assert (speed(duel["Ana"]), duel.left("Dragon Wings"), duel.left("Sorcery points")) == (
        60,
        1,
        11,
    )


@pytest.mark.parametrize(
    ("level", "pool", "back"), [(2, 4, 2), (9, 14, 7), (11, 21, 14), (20, 28, 28)]
)
def test_magical_cunning(level, pool, back):
    duel = revised("warlock", level)
    duel.spend("Pact points", pool)
    duel.act("magical cunning", "")
    assert duel.left("Pact points") == back


def test_agonizing_blast_is_usual_from_level_2():
    assert [revised("warlock", n).dealt("eldritch blast") for n in (1, 2)] == [2, 5]


def test_the_pact_of_the_blade():
    feats = "pact of the blade, thirsting blade, devouring blade, lifedrinker, eldritch smite"
    duel = revised("warlock", 12, feats=feats, weapons="longsword", scores="8 8 10 10 10 20")
    story = duel.act("longsword", using="eldritch smite, psychic")
    assert (story.count("+ 9 ="), duel.wounds("Dummy")) == (3, 3 * 7 + 2 + 12)
    assert "slashing" not in story
    assert (duel.left("Pact points"), bool(duel["Dummy"].effect("prone"))) == (14, True)


@pytest.mark.parametrize("ground", [None, open_ground()])
def test_dark_ones_blessing_comes_of_a_friends_kill_nearby(ground):
    duel = revised("warlock", 3, subclass="fiend", ground=ground, foe={"hp": 6})
    duel.hero("Bo", at="B2" * bool(ground))
    duel.act("unarmed strike")
    duel.declare("Bo", "longsword", "Dummy")
    duel.resolve()
    assert duel["Ana"].temp_hp == 6


def test_hurl_through_hell_allows_a_save_and_a_pact_slot_renews_it():
    duel = revised("warlock", 14, subclass="fiend")
    assert duel.dealt("dagger", using="hurl through hell") == 5 + 16
    assert duel["Dummy"].effect("hurled")
    duel.act("renew hurl, dodge", "")
    assert (duel.left("Hurl Through Hell"), duel.left("Pact points")) == (1, 14)


def test_potent_cantrip_deals_half_on_a_miss():
    duel = revised("wizard", 5, subclass="evoker", foe={"ac": 30})
    assert duel.dealt("fire bolt") == 2
    assert "sculpt spells" not in duel["Ana"].sheet.features


def test_expertise_comes_at_2024s_levels():
    def experts(classes, level):
        made = sheet(classes, level, REVISED)
        return sum(bonus > made.proficiency for bonus in made.skills.values())

    assert [
        experts(*each) for each in (("bard", 2), ("wizard", 2), ("ranger", 2), ("ranger", 9))
    ] == [2, 1, 1, 3]


def test_a_shaped_druid_keeps_its_wounds_through_an_edit_and_an_absence():
    duel = revised("druid", 2, hp=20)
    duel.act("dodge", "", bonus="wild shape")
    duel.hp("Ana", "-7")
    ana = duel["Ana"]
    tougher = replace(ana.true_form, max_hp=30)
    duel.do(UpdateSheet(ana.character, tougher))
    assert (duel["Ana"].hp, vitals(duel["Ana"]).wounds) == (25, 5)
    kept = vitals(duel["Ana"])
    duel.do(Remove("Ana"))
    duel.do(Join(ana.character, ana.owner, tougher, kept))
    duel.hp("Ana", "-24")
    assert (duel["Ana"].hp, bool(duel["Ana"].true_form)) == (1, True)


def test_what_lengthens_a_cantrip():
    far = {"ground": open_ground(40, 2), "foe": {"at": "AN1"}}
    assert revised("warlock", 3, feats="eldritch spear", **far).dealt("eldritch blast", move="stay")
    assert revised("druid", 15, spells="starry wisp", **far).dealt("starry wisp", move="stay")


def test_fiendish_vigor_and_dragon_companion():
    duel = revised("warlock", 2, feats="fiendish vigor")
    duel.act("false life", "")
    assert duel["Ana"].temp_hp == 12
    duel = revised("sorcerer", 18, subclass="draconic")
    duel.act("summon dragon", "", using="no concentration")
    assert [(c.concentration, c.rounds) for c in duel.fight.castings] == [(False, 9)]
    assert POINTS not in duel["Ana"].spent
