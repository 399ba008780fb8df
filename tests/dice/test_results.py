import pytest

from rules.dice import Dice, Style, bounds, check_expression, doubled, mean, roll
from rules.refusals import Refusal

MARKDOWN = Style("~~{}~~", "**{}**", lambda text: text.replace("*", r"\*"))


@pytest.mark.parametrize(
    ("expression", "faces", "text"),
    [
        ("2D6+3 ouch", [3, 4], "2d6 (3, 4) + 3 = 10"),
        ("4d6kh3", [4, 1, 6, 3], "4d6kh3 (4, 1 dropped, 6, 3) = 13"),
        ("1d6!mi2", [6, 1], "1d6!mi2 (6!, 1→2) = 8"),
        ("d20 check", [20, 15], "1d20 (20 dropped, 15→25) = 25"),
        ("d20 check", [1, 1, 4], "1d20 (1 dropped, 1→-9 dropped, 4→-16) = -16"),
        ("-(d4+1)[Cold {0}]", [2], "-(1d4 (2) + 1) [Cold {0}] = -3"),
        ("2#d6", [2, 5], "1d6 (2) = 2\n1d6 (5) = 5\nTotal: 7"),
    ],
)
def test_the_breakdown_is_plain_text(expression, faces, text):
    assert str(roll(expression, Dice.scripted(faces))) == text


def test_the_brief_has_no_total_and_stays_short():
    assert roll("2d6+3", Dice.scripted([3, 4])).brief == "2d6 (3, 4) + 3"
    assert roll("1000d1").brief.endswith("1, … 960 more)")


def test_a_style_marks_what_is_dropped_once_and_escapes_the_rest():
    result = roll("(2d6kl1, 2d6kh1)kh1*2[*x*]", Dice.scripted([1, 2, 3, 4]))
    expected = r"(~~2d6kl1 (1, 2)~~, 2d6kh1 (~~3~~, 4))kh1 \* 2 [\*x\*] = **8**"
    assert result.render(MARKDOWN) == expected


@pytest.mark.parametrize("expression", ["10000d6kh3", "100#100d6dl1", "1d6+" * 124 + "1d6"])
@pytest.mark.parametrize("limit", [2000, 600, 30])
def test_a_long_result_is_abridged_and_keeps_its_total(expression, limit):
    result = roll(expression, Dice(1))
    text = result.render(MARKDOWN, limit)
    assert len(text) <= limit
    assert text.endswith(f"**{result.total}**")
    assert text.count("~~") % 2 == 0


def test_repeats_that_do_not_fit_still_show_each_total():
    assert roll("3#20d1").render(limit=30) == "20, 20, 20\nTotal: 60"


@pytest.mark.parametrize(
    ("expression", "shares"),
    [
        ("1d8+1d6", {"": 8}),
        ("1d8+2+1d6[ Fire ]", {"": 7, "fire": 3}),
        ("1d8+2[slashing]+1d6[fire]", {"slashing": 7, "fire": 3}),
        ("1d8+1d6-1[fire]", {"": 5, "fire": 2}),
        ("(1d8+1d6[cold]+1)[fire]", {"fire": 6, "cold": 3}),
        ("2*(1d8[fire]+1d6[cold])", {"fire": 10, "cold": 6}),
        ("(1d8[fire]+1d6[cold])/2", {"fire": 3, "cold": 1}),
        ("1d8*2[fire]", {"fire": 10}),
        ("(1d8[fire], 1d6[cold])kh1", {"fire": 5}),
        ("-1d8[healing]", {"healing": -5}),
    ],
)
def test_the_total_is_shared_among_labels(expression, shares):
    assert roll(expression, Dice.scripted([5, 3])).by_label() == shares


@pytest.mark.parametrize(
    ("expression", "least", "most", "average"),
    [
        ("5", 5, 5, 5),
        ("2d6", 2, 12, 7),
        ("1d4-5", -4, -1, -2.5),
        ("33d20+330", 363, 990, 676.5),
        ("9999d1000000-1d4", 9995, 9_998_999_999, 4_999_504_997),
        ("1d6rr1", 2, 6, 4),
        ("2d20kh1", 1, 20, 13.825),
        ("1d4*-2", -8, -2, -5),
        ("1d6/2", 0, 3, 1.5),
        ("(1d4, 3)kh1", 3, 4, 3.25),
    ],
)
def test_bounds_and_mean(expression, least, most, average):
    assert (bounds(expression), mean(expression)) == ((least, most), average)


def test_an_endless_roll_has_a_large_bound():
    assert bounds("1d6!")[1] > 100_000
    assert bounds("1d20 check")[0] < -100_000


@pytest.mark.parametrize(
    ("expression", "twice"),
    [
        ("d8 + 3 [slashing] + 2d6ro<3 smite", "2d8+3[slashing]+4d6ro<3"),
        ("5", "5"),
        ("4d6kh3+1", "(4d6kh3+4d6kh3)+1"),
        ("(2d6)kh1", "((2d6)kh1+(2d6)kh1)"),
        ("6000d6", "(6000d6)*2"),
    ],
)
def test_a_critical_hit_doubles_the_dice_and_not_the_modifiers(expression, twice):
    assert doubled(expression) == twice


def test_a_checked_expression_comes_back_without_its_comment():
    assert check_expression("D8 − 1 [Fire] torch") == "1d8-1[Fire]"


@pytest.mark.parametrize("expression", ["2#1d6", "6/(1d2-1)", "sword", "9d6+" * 124 + "9d6"])
def test_what_could_fail_in_a_fight_is_refused_beforehand(expression):
    with pytest.raises(Refusal):
        check_expression(expression)


def test_the_mean_of_a_huge_pool_is_estimated_from_a_few_rolls():
    estimate = mean("3000d6rr1kh2999")
    assert estimate == pytest.approx(11_998, rel=0.01)
    assert abs(estimate - 11_998) > 1e-6
