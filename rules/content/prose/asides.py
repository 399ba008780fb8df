"""Words that add nothing to what the phrases around them have already set in motion."""

import re

from rules.content.prose.phrasebook import phrasing
from rules.content.prose.words import USER, VICTIM

_LINKS = (
    r"\+|and|plus|also|then|magically|in addition|instantly|immediately|otherwise|is|be|are"
    rf"|becomes?|falls?|{VICTIM}"
)
_WHAT_EFFECTS_DO = (
    r"until a (?:creature|target) takes an action to douse the fire",
    r"the disease is cured on a success",
    r"the \w{1,10} dies if the disease reduces its hit point maximum to 0",
    r"if the curse reduces the target's hit point maximum to 0, the target dies[^.]{0,40}",
    r"the target dies if this (?:\w{1,10} )?reduces its (?:hit point maximum|strength) to 0",
    r"must repeat the saving throw at the end of its next turn",
    r"on a success, the effect ends(?: on the target)?",
    r"on a failure, the \w{1,10} is petrified (?:until freed|for 24 hours)[^.]{0,60}",
    r"(?:while swallowed, the \w{1,10}|(?:a|the) swallowed \w{1,10}) is blinded and restrained, "
    r"it has total cover against attacks and other effects outside [^,]{1,40}",
    rf"if {USER}dies, a swallowed creature is no longer restrained[^.]{{1,120}}",
    r"until the disease is cured",
    r"(?:this|the) reduction(?: to the [\w' ]{1,30})? lasts until (?:the disease is cured"
    r"|[\w ]{1,20} finishes a (?:short or )?long rest)",
    r"any equipment [^.]{1,60} is invisible with (?:it|her|him)",
    r"if [\w' ]{1,20} saving throw is successful, the effect ends on it",
    r"if the target's hit point maximum drops to 0 as a result of this disease, the target dies",
    rf"(?:when|if) {USER}moves, the engulfed \w{{1,10}} moves with it",
    # A target is never an object, and water gives no resistance here.
    r"being underwater doesn't grant resistance against this damage",
    r"being underwater doesn't grant resistance to this \w{1,12} damage",
    r"if the target is a flammable object that isn't being worn or carried, it (?:also "
    r")?ignites[^.]{0,80}",
    r"its hit point maximum doesn't return to normal when finishing a long rest",
    r"at which point it reappears in an unoccupied space[^.]{0,80}",
    r"on a successful check, the target escapes and enters [^.]{1,60}",
    rf"when {USER}moves, the grappled target moves with it(?:, costing it no extra movement)?",
    r"the target dies if (?:this|the) (?:effect|attack|damage) reduces its hit point maximum to 0",
    r"(?:if|when) (?:its|the target's) hit point maximum (?:is reduced|drops|falls) to 0, "
    r"(?:it|the "
    r"target) dies$",
    r"ending the (?:effect|condition)(?: on itself)? on a success",
    r"on a success,? the (?:effect|condition) ends(?: on it(?:self)?)?",
    r"the (?:target|creature) dies if (?:this (?:effect |damage )?reduces its (?:hit point "
    r"maximum|strength) to 0|its strength is reduced to 0)",
    rf"(?:when|if) {USER}moves, (?:any |an? )?(?:engulfed|grappled) \w{{1,10}} moves? with it",
    r"armor reduced to an AC of 10 is destroyed",
    r"if (?:a creature's|the target's|its) hit point maximum is reduced to 0[\w ]{0,20}, "
    r"(?:it|the target) dies$",
    r"the target dies if its hit point maximum is reduced to 0",
    r"a target immune to \w{1,12} damage is still immune to it[^.]{0,50}",
    r"while confused, a creature acts as if under the effects of the confusion spell",
    rf"if {USER}dies, (?:\w{{1,4}} )?swallowed \w{{1,10}} (?:is|are) no longer "
    r"restrained[^.]{1,140}",
    # No two creatures share a space here, so none has to leave another's.
    r"if the saving throw is successful, the target is pushed out of [\w' ]{1,30} space",
    r"pushed 5 feet out of [\w' ]{1,30} space into an unoccupied space[^.]{0,40}",
    r"if no unoccupied space is within range, [^.]{1,80} space",
    r"if the check succeeds, the creature is no longer restrained [^.]{1,80}",
    r"on a success, the creature escapes and enters a space [^.]{1,60}",
)

ASIDE = phrasing("|".join(_WHAT_EFFECTS_DO))
LINK = re.compile(rf"(?:{_LINKS})(?![\w'])", re.IGNORECASE)
