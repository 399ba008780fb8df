"""Autocomplete for the names in a fight. Every name comes from a view of the asker's."""

import re
from collections.abc import Iterable

from bot.ui.callers import caller_of, in_turn, seat_of
from bot.ui.completion import Completer, completer
from bot.ui.fight import drafts, screens
from bot.ui.replies import Interaction
from rules import views
from rules.model import DAMAGE_TYPES, Cost, Draft, Edge, HouseRules
from rules.refusals import Refusal
from rules.views.types import Health, PanelView

_DICE = re.compile(r"[+-]?(\d*d)?\d+([+-]\d+)?")


async def rules_for(interaction: Interaction) -> tuple[HouseRules, bool]:
    """The campaign's rules and whether the asker is its GM or, with no one campaign, the usual."""
    try:
        campaign = await interaction.client.services.campaigns.find(caller_of(interaction))
    except Refusal:
        return HouseRules(), False
    return campaign.rules, interaction.user.id in campaign.gms


async def _known(interaction: Interaction) -> list[str]:
    seat = await interaction.client.services.party.find(caller_of(interaction))
    return await in_turn(interaction, views.known_names, seat.fight, seat.actor)


async def _controlled(interaction: Interaction) -> list[str]:
    seat = await interaction.client.services.party.find(caller_of(interaction))
    return await in_turn(interaction, views.known_names, seat.fight, seat.actor, controlled=True)


async def _charges(interaction: Interaction) -> list[str]:
    seat = await seat_of(interaction)
    return await in_turn(interaction, views.known_names, seat.fight, seat.actor, controlled=True)


async def _panel(interaction: Interaction) -> PanelView:
    seat = await seat_of(interaction)
    return await in_turn(
        interaction, views.panel_view, seat.fight, seat.actor, interaction.namespace.who or ""
    )


def _costing(cost: Cost, *, lists: bool = False) -> Completer:
    async def names(interaction: Interaction) -> Iterable[str]:
        return [each.name for each in (await _panel(interaction)).actions if each.cost is cost]

    return completer(names, lists=lists)


async def _using(interaction: Interaction) -> Iterable[str]:
    """The options of the action typed so far, and the ways to finish a modifier."""
    panel, typed = await _panel(interaction), interaction.namespace
    draft = Draft(typed.action or "", bonus=typed.bonus or "", extra=typed.extra or "")
    words = drafts.options_for(panel, draft)
    if Edge.ADVANTAGE.capitalize() not in words:  # this member may claim none
        return words
    if dice := _DICE.match((typed.using or "").rpartition(",")[2].strip()):
        return [f"{dice[0]} {what}" for what in ("to hit", "damage", *DAMAGE_TYPES)]
    return [*words, "+2 to hit", "+1d4 to hit", "+1d6 damage"]


async def _targets(interaction: Interaction) -> list[str]:
    """The likeliest targets for the action typed so far, and then every other name."""
    seat, typed = await seat_of(interaction), interaction.namespace

    def names() -> list[str]:
        known = views.known_names(seat.fight, seat.actor)
        if not (typed.who or screens.own_creatures(seat, screens.view_from(seat))):
            return known
        panel = views.panel_view(seat.fight, seat.actor, typed.who or "")
        action = drafts.action_named(panel, typed.action or "")
        return [*(target.name for target in screens.targets(seat, typed.who or "", action)), *known]

    return await in_turn(interaction, names)


async def _fallbacks(interaction: Interaction) -> list[str]:
    return ["any", "dash", "dodge", *await _targets(interaction)]


async def _moves(interaction: Interaction) -> list[str]:
    view = await in_turn(interaction, screens.view_from, await seat_of(interaction))
    living = [each.name for each in view.creatures if each.health is not Health.DEAD]
    ways = ("toward", "away from", "back from")
    words = ["stand", "later", "stay", "flee", *(("take cover", "scatter") * view.has_map)]
    words += ["up 30", *["down 30", "land"] * any(each.height for each in view.creatures)]
    return [*words, *(f"{way} {name}" for name in living for way in ways)]


async def _conditions(interaction: Interaction) -> Iterable[str]:
    rules, gm = await rules_for(interaction)
    return views.condition_names(rules.ruleset, gm)


def fixed(names: Iterable[str], *, lists: bool = False) -> Completer:
    """Suggestions that are the same for everyone."""
    every = list(names)

    async def source(interaction: Interaction) -> list[str]:
        return every

    return completer(source, lists=lists)


# In the fight here or, without one, among the campaign's characters.
creatures = completer(_known, lists=True)
controlled = completer(_controlled, lists=True)
conditions = completer(_conditions, lists=True)
# For an order.
charges = completer(_charges, lists=True)
actions = _costing(Cost.ACTION, lists=True)
bonus_actions = _costing(Cost.BONUS)
legendary_actions = _costing(Cost.LEGENDARY)
using = completer(_using, lists=True)
targets = completer(_targets, lists=True)
fallbacks = completer(_fallbacks, lists=True)
moves = completer(_moves)
