"""Sending one message to Discord, and what each way of failing means."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

import aiohttp
import discord
from cachetools import LRUCache

from bot.client import TOO_MANY_OLD_EDITS, Wego
from bot.delivery.chores import Chores
from bot.delivery.tokens import Tokens
from bot.ui.messages import CONTENT_LIMIT, Message
from bot.ui.text import fit

log = logging.getLogger(__name__)

T = TypeVar("T")

# In seconds. A DM's is over the five for which discord.py pauses after a burst of them.
DM_PATIENCE = 6.0
COURTESY_PATIENCE = 1.0
_DM_CHANNELS_REMEMBERED = 50_000
_WITHOUT_NEW_DMS = timedelta(seconds=30)
# A table that is slower than this makes few requests in a second, whatever it makes in a round.
_SLOW_ROUND = timedelta(minutes=15)

_UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
_EXPLICIT_CONTENT = 20009
_OPENING_DMS_TOO_FAST = 40003
_SENDING_DISABLED = 40004
_EMPTY_MESSAGE = 50006
_MISSING_PERMISSIONS = 50013
_UNKNOWN_RECIPIENT = 50033
_THREAD_ARCHIVED = 50083
_THREAD_LOCKED = 160005
_CANNOT_DM = (50007, 50278, _UNKNOWN_RECIPIENT)
_FILTERED = (_EXPLICIT_CONTENT, 200000, 240000)  # also by AutoMod, or as a harmful link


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


class EditThrottled(NeedsRepost):
    """The message is old, and Discord will take no edit of it for a while."""


class NotYet(Exception):
    """A patient letter, whose request is not worth making so soon."""

    def __init__(self, until: datetime) -> None:
        self.until = until


class _OpeningTooFast(TryLater):
    pass


class Sender:
    def __init__(self, client: Wego, chores: Chores, tokens: Tokens) -> None:
        self._client = client
        self._tokens = tokens
        self._chores = chores
        self._dm_channels: LRUCache[int, int] = LRUCache(_DM_CHANNELS_REMEMBERED)
        self._opens_no_dm_until = client.host.now()

    async def send(self, channel: int, message: Message, nonce: str) -> int:
        """Discord ignores a repeat of the nonce, so a retry after a crash does not post twice."""
        target = self._client.get_partial_messageable(channel)
        return await _as_allowed(message, lambda m: target.send(**m.to_send(), nonce=nonce))

    async def send_dm(self, member: int, message: Message, nonce: str) -> int:
        if follow_up := self._tokens.sender(member):
            with self._unless_void(member):
                return (await self._within(DM_PATIENCE, follow_up(message))).id
        return await self._in_dm(member, lambda channel: self.send(channel, message, nonce))

    async def edit_dm(self, member: int, posted: int, message: Message) -> None:
        if edit := self._tokens.editor(member, posted):
            with self._unless_void(member, posted):
                await self._within(DM_PATIENCE, edit(**message.to_edit()))
                return
        await self._in_dm(member, lambda channel: self.edit(channel, posted, message))

    def untidy_until(self, member: int, posted: int) -> datetime | None:
        """Until when an edit that merely tidies this DM is not worth its request, if it is not."""
        host, worthwhile = self._client.host, discord.utils.snowflake_time(posted) + _SLOW_ROUND
        is_free = not host.throttled or self._tokens.editor(member, posted)
        return None if is_free or host.now() >= worthwhile else worthwhile

    async def disarm_dm(self, member: int, posted: int) -> None:
        """Take a message's controls away. If that fails, a tap on them is still refused."""

        async def disarm(channel: int) -> None:
            await self._as_a_courtesy(partial(self._message(channel, posted).edit, view=None))

        with suppress(Undelivered):
            if edit := self._tokens.editor(member, posted):
                await self._as_a_courtesy(partial(edit, view=None))
            else:
                await self._in_dm(member, disarm)

    @contextmanager
    def _unless_void(self, member: int, posted: int | None = None) -> Iterator[None]:
        """An interaction's token that fails is not tried again, and the bot's own takes over."""
        try:
            yield
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            self._tokens.forget(member, posted)
        except TryLater:
            self._tokens.forget(member, posted)
            raise

    async def _in_dm(self, member: int, request: Callable[[int], Coroutine[Any, Any, T]]) -> T:
        """However it fails, it is `Undelivered`, and soon, so that another way can be tried."""
        try:
            if member not in self._dm_channels:
                await self._within(DM_PATIENCE, self._open_dm(member))
            return await self._within(DM_PATIENCE, request(self._dm_channels[member]))
        except ChannelGone as failure:  # the DM's channel, and not the fight's
            self._dm_channels.pop(member, None)
            raise TryLater(failure) from None
        except discord.HTTPException as error:
            log.exception("Discord refused a DM.")
            raise Barred(_named(error)) from None

    async def edit(self, channel: int, posted: int, message: Message) -> None:
        await _as_allowed(message, lambda m: self._message(channel, posted).edit(**m.to_edit()))

    async def delete(self, channel: int, posted: int) -> None:
        await self._as_a_courtesy(self._message(channel, posted).delete)

    async def pin(self, channel: int, posted: int, *, pinned: bool) -> None:
        message = self._message(channel, posted)
        await self._as_a_courtesy(message.pin if pinned else message.unpin)

    async def _open_dm(self, member: int) -> None:
        now = self._client.host.now
        if now() < self._opens_no_dm_until:
            raise TryLater("DMs were being opened too quickly")
        try:
            with _sorting_failures():
                opened = await self._client.create_dm(discord.Object(member))
        except _OpeningTooFast:
            self._opens_no_dm_until = now() + _WITHOUT_NEW_DMS
            raise
        self._dm_channels[member] = opened.id

    async def _as_a_courtesy(self, request: Callable[[], Awaitable[object]]) -> None:
        """The bot may lack the permission or the room, and nothing should wait for it."""

        async def attempt() -> None:
            with suppress(discord.HTTPException, Undelivered), _sorting_failures():
                await request()

        with suppress(TryLater):
            await self._within(COURTESY_PATIENCE, attempt())

    async def _within(self, seconds: float, request: Coroutine[Any, Any, T]) -> T:
        """A request that takes longer goes on by itself, and what comes of it is not heeded."""
        if not self._client.host.throttled:
            return await request
        task = self._chores.start(request)
        await asyncio.wait([task], timeout=seconds)
        # Time spent in the bot's own queue says nothing of Discord.
        while not task.done() and self._client.pacer.has_held_up(task, within=seconds):
            await asyncio.wait([task], timeout=seconds)
        if task.done():
            return task.result()
        task.add_done_callback(lambda late: late.cancelled() or late.exception())
        raise TryLater(f"no answer in {seconds:g} seconds")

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
            too_rich = too_big or error.code in (
                _MISSING_PERMISSIONS,
                _EMPTY_MESSAGE,
                _EXPLICIT_CONTENT,
            )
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
    return replace(message, text=text, embeds=(), uploads=(), keeps_uploads=False, keeps_text=False)


@contextmanager
def _sorting_failures() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if (kind := _kind_of(error)) is None:
            raise
        raise kind(_named(error)) from None
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise TryLater(type(error).__name__) from None


def _named(error: discord.HTTPException) -> str:
    return f"status {error.status}, code {error.code}"


def _kind_of(error: discord.HTTPException) -> type[Undelivered] | None:
    if error.code == _UNKNOWN_CHANNEL:
        return ChannelGone
    if error.code == TOO_MANY_OLD_EDITS:
        return EditThrottled
    if error.code in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
        return NeedsRepost
    if error.code == _OPENING_DMS_TOO_FAST:
        return _OpeningTooFast
    if (
        error.code == _SENDING_DISABLED
        or error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS)
        or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    ):
        return TryLater
    if error.code in (_THREAD_LOCKED, *_CANNOT_DM, *_FILTERED) or isinstance(
        error, discord.Forbidden | discord.NotFound
    ):
        return Barred
    return None
