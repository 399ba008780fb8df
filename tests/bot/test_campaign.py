from dataclasses import fields

from bot.manual.settings import SETTINGS
from bot.services import Caller
from rules.model import SWITCHES, HouseRules


async def rules_of(table):
    channel = table.server.channel
    caller = Caller(table.server.member("gm").id, channel.id, table.server.guild.id)
    return (await table.client.services.campaigns.find(caller)).rules


async def test_a_new_campaign_has_its_own_characters(table):
    out = await table.play("""
        ana: /character create name:Ana class:fighter level:1
        channel west
        gm: /campaign new name:"West *Marches*"
        ana: /xp show
    """)
    assert r"West \*Marches\*" in out.public
    assert "no characters yet" in out.line(4)


async def test_a_gm_adds_and_removes_others(table):
    await table.play("gm: /campaign new")
    assert "GM" in await table.refused("ana: /campaign gm add:ana")
    assert "The GMs are" in (await table.play("gm: /campaign gm add:ana")).public
    await table.play("ana: /campaign gm remove:gm")
    assert "no GM" in await table.refused("ana: /campaign gm remove:ana")
    assert "only one" in await table.refused("ana: /campaign gm add:gm remove:ana")


async def test_manage_server_replaces_the_gm_in_public(table):
    await table.play("gm: /campaign new\nadmin bob")
    assert "GM" in await table.refused("bob: /campaign settings off:S1")
    assert "Manage Server" in await table.refused("ana: /campaign gm replace:ana")
    assert "handed the campaign to" in (await table.play("bob: /campaign gm replace:bob")).public
    assert "GM" in await table.refused("gm: /campaign settings off:S1")


async def test_every_setting_can_be_changed_and_changed_back(table):
    assert {each.field for each in SETTINGS.values()} == {f.name for f in fields(HouseRules)} - {
        "off",
        "ruleset",
        "edition",  # test_editions.py
    }
    await table.play("gm: /campaign new")
    for option, setting in SETTINGS.items():
        out = await table.play(f'gm: /campaign settings {option}:"{setting.changed}"')
        assert setting.changed in out.public
        assert await rules_of(table) == HouseRules(**{setting.field: True})
        await table.play(f'gm: /campaign settings {option}:"{setting.usual}"')
    assert await rules_of(table) == HouseRules()


async def test_rules_are_switched_by_id_by_name_or_all_at_once(table):
    await table.play('gm: /campaign new\ngm: /campaign settings off:"s1 S10, parry"')
    assert (await rules_of(table)).off == {"S1", "S10", "S15"}
    await table.play("gm: /campaign settings off:all on:G1")
    assert (await rules_of(table)).off == set(SWITCHES) - {"G1"}
    await table.play("gm: /campaign settings on:all")
    for options, cause in {"off:W3": "no switch", "off:S99": "S99", "off:S1 on:S1": "both"}.items():
        assert cause in await table.refused(f"gm: /campaign settings {options}")
    assert await rules_of(table) == HouseRules()


async def test_the_gm_has_menus_that_outlive_a_restart(table):
    out = await table.play("""
        gm: /campaign new
        ana: /campaign settings
        gm: /campaign settings
        restart
        gm: pick "S7 Casting provokes: turn off"
        gm: pick "Orders are final at once"
    """)
    assert "turn off" not in out.to("ana")
    assert "**S7 Casting provokes** is off." in out.public
    assert await rules_of(table) == HouseRules(off=frozenset({"S7"}), final_orders=True)
