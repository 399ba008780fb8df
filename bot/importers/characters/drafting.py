"""What an entry's words give, with the fields that its file is sure of."""

from dataclasses import dataclass, field

from bot.importers.characters.found import FoundEntry, Table
from rules.content.prose.homebrew import read_entry
from rules.packs import built_in, plain


@dataclass
class Drafted:
    entry: Table
    conditions: Table = field(default_factory=dict)
    left: list[str] = field(default_factory=list)  # the sentences that are not played
    assumed: tuple[str, ...] = ()

    @property
    def tables(self) -> list[Table]:
        return [self.entry, *self.conditions.values()]


def from_words(found: FoundEntry, text: str) -> Drafted:
    """By the built-in packs alone, so that it means the same in any campaign."""
    read = read_entry(found.kind, found.name, text, built_in(), found.known)
    tables = plain(read.pack)
    (entry,) = tables[found.kind].values()
    left = [part.strip("…") for part in read.unread]  # so that each is found in its sentence
    return Drafted(entry, tables.get("condition", {}), left, read.assumed)
