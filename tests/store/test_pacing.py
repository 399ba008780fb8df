"""What differs on Discord: requests are spared, and the table still sees what it needs."""

import pytest

from benchmarks.traffic import MANNERS, Manner, bound, count, on_discord
from bot.store import outbox

TWO = """
    gm: /fight start name:Ambush
    gm: /fight add monster:goblin count:2 hp:90
    ana: /character create name:Ana class:fighter level:1 hp:90
    ana: /join
    bo: /character create name:Bo class:fighter level:1 hp:90
    bo: /join
    wait 5s
"""
NEXT_ROUND = """
    bo: /declare action:dodge
    gm: /declare who:goblins action:dodge
    gm: /resolve
    wait 3s
"""


@pytest.fixture
async def table(new_table):
    async with new_table(client=on_discord) as table:
        await table.play(TWO)
        yield table


def live(table, member):
    """Their panels that still have controls."""
    shown = table.transcript.visible_to(member)
    return [each.embeds[0] for each in shown if ":action:" in str(each.components)]


@pytest.mark.parametrize("manner", [m for m in MANNERS if not (m.prompt or m.last_call)], ids=str)
async def test_a_round_costs_at_most_two_requests_a_player_and_four(manner):
    assert (await count(manner, 3)).total() <= bound(3) == 10


@pytest.mark.parametrize("players", [1, 6])
async def test_the_dearest_way_to_play_is_within_the_bound_at_any_size(players):
    assert (await count(Manner("plain words"), players)).total() == bound(players)


@pytest.mark.parametrize(
    ("manner", "more"), [(Manner("taps", prompt=True), 1), (Manner("taps", last_call=True), 3)]
)
async def test_a_round_of_taps_can_stop_within_the_bound(manner, more):
    assert (await count(manner, 2)).total() == 5 + more <= bound(2)


async def test_quick_changes_make_one_edit_of_the_board(table):
    await table.play("gm: /hp target:Ana change:=70")
    hurried = await table.play("\n".join(f"gm: /hp target:Ana change:={n}" for n in (71, 72)))
    assert "Ambush" not in hurried.public
    (edit,) = (await table.play("wait 3s")).messages
    assert "72" in edit.text


async def test_a_players_order_and_its_withdrawal_show_on_the_board_at_once(table):
    assert "✅ **Ana**" in (await table.play("ana: /declare action:dodge")).public
    assert (
        "⏳ **Ana**"
        in (await table.play('wait 3s\nana: press "Declare"\nana: press "Withdraw"')).public
    )


async def test_the_gms_orders_show_with_the_next_players(table):
    assert not (await table.play("gm: /declare who:goblins action:dodge\nwait 1m")).public
    assert "✅ **Goblin 1**" in (await table.play('ana: pick "Dodge"')).public


async def test_plain_words_show_after_a_lull_even_across_a_restart(table):
    assert not (await table.play("ana (dm): dodge\nwait 1m\nrestart")).public
    assert "Waiting for Bo and 2 Goblins" in (await table.play("wait 31s")).public


async def test_the_last_players_words_show_at_once(table):
    assert "Waiting for 2 Goblins" in (await table.play("ana (dm): dodge\nbo (dm): dodge")).public


@pytest.mark.parametrize(
    "order", ['ana: pick "Dodge"', "ana (dm): /declare action:dodge\nwait 91s"]
)
async def test_a_player_who_acts_in_the_dm_has_one_true_panel_at_no_cost(table, order):
    await table.play(order + NEXT_ROUND)
    log, dm = table.server.backend.http_requests, table.server.member("ana").user.dm_channel.id
    log.clear()
    await table.play(order)
    assert "✅ **Order:**" in live(table, "ana")[0]["description"]
    await table.play(NEXT_ROUND)
    titles = [panel["title"] for panel in live(table, "ana")]
    assert titles[0] == "Ambush · Round 3"
    assert "Ambush · Round 2" not in titles
    assert not [each for each in log if f"/channels/{dm}/" in each.path]


async def test_a_typed_order_is_in_its_reply_and_the_panel_above_still_takes_taps(table):
    await table.play("ana (dm): /declare action:dodge" + NEXT_ROUND)
    assert "Longsword" in await table.play('ana (dm): /declare action:longsword target:"Goblin 1"')
    assert "No order yet" in live(table, "ana")[0]["description"]
    await table.play('ana: press "Same again"')
    assert "✅ **Order:** Dodge" in live(table, "ana")[0]["description"]


@pytest.mark.parametrize("loss", ["wait 20m", "restart", "refused"])
async def test_without_the_taps_token_the_next_panel_still_comes_once(table, loss):
    await table.play('ana: pick "Dodge"')
    if loss == "refused":
        table.server.env.inject_error("POST", "/webhooks/*", status=404, code=10015, times=None)
    else:
        await table.play(loss)
    assert (await table.play(NEXT_ROUND)).dms("ana").count("Ambush · Round 2") == 1


async def test_at_a_slow_table_every_panel_is_kept_true(table):
    assert not (await table.play("ana: /declare action:dodge\nwait 14m")).dms("ana")
    assert "✅ **Order:**" in (await table.play("wait 1m")).dms("ana")
    await table.play(NEXT_ROUND)
    assert [panel["title"] for panel in live(table, "ana")] == ["Ambush · Round 2"]


async def test_a_change_shows_at_once_to_one_who_is_choosing_and_later_to_one_who_is_done(table):
    out = await table.play('ana: pick "Dodge"\ngm: /fight add monster:ogre')
    assert "Ogre" in out.dms("bo")
    assert "Ogre" not in out.dms("ana")
    assert "Ogre" in (await table.play("wait 91s")).dms("ana")


async def test_the_end_of_a_fight_takes_the_controls_off_any_panel(table):
    await table.play("ana: /declare action:dodge\ngm: /fight end")
    assert not live(table, "ana") + live(table, "bo")


async def test_edits_that_wait_do_not_pile_up_at_a_table_that_is_never_quiet(table):
    await table.play("ana: /declare action:dodge\nwait 3s")
    for action in ("wait", "dodge") * 3:
        await table.play(f"ana: /declare action:{action}\ngm: /declare who:foes action:{action}")
    async with table.client.services.database.reading() as db:
        waiting = await outbox.waiting(db, (await table.fight())["id"])
    patient = sorted(letter.errand for letter in waiting if letter.errand in outbox.PATIENT)
    assert patient == [outbox.Errand.ECHO, outbox.Errand.TICK]
    assert "✅ **Goblin 1**" in (await table.play("wait 2m")).public
