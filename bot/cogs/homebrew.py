"""/homebrew: teaching the bot a campaign's own spells, features, items and conditions."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot import lengths
from bot.client import Wego
from bot.importers import homebrew as importer
from bot.services import Repeated
from bot.store.shelf import Shelf
from bot.ui import homebrew, homebrew_packs, own_entries
from bot.ui.attachments import read_attachment
from bot.ui.callers import caller_of, in_turn
from bot.ui.completion import Completer, completer
from bot.ui.controls import Field, address, filled, handles, open_form
from bot.ui.homebrew_packs import Listed
from bot.ui.messages import Message
from bot.ui.replies import Interaction, failure_message, reply
from bot.ui.text import bold
from rules.content.prose.homebrew import read_entry
from rules.names import MAX_NAME, clean
from rules.packs import Entry
from rules.refusals import Refusal

_WRITE, _WRITTEN = "homebrew-write", "homebrew-written"
_COST = 5  # against the member's rate limit
_HINTS = {
    "spell": "2nd-level evocation. Range: 60 feet. The target must make a Dexterity saving throw…",
    "feature": "You have advantage on saving throws against being frightened.",
    "item": "While you wear this cloak, you gain a +1 bonus to AC.",
    "condition": "The creature's speed is halved, and it has disadvantage on attack rolls.",
}


async def _headings(interaction: Interaction, built_in: bool) -> tuple[Shelf, dict[str, Listed]]:
    shelf, monsters = await interaction.client.services.homebrew.find(caller_of(interaction))
    names = [monster.name for monster in monsters]
    found = await in_turn(interaction, homebrew_packs.headings, shelf, names, built_in=built_in)
    return shelf, found


async def _own(interaction: Interaction) -> dict[str, list[Entry]]:
    services, caller = interaction.client.services, caller_of(interaction)
    shelf, _ = await services.homebrew.find(caller)
    party = await services.characters.list(caller, everyone=True)
    return await in_turn(interaction, own_entries.own_headings, party, shelf.ruleset)


def _names(*, built_in: bool) -> Completer:
    async def names(interaction: Interaction) -> list[str]:
        _, found = await _headings(interaction, built_in)
        return [*found, *(await _own(interaction) if built_in else ())]

    return completer(names)


async def _named(interaction: Interaction, name: str, *, built_in: bool) -> tuple[Shelf, Listed]:
    shelf, found = await _headings(interaction, built_in)
    return shelf, await in_turn(interaction, homebrew_packs.named, name, found, shelf)


async def _add(interaction: Interaction, kind: str, name: str, text: str) -> None:
    service, caller = interaction.client.services.homebrew, caller_of(interaction)
    interaction.client.services.limits.spend(caller.member, _COST)
    read = await in_turn(interaction, read_entry, kind, name, text, await service.ruleset(caller))
    taught = await service.add(caller, read.pack)
    await reply(
        interaction, await in_turn(interaction, homebrew.added, taught, read.unread, read.assumed)
    )


async def _read(interaction: Interaction, file: discord.Attachment) -> importer.Imported:
    ruleset = await interaction.client.services.homebrew.ruleset(caller_of(interaction))
    read = partial(importer.read, filename=file.filename, ruleset=ruleset)
    return await read_attachment(interaction, file, read)


async def _open_form(interaction: Interaction, kind: str, name: str, text: str) -> None:
    fields = [
        Field("Name", name, required=True, most=MAX_NAME),
        Field("Rule", text, required=True, hint=_HINTS[kind], most=lengths.FIELD, lines=True),
    ]
    form = address(_WRITTEN, kind, interaction.extras.get("campaign") or 0)
    await open_form(interaction, f"Homebrew {kind}", form, fields)


@handles(_WRITE)
async def write_again(interaction: Interaction, kind: str, campaign: str) -> None:
    interaction.extras["campaign"] = int(campaign) or None
    await _open_form(interaction, kind, *homebrew.kept_in(interaction.message))


@handles(_WRITTEN)
async def written(interaction: Interaction, kind: str, campaign: str) -> None:
    interaction.extras["campaign"] = int(campaign) or None
    name, text, *_ = filled(interaction)
    try:
        await _add(interaction, kind, name, text)
    except Repeated:
        raise
    except Refusal as refusal:
        again = address(_WRITE, kind, campaign)
        await reply(interaction, homebrew.to_reword(failure_message(refusal), name, text, again))


class HomebrewCommands(
    commands.GroupCog, name="homebrew", description="GM: teach the bot your own content"
):
    def __init__(self, bot: Wego) -> None:
        self.bot = bot

    @app_commands.command(description="GM: teach the bot a spell, feature, item or condition")
    @app_commands.describe(
        kind="What it is",
        name="Its name. One that the campaign has already is replaced",
        text="The rule, as a book words it. Without it, a form opens",
    )
    async def add(
        self,
        interaction: Interaction,
        kind: Literal["spell", "feature", "item", "condition"],
        name: str,
        text: app_commands.Range[str, 0, lengths.FIELD] = "",
    ) -> None:
        if text.strip():
            await _add(interaction, kind, name, text)
            return
        ruleset = await self.bot.services.homebrew.ruleset(caller_of(interaction))
        known = (ruleset.find_spell if kind == "spell" else ruleset.find_passive)(name)
        earlier = known.text if known and len(known.text) <= lengths.FIELD else ""
        if not interaction.response.is_done():
            await _open_form(interaction, kind, clean(name), earlier)
            return
        # A form can only be a first answer, and the choice of a campaign has been that.
        again = address(_WRITE, kind, interaction.extras.get("campaign") or 0)
        invitation = Message("Write its rule in the form.")
        await reply(interaction, homebrew.to_reword(invitation, clean(name), earlier, again))

    @app_commands.command(name="import", description="GM: add homebrew from a file")
    @app_commands.describe(
        file="A WEGO pack, an Open5e book (zip or JSON), 5etools or Foundry JSON, or stat blocks"
    )
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        service, caller = self.bot.services.homebrew, caller_of(interaction)
        found = await _read(interaction, file)
        taught = await service.add(caller, found.pack, found.monsters)
        report = partial(homebrew.imported, taught, found.monsters, found.remarks)
        await reply(interaction, await in_turn(interaction, report))

    @app_commands.command(name="list", description="GM: the campaign's homebrew, by name")
    @app_commands.describe(search="Part of a name, or such as: undead cr 1-3, level 2 spell")
    async def list_all(self, interaction: Interaction, search: str = "") -> None:
        shelf, monsters = await self.bot.services.homebrew.find(caller_of(interaction))
        told = await in_turn(interaction, homebrew.contents, shelf, monsters, search.strip())
        await reply(interaction, told)

    @app_commands.command(description="GM: an entry as pack text, to correct and import again")
    @app_commands.describe(name="Your own, a character's, or a built-in one to start from")
    @app_commands.autocomplete(name=_names(built_in=True))
    async def show(self, interaction: Interaction, name: str) -> None:
        own = await _own(interaction)
        if heading := own_entries.own_called(name, own):
            text = await in_turn(interaction, own_entries.as_pack, own[heading])
            await reply(interaction, homebrew.own_shown(heading, text))
            return
        shelf, target = await _named(interaction, name, built_in=True)
        if target.entry:
            shown = await in_turn(interaction, homebrew.shown, target.entry, shelf)
        else:
            sheet = await self.bot.services.bestiary.monster(caller_of(interaction), target.title)
            shown = await in_turn(interaction, homebrew.monster_shown, sheet)
        await reply(interaction, shown)

    @app_commands.command(description="GM: stop offering an entry or a book, or restore a built-in")
    @app_commands.describe(name="Its name", file="A file that you imported, to remove all of it")
    @app_commands.autocomplete(name=_names(built_in=False))
    async def remove(
        self, interaction: Interaction, name: str = "", file: discord.Attachment | None = None
    ) -> None:
        services, caller = self.bot.services, caller_of(interaction)
        if bool(name.strip()) == bool(file):
            raise Refusal("Give either the name of one entry, or a file that you imported.")
        if file:
            book = await _read(interaction, file)
            taught, monsters = await services.homebrew.remove_all(caller, book.pack, book.monsters)
            await reply(interaction, homebrew.book_removed(taught, monsters))
            return
        _, target = await _named(interaction, name, built_in=False)
        if target.entry is None:
            gone = await services.bestiary.remove(caller, target.title)
            await reply(interaction, f"Removed the monster {bold(gone)}. Any in a fight stay.")
            return
        taught = await services.homebrew.remove(caller, target.entry)
        await reply(interaction, homebrew.removed(target, taught))

    @app_commands.command(description="GM: all of the campaign's homebrew, as files to import")
    async def export(self, interaction: Interaction) -> None:
        service, caller = self.bot.services.homebrew, caller_of(interaction)
        self.bot.services.limits.spend(caller.member, _COST)
        shelf, _ = await service.find(caller)
        sheets = await service.monsters(caller)
        await reply(interaction, await in_turn(interaction, homebrew.exported, shelf, sheets))


async def setup(bot: Wego) -> None:
    await bot.add_cog(HomebrewCommands(bot))
