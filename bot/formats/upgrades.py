"""What changed from each format to the next. A new field with a default needs nothing here.

An upgrade sees only JSON, never today's classes, so that it stays true when they change again:

    TO_2.rename_field("Creature", "readied", "held_order")
    TO_2.rename_id("entry", "blessed", "bless")

    @TO_2.rewrites("Save")
    def _what_a_success_does(save: Json) -> None:
        save["on_success"] = "half" if save.pop("half") else "none"
"""

from bot.formats.steps import Step

TO_2 = Step()

#: By the format that each starts from.
UPGRADES = {1: TO_2}
FORMAT = len(UPGRADES) + 1
