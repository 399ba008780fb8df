"""A creature's standing choices about its reactions."""

import discord

from bot.services import Seat
from bot.ui import typed
from bot.ui.controls import address
from bot.ui.messages import DESCRIPTION_LIMIT, Item, Menu, Message
from bot.ui.routes import Route
from bot.ui.text import bold, fit
from rules.model import Choice
from rules.views import reaction_views

_WORDS = {Choice.ALWAYS: "Always use", Choice.ASK: "Ask me about", Choice.NEVER: "Never use"}


def standing_choices(seat: Seat, who: str) -> Message:
    """These outlast any round, so their menus carry no stamp."""
    reactions = reaction_views(seat.fight, seat.actor, who)
    lines = [f"{bold(reaction.name)}: {reaction.choice}" for reaction in reactions]
    lines += ["", "Asking stops the round until you answer."]
    embed = discord.Embed(title="Reactions", description=fit(lines, DESCRIPTION_LIMIT))
    embed.set_footer(text=typed.write("reactions", {"who": who} if who else {}))
    menus = [
        Menu(
            f"{words}…",
            address(Route.REACTION, seat.id, seat.campaign.id, choice),
            [
                Item(f"{words} {each.name}", each.name)
                for each in reactions
                if each.choice != choice
            ],
        )
        for choice, words in _WORDS.items()
    ]
    return Message(embeds=[embed], rows=menus)
