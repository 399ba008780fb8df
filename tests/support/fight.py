"""A fight played straight through the engine, in few enough words to read as a rule's case."""

from dataclasses import replace

import pytest

from bot.store import codec
from rules import engine, views
from rules.characters import Options, add_attack, add_spell, create, sheet_of
from rules.content import customised, monster
from rules.dice import Dice, Rig
from rules.grid import Grid
from rules.mechanics.scene import Scene
from rules.model import Actor, Choice, Draft, HouseRules, Kind
from rules.model import commands as c
from rules.refusals import Refusal
from rules.terms import Edition

GM = Actor(1, gm=True)


def open_ground(width=12, height=8):
    return "\n".join(["." * width] * height)


class Skirmish:
    """Every command goes through `engine.apply`. With `reload`, each is stored and loaded."""

    def __init__(self, ground=None, *, off=(), seed=1, reload=False, **settings):
        edition = Edition(settings.pop("edition", "2014"))
        self.rules = HouseRules(off=frozenset(off), edition=edition, **settings)
        grid = Grid.parse(ground) if isinstance(ground, str) and ground else ground or None
        self.fight = engine.start("Test", self.rules, grid)
        self.rig = Rig()
        self.dice = Dice(seed, rig=self.rig)
        self.reload = reload
        self.events = ()  # of the last command
        self.history = []
        self._before = []

    def do(self, command, actor=GM):
        """Returns the text of all its events, public or not."""
        before = (self.fight, self.dice.counter)
        self.fight, self.events = engine.apply(self.fight, actor, command, self.dice)
        if self.reload:
            self.fight = codec.unpack_fight(codec.pack_fight(self.fight)).under(self.fight.rules)
        if engine.is_undoable(before[0], command, self.fight):
            self._before.append(before)
        self.history += self.events
        return self.text

    def undo(self):
        earlier, self.dice.counter = self._before.pop()
        self.fight, self.events = engine.undo(self.fight, earlier)
        return self.text

    # Setting up.

    def hero(
        self, name="Ana", classes="fighter", level=3, *, at="", spells="", attack=None, **options
    ):
        """A character with a player of its own. `attack` is (name, bonus, damage[, range])."""
        level = None if any(ch.isdigit() for ch in classes) else level
        build = create(Options(name=name, classes=classes, level=level, **options), self.rules)
        build = add_spell(build, spells, self.rules.ruleset) if spells else build
        if attack:
            weapon, bonus, damage, feet = (*attack, 0)[:4]
            build = add_attack(build, weapon, bonus, damage, feet, self.rules.ruleset)
        member = 100 + sum(name.encode())
        self.do(c.Join(member, member, sheet_of(build, self.rules), at=at), Actor(member))

    def add(
        self, kind="goblin", count=1, *, at="", side="foes", hidden=False, sheet=None, **overrides
    ):
        """`overrides` are those of /fight add, and `sheet` holds changes to any other field."""
        found = monster(kind, self.rules.ruleset.edition)
        block = replace(customised(found, **overrides), **(sheet or {}))
        return self.do(c.AddMonsters(block, count, side, at, hidden))

    def dummy(self, name="Dummy", **options):
        """A big, dull target: 200 HP, AC 10, no modifiers, and Slam +0 for 5."""
        usual = {"hp": 200, "ac": 10, "scores": "10 10 10 10 10 10", "attack": "Slam +0 5"}
        return self.add("commoner", name=name, **(usual | options))

    def d20(self, *faces):
        """The next d20s show these faces, and the last one repeats."""
        self.rig.load(20, faces)

    def faces(self, sides, *faces):
        self.rig.load(sides, faces)

    # Playing.

    def player(self, name):
        """Whoever gives that creature, or that group, its orders."""
        owner = next((x.owner for x in self.fight.creatures if x.name == name), None)
        return GM if owner is None else Actor(owner)

    def declare(self, who, action="", target="", **draft):
        return self.do(c.Declare(Draft(action, target, **draft), who), self.player(who))

    def say(self, who, words):
        return self.do(c.Say(words, who), self.player(who))

    def react(self, who, reaction, choice):
        return self.do(c.SetReaction(reaction, Choice(choice), who), self.player(who))

    def resolve(self, anyway=True, step=False):
        """One wave. Anyone without an order Delays, which leaves the round open."""
        return self.do(c.Resolve(anyway=anyway, step=step))

    def round(self):
        """Resolve until the round ends or a question is asked. Returns the whole story."""
        number, told = self.fight.round, [self.resolve()]
        while self.fight.round == number and self.prompt is None:
            told.append(self.resolve())
        return "\n".join(told)

    def answer(self, option, *blanks, actor=GM):
        return self.do(c.Answer(self.prompt.id, option, blanks), actor)

    def hp(self, who, change, damage_type=""):
        return self.do(c.ChangeHp(who, change, damage_type))

    def condition(self, who, add="", remove="", rounds=None):
        return self.do(c.ChangeCondition(who, add, remove, rounds))

    def refused(self, method, *arguments, **options):
        """The refusal that `method(...)` meets."""
        with pytest.raises(Refusal) as refusal:
            method(*arguments, **options)
        return str(refusal.value)

    # Looking.

    def __getitem__(self, name):
        return next(creature for creature in self.fight.creatures if creature.name == name)

    @property
    def scene(self):
        return Scene(self.fight)

    @property
    def prompt(self):
        return self.fight.agenda and self.fight.agenda.prompt

    @property
    def text(self):
        return "\n".join(event.text for event in self.events if event.text)

    @property
    def report(self):
        """The last command's events, as the channel's report words them."""
        return "\n".join(event.text for event in views.report(views.heard_by(None, self.events)))

    @property
    def warnings(self):
        return "\n".join(event.text for event in self.events if event.kind is Kind.WARNING)

    def heard_by(self, name=None):
        """The last command's events, as that creature's player or else the channel gets them."""
        member = self.player(name) if name else Actor(0)
        return "\n".join(
            e.text for e in self.events if e.audience.includes(member.member, member.gm)
        )

    def view(self, name):
        """The creature as the GM sees it."""
        return next(v for v in views.fight_view(self.fight, GM).creatures if v.name == name)

    def conditions(self, name):
        return self.view(name).conditions

    def wounds(self, name):
        return self[name].sheet.max_hp - self[name].hp

    def square(self, name):
        return self[name].space.name
