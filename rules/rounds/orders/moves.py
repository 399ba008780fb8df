"""Reading the `move` and `when` of an order."""

import re

from rules.mechanics.heights import MAX_HEIGHT
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import FRIENDLY_CUES, Actor, Creature, Cue, Heading, Move, Trigger, evolve
from rules.names import fold, quoted
from rules.refusals import Refusal, Unknown, Unreadable
from rules.rounds import naming

_WORDS = {
    "stand": Heading.STAND,
    "standup": Heading.STAND,
    "getup": Heading.STAND,
    "later": Heading.LATER,
    "stay": Heading.STAY,
    "hold": Heading.STAY,
    "none": Heading.STAY,
    "scatter": Heading.SCATTER,
    "spreadout": Heading.SCATTER,
    "takecover": Heading.COVER,
    "cover": Heading.COVER,
    "flee": Heading.FLEE,
    "runaway": Heading.FLEE,
}
_PHRASE = re.compile(
    r"(?P<back>back(?:wards?)?(?:\s+|$))?"
    r"(?:(?P<way>towards?|to|away(?:\s+from)?|from|off)(?:\s+|$))?(?P<where>.*)",
    re.IGNORECASE | re.DOTALL,
)
_VERTICAL = re.compile(
    r"(?:(?:fly|climb|go)\s+)?(?<!\S)(?P<way>up|down)\s*(?P<feet>[0-9]{1,5})(?![0-9])(?:\s*(?:feet|foot|ft\.?|'))?"
    r"|^(?P<ground>down|land)(?=$|\s+(?:at|on|to)\s)(?:\s+(?:at|on))?",
    re.IGNORECASE,
)
_CUES = (
    (Cue.REACH, r"(?:(?:comes?|moves?|gets?|steps?|is)\s+)?(?:(?:within|into|in|to)\s+)?(?:my\s+)?"
     r"(?:reach|range|melee|(?P<far>[0-9]{1,4}|[a-z-]{3,12}) ?(?:feet|foot|ft|'))(?:\s+of\s+me)?"
     r"|(?:comes?|gets?)\s+(?:close|near)|approach(?:es)?"
     r"|(?:comes?|gets?|is)\s+(?:adjacent(?:\s+to\s+me)?|next\s+to\s+me)"),
    (Cue.SIGHT, r"(?:(?:comes?|moves?|is)\s+)?(?:(?:within|into|in)\s+)?(?:sight|view)|appears?"),
    (Cue.HURT, r"(?:is|are|am|gets?)\s+(?:hurt|wounded|damaged|injured|hit)"
     r"|takes?\s+(?:any\s+)?damage"),
    (Cue.DROPS, r"(?:drops?|falls?)(?:\s+unconscious|\s+to\s+(?:0|zero)(?:\s+hp)?)?|dies"
     r"|(?:go(?:es)?|is|are|am)\s+down(?:ed)?|is\s+(?:dropped|knocked\s+out)"),
    (Cue.ATTACKS, r"(?:attacks?|shoots?|swings?)(?:\s+(?:at\s+)?(?P<whom>.+?))?"),
    (Cue.CASTS, r"(?:starts\s+)?cast(?:s|ing)?(?:\s+a\s+spell|\s+anything)?"),
    (Cue.MOVES, r"(?:starts\s+to\s+)?moves?"),
)  # fmt: skip
_FEET = {"five": 5, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "sixty": 60}
_FRIENDS = frozenset({"friend", "ally", "companion", "oneofus", "us", "ofus"})
_TARGET = ("", "it", "he", "she", "they", "him", "her", "them")
_ANYONE = frozenset(
    {"anyone", "anything", "anybody", "someone", "something", "enemy", "foe", *_TARGET}
)


def heading_named(typed: str) -> Heading | None:
    """That of a move that is a word or two, such as "stand" or "take cover"."""
    return _WORDS.get(fold(typed))


def read_move(scene: Scene, actor: Actor, creature: Creature, typed: str) -> Move | None:
    typed = typed.strip()
    vertical = _VERTICAL.search(typed)
    if vertical is None:
        if fold(typed) == "up":
            raise Unreadable('Say how far, as in move:"up 30".')
        return _across(scene, actor, creature, typed)
    height = _height(creature, vertical)
    rest = f"{typed[: vertical.start()]} {typed[vertical.end() :]}"
    rest = re.sub(r"^and\b|\band$", "", " ".join(rest.replace(",", " ").split())).strip()
    if fold(rest) in ("", "back"):
        return Move(Heading.TO, backward=bool(rest), height=height)
    move = _across(scene, actor, creature, rest)
    if move is None or move.heading not in (Heading.TO, Heading.TOWARD, Heading.AWAY):
        raise Refusal("Up and down go with a square, toward X or away from X, or stand alone.")
    return evolve(move, height=height)


def _height(creature: Creature, said: re.Match[str]) -> int:
    if said["ground"]:
        return 0
    feet = int(said["feet"])
    if not feet or feet % 5:
        raise Refusal("Go up or down by a multiple of 5 feet.")
    height = creature.height + (feet if said["way"].lower() == "up" else -feet)
    if height > MAX_HEIGHT:
        raise Refusal(f"No one can be more than {MAX_HEIGHT:,} feet up.")
    return max(0, height)


def _across(scene: Scene, actor: Actor, creature: Creature, typed: str) -> Move | None:
    if not typed.strip():
        return None
    if heading := heading_named(typed):
        if heading in (Heading.SCATTER, Heading.COVER) and scene.grid is None:
            raise Refusal(
                f'This fight has no map, so there is nowhere to {heading}. Use move:"away from …", '
                "or describe it in note: for the GM."
            )
        return Move(heading)
    phrase = _PHRASE.fullmatch(typed.strip())
    assert phrase is not None  # every part of it is optional
    way, where, backward = (phrase["way"] or "").lower(), phrase["where"], bool(phrase["back"])
    away = way.startswith(("away", "from", "off")) or (backward and not way and not where)
    if naming.is_square(scene, actor, where):
        square = naming.find_square(scene, where)
        return Move(Heading.AWAY if away else Heading.TO, square, backward=backward)
    if where:
        others = _named(scene, actor, where, typed, bare=not way and not backward)
    elif away:
        others = enemies_known(scene, actor, creature)
    else:
        raise Unreadable('Say toward whom, as in move:"toward Goblin 1".')
    ids = tuple(other.id for other in others if other.id != creature.id)
    if not ids:
        raise Refusal(f"There is no one for {creature.name} to move {way or 'from'}.")
    return Move(Heading.AWAY if away else Heading.TOWARD, targets=ids, backward=backward)


def enemies_known(scene: Scene, actor: Actor, creature: Creature) -> list[Creature]:
    return [c for c in naming.known(scene, actor) if c.side != creature.side and not is_dead(c)]


def _named(scene: Scene, actor: Actor, where: str, typed: str, bare: bool) -> list[Creature]:
    try:
        return naming.find_each(scene, actor, where)
    except Unknown:
        if not bare:
            raise
    raise Unreadable(
        f"{quoted(typed)} is not a move. Give a square such as C4, or toward X, away from X, "
        "back from X, up 30, down 30, take cover, scatter, flee, stand, stay or later."
    )


def read_trigger(
    scene: Scene, actor: Actor, creature: Creature, typed: str, targets: tuple[int, ...]
) -> Trigger | None:
    """S2. What the bot cannot watch for is left to the GM to fire."""
    words = " ".join(typed.split())
    if not words:
        return None
    phrase = re.sub(r"^((?:when|if) )?(?:I|we) (?:can )?see (.+)", r"\2 appears", words, flags=re.I)
    phrase = re.sub(
        r"^(?:(?:when|if) )?(.+) (?:is|are|am|gets?) attacked\.?$",
        r"anyone attacks \1",
        phrase,
        flags=re.I,
    )
    for cue, pattern in _CUES:
        found = re.fullmatch(
            rf"(?:(?:when|if) )?(?:(.*?) )??(?:{pattern})\.?", phrase, re.IGNORECASE
        )
        if found is None:
            continue
        far, whom = (found.groupdict().get(part) or "" for part in ("far", "whom"))
        feet = int(far) if far.isdigit() else _FEET.get(far.lower())
        subjects = _watched(scene, actor, creature, found[1] or "", targets)
        victims = _watched(scene, actor, creature, whom, targets) if whom else ()
        if subjects is not None and victims is not None and (feet or not far):
            if cue in FRIENDLY_CUES and fold(found[1] or "").endswith(("enemy", "foe")):
                subjects = tuple(c.id for c in enemies_known(scene, actor, creature))
            return Trigger(cue, words, subjects, feet=feet, victims=victims)
    return Trigger(Cue.OTHER, words)


def _watched(
    scene: Scene, actor: Actor, creature: Creature, typed: str, targets: tuple[int, ...]
) -> tuple[int, ...] | None:
    """Whom some words of a trigger stand for: () is anyone, and None no one that is known."""
    name = re.sub(r"^(an?|any|the|my) ", "", typed, flags=re.IGNORECASE)
    if fold(name) in _ANYONE:
        return targets if fold(name) in _TARGET else ()
    if fold(name) in ("i", "me"):
        return (creature.id,)
    if fold(name) in _FRIENDS:
        friends = scene.knowledge.eyes(creature.side)
        return tuple(c.id for c in friends if c.id != creature.id or "us" in fold(name)) or None
    for each in (name, naming.plural(name)):
        if named := naming.find_if_any(scene, actor, each):
            return tuple(other.id for other in named)
    return None
