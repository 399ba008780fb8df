"""Reading homebrew from its words. All the sentences here are our own."""

import random
import re
from pathlib import Path

import pytest

from benchmarks import prose
from rules.content.prose.homebrew import read_entry
from rules.packs import built_in, pack_from, plain, read_pack
from rules.packs.values import MAX_TEXT
from rules.refusals import Refusal

_NOT_RULES = ("title", "text", "replaces")


def read(text, kind="feature", name="Zing", ruleset=None, **known):
    ruleset = ruleset or built_in()
    found = read_entry(kind, name, text, ruleset, known)
    ruleset.layered(found.pack)
    return found


def entry(found, kind=None, name="zing"):
    tables = plain(found.pack)
    table = tables[kind or next(iter(tables))][name]
    return {field: value for field, value in table.items() if field not in _NOT_RULES}


def fields(toml, kind):
    return plain(read_pack(f"[{kind}.zing]\n{toml}"))[kind]["zing"]


def spell(text, **known):
    return read(text, "spell", **({"level": 1, "time": "action", "range": 60} | known))


# Headers.

RULE = "The target takes 1d6 fire damage."
HEADERS = {
    "book": "Zing\n2nd-level evocation (ritual)\nCasting Time: 1 bonus action\nRange: 30 feet\n"
    "Components: V, S, M (a match (unstruck))\nDuration: Concentration, up to 10 minutes\n",
    "one line": "2nd-level evocation Casting Time: 1 bonus action Range: 30 feet Components: V, S "
    "Duration: Concentration, up to 10 minutes ",
    "2024": "Level 2 Evocation\nCasting Time: Bonus Action or Ritual\nRange: 30 feet\n"
    "Components: V\nDuration: Concentration, up to 10 minutes\n\n",
    "Markdown": "#### Zing\n*2nd-level evocation*\n___\n- **Casting Time:** 1 bonus action\n"
    "- **Range:** 30 feet\n- **Components:** V\n- **Duration:** Concentration, up to 10 minutes\n",
    "D&D Beyond": "Zing\nLevel\n2nd\nCasting Time\n1 Bonus Action\nRange/Area\n30 ft.\nComponents\n"
    "V, S, M *\nDuration\nConcentration\n10 Minutes\nSchool\nEvocation\nAttack/Save\nNone\n"
    "Damage/Effect\nFire\n",
    "wiki": "Source: A Book\r\n2nd\u2011level evocation\r\n\r\nCasting Time:\u00a01 bonus action"
    "\r\nRange: 30 feet\r\nComponents: V\r\nDuration: Concentration, up to 10 minutes\r\n\r\n",
    "shorthand": "lvl 2 evocation, bonus action, 30 ft, conc 10 min. ",
}


@pytest.mark.parametrize("layout", HEADERS)
@pytest.mark.parametrize("gap", [None, " "], ids=["as pasted", "on one line"])
def test_every_layout_of_a_header_says_the_same(layout, gap):
    text = HEADERS[layout] + RULE
    found = read(re.sub(r"\s+", gap, text) if gap else text, "spell")
    assert (found.unread, found.assumed) == ((), ())
    assert entry(found) == {
        **({"ritual": True} if "ritual" in text.lower() else {}),
        "level": 2,
        "school": "evocation",
        "time": "bonus action",
        "range": 30,
        "duration": "10 minutes",
        "concentration": True,
        "aim": "enemy",
        "damage": "1d6 fire",
    }


def test_a_wikis_footer_gives_the_classes_and_silence_is_kept():
    found = read(f"Cantrip. Components: S. {RULE}\nSpell Lists. Druid, Wizard", "spell")
    assert (entry(found)["classes"], entry(found)["verbal"]) == (["druid", "wizard"], False)


def test_what_a_missing_header_would_have_said_is_assumed_aloud():
    found = read(f"{RULE} The damage increases by 1d6 for each slot level above 3rd.", "spell")
    assert entry(found)["level"] == 3
    assert found.assumed == ("It takes an action.", "Its range is 60 feet.")


def test_a_spell_with_no_level_is_refused():
    with pytest.raises(Refusal, match="with its level"):
        read(RULE, "spell")


def test_known_fields_outrank_the_text():
    assert entry(read(f"1st-level, 30 ft. {RULE}", "spell", level=4, range=10))["range"] == 10


# Spells.

SAVE = "The target must succeed on a Wisdom saving throw or"
BURN = "must make a Dexterity saving throw, taking 2d6 fire damage on a failed save."
SPELLS = {
    "The target takes 2d6 acid damage, or half that damage with a successful Dexterity save.": (
        "half = true"
    ),
    "The target takes 2d6 acid damage and falls prone; a successful DC 12 Strength saving throw "
    "halves the damage and prevents the fall.": 'half = true\ndc = 12\neffects = "prone"',
    f"Each creature in a 40-foot-long, 10-foot-wide line {BURN}": (
        'area = { shape = "line", size = 40, width = 10 }'
    ),
    f"Each creature in a 10-foot-radius, 30-foot-high cylinder {BURN}": (
        'area = { shape = "cylinder", size = 10 }'
    ),
    f"Each creature of your choice within 15 feet of you {BURN}": (
        'area = { shape = "sphere", size = 15 }\nrange = "self"\ntags = "selective"'
    ),
    f"Choose up to three beasts within range. Each target {BURN}": (
        'targets = 3\nonly.types = "beast"'
    ),
    f"{SAVE} be pulled 10 feet toward you and knocked prone.": 'push = -10\neffects = "prone"',
    f"{SAVE} have the Blinded condition until the start of your next turn.": (
        'effects = { id = "blinded", until = "source.next_turn.start" }'
    ),
    f"{SAVE} be poisoned for 1 minute. While poisoned in this way, it is deafened.": (
        'effects = [{ id = "poisoned", lasts = "1 minute" }, '
        '{ id = "deafened", tied_to = "poisoned" }]'
    ),
    f"{SAVE} take 1d8 cold damage. If the save fails by 5 or more, it is stunned for 1 round.": (
        'severe = { id = "stunned", lasts = "1 round" }'
    ),
    f"{SAVE} take 1d8 cold or fire damage (your choice).": 'choices = ["cold", "fire"]',
    f"{SAVE} take 1d8 cold damage. Oozes are immune to this spell.": 'only.except_types = "ooze"',
    "You hurl two needles of glass. Make a ranged spell attack for each needle. On a hit, the "
    "target takes 1d4 piercing damage. You create one more needle per slot level above 1st.": (
        'attack = true\ntags = "repeats"\ntargets = { dice = 2, per_level = 1 }'
    ),
    "Make a melee spell attack. On a hit, the target takes 2d4 necrotic damage, and you regain "
    "hit points equal to half the damage dealt.": "drains = 0.5",
    "A creature within range gains temporary hit points equal to twice your proficiency bonus.": (
        'temp_hp = { plus = "proficiency", times = 2 }'
    ),
    f"{RULE} The damage increases by 1d6 for every two slot levels above 1st.": (
        'damage = { dice = "1d6", type = "fire", per_level = "1d6", every = 2 }'
    ),
}


@pytest.mark.parametrize("text", SPELLS)
def test_a_spell_is_read_whole(text):
    found, wanted = spell(text), fields(f'save = "wis"\n{SPELLS[text]}', "spell")
    del wanted["save"]
    assert found.unread == ()
    assert {field: entry(found).get(field) for field in wanted} == wanted


# What a creature has.

MODIFIERS = {
    "You have advantage on Strength (Athletics) checks.": (
        '{ on = "check.athletics", grant = "advantage" }'
    ),
    "You have advantage on saves against poison.": (
        '{ on = "save", grant = "advantage", when.against = ["poison", "poisoned"] }'
    ),
    "You have advantage on Constitution saving throws that you make to maintain concentration.": (
        '{ on = "concentration", grant = "advantage" }'
    ),
    "You have disadvantage on melee attack rolls against giants.": (
        '{ on = "attack", grant = "disadvantage", when = { melee = true, other.type = "giant" } }'
    ),
    "Ranged attacks against you are made with disadvantage.": (
        '{ on = "attacked", grant = "disadvantage", when.melee = false }'
    ),
    "While you aren't wearing heavy armor, your speed increases by 5 feet.": (
        '{ on = "speed", add = 5, when.me.armor = ["none", "light", "medium"] }'
    ),
    "You gain a +2 bonus to AC against undead.": (
        '{ on = "attacked", add = -2, when.other.type = "undead" }'
    ),
    "You gain a +1 bonus to your spell save DC.": (
        '{ on = "forced save", add = -1, when.spell = true }'
    ),
    "You add half your proficiency bonus (rounded up) to initiative rolls.": (
        '{ on = "initiative", add = { plus = "proficiency", times = 0.5, round_up = true } }'
    ),
    "You can't be charmed or frightened.": (
        '{ on = "condition", grant = "immunity", of = ["charmed", "frightened"] }'
    ),
    "Your weapon attacks score a critical hit on a roll of 18-20.": (
        '{ on = "attack", critical_from = 18, when.weapon = true }'
    ),
    "Once per turn, when you hit with a ranged attack, you deal an extra 1d4 cold damage.": (
        '{ on = "damage", add = "1d4", type = "cold", once = true, '
        "when = { melee = false, attack = true } }"
    ),
    "You gain a +2 bonus to AC against ranged attacks.": (
        '{ on = "attacked", add = -2, when.melee = false }'
    ),
    "You have resistance to nonmagical damage.": (
        '{ on = "damage taken", grant = "resistance", of = "all", when.magical = false }'
    ),
    "-1d4 to saves": '{ on = "save", add = "-1d4" }',
    "Vulnerable to thunder": '{ on = "damage taken", grant = "vulnerability", of = "thunder" }',
}


@pytest.mark.parametrize("text", MODIFIERS)
def test_a_modifier_is_read_whole(text):
    found = read(text)
    assert found.unread == ()
    assert entry(found) == fields(f"modifiers = {MODIFIERS[text]}", "feature")


ACHE = "A zing creature takes 1d4 acid damage at the start of each of its turns."
CONDITIONS = {
    f"{ACHE} It has disadvantage on Constitution saving throws.": (
        '{ on = "save.con", grant = "disadvantage" }'
    ),
    f"{ACHE} It can use an action to put out the acid. The creature is vulnerable to cold.": (
        '{ on = "damage taken", grant = "vulnerability", of = "cold" }'
    ),
    "A zing creature's speed is halved.": '{ on = "speed", times = 0.5 }',
    "While you have the Zing condition, attack rolls against you have advantage.": (
        '{ on = "attacked", grant = "advantage" }'
    ),
    "A creature that is zing can't move or take bonus actions.": (
        '[{ on = "speed", cap = 0 }, '
        '{ on = "action", grant = "forbidden", when.cost = "bonus action" }]'
    ),
    "While zing, a creature deals half damage with weapon attacks.": (
        '{ on = "damage", times = 0.5, when = { weapon = true, attack = true } }'
    ),
}


@pytest.mark.parametrize("text", CONDITIONS)
def test_a_condition_says_what_its_bearer_has_all_the_time(text):
    found, wanted = read(text, "condition"), fields(f"modifiers = {CONDITIONS[text]}", "condition")
    assert (found.unread, entry(found)["modifiers"]) == ((), wanted["modifiers"])


def test_shorthand_for_a_save_is_an_action():
    found = read("DC 13 Con save or 2d6 poison, half on success. Recharge 5-6.")
    [action] = entry(found)["actions"]
    assert action == {"save": "con", "dc": 13, "half": True, "damage": "2d6 poison", "range": 30}
    assert entry(found)["uses"] == [{"count": 1, "recharge": "roll", "roll": 5}]
    assert found.assumed == ("It takes an action.", "Its range is 30 feet.")


def test_charges_pay_only_for_what_expends_them():
    found = read(
        "This rod has 5 charges. As an action, you can expend 2 charges to regain 1d8 hit points.\n"
        "When you roll initiative, you gain 3 temporary hit points.",
        "item",
    )
    assert (entry(found)["actions"][0]["price"], entry(found)["triggers"][0]["price"]) == (2, 0)


# What is not read.

PLAYABLE = (
    "{}you gain a +1 bonus to AC{}.",
    "{}you have advantage on attack rolls{}.",
    "{}you have resistance to fire damage{}.",
    "{}when you hit a creature{}, it takes an extra 1d6 fire damage.",
    "{}you can use an action{} to regain 1d8 hit points.",
    "{}you can use an action to restore 1d8 hit points to a creature{}.",
    "{}at the start of each of your turns, you regain 2 hit points{}.",
)
LEADING = ("While in sunlight, ", "Underwater, ", "In a forest, ", "If you are mounted, ")
TRAILING = (
    " while in sunlight",
    " at night",
    " in darkness",
    " unless you are wet",
    " underground",
)


@pytest.mark.parametrize("sentence", PLAYABLE)
def test_a_sentence_with_a_qualifier_that_is_not_known_is_not_played(sentence):
    assert read(sentence.format("", "")).unread == ()
    for words in (*((each, "") for each in LEADING), *(("", each) for each in TRAILING)):
        found = read(text := sentence.format(*words))
        assert found.unread == (text,)
        assert not re.search("'(modifiers|damage|healing)'", str(entry(found))), text


@pytest.mark.parametrize(
    "text",
    [
        "You gain a +2 bonus to AC. This bonus applies only against birds.",
        "Choose one of the following.\nStone. You have resistance to acid damage.",
        "While you are mounted, you gain the following benefits:\n- You gain a +1 bonus to AC.",
        "As a bonus action, you hum. You gain a +2 bonus to AC.",
        "When you hit a creature that has a tail, the target takes an extra 1d6 fire damage.",
        "You can have advantage on an attack roll.",
        "Each friendly creature within 10 feet of you gains a +1 bonus to saving throws.",
        "While this horn is on your person but not held, you have resistance to cold damage.",
        "While the swarm is active, you can use an action to deal 1d6 poison damage to a creature.",
        "As an action, you can expend 1 die to turn to smoke until you sneeze. For the duration, "
        "you gain the following benefits:\nYou have resistance to acid damage.",
        "You have resistance to fire and lava damage from volcanoes.",
        "You gain a +1 bonus to AC and glow while you are underwater.",
        "When you hit a creature, you can spend a token and deal an extra 1d6 fire damage.",
    ],
)
def test_what_may_hang_on_other_words_is_not_played(text):
    assert not re.search("'(modifiers|damage)'", str(plain(read(text).pack)))


@pytest.mark.parametrize(
    "text",
    [
        "If the target is wet, it must make a Wisdom saving throw. It takes 1d6 cold damage on a "
        "failed save.",
        "The target must make a Wisdom saving throw. It takes 1d6 cold damage.",
        "The target takes 1d6 cold damage. A successful Wisdom save turns it into 2 frogs.",
        "The target takes 1d6 cold damage for every 5 feet that it moves.",
        "The target takes 1d6 cold damage and sneezes if it is wet.",
        "The target takes 1d6 cold damage, but only at night.",
        "A flock of darts strikes the targets, each dealing 1d6 cold damage.",
        "You smear tar on a blade until it hits a creature. That creature takes 1d6 cold damage.",
        "The target takes 1d6 cold damage; a successful Wisdom save merely annoys it.",
        "The target takes 1d6 cold damage. It shivers. If it makes a Wisdom save, it is spared.",
        "A rune is triggered when a creature reads it. The target takes 1d6 cold damage.",
        "Each creature that tries to sing within 10 feet of you takes 1d6 cold damage.",
        "The target must make a Wisdom saving throw. On a failed save, it takes 1d6 cold damage "
        "and sneezes at the start of each of its turns.",
    ],
)
def test_damage_that_may_hang_on_other_words_is_not_played(text):
    assert "damage" not in entry(spell(text))


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (f"{SAVE} take 1d6 cold damage and lose its next turn.", "…lose its next turn."),
        (
            f"{SAVE} take 1d6 cold damage and gain 1 level of exhaustion; it also can't take "
            "reactions for 1 round.",
            "…gain 1 level of exhaustion…",
        ),
        (
            "Each creature in a 10-foot cone that has a tail takes 1d6 cold damage.",
            "Each creature in a 10-foot cone that has a tail…",
        ),
        (
            "Choose a creature standing in water. The target takes 1d6 cold damage.",
            "Choose a creature standing in water.",
        ),
    ],
)
def test_the_core_is_played_and_the_odd_part_reaches_the_gm(text, part):
    found = spell(text)
    assert (entry(found)["damage"], found.unread) == ("1d6 cold", (part,))
    assert part in (entry(found).get("ruling"), entry(found).get("note"))


def test_a_failure_of_a_repeated_save_adds_nothing_to_the_first():
    found = spell(
        f"{SAVE} take 1d6 cold damage and be blinded. It repeats the save at the end of each of "
        "its turns. On a failure, it takes 1d4 acid damage.",
        duration="1 minute",
    )
    assert entry(found)["damage"] == "1d6 cold"


def test_a_limit_on_an_unread_clause_is_no_limit_on_what_came_before():
    found = spell(
        "You gain 3 temporary hit points at the start of each of your turns, and while you have "
        "these hit points, your skin counts as 2 shields.",
        range="self",
        duration="1 minute",
    )
    assert "'when'" not in str(plain(found.pack))


def test_what_is_offered_for_later_does_not_land_at_once():
    found = read(
        "When you drink this tonic, you gain 5 temporary hit points. Once before dusk, you can "
        "belch a 15-foot cone. Each creature in a 15-foot cone takes 2d6 cold damage.",
        "item",
    )
    assert "damage" not in entry(found)["actions"][0].get("also", [{}])[0]
    assert len(found.unread) == 2


@pytest.mark.parametrize("whom", ["one smirking creature", "two smirking creatures"])
def test_a_few_creatures_within_range_are_no_area(whom):
    found = spell(f"You wink at {whom} within range. {RULE}")
    assert (entry(found)["range"], "area" in entry(found)) == (60, False)


@pytest.mark.parametrize(
    "text",
    [
        "Choose a creature within range. You and the target gain a +1 bonus to AC.",
        "The target must make a Wisdom save. On a failure, it must subtract 1d8 from the check.",
        "A halo rings a creature within range.\nAs a bonus action, you can move the halo to "
        "another creature within 60 feet of the halo.\nThe creature has resistance to cold damage.",
    ],
)
def test_a_modifier_is_not_given_at_the_wrong_moment(text):
    assert "modifiers" not in str(plain(spell(text, duration="1 minute").pack))


def test_a_potion_does_nothing_before_it_is_drunk():
    text = "When you drink this tonic, you fizz for 1 hour. At the start of your turn, you hiccup."
    assert "triggers" not in entry(read(text, "item"))


def test_a_light_is_no_area():
    found = spell(f"A moth that sheds dim light in a 10-foot radius flies off. {RULE}")
    assert "area" not in entry(found)


def test_a_repeated_save_against_what_was_not_read_does_not_end_something_else():
    found = spell(
        "The next time you hit with a weapon attack, the target must make a Wisdom saving throw. "
        "On a failure, it dances 3 jigs. It repeats the save at the end of each of its turns.",
        range="self",
        duration="1 minute",
    )
    assert "repeat_save" not in str(plain(found.pack))


def test_flavour_is_neither_unread_nor_a_ruling():
    found = spell(f"Moths of pale flame flutter from your sleeve. {RULE}")
    assert found.unread == ()
    assert not entry(found).keys() & {"ruling", "note", "also"}


def test_a_picture_after_the_blow_is_told_but_stops_nothing():
    found = spell(f"{RULE} {(late := 'The cinders then scatter widely.')}")
    assert (found.unread, entry(found)["note"], "ruling" in entry(found)) == ((late,), late, False)


def test_a_ruling_that_may_bear_on_a_success_is_not_behind_the_save():
    odd = "On a success, it takes 1 damage per coin that it carries."
    assert entry(spell(f"{SAVE} take 1d8 cold damage. {odd}"))["also"] == [{"ruling": odd}]


def test_what_is_unread_about_a_lasting_area_is_asked_in_that_area():
    odd = "A creature that enters the area or starts its turn there must tell the truth."
    found = spell(f"A 10-foot cube shimmers. {odd}", duration="1 minute")
    assert (entry(found)["zone"], entry(found)["ruling"]) == ({}, odd)


def test_a_state_that_is_never_explained_is_put_to_the_gm():
    found = spell(text := f"{SAVE} be befogged for 1 minute.")
    assert (found.unread, entry(found)["ruling"]) == ((text,), text)


def test_a_state_is_what_later_sentences_say_of_it():
    found = spell(f"{SAVE} be befogged for 1 minute. A befogged creature has its speed halved.")
    assert found.unread == ()
    assert entry(found, "condition") == {"modifiers": [{"on": "speed", "times": 0.5}]}


def test_what_has_no_moment_is_the_note():
    assert entry(read(text := "You have a swimming speed of 20 feet.")) == {"note": text}


@pytest.mark.parametrize(
    ("text", "narrated"), [("Bread appears.", True), ("The target teleports 30 feet.", False)]
)
def test_a_spell_is_narrated_only_if_it_has_no_bearing_on_a_fight(text, narrated):
    found = spell(text)
    assert (entry(found).get("narrated", False), found.unread) == (narrated, (text,))


# Names.

STANCE = "As a bonus action, you gain a +2 bonus to AC for 1 minute."


@pytest.mark.parametrize(
    ("name", "why"), [("Prone", "already a condition"), ("Dead", "keeps the name"), (" ", "empty")]
)
def test_a_name_that_is_not_free_is_refused(name, why):
    with pytest.raises(Refusal, match=why):
        read(STANCE, name=name)


def test_its_own_condition_is_named_apart_and_kept_when_it_is_read_again():
    first = read(STANCE)
    again = read(STANCE.replace("+2", "+3"), ruleset=built_in().layered(first.pack))
    assert [*first.pack.condition] == [*again.pack.condition] == ["zing effect"]


def test_its_own_condition_never_replaces_another():
    theirs = built_in().layered(pack_from({"condition": {"Zing effect": {}}}))
    assert [*read(STANCE, ruleset=theirs).pack.condition] == ["zing effect 2"]
    found = spell("You gain a +1 bonus to AC for 1 minute.", name="Stunned")
    assert [*found.pack.condition] == ["stunned effect"]


# Any text at all.


def test_text_past_the_limit_is_refused():
    with pytest.raises(Refusal, match=f"at most {MAX_TEXT:,}"):
        read("a" * (MAX_TEXT + 1))


def jumbled(rng, texts):
    """Sentences and halves of sentences, with some words swapped for odd ones."""
    odd = ("0", "999", "1d0", "99d999", "-", "(", "\n", "\ud800", "\0", "İ", "you", "it", "or")
    parts = [
        p for t in rng.sample(texts, 3) for p in re.split(r"(?<=[.,]) ", t) if rng.random() < 0.8
    ]
    if rng.random() < 0.3:
        rng.shuffle(parts)
    words = " ".join(parts).split(" ")
    return " ".join(rng.choice(odd) if rng.random() < 0.02 else word for word in words)


def test_any_text_is_refused_or_gives_a_pack_that_layers():
    texts = [*SPELLS, *MODIFIERS, *HEADERS.values(), STANCE, *(s.format("", "") for s in PLAYABLE)]
    rng, played = random.Random(5), 0
    for _ in range(150):
        kind = rng.choice(["spell", "feature", "item", "condition"])
        known = {"level": 1, "duration": "1 minute"} if kind == "spell" else {}
        found = read(jumbled(rng, texts), kind, **known)
        played += bool(re.search("'(modifiers|damage|healing)'", str(plain(found.pack))))
    assert played > 40


def test_the_srds_plainest_spells_are_read_as_their_packs_have_them():
    names = [
        "Acid Splash", "Burning Hands", "Cloudkill", "Cone of Cold", "Cure Wounds", "Entangle",
        "Fire Bolt", "Fireball", "Guiding Bolt", "Hold Person", "Ice Storm", "Lightning Bolt",
        "Mass Healing Word", "Ray of Frost", "Sacred Flame", "Scorching Ray", "Thunderwave",
        "Vampiric Touch", "Vicious Mockery",
    ]  # fmt: skip
    verdicts = {
        (pair.packed.name, fact): prose.verdict(pair, fact)
        for pair in prose.pairs(names)
        for fact in prose.FACTS
    }
    assert {key: v for key, v in verdicts.items() if v not in ("", "same")} == {}


def test_the_manuals_examples_are_read_whole():
    page = (Path(__file__).parents[2] / "docs" / "homebrew-words.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\| [\w ]+ \| `([^`]+)` \|$", page, re.MULTILINE)
    assert len(examples) >= 10
    assert [sentence for text in examples for sentence in read(text).unread] == []
