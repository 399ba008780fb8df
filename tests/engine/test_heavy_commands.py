"""Legal commands whose work could otherwise hold a server's lock for minutes."""

import pytest

from rules.grid import Crowd
from rules.model import Draft
from rules.model.commands import ChangeHp, Declare, FillIn, Place
from rules.refusals import Refusal
from tests.support.fight import Skirmish


def test_a_horde_takes_a_short_list_of_targets_and_refuses_a_long_one():
    s = Skirmish()
    s.hero()
    s.add("goblin", 100)
    assert "Ana" in s.do(Declare(Draft("scimitar", "Ana, Goblin 1, Goblin 2"), "goblins"))
    with pytest.raises(Refusal, match="too long for 100 creatures"):
        s.do(Declare(Draft("scimitar", "Ana", fallback="99," * 120), "goblins"))


def test_a_monster_that_is_walled_in_does_not_try_every_door(monkeypatch):
    s = Skirmish("\n".join(tile * 40 for tile in ".#+++++#."))
    s.hero()
    s.do(Place("Ana", "A9"))
    s.add("orc", at="A1")
    s.do(ChangeHp("Orc", "-1"))
    searches, route = [], Crowd.route

    def counted(*arguments, **options):
        searches.append(arguments)
        return route(*arguments, **options)

    monkeypatch.setattr(Crowd, "route", counted)
    s.do(FillIn())
    assert 10 < len(searches) < 40
