"""The switches of an order, as one menu."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from bot.ui.fight.drafts import aimed_action, options_for
from bot.ui.messages import MOST_OPTIONS, Item
from rules.model import Draft, HouseRules, Rule, Source
from rules.names import comma_list, fold
from rules.views.types import PanelView

_FALLBACKS = {
    "any": ("Any enemy will do", "If the target is gone, take whichever can be reached"),
    "dash": ("Dash if I must", "If nobody can be reached"),
    "dodge": ("Dodge otherwise", "If nobody can be reached"),
}
_FIRST: dict[Literal["move", "act"], str] = {"move": "Move first", "act": "Act first"}
_MANNERS = {
    "At once": "Do not wait for a friend's set-up",
    "Only": "If the target is gone, attack no one else",
    "Nonlethal": "A melee blow that drops its target knocks it out",
    "Advantage": "For a reason that the bot cannot see. The report says that you claimed it",
    "Disadvantage": "For a reason that the bot cannot see",
}
_MOST_PARRIES = 4


def items(panel: PanelView, draft: Draft, rules: HouseRules, *, on_map: bool) -> list[Item]:
    action = aimed_action(panel, draft)
    armed = action is not None and action.source is Source.WEAPON
    fallbacks = comma_list(draft.fallback.lower())
    used = set(map(fold, comma_list(draft.using)))
    found = _weapon_items(panel, draft, rules) if armed else []
    if not on_map:
        found += [
            Item("Flanking", "flanking", "An ally is opposite: +2", draft.flanking),
            Item("Target has half cover", "cover:half", "+2 AC", draft.cover == "half"),
        ]
    found += [
        Item(text, f"else:{key}", why, key in fallbacks) for key, (text, why) in _FALLBACKS.items()
    ]
    found += [Item(text, f"first:{key}", "", draft.first == key) for key, text in _FIRST.items()]
    found.append(Item("Show the table my order", "share", "", draft.share))
    suitable = [*options_for(panel, draft), *panel.surges]
    powers = [
        Item(name.capitalize(), f"using:{name}", _MANNERS.get(name, ""), fold(name) in used)
        for name in (*panel.surges, *panel.using)
        if name in suitable or fold(name) in used
    ]
    if len(found) + len(powers) > MOST_OPTIONS:
        # The menu is cut short, and whatever is cut off would be switched off with the next choice.
        powers.sort(key=lambda power: not power.chosen)
    return found + powers


def applied(panel: PanelView, draft: Draft, values: Collection[str]) -> Draft:
    """The order with just these switches on. What was typed, and has no switch, stays."""

    def under(prefix: str) -> list[str]:
        return [value.partition(":")[2] for value in values if value.startswith(f"{prefix}:")]

    named = [name for name in comma_list(draft.fallback) if name.lower() not in _FALLBACKS]
    offered = set(map(fold, (*panel.surges, *panel.using)))
    typed = [word for word in comma_list(draft.using) if fold(word) not in offered]
    return replace(
        draft,
        vital="vital" in values,
        parry=max(map(int, under("parry")), default=0),
        flanking="flanking" in values,
        cover="half" if under("cover") else "" if draft.cover == "half" else draft.cover,
        fallback=", ".join([*named, *under("else")]),
        first=next((key for key in _FIRST if key in under("first")), None),
        share="share" in values,
        using=", ".join([*typed, *under("using")]),
    )


def _weapon_items(panel: PanelView, draft: Draft, rules: HouseRules) -> list[Item]:
    found = []
    if rules.on(Rule.VITAL_STRIKE):
        found.append(Item("Vital strike", "vital", "−5 to hit, for more damage", draft.vital))
    if rules.on(Rule.PARRY):
        found += [
            Item(
                f"Parry ×{count}",
                f"parry:{count}",
                "Each keeps back one attack, to answer a melee attack with",
                draft.parry == count,
            )
            for count in range(1, min(panel.attacks, _MOST_PARRIES) + 1)
        ]
    return found
