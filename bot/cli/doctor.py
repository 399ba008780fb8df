"""`wego doctor`: checks, each printed on a line of its own. Only `--mend` changes anything."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

import discord

import rules.kernels
from bot.cli.connecting import FREE_SHARE, plain_failures
from bot.client import PERMISSIONS, invite_link
from bot.settings import Settings
from bot.store import admin
from rules.names import listed
from rules.refusals import Refusal

LOW_DISK_MIB = 100

Finding = tuple[bool, str]


async def examine(settings: Settings, database: str, mend: bool = False) -> bool:
    """Print every finding, and say whether all were good."""
    checks = {
        "data folder": _folder(settings.data_dir),
        "database": _store(database, settings.data_dir, mend),
        "kernels": _kernels(),
        "Discord": _discord(settings),
    }
    findings = [_report("settings", True, "all can be read.")]
    for subject, check in checks.items():
        try:
            findings += [_report(subject, *finding) async for finding in check]
        except Refusal as refusal:
            findings.append(_report(subject, False, str(refusal)))
        except OSError as error:
            reason = f"cannot use {error.filename or 'a file'}: {str(error.strerror).lower()}."
            findings.append(_report(subject, False, reason))
    return all(findings)


def _report(subject: str, good: bool, text: str) -> bool:
    print(f"{'ok  ' if good else 'FAIL'} {subject}: {text}", flush=True)
    return good


async def _folder(folder: Path) -> AsyncIterator[Finding]:
    yield await asyncio.to_thread(_room_in, folder)


def _room_in(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return False, f"cannot write to {folder}. Change its owner, or set DATA_DIR."
    free = shutil.disk_usage(nearest).free >> 20
    return free >= LOW_DISK_MIB, f"{folder} has {free:,} MiB free."


async def _store(database: str, data_dir: Path, mend: bool) -> AsyncIterator[Finding]:
    if mend:
        yield True, await admin.mend(database, data_dir)
    try:
        yield True, await admin.check(database)
    except admin.DamageFound as damage:
        for line in (*damage.lines, str(damage)):
            yield False, line


async def _kernels() -> AsyncIterator[Finding]:
    await asyncio.to_thread(rules.kernels.warm_up)
    yield True, "compiled."


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    token = settings.require_token()
    # This never opens the gateway, so it spends no login and may run beside the bot.
    async with discord.Client(intents=discord.Intents.none()) as client:
        with plain_failures():
            await client.login(token)
            application = await client.application_info()
            yield True, f"the token is {client.user}'s. Invite it: {invite_link(application.id)}"
            if application.interactions_endpoint_url:
                yield False, "clear the Interactions Endpoint URL in the Developer Portal."
            _, _, limit = await client.http.get_bot_gateway()
            plenty = limit["remaining"] >= limit["total"] * (1 - FREE_SHARE)
            yield plenty, f"{limit['remaining']} of today's {limit['total']} logins are left."
            async for finding in _servers(client):
                yield finding


async def _servers(client: discord.Client) -> AsyncIterator[Finding]:
    good, after = 0, None
    # The guilds of the public fetch_guilds have lost the bot's permissions.
    while page := await client.http.get_guilds(200, after=after, with_counts=False):
        for guild in page:
            granted = discord.Permissions(int(guild.get("permissions", 0)))
            lacking = [name.replace("_", " ") for name, wanted in PERMISSIONS & ~granted if wanted]
            if lacking and not granted.administrator:
                yield False, f"in {guild['name']} the bot's role needs: {listed(lacking)}."
            else:
                good += 1
        after = page[-1]["id"]
    yield True, f"servers where the bot has every permission it needs: {good}."
