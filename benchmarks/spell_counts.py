"""Counts each SRD's spells that resolve with no GM ruling."""

import re

from rules.content.activities import spell_action
from rules.content.records import index, revised_records
from rules.model import Ability, Action, Sheet, Spellcasting
from rules.packs import Ruleset, built_in
from rules.terms import Edition

_ANY_CASTER = Spellcasting(Ability.INT, 15, 7, 20, 9)
_ANY_SHEET = Sheet("", (10, 10, 10, 18, 10, 10), 1, 10)
_DICE = re.compile(r"\dd\d+( \+ \d+)? (\w+ )?damage|regains? [^.]{0,30}(hit points|Hit Points)")


def table(edition: Edition = Edition.E2014) -> str:
    """In Markdown, as the manual has it."""
    ruleset = built_in(edition)
    names = index("spells") if edition is Edition.E2014 else revised_records("spells")
    spells = [spell_action(ruleset, name, _ANY_CASTER, _ANY_SHEET) for name in names]
    groups = {
        "All": spells,
        "That deal damage or heal": [spell for spell in spells if _harms_or_heals(ruleset, spell)],
        "Cast in an action or less": [spell for spell in spells if _is_quick(ruleset, spell)],
    }
    head = "| Spells | In the SRD | With no ruling | Share | Of those, with a note to the GM |"
    rows = (_row(ruleset, title, group) for title, group in groups.items())
    return "\n".join([head, "|---|--:|--:|--:|--:|", *rows])


def _row(ruleset: Ruleset, title: str, spells: list[Action]) -> str:
    settled = [spell for spell in spells if not spell.needs_ruling]
    noted = sum(bool(ruleset.spell(spell.name).note) for spell in settled)
    return (
        f"| {title} | {len(spells)} | {len(settled)} | {len(settled) / len(spells):.1%} | {noted} |"
    )


def _harms_or_heals(ruleset: Ruleset, spell: Action) -> bool:
    """By its record or by its text, even if only as a mishap."""
    known = ruleset.spell(spell.name)
    rolls = (
        known.healing
        or known.temp_hp
        or any(part.type for part in known.damage)
        or _DICE.search(spell.text)
    )
    return bool(rolls)


def _is_quick(ruleset: Ruleset, spell: Action) -> bool:
    return ruleset.spell(spell.name).time.endswith("action")


if __name__ == "__main__":
    for each in Edition:
        print(f"{each}\n\n{table(each)}\n")
