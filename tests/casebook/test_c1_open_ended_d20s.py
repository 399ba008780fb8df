import pytest

from rules.dice import D20, Dice, d20, odds, roll


@pytest.mark.parametrize(
    ("faces", "value"),
    [([20, 5], 20), ([20, 15], 25), ([20, 20, 3], 30), ([1, 20], 1), ([1, 1, 4], -16), ([12], 12)],
)
def test_c1_a_20_rolls_on_upward_and_a_1_downward(faces, value):
    assert d20(Dice.scripted(faces), open_ended=True) == D20(value, faces[0], tuple(faces))
    assert roll("1d20 check", Dice.scripted(faces)).total == value
    assert roll("1d20+5 save", Dice.scripted(faces)).total == value + 5


def test_c1_attacks_and_bare_d20s_do_not_chain():
    assert d20(Dice.scripted([20, 15])) == D20(20, 20, (20,))
    assert roll("1d20", Dice.scripted([1, 1, 4])).total == 1


def test_c1_the_chance_of_21_or_more_is_one_in_forty():
    chances = odds("1d20 check")
    assert sum(chances[total] for total in chances if total >= 21) == pytest.approx(0.025)


@pytest.mark.parametrize(("faces", "value"), [([20, 1], 20), ([1, 20], 1), ([20, 20, 1], 30)])
def test_c1_a_chain_runs_one_way_only(faces, value):
    assert d20(Dice.scripted([*faces, 7]), open_ended=True) == D20(value, faces[0], tuple(faces))


@pytest.mark.parametrize(
    ("advantage", "faces", "natural", "value"),
    [
        (1, [1, 20, 15], 20, 25),
        (1, [20, 20, 15], 20, 25),
        (1, [1, 8], 8, 8),
        (-1, [20, 8], 8, 8),
        (-1, [20, 1, 4], 1, -6),
    ],
)
def test_c1_advantage_picks_the_natural_die_and_then_it_chains(advantage, faces, natural, value):
    rolled = d20(Dice.scripted(faces), advantage=advantage, open_ended=True)
    assert rolled == D20(value, natural, tuple(faces))
    word = "adv" if advantage > 0 else "dis"
    assert roll(f"1d20 check {word}", Dice.scripted(faces)).total == value


def test_c1_reliable_talent_removes_the_downward_chain():
    assert d20(Dice.scripted([1, 1, 4]), open_ended=True, reliable=True) == D20(10, 1, (1,))
    assert d20(Dice.scripted([20, 15]), open_ended=True, reliable=True).value == 25
