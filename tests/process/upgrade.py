"""`python -m tests.process.upgrade`: stop the first release in mid-round, and play on in this.

It needs git's history, and compiles that release's kernels, so it is no part of `make test`.
"""

import asyncio
import os
import tempfile
from copy import deepcopy
from pathlib import Path

from tests.support import first_release
from tests.support.loopback.game import ENDLESS_HP, Game
from tests.support.loopback.payloads import DM_OFFSET
from tests.support.loopback.stand_in import StandIn, answer, dm_of, until


def newest_with(label, stand_in, place):
    messages = stand_in.rest.channels[place.channel].values()
    return next((each for each in reversed(messages) if label in each.buttons), None)


async def half_declared(stand_in, place, gm):
    """In its second round, one player has declared. The other has a panel, and the GM a board."""
    game = await Game(stand_in, place, gm=gm, preset="arena").begin()
    await game.play_round()
    await game.step()
    await until(game.is_up_to_date)
    late = list(game.players.values())[-1]
    panel = await until(lambda: newest_with("Same again", stand_in, dm_of(late)))

    async def play_on():
        told = await answer(await stand_in.press(late, dm_of(late), panel, "Same again"))
        assert "Longsword" in told, told
        await game.step()  # The same order, so that the game knows of it.
        await game.play_round()
        await until(game.is_up_to_date)
        assert game.reports() == {1: 1, 2: 1}

    return play_on


async def paused(stand_in, place, gm, order, button, outcome, *, by_gm):
    """A wizard's round has stopped for a question, which that button answers."""
    wizard, do = stand_in.new_member(), stand_in.do
    await do(gm, place, "fight start")
    sheet = {"name": f"Wil {wizard % 1000}", "class": "wizard", "level": 5, "hp": ENDLESS_HP}
    await do(wizard, place, "character create", **sheet)
    await do(wizard, place, "character spell", name="counterspell")
    await do(wizard, place, "reactions", reaction="counterspell", choice="ask")
    await do(wizard, place, "join")
    await do(gm, place, "fight add", monster="mage", hp=ENDLESS_HP)
    await do(gm, place, "reactions", who="mage", reaction="counterspell", choice="never")
    await do(wizard, place, "declare", **order)
    theirs = {"action": "dodge"} if by_gm else {"action": "magic missile", "target": sheet["name"]}
    await do(gm, place, "declare", who="mage", **theirs)
    await do(gm, place, "resolve")
    asked, where = (gm, place) if by_gm else (wizard, dm_of(wizard))
    question = await until(lambda: newest_with(button, stand_in, where))

    async def play_on():
        told = await answer(await stand_in.press(asked, where, question, button))
        assert not told.startswith("⚠️"), told
        await until(lambda: any(outcome in each.text for each in stand_in.messages(place)))
        assert not (await do(gm, place, "undo")).startswith("⚠️")

    return play_on


def buttons_so_far(stand_in, gm):
    """Each as it was posted, with a member who can see it."""
    channels = {place.channel: place for place in stand_in.places}
    for channel, messages in stand_in.rest.channels.items():
        member = gm if channel in channels else channel - DM_OFFSET
        for message in messages.values():
            for label in message.buttons:
                yield member, channels.get(channel) or dm_of(member), deepcopy(message), label


async def press_everything(stand_in, posted):
    """However stale a button is by now, it is answered."""
    for member, place, message, label in posted:
        exchange = await stand_in.press(member, place, message, label)
        await until(lambda exchange=exchange: exchange.acknowledged_in)


async def upgrade(folder):
    store = {"DATABASE_URL": os.environ.get("WEGO_TEST_POSTGRES", "")}
    async with StandIn(folder, servers=3, channels=1) as stand_in:
        old = await stand_in.start_bot(**store, **first_release.running(first_release.unpacked()))
        (first, second, third), gm = stand_in.places, stand_in.new_member()
        improvised = {"action": "improvise", "note": "I kick the brazier over"}
        games = [
            await half_declared(stand_in, first, gm),
            await paused(
                stand_in, second, gm, {"action": "dodge"}, "Yes", "is countered", by_gm=False
            ),
            await paused(stand_in, third, gm, improvised, "Done", "Round 2 begins", by_gm=True),
        ]
        assert await old.stop() == 0, old.output
        posted = list(buttons_so_far(stand_in, gm))
        new = await stand_in.start_bot(**store)
        for play_on in games:
            await play_on()
        await press_everything(stand_in, posted)
        assert await new.stop() == 0, new.output
        assert " ERROR " not in new.output, new.output
        assert len(list(folder.glob("data/wego-*-before-upgrade-from-*.db"))) == 1
        assert await (await stand_in.wego("export", **store)).exit_status() == 0
    print(f"Three rounds of 1.0.0 were finished, and its {len(posted)} buttons were answered.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="wego-upgrade-") as name:
        asyncio.run(upgrade(Path(name)))
