"""A set of phrases, each with what it means for the action being read."""

import re
from collections.abc import Callable

from rules.content.prose.reading import Reading

Said = re.Match[str]
Meaning = Callable[[Reading, Said], bool | None]  # False: it makes no sense where it stands


class Phrasebook:
    def __init__(self) -> None:
        self.phrases: list[tuple[re.Pattern[str], Meaning]] = []

    def __call__(self, pattern: str) -> Callable[[Meaning], Meaning]:
        """Where two phrases could start at the same word, the one defined first is taken."""

        def register(meaning: Meaning) -> Meaning:
            self.phrases.append((re.compile(rf"(?:{pattern})(?![\w'])", re.IGNORECASE), meaning))
            return meaning

        return register
