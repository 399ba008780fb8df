"""One request is rate-limited or never answered, and holds up no other.

Each is held for longer than a test will wait, so nothing here is timed.
"""

import math

import pytest

from tests.support.loopback.game import Game
from tests.support.loopback.stand_in import dm_of, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

FOR_GOOD = 3600
RATE_LIMITED = {"status": 429, "retry_after": FOR_GOOD, "times": math.inf}
UNANSWERED = {"delay": FOR_GOOD, "times": math.inf}


@pytest.mark.parametrize("trouble", [RATE_LIMITED, UNANSWERED])
async def test_a_board_edit_holds_up_no_report(shared, game, trouble):
    await until(game.is_up_to_date)
    held = shared.fail(f"PATCH /channels/{game.place.channel}/", **trouble)
    await game.step()
    await until(lambda: held.hits)
    for _ in range(2):
        await game.play_round()
    await until(lambda: game.reports() == {1: 1, 2: 1})
    assert held.hits == 1


async def test_a_board_too_old_to_edit_is_replaced_at_once(shared, game):
    await until(game.is_up_to_date)
    (old,) = game.boards()
    edits = f"PATCH /channels/{game.place.channel}/messages/{old.id}"
    refused = shared.fail(edits, code=30046, **RATE_LIMITED)
    await game.play_round()
    await until(lambda: game.is_up_to_date() and old not in game.boards())
    assert (len(game.boards()), refused.hits) == (1, 1)


async def test_a_report_holds_up_neither_the_board_nor_a_panel(shared, game):
    await game.up_to_resolving()
    await until(game.is_up_to_date)
    shared.fail(f"POST /channels/{game.place.channel}/messages", **RATE_LIMITED)
    await game.step()
    await until(lambda: "Round 2" in game.boards()[0].text)
    await until(lambda: all(has_panel(shared, player, 2) for player in game.players.values()))
    assert not game.reports()


async def test_one_players_dm_holds_up_no_one_elses_and_no_report(shared, game):
    first, second = game.players.values()
    shared.fail(f"POST /channels/{dm_of(first).channel}/", **UNANSWERED)
    for _ in range(2):
        await game.play_round()
    await until(lambda: game.is_up_to_date() and has_panel(shared, second, 3))


async def test_a_pin_holds_up_no_edit_of_the_board(shared):
    game = Game(shared, shared.places.pop())
    held = shared.fail(f"PUT /channels/{game.place.channel}/", **RATE_LIMITED)
    await game.begin()
    await game.play_round()
    await until(game.is_up_to_date)
    assert (len(game.boards()), held.hits) == (1, 1)


async def test_the_reply_to_the_gm_holds_up_no_report(shared, game):
    await game.up_to_resolving()
    shared.fail("POST /interactions/", **UNANSWERED)
    await game.send_next()
    await until(lambda: game.reports() == {1: 1})


async def test_a_private_message_whose_dm_hangs_is_pointed_to_in_the_channel(shared, game):
    player = next(iter(game.players.values()))
    await game.play_round()
    await game.step()
    shared.fail(f"POST /channels/{dm_of(player).channel}/", **RATE_LIMITED)
    await shared.do(game.gm, game.place, "undo")
    knock = f"<@{player}>, there is a private message for you."
    await until(lambda: knock in [message.text for message in shared.messages(game.place)])


def has_panel(stand_in, player, number):
    return any(f"ound {number}" in message.text for message in stand_in.messages(dm_of(player)))
