"""Our own pack, as it comes back from a phone, a word processor or a chat."""

import re
from typing import Any

from rules.names import listed, quoted, signed
from rules.packs import KINDS, BadPack, Pack, Ruleset, read_pack
from rules.refusals import Unreadable

_TABLE = re.compile(r"(?m)^[^\S\n]*+\[\[?[^\S\n]*+[A-Za-z]++[^\S\n]*+(?:\.[^\n]*)?\]")
_FIELD = re.compile(r"(?m)^[^\S\n]*+[\w.\"“” -]{1,200}+=")
_FENCE = re.compile(r"(?m)^[^\S\n]*+```.*\n?")
_CLOSES = r"(?=[^\S\n]*+(?:[,\]}=.#]|$))"
_CURLS_SHUT = r"”,[ ]?\w++[ ]?="  # and the next field follows
# A comment or a sound string is matched only so as to be passed over, with any quotes inside it.
_TOKEN = re.compile(
    rf"""(?mx)
      \#.*
    | \"\"\" (?s:\\.|[^\\])*? (?:\"\"\"|\Z) | ''' (?s:.*?) (?:'''|\Z)
    | ["“”]{{3}} (?P<long>(?s:.*?)) (?:["“”]{{3}}|\Z)
    | " (?:\\.|(?!{_CURLS_SHUT})[^"\\\n])*+ " {_CLOSES} | ' [^'\n]*+ ' {_CLOSES}
    | ["“”„«] (?P<double>.*?) (?:["“”»] {_CLOSES} | (?P<open>$))
    | ['‘’] (?P<single>.*?) (?:['‘’] {_CLOSES} | (?P<ajar>$))
    | (?P<space>[^\S\n\t ]|[\u200b\ufeff]) | (?P<minus>[−–])
    """
)


def looks_like_toml(text: str, filename: str) -> bool:
    if text.lstrip().startswith("{"):
        return False
    return filename.lower().endswith(".toml") or bool(_TABLE.search(text) and _FIELD.search(text))


def is_a_pack(document: Any) -> bool:
    """In JSON, ours has a table of entries where 5etools has a list."""
    tables = [document.get(kind) for kind in KINDS] if isinstance(document, dict) else []
    return any(
        isinstance(table, dict) and any(isinstance(entry, dict) for entry in table.values())
        for table in tables
        if not (isinstance(table, dict) and isinstance(table.get("name"), str))
    )


def read_toml(text: str) -> tuple[Pack, list[str]]:
    """Only what is not TOML as it stands is mended."""
    try:
        return read_pack(text), []
    except BadPack:
        raise
    except Unreadable:
        fenced, remarks = _inside_fences(text)
        return read_pack(_TOKEN.sub(_straightened, fenced)), remarks


def checked(pack: Pack, ruleset: Ruleset) -> list[str]:
    """Refuses a pack that does not fit the ruleset, and says which built-in entries it changes."""
    if not any(pack.entries):
        raise Unreadable('The pack has no entries. Begin each with a line such as [spell."name"].')
    ruleset.layered(pack)
    remarks = []
    for entry in pack.entries:
        if earlier := ruleset.base.earlier(entry):
            fields = listed(f"`{field}`" for field in entry.stated) or "nothing"
            remarks.append(
                f"{earlier.name} replaces the built-in {earlier.kind}, of which nothing is kept."
                if entry.replaces
                else f"{earlier.name} is built in. This changes {fields}, and keeps the rest."
            )
    return remarks


def _inside_fences(text: str) -> tuple[str, list[str]]:
    """Whole messages get copied. Their other lines are blanked, so that line numbers still hold."""
    parts, remarks = _FENCE.split(text), []
    if len(parts) == 1:
        return text, []
    for number, part in enumerate(parts):
        if part.strip() and not (_TABLE.search(part) or _FIELD.search(part)):
            remarks.append(f"{quoted(part)} stands outside the pack, and was not read.")
            parts[number] = "\n" * part.count("\n")
    return "\n".join(parts), remarks


def _straightened(token: re.Match[str]) -> str:
    if token["space"]:
        return " "
    if token["minus"]:
        return signed(token[0])
    if token["long"] is not None:
        return f'"""{token["long"]}"""'
    inside = token["double"] if token["single"] is None else token["single"]
    if inside is None or token["open"] is not None or token["ajar"] is not None:
        return token[0]
    return f'"{inside}"'
