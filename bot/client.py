"""The Discord client: it opens the services, loads every cog and keeps the commands in step."""

import asyncio
import logging
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from importlib import import_module
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from cachetools.func import ttl_cache
from discord import app_commands
from discord.ext import commands

import bot.cogs
import rules.kernels
from bot import lengths
from bot.host import Host
from bot.pacing import Pacer
from bot.priority import Priority
from bot.services import Services

log = logging.getLogger(__name__)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
TOO_MANY_OLD_EDITS = 30046
# discord.py answers each command, button, form and event in a task named like this.
# The names are private, but it offers no other way to learn what is still in hand.
_HANDLER_TASKS = ("CommandTree-invoker", "discord-ui-", "discord.py: on_")
_INTERACTIONS_REMEMBERED = 10_000
_SECONDS_BETWEEN_SWEEPS = 60
_SYNC_PATIENCE = 5  # seconds
_DEFINING_FIELDS = (
    *("name", "type", "description", "required", "value", "autocomplete", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
    *("contexts", "integration_types", "default_member_permissions"),
)


class Wego(commands.AutoShardedBot):
    """The bot. Each module in `bot.cogs` has a `setup`, and is found without being listed."""

    services: Services

    def __init__(
        self, host: Host, *, shard_count: int | None = None, shard_ids: Sequence[int] | None = None
    ) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        share = len(shard_ids) / shard_count if shard_ids and shard_count else 1
        self.pacer = Pacer(max(1, int(host.requests_per_second * share)))
        trace = aiohttp.TraceConfig()
        self.pacer.watch(trace)
        trace.on_request_end.append(_raise_if_edit_throttled)
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            max_messages=None,
            guild_ready_timeout=0.25,  # Nothing waits on the cache of servers.
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=trace,
            **shards,
        )
        self.host = host
        self.priority = Priority()
        self._syncing: asyncio.Task[None] | None = None
        # No public hook comes before an interaction is handed to its command.
        parsers = self._connection.parsers
        parsers["INTERACTION_CREATE"] = _once_each(parsers["INTERACTION_CREATE"])
        _sweep_seldom(self.http)

    async def login(self, token: str) -> None:
        self.services = await Services.open(self.host)
        await super().login(token)

    async def setup_hook(self) -> None:
        # This runs before the gateway is opened, so no player waits for the compiler.
        log.info("Loading the kernels. The first start compiles them, which can take a minute.")
        await asyncio.to_thread(rules.kernels.warm_up)
        for module in pkgutil.iter_modules(bot.cogs.__path__):
            if not module.name.startswith("_"):
                # Not `load_extension`, which runs a module afresh even if another has imported it.
                await import_module(f"{bot.cogs.__name__}.{module.name}").setup(self)
        lengths.declare(self.tree)
        if self.shard_ids is None or 0 in self.shard_ids:
            await self._sync_without_stalling()

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d.", self.user, len(self.guilds))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands. Cogs listen for plain words themselves."""

    def attachment(self, payload: Any) -> discord.Attachment:
        """discord.py makes these only for the forms that it keeps, and it keeps none of ours."""
        return discord.Attachment(data=payload, state=self._connection)

    async def finish_work(self, seconds: float) -> None:
        """Stop listening to Discord, and wait that long for the commands already in hand."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        in_hand = list(filter(is_handler, asyncio.all_tasks()))
        if in_hand:
            await asyncio.wait(in_hand, timeout=seconds)

    async def close(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        try:
            await super().close()  # Unloads the cogs first, while they can still send.
        finally:
            if services := vars(self).pop("services", None):
                await services.close()

    async def _sync_without_stalling(self) -> None:
        """Discord can limit this for hours, and meanwhile the commands that it has still work."""
        self._syncing = syncing = asyncio.create_task(self._sync_if_changed())
        await asyncio.wait([syncing], timeout=_SYNC_PATIENCE if self.host.throttled else None)
        if syncing.done():
            syncing.result()
        else:
            log.warning("Discord is slow to take the slash commands. They will follow.")
            syncing.add_done_callback(_report_late_sync)

    async def _sync_if_changed(self) -> None:
        assert self.application_id is not None
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        try:  # As Discord has them: `tree.fetch_commands` drops fields that must be compared.
            theirs = await self.http.get_global_commands(self.application_id)
        except discord.HTTPException:
            theirs = []
        if _outlines(ours) != _outlines(theirs):
            await self.tree.sync()
            log.info("Sent Discord the %d slash commands.", len(ours))


def _report_late_sync(syncing: asyncio.Task[None]) -> None:
    if not syncing.cancelled() and (error := syncing.exception()):
        log.error("The slash commands were not sent. Restart the bot to try again.", exc_info=error)


def is_handler(task: asyncio.Task[Any]) -> bool:
    return task.get_name().startswith(_HANDLER_TASKS)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def _raise_if_edit_throttled(
    _: object, __: object, request: aiohttp.TraceRequestEndParams
) -> None:
    """It comes as a 429, which discord.py would sleep through. A new message can go at once."""
    response = request.response
    is_limited = response.status == HTTPStatus.TOO_MANY_REQUESTS
    if is_limited and response.content_type == "application/json":
        refusal = await response.json()
        if refusal.get("code") == TOO_MANY_OLD_EDITS:
            raise discord.HTTPException(response, refusal)


def _once_each(parse: Callable[[Any], None]) -> Callable[[Any], None]:
    """The store applies a repeated interaction once, but both copies would race to answer it."""
    recent: LRUCache[str, bool] = LRUCache(_INTERACTIONS_REMEMBERED)

    def parse_new(payload: Any) -> None:
        if payload["id"] not in recent:
            recent[payload["id"]] = True
            parse(payload)

    return parse_new


def _sweep_seldom(http: discord.http.HTTPClient) -> None:
    """discord.py walks every channel's rate limits, looking for idle ones, whenever it adds one."""
    # No option governs that, so its private method is wrapped.
    seldom = ttl_cache(maxsize=1, ttl=_SECONDS_BETWEEN_SWEEPS)
    vars(http)["_try_clear_expired_ratelimits"] = seldom(http._try_clear_expired_ratelimits)


def _outlines(payloads: Sequence[Mapping[str, Any]]) -> dict[str, object]:
    return {payload["name"]: _outline(payload) for payload in payloads}


def _outline(payload: Mapping[str, Any]) -> object:
    """A command, option or choice, less the IDs that Discord adds and the defaults it drops."""
    fields = {name: str(payload.get(name)) for name in _DEFINING_FIELDS}
    parts = [*(payload.get("options") or ()), *(payload.get("choices") or ())]
    return (
        {name: value for name, value in fields.items() if value not in ("None", "False", "[]")},
        [_outline(part) for part in parts],
    )
