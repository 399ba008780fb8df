"""An order being put together on a panel."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self
from zlib import crc32

import discord

from bot.ui import typed
from rules.model import Aim, Cost, Draft
from rules.names import comma_list, fold
from rules.views.types import ActionView, PanelView

#: The field of a Draft that holds an action taken beside the main one.
SIDE_FIELDS = {Cost.BONUS: "bonus", Cost.LEGENDARY: "legendary"}
#: What an order may say of when its bonus action comes.
TIMINGS = BONUS_FIRST, BONUS_LAST = "bonus first", "bonus last"
_FOR = "Orders for "
_BREAK = " ·\n"
_ON = " on "
_EMPTY = asdict(Draft())


@dataclass(frozen=True)
class Sketch:
    """Whom a panel is about, and what has been chosen there but not yet declared."""

    who: str
    unsent: Draft | None = None

    @classmethod
    def on(cls, message: discord.Message | None) -> Self:
        if cls.is_in(footer := typed.footer_of(message)):
            return cls.read(footer)
        options: dict[str, Any] = typed.read(message)[1]  # as the first release wrote it
        who = options.pop("who")
        return cls(who, Draft(**options))

    @staticmethod
    def is_in(footer: str) -> bool:
        return footer.startswith(_FOR)

    @classmethod
    def read(cls, footer: str) -> Self:
        who, *lines = footer.removeprefix(_FOR).split(_BREAK)
        parts = (line.partition(": ") for line in lines)
        chosen = {name.lower(): _value(name.lower(), text) for name, _, text in parts}
        return cls(who, Draft(**chosen) if chosen else None)

    def footer(self) -> str:
        """It comes back with every tap, so a half-made order outlives a restart."""
        chosen = asdict(self.unsent) if self.unsent else {}
        lines = (
            f"{name.capitalize()}: {'yes' if value is True else ' '.join(str(value).split())}"
            for name, value in chosen.items()
            if value != _EMPTY[name]
        )
        return typed.fitting(_BREAK.join([_FOR + self.who, *lines]))

    def draft(self, panel: PanelView) -> Draft:
        return self.unsent or panel.draft or Draft()


def _value(name: str, text: str) -> Any:
    if isinstance(_EMPTY[name], bool):
        return True
    return int(text) if name in ("level", "parry") else text


def key_of(draft: Draft) -> str:
    """Stands for an offered order in a control, so that a tap gets just what it showed."""
    return f"{crc32(repr(draft).encode()):08x}"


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


def levelled_spell(panel: PanelView, draft: Draft) -> ActionView | None:
    """The spell that the order's level is for."""
    spells = (action_named(panel, draft.action), side_action(panel, draft)[0])
    return next((spell for spell in spells if spell and spell.levels), None)


def options_for(panel: PanelView, draft: Draft) -> list[str]:
    """What the order could use: every option, until it is known what the order does."""
    by_name = {fold(action.name): action.using for action in panel.actions}
    lists = (draft.action, draft.bonus, draft.extra, draft.legendary)
    named = [fold(item.partition(_ON)[0]) for text in lists for item in comma_list(text)]
    if not draft.action or not all(map(by_name.get, named)):
        return list(panel.using)
    return [word for word in panel.using if any(word in by_name[name] for name in named)]


def with_action(draft: Draft, name: str) -> Draft:
    """Another action, without the choices that belonged to the last."""
    if not draft.action:
        return replace(draft, action=name)
    timing = ", ".join(word for word in comma_list(draft.using) if word in TIMINGS)
    return replace(draft, action=name, target="", level=None, using=timing, vital=False, parry=0)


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
        return "" if follows_main or side.needs_attack else side.name
    return ""
