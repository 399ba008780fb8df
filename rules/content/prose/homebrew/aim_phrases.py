"""The phrases that say whom something reaches: its targets, its area, and how long that lasts."""

import re

from rules.content.prose.homebrew.draft import Draft, Moment, Person, Table, merged, need
from rules.content.prose.homebrew.flavour import PLAIN_WORD
from rules.content.prose.homebrew.grammar import IT, TYPE, Phrasebook, Role, Said, several
from rules.content.prose.words import CONDITION, COUNT, CREATURE_TYPES, SIZE, count_of, named_in
from rules.packs.triggers import Cause
from rules.terms import Tag

_ANY_NUMBER = 100
_FEET = r"\d{1,4} feet"
_TALL = rf"{_FEET} (?:high|tall)"
SHAPE = (
    rf"(?:(?:{_TALL},? )?{_FEET} radius(?:,? {_TALL})?(?: (?:sphere|cylinder|circle|area|burst))?"
    rf"|(?:{_TALL} )?(?:sphere|cylinder|circle) (?:with a|of) (?:{_FEET} radius|radius of {_FEET})"
    rf"|cylinder that is {_FEET} (?:tall|high) with a {_FEET} radius"
    rf"|(?:cylind\w+|sphere|spherical|circle|circular)(?: area)?(?: that is)? "
    rf"(?:{_TALL} and )?{_FEET} (?:in radius|in diameter|wide|across)(?:,? and {_TALL})?"
    rf"|{_FEET} (?:diameter (?:sphere|circle)|cone|cube|square|sphere|emanation)"
    rf"|(?:cube|square) {_FEET} on (?:a|each) side"
    rf"|(?:{_FEET} wide,? (?:and |by )?)?{_FEET}(?: long)?(?:,? (?:and |by )?{_FEET} wide)? line"
    rf"(?: that is {_FEET} wide)?|\d{{1,2}} by {_FEET} line"
    rf"|line(?: of(?: [a-z,-]{{1,15}}){{1,4}}?)?(?: that is)? (?:{_FEET} long and {_FEET} wide"
    rf"|{_FEET} wide and {_FEET} long|{_FEET} long)"
    rf"|wall(?: of [a-z]{{3,15}})?(?: that is)? "
    rf"(?:up to )?{_FEET} long, {_TALL},? and {_FEET} thick)"
)
_SEEN = r"(?:(?:that |whom |which )?you can see(?: or hear)?)"
_CHOSEN = r"(?:of your (?:choice|choosing)|(?:that )?you (?:choose|designate|specify))"
_NEAR = (
    r"(?:(?:with)?in (?:the spell's )?range|within (?:your )?reach|(?:that )?you can "
    rf"(?:see and )?(?:reach|touch)|within {_FEET}(?: of you(?:rself)?|(?! of)))"
)
POINT = (
    rf"(?:an?|that|the|the chosen|the target) (?:unoccupied )?(?:point|spot|location|space)"
    rf"(?: (?:{_SEEN}|{_CHOSEN}|{_NEAR}|on the ground|in space)){{0,4}}"
)
_PLACED = (
    rf"(?:,? (?:(?:centered|centred) (?:there|(?:on|at|around) (?:you(?:rself)?|{POINT}))"
    rf"|(?:originating|extending|emanating|starting) from (?:you|{POINT})|(?:at|around) {POINT}"
    rf"|around you|in front of you|in (?:a|the) direction {_CHOSEN}|{_NEAR}|{_SEEN}"
    r"|on (?:the )?ground)){0,3}"
)
_AREA = rf"(?:(?:an?|the) )?{SHAPE}{_PLACED}"
#: What a spell has made. Whether the text has spoken of it is for `_is_known` to say.
_THING = rf"(?:the|that|this|its)(?: {PLAIN_WORD}){{1,3}}?"
_AREAS = r"space|area|sphere|cone|cube|line|cylinder|radius|emanation|square|zone|blast|wall|cloud"
_THERE = (
    rf"(?:(?:the|that|this|its) (?:[a-z]{{3,12}}'s |affected )?(?:{_AREAS})"
    rf"(?: of (?:effect|{_THING}))?|{_THING})"
)
_KIND = (
    rf"(?:(?:willing|unwilling|visible|non-?{TYPE}|living|hostile|friendly|allied|"
    rf"other|different|{SIZE} or smaller) ){{0,2}}"
)
_NOUN = (
    rf"(?:{several(f'{TYPE}s?')}(?: creatures?)?|creatures?|targets?|all(?:y|ies)|enem(?:y|ies)"
    r"|foes?)"
)
_HEARS = r"(?:that|who) can (?:see|hear|understand)(?: (?:and|or) (?:see|hear|understand))? you"
_NOT_A = rf"(?:that (?:isn't|aren't)|other than|except) {several(f'(?:an? )?{TYPE}s?')}"
_WHICH = (
    rf"(?:,? (?:(?:or|and) (?:an )?objects?|"
    rf"{_SEEN}|{_CHOSEN}|\(?(?:other than|except) you(?:rself)?\)?"
    r"|\(?including yourself\)?"
    rf"|(?:and )?{_HEARS}|{_NOT_A}))"
)
CREATURES = (
    rf"(?:an?|another|a single|(?:up to )?{COUNT}|any number of) {_KIND}{_NOUN}"
    rf"(?:{_WHICH}| (?:that is |that are )?{_NEAR}| (?:that )?you (?:try to )?touch){{0,5}}"
)
_EVERYONE = rf"(?:(?:each|every|any|all|an?) )?{_KIND}{_NOUN}{_WHICH}{{0,3}}"
_INSIDE = rf"(?:there|(?:in|inside|within) (?:{_FEET} of )?(?:it|{_THERE}))"
_COMING = (
    rf"(?:(?:enters?|moves? into)(?: {_THERE}| it| them|(?= on| for))"
    r"(?: for the first time)?(?: (?:on|during) (?:a|its|their) turn)?"
    rf"|(?:starts?|ends?|begins?) (?:its?|their) turns? {_INSIDE}"
    rf"|is (?:completely )?{_INSIDE} at the (?:start|end) of its turn)"
)
_ENTERS = rf"{_COMING}(?:,? or (?:when it |that )?{_COMING})?"

phrase = Phrasebook(Role.AIM)


def area_in(words: str) -> Table:
    feet = [int(n) for n in re.findall(r"(\d+)(?= feet(?! high| tall)| by)", words)]
    if re.search(r"\b(?:line|wall)\b", words):
        width = max(5, min(feet)) if len(feet) > 1 else 5
        return {"shape": "line", "size": max(feet)} | ({"width": width} if width != 5 else {})
    size = max(5, feet[0] // 2) if re.search("diameter|wide|across", words) else feet[0]
    if re.search("cylind|high|tall", words):
        return {"shape": "cylinder", "size": size}
    shape = "cone" if "cone" in words else "cube" if re.search("cube|square", words) else "sphere"
    return {"shape": shape, "size": size}


def eligible_in(words: str) -> Table:
    only: Table = {}
    if barred := re.search(rf"{_NOT_A}|non-?{TYPE}", words):
        only["except_types"] = types_in(barred[0].removeprefix("non"))
        words = words.replace(barred[0], "")
    if types := types_in(words):
        only["types"] = types
    if size := re.search(rf"({SIZE}) or smaller", words):
        only["largest"] = size[1]
    if "living" in words:
        only["except_types"] = sorted({"construct", "undead", *only.get("except_types", ())})
    return only


def types_in(words: str) -> list[str]:
    return list(named_in(words.replace("ities", "ity"), CREATURE_TYPES))


def tag(moment: Moment, added: Tag) -> None:
    moment.fields["tags"] = sorted({*moment.fields.get("tags", ()), added})


def _aimed(draft: Draft) -> Moment:
    moment = draft.acting()
    need(moment.kind in ("spell", "action"))
    return moment


def _reach(moment: Moment, words: str) -> None:
    if feet := re.search(r"within (\d+) feet", words):
        stated = moment.fields.get("range", "self")
        need(stated in ("self", int(feet[1])))
        moment.fields["range"] = int(feet[1])
    elif re.search(r"touch|reach", words) and moment.fields.get("range", "self") == "self":
        moment.fields["range"] = "touch"


def _narrow(draft: Draft, moment: Moment, words: str) -> None:
    moment.only = merged(moment.only, eligible_in(words))
    if hears := re.search(_HEARS, words):
        draft.now.asides.append(f"It affects only a creature {hears[0]}.")
    if (
        "area" not in moment.fields
        and re.search(r"other than you|^another", words)
        and not draft.casting
    ):
        draft.assume("The bot does not stop its user from choosing itself.")
    draft.now.subject = Person.IT


def _cover(draft: Draft, area: Table) -> Moment:
    moment = _aimed(draft)
    need(not moment.fields.get("attack") and Tag.REPEATS not in moment.fields.get("tags", ()))
    if "targets" in moment.fields:  # they are picked from among those in it
        tag(moment, Tag.SELECTIVE)
    stated = moment.fields.get("area")
    if (moment.notes or moment.unread) and not moment.landings and "zone" not in draft.entry.fields:
        stated = stated if stated and stated["size"] == area["size"] else None  # that was scenery
    earlier = [each for each in moment.landings if each not in draft.now.landed]
    need(stated["size"] == area["size"] if stated else all("to" in e.fields for e in earlier))
    moment.fields["area"] = area | (stated or {})
    return moment


def _is_known(draft: Draft, said: Said, words: str) -> bool:
    """Whether "the vines" are the area, as against "the water" that some of it may hold."""
    earlier = " ".join([draft.title, *draft.here.said, said.string[: said.start()]]).lower()
    nouns = re.findall(rf"\b(?:the|that|this|its) (?:{PLAIN_WORD} )?({PLAIN_WORD})", words)
    return bool(re.search(rf"\b(?:{_AREAS}|it|there)\b", words)) or any(
        noun[:4] in earlier for noun in nouns
    )


def _only_self(moment: Moment) -> bool:
    return all("to" in landing.fields for landing in moment.landings)


def _place(draft: Draft, words: str) -> None:
    shape = re.search(SHAPE, words)
    assert shape
    moment, placed = _cover(draft, area_in(shape[0])), words[shape.end() :]
    if re.search(r"(?:on|at|around|from) you|front of you", placed) or "emanation" in shape[0]:
        moment.fields["range"] = "self"
    _reach(moment, placed)


def choose(draft: Draft, words: str) -> None:
    """Some number of creatures. A bare "a creature" may be the one that is meant already."""
    bare = re.fullmatch(rf"an? {_NOUN}", words)
    if bare and (draft.moment is None or draft.moment.landings or "area" in draft.moment.fields):
        need(not types_in(words) or (draft.moment and draft.moment.only == eligible_in(words)))
        draft.now.subject = Person.IT
        return
    moment = _aimed(draft)
    need("area" not in moment.fields and _only_self(moment))
    need(draft.now.subject is not Person.IT or moment.only in ({}, eligible_in(words)))
    count = re.match(rf"(?:up to )?({COUNT})", words)
    targets = _ANY_NUMBER if words.startswith("any") else count_of(count[1]) if count else 1
    if targets > 1:
        need(moment.fields.setdefault("targets", targets) == targets)
    _reach(moment, words)
    _narrow(draft, moment, words)


@phrase(rf"(?:(?:choose|target|select|pick|point at) )?({CREATURES})")
def _creatures(draft: Draft, said: Said) -> None:
    choose(draft, said[1])


@phrase(rf"touch(?:es)? ({CREATURES})")
def _touch(draft: Draft, said: Said) -> None:
    _reach(_aimed(draft), "touch")
    choose(draft, said[1])


@phrase(rf"(?:you|yourself) or ({CREATURES})")
def _you_or_another(draft: Draft, said: Said) -> None:
    choose(draft, said[1])


@phrase(r"the target and (?:each|all|every) (?:other )?creatures? within (\d\d?) feet of it")
def _and_those_near_it(draft: Draft, said: Said) -> None:
    if draft.casting and draft.resumed().fields.get("attack"):
        # An attack has one target, so the burst follows it as a trigger of whoever knows the spell.
        need(re.search(r"\bhit or miss\b", f"{draft.previous} {said.string[: said.start()]}"))
        burst = {"on": Cause.ATTACKS, "when": [{"action": draft.title}], "around": "other"}
        draft.open(Moment("trigger", burst | {"within": int(said[1])}), draft.entry)
    else:
        _cover(draft, {"shape": "sphere", "size": int(said[1])})
    draft.now.subject = Person.IT


@phrase(rf"hit or miss, {_THING}(?=,|$| and )", Role.LIMIT)
def _hit_or_miss(draft: Draft, said: Said) -> None:
    need(draft.here.fields.get("attack"))
    need(said.end() == len(said.string) or "the target and" in said.string)
    draft.lost = True  # or what follows would need a hit


@phrase(rf"if an? creature is (?:with)?in ({_THERE})(?=,)")
def _if_one_is_there(draft: Draft, said: Said) -> None:
    need("area" in draft.here.fields and not draft.lasts and _is_known(draft, said, said[1]))
    draft.now.subject = Person.IT


@phrase(r"the (?:willing )?(?:creature|target) (?:that )?you touch")
def _touched(draft: Draft, said: Said) -> None:
    choose(draft, "one creature you touch")


@phrase(
    rf"(?:choose )?(?:one creature{_WHICH}? within range, or choose |one or )two creatures"
    rf"{_WHICH}? within range that are within (\d\d?) feet of each other"
)
def _a_pair(draft: Draft, said: Said) -> None:
    choose(draft, "two creatures")
    draft.here.fields["together"] = int(said[1])


@phrase(
    r"(?:the|all) (?:\w{3,12}s) must be within (\d{1,3}) feet of (?:each other|one another)"
    r"(?: when you target them)?",
    Role.LIMIT,
)
def _together(draft: Draft, said: Said) -> None:
    need(draft.casting and "targets" in draft.casting.fields)
    draft.entry.fields["together"] = int(said[1])


@phrase(rf"(?:(?:with)?in )?{_AREA}")
def _area(draft: Draft, said: Said) -> None:
    # "Ten 5-foot squares" and "bright light in a 10-foot radius" are not its area.
    need(not re.search(rf"(?:{COUNT}|(?:bright|dim) light(?: in)?) $", said.string[: said.start()]))
    _place(draft, said[0])


@phrase(rf"(?:choose )?{POINT}")
def _point(draft: Draft, said: Said) -> None:
    _reach(_aimed(draft), said[0])


@phrase(rf"(?:range:? |(?<=action, ))({_FEET})(?=[,:;]| dc| \w{{3}} save|$)")
def _range(draft: Draft, said: Said) -> None:
    _reach(_aimed(draft), f"within {said[1]}")


@phrase(
    rf"({_EVERYONE}) (?:that is |that are |caught |standing )?(?:completely |wholly |entirely )?"
    r"(?:(?:in|within|inside) "
    rf"(?:({_AREA})|({_THERE}|it)|(\d{{1,3}}) feet(?: of (you|{POINT}|{IT}|{_THING}))?|range))"
    rf"({_WHICH}{{0,2}})"
    r"(?: when (?:you cast (?:the|this) spell|the spell is cast|it is created|it appears))?"
)
def _everyone(draft: Draft, said: Said) -> None:
    who = said[1] + said[6]
    need(said[2] or said[3] or not re.match("an? ", who))
    if not re.match(r"(?:each|every|any|all|an?) ", who):  # or it may be "five falling creatures"
        need(re.search(r"s\b|undead|fey", said[1]))
        need(re.search(r"(?:^|, |\b(?:and|to|caus\w+|forc\w+) )$", said.string[: said.start()]))
    choosy = re.search(r"choice|choos|hostile|enem|foe|friendly|\ball(?:y|ies|ied)", who)
    if draft.moment and draft.moment.kind == "trigger":
        _around_the_bearer(draft, said, who)
        return
    # With no action in hand, it is an aura.
    need(draft.moment or re.match(r" (?:must|takes?|makes?)\b", said.string[said.end() :]))
    moment = _aimed(draft)
    if said[2]:
        _place(draft, said[2])
    elif said[3]:
        need(_is_known(draft, said, said[3]))
        if "area" not in moment.fields:
            need((moment.notes or moment.unread) and moment.fields.get("range") != "self")
            need(not moment.landings)
            moment.fields["targets"] = _ANY_NUMBER
            draft.assume("The bot cannot draw its area, so an order names those who are in it.")
    elif said[5] and said[5] != "you":
        need(re.match(rf"{POINT}|{IT}$", said[5]) or _is_known(draft, said, said[5]))
        need(moment.fields.get("range") != "self")
        _reach(_cover(draft, {"shape": "sphere", "size": int(said[4])}), said[5])
    else:
        need(said[5] or not said[4] or moment.fields.get("range", "self") in ("self", int(said[4])))
        size = int(said[4]) if said[4] else moment.fields.get("range")
        need(isinstance(size, int))
        _cover(draft, {"shape": "sphere", "size": size}).fields["range"] = "self"
    if choosy:
        tag(moment, Tag.SELECTIVE)
    _narrow(draft, moment, who)


def _around_the_bearer(draft: Draft, said: Said, who: str) -> None:
    moment = draft.here
    need(said[4] and said[5] in (None, "you") and not moment.landings)
    need(moment.actor is Person.YOU and not re.search("choice|choos|see", who))
    moment.fields["within"] = int(said[4])
    if side := re.search(r"(hostile|enem|foe)|friendly|\ball(?:y|ies|ied)", who):
        moment.fields["among"] = {"side": "enemy" if side[1] else "ally"}
    _narrow(draft, moment, who)


def zone_of(draft: Draft) -> Table:
    need(draft.casting and "area" in draft.casting.fields and draft.lasts)
    zone: Table = draft.entry.fields.setdefault("zone", {"lingers": False})
    aim = draft.casting.fields if draft.casting else {}
    if aim.get("range") == "self" and aim["area"]["shape"] == "sphere":
        zone["follows"] = True
    return zone


@phrase(
    rf"(?:(?:when(?:ever)?|if|the first time) (?:an? creature|any creature|it)"
    rf"|(?:(?:an?|any|each|every) creature|creatures)(?P<others> (?:except|other than) you)? "
    rf"(?:that|who)) {_ENTERS}",
    Role.TRIGGER,
)
def _lingering(draft: Draft, said: Said) -> None:
    need(draft.zone is None and draft.casting and draft.resumed())
    assert draft.casting
    need(_is_known(draft, said, said[0]))
    if near := re.search(r"within (\d+) feet of", said[0]):
        # What they are near to is taken for a point, so it must fit in one square.
        need(draft.casting.fields.get("area", {"size": 5})["size"] == 5 and not draft.here.landings)
        need(isinstance(draft.casting.fields.get("range"), int))
        draft.casting.fields["area"] = {"shape": "sphere", "size": int(near[1])}
    zone_of(draft).pop("lingers", None)
    draft.now.asides += ["Its area does not affect its caster."] * bool(said["others"])
    if not re.search("enters|moves into", said[0]) or " ends " in said[0]:
        draft.assume("Its area works on whoever enters it, or starts a turn there.")
    draft.moment = draft.zone = Moment("zone", only=draft.casting.only)
    draft.now.subject = Person.IT


@phrase(
    rf"an? creature (?:must )?also makes? (?:that|this|the) (?:\w{{3}} )?save"
    r"(?: and takes (?:the )?damage)? "
    r"(?:when|if) "
    rf"(?:the \w{{1,12}} moves into its space and when )?it (?:{_ENTERS})",
    Role.DEED,
)
def _again_on_entering(draft: Draft, said: Said) -> None:
    need(draft.here is draft.casting and draft.here.saving)
    zone_of(draft).pop("lingers", None)


@phrase(
    r"(?:on (?:each of )?your (?:later )?turns(?: after you cast (?:this|the) spell)?, )?"
    r"(?:as an? (?:magic )?(bonus action|action), you can|you can (?:use|take) (?:an?|your) "
    r"(?:magic )?(bonus action|action)"
    r"(?: on (?:your )?later turns)? to) move (?:it|the [a-z]{3,12}) (?:up to )?(\d{1,3}) feet"
    r"(?: in any direction| along the ground)?",
    Role.DEED,
)
def _moving_the_area(draft: Draft, said: Said) -> None:
    need(
        draft.casting
        and not draft.casting.fields.get("attack")
        and "again" not in draft.entry.fields
    )
    zone_of(draft)["moves"] = int(said[3])
    draft.entry.fields["again"] = said[1] or said[2]


@phrase(
    r"the [a-z]{3,12} moves (\d\d?) feet away from you at the start of each of your turns"
    r"(?:, [a-z ]{1,60}$)?",
    Role.DEED,
)
def _drifting(draft: Draft, said: Said) -> None:
    zone_of(draft)["drifts"] = int(said[1])


@phrase(r"an? creature makes (?:that|this|the) save only once per turn", Role.LIMIT)
def _once_in_the_area(draft: Draft, said: Said) -> None:
    need("lingers" not in zone_of(draft))


@phrase(
    rf"(?:(?:the ground in )?(?:{_THERE}|it) (?:is|are|becomes?)|ground in {_THERE} is"
    rf"|(?:[a-z ]{{3,30}} )?turn(?:s|ing)? (?:(?:the ground in )?{_THERE}|it) into) "
    rf"({several('(?:difficult terrain|heavily obscured)')})",
    Role.DEED,
)
def _ground(draft: Draft, said: Said) -> None:
    need(not draft.now.timing and not draft.lost and _is_known(draft, said, said[0]))
    for word, field in (("difficult", "difficult"), ("obscured", "obscures")):
        if word in said[1]:
            zone_of(draft)[field] = True


@phrase(
    rf"(?:(?:this|the) \w{{3,12}}|it|this) "
    rf"(?:has no effect (?:on|against)|doesn't affect|can't affect) "
    rf"({several(f'(?:an? |the )?{TYPE}s?')})"
    rf"|({several(f'(?:an? )?{TYPE}s?')}) (?:are|is) (?:immune to|unaffected by|not affected by) "
    r"(?:this|the) (?:spell|effect)",
    Role.DEED,
)
def _no_effect_on(draft: Draft, said: Said) -> None:
    _bar(draft, {"except_types": types_in(said[1] or said[2])})


def _bar(draft: Draft, barred: Table) -> None:
    for moment in filter(None, [draft.casting, draft.zone] if draft.casting else [draft.here]):
        moment.only = merged(moment.only, barred)
        for landing in moment.landings:
            if "to" not in landing.fields:
                landing.fields["only"] = merged(landing.fields.get("only", {}), barred)


@phrase(
    rf"(?:if|as long as) {IT} (can (?:see|hear|understand)(?: (?:and|or) (?:see|hear|understand))? "
    r"you)(?: \([a-z' ]{1,50}\))?(?=,)",
    Role.LINK,
)
def _if_it_can_hear(draft: Draft, said: Said) -> None:
    _narrow(draft, draft.here, f"that {said[1]}")


@phrase(rf"if {IT} has (\d{{1,3}}) hp or (?:fewer|less)(?=,)", Role.LIMIT)
def _if_it_is_weak(draft: Draft, said: Said) -> None:
    need(not draft.now.landed)
    draft.now.only, draft.now.subject = {"most_hp": int(said[1])}, Person.IT


@phrase(
    rf"(?:(?:an?|any) creature|creatures) that can't be ({CONDITION}) (?:(?:is|are) (?:immune to"
    r"|unaffected by) this (?:effect|spell)|succeeds on this save automatically)",
    Role.DEED,
)
def _no_effect_on_the_immune(draft: Draft, said: Said) -> None:
    _bar(draft, {"not_immune": said[1]})


@phrase(rf"if {IT} is a creature(?=,)", Role.LINK)
def _if_it_is_a_creature(draft: Draft, said: Said) -> None:
    draft.now.subject = Person.IT


@phrase(
    rf"if {IT} is(?:n't)? (?:an? )?({SIZE} or smaller|{several(f'(?:an? )?{TYPE}')})"
    r"(?: creature)?(?=,)",
    Role.LIMIT,
)
def _if_the_target_is(draft: Draft, said: Said) -> None:
    need(not draft.now.landed or said.string[: said.start()].endswith(("and ", "and, ")))
    words = said[1] if " is " in said[0] else f"that isn't {said[1]}"
    need(" is " in said[0] or types_in(words))
    draft.now.only, draft.now.subject = eligible_in(words), Person.IT


@phrase(
    r"an? creature with an int score of (\d\d?) or (?:lower|less) "
    r"(?:can't be affected|is unaffected|isn't affected)"
    r"(?: by (?:this|the) spell)?",
    Role.DEED,
)
def _too_simple(draft: Draft, said: Said) -> None:
    _bar(draft, {"least_int": int(said[1]) + 1})
