"""The pages of the manual that are made from the bot's own words."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot import lengths
from bot.manual import rulebook
from bot.manual.rulebook import RulePage
from bot.manual.settings import SETTINGS, Setting
from rules.content import REVISED_SRD_CREDIT, SRD_CREDIT
from rules.names import MAX_NAME

Payload = Mapping[str, Any]  # a command or an option, as it is sent to Discord

_WIDTH = 100
_SUBCOMMAND_TYPES = (1, 2)
_BOT_DM = 1
_KINDS = {4: "whole number", 5: "true or false", 6: "member", 10: "number", 11: "file"}


def house_rules_page() -> str:
    blocks = [
        notice("bot/manual/house_rules.toml"),
        "# The house rules",
        rulebook.PREFACE,
        "In Discord, `/rules` shows each rule as the campaign has set it.",
        "## Settings",
        "The GM changes these with `/campaign settings`, by its options or its menus. A change is "
        "announced to the table, and reaches fights that are under way.",
        "\n".join(
            [
                "| Option | Rule | Setting | Default | Or |",
                "|---|---|---|---|---|",
                *map(_setting_row, SETTINGS.values()),
            ]
        ),
        "With `dice` set to *at the table*, a round pauses whenever a player must roll, and that "
        "player types in what the real dice showed. A player's `/check` or `/save` offers the "
        "same. Monsters, and whatever else is done outside a round, use the bot's dice.",
        "Every G, S and C rule but C4 can be switched off: `/campaign settings off:S7, S8`, and "
        "`on:` to bring it back. `off:all` leaves WE-GO rounds on top of the plain SRD, and "
        "`off:all on:G1` keeps flanking as well.",
    ]
    for letter, title in rulebook.CHAPTERS.items():
        blocks.append(f"## {title}")
        for rule in rulebook.chapter(letter):
            blocks += _rule_blocks(rule)
    return page([*blocks, "## Credits", rulebook.CREDIT, SRD_CREDIT, REVISED_SRD_CREDIT])


def _setting_row(setting: Setting) -> str:
    usual = setting.usual + " (our departure)" * setting.departure
    cells = (f"`{setting.option}`", setting.rule, setting.title, usual, setting.changed)
    return f"| {' | '.join(cells)} |"


def _rule_blocks(rule: RulePage) -> Iterator[str]:
    if rule.id not in rulebook.CHAPTERS:
        yield f"### {rule.heading}"
    yield rule.text.replace(".\n- ", ".\n\n- ", 0 if rule.text.startswith("- ") else 1)
    if rule.rulings:
        yield "**Our rulings**"
        yield "\n".join(f"- {ruling}" for ruling in rule.rulings)
    if rule.revised:
        yield rulebook.REVISED
        yield "\n".join(f"- {ruling}" for ruling in rule.revised)
    for each in rule.settings:
        label, other = (
            ("Our departure", "by the rule's letter,") if each.departure else ("Setting", "or")
        )
        values = f"*{each.usual}*; {other} *{each.changed}*"
        yield f"**{label}** (`{each.option}`). {each.title} {values}."
    if rule.off:
        yield f"**Switched off.** {rule.off}"


def commands_page(commands: Iterable[Payload]) -> str:
    ordered = sorted(commands, key=lambda command: command["name"])
    blocks = [
        notice("the commands' own descriptions"),
        "# Commands",
        "Options in **bold** are required. Names match whatever their letter case, accents or "
        "spacing, and Discord suggests them as you type. A refusal is private, starts with ⚠️ and "
        "changes nothing.",
        "Text has the limit shown, in characters, with a ligature counted as its letters. A form's "
        f"field takes up to {lengths.FIELD:,}, and a DM {lengths.MESSAGE:,}. Within that, a new "
        f"name takes {MAX_NAME}, and a part of an order 500. A reply that would need many "
        "messages comes as one, with the whole of it in a file.",
        " ".join(f"[/{command['name']}](#{command['name']})" for command in ordered),
    ]
    for command in ordered:
        where = "" if _BOT_DM in command["contexts"] else " Not in DMs."
        blocks += _command_blocks(command, "", where)
    return page(blocks)


def _command_blocks(command: Payload, parents: str, where: str = "") -> Iterator[str]:
    name = f"{parents}{command['name']}"
    yield f"{'#' * (2 + name.count(' '))} /{name}"
    yield f"{command['description'].rstrip('.')}.{where}"
    options = command.get("options", ())
    if any(option["type"] in _SUBCOMMAND_TYPES for option in options):
        for subcommand in options:
            yield from _command_blocks(subcommand, f"{name} ")
    elif options:
        yield "\n".join(
            ["| Option | Takes | Meaning |", "|---|---|---|", *map(_option_row, options)]
        )


def _option_row(option: Payload) -> str:
    name = f"**`{option['name']}`**" if option["required"] else f"`{option['name']}`"
    choices = " or ".join(f"`{choice['name']}`" for choice in option.get("choices", ()))
    meaning = option["description"].replace("|", r"\|")
    takes = choices or _KINDS.get(option["type"]) or f"text, up to {option['max_length']:,}"
    return f"| {name} | {takes} | {meaning} |"


def notice(source: str) -> str:
    return f"<!-- Made by `make docs` from {source}. Do not edit. -->"


def page(blocks: Iterable[str]) -> str:
    return "\n".join(map(_wrapped, "\n\n".join(blocks).split("\n"))) + "\n"


def _wrapped(line: str) -> str:
    if line.startswith(("|", "<!--")):
        return line
    # A line that began with a sign would be read as a list.
    glued = line.replace(" + ", "\0+ ").replace(" - ", "\0- ")
    indent = "  " * line.startswith("- ")
    filled = textwrap.fill(
        glued, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return filled.replace("\0", " ")
