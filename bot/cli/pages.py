"""Writes the manual's generated pages: `python -m bot.cli.pages`, from the top of a checkout."""

import asyncio
from pathlib import Path

from bot.client import Wego
from bot.console.table import Table
from bot.manual.item_page import items_page
from bot.manual.listings import has_listings, with_listings
from bot.manual.pack_pages import reference_page, schema_page
from bot.manual.pages import commands_page, house_rules_page


def generated_pages(client: Wego, root: Path = Path()) -> dict[Path, str]:
    """The whole pages, and the written ones with their listings, by their paths under `root`."""
    written = {path.relative_to(root): path.read_text("utf-8") for path in root.glob("docs/*.md")}
    commands = [command.to_dict(client.tree) for command in client.tree.get_commands()]
    return {
        **{path: with_listings(text) for path, text in written.items() if has_listings(text)},
        Path("docs/commands.md"): commands_page(commands),
        Path("docs/house-rules.md"): house_rules_page(),
        Path("docs/built-in-items.md"): items_page(),
        Path("docs/pack-fields.md"): reference_page(),
        Path("docs/pack.schema.json"): schema_page(),
    }


async def _from_a_running_bot() -> dict[Path, str]:
    async with Table(print) as table:
        return generated_pages(table.client)


if __name__ == "__main__":
    for path, text in asyncio.run(_from_a_running_bot()).items():
        path.write_text(text, "utf-8")
