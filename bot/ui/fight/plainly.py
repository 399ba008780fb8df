"""The rules' warnings and refusals, for someone who is tapping and knows no command or code."""

import re

_CODE = r"[CGSW]\d{1,2}"
_CITED = re.compile(rf" \({_CODE}\)")
_SWITCHED_OFF = re.compile(rf"\bWith {_CODE} switched off\b")
_OPTION = re.compile(r"\b[a-z_]+:(?![\s\d])|\b(?:target|who|when|level): ")
_SENTENCE = re.compile(r"(?<=[.!?]) +(?=[A-Z])")
_PHRASES = {" (back from …, back to …)": "", "so level: ": "so the level "}
#: What takes the place of a sentence that gives one of these options.
_TAPS = {
    "fallback:dash": "To Dash if you must, tick that under Options.",
    "move:stand": "To get up first, pick Stand up.",
    'action:"door': "Someone must open it first.",
    "action:.": "Pick an attack that it can follow.",
    "target:": "Pick a target.",
}


def plainly(text: str) -> str:
    text = _SWITCHED_OFF.sub("In this campaign", _CITED.sub("", text))
    for typed, plain in _PHRASES.items():
        text = text.replace(typed, plain)
    first, *rest = _SENTENCE.split(text)
    return " ".join([first, *filter(None, map(_in_taps, rest))])


def _in_taps(sentence: str) -> str:
    if not _OPTION.search(sentence):
        return sentence
    return next((taps for option, taps in _TAPS.items() if option in sentence), "")
