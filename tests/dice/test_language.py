import itertools
import random

import pytest

from rules.dice import Dice, roll
from rules.refusals import Refusal
from tests.support.brute_force import pool_total


def rolled(expression, faces):
    dice = Dice.scripted(faces)
    result = roll(expression, dice)
    assert dice.counter == len(faces)
    return result


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("1d20+5", [5], 10),
        ("4d6kh3", [4, 4, 6, 3], 14),
        ("2d6ro<3", [1, 6, 3], 9),
        ("8d6mi2", [1, 6, 4, 2, 6, 2, 5, 6], 33),
        ("(1d4 + 1, 3, 2d6kl1)kh1", [2, 2, 5], 3),
        ("4d6e6kh3", [6, 5, 2, 6, 1, 4], 17),
        ("3d6 [fire] + 1d4 [piercing]", [3, 2, 2, 3], 10),
        ("-(1d8 + 3) [healing]", [7], -10),
        ("(1 [one], 2 [two], 3 [three])", [], 6),
        ("1d20 I rolled a d20", [13], 13),
        ("3d6 + 1d4 + 3", [4, 6, 6, 1], 20),
        ("1 + 2 + 3 + 4", [], 10),
        ("-1d8 + 4 - (3, 1d4)kh1", [8, 3], -7),
        ("1d20+" * 50 + "1d20", [2] * 51, 102),
        ("10d20rr<20", [19] + [20] * 10, 200),
        ("()", [], 0),
        ("(2,)", [], 2),
    ],
)
def test_the_d20_librarys_examples_give_its_totals(expression, faces, total):
    assert rolled(expression, faces).total == total


@pytest.mark.parametrize(
    ("spellings", "faces", "total"),
    [
        (
            ["4d6kh3", "4D6KH3", " 4 d 6 k h 3 ", "4d6dl1", "4d6pl1", "4d6 dl", "(4d6)kh3"],
            [1, 2, 3, 4],
            9,
        ),
        (["4d6kl3", "4d6dh1", "4d6k<4", "4d6p4", "4d6k1k2k3", "4d6p>3"], [1, 2, 3, 4], 6),
        (["2d20kh+5", "d20+5 adv", "1d20adv+5", "5 + 1d20 ADV", "1d20+5adv"], [3, 17], 22),
        (["2d20kl", "1d20 dis", "(1d20 dis)"], [3, 17], 3),
        (["1d20 adv dis", "1d20\n", "１ｄ２０", "+d20", "--d20"], [3], 3),
        (["1d6!", "1d6e6", "1d6 !", "1d6!>5", "1d6! > 5", "1d6!6", "1d6!!"], [6, 6, 2], 14),
        (["1d8-2", "1d8 − 2", "1d8–2", "1d8—2", "1d8+-2", "1d8\u00a0-\t2"], [1], -1),
        (["1d8*2", "1d8×2", "2 × 1d8", "1d8/0.5", "1d8*2.0"], [3], 6),
        (["1d8/2", "1d8//2", "1d8÷2", "1d8*.5", "0.5*1d8", "1d8%4"], [7], 3),
        (["-1d8/2", "1d8/-2", "1d8*-0.5"], [7], -4),
        (["d%", "1d100", "1D%"], [100], 100),
        (["1d8/2*2"], [7], 6),
        (["2+3*4-(1+1)"], [], 12),
        (["0d6", "0"], [], 0),
        (["1d6rr1", "1d6rr<2"], [1, 1, 4], 4),
        (["1d6ro1"], [1, 1], 1),
        (["2d6ra6"], [6, 6, 6], 18),
        (["2d6ma4"], [6, 1], 5),
        (["3d6kh1kl1"], [3, 3, 3], 6),
        (["3d6dl1dh1", "(3d6kh2)kl1"], [5, 1, 3], 3),
        (["1d20>=11", "1d20>10", "1d20==11", "1d20!=3", "1d20<12", "1d20<=11"], [11], 1),
        (["1d20>11", "1d20<11", "1d20!=11", "1d20==10", "1d20>=12", "1d20<=10"], [11], 0),
        (["1d20ro1 adv"], [1, 4, 9], 9),
        (["2d20kh1 check", "1d20 check adv"], [20, 3, 12], 22),
    ],
)
def test_spellings_that_mean_the_same(spellings, faces, total):
    results = {text: rolled(text, faces) for text in spellings}
    assert {text: (r.total, r.comment) for text, r in results.items()} == dict.fromkeys(
        spellings, (total, "")
    )


@pytest.mark.parametrize(
    "comment",
    [
        *(
            "Kill",
            "disarm",
            "advance",
            "e2e test",
            "khan's axe",
            "save!",
            "stealth check",
            "d",
            "7",
        ),
        *("2nd attack", "- perception", "<@123>", "*sneaky*", "(stealth)", "dis-arm", "Über 🐉"),
    ],
)
def test_the_comment_starts_at_the_first_word_that_is_not_wholly_an_operator(comment):
    result = rolled(f"1d20 {comment}", [20])
    assert (result.total, result.comment) == (20, comment)


def test_check_and_save_are_operators_only_where_there_is_a_d20():
    assert rolled("1d20 check for traps", [20, 15]).comment == "for traps"
    assert rolled("2d6 save for half", [1, 2]).comment == "save for half"


def test_repeats_are_rolled_afresh():
    result = rolled("3 # 1d20+1 adv scouts", [1, 2, 4, 3, 5, 6])
    assert (result.totals, result.total, result.comment) == ((3, 5, 7), 15, "scouts")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "nothing to roll"),
        ("fireball", "not a roll"),
        (None, "is text"),
        ("1d20x", '"x" cannot follow'),
        ("1d6fire", '"fire" cannot follow'),
        ("4d6kh3z", '"kh3z" cannot follow'),
        ("4d6d1", "cannot follow"),
        ("1d20+", "cannot follow"),
        ("1d20 + str", "cannot follow"),
        ("1d20 -dex", "cannot follow"),
        ("1d20, 1d6", "cannot follow"),
        ("1d6 [fire", "cannot follow"),
        ("1d6²", "cannot follow"),
        ("٣d٦", "not a roll"),
        ("(1d6", "stops short"),
        ("1d20+5kh1", "straight after its dice"),
        ("(1d6+1)e6", "straight after its dice"),
        ("(1d6,2)e6", "only keep or drop"),
        ("1d6 adv", "needs a d20"),
        ("3d20 adv", "single d20"),
        ("1d6+0.5", "decimal"),
        ("1d0", "sides"),
        ("1d1000001", "1,000,000 sides"),
        ("10001d6", "10,000 dice"),
        ("2#5001d6", "10,000 dice"),
        ("0#1d6", "repeated"),
        ("101#1d6", "repeated"),
        ("100#" + "1+" * 200 + "1", "fewer repeats"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1" + " " * 500, "500 characters"),
        ("1d6/0", "divide by zero"),
        ("1d6%(1d1-1d1e2)", "divide by zero"),
        ("1d6/(1d6k7)", "divide by zero"),
        ("1d1e1", "explode for ever"),
        ("1d1!", "explode for ever"),
        ("1d6rr<7", "reroll for ever"),
        ("1d2rr1rr2", "reroll for ever"),
        ("2d6rrl1", "reroll for ever"),
        ("100d1000000rr>1", "too often"),
        ("9" * 400, "could pass"),
        ("1d6mi" + "9" * 20, "at most"),
        ("*".join(["1d1000000"] * 4), "could pass"),
    ],
)
def test_a_refusal_names_its_cause_and_rolls_nothing(expression, cause):
    dice = Dice(1)
    with pytest.raises(Refusal, match=cause):
        roll(expression, dice)
    assert dice.counter == 0


def test_each_limit_can_be_reached():
    assert 10_000 <= roll("10000d1000000ro<500000kh9999", Dice(1)).total <= 10**10
    assert roll("(" * 20 + "1+" * 229 + "1" + ")" * 20).by_label() == {"": 230}
    assert str(roll("1*" * 249 + "11")).endswith(" = 11")


def test_operators_in_any_order_match_a_plain_python_pool():
    random_ = random.Random(1)
    choices = [
        *("kh2", "kl3", "k>2", "ph1", "pl2", "p3", "rr1", "rr>4", "ro<3", "rol1", "roh2", "ra6"),
        *("ral1", "e6", "e<2", "eh1", "mi3", "ma4"),
    ]
    for _ in range(1500):
        operators = random_.sample(choices, random_.randint(1, 4))
        if any(a[0] == b[0] for a, b in itertools.pairwise(operators)):
            continue  # like operators in a row merge, which the spellings above cover
        count, faces = random_.randint(0, 7), random_.choices(range(1, 7), k=100)
        expression = f"{count}d6{''.join(operators)}"
        expected = pool_total(count, operators, iter(faces))
        assert roll(expression, Dice.scripted(faces)).total == expected, expression
