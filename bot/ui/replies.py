"""Answering an interaction in time, and with the right privacy.

A public deferral cannot be made private afterwards, and nobody knows beforehand whether a command
will be refused. So a quick answer is itself the acknowledgement, and a slow one is deferred
privately by `acknowledge_in_time`, which watches every interaction.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, TypeAlias

import aiohttp
import discord
from discord import app_commands

from bot.services import Repeated
from bot.ui.messages import CONTENT_LIMIT, Button, Message, in_rows
from bot.ui.overflow import MOST_PAGES, at_most
from bot.ui.text import abridge, escape
from rules.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Wego

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction["Wego"]
Reply: TypeAlias = str | Message | Sequence[Message]

PATIENCE = 1.0  # seconds, of the three that Discord allows
QUICK_UPLOAD = 64 * 2**10  # bytes: half a second on a line of 1 Mbit/s
_TOO_LARGE = "❗ The file is more than Discord takes here, so it has been left out."
_MALFORMED = 50035  # the one refusal of Discord's that is the bot's own fault
_FAULT = "Something went wrong in the bot, and it has been logged. Check the result and try again."


class Offer(Refusal):
    """A refusal whose ways out are buttons."""

    def __init__(self, text: str, *ways_out: Button) -> None:
        super().__init__(text)
        self.ways_out = ways_out


@dataclass
class _Progress:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    thinking: bool = False  # a placeholder is waiting to be replaced
    privately: bool = True  # and only the member can see it


async def acknowledge_in_time(interaction: Interaction) -> None:
    try:
        async with asyncio.timeout(PATIENCE):
            await _progress(interaction).acknowledged.wait()
    except TimeoutError:
        await acknowledge(interaction)


async def acknowledge(interaction: Interaction, *, thinking: bool = False) -> None:
    """Defer now, showing nothing to anyone else. It is enough of an answer to a click.

    With `thinking`, the clicker sees that a reply is on its way.
    """
    async with _answering(interaction) as progress:
        if not interaction.response.is_done():
            progress.acknowledged.set()
            progress.thinking = thinking or interaction.message is None
            await interaction.response.defer(ephemeral=True, thinking=progress.thinking)


async def reply(interaction: Interaction, answer: Reply, *, public: bool = False) -> None:
    """Send an answer of any length. It can be called again, with either privacy."""
    # A DM is private already, and an ephemeral message there would only vanish.
    ephemeral = not public and interaction.guild_id is not None
    async with _answering(interaction) as progress:
        for page in pages(answer):
            await _if_it_fits(page, partial(_send, interaction, ephemeral=ephemeral))
            progress.thinking = False


async def _send(interaction: Interaction, page: Message, *, ephemeral: bool) -> None:
    progress = _progress(interaction)
    if not interaction.response.is_done():
        progress.acknowledged.set()
        if not _is_heavy(page):
            await interaction.response.send_message(**page.to_send(), ephemeral=ephemeral)
            return
        # By now the answer's privacy is known, so this deferral may be public.
        await interaction.response.defer(ephemeral=ephemeral, thinking=True)
        progress.thinking, progress.privately = True, ephemeral
    if not progress.thinking:
        await interaction.followup.send(**page.to_send(), ephemeral=ephemeral)
    elif ephemeral == progress.privately:
        await interaction.edit_original_response(**page.to_edit())
    else:
        # Until the placeholder is replaced, a follow-up would inherit its privacy.
        await interaction.edit_original_response(content="Done.")
        await interaction.followup.send(**page.to_send(), ephemeral=ephemeral)
        await interaction.delete_original_response()


async def update(interaction: Interaction, message: Message) -> None:
    """Replace the message that was clicked or, after a command, the first reply."""
    if interaction.message is None and not _progress(interaction).acknowledged.is_set():
        await reply(interaction, message)
        return
    if _is_heavy(message):
        await acknowledge(interaction)
    async with _answering(interaction) as progress:
        if interaction.response.is_done():
            await _if_it_fits(message, lambda m: interaction.edit_original_response(**m.to_edit()))
        else:
            progress.acknowledged.set()
            await interaction.response.edit_message(**message.to_edit())
        progress.thinking = False


def _is_heavy(message: Message) -> bool:
    """A first response counts only once its files have arrived, and that must be in time."""
    return (
        not message.keeps_uploads and sum(len(each.data) for each in message.uploads) > QUICK_UPLOAD
    )


async def _if_it_fits(message: Message, send: Callable[[Message], Awaitable[object]]) -> None:
    try:
        await send(message)
    except discord.HTTPException as error:
        if error.status != HTTPStatus.REQUEST_ENTITY_TOO_LARGE or not message.uploads:
            raise
        embeds = [embed.copy().set_image(url=None) for embed in message.embeds]
        text = f"{_TOO_LARGE}\n{message.text}".strip()
        await send(replace(message, text=text, embeds=[*filter(None, embeds)], uploads=()))


async def show_privately(interaction: Interaction, message: Message) -> None:
    """Replace the clicked message if only the clicker can see it, and otherwise reply."""
    clicked = interaction.message
    if clicked is not None and (clicked.flags.ephemeral or interaction.guild_id is None):
        await update(interaction, message)
    else:
        await reply(interaction, message)


async def open_modal(interaction: Interaction, modal: discord.ui.Modal) -> None:
    async with _answering(interaction) as progress:
        if interaction.response.is_done():
            raise Refusal("The bot was too busy to open the form in time. Try again.")
        progress.acknowledged.set()
        await interaction.response.send_modal(modal)


async def report_failure(interaction: Interaction, error: BaseException) -> None:
    """The one error handler: tell the member privately, whatever went wrong."""
    if isinstance(error, Repeated) or isinstance(error.__cause__, Repeated):
        _progress(interaction).acknowledged.set()  # The answer belongs to the first delivery.
        return
    await reply(interaction, failure_message(error))


def failure_message(error: BaseException) -> Message:
    """A refusal as it is shown. Anything else is logged, and none of it is shown."""
    match error:
        case app_commands.CommandInvokeError():
            return failure_message(error.original)
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return refusal("That command has changed. Restart Discord to get the new one.")
        case app_commands.TransformerError():
            return refusal("One of the options could not be read. Pick it from the list.")
        case Offer():
            return replace(refusal(str(error)), rows=in_rows(error.ways_out))
        case Refusal():
            return refusal(str(error))
    log.error("A command failed.", exc_info=error)
    return refusal(_FAULT)


def refusal(text: str) -> Message:
    return Message(abridge(f"⚠️ {escape(text)}", CONTENT_LIMIT))


def pages(answer: Reply) -> list[Message]:
    whole = Message(answer) if isinstance(answer, str) else answer
    messages = [whole] if isinstance(whole, Message) else whole
    return at_most(MOST_PAGES, [page for message in messages for page in message.pages()])


@asynccontextmanager
async def _answering(interaction: Interaction) -> AsyncIterator[_Progress]:
    """One answer at a time. If Discord will not take it, what was done still stands."""
    progress = _progress(interaction)
    async with progress.turn:
        try:
            yield progress
        except discord.HTTPException as error:
            if error.code == _MALFORMED:
                raise
            log.warning("Discord refused a reply (status %d, code %d).", error.status, error.code)
        except (aiohttp.ClientError, OSError) as error:
            log.warning("A reply did not reach Discord (%s).", type(error).__name__)


def _progress(interaction: Interaction) -> _Progress:
    if "progress" not in interaction.extras:
        interaction.extras["progress"] = _Progress()
    progress: _Progress = interaction.extras["progress"]
    return progress
