"""Plain words through the DM: the buttons under a doubt, and flavour in the report."""

import pytest

SCENE = """
gm: /fight start
ana: /character create name:Ana class:fighter level:3
ana: /join
gm: /fight add monster:goblin count:2
gm: /declare who:goblins action:wait
"""


@pytest.fixture
async def fight(table):
    await table.play(SCENE)
    return table


async def test_one_tap_settles_which_was_meant_until_the_fight_moves_on(fight):
    asked = await fight.play("ana (dm): stab the goblin\nana (dm): stab the goblin")
    assert "[2. Longsword → Goblin 2]" in asked.dms("ana")
    assert not asked.public
    assert "Round 1, Ana: Longsword → Goblin 2" in await fight.play(
        'ana (dm): press "2. Longsword"'
    )
    await fight.play("gm: /resolve")
    assert "moved on" in await fight.refused('ana (dm): press "1. Longsword"')


async def test_flavour_is_secret_until_the_report_and_inert_in_it(fight):
    order = await fight.play('ana (dm): "**Die**, @everyone [x](http://a.b)!" I stab goblin 1')
    assert "Die" not in order.public + order.to("gm")
    report = await fight.play("gm: /resolve")
    assert r'💬 Ana: "\*\*Die\*\*' in report.public
    assert "everyone" not in report.pings
