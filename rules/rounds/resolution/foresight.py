"""Finding the questions that are sure to follow the one in hand, so that all are asked at once.

The rest of the round is rehearsed on copies, in which each answer is either keen (yes, or the best
roll) or loath. A question is taken for sure if it comes in the same words under every temper in
`_tempers`. Those are a sample of the ways to answer, which is safe: the tape puts an answer only to
the very question that was asked, and one whose question never comes spends nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import groupby
from typing import NamedTuple

from rules.dice import Dice, Rig
from rules.mechanics.reactions import NO
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import as_known
from rules.mechanics.tape import Tape, Throw, usual_answer
from rules.model import Agenda, Creature, Option, Prompt, Taped, evolve
from rules.rounds.resolution.wave import Wave

MOST_ASKED = 12  # creatures in one stop
_WORK = 8000  # steps times creatures, in one rehearsal
_SIDES = (4, 6, 8, 10, 12, 20, 100)
_IF_NEEDED = "A friend is asked too. If they settle it first, this costs nothing."

Identity = tuple[str, int]
Temper = Callable[[int, int], bool]  # whether a creature is keen in its nth answer


class Question(NamedTuple):
    prompt: Prompt
    instant: tuple[int, int]  # equal for two questions with no roll or event between them


def questions(
    scene: Scene, agenda: Agenda, first: Prompt, take: Callable[[Wave], None]
) -> list[Prompt]:
    """The one that stopped the agenda, and those to ask with it. `take` takes one step."""

    def rehearse(keen: Temper, wanted: set[Identity]) -> dict[Identity, Question]:
        copy = Scene(scene.freeze())
        copy.tape = guesses = _Guesses(copy, scene.tape, agenda, keen)
        rehearsal = Wave(copy, agenda)
        # The GM may change anything after a ruling, or between steps when going one at a time.
        for _ in range(1 if agenda.stepping else _WORK // len(copy.creatures)):
            take(rehearsal)
            over = not rehearsal.steps or copy.rulings or copy.fight.round != scene.fight.round
            if over or (wanted and wanted <= guesses.met.keys()):
                break
        return guesses.met

    met = rehearse(lambda who, nth: False, set())
    asked = list(dict.fromkeys(question.prompt.creature or 0 for question in met.values()))
    asked = asked[:MOST_ASKED]
    sure = {key: q.prompt for key, q in met.items() if q.prompt.creature in asked}
    for keen in _tempers(asked):
        if len(sure) < 2:
            break
        again = rehearse(keen, set(sure))
        sure = {key: _agreed(p, again[key].prompt) for key, p in sure.items() if key in again}
    found = sure | dict(_companions(scene, met, sure))
    ahead = (
        as_known(scene, scene[prompt.creature], prompt)
        for prompt in map(found.get, met)
        if prompt and prompt.key != first.key and prompt.creature in scene.creatures
    )
    return [first, *ahead]


def _tempers(asked: list[int]) -> Iterator[Temper]:
    """After all being loath: all keen, all changing their minds, and each against the rest."""
    yield lambda who, nth: True
    yield lambda who, nth: nth % 2 == 0
    yield lambda who, nth: nth % 2 == 1
    for key in asked if len(asked) > 1 else ():
        yield _apart(key, keen=True)
        if len(asked) > 2:
            yield _apart(key, keen=False)


def _apart(creature: int, keen: bool) -> Temper:
    return lambda who, nth: (who == creature) == keen


def _agreed(one: Prompt, other: Prompt) -> Prompt:
    """A fact that hangs on someone's answer is not yet a fact."""
    return evolve(one, facts=tuple(fact for fact in one.facts if fact in other.facts))


def _companions(
    scene: Scene, met: dict[Identity, Question], sure: dict[Identity, Prompt]
) -> Iterator[tuple[Identity, Prompt]]:
    """Friends who could each answer one thing, as with Counterspell, are asked together."""
    for _, together in groupby(met, key=lambda key: met[key].instant):
        first, *rest = together
        asked = [scene.creatures.get(met[first].prompt.creature or 0)]
        if first not in sure or asked[0] is None:
            continue
        for key in rest:
            prompt = met[key].prompt
            friend = scene.creatures.get(prompt.creature or 0)
            if friend is None or friend.side != asked[0].side or not prompt.choice:
                break
            if key not in sure and friend not in asked:
                yield key, evolve(prompt, facts=(*prompt.facts, _IF_NEEDED))
            asked.append(friend)


class _Guesses(Tape):
    """A tape that makes up its answers, and notes the questions. It leaves the real dice alone."""

    def __init__(self, scene: Scene, real: Tape, agenda: Agenda, keen: Temper):
        super().__init__(deepcopy(real.dice))
        self.load(agenda)
        self.absent = real.absent
        self.met: dict[Identity, Question] = {}
        self._scene, self._keen = scene, keen
        self._rolls, self._answers = 0, Counter[int | None]()
        self._loaded: Dice | None = None  # for a roll that its player has yet to make

    def _unanswered(self, prompt: Prompt) -> int:
        instant = len(self._scene.events), self._rolls
        self.met[prompt.key, prompt.gist] = Question(prompt, instant)
        self._answers[prompt.creature] += 1
        keen = self._keen(prompt.creature or 0, self._answers[prompt.creature])
        if prompt.choice:
            return prompt.options.index(Option(NO)) - keen
        rig = Rig()
        for sides in _SIDES:
            rig.load(sides, [sides if keen else 1])
        self._loaded = Dice(0, rig=rig)
        return usual_answer(prompt)

    def _throw(self, creature: Creature, key: str, throw: Throw) -> Taped:
        self._rolls += 1
        loaded, self._loaded = self._loaded, None
        return throw(loaded) if loaded else super()._throw(creature, key, throw)
