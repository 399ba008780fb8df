"""What a GM is shown of saved fights."""

from collections import Counter
from collections.abc import Sequence

from bot.services import Stored
from bot.ui.controls import address
from bot.ui.messages import MOST_OPTIONS, Button, Item, Menu, Message
from bot.ui.routes import Route
from bot.ui.text import bold, escape
from rules.names import listed


def confirmation(stored: Stored) -> Message:
    name, fight, picture = stored.saved
    kinds = Counter(creature.sheet.name for creature in fight.creatures)
    parts = [f"a {fight.grid.width}×{fight.grid.height} map"] if fight.grid else []
    parts += ["its picture"] * bool(picture)
    parts += [kind if count == 1 else f"{kind} ×{count}" for kind, count in kinds.items()]
    instead = ", in place of the last of that name" if stored.replaced else ""
    lines = [
        f"Saved as {bold(name)}{instead}: {escape(listed(parts, most=12))}.",
        "Start it in the table's channel with `/fight start saved:`. "
        f"The players will see it called {bold(fight.name)}.",
    ]
    if not stored.seat.preparing:
        return Message("\n".join(lines))
    lines.append("Your commands in this DM go to it until you put it away.")
    done = Button("Put it away", address(Route.PUT_AWAY, stored.seat.id))
    return Message("\n".join(lines), rows=[[done]])


def put_away(fight: int) -> Message:
    text = "Put away. Only what you saved can be started."
    return Message(text, rows=[[Button("Reopen", address(Route.REOPEN, fight))]])


def menu(fight: int, names: Sequence[str]) -> Message:
    back = [Button("Back", address(Route.GM, fight))]
    if not names:
        text = (
            "This campaign has no saved fight. To prepare one where no player can see it, "
            "use `/fight start` in a DM with me, and then `/fight save`."
        )
        return Message(text, rows=[back])
    menus = [
        Menu(
            "More saved fights…" if at else "Pick a saved fight…",
            address(Route.SAVED, fight, at),
            [Item(name, name) for name in names[at : at + MOST_OPTIONS]],
        )
        for at in range(0, len(names), MOST_OPTIONS)
    ]
    text = "It takes the place of this fight's map and monsters. Those who have joined stay."
    return Message(text, rows=[*menus, back])
