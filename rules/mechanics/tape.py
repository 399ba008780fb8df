"""Rolls and answers, recorded so that a step can stop for a choice and then run again.

A step that needs an answer raises `Pause`. The engine throws away what the step had changed and
stores the tape. Once the answer is on the tape, the step runs from its start, and every roll that
it had made comes out the same. So the rules read straight through, and no coroutine holds a fight.

The tape can also hold answers for later steps. Those hold good only if the later rolls do not hang
on the earlier answers, so from a wave's first question on, a roll's dice are found by who makes it
and what for, and not by how many dice came before it.
"""

import re
from collections.abc import Callable
from hashlib import blake2b
from zlib import crc32

from rules.dice import Dice
from rules.model import Agenda, Blank, Creature, Option, Prompt, Taped, evolve
from rules.names import quoted
from rules.refusals import Refusal, Unreadable

Throw = Callable[[Dice], Taped]

_DICE_OPTIONS = (Option("Enter my dice", (Blank("The faces, in order"),)), Option("Roll for me"))
_FAR_OFF = 1 << 60  # a stretch of the dice's counter that counting up never reaches


class Pause(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class WrongDice(Unreadable):
    """The faces that a player typed do not fit the roll. The question stays open."""


def usual_answer(prompt: Prompt) -> int:
    """The first option that needs nothing typed."""
    return next(number for number, option in enumerate(prompt.options) if not option.blanks)


class Tape:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.entries: dict[str, Taped] = {}
        self.counts: dict[str, int] = {}
        self.salt: int | None = None
        self.absent: frozenset[int | None] = frozenset()  # members who give the usual answer
        self.can_pause = False  # only a step of the agenda can; elsewhere the first option stands
        self._seen: dict[str, int] = {}  # the counts that the step in hand has raised
        self._used: list[str] = []

    def load(self, agenda: Agenda) -> None:
        self.entries, self.counts, self.salt = dict(agenda.tape), dict(agenda.counts), agenda.salt

    def saved_in(self, agenda: Agenda) -> Agenda:
        return evolve(agenda, tape=dict(self.entries), counts=dict(self.counts), salt=self.salt)

    def begin_step(self) -> None:
        self._seen, self._used, self.can_pause = {}, [], True

    def finish_step(self) -> None:
        """It will not run again, so its entries are done with."""
        self.counts.update(self._seen)
        for key in self._used:
            self.entries.pop(key, None)

    def fix_dice(self) -> None:
        if self.salt is None:
            self.salt = self.dice.counter
            self.dice.counter += 1  # so that no later wave has the same

    def answered(self, creature: Creature, topic: str, text: str) -> Taped | None:
        """The answer to this very question, if it has been given."""
        if not self.entries or not self.can_pause:
            return None
        topic = f"{creature.id} asked {topic}"
        answer = self.entries.get(f"{topic} #{self._count(topic) + 1}")
        if answer is None or answer.gist not in (0, _gist(text)):
            return None
        self._key(topic)
        return answer

    def ask(self, creature: Creature, topic: str, text: str, shown: Prompt) -> Taped:
        """The answer of the creature's player: the option's index, and any words typed."""
        if answer := self.answered(creature, topic, text):
            return answer
        key, gist = self._key(f"{creature.id} asked {topic}"), _gist(text)
        prompt = evolve(shown, member=creature.owner, creature=creature.id, key=key, gist=gist)
        absent = creature.owner in self.absent
        chosen = usual_answer(prompt) if absent else self._unanswered(prompt)
        self.entries[key] = Taped(chosen, gist=gist)
        return self.entries[key]

    def roll(self, creature: Creature, what: str, throw: Throw, physical: bool) -> Taped:
        if not self.can_pause:
            return throw(self.dice)
        typed = ""
        if physical and creature.owner is not None:
            question = f"{creature.name}: roll {what}."
            typed = self.ask(creature, what, question, Prompt(0, question, _DICE_OPTIONS)).text
        key = self._key(f"{creature.id} rolled {what}")
        if key not in self.entries:
            self.entries[key] = (
                _as_typed(typed, throw) if typed else self._throw(creature, key, throw)
            )
        return self.entries[key]

    def _unanswered(self, prompt: Prompt) -> int:
        raise Pause(prompt)

    def _throw(self, creature: Creature, key: str, throw: Throw) -> Taped:
        if self.salt is None:
            return throw(self.dice)
        # By name, since an ID tells who joined first.
        place = f"{self.salt} {creature.name} {key.partition(' ')[2]}".encode()
        counter = self.dice.counter
        self.dice.counter = _FAR_OFF + int.from_bytes(blake2b(place, digest_size=7).digest())
        try:
            return throw(self.dice)
        finally:
            self.dice.counter = counter

    def _count(self, topic: str) -> int:
        return self._seen.get(topic) or self.counts.get(topic, 0)

    def _key(self, topic: str) -> str:
        count = self._seen[topic] = self._count(topic) + 1
        self._used.append(key := f"{topic} #{count}")
        return key


def _gist(question: str) -> int:
    return crc32(question.encode()) + 1


def _as_typed(typed: str, throw: Throw) -> Taped:
    if not re.fullmatch(r"[0-9]{1,7}([\s,;+]+[0-9]{1,7})*", typed.strip()):
        raise WrongDice(f"{quoted(typed)} is not a list of faces. Type them like 14 3.")
    try:
        return throw(Dice.scripted([int(face) for face in re.findall(r"[0-9]+", typed)]))
    except Refusal as misfit:
        raise WrongDice(f"{quoted(typed)} does not fit that roll. {misfit}") from misfit
