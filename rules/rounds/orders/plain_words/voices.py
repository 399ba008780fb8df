"""Setting apart what a character says, and what its player says by the way."""

import re
from collections.abc import Callable
from typing import NamedTuple

Span = tuple[int, int]

_VOICE = re.compile(
    r"(?P<speech>[\"“„][^\"“”„]*[\"”“]|«[^«»]*»"
    r"|(?<![\w.,!?])['‘](?=\w)(?:[^'‘’\n]|['’](?=\w))*['’](?!\w))"
    r"|(?P<struck>~~.*?~~|<[@#:a][^<>\s]*>|https?://\S+|@(?:gm|dm|here|everyone)\b)"
    r"|\(\(.*?(?:\)\)|$)|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|\|\|.*?\|\|"
    # A dash may as well lead to more of the order, so only a remark after one is an aside.
    r"|(?:--|—) *(?:should(?! (?:it|s?he|they|the|any)\b)|ought|(?:that|this|it) should"
    r"|hopefully|iirc|fyi|pretty sure|if I (?:remember|recall))\b[^\n.!?;]*"
    r"|(?://|\b(?:ooc\b|p\.?s\b[.:]))[^\n]*",
    re.IGNORECASE | re.DOTALL,
)


class Voices(NamedTuple):
    """Every span is of the message, and `deeds` keeps its length so that they are of that too."""

    message: str
    deeds: str  # what is left to read
    speech: list[Span]
    asides: list[Span]

    def with_asides(self, asides: list[Span]) -> str:
        """`deeds`, with these put back, each as a sentence of its own."""
        text = self.deeds
        for start, end in asides:
            inner = re.sub(r"(?i)\booc\b|[()\[\]{}|/]", _blank, self.message[start:end])
            text = f"{text[:start]},{inner[1:-1]},{text[end:]}"
        return text


def set_apart(message: str, is_name: Callable[[str], bool]) -> Voices:
    """Quotation marks round a name, as in `I cast "Sleep"`, are not speech."""
    speech: list[Span] = []
    asides: list[Span] = []

    def what_is_left(found: re.Match[str]) -> str:
        if found["speech"]:
            if is_name(found[0]) and found[0][-2] not in "!?.,":
                return f" {found[0][1:-1]} "
            speech.append(found.span())
            return ",".ljust(len(found[0]))
        if is_name("".join(message[: found.start()].split()[-1:]) + found[0]):
            return found[0]  # part of one: "Longsword (two hands)"
        if not found["struck"]:
            asides.append(found.span())
        return _blank(found)

    return Voices(message, _VOICE.sub(what_is_left, message), speech, asides)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
