"""A round's replay: what each viewer's film holds, and the animation made of it."""

import io

import numpy as np
from PIL import Image, ImageSequence

from bot.render.map import palette, replay
from bot.render.map.replay import draw_replay
from rules import views
from rules.model import Fight
from rules.model.commands import Remove
from rules.views.types import Figures, Health
from tests.support.fight import GM, Skirmish, open_ground

TWO_ROOMS = "\n".join(["......#......"] * 5 + ["............."])


def shots(s, viewer, *parts):
    return views.replay_view(s.fight, viewer, parts or [s.events])


def track(film, name):
    squares = [t.space.name for shot in film for t in shot.map.tokens if t.name == name]
    return list(dict.fromkeys(squares))


def frames(gif):
    return [np.array(f.convert("RGB")) for f in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))]


def charge(lurker=""):
    s = Skirmish(open_ground(14, 6))
    s.hero(at="A2")
    s.dummy(at="J2", hp=4)
    if lurker:
        s.add("wolf", at="N6", hidden=True)
        s.declare("Wolf", "wait", move=lurker)
    s.d20(15)
    s.faces(8, 4)
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Dummy", "wait", move="F2")
    s.resolve()
    return s


def test_the_film_has_every_step_of_everyone_together_and_then_the_blow():
    film = shots(charge(), None)
    assert track(film, "Ana") == ["A2", "B2", "C2", "D2", "E2"]
    assert track(film, "Dummy")[::4] == ["J2", "F2"]
    assert len(film) == 6
    assert [list(shot.figures.values()) for shot in film[-2:]] == [[Figures(harm=7)], []]
    assert [token.health for token in film[-1].map.tokens] == [Health.HEALTHY, Health.DEAD]


def test_tokens_glide_toward_each_other_in_the_same_frames():
    def across(frame, colour):
        return np.nonzero(np.abs(frame.astype(int) - colour).sum(axis=2) < 24)[1].mean()

    drawn = frames(draw_replay(shots(charge(), None)))
    walking = drawn[:17]
    ana = [across(frame, (22, 92, 186)) for frame in walking]
    dummy = [across(frame, (255, 142, 122)) for frame in walking]
    assert (np.diff(ana) > 5).all()
    assert (np.diff(dummy) < -5).all()
    assert [(frame == palette.HARM).all(axis=2).any() for frame in drawn].count(True) == 1


def test_a_hidden_creature_that_moves_changes_no_byte_but_the_gms():
    plain, haunted = charge(), charge(lurker="G6")
    ana = plain.player("Ana")
    assert draw_replay(shots(plain, ana)) == draw_replay(shots(haunted, ana))
    assert track(shots(haunted, GM), "Wolf")[0] == "N6"


def test_each_side_sees_a_mover_only_while_it_is_in_sight():
    s = Skirmish(TWO_ROOMS)
    s.hero(at="A1")
    s.dummy(at="I1")
    s.declare("Dummy", "dash", move="D6")
    s.resolve()
    seen, whole = track(shots(s, s.player("Ana")), "Dummy"), track(shots(s, GM), "Dummy")
    assert whole[0] == "I1"
    assert 0 < len(seen) < len(whole)
    assert seen == whole[-len(seen) :]


def test_one_who_was_hidden_then_stays_out_of_the_replay_once_it_is_found():
    s = charge(lurker="G6")
    told = s.events
    s.condition("Wolf", remove="hidden")
    assert track(shots(s, s.player("Ana"), told), "Wolf") == []


def test_a_player_who_is_handed_an_enemy_does_not_see_what_its_side_saw():
    s = charge(lurker="G6")
    ana, told = s.player("Ana"), s.events
    scene = s.scene
    scene.change(s["Dummy"].id, side="party", owner=ana.member)
    s.fight = scene.freeze()
    assert track(shots(s, ana, told), "Wolf") == []


def test_one_who_has_since_been_removed_is_still_in_it():
    s = charge()
    told = s.events
    s.do(Remove("Dummy"))
    assert track(shots(s, s.player("Ana"), told), "Dummy")[0] == "J2"


def test_a_round_with_no_map_has_no_film():
    s = Skirmish()
    s.hero()
    s.resolve()
    assert views.replay_view(Fight(), None, [s.events]) == []


def test_a_replay_that_would_be_too_large_is_drawn_smaller(monkeypatch):
    film = shots(charge(), None)
    full = draw_replay(film)
    monkeypatch.setattr(replay, "MOST_BYTES", len(full) // 2)
    small = draw_replay(film)
    assert len(small) <= len(full) // 2
    assert len(frames(small)) == len(frames(full))
