"""The replies to Remember this and to /condition effect."""

from bot.services.homebrew import Taught
from bot.ui import homebrew, lookups
from bot.ui.messages import Message
from bot.ui.text import bold, escape
from rules.engine.own_conditions import Made
from rules.engine.remembering import Lesson
from rules.packs import Precedent


def remembered(lesson: Lesson, taught: Taught) -> Message:
    entry = next(each for each in taught.entries if isinstance(each, Precedent))
    lines = [
        f"Remembered as {bold(entry.name)}. From now on the bot plays this, with no stop:",
        *lookups.as_played(entry, taught.ruleset),
        *[f"**Assumed:** {escape(' '.join(lesson.assumed))}"] * bool(lesson.assumed),
        "-# `/homebrew show` gives it to correct, and `/homebrew remove` has you asked again.",
    ]
    return Message("\n".join(lines))


def condition_made(made: Made, taught: Taught) -> Message:
    entry = taught.ruleset.find_passive(made.key)
    assert entry is not None
    lead = f"{bold(entry.name)}:"
    if made.namesake:
        lead = f"{bold(made.namesake)} means something else, and stays as it is. This is {lead}"
    lines = [
        lead,
        *homebrew.account(entry, taught.ruleset, made.read.unread, made.read.assumed),
        f"-# From now on, {escape(entry.name)} is enough in `/condition add:` or a ruling.",
    ]
    return Message("\n".join(lines))
