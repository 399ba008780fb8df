"""The small print of the SRD's classes and species: each clause is played, or told to the GM."""

import pytest

from rules.refusals import Refusal
from tests.support.duel import Duel
from tests.support.fight import open_ground


@pytest.mark.parametrize(("level", "dice"), [(5, 2), (6, 3), (10, 3), (11, 4), (15, 4), (16, 5)])
def test_a_dragonborn_s_breath_grows_at_levels_6_11_and_16(level, dice):
    duel = Duel("fighter", level, species="red dragonborn")
    duel.d20(1)
    assert duel.dealt("breath weapon") == 2 * dice


def test_a_high_elf_casts_its_cantrip_with_intelligence():
    duel = Duel("cleric", 1, species="high elf", spells="fire bolt", scores="10 10 10 18 10 10")
    duel.add("ogre")
    duel.d20(5)  # with Intelligence 11, which is the ogre's AC, and with Wisdom 7
    duel.act("fire bolt", "Ogre")
    assert duel.wounds("Ogre") == 2


def test_no_one_is_intimidated_who_can_neither_see_nor_hear():
    duel = Duel("barbarian (berserker)", 10)
    duel.condition("Dummy", "blinded")
    duel.condition("Dummy", "deafened")
    with pytest.raises(Refusal, match="neither see nor hear"):
        duel.act("intimidating presence")


def test_a_wild_shape_keeps_the_druid_s_defences():
    duel = Duel("druid (land)", 10, species="tiefling")
    duel.act("wild shape", "", using="brown bear")
    duel.hp("Ana", "-10", "poison")
    duel.hp("Ana", "-10", "fire")
    assert duel.wounds("Ana") == 5


@pytest.mark.parametrize(
    ("using", "left"), [("", "frightened"), ("charmed", "frightened"), ("frightened", "charmed")]
)
def test_stillness_of_mind_ends_the_one_that_is_chosen(using, left):
    duel = Duel("monk", 7)
    duel.condition("Ana", "charmed")
    duel.condition("Ana", "frightened")
    duel.act("stillness of mind", "", using=using)
    assert {*duel.conditions("Ana")} == {left}


def test_diamond_soul_adds_to_a_death_save():
    duel = Duel("monk", 14)
    duel.hero("Bo")
    duel.hp("Ana", f"-{duel['Ana'].hp + 3}")
    duel.declare("Bo", "dodge")
    assert "5 Diamond Soul" in duel.round()


def test_a_flurry_can_take_the_reactions_of_one_who_stands():
    duel = Duel("monk (open hand)", 3)
    duel.act("shortsword", bonus="flurry of blows", using="open hand daze")
    assert {*duel.conditions("Dummy")} == {"no reactions"}


@pytest.mark.parametrize(
    ("weapon", "bonus", "told"),
    [
        ("dart", "unarmed strike", True),
        ("dart", "flurry of blows", False),
        ("shortsword", "unarmed strike", False),
    ],
)
def test_martial_arts_wants_a_monk_s_weapon(weapon, bonus, told):
    assert ("bonus strike is owed only" in Duel("monk", 2).act(weapon, bonus=bonus)) == told


@pytest.mark.parametrize(("level", "hindered"), [(17, True), (18, False)])
def test_feral_senses_needs_no_sight_of_a_far_target(level, hindered):
    duel = Duel("ranger", level, ground=open_ground(12, 1), foe={"at": "L1"})
    duel.condition("Dummy", "invisible")
    assert ("disadvantage" in duel.act("longbow", move="stay")) == hindered


def test_a_pact_blade_trains_melee_weapons_only():
    ana = Duel("warlock", 3, feats="pact of the blade", weapons="glaive, longbow")["Ana"]
    bonuses = {action.name: action.attack_bonus for action in ana.sheet.actions}
    assert (bonuses["Glaive"], bonuses["Longbow"]) == (5, 3)


@pytest.mark.parametrize(("level", "held"), [(12, False), (13, True)])
def test_a_thief_gains_use_magic_device(level, held):
    assert ("use magic device" in Duel("rogue (thief)", level)["Ana"].sheet.features) == held


def test_gaze_of_two_minds_costs_its_own_senses():
    duel = Duel("warlock", 2, feats="gaze of two minds")
    duel.act("gaze of two minds", "")
    assert {*duel.conditions("Ana")} == {"blinded", "deafened"}


@pytest.mark.parametrize(("target", "told"), [("Ana", False), ("Bo", True)])
@pytest.mark.parametrize(
    ("invocation", "spell"),
    [
        ("armor of shadows", "mage armor"),
        ("ascendant step", "levitate"),
        ("otherworldly leap", "jump"),
    ],
)
def test_an_invocation_is_free_only_on_the_warlock(invocation, spell, target, told):
    duel = Duel("warlock", 9, feats=invocation, armor="none")
    duel.hero("Bo", "wizard")
    assert ("free only on itself" in duel.act(spell, target)) == told


@pytest.mark.parametrize(("weapon", "told"), [("dagger", False), ("light crossbow", True)])
def test_thirsting_blade_is_for_the_pact_weapon(weapon, told):
    duel = Duel("warlock", 5, feats="pact of the blade, thirsting blade")
    assert ("only with the pact weapon" in duel.act(weapon)) == told


@pytest.mark.parametrize(("armor", "told"), [("none", False), ("leather", True)])
def test_dragon_wings_want_room_in_armour(armor, told):
    duel = Duel("sorcerer (draconic)", 14, armor=armor)
    assert ("made for wings" in duel.act("dodge", "", bonus="dragon wings")) == told


@pytest.mark.parametrize(("level", "told"), [(18, True), (20, False)])
def test_a_beast_has_no_materials_until_it_is_an_archdruid(level, told):
    duel = Duel("druid", level)
    duel.act("wild shape", "")
    assert ("needs materials" in duel.act("produce flame")) == told


def test_divine_strike_is_not_for_an_opportunity_attack():
    duel = Duel("cleric (life)", 8, ground=open_ground())
    assert "Divine Strike" in duel.act("mace")
    duel.declare("Dummy", "dash", move="L1")
    story = duel.round()
    assert "opportunity" in story
    assert "Divine Strike" not in story


def test_the_gm_is_told_when_gnome_cunning_may_have_been_owed():
    duel = Duel("fighter", 1, species="gnome")
    duel.add("dryad")
    duel.d20(2)
    duel.declare("Dryad", "fey charm", "Ana")
    assert "owed advantage" in duel.round()


@pytest.mark.parametrize(("move", "told"), [("C1", False), ("D1", True)])
def test_the_gm_is_told_of_a_supreme_sneak_near_half_its_speed(move, told):
    duel = Duel("rogue (thief)", 9, species="halfling", ground=open_ground(), foe={"at": "L8"})
    duel.condition("Dummy", "blinded")
    assert ("half its speed" in duel.act("hide", "", move=move)) == told


def test_the_book_of_ancient_secrets_can_be_chosen():
    ana = Duel("warlock", 3, feats="book of ancient secrets")["Ana"]
    assert {"book of ancient secrets", "agonizing blast"} <= {*ana.sheet.features}


@pytest.mark.parametrize(("off", "told"), [((), False), (("S13",), True)])
def test_the_gm_is_told_of_song_of_rest_s_die_where_s13_does_not_replace_it(off, told):
    assert ("regains 1d6 more" in Duel("bard", 2, off=off).rest("short")) == told
