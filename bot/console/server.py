"""The simulated Discord server, whose members and channels appear as they are needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, TypeVar

import discord
import simcord
from simcord import ChannelHandle, MemberActor, UserHandle
from simcord.backend.serializers import guild_create_payload

from bot.console.identities import Kind, as_kind, id_for, is_kind, name_of

T = TypeVar("T")

GUILD_ID = 1_000_000_000_000_000_000
FIRST_CHANNEL = "table"
PATIENCE_SECONDS = 300.0
_CLOSED_DMS = 50007


class Simulator(simcord.Env):
    """simcord, made to wait as long as a forecast takes, and to notice at once when it ends."""

    async def _settle_internal(self, **how: Any) -> None:
        # Each action settles through this private method, and takes no argument for how.
        await super()._settle_internal(**{**how, "timeout": PATIENCE_SECONDS, "idle": 0.002})


class Server:
    """One server with the bot in it. `channel` is where the script's lines are typed."""

    def __init__(self, client: discord.Client) -> None:
        self.env = Simulator(client, settle_timeout=PATIENCE_SECONDS)
        self.backend = backend = self.env.backend
        # IDs come from this clock, and the store ignores an interaction whose ID it has seen.
        backend.advance_clock((datetime.now(UTC) - self.env.now()).total_seconds())
        backend.bot_user.name = "WEGO"
        self.guild = self.env.create_guild("Local table", id=GUILD_ID)
        self._admins = self.guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self._made: set[int] = set()
        self._names: dict[int, str] = {}
        self.channel = self.channel_named(FIRST_CHANNEL)
        for getter in ("get_user", "get_member", "get_channel"):
            setattr(backend, getter, self._remembering(getattr(backend, getter)))

    @property
    def members(self) -> list[str]:
        return [name for identity, name in self._names.items() if is_kind(Kind.MEMBER, identity)]

    def learn(self, name: str, kind: Kind = Kind.MEMBER) -> int:
        """The ID for a name, which from now on is shown as it was first written."""
        identity = id_for(kind, name)
        self._names.setdefault(identity, name)
        return identity

    def name(self, identity: int) -> str:
        return self._names.get(identity) or name_of(identity)

    def known_as(self, name: str) -> str:
        """How a member's name is shown, whichever way it is typed now."""
        return self.name(id_for(Kind.MEMBER, name))

    def member(self, name: str) -> MemberActor:
        identity = self.learn(name)
        self._make(identity)
        return MemberActor(self.env, self.guild, UserHandle(self.env, self.backend.users[identity]))

    def channel_named(self, name: str) -> ChannelHandle:
        identity = self.learn(name.removeprefix("#"), Kind.CHANNEL)
        self._make(identity)
        return ChannelHandle(self.env, self.guild, self.backend.channels[identity])

    def thread_named(self, name: str) -> ChannelHandle:
        """A thread of the current channel."""
        here = self.backend.channels[self.channel.id]
        parent = here.parent_id or here.id
        identity = self.learn(f"{self.name(parent)}/{name}", Kind.CHANNEL)
        known = self.backend.channels.get(identity)
        if known is None or not known.is_thread:
            self._made.add(identity)
            with self._next_id(identity):
                self.backend.create_thread(parent, name, self.guild.owner.id)
        return ChannelHandle(self.env, self.guild, self.backend.channels[identity])

    def invite_bot(self) -> None:
        """Discord tells a new server from one that is back by leaving out `unavailable`."""
        payload = dict(guild_create_payload(self.backend, self.backend.guilds[GUILD_ID]))
        del payload["unavailable"]
        self.backend.emit("GUILD_CREATE", payload)

    def make_admin(self, name: str) -> None:
        self.backend.add_member_role(GUILD_ID, self.member(name).id, self._admins.id)

    def close_dms(self, name: str) -> None:
        message = "Cannot send messages to this user"
        path = self._dm_path(name)
        self.env.inject_error(
            "POST", path, status=403, code=_CLOSED_DMS, message=message, times=None
        )

    def open_dms(self, name: str) -> None:
        path = self._dm_path(name)
        self.backend.faults[:] = [fault for fault in self.backend.faults if fault["path"] != path]

    def _dm_path(self, name: str) -> str:
        return f"/channels/{self.member(name).user.dm_channel.id}/messages"

    def _remembering(self, getter: Callable[..., T]) -> Callable[..., T]:
        """A reopened database knows of members and channels that this script has yet to mention."""

        def get(*identities: int) -> T:
            self._make(identities[-1])
            return getter(*identities)

        return get

    def _make(self, identity: int) -> None:
        if identity in self._made:
            return
        if is_kind(Kind.CHANNEL, identity):
            self._made.add(identity)
            with self._next_id(identity):
                self.backend.create_channel(GUILD_ID, self.name(identity))
        elif is_kind(Kind.MEMBER, identity) or is_kind(Kind.DM, identity):
            member, dm = as_kind(Kind.MEMBER, identity), as_kind(Kind.DM, identity)
            self._made |= {member, dm}
            with self._next_id(member):
                self.backend.make_user(self.name(member))
            with self._next_id(dm):
                self.backend.get_dm_channel(member)
            self.backend.add_member(GUILD_ID, member, announce=True)

    @contextmanager
    def _next_id(self, identity: int) -> Iterator[None]:
        """The simulator cannot be given an ID, and a name must have the same one in every run."""
        vars(self.backend)["snowflake"] = lambda: identity
        try:
            yield
        finally:
            del vars(self.backend)["snowflake"]
