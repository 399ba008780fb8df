"""Gifts that are made at the same moment, on the real database."""

import asyncio

import pytest

from rules.model import Coins
from rules.model.commands import AddItem, GiveItem
from rules.refusals import Refusal
from tests.support.services import ANA, BO, CELLAR, GM, by, opened


async def holdings(game):
    characters = (await game.export())["characters"]
    return {c["name"]: (sum(i["count"] for i in c["items"]), c["coins"]) for c in characters}


async def party(game, fighting):
    await game.fights.start(by(GM), "Ambush")
    for member, name in ((ANA, "Ana"), (BO, "Bo"), (GM, "Cy")):
        await game.hero(member, name)
        if fighting:
            await game.fights.join(by(member), name)


@pytest.mark.parametrize("fighting", [False, True])
async def test_of_two_gifts_of_one_thing_only_one_is_made(game, url, fighting):
    await party(game, fighting)
    await game.party.play(by(ANA), AddItem("potion of healing"))
    await game.inventories.change_coins(by(ANA), Coins(gp=5), "", split=False)
    async with opened(url) as second_process:
        results = await asyncio.gather(
            *(
                bot.inventories.give(by(ANA), GiveItem(what, to))
                for what in ("potion of healing", Coins(gp=5))
                for bot, to in ((game, "Bo"), (second_process, "Cy"))
            ),
            return_exceptions=True,
        )
    assert sum(isinstance(each, Refusal) for each in results) == 2
    held = await holdings(game)
    assert held["Ana"] == (0, 0)
    assert [sum(column) for column in zip(*held.values(), strict=True)] == [1, 5]


async def test_gifts_that_cross_all_arrive(game):
    await party(game, fighting=False)
    for member in (ANA, BO):
        await game.party.play(by(member), AddItem("torch", 10))
    gifts = [(ANA, GiveItem("torch", "Bo", 2)), (BO, GiveItem("torch", "Ana"))] * 4
    await asyncio.gather(*(game.inventories.give(by(member), gift) for member, gift in gifts))
    assert await holdings(game) == {"Ana": (6, 0), "Bo": (14, 0), "Cy": (0, 0)}


async def test_a_gift_is_not_half_undone_once_one_of_the_two_has_joined_a_fight(game):
    await party(game, fighting=False)
    await game.party.play(by(ANA), AddItem("torch"))
    await game.inventories.give(by(ANA), GiveItem("torch", "Bo"))
    await game.fights.join(by(BO), "Bo")
    await game.fights.undo(by(GM))
    assert await holdings(game) == {"Ana": (0, 0), "Bo": (1, 0), "Cy": (0, 0)}


async def test_a_gift_that_has_been_passed_on_elsewhere_cannot_be_undone(game):
    await party(game, fighting=False)
    await game.party.play(by(ANA), AddItem("torch"))
    await game.inventories.give(by(ANA), GiveItem("torch", "Bo"))
    await game.inventories.give(by(BO, CELLAR), GiveItem("torch", "Cy"))
    with pytest.raises(Refusal, match="has changed since"):
        await game.fights.undo(by(GM))
