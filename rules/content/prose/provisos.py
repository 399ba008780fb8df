"""The sentences of a Multiattack that say where its attacks go, and what follows if they hit."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rules.content.prose.aims import only_in
from rules.content.prose.attack_lists import named_by, read_list, shape_of, words_of
from rules.content.prose.reading import Reading
from rules.content.prose.scanner import scan
from rules.content.prose.words import COUNT, SIZE, count_of, find, sentences
from rules.model import Action, Combo, Payload, Tag

_MOST_UNREAD = 4  # sentences, after which it gives up
_NOT_BOTH = r"can't (?:make|use) both (?:of these )?attacks (?:against|on) the same \w+$"
_EACH_APART = rf"against (?:an? |({COUNT}) )?(?:different|separate) \w+$"
_WHICH = rf"(?P<count>that|this|both|all|{COUNT})(?P<which>(?: [\w'-]{{1,20}}){{0,7}}?)"
_WHOM = (
    rf"(?P<whom> (?:the same|a single|one|an?|the) (?:{SIZE} or smaller |living )?"
    r"(?:target|creature|humanoid)(?: that isn't an? \w{1,12}(?: or (?:an? )?\w{1,12})?)?)"
)
_AT_ONCE = r"(?:in|on|during) (?:the same|a single|one) (?:turn|round)"
_IF_THEY_HIT = (
    rf"^if {_WHICH} (?:hits?|strikes?){_WHOM}?(?: {_AT_ONCE})?, ",
    rf"^if (?:it|s?he|the [\w' -]{{1,30}}?) hits{_WHOM} with {_WHICH}(?: {_AT_ONCE})?, ",
)
_THEN = (
    r"(?:^|,? and )(?:it|the [\w' -]{1,30}?) (?:can )?(?:also |then |immediately )?"
    r"((?:makes?|uses?) [\w' ]{1,50}?)"
    r"(?: as a bonus action)?"
    r"(?: (?:on|against) (?:it|the same target|the target|that (?:target|creature)))?"
    r"(?: as a bonus action)?$"
)
_ABOUT_THE_ROUTINE = (
    r"^(?:if|when|alternatively)\b.*\b(?:attacks?|uses?)\b|can (?:replace|use|also)"
)


def read_provisos(reading: Reading, unread: list[str], known: Sequence[Action]) -> list[str]:
    """Adds what it can to an action that has routines, and returns the other sentences."""
    left, waiting = list[str](), list(unread)
    while waiting and len(left) < _MOST_UNREAD:
        sentence = waiting.pop(0)
        sequel = list(takewhile(lambda each: not find(_ABOUT_THE_ROUTINE, each), waiting))
        if _is_spread(reading.action, sentence):
            reading.set(tags=reading.action.tags | {Tag.SPREAD})
        elif not reading.action.combo and (combo := _combo(reading, sentence, sequel, known)):
            reading.set(combo=combo)
            del waiting[: len(sequel)]
        else:
            left.append(sentence)
    return left + waiting


def _is_spread(action: Action, sentence: str) -> bool:
    apart = find(_EACH_APART, sentence)
    if apart is None or sentences(action.text) != [sentence]:  # or it may be of only some
        return bool(find(_NOT_BOTH, sentence))
    lengths = set(map(len, action.routines))
    return lengths == {count_of(apart[1])} if apart[1] else min(lengths) > 1


def _combo(
    reading: Reading, sentence: str, sequel: list[str], known: Sequence[Action]
) -> Combo | None:
    """Whatever it cannot read of the consequences is put to the GM, but only when they follow."""
    said = next(filter(None, (find(pattern, sentence) for pattern in _IF_THEY_HIT)), None)
    which = words_of(said["which"], known) if said else []
    if said is None or shape_of(which) not in ("", "A", "X", "XA"):
        return None
    attacks = named_by(which) if "X" in shape_of(which) else ()
    counted = attacks or [action.name for action in known if action.attack_bonus is not None]
    made = {sum(step in counted for step in routine) for routine in reading.action.routines} - {0}
    word = said["count"].lower()
    hits = {"that": 1, "this": 1, "both": 2, "all": max(made, default=0)}.get(word)
    if attacks and word == "both":
        made -= {1}  # a choice with only one of them has no "both"
    if not made or (made != {hits} if hits else count_of(word) > max(made)):
        return None  # it means some of the attacks, and does not say which
    rest, then = sentence[said.end() :], ""
    follows = find(_THEN, rest)
    choices = read_list(follows[1], known) if follows else []
    if follows and list(map(len, choices)) == [1]:
        rest, then = rest[: follows.start()], choices[0][0]
    hit = Action(attacks[0] if attacks else "", attack_bonus=0, text=sentence)
    start = Reading(hit, [Payload(only=only_in(said["whom"] or ""))])
    result = scan(start, [*filter(None, [rest]), *sequel]).finished()
    if result.riders:  # only an attack of its own can have those
        result = replace(result, payloads=(Payload(ruling=" ".join([sentence, *sequel])),))
    return Combo(hits or count_of(word), attacks, result.payloads, then)
