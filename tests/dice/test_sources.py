from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.dice import Dice, Rig, d20, roll
from rules.refusals import Refusal


def faces(dice, sides=1_000_000, count=5):
    return [dice.face(sides) for _ in range(count)]


def rigged(sides, loaded):
    rig = Rig()
    rig.load(sides, loaded)
    return Dice(1, rig=rig)


def test_setting_the_counter_back_replays_the_faces():
    dice = Dice(7)
    faces(dice)
    mark, first = dice.counter, faces(dice)
    dice.counter = mark
    assert faces(dice) == first == faces(Dice(7, mark))


def test_all_128_bits_of_the_seed_matter_and_no_more():
    seeds = [0, -1, *(1 << bit for bit in range(128))]
    assert len({tuple(faces(Dice(seed))) for seed in seeds}) == len(seeds)
    assert faces(Dice((1 << 128) + 5)) == faces(Dice(5))


def test_dice_with_no_seed_differ():
    assert faces(Dice()) != faces(Dice())


def test_threads_do_not_disturb_each_others_rolls():
    def totals(seed):
        dice = Dice(seed)
        return [roll("2000d6kh1000", dice).total for _ in range(30)]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(totals, range(4))) == list(map(totals, range(4)))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: roll("2d6", Dice.scripted([3])), "run out, with a d6"),
        (lambda: roll("2d6", Dice.scripted([3, 7])), "7, which a d6 cannot show"),
        (lambda: Dice.scripted([0]), "scripted face"),
        (lambda: Dice(1, -1), "counter"),
        (lambda: Dice("one"), "seed"),
        (lambda: Dice(1).face(0), "sides"),
        (lambda: Rig().load(20, [21]), "face of a d20"),
        (lambda: Rig().load(20, []), "at least one"),
    ],
)
def test_bad_dice_are_refused(mistake, cause):
    with pytest.raises(Refusal, match=cause):
        mistake()


def test_a_rig_is_shared_keeps_sizes_apart_and_repeats_its_last_face():
    rig = Rig()
    one, other = Dice(1, rig=rig), Dice(2, rig=rig)
    rig.load(20, [15, 4, 9])
    rig.load(6, [1, 2])
    assert [one.face(20), one.face(6), *faces(other, 20, 3)] == [15, 1, 4, 9, 9]
    rig.load(20, [3])
    assert [one.face(20), one.face(6)] == [3, 2]
    assert faces(Dice(1, rig=rig)) == faces(Dice(1))
    rig.clear()
    assert faces(Dice(1, rig=rig), 20) == faces(Dice(1), 20)


@pytest.mark.parametrize(
    ("loaded", "values"),
    [([20], [20, 20]), ([1], [1, 1]), ([20, 20], [30, 20]), ([20, 15], [25, 15])],
)
def test_a_repeated_face_never_extends_a_chain(loaded, values):
    dice = rigged(20, loaded)
    assert [d20(dice, open_ended=True).value for _ in values] == values


def test_a_repeated_face_is_not_exploded_or_rerolled_for_ever():
    assert roll("1d6!", rigged(6, [6])).total == 12
    assert roll("2d6rr1", rigged(6, [1])).total == 2
