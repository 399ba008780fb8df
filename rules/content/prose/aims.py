"""Whom an action can reach: its attack line, its area and its choice of targets."""

from collections.abc import Callable

from rules.content.prose.reading import Reading
from rules.content.prose.words import (
    COUNT,
    CREATURE_TYPES,
    DICE,
    FEET,
    HURT,
    SIZE,
    count_of,
    find,
    named_in,
    size_named,
)
from rules.grid import Shape
from rules.model import Area, Circumstance, Only, Rider, Size, Source, Tag

_ATTACK = (
    r"^(?:[\w ]{1,30}\. )?(?P<kind>(?:(?:melee|ranged|or|weapon|spell|magic) ){1,6})attack ?[:.,]? "
    r"(?P<bonus>[+-]? ?\d{1,2})(?!\d)(?: to hit)?(?P<aim>.{0,250}?)"
    rf"(?:\bhit ?: ?|\. hit[.,]? |(?:[.,]|(?<=feet)) (?={HURT})| (?=\d{{1,4}} ?\({DICE}\))|$)"
)
# What an attack line may say besides, that changes its rolls. Shillelagh sees to its own bonus.
_PROVISO = (
    r"\((?![^()]*shillelagh)[^()]*(?:advantage|[+-]\d)[^()]*\)|^ ?(?:\+|plus) [^,]+"
    r"|\b(?:up to \w+|two|three|four|all|each|every) (?:\w+ )?(?:targets?|creatures?)\b"
    r"|[^.]*\bDC \d[^.]*"
)
_POINT = rf"(?:point|centered on)[^.]{{0,60}}? within {FEET}"
# Limits on who is caught. Nearly every foe is within the first, but not the second.
_ITS_KIN = r"each (?:non-\w+ (?:and non-\w+ )?creature|creature (?:with blood|that isn't an? \w+))"
_UNSEEN_LIMIT = r"each creature [^.]{0,60}that (?:has|doesn't have|is below) "
_TWO_AREAS = r"each creature [^.]{1,80} and each creature"
_USUAL_REACH = 5
_USUAL_RANGE = 30
IN_A_SPACE = 4  # as many as could share a Large creature's space


def read_attack_line(
    reading: Reading, text: str, known: Callable[[str], Circumstance | None]
) -> str | None:
    """Reads as far as `Hit:` and returns the rest, or None if the text is not an attack."""
    line = find(_ATTACK, text)
    if not line:
        return None
    kind, aim = line["kind"].lower(), line["aim"]
    reach = find(r"reach(?::| of)? (\d{1,3})", aim)
    distance = find(r"ranged?(?::| of)? (\d{1,4})(?:(?: feet)? ?/ ?(\d{1,4}))?", aim)
    if not (reach or distance):  # some books give the feet alone
        bare = find(r"^,? (\d{1,3})(?:/(\d{1,4}))? feet", aim)
        reach, distance = (bare, None) if "ranged" not in kind else (None, bare)
    elif not reach and "melee" in kind:
        reach = find(r"^,? (\d{1,3}) feet", aim)
    if reach or ("melee" in kind and not distance):
        # A swarm's reach of 0 means next to it, since no two creatures share a space here.
        reading.set(reach=max(_USUAL_REACH, int(reach[1]) if reach else 0))
    if distance:
        reading.set(range=max(_USUAL_REACH, int(distance[1])), long_range=int(distance[2] or 0))
    elif not reading.action.reach:
        reading.set(range=_USUAL_RANGE)
        reading.unread.append("The attack's range is not given")
    if (edge := find(r"\(with advantage ([^()]{1,100})\)", aim)) and (given := known(edge[1])):
        reading.riders.append(Rider(given, advantage=True))
        aim = aim.replace(edge[0], "")
    if proviso := find(_PROVISO, aim):
        reading.unread.append(f"The attack has “{proviso[0].strip('() ,')}”")
    if grounded := find(r"(?:in contact with|touching) the ground", aim):
        reading.aside(f"It is only for one {grounded[0]}")
    reading.set(attack_bonus=int(line["bonus"].replace(" ", "")), only=only_in(aim))
    if "spell" in kind:
        reading.set(tags=frozenset({Tag.MAGICAL}))
    else:
        reading.set(source=Source.WEAPON)
    return text[line.end() :]


def read_aim(reading: Reading, words: str) -> bool:
    """Reads who must save from the words before the save, or returns False if they do not say."""
    point = find(_POINT, words)
    if area := _area(words, point is not None):
        reading.set(area=area, range=int(point[1]) if point else 0)
        if find(r"choice|hostile|each enemy|one or more", words):
            reading.set(tags=frozenset({Tag.SELECTIVE}))
    elif distance := find(rf"within {FEET}", words):
        several = find(rf"(?:up to|targets|creates) ({COUNT})", words)
        if find(r"each creature in (?:that|the) area", words):
            return False  # of a shape that was not understood
        reading.set(range=int(distance[1]), targets=count_of(several[1]) if several else 1)
    elif find(r"each creature in [^.]{1,40} space|creatures grappled", words):
        reading.set(reach=_USUAL_REACH, targets=IN_A_SPACE)
    elif find(r"grappl|touches|kisses|^(?:a|one) creature in [^.]{1,40} space", words):
        reading.set(reach=_USUAL_REACH)
    else:
        return False
    reading.set(only=only_in(words))
    if reading.action.area and (kin := find(_ITS_KIN, words)) and not only_in(kin[0]):
        reading.aside(f"It is only for {kin[0].strip().lower()}: undo it on any other")
    return not (reading.action.area and find(f"{_UNSEEN_LIMIT}|{_TWO_AREAS}", words))


def only_in(words: str) -> Only | None:
    """The restriction in words such as `one Large or smaller creature that isn't undead`."""
    size = find(rf"({SIZE}) or smaller", words)
    wanted = find(r"\b(?:one|each|every|any|is an?) (\w{3,12}(?: (?:or|and) \w{3,12})?)", words)
    wanted = wanted or find(r"(?:^|\. )(\w{3,12}s(?: (?:or|and) \w{3,12}s)?) within", words)
    barred = find(r"(?:non-|other than |isn't |is not )((?:\w{1,12},? ?){1,6})", words)
    states = named_in(words, ("grappled", "charmed", "prone", "frightened"))
    if find(r"is grappling", words):
        states = ("grappled",)
    if find(r"grappled by [^,]{1,40}, incapacitated, or restrained", words):
        willing = ("charmed",) if find(r"\bwilling\b", words) else ()
        states = ("grappled", "incapacitated", "restrained", *willing)
    elif find(r"is grappled, incapacitated, or restrained", words):
        states = ("grappled", "incapacitated", "restrained", "charmed")
    elif said := find(
        r"\b(?:one|an?|each) (stunned|paralyzed|restrained|unconscious|incapacitated) ", words
    ):
        states = (said[1].lower(),)
    if find(r"not grappled|no creature grappled", words):
        states = ()
    unliving = ("construct", "undead") if find(r"\bliving\b", words) else ()
    only = Only(
        largest=size_named(size[1]) if size else Size.GARGANTUAN,
        types=named_in(wanted[1], CREATURE_TYPES) if wanted else (),
        except_types=named_in(barred[1], CREATURE_TYPES) if barred else unliving,
        having=states,
        held=bool(states and find(r"(?:grappled|charmed) by|is grappling", words)),
    )
    return None if only == Only() else only


def _area(words: str, at_a_point: bool) -> Area | None:
    if find(r"\bline\b(?! of sight)|\d-foot-wide (?:stream|jet|beam)", words) and (
        length := find(rf"{FEET}(?![ -]wide)", words)
    ):
        width = find(rf"{FEET}[ -]wide", words)
        return Area(Shape.LINE, int(length[1]), max(5, int(width[1])) if width else 5)
    if solid := find(rf"{FEET}[ -](?:long )?(cone|cube)", words):
        return Area(Shape(solid[2].lower()), int(solid[1]))
    everyone = (
        r"(?:\b(?:each|every|everything|any|all|one or more)|(?:^|\. )(?:creatures|humanoids"
        r"|enemies|those)) [^.]{0,80}?within "
    )
    radius = find(rf"{FEET}[ -](?:radius|sphere|emanation)", words) or find(everyone + FEET, words)
    if radius and (at_a_point or not find(r"each of which", words)):
        return Area(Shape.SPHERE, int(radius[1]))
    return None
