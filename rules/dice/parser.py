"""Reading a dice expression into its tree."""

import re
from typing import NamedTuple, NoReturn

from rules.dice.operators import MAX_SIDES, OPERATOR, WORDS, steps_of
from rules.dice.terms import (
    Binary,
    Brackets,
    Group,
    Negation,
    Number,
    Pool,
    Step,
    Term,
    unbracketed,
)
from rules.kernels import tape as t
from rules.refusals import Refusal, Unreadable

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_REPEATS = 100
_MAX_SLOTS = 1_500

# One character for one, so that a label or a comment can be cut from the text as it was typed.
_PLAIN = {
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **dict.fromkeys(map(ord, "−‐‑‒–—―﹣"), "-"),
    **dict.fromkeys(map(ord, "×✕✖⋅·∗"), "*"),
    ord("÷"): "/",
}
_REPEATS = re.compile(r"([0-9]+) *#")
_DICE = re.compile(r" *([0-9]*) *d *([0-9]+|%)")
_NUMBER = re.compile(r" *([0-9]*\.[0-9]+|[0-9]+)")
_SIGNS = re.compile(r"[ +-]*")
_LABEL = re.compile(r" *\[([^]]*)\]")
_OPEN, _COMMA, _CLOSE = (re.compile(rf" *\{mark}") for mark in "(,)")
_BEFORE_TERM = r"(?=[ +-]*+(?:\.?[0-9]|\(|d *[0-9%]))"
_SYMBOLS = ("[<>=!]=|[<>]", "[+-]", "//|[*/%]")  # loosest first
_LEVELS = [re.compile(rf" *({symbols}){_BEFORE_TERM}") for symbols in _SYMBOLS]
_WORD_END = re.compile(rf"$|[ \[)]|(?:{'|'.join(_SYMBOLS)})(?:{_BEFORE_TERM}| *$)")
_UNFINISHED = re.compile(r" +(?:\+|-(?! +\S|-)|[*/%<>=]=?(?: |$)|//$|\[[^]]*$|\))")


class Parsed(NamedTuple):
    term: Term
    comment: str
    repeated: bool
    slots: int


def parse(text: str) -> Parsed:
    if not isinstance(text, str):
        raise Unreadable('A roll is text, such as "1d20+5".')
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can be at most {MAX_LENGTH} characters long. Split it up.")
    return _Parser(" ".join(text.split())).whole()


class _Parser:
    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, typed.translate(_PLAIN)
        self.at, self.depth, self.slots = 0, 0, 1
        self.d20s: list[Pool] = []
        self.words: dict[Pool, set[str]] = {}

    def whole(self) -> Parsed:
        repeats = self._take(_REPEATS)
        if not repeats:
            return Parsed(self._roll(), self._comment(), False, self.slots)
        if not 1 <= int(repeats[1]) <= MAX_REPEATS:
            raise Refusal(f"A roll can be repeated from 1 to {MAX_REPEATS} times.")
        members = []
        for _ in range(int(repeats[1])):
            self.at = repeats.end()
            members.append(self._roll())
        return Parsed(Group(self._slot(3), tuple(members)), self._comment(), True, self.slots)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _slot(self, cells: int = 1) -> int:
        self.slots += cells
        if self.slots > _MAX_SLOTS:
            raise Refusal("That roll is too long to repeat so often. Use fewer repeats.")
        return self.slots - cells

    def _stuck(self) -> NoReturn:
        done, rest = self.typed[: self.at].strip(), self.typed[self.at :].strip()
        if not done:
            cause = f'"{rest[:40]}" is not a roll.' if rest else "There is nothing to roll."
            raise Unreadable(f"{cause} Try something like 1d20+5 or 4d6kh3.")
        if not rest:
            raise Unreadable(f'The roll stops short after "{done[-40:]}". Finish it, or close ).')
        raise Unreadable(
            f'"{rest[:40]}" cannot follow "{done[-40:]}". Write dice like 2d6+3 or 4d6kh3, '
            "and leave a space before a comment."
        )

    def _comment(self) -> str:
        rest = self.text[self.at :]
        if rest and (rest[0] != " " or _UNFINISHED.match(rest)):
            self._stuck()
        return self.typed[self.at :].strip()

    def _roll(self) -> Term:
        self.d20s, self.words = [], {}
        term = _whole_number(self._binary(0))
        for pool, words in self.words.items():
            _give_advantage(pool, "adv" in words, "dis" in words)
        if any(words & {"check", "save"} for words in self.words.values()):
            for pool in self.d20s:
                pool.steps += (Step(t.CHAIN),)
        return term

    def _binary(self, level: int) -> Term:
        if level == len(_LEVELS):
            return self._signed()
        term = self._binary(level + 1)
        while symbol := self._take(_LEVELS[level]):
            right = self._binary(level + 1)
            denominator = _denominator(symbol[1], term, right)
            term = Binary(self._slot(), symbol[1], term, right, denominator)
        return term

    def _signed(self) -> Term:
        signs = self._take(_SIGNS)
        term = self._atom()
        self._suffixes(term)
        negative = signs and signs[0].count("-") % 2
        return Negation(self._slot(), term) if negative else term

    def _atom(self) -> Term:
        if dice := self._take(_DICE):
            sides = 100 if dice[2] == "%" else int(dice[2])
            if not 1 <= sides <= MAX_SIDES:
                raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
            pool = Pool(self._slot(3), int(dice[1] or 1), sides)
            if sides == 20:
                self.d20s.append(pool)
            return pool
        if number := self._take(_NUMBER):
            whole, _, fraction = number[1].partition(".")
            fraction = fraction.rstrip("0")
            return Number(self._slot(), number[1], int(f"0{whole}{fraction}"), 10 ** len(fraction))
        if not self._take(_OPEN):
            self._stuck()
        return self._bracketed()

    def _bracketed(self) -> Term:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"Brackets can go at most {MAX_DEPTH} deep. Take some out.")
        members: list[Term] = []
        commas = 0
        while not self._take(_CLOSE):
            if len(members) > commas:
                self._stuck()
            members.append(_whole_number(self._binary(0)))
            commas += bool(self._take(_COMMA))
        self.depth -= 1
        if members and not commas:
            return Brackets(members[0].slot, members[0])
        return Group(self._slot(3), tuple(members))

    def _suffixes(self, term: Term) -> None:
        operators = ""
        while True:
            if label := self._take(_LABEL):
                term.labels += (self.typed[label.start(1) : label.end(1)].strip(),)
            elif word := self._operator_word():
                for operator in word:
                    if operator in WORDS:
                        self._note(operator, term)
                    else:
                        operators += operator
            else:
                break
        if operators:
            _attach(operators, term)

    def _operator_word(self) -> list[str]:
        """The operators of the next word, if it is nothing else."""
        found: list[str] = []
        at = self.at
        while (match := OPERATOR.match(self.text, at)) and not (found and self.text[at] == " "):
            found.append(match[0].replace(" ", ""))
            at = match.end()
        ends = _WORD_END.match(self.text, at) or (self.depth and self.text[at] == ",")
        if not ends or (not self.d20s and {"check", "save"} & {*found}):  # "8d6 save for half"
            return []
        self.at = at
        return found

    def _note(self, word: str, after: Term) -> None:
        if not self.d20s:
            raise Refusal(f"{word} needs a d20, as in 1d20+5 {word}. For other dice try 2d6kh1.")
        pool = after if isinstance(after, Pool) and after.sides == 20 else self.d20s[0]
        self.words.setdefault(pool, set()).add(word)


def _attach(operators: str, term: Term) -> None:
    target = unbracketed(term)
    if isinstance(term, Number | Negation | Binary) or not isinstance(target, Pool | Group):
        raise Unreadable(f'Put "{operators[:40]}" straight after its dice, as in 4d6kh3+2.')
    steps = steps_of(operators, target.sides if isinstance(target, Pool) else 0)
    if isinstance(target, Group) and any(step.operation > t.DROP for step in steps):
        raise Unreadable("A list in brackets can only keep or drop, as in (1d6, 1d8)kh1.")
    term.operators = operators
    target.steps += steps


def _give_advantage(pool: Pool, advantage: bool, disadvantage: bool) -> None:
    if advantage == disadvantage:
        return
    keep = "kh1" if advantage else "kl1"
    steps = pool.steps + steps_of(keep, pool.sides)
    if pool.count != 1 or steps != steps_of(pool.operators + keep, pool.sides):
        raise Refusal("adv and dis need a single d20 that keeps nothing yet, as in 1d20+5 adv.")
    pool.count, pool.operators, pool.steps = 2, pool.operators + keep, steps


def _own_denominator(term: Term) -> int:
    inner = term.inner if isinstance(term, Negation) else term
    return inner.denominator if isinstance(inner, Number) else 1


def _whole_number(term: Term) -> Term:
    if _own_denominator(term) != 1:
        raise Refusal("Totals are whole numbers: a decimal can only scale one, as in 2d6*1.5.")
    return term


def _denominator(symbol: str, left: Term, right: Term) -> int:
    if symbol != "*":
        _whole_number(left)
        if symbol not in ("/", "//"):
            _whole_number(right)
    return _own_denominator(left) * _own_denominator(right)
