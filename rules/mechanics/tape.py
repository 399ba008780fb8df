"""Rolls and answers, recorded so that a step can stop for a choice and then run again.

A step that needs an answer raises `Pause`. The engine throws away what the step had changed and
stores the tape. Once the answer is on the tape, the step runs from its start, and every roll that
it had made comes out the same. So the rules read straight through, and no coroutine holds a fight.
"""

import re
from collections.abc import Callable, Mapping

from rules.dice import Dice
from rules.model import Blank, Creature, Option, Prompt, Taped
from rules.names import quoted
from rules.refusals import Refusal, Unreadable

_MY_DICE = Option("Enter my dice", (Blank("The faces, in order"),))
_ROLL_FOR_ME = Option("Roll for me")


class Pause(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class WrongDice(Unreadable):
    """The faces that a player typed do not fit the roll. The question stays open."""


class Tape:
    def __init__(self, dice: Dice, new_id: Callable[[], int]) -> None:
        self.dice = dice
        self.entries: dict[str, Taped] = {}
        self.can_pause = False  # only a step of the agenda can; elsewhere the first option stands
        self._new_id = new_id
        self._seen: dict[str, int] = {}

    def start(self, entries: Mapping[str, Taped], can_pause: bool) -> None:
        self.entries, self._seen, self.can_pause = dict(entries), {}, can_pause

    def ask(self, creature: Creature, topic: str, text: str, options: tuple[Option, ...]) -> Taped:
        """The answer of the creature's player: the option's index, and any words typed."""
        if not self.can_pause:
            return Taped()
        key = self._key(f"{creature.id} asked {topic}")
        if key not in self.entries:
            raise Pause(Prompt(self._new_id(), text, options, creature.owner, key))
        return self.entries[key]

    def roll(
        self, creature: Creature, what: str, throw: Callable[[Dice], Taped], physical: bool
    ) -> Taped:
        if not self.can_pause:
            return throw(self.dice)
        typed = ""
        if physical and creature.owner is not None:
            question = f"{creature.name}: roll {what}."
            typed = self.ask(creature, what, question, (_MY_DICE, _ROLL_FOR_ME)).text
        key = self._key(f"{creature.id} rolled {what}")
        if key not in self.entries:
            self.entries[key] = _as_typed(typed, throw) if typed else throw(self.dice)
        return self.entries[key]

    def _key(self, topic: str) -> str:
        count = self._seen[topic] = self._seen.get(topic, 0) + 1
        return f"{topic} #{count}"


def _as_typed(typed: str, throw: Callable[[Dice], Taped]) -> Taped:
    if not re.fullmatch(r"[0-9]{1,7}([\s,;+]+[0-9]{1,7})*", typed.strip()):
        raise WrongDice(f"{quoted(typed)} is not a list of faces. Type them like 14 3.")
    try:
        return throw(Dice.scripted([int(face) for face in re.findall(r"[0-9]+", typed)]))
    except Refusal as misfit:
        raise WrongDice(f"{quoted(typed)} does not fit that roll. {misfit}") from misfit
