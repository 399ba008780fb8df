"""Nothing that a release could store is lost to a rename, or quietly becomes a default."""

import json
import os
import re
import shutil
import subprocess
import sys
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from bot import formats
from bot.formats import FORMAT
from bot.formats.released import Release
from bot.formats.steps import ID_FIELDS, Step
from bot.formats.upgrades import UPGRADES
from bot.store import codec, history
from bot.store.damage import Damaged
from rules import content
from rules.characters import Build
from rules.engine.ids import entry_ids
from rules.model import Action, ClassLevel, Creature, Effect, Fight, HouseRules, Vitals
from rules.packs import built_in, pack_from
from rules.terms import Edition
from tests.support import stored_forms
from tests.support.stored_forms import RELEASED_FORMATS, lost_fields, lost_ids

ROOT = Path(__file__).parents[2]
BUILD = Build("Ana", (ClassLevel("fighter", 3),))
FIRST_VITALS = """{"wounds":3,"temp_hp":0,"spent":{"Ki":1},"choices":{},"double":null,"effects":[
{"name":"%s","source":null,"rounds":4,"until_next_turn":false,"repeat_save":null,"escape_dc":null,
"ongoing":null,"casting":null,"tied_to":"","ripe":false,"amount":0,"detail":"","subjects":[]}]}"""


def resealed(text, old, new):
    """What another release would have written, with a true checksum."""
    rest = text[len('{"crc":"12345678",') :].replace(old, new)
    return f'{{"crc":"{zlib.crc32(rest.encode()):08x}",{rest}'


def cause(read, stored):
    with pytest.raises(Damaged) as damage:
        read(stored)
    return damage.value.cause


@pytest.fixture
def step(monkeypatch):
    """An upgrade from format 1 that is run before the real one."""
    extra, real = Step(), UPGRADES[1].apply
    monkeypatch.setattr(UPGRADES[1], "apply", lambda *at: real(*at[:2], extra.apply(*at)))
    return extra


@pytest.mark.parametrize("number", RELEASED_FORMATS)
def test_every_released_field_and_enum_value_can_still_be_read(number):
    assert lost_fields(number) == []


@pytest.mark.parametrize("number", RELEASED_FORMATS)
def test_every_released_id_is_still_known_or_has_an_alias(number):
    assert lost_ids(number) == []


def test_a_release_freezes_the_fields_of_homebrew_and_notices_one_that_goes(monkeypatch):
    frozen = stored_forms.described("next")
    frozen["$defs"]["PackSpell"]["properties"]["no_such_field"] = {"type": "boolean"}
    release = Release("next", {"homebrew": frozen["roots"]["homebrew"]}, frozen["$defs"], {})
    monkeypatch.setattr(stored_forms.formats, "release", lambda number: release)
    assert lost_fields(FORMAT) == ["homebrew: PackSpell.no_such_field"]


def test_every_earlier_format_is_frozen():
    assert set(UPGRADES) == set(range(1, FORMAT)) <= set(RELEASED_FORMATS)


def test_every_field_that_is_said_to_hold_ids_exists():
    releases = [stored_forms.formats.release(n).shapes for n in RELEASED_FORMATS]
    releases.append(stored_forms.described("next")["$defs"])
    fields = {
        (n, f) for shapes in releases for n in shapes for f in shapes[n].get("properties", ())
    }
    assert {(shape, field) for shape in ID_FIELDS for field in ID_FIELDS[shape]} <= fields


@pytest.mark.parametrize(
    ("name", "noticed"),
    [
        ("blessed", "entry: blessed"),
        ("repeat_save", "vitals: effects.0.repeat_save"),
        ("readied", "fight: creatures.0.readied"),
        ("summoned_by", "fight: creatures.0.summoned_by"),
    ],
)
def test_a_rename_throughout_the_source_is_noticed(name, noticed, tmp_path):
    # With their caches, so that only what changes is compiled, but not the drafts of those.
    drafts = shutil.ignore_patterns("*.pyc.*", "*-*." + "[0-9a-f]" * 32)
    for package in ("rules", "bot"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=drafts)
    renamed = re.sub(r"\w+", r"\g<0>_anew", name)
    for file in (*tmp_path.rglob("*.py"), *tmp_path.rglob("*.toml")):
        if file.name != "upgrades.py" and name in (text := file.read_text()):
            file.write_text(re.sub(rf"(?<!\w){name}(?!\w)", renamed, text))
    check = (
        "from tests.support.stored_forms import *; print(*lost_ids(1), *lost_fields(1), sep='|')"
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))}
    lost = subprocess.check_output([sys.executable, "-c", check], cwd=tmp_path, env=env, text=True)
    assert noticed in lost.strip().split("|")


def test_a_rewrite_reaches_its_class_wherever_that_is_stored(step):
    step.rename_field("Effect", "amount", "stray")
    places = {re.sub(r"\.\d+", "", place) for place in lost_fields(1)}
    assert places >= {
        "fight: creatures.effects.stray",
        "fight: departed.true_form.actions.payloads.severe.stray",
        "fight: creatures.double.sheet.actions.payloads.effects.stray",
        "sheet: actions.payloads.effects.stray",
        "undo step: vitals.effects.stray",
        "vitals: effects.stray",
    }


def test_an_alias_is_followed_in_values_and_in_keys(step):
    step.rename_id("entry", "blessed", "baned")
    step.rename_id("resource", "Ki", "Focus")
    vitals = codec.VITALS.load(FIRST_VITALS % "blessed")
    assert (vitals.effects[0].name, vitals.spent) == ("baned", {"Focus": 1})


def test_an_effect_that_has_gone_is_an_error_and_does_not_go_inert(step):
    step.rename_id("entry", "blessed", "gone")
    assert "'gone'" in cause(codec.VITALS.load, FIRST_VITALS % "blessed")


def test_a_gms_label_loads_and_stays_a_label_when_its_name_is_taken(monkeypatch):
    assert codec.VITALS.load(FIRST_VITALS % "soaking wet").effects[0].name == "soaking wet"
    taken = entry_ids() | {"soaking wet"}
    monkeypatch.setattr("bot.store.labels.entry_ids", lambda: taken)
    assert codec.VITALS.load(FIRST_VITALS % "soaking wet").effects[0].name == "soaking wet (label)"


@pytest.fixture(scope="module")
def this_release():
    frozen = stored_forms.described("this")
    ids = {kind: frozenset(names) for kind, names in frozen["ids"].items()}
    return Release("this", frozen["roots"], frozen["$defs"], ids)


@pytest.fixture
def move_on(monkeypatch, this_release):
    """Call it to become a release with the next format, whose upgrade it returns."""

    def move_on():
        monkeypatch.setitem(UPGRADES, FORMAT, Step())
        monkeypatch.setattr(formats, "release", lambda number: this_release)
        monkeypatch.setattr(formats, "FORMAT", FORMAT + 1)
        monkeypatch.setattr(codec, "FORMAT", FORMAT + 1)
        return UPGRADES[FORMAT]

    return move_on


def test_the_next_format_still_tells_labels_from_homebrew_and_2024_effects(move_on, monkeypatch):
    ruleset = built_in(Edition.E2024).layered(pack_from({"condition": {"soggy": {}}}))
    vitals = Vitals(effects=tuple(map(Effect, ("blessed", "soggy", "vexed", "on fire", "muddy"))))
    wolf = Creature(1, "Wolf", content.monster("wolf"), "foes", 9, effects=vitals.effects)
    fight = Fight(creatures=(wolf,)).under(HouseRules(edition=Edition.E2024, ruleset=ruleset))
    text, snapshot = codec.VITALS.dump(vitals, ruleset), codec.pack_fight(fight)
    move_on().rename_id("entry", "vexed", "irked")
    taken = entry_ids() | {"muddy"}
    monkeypatch.setattr("bot.store.labels.entry_ids", lambda: taken)
    ruleset = ruleset.layered(pack_from({"condition": {"on fire": {}}}))
    expected = ["blessed", "soggy", "irked", "on fire (label)", "muddy (label)"]
    for held in (
        codec.VITALS.load(text, ruleset),
        *codec.unpack_fight(snapshot, ruleset).creatures,
    ):
        assert [effect.name for effect in held.effects] == expected


def test_the_next_format_does_not_take_an_unlisted_name_for_a_label(move_on):
    text = resealed(codec.VITALS.dump(Vitals(effects=(Effect("blessed"),))), "blessed", "hallowed")
    move_on()
    assert "'hallowed'" in cause(codec.VITALS.load, text)


def test_a_feat_that_was_only_a_name_does_not_become_a_condition():
    sheet = {
        "name": "Ana",
        "scores": [10] * 6,
        "max_hp": 9,
        "ac": 10,
        "classes": [{"name": "fighter", "level": 2, "subclass": ""}],
        "features": ["action surge", "ethereal", "inspiration", "lucky", "juggler"],
    }
    assert codec.SHEET.load(json.dumps(sheet)).features == ("action surge", "lucky", "juggler")


def test_labels_are_kept_wherever_effects_are():
    vitals = Vitals(effects=(Effect("on fire"),))
    assert codec.VITALS.load(codec.VITALS.dump(vitals)) == vitals
    effects = history.Effects("/hp", vitals={1: (Vitals(), vitals)})
    assert history.EFFECTS.load(history.EFFECTS.dump(effects)) == effects
    wolf = Creature(1, "Wolf", content.monster("werewolf"), "foes", 9, effects=vitals.effects)
    assert codec.unpack_fight(codec.pack_fight(Fight(creatures=(wolf,)))).creatures == (wolf,)


@pytest.mark.parametrize(
    ("form", "value", "old", "new"),
    [
        (codec.BUILD, BUILD, "feats", "talents"),
        (codec.BUILD, BUILD, "subclass", "archetype"),
        (codec.RULES, HouseRules(), "final_orders", "last_orders"),
        (codec.RULES, HouseRules(off=frozenset({"S9"})), "S9", "S99"),
        (codec.VITALS, Vitals(effects=(Effect("blessed"),)), "blessed", "hallowed"),
        (history.EFFECTS, history.Effects("/hp"), "seconds", "minutes"),
    ],
)
def test_an_unknown_field_or_id_is_an_error_that_names_it(form, value, old, new):
    assert form.load(form.dump(value)) == value
    assert new in cause(form.load, resealed(form.dump(value), old, new))


def test_an_unknown_script_is_an_error():
    sheet = replace(content.monster("goblin"), actions=(Action("Vanish", script="no such"),))
    assert "'no such'" in cause(codec.SHEET.load, codec.SHEET.dump(sheet))
    snapshot = codec.pack_fight(Fight(creatures=(Creature(1, "Goblin", sheet, "foes", 7),)))
    assert "'no such'" in cause(codec.unpack_fight, snapshot)


def test_a_newer_format_is_told_from_damage():
    newer = resealed(codec.BUILD.dump(BUILD), f'"format":{FORMAT}', f'"format":{FORMAT + 1}')
    with pytest.raises(Damaged, match="newer release"):
        codec.BUILD.load(newer)


def test_a_released_format_is_never_frozen_again_with_other_contents(tmp_path, monkeypatch):
    monkeypatch.setattr(stored_forms, "FOLDER", tmp_path)
    file = stored_forms.freeze("7.0.0")
    assert json.loads(stored_forms.freeze("7.0.1").read_text())["version"] == "7.0.0"
    file.write_text(file.read_text().replace('"blessed", ', ""))
    with pytest.raises(SystemExit, match="Add a Step"):
        stored_forms.freeze("7.1.0")
