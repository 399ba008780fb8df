"""Reading the `move` and `when` of an order."""

import re

from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import Actor, Creature, Cue, Heading, Move, Trigger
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
}
_PHRASE = re.compile(
    r"(?P<back>back(?:wards?)?(?:\s+|$))?"
    r"(?:(?P<way>towards?|to|away(?:\s+from)?|from|off)(?:\s+|$))?(?P<where>.*)",
    re.IGNORECASE | re.DOTALL,
)
_CUES = (
    (Cue.REACH, r"(?:(?:comes?|moves?|gets?|steps?|is)\s+)?(?:(?:within|into|in)\s+)?(?:my\s+)?"
     r"(?:reach|range|melee|(?:5|five) ?(?:feet|ft))"
     r"|(?:comes?|gets?)\s+(?:close|near)|approach(?:es)?"),
    (Cue.SIGHT, r"(?:(?:comes?|moves?|is)\s+)?(?:(?:within|into|in)\s+)?(?:sight|view)|appears?"),
    (Cue.ATTACKS, r"attacks?"),
    (Cue.CASTS, r"casts?(?:\s+a\s+spell)?"),
)  # fmt: skip
_TARGET = ("", "it", "he", "she", "they", "him", "her", "them")
_ANYONE = frozenset(
    {"anyone", "anything", "anybody", "someone", "something", "enemy", "foe", *_TARGET}
)


def read_move(scene: Scene, actor: Actor, creature: Creature, typed: str) -> Move | None:
    if not typed.strip():
        return None
    if fold(typed) in _WORDS:
        return Move(_WORDS[fold(typed)])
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
        "back from X, stand, stay or later."
    )


def read_trigger(
    scene: Scene, actor: Actor, typed: str, targets: tuple[int, ...]
) -> Trigger | None:
    """S2. What the bot cannot watch for is left to the GM to fire."""
    words = " ".join(typed.split())
    if not words:
        return None
    phrase = re.sub(r"^((?:when|if) )?(?:I|we) (?:can )?see (.+)", r"\2 appears", words, flags=re.I)
    for cue, pattern in _CUES:
        found = re.fullmatch(
            rf"(?:(?:when|if) )?(?:(.*?) )??(?:{pattern})\.?", phrase, re.IGNORECASE
        )
        if found is None:
            continue
        subject = re.sub(r"^(an?|any|the) ", "", found[1] or "", flags=re.IGNORECASE)
        if fold(subject) in _ANYONE:
            return Trigger(cue, words, targets if fold(subject) in _TARGET else ())
        for name in (subject, naming.plural(subject)):
            if subjects := naming.find_if_any(scene, actor, name):
                return Trigger(cue, words, tuple(subject.id for subject in subjects))
    return Trigger(Cue.OTHER, words)
