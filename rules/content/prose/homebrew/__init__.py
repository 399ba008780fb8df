"""Reads a spell, a feature, an item or a condition from the words of a book, into a pack."""

from rules.content.prose.homebrew.reader import Read, read_entry

__all__ = ["Read", "read_entry"]
