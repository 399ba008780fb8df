"""A Foundry description with its links and inline rolls written out, as a book would have them."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate

from bot.importers.characters import foundry_formulas as formulas
from bot.importers.characters.foundry_details import HEALING, TEMP_HP, Use
from bot.importers.characters.foundry_file import ABILITIES, SKILL_KEYS
from bot.importers.characters.wording import plain_text
from rules.model import DAMAGE_TYPES
from rules.names import fold
from rules.packs.values import MAX_TEXT

_LABEL = r"(?:\{([^{}]{0,200})\})?"
_LINK = re.compile(rf"(@\w{{1,20}}|&(?:amp;)?[Rr]eference)\[([^\[\]]{{0,300}})\]{_LABEL}")
_INLINE = re.compile(
    rf"\[\[(/?[a-z]{{1,20}}\b)?((?:[^\[\]]|\[[^\[\]]{{0,40}}\]){{0,300}})\]\]{_LABEL}"
)
_OPTION = re.compile(r"(\w+)=(\"[^\"]*\"|\S+)")
# Advice on working the program, which is no part of the rule.
_ADVICE = re.compile(
    r"<section\b[^<>]*>(?=(?:\s|<[^<>]*>){0,20}Foundry Note)(?:(?!</section>).)*(?:</section>)?",
    re.S,
)
_OPTIONS = re.compile(r'<hr ?/?>\s*<section class="secret">')
_HEADED = re.compile(r"<p\b[^<>]*>(?:<(?:strong|em|b|i)>){1,2}([^<>.]{1,80})")
_NAMES = {**{key: str(name) for key, name in ABILITIES.items()}, **SKILL_KEYS}
_GAINED = {HEALING: "hit points", "heal": "hit points", TEMP_HP: "temporary hit points"}
_GAINED["temp"] = _GAINED[TEMP_HP]
_LOOKS = ("average", "long", "short", "extended")
# An inline roll brings its own noun, and some writers add it all the same.
_TWICE = re.compile(r"\b(saving throw|check|damage|(?:temporary )?hit points) +(?:\1|save)\b", re.I)
_KIND_TWICE = re.compile(rf"\b({'|'.join(DAMAGE_TYPES)}) +\1\b", re.I)


def words_of(description: str, uses: list[Use], known: formulas.References) -> str:
    text = _ADVICE.sub("", description[: 10 * MAX_TEXT]).replace("\xad", "")
    text = _LINK.sub(_linked, text)
    text = _INLINE.sub(lambda roll: _rolled(roll, uses, known), text)
    text = re.sub(r"(?m)^Foundry Note: .*", "", plain_text(text)).strip()
    return _KIND_TWICE.sub(r"\1", _TWICE.sub(r"\1", text))


def as_chosen(description: str, name: str) -> str:
    """Importers add the text of every option to a feature, and name the chosen one in its title."""
    rule, *options = _OPTIONS.split(description[: 10 * MAX_TEXT], maxsplit=1)
    chosen = name.partition(": ")[2]
    if not chosen:
        return rule
    paragraphs = re.split(r"(?=<p\b)", "".join((rule, *options)))
    headings = [
        fold(html.unescape(head[1])) if (head := _HEADED.match(each)) else "" for each in paragraphs
    ]
    if fold(chosen) not in headings:
        return description
    owners: Iterator[str] = accumulate(headings, lambda above, heading: heading or above)
    kept = zip(paragraphs, owners, strict=True)
    return "".join(each for each, owner in kept if owner in ("", fold(chosen)))


def linked_name(description: str, uuid: str) -> str:
    """What a description calls the document that it links to."""
    links = _LINK.finditer(description[: 10 * MAX_TEXT])
    last = uuid.rpartition(".")[2]
    return next((link[3] for link in links if link[3] and link[2].endswith(f".{last}")), "")


def _linked(link: re.Match[str]) -> str:
    if link[3] or link[1].startswith("@"):
        return link[3] or ""
    name = re.sub(r" ?\bapply=\w+|\w+=", "", link[2]).strip("\"' ")
    return _NAMES.get(name, name)


def _rolled(roll: re.Match[str], uses: list[Use], known: formulas.References) -> str:
    command, rest, label = (roll[1] or "").lstrip("/"), roll[2], roll[3] or ""
    options = {key: value.strip('"') for key, value in _OPTION.findall(rest)}
    words = [word for word in _OPTION.sub("", rest).split() if word not in _LOOKS]
    if label and not (command in ("r", "roll") and not re.search(r"\d", label)):
        return _INLINE.sub(lambda inner: _rolled(inner, uses, known), label)
    if command in ("save", "concentration", "check", "skill", "tool"):
        return _test(command, words, options, uses)
    if command in ("damage", "heal", "healing"):
        return _dice(command, words, options, uses, known)
    if command in ("attack", "item", "award"):
        return " ".join(words)
    return _formula(" ".join(words).partition("#")[0], known)


def _test(command: str, words: list[str], options: dict[str, str], uses: list[Use]) -> str:
    saving = command in ("save", "concentration")
    words = [*words, *(options[key] for key in ("ability", "skill", "dc") if key in options)]
    if saving and not words and len(saves := [use for use in uses if use.saves]) == 1:
        (use,) = saves
        words = [use.saves] if isinstance(use.saves, str) else [*use.saves]
        words += [] if use.dc_by else [use.dc]
    dc = next((f"DC {word} " for word in words if word.isdecimal()), "")
    names = [_NAMES.get(word, word.title()) for word in words if word.isalpha()]
    if saving:
        return f"{dc}{' or '.join(names)} saving throw"
    return f"{dc}{' '.join([*names[:1], *(f'({name})' for name in names[1:])])} check"


def _dice(
    command: str,
    words: list[str],
    options: dict[str, str],
    uses: list[Use],
    known: formulas.References,
) -> str:
    kinds = [
        word for word in (*words, options.get("type", "")) if word in (*DAMAGE_TYPES, *_GAINED)
    ]
    formula = options.get("formula") or " ".join(word for word in words if word not in kinds)
    rolled = [(formula, kinds)]
    if not formula:
        rolling = [u for u in uses if u.rolls and options.get("activity", u.id) == u.id]
        rolled = [(each.written, each.types) for use in rolling[:1] for each in use.rolls]
    phrases = []
    for dice, types in rolled:
        usual = "" if command == "damage" else _GAINED[HEALING]
        kind = " or ".join(_GAINED.get(each, each) for each in types) or usual
        phrases.append(f"{_formula(dice, known)} {kind}".strip())
    return " plus ".join(phrases)


def _formula(formula: str, known: formulas.References) -> str:
    """As it stands, if it cannot be worked out: then its sentence is not read."""
    parts = formulas.damage(formula, "", known)
    if not parts:
        return formula
    said = " + ".join(part.dice for part in parts).replace("+ -", "- ")
    return said.replace(formulas.MODIFIER, "your spellcasting ability modifier")
