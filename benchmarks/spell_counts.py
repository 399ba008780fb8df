"""Counts the SRD's spells that resolve with no GM ruling."""

import re

from rules.content.activities import spell_action
from rules.content.records import index
from rules.model import Ability, Action, Sheet, Spellcasting
from rules.packs import built_in

_ANY_CASTER = Spellcasting(Ability.INT, 15, 7, 20, 9)
_ANY_SHEET = Sheet("", (10, 10, 10, 18, 10, 10), 1, 10)
_DICE = re.compile(r"\dd\d+( \+ \d+)? (\w+ )?damage|regains? [^.]{0,30}hit points")


def table() -> str:
    """In Markdown, as the manual has it."""
    spells = [spell_action(built_in(), name, _ANY_CASTER, _ANY_SHEET) for name in index("spells")]
    groups = {
        "All": spells,
        "That deal damage or heal": [spell for spell in spells if _harms_or_heals(spell)],
        "Cast in an action or less": [spell for spell in spells if _is_quick(spell)],
    }
    head = "| Spells | In the SRD | With no ruling | Share | Of those, with a note to the GM |"
    return "\n".join([head, "|---|--:|--:|--:|--:|", *map(_row, groups, groups.values())])


def _row(title: str, spells: list[Action]) -> str:
    settled = [spell for spell in spells if not spell.needs_ruling]
    noted = sum(bool(built_in().spell(spell.name).note) for spell in settled)
    return (
        f"| {title} | {len(spells)} | {len(settled)} | {len(settled) / len(spells):.1%} | {noted} |"
    )


def _harms_or_heals(spell: Action) -> bool:
    """By its record or by its text, even if only as a mishap."""
    known = built_in().spell(spell.name)
    rolls = (
        known.healing
        or known.temp_hp
        or any(part.type for part in known.damage)
        or _DICE.search(spell.text)
    )
    return bool(rolls)


def _is_quick(spell: Action) -> bool:
    return built_in().spell(spell.name).time.endswith("action")


if __name__ == "__main__":
    print(table())
