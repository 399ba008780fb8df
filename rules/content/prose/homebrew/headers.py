"""The lines above an entry's rule: a spell's level and range, an item's kind and rarity."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules.names import fold

SCHOOLS = (
    "abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation"
)
CLASSES = (
    "artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|"
    "rogue|sorcerer|warlock|wizard"
)
_FEET_IN_A_MILE = 5280
_FARTHEST = 10_000
_NEAR = 300  # characters that may stand between two lines of a header

_LABELS = (
    r"(?:casting time|cast time|range(?: ?/ ?area)?|components?|duration|school|classes"
    r"|source|level|attack ?/ ?save|damage ?/ ?effect|spell lists?)"
)
#: Up to the end of the line or, where all is on one line, the next label.
_REST = rf"[^\n]{{0,250}}?(?=\n|$|[ .,;|]+{_LABELS}(?::| (?:\d|self|touch|[VSM]\b)))"
_ALONE = r"(?= ?(?:[,;|\n]|\.(?!\d)|$))"
_FT = r"[ -]?(?:feet|foot|ft\b\.?|')"
_LENGTH = r"(?:\d{1,4}|one|an?) ?(?:round|minute|min|hour|hr|day|week|month|year)s?\b"
_TIME = r"(?:(?:1|one|an?) )?(?:bonus action|action|reaction)"
_RANGE = rf"(?:self|touch|sight|unlimited|special|\d[\d,]{{0,5}}(?:{_FT}| miles?))"
_DURATION = (
    rf"(?:conc(?:entration|\.)?[,\s(]{{0,3}})?(?:up to )?(?:instant(?:aneous)?|{_LENGTH}"
    r"|until dispelled(?: or triggered)?|permanent|special)\)?(?:,? \(?concentration\)?)?"
)
_CLASS_LIST = rf"(?:(?:{CLASSES})(?: \(optional\))?(?:, ?| and )?){{1,13}}"
_SCHOOL = rf"(?:{SCHOOLS})"
_NTH = r"\d{1,2}(?:st|nd|rd|th)"
_RARITY = r"(?:common|uncommon|very rare|rare|legendary|artifact|rarity varies)"


@dataclass
class Header:
    fields: dict[str, Any] = field(default_factory=dict)
    area: str = ""  # what follows a range, in brackets
    reaction: str = ""  # when it is taken
    forms: tuple[str, str] | None = None  # "weapon" or "armor", and which kinds an item is
    unread: list[str] = field(default_factory=list)


Line = Callable[[Header, str], None]


def _level(header: Header, said: str) -> None:
    number = re.search(r"\d+", said)
    header.fields["level"] = int(number[0]) if number else 0
    _school(header, said)
    _ritual(header, said)


def _ritual(header: Header, said: str) -> None:
    if "ritual" in said:
        header.fields["ritual"] = True


def _school(header: Header, said: str) -> None:
    if school := re.search(SCHOOLS, said):
        header.fields["school"] = school[0]
    if classes := re.findall(CLASSES, said):
        header.fields["classes"] = classes


def _time(header: Header, said: str) -> None:
    cost = re.search("bonus action|reaction|action", said)
    header.fields["time"] = cost[0] if cost else _length(said)
    _ritual(header, said)
    if when := re.search(r"\b(?:when|in response to|immediately after|after)\b.*", said):
        header.reaction = when[0]


def _range(header: Header, said: str) -> None:
    reach, _, area = said.partition("(")
    header.area = area.rstrip(") ")
    if number := re.search(r"\d[\d,]*", reach):
        feet = int(number[0].replace(",", "")) * (_FEET_IN_A_MILE if "mile" in reach else 1)
        header.fields["range"] = min(feet, _FARTHEST)
    elif near := re.search("self|touch", reach):
        header.fields["range"] = near[0]
    elif "special" not in reach:
        header.fields["range"] = _FARTHEST


def _components(header: Header, said: str) -> None:
    if not re.search(r"\bv(?:erbal)?\b", said.partition("(")[0]):
        header.fields["verbal"] = False


def _duration(header: Header, said: str) -> None:
    header.fields["duration"] = "instant" if "instant" in said else _length(said)
    if "conc" in said:
        header.fields["concentration"] = True


def _length(said: str) -> str:
    found = re.search(r"(\d+|one|an?) ?(r|m|h|d)(?:ound|in|our|r|ay)", said)
    if not found:
        return "forever"
    count = max(1, int(found[1])) if found[1].isdigit() else 1
    unit = {"r": "round", "m": "minute", "h": "hour", "d": "day"}[found[2]]
    return f"{count} {unit}{'s' * (count > 1)}"


def _item(header: Header, said: str) -> None:
    if "attunement" in said:
        header.fields["attunement"] = True
    if said.startswith(("potion", "scroll")):
        header.fields["consumed"] = True
    if forms := re.match(r"(weapon|armor) \(([^()]*)", said):
        header.forms = forms[1], forms[2]


def _nothing(header: Header, said: str) -> None:
    """It sums up the rule, or says where that is from or who may take it."""


def _lines(*lines: tuple[str, Line]) -> list[tuple[re.Pattern[str], Line]]:
    return [(re.compile(rf"(?:{pattern})(?!\w)", re.I), line) for pattern, line in lines]


_SOURCE = (
    rf"source: ?(?:[^\n]{{1,80}}?(?= (?:{_NTH}[ -]level|level \d|{_SCHOOL} cantrip))|{_REST})"
    r"|legacy(?=\n)",
    _nothing,
)
_LINES = {
    "spell": _lines(
        (
            rf"(?:{_NTH}[ -]level|(?:level|lvl):?\s(?:{_NTH}|\d{{1,2}}|cantrip)"
            rf"|(?:{_SCHOOL} )?cantrip)"
            rf"(?:,? {_SCHOOL})?(?: spell)?(?: ?\([^()\n]{{1,120}}\)){{0,2}}",
            _level,
        ),
        (rf"(?:school:?\s)?{_SCHOOL}{_ALONE}|school:?\s{_SCHOOL}", _school),
        (rf"(?:classes|spell lists?|available for)[:.]?\s{_CLASS_LIST}", _school),
        (
            rf"(?:cast(?:ing)? )?time:?\s?(?:{_TIME}|{_LENGTH})(?: or ritual| \(?ritual\)?)?"
            rf"(?:,? \(?(?:which|that|taken|when|in response){_REST})?",
            _time,
        ),
        (rf"{_TIME}(?:,? (?:which you take )?when [^.;|\n]{{1,200}})?{_ALONE}", _time),
        (rf"range(?: ?/ ?area)?:?\s?{_RANGE}(?:\s?\([^()\n]{{1,60}}\))?", _range),
        (rf"{_RANGE}(?: \([^()\n]{{1,60}}\))?(?:{_ALONE}|(?<=ft\.))", _range),
        (
            r"(?:components?:?\s?|(?=[VS], ?[SM]\b))"
            r"(?:(?:verbal|somatic|material|[VSM])\b[, ]{0,2})"
            r"{1,3}(?:\((?:[^()]|\([^()]{0,60}\)){0,400}\))?(?<![, ])",
            _components,
        ),
        (rf"duration:?\s?{_DURATION}|{_DURATION}{_ALONE}", _duration),
        (r"attack ?/ ?save:?\s(?:none|melee|ranged|\w{3} save)", _nothing),
        (r"damage ?/ ?effect:?\s\w{1,20}(?: \(\.\.\.\))?", _nothing),
        (r"ritual(?=[,\n])", _ritual),
        _SOURCE,
    ),
    "item": _lines(
        (
            r"(?:wondrous item|weapon|armor|ring|rod|staff|wand|potion|scroll)"
            rf"(?: \([^()\n]{{1,120}}\))?(?:,? {_RARITY}|(?= \(requires)|(?=\n))"
            r"(?: \(requires attunement[^()\n]{0,120}\))?"
            rf"|\(?requires attunement(?: by [^().\n]{{1,120}})?\)?|{_RARITY}{_ALONE}",
            _item,
        ),
        _SOURCE,
    ),
    "feature": _lines(
        (
            r"(?:(?:general|origin|fighting style|epic boon) feat)(?: \([^()\n]{1,160}\))?"
            r"|prerequisites?: ?[^\n.]{1,120}?(?=\n|\.|$| (?-i:You|When|While|As)\b)"
            rf"|{_NTH}[ -]level [\w ]{{1,40}} feature",
            _nothing,
        ),
        _SOURCE,
    ),
    "condition": _lines(_SOURCE),
}
_GAP = re.compile(r"[\s,;|.:—-]*")
_NEXT_LABEL = re.compile(r"\b(?:casting time|range|components?|duration):", re.I)
_FOOTER = re.compile(rf"(?:spell lists?|classes|available for)[:.] ?{_CLASS_LIST}\.?\s*$", re.I)


def split_header(kind: str, title: str, text: str) -> tuple[Header, str]:
    """The header, and the rule that follows it."""
    header = Header()
    if kind == "spell" and (footer := _FOOTER.search(text, max(0, len(text) - _NEAR))):
        _school(header, footer[0].lower())
        text = text[: footer.start()]
    read = len(title) if _opens_with_title(kind, title, text) else 0
    while True:
        start = _past_gap(text, read)
        if found := _line_at(kind, text, start):
            said, line = found
            line(header, " ".join(said[0].lower().split()))
            read = said.end()
        elif kind == "spell" and (label := _NEXT_LABEL.search(text, start + 1, start + _NEAR)):
            header.unread.append(" ".join(text[start : label.start()].split()))
            read = label.start()
        else:
            return header, text[read:].lstrip(" \n,;|.:—")


def _opens_with_title(kind: str, title: str, text: str) -> bool:
    """As against a sentence that begins with the same words."""
    end = len(title)
    apart = text[end : end + 1] in ("\n", ".", ":") or _line_at(kind, text, _past_gap(text, end))
    return bool(apart) and fold(text[:end]) == fold(title)


def _past_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _line_at(kind: str, text: str, position: int) -> tuple[re.Match[str], Line] | None:
    found = ((pattern.match(text, position), line) for pattern, line in _LINES[kind])
    return next(((said, line) for said, line in found if said), None)
