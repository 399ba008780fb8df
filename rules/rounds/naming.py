"""Finding the creatures and squares that a member names, among those that they may know of."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.grid import Point, Space, square
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_hidden
from rules.model import Actor, Creature
from rules.names import fold, listed, pick, quoted
from rules.refusals import Ambiguous, Refusal, Unknown, UnknownCreature

_A_CROWD = 5
_MOST_NAMES = 300
_PLURALS = (
    (r"wolf$", "wolves"),
    (r"(el|dwar|thie)f$", r"\1ves"),
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
)


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    """A creature's name without its number."""
    return re.sub(r"\s+\d+$", "", name)


@lru_cache(maxsize=4096)
def plural(name: str) -> str:
    for ending, replacement in _PLURALS:
        changed, count = re.subn(ending, replacement, name, flags=re.IGNORECASE)
        if count:
            return changed.capitalize() if " " not in name else changed.title()
    return f"{name}s"


def groups(creatures: Iterable[Creature]) -> dict[str, list[Creature]]:
    """Each plural and each side, with its members."""
    found: dict[str, list[Creature]] = {}
    sides: dict[str, list[Creature]] = {}
    for creature in creatures:
        if creature.character is None:
            found.setdefault(plural(stem(creature.name)), []).append(creature)
        sides.setdefault(creature.side, []).append(creature)
    return sides | found


def roll_call(creatures: Iterable[Creature], most: int = 8, crowd: int = _A_CROWD) -> str:
    """Their names, with a crowd of one kind counted instead: Ana, Bo and 12 Zombies."""
    kinds: dict[str, list[str]] = {}
    for creature in creatures:
        kinds.setdefault(stem(creature.name), []).append(creature.name)
    names: list[str] = []
    for kind, members in kinds.items():
        names += [f"{len(members)} {plural(kind)}"] if len(members) >= crowd else members
    return listed(names, most=most)


def known(scene: Scene, viewer: Actor | None) -> list[Creature]:
    """Those in the viewer's sight, and those whom their side has met and who are not hiding."""
    seen = {creature.id for creature in scene.knowledge.known_to(viewer)}
    sides = scene.knowledge.sides_of(viewer)
    met = [scene.fight.met.get(side, frozenset()) for side in sides or scene.knowledge.player_sides]
    remembered = frozenset.union(*met) if sides else frozenset.intersection(*met)
    return [
        creature
        for creature in scene
        if (creature.id in seen or (creature.id in remembered and not is_hidden(creature)))
        and not creature.effect("dismissed")
    ]


def find(scene: Scene, actor: Actor, typed: str) -> list[Creature]:
    """The creatures that a name, a group or a comma list stands for."""
    if whole := _exactly(scene, actor, typed):
        return [whole]
    names = [name for name in typed.split(",") if name.strip()] or [""]
    if len(names) > _MOST_NAMES:
        raise Refusal(f"That list has {len(names)} names. Use at most {_MOST_NAMES}, or a group.")
    return [creature for name in names for creature in _one_name(scene, actor, name.strip())]


def find_each(scene: Scene, actor: Actor, typed: str) -> list[Creature]:
    """As `find`, with no one twice."""
    return list({creature.id: creature for creature in find(scene, actor, typed)}.values())


def find_if_any(scene: Scene, actor: Actor, typed: str) -> list[Creature]:
    try:
        return find(scene, actor, typed)
    except Refusal:
        return []


def find_one(scene: Scene, actor: Actor, typed: str) -> Creature:
    found = find_each(scene, actor, typed)
    if len(found) > 1:
        names = listed((creature.name for creature in found), "or", most=8)
        raise Ambiguous(f"{quoted(typed)} could be {names}. Name one.")
    return found[0]


def controlled(scene: Scene, actor: Actor, typed: str, option: str = "who") -> list[Creature]:
    """Those for whom the member means to act: by default, their own character."""
    if typed.strip():
        named = find_each(scene, actor, typed)
        for creature in named:
            if not actor.controls(creature):
                raise Refusal(
                    f"{creature.name} is not yours. You can act only for your own characters and "
                    "summons; the GM can act for anyone."
                )
        return named
    mine = [c for c in scene if c.owner == actor.member and c.character is not None]
    mine = mine or [c for c in scene if c.owner == actor.member and not is_dead(c)]
    if len(mine) > 1:
        names = listed((creature.name for creature in mine), "or", most=8)
        raise Ambiguous(f"You have {len(mine)} creatures here. Add {option}: to say {names}.")
    lost = [c for c in scene if c.home and c.character is not None and c.player == actor.member]
    if not mine and lost:
        raise Refusal(f"{lost[0].name} is dominated, so another gives its orders for now.")
    if not mine and actor.gm:
        raise Refusal(
            f"Say for whom, with {option}: and a creature or a group, such as {option}:goblins."
        )
    if not mine:
        raise Refusal("You have no character in this fight. Use /join to enter it.")
    return mine


def is_square(scene: Scene, actor: Actor, typed: str) -> bool:
    """Shaped like one, and not the name of a creature, such as R2."""
    return square(typed) is not None and _exactly(scene, actor, typed) is None


def find_square(scene: Scene, typed: str) -> Point:
    """A square of the map, whatever is on it."""
    if scene.grid is None:
        raise Refusal(
            f"This fight has no map, so there is no square {quoted(typed)}. "
            "Without one, creatures are only engaged or apart."
        )
    point = square(typed)
    if point is None:
        raise Unknown(f"{quoted(typed)} is not a square. Give a letter and a number, such as C4.")
    scene.grid.require(Space(*point))
    return point


def _exactly(scene: Scene, actor: Actor, typed: str) -> Creature | None:
    """A full name also finds one who is out of sight: unless it hides, or is yet to be found."""
    wanted = fold(typed)
    for creature in scene.creatures.values():
        if fold(creature.name) == wanted and not creature.effect("dismissed"):
            if not actor.gm and _is_to_be_found(scene, creature):
                return creature if creature in known(scene, actor) else None
            allowed = actor.gm or not is_hidden(creature)
            if allowed or creature.side in scene.knowledge.sides_of(actor):
                return creature
    return None


def _is_to_be_found(scene: Scene, creature: Creature) -> bool:
    """In one fight by daylight, a player may know from the GM who is round the corner."""
    dungeon = scene.fight.was_explored or not scene.fight.lighting.is_bright
    return creature.dormant and (dungeon or creature.side in scene.knowledge.player_sides)


def _one_name(scene: Scene, actor: Actor, typed: str) -> list[Creature]:
    if creature := _exactly(scene, actor, typed):
        return [creature]
    candidates, wanted = known(scene, actor), fold(typed)
    if wanted in ("me", "self", "myself"):
        return controlled(scene, actor, "")
    everyone = {"all": candidates, "everyone": candidates}
    monsters = {"monsters": [c for c in candidates if c.owner is None]}
    for name, members in (everyone | monsters | groups(candidates)).items():
        if members and wanted == fold(name):
            return members
    if regular := [c for c in candidates if fold(f"{stem(c.name)}s") == wanted]:
        return regular  # "wolfs"
    living = [c for c in candidates if not is_dead(c) and fold(stem(c.name)) == wanted]
    if len(living) == 1:
        return living
    try:
        return [pick(typed, {creature.name: creature for creature in candidates}, "creature")]
    except Unknown as unknown:
        raise UnknownCreature(str(unknown)) from None
