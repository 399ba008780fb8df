"""Foundry's formulas, such as `max(1, @abilities.cha.mod)` and `@scale.monk.die + @mod`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from bot.importers.characters.foundry_file import Item, Scale, Step
from bot.importers.characters.shapes import LARGEST
from rules.model import DAMAGE_TYPES, Damage

MODIFIER = "@mod"  # in a weapon's damage, that of the ability which it attacks with
References = Mapping[str, float | str]

LONGEST = 300  # characters
_REFERENCE = re.compile(r"@([\w.]+(?:-[a-z][\w.]*)*)", re.IGNORECASE)
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_DICE = re.compile(r"(\d*|\(.*\)) ?d(\d{1,4})((?:(?:r|min|k[hl])[<=]*\d{1,3})?)")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "min": min,
    "max": max,
}


def value(formula: str, known: References) -> float | None:
    """A formula's value, or None if it has dice or refers to something unknown."""
    if len(formula) > LONGEST:
        return None
    plain = _LABEL.sub("", _expanded(formula, known)).strip()
    if not re.fullmatch(r"[a-z0-9\s.,+*/()-]*", plain):
        return None
    try:
        worth = _evaluated(ast.parse(plain or "0", mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError):
        return None
    return worth if abs(worth) <= LARGEST else None


def damage(formula: str, kind: str, known: References) -> list[Damage] | None:
    """A formula's dice, numbers and `MODIFIER`s, or None if any part cannot be worked out."""
    parts = []
    for term in terms(_expanded(formula, known)):
        label = _LABEL.search(term)
        typed = label[1].lower() if label and label[1].lower() in DAMAGE_TYPES else kind
        bare = _LABEL.sub("", term).strip()
        if bare == MODIFIER:
            parts.append(Damage(MODIFIER, typed))
        elif (worth := value(bare, known)) is not None:
            parts += [Damage(str(math.floor(worth)), typed)] if worth else []
        elif (dice := _DICE.fullmatch(bare)) and (
            count := value(dice[1] or "1", known)
        ) is not None:
            rolled = f"{math.floor(count)}d{dice[2]}{_in_our_words(dice[3])}"
            parts += [Damage(rolled, typed)] if count >= 1 else []
        else:
            return None
    return parts


def terms(formula: str) -> list[str]:
    """What a formula adds up. A term that is subtracted keeps its minus sign."""
    found, depth, start = [], 0, 0
    for mark in re.finditer(rf"{_REFERENCE.pattern}|[*/]\s*[+-]|[][()+-]", formula, re.IGNORECASE):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if mark[0] in "+-" and not depth:
            found.append(formula[start : mark.start()])
            start = mark.start()
    return [bare for term in (*found, formula[start:]) if (bare := term.strip("+ "))]


def scale_values(item: Item, level: int) -> Iterator[tuple[str, float | str]]:
    """What `@scale.…` refers to in a class, a subclass or a race, at a level."""
    for step in item.system.advancement:
        if step.type == "ScaleValue" and (reached := _reached(step.configuration, level)):
            name = step.configuration.identifier or "-".join(re.findall(r"\w+", step.title.lower()))
            for suffix, worth in _forms(reached).items():
                yield f"scale.{item.identifier}.{name}{suffix}", worth


def _reached(scale: Scale, level: int) -> Step | None:
    """The step for a level. One that leaves something blank has it from the step before."""
    held: dict[str, Any] = {}
    for at in range(level + 1):
        if step := scale.steps.get(str(at)):
            held |= step.model_dump(exclude_none=True)
    return Step.model_construct(**held) if held else None


def _forms(step: Step) -> dict[str, float | str]:
    if not step.faces:
        return dict.fromkeys(("", ".value"), step.value or "0")
    die = f"d{step.faces}"
    dice = f"{step.number or ''}{die}"
    parts: dict[str, float | str] = {".number": step.number or 1, ".faces": step.faces}
    return {"": dice, ".formula": dice, ".die": die, ".denom": die} | parts


def _in_our_words(modifier: str) -> str:
    """Foundry's `r` rerolls once, and its `min` is our `mi`."""
    if reroll := re.fullmatch(r"r(<?)(=?)(\d+)", modifier):
        return f"ro{reroll[1]}{int(reroll[3]) + bool(reroll[1] and reroll[2])}"
    return modifier.replace("min", "mi")


def _expanded(formula: str, known: References) -> str:
    plain = _REFERENCE.sub(lambda name: str(known.get(name[1], name[0])), formula)
    return plain.replace("Math.", "")


def _evaluated(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluated(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluated(left), _evaluated(right))
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_evaluated, arguments))
    raise ValueError(node)
