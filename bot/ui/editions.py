"""A change of edition, and the offer of one when a character's file is of the other."""

from discord import ButtonStyle

from bot.services import Campaign, Switched
from bot.ui.controls import address
from bot.ui.messages import Button, Message
from bot.ui.text import bold, escape, mention
from rules.names import listed
from rules.terms import Edition

SWITCH = "edition"

_MOST_NAMES = 20


def announced(switched: Switched) -> str:
    campaign = switched.campaign
    lines = [
        f"📖 {bold(campaign.name)} now plays by the **{campaign.rules.edition} rules**, under the "
        "same house rules. `/rules topic:editions` says what differs."
    ]
    for name, changes in switched.sheets.items():
        # Without a blank line, a name is set as part of the list above it.
        lines += ["", bold(name) + ("" if changes else ": no change.")]
        lines += (f"- {escape(change)}" for change in changes)
    if switched.sheets:
        lines.append("\n-# No one's choices were touched, so changing back restores every sheet.")
    return "\n".join(lines)


def about_homebrew(switched: Switched) -> str:
    """For the GM alone, since homebrew may be secret."""
    lists = {
        "This edition has its own {}. Your homebrew takes its place, until you use "
        "`/homebrew remove`.": switched.in_place_of_built_in,
        "Your {} does not fit this edition, and is set aside until you change back. "
        "`/homebrew list` says why.": switched.set_aside,
    }
    return "\n".join(
        f"❗ {text.format(listed(map(bold, names), most=_MOST_NAMES))}"
        for text, names in lists.items()
        if names
    )


def offer(name: str, made_under: Edition, campaign: Campaign) -> Message:
    gms = listed(map(mention, sorted(campaign.gms))) or "The GM"
    text = (
        f"📖 {bold(name)} was made under the {made_under} rules, but {bold(campaign.name)} plays "
        f"by those of {campaign.rules.edition}, and so will {bold(name)}. {gms} can change that "
        "for the whole campaign, between fights or before any monster is added."
    )
    to = address(SWITCH, campaign.id, made_under)
    return Message(text, rows=[[Button(f"Switch to {made_under}", to, ButtonStyle.primary)]])


def taken(edition: Edition) -> Message:
    return Message(
        f"📖 The campaign plays by the {edition} rules. Import a {edition} character's file again, "
        "so that all of it is read by them."
    )
