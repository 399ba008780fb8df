"""Actions that bring other creatures into the fight."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.content.prose.hold_phrases import thing_in
from rules.content.prose.words import (
    COUNT,
    DICE,
    FEET,
    count_of,
    dice_of,
    find,
    sentences,
)
from rules.content.records import index
from rules.dice import mean
from rules.model import Action, Aim, Only, Payload, Summons, Tag
from rules.names import bare, fold
from rules.terms import ROUNDS_IN

_MOST_CALLED = 30  # on average
_NUMBER = rf"(?:{DICE}|{COUNT}|an?)"
_CALLS = (
    r"(?:(?:has|have) an? (?P<chance>\d{1,3})(?: percent|%) chance of summoning|calls?|summons) "
    rf"(?P<whom>{_NUMBER} .{{1,300}}?)(?: instead)?(?P<proviso>, provided that .{{1,60}})?$"
)
_STAYS = r"remains? (?:animate )?for (\d{1,2}) (minute|hour|day)s?"
# What every summons does, or what the fields that are read from it say.
_PLAYED = (
    r"^(?:a|the) (?:called|summoned) [\w ]{1,30} (?:appears?|arrives?) "
    r"|acts as an ally|is under [\w' ]{1,30} control$|attempts a magical summoning$"
    r"|takes root if possible$|^(?:the [\w ]{1,30}|they) (?:arrives? in \S+ rounds|is an ally of"
    r"|appears?\b"
    r"|acts? as allies)|^they can appear"
)


def read_summons(action: Action, text: str, known: Sequence[Action]) -> Action | None:
    said = sentences(text)
    found = (
        _called(action, said)
        or _awakened(action, text)
        or _raised(action, text)
        or _animated(action, text, known)
    )
    if found is None:
        return None
    delay, stays = find(rf"arrives? in ({DICE}) rounds", text), find(_STAYS, text)
    return replace(
        found,
        summons=tuple(replace(s, delay=dice_of(delay[1]) if delay else "") for s in found.summons),
        rounds=int(stays[1]) * ROUNDS_IN[stays[2].lower()] if stays else None,
        script="summon",
    )


def _called(action: Action, said: list[str]) -> Action | None:
    choices, notes = list[Summons](), list[str]()
    for sentence in said:
        if calls := find(_CALLS, sentence):
            listed = _listed(calls["whom"], int(calls["chance"] or 100))
            if not listed:
                return None
            choices += listed
            notes += [sentence] if calls["proviso"] or find(r"^(?:while|if)\b", sentence) else []
        elif find(_STAYS, sentence):
            notes += ["It can dismiss them"] if "dismiss" in sentence else []
        elif find(r"^[^.]{1,40} can have (?:no more than|only|any number)", sentence):
            notes.append(sentence)
        elif not find(_PLAYED, sentence):
            return None
    note = Payload(note=" ".join(f"{each}." for each in notes), on_user=True)
    called = replace(action, aim=Aim.SELF, summons=tuple(choices), payloads=(note,))
    return called if choices else None


def _listed(words: str, chance: int) -> list[Summons]:
    """`1d3 vrocks, 1d2 hezrous, or one glabrezu`, and `2d4 swarms of bats or rats`."""
    found, count, prefix = [], "1", ""
    for item in re.split(r",? or (?:\w{2,3} (?:calls|summons) )?|, ", words):
        if numbered := find(rf"^({_NUMBER}) (.+)", item):
            word, item = numbered[1], numbered[2]
            count = dice_of(word) or str(1 if word in ("a", "an") else count_of(word))
            prefix = item[: item.rfind(" ") + 1]
        name = _monster_named(item if numbered else prefix + item) or _monster_named(item)
        if not name or mean(count) > _MOST_CALLED:
            return []
        found.append(Summons(name, count, chance=chance))
    return found


def _monster_named(words: str) -> str:
    names = {fold(name): name for name in index("monsters")}
    plain = fold(words).replace("swarmsof", "swarmof").replace("wolves", "wolf")
    singulars = (plain, plain.removesuffix("s"), plain.removesuffix("es"))
    return next((names[word] for word in singulars if word in names), "")


def _raised(action: Action, text: str) -> Action | None:
    said = find(
        rf"^[^.]{{1,40}} targets a humanoid within {FEET} of it that "
        r"(has been dead [^.]{1,80})\. "
        r"the target's spirit rises as an? ([\w ]{1,30}?) in the space of its corpse[^.]{0,60}\. "
        rf"[^.]{{1,60}} control\.(?: [^.]{{1,40}} no more than ({COUNT}) [^.]{{1,60}}\.)?$",
        text,
    )
    if said is None or not (name := _monster_named(said[3])):
        return None
    return replace(
        action,
        range=int(said[1]),
        only=Only(types=("humanoid",), having=("dead",)),
        tags=frozenset({Tag.ON_THE_DEAD}),
        summons=(Summons(name, most=count_of(said[4] or "0"), bound=False),),
        payloads=(Payload(note=f"It works only on one that {said[2]}.", on_user=True),),
    )


def _awakened(action: Action, text: str) -> Action | None:
    """Copies of the user that have all its other actions."""
    said = find(
        rf"^[^.]{{1,40}} animates up to ({COUNT}) (\w{{1,20}})s it can see within "
        rf"{FEET}[^.]{{0,20}}\. "
        r"each \2 uses the \w{1,20} stat block, except [^.]{1,100} lacks this action\. ",
        text,
    )
    if said is None:
        return None
    copy = Summons(count=str(count_of(said[1])), name=f"Animated {said[2].title()}")
    stray = "".join(
        f" It stops if it is {far}." for far in re.findall(r"more than \d+ feet[^.]*", text)
    )
    note = Payload(note=f"It needs {said[2]}s within {said[3]} feet.{stray}", on_user=True)
    return replace(action, aim=Aim.SELF, summons=(copy,), payloads=(note,))


def _animated(action: Action, text: str, known: Sequence[Action]) -> Action | None:
    """Copies of the user, or of one of its weapons."""
    said = find(
        rf"^(?:[^.]{{1,40}} animates (?:one or )?|up to )({COUNT}) (\w{{1,20}})s "
        rf"[\w ]{{1,30}}?can see within {FEET}[^.]{{0,200}}\. "
        r"(?:these \w{1,20} have the same statistics as [^.]{1,150} "
        r"only the (\w{1,20}) action|each animated \w{1,20} is an object with ([^.]{1,200})\. "
        r"[^.]{1,120} one additional (\w{1,20}) attack)",
        text,
    )
    weapon = said and next((a for a in known if bare(a.name) == (said[4] or said[6]).lower()), None)
    body = thing_in(said[5]) if said and said[5] else None
    if not said or not weapon or (said[5] and not body):
        return None
    name = f"Animated {said[2].title()}"
    copy = Summons(count=str(count_of(said[1])), name=name, attack=weapon.name, body=body)
    limits = [s for s in sentences(text) if find(r"can't make|more than \d|bonus action", s)]
    note = " ".join((f"It needs {said[2]}s within {said[3]} feet.", *(f"{s}." for s in limits)))
    payloads = (Payload(note=note, on_user=True),)
    return replace(action, aim=Aim.SELF, summons=(copy,), payloads=payloads)
