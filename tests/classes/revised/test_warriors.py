"""The barbarian, fighter, monk and rogue of 2024. A d20 shows 10, any other die 2."""

import pytest

from rules.characters import sheet_of
from rules.mechanics.status import speed
from rules.model import Defence, Rule, Vitals
from rules.model.commands import Join
from tests.support.duel import SIXTEENS, blows, revised
from tests.support.fight import Skirmish, open_ground
from tests.support.heroes import REVISED, build, sheet

PLAIN = {"masteries": "none"}


def barbarian(level, **options):
    return revised("barbarian", level, **PLAIN | options)


def joining(classes, level, off=(), **vitals):
    fight = Skirmish(edition="2024", off=off)
    fight.faces(6, 2)
    made = sheet_of(build(classes, level, rules=REVISED, scores=SIXTEENS), fight.rules)
    fight.do(Join(1, 1, made, Vitals(**vitals)))
    return fight["Ana"]


def test_rage_adds_to_a_throw_and_one_use_returns_on_a_short_rest():
    duel = barbarian(1, ground=open_ground(), foe={"at": "E1"})
    assert duel.dealt("javelin", bonus="rage", move="stay") == 2 + 3 + 2
    duel.spend("Rages", 1)
    duel.rest("short")
    assert duel.left("Rages") == 1


def test_a_rage_is_kept_by_a_spare_bonus_action_and_ends_with_incapacity():
    duel = barbarian(1, species="orc")
    duel.act("dodge", "", bonus="rage")
    for _ in range(11):
        duel.act("dodge", "")
    assert "raging" in duel.conditions("Ana")
    duel.act("dodge", "", bonus="adrenaline rush")
    assert "raging" not in duel.conditions("Ana")
    duel.act("dodge", "", bonus="rage")
    duel.condition("Ana", "stunned")
    assert "raging" not in duel.conditions("Ana")


def test_no_rage_in_heavy_armour():
    duel = barbarian(1, armor="plate")
    assert "heavy armour" in duel.refused(duel.act, "dodge", "", bonus="rage")


@pytest.mark.parametrize(("level", "dealt"), [(3, 7 + 4), (9, 2 * 8 + 6), (16, 2 * 9 + 8)])
def test_frenzy_adds_its_dice_once_to_a_reckless_rage(level, dealt):
    duel = barbarian(level, subclass="berserker")
    assert duel.dealt("greataxe", bonus="rage", using="reckless attack") == dealt
    assert "Frenzy" not in duel.act("greataxe")


def test_reckless_attack_serves_a_throw_and_a_reaction():
    duel = barbarian(10, subclass="berserker")
    duel.declare("Ana", "greataxe", "Dummy", using="reckless attack")
    duel.resolve()
    duel.d20(19)
    duel.declare("Dummy", "Slam", "Ana")
    assert "advantage: Reckless Attack" in next(
        x for x in duel.round().split("\n") if "Retaliation:" in x
    )
    duel = barbarian(2, ground=open_ground(), foe={"at": "E1"})
    assert "Reckless" in duel.act("javelin", move="stay", using="reckless attack")


def test_primal_knowledge_makes_stealth_a_strength_check_in_a_rage():
    duel = barbarian(3, scores="18 10 10 10 10 10")
    assert "= 10" in duel.roll("check", "stealth")
    duel.act("dodge", "", bonus="rage")
    assert "+ 4 Primal Knowledge = 14 (advantage: Rage" in duel.roll("check", "stealth")


def test_instinctive_pounce_adds_half_a_move():
    duel = barbarian(7, ground=open_ground(20), foe={"at": "T8"})
    duel.act("dodge", "", bonus="rage", move="T1")
    assert duel.square("Ana") == "M1"


@pytest.mark.parametrize(("level", "extra"), [(9, 2), (17, 4)])
def test_brutal_strike_gives_up_advantage_once_for_dice_and_an_effect(level, extra):
    duel = barbarian(level)
    duel.declare("Ana", "greataxe", "Dummy", using="hamstring blow")
    first, second = blows(duel.resolve())
    assert ("advantage" in first, "advantage" in second) == (False, True)
    assert (duel.wounds("Dummy"), speed(duel["Dummy"])) == (10 + extra, 15)


def test_brutal_strike_is_not_made_at_disadvantage():
    duel = barbarian(9)
    duel.condition("Ana", "poisoned")
    assert duel.dealt("greataxe", using="brutal strike") == 10


def test_forceful_staggering_and_sundering_blows():
    duel = barbarian(9, ground=open_ground())
    assert "Dummy is moved to E1" in duel.act("greataxe", using="forceful blow")
    duel = barbarian(17)
    duel.hero("Abe", "wizard", 1)
    duel.declare("Abe", "fire bolt", "Dummy")
    assert "+ 5 Sundering Blow" in duel.act("greataxe", using="staggering blow, sundering blow")
    assert "disadvantage: Staggering Blow" in duel.roll("save", "wis", who="Dummy")


def test_relentless_rage_leaves_twice_the_level():
    duel = barbarian(11, hp=30)
    duel.act("dodge", "", bonus="rage")
    duel.hp("Ana", "-31", "fire")
    assert duel["Ana"].hp == 22


def test_persistent_rage_and_uncanny_metabolism_refill_as_a_fight_is_joined():
    assert joining("barbarian", 15, spent={"Rages": 4}).spent == {"Persistent Rage": 1}
    assert joining("barbarian", 15).spent == {}
    monk = joining("monk", 2, spent={"Ki points": 2}, wounds=10)
    assert (monk.spent, monk.sheet.max_hp - monk.hp) == ({"Uncanny Metabolism": 1}, 6)
    spent = {"Ki points": 2, "Uncanny Metabolism": 1}
    assert joining("monk", 2, spent=spent).spent == spent


@pytest.mark.parametrize(
    ("classes", "level", "pool", "most", "floor"),
    [
        ("monk", 15, "Ki points", 15, 4),
        ("bard", 18, "Bardic Inspiration", 3, 2),
        ("druid", 20, "Wild Shape", 4, 1),
    ],
)
def test_s11_what_initiative_refills_returns_after_five_minutes(classes, level, pool, most, floor):
    duel = revised(classes, level)
    duel.spend(pool, most)
    duel.wait(300)
    assert duel.left(pool) == floor
    spent = {pool: most - floor + 1, "Uncanny Metabolism": 1}
    assert (
        joining(classes, level, [Rule.FIVE_MINUTE_RECHARGE], spent=spent).spent[pool]
        == most - floor
    )


def test_indomitable_might_holds_for_saves():
    duel = barbarian(18)
    duel.d20(2)
    assert "= 16" in duel.roll("save", "str")


def test_intimidating_presence_frightens_all_around_and_a_rage_renews_it():
    duel = barbarian(14, subclass="berserker", ground=open_ground())
    duel.dummy("Other", at="F1")
    assert duel.act("dodge", "", bonus="intimidating presence").count("is frightened") == 2
    duel.act("renew presence, dodge", "")
    assert (duel.left("Intimidating Presence"), duel.left("Rages")) == (1, 4)
    assert "spent no use" in duel.refused(duel.act, "renew presence", "")


@pytest.mark.parametrize(("level", "uses"), [(1, 2), (4, 3), (10, 4)])
def test_second_wind(level, uses):
    duel = revised("fighter", level)
    duel.spend("Second Wind", uses)
    duel.rest("short")
    assert duel.left("Second Wind") == 1
    duel.rest("long")
    assert duel.left("Second Wind") == uses


def test_the_usual_fighting_style_gives_way_to_a_named_one():
    assert sheet("fighter", 1, REVISED).ac == 19
    assert sheet("fighter", 1, REVISED, feats="dueling").ac == 18
    assert "archery" in sheet("ranger", 2, REVISED).features
    assert "defense" not in sheet("paladin", 1, REVISED).features


def test_action_surge_casts_no_spell():
    duel = revised("fighter", 3, subclass="eldritch knight")
    assert "no extra action" in duel.refused(duel.act, "longsword", extra="fire bolt")
    assert duel.dealt("longsword", using="action surge") == 10


def test_tactical_mind_is_spent_only_if_it_works():
    duel = revised("fighter", 2)
    duel.react("Ana", "tactical mind", "always")
    assert "failure" in duel.roll("check", "arcana", 17)
    assert duel.left("Second Wind") == 2
    assert "success" in duel.roll("check", "arcana", 15)
    assert duel.left("Second Wind") == 1


def test_tactical_shift_is_half_a_move_that_provokes_no_one():
    duel = revised("fighter", 5, ground=open_ground(20), at="C1")
    story = duel.act("dodge", "", bonus="second wind", move="T1")
    assert (duel.square("Ana"), "opportunity" in story) == ("L1", False)


def test_indomitable_adds_the_fighters_level():
    duel = revised("fighter", 9)
    duel.hero("Bo", "cleric", 20)
    duel.declare("Bo", "hold person", "Ana")
    assert "+ 9 Indomitable = 22" in duel.round()


def test_studied_attacks_follow_a_miss_with_advantage():
    duel = revised("fighter", 13, **PLAIN)
    duel.d20(1, 10)
    lines = blows(duel.act("longsword"))
    assert ["Studied Attacks" in line for line in lines] == [False, True, False]


def test_the_champion():
    duel = revised("fighter", 18, subclass="champion", off=[Rule.NEGATIVE_HP], hp=50)
    assert "advantage: Remarkable Athlete" in duel.roll("check", "athletics")
    assert duel["Ana"].effect("inspiration")
    duel.d20(18)
    duel.hp("Ana", "-50")
    duel.round()
    assert duel["Ana"].hp > 0


@pytest.mark.parametrize(("level", "die"), [(1, 6), (5, 8), (11, 10), (17, 12)])
def test_martial_arts_needs_no_attack_action(level, die):
    assert f"1d{die}" in revised("monk", level).act("dodge", "", bonus="unarmed strike on Dummy")


@pytest.mark.parametrize(("level", "count"), [(2, 2), (10, 3)])
def test_flurry_of_blows(level, count):
    duel = revised("monk", level)
    assert len(blows(duel.act("dodge", "", bonus="flurry of blows on Dummy"))) == count
    assert duel.left("Ki points") == level - 1


def test_a_monk_dashes_for_nothing_and_heightens_patient_defense():
    duel = revised("monk", 10)
    duel.act("dodge", "", bonus="dash")
    duel.act("shortsword", bonus="patient defense")
    assert (duel.left("Ki points"), duel["Ana"].temp_hp) == (9, 4)


def test_deflect_attacks_stops_a_melee_blow_and_can_send_it_back():
    duel = revised("monk", 3, foe={"attack": "Slam +10 8 bludgeoning"})
    assert duel.taken() == 0
    duel.react("Ana", "deflect back", "always")
    duel.taken()
    assert (duel.wounds("Dummy"), duel.left("Ki points")) == (7, 2)


@pytest.mark.parametrize(("level", "taken"), [(12, 8), (13, 0)])
def test_deflect_energy(level, taken):
    assert revised("monk", level, foe={"attack": "Slam +10 8 fire"}).taken() == taken


def test_stunning_strike_is_once_a_turn_and_slows_whoever_saves():
    duel = revised("monk", 5)
    duel.d20(19)
    duel.declare("Ana", "shortsword", "Dummy", using="stunning strike")
    assert "advantage: Stunning Strike" in duel.resolve()
    assert (duel.left("Ki points"), speed(duel["Dummy"])) == (4, 15)


def test_a_stun_ends_as_the_monks_next_turn_starts():
    duel = revised("monk", 5)
    assert "is stunned" in duel.act("shortsword", using="stunning strike")
    assert "advantage" not in duel.act("shortsword")


def test_empowered_strikes_deal_force_unless_told_not_to():
    duel = revised("monk", 6, foe={"sheet": {"resistances": (Defence("bludgeoning"),)}})
    assert duel.dealt("unarmed strike") == 10
    assert duel.dealt("unarmed strike", using="bludgeoning") == 4


def test_self_restoration_and_superior_defense():
    duel = revised("monk", 18, foe={"attack": "Slam +10 8 fire"})
    duel.react("Ana", "deflect attacks", "never")
    duel.condition("Ana", "poisoned")
    duel.act("superior defense, shortsword")
    assert (duel["Ana"].effect("poisoned"), duel.taken(), duel.left("Ki points")) == (None, 4, 15)


def test_the_open_hand():
    duel = revised("monk", 17, subclass="open hand")
    assert "is flustered" in duel.act("dodge", "", bonus="flurry of blows on Dummy", using="addle")
    duel.hp("Ana", "-10")
    duel.act("unarmed strike", bonus="wholeness of body", using="quivering palm")
    assert (duel.wounds("Ana"), duel.left("Ki points")) == (5, 12)
    assert duel.dealt("end vibrations, unarmed strike") == 20 + 5
    assert "quivering" not in duel.conditions("Dummy")


def test_fleet_step_adds_a_move_to_another_bonus_action():
    duel = revised("monk", 11, subclass="open hand", ground=open_ground(26), foe={"at": "A8"})
    duel.act("dodge", "", bonus="wholeness of body", move="Z1", first="act")
    assert duel.square("Ana") == "U1"


def test_evasion_is_lost_with_incapacity():
    duel = revised("rogue", 7, hp=99)
    duel.hero("Bo", "wizard", 5)
    duel.condition("Ana", "incapacitated")
    duel.declare("Bo", "fireball", "Ana")
    duel.round()
    assert duel.wounds("Ana") == 16


def rogue(level, **options):
    return revised("rogue", level, **PLAIN | options)


def test_steady_aim_gives_advantage_and_takes_the_move():
    duel = rogue(3, ground=open_ground(), foe={"at": "H1"})
    assert duel.dealt("shortbow", bonus="steady aim", move="A5") == 5 + 4
    assert duel.square("Ana") == "A1"
    assert duel.dealt("shortbow") == 5


@pytest.mark.parametrize(
    ("level", "using", "dice", "gained"),
    [
        (5, "poison", 2, ["poisoned"]),
        (5, "trip", 2, ["prone"]),
        (5, "trip, poison", 2, ["prone"]),
        (11, "trip, poison", 4, ["prone", "poisoned"]),
        (14, "daze", 5, ["dazed"]),
        (14, "obscure", 4, ["blinded"]),
        (14, "knock out", 1, ["knocked out cold", "prone"]),
    ],
)
def test_cunning_strike_trades_dice_for_effects(level, using, dice, gained):
    duel = rogue(level, ground=open_ground())
    duel.declare("Ana", "shortsword", "Dummy", bonus="steady aim", using=using)
    duel.resolve()
    assert duel.wounds("Dummy") == 5 + 2 * dice
    assert {effect.name for effect in duel["Dummy"].effects} == set(gained)


def test_cunning_strike_needs_a_sneak_attack():
    duel = rogue(5)
    duel.act("shortsword", using="trip")
    assert not duel["Dummy"].effects


def test_withdraw_leaves_unopposed():
    duel = rogue(5, ground=open_ground(20), at="C1")
    duel.hero("Bo", at="A1")
    story = duel.act("shortsword", using="withdraw", move="away from Dummy")
    assert "Withdraw" in story
    assert "opportunity" not in story


def test_reliable_talent_comes_at_7_and_stroke_of_luck_is_a_20():
    duel = rogue(7)
    duel.d20(2)
    assert "= 19" in duel.roll("check", "stealth")
    duel = rogue(20)
    duel.d20(1)
    assert "critical hit" in duel.act("shortsword")


def test_a_monk_and_a_rogue_have_2024s_training():
    def to_hit(classes, weapon):
        return sheet(classes, 1, REVISED, scores=SIXTEENS, weapons=weapon).actions[0].attack_bonus

    assert [to_hit("rogue", each) for each in ("whip", "longsword")] == [5, 3]
    assert [to_hit("monk", each) for each in ("scimitar", "rapier")] == [5, 3]
    assert (to_hit("wizard", "mace"), to_hit("bard", "rapier")) == (5, 3)
