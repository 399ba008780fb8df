"""The phrases that give conditions, and say how long those last and how they end."""

import re

from rules.content.prose.homebrew.amounts import HURT, hurts_in
from rules.content.prose.homebrew.draft import (
    Draft,
    Holder,
    Landing,
    Moment,
    Person,
    Status,
    Table,
    limit,
    merged,
    need,
)
from rules.content.prose.homebrew.flavour import PLAIN_WORD
from rules.content.prose.homebrew.grammar import (
    ABILITY,
    ANYONE,
    IT,
    THEIR,
    WHO,
    Phrasebook,
    Role,
    Said,
    several,
)
from rules.content.prose.homebrew.outcome_phrases import SUCCESS, offer
from rules.content.prose.words import CONDITION, COUNT, count_of
from rules.names import MAX_NAME
from rules.packs.triggers import Cause
from rules.terms import Until

_LENGTH = rf"(?:the next |up to )?(?:(\d{{1,3}}|{COUNT}|an?) )?(round|minute|hour|day)s?"
_EFFECT = (
    r"(?:the|this|these|that) (?:spell|effects?|conditions?|benefits?|bonus|curse|invisibility)"
)
_SUFFERER = (
    rf"(?:{ANYONE}(?: that fails the save)?|(?:an?|the|each) [a-z]{{3,15}}ed (?:target|creature)"
    r"|an? (?:creature|target) [a-z]{3,15}ed (?:in this way|by (?:this|the) \w{3,12}))"
)
_STATE = rf"(?:cursed|bound|(?!{CONDITION})(?={PLAIN_WORD})[a-z]{{3,15}}ed)"
_ENDING = (
    rf"(?:,? ending (?:{_EFFECT}|it|the poison)"
    rf"(?: (?:on|for) (?:itself|themselves|yourself))?(?: early)? "
    rf"{SUCCESS}"
    rf"| to end {_EFFECT})?"
)
_ANOTHER = (
    rf"(?:can |must |may )?(?:repeats? (?:(?:the|this|that|its) (?:{ABILITY} )?save|it)"
    rf"|(?:makes?|attempts?) (?:(?:another|a new|an?) (?:dc \d\d? )?{ABILITY}|another|a new) save)"
)
_TURN_END = rf"at the end of (?:each of {THEIR} turns|each turn|{THEIR} turns?)"
_BREAKS = (
    r"(?:takes? (?:any )?damage|attacks?|makes? an attack(?: roll)?|casts? a spell|deals? damage"
    r"|makes? a damage roll|forces? (?:someone|a creature) to make a save"
    r"|(?:is|are) (?:incapacitated|knocked unconscious)|falls? unconscious|dies?)"
)

phrase = Phrasebook(Role.LIMIT)


@phrase(
    r"(?:(?:is|are|be|becomes?|becoming|falls?|lands?|falling|turns?) (?:also |magically |all )?)?"
    rf"(?:knocked )?({CONDITION}(?:(?:,? and |, ){CONDITION}){{0,3}})"
    rf"(?: (?:of|by) you| with (?:fear|pain|terror)| by the(?: (?!and|for){PLAIN_WORD}){{1,2}})?"
    r"(?: \(escape dc (?:(\d\d?)|(?:is|equals?|equal to) your spell save dc)\))?",
    Role.DEED,
)
def _condition(draft: Draft, said: Said) -> None:
    # With no verb and no one named, it may be only an adjective: "vines cover prone creatures".
    now = draft.now
    need(
        said.start(1) > said.start()
        or not said.start()
        or now.subject
        or now.landed
        or now.modifiers
    )
    for name in re.findall(CONDITION, said[1]):
        _give(draft, name)
    if said[2]:
        landing = draft.landing()
        need(landing.fields.setdefault("dc", int(said[2])) == int(said[2]))
    if "escape" in said[0]:
        need(draft.now.given)
        draft.now.given[-1].given["escape"] = True


@phrase(r"(?:is|are|be|becomes?) ([a-z]{3,20})|gains? the ([a-z ]{3,30}?) condition", Role.DEED)
def _homebrew_condition(draft: Draft, said: Said) -> None:
    name = said[1] or said[2]
    if name != draft.title.lower() or draft.kind != "condition":
        need(name in draft.conditions)
        _give(draft, name)


@phrase(
    rf"(?:is|are|be|becomes?) (?:also )?(?P<name>{_STATE})"
    rf"(?: (?:in|by|with)(?: (?!and|for|or){PLAIN_WORD}){{1,4}})?"
    r"|(?:ignites?|catch(?:es)? fire)(?: in flames)?",
    Role.DEED,
)
def _a_state_of_its_own(draft: Draft, said: Said) -> None:
    """Such as "is cursed", which means whatever later sentences say of a cursed creature."""
    need(said["name"] not in draft.conditions)
    draft.give(Status(called=said["name"] or "burning"))


@phrase(rf"knocks? {IT} prone|knocking {IT} prone", Role.DEED)
def _knock_prone(draft: Draft, said: Said) -> None:
    draft.now.subject = Person.IT
    _give(draft, "prone")


@phrase(
    rf"(?:is|be|becomes?) (?:either )?({CONDITION}) or ({CONDITION}) \(your choice\)", Role.DEED
)
def _either_condition(draft: Draft, said: Said) -> None:
    offer(draft, [said[1], said[2]])
    _give(draft, said[1])


def _give(draft: Draft, name: str) -> None:
    if draft.moment is None:
        draft.imply(name)
    else:
        # One gets up in one's own time.
        draft.give(Status({"id": name}, timed=name == "prone"))


def time(draft: Draft, timing: Table, *, ahead: bool = False) -> None:
    """For what this sentence has given or, if it has given nothing, what it goes on to give."""
    now = draft.now
    waiting = [s for s in now.given if not s.timed] or [s for s in now.hosts if not s.timed]
    for status in waiting:
        status.last(timing)
    if not waiting:
        need(not now.modifiers and now.timing in (None, timing))
        need(ahead or not timing or not any(not landing.is_empty for landing in now.landed))
        now.timing = timing


def _length(count: str | None, unit: str) -> Table:
    number = 1 if count in (None, "a", "an") else int(count) if count.isdigit() else count_of(count)
    return {"lasts": f"{number} {unit}{'s' * (number != 1)}"}


@phrase(rf"for {_LENGTH}")
def _for_a_time(draft: Draft, said: Said) -> None:
    time(draft, _length(said[1], said[2]))


@phrase(rf"(?:as long as|while) it (?:remains|is) in the {PLAIN_WORD}(?: or until it breaks free)?")
def _while_it_is_there(draft: Draft, said: Said) -> None:
    need(draft.here is draft.zone and draft.now.given)
    draft.entry.fields["zone"] |= {"holds": True, "once": True}
    time(draft, {})


@phrase(r"for (\d)d(\d\d?)(?: ?\+ ?(\d))? (round|minute|hour)s")
def _for_a_rolled_time(draft: Draft, said: Said) -> None:
    timing = _length(str(int(said[1]) * (int(said[2]) + 1) // 2 + int(said[3] or 0)), said[4])
    draft.assume(f"What lasts {said[0]} lasts for {timing['lasts']}.")
    time(draft, timing)


def until(edge: str, whose: str) -> Table:
    starts = edge != "end"
    if whose == "your":
        return {"until": Until.YOUR_TURN_STARTS if starts else Until.YOUR_TURN_ENDS}
    return {"until": Until.ITS_TURN_STARTS if starts else Until.ITS_TURN_ENDS}


@phrase(rf"(?:until|before) (?:the )?(start|beginning|end) of (?:({THEIR}) )?next turn")
def _until_a_turn(draft: Draft, said: Said) -> None:
    ahead = said.string[: said.start()].endswith("and ")
    time(draft, until(said[1], said[2] or "its"), ahead=ahead)


@phrase(rf"until ({THEIR}) next turn")
def _until_a_turn_starts(draft: Draft, said: Said) -> None:
    time(draft, until("start", said[1]))


@phrase(r"until the end of (?:this|the current|the) turn|for the rest of (?:this|the) turn")
def _for_this_turn(draft: Draft, said: Said) -> None:
    draft.assume("What lasts for this turn lasts for the round.")
    time(draft, until("start", "your"))


@phrase(
    r"for (?:the|its) (?:spell's )?duration(?: of (?:the|this) spell)?|during the spell's duration"
    r"|(?:until|before) (?:the|this) spell ends|while (?:the|this) spell "
    r"(?:lasts|is active|persists)"
)
def _for_the_duration(draft: Draft, said: Said) -> None:
    if draft.casting:
        need(draft.lasts)
        time(draft, {})
    else:
        _meanwhile(draft, said)


@phrase(
    r"(?:for|during) (?:that|this) (?:time|duration)|until then|until (?:the|this) effect ends"
    r"|while (?:(?:it|(?:the|this|your) \w{3,12}) (?:lasts|is (?:active|ablaze|aflame|alight|lit"
    r"|glowing|activated))|(?:you are )?(?:transformed|in this (?:form|state|stance))|active)"
)
def _meanwhile(draft: Draft, said: Said) -> None:
    if draft.moment and draft.moment.timing and draft.now.opens:
        draft.lost = False
    moment = draft.here
    earlier = [s for s in draft.statuses if s.timed and s.given.get("id") != "prone"]
    timing = moment.timing
    if timing is None and earlier:
        timing = {k: v for k, v in earlier[-1].given.items() if k in ("until", "lasts")}
    # An action that can be taken only meanwhile is more than a pack can say.
    need(draft.casting or moment not in draft.now.opened or said.start() > 0)
    need(timing is not None or draft.lasts or (moment.kind == "action" and "while" in said[0]))
    time(draft, timing or {})


@phrase(
    rf"while (?:{ANYONE} (?:is|are) )?([a-z]{{3,20}})"
    rf"(?: in this way| by you| by (?:this|the) \w{{3,12}})?"
    r"|(?:an?|the|each) ([a-z]{3,20}) (?:creature|target)"
    r"|an? (?:creature|target) (?:that is )?([a-z]{3,20}) "
    r"(?:in this way|(?:by|in) (?:this |the )?\w{3,12})",
    Role.LINK,
)
def _while_it_has(draft: Draft, said: Said) -> None:
    name = said[1] or said[2] or said[3]
    if name == "conscious" and said[1]:
        provided(draft, {"me": {"lacks": "unconscious"}})
        return
    if not said[1] or (said[1] and re.match(rf"while {IT} ", said[0])):
        draft.now.subject = Person.IT
    if state := next((status for status in draft.statuses if status.called == name), None):
        draft.now.subject, draft.now.state = draft.now.subject or Person.IT, state
    elif any(status.given.get("id") == name for status in draft.statuses):
        draft.now.subject = draft.now.subject or Person.IT
        draft.now.branch = draft.now.branch or ("failure" if draft.here.saving else "")
        time(draft, {"tied_to": name})
    else:
        need(said[1] and (name in draft.conditions or name == "raging") and draft.is_about_bearer)
        provided(draft, {"me": {"has": name}})


def provided(draft: Draft, facts: Table) -> None:
    """A limit on the clause before it or, if it comes first, on the whole sentence."""
    now = draft.now
    if now.modifiers:
        for modifier in now.modifiers[now.clause :] or now.modifiers:
            limit(modifier, facts)
    else:
        now.when = merged(now.when, facts)


@phrase(
    rf"(?:{_EFFECT}|it|which|(?:the|this|your) [a-z]{{3,15}}) lasts?"
    rf"(?: (?:for )?{_LENGTH}| until the (start|end) of ({THEIR}) next turn| for the duration)"
)
def _it_lasts(draft: Draft, said: Said) -> None:
    if not said[2] and not said[3]:
        need(draft.lasts)
        return
    timing = until(said[3], said[4]) if said[3] else _length(said[1], said[2])
    waiting = [s for s in draft.statuses if not s.given.keys() & {"until", "lasts", "tied_to"}]
    need(waiting or (draft.here.kind == "action" and not draft.here.has_landed))
    for status in waiting:
        status.last({} if status.given.get("id") == "prone" else timing)
    draft.here.timing = timing


def _lasting(draft: Draft, said: Said) -> list[Status]:
    """What "the effect" is. Whatever is tied to another ends with that."""
    found = [
        status
        for status in draft.statuses
        if status.given.get("id") != "prone" and "tied_to" not in status.given
    ]
    yours = re.search(r"\byou\b(?! or)", said[0]) is not None
    need(found and all(status.yours == yours for status in found))
    return found


def _leader(draft: Draft, said: Said) -> Status:
    """One save ends them all, so the rest are tied to the one that it is against."""
    first, *rest = sorted(_lasting(draft, said), key=lambda status: "id" not in status.given)
    for status in rest:
        need(all(status.given.get(key) == first.given.get(key) for key in ("until", "lasts")))
        need("id" in first.given)
        status.given["tied_to"] = first.given["id"]
    return first


def _is_the_entry(draft: Draft) -> bool:
    return draft.kind == "condition" and not draft.statuses


def _ender(draft: Draft, said: Said) -> Holder:
    """What holds the triggers that end the effect. It outlives none of its fellows."""
    if _is_the_entry(draft):
        return draft.entry
    first, *rest = _lasting(draft, said)
    for status in (first, *rest):
        need(all(status.given.get(key) == first.given.get(key) for key in ("until", "lasts")))
        if name := status.given.pop("id", None):
            first.own.fields.setdefault("implies", []).append(name)
    for status in rest:
        first.own.modifiers += status.own.modifiers
        first.own.moments += status.own.moments
        first.own.fields.setdefault("implies", []).extend(status.own.fields.get("implies", ()))
        first.given = status.given | first.given
    for landing in (each for moment in draft.moments() for each in moment.landings):
        landing.statuses = [status for status in landing.statuses if status not in rest]
        need(not any("tied_to" in status.given for status in landing.statuses))
    draft.statuses = [first]
    return first.own


@phrase(
    rf"(?:{_SUFFERER} )?{_ANOTHER} {_TURN_END}{_ENDING}|{_TURN_END},? {_SUFFERER} "
    rf"{_ANOTHER}{_ENDING}"
    rf"|\(?(?:(?:dc \d\d? )?{ABILITY} )?save ends\)?",
    Role.DEED,
)
def _repeated_save(draft: Draft, said: Said) -> None:
    named, dc = re.search(rf"\b({ABILITY}) save", said[0]), re.search(r"dc (\d+)", said[0])
    if _is_the_entry(draft):
        need(named)
        fields = {"on": Cause.TURN_ENDS, "save_ends": named and named[1]}
        draft.entry.moments.append(Moment("trigger", fields | ({"dc": int(dc[1])} if dc else {})))
        return
    leader, draft.resaved = _leader(draft, said), True
    landing = next(e for m in draft.moments() for e in m.landings if leader in e.statuses)
    need(named or "save" in landing.fields)
    need(not dc or landing.fields.setdefault("dc", int(dc[1])) == int(dc[1]))
    leader.given["repeat_save"] = named[1] if named else landing.fields["save"]


@phrase(rf"on a fail(?:ed save|ure), {_EFFECT} continues")
def _it_goes_on(draft: Draft, said: Said) -> None:
    need(draft.here.kind == "trigger" and draft.here.saving)


@phrase(
    rf"(?:when(?:ever)?|each time) {IT} takes damage, it {_ANOTHER}"
    rf"(?: against the spell)?{_ENDING}",
    Role.DEED,
)
def _saved_by_damage(draft: Draft, said: Said) -> None:
    saving = draft.here.saving
    need(saving)
    assert saving
    fields = {"on": Cause.TAKES_DAMAGE, "save_ends": saving.fields["save"]}
    fields |= {key: saving.fields[key] for key in saving.fields.keys() & {"dc"}}
    need(not re.search(rf"\b(?!{fields['save_ends']}){ABILITY} save", said[0]))
    _ender(draft, said).moments.append(Moment("trigger", fields))


@phrase(
    r"(?:or )?until you or (?:one of )?your allies (?:do anything harmful to|damages?|harms?"
    r"|deals? damage to) it",
    Role.DEED,
)
def _until_harmed(draft: Draft, said: Said) -> None:
    when = [{"other": {"source_side": True}}]
    harmed = Moment("trigger", {"on": Cause.TAKES_DAMAGE, "when": when, "ends": True})
    _ender(draft, said).moments.append(harmed)
    if "damage" not in said[0]:
        draft.assume("Only damage counts as harm.")


@phrase(
    rf"ending {_EFFECT}(?: on itself)? {SUCCESS}"
    rf"|{SUCCESS},? (?:{_EFFECT} ends(?: (?:on|for) (?:{IT}|itself))?(?: early)?"
    rf"|{IT} (?:is freed|frees itself|escapes|breaks free|is no longer {CONDITION}))",
    Role.DEED,
)
def _it_ends(draft: Draft, said: Said) -> None:
    saving = draft.here.saving if draft.moment and draft.moment.kind == "trigger" else None
    if saving and "to" in saving.fields and "half" not in saving.fields:
        # The save is its bearer's, against the condition that holds the trigger.
        saving.fields["save_ends"] = saving.fields.pop("save")
    elif _is_the_entry(draft):
        need(any("save_ends" in moment.fields for moment in draft.entry.moments))
    else:
        saved = any("save_ends" in m.fields for s in draft.statuses for m in s.own.moments)
        need(saved or any(s.given.keys() & {"repeat_save", "escape"} for s in draft.statuses))


@phrase(
    rf"(?:{_SUFFERER}|an? creature {CONDITION} by [a-z ]{{3,25}}) can (?:use|take) (?:its|an) "
    r"action "
    r"to make an? str(?: or dex)?(?: \(athletics\))? check(?: \(its choice\))? against your spell "
    r"save dc"
    rf"(?:{_ENDING}|, freeing itself {SUCCESS})",
    Role.DEED,
)
def _escape(draft: Draft, said: Said) -> None:
    _leader(draft, said).given["escape"] = True


@phrase(
    rf"(?:{_EFFECT}|it) (?:also )?ends(?: early)?(?: (?:for|on) {IT})?(?: immediately)? "
    rf"(?:if|when|after) {ANYONE} ({several(_BREAKS)})|(?:or )?until {ANYONE} ({several(_BREAKS)})"
    rf"|(?:{_EFFECT}|it) ends(?: early)? for an? target that ({several(_BREAKS)})",
    Role.DEED,
)
def _ends_early(draft: Draft, said: Said) -> None:
    words = said[1] or said[2] or said[3]
    holder = _ender(draft, said)
    causes: dict[str, Table] = {
        "takes? (?:any )?damage": {"on": Cause.TAKES_DAMAGE},
        "attack": {"on": Cause.ATTACKS},
        "deal|damage roll|force": {"on": Cause.ACTS, "when": [{"hostile": True}]},
        "cast": {"on": Cause.ACTS, "when": [{"spell": True}]},
        "incapacitated": {"on": Cause.CHANGES, "when": [{"me": {"has": "incapacitated"}}]},
        "unconscious": {"on": Cause.CHANGES, "when": [{"me": {"has": "unconscious"}}]},
        r"\bdie": {"on": Cause.DIES},
    }
    for pattern, fields in causes.items():
        if re.search(pattern, words):
            holder.moments.append(Moment("trigger", fields | {"ends": True}))
    if said[2]:
        for status in draft.now.given:
            status.last({})


@phrase(
    r"(?:(?:the \w{3,12} lasts? )?(?:or )?until you|you can) (?:"
    r"(?:end|dismiss|deactivate) (?:it|them|(?:the|this) (?:effect|spell))(?: early)? "
    r"(?:as an? (?P<cost>bonus action|action)|\(no action required\))"
    r"|(?:use|take) an? (?P<price>bonus action|action) to (?:(?:end|dismiss) (?:it|the effect)"
    r"|(?:speak|repeat|issue) the command(?: word)?(?: again)?))"
    r"(?P<else>,? or until you (?:drop|sheathe|stow)[a-z, ]{1,40})?",
    Role.DEED,
)
def _dismissed(draft: Draft, said: Said) -> None:
    if draft.casting:
        draft.now.asides.append("Its caster can end it early.")
        return
    cost = said["cost"] or said["price"] or "free"
    fields = {"name": f"End {draft.title}"[:MAX_NAME], "cost": cost, "ends": True}
    _ender(draft, said).moments.append(Moment("action", fields))
    if said["else"]:
        draft.now.asides.append(f"It also lasts only {said['else'].lstrip(', ')[3:]}.")


@phrase(
    r"(?:or )?until (?:it|(?P<any>an? creature|it or another creature"
    r"(?: within (?:reach|5 feet) of it)?)) "
    r"(?:uses|takes|spends) (?:an|its) action to (?!make|succeed)[a-z ]{1,70}$"
    rf"|(?:{IT} can (?:use|take) (?:an|its) action to|as an action, {IT} can) "
    r"(?:put out|extinguish|douse|end (?:the|this) (?:condition|effect))[a-z ]{0,70}$",
    Role.DEED,
)
def _shaken_off(draft: Draft, said: Said) -> None:
    need(not re.search(r"\b(?:check|save|if|unless)\b", said[0]))
    fields = {"name": f"End {draft.title}"[:MAX_NAME], "ends": True}
    _ender(draft, said).moments.append(Moment("action", fields))
    if said["any"]:
        draft.now.asides.append("Another creature can end it too, with an action.")


@phrase(rf"(?:and |takes )?(?:an extra |another )?({HURT}) at the end of its next turn", Role.DEED)
def _later_damage(draft: Draft, said: Said) -> None:
    hurting = Landing({"to": "self", "damage": hurts_in(said[1])})
    later = Moment("trigger", {"on": Cause.ENDS}, Person.IT, [hurting])
    draft.give(Status(until("end", "its"), Holder(moments=[later]), timed=True))


@phrase(
    rf"(?:{WHO} )?(?:gains?|gaining|has|have|experience|grant(?:s|ing)? you) the following "
    r"(?:benefits|effects|properties)"
)
def _benefits(draft: Draft, said: Said) -> None:
    need(not draft.now.when)
    if draft.moment and (draft.now.timing is not None or draft.now.opened or draft.casting):
        draft.listing = True
        draft.here.timing = draft.now.timing or draft.here.timing or {}


@phrase(
    r"(?:(?:starting|beginning|also) )?(?:at|when you reach|when you choose this \w{3,12} at) "
    r"(?:(\d\d?)(?:st|nd|rd|th) level|(?:character )?level (\d\d?))(?=,)"
)
def _from_a_level(draft: Draft, said: Said) -> None:
    """At the very start, it only says who gets the feature."""
    need(draft.kind == "feature")
    if draft.entry.modifiers or draft.entry.moments or draft.unread or draft.pictures:
        provided(draft, {"me": {"at_least": {"level": int(said[1] or said[2])}}})


@phrase(rf"unless {WHO} (?:is|are) ({several(CONDITION)})")
def _unless_it_has(draft: Draft, said: Said) -> None:
    need(draft.is_about_bearer)
    provided(draft, {"me": {"lacks": re.findall(CONDITION, said[0])}})
