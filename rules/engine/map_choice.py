"""Giving a fight its map after it has been started."""

from rules.engine import entrances
from rules.grid.light import Lighting
from rules.grid.presets import preset_name
from rules.mechanics import placement, presence
from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.model import Actor, Kind, evolve
from rules.model.commands import SetMap
from rules.refusals import Refusal
from rules.rounds import waking


def set_map(scene: Scene, actor: Actor, command: SetMap) -> None:
    if scene.fight.begun or scene.fight.exploration:
        raise Refusal("The fight has begun, so it keeps its map. Choose one for the next fight.")
    if preset_name(scene.fight.grid) is None:
        raise Refusal("This fight has a map of your own, which would be lost. Start another fight.")
    # The party comes first, so that it has its entrance whatever the monsters are called.
    everyone = sorted(scene, key=lambda creature: creature.character is None)
    for creature in everyone:
        scene.discard(creature.id)
    departed = tuple(evolve(creature, space=None) for creature in scene.fight.departed)
    scene.set(
        grid=command.grid, entrances=dict(command.entrances), explored={}, met={}, departed=departed
    )
    kept = scene.fight.lighting if scene.fight.lighting.suits_any_map else Lighting()
    scene.set(traps=(), lighting=command.lighting or kept)
    for creature in everyone:
        lifted = evolve(creature, space=None, engaged=frozenset(), order=None)
        near = entrances.usual(scene, creature.side)
        placement.make_way(scene, presence.enter(scene, lifted, near, by_gm=True))
        if creature.order is not None:
            text = f"The map has changed, so {creature.name}'s order is withdrawn."
            scene.whisper(Kind.NOTICE, text, controller(creature))
    waking.lull(scene, (c for c in scene if c.side not in scene.knowledge.player_sides))
