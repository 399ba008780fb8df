"""How tall a round of five against eight is on a phone, in the simulator's browser preview.

Needs `pip install 'simcord[screenshot]'`, and a Chromium on the path or from `playwright install`.
Run `python -m benchmarks.report_height [FOLDER]`. The screenshots are left in the folder.
"""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.async_api import BrowserType

from bot.console.table import Table

PHONE = (390, 3000)
LIMIT = 1200
SEEDS = range(1, 6)
OPENING = """
gm: /fight start name:"The ford" preset:field
ana: /character create name:Ana class:fighter level:5
bram: /character create name:Bram class:rogue level:5
cleo: /character create name:Cleo class:wizard level:5
dara: /character create name:Dara class:cleric level:5
eli: /character create name:Eli class:ranger level:5
cleo: /character spell name:shield
ana: /join at:G7
bram: /join at:G9
cleo: /join at:F6
dara: /join at:F8
eli: /join at:D9
gm: /fight add monster:orc count:4 at:"L6, L7, L8, L9"
gm: /fight add monster:goblin count:4 at:"P5, P6, Q5, Q6"
ana: /declare action:longsword target:"Orc 2"
bram: /declare action:rapier target:"Orc 3"
dara: /declare action:"sacred flame" target:"Orc 4"
eli: /declare action:longbow target:"Orc 1"
gm: /declare who:"Orc 1" action:greataxe target:Cleo
gm: /declare who:"Orc 2" action:greataxe target:Ana
gm: /declare who:"Orc 3" action:greataxe target:Bram
gm: /declare who:"Orc 4" action:greataxe target:Dara
gm: /declare who:goblins action:shortbow target:Cleo
"""
ROUNDS = {
    "a Fireball": "cleo: /declare action:fireball target:P5",
    "weapons and cantrips": 'cleo: /declare action:"fire bolt" target:"Goblin 1"',
}


async def height(order: str, seed: int, picture: Path) -> int:
    """Of all that the channel holds of the round, once its prompts and last call are over."""
    async with Table(lambda _: None, seed=seed, files=picture.parent / "files") as table:
        await table.play([*OPENING.splitlines(), order])
        channel, ana = table.server.channel, table.server.member("ana")
        before = {message.id for message in channel.history()}
        while not any("Round 2 begins" in str(e.description) for e in _embeds(table)):
            await table.play(["gm: /resolve anyway:true"])
        added = [m for m in channel.history() if m.id not in before and not m.flags.ephemeral]
        (report,) = added
        async with table.server.env.preview(channel, viewers=[ana]) as preview:
            await preview.screenshot(picture, target=report.id, viewport=PHONE)
        return Image.open(picture).height


def _embeds(table: Table) -> list:
    return [embed for message in table.server.channel.history() for embed in message.embeds]


async def main(folder: Path) -> bool:
    (folder / "files").mkdir(parents=True, exist_ok=True)
    if chromium := shutil.which("chromium"):
        BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium)
    tallest = 0
    for number, (name, order) in enumerate(ROUNDS.items()):
        heights = [await height(order, seed, folder / f"{number}-{seed}.png") for seed in SEEDS]
        print(f"With {name}: median {median(heights):.0f} px, of {heights}")
        tallest = max(tallest, *heights)
    return tallest <= LIMIT


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(Path(sys.argv[1] if sys.argv[1:] else tempfile.mkdtemp()))))
