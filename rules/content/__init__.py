"""Game content: the one adapter between the SRD's records and our types."""

from rules.content.challenge import cr_label, proficiency_for, read_cr, xp_for
from rules.content.classes import ClassRecord, LevelRecord, Training, class_names, class_record
from rules.content.equipment import Armour, Weapon, armour, armours, weapon, weapons
from rules.content.records import SRD_CREDIT
from rules.content.scores import ability_named, read_scores
from rules.content.spells import SpellRecord, spell_names, spell_record

__all__ = [
    "SRD_CREDIT",
    "Armour",
    "ClassRecord",
    "LevelRecord",
    "SpellRecord",
    "Training",
    "Weapon",
    "ability_named",
    "armour",
    "armours",
    "class_names",
    "class_record",
    "cr_label",
    "proficiency_for",
    "read_cr",
    "read_scores",
    "spell_names",
    "spell_record",
    "weapon",
    "weapons",
    "xp_for",
]
