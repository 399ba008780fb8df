"""Clauses with no bearing on a fight's next rounds. The GM is told of them, and nothing stops."""

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import CONDITION, COUNT, NAME, USER, find

_REST = r"[^.]{0,300}$"
_AFTERWARDS = (
    rf"(?:if )?an? (?:non-evil )?humanoid (?:slain|dies) {_REST}",
    rf"{NAME} gains the target's memories {_REST}",
    rf"if the cursed target drops to 0 hit points, it instead becomes {_REST}",
    rf"while the target has any exhaustion levels, it appears {_REST}",
    r"if the target is killed by this damage, it is absorbed into [^.]{1,30}",
    rf"(?:this|the) (?:reduction|curse|poison)(?: to the [\w' ]{{1,30}})? lasts until {_REST}",
    r"until magic such as [^.]{1,60}",
    rf"the disease has no effect for \d{{1,2}} (?:minute|hour|day){_REST}",
    rf"after \d{{1,2}} (?:minute|hour|day)s?, the diseased {_REST}",
    rf"when the creature is [^.]{{1,80}} every \d{{1,2}} (?:minutes|hours){_REST}",
    r"the target can't regain hit points except by magical means",
    rf"the (?:magical )?curse takes effect whenever the target takes a [\w ]{{1,15}} rest{_REST}",
    r"the cursed target gains no benefit from finishing a [\w ]{1,15} rest",
    r"if the save fails by 5 or more, the target also ages [^.]{1,30} years",
    rf"the aging effect can be reversed {_REST}",
    rf"no more than once every 24 hours, {_REST}",
)
_SURROUNDINGS = (
    r"flammable objects that aren't being worn or carried in that area are ignited",
    rf"the \w{{1,15}} ignites flammable objects {_REST}",
    rf"while invisible, \w{{1,4}} leaves no physical evidence {_REST}",
    r"emptying a flask of holy water on the target ends the effect early",
    rf"the tentacle can be damaged, {_REST}",
    rf"damaging the tentacle deals no damage {_REST}",
    r"emptying a vial of holy water on the \w+ ?\w* also ends the effect on it",
)
_ROLE_PLAY = (
    rf"the charmed \w{{1,10}} regards [\w ]{{1,30}} as a (?:trusted )?friend{_REST}",
    rf"although the target isn't under [\w' ]{{1,30}} control, {_REST}",
    rf"{USER}and the target can communicate telepathically {_REST}",
)
# These bind only whoever gives the monster its orders.
_LIMITS = (
    rf"{USER}has {COUNT} \w{{1,15}}, each of which can grapple (?:only )?one target",
    rf"{USER}can (?:have (?:only one|no more than \w{{1,10}})|grapple {COUNT}) [\w ]{{1,70}}"
    rf"(?:at a|at one) time(?: {CONDITION}[\w ]{{0,60}}$)?",
    r"if it charms another, the effect on the previous target ends",
    r"^if it \w+ (?:another|a new \w+|a second \w+), the [\w ]{1,40} (?:ends"
    r"|disperses)[\w ]{0,12}$",
    rf"^each of its {COUNT} [\w ]{{1,20}} can grapple[\w ]{{1,30}}$",
    rf"^{USER}has {COUNT} [\w ]{{1,40}}(?:[,;]| and)? (?:each (?:of which )?)?can grapple "
    r"[\w ]{1,40}$",
    rf"^{USER}can use this \w+ {COUNT} times [\w ]{{1,60}}$",
    rf"^once {USER}[\w' ]{{1,60}}, it can't (?:use|make) [\w' ]{{1,30}} again [\w' ]{{1,90}}$",
    r"^(?:for example|the (?:GM|DM) (?:decides|chooses))[^.\d]{1,150}$",
)

# Words that can change a number or a choice in a fight.
_MECHANICS = (
    rf"\d|\b(?:{CONDITION}|damage|sav(?:es?|ing)|(?:dis)?advantage|speed|hit points?|attacks?|must"
    r"|actions?|reactions?|can't|cannot|unable|exhaustion|resist\w*|immun\w*|vulnerab\w*|dies?|kill\w*"
    r"|obscured|terrain|cover|teleport\w*|push\w*|pull\w*|moves?|spells?|AC|checks?|rolls?|following"
    r"|curse\w*|turns?|rounds?|drops?|los(?:es?|ing)|gains?|suffers?|effects?|becomes?|swallow\w*)\b"
)
_AT_ONCE = (
    r"\bDC \d|\dd\d{1,3}(?: ?[+-] ?\d+)?\)? (?:\w+ )?damage|next turn|its turns?\b|each round"
)
_LATER = (
    r"\b(?:24 hours|(?:\d+|\d+d\d+|one) (?:hours?|days?|weeks?|years?)(?: later| after)|long rest"
    r"|rises|raised|resurrect\w+|restored to life|next (?:dawn|night|midnight|new moon))\b"
    r"|\b(?:remove curse|(?:greater|lesser) restoration|mending|wish spell)\b"
)
_OF_THE_SLAIN = (
    r"^(?:if )?(?:an?|any|the) \w{1,12} (?:is |that is )?(?:slain|killed) (?:by|in)"
    r"|^(?:the target|it|a creature) dies and \w+ [^.]{1,80} if this \w+ reduces its hit point max"
)
_OF_THE_GROUND = (
    r"^(?:the|this|that) (?:area|ground)[\w ]{0,40} (?:becomes|is) [\w, ]{0,12}difficult terrain"
)
_ABOUT_THINGS = (
    r"^(?:[\w']+ ){0,5}(?:flames?|fires|objects?|structures?|plants|light|gas(?:es)?|vapors?)\b"
    r"|\b(?:ignites|extinguish\w*|disperses?)\b"
)
# These too bind only whoever gives the monster its orders.
_ITS_OWN_LIMIT = (
    rf"^(?:{NAME}|an? (?!creature|target|\w+ed )[\w-]+|it|she|he) (?:can't|cannot|can only|can "
    r"(?=.*\b(?:only|no more|up to|at a "
    r"time|at "
    r"one time)\b)|must (?=have|be))(?!.*\b(?:regain|attacks? (?:as|against it))\b)"
    rf"|^(?:{NAME}|it) has {COUNT} \w+, (?:each|both|only)|^only {COUNT} |^{NAME} can choose not"
    r"|^the (?:origin and )?destination\b|^(?:it|she|he) reverts to|^any equipment\b"
    rf"|^{NAME} can choose (?:to not|for this \w+ to not|whether)|^it requires an action to reload"
    rf"|^{COUNT} creatures can be grappled|^{NAME} can (?:have|grapple) any number"
    r"|^instead of dealing (?:\w+ )?damage\b|^(?:it|this \w+) (?:does so|can't be used)"
    r"|^a creature (?:can't (?:suffer|gain|have)|can suffer no) more than"
)
_WHAT_ENDS_IT = (
    r"^(?:the|each|an?) [\w ]{1,40} can (?:also )?be attack(?:ed)? and destroyed|"
    r"^(?:as an action, )?(?:the|an?) \w{1,12} (?:creature|target)(?: or [^.]{1,40})? can "
    r"(?:make|take an action|use (?:an|its) action)|"
    r"^the \w{1,12} (?:also )?(?:closes|crumbles|stops|pops out)|^the effect ends\b|"
    r"^(?:the|this) (?:\w+ ){1,2}(?:also )?(?:ends|lasts until|can be (?:removed|ended|cured"
    r"|lifted))"
    r"|^(?:a|any) creature(?:, including [^,]{1,40},| within 5 feet[^,]{0,30}?)? can (?:take|use) "
    r"(?:an|its) action to"
)

_MOVES_AFTERWARDS = (
    rf"^{NAME} (?:can|may) (?:then |immediately )?(?:move|fly|swim|jump|teleport) (?:up )?to "
    r"(?![^.]*(?:\battack\b|damage|target|creature))"
)
_LONG_AFTER = (
    r"(?:(?:after|every|each|for (?:each|every)|once (?:every|per|a)|within) "
    r"(?:(?:\d+|\dd\d+|one|an?|the first) )?(?:hour|day|week|month|night|dawn)s?"
    r"|(?:at the end of|after|when(?:ever)? [\w ]{1,30} (?:finishes|completes|takes)) "
    r"(?:each|every|a|its next) (?:short or )?long rest)\b"
)
_AFTERMATH = (
    rf"^(?:(?:until|while) [\w ]{{1,30}}, )?{_LONG_AFTER}"
    rf"|^[\w ,]{{1,50}} (?:must|can|makes?|repeats?) [\w ]{{1,50}} sav(?:e|ing throw) {_LONG_AFTER}"
    r"|^(?:if|when) (?:an?|the) [\w ]{1,30} dies (?:while|from|in this way|as a result)"
    r"|^(?:[\w' ]{1,20} of )?an? \w+ (?:that|who) (?:dies|is (?:killed|slain))\b"
    r"|^(?:the \w+ of )?an? \w+ (?:killed|slain) \w|^the slain\b|^if this damage kills"
    r"|^a creature that succeeds on \w+ (?:of these )?saving throws recovers"
)
_SEQUEL = (
    r"^(?:on an? (?:success|fail)|if (?:it|the \w+) (?:fails|succeeds)|(?:this|the) (?:reduction"
    r"|disease|curse)|if the (?:disease|curse)|an? \w+ that (?:succeeds|fails)|after )"
)
_IN_THE_FIGHT = r"\bturns?\b(?! (?:in)?to)|\brounds?\b|immediately|initiative|within \d+ feet"

phrase = Phrasebook()
last_resort = Phrasebook()  # tried after every other phrase


def has_no_bearing(words: str) -> bool:
    return not find(_MECHANICS, words)


def is_aftermath(sentence: str) -> bool:
    """Whether all of it hangs on hours passing, a rest or a death."""
    return bool(find(_AFTERMATH, sentence)) and not find(_IN_THE_FIGHT, sentence)


def goes_on_from_the_aftermath(sentence: str) -> bool:
    """There, "on a failure" is of the later save, and must not be read as of the action's own."""
    return bool(find(_SEQUEL, sentence)) and not find(rf"{_IN_THE_FIGHT}|\bhalf\b", sentence)


def can_wait(sentence: str) -> bool:
    """Whether an unread sentence leaves nothing to be settled as its action lands."""
    scenery = has_no_bearing(sentence) and not find(r"target|creature", sentence)
    if scenery or (find(_WHAT_ENDS_IT, sentence) and not find("saving throw at|turns", sentence)):
        return True
    if find(_MOVES_AFTERWARDS, sentence):
        return True
    if find(_OF_THE_SLAIN, sentence) or find(_OF_THE_GROUND, sentence):
        return not find(r"\bDC \d|\d\) \w+ damage", sentence)
    if find(r"^(?:every|after|for every) (?:24 hours|\d+ (?:hours|days))", sentence):
        return True
    later = find(_LATER, sentence) and not find(rf"\b{CONDITION}|disadvantage|reduced by", sentence)
    things = find(_ABOUT_THINGS, sentence) and not find(r"creature|target", sentence)
    return bool(later or things or find(_ITS_OWN_LIMIT, sentence)) and not find(_AT_ONCE, sentence)


@last_resort(r"(?:or )?(until [^.]{1,200}$)")
def _until_something_else(reading: Reading, said: Said) -> bool:
    """The effect lands, and the GM is told when to take it off."""
    if (
        reading.lasting is None
        or not said.start()
        or find(r"\bDC \d|next turn|\bcan't|\btakes \d", said[1])
    ):
        return False
    reading.remark(f"It lasts {said[1]}: take it off then")
    reading.ends_somehow = True
    return True


@last_resort(
    r"(?:as|from|by|with|due to|at which point) (?!an action|a bonus|a reaction|if|long"
    r"|though|well)"
    r"[\w' -]{1,100}?(?=$|[,;]| and (?:is|be|takes?|has|it|the target|knocked)\b| for \d| until)"
)
def _colour(reading: Reading, said: Said) -> bool:
    """As in "restrained by roots", or "as its limbs freeze"."""
    return said.start() > 0 and bool(reading.filled) and has_no_bearing(said[0])


@last_resort(
    r"can't (?:teleport|speak(?! or cast))(?: coherently)?|(?:is )?unable to speak|gains no "
    r"benefit from [\w ]{1,40}? rests?"
)
def _left_to_the_table(reading: Reading, said: Said) -> bool:
    held = bool(reading.payload.effects)
    reading.remark(f"Meanwhile it {said[0]}")
    return held


@last_resort(
    rf"or (?:be )?(?:{CONDITION}|knocked prone|(?:pushed|pulled) [\w ]{{1,50}}?) "
    r"\((?![^()]*(?:target|creature))[\w' -]{1,40} choice\)"
    r"|in a direction of (?!the target)[\w' -]{1,40} (?:choice|choosing)"
)
def _its_other_choice(reading: Reading, said: Said) -> bool:
    """The first choice is played."""
    reading.remark(f"It had a choice: {said[0]}")
    return bool(reading.payload.effects or reading.payload.push)


@last_resort(rf"{NAME} (?:knows|learns) [^.]{{1,100}}$")
def _learning(reading: Reading, said: Said) -> bool:
    reading.remark(said[0])
    return has_no_bearing(said[0])


@phrase(rf"and ({USER}doesn't have [\w ]{{1,25}} grappled)")
def _unless_its_hands_are_full(reading: Reading, said: Said) -> None:
    reading.remark(f"That grapple holds only if {said[1]}")


@phrase(rf"(?!and )(?:{'|'.join((*_AFTERWARDS, *_SURROUNDINGS, *_ROLE_PLAY, *_LIMITS))})")
def _remark(reading: Reading, said: Said) -> bool:
    if reading.awaits_failure:  # a note must not pass for all that a failed save does
        return False
    reading.remark(said[0])
    return True


@phrase(
    r"(?:at risk of suffocating|unable to breathe|can't breathe)(?: unless it can breathe \w+)?"
    r"(?:,? and begins (?:to suffocate|suffocating))?"
)
def _breathless(reading: Reading, said: Said) -> None:
    reading.remark(f"It cannot breathe{' air' * ('unless' in said[0])}, and can hold out a while")
