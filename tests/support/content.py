"""The built-in content, and packs of a test's own over it."""

from rules.content.activities import spell_action
from rules.engine.ids import entry_ids
from rules.model import Ability, HouseRules, Sheet, Spellcasting
from rules.packs import built_in, read_pack

RULES = HouseRules()
SPELLS = {spell.name: spell for spell in built_in().spells.values()}
PLAYED = sorted(name for name, spell in SPELLS.items() if spell.is_played)
IDS = entry_ids()


def as_action(name, level=None, caster_level=20, modifier=4):
    """The spell as an Action, at DC 15 and +7 to hit."""
    sheet = Sheet("Ana", (10, 10, 10, 10 + 2 * modifier, 10, 10), 1, 10)
    magic = Spellcasting(Ability.INT, 15, 7, caster_level, 9)
    return spell_action(built_in(), name, magic, sheet, level)


def taught(text):
    return built_in().layered(read_pack(text))
