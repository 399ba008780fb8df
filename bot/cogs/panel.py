"""Taps on the order panel. An order is declared once it is whole, and again at each change."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.client import Wego
from bot.services import Seat
from bot.ui import outcomes
from bot.ui.callers import caller_of, in_turn, take_seat
from bot.ui.controls import Field, filled, handles, open_form, picked, whole_number
from bot.ui.fight import drafts, screens, showing, story, tactics
from bot.ui.fight.drafts import Sketch
from bot.ui.fight.extras import extras
from bot.ui.fight.lookout import Lookout
from bot.ui.fight.panel import MAIN, OPTIONS, dm_switch
from bot.ui.fight.panel_menus import MORE, NOTHING, SPOT, TYPE_IT
from bot.ui.fight.plainly import plain_refusals
from bot.ui.messages import Message
from bot.ui.replies import Interaction, Offer, reply
from bot.ui.routes import Route
from rules import views
from rules.model import Draft, Kind
from rules.model.commands import AddItem, Command, Declare, Observe, Repeat, Say, Withdraw
from rules.refusals import Refusal
from rules.views.types import TORCH, PanelView

_TARGET = Field("Target", required=True, hint="D6, goblins, or Goblin 1, Goblin 2")
#: Forms whose fields are those of a Draft.
_FORMS = {
    "target": {"target": _TARGET},
    "move": {"move": Field("Move", required=True, hint="D6")},
    "more": {
        "when": Field("Ready it until", hint="a goblin comes within reach"),
        "note": Field("Note for the GM", hint="I kick the brazier over", most=500),
        "fallback": Field("Fallback", hint="Goblin 2, dash"),
        "using": Field("Using", hint="divine smite, or the beast to conjure"),
        "extra": Field("Extra action (Action Surge, Haste)", hint="longsword on Goblin 2"),
    },
}
_OTHER_FORMS = {
    "side": _TARGET,
    "trip": Field("Where to", required=True, hint="K4, party to K4, or we sneak north"),
    "observe": Field("Penalty", required=True, hint="Reads Intelligence up to yours − 10 + this"),
}


@dataclass(frozen=True)
class Tap:
    """One use of a panel that is still current."""

    interaction: Interaction
    seat: Seat
    stamp: int
    sketch: Sketch
    panel: PanelView

    @property
    def draft(self) -> Draft:
        return self.sketch.draft(self.panel)

    async def show(self, sketch: Sketch, side: str = MAIN, page: int = 0) -> None:
        await showing.redraw(self.interaction, self.seat, sketch, side, page)

    async def revise(self, draft: Draft, side: str = MAIN) -> None:
        whole = (draft.action or self.panel.draft) and not drafts.lacks_target(self.panel, draft)
        if whole and not self.seat.campaign.rules.final_orders:
            await self.play(Declare(draft, self.sketch.who), side)
        else:
            await self.show(Sketch(self.sketch.who, draft), side)

    async def take(self, key: str, offered: list[Draft]) -> None:
        if draft := next((each for each in offered if drafts.key_of(each) == key), None):
            await self.revise(draft)
        else:
            said = "⚠️ Things have changed since that was offered, so nothing was done."
            await showing.redraw(self.interaction, self.seat, self.sketch, MAIN, said=said)

    async def play(self, command: Command, side: str = MAIN, then: Iterable[Command] = ()) -> None:
        played = await outcomes.play(self.interaction, replace(command, stamp=self.stamp), *then)
        events = outcomes.private_events(outcomes.in_plain_words(played))
        # The panel itself repeats an order, unless that has been carried out.
        if not (isinstance(command, Observe) or played.seat.fight.exploration):
            events = [event for event in events if event.kind is not Kind.REPLY]
        said = "\n".join(story.lines(events))
        await showing.redraw(
            self.interaction, played.seat, Sketch(self.sketch.who), side, said=said
        )

    async def ask(self, form: str) -> None:
        fields = [
            replace(field, default=getattr(self.draft, name))
            for name, field in _FORMS.get(form, {}).items()
        ]
        form_address = screens.moment_of(self.seat).to(Route.TYPED, form)
        await open_form(
            self.interaction, self.sketch.who, form_address, fields or [_OTHER_FORMS[form]]
        )

    def aimed_at(self, target: str) -> Draft:
        action = drafts.aimed_action(self.panel, self.draft)
        name = self.draft.action or (action.name if action else "")
        return replace(self.draft, action=name, target=target)

    def side_aimed_at(self, targets: list[str]) -> Draft:
        action, _ = drafts.side_action(self.panel, self.draft)
        return drafts.with_side_action(self.draft, action, targets)


TapHandler = TypeVar("TapHandler", bound=Callable[..., Awaitable[None]])


def on_tap(route: Route) -> Callable[[TapHandler], TapHandler]:
    """Register `handler(tap, *arguments)`. A panel that is out of date is only renewed."""

    def register(handler: TapHandler) -> TapHandler:
        @handles(route)
        async def tapped(interaction: Interaction, fight: str, stamp: str, *arguments: str) -> None:
            try:
                seat = await take_seat(interaction, fight, stamp)
            except Offer as stale:
                await showing.renew(interaction, await take_seat(interaction, fight), stale)
                return
            sketch = Sketch.on(interaction.message)
            with plain_refusals():
                panel = views.panel_view(seat.fight, seat.actor, sketch.who)
                await handler(Tap(interaction, seat, int(stamp), sketch, panel), *arguments)

        return handler

    return register


@handles(Route.DECLARE)
async def open_panel(interaction: Interaction, fight: str) -> None:
    await showing.open_panel(interaction, await take_seat(interaction, fight))


@handles(Route.DMS)
async def switch_dms(interaction: Interaction, fight: str, wanted: str) -> None:
    on = wanted == "1"
    await interaction.client.services.campaigns.set_dms(caller_of(interaction, int(fight)), on)
    text = "DMs are on." if on else "DMs are off. Press **Declare** on the board."
    await reply(interaction, Message(text, rows=[[dm_switch(int(fight), on=not on)]]))


@on_tap(Route.PAGE)
async def turn_over(tap: Tap, side: str) -> None:
    await tap.show(tap.sketch, side)


@on_tap(Route.WHO)
async def choose_creature(tap: Tap, page: str) -> None:
    (who,) = picked(tap.interaction)
    if who == MORE:
        await tap.show(tap.sketch, page=int(page) + 1)
    else:
        await tap.show(Sketch(who))


@on_tap(Route.ACTION)
async def choose_action(tap: Tap, page: str) -> None:
    (name,) = picked(tap.interaction)
    if name == MORE:
        await tap.show(tap.sketch, page=int(page) + 1)
    else:
        await tap.revise(drafts.with_action(tap.draft, name))


@on_tap(Route.TARGET)
async def choose_target(tap: Tap) -> None:
    names = picked(tap.interaction)
    if TYPE_IT in names:
        await tap.ask("target")
    else:
        await tap.revise(tap.aimed_at(", ".join(_aims(names))))


def _aims(picks: list[str]) -> list[str]:
    """A spot is a whole aim by itself, whoever else is ticked."""
    return [pick.removeprefix(SPOT) for pick in picks if pick.startswith(SPOT)][:1] or picks


@on_tap(Route.SUGGESTION)
async def take_suggestion(tap: Tap, key: str) -> None:
    offered = await in_turn(tap.interaction, Lookout(tap.seat, tap.sketch.who).suggestions)
    await tap.take(key, [each.draft for each in offered])


@on_tap(Route.EXTRA)
async def add_extra(tap: Tap, page: str) -> None:
    (key,) = picked(tap.interaction)
    if key == MORE:
        await tap.show(tap.sketch, page=int(page) + 1)
    else:
        lookout = Lookout(tap.seat, tap.sketch.who)
        offered = await in_turn(tap.interaction, extras, tap.panel, tap.draft, lookout)
        await tap.take(key, [each.draft for each in offered])


@on_tap(Route.MOVE)
async def choose_move(tap: Tap) -> None:
    (move,) = picked(tap.interaction)
    if move == TYPE_IT:
        await tap.ask("move")
    else:
        await tap.revise(replace(tap.draft, move="" if move == NOTHING else move))


@on_tap(Route.WAY)
async def take_way(tap: Tap, together: str) -> None:
    (way,) = picked(tap.interaction)
    await tap.play(Say(f"we {way}" if together == "1" else way, tap.sketch.who))


@on_tap(Route.SEARCH_HERE)
async def search(tap: Tap) -> None:
    await tap.play(Declare(Draft("Search"), tap.sketch.who))


@on_tap(Route.LIGHT)
async def make_light(tap: Tap) -> None:
    """Players keep their own inventories, so a torch that was never listed is added."""
    name, who = tap.panel.light, tap.panel.creature.name
    if not name:
        raise Refusal(f"{who} has no need of a light now, so nothing was done.")
    order = Declare(Draft(name, "" if name == TORCH else who), tap.sketch.who)
    if name == TORCH and TORCH not in tap.panel.resources:
        await tap.play(AddItem(TORCH, who=who), then=[order])
    else:
        await tap.play(order)


@on_tap(Route.SIDE_ACTION)
async def choose_side_action(tap: Tap, page: str) -> None:
    (name,) = picked(tap.interaction)
    if name == MORE:
        await tap.show(tap.sketch, OPTIONS, int(page) + 1)
    else:
        action = next((each for each in drafts.side_actions(tap.panel) if each.name == name), None)
        await tap.revise(drafts.with_side_action(tap.draft, action), OPTIONS)


@on_tap(Route.SIDE_TARGET)
async def choose_side_target(tap: Tap) -> None:
    names = picked(tap.interaction)
    if TYPE_IT in names:
        await tap.ask("side")
    else:
        await tap.revise(tap.side_aimed_at(_aims(names)), OPTIONS)


@on_tap(Route.TACTICS)
async def choose_tactics(tap: Tap) -> None:
    await tap.revise(tactics.applied(tap.panel, tap.draft, picked(tap.interaction)), OPTIONS)


@on_tap(Route.LEVEL)
async def choose_level(tap: Tap) -> None:
    (level,) = picked(tap.interaction)
    await tap.revise(replace(tap.draft, level=int(level)), OPTIONS)


@on_tap(Route.TYPE)
async def ask_in_a_form(tap: Tap, form: str) -> None:
    await tap.ask(form)


@on_tap(Route.TYPED)
async def take_form(tap: Tap, form: str) -> None:
    texts = filled(tap.interaction)
    if form == "observe":
        await tap.play(Observe(whole_number(texts[0], "penalty"), tap.sketch.who))
    elif form == "trip":
        await tap.play(Declare(Draft(move=texts[0]), tap.sketch.who))
    elif form == "side":
        await tap.revise(tap.side_aimed_at(texts[:1]), OPTIONS)
    elif form == "target":
        await tap.revise(tap.aimed_at(texts[0]))
    else:
        typed: dict[str, Any] = dict(zip(_FORMS[form], texts, strict=False))
        await tap.revise(replace(tap.draft, **typed))


@on_tap(Route.CONFIRM)
async def confirm(tap: Tap) -> None:
    await tap.play(Declare(tap.draft, tap.sketch.who))


@on_tap(Route.SAME_AGAIN)
async def same_again(tap: Tap) -> None:
    await tap.play(Repeat(tap.sketch.who))


@on_tap(Route.WITHDRAW)
async def withdraw(tap: Tap) -> None:
    await tap.play(Withdraw(tap.sketch.who))


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
