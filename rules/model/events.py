"""What the rules report. Text is plain: a renderer escapes all of it."""

from enum import StrEnum

from rules.grid import Point, Space
from rules.model.film import Still
from rules.model.frozen import frozen


class Kind(StrEnum):
    # For the member who gave the command.
    REPLY = "reply"
    WARNING = "warning"
    READING = "reading"  # an order that words (`brief`) might have meant, with its key (`means`)
    # For members who must be told, though they did nothing: an Observe result, a withdrawn order.
    NOTICE = "notice"
    # The story.
    HEADING = "heading"
    ORDER = "order"
    FLAVOUR = "flavour"  # its writer's own words
    MOVE = "move"
    HIT = "hit"
    CRIT = "crit"
    MISS = "miss"
    ROLL = "roll"
    DICE = "dice"  # for the log, and not for a report
    CONTEST = "contest"
    SPELL = "spell"
    AREA = "area"  # whom an area catches
    REACTION = "reaction"
    RULING = "ruling"
    DAMAGE = "damage"
    HEALING = "healing"
    CONDITION = "condition"
    DOWN = "down"
    DEATH = "death"
    FIND = "find"  # a trap or a secret door comes to light
    NOTE = "note"
    XP = "xp"
    RECAP = "recap"
    FILM = "film"  # for nobody: it closes a command that took steps of a round
    # Turning points, on which the bot acts.
    LAST_CALL = "last call"  # send a panel to whoever may still declare
    NEW_ROUND = "new round"  # send every player a panel
    CONTACT = "contact"  # offer the GM the start of a round
    PAUSED = "paused"  # send the prompt, or the GM's plan


FALLS = (Kind.DOWN, Kind.DEATH)


@frozen
class Audience:
    everyone: bool = False
    gm: bool = False
    members: frozenset[int] = frozenset()

    def includes(self, member: int | None, gm: bool) -> bool:
        return self.everyone or (gm and self.gm) or member in self.members


EVERYONE = Audience(everyone=True)
GM_ONLY = Audience(gm=True)
NOBODY = Audience()


@frozen
class PathMark:
    squares: tuple[Point, ...]  # of the mover's top-left corner
    size: int = 1  # the side of its space
    side: str = ""


@frozen
class AttackMark:
    attacker: Space
    target: Space
    hit: bool


@frozen
class AreaMark:
    squares: frozenset[Point]
    label: str


Mark = PathMark | AttackMark | AreaMark


@frozen
class Share:
    """One victim's save or damage, where one roll falls on many. A report tells them together."""

    volley: int  # the same for all of them
    victim: str = ""  # "" for the roll itself
    result: str = ""  # the save's total, or the damage, with what bore on it
    save: str = ""  # "Dexterity save, DC 15"; "" for damage
    saved: bool = False


@frozen
class Event:
    kind: Kind
    text: str  # in full, with every die
    audience: Audience = EVERYONE
    mark: Mark | None = None  # for the round's picture
    brief: str = ""  # as a report words it, if that is shorter
    about: tuple[int, ...] = ()  # the creatures that it names
    actor: int | None = None
    target: int | None = None
    means: str = ""  # the weapon, spell or feature
    amount: int | None = None  # the damage or healing, as it was told
    share: Share | None = None
    moment: int = 0  # the still that it followed, in its command's film
    film: tuple[Still, ...] = ()
    veiled: bool = False  # it repeats the event before it, for those who may not know who did it
