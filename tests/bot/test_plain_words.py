"""Plain words through the DM: the buttons under a doubt, and flavour in the report."""

import pytest

from bot.ui.fight.plainly import plainly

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


async def test_a_refusal_of_plain_words_names_no_command(table):
    await table.play("gm: /fight start")
    assert "Press Join on the board" in await table.refused("zed (dm): I attack")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            "Too far. Add fallback:dash to Dash if you must.",
            "Too far. To Dash if you must, tick that under Options.",
        ),
        ("Parry (S15) is switched off here.", "Parry is switched off here."),
        (
            "Flurry follows the Attack action. Put an attack in action:.",
            "Flurry follows the Attack action. Pick an attack that it can follow.",
        ),
        ("Help needs a target: the ally to help.", "Help needs a target: the ally to help."),
        (
            "Ana is mounted already. Use action:dismount first.",
            "Ana is mounted already. Dismount first.",
        ),
        (
            "To ready an action, name it in action: and its trigger in when:.",
            "To ready an action, say what to do and when.",
        ),
        (
            "There is no such action. For anything else, describe it in note:.",
            "There is no such action.",
        ),
    ],
)
def test_advice_is_put_without_options_or_codes(text, plain):
    assert plainly(text) == plain


async def test_a_readings_button_leaves_out_what_they_all_end_in(fight):
    asked = await fight.play("gm: /campaign settings pace:quick\nana (dm): stab the goblin")
    assert "2. Longsword → Goblin 2; if its target is gone" in asked.dms("ana")
    assert "[2. Longsword → Goblin 2]" in asked.dms("ana")
