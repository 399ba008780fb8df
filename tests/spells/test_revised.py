"""What the 2024 rules change in a spell. Ana has DC 15, +7 to hit and a modifier of +4."""

import pytest

from rules.grid.light import Glow
from rules.mechanics import repertoire
from rules.mechanics.effects import concentration
from rules.mechanics.opportunity import watchers
from rules.mechanics.status import armor_class, can_react, max_hp, speed
from rules.model import Cost, Rule
from rules.model import commands as c
from tests.support import spells
from tests.support.fight import open_ground
from tests.support.spells import cast, caster, points_spent

FAILS, SAVES = 5, 19
QUIET = (Rule.CASTING_PROVOKES, Rule.CASTING_ON_THE_MOVE, Rule.NO_DISENGAGE)


def duel(names, ground=None, edition="2024", **options):
    """Every d20 shows 5, which hits the dummy and fails its save, and every other die 2."""
    fight = spells.duel(names, ground, edition=edition, **{"off": QUIET} | options)
    for sides in (4, 6, 8, 10, 12):
        fight.faces(sides, 2)
    fight.d20(FAILS)
    return fight


def held(fight, name="Dummy"):
    return {effect.name for effect in fight[name].effects}


def concentrates(fight, name="Ana"):
    return concentration(fight.scene, fight[name].id) is not None


def slam(fight, target="Ana"):
    fight.declare("Dummy", "Slam", target)
    return fight.round()


@pytest.mark.parametrize(
    ("name", "level", "failed", "saved"),
    [
        ("Acid Splash", None, 8, 0),
        ("Befuddlement", 8, 20, 10),
        ("Black Tentacles", 4, 6, 0),
        ("Circle of Death", 7, 20, 10),
        ("Conjure Animals", 4, 8, 0),
        ("Conjure Celestial", 8, 14, 7),
        ("Conjure Woodland Beings", 5, 12, 6),
        ("Contagion", 5, 22, 0),
        ("Faithful Hound", 4, 8, 0),
        ("Flame Strike", 6, 24, 12),
        ("Ice Storm", 5, 14, 7),
        ("Inflict Wounds", 2, 6, 3),
        ("Phantasmal Killer", 5, 20, 5),  # and again as its turn ends
        ("Tsunami", 8, 22, 6),  # and 5d10 as the next round starts
        ("Vicious Mockery", None, 8, 0),
        ("Weird", 9, 30, 10),
        ("Wind Wall", 3, 8, 4),
    ],
)
def test_damage_on_a_failed_save_and_on_a_successful_one(name, level, failed, saved):
    for face, dealt in ((FAILS, failed), (SAVES, saved)):
        fight = duel(name)
        fight.d20(face)
        cast(fight, name, level=level)
        assert fight.wounds("Dummy") == dealt


@pytest.mark.parametrize(
    ("name", "level", "dealt"),
    [
        ("Arcane Hand", 6, 14),
        ("Arcane Sword", 7, 12),
        ("Chill Touch", None, 8),
        ("Conjure Fey", 7, 12),
        ("Poison Spray", None, 8),
        ("Ray of Sickness", 2, 6),
        ("Spiritual Weapon", 3, 8),
        ("Starry Wisp", None, 8),
    ],
)
def test_damage_on_a_hit(name, level, dealt):
    fight = duel(name)
    assert "Ana → Dummy: " in cast(fight, name, level=level)
    assert fight.wounds("Dummy") == dealt


@pytest.mark.parametrize(
    ("name", "level", "healed"),
    [
        ("Cure Wounds", 2, 12),
        ("Healing Word", 2, 12),
        ("Mass Cure Wounds", 6, 16),
        ("Mass Healing Word", 4, 10),
        ("Prayer of Healing", 3, 6),
        ("Heal", 7, 80),
        ("Mass Heal", 9, 150),
        ("Power Word Heal", 9, 150),
    ],
)
def test_healing_works_on_the_undead_too(name, level, healed):
    fight = duel(name)
    fight.dummy("Bones", side="party", sheet={"type": "undead"})
    fight.hp("Bones", "-150")
    cast(fight, name, "Bones", level=level)
    assert fight.wounds("Bones") == 150 - healed


@pytest.mark.parametrize("name", ["Heal", "Mass Heal", "Power Word Heal"])
def test_the_great_healings_end_poison(name):
    fight = duel(name)
    fight.condition("Ana", "poisoned")
    cast(fight, name, "Ana")
    assert "poisoned" not in held(fight, "Ana")


def test_prayer_of_healing_is_a_short_rest_and_works_once_between_long_ones():
    fight = duel("prayer of healing")
    fight.hp("Ana", "-50")
    assert "Ana takes a short rest" in cast(fight, "prayer of healing", "Ana")
    assert "no effect on Ana" in cast(fight, "prayer of healing", "Ana")
    assert fight.wounds("Ana") == 46


@pytest.mark.parametrize(
    ("name", "now"),
    [
        ("Barkskin", False),
        ("Divine Favor", False),
        ("Magic Weapon", False),
        ("Spiritual Weapon", True),
        ("Sleep", True),
        ("Forcecage", True),
    ],
)
def test_concentration(name, now):
    fight = duel(name)
    cast(fight, name, "Dummy" if now else "")
    assert concentrates(fight) is now


def test_barkskin_is_a_bonus_action_for_ac_17_and_false_life_is_2d4_and_4():
    fight = duel("barkskin,false life")
    fight.declare("Ana", bonus="barkskin")
    fight.round()
    cast(fight, "false life", "")
    assert (armor_class(fight["Ana"], fight.rules), fight["Ana"].temp_hp) == (17, 8)


def test_sleep_takes_two_failed_saves_and_damage_ends_it():
    fight = duel("sleep")
    fight.d20(FAILS, SAVES)
    assert cast(fight, "sleep").count("Wisdom save") == 2
    assert not held(fight)
    fight.d20(FAILS)
    cast(fight, "sleep")
    assert held(fight) == {"asleep", "prone"}
    fight.hp("Dummy", "-1")
    assert held(fight) == {"prone"}


def test_sleep_passes_over_friends_and_whatever_never_tires():
    fight = duel("sleep", open_ground(), dummy={"sheet": {"condition_immunities": ("exhaustion",)}})
    fight.dummy("Friend", side="party", at="G5")
    assert "it does not sleep" in cast(fight, "sleep")
    assert held(fight) == held(fight, "Friend") == set()


def test_color_spray_is_a_constitution_save_whatever_the_hit_points():
    fight = duel("color spray")
    assert "Constitution save" in cast(fight, "color spray")
    assert held(fight) == {"blinded"}


@pytest.mark.parametrize(("face", "wounds", "points"), [(FAILS, 0, 0), (SAVES, 8, 5)])
def test_counterspell_is_a_constitution_save_and_what_it_stops_costs_nothing(face, wounds, points):
    fight = duel("fireball")
    caster(fight, "counterspell", "Mage", side="foes")
    fight.react("Mage", "counterspell", "always")
    fight.d20(face)
    cast(fight, "fireball")
    assert (fight.wounds("Dummy"), points_spent(fight)) == (wounds, points)
    assert points_spent(fight, "Mage") == 5


def armed(names, **options):
    """Ana has a rapier at +4 for 1d8+2 and a shortbow, and Intelligence +5 at level 5."""
    fight = duel("light", **options)
    fight.do(c.Remove("Ana"))
    fight.hero(
        "Bo",
        "wizard",
        5,
        spells=names,
        scores="8 14 10 20 10 10",
        weapons="rapier, shortbow",
        at="A4" * bool(fight.fight.grid),
    )
    fight.d20(10)
    return fight


def test_true_strike_is_a_weapons_attack_by_the_spellcasting_ability():
    fight = armed("true strike", ground=open_ground())
    shot = cast(fight, "true strike", who="Bo")
    assert "Shortbow" in shot
    assert "9 radiant" in shot
    fight.do(c.Place("Dummy", "B4"))
    thrust = cast(fight, "true strike", who="Bo", using="as usual")
    assert "Rapier" in thrust
    assert "7 piercing + 2 radiant" in thrust


def smiter(name, **options):
    fight = armed(name, **options)

    def smite(**draft):
        return cast(fight, "rapier", who="Bo", **{"using": name} | draft)

    return fight, smite


@pytest.mark.parametrize(("kind", "level", "more"), [("humanoid", 1, 4), ("fiend", 3, 10)])
def test_divine_smite_is_cast_as_a_blow_lands(kind, level, more):
    fight, smite = smiter("divine smite, searing smite", dummy={"sheet": {"type": kind}})
    assert f"Bo casts Divine Smite (level {level})" in smite(using="smite", level=level)
    assert fight.wounds("Dummy") == 4 + more
    assert points_spent(fight, "Bo") == {1: 2, 3: 5}[level]


def test_a_smite_costs_nothing_on_a_miss_and_a_critical_hit_doubles_it():
    fight, smite = smiter("divine smite")
    fight.d20(2)
    smite()
    assert points_spent(fight, "Bo") == 0
    fight.d20(20, 2)
    assert "8 radiant" in smite()


@pytest.mark.parametrize(
    "draft", [{"action": "divine smite"}, {"action": "rapier", "bonus": "divine smite"}]
)
def test_a_smite_that_is_ordered_as_an_action_goes_with_an_attack(draft):
    fight = armed("divine smite")
    fight.declare("Bo", target="Dummy", **draft)
    assert "4 radiant" in fight.round()


@pytest.mark.parametrize(
    ("name", "word"), [("divine smite", "smite"), ("shining smite", "shining smite")]
)
def test_a_smite_can_wait_for_a_critical_hit(name, word):
    fight, smite = smiter(name)
    assert "radiant" not in smite(using=f"{word} on a crit")
    fight.d20(20, 2)
    assert "8 radiant" in smite(using=f"{word} on a crit")


@pytest.mark.parametrize(
    ("words", "cast_as"),
    [("smite the dummy", "Divine Smite"), ("attack the dummy with searing smite", "Searing Smite")],
)
def test_a_smite_is_ordered_in_plain_words(words, cast_as):
    fight = armed("divine smite, searing smite")
    fight.say("Bo", words)
    assert f"Bo casts {cast_as}" in fight.round()


def test_a_smite_takes_the_bonus_action():
    fight, smite = smiter("divine smite, expeditious retreat")
    assert "no bonus action left" in smite(using="smite", bonus="expeditious retreat")
    assert fight.wounds("Dummy") == 4


@pytest.mark.parametrize("word", ["smite", "divine smite", "smite on a crit"])
def test_a_smite_beside_another_bonus_action_is_warned_of_as_it_is_declared(word):
    fight = armed("divine smite, expeditious retreat")
    fight.declare("Bo", "rapier", "Dummy", using=word, bonus="expeditious retreat")
    assert "Divine Smite needs the bonus action, and Expeditious Retreat takes" in fight.text
    fight.declare("Bo", "rapier", "Dummy", using=word)
    assert "bonus action" not in fight.text


def test_true_strike_carries_a_smite():
    fight = armed("true strike, divine smite", ground=open_ground())
    fight.do(c.Place("Dummy", "B4"))
    assert "13 radiant" in cast(fight, "true strike", who="Bo", using="smite")


def test_a_smite_can_be_countered_and_the_blow_still_lands():
    fight, smite = smiter("divine smite")
    caster(fight, "counterspell", "Mage", side="foes")
    fight.react("Mage", "counterspell", "always")
    fight.react("Bo", "counterspell", "never")
    assert "Divine Smite is countered" in smite()
    assert (fight.wounds("Dummy"), points_spent(fight, "Bo")) == (4, 0)


def test_searing_smite_burns_before_each_save_with_no_concentration():
    fight, smite = smiter("searing smite")
    smite(level=2)
    assert (fight.wounds("Dummy"), concentrates(fight, "Bo")) == (4 + 4 + 4, False)
    fight.d20(SAVES)
    fight.round()
    assert (fight.wounds("Dummy"), held(fight)) == (16, set())


def test_shining_smite_lays_its_victim_open():
    fight, smite = smiter("shining smite")
    smite()
    assert (fight.wounds("Dummy"), concentrates(fight, "Bo")) == (8, True)
    assert "Shining Smite" in cast(fight, "rapier", who="Bo")


def test_ensnaring_strike_goes_with_an_arrow_and_ends_on_a_save():
    fight = armed("ensnaring strike")
    fight.d20(SAVES)
    cast(fight, "shortbow", who="Bo", using="ensnaring strike")
    assert (held(fight), concentrates(fight, "Bo")) == (set(), False)
    fight.d20(10)
    cast(fight, "shortbow", who="Bo", using="ensnaring strike")
    assert (held(fight), fight.wounds("Dummy")) == ({"restrained"}, 4 + 4 + 2)


@pytest.mark.parametrize(("faces", "dealt"), [((3,), 3), ((8, 8, 3), 19), ((8,), 40)])
def test_sorcerous_burst_adds_a_die_for_each_8_up_to_the_modifier(faces, dealt):
    fight = duel("sorcerous burst", level=1)
    fight.faces(8, *faces)
    assert f"{dealt} psychic" in cast(fight, "sorcerous burst", using="psychic")


@pytest.mark.parametrize(
    ("level", "faces", "wounds"),
    [(1, (1, 2, 3), [6, 0, 0]), (1, (2,), [6, 6, 0]), (2, (2,), [8, 8, 8])],
)
def test_chromatic_orb_leaps_on_matching_dice_once_for_each_level(level, faces, wounds):
    fight = duel("chromatic orb", open_ground())
    fight.dummy("Near", at="H4")
    fight.dummy("Far", at="K4")
    fight.faces(8, *faces)
    cast(fight, "chromatic orb", level=level)
    assert [fight.wounds(name) for name in ("Dummy", "Near", "Far")] == wounds


def test_polymorph_gives_the_beasts_hit_points_as_temporary_ones_and_ends_with_them():
    fight = duel("polymorph", dummy={"sheet": {"cr": 1}})
    fight.hp("Dummy", "-50")
    cast(fight, "polymorph", using="wolf")
    wolf = fight["Dummy"]
    assert (wolf.sheet.name, wolf.sheet.type, wolf.hp, wolf.temp_hp) == (
        "Wolf",
        "humanoid",
        150,
        11,
    )
    fight.hp("Dummy", "-14")
    assert (fight["Dummy"].true_form, fight["Dummy"].hp) == (None, 147)


def test_polymorphs_temporary_hit_points_go_with_it_and_moonbeam_ends_it():
    fight = duel("polymorph", dummy={"sheet": {"cr": 1}})
    caster(fight, "moonbeam", "Bo")
    cast(fight, "polymorph", using="wolf")
    cast(fight, "moonbeam", who="Bo")
    assert (fight["Dummy"].true_form, fight["Dummy"].temp_hp, fight["Dummy"].hp) == (None, 0, 200)


def test_an_area_waits_for_the_end_of_the_turn_so_a_creature_can_leave_it():
    fight = duel("cloudkill", open_ground(20, 8))
    cast(fight, "cloudkill", "J4")
    assert fight.wounds("Dummy") == 10
    fight.declare("Dummy", move="B4")
    fight.round()
    assert fight.wounds("Dummy") == 10


def test_an_area_strikes_once_in_each_round_that_is_ended_in_it():
    fight = duel("moonbeam", open_ground())
    cast(fight, "moonbeam")
    assert fight.wounds("Dummy") == 4
    fight.round()
    assert fight.wounds("Dummy") == 8
    cast(fight, "moonbeam")
    assert fight.wounds("Dummy") == 12


def test_spirit_guardians_strike_whoever_they_are_carried_over():
    fight = duel("spirit guardians", open_ground())
    cast(fight, "spirit guardians", "")
    assert fight.wounds("Dummy") == 0
    fight.declare("Ana", move="E4")
    fight.resolve()
    assert (fight.wounds("Dummy"), speed(fight["Dummy"])) == (6, 15)
    fight.round()
    assert fight.wounds("Dummy") == 6


def test_conjure_animals_is_moved_for_free_beside_an_action():
    fight = duel("conjure animals,fire bolt", open_ground(20, 8))
    fight.dummy("Far", at="M4")
    cast(fight, "conjure animals")
    fight.declare("Ana", "conjure animals at Far, fire bolt at Dummy")
    fight.round()
    assert (fight.wounds("Dummy"), fight.wounds("Far"), points_spent(fight)) == (6 + 8, 6, 5)


def test_conjure_celestial_heals_the_friends_in_its_light():
    fight = duel("conjure celestial", open_ground())
    fight.dummy("Friend", side="party", at="G5")
    fight.hp("Friend", "-50")
    cast(fight, "conjure celestial")
    assert (fight.wounds("Friend"), fight.wounds("Dummy")) == (38, 12)


def test_conjure_elemental_holds_one_creature_until_it_saves():
    fight = duel("conjure elemental", open_ground())
    fight.dummy("Other", at="G5")
    cast(fight, "conjure elemental", using="cold")
    assert (fight.wounds("Dummy"), held(fight), fight.wounds("Other")) == (16, {"restrained"}, 0)
    assert "8 cold" in fight.round()
    fight.d20(SAVES)
    fight.round()
    assert (fight.wounds("Dummy"), held(fight)) == (24, set())


def test_conjure_minor_elementals_adds_to_hits_within_15_feet():
    fight = duel("conjure minor elementals,fire bolt", open_ground())
    cast(fight, "conjure minor elementals", "", using="acid", level=5)
    assert "acid" not in cast(fight, "fire bolt")
    fight.do(c.Place("Dummy", "C4"))
    assert "8 fire + 6 acid" in cast(fight, "fire bolt")
    assert speed(fight["Dummy"]) == 15


def test_conjure_woodland_beings_gives_disengage_as_a_bonus_action():
    fight = duel("conjure woodland beings")
    cast(fight, "conjure woodland beings", "")
    assert repertoire.find(fight["Ana"], "Disengage", Cost.BONUS, fight.rules).cost is Cost.BONUS


@pytest.mark.parametrize(
    ("name", "level", "using", "called", "count", "hp", "ac", "dealt"),
    [
        ("Animate Objects", 5, "", "Object 1", 4, 10, 15, 5),
        ("Animate Objects", 6, "large", "Object 1", 2, 20, 15, 13),
        ("Find Steed", 3, "fiend", "Steed", 1, 35, 13, 5),
        ("Giant Insect", 6, "", "Giant Wasp", 1, 50, 17, 3 * 13),
        ("Summon Dragon", 6, "cold", "Draconic Spirit", 1, 60, 20, 3 * 12 + 4),
    ],
)
def test_a_spirits_numbers_go_by_its_level(name, level, using, called, count, hp, ac, dealt):
    fight = duel(name)
    cast(fight, name, "", level=level, using=using)
    spirit = fight[called]
    assert (len(fight.fight.creatures) - 2, spirit.hp, spirit.sheet.ac) == (count, hp, ac)
    cast(fight, "attack", who=called)
    assert fight.wounds("Dummy") == dealt


def test_a_draconic_spirit_shares_a_resistance():
    fight = duel("summon dragon")
    cast(fight, "summon dragon", "", using="cold")
    fight.d20(SAVES)
    fight.hp("Ana", "-10", "cold")
    assert fight.wounds("Ana") == 5


@pytest.mark.parametrize(("face", "wounds", "left"), [(3, 0, 2), (2, 5, 3)])
def test_mirror_image_takes_a_hit_on_a_3_or_more(face, wounds, left):
    fight = duel("mirror image")
    cast(fight, "mirror image", "")
    fight.d20(15)
    fight.faces(6, 1, 1, face)
    slam(fight)
    assert (fight.wounds("Ana"), fight["Ana"].effect("mirror image").amount) == (wounds, left)


@pytest.mark.parametrize(("hp", "left"), [(100, None), (101, 77)])
def test_power_word_kill_hurts_whoever_is_too_strong(hp, left):
    fight = duel("power word kill", dummy={"hp": hp})
    cast(fight, "power word kill")
    assert "dead" in held(fight) if left is None else fight["Dummy"].hp == left


@pytest.mark.parametrize(
    ("name", "failed", "saved"),
    [
        ("Flesh to Stone", "hardening", "rooted"),
        ("Irresistible Dance", "dancing", "rooted"),
        ("Ray of Enfeeblement", "enfeebled", "unsteadied"),
    ],
)
def test_a_successful_save_still_costs_something(name, failed, saved):
    for face, gained, spared in ((FAILS, failed, saved), (SAVES, saved, failed)):
        fight = duel(name)
        fight.d20(face)
        fight.declare("Ana", name, "Dummy")
        fight.resolve()
        assert gained in held(fight)
        assert spared not in held(fight)
        assert concentrates(fight) is (face == FAILS)


def test_power_word_stun_stops_the_feet_of_whoever_is_too_strong():
    fight = duel("power word stun")
    fight.declare("Ana", "power word stun", "Dummy")
    fight.resolve()
    assert (held(fight), speed(fight["Dummy"])) == ({"rooted"}, 0)


def test_ray_of_enfeeblement_takes_1d8_off_damage():
    fight = duel("ray of enfeeblement")
    cast(fight, "ray of enfeeblement")
    fight.d20(12)
    assert "enfeebled" in slam(fight)
    assert fight.wounds("Ana") == 3


def test_a_critical_hit_does_not_double_what_ray_of_enfeeblement_takes_off():
    fight = duel("ray of enfeeblement", off=(*QUIET, Rule.OPEN_ENDED_D20))
    cast(fight, "ray of enfeeblement")
    fight.d20(20)
    assert "1d8 (2) enfeebled" in slam(fight)


@pytest.mark.parametrize("name", ["Web", "Entangle", "Black Tentacles"])
@pytest.mark.parametrize(("edition", "check"), [("2014", "Strength check"), ("2024", "Athletics")])
def test_a_spells_hold_is_escaped_by_athletics(name, edition, check):
    fight = duel(name, edition=edition)
    cast(fight, name)
    fight.declare("Dummy", "escape")
    assert f"{check} to escape" in fight.round()


def test_holy_aura_sheds_no_light_and_blinds_the_undead_that_hit():
    fight = duel("holy aura", dummy={"sheet": {"type": "undead"}})
    cast(fight, "holy aura", "")
    assert fight.scene.lights.of(fight["Ana"]).glow is None
    fight.d20(SAVES, SAVES, SAVES, SAVES, FAILS)
    assert "Dummy is blinded" in slam(fight)
    assert "loses holy aura" not in cast(fight, "end concentration", "")


def test_whoever_saves_against_imprisonment_is_immune_to_it():
    fight = duel("imprisonment")
    fight.d20(SAVES)
    cast(fight, "imprisonment")
    assert "inured" in held(fight)


def test_mind_spike_cannot_track_a_blank_mind():
    fight = duel("mind blank, mind spike")
    assert "read its thoughts" in cast(fight, "mind blank")
    cast(fight, "mind spike")
    assert held(fight) == {"mind blank"}


def test_a_prismatic_wall_sheds_light():
    fight = duel("prismatic wall", open_ground())
    cast(fight, "prismatic wall", "E4")
    assert [casting.glow for casting in fight.scene.castings.values()] == [Glow(100, 100)]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Prismatic Wall", "laid on a creature"),
        ("Blade Barrier", "Dexterity saves from across it"),
        ("Remove Curse", "attunement"),
    ],
)
def test_the_gm_is_told_of_a_clause_that_is_not_played(name, told):
    assert told in cast(duel(name), name)


def test_harm_can_drop_its_victim_and_lowers_its_maximum():
    fight = duel("harm", dummy={"hp": 28})
    fight.dummy("Big")
    caster(fight, "harm", "Bo")
    cast(fight, "harm", who="Bo")
    assert fight["Dummy"].hp <= 0
    cast(fight, "harm", "Big")
    assert max_hp(fight["Big"]) == 172


def test_blight_is_never_saved_against_by_a_plant_and_is_rolled_as_usual():
    fight = duel("blight", dummy={"sheet": {"type": "plant"}})
    fight.d20(SAVES)
    cast(fight, "blight")
    assert fight.wounds("Dummy") == 16


@pytest.mark.parametrize(
    ("name", "gained"),
    [
        ("Hold Monster", "paralyzed"),
        ("Command", "prone"),
        ("Charm Monster", "charmed"),
        ("Hideous Laughter", "laughing"),
    ],
)
def test_the_undead_and_the_witless_are_no_longer_spared(name, gained):
    fight = duel(name, dummy={"sheet": {"type": "undead"}, "scores": "10 10 10 1 10 10"})
    cast(fight, name)
    assert gained in held(fight)


def test_chill_touch_stops_healing_until_the_end_of_its_casters_next_turn():
    fight = duel("chill touch")
    cast(fight, "chill touch")
    assert "cannot regain" in fight.hp("Dummy", "+5")
    fight.round()
    assert not held(fight)


def test_shocking_grasp_stops_only_opportunity_attacks():
    fight = duel("shocking grasp", open_ground(), off=())
    fight.react("Dummy", "opportunity attack", "never")
    fight.do(c.Place("Dummy", "B4"))
    fight.declare("Ana", "shocking grasp", "Dummy")
    fight.resolve()
    assert held(fight) == {"shocked"}
    assert can_react(fight["Dummy"])
    assert watchers(fight.scene, fight["Ana"]) == []


def test_hunters_mark_adds_force_to_any_attack():
    fight = duel("hunter's mark,fire bolt")
    cast(fight, "hunter's mark")
    assert "8 fire + 2 force" in cast(fight, "fire bolt")


def test_produce_flame_is_lit_with_a_bonus_action_and_thrown_60_feet_with_an_action():
    fight = duel("produce flame", open_ground(14, 8))
    fight.do(c.Place("Dummy", "M4"))
    cast(fight, "produce flame")
    assert fight.wounds("Dummy") == 8
    cast(fight, "produce flame")
    assert fight.wounds("Dummy") == 16


def test_flame_blade_adds_the_modifier_and_a_die_for_each_level():
    fight = duel("flame blade")
    cast(fight, "flame blade", "", level=3)
    cast(fight, "flame blade")
    assert fight.wounds("Dummy") == 12


def test_shillelagh_grows_and_deals_force():
    fight = duel("light")
    fight.hero(
        "Bo", "druid", 17, spells="shillelagh", scores="8 10 10 10 20 10", weapons="quarterstaff"
    )
    cast(fight, "shillelagh", "", who="Bo")
    assert "9 force" in cast(fight, "quarterstaff", who="Bo")


@pytest.mark.parametrize(("level", "feet"), [(4, 15), (5, 30), (11, 60), (17, 120)])
def test_spare_the_dying_doubles_its_range(level, feet):
    fight = duel("spare the dying", level=level)
    action = repertoire.usual_spell(fight["Ana"], "Spare the Dying")
    assert repertoire.shaped(fight["Ana"], action, ()).range == feet


def test_guidance_adds_to_every_check_of_one_skill():
    fight = duel("guidance")
    cast(fight, "guidance", "", using="arcana")
    rolled = [
        fight.do(c.Roll("check", skill, None, who="Ana"))
        for skill in ("arcana", "arcana", "history")
    ]
    assert ["Guidance" in text for text in rolled] == [True, True, False]


def test_resistance_takes_1d4_off_one_type_once_a_round():
    fight = duel("resistance")
    cast(fight, "resistance", "", using="fire")
    fight.d20(SAVES)
    for kind in ("cold", "fire", "fire"):
        fight.hp("Ana", "-10", kind)
    assert fight.wounds("Ana") == 28


@pytest.mark.parametrize(("face", "wounds"), [(1, 0), (2, 8)])
def test_slow_spoils_one_spell_in_four(face, wounds):
    fight = duel("fire bolt")
    fight.condition("Ana", "slowed")
    fight.faces(4, face)
    cast(fight, "fire bolt")
    assert fight.wounds("Dummy") == wounds


def test_the_end_of_haste_incapacitates():
    fight = duel("haste")
    fight.dummy("Friend", side="party")
    cast(fight, "haste", "Friend")
    fight.declare("Ana", "end concentration")
    fight.resolve()
    assert (held(fight, "Friend"), speed(fight["Friend"])) == ({"lethargic"}, 0)
    fight.round()
    fight.round()
    assert not held(fight, "Friend")


def test_sleet_storm_breaks_concentration_with_the_same_save():
    fight = duel("sleet storm")
    caster(fight, "bless", "Mage", side="foes")
    cast(fight, "bless", "Mage", who="Mage")
    story = cast(fight, "sleet storm", "Mage")
    assert (concentrates(fight, "Mage"), "Constitution" in story) == (False, False)


def test_stinking_cloud_poisons_and_takes_the_bonus_action_too():
    fight = duel("stinking cloud")
    caster(fight, "misty step", "Mage", side="foes")
    cast(fight, "stinking cloud", "Mage")
    assert "poisoned" in held(fight, "Mage")
    assert "nauseated" in fight.refused(fight.declare, "Mage", bonus="misty step")


def test_contagion_poisons_until_three_saves_succeed():
    fight = duel("contagion")
    cast(fight, "contagion", using="wisdom")
    assert "Contagion" in fight.do(c.Roll("save", "wis", None, who="Dummy"))
    fight.d20(SAVES)
    for _ in range(3):
        assert "poisoned" in held(fight)
        fight.round()
    assert not held(fight)


def test_a_curse_can_force_its_victim_to_dodge():
    fight = duel("bestow curse")
    cast(fight, "bestow curse", using="cower")
    assert "makes it Dodge" in fight.refused(fight.declare, "Dummy", "Slam", "Ana")


def test_phantasmal_force_hurts_until_it_is_seen_through():
    fight = duel("phantasmal force")
    cast(fight, "phantasmal force")
    assert fight.wounds("Dummy") == 4
    fight.d20(SAVES)
    assert "Investigation" in cast(fight, "study the phantasm", "", who="Dummy")
    assert (fight.wounds("Dummy"), held(fight)) == (4, set())


def test_telekinesis_allows_a_strength_save():
    fight = duel("telekinesis")
    assert "Strength save" in cast(fight, "telekinesis")
    assert held(fight) == {"restrained"}


def test_guardian_of_faith_strikes_whoever_starts_a_turn_near_it():
    fight = duel("guardian of faith", open_ground())
    cast(fight, "guardian of faith")
    assert fight.wounds("Dummy") == 20


def test_sanctuary_ends_with_any_spell_and_stops_only_those_that_do_damage():
    fight = duel("sanctuary,bless")
    caster(fight, "hold person", "Mage", side="foes")
    cast(fight, "sanctuary", "Ana")
    fight.d20(SAVES)
    assert "against Sanctuary" not in cast(fight, "hold person", "Ana", who="Mage")
    cast(fight, "bless", "Ana")
    assert "sanctuary" not in held(fight, "Ana")


@pytest.mark.parametrize(
    ("edition", "name", "ward"),
    [
        ("2024", "Holy Aura", "sanctified"),
        ("2024", "Aura of Life", "life-warded"),
        ("2014", "Aura of Life", "life-warded"),
        ("2014", "Circle of Power", "encircled"),
        ("2014", "Crusader's Mantle", "crusading"),
    ],
)
def test_an_aura_shelters_the_friends_who_are_in_it_and_no_enemy(edition, name, ward):
    fight = duel(name, open_ground(), edition)
    fight.dummy("Friend", side="party", at="F4")
    cast(fight, name, "")
    assert [ward in held(fight, each) for each in ("Ana", "Friend", "Dummy")] == [True, True, False]
    fight.declare("Friend", move="K4")
    fight.round()
    assert ward not in held(fight, "Friend")


@pytest.mark.parametrize("name", ["Stoneskin", "Gaseous Form"])
def test_magical_weapons_are_resisted_too(name):
    fight = duel(name)
    caster(fight, "ice knife", "Mage", side="foes")
    cast(fight, name, "Ana")
    fight.d20(SAVES)
    cast(fight, "ice knife", "Ana", who="Mage")
    assert fight.wounds("Ana") == 1
