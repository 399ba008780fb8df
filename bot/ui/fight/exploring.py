"""The controls for a map with no rounds."""

from bot.ui.fight import board
from bot.ui.messages import MOST_OPTIONS, Button, Item, Menu, Row
from bot.ui.routes import Moment, Route
from rules.views.types import FightView, SpotView, Status

NO_ONE = "*"


def gm_buttons(moment: Moment, view: FightView) -> list[Button]:
    go_on = Button("Let them go on", moment.to(Route.GO_ON))
    return [board.start_button(moment.fight, view), *[go_on] * bool(view.contact)]


def gm_menu(moment: Moment, view: FightView) -> Row:
    """Who is surprised, at a contact. Otherwise, whom to wake."""
    if contact := view.contact:
        names = contact.candidates[: MOST_OPTIONS - 1]
        items = [Item(n, n, "Surprised, as proposed" * (n in contact.surprised)) for n in names]
        items.insert(0, Item("No one", NO_ONE))
        return Menu("Start with these surprised…", moment.to(Route.SURPRISED), items, len(items))
    dormant = [each for each in view.creatures if each.status is Status.DORMANT][:MOST_OPTIONS]
    items = [Item(c.name, c.name, c.space.name if c.space else "") for c in dormant]
    return Menu("Wake…", moment.to(Route.WAKE), items, len(items)) if items else []


def way_menus(moment: Moment, onward: list[SpotView], company: list[SpotView]) -> list[Menu]:
    def menu(title: str, together: bool, spots: list[SpotView]) -> Menu:
        items = [Item(spot.label, spot.typed, spot.detail) for spot in spots[:MOST_OPTIONS]]
        return Menu(title, moment.to(Route.WAY, int(together)), items)

    room = MOST_OPTIONS - len(company)
    if not company:
        return [menu("Go…", True, onward)] if onward else []
    alone = menu("Go alone, follow or stay…", False, [*onward[:room], *company])
    return [menu("Lead the party…", True, onward), alone] if onward else [alone]
