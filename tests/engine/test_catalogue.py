"""Entries and scripts find each other by name, so a misspelling would silently do nothing."""

import ast
from pathlib import Path

import pytest

import rules
from rules.mechanics.catalogue import SCRIPTS, ids_in
from rules.mechanics.hooks import Feature
from rules.model import KNOWS
from rules.packs import built_in
from rules.packs.checking import faults_of, parts_of, spells_in
from rules.terms import Edition

RULESETS = [built_in(edition) for edition in Edition]
IDS = {name for ruleset in RULESETS for name in ids_in(ruleset)}

# The hooks of a script that performs an action or finishes a payload, and that no one has.
OF_ACTIONS = {
    "vet",
    "doubt",
    "form",
    "perform",
    "land",
    "after_save",
    "passes_over",
    "inflicts",
    "makes_check",
}


@pytest.fixture(scope="module")
def nodes():
    sources = (path.read_bytes() for path in Path(rules.__file__).parent.rglob("*.py"))
    return [node for source in sources for node in ast.walk(ast.parse(source))]


def spelt_out(nodes, function, position):
    """The literals that the rules pass to a function, in one position."""
    return {
        argument.value
        for node in nodes
        if isinstance(node, ast.Call)
        and function in (getattr(node.func, "id", None), getattr(node.func, "attr", None))
        for argument in node.args[position : position + 1]
        if isinstance(argument, ast.Constant)
    }


@pytest.mark.parametrize("ruleset", RULESETS, ids=list(Edition))
def test_the_built_in_packs_pass_the_checks_of_any_other(ruleset):
    assert [str(f) for entry in ruleset for f in faults_of(entry, ruleset.passives)] == []
    taught = {name for entry in ruleset for _, name in spells_in(entry)}
    assert {name for name in taught if not ruleset.find_spell(name)} == set()


def test_every_name_that_is_looked_for_can_be_had(nodes):
    askers = {"has": 1, "effect": 0, "remove_effects": 2, "Effect": 0}
    wanted = {name for asker in askers.items() for name in spelt_out(nodes, *asker)}
    assert "no reactions" in wanted
    assert wanted - set(IDS) == {"thinks itself hidden"}


def test_every_script_that_a_pack_names_is_there():
    named = set()
    for entry in (entry for ruleset in RULESETS for entry in ruleset):
        named |= {entry.key} if entry.script is True else set()
        for _, part in parts_of(entry):
            named |= {
                v for k, v in part.stated.items() if k in ("rider", "script") and isinstance(v, str)
            }
    assert named - set(SCRIPTS) == set()


def test_every_script_that_a_creature_can_have_is_named_by_its_entry():
    unnamed = []
    for name, script in SCRIPTS.items():
        own = {
            hook for hook in vars(Feature) if hook in vars(script) and callable(vars(script)[hook])
        }
        entries = (each.passives.get(name) or each.performers.get(name) for each in RULESETS)
        scripted = any(entry and entry.script for entry in entries)
        if own - OF_ACTIONS and not name.startswith(KNOWS) and not scripted:
            unnamed.append(name)
    lasting = {n for each in RULESETS for n, spell in each.performers.items() if spell.script}
    by_another_name = {entry.script for each in RULESETS for entry in each}
    assert set(unnamed) - lasting - by_another_name == {"anyone"}


def test_no_script_of_2024s_has_the_name_of_a_2014_entry():
    """It would be found by that name, and so play in a 2014 campaign too."""
    revised = {name for name, script in SCRIPTS.items() if "revised" in script.__module__}
    assert revised
    assert revised & {*built_in().passives, *built_in().spells} == set()


def test_every_method_of_a_script_is_a_hook_or_is_called(nodes):
    defined = {name for script in SCRIPTS.values() for name in dir(script)}
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert defined - {*dir(Feature), *read} == set()
