"""A list of changes to a text's words, made in order."""

import re
from collections.abc import Callable

from rules.content.prose.words import compiled

Replacement = str | Callable[[re.Match[str]], str]
# The first part is a word without which the pattern cannot match, so that most are never run.
Rewording = tuple[str, str, Replacement]


def reworded(text: str, rewordings: tuple[Rewording, ...]) -> str:
    lower = text.lower()
    for word, pattern, replacement in rewordings:
        if word in lower:
            text, changes = compiled(pattern).subn(replacement, text)
            lower = text.lower() if changes else lower
    # A rewording may leave a sentence without its capital, by which sentences are told apart.
    return re.sub(
        r"(?<=[a-z)]\. )(?:the|a|it|if|an|while|until|each|on)\b",
        lambda word: word[0].capitalize(),
        text,
    )
