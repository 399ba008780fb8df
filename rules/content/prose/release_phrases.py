"""The phrases of getting free: an action, by the victim or a friend, that ends what holds it."""

from rules.content.prose.hold_phrases import thing_in
from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import NAME, find
from rules.model import Effect

_NO_CHECK = 0  # as a DC
_ANYONE = r"(?:an?y? (?:other )?creature|someone)"
_AN_ACTION = r"(?:take|use|spend)s? (?:an|its|their) action"
_RIDS = r"(?:end|douse|extinguish|smother|put out|remove|wipe|scrape|clean|wash|clear|pull|break)"

phrase = Phrasebook()


def _releases(reading: Reading, dc: int, by_a_friend: bool) -> bool:
    hold = reading.lasting
    if hold is None or hold.escape_dc not in (None, dc):
        return False
    reading.bind()
    reading.amend(escape_dc=dc)
    return not by_a_friend or reading.attach(Effect("within help", amount=dc))


@phrase(
    rf"^(?:as an action, )?(?P<who>{_ANYONE}|(?:an?|the) (?:\w+ed )?(?:creature|target)|it)"
    r"(?P<too>,? including [\w -]{1,40}?,?| or [\w ]{1,50}?| within 5 feet[\w ]{0,30}?)? can "
    r"(?P<how>[^.]{0,140}?)\bDC (?P<dc>\d\d?) strength(?: \(athletics\))?"
    r"(?: or dexterity(?: \(acrobatics\))?)? check(?P<then>[^.\d]{0,100})$"
)
def _by_force(reading: Reading, said: Said) -> bool:
    words = said[0]
    frees = find(r"free|escap|detach|remov|break|burst|pry|pull|ending", words)
    costs_more = find(r"damage|advantage|prone|fail|bonus action", words)
    helped = said["too"] or find(r"another creature", words) or find(f"^{_ANYONE}$", said["who"])
    plain = bool(frees and find(r"\baction\b", words) and not costs_more)
    if find("or dexterity", words) and not reading.has("grappled"):
        reading.remark("The bot rolls Strength to get free, and the text allows Dexterity too")
    return plain and _releases(reading, int(said["dc"]), bool(helped))


@phrase(
    rf"^(?P<who>{_ANYONE}|(?:an?|the) (?:\w+ed )?(?:creature|target))(?:,? including "
    rf"[\w -]{{1,40}}?,?)? can (?:also )?{_AN_ACTION} to {_RIDS}[a-z ,']{{1,80}}$"
)
def _by_an_action(reading: Reading, said: Said) -> bool:
    if find(r"check|sav|\bif\b|\bbut\b", said[0]):
        return False
    anyone = find(f"^{_ANYONE}$", said["who"]) is not None
    return reading.has("burning") or _releases(reading, _NO_CHECK, anyone)


@phrase(
    rf"(?:or )?until (?P<who>{_ANYONE}|it|the target)(?:,? including [\w ]{{1,20}}?,?)? "
    rf"{_AN_ACTION} to {_RIDS}[a-z ']{{1,40}}?(?=$|,| the (?:target|creature) (?:takes|has))"
)
def _until_an_action(reading: Reading, said: Said) -> bool:
    if reading.has("burning"):
        return True
    if not said.start() and reading.lasting is None:
        reading.add(Effect("afflicted"))
    released = _releases(reading, _NO_CHECK, find(f"^{_ANYONE}$", said["who"]) is not None)
    if not said.start() and reading.lasting:
        reading.tie = reading.lasting.name
    return released


@phrase(r"(restrained) \(escape DC (\d\d?)\)")
def _with_an_escape(reading: Reading, said: Said) -> None:
    reading.add(Effect("restrained", escape_dc=int(said[2])))


@phrase(
    r"^(?:alternatively, )?the [\w ]{1,20} can (?:also )?be attacked and destroyed "
    r"\([^()]{1,150}\)$"
)
def _by_cutting(reading: Reading, said: Said) -> bool:
    thing, hold = thing_in(said[0]), reading.lasting
    held = thing is not None and hold is not None and hold.name == "restrained"
    return held and reading.attach(Effect("webbed", thing=thing))


@phrase(
    rf"(?:(?:the attached [\w -]{{1,30}}|it|{NAME}) moves with the target when(?:ever)? (?:the "
    r"target|it) moves(?:, requiring none of [\w' -]{1,40} movement)?"
    rf"|(?:it|{NAME}) can detach itself [\w ]{{0,20}}by spending 5 feet of (?:its )?move(?:ment)?"
    r"(?: on its turn)?)"
)
def _clinging(reading: Reading, said: Said) -> bool:
    return reading.has("latched")


@phrase(
    r"(?:which )?it does (?:so )?(?:after|once) (?:it (?:has )?)?drain\w{1,3} (\d\d?) hit points"
    r"[^.]{1,70}"
)
def _sated(reading: Reading, said: Said) -> bool:
    return reading.has("latched") and reading.amend(amount=int(said[1]))
