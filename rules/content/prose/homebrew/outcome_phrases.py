"""The phrases for attacks and saves, and for what lands at once: damage, healing and pushes."""

import re
from copy import deepcopy

from rules.content.prose.homebrew.aim_phrases import CREATURES, choose, tag, types_in
from rules.content.prose.homebrew.amounts import AMOUNT, EXTRA, HURT, HURTS, amount_in, hurts_in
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
from rules.content.prose.homebrew.grammar import (
    ABILITY,
    ANYONE,
    IT,
    TYPE,
    WHO,
    Phrasebook,
    Role,
    Said,
    several,
)
from rules.content.prose.words import (
    CONDITION,
    COUNT,
    DAMAGE_TYPE,
    SIZE,
    count_of,
    named_in,
    size_named,
)
from rules.content.records import index
from rules.packs.triggers import Cause
from rules.terms import CONDITIONS, DAMAGE_TYPES, Size, Tag

_FORMULA = (
    rf"8 ?(?:\+|plus) ?(?:(?:your )?proficiency bonus (?:\+|plus|and) (?:your )?{ABILITY} modifier"
    rf"|(?:your )?{ABILITY} modifier (?:\+|plus|and) (?:your )?proficiency bonus)"
)
_DC = rf"(?:{_FORMULA}|\d\d?|your (?:[a-z]{{4,9}} )?spell save dc)"
_SAVE = (
    rf"(?:an? )?(?:dc (?P<dc>\d\d?) )?(?P<ability>{ABILITY}) saves?"
    r"(?: against your (?:[a-z]{4,9} )?spell save dc|,? \(?(?:with a |against a )?dc "
    r"(?:of |equal to |equals |= )?"
    rf"(?P<late>{_DC})\)?)?(?: against (?:poison|disease|the spell|this spell|this effect))?"
)
SUCCESS = (
    r"(?:with a success|on (?:a )?(?:success(?:ful (?:save|one))?|save)|if (?:it|the save) "
    r"(?:succeeds|is successful))"
)
_HALF = (
    r"(?:only )?half(?: (?:as much|the|that|of that|of the))?(?: initial)?(?: damage)?(?: only)?"
)
_SPARED = (
    r"(?:,? (?:and|but|with(?= no )) (?:it )?"
    r"(?:isn't|doesn't|aren't|suffers none|suffers no|takes no|no|avoids)"
    r"(?! \w+ (?:if|unless|until))(?: (?!if|unless|until|but|and|on )[a-z']{1,15}){1,8})?"
)
_SUCCESSFUL = rf"an? (?:successful )?(?:dc \d\d? )?{ABILITY} save"
RAY = (
    r"(?:ray|bullet|spike|knife|dagger|beam|dart|bolt|missile|shard|orb|mote|blast|arrow|spear"
    r"|needle|lance)"
)

phrase = Phrasebook(Role.DEED)


@phrase(
    rf"makes? (?:an?|one|a separate) (?P<how>melee|ranged) spell attack(?: roll)?"
    rf"(?: (?:against|at|on) (?:(?P<whom>{CREATURES})|{IT}|each (?:target|creature|one)))?"
    r"(?P<beside> within 5 feet of (?:it|the (?:weapon|sword|blade|hand)))?"
    rf"(?P<each> for each {RAY})?|(?P<short>melee|ranged) spell attack"
)
def _attack(draft: Draft, said: Said) -> None:
    moment = draft.acting()
    need(moment.kind in ("spell", "action") and not moment.landings)
    need("area" not in moment.fields and "attack" not in moment.fields)
    need(not said["each"] or Tag.REPEATS in moment.fields.get("tags", ()))
    choose(draft, said["whom"] or "a creature")
    if "melee" in (said["how"], said["short"]) and moment.fields.get("range", "self") == "self":
        moment.fields["range"] = "touch"
    moment.fields["attack"] = True
    need(not said["beside"] or isinstance(moment.fields.get("range"), int))


@phrase(r"\(?\+(\d\d?) to hit\)?(?=,? (?:range|\d))|with an attack bonus of \+(\d\d?)")
def _attack_bonus(draft: Draft, said: Said) -> None:
    moment = draft.acting()
    need(moment.kind in ("spell", "action") and not moment.landings)
    moment.fields |= {"attack": True, "to_hit": int(said[1] or said[2])}
    draft.now.subject = Person.IT


@phrase(r"on (?:a )?(?:successful )?hit|if (?:the attack|it) hits|if you hit|hit:", Role.LINK)
def _on_a_hit(draft: Draft, said: Said) -> None:
    if draft.now.modifiers and draft.now.modifiers[-1]["on"] == ["damage"]:
        return
    need(draft.resumed().fields.get("attack") or draft.here.fields.get("on") is Cause.HITS)
    draft.now.branch = "hit"


@phrase(
    rf"(?:(?:must |has to |to )?(?:then |each |also |immediately )?"
    rf"(?:succeed (?:on|at)|makes?|attempts?|pass|rolls?) )?{_SAVE}(?P<else>,? or(?: else)?)?"
)
def _save(draft: Draft, said: Said) -> None:
    moment = draft.acting()
    if draft.now.subject is None and moment.kind != "trigger":
        draft.now.subject = Person.IT
    # A second save may hang on the first, which a pack cannot say.
    need(moment.saving is None and not (draft.now.timing and draft.now.given))
    # "2d6 fire, Dex save for half" has its damage first.
    halves = re.match(r"\)?,? (?:for half|halves|negates)", said.string[said.end() :])
    landing = draft.now.landed[-1] if halves and draft.now.landed else draft.landing(fresh=True)
    landing.fields["save"] = said["ability"]
    _set_dc(landing, said["dc"] or said["late"] or "")
    draft.now.branch = "failure" if said["else"] else ""


@phrase(
    rf"or (?:{IT} )?(?:takes? )?{_HALF}(?P<spared>{_SPARED}) "
    rf"(?:with|on|if {IT} (?:makes?|succeeds on)) {_SUCCESSFUL}"
    rf"|(?P<none>unless {IT} (?:makes?|succeeds on)|if {IT} fails) {_SUCCESSFUL}"
    rf"|(?P<failed>on a failed (?:dc \d\d? )?{ABILITY} save)"
    rf"|{_SUCCESSFUL} (?P<all>negates|avoids|prevents) (?:the|this) (?:damage|effect)"
    rf"|(?:an? (?:creature|target) that (?:makes|succeeds on) {_SUCCESSFUL}"
    rf"|if {IT} (?:makes|succeeds on) {_SUCCESSFUL}, it) takes {_HALF}(?P<then>{_SPARED})"
    rf"|{_SUCCESSFUL} (?:halves (?:the|this) damage|reduces the damage (?:by|to) half)"
    r"(?P<negates>,? and (?:negates|prevents|avoids) (?:the|being)(?: [a-z]{3,15}){1,2})?"
)
def _save_told_last(draft: Draft, said: Said) -> None:
    """What has just been said to land is what a failure brings."""
    moment = draft.here
    need(moment.saving is None and not moment.fields.get("attack") and len(moment.landings) == 1)
    [landing] = moment.landings
    need(not draft.now.landed or draft.now.landed[-1] is landing)
    whole = said["none"] or said["failed"]
    need(("damage" in landing.fields or whole) and (draft.now.landed or not said.start()))
    more = landing.statuses or landing.fields.keys() - {"to", "only", "damage"}
    spared = said["spared"] or said["then"] or said["negates"]
    need(whole or (spared if more else not spared or draft.now.left))
    if whole or spared:
        draft.now.left = [left._replace(branch="failure") for left in draft.now.left]
    named = re.search(rf"(?:dc (\d+) )?\b({ABILITY}) save", said[0])
    assert named
    landing.fields |= {"save": named[2]} | ({} if whole or said["all"] else {"half": True})
    _set_dc(landing, named[1] or "")
    draft.now.branch = "failure"


def _set_dc(landing: Landing, words: str) -> None:
    if words.isdigit():
        landing.fields["dc"] = int(words)
    elif ability := re.search(rf"\b({ABILITY}) modifier", words):
        landing.fields["dc"] = ability[1]


def _saving(draft: Draft) -> Landing:
    saving = draft.resumed().saving
    need(saving)
    assert saving
    return saving


@phrase(
    rf"the (?:save )?dc(?: (?:for|of) (?:this|the|that) save)? (?:equals|is(?: equal to)?) ({_DC})",
    Role.LIMIT,
)
def _dc(draft: Draft, said: Said) -> None:
    _set_dc(_saving(draft), said[1])


@phrase(
    rf"(?:on|after) (?:a )?fail(?:ed (?:save|one)|ure)?|if (?:the save|{ANYONE}) fails?"
    r"(?: (?:the|its|this|that) save)?"
    r"|(?:that|who) fails?(?: (?:the|its|this|their) saves?)?|failure:",
    Role.LINK,
)
def _on_a_failure(draft: Draft, said: Said) -> None:
    _saving(draft)
    need(not draft.resaved or draft.here.kind == "trigger")
    draft.now.branch = "failure"
    draft.now.left = [left._replace(branch="failure") for left in draft.now.left]


@phrase(rf"if (?:the save|{IT}) fails(?: (?:the|its) save)? by 5 or more", Role.LINK)
def _failing_badly(draft: Draft, said: Said) -> None:
    _saving(draft)
    draft.now.branch = "severe"


@phrase(
    rf"(?:or )?(?:(?:{IT} )?(?:takes? |taking ))?{_HALF}{_SPARED} {SUCCESS}{_SPARED}"
    rf"|(?:{SUCCESS},? |success: )(?:{IT} )?(?:takes? )?{_HALF}{_SPARED}"
    rf"|{IT} that succeeds(?: on (?:the|its) save)? takes {_HALF}{_SPARED}"
    r"|(?:save )?for half(?: damage)?|halves|a successful save halves (?:the|this) damage"
)
def _half(draft: Draft, said: Said) -> None:
    # Whatever other saves there may be, only one has any damage to halve.
    draft.astray &= any(re.search(r"\dd\d+ \w+ damage", s.lower()) for s in draft.unread)
    saving = _saving(draft)
    need("damage" in saving.fields)
    saving.fields["half"] = True
    draft.now.branch = draft.now.branch or "failure"


@phrase(
    rf"{SUCCESS},? (?:(?:{IT} )?(?:takes no damage|is unaffected|isn't affected"
    r"|suffers no effects?)"
    r"|the spell has no effect|nothing happens)"
    rf"|(?:or )?(?:no damage|none|nothing) {SUCCESS}|(?:save )?negates"
)
def _none(draft: Draft, said: Said) -> None:
    _saving(draft)
    draft.now.branch = draft.now.branch or "failure"


@phrase(
    rf"(?:(?:{IT} )?(?:does so|makes (?:the|this|its) save) with|(?:{IT} )?has|with) advantage"
    r"(?: on (?:the|this) save)? "
    r"if you or (?:your allies|creatures that are friendly to you) are fighting it",
    Role.LIMIT,
)
def _easier_in_a_fight(draft: Draft, said: Said) -> None:
    _forcing(draft, {"grant": "advantage"}, {"other": {"side": "enemy"}})


@phrase(
    rf"an? (?:(?P<big>{SIZE}) or larger|(?P<having>{CONDITION})) creature "
    r"(?:has (?P<edge>(?:dis)?advantage) on|automatically succeeds on) (?:the|this) save"
)
def _others_save_differently(draft: Draft, said: Said) -> None:
    change: Table = {"grant": said["edge"] or "success"}
    if said["big"]:
        need(said["big"] != "tiny")
        change["unless"] = {"other": {"largest": Size(size_named(said["big"]) - 1).name.lower()}}
    _forcing(draft, change, {"other": {"has": said["having"]}} if said["having"] else {})


@phrase(
    rf"(?P<kinds>{several(f'(?:an? )?{TYPE}s?(?: creatures?)?')}) "
    r"(?:(?:makes?|rolls?) (?:the|this|its|their) saves? with "
    r"(?P<edge>(?:dis)?advantage)|(?:has|have) (?P<has>(?:dis)?advantage) on (?:the|this) save"
    r"|automatically (?P<sure>succeed|fail)s?(?: on| at)? "
    r"(?:the|this) save|succeeds? on (?:the|this) "
    r"save automatically)"
)
def _some_save_differently(draft: Draft, said: Said) -> None:
    sure = "failure" if said["sure"] == "fail" else "success"
    kinds = {"other": {"type": types_in(said["kinds"])}}
    _forcing(draft, {"grant": said["edge"] or said["has"] or sure}, kinds)


def _forcing(draft: Draft, change: Table, when: Table) -> None:
    """A change to the save that this forces."""
    _saving(draft)
    need(draft.here.kind in ("spell", "action"))
    modifier = {"on": ["forced save"]} | change
    limit(modifier, when)
    limit(modifier, {} if draft.casting else {"action": draft.here.fields.get("name", draft.title)})
    draft.entry.modifiers.append(modifier)


def hurt(draft: Draft, hurts: list[Table]) -> None:
    moment = draft.acting()
    need(draft.now.branch != "severe" and not (draft.now.timing and moment.kind != "trigger"))
    need(moment.kind == "trigger" or all("type" in each for each in hurts))
    dealt = draft.landing().fields.setdefault("damage", [])
    # One type twice is two moments, or two alternatives.
    need(not any(each.get("type", "") == new.get("type") for each in dealt for new in hurts))
    dealt.extend(hurts)
    draft.now.hurts = True


@phrase(
    rf"(?:(?:takes?|taking|suffers?|suffering) )?{EXTRA}?({HURTS})"
    r"(?: of the (?:weapon's type|same type))?(?: from the attack)?"
)
def _damage(draft: Draft, said: Said) -> None:
    if draft.now.subject is None and not (draft.moment and draft.moment.kind == "trigger"):
        draft.now.subject = Person.IT
    hurt(draft, hurts_in(said[1]))


@phrase(
    r"(?:cause the attack(?: or spell)? to"
    r"|(?:the|that|this|your) (?:attack|spell|weapon|strike|(?:critical )?hit)"
    rf"|(?:an?|the) {RAY}|each {RAY}(?: that hits)?|that(?= deals))? ?"
    rf"(?:deals?|dealing|inflicts?|does) (?P<extra>{EXTRA})?(?P<hurts>{HURTS})"
    r"(?: of the weapon's type)?"
    rf"(?: to (?:(?P<whom>{IT}|its target|the attacker)|(?P<new>{CREATURES})))?"
    r"(?P<once>, which can take this extra damage only once per turn)?"
)
def _deals(draft: Draft, said: Said) -> None:
    moment = draft.moment
    need(not said["extra"] or (moment and moment.fields.get("on") is Cause.HITS))
    need(draft.now.subject is not Person.IT or not moment or moment.actor is Person.YOU)
    need(not said[0].startswith("that deals") or draft.here.fields.get("attack"))
    draft.now.once |= bool(said["once"])
    if said["new"]:
        choose(draft, said["new"])
    third = draft.moment and draft.moment.actor is Person.IT
    draft.now.subject = Person.ATTACKER if third else Person.IT
    hurt(draft, hurts_in(said["hurts"]))


@phrase(
    rf"(?:cause the attack(?: or spell)? to )?deal extra damage to {IT}(?: equal to ({AMOUNT})|$)"
    rf"|the extra damage (?:equals|is equal to) ({AMOUNT})"
)
def _deals_so_much(draft: Draft, said: Said) -> None:
    """The amount may wait for the next sentence."""
    need(draft.here.fields.get("on") is Cause.HITS and not draft.here.landings)
    draft.now.subject = Person.IT
    if words := said[1] or said[2]:
        hurt(draft, [amount_in(words)])


@phrase(rf"or {_HALF} on a miss")
def _half_on_a_miss(draft: Draft, said: Said) -> None:
    need(draft.now.hurts and draft.here.fields.get("attack"))
    draft.now.asides.append("On a miss, it deals half as much damage.")


@phrase(
    rf"if {IT} is (?:(?P<hurt>missing any (?:of its )?hp|below its max hp|wounded)"
    rf"|(?P<kinds>{several(f'(?:an? )?{TYPE}')})), "
    rf"(?:it instead takes (?P<a>{HURT})|it takes (?P<b>{HURT}) instead"
    rf"|the damage (?:increases to|is) (?P<c>{AMOUNT})(?: instead)?)"
)
def _other_damage(draft: Draft, said: Said) -> None:
    """Two outcomes, of which the first could not make its target fit the second."""
    moment = draft.here
    need(len(moment.landings) == 1 and not moment.landings[0].statuses)
    usual = moment.landings[0].fields
    need(len(usual.get("damage", ())) == 1 and "to" not in usual)
    other = deepcopy(usual)
    words = said["a"] or said["b"]
    kind = {key: usual["damage"][0][key] for key in usual["damage"][0].keys() & {"type"}}
    other["damage"] = [kind | (hurts_in(words)[0] if words else amount_in(said["c"]))]
    types = types_in(said["kinds"] or "")
    for fields, only in (
        (other, {"types": types} if types else {"wounded": True}),
        (usual, {"except_types": types} if types else {"wounded": False}),
    ):
        fields["only"] = merged(fields.get("only", {}), only)
    moment.landings.insert(0, Landing(other))


@phrase(
    rf"(?:takes?|taking) {EXTRA}?({AMOUNT}) (?:({several(DAMAGE_TYPE)}) damage \(your choice\)"
    r"|damage of (?:the chosen type|that type|the type you ch(?:o|oo)se))"
)
def _damage_of_a_chosen_type(draft: Draft, said: Said) -> None:
    choices = re.findall(DAMAGE_TYPE, said[2] or "") or draft.here.fields.get("choices", [""])
    if said[2] and draft.here.kind == "trigger":
        draft.assume(f"It deals {choices[0]} damage, the first of its choices.")
    elif said[2]:
        offer(draft, choices)
    need(choices[0] in DAMAGE_TYPES)
    hurt(draft, [amount_in(said[1]) | {"type": choices[0]}])


@phrase(
    rf"choose (?:one of the following damage types: |a damage type: )?({several(DAMAGE_TYPE)})"
    r"(?: damage| for the (?:type of [a-z ]{1,25} you create|damage type))?",
    Role.LIMIT,
)
def _choose_a_type(draft: Draft, said: Said) -> None:
    offer(draft, re.findall(DAMAGE_TYPE, said[1]))


def offer(draft: Draft, choices: list[str]) -> None:
    moment = draft.here
    need(moment.kind in ("spell", "action") and len(choices) > 1 and "choices" not in moment.fields)
    need(not any("damage" in landing.fields for landing in moment.landings))
    moment.fields["choices"] = choices


def _land(draft: Draft, field: str, value: object) -> None:
    draft.acting()
    need(draft.now.branch != "severe")
    need(draft.landing().fields.setdefault(field, value) is value)


def _hp(noun: str) -> str:
    return rf"(?:({AMOUNT}) {noun}|(?:a number of |an amount of )?{noun} equal to ({AMOUNT}))"


@phrase(rf"(?:regains?|regaining|recovers?|heals?(?: for)?) {_hp('hp')}|heals? ({AMOUNT})")
def _healing(draft: Draft, said: Said) -> None:
    _land(draft, "healing", amount_in(said[1] or said[2] or said[3]))


@phrase(rf"restor(?:es?|ing) {_hp('hp')} to (?:({CREATURES})|{WHO})")
def _restoring(draft: Draft, said: Said) -> None:
    if said[3]:
        choose(draft, said[3])
    _land(draft, "healing", amount_in(said[1] or said[2]))


@phrase(
    rf"(?:(?:gains?|gaining|receives?|gets?|(?:give|grant)s?(?: {WHO})?) )?"
    rf"(?:(?P<some>{AMOUNT}) temp hp|(?:a number of )?temp hp equal to (?P<equal>{AMOUNT}))"
    r"(?P<lasting> for the duration)?"
)
def _temporary_hp(draft: Draft, said: Said) -> None:
    need(not said["lasting"] or draft.lasts)
    _land(draft, "temp_hp", amount_in(said["some"] or said["equal"]))


@phrase(
    r"you regain (?:a number of )?hp equal to (half )?(?:of )?the (?:amount of )?"
    rf"(?:{DAMAGE_TYPE} )?damage (?:dealt|taken|you deal|it takes|the target takes)"
)
def _drain(draft: Draft, said: Said) -> None:
    hurting = [each for each in draft.here.landings if "damage" in each.fields]
    need(len(hurting) == 1 and len(hurting[0].fields["damage"]) == 1)
    hurting[0].fields["drains"] = 0.5 if said[1] else 1


@phrase(
    rf"(?:(?:is|are|be) (?:also )?)?(?P<how>pushed|pulled|knocked|thrown|hurled|shoved|flung"
    rf"|(?:push|pull|shove)(?:e?s|ing)?(?: (?P<whom>{IT}))?)(?: back| away)?(?: up to)? "
    r"(?P<feet>\d{1,3}) feet(?: (?:straight|directly))?"
    r"(?P<way> (?:away(?: from (?:you|yourself))?|back(?:wards?)?)| (?:towards?|closer to) you)?"
    r"(?: in a straight line| in a direction following the line)?"
)
def _push(draft: Draft, said: Said) -> None:
    pulls = said["how"].startswith("pull")
    need(not said["way"] or pulls == bool(re.search("toward|closer", said["way"])))
    if said["whom"] or draft.now.subject is None:
        draft.now.subject = Person.IT
    need(draft.subject is not Person.YOU)
    _land(draft, "push", int(said["feet"]) * (-1 if pulls else 1))


@phrase(r"(?:must )?drops? (?:whatever|anything|what) it is holding")
def _dropping_things(draft: Draft, said: Said) -> None:
    need(draft.now.branch == "failure")
    draft.now.asides.append("One that fails its save drops what it is holding.")


@phrase(
    rf"(?:is|are) no longer ({several(CONDITION)})"
    rf"|(?:is|are) cured of (?:being |the )({several(CONDITION)})(?: conditions?)?"
    rf"|(?:ends?|removes?|cures?) the ({CONDITION}(?:,? (?:and )?{CONDITION}){{0,5}}) conditions?"
    rf"(?: on {WHO})?"
)
def _cure(draft: Draft, said: Said) -> None:
    _land(draft, "cures", list(named_in(said[1] or said[2] or said[3], CONDITIONS)))


@phrase(
    rf"(?:create|hurl|fire|launch|conjure|shoot) ({COUNT}) (?:[a-z-]{{1,15}},? ){{0,2}}{RAY}s"
    r"(?: of [a-z]{1,15}(?: (?!and)[a-z]{1,15})?)?(?: and hurl them at targets within range)?",
    Role.AIM,
)
def _rays(draft: Draft, said: Said) -> None:
    moment = draft.here
    need(moment.kind != "trigger" and not moment.landings and "area" not in moment.fields)
    moment.fields["targets"] = count_of(said[1])
    tag(moment, Tag.REPEATS)


@phrase(
    rf"(?:the {RAY}s all strike simultaneously,? and )?you can (?:direct|hurl|aim|fire) "
    rf"(?:them|the {RAY}s) (?:at|to hit) (?:one|the same) (?:target|creature)(?: within range)? "
    rf"or (?:at )?(?:several|different ones)|make a separate attack roll for each {RAY}"
    rf"|each {RAY} (?:hits|strikes) {CREATURES}",
    Role.LIMIT,
)
def _each_ray(draft: Draft, said: Said) -> None:
    need(Tag.REPEATS in draft.here.fields.get("tags", ()))


@phrase(
    r"(?:on (?:each of )?your (?:later |subsequent )?turns,? )?you can (?:"
    r"(?:make|repeat) (?:the|this) attack(?: again)?(?: on each of your turns)? as an? "
    r"(?:magic )?(?P<cost>bonus action|action)(?:, targeting the same creature or a different one)?"
    r"|(?:use|take) (?:your|an?) (?:magic )?(?P<price>bonus action|action)"
    r"(?: on each of your(?: later)? turns)? to (?:(?:make|repeat) (?:the|this) attack(?: again)?"
    r"|create a new (?:line|cone)(?: of \w{1,12})?|do so again))"
)
def _again(draft: Draft, said: Said) -> None:
    need(draft.here is draft.casting and draft.here.has_landed and draft.lasts)
    draft.entry.fields["again"] = said["cost"] or said["price"]


@phrase(
    r"(?:on (?:each of )?your turns(?: for the duration)?, you can use your (action|bonus action)"
    r"|on each of your (?:later|subsequent) turns, you can take an? (action|bonus action)) "
    rf"to deal ({HURT}) to the target automatically"
)
def _again_with_no_roll(draft: Draft, said: Said) -> None:
    need(draft.here is draft.casting and draft.lasts and draft.now.branch == "hit")
    aim = {"cost": said[1] or said[2], "range": draft.here.fields.get("range", "touch")}
    again = Moment("action", aim, landings=[Landing({"damage": hurts_in(said[3])})])
    draft.now.subject = Person.YOU
    draft.give(Status(own=Holder(moments=[again]), timed=True))
    draft.assume("The bot does not hold its later damage to the first target.")


@phrase(
    r"(?:as a bonus action(?: on your (?:later )?turns?)?, you can|you can use a bonus action on "
    r"each of your turns to|on your later turns, you can take a bonus action to) "
    r"move the \w{3,12} up to (\d\d) feet(?: to a spot you can see)? and "
    r"repeat (?:the|this) attack(?: against (?:a creature within 5 feet of it"
    r"|the same target or a different one))?"
)
def _a_floating_weapon(draft: Draft, said: Said) -> None:
    need(draft.here is draft.casting and draft.here.fields.get("attack") and draft.lasts)
    draft.entry.fields |= {"again": "bonus action", "hovers": int(said[1])}


@phrase(
    r"(?:you )?(?:magically )?teleport up to (\d{1,3}) feet "
    r"to an unoccupied space (?:that )?you can see"
    r"|(?:you )?teleport to an unoccupied space (?:that )?you can see "
    r"within (?:range|(\d{1,3}) feet)"
)
def _teleporting(draft: Draft, said: Said) -> None:
    moment = draft.here
    is_aimed = moment is draft.casting or (moment.kind == "action" and bool(said[1] or said[2]))
    need(is_aimed and not (moment.landings or draft.lasts or "area" in moment.fields))
    need(draft.now.subject is not Person.IT and not (draft.now.optional and draft.casting))
    moment.fields |= {} if moment is draft.casting else {"aim": "square"}
    moment.fields |= {"teleports": True} | (
        {"range": int(feet)} if (feet := said[1] or said[2]) else {}
    )
    draft.barred = True  # it is aimed at a square, so whatever else it does is the GM's


@phrase(
    rf"(?:you )?(?:summon|conjure|call forth) (an?|{COUNT}) "
    rf"([a-z]{{3,15}}(?: [a-z]{{3,15}}){{0,2}})"
    r",? (?:(?:which|that) appears? )?(?:in|to) (?:an )?unoccupied spaces? (?:that )?you can see "
    r"within range"
)
def _summoning(draft: Draft, said: Said) -> None:
    moment = draft.here
    need(moment is draft.casting and draft.lasts and not moment.landings)
    singular = (said[2], said[2].removesuffix("s"), re.sub("ves$", "f", said[2]))
    known = {name.lower() for name in index("monsters")}
    need(kind := next((name for name in singular if name in known), None))
    count = 1 if said[1] in ("a", "an") else count_of(said[1])
    moment.fields["summons"] = {"creatures": {kind: count}}
    draft.barred = True  # the rest is about them, and not about a target


@phrase(
    rf"{IT} gains no benefit from (?:half cover or three-quarters )?cover for (?:this|the) save"
)
def _no_cover(draft: Draft, said: Said) -> None:
    _forcing(draft, {"ignores": "cover"}, {})
