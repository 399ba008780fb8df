"""Every command against Discord's limits, and the manual against the commands."""

import re
from pathlib import Path

from bot.cli.pages import generated_pages

ROOT = Path(__file__).parents[2]


def parts(payload):
    yield payload
    for part in payload.get("options", ()):
        yield from parts(part)


async def test_every_command_is_within_discords_limits(table):
    tree = table.client.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    assert 0 < len(commands) <= 100
    for command in commands:
        size = 0
        for part in parts(command):
            where = f"/{command['name']}: {part['name']}"
            options, choices = part.get("options", []), part.get("choices", [])
            texts = [str(choice[key]) for choice in choices for key in ("name", "value")]
            assert re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"]), where
            assert 1 < len(part["description"]) <= 100, where
            assert max(len(options), len(choices)) <= 25, where
            assert all(len(text) <= 100 for text in texts), where
            assert not (choices and part.get("autocomplete")), where
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True), where
            size += sum(map(len, (part["name"], part["description"], *texts)))
        assert size <= 8000, command["name"]


async def test_the_generated_pages_are_current(table):
    for path, text in generated_pages(table.client, ROOT).items():
        assert (ROOT / path).read_text("utf-8") == text, f"{path} is out of date: run `make docs`"
