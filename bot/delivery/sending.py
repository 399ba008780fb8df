"""Sending one message to Discord, and what each way of failing means."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from http import HTTPStatus

import aiohttp
import discord
from cachetools import LRUCache

from bot.ui.messages import CONTENT_LIMIT, Message
from bot.ui.text import fit

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_TOO_MANY_OLD_EDITS = 30046
_OPENING_DMS_TOO_FAST = 40003
_EMPTY_MESSAGE = 50006
_MISSING_PERMISSIONS = 50013
_UNKNOWN_RECIPIENT = 50033
_THREAD_ARCHIVED = 50083
_THREAD_LOCKED = 160005
_CANNOT_DM = (50007, 50278, _UNKNOWN_RECIPIENT)


class Undelivered(Exception):
    """Discord did not take a message, for a reason that is no fault of the bot's."""


class TryLater(Undelivered):
    """It may well go through another time."""


class Barred(Undelivered):
    """It will not go through until someone changes a setting, so it is not tried again."""


class ChannelGone(Barred):
    pass


class NeedsRepost(Undelivered):
    """A message is gone, or can no longer be edited."""


class Sender:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._dm_channels: LRUCache[int, int] = LRUCache(50_000)

    async def send(self, channel: int, message: Message, nonce: str) -> int:
        """Discord ignores a repeat of the nonce, so a retry after a crash does not post twice."""
        target = self._client.get_partial_messageable(channel)
        return await _as_allowed(message, lambda m: target.send(**m.to_send(), nonce=nonce))

    async def send_dm(self, member: int, message: Message, nonce: str) -> None:
        if member not in self._dm_channels:
            with _sorting_failures():
                opened = await self._client.create_dm(discord.Object(member))
            self._dm_channels[member] = opened.id
        await self.send(self._dm_channels[member], message, nonce)

    async def edit(self, channel: int, posted: int, message: Message) -> None:
        await _as_allowed(message, lambda m: self._message(channel, posted).edit(**m.to_edit()))

    async def delete(self, channel: int, posted: int) -> None:
        with suppress(discord.HTTPException, Undelivered), _sorting_failures():
            await self._message(channel, posted).delete()

    async def pin(self, channel: int, posted: int, *, pinned: bool) -> None:
        """A courtesy, for which the bot may lack the permission or the room."""
        message = self._message(channel, posted)
        with suppress(discord.HTTPException, Undelivered), _sorting_failures():
            await (message.pin() if pinned else message.unpin())

    def _message(self, channel: int, posted: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(posted)


async def _as_allowed(
    message: Message, send: Callable[[Message], Awaitable[discord.Message]]
) -> int:
    """The message's ID. Where the bot may not attach or embed, the words still get through."""
    with _sorting_failures():
        try:
            sent = await send(message)
        except discord.HTTPException as error:
            too_big = error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            too_rich = too_big or error.code in (_MISSING_PERMISSIONS, _EMPTY_MESSAGE)
            if not (too_rich and (message.embeds or message.uploads)):
                raise
            return (await send(_words_only(message))).id
        # If a message has anything else to show, Discord drops a forbidden embed in silence.
        if message.embeds and not sent.embeds:
            await sent.edit(**replace(_words_only(message), keeps_uploads=True).to_edit())
        return sent.id


def _words_only(message: Message) -> Message:
    parts: list[str | None] = [message.text]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [part for field in embed.fields for part in (field.name, field.value)]
        parts.append(embed.footer.text)
    text = fit("\n".join(filter(None, parts)).split("\n"), CONTENT_LIMIT)
    return replace(message, text=text, embeds=(), uploads=(), keeps_uploads=False)


@contextmanager
def _sorting_failures() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if (kind := _kind_of(error)) is None:
            raise
        raise kind(f"status {error.status}, code {error.code}") from None
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise TryLater(type(error).__name__) from None


def _kind_of(error: discord.HTTPException) -> type[Undelivered] | None:
    if error.code == _UNKNOWN_CHANNEL:
        return ChannelGone
    if error.code in (_UNKNOWN_MESSAGE, _TOO_MANY_OLD_EDITS, _THREAD_ARCHIVED):
        return NeedsRepost
    if (
        error.code == _OPENING_DMS_TOO_FAST
        or error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS)
        or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    ):
        return TryLater
    if error.code in (_THREAD_LOCKED, *_CANNOT_DM) or isinstance(
        error, discord.Forbidden | discord.NotFound
    ):
        return Barred
    return None
