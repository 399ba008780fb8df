"""The SRD's classes and subclasses, feature by feature."""

import re

import pytest

from rules.content import class_names, class_record
from rules.packs import built_in
from rules.refusals import Refusal
from tests.support.duel import Duel
from tests.support.fight import open_ground
from tests.support.heroes import most, sheet

GROUND = open_ground()
# The records hold no subclass's features, so these are listed here.
SUBCLASSES = {
    "barbarian": "Frenzy 3, Mindless Rage 6, Intimidating Presence 10, Retaliation 14",
    "bard": "Bonus Proficiencies 3, Cutting Words 3, Magical Secrets 6, Peerless Skill 14",
    "cleric": "Life Domain Spells 1, Bonus Proficiency 1, Disciple of Life 1, Preserve Life 2, "
    "Blessed Healer 6, Divine Strike 8, Supreme Healing 17",
    "druid": "Bonus Cantrip 2, Natural Recovery 2, Circle Spells 3, Land's Stride 6, "
    "Nature's Ward 10, Nature's Sanctuary 14",
    "fighter": "Improved Critical 3, Remarkable Athlete 7, Fighting Style 10, "
    "Superior Critical 15, Survivor 18",
    "monk": "Open Hand Technique 3, Wholeness of Body 6, Tranquility 11, Quivering Palm 17",
    "paladin": "Devotion Oath Spells 3, Sacred Weapon 3, Turn the Unholy 3, Aura of Devotion 7, "
    "Purity of Spirit 15, Holy Nimbus 20",
    "ranger": "Hunter's Prey 3, Defensive Tactics 7, Hunter's Multiattack 11, "
    "Superior Hunter's Defense 15",
    "rogue": "Fast Hands 3, Second-Story Work 3, Supreme Sneak 9, Use Magic Device 13, "
    "Thief's Reflexes 17",
    "sorcerer": "Dragon Ancestor 1, Draconic Resilience 1, Elemental Affinity 6, Dragon Wings 14, "
    "Draconic Presence 18",
    "warlock": "Expanded Spell List 1, Dark One's Blessing 1, Dark One's Own Luck 6, "
    "Fiendish Resilience 10, Hurl Through Hell 14",
    "wizard": "Evocation Savant 2, Sculpt Spells 2, Potent Cantrip 6, Empowered Evocation 10, "
    "Overchannel 14",
}
PART_OF = {
    "Aura improvements": "aura of protection",
    "Destroy Undead": "turn undead",
    "Divine Intervention Improvement": "divine intervention",
    "Flexible Casting": "font of magic",
    "Flurry of Blows": "ki",
    "Font of Inspiration": "bardic inspiration",
    "Patient Defense": "ki",
    "Step of the Wind": "ki",
}
# What a player chooses, or the sheet works out.
ON_THE_SHEET = {
    *("Ability Score Improvement", "Arcane Tradition", "Bard College", "Bonus Cantrip"),
    *("Bonus Proficiencies", "Bonus Proficiency", "Divine Domain", "Domain Spells", "Druid Circle"),
    *("Expanded Spell List", "Expertise", "Fighting Style", "Magical Secrets", "Martial Archetype"),
    *("Monastic Tradition", "Mystic Arcanum", "Oath Spells", "Otherworldly Patron", "Pact Boon"),
    *("Pact Magic", "Primal Path", "Ranger Archetype", "Roguish Archetype", "Sacred Oath"),
    *("Sorcerous Origin", "Spellcasting"),
}
NO_BEARING = {
    *("Druidic", "Evocation Savant", "Favored Enemy", "Natural Explorer", "Primeval Awareness"),
    *("Second-Story Work", "Thieves' Cant", "Timeless Body", "Tongue of the Sun and Moon"),
}


@pytest.mark.parametrize("name", [name.lower() for name in class_names()])
def test_no_feature_of_the_srd_is_missing_at_its_level(name):
    record = class_record(name)
    due = [(f.name, level) for level, each in enumerate(record.levels, 1) for f in each.features]
    due += [(text, int(level)) for text, level in re.findall(r"(\w[^,]*) (\d+)", SUBCLASSES[name])]
    missing = []
    for title, level in due:
        title = re.sub(r" \(.*|: .*", "", title)
        entry = built_in().find_passive(PART_OF.get(title, title))
        held = sheet(name, level, subclass=record.subclass).features
        if title not in ON_THE_SHEET | NO_BEARING and not (entry and entry.key in held):
            missing.append(title)
    assert missing == []


def spells(ana):
    return {name for magic in ana.spellcasting for name in magic.spells}


@pytest.mark.parametrize(
    ("classes", "feats", "level", "spell"),
    [
        ("cleric (life)", None, 5, "Beacon of Hope"),
        ("paladin (devotion)", None, 17, "Flame Strike"),
        ("druid (land)", None, 3, "Barkskin"),
        ("druid (land)", "mountain", 5, "Lightning Bolt"),
        ("artificer (artillerist)", None, 9, "Fireball"),
    ],
)
def test_a_subclass_s_spells_come_at_their_level(classes, feats, level, spell):
    before, after = (spells(sheet(classes, n, feats=feats)) for n in (level - 1, level))
    assert spell in after - before


def test_indomitable_might():
    duel = Duel("barbarian", 18)
    duel.d20(2)
    assert "= 16" in duel.roll("check", "str")


def test_retaliation():
    duel = Duel("barbarian (berserker)", 14, ac=5)
    duel.taken()
    assert duel.wounds("Dummy") == 5


def test_intimidating_presence_is_kept_up_with_no_further_save():
    duel = Duel("barbarian (berserker)", 10)
    duel.act("intimidating presence")
    duel.d20(19)
    duel.act("keep cowed")
    assert "frightened" in duel.conditions("Dummy")
    duel.act("dodge", "")
    assert "frightened" not in duel.conditions("Dummy")


def test_countercharm_serves_a_friend():
    duel = Duel("bard", 6, ground=GROUND)
    duel.hero("Bo", at="A2")
    duel.hero("Cy", "wizard", 5, spells="charm person", at="A3")
    duel.declare("Cy", "charm person", "Bo")
    assert "advantage: Countercharm" in duel.act("countercharm", "")


def test_peerless_skill_waits_to_be_wanted():
    duel = Duel("bard (lore)", 14)
    assert "Peerless" not in duel.roll("check", "athletics", 17)
    duel.react("Ana", "peerless skill", "always")
    assert "2 Peerless Skill" in duel.roll("check", "athletics", 17)


@pytest.mark.parametrize(("face", "answered"), [(10, True), (11, False)])
def test_divine_intervention_reaches_the_gm_only_if_it_is_heard(face, answered):
    duel = Duel("cleric", 10)
    duel.faces(100, face)
    duel.act("divine intervention", "")
    assert (duel.prompt is not None) == answered


@pytest.mark.parametrize(("level", "friend", "own"), [(5, 8, 0), (6, 8, 3), (17, 14, 3)])
def test_blessed_healer_and_supreme_healing(level, friend, own):
    duel = Duel("cleric (life)", level)
    duel.hero("Bo", level=5)
    duel.hp("party", "-20")
    duel.act("cure wounds", "Bo")
    assert (20 - duel.wounds("Bo"), 20 - duel.wounds("Ana")) == (friend, own)


def test_a_healer_is_not_blessed_for_healing_itself():
    duel = Duel("cleric (life)", 6)
    duel.hp("Ana", "-20")
    duel.act("cure wounds", "Ana")
    assert duel.wounds("Ana") == 12


@pytest.mark.parametrize(("level", "square"), [(7, "D1"), (8, "G1")])
def test_lands_stride(level, square):
    duel = Duel("ranger", level, ground=".~~~~~~..\n########.", foe={"at": "I2"})
    duel.act("dodge", "", move="G1")
    assert duel.square("Ana") == square


@pytest.mark.parametrize(("kind", "taken"), [("beast", 0), ("humanoid", 5)])
def test_natures_sanctuary(kind, taken):
    assert Duel("druid (land)", 14, ac=5, foe={"sheet": {"type": kind}}).taken() == taken


def test_tranquility_lasts_from_a_long_rest_until_it_attacks():
    duel = Duel("monk (open hand)", 11, ac=5)
    duel.rest("long")
    assert duel.taken() == 0
    duel.act("unarmed strike")
    assert duel.taken() == 5


@pytest.mark.parametrize(("face", "hp"), [(10, 0), (19, 200 - 10 - 20)])
def test_quivering_palm(face, hp):
    duel = Duel("monk (open hand)", 17)
    duel.act("unarmed strike", using="quivering palm")
    assert duel.left("Ki points") == 14
    duel.d20(face)
    duel.act("end vibrations")
    assert next((c.hp for c in duel.fight.creatures if c.name == "Dummy"), 0) == hp


def test_divine_sense_tells_the_gm_and_stops_nothing():
    duel = Duel("paladin", 1)
    assert "within 60 feet" in duel.act("divine sense", "")
    assert (duel.prompt, duel.left("Divine Sense")) == (None, 3)


def test_cleansing_touch():
    duel = Duel("paladin", 14)
    with pytest.raises(Refusal, match="under no spell"):
        duel.act("cleansing touch", "Ana")
    duel.act("shield of faith", "Ana")
    duel.act("cleansing touch", "Ana")
    assert (duel["Ana"].effects, duel.left("Cleansing Touch")) == ((), 2)


def test_aura_of_devotion_and_purity_of_spirit():
    duel = Duel("paladin (devotion)", 15, foe={"sheet": {"type": "fiend"}})
    duel.condition("Ana", "charmed")
    assert "charmed" not in duel.conditions("Ana")
    duel.declare("Dummy", "Slam", "Ana")
    assert "disadvantage: target protected" in duel.round()


def test_holy_nimbus():
    duel = Duel("paladin (devotion)", 20, ground=GROUND)
    duel.act("holy nimbus", "")
    assert duel.dealt("dodge", target="") == 10


def test_foe_slayer_mends_a_miss_or_adds_to_a_hit_once():
    assert Duel("ranger", 20).dealt("shortsword", using="foe slayer") == 13
    assert Duel("ranger", 20, foe={"ac": 21}).dealt("shortsword", using="foe slayer") == 5


@pytest.mark.parametrize(("kind", "wounds"), [("ogre", 5), ("orc", 0)])
def test_giant_killer(kind, wounds):
    duel = Duel("ranger (hunter)", 3, feats="giant killer", ac=30)
    duel.add(kind, name="Foe", attack="Slam +0 5", ac=10)
    duel.declare("Foe", "Slam", "Ana")
    duel.round()
    assert duel.wounds("Foe") == wounds


def crowded(level, feats):
    duel = Duel("ranger (hunter)", level, feats=feats, ground=GROUND)
    duel.dummy("Other", at="B2")
    return duel


def test_horde_breaker_strikes_a_second_enemy_once():
    duel = crowded(5, "horde breaker")
    assert (duel.dealt("shortsword"), duel.wounds("Other")) == (10, 5)


@pytest.mark.parametrize(("name", "target"), [("volley", "Dummy"), ("whirlwind attack", "")])
def test_a_hunter_attacks_each(name, target):
    duel = crowded(11, name)
    duel.act(name, target)
    assert (duel.wounds("Dummy"), duel.wounds("Other"), duel.wounds("Ana")) == (5, 5, 0)


def test_stand_against_the_tide():
    duel = crowded(15, "stand against the tide")
    assert (duel.taken(), duel.wounds("Other")) == (0, 5)


def test_multiattack_defense():
    assert Duel("ranger (hunter)", 7, ac=10, foe={"sheet": {"attacks": 2}}).taken() == 5


def test_a_hunter_has_one_superior_defense():
    chosen = sheet("ranger (hunter)", 15, feats="uncanny dodge").features
    assert ("evasion" in sheet("ranger (hunter)", 15).features, "evasion" in chosen) == (
        True,
        False,
    )


def test_stroke_of_luck():
    duel = Duel("rogue", 20, foe={"ac": 30})
    assert [duel.dealt("rapier"), duel.dealt("rapier")] == [5, 0]
    duel.rest("short")
    assert "Stroke" not in duel.roll("check", "arcana", 30)
    assert "= 23" in duel.roll("check", "arcana", 23)


def test_a_thief_has_a_second_action_in_the_first_round_only():
    duel = Duel("rogue (thief)", 17)
    assert duel.dealt("rapier", extra="rapier") == 10
    with pytest.raises(Refusal):
        duel.act("rapier", extra="rapier")


def test_fast_hands_and_supreme_sneak():
    duel = Duel("rogue (thief)", 9)
    assert "disarms a trap" in duel.act("dodge", "", bonus="fast hands")
    assert "advantage: Supreme Sneak" in duel.roll("check", "stealth")


@pytest.mark.parametrize(("spell", "dealt"), [("fire bolt", 2 * 6), ("fireball", 3 * 6 + 5 * 2)])
def test_empowered_spell_rerolls_low_dice(spell, dealt):
    duel = Duel("sorcerer", 5, feats="empowered spell")
    duel.faces(10, 2, 2, 6)
    duel.faces(6, *[2] * 8, 6)
    assert (duel.dealt(spell, using="empowered"), duel.left("Sorcery points")) == (dealt, 4)


def test_extended_spell():
    duel = Duel("sorcerer", 5, feats="extended spell")
    duel.act("haste", "Ana", using="extended")
    duel.wait(90)
    assert "hasted" in duel.conditions("Ana")


def test_sorcerous_restoration():
    duel = Duel("sorcerer", 20)
    duel.spend("Sorcery points", 10)
    duel.rest("short")
    assert duel.left("Sorcery points") == 14


@pytest.mark.parametrize(("feats", "dealt"), [(None, 7), ("silver dragon", 4)])
def test_elemental_affinity_goes_by_the_ancestor(feats, dealt):
    assert Duel("sorcerer (draconic)", 6, feats=feats).dealt("fire bolt") == dealt


def test_elemental_affinity_buys_resistance():
    duel = Duel("sorcerer (draconic)", 6)
    duel.act("fire bolt", using="draconic ward")
    duel.hp("Ana", "-10", "fire")
    assert (duel.wounds("Ana"), duel.left("Sorcery points")) == (5, 5)


def test_draconic_presence_takes_concentration():
    duel = Duel("sorcerer (draconic)", 18, ground=GROUND)
    duel.act("draconic fear", "")
    assert "frightened" in duel.conditions("Dummy")
    duel.act("haste", "Ana")
    assert "frightened" not in duel.conditions("Dummy")


def test_an_invocation_at_will_is_free():
    duel = Duel("warlock", 2, feats="fiendish vigor")
    points = duel.left("Pact points")
    for _ in range(2):
        duel.act("false life", "")
    assert (duel["Ana"].temp_hp, duel.left("Pact points")) == (6, points)
    assert "agonizing blast" in duel["Ana"].sheet.features


def test_an_invocation_gives_its_spell_once_between_long_rests():
    duel = Duel("warlock", 5, feats="thief of five fates")
    duel.act("bane")
    with pytest.raises(Refusal, match="once between long rests"):
        duel.act("bane")
    duel.rest("long")
    assert "casts Bane" in duel.act("bane")


def test_a_pact_blade():
    duel = Duel(
        "warlock",
        12,
        feats="pact of the blade, thirsting blade, lifedrinker",
        weapons="quarterstaff",
    )
    assert duel.dealt("quarterstaff") == 2 * (5 + 3)


def test_eldritch_spear():
    far = {"at": "AD1"}
    duel = Duel("warlock", 2, feats="eldritch spear", ground=open_ground(30, 1), foe=far)
    assert (duel.dealt("eldritch blast", move="stay"), duel.square("Ana")) == (5, "A1")


def test_eldritch_master():
    duel = Duel("warlock", 20)
    duel.spend("Pact points", 20)
    duel.act("eldritch master", "")
    assert duel.left("Pact points") == most(duel["Ana"].sheet)["Pact points"]


def test_dark_ones_own_luck():
    duel = Duel("warlock (fiend)", 6)
    assert "2 Dark One's Own Luck" in duel.roll("save", "dex", 15)


def test_fiendish_resilience_holds_one_type_at_a_time():
    duel = Duel("warlock (fiend)", 10)
    for kind in ("cold", "acid"):
        duel.rest("short")
        duel.act("dodge, fiendish resilience", "", using=kind)
    duel.hp("Ana", "-10", "acid")
    duel.hp("Ana", "-10", "cold")
    assert duel.wounds("Ana") == 15


def test_hurl_through_hell():
    duel = Duel("warlock (fiend)", 14)
    duel.act("dagger", using="hurl through hell")
    assert "hurled" in duel.conditions("Dummy")
    assert duel.dealt("dodge", target="") == 20


def test_potent_cantrip():
    duel = Duel("wizard (evocation)", 6, spells="acid splash")
    duel.d20(19)
    assert duel.dealt("acid splash") == 2


def test_overchannel_hurts_from_its_second_use():
    duel = Duel("wizard (evocation)", 14)
    assert (duel.dealt("fireball", using="overchannel"), duel.wounds("Ana")) == (48 + 3, 0)
    duel.act("fireball", using="overchannel")
    assert duel.wounds("Ana") == 2 * 3 * 2


def test_a_mastered_spell_and_a_signature_spell_are_free():
    duel = Duel("wizard", 20, feats="mastered magic missile, signature fireball")
    points = duel.left("Spell points")
    duel.act("magic missile")
    duel.act("fireball")
    duel.rest("short")
    duel.act("fireball")
    assert duel.left("Spell points") == points


def test_hiding_in_plain_sight_lasts_until_it_acts():
    duel = Duel("ranger", 10)
    duel.act("hide in plain sight", "")
    assert "+ 10 camouflaged" in duel.roll("check", "stealth")
    duel.act("longbow")
    assert "camouflaged" not in duel.roll("check", "stealth")


def test_escape_the_horde():
    duel = Duel("ranger (hunter)", 7, feats="escape the horde", ground=GROUND, at="C1")
    assert "disadvantage: Escape the Horde" in duel.act("search", "", move="H1")


def test_dragon_wings_pass_over_difficult_ground():
    duel = Duel("sorcerer (draconic)", 14, ground=".~~~~~~..\n########.", foe={"at": "I2"})
    duel.act("dodge", "", bonus="dragon wings", move="G1")
    assert duel.square("Ana") == "G1"


def test_natures_ward():
    duel = Duel("druid (land)", 10)
    duel.add("dryad")
    duel.d20(2)
    duel.declare("Dryad", "Fey Charm", "Ana")
    duel.round()
    duel.hp("Ana", "-10", "poison")
    assert (duel.conditions("Ana"), duel.wounds("Ana")) == ((), 0)
