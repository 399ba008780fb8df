"""The commands of `wego`. Each imports its own machinery, so that the quick ones start quickly."""

import asyncio
import json
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from bot import settings
from rules.refusals import Refusal

app = typer.Typer(
    help="WEGO runs D&D 5e fights on Discord with no turn order.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)

packs = typer.Typer(help="Work with packs of homebrew.", no_args_is_help=True)
app.add_typer(packs, name="pack")

Database = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="PATH", help="An SQLite file or a URL, in place of the settings'."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object for each message.")]
DEMO_SEED = 1


class Demo(StrEnum):
    BRIDGE = "bridge"
    DUNGEON = "dungeon"


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wego {version('wego-bot')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Holds the options that come before any command."""


@app.command()
def run() -> None:
    """Connect to Discord. Settings come from the environment or .env."""
    chosen = settings.load()
    token = chosen.require_token()
    from bot.cli.serving import quickest_loop, serve

    with asyncio.Runner(loop_factory=quickest_loop) as runner:
        runner.run(serve(chosen, token))


@app.command()
def play(
    script: Annotated[
        Path | None, typer.Argument(help="A script, or - for standard input. With none, a prompt.")
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Keep the game in this database, not a temporary one."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat the same rolls.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play at the local table: the real bot on a simulated server, with no token."""
    from bot.console.session import sit
    from bot.store.tenancy import occupied

    if sys.platform != "win32":
        # When `| head` stops reading, end quietly: the bot would take it for a fault of its own.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    database = settings.database_url(db) if db else None
    with occupied(database, live=False) if database else nullcontext():
        raise typer.Exit(asyncio.run(sit(script, database, seed, as_json)))


@app.command()
def demo(
    which: Annotated[Demo, typer.Argument(help="A fight, or a dungeon to explore.")] = Demo.BRIDGE,
    as_json: AsJson = False,
) -> None:
    """Play a whole fight at the local table, through to the XP award."""
    from bot.console.session import DEMO, DUNGEON_DEMO

    play(DUNGEON_DEMO if which is Demo.DUNGEON else DEMO, seed=DEMO_SEED, as_json=as_json)


@app.command()
def export(db: Database = None) -> None:
    """Print the store as JSON."""
    from bot.store import admin

    store = asyncio.run(admin.export(_database(db)))
    print(json.dumps(store, indent=2))
    if damaged := store.get("damaged"):
        raise Refusal(f"Damaged values left out: {len(damaged):,}. wego doctor names them.")


@app.command()
def backup(
    to: Annotated[
        Path | None, typer.Argument(help="A new file or a folder. By default, DATA_DIR/backups.")
    ] = None,
    db: Database = None,
) -> None:
    """Write a consistent copy of the store. The bot may be running."""
    from bot.store import admin

    if to is None or to.is_dir():
        folder = to or settings.load().data_dir / "backups"
        to = folder / f"wego-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    with _naming_damage():
        asyncio.run(admin.backup(_database(db), to))
    print(to)


@app.command()
def restore(
    copy: Annotated[
        Path,
        typer.Argument(
            help="A file that wego backup wrote, or - for standard input.", readable=False
        ),
    ],
    db: Database = None,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Take a copy in which some values are damaged.")
    ] = False,
) -> None:
    """Put a backup in the store's place. Stop the bot first."""
    from bot.store import admin

    with _readable(copy) as file, _naming_damage():
        data_dir = settings.load().data_dir
        kept = asyncio.run(admin.restore(_database(db), file, data_dir, anyway=anyway))
    restored = copy if file == copy else "the backup"
    print(f"Restored {restored}." + (f" What was there before is in {kept}." if kept else ""))


@app.command()
def move(
    to: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database.")],
    db: Database = None,
) -> None:
    """Copy the store to PostgreSQL. Stop the bot first."""
    from bot.store import admin

    with _naming_damage():
        asyncio.run(admin.move(_database(db), settings.database_url(to)))
    print("Moved. Set DATABASE_URL to that URL and start the bot. The old store is as it was.")


@app.command()
def doctor(
    db: Database = None,
    mend: Annotated[
        bool,
        typer.Option("--mend", help="First discard the damaged values that play can do without."),
    ] = False,
) -> None:
    """Check the settings, the database and the bot's permissions."""
    from bot.cli.doctor import examine

    raise typer.Exit(0 if asyncio.run(examine(settings.load(), _database(db), mend)) else 1)


@app.command()
def health() -> None:
    """Exit with 0 if the bot with these settings is running and connected."""
    from bot.cli.health import require_pulse

    require_pulse(settings.load())
    print("Healthy.")


@packs.command()
def check(
    file: Annotated[Path, typer.Argument(help="A pack, in TOML.", readable=False)],
) -> None:
    """Validate a pack, naming the entry and field of each fault."""
    from bot.cli.packs import check

    raise typer.Exit(0 if check(file) else 1)


@contextmanager
def _naming_damage() -> Iterator[None]:
    from bot.store.admin import DamageFound

    try:
        yield
    except DamageFound as damage:
        print(*damage.lines, sep="\n", file=sys.stderr)
        raise


@contextmanager
def _readable(copy: Path) -> Iterator[Path]:
    """A backup is for its owner alone, and one copied into a container belongs to someone else."""
    if copy == Path("-"):
        if sys.stdin.isatty():
            raise Refusal("Send the backup in, as in: wego restore - < FILE. With Docker, add -T.")
        with tempfile.TemporaryDirectory(prefix="wego-") as folder:
            piped = Path(folder, "standard-input")
            with piped.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            if not piped.stat().st_size:
                raise Refusal("Standard input is empty. Use it as in: wego restore - < FILE")
            yield piped
    elif copy.is_file() and not os.access(copy, os.R_OK):
        raise Refusal(
            f"This user may not read {copy}. Change its owner, or send it in as one who may: "
            "wego restore - < FILE"
        )
    else:
        yield copy


def _database(given: str | None) -> str:
    return settings.database_url(given) if given else settings.load().database
