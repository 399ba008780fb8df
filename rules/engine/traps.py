"""The GM laying traps, listing them and taking them away."""

from rules.engine.map_editing import squares_in
from rules.grid import Space
from rules.mechanics import traps
from rules.mechanics.condition_names import shown_as
from rules.mechanics.scene import Scene
from rules.model import Actor, Kind, Payload, Trap, evolve
from rules.model.commands import ListTraps, RemoveTrap, SetTrap
from rules.names import listed
from rules.refusals import Refusal

MAX_TRAPS = 50
MAX_SQUARES = 100


def set_trap(scene: Scene, actor: Actor, command: SetTrap) -> None:
    from rules.content.traps import read_trap  # most fights never need the homebrew reader

    named = squares_in(scene, command.squares)
    assert scene.fight.grid is not None
    grid = scene.fight.grid
    squares = frozenset(s for s in named if grid.fits(Space(*s)) or grid.tile(*s) in "+S")
    if not squares:
        raise Refusal("That is all wall. Lay a trap where someone can step.")
    if len(squares) > MAX_SQUARES:
        raise Refusal(f"A trap covers at most {MAX_SQUARES} squares, and that is {len(squares):,}.")
    others = tuple(trap for trap in scene.fight.traps if trap.squares != squares)
    if len(others) >= MAX_TRAPS:
        raise Refusal(f"A map holds at most {MAX_TRAPS} traps. Take one away with remove:true.")
    read, assumed = read_trap(command.text, scene.ruleset)
    trap = evolve(read, squares=squares)
    lead = "Laid" if len(others) == len(scene.fight.traps) else "Laid in place of the last"
    scene.set(traps=(*others, trap))
    traps.mark_finders(scene)
    scene.whisper(Kind.REPLY, f"{lead}: {_described(scene, trap)}", actor.audience)
    if assumed:
        scene.whisper(Kind.REPLY, f"Assumed: {' '.join(assumed)}", actor.audience)


def remove_trap(scene: Scene, actor: Actor, command: RemoveTrap) -> None:
    squares = squares_in(scene, command.squares)
    if not (there := [trap for trap in scene.fight.traps if not trap.squares.isdisjoint(squares)]):
        raise Refusal("There is no trap there. /map trap by itself lists them.")
    for trap in there:
        traps.remove(scene, trap)
        scene.whisper(Kind.REPLY, f"Removed: {trap.name} at {trap.where}.", actor.audience)


def list_traps(scene: Scene, actor: Actor, command: ListTraps) -> None:
    lines = [_described(scene, trap) for trap in scene.fight.traps]
    for line in lines or ["There are no traps. Lay one with /map trap at: text:."]:
        scene.whisper(Kind.REPLY, line, actor.audience)


def _described(scene: Scene, trap: Trap) -> str:
    state = "found" if trap.found else f"hidden, DC {trap.find_dc} to find"
    lines = [f"{trap.name} at {trap.where}: {state}, DC {trap.disarm_dc} to disarm."]
    parts = [f"+{trap.attack_bonus} to hit"] * (trap.attack_bonus is not None)
    parts += [f"on all within {trap.radius} feet"] * bool(trap.radius)
    payloads = trap.payloads or [Payload()] * bool(trap.fall)
    parts += (_outcome(scene, each, 0 if n else trap.fall) for n, each in enumerate(payloads))
    once = "It resets." if trap.resets else "It springs once."
    lines.append(f"Played: {'; '.join(parts)}. {once}" if parts else f"Nothing is played. {once}")
    return "\n".join([*lines, *[f"For your ruling: {trap.unread}"] * bool(trap.unread)])


def _outcome(scene: Scene, payload: Payload, fall: int) -> str:
    results = [f"a fall of {fall} feet"] * bool(fall)
    results += (" ".join(filter(None, (d.dice, d.type, "damage"))) for d in payload.damage)
    for effect in payload.effects:
        lasts = f" for {effect.rounds} rounds" if effect.rounds else ""
        results += [] if fall and effect.name == "prone" else [shown_as(scene, effect.name) + lasts]
    if (save := payload.save) is None:
        return listed(results)
    half = " (half damage on a success)" * save.half
    return f"DC {save.dc} {save.ability} save, or {listed(results)}{half}"
