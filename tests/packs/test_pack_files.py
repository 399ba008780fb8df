"""A pack's text is read, or refused with its entry and field in plain words."""

import random
import re
from contextlib import suppress

import pytest

from rules.packs import BadPack, built_in, pack_from, pack_of, plain, read_pack, write_pack
from rules.refusals import Refusal
from tests.support.packs import Inventor, damaged

SPELL = "[spell.zap]\nlevel = 1\n"
FEAT = "[feature.knack]\n"
PYDANTIC = re.compile(r"Input should|should (be|have)|function-|Value error|after validation")


def played(text):
    return built_in().layered(read_pack(text))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            SPELL + 'damge = "1d6"',
            "spell.zap, damge: there is no such field. Did you mean “damage”?",
        ),
        (
            SPELL + "damage = { dce = 1 }",
            "damage.1.dce: there is no such field. Did you mean “dice”",
        ),
        (
            FEAT + 'modifiers = { on = "ac", add = 1, when = { me = { wonded = true } } }',
            "modifiers.1.when.1.me.wonded: there is no such field. Did you mean “wounded”?",
        ),
        (SPELL + "healing = true", "healing.dice: it must be a whole number, or text, in quotes."),
        (SPELL + "int = 3", "spell.zap, int: there is no such field"),
        (SPELL + 'save = "wisdom"', "Did you mean “wis”?"),
        (SPELL + 'range = "60 feet"', 'range: it must be a whole number, or "self" or "touch".'),
        (SPELL + 'concentration = "often"', "concentration: it must be true or false."),
        (SPELL + "area = { size = 10 }", "spell.zap, area.shape: it is missing."),
        (SPELL + 'effects = "soden"\n[condition.sodden]', "Did you mean “sodden”?"),
        (SPELL + "script = true", "spell.zap, script: only built-in packs can use it."),
        ("[spell.sleep]\ndamage = []", "spell.sleep, damage: the bot's own code for this spell"),
        ("[spells.zap]", "Did you mean “spell”?"),
        ("[spell]\nlevel = 1", 'begin each entry with a line such as [spell."its name"]'),
        ("[spell.zap]", "spell.zap, level: it is missing"),
        (FEAT + "[feature.Knack]", "feature.Knack: the pack has another entry of that name."),
        (SPELL + "save = wis", 'Line 3, “save = wis”: text needs "quotes"'),
        ("[spell.ice knife]", "as does a name with a space in it"),
        (SPELL + "level = 2", "Line 3, “level = 2”: it is given twice."),
    ],
)
def test_a_fault_is_named(text, fault):
    with pytest.raises(Refusal, match=re.escape(fault)):
        played(text)


def test_a_scripted_spell_can_have_other_dice_or_be_replaced():
    assert played('[spell.sleep]\ndamage = "9d8"').spells["sleep"].damage[0].dice == "9d8"
    assert not played("[spell.sleep]\nreplaces = true\nlevel = 1").spells["sleep"].script


def test_every_fault_is_kept_though_few_are_shown():
    with pytest.raises(BadPack, match=r"And 12 more\.$") as refusal:
        read_pack("".join(f"[spell.s{n}]\nlevel = 10\n" for n in range(20)))
    assert [fault.entry for fault in refusal.value.faults] == [f"spell.s{n}" for n in range(20)]


LIMITS = {
    "8,000,000": lambda: "#" * 8_000_001,
    "5,001 entries": lambda: "".join(f"[item.i{n}]\n" for n in range(5001)),
    "500,000 values": lambda: SPELL + f"aliases = [{'1,' * 1_000_000}]",
    "aliases: it lists over 24": lambda: SPELL + f"aliases = {['a'] * 25}",
    "zap: it lists over 100": lambda: SPELL + "".join(f"f{n} = 1\n" for n in range(100)),
    "its name is over 60": lambda: f"[item.{'a' * 61}]",
    "text: it is over 8,000": lambda: SPELL + f"text = '{'a' * 8001}'",
    "over 100 dice": lambda: SPELL + "damage = '60d6+41d4'",
    "over 100 sides": lambda: SPELL + "damage = '1d101'",
    "at most 10,000": lambda: SPELL + "push = 10001",
    "too long to read": lambda: SPELL + f"push = {'9' * 5000}",
    "also: it nests over 16": lambda: SPELL + f"also = {'[' * 20}{']' * 20}",
    "brackets over 16": lambda: SPELL + f"also = {'[' * 5000}",
    "tables over 16": lambda: f"{'a.' * 500_000}b = 1",
    "its tables over": lambda: "a = { " + "'a' . " * 500_000 + "b = 1 }",
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_pack_past_a_limit_is_refused(limit):
    with pytest.raises(Refusal, match=limit):
        read_pack(LIMITS[limit]())


def test_json_is_held_to_the_same_number_of_values():
    full = {"aliases": [["a"] * 24] * 24}
    with pytest.raises(Refusal, match="500,000 values"):
        pack_from({"item": {f"i{n}": full for n in range(1000)}})


def test_a_pack_at_the_limits_is_read():
    fields = f"aliases = {['a'] * 24}\ntext = '{'a' * 8000}'\ndamage = '100d100+10000'\n"
    others = "".join(f"[item.i{n}]\n" for n in range(1998))
    assert len(list(read_pack(f"{SPELL}{fields}[item.{'a' * 60}]\n{others}").entries)) == 2000


def test_the_built_in_entries_are_written_and_read_back_the_same():
    pack = pack_of(built_in())
    assert read_pack(write_pack(pack)).model_dump() == pack.model_dump()


@pytest.mark.parametrize("seed", range(12))
def test_any_sound_pack_is_written_and_read_back_the_same(seed):
    pack = Inventor(random.Random(seed)).pack()
    built_in().layered(pack)
    again = read_pack(write_pack(pack))
    assert again == pack
    assert plain(again) == plain(pack)


@pytest.mark.parametrize("seed", range(8))
def test_damaged_data_is_refused_in_plain_words_or_else_is_sound(seed):
    rng = random.Random(seed)
    tables, refusals = Inventor(rng).tables(), []
    for _ in range(60):
        try:
            pack = pack_from(damaged(tables, rng))
            built_in().layered(pack)
        except BadPack as refusal:
            refusals.append(refusal)
        else:
            assert read_pack(write_pack(pack)) == pack
    assert len(refusals) > 30
    for refusal in refusals:
        assert all(fault.entry and fault.why for fault in refusal.faults)
        assert not PYDANTIC.search(str(refusal).encode().decode())


@pytest.mark.parametrize("seed", range(4))
def test_damaged_text_raises_nothing_but_a_refusal(seed):
    rng = random.Random(seed)
    text, read = write_pack(Inventor(rng).pack()), 0
    for _ in range(80):
        at, other = rng.randrange(len(text)), rng.randrange(len(text))
        patch = rng.choice([*"\"'[]{}=,.#\\\n\0“9-", "", "nan", text[other : other + 30]])
        with suppress(Refusal):
            played(text[:at] + patch + text[at + rng.choice((0, 1, 20)) :])
            read += 1
    assert 0 < read < 60
