"""One who is struck by something unseen is told so, and learns nothing of its name."""

import pytest

from rules import views
from rules.model import Kind
from tests.support.fight import Skirmish, open_ground


@pytest.mark.parametrize(
    ("hidden", "hero"), [("Al", "Alice"), ("Guard 1", "Guard 12"), ("Wolf", "Lone Wolf")]
)
def test_a_name_that_holds_the_hidden_one_stays_whole(hidden, hero):
    s = Skirmish(open_ground())
    s.hero(hero, at="A1")
    s.dummy(hidden, at="H1", hidden=True)
    scene = s.scene
    scene.tell(Kind.HIT, f"{hidden} → {hero}", s[hidden].id, s[hero].id)
    assert [e.text for e in views.heard_by(None, scene.events)] == [f"Something unseen → {hero}"]
