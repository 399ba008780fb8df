"""Taps on the order panel. An order is declared once it is whole, and again at each change."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bot.client import Wego
from bot.services import Seat
from bot.ui import outcomes
from bot.ui.callers import caller_of, in_turn, take_seat
from bot.ui.controls import Field, filled, handles, open_form, picked, whole_number
from bot.ui.fight import drafts, screens, story, tactics
from bot.ui.fight.drafts import Sketch
from bot.ui.fight.panel import MAIN, OPTIONS, dm_switch
from bot.ui.fight.panel_menus import MORE, NOTHING, TYPE_IT
from bot.ui.messages import Message
from bot.ui.replies import Interaction, reply, update
from bot.ui.routes import Route
from rules import views
from rules.model import Draft, Kind
from rules.model.commands import Command, Declare, Observe, Repeat, Withdraw
from rules.views.types import PanelView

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

    @classmethod
    async def on(cls, interaction: Interaction, fight: str, stamp: str) -> Self:
        seat = await take_seat(interaction, fight, stamp)
        sketch = Sketch.on(interaction.message)
        panel = views.panel_view(seat.fight, seat.actor, sketch.who)
        return cls(interaction, seat, int(stamp), sketch, panel)

    @property
    def draft(self) -> Draft:
        return self.sketch.draft(self.panel)

    async def show(self, sketch: Sketch, side: str = MAIN, page: int = 0) -> None:
        await self._redraw(self.seat, sketch, side, page)

    async def revise(self, draft: Draft, side: str = MAIN) -> None:
        whole = (draft.action or self.panel.draft) and not drafts.lacks_target(self.panel, draft)
        if whole and not self.seat.campaign.rules.final_orders:
            await self.play(Declare(draft, self.sketch.who), side)
        else:
            await self.show(Sketch(self.sketch.who, draft), side)

    async def play(self, command: Command, side: str = MAIN) -> None:
        played = await outcomes.play(self.interaction, replace(command, stamp=self.stamp))
        events = outcomes.private_events(played)
        if not isinstance(command, Observe):  # The panel itself repeats an order.
            events = [event for event in events if event.kind is not Kind.REPLY]
        said = "\n".join(story.lines(events))
        await self._redraw(played.seat, Sketch(self.sketch.who), side, said=said)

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

    async def _redraw(
        self, seat: Seat, sketch: Sketch, side: str, page: int = 0, said: str = ""
    ) -> None:
        backdrop = await self.interaction.client.services.fights.backdrop(seat.id)
        panel = await in_turn(self.interaction, screens.orders, seat, sketch, backdrop, side, page)
        clicked = self.interaction.message
        there = [file.filename for file in clicked.attachments] if clicked else []
        unchanged = there == [upload.name for upload in panel.uploads]
        await update(self.interaction, replace(panel, text=said, keeps_uploads=unchanged))


@handles(Route.DECLARE)
async def open_panel(interaction: Interaction, fight: str) -> None:
    seat = await take_seat(interaction, fight)
    backdrop = await interaction.client.services.fights.backdrop(seat.id)
    await reply(interaction, await in_turn(interaction, screens.for_declaring, seat, backdrop))


@handles(Route.DMS)
async def switch_dms(interaction: Interaction, fight: str, wanted: str) -> None:
    on = wanted == "1"
    await interaction.client.services.campaigns.set_dms(caller_of(interaction, int(fight)), on)
    text = (
        "DMs are on." if on else "DMs are off. Press **Declare** on the board, or use `/declare`."
    )
    await reply(interaction, Message(text, rows=[[dm_switch(int(fight), on=not on)]]))


@handles(Route.PAGE)
async def turn_over(interaction: Interaction, fight: str, stamp: str, side: str) -> None:
    tap = await Tap.on(interaction, fight, stamp)
    await tap.show(tap.sketch, side)


@handles(Route.WHO)
async def choose_creature(interaction: Interaction, fight: str, stamp: str, page: str) -> None:
    tap, (who,) = await Tap.on(interaction, fight, stamp), picked(interaction)
    if who == MORE:
        await tap.show(tap.sketch, page=int(page) + 1)
    else:
        await tap.show(Sketch(who))


@handles(Route.ACTION)
async def choose_action(interaction: Interaction, fight: str, stamp: str, page: str) -> None:
    tap, (name,) = await Tap.on(interaction, fight, stamp), picked(interaction)
    if name == MORE:
        await tap.show(tap.sketch, page=int(page) + 1)
    else:
        await tap.revise(drafts.with_action(tap.draft, name))


@handles(Route.TARGET)
async def choose_target(interaction: Interaction, fight: str, stamp: str) -> None:
    tap, names = await Tap.on(interaction, fight, stamp), picked(interaction)
    if TYPE_IT in names:
        await tap.ask("target")
    else:
        await tap.revise(tap.aimed_at(", ".join(names)))


@handles(Route.MOVE)
async def choose_move(interaction: Interaction, fight: str, stamp: str) -> None:
    tap, (move,) = await Tap.on(interaction, fight, stamp), picked(interaction)
    if move == TYPE_IT:
        await tap.ask("move")
    else:
        await tap.revise(replace(tap.draft, move="" if move == NOTHING else move))


@handles(Route.SIDE_ACTION)
async def choose_side_action(interaction: Interaction, fight: str, stamp: str, page: str) -> None:
    tap, (name,) = await Tap.on(interaction, fight, stamp), picked(interaction)
    if name == MORE:
        await tap.show(tap.sketch, OPTIONS, int(page) + 1)
    else:
        action = next((each for each in drafts.side_actions(tap.panel) if each.name == name), None)
        await tap.revise(drafts.with_side_action(tap.draft, action), OPTIONS)


@handles(Route.SIDE_TARGET)
async def choose_side_target(interaction: Interaction, fight: str, stamp: str) -> None:
    tap, names = await Tap.on(interaction, fight, stamp), picked(interaction)
    if TYPE_IT in names:
        await tap.ask("side")
    else:
        await tap.revise(tap.side_aimed_at(names), OPTIONS)


@handles(Route.TACTICS)
async def choose_tactics(interaction: Interaction, fight: str, stamp: str) -> None:
    tap = await Tap.on(interaction, fight, stamp)
    await tap.revise(tactics.applied(tap.panel, tap.draft, picked(interaction)), OPTIONS)


@handles(Route.LEVEL)
async def choose_level(interaction: Interaction, fight: str, stamp: str) -> None:
    tap, (level,) = await Tap.on(interaction, fight, stamp), picked(interaction)
    await tap.revise(replace(tap.draft, level=int(level)), OPTIONS)


@handles(Route.TYPE)
async def ask_in_a_form(interaction: Interaction, fight: str, stamp: str, form: str) -> None:
    await (await Tap.on(interaction, fight, stamp)).ask(form)


@handles(Route.TYPED)
async def take_form(interaction: Interaction, fight: str, stamp: str, form: str) -> None:
    tap, texts = await Tap.on(interaction, fight, stamp), filled(interaction)
    if form == "observe":
        await tap.play(Observe(whole_number(texts[0], "penalty"), tap.sketch.who))
    elif form == "side":
        await tap.revise(tap.side_aimed_at(texts[:1]), OPTIONS)
    elif form == "target":
        await tap.revise(tap.aimed_at(texts[0]))
    else:
        typed: dict[str, Any] = dict(zip(_FORMS[form], texts, strict=False))
        await tap.revise(replace(tap.draft, **typed))


@handles(Route.CONFIRM)
async def confirm(interaction: Interaction, fight: str, stamp: str) -> None:
    tap = await Tap.on(interaction, fight, stamp)
    await tap.play(Declare(tap.draft, tap.sketch.who))


@handles(Route.SAME_AGAIN)
async def same_again(interaction: Interaction, fight: str, stamp: str) -> None:
    tap = await Tap.on(interaction, fight, stamp)
    await tap.play(Repeat(tap.sketch.who))


@handles(Route.WITHDRAW)
async def withdraw(interaction: Interaction, fight: str, stamp: str) -> None:
    tap = await Tap.on(interaction, fight, stamp)
    await tap.play(Withdraw(tap.sketch.who))


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
