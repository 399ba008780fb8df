"""Light, darkness, fog and senses: what a side's map shows, who can hide, and who is unseen."""

import random

import pytest

from rules import views
from rules.content import monster
from rules.forecast import forecast
from rules.grid import Grid, Space, distance
from rules.grid.light import Glow, Lamp, Light, Lighting, bordering, within
from rules.mechanics.senses import Sense, perceives
from rules.model import commands as c
from rules.model import evolve
from tests.support.fight import GM, Skirmish, open_ground

HALL = open_ground(30, 5)


def cave(ground=HALL, level="dark", **ana):
    s = Skirmish(ground, reload=True)
    s.do(c.SetLight(level))
    s.hero(**{"at": "A1" if ground else "", "attack": ("Sword", 0, "1"), **ana})
    return s


def sees(s, a, b):
    return perceives(s.scene, s[a], s[b], Sense.SIGHT)


def on_map(s, name="Ana"):
    return {token.name for token in views.map_view(s.fight, s.player(name)).tokens} - {name}


def first_row(s, name="Ana"):
    """B for a square seen well, d for one seen dimly."""
    view = views.map_view(s.fight, s.player(name))
    marks = (" Bd"[(view.visible >> x & 1) + (view.dim >> x & 1)] for x in range(view.grid.width))
    return "".join(marks).rstrip()


def torch(s, who="Ana"):
    s.do(c.AddItem("torch", who=who))
    s.do(c.EquipItem("torch", who=who))


def test_in_the_dark_a_human_has_only_what_it_can_touch():
    s = cave()
    assert "Ana cannot see in the dark" in s.warnings
    s.dummy("Near", at="B1")
    s.dummy("Far", at="C1")
    assert (first_row(s), on_map(s)) == ("dd", {"Near"})
    assert not sees(s, "Ana", "Near")
    assert "Far" not in s.heard_by("Ana")
    assert "Far" not in s.refused(s.declare, "Ana", "sword", "Fa")


def test_a_torch_is_bright_for_20_feet_and_dim_for_20_more():
    s = cave()
    s.dummy("Edge", at="I1")
    s.dummy("Beyond", at="J1")
    torch(s)
    assert (first_row(s), on_map(s)) == ("BBBBBdddd", {"Edge"})
    assert sees(s, "Beyond", "Ana")
    s.do(c.EquipItem("torch", who="Ana", off=True))
    assert on_map(s) == set()


def test_a_light_moves_with_its_bearer():
    s = cave()
    torch(s)
    s.declare("Ana", "dodge", move="G1")
    s.round()
    assert first_row(s) == "ddBBBBBBBBBdddd"


def test_a_torch_that_is_used_burns_for_an_hour_and_is_used_up():
    s = cave()
    s.do(c.AddItem("torch", who="Ana"))
    s.declare("Ana", "torch")
    s.round()
    assert (first_row(s), s["Ana"].inventory.items) == ("BBBBBdddd", ())
    assert s["Ana"].effect("torchlit").rounds == 599


def test_the_light_cantrip_shines_from_whoever_is_touched():
    s = cave(classes="wizard", spells="light")
    s.declare("Ana", "light")
    s.round()
    assert first_row(s) == "BBBBBdddd"


def test_dancing_lights_are_dim_and_go_where_they_are_sent():
    s = cave(classes="wizard", spells="dancing lights")
    s.dummy(at="U1")
    s.declare("Ana", "dancing lights", "T1")
    assert "catches" not in s.round()
    assert on_map(s) == {"Dummy"}
    assert "B" not in first_row(s)


@pytest.mark.parametrize("spell", ["dancing lights", "daylight"])
def test_a_light_that_is_aimed_nowhere_is_at_its_caster(spell):
    s = Skirmish(HALL)
    s.do(c.SetLight("dark"))
    s.hero(classes="sorcerer", level=5, spells=spell, at="A1")
    s.dummy(at="D1")
    s.declare("Ana", spell)
    s.round()
    assert on_map(s) == {"Dummy"}


def test_darkvision_makes_darkness_dim_and_dim_light_bright_for_60_feet():
    s = cave(species="hill dwarf")
    assert not s.warnings
    s.dummy("Edge", at="M1")
    s.dummy("Beyond", at="N1")
    assert (first_row(s), on_map(s)) == ("d" * 13, {"Edge"})
    s.do(c.SetLight("dim"))
    assert first_row(s) == "B" * 13 + "d" * 17


def test_a_block_has_its_own_light_and_is_seen_from_afar():
    s = cave()
    s.dummy(at="Z1")
    s.do(c.SetLight("bright", "Y1:Z5"))
    assert (first_row(s), on_map(s)) == ("dd" + " " * 22 + "BB", {"Dummy"})
    assert not sees(s, "Dummy", "Ana")


def test_the_gm_sees_everything_and_how_it_is_lit():
    s = cave()
    torch(s)
    view = views.map_view(s.fight, GM)
    assert [(view.dim >> x & 1, view.dark >> x & 1) for x in (4, 5, 9)] == [(0, 0), (1, 0), (0, 1)]


def test_a_lamp_burns_until_its_square_is_set():
    s = cave()
    s.fight = evolve(s.fight, lighting=Lighting.all(Light.DARK, (Lamp((10, 0), Glow(5, 5)),)))
    assert first_row(s) == "dd      dBBBd"
    assert "puts out 1" in s.do(c.SetLight("dark", "K1"))
    assert first_row(s) == "dd"


def test_a_torch_behind_a_wall_does_not_show_through_it():
    s = cave(".....#....\n.....#....")
    before = views.map_view(s.fight, s.player("Ana"))
    s.dummy(at="G1")
    s.condition("Dummy", "torchlit")
    assert views.map_view(s.fight, s.player("Ana")) == before


def test_whoever_is_hidden_sheds_no_light():
    s = cave()
    s.add("fire elemental", at="F1", hidden=True)
    assert first_row(s) == "dd"
    s.condition("Fire Elemental", remove="hidden")
    assert sees(s, "Ana", "Fire Elemental")


def test_s5_in_the_dark_a_goblin_has_advantage_in_melee_and_its_victim_disadvantage():
    s = cave()
    s.add("goblin", at="B1", hp=50)
    s.declare("Goblin", "scimitar", "Ana")
    s.declare("Ana", "sword", "Goblin")
    lines = s.round().splitlines()
    assert any("Goblin → Ana" in it and "advantage" in it and "dis" not in it for it in lines)
    assert any("Ana → Goblin" in it and "disadvantage" in it for it in lines)


def test_s5_a_shot_from_the_dark_has_no_advantage_and_gives_the_archer_away_for_a_round():
    s = cave()
    s.add("goblin", at="K1")
    s.declare("Goblin", "shortbow", "Ana")
    s.declare("Ana", "dodge")
    s.d20(2)
    assert " advantage" not in s.round()
    assert on_map(s) == {"Goblin"}
    s.declare("Ana", "dodge")
    s.round()
    assert on_map(s) == set()


def test_one_can_hide_in_darkness_but_not_from_darkvision():
    s = cave(classes="rogue")
    s.dummy(at="F1")
    s.d20(19)
    s.declare("Ana", "hide")
    assert not s.warnings
    s.round()
    assert "hidden" in s.conditions("Ana")
    s.condition("Ana", remove="hidden")
    s.add("goblin", at="H1")
    s.declare("Ana", "hide")
    assert "cannot hide in plain view" in s.round()


@pytest.mark.parametrize(("level", "hidden"), [("bright", False), ("dim", True)])
def test_poor_light_takes_5_from_passive_perception(level, hidden):
    s = cave("..#..\n.....", level, scores="10 10 10 10 10 10", at="B1")
    s.dummy(at="D1")
    s.d20(8)
    s.declare("Ana", "hide")
    s.round()
    assert ("hidden" in s.conditions("Ana")) == hidden


def test_a_spell_that_needs_sight_fails_in_the_dark():
    s = cave(classes="cleric", spells="sacred flame")
    s.dummy(at="B1")
    assert "cannot see its target" in s.refused(s.declare, "Ana", "sacred flame", "Dummy")


def test_stat_blocks_give_their_senses_and_their_light():
    assert monster("goblin").senses.darkvision == 60
    assert (monster("ankheg").senses.tremorsense, monster("bat").blindsight) == (60, 60)
    assert (monster("lich").senses.truesight, monster("lich").blindsight) == (120, 0)
    assert monster("azer").glow == Glow(10, 10)


@pytest.mark.parametrize(
    ("watcher", "darkness", "fog_cloud"),
    [("goblin", False, False), ("imp", True, False), ("lich", True, False), ("bat", True, True)],
)
def test_who_sees_through_magical_darkness_and_through_fog(watcher, darkness, fog_cloud):
    for spell, expected in {"darkness": darkness, "fog cloud": fog_cloud}.items():
        s = Skirmish(HALL)
        s.hero(classes="wizard", spells=spell, at="A1")
        s.add(watcher, name="Watcher", at="L1")
        s.declare("Ana", spell, "B2")
        s.round()
        while s.prompt:
            s.answer("no")
        assert sees(s, "Watcher", "Ana") == expected


def test_fog_takes_what_is_in_it_and_behind_it_off_the_map():
    s = Skirmish(HALL, reload=True)
    s.hero(classes="wizard", spells="fog cloud", at="A1")
    s.dummy("Inside", at="L3")
    s.dummy("Behind", at="X3")
    s.dummy("Before", at="D3")
    s.declare("Ana", "fog cloud", "L3")
    s.round()
    assert on_map(s) == {"Before"}
    assert len(first_row(s)) < 12
    assert "Inside" in s.declare("Ana", "fire bolt", "Inside")


def test_the_table_is_told_what_a_cloud_does_to_those_whom_it_swallows():
    s = Skirmish(HALL)
    s.hero(classes="wizard", level=9, spells="cloudkill", at="A1")
    s.dummy(at="L3")
    s.declare("Ana", "cloudkill", "L3")
    s.declare("Dummy", "dodge")
    s.resolve()
    assert any("Dummy" in line and "poison" in line for line in s.heard_by().splitlines())
    assert on_map(s) == set()


def test_tremorsense_finds_whoever_walks_but_does_not_see():
    s = cave(classes="rogue")
    s.dummy(at="F1", sheet={"senses": monster("ankheg").senses._replace(darkvision=0)})
    assert perceives(s.scene, s["Dummy"], s["Ana"])
    assert not sees(s, "Dummy", "Ana")
    s.declare("Ana", "hide")
    assert "cannot hide" in s.round()


def test_darkvision_misses_a_gloom_stalker_until_it_is_lit():
    s = cave(classes="ranger", subclass="gloom stalker", species="wood elf")
    s.add("goblin", at="C1")
    assert s["Ana"].sheet.senses.darkvision == 90
    assert not sees(s, "Goblin", "Ana")
    torch(s)
    assert sees(s, "Goblin", "Ana")


def test_with_no_map_one_torch_lights_everyone():
    s = cave(None)
    s.add("goblin")
    assert (sees(s, "Ana", "Goblin"), sees(s, "Goblin", "Ana")) == (False, True)
    torch(s)
    assert sees(s, "Ana", "Goblin")
    assert "no map" in s.refused(s.do, c.SetLight("dim", "A1"))


def test_a_replay_hides_what_the_dark_hid():
    s = cave()
    torch(s)
    s.dummy("Lurker", at="Z1")
    s.dummy("Met", at="N1")
    s.declare("Lurker", "dodge", move="U1")
    s.declare("Met", "dodge")
    s.declare("Ana", "dodge", move="G1")
    s.resolve()
    shots = views.replay_view(s.fight, s.player("Ana"), [s.events])
    names = [{token.name for token in shot.map.tokens} for shot in shots]
    assert (names[0], names[-1], set().union(*names)) == ({"Ana"}, {"Ana", "Met"}, {"Ana", "Met"})


@pytest.mark.parametrize("alternate", [False, True])
def test_a_lights_reach_is_the_games_distance(alternate):
    grid, rng = Grid.parse(open_ground(17, 13)), random.Random(5)
    squares = [Space(x, y) for y in range(13) for x in range(17)]
    for _ in range(40):
        space, feet = (
            Space(rng.randrange(14), rng.randrange(10), rng.randint(1, 3)),
            rng.randrange(70),
        )
        near = [i for i, it in enumerate(squares) if distance(space, it, alternate) <= feet]
        assert within(grid, space, feet, alternate) == sum(1 << i for i in near)
        assert bordering(grid, within(grid, space, 0)) & (1 << 17 * 13) - 1 == within(
            grid, space, 5
        )


def test_a_creature_is_seen_exactly_where_the_map_shows_its_square():
    rng = random.Random(7)
    for _ in range(12):
        rows = ["".join(rng.choices(".#", (6, 1), k=16)) for _ in range(8)]
        free = [Space(x, y) for y in range(8) for x in range(16) if rows[y][x] == "."]
        here, *others = rng.sample(free, 9)
        s = Skirmish("\n".join(rows))
        s.do(c.SetLight("dark"))
        s.hero(species=rng.choice(["human", "hill dwarf"]))
        s.do(c.Place("Ana", here.name))
        for number, space in enumerate(others):
            s.dummy(f"D{number}x", at=space.name)
        s.condition("D0x", "torchlit")
        visible = views.map_view(s.fight, s.player("Ana")).visible
        for other in s.fight.creatures:
            if distance(here, other.space) > 5:
                shown = visible >> other.space.y * 16 + other.space.x & 1
                assert sees(s, "Ana", other.name) == bool(shown)


def test_automatic_orders_make_a_light_and_leave_alone_what_is_not_seen():
    s = cave(classes="wizard", spells="light")
    s.add("bandit", at="N1")
    s.do(c.FillIn("all"))
    assert (s["Ana"].order.draft.action, s["Bandit"].order.draft.action) == ("Light", "wait")
    s.round()
    s.do(c.FillIn("all"))
    assert (s["Bandit"].order.draft.target, s["Ana"].order.draft.target) == ("Ana", "")


def test_a_forecast_in_the_dark_favours_those_who_see():
    def wins(level):
        s = cave(open_ground(10, 5), level)
        s.add("hobgoblin", 2, at="H3")
        return forecast(s.fight, 30, seed=1).victories["party"]

    assert wins("dark") < wins("bright") - 5
