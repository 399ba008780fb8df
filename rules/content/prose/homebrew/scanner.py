"""Splits a sentence into phrases, and plays it only if every word is in one that makes sense."""

import re
from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple

from rules.content.prose.homebrew import (
    aim_phrases,
    condition_phrases,
    item_phrases,
    limit_phrases,
    link_phrases,
    modifier_phrases,
    moment_phrases,
    outcome_phrases,
)
from rules.content.prose.homebrew.closing import close
from rules.content.prose.homebrew.draft import Draft, Misfit, Scope, need
from rules.content.prose.homebrew.flavour import HINGE, introduces, is_a_rule
from rules.content.prose.homebrew.gaps import gaps_after, lead
from rules.content.prose.homebrew.grammar import Phrase, Role, Said, Step, person
from rules.content.prose.homebrew.wording import Sentence

_BOOKS = (
    link_phrases,
    limit_phrases,
    item_phrases,
    outcome_phrases,
    moment_phrases,
    modifier_phrases,
    condition_phrases,
    aim_phrases,
)
_ANY = tuple(Role)
_MOMENTS = (Role.ACTION, Role.TRIGGER)
_SETTING = (Role.AIM, Role.ACTION, Role.USES, Role.LIMIT, Role.TRIGGER)
_LONGEST = 500  # characters in a sentence
_TRIES = 4  # ways of splitting one
_GAP_COST = 8  # characters that it is worth leaving unread, to have one gap fewer
_JOINT = re.compile(r",? and |[,;] | to | that (?=the |each |you (?:have|gain) )")
#: What leads up to a rule has no roll, choice or price of its own.
_NO_LEAD = re.compile(
    r"\bsaves?\b|\bchecks?\b|\dd\d|\b(?:an?|\w+ee|weapon|spell|ranged) attack|\battack roll|:"
    r"|following|\b(?:expend|spend)"
)
_IN_THE_AREA = re.compile(
    r"creatures? (?:that )?(?:enters?|moves? (?:in|on)to|(?:starts?|ends?) (?:its|their) turns?)"
    r"|(?:each|any) creature (?:that is )?(?:in|within|inside) .{0,60}(?:start|end) of"
)
_WORD = re.compile(r"[^ ,]+|,")
#: "In water, you have…" limits the rest of its sentence, as "a creature in water" does a target.
_LIMITING = re.compile(
    r"(?:in|on|at|under\w*|near|within|inside|outside|during|among|without|once|after|before|for|by"
    r"|as long|provided|where(?! it)|against|but)\b"
)
_QUALIFYING = re.compile(
    rf"{_LIMITING.pattern}|(?:that|who|whose|which|made|of|from|you|with an?|\w+ing|\w+ed)\b"
)
_ANY_WORD = re.compile(r"[^,]")
_OTHERS = re.compile(
    r"\b(?:creatures|targets|allies|enemies|foes|everyone|those)\b|you and$|(?:^|, )you$"
)
#: What can come before a trigger that a sentence is about.
_BEFORE_A_TRIGGER = re.compile(
    r"(?:(?!until|unless|ends|\bor\b)[^,]{1,80}, ){0,2}(?:once per turn |and )?"
)
_EXPENDS = re.compile(r"\b(?:expend|spend)\w* [\w ]{1,30}charge")
_ONCE = re.compile(r"\bonce (?:per|a|on each of your) turn")
_MAY = re.compile(r"\byou can\b|^(?:bonus )?action\b|drink")


class Way(NamedTuple):
    """Phrases and gaps, one after another."""

    steps: tuple[Step, ...]
    gaps: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, *steps: Step) -> "Way":
        return cls(steps, tuple(s.said.span() for s in steps if s.phrase.role is Role.GAP))

    def then(self, rest: "Way") -> "Way":
        return Way(self.steps + rest.steps, self.gaps + rest.gaps)

    def cost(self) -> int:
        return sum(end - start + _GAP_COST for start, end in self.gaps)

    def does_something(self) -> bool:
        return any(step.phrase.role in (Role.DEED, Role.USES) for step in self.steps)


@cache
def _matchers(roles: tuple[Role, ...]) -> list[tuple[Callable[[str, int], Said | None], Phrase]]:
    """Looked up once, as a book tries them millions of times."""
    every = (phrase for book in _BOOKS for phrase in book.phrase.phrases)
    return [(phrase.pattern.match, phrase) for phrase in every if phrase.role in roles]


class Words:
    """A sentence, and the phrases that could start at each place in it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._ends = [word.end() for word in re.finditer(r"[\w']+|\)", text)]
        self._found: dict[tuple[int, tuple[Role, ...]], list[Step]] = {}
        self._dead: set[int] = set()
        self._partial: dict[int, list[Way]] = {len(text): [Way.of()]}

    def at(self, position: int, roles: tuple[Role, ...] = _ANY) -> list[Step]:
        """The longest first."""
        if (position, roles) not in self._found:
            text = self.text
            steps = [
                Step(phrase, said)
                for match, phrase in _matchers(roles)
                if (first := match(text, position)) and first.end() > position
                for said in (first, *self._others(phrase, first))
            ]
            self._found[position, roles] = sorted(steps, key=lambda step: -step.said.end())
        return self._found[position, roles]

    def _others(self, phrase: Phrase, first: Said) -> Iterator[Said]:
        """A pattern stops at the first of its alternatives that fits, so each end is tried too."""
        for end in () if phrase.role is Role.LINK else self._ends:
            if first.start() < end != first.end():
                yield from filter(None, [phrase.pattern.fullmatch(self.text, first.start(), end)])

    def splits(self, position: int = 0) -> Iterator[list[Step]]:
        """The ways in which phrases cover all the rest."""
        position += self.text[position : position + 1] == " "
        if position == len(self.text):
            yield []
        elif position not in self._dead:
            covered = False
            for step in self.at(position):
                for rest in self.splits(step.said.end()):
                    covered = True
                    yield [step, *rest]
            if not covered:
                self._dead.add(position)

    def partial(self, position: int) -> list[Way]:
        """The few ways of covering the rest, from a phrase on, that leave the least in gaps."""
        position += self.text[position : position + 1] == " "
        if position not in self._partial:
            best: dict[tuple[tuple[int, int], ...], list[Way]] = {}
            for step in self.at(position):
                for first in (Way.of(step), *(Way.of(step, gap) for gap in gaps_after(step))):
                    for rest in self.partial(first.steps[-1].said.end()):
                        # Two, as phrases of different kinds can cover the same words.
                        if len(alike := best.setdefault(first.gaps + rest.gaps, [])) < 2:
                            alike.append(first.then(rest))
            ways = [way for alike in best.values() for way in alike]
            self._partial[position] = _likeliest(ways, len(self.text))
        return self._partial[position]

    def setting(self, end: int, roles: tuple[Role, ...] = _SETTING) -> list[Step] | None:
        """Whom it aims at and when, with a gap last if the other words are more than a picture."""
        steps: list[Step] = []
        picture: list[str] = []
        position, plain = 0, True
        barred: re.Pattern[str] | None = _LIMITING
        while (word := _WORD.search(self.text, position)) and word.start() < end:
            fitting = (
                s
                for s in self.at(word.start(), _SETTING)
                if s.phrase.role in roles and s.said.end() <= end + len(" to ")
            )
            if step := next(fitting, None):
                steps.append(step)
                position, barred = step.said.end(), _barred_after(step)
                continue
            if barred and barred.match(self.text, word.start()):
                if _opens(steps[-1:]) or (not steps and end < len(self.text)):
                    return None
                plain = False
            picture.append(word[0])
            position, barred = word.end(), _LIMITING if word[0] == "," else None
        words = " ".join(picture)
        if any(step.phrase.role is Role.ACTION for step in steps):
            words = words.replace("you can ", "", 1)
        if plain and introduces(words) and not _OTHERS.search(words):
            return steps
        if end == len(self.text):  # how long the scenery lasts holds nothing up
            words = re.sub(r"\b(?:until|only|against|except)\b", "", words)
        elif ("can" in picture and not _opens(steps)) or (_OTHERS.search(words) and not steps):
            return None
        hangs = HINGE.search(words) or _NO_LEAD.search(words)
        return None if hangs or not end else [*steps, lead(self.text, end)]


def _likeliest(ways: list[Way], end: int, most: int = 2 * _TRIES) -> list[Way]:
    """Those that leave the least unread, and then a few that only stop short."""
    ways = sorted(ways, key=Way.cost)
    short = (way for way in ways[most:] if way.gaps and way.gaps[0][1] == end)
    return [*ways[:most], *islice(short, _TRIES)]


def _barred_after(step: Step) -> re.Pattern[str] | None:
    """The words that could narrow a phrase, and so cannot begin a picture right after it."""
    if step.phrase.role is Role.AIM:
        return _QUALIFYING if re.search("creature|target", step.said[0]) else None
    return _LIMITING if step.phrase.role is not Role.TRIGGER else _ANY_WORD


def readings(draft: Draft, sentence: Sentence) -> Iterator[Draft]:
    """The draft with the sentence played, in each way that makes sense, the likeliest first."""
    if len(sentence.words) > _LONGEST:
        return
    for steps in _ways(draft, Words(sentence.words)):
        attempt = draft.copy()
        attempt.now = Scope(opens=sentence.opens, heading=sentence.heading)
        attempt.lost &= not _begins_afresh(draft, sentence)
        try:
            for phrase, said in _in_order(steps):
                if who := said.groupdict().get("who"):
                    attempt.now.subject = person(who)
                attempt.now.counted |= phrase.role is Role.USES
                phrase.meaning(attempt, said)
            close(attempt, sentence.written)
        except Misfit:
            continue
        yield attempt


def _begins_afresh(draft: Draft, sentence: Sentence) -> bool:
    """An "if" in a spell's scenery reaches no further than its paragraph."""
    casting = draft.casting
    begun = not casting or casting.has_landed or casting.saving or draft.astray
    return sentence.opens and not begun


def _ways(draft: Draft, words: Words) -> Iterator[list[Step]]:
    whole = (s for s in islice(words.splits(), _TRIES) if any(_says_something(x) for x in s))
    yield from whole
    landed = draft.moment is not None and (draft.moment.has_landed or draft.moment.saving)
    ways = [way for way in words.partial(0) if way.gaps and way.does_something()]
    # A picture may lead up to the rule: "You hurl a spark at a creature, which must make…"
    for joint in islice(_JOINT.finditer(words.text), 2 * _TRIES):
        if tails := [tail for tail in words.partial(joint.end()) if tail.does_something()]:
            head = words.setting(joint.start())
            if head is not None and (head or joint[0] != " to ") and (not landed or _opens(head)):
                ways += [Way.of(*head).then(tail) for tail in tails]
    yield from (list(way.steps) for way in _likeliest(ways, len(words.text), 3 * _TRIES))
    introducing = draft.moment and not (draft.moment.unread or draft.lost or draft.listing)
    for roles in (_SETTING, (Role.AIM,)) if introducing and not landed else (_SETTING,):
        steps = words.setting(len(words.text), roles)
        if steps is None or (Way.of(*steps).gaps and not _sets_the_scene(steps, words.text)):
            continue
        if _opens(steps) or (not landed and (steps or introducing)):
            yield steps


def _sets_the_scene(steps: list[Step], text: str) -> bool:
    """Whether enough of a sentence is read for the next ones to go on from it."""
    roles = {step.phrase.role for step in steps}
    rest = reduce(lambda words, step: words.replace(step.said[0], ""), steps[:-1], text)
    return Role.AIM in roles or (Role.ACTION in roles and not is_a_rule(rest))


def _says_something(step: Step) -> bool:
    return step.phrase.role is not Role.LINK


def _opens(steps: list[Step]) -> bool:
    return any(step.phrase.role in _MOMENTS for step in steps)


def _in_order(steps: list[Step]) -> list[Step]:
    """With "as an action", "when it hits" or "to each creature" moved ahead of its deed."""
    roles = [step.phrase.role for step in steps]
    for n in range(2, len(steps)):
        if (
            roles[n - 2 : n + 1] == [Role.DEED, Role.LINK, Role.AIM]
            and steps[n - 1].said[0] == "to"
        ):
            return _in_order([*steps[: n - 2], steps[n], steps[n - 2], *steps[n + 1 :]])
    if Role.ACTION in roles and Role.TRIGGER not in roles:
        return sorted(steps, key=lambda step: step.phrase.role is not Role.ACTION)
    if Role.TRIGGER in roles and Role.DEED in roles[: (late := roles.index(Role.TRIGGER))]:
        if Role.DEED in roles[late:]:
            need(steps[late - 1].said[0] in ("and", ",", ";"))
            return steps
        deed = max(n for n in range(late) if roles[n] is Role.DEED)
        # Its subject is said again, as the trigger may name another.
        subject = [s for s in steps[:deed] if s.said.groupdict().get("who")][-1:]
        need(roles[:late].count(Role.DEED) == 1 or "turn" in steps[late].said[0])
        return [*steps[:deed], steps[late], *subject, *steps[deed:late], *steps[late + 1 :]]
    return steps


def opening(draft: Draft, sentence: Sentence) -> Draft | None:
    """The draft with only the action or trigger of a sentence that cannot be read whole."""
    words = Words(sentence.words[:_LONGEST])
    if draft.casting and "area" in draft.casting.fields and _IN_THE_AREA.search(words.text):
        # It is about whoever is there then, and not whoever was there as it was cast.
        words = Words("when a creature enters the area or starts its turn there")
    starts = (word.start() for word in _WORD.finditer(words.text))
    for phrase, said in (
        step for start in starts for step in words.at(start, _MOMENTS) if _is_its_moment(step)
    ):
        attempt = draft.copy()
        attempt.now = now = Scope(opens=True, heading=sentence.heading)
        try:
            if who := said.groupdict().get("who"):
                now.subject = person(who)
            attempt.lost &= not attempt.is_about_bearer
            phrase.meaning(attempt, said)
            need(attempt.lasts or all(status.timed for status in now.hosts))
            now.branch = "failure"  # whatever holds the trigger is behind any save
            now.reaction = phrase.role is Role.TRIGGER and " reaction" in words.text
            now.once = phrase.role is Role.TRIGGER and bool(_ONCE.search(words.text))
            now.price = int("uses" in draft.entry.fields and bool(_EXPENDS.search(words.text)))
            close(attempt, "")
        except Misfit:
            continue
        return attempt
    return None


def _is_its_moment(step: Step) -> bool:
    """As against one that it only mentions: "until you use a bonus action"."""
    text, before = step.said.string, step.said.string[: step.said.start()]
    if step.phrase.role is Role.ACTION:
        return bool(_MAY.search(text)) and not re.search(
            r"\b(?:until|unless|it can) (?:you )?$", before
        )
    each_turn = step.said[0].startswith("at the") and "ends" not in before
    return step.phrase.role is Role.TRIGGER and bool(
        each_turn or _BEFORE_A_TRIGGER.fullmatch(before)
    )
