"""W8: a victim whose stun has taken its action is asked for the next one, and told why."""

import pytest

WHY = "stunned (ends in time to act)"
MONK = 'class:monk level:5 hp:200 scores:"10 18 10 10 20 10"'
STUN = 'action:"unarmed strike" using:"stunning strike"'


@pytest.fixture
async def stunned(table):
    """Ana's stun has cost Bo, a player on the other side, and the Ogre their first actions."""
    await table.play(f"""
        gm: /fight start preset:field
        ana: /character create name:Ana {MONK}
        ana: /join at:C3
        bo: /character create name:Bo class:fighter level:1 hp:200 ac:10
        bo: /join at:C4
        gm: /fight set who:Bo side:rivals
        gm: /fight add monster:ogre at:D3 hp:300
        dice d20 9
        ana: /declare action:dodge
        bo: /declare action:longsword target:Ana
        gm: /declare who:Ogre action:greatclub target:Ana
        gm: /resolve
        gm: /fight set who:Ana initiative:25
        ana: /declare action:"unarmed strike on Ogre, unarmed strike on Bo" using:"stunning strike"
        bo: /declare action:longsword target:Ana
        gm: /declare who:Ogre action:greatclub target:Ana
    """)
    return await table.play("gm: /resolve")


async def test_the_board_and_the_dm_say_why_it_is_asked(table, stunned):
    assert WHY in stunned.dms("bo")
    board = (await table.play("gm: /fight status")).text.split("\n")
    assert [line[0] for line in board if WHY in line] == ["⏳", "⏳"]
    assert "Bo" in await table.refused("gm: /resolve")
    assert (await table.creature("Ogre"))["conditions"] == ["stunned"]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Bo", "bo: /declare action:longsword target:Ana"),
        ("Bo", 'bo: press "Same again"'),
        ("Bo", "bo (dm): attack Ana"),
        ("Ogre", 'gm: press "Fill in"'),
    ],
)
async def test_it_takes_an_order_by_any_way_and_acts_after_the_monk(table, stunned, name, line):
    echo = await table.play(line)
    assert f"{name} will act later in this round, once no longer stunned" in echo
    await table.play(f'ana: /declare action:"unarmed strike" target:{name}')
    story = (await table.play("gm: /resolve anyway:true")).public
    beats = [
        story.index(words) for words in ("advantage", f"{name} is no longer stunned", f"{name} →")
    ]
    assert beats == sorted(beats)
