"""What people typed and pressed in each release still works, and comes to the same."""

import json

import pytest

from bot.ui import controls
from tests.support.keepsakes import RELEASED, interface, replayed

RELEASES = sorted({"1.0.0", *(file.parent.name for file in RELEASED.glob("*/scripts.json"))})
RESULTS = {name: json.loads((RELEASED / name / "scripts.json").read_text()) for name in RELEASES}


@pytest.fixture
async def table(new_table, release):
    async with new_table(folder=RELEASED / release) as table:
        yield table


def promised(release):
    return set((RELEASED / release / "interface.txt").read_text().splitlines())


@pytest.mark.parametrize("release", RELEASES)
async def test_every_command_option_choice_and_route_is_still_there(table, release):
    assert promised(release) - set(interface(table)) == set()


@pytest.mark.parametrize(
    ("release", "name"), [(r, name) for r in RELEASES for name in RESULTS[r] if name != "tour.wego"]
)
async def test_the_demo_and_the_manuals_scripts_play(table, release, name):
    assert await replayed(table, RELEASED / release / name) == RESULTS[release][name]


@pytest.mark.parametrize("release", RELEASES)
async def test_a_tour_of_every_button_menu_and_form_plays(table, release, monkeypatch):
    used = set()

    def watched(route, handler):
        return lambda *arguments: used.add(f"route {route}") or handler(*arguments)

    for route, handler in list(controls._handlers.items()):
        monkeypatch.setitem(controls._handlers, route, watched(route, handler))
    assert await replayed(table, RELEASED / release / "tour.wego") == RESULTS[release]["tour.wego"]
    assert {line for line in promised(release) if line.startswith("route ")} - used == set()
