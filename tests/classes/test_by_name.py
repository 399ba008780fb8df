"""The feats and subclasses that are built in by name. Every die but the d20 shows 2."""

import pytest

from bot.manual.listings import subclasses_beyond_the_srd
from rules import views
from rules.characters import add_spell, sheet_of
from rules.mechanics import repertoire
from rules.mechanics.status import speed
from rules.model import Ability, Aim, Cost, Source
from rules.model import commands as c
from rules.packs import built_in
from tests.support.heroes import ALL_ON, build, most, numbers, sheet
from tests.support.spells import cast, caster, points_spent
from tests.support.yard import yard

SUBCLASSES = list(subclasses_beyond_the_srd())


def struck(s):
    return cast(s, "slam", "Ana", who="Dummy")


def test_lucky_is_spent_on_a_miss_when_the_order_says_so():
    s = yard("fighter", 4, feats="lucky", weapons="mace")
    s.d20(2)
    cast(s, "mace")
    s.d20(2, 15)
    cast(s, "mace", using="lucky")
    assert (s.wounds("Dummy") > 0, s["Ana"].spent) == (True, {"Luck points": 1})


def test_lucky_is_spent_on_a_failed_save_unasked_and_runs_out():
    s = yard("fighter", 4, feats="lucky")
    caster(s, "sacred flame", "Bo", at="H3")
    for _ in range(4):
        s.d20(2, 19)
        cast(s, "sacred flame", "Ana", who="Bo")
    assert (s.wounds("Ana"), s["Ana"].spent) == (8, {"Luck points": 3})


def test_lucky_can_turn_a_hit_on_its_bearer():
    s = yard("fighter", 4, feats="lucky")
    s.react("Ana", "lucky", "always")
    s.d20(20, 3)
    struck(s)
    assert (s.wounds("Ana"), s["Ana"].spent) == (0, {"Luck points": 1})


def test_shield_master_shoves_after_an_attack():
    s = yard("fighter", 4, feats="shield master", shield=True, weapons="mace")
    assert "follows the Attack" in s.refused(s.declare, "Ana", "dodge", bonus="shove on Dummy")
    cast(s, "mace", bonus="shove")
    assert s.conditions("Dummy") == ("prone",)


def test_in_plain_words_a_shield_masters_shove_takes_no_attack():
    s = yard("fighter", 5, feats="shield master", shield=True, weapons="mace")
    assert "Mace ×2 → Dummy; Shove → Dummy (bonus)" in s.say("Ana", "attack the dummy and shove it")


@pytest.mark.parametrize(("die", "wounds"), [(19, 0), (2, 16)])
def test_shield_master_takes_nothing_on_a_dexterity_save_for_half(die, wounds):
    s = yard("fighter", 4, feats="shield master", shield=True)
    caster(s, "fireball, sacred flame", "Bo", at="P3")
    s.d20(die)
    assert "+ 2 Shield Master" not in cast(s, "fireball", "C3", who="Bo")
    assert s.wounds("Ana") == wounds
    s.do(c.Place("Bo", "C7"))
    assert "+ 2 Shield Master" in cast(s, "sacred flame", "Ana", who="Bo")


def test_magic_initiate_casts_its_spell_once_with_its_classs_ability():
    spells, scores = "sacred flame, guidance, bless", "16 10 10 18 12 10"
    s = yard("fighter", 4, feats="magic initiate (cleric)", spells=spells, scores=scores)
    assert "against DC 11" in cast(s, "sacred flame")
    cast(s, "bless", "")
    assert s["Ana"].spent == {"Bless": 1}
    assert "Bless" in s.refused(s.declare, "Ana", "bless")


def test_a_pick_is_a_spell_that_its_class_does_not_have():
    wizard = build("wizard", 4, feats="fey touched, magic initiate")
    wizard = add_spell(wizard, "bless, cure wounds, identify", built_in())
    free = most(sheet_of(wizard, ALL_ON)).keys() - {"Spell points"}
    assert free == {"Bless", "Cure Wounds", "Misty Step"}


@pytest.mark.parametrize("way", [{"using": "inspiration"}, {"action": "spend inspiration, mace"}])
def test_inspiration_is_kept_until_it_is_spent_on_one_roll(way):
    s = yard("fighter", 5, weapons="mace")
    s.condition("Ana", "inspiration")
    assert "advantage" not in cast(s, "mace")
    assert s.conditions("Ana") == ("inspiration",)
    s.declare("Ana", **{"action": "mace", "target": "Dummy"} | way)
    assert s.round().count("advantage: Inspiration") == 1
    assert s.conditions("Ana") == ()


@pytest.mark.parametrize(("kind", "wounds"), [("fire", 10), ("psychic", 20)])
def test_a_totem_warrior_is_a_bear_unless_it_says(kind, wounds):
    s = yard("barbarian", 3, subclass="path of the totem warrior", attack=f"Slam +30 20 {kind}")
    s.declare("Ana", "greataxe", "Dummy", bonus="rage")
    struck(s)
    assert s.wounds("Ana") == wounds


def test_the_wolf_totem_gives_friends_advantage():
    s = yard("barbarian", 3, subclass="totem warrior", feats="wolf totem")
    s.hero("Bo", at="D4", weapons="mace")
    s.declare("Ana", "greataxe", "Dummy", bonus="rage")
    assert cast(s, "mace", who="Bo").count("advantage: Wolf Totem") == 1
    assert "bear totem" not in s["Ana"].sheet.features


def test_dread_ambusher_adds_one_attack_in_the_first_round():
    s = yard("ranger", 5, subclass="gloom stalker", weapons="mace", feats="defense")
    assert speed(s["Ana"]) == 40
    cast(s, "mace")
    assert s.wounds("Dummy") == 3 * 5 + 2
    cast(s, "mace")
    assert (s.wounds("Dummy"), speed(s["Ana"])) == (5 * 5 + 2, 30)


def test_dread_ambushers_attack_goes_to_another_if_the_first_falls():
    s = yard("ranger", 3, subclass="gloom stalker", weapons="mace", feats="defense")
    s.dummy("Second", at="D4")
    s.hp("Dummy", "=1")
    cast(s, "mace")
    assert s.wounds("Second") == 5 + 2


def test_a_smite_is_spent_before_the_attack_that_follows():
    s = yard("ranger", 3, subclass="gloom stalker", weapons="mace", spells="searing smite")
    assert cast(s, "mace", bonus="searing smite").count(") Searing Smite") == 1


def test_stalkers_flurry_makes_up_for_one_miss():
    s = yard("ranger", 11, subclass="gloom stalker", weapons="mace")
    s.round()
    s.d20(1)
    assert cast(s, "mace").count("miss") == 3


def test_vow_of_enmity_gives_advantage_for_channel_divinity():
    s = yard("paladin", 5, subclass="oath of vengeance", weapons="mace")
    assert cast(s, "mace", bonus="vow of enmity").count("advantage: Vow of Enmity") == 2
    assert s["Ana"].spent == {"Channel Divinity": 1}
    assert {"Bane", "Misty Step"} <= {*repertoire.spell_names(s["Ana"])}


@pytest.mark.parametrize(("die", "feet"), [(2, 0), (19, 15)])
def test_abjure_enemy_holds_or_slows_until_damage(die, feet):
    s = yard("paladin", 3, subclass="vengeance")
    s.d20(die)
    cast(s, "abjure enemy")
    assert speed(s["Dummy"]) == feet
    s.hp("Dummy", "-1")
    assert (speed(s["Dummy"]), s.conditions("Dummy")) == (30, ())


def test_a_hex_warrior_fights_with_charisma():
    warlock = sheet("warlock", 1, subclass="hexblade", scores="8 10 10 10 10 18", weapons="rapier")
    assert numbers(warlock, "Rapier") == (6, "1d8+4")


@pytest.mark.parametrize("mapped", [True, False])
def test_hexblades_curse_adds_crits_and_heals_whoever_kills(mapped):
    s = yard("warlock", 3, subclass="the hexblade", weapons="mace", mapped=mapped)
    s.d20(19)
    cast(s, "mace", bonus="hexblade's curse")
    assert s.wounds("Dummy") == 2 * 2 + 3 + 2
    s.hp("Ana", "-20")
    s.hp("Dummy", "-999")
    assert s.wounds("Ana") == 20 - 6


@pytest.mark.parametrize(("die", "wounds"), [(4, 0), (3, 5)])
def test_armor_of_hexes_turns_a_hit_on_a_4(die, wounds):
    s = yard("warlock", 10, subclass="hexblade", attack="Slam +30 5")
    cast(s, "dodge", "", bonus="hexblade's curse on Dummy")
    s.faces(6, die)
    struck(s)
    assert s.wounds("Ana") == wounds


@pytest.mark.parametrize(
    ("classes", "subclass", "mark"),
    [("paladin", "vengeance", "Vow of Enmity"), ("warlock", "hexblade", "Hexblade's Curse")],
)
def test_an_automatic_order_marks_an_enemy_that_will_last(classes, subclass, mark):
    s = yard(classes, 3, subclass=subclass)
    s.do(c.ChangeCounter(s["Ana"].sheet.spellcasting[0].pool, "=0", "Ana"))
    s.do(c.FillIn("Ana"))
    assert f"uses {mark}" in s.round()


def test_a_swashbuckler_sneak_attacks_in_a_duel_and_walks_away():
    s = yard("rogue", 3, subclass="swashbuckler", weapons="rapier")
    story = cast(s, "rapier", move="A3", first="act")
    assert (s.wounds("Dummy"), "opportunity" in story) == (5 + 4, False)
    s.do(c.Place("Ana", "C3"))
    s.dummy("Second", at="B3")
    assert "Sneak Attack" not in cast(s, "rapier")


def test_portent_replaces_the_save_that_an_order_forces():
    s = yard("wizard", 3, subclass="school of divination", spells="hold person")
    s.d20(19)
    story = cast(s, "hold person", using="portent 8")
    assert "Ana's Portent" in story
    assert "Dummy is paralyzed" in story
    assert s["Ana"].spent["Portent"] == 1
    assert "8 + 5 = 13" in cast(s, "fire bolt", using="portent")
    assert "Portent" not in s.refused(s.declare, "Ana", "fire bolt", "Dummy", using="portent 8")


def test_portents_dice_are_on_the_sheet():
    s = yard("wizard", 2, subclass="divination")
    assert views.effect_names(s.rules, s["Ana"].effects) == ["foretold 8"]


def test_portent_can_ask_before_an_attack_that_it_would_spoil():
    s = yard("wizard", 2, subclass="divination")
    s.react("Ana", "portent", "ask")
    s.d20(20)
    struck(s)
    assert s.prompt.text == "Dummy is to roll for Slam. Make the die 8?"
    s.answer("Yes")
    assert s.wounds("Ana") == 0


def test_expert_divination_gives_back_a_lower_slots_points():
    s = yard("wizard", 6, subclass="divination", spells="mind spike")
    cast(s, "mind spike", level=3)
    assert points_spent(s) == 5 - 3


def test_wrath_of_the_storm_answers_a_hit():
    s = yard("cleric", 1, subclass="tempest domain", attack="Slam +30 5")
    struck(s)
    assert (s.wounds("Dummy"), s["Ana"].spent) == (4, {"Wrath of the Storm": 1})


def test_destructive_wrath_deals_the_most_once():
    s = yard("cleric", 3, subclass="tempest")
    s.do(c.Place("Dummy", "K3"))
    cast(s, "shatter", using="destructive wrath")
    assert (s.wounds("Dummy"), s["Ana"].spent["Channel Divinity"]) == (24, 1)
    assert "too few" in s.refused(s.declare, "Ana", "shatter", "Dummy", using="destructive wrath")


def test_a_light_cleric_flares_and_brings_the_dawn():
    s = yard("cleric", 8, subclass="light")
    s.hero("Bo", at="C4")
    assert "disadvantage: Warding Flare" in struck(s)
    cast(s, "radiance of the dawn")
    assert (s.wounds("Dummy"), s.wounds("Bo")) == (4 + 8, 0)
    cast(s, "sacred flame")
    assert s.wounds("Dummy") == 12 + 4 + 3


def test_sweeping_attack_cuts_a_second_enemy():
    s = yard("fighter", 3, subclass="battle master", feats="sweeping attack", weapons="mace")
    s.dummy("Second", at="D4")
    cast(s, "mace", using="sweeping attack")
    assert (s.wounds("Second"), s["Ana"].spent) == (2, {"Superiority dice": 1})


def test_arcane_ward_takes_damage_once_it_is_raised():
    s = yard("wizard", 2, subclass="abjuration", attack="Slam +30 5")
    struck(s)
    cast(s, "mage armor", "")
    struck(s)
    struck(s)
    assert s.wounds("Ana") == 15 - 7


def test_twilight_sanctuary_shelters_friends_each_round():
    s = yard("cleric", 2, subclass="twilight")
    s.hero("Bo", at="C5")
    cast(s, "twilight sanctuary", "")
    assert [s[name].temp_hp for name in ("Ana", "Bo", "Dummy")] == [4, 4, 0]


def test_path_to_the_grave_doubles_one_hit():
    s = yard("cleric", 2, subclass="grave", weapons="mace")
    cast(s, "path to the grave")
    cast(s, "mace")
    cast(s, "mace")
    assert s.wounds("Dummy") == 10 + 5


def test_elegant_courtier_and_iron_mind_train_wisdom_saves():
    for classes, subclass in (("fighter", "samurai"), ("ranger", "gloom stalker")):
        assert [Ability.WIS in sheet(classes, n, subclass=subclass).saves for n in (6, 7)] == [0, 1]


@pytest.mark.parametrize(("classes", "subclass"), SUBCLASSES)
def test_at_level_20_with_every_feat_it_can_use_all_that_it_has(classes, subclass):
    feats = [e.key for e in built_in().passives.values() if getattr(e, "chosen", "") == "feat"]
    mine = feats[SUBCLASSES.index((classes, subclass)) :: len(SUBCLASSES)]
    s = yard(classes, 20, subclass=subclass, feats=", ".join(mine), hp=900)
    plain = {a.name for a in repertoire.actions(yard(classes, 20)["Ana"], s.rules)}
    for action in repertoire.actions(s["Ana"], s.rules):
        if action.name in plain or action.source is not Source.FEATURE:
            continue
        target = {Aim.ENEMY: "Dummy", Aim.SQUARE: "C4"}.get(action.aim, "")
        if action.uses:
            s.do(c.ChangeCounter(action.uses, f"={action.price}", "Ana"))
        s.declare(
            "Ana",
            target=target,
            **{"bonus" if action.cost is Cost.BONUS else "action": action.name},
        )
        s.do(c.FillIn("Dummy"))
        story = s.round()
        assert f"Ana uses {action.name}" in story
        assert bool(s.prompt) == action.needs_ruling
        while s.prompt:
            s.answer(s.prompt.options[0].label)
