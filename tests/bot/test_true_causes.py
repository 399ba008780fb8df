"""A refusal names what is wrong, and lists only what would have been right."""

import pytest

FIGHTER = """
    gm: /fight start
    ana: /character create name:Ana class:fighter level:3
    bo: /character create name:Bo class:rogue level:3
    ana: /join
"""


@pytest.mark.parametrize("who", ["Ana", "Bo"])
async def test_a_wrong_name_is_not_blamed_on_who_is_in_the_fight(table, who):
    await table.play(FIGHTER)
    for line, cause in [
        (f"/condition target:{who} add:blessed", "no condition called “blessed”"),
        (f"/hp target:{who} change:-3 type:sonic", "called “sonic”"),
        (f"/reactions who:{who} reaction:riposte choice:never", "called “riposte”"),
    ]:
        assert cause in await table.refused(f"gm: {line}")


async def test_those_in_the_fight_and_out_of_it_are_still_named_separately(table):
    await table.play(FIGHTER)
    assert "Name them separately" in await table.refused('gm: /hp target:"Ana, Bo" change:-1')
    assert "no creature called “Zed”" in await table.refused("gm: /hp target:Zed change:-1")
