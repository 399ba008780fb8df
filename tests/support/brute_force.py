"""Slow and obvious answers, for checking the dice kernels against."""

import re
from collections import Counter
from fractions import Fraction

from rules.dice import Dice, roll
from rules.refusals import Refusal


def every_way(expression, sides, most_faces=12):
    """The chance of each total, by rolling every script of faces. All the dice have `sides`."""
    chances, scripts = Counter(), [()]
    while scripts:
        script = scripts.pop()
        try:
            chances[roll(expression, Dice.scripted(script)).total] += Fraction(
                1, sides ** len(script)
            )
        except Refusal as refusal:
            if "run out" not in str(refusal):
                raise
            if len(script) < most_faces:
                scripts += [(*script, face) for face in range(1, sides + 1)]
    return chances


def pool_total(count, operators, faces):
    """One pool by the book, with dice as one-item lists. `operators` is like ["ro<3", "kh2"]."""
    dice = [[next(faces)] for _ in range(count)]
    for operator in operators:
        name, kind, number = re.fullmatch(
            r"(rr|ro|ra|mi|ma|e|k|p)([hl<>]?)(\d+)", operator
        ).groups()
        if name in ("mi", "ma"):
            dice = [[(max if name == "mi" else min)(die[0], int(number))] for die in dice]
        else:
            dice = _apply(
                dice, name, lambda pool, k=kind, n=number: _select(pool, k, int(n)), faces
            )
    return sum(die[0] for die in dice)


def _select(dice, kind, number):
    if kind == "h":
        return sorted(dice, reverse=True)[:number]
    if kind == "l":
        return sorted(dice, reverse=True)[::-1][:number]
    fits = {"": number.__eq__, "<": number.__gt__, ">": number.__lt__}[kind]
    return [die for die in dice if fits(die[0])]


def _without(dice, others):
    return [die for die in dice if not any(die is other for other in others)]


def _apply(dice, name, select, faces):
    if name in ("k", "p"):
        rest = _without(dice, select(dice))
        return rest if name == "p" else _without(dice, rest)
    exploded = []
    while chosen := _without(select(dice), exploded):
        if name == "ra":
            return [*dice, [next(faces)]]
        if name == "e":
            exploded += chosen
        else:
            dice = _without(dice, chosen)
        dice = dice + [[next(faces)] for _ in chosen]
        if name == "ro":
            break
    return dice
