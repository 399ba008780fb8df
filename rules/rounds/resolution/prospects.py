"""What a creature could do at this moment: all of its order that need not wait for a move."""

from operator import attrgetter
from typing import NamedTuple

from rules.mechanics import areas
from rules.mechanics.catalogue import entry, hooked
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Cost, Deed, evolve
from rules.refusals import Refusal
from rules.rounds.resolution.targeting import use_now
from rules.rounds.resolution.wave import Wave


class Prospect(NamedTuple):
    use: Use
    times: int
    victims: tuple[int, ...]


def of_order(wave: Wave, first: Use) -> list[Prospect]:
    """Its next deed, which is `first`, and those that could follow at once."""
    scene, intent = wave.scene, wave.intents[first.actor]
    if len(intent.deeds) == 1:
        return [_prospect(scene, first, 1)]
    alike: dict[tuple[object, ...], list[Deed]] = {}
    for deed in intent.deeds:
        if deed.cost is not Cost.LEGENDARY or not alike:
            alike.setdefault((deed.action, deed.targets, deed.square), []).append(deed)
    firsts, *later = alike.values()
    found = [_prospect(scene, first, len(firsts))]
    for deeds in later:
        creature = scene[first.actor]
        try:
            action = wave.action(creature, deeds[0])
        except Refusal:
            continue
        if use := use_now(scene, creature, evolve(intent, deeds=(deeds[0],)), action):
            found.append(_prospect(scene, use, len(deeds)))
    return found


def inflicted(scene: Scene, use: Use) -> list[str]:
    """The names of the effects that it could put on a target, by itself or with a rider."""
    action, actor = use.action, scene[use.actor]
    names: list[str] = []
    riders = list(hooked(actor, "inflicts"))
    if action.script:
        riders.append(entry(scene, action.script))
    for payload in action.payloads:
        names += map(attrgetter("name"), payload.effects + payload.severe)
        if payload.script:
            riders.append(entry(scene, payload.script))
    for rider in riders:
        names += rider.inflicts(scene, actor, use)
    return names


def _prospect(scene: Scene, use: Use, times: int) -> Prospect:
    if use.action.area is None:
        return Prospect(use, times, use.targets)
    use.origin, use.squares = areas.footprint(scene, use)
    return Prospect(use, times, tuple(c.id for c in areas.caught(scene, use, use.squares)))
