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
        (f"/condition target:{who} add:soggy", "no condition called “soggy”"),
        (f"/hp target:{who} change:-3 type:sonic", "called “sonic”"),
        (f"/reactions who:{who} reaction:riposte choice:never", "called “riposte”"),
    ]:
        assert cause in await table.refused(f"gm: {line}")


async def test_those_in_the_fight_and_out_of_it_are_still_named_separately(table):
    await table.play(FIGHTER)
    assert "Name them separately" in await table.refused('gm: /hp target:"Ana, Bo" change:-1')
    assert "no creature called “Zed”" in await table.refused("gm: /hp target:Zed change:-1")


CASTERS = """
    gm: /fight start
    ana: /character create name:Vex class:wizard level:12
    ana: /character spell name:"wall of force, animate objects, dimension door, polymorph"
    bo: /character create name:Bo class:paladin level:5
    cy: /character create name:Cy class:fighter level:3
    ana: /join
    bo: /join
    cy: /join
    gm: /fight add monster:mage
"""


async def test_a_wrong_option_is_met_with_those_of_the_orders_own_actions(table):
    await table.play(CASTERS)
    for order, cause, unrelated in [
        ("ana: /declare action:wall of force using:dome", "of Wall of Force called “dome”", "tiny"),
        ("ana: /declare action:dagger using:huge", "of Dagger called “huge”", "tiny"),
        ("ana: /declare action:dagger using:wolf", "of Dagger called “wolf”", "tiny"),
        ("ana: /declare action:animate objects using:vast", "tiny, small, medium", "together"),
        ("ana: /declare action:polymorph using:snark", "a creature by its full name", "tiny"),
        ("bo: /declare action:longsword using:zeal", "Divine Smite", "Cure Poison"),
        ("bo: /declare action:longsword using:cure poison", "of Longsword called", "5 HP"),
        ("cy: /declare action:longsword using:advantge", "Did you mean advantage", "Longbow"),
    ]:
        refusal = await table.refused(f"{order} target:Mage")
        assert cause in refusal
        assert unrelated not in refusal


async def test_a_feature_that_suits_nothing_in_the_order_is_warned_of(table):
    await table.play(CASTERS)
    out = await table.play("bo: /declare action:dodge using:divine smite")
    assert "Divine Smite goes with nothing in this order" in out


async def test_only_an_actions_own_options_are_offered(table):
    await table.play(CASTERS)
    assert "Huge" not in map(str.title, await table.complete("ana: /declare action:dagger using:"))
    assert "huge" in await table.complete("ana: /declare action:animate objects using:")
    await table.play("bo: /declare action:longsword target:Mage\nbo: /declare")
    out = await table.play('bo: press "Options"')
    assert "Divine smite" in out
    assert "Cure poison" not in out
