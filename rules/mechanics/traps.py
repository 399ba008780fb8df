"""Traps and secret doors: finding them, and what a trap does when it is sprung."""

from collections.abc import Iterable, Iterator

from rules.grid import Edge, Point, Space, Tile, distance, doors, squares_of
from rules.grid.light import Lit
from rules.mechanics import falling, geometry, rolls
from rules.mechanics.catalogue import has
from rules.mechanics.effects import add_effect, impose
from rules.mechanics.health import deal, roll_damage
from rules.mechanics.records import IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.senses import GLOOM, is_sightless
from rules.mechanics.states import is_dead
from rules.mechanics.status import armor_class, qualifies
from rules.model import Creature, Effect, Kind, Payload, Trap, evolve

FINDER = "trap in view"  # the mark that lets its bearer try to disarm one
SECRET_DOOR_DC = 15
PASSING, SEARCHING = 10, 30  # feet within which something can be found


def under(scene: Scene, space: Space | None) -> list[Trap]:
    squares = squares_of(space) if space and scene.fight.traps else ()
    return [trap for trap in scene.fight.traps if not trap.squares.isdisjoint(squares)]


def avoided(scene: Scene, me: Creature) -> set[Point]:
    """The squares that it walks round. Monsters know their way among their own traps."""
    if not scene.fight.traps or me.side not in scene.knowledge.player_sides or me.height:
        return set()
    return {square for trap in scene.fight.traps if trap.found for square in trap.squares}


def step_on(scene: Scene, creature_id: int, forced: bool = False) -> None:
    """It has just come to where it is, and may spring a trap or notice one."""
    me = scene[creature_id]
    explores = me.side in scene.knowledge.player_sides and not me.dormant
    if (explores or forced) and not (me.height or is_dead(me)):
        for trap in under(scene, me.space):
            spring(scene, trap, scene[creature_id])
    glance(scene, scene[creature_id])


def glance(scene: Scene, me: Creature) -> None:
    """Passive Perception. In a round there is no leisure to notice a secret door."""
    explores = me.side in scene.knowledge.player_sides and not me.dormant
    doors_too = scene.fight.exploration is not None
    if explores and next(_secrets_near(scene, me, PASSING, doors_too), None):
        _find(scene, me, rolls.passive(scene, me, "Perception"), PASSING, doors_too)


def search(scene: Scene, me: Creature, total: int) -> None:
    if me.side in scene.knowledge.player_sides:
        _find(scene, me, total, SEARCHING, doors_too=True)


def _secrets_near(
    scene: Scene, me: Creature, feet: int, doors_too: bool
) -> Iterator[tuple[Trap | Edge | Space, list[Space]]]:
    grid, here = scene.fight.grid, me.space
    if grid is None or here is None or is_dead(me) or is_sightless(me):
        return
    secrets: list[tuple[Trap | Edge | Space, Iterable[Space]]] = [
        (trap, (Space(*square) for square in trap.squares))
        for trap in scene.fight.traps
        if not trap.found
    ]
    if doors_too:
        secrets += [(d.edge or d.squares[0], d.squares) for d in doors.secret(grid)]
    for secret, squares in secrets:
        if near := [square for square in squares if distance(here, square) <= feet]:
            yield secret, near


def _find(scene: Scene, me: Creature, score: int, feet: int, doors_too: bool) -> None:
    grid = scene.grid
    if grid is None or me.space is None:
        return
    in_line = grid.visible([me.space])
    seen = scene.lights.seen_by([me]) if scene.lights.matter else Lit(in_line, in_line)
    for secret, squares in list(_secrets_near(scene, me, feet, doors_too)):
        bits = sum(1 << square.y * grid.width + square.x for square in squares)
        dc = secret.find_dc if isinstance(secret, Trap) else SECRET_DOOR_DC
        if bits & seen.any and score - GLOOM * (not bits & seen.bright) >= dc:
            _reveal(scene, me, secret)


def _reveal(scene: Scene, me: Creature, secret: Trap | Edge | Space) -> None:
    grid = scene.fight.grid
    assert grid is not None
    if isinstance(secret, Trap):
        _replace(scene, secret, evolve(secret, found=True))
        what = f"a trap at {secret.where}" + f": {secret.name}" * (secret.name != "Trap")
    elif isinstance(secret, Edge):
        scene.set(grid=grid.with_edges({secret: Tile.DOOR}))
        what = f"a secret door {secret.name}"
    else:
        scene.set(grid=grid.with_tiles({secret[:2]: Tile.DOOR}))
        what = f"a secret door at {secret.name}"
    scene.tell(Kind.FIND, f"{me.name} finds {what}.", me.id)


def remove(scene: Scene, trap: Trap) -> None:
    _replace(scene, trap)


def _replace(scene: Scene, old: Trap, *new: Trap) -> None:
    scene.set(
        traps=tuple(t for trap in scene.fight.traps for t in (new if trap == old else [trap]))
    )
    mark_finders(scene)


def mark_finders(scene: Scene) -> None:
    """So that Disarm Trap is offered only while there is one to disarm."""
    known = any(trap.found for trap in scene.fight.traps)
    for creature in scene:
        able = known and creature.side in scene.knowledge.player_sides
        if able and not has(creature, FINDER):
            impose(scene, creature.id, Effect(FINDER))
        elif not able and creature.effect(FINDER):
            kept = tuple(effect for effect in creature.effects if effect.name != FINDER)
            scene.change(creature.id, effects=kept)


def spring(scene: Scene, trap: Trap, victim: Creature) -> None:
    _replace(scene, trap, *[evolve(trap, found=True)] * trap.resets)
    named = f": {trap.name}" * (trap.name != "Trap")
    scene.tell(Kind.FIND, f"{victim.name} springs a trap at {trap.where}{named}.", victim.id)
    near = geometry.near(scene, victim, trap.radius) if trap.radius else []
    for caught in (victim, *(c for c in near if geometry.has_line(scene, victim, c))):
        if trap.attack_bonus is None or _hits(scene, trap, scene[caught.id]):
            _befall(scene, trap, caught.id)
    if trap.unread:
        scene.whisper(Kind.NOTICE, f"For your ruling, {trap.name} on {victim.name}: {trap.unread}")


def _hits(scene: Scene, trap: Trap, victim: Creature) -> bool:
    die = rolls.roll(scene, evolve(victim, owner=None), "1d20", trap.name).value  # not its roll
    total = die + (trap.attack_bonus or 0)
    hit = die == 20 or (die > 1 and total >= armor_class(victim, scene.rules))
    text = f"{trap.name} → {victim.name}: {die} + {trap.attack_bonus} = {total}"
    scene.tell(Kind.HIT if hit else Kind.MISS, f"{text}, {'hit' if hit else 'miss'}", victim.id)
    return hit


def _befall(scene: Scene, trap: Trap, key: int) -> None:
    """As `payloads.land`, which needs a creature behind what lands."""
    for index, payload in enumerate(trap.payloads or (Payload(),)):
        me = scene[key]
        if is_dead(me) or not qualifies(me, payload.only, key):
            continue
        test = None
        if payload.save:
            test = rolls.save_against(scene, me, payload)
            rolls.succeeds(scene, test, f"against {trap.name}")
        saved, share = bool(test and test.success), rolls.share_taken(payload, test)
        if trap.fall and not (index or saved):
            falling.fall(scene, scene[key], trap.fall)
        if payload.damage and share:
            amounts, dice = roll_damage(scene, me, [(damage, "") for damage in payload.damage])
            harm = IncomingDamage(key, amounts, save=test, means=trap.name, dice=dice)
            if share < 1:
                harm.halve("halved")
            deal(scene, harm)
        for effect in () if saved or is_dead(scene[key]) else payload.effects:
            add_effect(scene, key, effect, quietly=has(scene[key], effect.name))
