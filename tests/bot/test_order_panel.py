"""Orders in taps."""

from tests.support.openings import DUEL, ON_A_MAP


def panel_of(out, member):
    return [m for m in out.messages if m.to == member][-1].text


async def test_targets_come_with_distance_cover_flanking_and_what_provokes(table):
    await table.play(ON_A_MAP)
    await table.play("gm: /map place who:Bo at:G6")
    panel = panel_of(await table.play("ana: /declare"), "ana")
    assert "Ogre (5 ft · healthy · flanking +2)" in panel
    assert "Goblin 1 (" in panel
    assert "❗ provokes" in panel.partition("Goblin 1 (")[2].partition(")")[0]
    await table.play("gm: /map place who:Bo at:B6")
    assert "half cover" in panel_of(await table.play('bo: /declare\nbo: pick "Fire Bolt"'), "bo")


async def test_an_action_waits_for_its_target_and_survives_a_restart(table):
    await table.play(ON_A_MAP)
    out = await table.play('bo: pick "Magic Missile"')
    assert "Not sent yet" in out.to("bo")
    assert not out.public
    out = await table.play('restart\nbo: pick "Goblin 1"')
    assert "✅ **Order:** " in out.to("bo")
    assert "✅ **Bo**" in out.public


async def test_each_change_is_added_to_the_order_and_repeated(table):
    await table.play(ON_A_MAP)
    out = await table.play("""
        ana: /declare action:longsword target:Ogre note:"for the king"
        ana: /declare
        ana: pick "Back from Ogre"
        ana: press "Options"
        ana: pick "Vital strike" "Parry ×1"
        ana: pick "Second Wind"
    """)
    order = panel_of(out, "ana").partition("**Order:**")[2].partition("\n")[0].lower()
    for part in ("longsword", "ogre", "back", "vital", "parry", "second wind", "for the king"):
        assert part in order


async def test_what_a_vital_strike_and_a_parry_do_to_the_odds_is_behind_a_button(table):
    await table.play(ON_A_MAP)
    out = await table.play('ana: /declare\nana: press "Options"\nana: press "Odds"')
    assert "%" not in out.line(2).text
    assert "AC 15: 65%" in out.line(3).text


async def test_a_square_and_a_level_are_a_form_and_a_menu(table):
    await table.play(ON_A_MAP + '    bo: /character spell name:"Burning Hands"')
    out = await table.play("""
        bo: /declare
        bo: pick "To a square…"
        bo: fill "Move" "C5"
        bo: pick "Burning Hands"
        bo: pick "Type a target…"
        bo: fill "Target" "E5"
        bo: press "Options"
        bo: pick "Level 3"
    """)
    order = panel_of(out, "bo").partition("**Order:**")[2].partition("\n")[0]
    for part in ("C5", "Burning Hands", "E5", "3"):
        assert part in order


async def test_a_form_with_a_bad_square_is_refused_privately(table):
    await table.play(ON_A_MAP + '    ana: pick "Dash"\n    ana: pick "To a square…"')
    assert "Z99" in await table.refused('ana: fill "Move" "Z99"')


async def test_an_order_can_be_withdrawn(table):
    await table.play(DUEL + '    ana: pick "Dodge"')
    assert "⏳ **Ana**" in (await table.play('ana: press "Withdraw"')).public


async def test_final_orders_wait_for_confirm(table):
    await table.play(DUEL + '    gm: /campaign settings orders:"final at once"')
    out = await table.play('ana: pick "Dodge"\nana: press "Confirm"')
    assert not out.line(1).public
    assert "✅ **Ana**" in out.line(2).public


async def test_a_long_list_of_spells_has_pages(table):
    await table.play("""
        gm: /fight start
        gm: /fight add monster:archmage
        gm: /fight add monster:orc side:party
        gm: /declare who:archmage
    """)
    assert "page 2 of" in (await table.play('gm: pick "More…"')).to("gm")


async def test_a_player_orders_each_of_their_creatures(table):
    await table.play(DUEL + "    gm: /fight add monster:wolf side:party")
    await table.play("gm: /fight set who:Wolf owner:ana\nana: /declare")
    out = await table.play('ana: pick "Dodge"\nana: pick "Wolf"\nana: pick "Goblin 2"')
    assert "Bite" in panel_of(out, "ana")
    assert "✅ **Ana**" in out.line(3).public
    assert "✅ **Wolf**" in out.line(3).public


async def test_a_dying_characters_player_sees_the_chance_of_death(table):
    await table.play(DUEL + "    ana: /character edit hp:40\n    gm: /hp target:Ana change:=-10")
    assert "**4.1%**" in (await table.play("ana: /declare")).to("ana")


async def test_dms_go_off_and_on_again(table):
    next_round = "gm: /resolve anyway:true\ngm: /resolve"
    await table.play(DUEL + '    ana: press "Turn DMs off"')
    assert not (await table.play(next_round)).dms("ana")
    await table.play('ana: press "Declare"\nana: press "Turn DMs on"')
    assert "Round 3" in (await table.play(next_round)).dms("ana")


async def test_a_player_with_closed_dms_loses_nothing(table):
    await table.play("close-dms ana" + DUEL.replace("    ", ""))
    out = await table.play('ana: press "Declare"\nana: pick "Goblin 1"')
    assert "✅ **Order:** " in out.to("ana")
    assert not table.history.dms("ana")


async def test_a_panel_from_an_undone_round_changes_nothing(table):
    await table.play(DUEL + "    gm: /resolve anyway:true\n    gm: /resolve")
    await table.play('ana: press "Turn DMs off"\ngm: /undo')
    assert "moved on" in await table.refused('ana: pick "Goblin 1"')
    out = await table.play('ana: press "New panel"\nana: pick "Goblin 1"')
    assert "Round 1" in out.to("ana")
    assert "✅ **Ana**" in out.public


async def test_autocomplete_offers_the_creatures_own_choices(table):
    await table.play(ON_A_MAP)
    assert await table.complete("ana (dm): /declare action:longs") == ["Longsword"]
    assert await table.complete("gm: /declare who:goblins action:sci") == ["Scimitar"]
    assert await table.complete("ana: /declare who:Ogre action:gr") == []
    assert (await table.complete('ana: /declare action:longsword target:""'))[0] == "Ogre"
    assert "Ogre, Goblin 2" in await table.complete('ana: /declare target:"Ogre, gob"')
    assert await table.complete("ana: /declare move:backfromo") == ["back from Ogre"]
    assert await table.complete('ana: /declare who:""') == ["Ana"]


async def test_a_legendary_action_has_its_own_target(table):
    await table.play(DUEL + "    gm: /fight add monster:unicorn\n    gm: /declare who:uni")
    out = await table.play("""
        gm: pick "Dodge"
        gm: press "Options"
        gm: pick "Hooves"
        gm: pick "Ana"
    """)
    assert "all at once" not in out
    order = panel_of(out, "gm").partition("**Order:**")[2].partition("\n")[0]
    for part in ("Dodge", "legendary", "Hooves", "Ana"):
        assert part in order


async def test_a_weapon_that_is_also_a_bonus_action_gets_its_own_target(table):
    await table.play(DUEL + "    bo: /character create name:Bo class:rogue level:3\n    bo: /join")
    out = await table.play("""
        bo: /declare action:shortsword target:"Goblin 1"
        bo: /declare
        bo: press "Options"
        bo: pick "Dagger"
        bo: pick "Goblin 2"
    """)
    assert "Dagger → Goblin 2" in panel_of(out, "bo")


async def test_at_the_quick_pace_one_who_is_down_is_told_that_it_can_still_give_an_order(table):
    out = await table.play("""
        gm: /fight start
        gm: /campaign settings pace:quick
        ana: /character create name:Ana class:fighter level:5
        ana: /join
        gm: /fight add monster:ogre
        gm: /hp target:Ana change:=0
    """)
    assert "you act on it if you are healed" in out.dms("ana")
