"""The phrases for what a creature has while something lasts: bonuses, advantage, resistance."""

import re

from rules.content.prose.homebrew.aim_phrases import types_in
from rules.content.prose.homebrew.amounts import (
    AMOUNT,
    EXTRA,
    HURT,
    HURTS,
    amount_in,
    hurts_in,
    negated,
)
from rules.content.prose.homebrew.condition_phrases import provided, time, until
from rules.content.prose.homebrew.draft import Draft, Person, Table, limit, merged, need
from rules.content.prose.homebrew.grammar import (
    ABILITY,
    ANYONE,
    HAS,
    IT,
    THEIR,
    THING,
    WHO,
    WHOSE,
    Phrasebook,
    Role,
    Said,
    several,
)
from rules.content.prose.homebrew.outcome_phrases import offer
from rules.content.prose.homebrew.rolls import (
    ATTACKS,
    FOES,
    NARROWED,
    ROLLS,
    WEAPON,
    narrowing_in,
    rolls_in,
    style_in,
)
from rules.content.prose.words import CONDITION, DAMAGE_TYPE, own_damage_types_in
from rules.packs.triggers import Cause
from rules.terms import OWN_DAMAGE_TYPE, Armor

_EDGE = r"(?P<edge>(?:dis)?advantage)"
_SIGNED = r"[+-] ?(?:\d?d)?\d{1,3}"
_SPEED = r"(?:(?:base )?(?:walking|movement) )?speed"
_HARM = (
    rf"(?:{DAMAGE_TYPE}(?: damage)?|{OWN_DAMAGE_TYPE} damage"
    rf"|(?:being |the )?{CONDITION}(?: conditions?)?)"
)
_MUNDANE = r"(?: from nonmagical (?:attacks|weapons)| that is nonmagical)"
#: A bonus to one of these, against only some rolls, is as much off those rolls.
_ROLLED_AGAINST = {"ac": "attacked", "dc": "forced save"}
_DEFENCES = {"resist": "resistance", "immun": "immunity", "vulnerab": "vulnerability"}
_DEFENCE = r"(?:resistan(?:ce|t)|immun(?:ity|e)|vulnerab(?:ility|le))"

phrase = Phrasebook(Role.DEED)


def _each_roll(draft: Draft, words: str, change: Table) -> None:
    for modifier in rolls_in(draft, words):
        if "when" in modifier and (theirs := _ROLLED_AGAINST.get(modifier["on"][0])):
            need(change.keys() == {"add"})
            draft.modify(modifier | {"on": [theirs], "add": negated(change["add"])})
        else:
            draft.modify(modifier | change)


def _signed(words: str, *, less: bool = False) -> Table:
    amount = amount_in(words.lstrip("+- "))
    return negated(amount) if less or words.startswith("-") else amount


@phrase(
    rf"{HAS}(?:an? )?(?:extra )?(?:(?P<add>{_SIGNED})(?: (?P<kind>bonus|penalty))?(?: to| on)?"
    rf"|(?P<named>bonus|penalty) (?:of|equal to) (?P<much>[+-]?{AMOUNT}) (?:to|on)) "
    rf"(?P<rolls>{ROLLS})"
)
def _bonus(draft: Draft, said: Said) -> None:
    less = "penalty" in (said["kind"], said["named"])
    _each_roll(draft, said["rolls"], {"add": _signed(said["add"] or said["much"], less=less)})


@phrase(rf"{HAS}an? (bonus|penalty) (?:to|on) ({ROLLS}) equal to ({AMOUNT})")
def _bonus_equal_to(draft: Draft, said: Said) -> None:
    _each_roll(draft, said[2], {"add": _signed(said[3], less=said[1] == "penalty")})


@phrase(
    rf"(?:must )?(?:(add|subtract)s? (?:an? )?({AMOUNT})"
    r"|rolls? an? (d\d\d?) and (add|subtract)s? (?:the number rolled|the result|it)) "
    rf"(?:to|from) ({ROLLS})"
)
def _adding(draft: Draft, said: Said) -> None:
    need(not (draft.moment and draft.moment in draft.now.opened and draft.moment.kind == "trigger"))
    need(not said[5].startswith("the "))  # that is one roll, which was spoken of before
    less = "subtract" in (said[1], said[4])
    _each_roll(draft, said[5], {"add": _signed(said[2] or said[3], less=less)})


@phrase(
    rf"when(?:ever)? {WHO}(?P<failed> that fails (?:this|the) save)? makes? (?P<rolls>{ROLLS})"
    rf"(?: before the spell ends)?, {ANYONE} (?:can |must )?(?:rolls? an? (?P<die>d\d\d?) and "
    r"(?P<how>add|subtract)s? the (?:number rolled|result)|(?P<way>add|subtract)s? "
    r"(?P<dice>\dd\d\d?)) "
    r"(?:to|from) the (?:attack roll or save|attack roll|save|ability check|check|roll|total)"
)
def _whenever_it_rolls(draft: Draft, said: Said) -> None:
    if said["failed"]:
        draft.now.branch = "failure"
    less = "subtract" in (said["how"], said["way"])
    _each_roll(draft, said["rolls"], {"add": _signed(said["die"] or said["dice"], less=less)})


@phrase(
    rf"(?:{HAS}{_EDGE} on|(?:must )?(?P<how>add|subtract)s? (?P<dice>{AMOUNT}) (?:to|from)) "
    rf"(?:the|{THEIR}) (?:next|first) (?P<rolls>{ROLLS})"
)
def _next_roll(draft: Draft, said: Said) -> None:
    edge, less = said["edge"], said["how"] == "subtract"
    change = {"grant": edge} if edge else {"add": _signed(said["dice"], less=less)}
    _each_roll(draft, said["rolls"], change | {"spent": True})


@phrase(rf"{HAS}{_EDGE} (?:on|to|with) (?P<rolls>{ROLLS})")
def _edge(draft: Draft, said: Said) -> None:
    need(not re.match(r"the (?:attack|save)", said["rolls"]))
    _each_roll(draft, said["rolls"], {"grant": said["edge"]})


@phrase(rf"(?:makes?|rolls?) (?P<rolls>{ROLLS}) (?:with|at) {_EDGE}")
def _rolled_with_an_edge(draft: Draft, said: Said) -> None:
    need(not re.match(r"(?:the|its|an?) ", said["rolls"]))
    _each_roll(draft, said["rolls"], {"grant": said["edge"]})


@phrase(rf"{WHOSE} (?P<rolls>{ROLLS}) (?:has|have|(?:is|are) made (?:with|at)) {_EDGE}")
def _its_rolls_have(draft: Draft, said: Said) -> None:
    _each_roll(draft, said["rolls"], {"grant": said["edge"]})


@phrase(rf"automatically (fail|succeed)s?(?: on)? ({ROLLS})")
def _automatic(draft: Draft, said: Said) -> None:
    need(not re.match(r"(?:the|its) ", said[2]))
    _each_roll(draft, said[2], {"grant": "failure" if said[1] == "fail" else "success"})


@phrase(
    rf"(?:(?:all|any|the (?P<next>next|first)) )?(?P<attacks>{ATTACKS})(?: made)? against {WHO}"
    r"(?: or object)?(?: (?:before|until) the (?P<edge_of>start|end) of (?P<whose>your|its) next "
    r"turn)? "
    rf"(?:has|have|(?:is|are) made (?:with|at)) {_EDGE}"
    r"(?P<seen> if the attacker can see (?:it|you))?"
)
def _attacks_against(draft: Draft, said: Said) -> None:
    modifier = draft.modify({"on": ["attacked"], "grant": said["edge"]})
    limit(modifier, style_in(said["attacks"]))
    limit(modifier, {"other": {"sees_me": True}} if said["seen"] else {})
    if said["next"]:
        modifier["spent"] = True
    if said["edge_of"]:
        time(draft, until(said["edge_of"], said["whose"]))


@phrase(
    rf"(?P<foes>(?:any|all|other) creatures?|creatures|attackers|enemies|{FOES}) (?:has|have) "
    rf"{_EDGE} on (?P<attacks>{ATTACKS})(?: made)? against {WHO}"
)
def _attackers_have(draft: Draft, said: Said) -> None:
    modifier = draft.modify({"on": ["attacked"], "grant": said["edge"]})
    limit(modifier, style_in(said["attacks"]))
    if types := types_in(said["foes"]):
        limit(modifier, {"other": {"type": types}})


@phrase(
    rf"(?:(?:has |have )?{WHOSE} )?(?P<what>ac|max hp|{_SPEED}) "
    r"(?:(?:is )?(?P<way>increase|reduce|decrease|drop)[sd]? "
    rf"by (?:an amount equal to )?(?P<by>{AMOUNT})|(?P<add>[+-] ?\d{{1,3}}))(?P<feet> feet)?"
)
def _number_changes(draft: Draft, said: Said) -> None:
    on = "speed" if "speed" in said["what"] else said["what"]
    less = said["way"] not in (None, "increase")
    draft.modify({"on": [on], "add": _signed(said["by"] or said["add"], less=less)})


@phrase(
    rf"{HAS}(?:an? )?(?P<add>[+-] ?\d{{1,3}})(?: feet)?(?: bonus| penalty)?(?: to| of)? "
    rf"(?:{THEIR} )?(?P<what>{_SPEED}|max hp)"
)
def _bonus_to_a_number(draft: Draft, said: Said) -> None:
    on = "speed" if "speed" in said["what"] else said["what"]
    draft.modify({"on": [on], "add": _signed(said["add"])})


@phrase(
    rf"(?:(?:has|have) {THEIR} |{WHOSE} )?{_SPEED} (?:is )?(?:halved|doubled|reduced by half"
    r"|(?:reduced to |becomes |drops to )?0(?: feet)?)|(?:(?:has|have) )?a speed of 0|half speed"
)
def _speed(draft: Draft, said: Said) -> None:
    if re.search("hal[fv]|doubled", said[0]):
        draft.modify({"on": ["speed"], "times": 2 if "doubled" in said[0] else 0.5})
    else:
        draft.modify({"on": ["speed"], "cap": 0})


@phrase(rf"(?:{ANYONE} )?can't (?:benefit from any bonus to {THEIR} speed|increase)", Role.LIMIT)
def _no_bonus_to_speed(draft: Draft, said: Said) -> None:
    need(any(modifier.get("cap") == 0 for modifier in draft.now.modifiers))


@phrase(
    rf"{WHOSE} (?:base )?ac (?:becomes|is|equals) (?P<base>\d\d)"
    rf"(?P<plus>(?: (?:\+|plus) {THEIR} {ABILITY} modifier){{0,2}})"
)
def _base_ac(draft: Draft, said: Said) -> None:
    base = amount_in(said["base"] + said["plus"])
    modifier = draft.modify({"on": ["ac"], "base": base})
    if "base" in said[0]:
        limit(modifier, {"me": {"armor": [Armor.NONE]}})


@phrase(
    rf"{WHOSE} ac can't be (?:less|lower) than (?P<floor>\d\d)"
    r"(?:, regardless of what kind of armor (?:it is|you are) wearing)?"
)
def _least_ac(draft: Draft, said: Said) -> None:
    draft.modify({"on": ["ac"], "floor": int(said["floor"])})


@phrase(
    rf"(?:{HAS}|(?:is|are|becomes?) )(?:(?P<how>{_DEFENCE}) (?:to|against) "
    r"(?P<plain>(?:all )?nonmagical )?"
    rf"(?P<what>(?:all |(?<=nonmagical ))damage(?: except {several(DAMAGE_TYPE)}(?: damage)?)?"
    rf"|{several(_HARM)})"
    rf"(?:(?P<mundane>{_MUNDANE})|(?P<weapon> (?:dealt by|from) weapon attacks))?"
    rf"|(?P<short>{several(DAMAGE_TYPE)}) (?P<kind>{_DEFENCE}))"
)
def _defence(draft: Draft, said: Said) -> None:
    how, what = said["how"] or said["kind"], said["what"] or said["short"]
    grant = next(name for stem, name in _DEFENCES.items() if how.startswith(stem))
    types, conditions = re.findall(rf"\b{DAMAGE_TYPE}\b", what), re.findall(CONDITION, what)
    types += own_damage_types_in(what)
    if what.startswith(("all ", "damage")):
        every = re.findall("[a-z]+", DAMAGE_TYPE)
        types = [each for each in every if each not in types] if types else ["all"]
    if types:
        modifier = draft.modify({"on": ["damage taken"], "grant": grant, "of": types})
        limit(modifier, {"weapon": True} if said["weapon"] else {})
        if said["plain"] or said["mundane"]:
            # Which of a longer list it limits is anyone's guess.
            need(len(types) == 1 or {*types} <= {"bludgeoning", "piercing", "slashing"})
            limit(modifier, {"magical": False})
            limit(modifier, {"weapon": True} if "from" in (said["mundane"] or "") else {})
    if conditions:
        draft.modify({"on": ["condition"], "grant": grant, "of": conditions})


@phrase(
    rf"{HAS}resistance to (?:(?:one|a) damage type of your choice: ({several(DAMAGE_TYPE)})"
    r"|(?:damage of )?(?:the chosen|that) (?:damage )?type)"
)
def _chosen_resistance(draft: Draft, said: Said) -> None:
    if said[1]:
        offer(draft, re.findall(DAMAGE_TYPE, said[1]))
    need("choices" in draft.here.fields)
    draft.modify({"on": ["damage taken"], "grant": "resistance", "of": "chosen"})


@phrase(r"this bonus is in addition to the shield's normal bonus to ac", Role.LIMIT)
def _besides_the_shield(draft: Draft, said: Said) -> None:
    need(any(modifier["on"] == ["ac"] for modifier in draft.entry.modifiers))


@phrase(r"can't be surprised(?: while you are conscious)?")
def _never_surprised(draft: Draft, said: Said) -> None:
    draft.imply("never unwary")


@phrase(r"can't benefit from (?:being invisible|the invisible condition)")
def _lit(draft: Draft, said: Said) -> None:
    draft.imply("lit")


@phrase(rf"reduces? (?:{WHOSE} speed|the speed of {IT}) by (?P<by>\d\d?) feet")
def _slowing(draft: Draft, said: Said) -> None:
    draft.now.subject = draft.now.subject if said["who"] else Person.IT
    draft.modify({"on": ["speed"], "add": {"dice": -int(said["by"])}})


@phrase(
    rf"(?:you|your attacks) deals? {EXTRA}(?P<hurts>{HURT}) to (?:the|that) (?:target|creature) "
    rf"when(?:ever)? you hit it(?: with an? (?P<attacks>{ATTACKS}))?"
)
def _marking(draft: Draft, said: Said) -> None:
    draft.now.subject = Person.IT
    [hurt] = hurts_in(said["hurts"])
    kind = {"type": hurt.pop("type")} if "type" in hurt else {}
    when = style_in(said["attacks"] or "") | {"other": {"source": True}}
    draft.modify({"on": ["hits on it"], "add": hurt, "when": [when]} | kind)


@phrase(rf"can't (?:be|become) ((?:knocked )?{several(CONDITION)})")
def _cannot_be(draft: Draft, said: Said) -> None:
    draft.modify({"on": ["condition"], "grant": "immunity", "of": re.findall(CONDITION, said[1])})


@phrase(
    rf"(?P<types>{several(DAMAGE_TYPE)} |all |any )?damage (?:that )?{WHO} takes?"
    rf"(?P<mundane>{_MUNDANE})? "
    rf"is reduced by (?P<by>{AMOUNT})"
)
def _damage_reduced(draft: Draft, said: Said) -> None:
    types = re.findall(DAMAGE_TYPE, said["types"] or "") or ["all"]
    less = negated(amount_in(said["by"]))
    modifier = draft.modify({"on": ["damage taken"], "of": types, "add": less})
    limit(modifier, {"magical": False, "weapon": True} if said["mundane"] else {})


#: What a creature can be kept from: a condition that does it, or else the actions that it bans.
_BANS: dict[str, str | Table] = {
    "(?:an? )?reactions?": "no reactions",
    "regain (?:any )?hp|be healed": "cannot heal",
    "(?:an? )?bonus actions?": {"cost": "bonus action"},
    "(?:an )?opportunity attacks?": {"opportunity": True},
    "(?:an )?actions?": {"cost": "action"},
    "cast spells": {"spell": True},
    "speak": {"verbal": True},
    "attacks?": {"attack": True},
    "move": {},
}
_BAN = rf"(?:(?:take|use|make) )?(?:any )?(?:{'|'.join(_BANS)})\b"


@phrase(rf"can't ({several(_BAN)})|no (reactions|healing)")
def _cannot(draft: Draft, said: Said) -> None:
    words = said[1] or said[2].replace("healing", "be healed")
    bans = [
        next(ban for pattern, ban in _BANS.items() if re.search(pattern, each))
        for each in re.findall(_BAN, words)
    ]
    if {"cost": "action"} in bans and "no reactions" in bans:
        bans = [
            "incapacitated",
            *(ban for ban in bans if ban in ({}, "cannot heal", _BANS["speak"])),
        ]
    for ban in bans:
        if isinstance(ban, str):
            draft.imply(ban)
        elif ban:
            draft.modify({"on": ["action"], "grant": "forbidden", "when": [dict(ban)]})
        else:
            draft.modify({"on": ["speed"], "cap": 0})


@phrase(rf"deals? (?:only )?half damage(?: with (?:its |your )?({ATTACKS}))?")
def _weakened(draft: Draft, said: Said) -> None:
    modifier = draft.modify({"on": ["damage"], "times": 0.5})
    limit(modifier, style_in(said[1]) | {"attack": True} if said[1] else {})


@phrase(rf"(?:{WHOSE} movement )?(?:doesn't|don't) provoke opportunity attacks")
def _unprovoking(draft: Draft, said: Said) -> None:
    draft.modify({"on": ["opportunity attack"], "grant": "immunity"})


@phrase(
    rf"(?:(?:{WHOSE} )?(?P<attacks>{ATTACKS})(?P<with>{NARROWED}) )?"
    r"(?:scores? a critical hit|crits?) on "
    r"(?:a )?(?:roll of )?(?P<least>1[5-9])(?: or 20| ?- ?20| or higher)(?: on the d20)?"
)
def _critical_range(draft: Draft, said: Said) -> None:
    words = (said["attacks"] or "attacks") + (said["with"] or "")
    need(" or 20" not in said[0] or said["least"] == "19")
    _each_roll(draft, words, {"critical_from": int(said["least"])})


@phrase(rf"{WHOSE} (?P<attacks>{ATTACKS}|unarmed strikes) (?:are|count as) magical"
        r"(?: for the purposes? of overcoming resistances? and immunit\w{1,3}"
        r"(?: to nonmagical attacks and damage)?)?")  # fmt: skip
def _magical(draft: Draft, said: Said) -> None:
    limit(draft.modify({"on": ["attack"], "grant": "magical"}), style_in(said["attacks"]))


@phrase(
    rf"(?:(?:(?:{WHOSE} )?(?P<attacks>{ATTACKS}|unarmed strikes)(?P<with>{NARROWED})"
    rf"|(?P<weapon>{WEAPON})) deals? {EXTRA}|\+|(?P<bare>deals? {EXTRA}))(?P<hurts>{HURTS})"
    rf"(?: (?:to|against) (?:(?P<foes>{FOES})|any (?:target|creature) it hits))?"
    rf"(?: (?:on|with|when (?:it hits|you hit) with) (?:an? |{THEIR} )?(?P<on>hits?|{ATTACKS}))?"
)
def _extra_damage(draft: Draft, said: Said) -> None:
    named = (
        said["bare"] and re.match(r"(?:this )?\+\d", said.string) and "bonus" in draft.entry.fields
    )
    need(not said["bare"] or said["on"] or named)
    if draft.moment and draft.moment.fields.get("on") is Cause.HITS and not said["attacks"]:
        need(not said["bare"])
        need(not said["foes"])
        draft.now.subject = Person.IT
        draft.landing().fields.setdefault("damage", []).extend(hurts_in(said["hurts"]))
        return
    if said["weapon"] or named:
        touched = draft.casting and draft.casting.fields.get("range", "self") != "self"
        need(not draft.casting or said["weapon"] != "it")
        draft.now.subject = Person.IT if touched else Person.YOU
    narrowed = " with it" if said["weapon"] or named else said["with"] or ""
    whens, _ = narrowing_in(draft, narrowed)
    style = style_in(f"{said['attacks']} {said['on']}")
    if said["foes"]:
        style["other"] = {"type": types_in(said["foes"])}
    for hurt in hurts_in(said["hurts"]):
        kind = {"type": hurt.pop("type")} if "type" in hurt else {}
        when = [merged(each, style | {"attack": True}) for each in whens]
        draft.modify({"on": ["damage"], "add": hurt, "when": when} | kind)


@phrase(
    r"(?:(?:while|when|as long as|if) (?:you (?:are "
    rf")?)?{several('(?:wear(?:ing)?|hold(?:ing)?|wield(?:ing)?|carry(?:ing)?|attuned to)')} "
    rf"{THING}"
    rf"|while (?:{THING}|this \w+ \w+) is (?:on your (?:person|skin)|worn|held|equipped)"
    r"|while (?:worn|attuned|held|equipped))",
    Role.LIMIT,
)
def _while_worn(draft: Draft, said: Said) -> None:
    need(draft.kind == "item")
    # What holds while it is worn is no part of an action that is over and done.
    draft.now.opens |= bool(draft.moment and draft.moment.timing is None and not draft.statuses)


@phrase(
    r"(?:while|when|if|as long as|provided) (?:(?:you|it) )?"
    r"(?:(?P<not>aren't|isn't|(?:are |is )?not) |are |is )?"
    r"(?:wear(?:ing)?|in) (?P<no>no |any )?(?P<weight>(?:light|medium|heavy)"
    r"(?: or (?:medium|heavy))? )?armor"
    r"(?P<shield> (?:or|and not|and aren't) (?:wielding|using|holding) a shield"
    r"| and (?:using|wielding) no shield)?"
    r"|while (?P<bare>unarmored)",
    Role.LIMIT,
)
def _in_armor(draft: Draft, said: Said) -> None:
    named = [kind for kind in Armor if kind in (said["weight"] or "light medium heavy")]
    without = said["not"] or said["no"] == "no " or said["bare"]
    need(without or not said["shield"])
    me: Table = {"armor": [kind for kind in Armor if (kind in named) != bool(without)]}
    provided(draft, {"me": me | ({"shield": False} if said["shield"] else {})})


@phrase(rf"while {WHO} (?:has|have) (?:these|those|any of these|any)(?: temp)? hp", Role.LIMIT)
def _while_it_has_temporary_hp(draft: Draft, said: Said) -> None:
    need(any("temp_hp" in each.fields for moment in draft.moments() for each in moment.landings))
    need(draft.lasts)
    if draft.moment in draft.now.opened and draft.here.fields.get("on") is Cause.IS_HIT:
        # The blow that takes the last of them is answered too.
        draft.here.fields["on"] = Cause.WOULD_TAKE_DAMAGE
        limit(draft.here.fields, {"attack": True})
    provided(draft, {"me": {"at_least": {"temp hp": 1}}})


@phrase(r"(?:while|when|if) (?:you are )?(?:wielding|holding|using) a shield", Role.LIMIT)
def _with_a_shield(draft: Draft, said: Said) -> None:
    provided(draft, {"me": {"shield": True}})


@phrase(
    rf"(?:while|when|if|as long as) {WHO} (?:(?:is|are) bloodied"
    r"|(?:has|have) (?:no more than )?half "
    rf"(?:of )?{THEIR} (?:max )?hp(?: or (?:fewer|less)| left)|(?P<up>(?:has|have) at least 1 hp)"
    rf"|(?P<hurt>(?:is|are) (?:below {THEIR} max hp|missing any (?:of {THEIR} )?hp))"
    r"|(?P<able>(?:isn't|aren't) incapacitated))",
    Role.LIMIT,
)
def _by_its_health(draft: Draft, said: Said) -> None:
    facts: Table = {"at_least": {"hp": 1}} if said["up"] else {"bloodied": True}
    facts = {"wounded": True} if said["hurt"] else facts
    facts = {"lacks": "incapacitated"} if said["able"] else facts
    hitting = draft.moment in draft.now.opened and draft.here.fields.get("on") is Cause.HITS
    need(draft.is_about_bearer or hitting)
    provided(draft, {"other" if hitting and draft.subject is Person.IT else "me": facts})
