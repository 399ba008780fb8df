"""Game content: the one adapter between the SRD's records and our types."""

from rules.content.blocks import StatBlock
from rules.content.challenge import cr_label, proficiency_for, read_cr, xp_for
from rules.content.classes import ClassRecord, LevelRecord, Training, class_names, class_record
from rules.content.equipment import Armour, Weapon, armour, armours, weapon, weapons
from rules.content.monster_sheets import sheet_from
from rules.content.monsters import monster, monster_block, monster_listings, monster_names
from rules.content.overrides import customised
from rules.content.prose.actions import read_action
from rules.content.records import REVISED_SRD_CREDIT, SRD_CREDIT
from rules.content.scores import ability_named, read_scores
from rules.content.spells import SpellRecord, spell_names, spell_record

__all__ = [
    "REVISED_SRD_CREDIT",
    "SRD_CREDIT",
    "Armour",
    "ClassRecord",
    "LevelRecord",
    "SpellRecord",
    "StatBlock",
    "Training",
    "Weapon",
    "ability_named",
    "armour",
    "armours",
    "class_names",
    "class_record",
    "cr_label",
    "customised",
    "monster",
    "monster_block",
    "monster_listings",
    "monster_names",
    "proficiency_for",
    "read_action",
    "read_cr",
    "read_scores",
    "sheet_from",
    "spell_names",
    "spell_record",
    "weapon",
    "weapons",
    "xp_for",
]
