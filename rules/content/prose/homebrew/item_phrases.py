"""The phrases that only an item has: its charges, the spells that it casts, and what it is."""

import re

from rules.content.prose.homebrew.draft import Draft, Table, need
from rules.content.prose.homebrew.grammar import ABILITY, THING, Phrasebook, Role, Said
from rules.content.prose.words import COUNT, DICE, count_of
from rules.names import fold
from rules.packs.gear import ARMORS, MAX_BONUS, WEAPONS
from rules.terms import MAX_SPELL_LEVEL, Recharge

_NTH = r"(?:(\d)(?:st|nd|rd|th)[ -]level|level (\d))"
_DC = (
    r"(?:,? (?:using your spell save dc(?: and spell\w* \w+(?: \w+)?)?"
    r"|\((?:spell )?save dc \d\d\)))?"
)
_FROM_IT = rf"{_DC}(?: from {THING})?{_DC}"
_PRICE = rf"(?:an?|{COUNT})(?: or more| or no more than \d)?(?: of (?:its|the \w+'s))? charges?"
_A_NAME = r"[a-z][a-z'/ ]{2,40}?"
_LISTED = rf"(?:or |and )?({_A_NAME}) \(((?:{_NTH} version, )?\d\d? charges?)\)"
_FAMILIES = {
    "any": ("longsword", "any"),
    "sword": ("longsword", "sword"),
    "axe": ("battleaxe", "axe"),
    "bow": ("longbow", "shortbow"),
    "crossbow": ("light crossbow", "hand crossbow", "heavy crossbow"),
}

phrase = Phrasebook(Role.USES)


def forms_in(kind: str, words: str) -> list[str]:
    """The weapons or armours that `any sword` or `mace or flail` could be, the usual one first."""
    named = (re.sub(r"^any | armor$", "", each.strip()) for each in re.split(r",| or ", words))
    families, known = (_FAMILIES, WEAPONS) if kind == "weapon" else ({}, ARMORS)
    forms = [form for each in filter(None, named) for form in families.get(each, (each,))]
    return list(dict.fromkeys(forms)) if {*forms} <= {*known} else []


@phrase(rf"(?:this |^)\+([1-{MAX_BONUS}]) ({'|'.join(WEAPONS[1:])})")
def _a_magic_weapon(draft: Draft, said: Said) -> None:
    need(draft.kind == "item" and "armor" not in draft.entry.fields)
    draft.entry.fields.setdefault("weapon", forms_in("weapon", said[2]))
    draft.entry.fields.setdefault("bonus", int(said[1]))


@phrase(rf"your ({ABILITY}) score (?:is|becomes) (\d\d)", Role.DEED)
def _a_score(draft: Draft, said: Said) -> None:
    need(draft.kind == "item" and draft.moment is None and not (draft.now.when or draft.lost))
    need(re.search(r"while you wear|while wearing", said.string))
    draft.entry.fields["sheet"] = {"least_scores": {said[1]: int(said[2])}}


@phrase(
    rf"(?:{THING}|they) ha(?:s|ve) no effect on you if your {ABILITY} (?:score )?is (?:already )?"
    rf"\d\d or higher(?: without {THING})?"
)
def _no_lower_score(draft: Draft, said: Said) -> None:
    need("sheet" in draft.entry.fields)


def _uses(draft: Draft) -> Table:
    need("uses" in draft.entry.fields)
    uses: Table = draft.entry.fields["uses"]
    return uses


@phrase(
    rf"(?:{THING} )?regains? (?:all(?: of)?(?: its)?|({DICE}|\d\d?)) (?:expended )?charges? "
    r"(?:daily |each day )?(?:at (?:dawn|dusk|midnight|sunrise|sunset)|each dawn|daily|each day)"
)
def _charges_regained(draft: Draft, said: Said) -> None:
    _uses(draft).update(
        {"recharge": Recharge.LONG_REST}, **({"regains": said[1]} if said[1] else {})
    )


@phrase(r"if you expend the (?:\w+'s )?last charge(?: from the \w+)?, roll (?:a |1)d20$")
def _its_last_charge(draft: Draft, said: Said) -> None:
    _uses(draft)


@phrase(r"on a 1, the [\w' ,]{3,90} (?:is|are) destroyed")
def _crumbles(draft: Draft, said: Said) -> None:
    need(draft.kind == "item" and "last charge" in draft.previous)
    _uses(draft)["crumbles"] = True


def _cast(draft: Draft, name: str, said: Said, words: str) -> Table:
    need(draft.kind == "item" and fold(name) in draft.spells and not draft.now.when)
    for moment in draft.now.opened:  # the spell has its own casting time
        need(moment.kind == "action" and not moment.landings and moment in draft.entry.moments)
        draft.entry.moments.remove(moment)
    need(draft.now.opened or not draft.lost or draft.now.opens)
    draft.moment, draft.now.opened, draft.lost = None, [], False
    cast: Table = {"spell": draft.spells[fold(name)], "price": draft.now.price}
    if price := re.search(
        rf"(?:\b(an?)|({COUNT})|(\d\d))(?: or \w+)?(?: of [\w' ]+)? charge", words
    ):
        cast["price"] = 1 if price[1] else count_of(price[2] or price[3])
    need(not cast["price"] or _uses(draft))
    if dc := re.search(r"save dc (\d\d)", said[0]):
        cast["dc"] = int(dc[1])
    if level := re.search(_NTH, words):
        cast["level"] = int(level[1] or level[2])
    draft.now.price = 0
    draft.entry.fields.setdefault("casts", []).append(cast)
    return cast


@phrase(
    rf"(?:expend {_PRICE} to )?cast (?:the )?(?:{_NTH} version of (?:the )?)?(?P<name>{_A_NAME})"
    rf"(?: spell)?{_FROM_IT}(?P<free> at will)?",
    Role.DEED,
)
def _casting(draft: Draft, said: Said) -> None:
    _cast(draft, said["name"], said, said[0])


@phrase(
    rf"(?:expend (?:{_PRICE}|some of its charges) to )?cast one of the following spells{_FROM_IT}: "
    rf"(?P<list>{_LISTED}(?:,? {_LISTED}){{0,12}})",
    Role.DEED,
)
def _casting_one_of(draft: Draft, said: Said) -> None:
    for name, terms, *_ in re.findall(_LISTED, said["list"]):
        _cast(draft, name, said, terms)


def _the_cast(draft: Draft) -> Table:
    casts: list[Table] = draft.entry.fields.get("casts", [])
    need(len(casts) == 1 and casts[0]["price"] == 1)
    return casts[0]


@phrase(rf"for 1 charge, you cast the {_NTH} version of the spell")
def _at_its_lowest(draft: Draft, said: Said) -> None:
    _the_cast(draft)["level"] = int(said[1] or said[2])


@phrase(
    r"you can increase the (?:spell slot|spell's) level by (?:one|1) for each (?:additional|extra) "
    r"charge you expend"
)
def _at_a_higher_level(draft: Draft, said: Said) -> None:
    _the_cast(draft)["up_to"] = MAX_SPELL_LEVEL
