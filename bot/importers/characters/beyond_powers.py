"""The D&D Beyond modifiers that no total holds, as a pack's."""

import re

from bot.importers.characters.beyond_file import CONDITION_IDS, Modifier
from bot.importers.characters.beyond_spells import STATS
from bot.importers.characters.found import Table
from rules.model import DAMAGE_TYPES, SKILLS, Ability
from rules.terms import CONDITIONS

_SHORT = dict(zip(map(str.lower, Ability), STATS.values(), strict=True))
_ROLLS = {
    "initiative": "initiative",
    "saving-throws": "save",
    "death-saving-throws": "death save",
    "ability-checks": "check",
    **{f"{name}-saving-throws": f"save.{short}" for name, short in _SHORT.items()},
    **{f"{name}-ability-checks": f"check.{short}" for name, short in _SHORT.items()},
    **{skill.lower().replace(" ", "-"): f"check.{skill.lower()}" for skill in SKILLS},
}
_AILMENTS = [name for name in CONDITION_IDS.values() if name in CONDITIONS]
_THREAT = rf"(?:being |the )?(?:{'|'.join((*_AILMENTS, *DAMAGE_TYPES))}|disease)(?: conditions?)?"
_AGAINST = re.compile(
    rf"(?:made )?(?:against|to avoid or end) {_THREAT}(?:(?:,? and|,? or|,) {_THREAT})*"
)


def power_of(granted: Modifier) -> Table:
    """Nothing, if it holds only at times that the bot cannot tell."""
    kind, subject = granted.type, granted.sub_type
    limit = granted.restriction.lower().strip(" .")
    if granted.lasts or not set(granted.bonus_types) <= {1}:
        return {}
    if kind == "immunity" and subject in _AILMENTS and not limit:
        return {"on": "condition", "grant": "immunity", "of": subject}
    if kind in ("vulnerability", "resistance", "immunity") and subject in DAMAGE_TYPES:
        return {} if limit else {"on": "damage taken", "grant": kind, "of": subject}
    if subject not in _ROLLS or (scope := _scope(_ROLLS[subject], limit)) is None:
        return {}
    if kind in ("advantage", "disadvantage"):
        return scope | {"grant": kind}
    if kind in ("half-proficiency", "half-proficiency-round-up") and not limit:
        half = {"plus": "proficiency", "times": 0.5, "round_up": kind.endswith("up")}
        checks = subject != "initiative" and not scope["on"].startswith("save")
        return scope | {"add": half} | ({"unless": {"proficient": True}} if checks else {})
    plus = [STATS[granted.stat_id]] if granted.stat_id else []
    plus += ["proficiency"] * bool(granted.bonus_types)
    dice = granted.dice.dice_string or granted.value
    return (
        scope | {"add": {"dice": dice, "plus": plus}} if kind == "bonus" and (dice or plus) else {}
    )


def words_for(power: Table) -> str:
    """A pattern of the sentence that would have said the same."""
    subject = power.get("of") or power["on"].rpartition(".")[2]
    deed = power.get("grant", "")[:6] or "(?:bonus|add)"
    return rf"^(?!.*\b(?:when|if|action|reaction|attacks?|damage roll)\b)(?=.*{deed}).*{subject}"


def _scope(roll: str, limit: str) -> Table | None:
    if not limit:
        return {"on": roll}
    if not roll.startswith("save"):
        return None
    if re.search("maintain (?:your )?concentration", limit) and "while" not in limit:
        return {"on": "concentration"}
    if re.fullmatch("against (?:magic|spells|spells and other magical effects)", limit):
        return {"on": roll, "when": [{"spell": True}, {"magical": True}][: 1 + ("magic" in limit)]}
    threats = [word for word in re.findall(r"\w+", limit) if word in (*_AILMENTS, *DAMAGE_TYPES)]
    return (
        {"on": roll, "when": {"against": threats}}
        if threats and _AGAINST.fullmatch(limit)
        else None
    )
