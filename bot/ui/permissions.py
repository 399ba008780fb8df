"""What a channel does not let the bot do."""

import aiohttp
import discord

from bot.ui.replies import Interaction
from bot.ui.text import mention
from rules.names import listed


async def shortfall(interaction: Interaction) -> str:
    """A command is answered whatever the channel allows, but boards and reports are not."""
    return "\n".join(filter(None, (_lacking(interaction), await _shut_out(interaction))))


async def _shut_out(interaction: Interaction) -> str:
    thread, me = interaction.channel, interaction.client.user
    if not (isinstance(thread, discord.Thread) and thread.is_private() and me):
        return ""
    if interaction.app_permissions.manage_threads:
        return ""
    try:
        await thread.fetch_member(me.id)
    except (discord.HTTPException, aiohttp.ClientError, OSError):  # In doubt, a mention is cheap.
        return (
            "❗ This thread is private, and I cannot post the board or reports until I am in it. "
            f"Mention {mention(me.id)} in a message here, and the board will follow."
        )
    return ""


def _lacking(interaction: Interaction) -> str:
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
