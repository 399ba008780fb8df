"""An order as the panel's menus would have given it, however it was worded."""

from contextlib import suppress

from rules.grid import Space
from rules.mechanics.scene import Scene
from rules.model import Actor, Cost, Creature, Draft, evolve
from rules.names import fold, titled
from rules.refusals import Refusal
from rules.rounds.orders.deeds import Reader, Request
from rules.rounds.orders.options import BONUS_FIRST, BONUS_LAST, MANNERS
from rules.rounds.orders.reading import read_order


def sorted_out(scene: Scene, viewer: Actor, creature: Creature, draft: Draft) -> Draft:
    """“Rage, melee” becomes a Greataxe with Rage as its bonus, if that reads as the same order."""
    with suppress(Refusal):  # the fight may have changed since it was given
        order = read_order(scene, viewer, creature, draft)
        tidy = _by_cost(scene, viewer, creature, order.draft, order.using)
        if (
            tidy != draft
            and evolve(read_order(scene, viewer, creature, tidy), draft=order.draft) == order
        ):
            return tidy
    return draft


def _by_cost(
    scene: Scene, viewer: Actor, creature: Creature, draft: Draft, options: tuple[str, ...]
) -> Draft:
    found = Reader(scene, viewer, creature, draft).read()
    main = [each for each in found.wanted if each.cost is Cost.ACTION]
    if not main:
        return draft
    target = draft.target
    if len(main) == 1 and main[0].targets:
        target, main[0].targets = _aim(scene, main[0]), None

    def phrases(cost: Cost) -> list[str]:
        aimed = (
            (each.action.called, _aim(scene, each)) for each in found.wanted if each.cost is cost
        )
        return [_phrase(name, aim, draft) for name, aim in aimed]

    action, bonus = ", ".join(phrases(Cost.ACTION)), ", ".join(phrases(Cost.BONUS))
    if action.lower() == draft.action.lower() and bool(bonus) == bool(draft.bonus):
        return draft
    timing = {None: [], False: [BONUS_FIRST], True: [BONUS_LAST]}[found.bonus_last]
    using = [
        *map(titled, options),
        *phrases(Cost.FREE),
        *(word for key, word in MANNERS.items() if key in found.manners),
        *(modifier.words for modifier in found.modifiers),
        *timing,
    ]
    return evolve(draft, action=action, target=target, bonus=bonus, using=", ".join(using))


def _phrase(name: str, aim: str, draft: Draft) -> str:
    if "," not in aim:
        return f"{name} on {aim}" if aim else name
    # A comma would part one action from the next, so a group keeps the word that named it.
    items = map(str.strip, f"{draft.action},{draft.bonus}".split(","))
    return next((item for item in items if fold(item).startswith(fold(name))), name)


def _aim(scene: Scene, request: Request) -> str:
    if request.targets is None:
        return ""
    if request.targets.square:
        return Space(*request.targets.square).name
    return ", ".join(scene[key].name for key in request.targets.ids)
