"""Ana against a dummy, for trying one class feature at a time."""

import re

from rules.mechanics import repertoire
from rules.model.commands import ChangeCounter, PassTime, Rest, Roll
from rules.terms import Edition
from tests.support.fight import Skirmish

# +3 in everything, so that a feature's numbers do not depend on the class's usual scores.
SIXTEENS = "16 16 16 16 16 16"


class Duel(Skirmish):
    """Every d20 shows 10 and every other die 2, until a test says otherwise."""

    def __init__(
        self, classes, level, *, ground=None, off=(), foe=None, edition=Edition.E2014, **options
    ):
        super().__init__(ground, off=off, reload=True, edition=Edition(edition))
        self.hero(
            "Ana", classes, level, **{"scores": SIXTEENS, "at": "A1" * bool(ground)} | options
        )
        self.dummy(**{"at": "B1" * bool(ground)} | (foe or {}))
        for sides in (4, 6, 8, 10, 12):
            self.faces(sides, 2)
        self.d20(10)

    def act(self, action="", target="Dummy", **draft):
        """A whole round of that order, with its story."""
        self.declare("Ana", action, target, **draft)
        return self.round()

    def dealt(self, action="", **draft):
        before = self.wounds("Dummy")
        self.act(action, **draft)
        return self.wounds("Dummy") - before

    def taken(self, action="Slam", target="Ana"):
        """What a round of the dummy's attack costs its target."""
        before = self[target].hp
        self.declare("Dummy", action, target)
        self.round()
        return before - self[target].hp

    def left(self, resource, who="Ana"):
        return repertoire.left(self.scene, self[who], resource)

    def spend(self, resource, amount):
        return self.do(ChangeCounter(resource, f"-{amount}", "Ana"))

    def wait(self, seconds):
        return self.do(PassTime(seconds))

    def rest(self, kind):
        return self.do(Rest(kind))

    def roll(self, kind, what, dc=None, who="Ana"):
        return self.do(Roll(kind, what, dc, who=who))


def revised(classes, level, **options):
    """A duel under the rules of 2024."""
    return Duel(classes, level, edition=Edition.E2024, **options)


def blows(story):
    """Its lines that are attacks."""
    return re.findall(r"(?m)^[\w ]+ → .*", story)
