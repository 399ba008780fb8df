"""Characters: the choices that are stored, and the sheets that are worked out from them."""

from rules.characters.build import MAX_LEVEL, Attack, Build, SpellGrant
from rules.characters.checking import checked
from rules.characters.describing import class_line, feat_names, feat_title, unautomated
from rules.characters.editing import (
    Options,
    add_attack,
    add_counter,
    add_spell,
    create,
    edit,
    forget,
)
from rules.characters.experience import next_level_xp, starting_xp
from rules.characters.levelling import left_to_player, level_news, level_up
from rules.characters.outfitting import less_gear, outfitted, refitted
from rules.characters.progression import CLASS_NAMES
from rules.characters.reading import subclass_names
from rules.characters.sheet import sheet_of
from rules.characters.spell_points import spell_points_left
from rules.characters.spellcasting import retitled

__all__ = [
    "CLASS_NAMES",
    "MAX_LEVEL",
    "Attack",
    "Build",
    "Options",
    "SpellGrant",
    "add_attack",
    "add_counter",
    "add_spell",
    "checked",
    "class_line",
    "create",
    "edit",
    "feat_names",
    "feat_title",
    "forget",
    "left_to_player",
    "less_gear",
    "level_news",
    "level_up",
    "next_level_xp",
    "outfitted",
    "refitted",
    "retitled",
    "sheet_of",
    "spell_points_left",
    "starting_xp",
    "subclass_names",
    "unautomated",
]
