"""Traits and reactions that are known by their whole wording, whatever they are called."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.content.activities import fields_of
from rules.content.prose.actions import read_action
from rules.content.prose.headings import read_heading
from rules.content.prose.traits import Fields, outcomes_of
from rules.content.prose.words import AMOUNT, FEET, HURT, NAME, damage_in, dice_of, find, named_in
from rules.model import Action, Effect, Payload, Tag, Trait
from rules.names import bare

Said = re.Match[str]
Wording = Callable[[Trait, Said, Sequence[Action]], Fields | None]

_WORDINGS: list[tuple[str, str, Wording]] = []
_UNLESS_DOWN = (
    rf"(?P<able>,? (?:unless|provided) {NAME} (?:doesn't have|has) the Incapacitated condition)?"
)
_ABLE = {"me": {"able": True}}
_ROLLS = {"attack rolls": "attack", "saving throws": "save", "ability checks": "check"}
_SOME_ROLLS = rf"(?P<rolls>(?:(?:{'|'.join(_ROLLS)})(?: and )?){{1,3}})"
_PARRY = (
    rf"Trigger: {NAME} is hit by an? (?P<melee>melee )?attack roll(?: while holding a weapon)?\. "
    rf"Response: {NAME} adds (?P<ac>\d) to its AC against th\w\w? attack, possibly causing "
    r"(?:it|the attack) to miss"
)
_BURNING = Effect("burning", ongoing=damage_in("1d4 fire damage")[0])


def read_wording(trait: Trait, actions: Sequence[Action] = ()) -> Fields | None:
    """The fields of a pack's feature, or None if no wording fits the whole text."""
    for word, pattern, read in _WORDINGS:
        said = word in trait.text and re.fullmatch(pattern, trait.text, re.IGNORECASE)
        if said and (fields := read(trait, said, actions)):
            return _limited(trait, fields)
    return None


def _wording(word: str, pattern: str) -> Callable[[Wording], Wording]:
    """`word` must be in the text, which spares most traits the pattern."""

    def register(read: Wording) -> Wording:
        _WORDINGS.append((word, pattern, read))
        return read

    return register


def _limited(trait: Trait, fields: Fields) -> Fields:
    if (limit := read_heading(trait.name).resource) is None:
        return fields
    uses = {"name": limit.name, "count": limit.most, "recharge": limit.recharge}
    return fields | {"uses": uses | {"roll": max(2, limit.roll)}}


def _rolls(said: Said) -> list[str]:
    return [roll for words, roll in _ROLLS.items() if words in said["rolls"].lower()]


def _reaction(trait: Trait, on: str, **fields: object) -> Fields:
    label = trait.name.partition(" Reaction")[0]
    return {"on": on, "cost": "reaction", "label": label, **fields}


@_wording(
    "Bloodied",
    rf"(?:While Bloodied, )?{NAME} has Advantage on (?:melee )?{_SOME_ROLLS}"
    r"(?: while it is Bloodied)?\.",
)
def _bloodied(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    when: Fields = {"me": {"bloodied": True}} | ({"melee": True} if "melee" in said[0] else {})
    return {"modifiers": {"on": _rolls(said), "grant": "advantage", "when": when}}


@_wording("against", rf"Attack rolls against {NAME} are made with Disadvantage{_UNLESS_DOWN}\.")
def _blurred(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    when = {"when": _ABLE} if said["able"] else {}
    return {"modifiers": {"on": "attacked", "grant": "disadvantage", **when}}


@_wording(
    "provoke",
    rf"{NAME} doesn't provoke (?:an )?Opportunity Attacks? when it moves out of an enemy's reach\.",
)
def _agile(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    return {"modifiers": {"on": "opportunity attack", "grant": "immunity"}}


@_wording(
    "Emanation",
    rf"While in a {FEET} Emanation originating from {NAME}, {NAME} and its allies have "
    r"Advantage on "
    rf"{_SOME_ROLLS}{_UNLESS_DOWN}\.",
)
def _authority(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    aura = {"on": _rolls(said), "grant": "advantage", "aura": int(said[1])}
    return {"modifiers": aura | ({"when": _ABLE} if said["able"] else {})}


@_wording(
    "automatically",
    rf"{NAME} automatically succeeds on saving throws against spells and other magical "
    r"effects, and "
    r"the attack rolls of spells automatically miss it\.(?: Without [^.]{1,200}\.)?",
)
def _proof_against_magic(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    saves = {"on": "save", "grant": "success", "when": [{"spell": True}, {"tags": "magical"}]}
    return {"modifiers": [saves, {"on": "attacked", "grant": "failure", "when": {"spell": True}}]}


@_wording(
    "Disadvantage",
    rf"If {NAME} takes (\w{{1,12}}) damage, it has Disadvantage on attack rolls and ability checks "
    r"until the end of its next turn\.",
)
def _aversion(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    flinch = {"to": "self", "effects": {"id": "flinching", "until": "bearer.next_turn.end"}}
    return {"triggers": {"on": "takes damage", "when": {"damage": said[1].lower()}, **flinch}}


@_wording(
    "Emanation",
    rf"At the end of each of {NAME}'s turns, each creature (?P<choice>of {NAME}'s choice )?in "
    rf"a {FEET} "
    rf"Emanation originating from {NAME} takes (?P<damage>{HURT}){_UNLESS_DOWN}\."
    r"(?P<burns> Creatures and flammable objects in the Emanation start burning\.)?",
)
def _aura(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    harm = Payload(damage=damage_in(said["damage"]), effects=(_BURNING,) * bool(said["burns"]))
    aura = {"on": "turn ends", "within": int(said[2]), **fields_of(harm)}
    aura |= {"among": {"side": "enemy"}} if said["choice"] else {}
    return {"triggers": aura | ({"when": _ABLE} if said["able"] else {})}


@_wording(
    "melee attack roll",
    rf"A creature that hits {NAME} with a melee attack roll takes ({HURT})\.(.*)",
)
def _harmful_to_hit(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    harm = fields_of(Payload(damage=damage_in(said[1])))
    return {"triggers": {"on": "is hit", "when": {"melee": True}, **harm}, "note": said[2].strip()}


@_wording(
    "explodes",
    rf"{NAME} explodes when it dies\. (\w+ Saving Throw: .*?)(?: Failure or Success: (.*))?",
)
def _death_burst(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields | None:
    burst = _around_it(trait, said[1])
    return burst and {"triggers": {"on": "dies", "tell": "explodes", **burst}}


@_wording(
    "starts its turn",
    rf"(?:{NAME} (?:emanates an aura in a {FEET} Emanation|babbles incoherently) (?P<able>while "
    r"it doesn't have the "
    rf"Incapacitated condition)\. |Trigger: A creature {NAME} can see starts its turn within "
    rf"{FEET} of {NAME} and can "
    rf"see {NAME}\. Response—)?(?P<save>\w+ Saving Throw: DC \d\d?), (?:(?:any|each) "
    r"(?P<who>[\w ]{1,30}?) that starts "
    rf"its turn (?:in the aura|(?:in a|within) {FEET}(?P<how>[^.]{{1,80}}))|the triggering "
    r"creature)\. (?P<rest>Failure: .*)",
)
def _as_a_turn_starts(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields | None:
    feet, gaze = re.findall(FEET, said[0])[0], said[0].startswith("Trigger")
    seen = " that can see it" * (gaze or "can see" in (said["how"] or ""))
    aim = f"each {said['who'] or 'enemy'} in a {feet}-foot Emanation{seen}"
    rest = said["rest"].replace("until the end of its turn", "until the start of its next turn")
    if table := find(r"The target (rolls 1d\d\b.*)", rest):
        rest = "Failure: The target is prone."  # only its save is wanted
    burst = _around_it(trait, f"{said['save']}, {aim}. {rest}")
    if burst is None:
        return None
    burst |= {"effects": [], "note": f"It {table[1]}"} if table else {}
    trigger = _reaction(trait, "turn starts", around="leaps") if gaze else {"on": "turn starts"}
    note = "It is played in its true form." if "true form" in said[0] else ""
    return {"triggers": trigger | burst | ({"when": _ABLE} if said["able"] else {}), "note": note}


def _around_it(trait: Trait, text: str) -> Fields | None:
    action = read_action(trait.name, text)
    if action.area is None or action.needs_ruling:
        return None
    needs = {
        "side": Tag.SELECTIVE in action.tags and "enemy",
        "sees_me": Tag.MUST_BE_SEEN in action.tags,
    }
    among = {fact: wanted for fact, wanted in needs.items() if wanted}
    payloads = [replace(p, only=p.only or action.only) for p in action.payloads]
    return {"within": action.area.size, **outcomes_of(trait, payloads)} | (
        {"among": among} if among else {}
    )


@_wording(
    "Sunlight.",
    r"(.*)Sunlight\. The \w+ takes (\d{1,3}) Radiant damage if it starts its turn in sunlight\. "
    r"While in sunlight, it has Disadvantage on attack rolls and ability checks\.",
)
def _burnt_by_the_sun(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    sunlit = {"when": {"me": {"has": "sunlit"}}}
    return {
        "modifiers": {"on": ["attack", "check"], "grant": "disadvantage", **sunlit},
        "triggers": {"on": "turn starts", **sunlit, "damage": f"{said[2]} radiant"},
        "note": said[1].strip(),
    }


@_wording(
    " action",
    rf"(?P<when>While in [\w ]{{1,40}}, )?{NAME} (?:takes|can take) the (?P<which>(?:(?:Dash"
    r"|Disengage|Hide"
    r"|Dodge|Help|Search)"
    r",? (?:or )?){1,4})action\. It is a bonus action\.",
)
def _quick_actions(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    names = named_in(said["which"], ("dash", "disengage", "hide", "dodge", "help", "search"))
    quick = [{"like": name.title(), "cost": "bonus action"} for name in names]
    when = said["when"] and f"It can do so only {said['when'].lower().strip(', ')}."
    return {"actions": quick, "note": when or ""}


@_wording(
    "Trigger",
    rf"{_PARRY}(?:\. On a miss, {NAME} makes one (?P<weapon>\w+) attack against the triggering "
    r"creature if within range|, and (?P<more>.*))?\.",
)
def _parry(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    """It is spent only on a hit that it turns, so what follows a miss always follows."""
    parry = _reaction(trait, "would be hit", ac=int(said["ac"]))
    parry |= {"when": {"melee": True}} if said["melee"] else {}
    parry |= {"strikes": said["weapon"].lower()} if said["weapon"] else {}
    parry |= {"to": "self", "note": f"Now {said['more']}."} if said["more"] else {}
    return {"triggers": parry}


@_wording(
    "Trigger",
    rf"Trigger: While {NAME} is Large or Medium and has (\d\d?)\+ Hit Points, it becomes "
    r"Bloodied or is subjected to "
    rf"(\w+) or (\w+) damage\. Response: {NAME} splits into two .*",
)
def _split(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    hale = {"at_least": {"hp": int(said[1])}}
    split = {"to": "self", "rider": "split", "unless": {"me": {"largest": "small"}}}
    cut = {"me": hale, "damage": [said[2].lower(), said[3].lower()]}
    hurt = {"me": hale | {"bloodied": True}}
    causes = (("would take damage", cut), ("takes damage", hurt))  # it may be immune to the cut
    return {"triggers": [_reaction(trait, on, when=when, **split) for on, when in causes]}


@_wording(
    "Trigger",
    rf"Trigger: A creature {NAME} can see makes an attack roll against it\. Response: {NAME} "
    r"chooses a Small or Medium "
    r"ally within 5 feet of itself\. [\w ]{1,40} swap places, and the ally becomes the target of "
    r"the attack instead\.",
)
def _redirect(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    return {"implies": "redirect attack"}


@_wording(
    "Trigger",
    rf"Trigger: {NAME} or another creature within {FEET} makes an ability check or a saving "
    rf"throw\. Response: {NAME} "
    r"adds (\d) to the roll\.",
)
def _ingenuity(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    rolls, friend = {"roll": ["check", "save"]}, {"side": "ally", "within": int(said[1])}
    own = _reaction(trait, "fails a roll", add=int(said[2]), when=rolls)
    return {"triggers": [own, own | {"on": "another fails", "when": rolls | {"other": friend}}]}


@_wording(
    "Trigger",
    rf"Trigger: {NAME} is hit by a ranged attack roll and takes Bludgeoning, Piercing, or "
    r"Slashing damage from it\. "
    rf"Response: {NAME} reduces the damage it takes from the attack by ({AMOUNT})(?:, and (.*))?\.",
)
def _deflect(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields:
    when = {"attack": True, "melee": False, "damage": ["bludgeoning", "piercing", "slashing"]}
    deflect = _reaction(trait, "would take damage", when=when, reduce=dice_of(said[1]))
    return {"triggers": deflect | ({"to": "self", "note": f"Now, {said[2]}."} if said[2] else {})}


@_wording("Trigger", rf"Trigger: An attack roll hits {NAME}\. Response: {NAME} uses (\w+)\.")
def _strikes_back(trait: Trait, said: Said, actions: Sequence[Action]) -> Fields | None:
    used = next((action for action in actions if bare(action.name) == said[1].lower()), None)
    if used is None or used.attack_bonus is not None or used.area or used.uses:
        return None
    near = {"other": {"within": used.reach or used.range}}
    return {"triggers": _reaction(trait, "is hit", when=near, **outcomes_of(trait, used.payloads))}
