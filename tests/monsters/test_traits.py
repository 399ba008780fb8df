import pytest

from bot.store import codec
from rules.content import monster
from rules.mechanics.catalogue import has
from rules.mechanics.rolls import passive
from rules.mechanics.status import speed
from rules.model import Trait
from rules.model import commands as c
from tests.support.content import taught
from tests.support.fight import Skirmish, open_ground
from tests.support.monsters import it_is_struck, it_uses, with_traits

BIG_BLOW = {"attack": "Slam +9 30"}


def test_pack_tactics_needs_an_able_ally_beside_the_target(duel):
    fight = duel("wolf")
    assert "Pack Tactics" not in it_uses(fight, "bite", 2)
    fight.add("wolf", at="B2")
    assert "advantage: Pack Tactics" in it_uses(fight, "bite", 2)
    fight.condition("Wolf", add="stunned")
    assert "Pack Tactics" not in it_uses(fight, "bite", 2)


def test_a_hidden_ally_gives_no_pack_tactics(duel):
    fight = duel("wolf")
    fight.add("wolf", at="B2", hidden=True)
    assert "Pack Tactics" not in it_uses(fight, "bite", 2)


def test_blood_frenzy_needs_a_wound(duel):
    fight = duel("hunter shark")
    assert "Blood Frenzy" not in it_uses(fight, "bite")
    assert "advantage: Blood Frenzy" in it_uses(fight, "bite")


def test_reckless_cuts_both_ways_and_can_be_switched_off(duel):
    fight = duel("berserker")
    fight.declare("It", "greataxe", "Dummy")
    assert "advantage: Reckless" in fight.resolve()
    assert "advantage: reckless target" in it_is_struck(fight)
    fight.react("It", "reckless", "never")
    assert "Reckless" not in it_uses(fight, "greataxe")


@pytest.mark.parametrize(
    ("kind", "name"), [("spy", "Sneak Attack"), ("hobgoblin", "Martial Advantage")]
)
def test_extra_damage_beside_an_ally_comes_once_a_round(duel, kind, name):
    fight = duel(kind)
    assert name not in it_uses(fight, "attack")
    fight.add("goblin", at="B2")
    assert it_uses(fight, "attack").count(name) == 1


@pytest.mark.parametrize(
    ("kind", "told"),
    [("bugbear", "Surprise Attack"), ("doppelganger", "Ambusher"), ("assassin", "critical hit")],
)
def test_the_unwary_suffer_more(duel, kind, told):
    assert told not in it_uses(duel(kind), "attack")
    fight = duel(kind, hidden=True)
    fight.do(c.Surprise("Dummy", "unwary"))
    assert told in it_uses(fight, "attack")


def test_a_swarm_bites_less_at_half_and_cannot_heal(duel):
    fight = duel("swarm of rats")
    assert "2d6" in it_uses(fight, "bites")
    fight.hp("It", "-12")
    assert "1d6" in it_uses(fight, "bites")
    assert "cannot regain" in fight.hp("It", "+5")


def test_a_charge_needs_its_run_up(duel):
    assert "Charge" not in it_uses(duel("boar"), "tusk")
    fight = duel("boar", dummy_at="I3")
    assert "Charge)" in it_uses(fight, "tusk", 10, 5)
    assert "prone" in fight.conditions("Dummy")


@pytest.mark.parametrize(
    ("kind", "weapon", "then"), [("lion", "claw", "Bite"), ("elephant", "gore", "Stomp")]
)
def test_whoever_is_bowled_over_is_attacked_again(duel, kind, weapon, then):
    assert then in it_uses(duel(kind, dummy_at="K3"), weapon, 10, 5)
    assert then not in it_uses(duel(kind, dummy_at="K3"), weapon, 10, 19)


def test_magic_weapons_pass_a_resistance(duel):
    stony = {
        "sheet": {"resistances": monster("gargoyle").resistances[:1] + monster("imp").resistances}
    }
    assert "resisted" in it_uses(duel("ogre", dummy=stony), "greatclub")
    assert "resisted" not in it_uses(duel("unicorn", dummy=stony), "hooves")


def test_regeneration_stops_for_a_round_after_fire(duel):
    fight = duel("troll")
    fight.hp("It", "-30")
    fight.round()
    assert fight.wounds("It") == 20
    fight.hp("It", "-5", "fire")
    fight.round()
    assert fight.wounds("It") == 25
    fight.round()
    assert fight.wounds("It") == 15


def test_a_troll_gets_up_unless_it_is_burnt(duel):
    fight = duel("troll")
    fight.hp("It", "-200", "slashing")
    assert "unconscious" in fight.conditions("It")
    fight.round()
    assert (fight["It"].hp, "unconscious" in fight.conditions("It")) == (10, False)
    fight.hp("It", "-200", "acid")
    fight.round()
    assert "dead" in fight.conditions("It")


def test_a_trait_that_cannot_be_read_is_put_to_the_gm(duel):
    fight = duel("troll", sheet=with_traits(Trait("Regeneration", "It heals in the dark.")))
    fight.hp("It", "-30")
    fight.round()
    assert "It heals in the dark." in fight.prompt.text


@pytest.mark.parametrize(
    ("blow", "faces", "hp"),
    [("8", (10, 10), 1), ("8", (10, 9), 0), ("8", (20, 19), 0), ("8 radiant", (10, 19), 0)],
)
def test_undead_fortitude(duel, blow, faces, hp):
    fight = duel("zombie", hp=5, dummy={"attack": f"Slam +0 {blow}"})
    it_is_struck(fight, *faces)
    assert fight["It"].hp == hp


def test_relentless_works_once_against_a_small_blow(duel):
    fight = duel("boar", hp=4)
    it_is_struck(fight)
    assert fight["It"].hp == 1
    it_is_struck(fight)
    assert fight["It"].hp == 0
    crushed = duel("boar", dummy=BIG_BLOW)
    it_is_struck(crushed)
    assert crushed["It"].hp == 0


def test_a_golem_absorbs_its_element(duel):
    fight = duel("iron golem")
    fight.hp("It", "=100")
    fight.hp("It", "-12", "fire")
    assert fight["It"].hp == 112


@pytest.mark.parametrize(
    ("face", "wounds", "parried"), [(17, 0, False), (19, 0, True), (20, 5, False)]
)
def test_the_parry_reaction_is_spent_only_where_it_helps(duel, face, wounds, parried):
    fight = duel("knight")
    assert ("Parry +2 AC" in it_is_struck(fight, face)) == parried
    assert fight.wounds("It") == wounds


@pytest.mark.parametrize(
    ("kind", "action", "victim", "trait"),
    [
        ("quasit", "scare", "knight", "Brave"),
        ("quasit", "scare", "cultist", "Dark Devotion"),
        ("quasit", "scare", "ettin", "Two Heads"),
        ("wolf", "bite", "mule", "Sure-footed"),
        ("dryad", "fey charm", "drow", "Fey Ancestry"),
        ("giant spider", "bite", "duergar", "Duergar Resilience"),
        ("mage", "suggestion", "deep gnome", "Gnome Cunning"),
    ],
)
def test_advantage_on_a_save(duel, kind, action, victim, trait):
    fight = duel(kind, dummy_at="P9")
    fight.add(victim, name="Victim", side="party", at="C1" if victim == "ettin" else "B3")
    assert f"advantage: {trait}" in it_uses(fight, action, 18, target="Victim")


def test_a_death_burst_catches_only_those_near(duel):
    fight = duel("steam mephit", dummy=BIG_BLOW)
    fight.dummy("Far", side="party", at="H3")
    assert "It explodes" in it_is_struck(fight, 19, 5)
    assert (fight.wounds("Dummy") > 0, fight.wounds("Far")) == (True, 0)


def test_one_who_is_immune_to_an_aura_makes_no_save_against_it(duel):
    fight = duel("ghast")
    fight.add("ghoul", at="D3")
    fight.d20(5)
    report = fight.round()
    assert "Dummy, Constitution save against Stench" in report
    assert "immune" not in report


def test_a_stench_is_saved_against_until_one_success(duel):
    fight = duel("ghast")
    fight.d20(5)
    fight.round()
    assert "poisoned" in fight.conditions("Dummy")
    fight.d20(15)
    assert "Stench" in fight.round()
    assert "Stench" not in fight.round()


def test_a_fear_aura_spares_allies(duel):
    fight = duel("pit fiend")
    fight.add("goblin", at="B2")
    fight.d20(5)
    fight.round()
    assert "frightened" in fight.conditions("Dummy")
    assert "frightened" not in fight.conditions("Goblin")


def test_a_heated_body_burns_only_on_a_hit(duel):
    assert "Heated Body" in it_is_struck(duel("azer"))
    assert "Heated Body" not in it_is_struck(duel("azer"), 2)


def test_a_fire_aura_burns_as_the_round_starts(duel):
    assert "Dummy, Fire Aura" in duel("balor").round()


@pytest.mark.parametrize(("kind", "provokes"), [("giant owl", False), ("giant eagle", True)])
def test_flyby(duel, kind, provokes):
    story = it_uses(duel(kind), "wait", target="", move="away from Dummy")
    assert ("opportunity attack" in story) == provokes


def test_nimble_escape_is_a_backward_dash_as_a_bonus_action(duel):
    fight = duel("goblin")
    story = it_uses(fight, "wait", target="", move="back from Dummy", bonus="disengage")
    assert "opportunity attack" not in story
    assert fight["It"].space.x == 8


def test_aggressive_doubles_the_ground_covered(duel):
    assert "hit" in it_uses(duel("orc", dummy_at="O3"), "greataxe", bonus="aggressive")


def test_an_invisible_stalker_is_unseen(duel):
    assert "advantage: unseen" in it_uses(duel("invisible stalker"), "slam")


def test_only_the_traits_that_are_not_played_are_left_to_the_gm(duel):
    fight = duel("goblin")
    assert "Left to you" not in fight.add("giant boar") + fight.add("bugbear") + fight.add("spy")
    assert "Left to you" not in fight.add("lich") + fight.add("crab")
    assert "Left to you, Incorporeal Movement" in fight.add("ghost")


def test_keen_senses_help_a_search_and_passive_perception(duel):
    fight = duel("wolf")
    assert "advantage: keen senses" in it_uses(fight, "search", target="")
    assert passive(fight.scene, fight["It"], "Perception") == 13 + 5


def test_a_steadfast_devil_needs_company(duel):
    fight = duel("bearded devil", dummy_at="P9")
    fight.add("quasit", side="party", at="B3", count=2)
    fight.add("imp", at="E3")
    fight.d20(2)
    fight.declare("Quasit 1", "scare", "It")
    assert "immune (frightened)" in fight.round()
    fight.hp("Imp", "-99")
    fight.declare("Quasit 2", "scare", "It")
    assert "It is frightened" in fight.round()


def test_a_barbed_hide_hurts_a_grappler(duel):
    fight = duel("barbed devil")
    fight.d20(19, 2)
    fight.declare("Dummy", "grapple", "It")
    assert "Dummy, Barbed Hide" in fight.round()


def test_fire_unsettles_a_flesh_golem_and_cold_slows_water(duel):
    golem, water = duel("flesh golem"), duel("water elemental")
    golem.hp("It", "-5", "fire")
    water.hp("It", "-5", "cold")
    assert "disadvantage: flinching" in it_uses(golem, "slam")
    assert speed(water["It"]) == 10


def test_a_lich_resists_being_turned(duel):
    fight = duel("lich")
    fight.hero(classes="cleric", at="C5")
    fight.declare("Ana", "turn undead")
    assert "advantage: Turn Resistance" in fight.round()


def test_the_class_features_that_monsters_share(duel):
    assert "dashes" in it_uses(duel("spy"), "wait", target="", move="M3", bonus="dash")
    fight = duel("red dragon wyrmling", dummy_at="P9")
    fight.add("assassin", side="party", at="B3")
    it_uses(fight, "fire breath", 19, target="Assassin")
    assert fight.wounds("Assassin") == 0


def test_two_monsters_each_keep_their_own_numbers_for_one_trait(duel):
    fight = duel("azer")
    fight.add("salamander", at="B4")
    assert "fire (1d10" in it_is_struck(fight)
    fight.declare("Dummy", "slam", "Salamander")
    assert "(2d6" in fight.round()


@pytest.mark.parametrize("ground", [None, open_ground(8, 8)])
def test_the_killing_blow_still_burns(ground):
    fight = Skirmish(ground)
    fight.add("azer", name="It", hp=1)
    fight.dummy(side="party")
    assert "Dummy, Heated Body" in it_is_struck(fight)


@pytest.mark.parametrize(
    ("kind", "trait"), [("black pudding", "Corrosive"), ("fire elemental", "Fire")]
)
def test_a_harmful_form_hurts_whoever_strikes_it(duel, kind, trait):
    assert f"Dummy, {trait} Form" in it_is_struck(duel(kind))


def test_a_troll_that_cannot_heal_dies_where_it_fell(duel):
    fight = duel("troll")
    fight.hp("It", "-200", "slashing")
    fight.condition("It", add="cannot heal")
    fight.round()
    assert "dead" in fight.conditions("It")


@pytest.mark.parametrize(
    ("kind", "face", "left"),
    [
        ("basilisk", 5, "turning to stone"),
        ("medusa", 12, "turning to stone"),
        ("medusa", 9, "petrified"),
    ],
)
def test_a_gaze_turns_to_stone_whoever_meets_it(duel, kind, face, left):
    fight = duel(kind)
    fight.dummy("Wary", side="party", at="C5")
    fight.condition("Wary", add="blinded")
    fight.d20(face)
    assert "Wary, Constitution save" not in fight.round()
    assert left in fight.conditions("Dummy")


def test_a_sea_hag_frightens_once(duel):
    fight = duel("sea hag")
    fight.d20(2)
    fight.round()
    assert "frightened" in fight.conditions("Dummy")
    assert "against Horrific Appearance" not in fight.round()


def test_a_mouther_mires_and_rattles_those_near(duel):
    fight = duel("gibbering mouther")
    fight.d20(2)
    assert "It rolls a d8" in fight.round()
    assert speed(fight["Dummy"]) == 0
    assert fight["Dummy"].effect("no reactions")


def test_sunlight_is_the_gms_to_give(duel):
    assert "Sunlight" not in it_uses(duel("kobold"), "dagger")
    fight = duel("kobold")
    fight.condition("It", add="sunlit")
    assert "disadvantage: Sunlight Sensitivity" in it_uses(fight, "dagger")


def test_a_sunlit_vampire_burns_and_does_not_regenerate(duel):
    fight = duel("vampire spawn")
    fight.hp("It", "-15")
    fight.condition("It", add="sunlit")
    fight.round()
    assert fight.wounds("It") == 35


@pytest.mark.parametrize(
    ("kind", "spell", "level", "lands"),
    [
        ("rakshasa", "Magic Missile", 6, False),
        ("rakshasa", "Magic Missile", 7, True),
        ("tarrasque", "Magic Missile", 1, False),
        ("tarrasque", "Ray of Frost", None, False),
        ("tarrasque", "Cone of Cold", 5, True),
        ("stone golem", "Polymorph", 4, False),
        ("ettercap", "Web", 2, False),
        ("ogre", "Web", 2, True),
    ],
)
def test_spells_that_a_trait_turns_aside(kind, spell, level, lands):
    fight = Skirmish(open_ground(16, 10), off=["C5"])
    fight.add(kind, name="It", at="J3", sheet={"own": ""})
    fight.hero("Ana", "wizard", 17, at="B3", spells=spell)
    fight.d20(19 if spell == "Ray of Frost" else 2)
    fight.declare("Ana", spell, "It", level=level)
    fight.round()
    assert bool(fight.wounds("It") or fight["It"].effects) == lands


def test_an_archmage_resists_spells_and_no_blow(duel):
    fight = duel("archmage")
    assert "resisted" not in it_is_struck(fight)
    fight.react("It", "magic resistance", "never")
    fight.add("priest", side="party", at="C6")
    fight.declare("Priest", "guiding bolt", "It")
    fight.react("It", "counterspell", "never")
    assert "resisted" in fight.round()


def test_a_phase_spider_steps_out_and_back(duel):
    fight = duel("phase spider")
    for gone in (True, False):
        it_uses(fight, "wait", target="", bonus="ethereal jaunt")
        assert ("ethereal" in fight.conditions("It")) == gone


def test_a_mimic_has_advantage_on_whom_it_holds(duel):
    fight = duel("mimic")
    assert "Grappler" not in it_uses(fight, "pseudopod")
    assert "advantage: Grappler" in it_uses(fight, "bite")


def test_two_heads_keep_a_better_watch(duel):
    assert "advantage: Two Heads" in it_uses(duel("death dog"), "search", target="")


def test_a_dragon_keeps_its_legendary_resistance_in_another_shape(duel):
    fight = duel("ancient copper dragon")
    it_uses(fight, "change shape", target="", using="commoner")
    assert fight["It"].true_form is not None
    assert has(fight["It"], "magic resistance check")


@pytest.mark.parametrize("kind", ["gargoyle", "werewolf"])
def test_damage_from_the_gm_is_no_weapons(duel, kind):
    fight = duel(kind)
    fight.hp("It", "-10", "bludgeoning")
    assert fight.wounds("It") == 10


def test_the_gm_is_told_once_of_the_part_of_a_trait_that_is_not_played(duel):
    assert duel("goblin").add("kobold", 3).count("Sunlight Sensitivity: Give it") == 1


def test_a_harmless_name_with_teeth_is_left_to_the_gm(duel):
    bite = Trait("Amphibious", "Whoever splashes it takes 3 (1d6) acid damage.")
    assert "Left to you, Amphibious" in duel("goblin").dummy("Newt", sheet={"traits": (bite,)})


def test_a_trait_that_homebrew_plays_is_no_longer_the_gms():
    pack = '[feature."spider climb"]\nmodifiers = { on = "speed", add = 5 }'
    fight = Skirmish(ruleset=taught(pack))
    assert "Spider Climb" not in fight.add("ettercap")
    assert speed(fight["Ettercap"]) == 35


def test_a_trait_past_the_limits_of_a_pack_is_left_to_the_gm(duel):
    sun = Trait("Heated Body", "Whoever hits it takes 900 (2d900) fire damage.")
    assert "Left to you, Heated Body" in duel("goblin").dummy("Sun", sheet=with_traits(sun))


@pytest.mark.parametrize(
    "kind", ["lion", "troll", "swarm of rats", "shadow", "vampire spawn", "deva"]
)
def test_a_sheet_of_the_first_release_is_read_as_it_loads(kind):
    sheet = monster(kind)
    stored = codec.SHEET.plain(sheet) | {"own": ""}
    for action in stored["actions"]:
        action["variants"] = []
        for payload in action["payloads"]:
            payload |= {"amount": "", "counts": "", "effects": [], "severe": []}
            payload |= {"script": "cleansing touch", "cures": []} if payload["cures"] else {}
    loaded = codec.SHEET.read(stored, 1)
    assert loaded.own == sheet.own
    assert list(map(numbers_of, loaded.actions)) == list(map(numbers_of, sheet.actions))


def numbers_of(action):
    return action.variants, [(p.script, p.amount, p.counts, p.cures) for p in action.payloads]


@pytest.mark.parametrize(("change", "dies"), [("=1", False), ("=0", True)])
def test_a_wisp_consumes_only_the_fallen(change, dies):
    fight = Skirmish(open_ground(8, 8))
    fight.add("will-o'-wisp", name="It", at="C3")
    fight.hero("Ana", at="B3")
    fight.hero("Bo", at="G7")
    fight.hp("Ana", change)
    it_uses(fight, "wait", 2, target="Ana", bonus="consume life")
    assert ("dead" in fight.conditions("Ana")) == dies


def test_a_charge_that_a_pack_cannot_say_is_put_to_the_gm_whole(duel):
    text = (
        "If the boar moves at least 20 feet straight toward a target and then hits it with a tusk "
        "attack on the same turn, the target is grappled (escape DC 19)."
    )
    fight = duel("boar", dummy_at="I3", sheet=with_traits(Trait("Charge", text), kind="boar"))
    it_uses(fight, "tusk")
    assert "escape DC 19" in fight.prompt.text


def test_harm_leaves_a_troll_on_its_feet(duel):
    fight = duel("troll", hp=20)
    fight.hero("Ana", "cleric", 11, at="C6", spells="Harm")
    fight.d20(2)
    fight.declare("Ana", "harm", "It")
    assert "falls, but" not in fight.round()


def test_turning_a_pounce_off_forgoes_only_the_bonus_attack(duel):
    fight = duel("lion", dummy_at="K3")
    fight.react("It", "pounce", "never")
    assert "Bite" not in it_uses(fight, "claw", 10, 5)
    assert "prone" in fight.conditions("Dummy")
