"""Things that happen at the same moment, which the simulator cannot show."""

import asyncio

import pytest

from tests.support.loopback import payloads
from tests.support.loopback.game import Game
from tests.support.loopback.kills import stored
from tests.support.loopback.stand_in import answer, dm_of, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


def refusals(answers):
    return sum(text.startswith("⚠️") for text in answers)


async def test_everyone_declares_at_once(shared):
    game = await Game(shared, shared.places.pop(), players=12).begin()
    members = list(game.players.values())
    await asyncio.gather(
        *(shared.do(member, game.place, "declare", action="dodge") for member in members[:4]),
        *(shared.do(member, dm_of(member), "declare", action="dash") for member in members[4:8]),
        *(shared.whisper(member, "attack goblin 1 with longsword") for member in members[8:]),
    )
    for member in members[8:]:
        await until(
            lambda m=member: any("→ Goblin 1" in each.text for each in shared.messages(dm_of(m)))
        )
    assert (await stored(game)).declared == set(game.players)


async def test_an_order_that_arrives_during_resolve_counts_in_exactly_one_round(shared, game):
    name, member = next(iter(game.players.items()))
    for lag in (-0.02, -0.002, 0, 0.002, 0.02):
        await game.up_to_resolving()
        resolving = asyncio.create_task(later(-lag, game.step()))
        order = {"action": "longsword", "target": "Goblin 2"}
        await later(lag, shared.do(member, dm_of(member), "declare", **order))
        await resolving
        await until(lambda: len(game.reports()) == game.told.round - 1)
        report = [m.text for m in shared.messages(game.place) if "→" in m.text][-1]
        waiting = (await stored(game)).declared == {name}
        assert (f"{name} → Goblin 2" in report) != waiting


async def later(seconds, action):
    await asyncio.sleep(seconds)
    return await action


async def test_two_gms_resolve_together(shared, game):
    second = shared.new_member()
    await shared.do(game.gm, game.place, "campaign gm", add=payloads.Member(second))
    await game.up_to_resolving()
    told = await asyncio.gather(
        *(shared.ask(gm, game.place, "resolve") for gm in (game.gm, second))
    )
    assert refusals(told) == 1
    assert await stored(game) == game.next_standing


async def test_a_button_is_double_tapped(shared, game):
    offer = await shared.send(game.gm, game.place, "resolve")
    await answer(offer)
    taps = [await shared.press(game.gm, game.place, offer.original, "Go on") for _ in range(2)]
    assert refusals([await answer(tap) for tap in taps]) == 1
