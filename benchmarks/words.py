"""How well plain words are read: `python -m benchmarks.words [FOLDER...] [--misses]`.

With no folder it scores those in `messages/`, which a model wrote and labelled.
A folder holds `scene.wego`, a script that sets up a fight, and `corpus.jsonl`, a message a line:

    who, text   the speaker in the script, and what they send
    kind        any label, by which the results are grouped
    expect      "order", "gm" (a stunt) or "none" (chatter or a question)
    has, not    patterns that the echoed order must and must not match
    standing    the options of a /declare that is given first, if any
    amends      true if the text means nothing without that order

The scene is played once through the real bot, and each message then goes to the engine by itself.
"""

import argparse
import asyncio
import gc
import json
import re
import shlex
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from bot.console.table import Table
from bot.services import Caller
from rules import engine
from rules.dice import Dice
from rules.model import Actor, Draft, Event, Fight, Kind
from rules.model.commands import Command, Declare, Say
from rules.refusals import Refusal

Row = dict[str, Any]
RIGHT, ONE_TAP, SAFE, MISREAD = VERDICTS = ("right", "one tap", "safe", "misread")
_SETS = Path(__file__).with_name("messages")
_ECHO = re.compile(r"Round \d+(?:, late)?, [^:]+: (.*)")
_FREE_TEXT = re.compile(r"(?<!when )“.*”")


class Setting(NamedTuple):
    fight: Fight
    speakers: dict[str, Actor]


class Result(NamedTuple):
    verdict: str
    seconds: float
    reply: str


async def set_scene(script: str, folder: Path) -> Setting:
    async with Table(lambda _: None, seed=1, folder=folder) as table:
        await table.play(script.splitlines())
        server, speakers = table.server, {}
        for name in server.members:
            caller = Caller(server.learn(name), server.channel.id, server.guild.id)
            seat = await table.client.services.fights.find(caller)
            speakers[name] = seat.actor
        return Setting(seat.fight, speakers)


def score(setting: Setting, row: Row) -> Result:
    fight, actor = setting.fight, setting.speakers[row["who"]]
    if row.get("standing"):
        fight = _send(fight, actor, _declared(row["standing"]))[0]
    began = time.process_time()
    after, events = _send(fight, actor, Say(row["text"]))
    seconds = time.process_time() - began
    verdict = _judge(row, fight, after, events)
    for offer in (e for e in events if e.kind is Kind.READING and verdict == SAFE):
        pressed = _send(after, actor, Say(offer.brief, reading=offer.means))
        verdict = ONE_TAP if _judge(row, after, *pressed) == RIGHT else verdict
    return Result(verdict, seconds, " | ".join(event.text for event in events))


def _send(fight: Fight, actor: Actor, command: Command) -> tuple[Fight, tuple[Event, ...]]:
    try:
        after, events = engine.apply(fight, actor, command, Dice(seed=1))
    except Refusal as refusal:
        return fight, (Event(Kind.WARNING, str(refusal)),)
    return after, events


def _declared(options: str) -> Declare:
    given: dict[str, Any] = dict(option.split(":", 1) for option in shlex.split(options))
    given |= {name: int(given[name]) for name in ("level", "parry") if name in given}
    who = given.pop("who", "")
    return Declare(Draft(**given), who)


def _judge(row: Row, before: Fight, after: Fight, events: tuple[Event, ...]) -> str:
    changed = [c.order for c in before.creatures] != [c.order for c in after.creatures]
    echoes = [found[1] for event in events if (found := _ECHO.fullmatch(event.text))]
    if row["expect"] == "none":
        return MISREAD if changed else RIGHT
    if not echoes:
        withdrew = RIGHT if row.get("has") == ["withdrawn"] else MISREAD
        return withdrew if changed else SAFE
    played = "; ".join(_FREE_TEXT.sub("", echo).strip("; ") for echo in echoes)
    referred = any(map(_FREE_TEXT.search, echoes))
    whole = all(re.search(pattern, played, re.IGNORECASE) for pattern in row.get("has", ()))
    if row["expect"] == "gm":
        return RIGHT if referred and (not played or (whole and row.get("has"))) else MISREAD
    if not played:
        return MISREAD if row.get("amends") else SAFE
    if any(re.search(pattern, played, re.IGNORECASE) for pattern in row.get("not", ())):
        return MISREAD
    return RIGHT if whole else SAFE if referred else MISREAD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=sorted(_SETS.glob("*/")))
    parser.add_argument("--misses", action="store_true", help="list each that was not right")
    arguments = parser.parse_args()
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    times, coldest = [], 0.0
    for folder in arguments.folders:
        script = (folder / "scene.wego").read_text(encoding="utf-8")
        setting = asyncio.run(set_scene(script, folder))
        lines = (folder / "corpus.jsonl").read_text(encoding="utf-8").splitlines()
        rows = [json.loads(line) for line in lines if line.strip()]
        coldest = max(coldest, *(score(setting, row).seconds for row in rows))
        gc.freeze()  # or a collection of the simulator's garbage is charged to some message
        for row in rows:
            result = score(setting, row)
            tally[row["kind"]][result.verdict] += 1
            times.append(1000 * result.seconds)
            if arguments.misses and result.verdict != RIGHT:
                print(f"{result.verdict}, {row['who']}: {row['text']}\n    {result.reply}")
    tally["all"] = total = sum(tally.values(), Counter())
    print(f"{'':14}{'messages':>9}", *(f"{verdict:>8}" for verdict in VERDICTS))
    for kind, counts in tally.items():
        print(f"{kind:14}{counts.total():9}", *(f"{counts[verdict]:8}" for verdict in VERDICTS))
    right, tapped, misread = (total[each] / len(times) for each in (RIGHT, ONE_TAP, MISREAD))
    print(f"Right {right:.1%}, within one tap {right + tapped:.1%}, misread {misread:.1%}.")
    print(f"CPU for a message: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms.")
    print(f"The slowest of a first pass, which loads what it needs: {1000 * coldest:.0f} ms.")


if __name__ == "__main__":
    main()
