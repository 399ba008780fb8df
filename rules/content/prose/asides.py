"""Words that add nothing to what the phrases around them have already set in motion."""

import re

from rules.content.prose.words import COUNT, USER, VICTIM

_LINKS = (
    rf"[,;+]|and|plus|also|then|magically|in addition|otherwise|is|be|are|becomes?|falls?|{VICTIM}"
)
_WHAT_EFFECTS_DO = (
    r"until a (?:creature|target) takes an action to douse the fire",
    r"(?:this|the) (?:reduction|curse)(?: to the target's [\w ]{1,20})? lasts until [^.]{1,90}",
    r"the disease is cured on a success",
    r"the \w{1,10} dies if the disease reduces its hit point maximum to 0",
    r"if the curse reduces the target's hit point maximum to 0, the target dies[^.]{0,40}",
    r"the target dies if this (?:\w{1,10} )?reduces its (?:hit point maximum|strength) to 0",
    r"the creature can use either an action or a bonus action on its turn, but not both",
    r"the target can take either an action or a bonus action on its turn, not both",
    r"must repeat the saving throw at the end of its next turn",
    r"on a success, the effect ends(?: on the target)?",
    r"on a failure, the \w{1,10} is petrified (?:until freed|for 24 hours)[^.]{0,60}",
    r"(?:while swallowed, the \w{1,10}|(?:a|the) swallowed \w{1,10}) is blinded and restrained, "
    r"it has total cover against attacks and other effects outside [^,]{1,40}",
    rf"if {USER}dies, a swallowed creature is no longer restrained[^.]{{1,120}}",
    r"until (?:the disease is cured|magic such as [^.]{1,60})",
    r"the poison lasts until it is removed by [^.]{1,60}",
)
_OUTSIDE_A_FIGHT = (
    r"if the target is a flammable object that isn't being worn or carried, it also catches fire",
    r"flammable objects that aren't being worn or carried in that area are ignited",
    r"(?:if )?an? (?:non-evil )?humanoid (?:slain|dies) [^.]{1,220}",
    r"any equipment [^.]{1,60} is invisible with (?:it|her|him)",
    r"while invisible, \w{1,4} leaves no physical evidence [^.]{1,80}",
    r"if the target is killed by this damage, it is absorbed into [^.]{1,30}",
    r"being underwater doesn't grant resistance against this damage",
)
# These bind only whoever gives the monster its orders.
_LIMITS_ON_HOLDING = (
    rf"and {USER}doesn't have [\w ]{{1,25}} grappled",
    rf"{USER}has {COUNT} \w{{1,15}}, each of which can grapple (?:only )?one target",
    rf"{USER}can have (?:only one|no more than \w{{1,10}}) [\w ]{{1,50}}(?:at a|at one) time",
)

ASIDE = re.compile(
    rf"(?:{'|'.join((*_WHAT_EFFECTS_DO, *_OUTSIDE_A_FIGHT, *_LIMITS_ON_HOLDING))})(?![\w'])",
    re.IGNORECASE,
)
LINK = re.compile(rf"(?:{_LINKS})(?![\w'])", re.IGNORECASE)
