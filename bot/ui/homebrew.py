"""The replies to /homebrew."""

import re
from collections import Counter
from collections.abc import Sequence

import discord

from bot.services.homebrew import Taught
from bot.store.shelf import Shelf, is_override, slot_of
from bot.ui import homebrew_packs, lookups, stat_blocks
from bot.ui.homebrew_packs import MONSTER, Listed, headings, left_to_gm, principals
from bot.ui.messages import CONTENT_LIMIT, DESCRIPTION_LIMIT, Button, Message, Upload
from bot.ui.text import abridge, bold, escape, length
from rules.content import encounters
from rules.content.encounters import Listing
from rules.model import Sheet
from rules.names import fold, listed, quoted
from rules.packs import Entry, Ruleset, Spell

_MOST_NAMED = 20
_MOST_USERS = 4
_MONSTERS_IN_A_FILE = 500  # well within what one import takes
_SCREENFUL = 1400  # characters
_NEXT_ROUND = "A running fight plays the change from its next round."
_NONE = "This campaign has no homebrew. Use `/homebrew add` or `/homebrew import`."
_TO_CHANGE = "To change it, edit the file and use `/homebrew import`."
_HOW_TO_USE = {
    "spell": "Give it to a character with `/character spell`.",
    "feature": "Give it to a character with `/character edit feats:`.",
    "condition": "Put it on a creature with `/condition add:`.",
}
_QUOTING_UNREAD = ("- The GM is told:", "- The GM is asked:")
_ESCAPED = re.compile(r"\\([\W_])|\u200b")


def added(taught: Taught, unread: Sequence[str] = (), assumed: Sequence[str] = ()) -> Message:
    """What the bot will play of one entry, and each sentence that it will not."""
    entry, *_ = principals(taught.entries, taught.ruleset)
    verb = "Replaced" if entry.name in taught.replaced else "Added"
    lines = [f"{verb} the {entry.kind} {bold(entry.name)}."]
    if entry.name in taught.overridden:
        users = listed(homebrew_packs.built_in_users(entry, taught.ruleset), most=_MOST_USERS)
        also = f", in {escape(users)} too" if users else ""
        lines.append(
            f"❗ It takes the built-in one's place{also}. `/homebrew remove` restores that."
        )
    lines += account(entry, taught.ruleset, unread, assumed)
    if after := _NEXT_ROUND if taught.waits else _HOW_TO_USE.get(entry.kind):
        lines.append(f"-# {after}")
    return Message("\n".join(lines))


def account(
    entry: Entry, ruleset: Ruleset, unread: Sequence[str], assumed: Sequence[str]
) -> list[str]:
    played = lookups.as_played(entry, ruleset)
    lines = [line for line in played if not (unread and line.startswith(_QUOTING_UNREAD))]
    if assumed:
        lines.append(f"**Assumed:** {escape(' '.join(assumed))}")
    if unread:
        lines += ["**Left to you, when it comes up:**", *(f"❗ {escape(each)}" for each in unread)]
    elif not left_to_gm(entry, ruleset):
        lines.append("✅ The bot plays all of it.")
    return lines


def imported(taught: Taught, monsters: Sequence[Sheet], remarks: Sequence[str]) -> Message:
    """If it is too long to read on a phone, the whole of it is attached."""
    entries = principals(taught.entries, taught.ruleset)
    counts = Counter(entry.kind for entry in entries) + Counter(monster=len(monsters))
    ruled = {entry.id for entry in entries if left_to_gm(entry, taught.ruleset)}
    groups = {
        "The bot plays {:,} whole": [e.name for e in entries if e.id not in ruled],
        "You rule on some or all of {:,}": [e.name for e in entries if e.id in ruled],
        "The bestiary has {:,} for /fight add": [sheet.name for sheet in monsters],
        "Replaced {:,} of your own": list(dict.fromkeys(taught.replaced)),
        "Changed {:,} of the built-in ones": list(dict.fromkeys(taught.overridden)),
    }

    def summary(most: int | None) -> list[str]:
        return [
            f"Imported {listed(_counted(n, kind) for kind, n in counts.items()) or 'nothing'}.",
            *(
                f"{words.format(len(names))}: {listed(names, most=most)}."
                for words, names in groups.items()
                if names
            ),
            *[_NEXT_ROUND] * taught.waits,
        ]

    lines = list(map(escape, summary(_MOST_NAMED)))
    notes = [f"❗ {escape(remark)}" for remark in remarks]
    fits = not notes or sum(map(len, (*lines, *notes))) <= _SCREENFUL
    if fits and summary(_MOST_NAMED) == summary(None):
        return Message("\n".join([*lines, *notes]))
    whole = "\n".join([*summary(None), *remarks, ""])
    rest = (
        f"❗ Read the file for {_counted(len(notes), 'note')} on what is left out, or left to you."
    )
    lines += [*notes, "-# The file has every name."] if fits else [rest]
    return Message("\n".join(lines), uploads=[Upload.of_text("import.txt", whole)])


def contents(shelf: Shelf, monsters: Sequence[Listing], search: str = "") -> Message:
    groups: dict[str, list[str]] = {}
    for each in headings(shelf, ()).values():
        if _fits(each, search):
            groups.setdefault(each.kind, []).append(escape(each.title) + _mark(each, shelf))
    for monster in encounters.search(search, monsters) if search else monsters:
        facts = f" ({monster.facts})" * bool(search)
        groups.setdefault(MONSTER, []).append(escape(monster.name + facts))
    if search and not groups:
        return Message(f"None of the campaign's homebrew fits {escape(quoted(search))}.")
    if not groups:
        return Message("\n".join([_NONE, *_damage(shelf)]))
    lines = [
        f"**{_counted(len(names), kind)}:** {', '.join(names)}" for kind, names in groups.items()
    ]
    if any(name.endswith("❗") for names in groups.values() for name in names):
        lines.append("-# ❗ You rule on some or all of it.")
    return Message("\n".join([*lines, *_damage(shelf)]))


def removed(target: Listed, taught: Taught) -> Message:
    if is_override(taught.entries[0], taught.ruleset):
        text = f"{bold(target.title)} is the built-in {target.kind} again."
        return Message(text + f" {_NEXT_ROUND}" * taught.waits)
    return Message(
        f"Removed the {target.kind} {bold(target.title)}. It is no longer offered, "
        "but still works for whoever has it."
    )


def book_removed(taught: Taught, monsters: Sequence[str]) -> Message:
    kinds = Counter(entry.kind for entry in taught.entries) + Counter(monster=len(monsters))
    counts = (f"{count:,} {kind}{'s' * (count > 1)}" for kind, count in kinds.items())
    return Message(
        f"Removed {listed(counts)}. Whoever has one keeps it, and monsters in a fight stay. "
        "To have them back, import the file again."
    )


def shown(entry: Entry, shelf: Shelf) -> Message:
    kept = shelf.kept.get(slot_of(entry))
    if kept and kept.damage:
        raise kept.damage
    if not is_override(entry, shelf.ruleset) or entry.replaces:
        text = homebrew_packs.exported([entry], shelf)
        return _with_file(f"{bold(entry.name)}. {_TO_CHANGE}", entry.name, text, "toml")
    text, left_out = homebrew_packs.of_built_in(entry, shelf.ruleset)
    whose = "built in, with your changes" if kept and not kept.removed else "built in"
    intro = f"{bold(entry.name)} is {whose}. {_TO_CHANGE}"
    if left_out:
        intro += (
            f" The bot's own code plays a part of it, so this leaves out "
            f"{listed(f'`{name}`' for name in left_out)}. An import under the same name keeps that."
        )
    return _with_file(intro, entry.name, text, "toml")


def own_shown(heading: str, text: str) -> Message:
    intro = f"{bold(heading)}, from a character's file. {_TO_CHANGE} Yours then takes its place."
    return _with_file(intro, heading, text, "toml")


def monster_shown(sheet: Sheet) -> Message:
    intro = "\n".join([f"{bold(sheet.name)}. {_TO_CHANGE}", *_inexact([sheet])])
    return _with_file(intro, sheet.name, stat_blocks.as_text(sheet), "txt")


def exported(shelf: Shelf, monsters: Sequence[Sheet]) -> Message:
    files = {"homebrew.toml": homebrew_packs.exported(shelf.entries, shelf)}
    for number, first in enumerate(range(0, len(monsters), _MONSTERS_IN_A_FILE), 1):
        blocks = map(stat_blocks.as_text, monsters[first : first + _MONSTERS_IN_A_FILE])
        files[f"monsters{f'-{number}' * (number > 1)}.txt"] = "\n".join(blocks)
    lines = [
        "The campaign's homebrew, for `/homebrew import`." if any(files.values()) else _NONE,
        *_inexact(monsters),
        *_damage(shelf),
    ]
    uploads = [Upload.of_text(name, text) for name, text in files.items() if text]
    return Message("\n".join(lines), uploads=uploads)


def _inexact(monsters: Sequence[Sheet]) -> list[str]:
    names = [sheet.name for sheet in monsters if not stat_blocks.reads_back(sheet)]
    told = f"❗ {listed(names, most=_MOST_NAMED)} would not come back exactly. Keep your own file."
    return [escape(told)] if names else []


def _damage(shelf: Shelf) -> list[str]:
    every = (*shelf.kept.values(), *shelf.aside)
    troubles = (str(kept.damage) for kept in every if kept.damage and not kept.removed)
    return [f"⚠️ {escape(trouble)}" for trouble in dict.fromkeys(troubles)]


def _with_file(intro: str, name: str, text: str, ending: str) -> Message:
    """The text is in the message too, if a code block will hold it and keep it inert."""
    block = f"{intro}\n```{ending}\n{text.strip()}\n```"
    inert = not re.search(r"[`@<]|://", text) and text.replace("\n", "").isprintable()
    stem = "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "homebrew"
    file = Upload.of_text(f"{stem}.{ending}", text)
    return Message(block if inert and length(block) <= CONTENT_LIMIT else intro, uploads=[file])


def to_reword(warning: Message, name: str, text: str, again: str) -> Message:
    """A form that was refused, with what was typed in it kept for another try."""
    embed = discord.Embed(description=abridge(escape(text), DESCRIPTION_LIMIT) or None)
    embed.set_footer(text=name or "Unnamed")
    return Message(warning.text, embeds=[embed], rows=[[Button("Edit", again)]])


def kept_in(message: discord.Message | None) -> tuple[str, str]:
    """The name and the text that `to_reword` kept."""
    embed = message.embeds[0] if message and message.embeds else discord.Embed()
    return embed.footer.text or "", _ESCAPED.sub(r"\1", embed.description or "")


def _fits(each: Listed, search: str) -> bool:
    """Every word is in its title, or is its kind, or a spell's level, school or class."""
    facts = {each.kind, f"{each.kind}s"}
    if isinstance(spell := each.entry, Spell):
        facts |= {"level", str(spell.level), str(spell.school), *spell.classes}
        facts |= {"cantrip", "cantrips"} if spell.level == 0 else set()
    return all(word in facts or word in fold(each.title) for word in map(fold, search.split()))


def _mark(each: Listed, shelf: Shelf) -> str:
    return " ❗" if each.entry and left_to_gm(each.entry, shelf.ruleset) else ""


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
