"""What a channel does not let the bot do."""

import discord

from bot.ui.replies import Interaction
from rules.names import listed


def shortfall(interaction: Interaction) -> str:
    """A command is answered whatever the channel allows, but boards and reports are not."""
    allowed = interaction.app_permissions
    needs = {"View Channel": allowed.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needs["Send Messages"] = allowed.send_messages
    needs |= {"Embed Links": allowed.embed_links, "Attach Files": allowed.attach_files}
    lacking = listed(name for name, has in needs.items() if not has)
    return lacking and (
        f"❗ I lack {lacking} here, so the board, reports or maps will be missing. Allow that in "
        "the channel's settings, and then use `/fight status repost:true`."
    )
