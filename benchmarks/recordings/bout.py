"""One fight, played through the engine and written down as it goes."""

import re
from collections import Counter
from dataclasses import fields, replace

from benchmarks.recordings import folders
from benchmarks.recordings.luck import Luck
from rules import engine, views
from rules.characters import Build, checked, sheet_of
from rules.content import monster
from rules.dice import Dice
from rules.grid import Grid
from rules.model import Actor, Audience, Choice, Creature, Draft, HouseRules, Prompt, Sheet
from rules.model import commands as c
from rules.refusals import Refusal
from rules.views.types import PanelView

GM = Actor(1, gm=True)
_MOST_STEPS = 150  # in a round
_MENU = re.compile(r" (Choose from|Did you mean) .*")  # it grows with every new spell or option


class Bout:
    def __init__(self, name: str) -> None:
        self._name = name
        self.luck = Luck(name)
        self.dice = Dice(self.luck.number("dice"))
        self.fight = engine.start("Recording", HouseRules())
        self.willing = 0.8  # how often a question is sure to be answered with a yes
        self._play: list[str] = []
        self._states: list[str] = []
        self._panels: list[str] = []
        self._asked: Counter[int | None] = Counter()

    @property
    def lines(self) -> list[str]:
        """The play comes first, so that a difference in it is the first to be found."""
        return [*self._play, *self._states, *self._panels]

    def reseed(self, topic: str) -> None:
        """Starts a part of the fight whose luck owes nothing to the parts before it."""
        self.luck = Luck(self._name).of(topic)
        self.dice = Dice(self.luck.number("dice"))
        self._asked.clear()

    def write(self, kind: str, text: str) -> None:
        self._play.append(f"{kind} | {text}".replace("\n", " ⏎ "))

    def do(self, command: c.Command, actor: Actor = GM) -> bool:
        """Whether it was carried out."""
        self.write(folders.COMMAND, _told(command))
        counter = self.dice.counter
        try:
            self.fight, events = engine.apply(self.fight, actor, command, self.dice)
        except Refusal as refusal:
            self.dice.counter = counter
            self.write(folders.REFUSED, _MENU.sub("", str(refusal)))
            return False
        for event in events:
            if event.text:
                brief = f" | in brief: {event.brief}" if event.brief not in ("", event.text) else ""
                self.write(event.kind, f"{_heard_by(event.audience)} | {event.text}{brief}")
        return True

    # Setting up.

    def start(self, ground: str | None, rules: HouseRules) -> None:
        self.fight = engine.start("Recording", rules, Grid.parse(ground) if ground else None)

    def hero(self, build: Build, at: str = "") -> None:
        member = 100 + sum(build.name.encode())
        sheet = sheet_of(checked(build, self.fight.rules.ruleset), self.fight.rules)
        self.do(c.Join(member, member, sheet, at=self._square(at)), Actor(member))

    def monster(self, kind: str, name: str, at: str = "", hp: int = 0, side: str = "foes") -> None:
        sheet = monster(kind)
        sheet = replace(sheet, name=name, max_hp=max(hp, sheet.max_hp))
        self.do(c.AddMonsters(sheet, 1, side, self._square(at)))

    def react(self, name: str, *choices: Choice) -> None:
        """Gives each of its reactions one of these standing choices."""
        for reaction in sorted(view.name for view in views.reaction_views(self.fight, GM, name)):
            choice = self.luck.of(name, reaction).pick("choice", choices)
            self.do(c.SetReaction(reaction, choice, name))

    def _square(self, at: str) -> str:
        return at if self.fight.grid else ""

    # Looking.

    def find(self, name: str) -> Creature | None:
        return next((each for each in self.present() if each.name == name), None)

    def present(self) -> list[Creature]:
        return [each for each in self.fight.creatures if not each.effect("dismissed")]

    def standing(self) -> list[Creature]:
        return [each for each in self.present() if each.hp > 0]

    def panel(self, name: str) -> PanelView:
        return views.panel_view(self.fight, GM, name)

    def note_panel(self, name: str) -> None:
        panel = self.panel(name)
        lines = [
            f"{a.name} ({a.cost}, {a.aim}, {a.most_targets}) {a.summary} {sorted(a.using)}"
            for a in panel.actions
            if a.source != "basic"
        ]
        lines += [f"{counter} {most}" for counter, (_, most) in panel.resources.items()]
        lines += [f"left to the GM: {trait}" for trait in panel.traits]
        self._panels += (f"{folders.PANEL} | {name}: {line}" for line in sorted(lines))

    def note_state(self) -> None:
        seen = {view.id: view for view in views.fight_view(self.fight, GM).creatures}
        for each in self.present():
            who, view = f"round {self.fight.round}, {each.name}", seen[each.id]
            spent = sorted((name, count) for name, count in each.spent.items() if count)
            self._states.append(
                f"{folders.NUMBERS} | {who}: {each.hp}+{each.temp_hp}/{view.max_hp} HP, "
                f"AC {view.ac}, at {each.space.name if each.space else '-'}, spent {spent}"
            )
            if each.effects or view.conditions:
                held = sorted(f"{effect.name} ({effect.lasts})" for effect in each.effects)
                self._states.append(
                    f"{folders.EFFECTS} | {who}: shown {sorted(view.conditions)}, held {held}"
                )

    # Playing.

    def declare(self, name: str, *drafts: Draft) -> bool:
        """The first of these that is accepted."""
        creature = self.find(name)
        if creature is None:
            return False
        actor = GM if creature.owner is None else Actor(creature.owner)
        return any(self.do(c.Declare(draft, name), actor) for draft in dict.fromkeys(drafts))

    def finish_round(self) -> None:
        number = self.fight.round
        for _ in range(_MOST_STEPS):
            agenda = self.fight.agenda
            if agenda is None and self.fight.round > number:
                self.note_state()
                return
            if agenda and agenda.prompt:
                self._answer(agenda.prompt)
            else:
                self.do(c.Resolve(anyway=True))
        raise RuntimeError(f"Round {number} does not end")

    def _answer(self, prompt: Prompt) -> None:
        labels = [option.label for option in prompt.options if not option.blanks]
        self.write(folders.PROMPT, f"{prompt.member} | {prompt.text} {labels} {list(prompt.facts)}")
        self._asked[prompt.member] += 1
        luck = self.luck.of("answer", prompt.member, self._asked[prompt.member])
        yeses = [label for label in labels if label.startswith("Yes")]
        willing = yeses and luck.chance("willing", self.willing)
        self.do(c.Answer(prompt.id, luck.pick("label", yeses if willing else labels)))


def _heard_by(audience: Audience) -> str:
    if audience.everyone:
        return "all"
    return ",".join(["gm"] * audience.gm + sorted(map(str, audience.members))) or "none"


def _told(value: object) -> str:
    """A command without its defaults, which a later version may have more of."""
    if isinstance(value, Sheet):
        return value.name
    if not isinstance(value, c.Command | Draft):
        return str(value)
    given = ((field, getattr(value, field.name)) for field in fields(value))
    parts = (
        f"{field.name}={_told(part)}"
        for field, part in given
        if part != field.default and field.name not in ("prompt", "vitals")
    )
    return f"{type(value).__name__}({'; '.join(parts)})"
