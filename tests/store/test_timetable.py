"""The order in which fights get their passes."""

from datetime import UTC, datetime, timedelta

from bot.delivery.timetable import Timetable

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def at(seconds):
    return NOON + timedelta(seconds=seconds)


def test_each_fight_comes_once_at_the_earliest_time_asked_for():
    timetable = Timetable()
    for fight, seconds in ((1, 90), (2, 5), (1, 1), (2, 60), (3, 200)):
        timetable.add(fight, at(seconds))
    assert timetable.take(NOON) is None
    assert [timetable.take(at(100)) for _ in range(3)] == [1, 2, None]
    assert timetable.first == at(200)


def test_a_distant_deadline_that_is_put_back_after_every_pass_does_not_pile_up():
    timetable = Timetable()
    timetable.add(2, at(500))
    for _ in range(5000):
        timetable.add(1, NOON)
        assert timetable.take(NOON) == 1
        timetable.add(1, at(86400))
    assert len(timetable._heap) < 1100
    assert [timetable.take(at(86400)) for _ in range(3)] == [2, 1, None]
