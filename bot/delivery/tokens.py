"""Writing in a DM through an interaction's token, which Discord's global limit does not count."""

from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import discord
from cachetools import TLRUCache
from discord import InteractionResponseType as Response

from bot.host import Host
from bot.ui.messages import Message
from bot.ui.replies import Interaction

T = TypeVar("T")
Edit = Callable[..., Coroutine[Any, Any, object]]
Send = Callable[[Message], Coroutine[Any, Any, discord.Message]]

_LIFE = timedelta(minutes=14)  # of Discord's 15
_MOST_KEPT = 10_000
_UPDATES = (Response.message_update, Response.deferred_message_update)
# After any other, a follow-up would take the place of the reply that is still to come.
_FINISHED = (Response.channel_message, *_UPDATES)


class _Token(NamedTuple, Generic[T]):
    holder: T
    until: datetime


class Tokens:
    """They are kept in memory, and never stored. Without one, the bot's own token serves."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._latest: TLRUCache[int, _Token[Interaction]] = self._until_expired()  # by member
        self._sent: TLRUCache[int, _Token[discord.Webhook]] = self._until_expired()  # by message

    def keep(self, interaction: Interaction) -> None:
        is_typing = interaction.type is discord.InteractionType.autocomplete
        if self._host.throttled and interaction.guild_id is None and not is_typing:
            self._latest[interaction.user.id] = _Token(interaction, self._host.now() + _LIFE)

    def forget(self, member: int, message: int | None = None) -> None:
        self._latest.pop(member, None)
        if message:
            self._sent.pop(message, None)

    def sender(self, member: int) -> Send | None:
        token = self._latest.get(member)
        if token is None or token.holder.response.type not in _FINISHED:
            return None
        return partial(self._follow_up, _Token(token.holder.followup, token.until))

    def editor(self, member: int, message: int) -> Edit | None:
        """A token edits the message that was tapped for it, and those that it has sent."""
        if latest := self._latest.get(member):
            tap = latest.holder
            if tap.message and tap.message.id == message and tap.response.type in _UPDATES:
                return tap.edit_original_response
        sent = self._sent.get(message)
        return partial(sent.holder.edit_message, message) if sent else None

    async def _follow_up(self, token: _Token[discord.Webhook], message: Message) -> discord.Message:
        sent: discord.Message = await token.holder.send(**message.to_send(), wait=True)
        self._sent[sent.id] = token
        return sent

    def _until_expired(self) -> TLRUCache[int, _Token[T]]:
        def expiry(_key: int, token: _Token[T], _now: float) -> float:
            return token.until.timestamp()

        return TLRUCache(_MOST_KEPT, expiry, lambda: self._host.now().timestamp())
