"""The commands for items and coins."""

from collections.abc import Iterable
from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs import _sheet_names as suggest
from bot.cogs._names import controlled, creatures, rules_for
from bot.services.inventories import named
from bot.services.party import PartyCommand
from bot.ui import inventories
from bot.ui.callers import caller_of, in_turn
from bot.ui.completion import completer
from bot.ui.outcomes import reply_played
from bot.ui.replies import Interaction, reply
from rules import views
from rules.content.items import item_names
from rules.model import PARTY
from rules.model.coins import Coins, read_coins
from rules.model.commands import AddItem, EquipItem, GiveItem, RemoveItem
from rules.names import fold
from rules.refusals import Refusal, Unreadable
from rules.views.inventories import InventoryView

_WHOSE = "Whose it is, if not your own character's. The GM can name anyone"
_COUNT = "How many: 1 unless you say"


async def _inventories(interaction: Interaction, who: str) -> list[InventoryView]:
    seat = await interaction.client.services.party.seat_for(caller_of(interaction), who)
    return await in_turn(interaction, views.inventory_views, seat.fight, seat.actor, who)


async def _addable(interaction: Interaction) -> Iterable[str]:
    rules, _ = await rules_for(interaction)
    return item_names(rules.ruleset, interaction.namespace.name or "")


async def _carried(interaction: Interaction) -> Iterable[str]:
    found = await _inventories(interaction, interaction.namespace.character or "")
    return dict.fromkeys(item.name for view in found for item in (*view.items, *view.kit))


async def _wearable(interaction: Interaction) -> Iterable[str]:
    found = await _inventories(interaction, interaction.namespace.character or "")
    return dict.fromkeys(i.name for view in found for i in (*view.items, *view.kit) if i.state)


async def _play(interaction: Interaction, command: PartyCommand) -> None:
    played = await interaction.client.services.party.play(caller_of(interaction), command)
    await reply_played(interaction, played)


class Items(commands.GroupCog, name="item", description="What characters carry"):
    @app_commands.command(description="Gain an item: gear, a magic item, or anything else by name")
    @app_commands.describe(
        name="Such as potion of healing, longsword +1 or scroll of fireball",
        count=_COUNT,
        character=_WHOSE,
    )
    @app_commands.autocomplete(name=completer(_addable), character=controlled)
    async def add(
        self, interaction: Interaction, name: str, count: int = 1, character: str = ""
    ) -> None:
        await _play(interaction, AddItem(name, count, character))

    @app_commands.command(description="Hand an item, or some coins, to someone else")
    @app_commands.describe(
        name="The item, or a sum such as 5 gp", to="Who gets it", count=_COUNT, character=_WHOSE
    )
    @app_commands.autocomplete(name=completer(_carried), to=creatures, character=controlled)
    async def give(
        self, interaction: Interaction, name: str, to: str, count: int = 1, character: str = ""
    ) -> None:
        what: str | Coins = name
        with suppress(Unreadable):
            what = read_coins(name)
        gift, service = (
            GiveItem(what, to, count, character),
            interaction.client.services.inventories,
        )
        await reply_played(interaction, await service.give(caller_of(interaction), gift))

    @app_commands.command(description="Put on armour or a shield, or attune to a magic item")
    @app_commands.describe(name="The item", off="Take it off instead", character=_WHOSE)
    @app_commands.autocomplete(name=completer(_wearable), character=controlled)
    async def equip(
        self, interaction: Interaction, name: str, off: bool = False, character: str = ""
    ) -> None:
        await _play(interaction, EquipItem(name, off, character))

    @app_commands.command(description="Drop, sell or lose an item")
    @app_commands.describe(name="The item", count=_COUNT, character=_WHOSE)
    @app_commands.autocomplete(name=completer(_carried), character=controlled)
    async def remove(
        self, interaction: Interaction, name: str, count: int = 1, character: str = ""
    ) -> None:
        await _play(interaction, RemoveItem(name, count, character))

    @app_commands.command(name="list", description="See what a character carries")
    @app_commands.describe(character=_WHOSE)
    @app_commands.autocomplete(character=controlled)
    async def show(self, interaction: Interaction, character: str = "") -> None:
        await reply(interaction, inventories.cards(await _inventories(interaction, character)))


class Purses(commands.Cog):
    @app_commands.command(description="See a purse, gain or spend coins, or share out loot")
    @app_commands.describe(
        change="Such as +25 gp 3 sp, or -5 gp. Leave it out to see the purse",
        who="A character, a comma list or party. Your own, unless you say",
        split="Share the sum among them, in place of changing each purse by all of it",
    )
    @app_commands.autocomplete(who=suggest.party)
    async def coins(
        self, interaction: Interaction, change: str = "", who: str = "", split: bool = False
    ) -> None:
        services, caller = interaction.client.services, caller_of(interaction)
        if change.strip():
            if not any(by := read_coins(change)):
                raise Refusal("That comes to no coins. Give a sum, such as +25 gp.")
            played = await services.inventories.change_coins(caller, by, who, split)
            await reply_played(interaction, played)
        elif split:
            raise Refusal("Say what to split, as in change:+100 gp.")
        elif fold(who) == PARTY or "," in who:
            party = named(await services.characters.list(caller, everyone=True), who)
            if not (await rules_for(interaction))[1] and any(
                c.owner != caller.member for c in party
            ):
                raise Refusal("Only the GM can see others' purses. Leave who: out to see your own.")
            held = [(each.name, each.vitals.inventory.coins) for each in party]
            await reply(interaction, inventories.purses(held))
        else:
            found = await _inventories(interaction, who)
            await reply(interaction, inventories.purses([(v.name, v.coins) for v in found]))


async def setup(bot: Wego) -> None:
    await bot.add_cog(Items())
    await bot.add_cog(Purses())
