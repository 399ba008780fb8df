"""What a header gives a draft, and what is assumed where the text is silent."""

import re
from functools import lru_cache

from rules.content.prose.homebrew.aim_phrases import SHAPE, area_in
from rules.content.prose.homebrew.draft import Draft, Holder, Moment, Table
from rules.content.prose.homebrew.headers import Header
from rules.content.prose.homebrew.item_phrases import forms_in
from rules.content.prose.homebrew.scanner import readings
from rules.content.prose.homebrew.wording import Sentence, spelt
from rules.names import fold
from rules.packs import Ruleset
from rules.refusals import Refusal
from rules.terms import CONDITIONS

_USUAL_RANGE = {"spell": 60, "action": 30}


def begun(kind: str, title: str, header: Header, rule: str, ruleset: Ruleset) -> Draft:
    words = spelt(rule)
    homebrew = {key for key in _own_conditions(ruleset) if key in words} - {title.lower()}
    draft = Draft(kind, title, Holder(dict(header.fields)), frozenset({*CONDITIONS, *homebrew}))
    stated = header.fields.keys() & {"weapon", "armor"}
    if header.forms and not stated and (forms := forms_in(*header.forms)):
        draft.entry.fields[header.forms[0]] = forms
    if kind == "item" and "cast" in words:
        folded = fold(words)
        titles = (spell.name for spell in ruleset.spells.values() if not spell.secret)
        draft.spells = {fold(title): title for title in titles if fold(title) in folded}
    if kind == "item" and re.search(r"\bwhile (?:you (?:are )?)?wear", words):
        draft.entry.fields.setdefault("worn", True)
    draft.third_person = kind == "condition" or (kind == "feature" and "you" not in words)
    if kind != "spell":
        return draft
    fields = draft.entry.fields
    aim: Table = {name: fields.pop(name) for name in ("range", "area") if name in fields}
    draft.moment = draft.casting = Moment("spell", aim)
    draft.casting.notes += header.unread
    if shape := re.fullmatch(SHAPE, spelt(header.area)):
        aim.setdefault("area", area_in(shape[0]))
    return _cast_in_answer(draft, spelt(header.reaction)) if header.reaction else draft


@lru_cache(maxsize=4)
def _own_conditions(ruleset: Ruleset) -> list[str]:
    added = ruleset.passives.keys() - ruleset.base.passives.keys()
    return [key for key in added if ruleset.passives[key].kind == "condition"]


def _cast_in_answer(draft: Draft, when: str) -> Draft:
    assert draft.casting
    if hit := re.fullmatch(r"immediately after hitting an? \w+ with (an? [a-z ]+)", when):
        blow = "a melee attack" if "melee" in hit[1] and "ranged" not in hit[1] else "an attack"
        words = f"the next time you hit with {blow} before the start of your next turn"
        if waiting := next(readings(draft, Sentence("", words, True, "")), None):
            waiting.assume("It is ordered with the attack, and lands on that round's first hit.")
            return waiting
    scratch = Draft("feature", draft.title, Holder(), draft.conditions)
    read = next(readings(scratch, Sentence("", when, True, "")), None)
    if read and read.moment and read.moment.kind == "trigger" and not read.moment.landings:
        read.moment.fields["casts"] = True
        if isinstance(reach := draft.casting.fields.get("range"), int):
            for each in read.moment.fields.setdefault("when", [{}]):
                each["other"] = {"within": reach, "side": "enemy"} | each.get("other", {})
        draft.entry.moments.append(read.moment)
    else:
        draft.casting.notes.append(f"It is cast {when}.")
    return draft


def filled_in(draft: Draft) -> Draft:
    """With what a pack must have, and the text did not give."""
    fields = draft.entry.fields
    if draft.casting and "level" not in fields:
        raise Refusal(f"Begin {draft.title} with its level, such as “2nd-level” or “cantrip”.")
    if draft.casting and "time" not in fields:
        draft.assume("It takes an action.")
    for moment in draft.moments():
        aimed = any("to" not in each.fields for each in moment.landings)
        around = moment.fields.get("area", {}).get("shape") in ("cone", "line")
        if moment.kind in _USUAL_RANGE and aimed and not around and "range" not in moment.fields:
            moment.fields["range"] = moment.reach or _USUAL_RANGE[moment.kind]
            if not moment.reach:
                draft.assume(f"Its range is {moment.fields['range']} feet.")
        for status in (status for each in moment.landings for status in each.statuses):
            ending = status.given.keys() & {"until", "lasts", "tied_to", "repeat_save", "escape"}
            spent = any(modifier.get("spent") for modifier in status.own.modifiers)
            if not (ending or spent or status.timed or status.own.moments or draft.lasts):
                draft.assume("What it gives lasts until it is removed.")
    return draft
