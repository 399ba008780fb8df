"""A player has one panel that is true, and older ones have no controls."""

import re

from tests.support.openings import DUEL, ON_A_MAP

NEXT_ROUND = "gm: /resolve anyway:true\ngm: /resolve"
CODE = re.compile(r"\b[CGSW]\d{1,2}\b")
COMMAND = re.compile(r"(?<![\w/])/[a-z]{2,}|\b[a-z]+:[\"\w.]")


def live(table, member):
    """Their private messages that still have an Action menu."""
    shown = table.transcript.visible_to(member)
    return [each for each in shown if ":action:" in str(each.components)]


async def requests_to(table, member, lines):
    """The methods of the requests that some lines make about a member's DMs."""
    log, dm = table.server.backend.http_requests, table.server.member(member).user.dm_channel.id
    before = len(log)
    await table.play(lines)
    return [each.method for each in log[before:] if f"/channels/{dm}/" in each.path]


async def test_monsters_arriving_cost_one_edit(table):
    await table.play(DUEL)
    assert await requests_to(table, "ana", "gm: /fight add monster:ogre") == ["PATCH"]
    (panel,) = live(table, "ana")
    assert "Ogre" in str(panel.components)


async def test_a_new_round_costs_a_new_panel_and_the_old_ones_controls(table):
    await table.play(DUEL + '    ana: pick "Dodge"\n    gm: /declare who:goblins action:dodge')
    assert await requests_to(table, "ana", "gm: /resolve") == ["POST", "PATCH"]
    (panel,) = live(table, "ana")
    assert "Round 2" in panel.embeds[0]["title"]


async def test_what_a_player_would_not_see_costs_nothing(table):
    await table.play(ON_A_MAP)
    unseen = """
        ana: pick "Dodge"
        bo: /declare action:dodge
        gm: /declare who:ogre action:greatclub target:Ana
        gm: /fight add monster:spy hidden:true at:K7
        gm: /fight set who:ogre ac:19
    """
    assert await requests_to(table, "ana", unseen) == []


async def test_an_order_given_another_way_shows_on_the_panel_with_its_picture(table):
    await table.play(ON_A_MAP)
    plain = [m for m in table.history.messages if m.to == "bo"][-1].files[0].read_bytes()
    for line in ("bo: /declare action:fireball target:goblins", "bo (dm): move to C9 and dodge"):
        reply, panel = [m for m in (await table.play(line)).messages if m.to == "bo"]
        assert "✅ **Order:**" in panel.body
        assert reply.files[0].read_bytes() == panel.files[0].read_bytes() != plain


async def test_an_update_keeps_the_rounds_news_and_a_half_made_order_across_a_restart(table):
    await table.play(ON_A_MAP + "    gm: /declare who:ogre action:greatclub target:Ana")
    await table.play("ana: /declare action:wait")  # so her news does not come at the last call
    await table.play(f'{NEXT_ROUND}\nbo: pick "Magic Missile"\nrestart')
    out = await table.play("gm: /fight add monster:wolf at:H6")
    assert out.dms("ana").startswith("**Round 1: Ana took")
    assert "Targets for Magic Missile" in out.dms("bo")
    assert "Wolf" in out.dms("bo")


async def test_an_undone_round_takes_its_panel_with_it(table):
    await table.play(DUEL + '    ana: pick "Dodge"\n    gm: /declare who:goblins action:dodge')
    await table.play("gm: /resolve\ngm: /undo")
    (panel,) = live(table, "ana")
    assert "Round 1" in panel.embeds[0]["title"]
    assert "⏳ **Ana**" in (await table.play('ana: press "Withdraw"')).public


async def test_the_end_of_a_fight_leaves_no_controls_and_undoing_it_brings_a_panel(table):
    await table.play(DUEL + '    ana: press "Declare"')
    assert len(live(table, "ana")) == 2
    await table.play("gm: /fight end")
    assert not live(table, "ana")
    await table.play("gm: /undo")
    assert len(live(table, "ana")) == 1


async def test_with_closed_dms_the_latest_panel_opened_is_kept_true(table):
    await table.play("close-dms ana" + DUEL + '    ana: press "Declare"\n    ana: /declare')
    await table.play(f"{NEXT_ROUND}\ngm: /fight add monster:ogre")
    (panel,) = live(table, "ana")
    assert "Round 2" in panel.embeds[0]["title"]
    assert "Ogre" in str(panel.components)


async def test_a_panel_too_old_to_edit_comes_up_to_date_at_the_first_tap(table):
    await table.play("close-dms ana" + DUEL + '    ana: press "Declare"\n    wait 20m')
    await table.play(NEXT_ROUND)
    renewed = await table.refused('ana: pick "Goblin 1"')
    assert "moved on" in renewed
    assert "Round 2" in renewed
    assert "No order yet" in renewed
    assert "✅ **Ana**" in (await table.play('ana: pick "Goblin 1"')).public
    assert len(live(table, "ana")) == 1


async def test_the_last_dm_still_gives_an_order_once_dms_are_off(table):
    await table.play(DUEL + '    ana: press "Turn DMs off"')
    assert "✅ **Ana**" in (await table.play('ana: pick "Goblin 1"')).public


async def test_the_gm_is_told_when_no_foe_is_left(table):
    await table.play(DUEL + "    gm: /hp target:goblins change:-20")
    assert "No foe is left" in (await table.play('gm: press "GM panel"')).to("gm")


async def test_a_suggestion_that_no_longer_stands_does_nothing(table):
    await table.play("close-dms ana" + DUEL + '    ana: press "Declare"\n    wait 20m')
    await table.play('gm: /hp target:"Goblin 1" change:-20')
    assert "have changed" in await table.refused('ana: press "Longsword on Goblin 1"')
    assert "✅ **Ana**" in (await table.play('ana: press "Longsword on Goblin 2"')).public


async def test_costs_are_shown_before_and_after_the_choice(table):
    await table.play(ON_A_MAP)
    out = await table.play('bo: pick "Magic Missile"\nbo: pick "Ogre"\nbo: pick "Level 3"')
    assert "Fireball: 5 spell points" in table.history.dms("bo")
    assert "Fireball (5 spell points · " in out.line(1).to("bo")
    assert "Level 2 (Magic Missile · 3 spell points)" in out.line(2).to("bo")
    assert "Costs 5 spell points." in out.line(3).to("bo")


async def test_no_rule_code_or_raw_command_is_on_any_screen_or_warning(table):
    await table.play("""
        gm: /fight start
        bo: /character create name:Bo class:wizard level:5
        bo: /join
        gm: /fight add monster:ogre hp:300
        gm: /declare who:ogre action:shove target:Bo
        dice d20 20 1
        bo: /declare action:dash
        gm: /resolve
        gm: /resolve
    """)
    taps = """
        bo: pick "Scorching Ray"
        bo: pick "Ogre"
        bo: pick "Away from Ogre"
        bo: press "Options"
        bo: pick "Dash if I must"
        bo: press "Back"
        bo: pick "Move as needed"
        bo: pick "Quarterstaff"
        bo: pick "Ogre"
        bo: press "Options"
        bo: press "Odds"
        bo: press "Back"
        bo: pick "Dagger"
    """
    out = await table.play(taps, refusals=True)
    seen = out.to("bo")
    for warning in ("Casting here provokes Ogre.", "pick Stand up", "Backing away is safe"):
        assert warning in seen
    assert "Pick an attack that it can follow" in out.refusal
    assert CODE.findall(seen) == []
    assert COMMAND.findall(seen) == []


async def test_a_warning_in_answer_to_plain_words_has_no_rule_code(table):
    await table.play(ON_A_MAP + "    gm: /map place who:Bo at:D7")
    assert (
        "Casting here provokes Ogre.\n"
        in (await table.play("bo (dm): fire bolt the ogre")).text + "\n"
    )
