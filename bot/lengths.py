"""How long the text that a member types may be. Discord is told, and the bot checks as well."""

from typing import Any

import discord
from discord import AppCommandOptionType, app_commands

from rules.names import require_fits

TEXT = 600
LIST = 4000  # enough to name each creature of a full fight
FIELD = 4000
MESSAGE = 2000

_LONGER = {
    "dice": 2000,  # with its comment
    **dict.fromkeys(("who", "target", "engaged", "at"), LIST),
    **dict.fromkeys(("feats", "weapons", "character spell name"), LIST),
}


def of_option(command: str, option: str) -> int:
    return _LONGER.get(f"{command} {option}") or _LONGER.get(option, TEXT)


def declare(tree: app_commands.CommandTree[Any]) -> None:
    """Give every text option its maximum, so that no command can be added without one."""
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            # The public `parameters` are read-only, and `Range` would have to be on each option.
            for option in command._params.values():
                if option.type is AppCommandOptionType.string and not option.choices:
                    usual = of_option(command.qualified_name, option.display_name)
                    option.max_value = option.max_value or usual


def check_options(interaction: discord.Interaction[Any]) -> None:
    """Discord counts a ligature as one, and holds half-typed text to no limit at all."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return
    limits = {option.display_name: option.max_value for option in command.parameters}
    for name, value in interaction.namespace:
        if isinstance(value, str):
            require_fits(value, int(limits.get(name) or TEXT), name)
