import random
from contextlib import suppress

import pytest

from rules.dice import Dice, bounds, check_expression, doubled, roll
from rules.dice.exact import exact
from rules.dice.program import compiled
from rules.refusals import Refusal

SCRAPS = [
    *("d", "d", "d", "d6", "d20", "2d6", "1", "2", "3", "0", "20", "10000", "1000000"),
    *("999999999999999", ".5", "%", "+", "-", "*", "/", "//", "(", ")", ",", "[", "]", "[x]"),
    *("#", "k", "p", "h", "l", "rr", "ro", "ra", "e", "mi", "ma", "!", "<", ">", "=", "kh"),
    *("dl", "adv", "dis", "check", "save", "x", "−", "×", "²", "٣", "９", "İ", "🐉", "{", "}"),
    "\\",
    *(" ", " ", "\n", "\0", "\u200b", "\ud800"),
]
OPERATORS = [
    *("kh2", "kl", "dl1", "dh", "k>2", "p1", "k<3", "rr1", "rr>5", "ro<3", "rol1", "ra6"),
    *("rah1", "!", "e1", "eh1", "mi3", "mi25", "ma2", "ma0"),
]


def well_formed(chance, depth=0):
    label = chance.choice(["", "", "", "[fire]", "[cold]"])
    kind = chance.randrange(7 if depth < 3 else 3)
    if kind == 0:
        return chance.choice(["0", "1", "3", "-2", "1000000"]) + label
    if kind < 3:
        operators = "".join(chance.choices(OPERATORS, k=chance.randrange(4)))
        return f"{chance.randrange(4)}d{chance.choice([1, 2, 6, 20])}{operators}{label}"
    parts = [well_formed(chance, depth + 1) for _ in range(chance.randint(1, 3))]
    if kind == 3:
        return f"({','.join(parts)}){chance.choice(['', 'kh1', 'pl1', 'k>2', 'kh1p3'])}{label}"
    return chance.choice(["+", "+", "-", "*", "/", "%", "==", "*1.5+"]).join(parts)


def holds_together(expression, seed):
    """False if it is refused. Otherwise everything said about the roll must agree."""
    try:
        result = roll(expression, Dice(seed))
    except Refusal:
        return False
    least, most = bounds(expression)
    assert least <= result.total <= most, expression
    assert sum(result.by_label().values()) == result.total, expression
    assert result.render(limit=100).endswith(str(result.total)), expression
    assert bounds(doubled(expression)), expression
    try:
        tidied = check_expression(expression)
    except Refusal:
        return True
    assert str(roll(tidied, Dice(seed))) == str(result), expression
    return True


def test_any_scraps_give_a_result_or_a_refusal():
    chance = random.Random(1)
    texts = ["".join(chance.choices(SCRAPS, k=chance.randint(1, 7))) for _ in range(20_000)]
    assert sum(holds_together(text, seed) for seed, text in enumerate(texts)) > 500


def test_any_well_formed_roll_agrees_with_its_bounds_and_its_odds():
    chance, compared = random.Random(2), 0
    for seed in range(1000):
        expression = well_formed(chance) + chance.choice(["", "", "", " check", " adv"])
        if not holds_together(expression, seed):
            continue
        with suppress(Refusal):
            totals, chances = exact(compiled(expression), 5_000_000)
            least, most = bounds(expression)
            assert least <= totals[0] <= totals[-1] <= most, expression
            assert chances.sum() == pytest.approx(1), expression
            assert roll(expression, Dice(seed)).total in totals, expression
            compared += 1
    assert compared > 400
