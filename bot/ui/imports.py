"""What a player, and their GM, are told of a character's file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import discord

from bot.importers.characters import Arrival, Fate, Settled
from bot.ui import statistics
from bot.ui.messages import Message, Upload
from bot.ui.statistics import labelled
from bot.ui.text import abridge, bold, escape, mention
from rules.names import listed

_MOST_NAMES = 40  # under one heading
_LONGEST_CAVEAT = 160
_SCREENFUL = 1400  # characters
_ASKED = (Fate.PARTLY, Fate.GM)


def account(arrival: Arrival) -> list[Message]:
    """The longest lists are cut first until it all fits a phone, and then a file has the whole."""
    whole = _lines(arrival, None)
    if not whole:
        return []
    shorter = (_lines(arrival, most) for most in range(_MOST_NAMES, 2, -1))
    lines = next((each for each in shorter if sum(map(len, each)) <= _SCREENFUL), None)
    lines = lines or _lines(arrival, 2)
    uploads = []
    if lines != whole or any(each.left or each.assumed for each in arrival.settled):
        uploads.append(Upload.of_text("import.txt", "\n".join(_details(arrival))))
    advice = ["The file has the whole list."] * bool(uploads)
    if arrival.left_out:
        advice += [
            "Add what matters with `/character edit`, `attack` or `counter`, or tell the GM."
        ]
    title = "Not imported" if arrival.left_out else "To check"
    title = "How it plays" if _bearing(arrival) else title
    lines += ["", " ".join(advice)] * bool(advice)
    *first, last = statistics.card(title, lines, discord.Colour.orange())
    return [*first, replace(last, uploads=uploads)]


def for_the_gm(name: str, arrival: Arrival, gms: Iterable[int]) -> str:
    """Nothing, unless the file brought rules that the GM has not seen."""
    read, asked = (len(_names(arrival, *fates)) for fates in ((Fate.READ,), _ASKED))
    # Our own file holds its entries as data, which its player may have edited.
    as_given = not arrival.settled and (arrival.build.own or arrival.vitals.inventory.layers)
    if not (read or asked or as_given):
        return ""
    shares = [f"plays {read if asked else 'them all'}"] * bool(read)
    shares += [f"leaves {asked} to you, in whole or in part"] * bool(asked)
    shares += ["plays them as they are written"] * bool(as_given)
    return (
        f"{listed(map(mention, sorted(gms))) or 'GM'}: {bold(name)}'s file brought rules of its "
        f"own. The bot {listed(shares)}. To read or correct them, give `/homebrew show` the "
        "character's name."
    )


def _bearing(arrival: Arrival) -> list[Settled]:
    return [each for each in arrival.settled if each.bears and each.fate is not Fate.IDLE]


def _names(arrival: Arrival, *fates: Fate) -> list[str]:
    return [each.name for each in _bearing(arrival) if each.fate in fates]


def _lines(arrival: Arrival, most: int | None) -> list[str]:
    def shown(names: Sequence[str]) -> list[str]:
        kept = [abridge(name, _LONGEST_CAVEAT) if most else name for name in names[:most]]
        return kept + [f"{len(names) - len(kept)} more"] * (len(kept) < len(names))

    known = len(_names(arrival, Fate.KNOWN))
    sections = {
        "✅ Known already": [f"{known} of its features, spells and items"] * bool(known),
        "✅ Read from the file": _names(arrival, Fate.READ),
        "The GM is asked about part of": _names(arrival, Fate.PARTLY),
        "Left to the GM": _names(arrival, Fate.GM),
    }
    # Names have commas of their own, as "Longsword, +1" does.
    played, left = (
        [labelled(f"{title}:", "; ".join(shown(n))) for title, n in part.items() if n]
        for part in (sections, arrival.left_out)
    )
    lines = [*played, *["", "__**Not imported**__"] * bool(played and left), *left]
    doubts = [f"❗ {escape(text[:1].upper() + text[1:])}." for text in shown(arrival.doubts)]
    return [*lines, *[""] * bool(lines and doubts), *doubts]


def _details(arrival: Arrival) -> Iterator[str]:
    for title, names in {"Check": arrival.doubts, **arrival.left_out}.items():
        if names:
            yield from (title, *(f"- {name}" for name in names), "")
    for fate in (Fate.GM, Fate.PARTLY, Fate.READ, Fate.KNOWN, Fate.IDLE):
        if settled := [each for each in arrival.settled if each.fate is fate]:
            yield fate.capitalize().replace(" gm", " GM")
            for each in settled:
                yield f"- {each.name}" + f", as {each.title}" * (each.title != each.name)
                yield from (f"    Not played: {sentence}" for sentence in each.left)
                yield from (f"    Assumed: {sentence}" for sentence in each.assumed)
            yield ""
