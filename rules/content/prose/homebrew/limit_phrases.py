"""The phrases that say how often something can be used, and how it grows with level."""

import re

from rules.content.prose.homebrew.aim_phrases import tag
from rules.content.prose.homebrew.amounts import AMOUNT, amount_in
from rules.content.prose.homebrew.draft import Draft, Moment, Table, need
from rules.content.prose.homebrew.grammar import THING, TYPE, Phrasebook, Role, Said
from rules.content.prose.homebrew.outcome_phrases import RAY
from rules.content.prose.words import COUNT, DAMAGE_TYPE, DICE, count_of, named_in
from rules.packs.values import STATS, dice_of, terms_of
from rules.terms import DAMAGE_TYPES, Recharge, Tag

_IT = (
    r"(?:it|them|so|this|(?:this|the|your|its) [a-z'-]{3,20}(?: [a-z'-]{3,20}){0,2}?"
    r"(?: of the [a-z]{3,12})?)"
)
_REST = r"(?:an? )?(?:short(?: rest)? or (?:a )?long|long or short|short|long) rest"
_RESTED = rf"(?:you (?:finish|complete|take|have finished) {_REST}|the next dawn|dawn)"
_REGAINED = (
    r"(?:you )?regain(?:ing)? (?:all|any)(?: of)?(?: your| the)? (?:expended|spent) uses"
    rf"(?: of {_IT})? (?:when|after|once) {_RESTED}"
)
_NTH = r"\d{1,2}(?:st|nd|rd|th)?"
_HARMING = ("damage", "hits on it")
_POOLS = {
    "channel divinity": "Channel Divinity",
    "ki": "Ki points",
    "focus": "Ki points",
    "sorcery": "Sorcery points",
}
_CANTRIP_LEVELS = [5, 11, 17]

phrase = Phrasebook(Role.USES)


def _recharge(words: str) -> Recharge:
    return Recharge.SHORT_REST if "short" in words else Recharge.LONG_REST


def _counter(draft: Draft, uses: Table, *, priced: bool = True) -> None:
    """An entry has one counter, which pays for the moment that was described last."""
    need(not draft.casting and "uses" not in draft.entry.fields)
    draft.entry.fields["uses"] = uses
    draft.now.priced = priced


@phrase(
    rf"(?:once|after) (?:you (?:use|have used|do) {_IT}|used|{THING} (?:is|has been) used)"
    r"(?: in this way)?, "
    rf"(?:you can't (?:use {_IT}|do so)|{_IT} can't be used(?: (?:in )?this way)?) again until "
    rf"{_RESTED}"
    rf"|(?:you can't use {_IT}|{_IT} can't be used(?: (?:in )?this way)?) again until {_RESTED}"
    rf"|(?:once you use {_IT}, )?you must (?:then )?finish {_REST} (?:before you can|to) "
    rf"(?:use {_IT}|do so) again"
)
def _once(draft: Draft, said: Said) -> None:
    _counter(draft, {"count": 1, "recharge": _recharge(said[0])})


@phrase(
    rf"(?:you can (?:use|do) {_IT} |usable )?\(?(?P<count>{COUNT})(?: times| uses?|x)?"
    rf"(?: per | ?/ ?| an? | each | between )(?P<per>day|{_REST}s?)\)?"
)
def _so_many_a_rest(draft: Draft, said: Said) -> None:
    _counter(draft, {"count": count_of(said["count"]), "recharge": _recharge(said["per"])})


@phrase(
    rf"you can (?:use|do) {_IT} (?:a number of times equal to ({AMOUNT})|({COUNT})(?: times)?)"
    rf"(?: per (?:day|{_REST}))?"
)
def _so_many(draft: Draft, said: Said) -> None:
    count = amount_in(said[1]) if said[1] else count_of(said[2])
    _counter(
        draft, {"count": count} | ({"recharge": _recharge(said[0])} if " per " in said[0] else {})
    )


@phrase(_REGAINED)
def _regained(draft: Draft, said: Said) -> None:
    need("uses" in draft.entry.fields)
    draft.entry.fields["uses"]["recharge"] = _recharge(said[0])


@phrase(rf"\(?recharges? (?:([2-6])(?: ?- ?6)?|(?:after|on) {_REST})\)?")
def _recharging(draft: Draft, said: Said) -> None:
    how = {"recharge": Recharge.ROLL, "roll": int(said[1])} if said[1] else {}
    _counter(draft, {"count": 1, "recharge": _recharge(said[0])} | how)


@phrase(
    rf"(?:{THING} (?:has|have|holds|starts with) )?(\d\d?|{COUNT}) charges(?! to)"
    r"(?: for the following properties)?"
)
def _charges(draft: Draft, said: Said) -> None:
    count = int(said[1]) if said[1].isdigit() else count_of(said[1])
    _counter(draft, {"count": count, "recharge": Recharge.NEVER}, priced=False)


@phrase(
    rf"(?:expend|spend|use|expending|spending) (an?|{COUNT})(?: of (?:its|the \w{{3,12}}'s))? "
    r"charges?",
    Role.LIMIT,
)
def _expending(draft: Draft, said: Said) -> None:
    draft.now.price = 1 if said[1] in ("a", "an") else count_of(said[1])


@phrase(
    rf"(?:expend|spend|use|expending|spending) "
    r"(?:(?:one use of )?your (?P<divinity>channel divinity)"
    rf"|(?P<count>{COUNT}) (?P<points>ki|focus|sorcery) points?)(?: to)?",
    Role.LIMIT,
)
def _paying_from_a_pool(draft: Draft, said: Said) -> None:
    need(draft.kind == "feature")
    draft.now.pool = _POOLS[said["divinity"] or said["points"]]
    draft.now.price = count_of(said["count"] or "1")


def _amounts(draft: Draft, what: str) -> list[Table]:
    """The amounts that words such as "the cold damage" stand for."""
    field = "damage" if "damage" in what else "temp_hp" if "temp" in what else "healing"
    landings = [each for moment in draft.moments() for each in moment.landings]
    found = [each.fields[field] for each in landings if field in each.fields]
    if field == "damage":
        owns = [status.own for each in landings for status in each.statuses]
        added = [m for own in (draft.entry, *owns) for m in own.modifiers if m["on"][0] in _HARMING]
        types = named_in(what, DAMAGE_TYPES)
        pairs = [(hurt, hurt) for hurts in found for hurt in hurts] + [(m["add"], m) for m in added]
        found = [amount for amount, typed in pairs if not types or typed.get("type") in types]
    if "initial" in what and "later" not in what:
        found = found[:1]
    elif field == "damage":  # it may be about damage that was not read
        kind = "|".join(named_in(what, DAMAGE_TYPES)) or DAMAGE_TYPE
        need(not any(re.search(rf"\dd\d[^a-z]*(?:{kind}) damage", s.lower()) for s in draft.unread))
    # Outcomes for different creatures are alternatives, of which each is "the damage".
    apart = all("only" in each.fields for each in landings)
    every = apart or re.search(r"\b(?:both|all|each)\b", what)
    need(len(found) == 1 or (found and every) or _alike(found))
    return found


def _alike(amounts: list[Table]) -> bool:
    """The same dice at two moments, as when an area appears and when it is entered."""
    return len(amounts) > 1 and all(each == amounts[0] for each in amounts)


_GROWS = (
    r"(?:(?:all (?:of )?)?(?:the|this|its|both|each)(?: spell's| cantrip's)?"
    r"(?: (?:extra|initial|bonus|base|amount of)){0,2} "
    rf"(?:(?:{DAMAGE_TYPE} )?damage"
    r"(?: rolls| d(?:ealt|one)(?: by the attack)?| of (?:the|this) spell"
    r"| \(both initial and later\))?"
    r"|healing|temp hp"
    r"|(?:number of )?hp (?:restored|regained)))"
)
_EACH_LEVEL = (
    r",? (?:for (?:each|every)|per) (?P<two>two )?(?:spell )?(?:slot )?levels?"
    r"(?: of the (?:spell )?slot)?"
    rf"(?: (?:above|beyond|higher than|over) (?:level |the )?(?P<above>{_NTH})(?: level)?)?"
)


@phrase(
    r"(?:when|if) (?:you cast (?:this spell|the spell|it)|(?:this spell|it) is cast|cast) "
    r"(?:using|with|at) (?:an?|\d\w\w|level|spell|slot|or|of|higher|above|\d|[ -]){4,24}(?=,)",
    Role.LINK,
)
def _upcast(draft: Draft, said: Said) -> None:
    need(draft.casting)
    draft.now.upcast = True


def _growth(draft: Draft, said: Said, step: str) -> Table:
    need(draft.casting)
    growth: Table = {"per_level": int(step) if step.isdigit() else step.replace(" ", "")}
    if said["above"]:
        above = int(said["above"].rstrip("stndrh"))
        if draft.entry.fields.setdefault("level", above) != above:
            growth["above"] = above
    draft.now.upcast = False
    return growth | ({"every": 2} if said["two"] else {})


@phrase(
    rf"(?:(?:both )?(?P<what>{_GROWS}(?: and {_GROWS})?)"
    rf"(?P<either> or {_GROWS} \(your choice\))?(?: both| each)? increases? by |\+)"
    rf"(?:an extra )?(?P<step>{DICE}|\d\d?){_EACH_LEVEL}"
)
def _more_per_level(draft: Draft, said: Said) -> None:
    if said["either"]:
        draft.assume(f"It is {said['what']} that grows with its level.")
    heals = any("healing" in each.fields for m in draft.moments() for each in m.landings)
    for what in re.findall(_GROWS, said["what"] or "") or ["healing" if heals else "damage"]:
        for amount in _amounts(draft, what):
            need("per_level" not in amount)
            amount |= _growth(draft, said, said["step"])


@phrase(
    rf"(?:you|the target|it) gains? (?:an extra )?(?P<step>{DICE}|\d\d?) "
    rf"(?:additional |extra |more )?temp hp{_EACH_LEVEL}"
)
def _more_temporary_hp(draft: Draft, said: Said) -> None:
    _amounts(draft, "temp hp")[0].update(_growth(draft, said, said["step"]))


@phrase(
    rf"(?:(?:you can )?(?:target|affect|choose)|(?:you|the spell) creates?) (?P<step>an|{COUNT}) "
    r"(?:extra|more|additional) "
    rf"(?:willing )?(?:creature|target|ally|enemy|{TYPE}|(?P<ray>{RAY}))s?{_EACH_LEVEL}"
)
def _more_targets(draft: Draft, said: Said) -> None:
    moment = _casting(draft)
    need("area" not in moment.fields and isinstance(moment.fields.get("targets", 1), int))
    need(bool(said["ray"]) == (Tag.REPEATS in moment.fields.get("tags", ())))
    step = "1" if said["step"] == "an" else str(count_of(said["step"]))
    moment.fields["targets"] = {"dice": moment.fields.get("targets", 1)} | _growth(
        draft, said, step
    )


@phrase(
    r"the (?:\w{3,10}'s )?radius(?: of the \w{3,10})? increases by (?P<step>\d\d?) "
    rf"feet{_EACH_LEVEL}"
)
def _wider(draft: Draft, said: Said) -> None:
    area = _casting(draft).fields.get("area")
    need(area and _growth(draft, said, said["step"]).keys() == {"per_level"})
    _casting(draft).fields["area"]["wider"] = int(said["step"])


def _casting(draft: Draft) -> Moment:
    need(draft.casting)
    assert draft.casting
    return draft.casting


_LEVEL = rf"(?:levels? )?{_NTH}(?:[ -]level)?(?: in this class)?"
_ROLL = rf"{DICE}(?: or {DICE})?"
_CLASS = "(?:{})".format(
    "|".join(s.split()[0] for s in STATS if s.endswith(" level") and s != "spell level")
)
_AT = rf"(?:when you reach|at)(?: character| certain levels:| higher levels:| {_CLASS})?"


@phrase(
    rf"(?P<what>{_GROWS}) increases? (?:by (?P<step>{DICE}|one die) )?{_AT} "
    rf"(?P<steps>{_LEVEL}(?: \({_ROLL}\))?(?:,? (?:and )?(?:again )?(?:at )?{_LEVEL}"
    rf"(?: \({_ROLL}\))?){{0,4}})"
)
def _more_at_levels(draft: Draft, said: Said) -> None:
    steps = re.findall(
        r"(\d+)(?:st|nd|rd|th)?(?:[ -]level)?(?: in this class)?(?: \(([^()]*)\))?", said["steps"]
    )
    for number, amount in enumerate(
        _amounts(draft, "each damage" if "die" in said[0] else said["what"])
    ):
        terms, table = terms_of(str(amount.get("dice", 0))), {}
        for level, stated in steps:
            step = f"1d{max(terms)}" if said["step"] == "one die" else said["step"] or "0"
            terms.update(terms_of(step.replace(" ", "")))
            table[int(level)] = dice_of(terms) if said["step"] else stated.replace(" ", "")
            need(not stated or table[int(level)] in stated.replace(" ", "") or number)
        _by_level(draft, amount, table, said[0])


@phrase(
    rf"(?P<what>{_GROWS}) (?:increases to|becomes) (?P<steps>{DICE} {_AT} {_LEVEL}"
    rf"(?:,? (?:and )?(?:to )?{DICE} {_AT} {_LEVEL}){{0,4}})"
    rf"|{_AT} (?P<level>{_LEVEL}), (?P<which>{_GROWS}) (?:increases to|becomes) (?P<dice>{DICE})"
)
def _becomes_at_levels(draft: Draft, said: Said) -> None:
    words = said["steps"] or f"{said['dice']} at {said['level']}"
    steps = re.findall(rf"({DICE}) {_AT} (?:levels? )?(\d+)", words)
    for amount in _amounts(draft, said["what"] or said["which"]):
        _by_level(
            draft, amount, {int(level): dice.replace(" ", "") for dice, level in steps}, said[0]
        )


def _by_level(draft: Draft, amount: Table, table: dict[int, str], words: str) -> None:
    need(not amount.keys() & {"table", "cantrip", "per_level"})
    if draft.casting:
        need(draft.entry.fields.setdefault("level", 0) == 0)
    first = terms_of(str(amount.get("dice", 0)))
    doubling = {
        level: "+".join(f"{count * times}d{sides}" for sides, count in first.items())
        for times, level in enumerate(_CANTRIP_LEVELS, 2)
    }
    by = re.search(rf"{_CLASS} level", words)
    amount |= (
        {"cantrip": True}
        if draft.casting and table == doubling
        else {"table": table, "by": by[0] if by else "level"}
    )


@phrase(
    rf"the spell creates (?:more than one {RAY} when you reach higher levels: )?two {RAY}s at "
    r"(?:5th level|level 5), "
    rf"three {RAY}s at (?:11th level|level 11), and four {RAY}s at (?:17th level|level 17)"
)
def _more_rays(draft: Draft, said: Said) -> None:
    moment = _casting(draft)
    need(moment.fields.get("attack") and draft.entry.fields.setdefault("level", 0) == 0)
    moment.fields["targets"] = {"dice": 1, "cantrip": True}
    tag(moment, Tag.REPEATS)
