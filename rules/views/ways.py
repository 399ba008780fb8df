"""The ways on that an explorer can pick from."""

from rules.grid import Space
from rules.model import Actor, Fight
from rules.rounds import naming
from rules.rounds.exploring import contact, walking
from rules.rounds.exploring.ways import ways
from rules.views.board import Eyes
from rules.views.types import SpotView


def ways_view(fight: Fight, viewer: Actor, who: str) -> tuple[list[SpotView], list[SpotView]]:
    """Doors and unexplored ground, and then friends to follow. `typed` is an order in words."""
    scene = Eyes(fight, viewer).scene
    me = naming.controlled(scene, viewer, who)[0]
    ours = contact.party(scene)
    if fight.exploration is None or me not in ours or not walking.can_walk(me):
        return [], []
    onward = [
        SpotView(
            f"{'Door' if way.door else 'Unexplored'}, {way.bearing} ({way.square.name})",
            f"{way.feet} ft",
            f"{'open' if way.door else 'go to'} {way.square.name}",
        )
        for way in ways(scene, me)
    ]
    traps = (trap for trap in fight.traps if trap.found)
    company = [
        SpotView(
            f"Disarm: {t.name} ({t.where})",
            "A bad failure springs it",
            f"disarm {Space(*min(t.squares)).name}",
        )
        for t in traps
    ]
    friends = [c for c in ours if c.side == me.side and c.id != me.id and c.player is not None]
    company += [SpotView(f"Follow {c.name}", "From now on", f"follow {c.name}") for c in friends]
    stay = SpotView("Stay here", "Even when the party moves", "stay")
    return onward, [*company, stay] if friends else company
