"""What one pick can add to an order: a level, a surge, a smite, or a bonus action with its aim."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from bot.ui.fight import drafts, words
from bot.ui.fight.lookout import Lookout
from rules.model import Aim, Cost, Draft
from rules.names import comma_list, fold
from rules.views.types import ActionView, Health, PanelView

_MOST_FRIENDS = 6
_MOST_FOES = 3
_MOST_RIDERS = 6
_HEALTHS = list(Health)


@dataclass(frozen=True)
class Extra:
    label: str
    detail: str
    draft: Draft  # the whole order, once it is picked


def extras(panel: PanelView, draft: Draft, lookout: Lookout) -> list[Extra]:
    """The likeliest first."""
    ruled_out = lookout.ruled_out_by(drafts.action_named(panel, draft.action))
    possible = [side for side in drafts.side_actions(panel) if side.name not in ruled_out]
    possible.sort(key=lambda side: side.needs_attack and not draft.action)
    aimed = [list(_aims(panel, draft, side, lookout)) for side in possible]
    # Each bonus action has a place on the first page before any has a second.
    ranks = range(max(map(len, aimed), default=0))
    sides = [each[rank] for rank in ranks for each in aimed if rank < len(each)]
    found = [
        *_levels(panel, draft),
        *_surges(panel, draft),
        *_riders(panel, draft),
        *(extra for _, extra in sides),
        *(_out_of_turn(side, extra) for side, extra in sides if _can_swap(side, draft)),
    ]
    if side := drafts.side_action(panel, draft)[0]:
        found.append(Extra(f"No {side.name}", "", _timed(drafts.with_side_action(draft, None), "")))
    return [extra for extra in found if extra.draft != draft]


def _levels(panel: PanelView, draft: Draft) -> Iterator[Extra]:
    if spell := drafts.levelled_spell(panel, draft):
        for level, price in zip(spell.levels, spell.level_prices, strict=True):
            if level != (draft.level or spell.levels[0]):
                detail = words.joined(spell.name, price)
                yield Extra(f"Level {level}", detail, replace(draft, level=level))


def _surges(panel: PanelView, draft: Draft) -> Iterator[Extra]:
    if draft.action and not draft.extra:
        for name in panel.surges:
            yield _switch(draft, name, "1 use · take the action twice")


def _riders(panel: PanelView, draft: Draft) -> Iterator[Extra]:
    """Its own options, such as a smite. Those that anyone has are under Tactics."""
    action = drafts.action_named(panel, draft.action)
    for name in action.riders[:_MOST_RIDERS] if action else ():
        yield _switch(draft, name, f"With {draft.action}")


def _switch(draft: Draft, name: str, detail: str) -> Extra:
    used = comma_list(draft.using)
    others = [word for word in used if fold(word) != fold(name)]
    if others != used:
        return Extra(f"No {name}", "", replace(draft, using=", ".join(others)))
    return Extra(name[0].upper() + name[1:], detail, replace(draft, using=", ".join([*used, name])))


def _aims(
    panel: PanelView, draft: Draft, side: ActionView, lookout: Lookout
) -> Iterator[tuple[ActionView, Extra]]:
    main = drafts.action_named(panel, draft.action)
    twin = drafts.action_named(panel, side.name) is not None
    name = f"{side.name} ({side.cost})" if twin else side.name

    def extra(label: str, detail: str, *aim: str) -> tuple[ActionView, Extra]:
        chosen = _timed(drafts.with_side_action(draft, side, aim), "")
        return side, Extra(label, words.joined(side.price, detail), chosen)

    if side.name == "Hide":
        yield side, _hide_first(draft, side, lookout.hiding_spot)
    follows = side.aim is Aim.ENEMY and main is not None and main.aim is Aim.ENEMY
    if side.aim is Aim.SELF or follows or side.needs_attack:
        yield extra(name, side.summary)
    for spot in lookout.spots(side):
        yield extra(f"{name}: {spot.label[0].lower()}{spot.label[1:]}", spot.detail, spot.typed)
    if side.aim is Aim.ALLY or (side.aim is Aim.ENEMY and not side.needs_attack):
        suited = [each for each in lookout.targets(side) if each.hostile == (side.aim is Aim.ENEMY)]
        if side.aim is Aim.ALLY:
            suited.sort(key=lambda friend: -_HEALTHS.index(friend.health))
        for target in suited[: _MOST_FRIENDS if side.aim is Aim.ALLY else _MOST_FOES]:
            yield extra(f"{name} on {target.name}", words.prospects(target), target.name)


def _hide_first(draft: Draft, hide: ActionView, hiding_spot: Callable[[str], str]) -> Extra:
    hidden = _timed(drafts.with_side_action(draft, hide), drafts.BONUS_FIRST)
    spot = "" if draft.move else hiding_spot(draft.target)
    detail = f"Slips into cover at {spot} first" if spot else "To attack unseen"
    return Extra("Hide, then attack", detail, replace(hidden, move=draft.move or spot))


def _can_swap(side: ActionView, draft: Draft) -> bool:
    fixed = side.cost is not Cost.BONUS or side.name == "Hide" or side.needs_attack
    return bool(draft.action) and not fixed


def _out_of_turn(side: ActionView, extra: Extra) -> Extra:
    when, word = ("before", drafts.BONUS_FIRST) if side.comes_last else ("after", drafts.BONUS_LAST)
    label = f"{extra.label}, {when} {extra.draft.action}"
    return Extra(label, extra.detail, _timed(extra.draft, word))


def _timed(draft: Draft, word: str) -> Draft:
    others = [w for w in comma_list(draft.using) if w not in drafts.TIMINGS]
    return replace(draft, using=", ".join(filter(None, [*others, word])))
