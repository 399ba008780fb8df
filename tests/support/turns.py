"""Rounds between Ana, her friend Bo and a Victim, for counting turns as turn order would."""

from dataclasses import replace

from rules.content import monster
from rules.model import Ability, Action, Damage, Payload, Save, Size
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground
from tests.support.spells import caster

# A push that never works still makes each blow a close call, so that initiative decides.
_BLOW = (Payload(damage=(Damage("2"),)), Payload(save=Save(Ability.CON, -99), push=5))
SLAM = Action("Slam", attack_bonus=30, reach=5, payloads=_BLOW)
DART = replace(SLAM, name="Dart", reach=0, range=120)


class Bout(Skirmish):
    """Ana at C3 and Bo at C4 face the Victim at D3, which fails every save and is always hit.

    Ana `wins` each contest with it, or loses. With None, she ties the first and loses the rest.
    """

    def __init__(self, ana, wins, *, mapped=True, victim=None, off=("S7",), edition="2014"):
        super().__init__(
            open_ground(40, 9) if mapped else None, off=off, reload=True, edition=edition
        )
        self.wins, self.mapped, self.stories = wins, mapped, []
        ana(self, self.at("C3"))
        sturdy = {"saves": dict.fromkeys(Ability, 30), "actions": (SLAM,)}
        self.dummy("Bo", at=self.at("C4"), side="party", hp=500, sheet=sturdy)
        feeble = {"saves": dict.fromkeys(Ability, -30), "actions": (SLAM, DART)}
        self.dummy("Victim", at=self.at("D3"), hp=900, ac=1, sheet=feeble | (victim or {}))
        if not mapped:
            self.do(c.SetCreature("Victim", engaged="Ana, Bo"))
        self.d20(10)
        for sides in (4, 6, 8, 10, 12):
            self.faces(sides, 2)

    def at(self, square):
        return square if self.mapped else ""

    def give(self, **orders):
        """Set the initiative, and give each order, as /declare's options, if it is asked for."""
        ties = self.wins is None and not self.stories
        first, second = ("Ana", "Victim") if self.wins else ("Victim", "Ana")
        for name, roll in ((first, 30), (second, 30 if ties else 20), ("Bo", 10)):
            if any(x.name == name and x.hp > 0 for x in self.fight.creatures):
                self.do(c.SetCreature(name, initiative=roll))
        for name, order in orders.items():
            if self.is_asked(name):
                self.declare(name, **order)

    def play(self, **orders):
        self.give(**orders)
        self.stories.append(self.round())
        return self.stories[-1]

    def is_asked(self, name):
        return self.view(name).status == "to declare"

    def rounds_with(self, start, words=""):
        """The rounds, from 1, with a line that starts so and has those words."""
        return [
            number
            for number, story in enumerate(self.stories, 1)
            if any(line.startswith(start) and words in line for line in story.split("\n"))
        ]


def mage(spell):
    return lambda s, at: caster(s, spell, at=at, max_hp=500, actions=(SLAM,))


def hero(classes, level, **options):
    usual = {"scores": "16 16 16 16 16 16", "hp": 500, "attack": ("Slam", 30, "1")}
    return lambda s, at: s.hero("Ana", classes, level, at=at, **usual | options)


def beast(kind):
    """A monster on the party's side, shrunk to fit Ana's square."""

    def add(s, at):
        actions, saves = (*monster(kind).actions, SLAM), dict.fromkeys(Ability, 30)
        changes = {"size": Size.MEDIUM, "actions": actions, "saves": saves}
        s.add(kind, name="Ana", at=at, side="party", hp=500, sheet=changes)

    return add
