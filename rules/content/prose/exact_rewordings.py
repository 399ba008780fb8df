"""Other publishers' ways of saying what the SRD says, put in the SRD's words."""

import re

from rules.content.prose.rewording import Rewording, reworded
from rules.content.prose.words import (
    ABILITY,
    AMOUNT,
    CONDITION,
    DAMAGE_TYPE,
    HURT,
    NAME,
    NEXT_TURN,
    SIZE,
)
from rules.model import Ability

_SAVE = rf"DC \d\d? {ABILITY} saving throw"
_ENDS = r"ending the effect on itself on a success"
_TYPE_FROM_A_TRAIT = (
    r"damage of the type (?:noted|determined|chosen|defined|dealt) (?:in|by|with|for) [\w' ]{1,40}?"
)
_OWN_STATE = (
    r"\. (?:(?:An?|The) ([a-z]{4,16}) (?:creature|target) |While ([a-z]{4,16})(?: in this way)?,)"
)
_KNOWN_STATE = rf"{CONDITION}|cursed|diseased|swallowed|engulfed|attached|confused|banished"

_REWORDINGS: tuple[Rewording, ...] = (
    *(
        (
            ability.name.lower(),
            rf"\b{ability.name}(?= (?:half|negates|sav|check|\(|or \w+ sav|score))",
            ability,
        )
        for ability in Ability
    ),
    # Some files are abridged: "Target: DC 12 Wis save or charmed 1 min."
    (
        "",
        r"^(?=(?:magically |can )?(?:makes|takes?|uses|moves|flies|swims|teleports?|shifts"
        r"|casts) )",
        "It ",
    ),
    ("med", r"\b(?-i:Med)\b", "Medium"),
    (" min", r"(?<=\d) min\b", " minute"),
    (" hr", r"(?<=\d) hr(?=s?\b)", " hour"),
    ("re-save", r"\bre-saves?\b", "repeat the saving throw"),
    (" of ", r"\b(at|until) (?=(?:start|end) of)", r"\1 the "),
    ("success ends", r",? success ends (?:the )?effect on itself", f", {_ENDS}"),
    (" dc", r"\b(must (?:make|succeed on)) (?=DC)", r"\1 a "),
    (
        "negates",
        r"([^.:]{1,120}): ([^.:()]{1,200}(?:\([^()]{1,12}\)[^.:()]{0,200}){0,3}) "
        rf"\((DC \d\d? {ABILITY}) negates\)",
        r"\1 must make a \3 saving throw or \2",
    ),
    (
        " half",
        r"([^.:]{1,120}): ([^.:()]{1,200}(?:\([^()]{1,12}\)[^.:()]{0,200}){0,3}) "
        rf"\((DC \d\d? {ABILITY}) half(?: damage)?(?:,? (?:and )?(?:not|isn't) [\w /]{{1,50}})?\)",
        r"\1 must make a \3 saving throw. On a successful save, it takes half damage. On a "
        r"failed save, \2",
    ),
    (": dc", rf"(?<!Throw): (DC \d\d? {ABILITY}) save\b", r" must make a \1 saving throw"),
    (
        "target",
        r"(?:(?<=\. )|(?<=and ))(target|creature)(?= is | must | can | takes |'s )",
        r"the \1",
    ),
    ("if ", r"(?<=\bif )(?=(?:target|creature)(?: is | can |'s ))", "the "),
    ("ending effect", r"(?<=ending )(?=effect on)", "the "),
    (
        "target",
        r"(?:(?<=grapple ends )|(?<=the fire )|(?<=turns ))(?=target (?:is|takes|loses))",
        "the ",
    ),
    (" minute", r"(?<!for)(?<=ed) (?=\d{1,2} minute)", " for "),
    ("hp", r"\bhp maximum", "hit point maximum"),
    ("hp", r"\bhp\b(?! \d)", "hit points"),
    ("(", r"^\((?:cantrip|\d\w\w-level)[^()]{0,60}\) ", ""),
    ("target creature", r"\b(the|a) target creature\b", "the target"),
    ("victim", r"\b(the|a) victim\b", "the target"),
    ("targets ", r"\b(the (?:target|creature))s (?=hit point|speed|next|turn|strength)", r"\1's "),
    # Saves.
    (" save", rf"(DC \d\d? {ABILITY}) (?:save|saving(?! throw))\b", r"\1 saving throw"),
    ("saving", rf"(?<=make a )(\d\d? {ABILITY} saving)", r"DC \1"),
    ("also", r"\b(?:must also|also must) (?=make|succeed)", "must "),
    ("forcing", r",? forcing (?:it|them) to make", ". The target must make"),
    (" make a", rf"(?<=creatures in the area) make (?=a {_SAVE})", " must make "),
    (
        "with a successful",
        rf"(?<!and ) takes? ({HURT}(?: (?:plus|and) {HURT})?),? or half (?:as much "
        r")?(?:damage )?with "
        rf"a successful ({_SAVE})",
        r" must make a \2, taking \1 on a failed save, or half as much damage on a successful one",
    ),
    (
        "halves",
        rf"(?<!and ) takes? ({HURT}(?: (?:plus|and) {HURT})?)[.;] A successful ({_SAVE}) "
        r"(?:halves the damage|reduces (?:the )?damage (?:by|to) half)(?=\.)",
        r" must make a \2, taking \1 on a failed save, or half as much damage on a successful one",
    ),
    (
        "against",
        r"(?<=saving throw) against (?:poison|being \w{1,12}|this (?:effect|curse))(?= or)",
        "",
    ),
    (
        "falling",
        r"(?:(?<=throw )|(?<=throw, )|(?<=damage and ))falling (?=prone|unconscious)",
        "falls ",
    ),
    ("becoming", r"(?:(?<=throw )|(?<=throw, )|(?<=damage and ))becoming\b", "becomes"),
    ("on a fail", r"\b(on a failure,?) its (?=\w+ed\b)", r"\1 it is "),
    (
        "fails",
        r"\b(?:if|when) (?:a|the) (?:creature|target) fails (?:the|this|its) sav(?:e|ing "
        r"throw) by 5",
        "if the saving throw fails by 5",
    ),
    (
        "fails",
        r"\b(?:a|any|each) (?:creature|target) that fails (?:the|this|its) sav(?:e|ing throw) by "
        r"5 or more",
        "if the saving throw fails by 5 or more, it",
    ),
    (
        "fail",
        r"(?:(?<=\. )|^)(?:if the sav(?:e|ing throw) fails|if it fails|if (?:a|the) (?:creature"
        r"|target) fails "
        r"(?:the|this|its) sav(?:e|ing throw)),",
        "On a failed save,",
    ),
    (
        "that fail",
        r"(?:(?<=\. )|^)(?:creatures|targets|those) that fail (?:the|this|their) sav(?:e|ing "
        r"throw)(?! by)",
        "A creature that fails the save",
    ),
    # Repeated saves.
    ("repeat", r"\b(?:repeats|may repeat) the sav(?:e|ing throw)\b", "can repeat the saving throw"),
    (
        "repeat",
        r"(?<=repeat the saving throw )at the end of (?:its|their) turns?\b",
        "at the end of each of its turns",
    ),
    (
        "repeat",
        r"(?<=\. )At the end of each of its turns,? ((?:it|an? \w+ \w+|the \w+(?: \w+)?) can "
        r"repeat the saving throw)",
        r"\1 at the end of each of its turns",
    ),
    (
        "successful save ends",
        r"[;.] a successful save ends the (?:effect|condition|\w{1,12})(?: on "
        r"it(?:self)?)?(?=\.|$)",
        f", {_ENDS}",
    ),
    # Holds.
    (
        "grapple",
        rf"(?:(?<=and )|(?<=, ))(?:{NAME} )?grapples(?: the target| it)? (?=\(escape)",
        "the target is grappled ",
    ),
    ("escape", r"\((?:DC (\d\d?) to escape|escape (\d\d?))\)", r"(escape DC \1\2)"),
    (
        "while",
        r"\bwhile (?:the target|the creature|it|a creature) is (?=grappled|restrained|poisoned"
        r"|charmed|frightened|cursed)",
        "while ",
    ),
    (" this way", rf"\b({CONDITION}|cursed) this way", r"\1 in this way"),
    ("as an action", r"(?<=\. )As an action (?=the|a )", "As an action, "),
    ("blind", r"\b(?<=is )blind\b", "blinded"),
    ("permanently", rf"\bpermanently (?={CONDITION})", ""),
    ("swallowed whole", r"\bswallowed whole", "swallowed"),
    (
        "or smaller target",
        rf"(?:(?<=\. )|(?<=and ))an? ({SIZE} or smaller) (?:target|creature) (?=must|is )",
        r"If the target is \1, it ",
    ),
    ("the target is humanoid", r"\bthe target is humanoid", "the target is a humanoid"),
    # Forced movement.
    (
        "the target",
        rf"(?:(?<=and )|(?<=, )|(?<=also )|(?<=failure )){NAME} (push|pull)e?s the target\b",
        r"the target is \1ed",
    ),
    (
        "moves the target",
        rf"{NAME} moves the target (?=up to \d{{1,3}} feet straight toward)",
        "the target is pulled ",
    ),
    ("closer to", r"(?<=feet )closer to\b", "toward"),
    ("towards", r"\btowards\b", "toward"),
    # Damage.
    (
        "two",
        r"\b(?:when|if) (?:used|wielded) (?:two[- ]handed|(?:with|in) two hands(?: in "
        r"melee)?)(?! to make)",
        "if used with two hands",
    ),
    ("one", r" (?:when|if) (?:used|wielded) (?:one[- ]handed|(?:with|in) one hand),?", ","),
    ("two hands", rf"(?<=or )({AMOUNT}) (?=if used with two hands)", r"\1 damage "),
    ("if thrown", r"(?<=damage )if thrown", "at range"),
    (") plus", rf"(?<=Hit: )({AMOUNT}) (?=plus)", r"\1 damage "),
    (
        "of the type",
        rf"({AMOUNT}) {_TYPE_FROM_A_TRAIT}(?= on a| and|,|\.|$)",
        r"\1 damage of its chosen type",
    ),
    (
        "equal to",
        r"(?<=equal to )(?:the )?(?:total |amount of )?((?:\w{1,12} )?damage) (?:dealt|taken|it "
        r"(?:takes|took))(?=, and \w+ \w+ regains th)",
        r"the \1 taken",
    ),
    (
        "this number",
        r"regains this number of hit points|regains hit points equal to this amount",
        "regains hit points equal to that amount",
    ),
    ("damage or", rf"({DAMAGE_TYPE}) damage or ({DAMAGE_TYPE}) damage(?= \()", r"\1 or \2 damage"),
    # Fire, and other things that cling.
    ("fire", r"\bcatch(?:es)? (?:on )?fire\b", "ignites"),
    (
        "douse",
        r"Until (?:someone|(?:a|the) (?:creature|target)(?: on fire)?) takes an action to "
        r"douse the "
        r"(?:fire|flames),",
        "Until a creature takes an action to douse the fire,",
    ),
    ("escaped dc", r"\(escaped DC", "(escape DC"),
    (
        "if it is",
        rf"the target is (grappled \(escape DC \d\d?\)) if it is (?:an? )?({SIZE} or smaller)"
        r"(?: creature)?",
        r"if the target is \2, it is \1",
    ),
    (
        "isn't a",
        r"\bif (?:the target|it) isn't (?=an? \w+(?: or \w+)?,)",
        "if the target is a creature that isn't ",
    ),
    (
        "struck by",
        r"(?<=\. )A (?:creature|target) (?:struck|hit) by (?:the|this) [\w ]{0,20}attack",
        "The target",
    ),
    ("strength is", r"\bits Strength is reduced by", "its strength score is reduced by"),
    ("foot", r"(?<=\d)foot\b", "-foot"),
    ("creature with ", r"(?<=each creature )with(?= \d{1,3} feet)", "within"),
    ("succeed a", r"\bmust succeed a DC", "must succeed on a DC"),
    ("by amount", r"(?<=reduced by )amount", "an amount"),
    ("if a creature is", r"(?<=\. )If a creature is (?=an? \w+, it must)", "If the target is "),
    ("saving throws", rf"\bmust make ({_SAVE})s", r"must make a \1"),
    ("dc", r"(?<= a )(?:separate|second) (?=DC)", ""),
    (
        "neither",
        r"\bis neither (?:an? )?(\w+) nor (?:an? )?(\w+),",
        r"is a creature that isn't a \1 or \2,",
    ),
    (
        "ongoing",
        rf"({AMOUNT}) ongoing ({DAMAGE_TYPE} damage)",
        r"\1 \2 at the start of each of its turns",
    ),
    # Times.
    ("until the", rf"(?<=\. )({NEXT_TURN}),? ([^.]{{1,300}})(?=\.|$)", r"\2 \1"),
    ("beginning", r"\bthe beginning of\b", "the start of"),
)


def in_srd_words(text: str) -> str:
    return reworded(_with_states_named(text), _REWORDINGS)


def _with_states_named(text: str) -> str:
    """A state of the book's own, such as "chilled", is only what later sentences say of it."""
    for said in re.finditer(_OWN_STATE, text):
        state = said[1] or said[2]
        given = rf"\b(?:be|is|becomes?) {state}(?= for \d| until the|\.)"
        if not re.fullmatch(_KNOWN_STATE, state) and re.search(given, text):
            return re.sub(rf"\b{state}\b", "afflicted", text)
    return text
