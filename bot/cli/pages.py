"""Writes the manual's generated pages: `python -m bot.cli.pages`, from the top of a checkout."""

import asyncio
from pathlib import Path

from bot.client import Wego
from bot.console.table import Table
from bot.manual.item_page import items_page
from bot.manual.pack_pages import reference_page, schema_page
from bot.manual.pages import commands_page, house_rules_page


def generated_pages(client: Wego) -> dict[Path, str]:
    commands = [command.to_dict(client.tree) for command in client.tree.get_commands()]
    return {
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
