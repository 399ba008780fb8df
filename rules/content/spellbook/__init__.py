"""How each spell plays: the numbers in its record, and a recipe for what they leave unsaid."""

from rules.content.spellbook.harming import HARMING
from rules.content.spellbook.helping import HELPING
from rules.content.spellbook.hindering import HINDERING
from rules.content.spellbook.recipe import Recipe
from rules.content.spellbook.summoning import SUMMONING

# Every other spell is in `unplayed`.
RECIPES: dict[str, Recipe] = HARMING | HINDERING | HELPING | SUMMONING
