"""Ana with some items, against a dummy."""

from rules.characters import add_spell, sheet_of
from rules.mechanics import belongings, repertoire
from rules.model import Actor, HouseRules, Inventory, Possession, Vitals
from rules.model.commands import Join
from tests.support.duel import Duel
from tests.support.heroes import build


class Armed(Duel):
    """A level 4 fighter with 16 in everything and no armour, unless a test says otherwise."""

    def __init__(self, *items, classes="fighter", level=4, reload=True, **options):
        self.inventory = Inventory(tuple(Possession(name, equipped=True) for name in items))
        super().__init__(classes, level, **{"armor": "none"} | options)
        self.reload = reload

    def hero(self, name, classes, level, *, at="", spells="", **options):
        if name != "Ana":
            return super().hero(name, classes, level, at=at, spells=spells, **options)
        made = build(classes, level, rules=HouseRules(edition=self.rules.edition), **options)
        made = add_spell(made, spells, self.rules.ruleset) if spells else made
        sheet = sheet_of(made, self.rules, self.inventory)
        vitals = Vitals(inventory=self.inventory)
        return self.do(Join(100, 100, sheet, vitals=vitals, at=at), Actor(100))

    @property
    def uses(self):
        """All that her items let her order, by name."""
        ana = self["Ana"]
        actions = {each.name: each for each in repertoire.actions(ana, self.rules) if each.item}
        return actions | {
            name: belongings.usual_spell(ana, name) for name in belongings.sources(ana)
        }
