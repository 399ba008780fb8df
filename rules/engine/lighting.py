"""The GM changing a place's own light."""

from collections.abc import Iterable

from rules.engine.map_editing import squares_in
from rules.grid.light import EVERYWHERE, Light
from rules.mechanics.scene import Scene
from rules.model import Actor, Creature, Kind, evolve
from rules.model.commands import SetLight
from rules.names import listed, pick

LEVELS = {level.name.lower(): level for level in reversed(Light)}


def set_light(scene: Scene, actor: Actor, command: SetLight) -> None:
    level, before = pick(command.level, LEVELS, "light level"), scene.fight.lighting
    word = level.name.lower()
    if command.squares.strip():
        chosen = set(squares_in(scene, command.squares))
        assert scene.grid is not None
        after = before.with_level(level, sum(1 << y * scene.grid.width + x for x, y in chosen))
        after = evolve(after, lamps=tuple(it for it in before.lamps if it.square not in chosen))
        text = f"Now {word}: {len(chosen):,} square{'s' * (len(chosen) > 1)}."
        if out := len(before.lamps) - len(after.lamps):
            text += f" That puts out {out} of the map's lamps."
        scene.whisper(Kind.REPLY, text, actor.audience)
    else:
        after = before.with_level(level, EVERYWHERE)
        scene.tell(Kind.CONDITION, f"It is now {word} here.")
        if after.lamps and level is not Light.BRIGHT:
            text = "The map's own lamps still burn. To put one out, give its square in `at`."
            scene.whisper(Kind.REPLY, text, actor.audience)
    scene.set(lighting=after)
    warn_of_darkness(scene, actor, scene)


def warn_of_darkness(scene: Scene, actor: Actor, creatures: Iterable[Creature]) -> None:
    characters = (creature for creature in creatures if creature.character is not None)
    if blind := [c.name for c in characters if scene.lights.leave_blind(c)]:
        text = f"{listed(blind, most=8)} cannot see in the dark. The order panel offers a light."
        scene.whisper(Kind.WARNING, text, actor.audience)
