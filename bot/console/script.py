"""The script language: one line of text becomes one step."""

import re
from dataclasses import dataclass

from rules.names import listed, quoted
from rules.refusals import Unreadable

DIRECTIVES = {
    "channel": "channel NAME",
    "thread": "thread NAME",
    "dice": "dice d20 15 4 9",
    "close-dms": "close-dms ana",
    "open-dms": "open-dms ana",
    "admin": "admin ana",
    "wait": "wait 5m",
    "invite": "invite",
    "restart": "restart",
    "export": "export",
}
GESTURES = ("press", "pick", "fill")
MAX_LINE = 20_000

_SPEECH = re.compile(r"(?P<name>[^:/\"“”]{1,80}?)\s*(?P<dm>\(\s*dm\s*\))?\s*:\s*(?P<said>.*)", re.I)
_DIRECTIVE = re.compile(r"(?P<word>[\w-]+)(?:\s+(?![\s:(])(?P<rest>.*))?")
_GESTURE = re.compile(rf"(?P<verb>{'|'.join(GESTURES)})\b\s*(?P<rest>.*)", re.I)
_OPTION = re.compile(r"(?<!\S)([^\W\d][\w-]*):\s*")
_COMMENT = re.compile(r"(?<!\S)#(?!\S).*")
_QUOTED = re.compile(
    r'"(?P<straight>(?:\\.|[^"\\])*)"(?!\S)'
    r'|[“”„"](?P<curly>[^"]*?)[”“"](?!\S)'
    r"|['‘](?P<single>.*?)['’](?=\s+[\w-]+:|\s+[#'‘]|$)"
)
_OPENING_QUOTES = ('"', "“", "”", "„")


@dataclass(frozen=True)
class Speaker:
    name: str
    in_dm: bool


@dataclass(frozen=True)
class Slash:
    speaker: Speaker
    command: str
    options: dict[str, str]


@dataclass(frozen=True)
class Words:
    speaker: Speaker
    text: str


@dataclass(frozen=True)
class Gesture:
    """A press, pick or fill, with its labels and texts."""

    speaker: Speaker
    verb: str
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Directive:
    word: str
    rest: str


Step = Slash | Words | Gesture | Directive


def read_line(text: str) -> Step | None:
    """The step on a line, or None for a blank line or a comment."""
    line = text.strip()
    if not line or line.startswith("#"):
        return None
    if len(line) > MAX_LINE:
        raise Unreadable(f"The line has {len(line):,} characters. Use at most {MAX_LINE:,}.")
    if (found := _DIRECTIVE.fullmatch(line)) and found["word"].lower() in DIRECTIVES:
        return _directive(found["word"].lower(), _uncommented(found["rest"] or ""))
    if speech := split_speech(line):
        return _speech(*speech)
    raise Unreadable(
        f"{quoted(line)} is no line of a script. Start with a member, as in ana: /join, "
        f"or with {listed(DIRECTIVES, 'or')}."
    )


def split_speech(line: str) -> tuple[Speaker, str] | None:
    """Who speaks on this line, and what follows the colon."""
    found = _SPEECH.fullmatch(line.lstrip())
    return (Speaker(found["name"], bool(found["dm"])), found["said"]) if found else None


def read_slash(said: str) -> tuple[str, dict[str, str]]:
    """The command and the options in `/fight add monster:goblin name:"Old Tom"`."""
    command, rest = _up_to_option(said.removeprefix("/"))
    options: dict[str, str] = {}
    while option := _OPTION.match(rest):
        name = option[1].lower()
        if name in options:
            raise Unreadable(f"The option {name} is given twice. Keep one.")
        options[name], rest = _value(rest[option.end() :], spaced=not option[0].endswith(":"))
    if stray := _uncommented(rest):
        raise Unreadable(f"{quoted(stray)} belongs to no option. Write options as name:value.")
    return " ".join(command.lower().split()), options


def read_faces(text: str) -> tuple[int, list[int]]:
    """The die and its faces, from `d20 15 4 9`."""
    found = re.fullmatch(r"d(\d{1,7}|%)((?:[\s,]+\d{1,7})+)", text.lower())
    if not found:
        raise Unreadable("Write a die and its faces, as in dice d20 15 4 9, or write dice off.")
    sides = 100 if found[1] == "%" else int(found[1])
    faces = [int(face) for face in re.findall(r"\d+", found[2])]
    if wrong := [face for face in faces if not 1 <= face <= sides]:
        raise Unreadable(f"A d{sides} cannot show {wrong[0]}. Use faces from 1 to {sides}.")
    return sides, faces


def _directive(word: str, rest: str) -> Directive:
    if bool(rest) != (" " in DIRECTIVES[word]):
        raise Unreadable(f"Write this line like: {DIRECTIVES[word]}")
    return Directive(word, _value(rest)[0] if _QUOTED.fullmatch(rest) else rest)


def _speech(speaker: Speaker, said: str) -> Step:
    if said.startswith("/"):
        return Slash(speaker, *read_slash(said))
    gesture = _GESTURE.fullmatch(said)
    # In a DM, "pick up the sword" is an order in plain words.
    if gesture and (not speaker.in_dm or _QUOTED.match(gesture["rest"])):
        return _gesture(speaker, gesture["verb"].lower(), gesture["rest"])
    if speaker.in_dm and said:
        return Words(speaker, said)
    raise Unreadable(
        f"After the colon comes a /command, {listed(GESTURES, 'or')}. "
        f"Plain words go in a DM, as in {speaker.name} (dm): dodge."
    )


def _gesture(speaker: Speaker, verb: str, rest: str) -> Gesture:
    texts = []
    while _uncommented(rest):
        if not rest.startswith(_OPENING_QUOTES) and not _QUOTED.match(rest):
            texts.append(_uncommented(rest))
            break
        text, rest = _value(rest)
        texts.append(text)
    if verb == "fill" and len(texts) % 2:
        raise Unreadable('Give each field its text, as in fill "Field" "text".')
    if (verb == "press" and len(texts) != 1) or (verb == "pick" and not texts):
        raise Unreadable(f'Name what to {verb}, as in {verb} "Label".')
    return Gesture(speaker, verb, tuple(texts))


def _value(text: str, spaced: bool = False) -> tuple[str, str]:
    """The value that starts the text, and the rest. With no quotes it runs to the next option."""
    if found := _QUOTED.match(text):
        value = found[found.lastgroup or 0]
        if found.lastgroup == "straight":
            value = re.sub(r'\\(["\\])', r"\1", value)
        return value, text[found.end() :].lstrip()
    if text.startswith(_OPENING_QUOTES):
        raise Unreadable(f"The quotation {quoted(text)} needs its closing quote, then a space.")
    # A value joined to its colon may hold a colon itself, as C:\maps\cave.txt does.
    return _up_to_option(text, start=0 if spaced else 1)


def _up_to_option(text: str, start: int = 0) -> tuple[str, str]:
    ends = (found.start() for end in (_OPTION, _COMMENT) if (found := end.search(text, start)))
    end = min(ends, default=len(text))
    return text[:end].strip(), text[end:]


def _uncommented(text: str) -> str:
    return _COMMENT.sub("", text).strip()
