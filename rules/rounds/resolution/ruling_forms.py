"""The buttons of a ruling, the form behind each, and what the words typed there mean.

A stopped round stores its forms, and scripts fill them in by label. So a form keeps its labels and
the order of its blanks, and any new blank goes last.
"""

import re

from rules.dice import check_expression, comment_on
from rules.mechanics.condition_names import read_condition
from rules.mechanics.precedents import ATTACKS
from rules.model import (
    DAMAGE_TYPES,
    Ability,
    Action,
    Blank,
    Cost,
    Damage,
    Effect,
    Names,
    Option,
    Payload,
    Save,
    evolve,
)
from rules.names import fold, pick, quoted, signed
from rules.packs import Ruleset
from rules.refusals import Refusal, Unreadable

DONE, ATTACK, DAMAGE, NARRATE = "Done", "Attack", "Damage", "Narrate"
SAVE, SAVE_FOR_NONE, CONDITION, HEAL = "Save", "Save for none", "Condition", "Heal"
MOST_ROUNDS = 100_000
COSTS = (Cost.ACTION, Cost.BONUS, Cost.FREE)  # of an action that is made from a ruling

_MOST_TO_HIT = 100

_TYPE = re.compile(rf"(?<![\[\w])({'|'.join(DAMAGE_TYPES)})\b(?: damage)?", re.IGNORECASE)
_JOINER = re.compile(r"^(?:[\s,+]|and\b|plus\b)+", re.IGNORECASE)
_ON_A_SUCCESS = re.compile(
    r"[\s,;(]+(?:(?P<none>none|nothing|no damage)|half|halved)"
    r"(?: on (?:a )?(?:success|save|successful save))?[.)]?$",
    re.IGNORECASE,
)


def options(targets: str, dc: int | None, foes: str, to_hit: int, kind: str) -> tuple[Option, ...]:
    """The arguments are what the forms start with."""
    who = Blank("Who", targets, names=Names.CREATURES)
    harm = Blank("Damage, such as 2d6 fire")

    def condition(label: str) -> Blank:
        return Blank(label, required=False, names=Names.CONDITION)

    def save(outcome: str) -> tuple[Blank, ...]:
        return (
            who,
            Blank("Ability", names=Names.ABILITY),
            Blank("DC", str(dc or "")),
            Blank(f"Damage, {outcome} on a success", required=False),
            condition("Condition on a failure"),
        )

    attack = (
        evolve(who, default=foes),
        Blank("To hit", f"{to_hit:+}"),
        evolve(harm, required=False),
        condition("Condition on a hit"),
        Blank("Kind", kind, required=False, names=Names.ATTACK),
    )
    label = Blank("Or a label of your own", required=False)
    other = Blank("Or one that the menu lacks, by name", required=False)
    rounds = Blank("Rounds", required=False)
    return (
        Option(DONE),
        Option(ATTACK, attack),
        Option(DAMAGE, (who, harm)),
        Option(SAVE, save("halved")),
        Option(SAVE_FOR_NONE, save("none")),
        Option(CONDITION, (who, condition("Condition"), rounds, label, other)),
        Option(HEAL, (who, Blank("Hit points, such as 2d4+2"))),
        Option(NARRATE, (Blank("What happens"),)),
    )


def read_attack(to_hit: str, damage: str, condition: str, kind: str, ruleset: Ruleset) -> Action:
    if not re.fullmatch(r"[+-]? ?[0-9]{1,7}", bonus := signed(to_hit)):
        raise Unreadable(f"To hit is a bonus such as +5, and {quoted(to_hit)} is not.")
    if abs(number := int(bonus.replace(" ", ""))) > _MOST_TO_HIT:
        raise Refusal(f"To hit must be from -{_MOST_TO_HIT} to +{_MOST_TO_HIT}.")
    payload = Payload(damage=_read_damage(damage), effects=_effects(condition, ruleset))
    return evolve(pick(kind, ATTACKS, "kind of attack"), attack_bonus=number, payloads=(payload,))


def read_payload(option: str, typed: tuple[str, ...], ruleset: Ruleset) -> Payload:
    """What any other form lands on its targets. `typed` is the blanks that follow Who."""
    if option == DAMAGE:
        return Payload(damage=_read_damage(typed[0]))
    if option == HEAL:
        return Payload(healing=check_expression(typed[0]))
    if option == CONDITION:
        condition, rounds, label, other = (*typed, "", "")[:4]
        names = [condition, other, label.strip() and f"label {label}"]
        lasts = _number(rounds, "The rounds", MOST_ROUNDS) if rounds.strip() else None
        if not (effects := tuple(e for name in names for e in _effects(name, ruleset, lasts))):
            raise Refusal("Choose a condition, or give a label of your own.")
        return Payload(effects=effects)
    ability, dc, damage, condition = typed
    half = option == SAVE
    if said := _ON_A_SUCCESS.search(damage.strip()):
        damage, half = damage.strip()[: said.start()], not said["none"]
    save = Save(_read_ability(ability), _number(dc, "The DC", 100), half)
    return Payload(damage=_read_damage(damage), effects=_effects(condition, ruleset), save=save)


def _effects(condition: str, ruleset: Ruleset, rounds: int | None = None) -> tuple[Effect, ...]:
    return (Effect(read_condition(condition, ruleset), lasts=rounds),) if condition.strip() else ()


def _read_ability(typed: str) -> Ability:
    by_stem = {ability.name.lower(): ability for ability in Ability}
    return by_stem.get(fold(typed)[:3]) or pick(typed, {a.value: a for a in Ability}, "ability")


def _read_damage(typed: str) -> tuple[Damage, ...]:
    """Dice, each with its type after it if it has one: 1d8+3 slashing + 2d6 fire."""
    pieces = [*_TYPE.split(re.sub(r"(?i)\s(?:damage|dmg)\.?$", "", typed.strip())), ""]
    parts = []
    for words, kind in zip(pieces[::2], pieces[1::2], strict=True):
        if not (dice := _JOINER.sub("", words).strip()) and not kind:
            continue
        if not re.search(r"\d|d%", dice) or comment_on(dice):
            raise Unreadable(
                f"{quoted(typed)} is not all dice and types of damage. "
                "Write it like 1d8+3 slashing + 2d6 fire."
            )
        parts.append(Damage(check_expression(dice), kind.lower()))
    return tuple(parts)


def _number(typed: str, what: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,7}", typed.strip()):
        raise Unreadable(f"{what} must be a whole number, and {quoted(typed)} is not.")
    if not 1 <= int(typed) <= most:
        raise Refusal(f"{what} must be from 1 to {most:,}.")
    return int(typed)
