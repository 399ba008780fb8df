"""What docs/homebrew.md shows and states is so."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from bot.importers.files import MAX_BYTES
from bot.importers.homebrew import read
from rules.mechanics.status import armor_class, speed
from rules.names import MAX_NAME
from rules.packs import MAX_ENTRIES, BadPack, built_in, files, read_pack, triggers, values
from rules.packs.ruleset import BUILT_IN
from tests.support.content import taught
from tests.support.fight import Skirmish

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "homebrew.md").read_text("utf-8")
EXAMPLES = re.findall(r"(?s)```toml\n(.*?)```", PAGE)


@pytest.fixture(scope="module")
def schema():
    document = json.loads((DOCS / "pack.schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(document)
    return Draft202012Validator(document)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: text.partition("\n")[0])
def test_an_example_is_imported_and_fits_the_schema(example, schema):
    assert any(read(example.encode(), "message.txt", built_in()).pack.entries)
    schema.validate(tomllib.loads(example))


def test_the_built_in_packs_fit_the_schema(schema):
    paths = list(BUILT_IN.rglob("*.toml"))
    assert paths
    for path in paths:
        schema.validate(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("fields", [{"damge": 1}, {"level": 10}, {"triggers": {"on": "sneezes"}}])
def test_the_schema_refuses_a_fault(fields, schema):
    assert not schema.is_valid({"spell": {"zap": fields}})


def test_the_limits_are_those_of_the_code():
    stated = re.findall(r"(?m)^\| .* \| ([\d,]*\d)", PAGE.partition("## Limits")[2])
    assert [int(number.replace(",", "")) for number in stated][:13] == [
        MAX_BYTES >> 20,
        MAX_ENTRIES,
        files.MAX_CHARACTERS,
        files.MAX_VALUES,
        MAX_NAME,
        values.MAX_TEXT,
        values.MAX_LIST,
        files.MAX_NESTING,
        values.MAX_DICE,
        values.MAX_SIDES,
        values.MAX_NUMBER,
        triggers.MAX_DEPTH,
        triggers.MAX_LANDINGS,
    ]


def test_the_fault_is_worded_as_shown():
    with pytest.raises(BadPack) as refusal:
        read_pack('[spell."rime grip"]\neffects = { id = "rimed", lats = "1 hour" }')
    assert f"`{refusal.value}`" in PAGE


def duel(*features, spells=""):
    """Ana, a wizard, against Dummy. Every d20 shows 10 and every other die 2."""
    s = Skirmish(ruleset=taught("\n".join(EXAMPLES)))
    s.hero("Ana", "wizard", 5, spells=spells, attack=("Poke", 5, "6"))
    s.dummy(sheet={"features": features, "shield": True})
    s.d20(10)
    for sides in (4, 6, 8):
        s.faces(sides, 2)
    return s


@pytest.mark.parametrize(
    ("spell", "wounds"),
    [("grave knell", 4), ("cinder burst", 6), ("rime grip", 4), ("fireball", 12)],
)
def test_a_spell_deals_its_damage(spell, wounds):
    s = duel(spells=spell)
    s.declare("Ana", spell, "Dummy")
    s.round()
    assert s.wounds("Dummy") == wounds


def test_a_spells_condition_is_played():
    s = duel(spells="rime grip")
    s.declare("Ana", "rime grip", "Dummy")
    s.round()
    assert speed(s["Dummy"]) == 15


def test_the_modifiers_are_played():
    s = duel("grave warden")
    s.hp("Dummy", "-10", "necrotic")
    assert (armor_class(s["Dummy"], s.rules), s.wounds("Dummy")) == (11, 5)


def test_the_triggers_are_played():
    s = duel("thorn hide", "roll with it")
    s.react("Dummy", "roll with it", "always")
    s.declare("Ana", "Poke", "Dummy")
    s.round()
    assert (s.wounds("Ana"), s.wounds("Dummy")) == (2, 4)


def test_the_action_is_played_and_paid_for():
    s = duel("ember wand")
    s.d20(1)
    s.declare("Dummy", "ember wand", "Ana")
    s.round()
    assert (s.wounds("Ana"), s["Dummy"].spent) == (6, {"Ember Wand": 1})


async def test_the_command_teaches_the_spell(table):
    [command] = re.findall(r"(?m)^/homebrew add .*", PAGE)
    await table.play("gm: /campaign new")
    said = await table.play(f"gm: {command}")
    assert "Wisdom save or 1d8 necrotic" in said
