"""The rules' warnings and refusals, for one who taps or talks and knows no command or code."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules.refusals import Refusal

_CODE = r"[CGSW]\d{1,2}"
_CITED = re.compile(rf" \({_CODE}\)(?= (?:is|are) switched off)")  # elsewhere, C4 is a square
_SWITCHED_OFF = re.compile(rf"\bWith {_CODE} switched off\b")
_OPTIONS = "action|anyway|at|bonus|extra|fallback|first|level|move|note|target|using|when|who"
_OPTION = re.compile(
    rf"\b(?:{_OPTIONS}):(?![\s\d])|(?<!a )\b(?:target|who|when|level|note|using|action): "
)
_SENTENCE = re.compile(r"(?<=[.!?]) +(?=[A-Z])")
_PHRASES = {
    " (back from …, back to …)": "",
    "so level: ": "so the level ",
    "Use /join to enter it": "Press Join on the board",
    "Use /join in the channel of one": "Press Join on the board of one. Between fights, use "
    "/cast, /use, /rest or /character show in the table's channel",
    "has already used its action in this round.": "has acted already. Wait for the next round.",
}
#: What takes the place of a sentence that holds one of these, the first that fits.
_PLAIN = {
    "fallback:dash": "To Dash if you must, tick that under Options.",
    "move:stand": "To get up first, pick Stand up.",
    'action:"door': "Someone must open it first.",
    "action:dismount": "Dismount first.",
    'move:"back from': "To leave safely, back away, and Dash to cover a full move.",
    "first:act": "If this order lets it fly, act before moving.",
    "trigger in when:": "To ready an action, say what to do and when.",
    "who:goblins": "Say who does it, as in “the goblins attack”.",
    "Add who:": "Say which of them does it.",
    "Put one in action:.": "Pick an attack that it can follow.",
    "attack in action:.": "Pick an attack that it can follow.",
    "Name one in action:.": "Pick a melee weapon.",
    "target:": "Pick a target.",
}


def plainly(text: str) -> str:
    text = _SWITCHED_OFF.sub("In this campaign", _CITED.sub("", text))
    for typed, plain in _PHRASES.items():
        text = text.replace(typed, plain)
    first, *rest = _SENTENCE.split(text)
    return " ".join([_plain(first) or first, *filter(None, map(_plain, rest))])


@contextmanager
def plain_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.args = (plainly(str(refusal)),)
        raise


def _plain(sentence: str) -> str:
    """Nothing, for advice that only a command could follow."""
    if not _OPTION.search(sentence):
        return sentence
    return next((plain for option, plain in _PLAIN.items() if option in sentence), "")
