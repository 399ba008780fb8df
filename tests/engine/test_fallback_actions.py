"""A fallback that is another action: "charge it, and if I can't get there throw a javelin"."""

import pytest

from tests.support.fight import Skirmish, open_ground


def yard(at):
    s = Skirmish(open_ground(20, 3), reload=True)
    s.hero(at="A1", level=5, weapons="longsword, javelin")
    s.dummy(at=at)
    s.dummy("Other", at="A3")
    s.declare("Dummy", "wait")
    s.declare("Other", "wait")
    s.d20(15)
    return s


@pytest.mark.parametrize(("at", "weapon"), [("C1", "Longsword"), ("M1", "Javelin")])
def test_it_is_taken_only_if_the_first_cannot_reach(at, weapon):
    s = yard(at)
    echo = s.say("Ana", "charge the dummy, if I can't get there throw a javelin")
    assert "Longsword ×2 → Dummy; failing that, Javelin ×2 → Dummy" in echo
    s.round()
    assert [
        event.means for event in s.history if event.kind == "hit" and event.target == s["Dummy"].id
    ] == [weapon] * 2


def test_it_is_taken_if_the_first_target_is_gone():
    s = yard("C1")
    s.declare("Ana", "longsword", "Dummy", fallback="javelin on Other")
    s.hp("Dummy", "=0")
    s.round()
    assert [
        event.means for event in s.history if event.target == s["Other"].id and event.kind == "hit"
    ] == ["Javelin"] * 2


@pytest.mark.parametrize(
    ("fallback", "cause"),
    [
        ("second wind on Ana", "takes the place of the action"),
        ("lance on Other", "no action of Ana's"),
    ],
)
def test_one_that_could_not_be_done_is_refused(fallback, cause):
    s = yard("C1")
    assert cause in s.refused(s.declare, "Ana", "longsword", "Dummy", fallback=fallback)
