"""The health check: a running, connected bot keeps touching a file."""

from __future__ import annotations

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from bot.settings import Settings
from rules.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Wego

log = logging.getLogger(__name__)

BEAT_SECONDS = 10
STALE_SECONDS = 60


async def keep_pulse(client: Wego, settings: Settings) -> None:
    pulse = _pulse_file(settings)
    await client.wait_until_ready()
    try:
        while True:
            if not any(shard.is_closed() for shard in client.shards.values()):
                await asyncio.to_thread(_touch, pulse)
            await asyncio.sleep(BEAT_SECONDS)
    finally:
        with suppress(OSError):
            pulse.unlink()


def require_pulse(settings: Settings) -> None:
    try:
        silence = time.time() - _pulse_file(settings).stat().st_mtime
    except OSError:
        raise Refusal(f"No bot is connected with DATA_DIR {settings.data_dir}.") from None
    if silence > STALE_SECONDS:
        raise Refusal(f"The bot was last connected {silence:.0f} seconds ago. See its log.")


def _pulse_file(settings: Settings) -> Path:
    return settings.data_dir / f"pulse-{min(settings.shard_ids or (0,))}"


def _touch(pulse: Path) -> None:
    try:
        pulse.parent.mkdir(parents=True, exist_ok=True)
        pulse.touch()
    except OSError as error:
        log.warning("The health check will fail: cannot write %s (%s).", pulse, error.strerror)
