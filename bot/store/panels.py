"""Which DM holds each player's order panel, and what it shows."""

import json
from dataclasses import dataclass, replace

from sqlalchemy import bindparam, select

from bot.store.schema import participants
from bot.store.transactions import Reader, Writer

_ONE = select(participants).filter_by(encounter=bindparam("fight"), member=bindparam("player"))

_SET = participants.update().filter_by(encounter=bindparam("fight"), member=bindparam("player"))


@dataclass(frozen=True)
class Shown:
    """Enough to draw a panel again as its player left it, and to tell if that would change it."""

    revision: int = 0
    stamp: int = 0
    digest: str = ""
    picture: str = ""
    footer: str = ""  # whom it is for, and what has been chosen but not sent
    side: str = ""
    page: int = 0
    orders: str = ""  # a digest of those that stood
    tapped: bool = False
    # The news that its DM came with: this many waves of that round.
    news_round: int = 0
    news_waves: int = 0

    def redrawn_as(self, fresh: "Shown") -> "Shown":
        return replace(fresh, news_round=self.news_round, news_waves=self.news_waves)

    @property
    def looks(self) -> tuple[str, str]:
        return self.digest, self.picture


async def of(db: Reader, encounter: int, member: int) -> tuple[int, Shown] | None:
    """The message, and what it shows. If that cannot be read, it is merely drawn afresh."""
    for row in await db.look_up(_ONE, {"fight": encounter, "player": member}):
        if row.panel is not None:
            try:
                return row.panel, Shown(**json.loads(row.panel_shows))
            except (TypeError, ValueError):
                return row.panel, Shown()
    return None


async def keep(db: Writer, encounter: int, member: int, message: int, shown: Shown) -> None:
    await _set(db, encounter, member, message, json.dumps(vars(shown)))


async def forget(db: Writer, encounter: int, member: int) -> None:
    await _set(db, encounter, member, None, None)


async def _set(
    db: Writer, encounter: int, member: int, message: int | None, shows: str | None
) -> None:
    await db.write(
        _SET, {"fight": encounter, "player": member, "panel": message, "panel_shows": shows}
    )
