"""Everything that differs between running on Discord and running on the local table."""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rules.dice import Rig

SEED_BITS = 128


def _secret_seed() -> int:
    return secrets.randbits(SEED_BITS)


def _wall_clock() -> datetime:
    return datetime.now(UTC)


def _plainly(wait: Awaitable[Any]) -> Awaitable[Any]:
    return wait


@dataclass(frozen=True)
class Host:
    """What the bot is handed. The defaults are those of `wego run`."""

    database_url: str
    #: A seed for a new fight, or for a roll outside one.
    new_seed: Callable[[], int] = _secret_seed
    #: The faces that a script has fixed. Nothing on Discord can set this.
    rig: Rig | None = None
    now: Callable[[], datetime] = _wall_clock
    #: Wraps a worker's wait for more work, so that the local table knows when all is quiet.
    idle: Callable[[Awaitable[Any]], Awaitable[Any]] = _plainly
    #: Whether rate limits, per-member caps and the sparing of requests apply.
    throttled: bool = True
    #: Discord's global limit on the bot's token.
    requests_per_second: int = 50
    #: Where a PostgreSQL store is copied before a migration. An SQLite one is copied beside itself.
    data_dir: Path = Path("data")
    #: The most processes that share a forecast. By default, that goes by the number of cores.
    workers: int | None = None
