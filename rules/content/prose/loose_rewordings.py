"""Rewordings that may lose something, and so are only for the second reading of an entry.

They reorder clauses and drop words of colour, so what they give counts only if all of it is read.
"""

import re

from rules.content.prose.remarks import has_no_bearing
from rules.content.prose.rewording import Rewording, reworded
from rules.content.prose.words import (
    ABILITY,
    AMOUNT,
    CONDITION,
    COUNT,
    DAMAGE_TYPE,
    HURT,
    NAME,
    NEXT_TURN,
    SIZE,
    count_of,
    find,
)

_SAVE = rf"DC \d\d? {ABILITY} saving throw"
_HURTS = rf"{HURT}(?:,? (?:plus|and) {HURT}){{0,2}}"
_START = r"(?:^|(?<=\. ))"
_END = r"(?=\.|$)"
_WHO = r"(?:(?:the|an?|any|each|that) (?:\w+ed )?(?:target|creature)|it)"
_USER = rf"(?:{NAME}|it|s?he)"
_THE_SAVE = r"(?:the|this|its|that|their) sav(?:e|ing throw)"
_FOR_HALF = "On a successful save, it takes half damage. On a failed save,"
_SMALL = rf"(?:an? )?({SIZE} or smaller)(?: creature| target)?"
_HELD = r"grappled \(escape DC \d\d?\)"
_FREE_HANDED = (
    rf"{_USER} (?:doesn't (?:already )?have [\w ]{{1,25}} grappled"
    r"|(?:isn't|is not) (?:already )?grappling(?: (?:a|another) (?:creature|target))?)"
)
_AIMS = r"creature|target|\ball(?:y|ies)|\b(?:if|while|when)\b"
_MORE_THAN_A_NAME = (
    rf"{COUNT}|\b(?:if|when|while|in|alternat\w+|each|every|its|all(?:y|ies)|mount|creatures?"
    r"|targets?|can|or|it|s?he|then|uses)\b|\band $"
)
_EACH_TURN = "at the start of each of its turns"
_STONE = (
    rf"(?:(?:begins? to [\w ]{{1,30}} and )?(?:is |be |becomes? )?restrained(?: as it begins to "
    r"[\w ]{1,30})?)(?P<half>\. On a success, [^.]{1,40} half [^.]{1,60})?\. "
    rf"{_WHO} must repeat the sav(?:e|ing throw) at the end of its next turn"
    r"(?:,? becoming petrified(?: in \w+)? on a failure or ending the effect on a success"
    r"|\. On a success,? the effect ends[\w ]{0,20}\. On a failure,? [\w ]{1,15} is petrified"
    r"(?P<until> until [^.]{1,100})?)"
)
_DEFINED = r"\b(?:(?:an?|the) ([a-z]{3,16}ed) (?:creature|target)\b|while ([a-z]{3,16}ed)\b)"
_PLAYED_STATES = (
    rf"{CONDITION}|cursed|diseased|swallowed|engulfed|attached|banished|infected|affected|wounded"
    r"|afflicted|possessed|targeted|freed"
)


def _in_figures(said: re.Match[str]) -> str:
    return str(count_of(said[0]))


def _if_only_colour(said: re.Match[str]) -> str:
    return "" if has_no_bearing(said[0]) else said[0]


def _if_only_scenery(said: re.Match[str]) -> str:
    return said[0] if find(_AIMS, said[0]) else _if_only_colour(said)


_OPENINGS: tuple[Rewording, ...] = (
    (
        ", ",
        rf"^((?:while (?!an? )|if {_USER} (?:is|has|isn't) )[^,.]{{1,70}}), ((?:the|it"
        r"|s?he)\b.{1,2000})",
        lambda said: f"{said[2][0].upper()}{said[2][1:]} Note: Only {said[1].lower()}.",
    ),
    (
        ". ",
        r"^[^.]{1,160}\. (?=(?:It|The \w+(?: \w+)?) (?:magically )?(?:regains|teleports|turns"
        r"|becomes))",
        _if_only_scenery,
    ),
    ("away", r"\bup to (\d{1,3} feet) away(?=\. The target must)", r"within \1"),
    (
        "wide",
        r"\b(?:bolt|stream|jet|beam|ray|blast)\b(?=[\w ]{0,20} \d{1,3} feet (?:wide|long) and \d)",
        "line",
    ),
    ("-wide", r"(?<=-wide )(?:lightning )?bolt\b", "line"),
    ("magical attack", r"\bmagical(?= attack:)", "spell"),
    ("equipment", r"(?<=along with any equipment)(?=,)", " it is carrying"),
    (
        "spell ends",
        r"(?<=is invisible for 1 hour)\. The spell ends if [\w ]{1,30}? (?=attacks)",
        " or until it ",
    ),
    ("can ", r"^([^.]{1,60}?) can (?:magically )?(shift|enter|teleport)\b", r"\1 \2s"),
    (
        "pulled",
        r"^each creature grappled by [\w ]{1,30} is pulled (up to \d+ feet) [^.]{1,50}",
        r"It pulls each creature grappled by it \1 straight toward it",
    ),
    (
        "touches",
        r"(touches [^.]{1,60}?),? (?:and )?(?:magically )?(?:restor|heal)(?:ing|es|s) "
        rf"({AMOUNT}) hit points(?: to it| of damage)?",
        r"\1. The target regains \2 hit points",
    ),
)

_ROUTINES: tuple[Rewording, ...] = (
    (
        " ",
        rf"^(?:[\w',-]{{1,20}} ){{1,7}}?(?=(?:makes|attacks) (?:{COUNT}|an?|with) )",
        lambda said: said[0] if find(_MORE_THAN_A_NAME, said[0]) else "It ",
    ),
    (
        "one of each",
        rf"\b({COUNT}) ([\w -]{{1,25}}) attacks,? (?:or )?\1 ([\w -]{{1,25}}) attacks,? or "
        r"one of each",
        r"\1 \2 or \3 attacks",
    ),
    (
        "combination",
        rf"\bany combination of ({COUNT} attacks) with ([^.]{{1,80}})",
        r"\1 with \2 in any combination",
    ),
    (" ", r"\b(bite|claw|gore|constrict|slam|sting)s (once|twice)\b", r"attacks \2 with its \1"),
    (
        "spellcasting or",
        r"(can replace one[\w ]{0,20} with (?:a use of )?)spellcasting or ([\w ]{1,30})",
        r"\1\2. It \1Spellcasting",
    ),
    ("one of the", r"(?<=replace one) of (?:the|these|its) attacks", " attack"),
    ("at least", r"(?<=if )at least (?=two)|(?<=if two) or more", ""),
    ("attacks", r"(?<=if both attacks )damage(?= the same)", "hit"),
    ("extra", r"(?<=can make one )(?:extra|additional) ", ""),
    ("if available", r"(?<=on the target),? if available", ""),
)

_SAVES: tuple[Rewording, ...] = (
    (
        "save",
        r"(?:(?<=the )|(?<=this ))save(?= at the end|, ending|\.| whenever| each time)",
        "saving throw",
    ),
    ("saves", rf"({ABILITY}) saves\b", r"\1 saving throws"),
    ("on failed", r"\bon (?=failed save|successful (?:save|one))", "on a "),
    ("repeating", r",? repeating (?=the saving throw at the end)", ". It can repeat "),
    ("this way", rf"\b(an?) (creature|target) ({CONDITION}|cursed) in this way", r"\1 \3 \2"),
    (
        "whenever",
        rf"{_START}{_WHO} can repeat the saving throw (?:whenever|each time|if) it takes "
        rf"damage(?:,? ending [\w ]{{1,30}} on a success)?{_END}",
        "Whenever it takes damage, it can repeat the saving throw",
    ),
    (
        "takes damage",
        r"(?<=takes damage, it can repeat the saving throw),? ending [\w ]{1,30} on a success",
        "",
    ),
    (
        "halves the",
        rf",? plus ({AMOUNT} ({DAMAGE_TYPE}) damage)[.;] A successful ({_SAVE}) (?:halves the \2 "
        rf"damage|reduces (?:the )?\2 damage (?:by|to) half){_END}",
        rf", and the target must make a \3. {_FOR_HALF} it takes \1",
    ),
    (
        "including",
        r",? and each creature within (\d+ feet) of the target,? including the target,? (?=must)",
        r". The target and each creature within \1 of it ",
    ),
    (
        "immune",
        rf"{_START}(?:If the sav(?:e|ing throw) (?:is successful|succeeds),|Those who "
        r"succeed[\w ]{0,25} are(?= immune))(?: (?:the target|it) is)?(?= immune)",
        "On a success, it is",
    ),
    ("(", r"^\((?:recharge|cantrip)[^()]{0,30}\)\.? ", ""),
    ("foot", r"(?<=\d)\.foot", "-foot"),
    ("much make", r"\bmuch make\b", "must make"),
    (
        "dc",
        rf"(DC \d\d? {ABILITY})(?: save\b| saving(?! throw)| throw| ?saving throws)",
        r"\1 saving throw",
    ),
    (
        "dc",
        r"\b(?:must|needs? to|has to|have to) (?:each )?(?:make|roll|attempt|succeed(?: on| in| "
        r"at)?) (?:an? )?(?:successful )?(?=DC \d\d? \w+ sav)",
        "must make a ",
    ),
    ("(dc", rf"\ban? ({ABILITY}) sav(?:e|ing throw) \((DC \d\d?)\)", r"a \2 \1 saving throw"),
    ("make a", r"(?<!must)(?<!can)(?<!to)(?<!may)(?<!then) make (?=a DC)", " must make "),
    ("to avoid", r"(?<=saving throw) to avoid (?=being|becoming|taking|falling)", " or "),
    ("fails a", rf"{_START}If ({_WHO}) fails a ({_SAVE}),", r"\1 must make a \2. On a failure,"),
    (
        "unless it",
        r"(?<=the target )((?:is|takes|falls) [^.]{1,80}?),? unless it (?:succeeds on|makes) "
        rf"a (?:successful )?({_SAVE}){_END}",
        r"must make a \2 or \1",
    ),
    ("against", r"(?<=saving throw) against (?:the |this )?(?:poison|disease|magic|fear)\b", ""),
    (
        "save is succ",
        rf"\bif {_THE_SAVE} (?:is successful|succeeds),? (?=\w+ (?:\w+ )?takes)",
        "On a success, ",
    ),
    (
        "succeed",
        rf"{_START}(?:A|Any) (?:creature|target) that succeeds(?: on {_THE_SAVE})? (?=takes)",
        "On a success, it ",
    ),
    (
        " fail",
        rf"{_START}(?:(?:A|Any|Each) (?:creature|target)|Creatures|Targets|Those) (?:that|who) "
        rf"fails? {_THE_SAVE}(?! by)",
        "On a failure, it",
    ),
    (
        "by 5",
        rf"{_START}(?:If (?:a|the) \w+'s sav(?:e|ing throw) fails|If {_WHO} fails(?: "
        rf"{_THE_SAVE})?|On a fail(?:ure|ed save)) by 5 or more",
        "If the saving throw fails by 5 or more",
    ),
    (
        "by 5",
        rf"{_START}(?:Creatures|Targets) that fail {_THE_SAVE} by 5 or more",
        "If the saving throw fails by 5 or more, it",
    ),
    ("taking half", r"\b(or|and) (?:taking|takes?) half\b", r"\1 half"),
    (
        "and no",
        r"(half as much \w+ damage|half damage) and no [\w ]{1,30}(?= on a success)",
        r"\1",
    ),
    ("does not", r"\bdoes not\b", "doesn't"),
    ("half", r"(?<=damage) (?:and|but) (?:is|are)(?: not|n't)\b", " and isn't"),
    (
        "with a succ",
        rf",? plus ({AMOUNT} ({DAMAGE_TYPE}) damage),? or half (?:as much )?\2 damage with a "
        rf"successful ({_SAVE})",
        rf", and the target must make a \3. {_FOR_HALF} it takes \1",
    ),
    (
        "with a succ",
        rf" takes? ({HURT}[^.]{{0,120}}?),? or (?:(?:they|it) takes? )?half (?:as much "
        rf")?damage(?: and isn't [\w ]{{1,30}}?)? (?:with|on) a successful ({_SAVE})",
        rf" must make a \2. {_FOR_HALF} it takes \1",
    ),
    (
        "a successful",
        rf"(?<!and) takes? ({HURT}[^.;]{{0,120}})[.;] A successful ({_SAVE}) (?:halves (?:the"
        r"|this) damage|reduces (?:the )?damage (?:by|to) half)(?: and (?:negates|prevents) "
        rf"[\w ]{{1,40}})?{_END}",
        rf" must make a \2. {_FOR_HALF} it takes \1",
    ),
    ("ing ", r"(?:(?<=\band )|(?<=\bor )|(?<=throw )|(?<=throw, ))(?:being|becoming)\b", "is"),
    ("falling", r"\bfalling (?=prone|unconscious|asleep)", "falls "),
    (
        "repeat",
        r"\b(?:must|may|can then) repeat (?=(?:the|this) sav\w+(?: throw)? at the end of each)",
        "can repeat ",
    ),
    (
        " sav",
        rf"\b(?:can|may) (?:attempt|make|reattempt|retry) (?:{_THE_SAVE} again|(?:another|a new) "
        rf"(?:{ABILITY} )?sav(?:e|ing throw))",
        "can repeat the saving throw",
    ),
    (
        "repeat",
        r"(?<=repeat the saving throw )at the end of (?:each|every) (?:of its )?(?:subsequent "
        r")?turns?\b",
        "at the end of each of its turns",
    ),
    ("to end", r"(?<=of its turns),? to end the (?:effect|condition)(?: early)?", ""),
    (
        "ending",
        r"(?<=of its turns),? (?:ending|with) [\w ]{1,40} (?:(?:on|with|upon) a success(?:ful "
        r"(?:save|one))?|if (?:it succeeds|successful))(?=\.|$)",
        "",
    ),
    ("immune", r"\bbecomes immune\b", "is immune"),
    (
        "immune",
        rf"{_START}(?:An?|Any) (?:creature|target) that (?:successfully saves|saves successfully"
        r"|succeeds)[\w' ]{0,40}? (?=is immune)",
        "On a success, it ",
    ),
    (
        "immune",
        rf"{_START}If [\w' ]{{1,40}} is successful,? (?:the )?creature (?:is )?immune to (?:this"
        r"|it) for (?:the )?next",
        "On a success, it is immune to this for the next",
    ),
)

_HARM: tuple[Rewording, ...] = (
    ("on a hit", rf"{_START}On a hit,? ", ""),
    (
        "is hit",
        rf"{_START}(?:If the target is hit, it|An? (?:creature|target) hit by this(?: "
        r"attack)?)(?= )",
        "The target",
    ),
    (
        "hit by",
        rf"{_START}An? (\w+(?: or \w+)?) hit by this(?: attack)? (?=takes|must)",
        r"If the target is a \1, it ",
    ),
    ("suffer", rf"\bsuffer(s?) (?=(?:an (?:extra|additional) )?{HURT})", r"take\1 "),
    ("takes ", rf"(?<=takes )(?:another|extra|a further) (?={HURT})", "an extra "),
    (
        "lose",
        rf"\blose(s?) ({AMOUNT}) hit points(?! at| due| from| to| per| for| each)",
        r"take\1 \2 damage",
    ),
    (
        "half",
        rf"\bif {_USER} (?:has|is at) half (?:of )?its hit points or (?:fewer|less)(?<!swarm has "
        r"half of its hit points or fewer)",
        "if the swarm has half of its hit points or fewer",
    ),
    (
        "both hands",
        r"\b(?:when|if) (?:used|wielded|held) (?:with|in) (?:both|two) hands",
        "if used with two hands",
    ),
    ("(", r"(?<=damage) \((?:includ\w+|already included)[^()]{0,60}\)", ""),
    (
        "turn",
        r"(?<=damage )at the (start|end) of (?:its|their|the (?:target|creature)'s) turns?\b",
        r"at the \1 of each of its turns",
    ),
    ("each ", r"(?<=damage )(?:each|every|per) (?:round|turn)\b(?! per)", _EACH_TURN),
    ("ongoing", rf"\bongoing ({HURT})(?! at the)", rf"\1 {_EACH_TURN}"),
    (_EACH_TURN, rf"({_EACH_TURN}) \1", r"\1"),
    (
        "maximum",
        r"\b(?:have|has) its hit point maximum reduced",
        "its hit point maximum is reduced",
    ),
    ("maximum", r"\bthe creature's hit point maximum", "the target's hit point maximum"),
    (
        "maximum",
        r"(?<=maximum is reduced by )(?:(?:the same|that|an equal) amount|(?:(?:the|an) amount "
        rf"equal to |the amount of )?(?:the )?(?:amount of )?({DAMAGE_TYPE} )?(?:damage "
        r")?(?:taken|dealt|it (?:took|takes))(?: from this attack)?)",
        r"an amount equal to the \1damage taken",
    ),
    (
        "regains",
        r"\bregains (?:an equal (?:number|amount) of|the same (?:number|amount) of|that many) "
        r"hit points",
        "regains hit points equal to that amount",
    ),
    (
        "equal to",
        r"(?<=equal to )(half )?(?:of )?(?:the )?(?:amount of |total )?((?:\w+ )?damage "
        r"(?:dealt|taken))",
        r"\1the \2",
    ),
    ("critical", rf"{_START}On a critical hit,", "If the attack scores a critical hit,"),
    (
        "critical",
        rf"(?<=\. )([^.]{{1,80}}) if (the attack score)[sd] a critical hit{_END}",
        r"If \2s a critical hit, \1",
    ),
    (
        "rolls",
        r"\b(?:it|s?he) rolls (?:the )?(?=damage dice three)(.{1,25}?),? instead",
        r"it rolls \1, instead",
    ),
    (
        "with advantage",
        r"\bif (?:the|this) attack (?:is|was) made with advantage",
        "if the attack roll had advantage",
    ),
    (
        "deals",
        r"(?:(?<=, )|(?<=roll ))(?:it|this attack) (?:deals|does) (?=an (?:extra|additional))",
        "the attack deals ",
    ),
    ("is a creature and", r"(?<=If )the target is a creature and (?=[\w ]{1,40} move[sd] )", ""),
    ("that creature", r"(?<=, )that (?:creature|target)(?= is| must| takes)", "the target"),
    ("critical", r"(?<=scores a critical hit) with this (?:attack|weapon)", ""),
    (
        "stable",
        r"(?:If the poison damage reduces the target to 0 hit points,? (?:the target|it)|A "
        r"(?:target|creature) (?:dropped|reduced) to 0 hit points by this (?:attack|poison"
        r"|damage)) is stable,? but poisoned and paralyzed for 1 hour,? even after regaining "
        r"hit points",
        "A creature reduced to 0 hit points by this is stable but poisoned for 1 hour, even "
        "after regaining hit points, and paralyzed while poisoned in this way",
    ),
    (
        "toward",
        r"(?<=feet )(?:in a straight line |directly )?(?=toward (?:it|the target) (?:immediately "
        r")?before)",
        "straight ",
    ),
    ("direction", r"(?<=feet )in a (?:straight )?line (?=toward|away)", ""),
    ("push", rf"(?<=and ){_USER} (push|pull)e?s (?:it|the creature)\b", r"it is \1ed"),
    (
        "shoved",
        r"\b(?:shoved|hurled|blown|launched|tossed)(?= (?:back |up to )?\d{1,3} feet "
        r"(?:away|back))",
        "pushed",
    ),
    ("back", r"\b(pushed|thrown|knocked) (?:back(?:wards?)?|away) (?=up to)", "pushed "),
    (
        "set ",
        r"\b(?:is |be )?set (?:on fire|ablaze|aflame|alight)|\bcatch fire\b|\bis ignited\b",
        "ignites",
    ),
    ("flammable", r"(?<=creature)(?:/| or (?:an? )?)flammable object,? (?:it )?", ", it "),
)

_HOLDS: tuple[Rewording, ...] = (
    (
        "grappled",
        r"\bgrappled ((?:by|in) [\w' ]{1,40}?|and restrained) (\(escape DC \d\d?\))",
        lambda s: f"grappled {s[2]}" + " and restrained" * s[1].startswith("and"),
    ),
    ("grappl", r",? grappling (?:it|the target) (?=\(escape)", " and the target is grappled "),
    ("or smaller", rf"\ba target that(?:'s| is) {_SMALL} is", r"if the target is \1, it is"),
    (
        "or smaller",
        rf"\b(?:the target|the creature|it) is ({_HELD}),? if it is {_SMALL}",
        r"if the target is \2, it is \1",
    ),
    ("or smaller", rf"(?<=[,d] )if it is {_SMALL},? (?=it is {_HELD})", r"if the target is \1, "),
    (
        "grappl",
        rf"\b(if the target is [\w ]{{1,40}}?),? and ({_FREE_HANDED}),? ((?:it|the target) is "
        rf"{_HELD})",
        r"\1, \3 if \2",
    ),
    (
        "grappl",
        rf"(?<=\)) (?:if|and) {_FREE_HANDED}",
        " and it doesn't have another creature grappled",
    ),
    (
        "grapple",
        r"\b(?:until|for the duration of) th(?:e|is|at) grapple(?: ends| is broken)?\b(?! ends)",
        "until this grapple ends",
    ),
    (
        "grappl",
        rf"{_START}While (?:grappling|it (?:is grappling|has)) (?:a|the) (?:creature|target)(?: "
        r"grappled)?(?: in this way)?,?",
        "Until this grapple ends,",
    ),
    (
        "only",
        rf"\b({_USER}) can (?:only (\w+) (?:this|that|the grappled)|(\w+) only (?:this|that|the "
        r"grappled)) (?:target|creature)(?=\.|,|$)",
        r"\1 can't \2\3 another target",
    ),
    ("on another", r"(?<= on another)(?=\.|,| and)", " target"),
    (
        "any other",
        r"\b(?:any other (?:creature|target)|other creatures)s?(?=\.|$)",
        "another target",
    ),
    (
        "automatically",
        rf"\b({NAME})'s (\w+)(?: attack)? (?:hits (?:it|the target) automatically|automatically "
        r"hits (?:it|the target))",
        r"\1 automatically hits the target with its \2",
    ),
    (
        "total cover",
        r"\b(?:is )?blinded,? (?:and )?restrained,? (?:and )?(?:it )?has total cover (?:against"
        r"|from) (?:all )?(?:attacks|effects)[\w ]{0,25}? (?:from )?outside (?:of )?(?:[\w'-]+ "
        r"){0,4}?[\w'-]+(?: \([^()]{1,80}\))?(?=,? and |,|\.)",
        "is blinded and restrained, it has total cover against attacks and other effects "
        "outside it,",
    ),
    (
        "swallowed",
        rf"\bIf the target is {_SMALL} and (incapacitated|grappled),",
        r"If the target is a \1 \2 creature,",
    ),
    ("anyone else", r"\banyone else\b", "another target"),
    (
        "grappling",
        rf"\b(?:when|if) {_USER} moves, (?:any|the) (?:target|creature) it is grappling moves",
        "When it moves, the grappled target moves",
    ),
    (
        "regurgitate",
        r"\bdamage or more (?:in|during) a single (?:turn|round)",
        "damage or more on a single turn",
    ),
    (
        "regurgitate",
        r"\btakes any damage (?=from (?:the|a) swallowed)",
        "takes 1 damage or more on a single turn ",
    ),
    (
        "regurgitate",
        r"must make a (?=DC \d\d? constitution saving throw at the end of)(.{1,45}) th(?:e"
        r"|at) turn",
        r"must succeed on a \1 that turn",
    ),
    ("blood", r"(?<=hit points )(?:to|from) blood loss", "due to blood loss"),
    (
        "restrained",
        _STONE,
        lambda s: (
            "begins to turn to stone and is restrained"
            + (s["half"] or "")
            + (f". Note: It stays petrified{s['until']}" if s["until"] else "")
        ),
    ),
    ("asleep", r"\b(?:falls?|(?:be|is) put to) a?sleep\b", "falls unconscious"),
    (
        "disease",
        r"\bUntil (?:the|this) disease (?:ends|is cured),? (?=(?:the \w+|it) is)",
        "While diseased, ",
    ),
    (
        "total cover",
        r"\bhas (total cover [\w -]{1,70}?),? (?:it )?is blinded and restrained",
        "is blinded and restrained, it has total cover against attacks and other effects "
        "outside it,",
    ),
    ("regurgitate", r"(?<=takes )(\d+) or more damage", r"\1 damage or more"),
    (
        "impales",
        rf"(?<=and ){_USER} impales (?:the )?target on [\w ]{{1,30}}?,? and (?=(?:if|the target "
        r"is) [^.]{0,50}grappled)",
        "",
    ),
    ("attaches", r"(?<=attaches )itself (?=to)", ""),
    ("attaches", r"(?<=and )(?=attaches to)", "it "),
    (
        " and the target must",
        rf"(?<=, ){NAME} \w+s (?:(?!target|creature)[\w ,']){{1,70}}, and (?=the target must)",
        _if_only_colour,
    ),
    (
        "confus",
        r"\bconfused \(as the spell\)|\baffected as (?:though|if) it failed a sav\w+(?: throw)? "
        r"against the confusion spell",
        "confused",
    ),
    ("of is next", r"\bof is next", "of its next"),
    (
        "awake",
        rf"{_START}(?:The|This) (?:effect|condition|sleep) ends(?: early)?(?: for (?:a|the) "
        r"\w+)? if [\w ]{1,12} takes damage,? or [\w ,]{1,50} (?:wake|shake"
        rf"|slap)[\w ]{{1,30}}{_END}",
        "It lasts until it takes damage or someone uses an action to wake it",
    ),
    (
        "wake",
        rf"{_START}(?:It lasts|(?:It|The \w+(?: \w+)?) (?:wakes(?: up)?|awakens)(?: early)?(?= "
        r"if)) (?:until|if) it takes damage,? or [\w ,]{1,50} (?:wake|shake"
        rf"|slap)[\w ]{{1,30}}{_END}",
        "The target wakes up if it takes damage or someone uses an action to wake it",
    ),
)

_TIMES: tuple[Rewording, ...] = (
    ("for ", rf"(?<=for ){COUNT}(?= (?:round|minute|hour|day))", _in_figures),
    ("the next", r"(?<=for )the next (?=minute|hour)", "1 "),
    ("minute", rf"\b({CONDITION}) (?=\d{{1,2}} (?:minute|hour|round))", r"\1 for "),
    (
        "next turn",
        r"\buntil (?=(?:its|their|the (?!start|end)[\w -]{1,30}'s) next turn)",
        "until the start of ",
    ),
    ("next turn", r"(?<=of )(?:his|her) (?=next turn)", "the monster's "),
    ("first attack", r"(?<=disadvantage on the )first(?= attack)", "next"),
    (
        "with disadvantage",
        r"\bmakes ((?:all )?[\w ,]{1,60}(?:rolls|checks|throws)) with disadvantage",
        r"has disadvantage on \1",
    ),
    (
        "advantage",
        r"\b(?:attacks|any attack rolls?) (?=against (?:it|the target) ha(?:s|ve) "
        r"advantage)(.{1,20}) has?(?:ve)?",
        r"attack rolls \1 have",
    ),
    (
        "speed",
        r"\b(?:has|have) (?:a )?speed (?:of )?0(?: feet)?|\breducing its speed to 0",
        "its speed is 0",
    ),
    ("speed", r"(?<=speed is )also ", ""),
    (
        "-based",
        rf"({ABILITY})-based checks(,? and saving throws)",
        r"\1 checks and \1 saving throws",
    ),
    (
        "bonus action",
        r"\b(?:(?:be |is )?unable to|can't) (?:use|take) (?:bonus actions (?:and|or) reactions"
        r"|reactions or bonus actions)",
        "can't take bonus actions or reactions",
    ),
    (
        "(see",
        r"\b((?:a |the [\w ]{1,30} )disease|mummy rot|curse) \((see [^()]{1,60})\)(?=\.|$)",
        r"\1. Note: For that, \2",
    ),
    (
        " as ",
        r"(?<=\w),? as (?!an? (?:bonus |re)?action|an ally|all(?:y|ies)|if|though|long|well|much"
        r"|normal|per|part|usual|with|the \w+ spell)(?:it|its|the|\w+s) [^.]{1,140}(?=\.|$)",
        _if_only_colour,
    ),
    (",", r",(?=[,.])", ""),
    ("cannot", r"\b(?:cannot|can not)\b", "can't"),
    (" as ", rf"({NEXT_TURN}|for \d{{1,2}} (?:round|minute)s?), (?=as )", r"\1 "),
    (
        "with",
        r"(?<=\bor )(?:be|become) (?:wracked|racked|overwhelmed|overcome|filled|covered|coated) "
        r"(?:with|in|by) \w+(?: \w+)?,? and ",
        _if_only_colour,
    ),
)


def paraphrased(text: str, routine: bool) -> str:
    text = reworded(_with_state_named(text), _ALL)
    return reworded(text, _ROUTINES) if routine else text


def _with_state_named(text: str) -> str:
    """A state such as "coated in bile" is only what the later sentences say of it."""
    for said in re.finditer(_DEFINED, text, re.IGNORECASE):
        state = (said[1] or said[2]).lower()
        where = (
            r"(?: (?:in|with|by|on|under) (?!this way)[\w' -]{1,40}?(?=[.,]| for | until | and ))?"
        )
        given = re.search(rf"\b(?:be|is|becomes?) {state}\b", text[: said.start()])
        if given and not re.fullmatch(_PLAYED_STATES, state):
            return re.sub(rf"\b{state}\b{where}", "afflicted", text)
    return text


_ALL = (*_OPENINGS, *_SAVES, *_HARM, *_HOLDS, *_TIMES)
