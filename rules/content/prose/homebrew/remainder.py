"""Keeps what was not read for the GM, at the moment that it is about."""

import re

from rules.content.prose.homebrew.draft import Draft, Moment
from rules.content.prose.homebrew.flavour import HINGE, bears_on_a_fight, is_a_rule
from rules.content.prose.homebrew.scanner import opening
from rules.content.prose.homebrew.wording import Sentence
from rules.content.prose.words import CONDITION
from rules.packs.triggers import Cause

#: It has a roll or a moment of its own, which later sentences may be about.
_GOES_ASTRAY = re.compile(
    r"\b(?:makes?|making|succeeds? on|attempts?|repeats?) (?!(?:the|this|its|their) save with)"
    r"[^,]{0,40}\b(?:save|attack|check)s?\b|(?<!its )reaction|:"
    r"|\b(?:as|uses?|takes?|using|spends?|with) (?:an?|your|its|the) (?:\w+ )?action\b"
    r"|\broll (?:a )?\d*d\d|^alternatively"
    r"|(?:^|you |you can |, )choose (?:one|from|whether|either|between)\b"
)
#: Later sentences may hold only if this one does.
_OPENS_A_BRANCH = re.compile(
    r"^(?:if|when|whenever|the (?:next|first) time|otherwise|on a success\w*)\b|\binstead\b"
    r"|(?<!no )\baction\b"
)
_OFFERS_MORE = re.compile(r"\b(?:you|it|the target) can (?!see|hear|still|also see)")
_LEADS_NOWHERE = re.compile(r"\bspell (?:\w+ly )?(?:fails|ends|has no effect|is wasted)\b")
_SIZES = re.compile(r"\d+ (?:feet|inch\w*)|unoccupied|invisible|wall")
_BEINGS = re.compile(r"\b(?:creature|target)s?\b")
#: After what a failed save does, this goes on about the same creature.
_OF_THE_SAME = re.compile(
    r"(?!.*\b(?:saves?|succe\w+)\b)(?:[^,]{1,60}, ){0,2}"
    r"(?:it|(?:the|an? \w+ed) (?:\w+ed )?(?:target|creature))\b|an? \w+ \w+ed in this way"
)
_HOLDS_NOTHING_UP = re.compile(
    r"when you cast (?:this|the) spell|\b(?:until|only|against|if|except|while|per|instead)\b"
)
_OFFERS_A_LIST = re.compile(
    r"following|\btable\b|\boptions?\b|(?:described|listed|detailed|shown) below"
    r"|\((?:very )?(?:rare|(?:un)?common|legendary)\)"
)
_ONLY_ANNOUNCES = re.compile(
    r"(?:(?!\b(?:wh(?:ile|en)|if|until|for|action|one|choose|long as|during)\b).)*following "
    r"benefits:?"
)
_ABOUT_THE_MOMENT = re.compile(
    r"\b(?:the|that|this|each|an?) (?:target|creature)\b|\b(?:the|this) (?:save|damage|effect|dc)\b"
)
#: A first sentence without these only sums up the rest, whatever it names.
_COMMANDS = re.compile(
    r"\d|\b(?:must|can|can't|saves?|gains?|is|are|becomes?|has|have|teleport\w*|until|takes?)\b"
)
_GIVES_MORE = re.compile(
    rf"\b(?:makes?|succeed on) an? [^,]{{0,20}}save|\b(?:is|are|be|becom\w+) (?:also )?{CONDITION}"
    r"|\bfail"
)
_ENDS_IT = re.compile(
    r"(?:the|this) (?:spell|effect|condition) (?:also |immediately )?ends|it (?:lasts|ends)"
    r"|if .{1,200}, the (?:spell|effect|condition)s? ends[\w ]{0,25}$|this spell can be cast"
    r"|you can (?:end|dismiss)"
    r"|any(?:thing| equipment) [\w ]{1,30} (?:wear|carr)"
)
_LATER = re.compile(r"(?:you|it|the target) can (?!then|immediately)|when (?:the|this) spell ends")
_UPCAST = re.compile(
    r"^(?:when you|if you|casting|when using) .{0,40}\bslot\b|levels? above"
    r"|increases? .{0,40}(?:reach|at) .{0,12}level"
)
_ALLOWS_A_SAVE = re.compile(
    r"^(?:on |with )?an? successful [\w ]{0,25}save|^(?:if \w+(?: \w+)?|an? (?:\w+ ){1,2}that) "
    r"(?:succeeds on|makes) an? [\w ]{1,25} save"
)
_AFTERMATH = re.compile(
    r"[^,]{0,40}\b(?:killed|slain|(?:reduce[sd]|drops?) (?:\w+ ){0,2}to 0 hp)\b"
)
_REFERS_BACK = re.compile(
    r"\b(?:this|these|that|the) (?:extra |additional )?(?:bonus(?:es)?(?! action)|benefits?"
    r"|resistances?"
    r"|immunity|advantage|increase|damage|protection|effects?|trait|feature|property|ability)\b"
    r"|^(?:however|but|otherwise|it (?:only|doesn't|applies|works|lasts|ends|stops|ceases))\b"
    r"|\bdo so\b"
)


def takes_back(draft: Draft, sentence: Sentence) -> bool:
    """Whether it may limit the sentence that was just played, which then cannot be without it."""
    refers = draft.moment is None and draft.now.modifiers and _REFERS_BACK.search(sentence.words)
    return bool(refers) and not _UPCAST.search(sentence.words)


def put_aside(draft: Draft, sentence: Sentence) -> Draft:
    """It may change the draft that it is given."""
    words, written = sentence.words, sentence.written
    opened = None if draft.barred else opening(draft, sentence)
    draft = opened or draft
    draft.unread.append(written)
    if not opened and draft.moment and _may_be_saved_against(draft.moment, words):
        draft.moment.landings, draft.statuses = [], []
    moment = draft.moment if opened else _moment_of(draft, sentence)
    failing = draft.failing and not opened and bool(_OF_THE_SAME.match(words))
    if moment is None or "like" in moment.fields:
        draft.moment = moment = None
        # The note is told in every fight.
        draft.notes += [written] if is_a_rule(words) or bears_on_a_fight(words) else []
    else:
        if opened:
            _narrow(draft, moment, words)
        # A ruling would wait for a hit.
        regardless = "hit or miss" in draft.previous
        waits = opened or (_is_worth_a_wait(draft, moment, words) and not regardless)
        (moment.unread if waits else moment.notes).append(written)
        moment.said.append(written)
        moment.failing |= {written} if failing else set()
    if not _UPCAST.search(words):
        _cast_doubt(draft, moment, words, opened=bool(opened))
    return draft


def _may_be_saved_against(moment: Moment, words: str) -> bool:
    """Whether what was read as certain to land turns out not to be."""
    sure = not (moment.saving or moment.fields.get("attack"))
    return sure and bool(_ALLOWS_A_SAVE.search(words))


def put_parts_aside(draft: Draft, sentence: Sentence) -> Draft:
    """Those of a sentence that has just been played without them."""
    moment, now = draft.moment, draft.now
    for left in now.left:
        words = sentence.words[slice(*left.span)]
        alone = not (now.landed or now.modifiers or now.counted or left.aims)
        written = sentence.written if alone else sentence.part(*left.span)
        draft.unread.append(written)
        if moment is None:
            draft.notes += [written] if is_a_rule(words) or bears_on_a_fight(words) else []
        elif left.aims:
            words = _SIZES.sub("", words)
            waits = is_a_rule(words) and bool(_COMMANDS.search(words))
            (moment.unread if waits else moment.notes).append(written)
        else:
            waits = alone or (is_a_rule(words) and not (now.counted or _ENDS_IT.match(words)))
            (moment.unread if waits else moment.notes).append(written)
            moment.failing |= {written} if left.branch == "failure" else set()
        if not (left.aims or now.counted):
            failing = draft.failing
            _cast_doubt(draft, None, words, opened=False)
            draft.failing = failing and not draft.lost
    return draft


def _is_worth_a_wait(draft: Draft, moment: Moment, words: str) -> bool:
    if moment.saving and "fail" in words:
        return True
    if moment is draft.zone and not re.search(r"creature|target", words):
        return False  # or each one in the area would stop the round for it
    only_sums_up = not moment.said and not _COMMANDS.search(words)
    goes_on = moment is draft.casting and draft.lasts and moment.has_landed
    later = (
        _UPCAST.search(words)
        or _AFTERMATH.match(words)
        or _ENDS_IT.match(words)
        or (goes_on and _LATER.match(words))
    )
    return is_a_rule(words) and not only_sums_up and not later


def _cast_doubt(draft: Draft, moment: Moment | None, words: str, *, opened: bool) -> None:
    """On whatever later sentences could take from this one."""
    draft.failing = False
    draft.astray |= opened or bool(_GOES_ASTRAY.search(words))
    draft.astray |= (delays := bool(moment and _may_delay(moment, words)))
    if moment and moment.has_landed and _OFFERS_MORE.search(words):
        draft.lost = True
    branches = delays or _OPENS_A_BRANCH.search(
        _HOLDS_NOTHING_UP.sub("", words, 1) if words.startswith("when you cast") else words
    )
    idle = _LEADS_NOWHERE.search(words) or (
        words.startswith("if") and not (is_a_rule(words) or _BEINGS.search(words))
    )
    if opened or _GOES_ASTRAY.search(words) or (branches and not (idle and draft.casting)):
        draft.lost = True
    if _OFFERS_A_LIST.search(words) and (moment or not _ONLY_ANNOUNCES.fullmatch(words)):
        draft.barred = True
    if opened or _GIVES_MORE.search(words):
        draft.statuses = []


def _may_delay(moment: Moment, words: str) -> bool:
    """Whether it may say when the rest happens, and to whom."""
    if moment.has_landed or moment.saving or "attack" in moment.fields:
        return False
    words = _HOLDS_NOTHING_UP.sub("", words)
    return bool(HINGE.search(words) and re.search(r"creature|target|trigger|\d feet", words))


def _moment_of(draft: Draft, sentence: Sentence) -> Moment | None:
    if _ENDS_IT.match(sentence.words) and (draft.casting or draft.kind == "condition"):
        return draft.casting  # it is told once, and not at each turn
    if draft.casting:
        return draft.casting if sentence.opens and not draft.lost else draft.moment
    if not sentence.opens or draft.listing or draft.barred:
        return draft.moment
    return (
        draft.moment if _ABOUT_THE_MOMENT.search(sentence.words) and not sentence.heading else None
    )


def _narrow(draft: Draft, moment: Moment, words: str) -> None:
    """So that an order can name whom it is meant for, and only the right weapon sets it off."""
    if moment.fields.get("on") is Cause.HITS and "weapon" in draft.entry.fields:
        for when in moment.fields.setdefault("when", [{}]):
            when["this_item"] = True
    elif moment.kind == "action":
        if feet := re.search(r"(?:within|up to|in an?) (\d{1,3}) feet", words):
            moment.fields["range"] = int(feet[1])
        elif "touch" in words:
            moment.fields["range"] = "touch"
