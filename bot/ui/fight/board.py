"""The board, and the fuller status that a member can ask for."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime

import discord
from discord import ButtonStyle

from bot.ui.controls import address
from bot.ui.fight import words
from bot.ui.messages import DESCRIPTION_LIMIT, Button, Message, Upload
from bot.ui.routes import Route
from bot.ui.text import bold, escape, fit, length, mention, split
from rules.names import listed
from rules.terms import PARTY
from rules.views.types import CreatureView, FightView, Health, Phase

COLOURS = {
    Phase.DECLARING: discord.Colour.blurple(),
    Phase.LAST_CALL: discord.Colour.orange(),
    Phase.STEPPING: discord.Colour.gold(),
    Phase.ASKING: discord.Colour.gold(),
    Phase.EXPLORING: discord.Colour.teal(),
    Phase.CONTACT: discord.Colour.red(),
    Phase.ENDED: discord.Colour.dark_grey(),
}
_STAGES = {Phase.ENDED: "over", Phase.EXPLORING: "Exploring", Phase.CONTACT: "Contact"}
_MOST_LINES = 45  # a longer board counts monsters by group

Lister = Callable[[Sequence[CreatureView]], list[str]]


def board(
    fight: int, view: FightView, picture: Upload | None, deadline: datetime | None
) -> Message:
    lines = _lines(view, deadline, _one_by_one)
    if len(view.creatures) > _MOST_LINES or length("\n".join(lines)) > DESCRIPTION_LIMIT:
        lines = _lines(view, deadline, _grouped)
    embed = _embed(view, fit(lines, DESCRIPTION_LIMIT))
    if picture:
        embed.set_image(url=f"attachment://{picture.name}")
    joining = [join_button(fight)] if view.round == 1 or view.phase is Phase.EXPLORING else []
    return Message(
        embeds=[embed],
        rows=[] if view.phase is Phase.ENDED else [openers(fight, view), joining],
        uploads=[picture] if picture else [],
    )


def status(
    fight: int, view: FightView, picture: Upload | None, deadline: datetime | None
) -> list[Message]:
    """Every creature, with the orders that the viewer may know, however many pages it takes."""
    pages = split(_lines(view, deadline, _with_orders), DESCRIPTION_LIMIT)
    *first, last = (_embed(view, page) for page in pages)
    return [
        *(Message(embeds=[embed]) for embed in first),
        Message(embeds=[last], rows=[openers(fight, view)], uploads=[picture] if picture else []),
    ]


def openers(fight: int, view: FightView) -> list[Button]:
    buttons = [declare_button(fight), Button("GM panel", address(Route.GM, fight))]
    if view.phase is Phase.CONTACT:
        buttons.insert(0, start_button(fight, view))
    return [*buttons, Button("My map", address(Route.MAP, fight))] if view.has_map else buttons


def declare_button(fight: int) -> Button:
    return Button("Declare", address(Route.DECLARE, fight), ButtonStyle.primary)


def start_button(fight: int, view: FightView) -> Button:
    return Button("Start the round", address(Route.ENGAGE, fight, view.stamp), ButtonStyle.success)


def join_button(fight: int) -> Button:
    return Button("Join", address(Route.JOIN, fight), ButtonStyle.success)


def title(view: FightView) -> str:
    return f"{escape(view.name)} · {_STAGES.get(view.phase, f'Round {view.round}')}"


def waiting_on(view: FightView) -> str:
    return listed("the GM" if member is None else mention(member) for member in view.asking)


def due(deadline: datetime | None) -> str:
    return f"Orders are due {discord.utils.format_dt(deadline, 'R')}." if deadline else ""


def _embed(view: FightView, description: str) -> discord.Embed:
    embed = discord.Embed(title=title(view), description=description, colour=COLOURS[view.phase])
    return embed.set_footer(text=words.key_to_marks(view.creatures) or None)


def _lines(view: FightView, deadline: datetime | None, lister: Lister) -> list[str]:
    lines = [_situation(view)]
    if deadline and view.phase in (Phase.DECLARING, Phase.LAST_CALL):
        lines.append(due(deadline))
    elif deadline and view.phase is Phase.ASKING:
        lines.append(f"It goes on {discord.utils.format_dt(deadline, 'R')} at the latest.")
    sides = dict.fromkeys(creature.side for creature in view.creatures)
    for side in sorted(sides, key=lambda side: (side != PARTY, side)):
        members = [creature for creature in view.creatures if creature.side == side]
        lines += ["", f"__{bold(side.capitalize())}__", *lister(members)]
    if view.out_of_sight:
        lines += ["", f"Out of sight: {escape(listed(view.out_of_sight, most=words.MOST_NAMED))}"]
    return lines


def _situation(view: FightView) -> str:
    match view.phase:
        case Phase.ENDED:
            return "The fight is over."
        case Phase.ASKING:
            return f"The round is waiting for an answer from {waiting_on(view)}."
        case Phase.STEPPING:
            return "The GM is resolving the round a step at a time."
        case Phase.EXPLORING:
            return "No rounds: orders take effect at once. Press **Declare** for the ways on."
        case Phase.CONTACT:
            return "**Contact.** Orders now wait for the GM to start the round."
        case Phase.LAST_CALL:
            return "**Last call:** use what you have left, or lose it."
    if not view.creatures:
        return "Players: press **Join**. GM: add monsters on the **GM panel**."
    owing = [creature for creature in view.creatures if creature.status in words.OWING]
    if not owing:
        return "Ready for the GM to resolve."
    return f"Waiting for {escape(words.names(owing, view.creatures))}."


def _line(creature: CreatureView) -> str:
    name = escape(creature.name) if creature.health is Health.DEAD else bold(creature.name)
    return f"{words.mark(creature)} {name} · {words.facts(creature)}"


def _one_by_one(creatures: Sequence[CreatureView]) -> list[str]:
    return [_line(creature) for creature in creatures]


def _with_orders(creatures: Sequence[CreatureView]) -> list[str]:
    return [
        _line(creature) + (f"\n↳ {escape(creature.order)}" if creature.order else "")
        for creature in creatures
    ]


def _grouped(creatures: Sequence[CreatureView]) -> list[str]:
    players_first = sorted(creatures, key=lambda creature: creature.owner is None)
    return [
        _line(members[0]) if len(members) == 1 else _group_line(group, members)
        for group, members in words.by_group(players_first).items()
    ]


def _group_line(group: str, members: Sequence[CreatureView]) -> str:
    living = [member for member in members if member.health is not Health.DEAD]
    least_ready = min(living or members, key=lambda member: member.status not in words.OWING)
    healths = Counter(member.health for member in members)
    conditions = Counter(name for member in living for name in words.states(member))
    counts = [f"{healths[health]} {health}" for health in Health if health in healths]
    counts += [f"*{count} {escape(name)}*" for name, count in conditions.items()]
    return f"{words.mark(least_ready)} {bold(f'{len(members)} {group}')} · {', '.join(counts)}"
