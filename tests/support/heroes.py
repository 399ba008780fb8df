"""Characters for tests, from the options of /character create."""

from rules.characters import Options, create, sheet_of
from rules.model import HouseRules
from rules.terms import Edition

ALL_ON = HouseRules()
REVISED = HouseRules(edition=Edition.E2024)


def without(*rules):
    return HouseRules(off=frozenset(rules))


def build(classes, level=None, name="Ana", rules=ALL_ON, **options):
    return create(Options(name=name, classes=classes, level=level, **options), rules)


def sheet(classes, level=None, rules=ALL_ON, **options):
    made_under = HouseRules(edition=rules.edition)
    return sheet_of(build(classes, level, rules=made_under, **options), rules)


def most(sheet):
    """The maximum of each of a sheet's counters."""
    return {resource.name: resource.most for resource in sheet.resources}


def action(sheet, name):
    return next(each for each in sheet.actions if each.name == name)


def numbers(sheet, name):
    """An attack's bonus and its damage."""
    attack = action(sheet, name)
    return attack.attack_bonus, attack.payloads[0].damage[0].dice
