"""Entries find each other by name, so a misspelling would do nothing, and say nothing."""

import ast
from pathlib import Path

import pytest

import rules.features
from rules.characters import Build, progression
from rules.mechanics.catalogue import CATALOGUE
from rules.mechanics.hooks import Feature
from rules.mechanics.status import SRD_CONDITIONS
from rules.model import ClassLevel

IMPLIED = {name for feature in CATALOGUE.values() for name in feature.implies}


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


def class_features():
    builds = [
        Build("Ana", (ClassLevel(name, 20, subclass),))
        for name in progression.CLASS_NAMES
        for subclass in ("", *progression.SUBCLASSES.get(name, ()))
    ]
    return {feature for build in builds for feature in progression.features_of(build)}


def test_every_name_that_is_looked_for_can_be_had(nodes):
    askers = {"has": 1, "effect": 0, "remove_effects": 2}
    wanted = {name for asker in askers.items() for name in spelt_out(nodes, *asker)}
    on_sheets = {*class_features(), *progression.CHOOSABLE}
    as_effects = {*SRD_CONDITIONS, *spelt_out(nodes, "Effect", 0)}
    assert "no reactions" in wanted
    assert wanted - {*CATALOGUE, *IMPLIED, *on_sheets, *as_effects} == set()


def test_every_name_that_is_implied_is_looked_for(nodes):
    in_sets = {
        node.left.value
        for node in nodes
        if isinstance(node, ast.Compare) and isinstance(node.left, ast.Constant)
    }
    assert IMPLIED - {*CATALOGUE, *SRD_CONDITIONS, *spelt_out(nodes, "has", 1), *in_sets} == set()


def test_every_method_of_an_entry_is_a_hook_or_is_called(nodes):
    defined = {name for feature in CATALOGUE.values() for name in dir(feature)}
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert defined - {*dir(Feature), *read} == set()


def test_every_feat_can_be_chosen():
    feats = {n for n, feature in CATALOGUE.items() if feature.__module__ == "rules.features.feats"}
    not_feats = {"halted", "noisy armor", "rattled by a mage slayer"}
    assert feats - set(progression.CHOOSABLE) == not_feats
