"""The actions and counters that features put on a sheet."""

from rules.characters.hero import Hero
from rules.model import Action, Resource


def granted(hero: Hero, attacks: list[Action]) -> list[Action | Resource]:
    return []
