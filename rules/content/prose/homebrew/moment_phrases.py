"""The phrases that say when something happens: actions, triggers, and what only those can do."""

import re

from rules.content.prose.homebrew.aim_phrases import types_in
from rules.content.prose.homebrew.amounts import AMOUNT, STAT, amount_in
from rules.content.prose.homebrew.condition_phrases import time, until
from rules.content.prose.homebrew.draft import (
    Draft,
    Landing,
    Moment,
    Person,
    Status,
    Table,
    limit,
    merged,
    need,
)
from rules.content.prose.homebrew.grammar import (
    IT,
    THING,
    WHO,
    WHOSE,
    Phrasebook,
    Role,
    Said,
    several,
)
from rules.content.prose.homebrew.rolls import (
    ATTACKS,
    FOES,
    ROLLS,
    WEAPON,
    narrowing_in,
    rolls_in,
    style_in,
)
from rules.content.prose.words import DAMAGE_TYPE
from rules.packs.triggers import Cause
from rules.terms import Tag

WHEN = r"(?:when(?:ever)?|if|each time|every time|any time|(?:immediately |right )?after)"
_FIRST = rf"(?:{WHEN}|the (?P<next>next|first) time)"
_BLOW = (
    rf"(?:{WEAPON}|an attack(?: roll)? (?:using|made with|with) {WEAPON}"
    r"|(?:an attack(?: roll)? (?:using|with) )?an? (?:melee |ranged )?weapon"
    r"|(?:an attack(?: roll)? (?:using|with) )?a melee weapon or an unarmed strike"
    rf"|an unarmed strike|(?:an?|one of your) {ATTACKS}(?: that deals {DAMAGE_TYPE} damage)?)"
)
_SOMEONE = (
    r"(?:an?|another) (?:hostile )?(?:creature|attacker|enemy|target)"
    r"(?: (?:(?:that )?you can see|within \d{1,3} feet(?: of (?:you|yourself|it))?)){0,2}"
)
_COST = r"(?:magic )?(?P<cost>bonus action|action)"
_ORDINARY = r"(?:dash|disengage|dodge|hide|help|search)"

phrase = Phrasebook(Role.TRIGGER)


@phrase(
    rf"(?:as|with|using|(?:you can )?(?:use|take|spend)) (?:an?|your) {_COST}"
    r"(?: on (?:each of )?(?:your )?(?:later |subsequent )?turns?)?"
    r"(?: to)?"
    r"|(?P<short>bonus action|action)(?=[:,])",
    Role.ACTION,
)
def _action(draft: Draft, said: Said) -> None:
    cost = said["cost"] or said["short"]
    need(not draft.now.state)
    moment = draft.moment
    if moment in draft.now.opened and draft.here.kind == "action":
        draft.here.fields["cost"] = cost
        return
    need(not draft.now.opened)
    action = Moment("action", {"cost": cost} if cost != "action" else {})
    if not draft.casting:
        draft.open(action, draft.entry)
        return
    # A spell gives its caster the action for as long as it lasts.
    need(draft.lasts and not draft.now.timing and re.search(r"\byou can\b", said.string))
    need((not draft.lost or draft.now.opens) and "you cast" not in said.string)
    draft.moment, draft.lost, draft.now.timing = draft.casting, False, None
    host = Status(timed=True, yours=True)
    mine = [each for each in draft.casting.landings if each.fields == {"to": "self"}]
    if not mine:
        need(not draft.casting.fields.get("attack"))
        draft.casting.landings += (mine := [Landing({"to": "self"})])
    mine[0].statuses.append(host)
    if isinstance(draft.casting.fields.get("range"), int):
        action.reach = draft.casting.fields["range"]
    draft.statuses = []
    draft.open(action, host.own)


@phrase(
    rf"when you cast (?:this|the) spell,? (?:and|or) as an? {_COST} on (?:each of )?(?:your |a )?"
    r"(?:later|subsequent|following) turns?, you can",
    Role.LIMIT,
)
def _now_and_again(draft: Draft, said: Said) -> None:
    need(draft.here is draft.casting and draft.lasts and not draft.here.landings)
    draft.entry.fields["again"] = said["cost"]


@phrase(
    rf"(?:when|after|if) you (?:drink|eat|consume|swallow) {THING}"
    rf"|(?:an?|the|any) (?:creature|character) (?:who|that) (?:drinks|eats|consumes) "
    rf"(?:the [a-z ]{{3,30}} in )?{THING}|(?:after|upon) drinking {THING}"
    r"|when (?:drunk|consumed|eaten)",
    Role.ACTION,
)
def _drinking(draft: Draft, said: Said) -> None:
    need(draft.kind == "item" and not draft.now.opened)
    draft.open(Moment("action"), draft.entry)
    draft.entry.fields["consumed"] = True
    draft.now.subject = Person.YOU


@phrase(rf"drinking(?: or administering)? (?:it|a potion|the potion) takes an? {_COST}", Role.LIMIT)
def _drinking_takes(draft: Draft, said: Said) -> None:
    draft.here.fields["cost"] = said["cost"]


@phrase(rf"(?:take the )?({several(_ORDINARY)})(?: actions?)?", Role.DEED)
def _ordinary_action(draft: Draft, said: Said) -> None:
    moment = draft.here
    need(moment in draft.now.opened and moment.kind == "action" and " and " not in said[1])
    first, *rest = re.findall(_ORDINARY, said[1])
    draft.entry.moments += [Moment("action", moment.fields | {"like": n.title()}) for n in rest]
    moment.fields["like"] = first.title()


def _blow(draft: Draft, words: str | None) -> Table:
    if words and (weapon := re.search(rf"\b{WEAPON}$", words)):
        return narrowing_in(draft, f" with {weapon[0]}")[0][0]
    if words and " or " in words:
        return {"melee": True, "weapon": True}
    types = re.findall(DAMAGE_TYPE, words or "")
    return style_in(words or "") | ({"damage": types} if types else {})


def _someone(words: str | None) -> Table:
    facts: Table = {}
    if words and "can see" in words:
        facts["seen"] = True
    if words and (feet := re.search(r"within (\d+)", words)):
        facts["within"] = int(feet[1])
    if words and re.search("hostile|enemy", words):
        facts["side"] = "enemy"
    if types := types_in(words or ""):
        facts["type"] = types
    return {"other": facts} if facts else {}


def _trigger(draft: Draft, said: Said, cause: Cause, *facts: Table) -> Moment:
    groups = said.groupdict()
    ending = groups.get("next") and not groups.get("turnly")
    if groups.get("whose"):
        time(draft, until(groups["edge"] or "end", groups["whose"]))
    moment = draft.trigger(cause, {"ends": True} if ending else {})
    if groups.get("turnly"):
        need(groups.get("next") == "first")
        moment.fields["once"] = True
    for each in facts:
        limit(moment.fields, each)
    draft.now.subject = None
    return moment


_SPAN = (
    r"(?P<turnly> (?:on|in|during) (?:a|each|your) turn| each turn| on each of your turns)?"
    r"(?: (?:before|until) (?:the|this) spell ends| during (?:the|this) spell's duration"
    r"| (?:before the (?P<edge>start|end) of|on) (?P<whose>your|its) next turn)?"
)


@phrase(
    rf"{_FIRST} {WHO} (?:(?P<hits>hits?)|(?P<crits>scores? a critical hit"
    r"|rolls? a 20 on (?:the|an|your) "
    rf"attack roll)|miss(?:es)?)(?: (?:against |on )?(?P<whom>{_SOMEONE}|{FOES}))?"
    rf"(?: (?:made )?with (?P<blow>{_BLOW}))?{_SPAN}"
)
def _hitting(draft: Draft, said: Said) -> None:
    cause = Cause.HITS if said["hits"] or said["crits"] else Cause.MISSES
    critical = {"critical": True} if said["crits"] else {}
    _trigger(draft, said, cause, _blow(draft, said["blow"]), _someone(said["whom"]), critical)


@phrase(
    rf"{WHEN} {WHO} damages? an? creature with an attack or (?:a )?spell"
    r"(?P<larger> and the creature's size is larger than yours)?"
)
def _damaging(draft: Draft, said: Said) -> None:
    moment = _trigger(draft, said, Cause.HITS)
    draft.assume("A spell sets it off only if it makes an attack roll.")
    if said["larger"]:
        moment.fields["unless"] = {"other": {"largest": "small"}}
        draft.assume("Its bearer is Small.")


@phrase(rf"{WHEN} (?:you are attacked by (?P<by>{_SOMEONE})|(?P<whom>{_SOMEONE}) attacks you)")
def _about_to_be_attacked(draft: Draft, said: Said) -> None:
    need("impose disadvantage" in said.string)
    draft.now.subject, whom = Person.YOU, _someone(said["by"] or said["whom"])
    _trigger(draft, said, Cause.ANOTHER_WOULD_ATTACK, {"target": {"is_me": True}}, whom)


@phrase(r"impose disadvantage on (?:the|that) (?:attack roll|attack|roll)", Role.DEED)
def _hindering(draft: Draft, said: Said) -> None:
    _answering(draft, Cause.ANOTHER_WOULD_ATTACK).fields["edge"] = "disadvantage"


@phrase(rf"{WHEN} {WHO} attacks? an? creature with ({WEAPON}) and rolls? a 20 on the attack roll")
def _rolling_a_20(draft: Draft, said: Said) -> None:
    _trigger(draft, said, Cause.HITS, _blow(draft, said[2]), {"critical": True})


@phrase(rf"the first creature you hit on each of your turns with (?P<blow>{_BLOW})")
def _first_hit(draft: Draft, said: Said) -> None:
    draft.now.subject = Person.YOU
    _trigger(draft, said, Cause.HITS, _blow(draft, said["blow"])).fields["once"] = True


@phrase(r"on (?:a )?(crit(?:ical hit)?|hit)(?=[,:])")
def _on_hitting(draft: Draft, said: Said) -> None:
    need(draft.moment is None)
    mine = _blow(draft, "this weapon") if "weapon" in draft.entry.fields else {}
    _trigger(draft, said, Cause.HITS, mine, {} if said[1] == "hit" else {"critical": True})


@phrase(
    rf"(?:{_FIRST} (?P<whom>{_SOMEONE})|(?:an?|any) creature"
    r"(?P<near> within \d{1,3} feet(?: of you)?)? that) "
    rf"(?P<how>hits|misses) {WHO}(?: with (?P<blow>an? {ATTACKS}))?{_SPAN}"
)
def _being_attacked(draft: Draft, said: Said) -> None:
    cause = Cause.IS_HIT if said["how"] == "hits" else Cause.IS_MISSED
    whom = _someone(said["whom"] or said["near"])
    _trigger(draft, said, cause, style_in(said["blow"] or ""), whom)
    draft.now.subject = Person.ATTACKER if said["whom"] is None else None


@phrase(
    rf"{_FIRST} {WHO} (?:is|are) (?P<how>hit|missed)(?: (?:by|with) (?P<blow>an? {ATTACKS}))?"
    rf"(?: (?:by|from|made by) (?P<whom>{_SOMEONE}))?{_SPAN}"
)
def _being_hit(draft: Draft, said: Said) -> None:
    cause = Cause.IS_HIT if said["how"] == "hit" else Cause.IS_MISSED
    _trigger(draft, said, cause, style_in(said["blow"] or ""), _someone(said["whom"]))


@phrase(
    rf"(?:{_FIRST} {WHO} (?:(?:would )?takes? (?:any )?(?P<types>{several(DAMAGE_TYPE)} )?damage"
    r"|(?:is|are) damaged)"
    r"|in response to (?:being damaged|taking damage))"
    rf"(?: (?:from|by) (?P<whom>{_SOMEONE}))?{_SPAN}"
)
def _taking_damage(draft: Draft, said: Said) -> None:
    types = {"damage": re.findall(DAMAGE_TYPE, said["types"])} if said["types"] else {}
    _trigger(draft, said, Cause.TAKES_DAMAGE, types, _someone(said["whom"]))


@phrase(
    rf"{_FIRST} (?:{WHO} (?:(?:is|are|would be) reduced|(?:would )?drops?)|damage reduces you) to "
    r"0 hp"
    r"(?: as a result of taking damage)?(?:,? but (?:not|aren't|isn't) killed(?: outright)?"
    r"| and (?:don't|doesn't) die outright)?"
)
def _dropping(draft: Draft, said: Said) -> None:
    _trigger(draft, said, Cause.WOULD_DROP)


@phrase(rf"{WHEN} {WHO} (?:reduces? (?P<whom>{_SOMEONE}) to 0 hp)(?: with (?P<blow>{_BLOW}))?")
def _felling(draft: Draft, said: Said) -> None:
    _trigger(draft, said, Cause.FELLS, _someone(said["whom"]), _blow(draft, said["blow"]))


@phrase(rf"at the (?P<part>start|beginning|end) of (?:each of )?(?:{WHOSE}|each|every) turns?")
def _each_turn(draft: Draft, said: Said) -> None:
    _trigger(draft, said, Cause.TURN_ENDS if said["part"] == "end" else Cause.TURN_STARTS)


@phrase(rf"{WHEN} {WHO} (?:(?P<dies>dies?)|rolls? initiative)")
def _joining_or_dying(draft: Draft, said: Said) -> None:
    _trigger(draft, said, Cause.DIES if said["dies"] else Cause.JOINS)


@phrase(
    rf"{WHEN} {WHO} (?:fails? (?P<failed>{ROLLS})|rolls? a 1 on (?:the d20 (?:for|of) )?"
    rf"(?P<one>{ROLLS}))"
)
def _rolling(draft: Draft, said: Said) -> None:
    rolls = list(rolls_in(draft, said["failed"] or said["one"]))
    whens = [
        merged(when, {"roll": roll["on"]} | ({"natural": 1} if said["one"] else {}))
        for roll in rolls
        for when in roll.get("when", [{}])
    ]
    _trigger(draft, said, Cause.ROLLS if said["one"] else Cause.FAILS).fields["when"] = whens


@phrase(
    r"(?:(?:you can )?(?:use|take|spend)|as|using|with) (?:an?|your|its) reaction(?: to)?"
    r"|reaction:",
    Role.LIMIT,
)
def _reaction(draft: Draft, said: Said) -> None:
    draft.now.reaction = True


@phrase(r"(?:only )?once (?:per|a|each|on each of your) (?:turns?|round)|1/turn", Role.LIMIT)
def _once_a_turn(draft: Draft, said: Said) -> None:
    draft.now.once = True


@phrase(
    r"you can (?:deal|use|do|gain) (?:it|so|this|that|the)(?: extra)?(?: damage| feature| benefit"
    r"| trait)? "
    r"(?:only once|no more than once) (?:per|a|each|on each of your) (?:turns?|round)",
    Role.LIMIT,
)
def _only_once_a_turn(draft: Draft, said: Said) -> None:
    _answering(draft, *Cause).fields["once"] = True


def _answering(draft: Draft, *causes: Cause) -> Moment:
    need(draft.here.fields.get("on") in causes)
    return draft.here


@phrase(r"(?:instead )?drops? to 1 hp(?: instead)?", Role.DEED)
def _enduring(draft: Draft, said: Said) -> None:
    _answering(draft, Cause.WOULD_DROP).fields["endures"] = True


@phrase(r"(?:the|this) spell (?:then )?ends", Role.DEED)
def _then_it_ends(draft: Draft, said: Said) -> None:
    need(draft.here in draft.now.opened and draft.here.kind == "trigger" and not draft.now.branch)
    draft.here.fields["ends"] = True


@phrase(
    r"halve (?:the|that)(?: attack's)? damage(?: against you| you take)?(?: \(round\w* down\))?"
    rf"|reduce (?:the|that) damage(?: you take| taken)? by (?:an amount equal to )?({AMOUNT})",
    Role.DEED,
)
def _softening(draft: Draft, said: Said) -> None:
    moment = _answering(draft, Cause.IS_HIT, Cause.TAKES_DAMAGE)
    need(not moment.landings)
    limit(moment.fields, {"attack": True} if moment.fields["on"] is Cause.IS_HIT else {})
    moment.fields["on"] = Cause.WOULD_TAKE_DAMAGE
    moment.fields |= {"reduce": amount_in(said[1])} if said[1] else {"halve": True}


@phrase(r"roll (?:an? |1)(d\d\d?)$", Role.DEED)
def _rolling_a_die(draft: Draft, said: Said) -> None:
    _answering(draft, Cause.TAKES_DAMAGE).die = said[1]


@phrase(
    rf"add ({STAT}) to the number rolled,? and reduce the damage by (?:that|the) total", Role.DEED
)
def _softening_by_that_die(draft: Draft, said: Said) -> None:
    moment = _answering(draft, Cause.TAKES_DAMAGE)
    need(moment.die)
    moment.fields |= {
        "on": Cause.WOULD_TAKE_DAMAGE,
        "reduce": amount_in(f"{moment.die} + {said[1]}"),
    }


@phrase(
    rf"(?:add ({AMOUNT}) to your ac|gain an? \+(\d\d?) bonus to (?:your )?ac|increase your ac by "
    rf"({AMOUNT})) "
    r"(?:for|against) (?:that|the|the triggering) attack"
    r"(?:, (?:potentially|possibly) causing (?:it|the attack) to miss(?: you)?)?",
    Role.DEED,
)
def _parrying(draft: Draft, said: Said) -> None:
    moment = _answering(draft, Cause.IS_HIT)
    need(not moment.landings)
    moment.fields |= {"on": Cause.WOULD_BE_HIT, "ac": amount_in(said[1] or said[2] or said[3])}


@phrase(r"including against the triggering attack", Role.LIMIT)
def _in_time_to_turn_it(draft: Draft, said: Said) -> None:
    casts = [moment for moment in draft.entry.moments if moment.fields.get("on") is Cause.IS_HIT]
    raised = [each for each in draft.now.modifiers if each["on"] == ["ac"] and "add" in each]
    need(draft.casting and casts and raised)
    casts[0].fields["on"] = Cause.WOULD_BE_HIT


@phrase(rf"make (?:an?|one) melee(?: weapon)? attack against (?:{IT}|the attacker)", Role.DEED)
def _striking_back(draft: Draft, said: Said) -> None:
    moment = _answering(draft, Cause.IS_HIT, Cause.IS_MISSED, Cause.TAKES_DAMAGE)
    moment.fields["strikes"] = True


@phrase(
    r"reroll (?:it|the (?:die|d20|save|roll|check))"
    r"(?:,? and (?:you )?must use the new (?:roll|result))?"
    rf"|add (?:an? )?({AMOUNT}) to the (?:roll|total|result|save|check)"
    r"(?:, (?:potentially|possibly) (?:turning (?:it|the failure) into a success"
    r"|changing the outcome))?",
    Role.DEED,
)
def _second_chance(draft: Draft, said: Said) -> None:
    moment = _answering(draft, Cause.FAILS, Cause.ROLLS)
    moment.fields |= {"add": amount_in(said[1])} if said[1] else {"reroll": True}


@phrase(r"(?:if you do so, )?you must use the new (?:roll|result)", Role.LIMIT)
def _keeping_the_reroll(draft: Draft, said: Said) -> None:
    need(draft.here.fields.get("reroll"))


@phrase(
    r"when you take the attack action(?: on your turn)?, you can replace one of your attacks with",
    Role.ACTION,
)
def _in_place_of_an_attack(draft: Draft, said: Said) -> None:
    need(not draft.casting)
    draft.open(Moment("action", {"tags": [Tag.STRIKE]}), draft.entry)


def _set_off_by(draft: Draft) -> list[str]:
    """The damage types that a spell is cast in answer to. The one that it meets is its choice."""
    need(draft.casting and draft.entry.moments)
    answer = draft.entry.moments[0].fields
    types: list[str] = answer.get("when", [{}])[0].get("damage", [])
    need(types and draft.casting)
    assert draft.casting
    answer["on"], draft.casting.fields["choices"] = Cause.WOULD_TAKE_DAMAGE, types
    return types


@phrase(r"(?:has|have|gains?) resistance to the triggering damage type", Role.DEED)
def _resisting_it(draft: Draft, said: Said) -> None:
    _set_off_by(draft)
    draft.modify({"on": ["damage taken"], "grant": "resistance", "of": "chosen"})


@phrase(rf"takes an extra ({AMOUNT}) damage of the triggering type", Role.DEED)
def _giving_it_back(draft: Draft, said: Said) -> None:
    _set_off_by(draft)
    _answering(draft, Cause.HITS).by_choice = True
    draft.landing().fields["damage"] = [amount_in(said[1])]
