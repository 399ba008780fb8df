"""Reads a spell, a feature, an item or a condition from the words of a book, into a pack."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.content.prose.homebrew.headers import split_header
from rules.content.prose.homebrew.wording import sentences_of, unmarked
from rules.names import clean, listed, require_fits
from rules.packs import KINDS, Pack, Ruleset, pack_from
from rules.packs.values import MAX_TEXT
from rules.refusals import Refusal

__all__ = ["Read", "read_entry"]


class Read(NamedTuple):
    pack: Pack  # the entry, and then any conditions of its own
    unread: tuple[str, ...]  # each sentence that will not be played
    assumed: tuple[str, ...] = ()  # what the text did not say, as sentences


def read_entry(
    kind: str, name: str, text: str, ruleset: Ruleset, known: Mapping[str, Any] | None = None
) -> Read:
    """`known` has fields of the entry, which outrank its text. The pack fits over `ruleset`."""
    if kind not in KINDS:
        raise Refusal(f"Homebrew is a {listed(KINDS, 'or')}.")
    title = clean(name)
    require_fits(text, MAX_TEXT, "That text")
    text = unmarked(text)
    header, rule = split_header(kind, title, text)
    fields = header.fields | dict(known or {})
    if kind == "spell" and "level" not in fields:
        raise Refusal("Begin the spell with its level, such as “2nd-level” or “cantrip”.")
    unread = tuple(sentence.written for sentence in sentences_of(rule))
    fields |= {"ruled": True} if kind == "spell" else {"note": " ".join(unread)}
    pack = pack_from({kind: {title: fields | {"title": title, "text": text, "replaces": True}}})
    ruleset.layered(pack)
    return Read(pack, unread)
