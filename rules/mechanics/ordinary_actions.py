"""The actions that anyone has, on which features build."""

from rules.model import Action, Aim, Cost, Source, Tag


def basic(name: str, script: str, aim: Aim, *tags: Tag, cost: Cost = Cost.ACTION) -> Action:
    reach = 0 if aim is Aim.SELF else 5
    return Action(name, Source.BASIC, cost, aim, reach=reach, tags=frozenset(tags), script=script)


DASH = basic("Dash", "dash", Aim.SELF, Tag.DASH, Tag.STANCE)
DISENGAGE = basic("Disengage", "dash", Aim.SELF, Tag.DISENGAGE, Tag.STANCE)
DODGE = basic("Dodge", "dodging", Aim.SELF, Tag.STANCE)
HIDE = basic("Hide", "hide", Aim.SELF)
HELP = basic("Help", "help", Aim.ALLY)
SEARCH = basic("Search", "search", Aim.SELF)
SHOVE = basic("Shove", "shove", Aim.ENEMY, Tag.STRIKE)
MOUNT = basic("Mount", "mount", Aim.ALLY, cost=Cost.FREE)
DISMOUNT = basic("Dismount", "dismount", Aim.SELF, cost=Cost.FREE)
BY_NAME = {each.name: each for each in (DASH, DISENGAGE, DODGE, HIDE, HELP, SEARCH, SHOVE)}
