"""The buttons of a ruling, the form behind each, and what the words typed there mean.

A stopped round stores its forms, and scripts fill them in by label. So a form keeps its labels and
the order of its blanks, and any new blank goes last.
"""

import re

from rules.dice import check_expression, comment_on
from rules.mechanics.catalogue import ids_in
from rules.mechanics.status import SRD_CONDITIONS
from rules.model import (
    DAMAGE_TYPES,
    Ability,
    Action,
    Blank,
    Damage,
    Effect,
    Names,
    Option,
    Payload,
    Save,
    Source,
    Tag,
    evolve,
)
from rules.names import clean, fold, pick, quoted, signed
from rules.packs import built_in
from rules.refusals import Refusal, Unknown, Unreadable

DONE, ATTACK, DAMAGE, NARRATE = "Done", "Attack", "Damage", "Narrate"
SAVE, SAVE_FOR_NONE, CONDITION, HEAL = "Save", "Save for none", "Condition", "Heal"
MOST_ROUNDS = 100_000
CONDITIONS = (*SRD_CONDITIONS, "hidden", "surrendered")

_MOST_TO_HIT = 100
_ANY_RANGE = 100_000  # feet: how far it goes is the GM's word
_MELEE = Action("", reach=_ANY_RANGE)
_RANGED = Action("", range=_ANY_RANGE)
_MAGICAL = frozenset({Tag.MAGICAL})
ATTACKS = {
    "Melee weapon": _MELEE,
    "Ranged weapon": _RANGED,
    "Magic melee weapon": evolve(_MELEE, tags=_MAGICAL),
    "Magic ranged weapon": evolve(_RANGED, tags=_MAGICAL),
    "Melee spell": evolve(_MELEE, source=Source.SPELL),
    "Ranged spell": evolve(_RANGED, source=Source.SPELL),
}

_TYPE = re.compile(rf"(?<![\[\w])({'|'.join(DAMAGE_TYPES)})\b(?: damage)?", re.IGNORECASE)
_JOINER = re.compile(r"^(?:[\s,+]|and\b|plus\b)+", re.IGNORECASE)
_ON_A_SUCCESS = re.compile(
    r"[\s,;(]+(?:(?P<none>none|nothing|no damage)|half|halved)"
    r"(?: on (?:a )?(?:success|save|successful save))?[.)]?$",
    re.IGNORECASE,
)


_MERE_WORDS = ("cursed", "diseased", "marked")  # entries that do nothing by themselves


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
    return (
        Option(DONE),
        Option(ATTACK, attack),
        Option(DAMAGE, (who, harm)),
        Option(SAVE, save("halved")),
        Option(SAVE_FOR_NONE, save("none")),
        Option(CONDITION, (who, condition("Condition"), Blank("Rounds", required=False), label)),
        Option(HEAL, (who, Blank("Hit points, such as 2d4+2"))),
        Option(NARRATE, (Blank("What happens"),)),
    )


def read_attack(to_hit: str, damage: str, condition: str, kind: str) -> Action:
    if not re.fullmatch(r"[+-]? ?[0-9]{1,7}", bonus := signed(to_hit)):
        raise Unreadable(f"To hit is a bonus such as +5, and {quoted(to_hit)} is not.")
    if abs(number := int(bonus.replace(" ", ""))) > _MOST_TO_HIT:
        raise Refusal(f"To hit must be from -{_MOST_TO_HIT} to +{_MOST_TO_HIT}.")
    payload = Payload(damage=_read_damage(damage), effects=_effects(condition))
    return evolve(pick(kind, ATTACKS, "kind of attack"), attack_bonus=number, payloads=(payload,))


def read_payload(option: str, typed: tuple[str, ...]) -> Payload:
    """What any other form lands on its targets. `typed` is the blanks that follow Who."""
    if option == DAMAGE:
        return Payload(damage=_read_damage(typed[0]))
    if option == HEAL:
        return Payload(healing=check_expression(typed[0]))
    if option == CONDITION:
        condition, rounds, label = (*typed, "")[:3]
        names = [condition, label.strip() and f"label {label}"]
        lasts = _number(rounds, "The rounds", MOST_ROUNDS) if rounds.strip() else None
        if not (effects := tuple(e for name in names for e in _effects(name, lasts))):
            raise Refusal("Choose a condition, or give a label of your own.")
        return Payload(effects=effects)
    ability, dc, damage, condition = typed
    half = option == SAVE
    if said := _ON_A_SUCCESS.search(damage.strip()):
        damage, half = damage.strip()[: said.start()], not said["none"]
    save = Save(_read_ability(ability), _number(dc, "The DC", 100), half)
    return Payload(damage=_read_damage(damage), effects=_effects(condition), save=save)


def read_condition(typed: str) -> str:
    """An SRD condition, or after the word "label" one of the GM's own, which is only shown."""
    word, _, label = typed.strip().partition(" ")
    if fold(word) == "label":
        name = clean(label, "label").lower()
        return f"{name} (label)" if name in ids_in(built_in()) and name not in _MERE_WORDS else name
    known = {name: name for name in CONDITIONS} | {"paralysed": "paralyzed"}
    try:
        return pick(typed, known, "condition")
    except Unknown as unknown:
        raise Unknown(f'{unknown} For one of your own, put "label" before it.') from None


def _effects(condition: str, rounds: int | None = None) -> tuple[Effect, ...]:
    return (Effect(read_condition(condition), lasts=rounds),) if condition.strip() else ()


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
