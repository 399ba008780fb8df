"""A list of changes to a text's words, made in order."""

import re
from collections.abc import Callable
from functools import cache

Replacement = str | Callable[[re.Match[str]], str]
# The first part is a word without which the pattern cannot match, so that most are never run.
Rewording = tuple[str, str, Replacement]


def reworded(text: str, rewordings: tuple[Rewording, ...]) -> str:
    lower = text.lower()
    for word, pattern, replacement in rewordings:
        if word in lower:
            text, changes = _compiled(pattern).subn(replacement, text)
            lower = text.lower() if changes else lower
    # A rewording may leave a sentence without its capital, by which sentences are told apart.
    return re.sub(
        r"(?<=[a-z)]\. )(?:the|a|it|if|an|while|until|each|on)\b",
        lambda word: word[0].capitalize(),
        text,
    )


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
