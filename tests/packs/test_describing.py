"""An entry is described from its data, and nothing that it states goes unsaid."""

import random
import re
from string import Formatter

import pytest

from rules.content import describing
from rules.content.describing import describe
from rules.packs import Feat, built_in, read_pack
from rules.packs.values import Data
from rules.terms import Edition
from tests.support.packs import Inventor, models


def described(text):
    pack = read_pack(text)
    ruleset = built_in().layered(pack)
    return describe(ruleset.earlier(next(pack.entries)), ruleset)


def test_a_spell_is_told_with_the_condition_that_it_gives():
    assert described("""
        [spell.knell]
        level = 0
        range = 60
        save = "wis"
        damage = { dice = "1d8", type = "necrotic", cantrip = true }
        effects = { id = "rimed", until = "source.next_turn.start" }
        ruling = "Bells nearby crack."
        [condition.rimed]
        modifiers = { on = "speed", add = -10 }
    """) == [
        "Cantrip. Action, 60 ft.",
        "Wisdom save or 1d8 necrotic (grows as a cantrip), "
        "Rimed (until the user's next turn starts).",
        "The GM is asked: “Bells nearby crack.”",
        "Rimed: Speed: -10.",
    ]


def test_an_item_is_told_with_its_uses_actions_and_modifiers():
    assert described("""
        [item.wand]
        attunement = true
        uses = { count = 3 }
        actions = { range = 30, attack = true, to_hit = 5, damage = "2d6 fire" }
        modifiers = { on = "save.dex", grant = "advantage", unless = { me = { shield = true } } }
    """) == [
        "Needs attunement.",
        "Uses: 3, back on a long rest.",
        "Action, 30 ft.; attack at +5: 2d6 fire.",
        "Dexterity saves: advantage; not if its bearer has a shield.",
    ]


def test_a_spell_with_no_numbers_is_said_to_go_to_the_gm():
    assert "put to the GM" in described("[spell.wish-wash]\nlevel = 1")[-1]


def test_conditions_that_give_each_other_are_each_told_once():
    lines = described("""
        [condition.tick]
        triggers = { on = "ends", to = "self", effects = "tock" }
        [condition.tock]
        triggers = { on = "ends", to = "self", effects = "tick" }
    """)
    assert [line.partition(":")[0] for line in lines] == ["When it ends", "Tock"]


def test_a_field_with_no_phrase_is_still_named():
    class Winged(Feat):
        wing_span: int = 0

    assert describe(Winged(wing_span=12), built_in()) == ["Wing span: 12."]


def test_every_phrase_names_a_real_field():
    for kind, phrases in describing._PHRASES.items():
        fields = {
            f for model in models().values() if issubclass(model, kind) for f in model.model_fields
        }
        named = {
            field for phrase in phrases for _, field, _, _ in Formatter().parse(phrase) if field
        }
        assert named <= fields, kind


def each_with_a_field_less(value):
    if isinstance(value, tuple):
        for number, inner in enumerate(value):
            for field, less in each_with_a_field_less(inner):
                yield field, (*value[:number], less, *value[number + 1 :])
    elif isinstance(value, Data):
        for name, inner in value.stated.items():
            field = type(value).model_fields[name]
            if not field.is_required() and inner != field.default and name not in ("title", "text"):
                yield name, value.model_copy(update={name: field.default})
            for deeper, less in each_with_a_field_less(inner):
                yield f"{name}.{deeper}", value.model_copy(update={name: less})


def check_every_field_counts(entries, ruleset):
    for entry in entries:
        whole = describe(entry, ruleset)
        assert not re.search(r" None[.,;]|\w+\(\w+=|[:,] ?\.$|\n", " ".join(whole)), whole
        for field, less in each_with_a_field_less(entry):
            assert describe(less, ruleset) != whole, f"{entry.id} says nothing of {field}: {whole}"


def test_every_field_of_every_built_in_entry_shows():
    check_every_field_counts(built_in(), built_in())


@pytest.mark.parametrize("seed", range(10))
def test_every_field_of_any_entry_shows(seed):
    pack = Inventor(random.Random(seed)).pack()
    check_every_field_counts(pack.entries, built_in().layered(pack))


def test_a_limit_that_an_edition_lifts_leaves_no_gap():
    revised = built_in(Edition.E2024)
    assert describe(revised.spell("Hold Monster"), revised)[1].startswith("On any creature: Wisdom")
