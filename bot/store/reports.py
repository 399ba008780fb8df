"""Which messages hold each round's report, so that it can be brought up to date."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import bindparam, select

from bot.store.schema import reports
from bot.store.transactions import Reader, Writer

_ONE = select(reports).filter_by(encounter=bindparam("encounter"), round=bindparam("round"))


@dataclass(frozen=True)
class Posted:
    at: datetime  # when its first page was sent
    pages: tuple[int, ...] = ()
    outdated: tuple[int, ...] = ()  # messages to delete once their replacements are up
    picture: str = ""  # a digest of the one on its last page


async def posted(db: Reader, encounter: int, number: int) -> Posted | None:
    for row in await db.look_up(_ONE, {"encounter": encounter, "round": number}):
        pages, outdated = (tuple(map(int, ids.split())) for ids in (row.pages, row.outdated))
        return Posted(datetime.fromtimestamp(row.at, UTC), pages, outdated, row.picture)
    return None


async def save(db: Writer, encounter: int, number: int, report: Posted) -> None:
    row = {
        "encounter": encounter,
        "round": number,
        "at": report.at.timestamp(),
        "pages": " ".join(map(str, report.pages)),
        "outdated": " ".join(map(str, report.outdated)),
        "picture": report.picture,
    }
    await db.insert_or_update(reports, [row])
