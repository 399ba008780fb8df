"""Rolls that use a character's own names: 1d20+str+prof, an attack, a skill, a saved roll."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.characters.build import Build, SavedRoll
from rules.characters.checking import checked
from rules.content.activities import spell_action
from rules.dice.parser import parse
from rules.model import SKILLS, Ability, Action, HouseRules, Rule, Sheet
from rules.names import clean, fold, listed, quoted, suggest
from rules.refusals import Refusal, Unreadable

_MOST_WORDS = 8  # in a name
_MOST_NAMES = 20  # in a roll
# A label is passed over, and a name may begin wherever a number could.
_OPERAND = re.compile(r"\[[^]]*\]|(?:^|[-+−–*×/÷%(,#<>=])\s*(?=[^\W\d_])")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]*)?\)?")
_ARITHMETIC = re.compile(r"[*/]|\+\D|[-−–]\s*\d")  # no part of a name, unlike the +1 of a weapon
_SUBTRACTION = re.compile(r"[-−–]\s")


class Titled(NamedTuple):
    title: str
    dice: str


@dataclass(frozen=True)
class _Meaning:
    term: str  # as a part of a sum
    rolls: tuple[Titled, ...] = ()  # at the start of a roll, if that means more


def is_plain(typed: str) -> bool:
    """Whether the dice language reads it as it stands, which no name ever overrules."""
    try:
        parse(typed)
    except Unreadable:
        return False
    return True


def spelt_out(typed: str, build: Build, sheet: Sheet, rules: HouseRules) -> list[Titled]:
    """The rolls that it stands for. An attack is two: to hit, and for damage."""
    return _spelt_out(" ".join(typed.split()), _meanings(build, sheet, rules), build.name)


def roll_names(build: Build, sheet: Sheet, rules: HouseRules) -> list[str]:
    """Those that are a whole roll, with the saved ones first."""
    return [name for name, meaning in _meanings(build, sheet, rules).items() if meaning.rolls]


def save_roll(build: Build, sheet: Sheet, name: str, dice: str, rules: HouseRules) -> Build:
    name, own = clean(name, "roll's name"), _meanings(replace(build, rolls=()), sheet, rules)
    words = _WORD.findall(name)
    if not name[0].isalpha() or len(words) > _MOST_WORDS or " ".join(words) != name:
        raise Refusal(f"A saved roll's name is up to {_MOST_WORDS} plain words, such as big hit.")
    if is_plain(name) or fold(name) in map(fold, own):
        raise Refusal(f"{quoted(name)} already means something in a roll. Choose another name.")
    try:
        _spelt_out(" ".join(dice.split()), own, build.name)
    except Unreadable:
        spelt_out(dice, build, sheet, rules)
        raise Refusal("A saved roll cannot use another. Write its dice out instead.") from None
    return checked(replace(build, rolls=(*build.rolls, SavedRoll(name, dice))), rules.ruleset)


def _spelt_out(typed: str, meanings: dict[str, _Meaning], who: str) -> list[Titled]:
    if is_plain(typed):
        return [Titled("", typed)]
    known = {fold(name): meaning for name, meaning in reversed(meanings.items())}
    rolls = [Titled("", typed)]
    if (found := _name_at(typed, 0, known)) and found[0].rolls:
        (first, *others), rest = found[0].rolls, typed[found[1] :]
        dice = f"({_bare(first.dice)}){rest}" if _goes_on(rest) else first.dice + rest
        rolls = [Titled(first.title, dice), *others]
    try:
        return [Titled(title, _with_numbers(dice, known)) for title, dice in rolls]
    except Unreadable as unread:
        words = [word for word in re.findall(r"[^\W\d_]{3,}", typed) if fold(word) not in known]
        close = suggest(words[0], meanings, 3) if words else []
        hint = f" Of {who}'s names, did you mean {listed(close, 'or')}?" if close else ""
        raise Unreadable(f"{unread}{hint}") from None


def _bare(dice: str) -> str:
    return dice.removesuffix(parse(dice).comment).strip()


def _goes_on(rest: str) -> bool:
    """What follows would take hold of only the last term, if there were no brackets."""
    return rest.lstrip()[:1] in tuple("*×/÷%")


def _with_numbers(text: str, known: dict[str, _Meaning]) -> str:
    """Names are replaced from the left until it reads, so that a comment stays as it is."""
    for _ in range(_MOST_NAMES):
        if is_plain(text) and not _SUBTRACTION.match(parse(text).comment):
            break
        starts = (at.end() for at in _OPERAND.finditer(text) if not at[0].startswith("["))
        named = ((start, found) for start in starts if (found := _name_at(text, start, known)))
        if (first := next(named, None)) is None:
            break
        start, (meaning, end) = first
        text = text[:start] + meaning.term + text[end:]
    parse(text)
    return text


def _name_at(text: str, start: int, known: dict[str, _Meaning]) -> tuple[_Meaning, int] | None:
    """The longest name that begins there, and where it ends."""
    if not text[start : start + 1].isalpha():
        return None
    for word in reversed([*_WORD.finditer(text, start)][:_MOST_WORDS]):
        end = word.end() - (word[0].endswith(")") and "(" not in text[start : word.end()])
        if (name := fold(text[start:end])) in known and not _ARITHMETIC.search(text, start, end):
            return known[name], end
    return None


def _meanings(build: Build, sheet: Sheet, rules: HouseRules) -> dict[str, _Meaning]:
    own = _attacks(sheet, rules) | _checks(sheet, rules)
    own |= {name: _number(sheet.proficiency, "prof") for name in ("prof", "proficiency")}
    own["level"] = _number(sheet.level, "level")
    saved = {}
    for roll in build.rolls:
        try:
            rolls = _spelt_out(roll.dice, own, build.name)
        except Refusal:  # a name in it has left the sheet, and rolling it says so
            saved[roll.name] = _Meaning(f"({roll.dice})", (Titled(roll.name, roll.dice),))
            continue
        named = (
            Titled(" ".join(filter(None, (title or roll.name, parse(dice).comment))), _bare(dice))
            for title, dice in rolls
        )
        saved[roll.name] = _Meaning(f"({_bare(rolls[0].dice)})", tuple(named))
    return saved | own


def _number(value: int, label: str) -> _Meaning:
    return _Meaning(f"{value}[{re.sub(r'[][]', '', label)}]")


def _checks(sheet: Sheet, rules: HouseRules) -> dict[str, _Meaning]:
    """In a sum, an ability is its modifier. By itself it is a check, with S1 and C1."""

    def check(ability: Ability, title: str, more: int, label: str) -> _Meaning:
        bonus = sheet.modifier(ability) + more
        odd = sheet.score(ability) % 2 and rules.on(Rule.ODD_SCORES)
        dice = f"1d20{bonus:+}{'+1[odd score]' * odd}{' check' * rules.on(Rule.OPEN_ENDED_D20)}"
        return replace(_number(bonus, label), rolls=(Titled(title, dice),))

    found = {
        skill: check(ability, skill, sheet.skills.get(skill, 0), skill)
        for skill, ability in SKILLS.items()
    }
    for ability in Ability:
        short = ability.name.lower()
        found[ability.value] = found[short] = check(ability, f"{ability} check", 0, short)
    return found


def _attacks(sheet: Sheet, rules: HouseRules) -> dict[str, _Meaning]:
    spells = (
        spell_action(rules.ruleset.with_own(sheet.own), name, magic, sheet)
        for magic in sheet.spellcasting
        for name in magic.spells
    )
    found: dict[str, _Meaning] = {}
    for action in (each for each in (*sheet.actions, *spells) if each.name not in found):
        name, rolls = action.name, list[Titled]()
        if action.attack_bonus is not None:
            rolls.append(Titled(f"{name}, to hit", f"1d20{action.attack_bonus:+}"))
        if amount := _amount(action):
            rolls.append(Titled(f"{name}, {amount.title}", amount.dice))
        if rolls:
            hits = action.attack_bonus
            term = f"({rolls[0].dice})" if hits is None else _number(hits, name).term
            found[name] = _Meaning(term, tuple(rolls))
        if len(rolls) > 1:
            found[f"{name} damage"] = _Meaning(f"({rolls[1].dice})", (rolls[1],))
    if sheet.spellcasting:
        best = max(magic.attack_bonus for magic in sheet.spellcasting)
        attack = Titled("Spell attack", f"1d20{best:+}")
        found["Spell attack"] = replace(_number(best, "spell attack"), rolls=(attack,))
    return found


def _amount(action: Action) -> Titled | None:
    parts = [part for payload in action.payloads[:1] for part in payload.damage]
    if parts:
        typed = (f"{p.dice}[{p.type}]" if p.type and "[" not in p.dice else p.dice for p in parts)
        return Titled("damage", "+".join(typed))
    return next((Titled("healing", each.healing) for each in action.payloads if each.healing), None)
