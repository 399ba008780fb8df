"""Spells as Actions."""

from rules.content.spells import spell_record
from rules.model import Action, Source, Spellcasting


def spell_action(name: str, magic: Spellcasting, modifier: int, level: int | None) -> Action:
    """The spell as this caster casts it at this level, or at its lowest."""
    spell = spell_record(name)
    return Action(spell.name, Source.SPELL, range=60, level=level or spell.level, text=spell.text)
