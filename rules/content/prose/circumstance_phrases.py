"""The phrases of what an attack does only sometimes: after a charge, with advantage, and so on."""

from dataclasses import replace

from rules.content.prose.aims import only_in
from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import CONDITION, FEET, HURT, NAME, SIZE, damage_in, find
from rules.model import Circumstance, Only, Payload, Rider

_RUN_UP = (
    rf"{NAME} move[ds] (?:at least )?(\d{{1,3}})\+? feet straight toward (?:it|the target|an? \w+)"
    r"(?: (?:immediately )?before (?:the hit|the attack|attacking))?"
)
_WITH_ADVANTAGE = rf"(?:the attack roll|{NAME}) ha[ds] advantage(?: on the attack roll)?"
_AFFLICTED = rf"the target (?:is|was) (?:already )?({CONDITION}|bloodied)( by {NAME})?"
_WOUNDED = r"the target doesn't have all (?:of )?its hit points"
_HURT = rf"{NAME} has half (?:of )?its hit points or fewer"
_CRITICAL = rf"(?:{NAME}|the attack) scores a critical hit"
_FIRST_ROUND = r"during the first round of (?:each|a) combat"
_CIRCUMSTANCE = (
    r"(?:if "
    rf"(?:{_RUN_UP}|{_WITH_ADVANTAGE}|{_AFFLICTED}|{_WOUNDED}|{_HURT}|{_CRITICAL})|{_FIRST_ROUND}"
    rf"|against an? {CONDITION} (?:target|creature))"
)

phrase = Phrasebook()


def circumstance_in(words: str) -> Circumstance | None:
    """If the words are nothing but one."""
    if not find(f"^{_CIRCUMSTANCE}$", words):
        return None
    run = find(_RUN_UP, words)
    state = find(_AFFLICTED, words) or find(rf"against an? ({CONDITION})()", words)
    name = state[1].lower() if state else ""
    return Circumstance(
        having=(name,) * (name not in ("", "bloodied")),
        held=bool(state and state[2]),
        wounded=True if find(_WOUNDED, words) else None,
        advantage=bool(find(_WITH_ADVANTAGE, words)),
        run_up=int(run[1]) if run else 0,
        first_round=bool(find(_FIRST_ROUND, words)),
        bloodied=name == "bloodied",
        user_bloodied=bool(find(_HURT, words)),
        critical=bool(find(_CRITICAL, words)),
    )


def _is_a_plain_hit(reading: Reading) -> bool:
    return reading.action.attack_bonus is not None and not any(p.save for p in reading.payloads)


@phrase(
    rf"(?P<how>or|plus(?: an (?:extra|additional))?) (?P<damage>{HURT}) (?P<if>{_CIRCUMSTANCE})"
)
def _other_damage(reading: Reading, said: Said) -> bool:
    given, instead = circumstance_in(said["if"]), said["how"].lower() == "or"
    if given:
        reading.riders.append(Rider(given, Payload(damage=damage_in(said["damage"])), instead))
    return bool(given and reading.payloads[0].damage) and _is_a_plain_hit(reading)


@phrase(
    rf"(?P<size>if the target is (?:an? )?{SIZE} or smaller(?: creature)? and )(?P<run>{_RUN_UP}),?"
    rf"|(?P<if>{_CIRCUMSTANCE})(?:,| (?=the attack deals))"
)
def _only_then(reading: Reading, said: Said) -> bool:
    given = circumstance_in(said["if"] or f"if {said['run']}")
    if given:
        reading.begin(replace(given, largest=(only_in(said["size"] or "") or Only()).largest))
    return given is not None and said.start() == 0 and _is_a_plain_hit(reading)


@phrase(
    rf"(?:{NAME}|it) can (?:then )?make (?:one|an?) ([\w ]{{1,20}}?) attack against (?:it"
    r"|the target)"
)
def _follow_up(reading: Reading, said: Said) -> bool:
    reading.script("follow-up attack", amount=said[1].lower())
    return reading.action.attack_bonus is not None and said[1].lower() in reading.attacks


@phrase(r"the attack deals(?= an (?:extra|additional))")
def _dealing(reading: Reading, said: Said) -> bool:
    return isinstance(reading.payload.only, Circumstance)


@phrase(rf"the target and each creature within {FEET} of (?:it|the target)(?= must)")
def _splash(reading: Reading, said: Said) -> bool:
    reading.begin(Circumstance(splash=int(said[1])))
    return _is_a_plain_hit(reading)


@phrase(rf"^{NAME} has advantage on (?:this|the) attack(?: roll)? (?P<if>{_CIRCUMSTANCE})$")
def _an_edge(reading: Reading, said: Said) -> bool:
    given = circumstance_in(said["if"])
    if given:
        reading.riders.append(Rider(given, advantage=True))
    known_beforehand = given is not None and not (given.critical or given.advantage)
    return known_beforehand and reading.action.attack_bonus is not None
