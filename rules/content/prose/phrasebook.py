"""A set of phrases, each with what it means for the action being read."""

import re
from collections.abc import Callable

from rules.content.prose.reading import Reading

Said = re.Match[str]
Meaning = Callable[[Reading, Said], bool | None]  # False: it makes no sense where it stands


def phrasing(pattern: str) -> re.Pattern[str]:
    """Whole words, with or without their commas, and with "the creature" for "the target"."""
    loose = pattern.replace(", ", ",? ").replace("the target", "the (?:target|creature)")
    return re.compile(rf"(?:{loose})(?![\w'])", re.IGNORECASE)


class Phrasebook:
    def __init__(self) -> None:
        self.phrases: list[tuple[re.Pattern[str], Meaning]] = []

    def __call__(self, pattern: str) -> Callable[[Meaning], Meaning]:
        """Where two phrases could start at the same word, the one defined first is taken."""

        def register(meaning: Meaning) -> Meaning:
            self.phrases.append((phrasing(pattern), meaning))
            return meaning

        return register
