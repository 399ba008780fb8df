"""A picture is reused only where it would have been drawn the same."""

from dataclasses import replace

from bot.render.map import draw_map
from bot.render.map.recent import recent_map
from rules.grid import Grid, Space
from rules.views.types import CreatureView, Health, MapView, Status

ANA = CreatureView(1, "Ana", "Ana", "party", 7, Health.HEALTHY, (), Status.MISSING, Space(0, 0))
VIEW = MapView(Grid.parse("...\n..."), 0b111111, 0b111111, (ANA,))


def test_declaring_does_not_draw_the_map_again():
    declared = replace(VIEW, tokens=(replace(ANA, status=Status.DECLARED, order="Dodge"),))
    assert recent_map(VIEW, None) is recent_map(declared, None)
    assert recent_map(VIEW, None) == draw_map(declared)


def test_one_who_knows_less_never_gets_the_picture_of_one_who_knows_more():
    knowing = replace(VIEW, tokens=(replace(ANA, hp=5, max_hp=5),))
    assert recent_map(knowing, None) != recent_map(VIEW, None)
