"""An order being put together on a panel."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import discord

from bot.ui import typed
from rules.model import Aim, Cost, Draft
from rules.names import fold
from rules.views.types import ActionView, PanelView

#: The field of a Draft that holds an action taken beside the main one.
SIDE_FIELDS = {Cost.BONUS: "bonus", Cost.LEGENDARY: "legendary"}
_FOR = "Orders for "
_ON = " on "
_EMPTY = asdict(Draft())


@dataclass(frozen=True)
class Sketch:
    """Whom a panel is about, and what has been chosen there but not yet declared."""

    who: str
    unsent: Draft | None = None

    @classmethod
    def on(cls, message: discord.Message | None) -> Self:
        if (footer := typed.footer_of(message)).startswith(_FOR):
            return cls(footer.removeprefix(_FOR))
        options: dict[str, Any] = typed.read(message)[1]
        who = options.pop("who")
        return cls(who, Draft(**options))

    def footer(self) -> str:
        chosen = asdict(self.unsent) if self.unsent else {}
        options = {name: value for name, value in chosen.items() if value != _EMPTY[name]}
        written = typed.write("declare", {"who": self.who, **options})
        return written if options else _FOR + self.who

    def draft(self, panel: PanelView) -> Draft:
        return self.unsent or panel.draft or Draft()


def action_named(panel: PanelView, name: str) -> ActionView | None:
    return next((each for each in main_actions(panel) if fold(each.name) == fold(name)), None)


def main_actions(panel: PanelView) -> list[ActionView]:
    return [action for action in panel.actions if action.cost is Cost.ACTION]


def side_actions(panel: PanelView) -> list[ActionView]:
    return [action for action in panel.actions if action.cost in SIDE_FIELDS]


def aimed_action(panel: PanelView, draft: Draft) -> ActionView | None:
    """What picking a target would do: the chosen action, or else the likeliest attack."""
    if draft.action:
        return action_named(panel, draft.action.split(",")[0])
    return next((action for action in main_actions(panel) if action.aim is Aim.ENEMY), None)


def side_action(panel: PanelView, draft: Draft) -> tuple[ActionView | None, str]:
    """The bonus or legendary action in an order, and its own target."""
    words = draft.bonus or draft.legendary
    for action in side_actions(panel):
        if f"{words}{_ON}".lower().startswith(f"{action.name}{_ON}".lower()):
            return action, words[len(action.name + _ON) :]
    return None, ""


def options_for(panel: PanelView, draft: Draft) -> list[str]:
    """What the order could use: every option, until it is known what the order does."""
    by_name = {fold(action.name): action.using for action in panel.actions}
    lists = (draft.action, draft.bonus, draft.extra, draft.legendary)
    named = [fold(item.partition(_ON)[0]) for text in lists for item in listed_in(text)]
    if not draft.action or not all(map(by_name.get, named)):
        return list(panel.using)
    return [word for word in panel.using if any(word in by_name[name] for name in named)]


def with_action(draft: Draft, name: str) -> Draft:
    """Another action, without the choices that belonged to the last."""
    if not draft.action:
        return replace(draft, action=name)
    return replace(draft, action=name, target="", level=None, using="", vital=False, parry=0)


def with_side_action(draft: Draft, action: ActionView | None, targets: Iterable[str] = ()) -> Draft:
    chosen: dict[str, Any] = dict.fromkeys(SIDE_FIELDS.values(), "")
    if action:
        aimed = ", ".join(targets)
        chosen[SIDE_FIELDS[action.cost]] = f"{action.name}{_ON}{aimed}" if aimed else action.name
    return replace(draft, **chosen)


def lacks_target(panel: PanelView, draft: Draft) -> str:
    """The name of an action in the order that has yet to be aimed, if there is one."""
    main = action_named(panel, draft.action)
    if main and main.aim is not Aim.SELF and not (draft.target or draft.when):
        return main.name
    side, target = side_action(panel, draft)
    if side and side.aim is not Aim.SELF and not target:
        follows_main = main is not None and main.aim is side.aim is Aim.ENEMY
        return "" if follows_main else side.name
    return ""


def listed_in(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
