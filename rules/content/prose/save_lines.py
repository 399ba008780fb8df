"""A save as 2024 lays it out: `Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone.`"""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.content.prose.aims import IN_A_SPACE, only_in, read_aim
from rules.content.prose.reading import Reading
from rules.content.prose.remarks import has_no_bearing
from rules.content.prose.revised import SAVE_LINE
from rules.content.prose.scanner import scan
from rules.content.prose.words import CREATURE_TYPES, FEET, NAME, SIZE, find, sentences
from rules.model import Action, Aim, Only, Tag

_TOUCH = 5
_AIM_WORDS = (
    rf"\d+|{SIZE}|{'|'.join(CREATURE_TYPES)}|one|two|three|four|up|to|each|any|all|creatures?|enemy"
    "|an?|the|of|its?|itself|in|is|isn't|that|and|or|by|can|see|hear|within|feet|foot|long|wide|high"
    "|radius|cone|line|sphere|cube|cylinder|emanation|originating|from|centered|on|point|smaller"
    "|space|choice|grappled|charmed|frightened|prone|incapacitated|restrained|willing|living|has|hit"
    "|points|when|song|starts|currently|affected|this|breath|at|destination|with|object|triggering"
)
_THROUGH = (
    rf"^{NAME} moves up to its speed without provoking opportunity attacks(?:\. {NAME}| and) can "
    rf"move through the spaces of ({SIZE} or smaller) creatures[^.]{{0,100}}\.(?: each creature "
    r"whose space [^.]{1,100}\.)? $"
)
_TELEPORT = rf"^{NAME} teleports up to {FEET} to an unoccupied space it can see\. $"
_SETS_THE_AIM = r"at a point it can see within|targets one .{1,100} within \d"


def read_save_line(reading: Reading, words: str, known: Sequence[Action]) -> Reading | None:
    line = find(SAVE_LINE, words) or find(
        r"The target must make a (?:DC (?P<dc>\d\d?) (?P<ability>\w+)) saving throw\. ", words
    )
    if line is None:
        return None
    labelled = "dc" not in line.groupdict()
    ability, dc, aim = line.groups("") if labelled else (line["ability"], line["dc"], "")
    lead, aimed = words[: line.start()], reading.copy()
    if not (_moves(aimed, lead, aim) or (aim and _aims(aimed, lead, aim, known))):
        return None
    save = f"The target must make a DC {dc} {ability} saving throw"
    return scan(aimed, [save, *sentences(words[line.end() :])])


def _moves(reading: Reading, lead: str, aim: str) -> bool:
    """No two creatures share a space, so those that it would pass through are those beside it."""
    if through := find(_THROUGH, lead):
        tags = frozenset({Tag.DASH})
        reading.set(reach=_TOUCH, targets=IN_A_SPACE, only=only_in(through[1]), tags=tags)
        return True
    if leap := find(
        rf"jump to a space within [^.]{{1,60}} ({SIZE} or smaller) creatures\. $", lead
    ):
        reading.set(
            reach=_TOUCH, targets=IN_A_SPACE, only=only_in(leap[1]), tags=frozenset({Tag.DASH})
        )
        return True
    if fling := find(
        rf"^{NAME} throws (an? [\w ]{{1,30}} grappled by it) to a space [\w ]{{1,20}} {FEET}", lead
    ):
        reading.set(range=int(fling[2]), only=only_in(fling[1]))
        reading.change(push=int(fling[2]))
        reading.aside("Any creature where it lands makes the same save")
        return True
    far, burst = find(_TELEPORT, lead), find(rf"{FEET} emanation .{{1,60}} destination", aim)
    if far and burst:
        reading.set(aim=Aim.SQUARE, range=int(far[1]), reach=int(burst[1]), script="arriving blast")
    return bool(far and burst)


def _aims(reading: Reading, lead: str, aim: str, known: Sequence[Action]) -> bool:
    for aside in re.findall(r"\(([^()]*)\)", aim):
        reading.aside(aside)
    aim = re.sub(r" ?\([^()]*\)", "", aim)
    setting = [sentence for sentence in sentences(lead) if find(_SETS_THE_AIM, sentence)]
    for sentence in sentences(lead):
        if find(r"concentration|^while\b", sentence):
            reading.aside(sentence)
        elif sentence not in setting and not has_no_bearing(sentence):
            return False
    if find(r"^one .{0,40}\bin [\w' ]{1,30} space$", aim):
        reading.set(reach=_TOUCH, only=only_in(aim))
    elif not read_aim(reading, ", ".join([*setting, aim])):
        return False
    action = reading.action
    if action.range == _TOUCH and not action.area:
        reading.set(range=0, reach=_TOUCH)
    elif action.reach and action.only and action.only.held:
        reading.set(reach=max(each.reach for each in (action, *known)))
    if find(r"that has 0 hit points", aim):
        reading.set(only=replace(action.only or Only(), most_hp=0))
    strange = re.sub(
        rf"(?i)\b{NAME}(?:'s)?(?= can| within| space|$| in| and| when| at| while)", "", aim
    )
    if re.search(r"[a-z]", re.sub(rf"(?i)\b(?:{_AIM_WORDS})(?![\w'])", "", strange)):
        reading.aside(f"It is only for {aim}")
    return True
