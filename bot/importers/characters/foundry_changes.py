"""What a Foundry effect's changes come to, as a pack's modifiers and an item's benefits."""

import re
from contextlib import suppress

from bot.importers.characters.found import Table
from bot.importers.characters.foundry_amounts import Scope, Unworkable, amount, number
from bot.importers.characters.foundry_file import SKILL_KEYS, Change
from rules.model import CONDITIONS, DAMAGE_TYPES
from rules.packs.values import ABILITIES

#: What changes no roll: light, looks, languages and the like.
_COSMETIC = re.compile(
    r"(ATL|token|macro\.tokenMagic|img|name|details|traits\.(languages|size)"
    r"|attributes\.(senses\.(special|units)|movement\.hover))\b.*|"
)
_ROLLS = {
    "bonuses.abilities.save": "save",
    "bonuses.abilities.check": "check",
    "attributes.init": "initiative",
    "attributes.concentration": "concentration",
    "attributes.death": "death save",
    **{f"skills.{key}": f"check.{name.lower()}" for key, name in SKILL_KEYS.items()},
    **{
        f"abilities.{key}.{roll}": f"{roll}.{key}"
        for key in ABILITIES
        for roll in ("save", "check")
    },
}
_ROLL = re.compile(r"(.+?)(\.roll\.mode|\.bonus|\.bonuses\.(?:check|save))?")
_ONE_ABILITY = re.compile(r"^(abilities\.\w+)\.bonuses(?=\.)")
_ATTACKS: dict[str, Table] = {
    "mwak": {"weapon": True, "melee": True},
    "rwak": {"weapon": True, "melee": False},
    "msak": {"spell": True, "attack": True, "melee": True},
    "rsak": {"spell": True, "attack": True, "melee": False},
}
_DEFENCES = {"dr": "resistance", "di": "immunity", "dv": "vulnerability", "ci": "immunity"}
_NUMBERS = {"attributes.ac.bonus": "ac", "attributes.movement.walk": "speed"}
_NUMBERS["attributes.movement.bonus"] = "speed"
_WAYS = {"add": "add", "upgrade": "floor", "downgrade": "cap"}
# The flags of Midi-QOL, the module with which most tables automate Foundry.
_MIDI = re.compile(r"flags\.midi-qol\.(grants\.)?((?:dis)?advantage)\.(?:ability\.)?(.+)")
_MIDI_ROLLS = {
    **{f"{roll}.all": roll for roll in ("attack", "save", "check")},
    **{f"{roll}.{key}": f"{roll}.{key}" for roll in ("save", "check") for key in ABILITIES},
    **{f"skill.{key}": f"check.{name.lower()}" for key, name in SKILL_KEYS.items()},
    **{"concentration": "concentration", "deathSave": "death save"},
}
#: What the sheet's own numbers hold, of an effect that is always on.
IN_THE_TOTALS = re.compile(
    r"bonuses\.(abilities\.save|[mr]wak\..*|[mr]sak\.attack)|attributes\.(ac|movement)\..*"
    r"|traits\.d[ri]\..*|bonuses\.spell\.dc|abilities\.\w+\.value"
)


#: The words for what a total holds, by how the field's path begins.
WORDS_FOR_TOTALS = {
    "attributes.ac.calc": r"\bac (?:equals|is)\b",
    "attributes.hp.bonuses": r"max hp increases",
    "attributes.movement.walk": r"^your (?:base )?(?:walking )?speed (?:is|increases)",
}


def is_flight(change: Change) -> bool:
    """At its bearer's own speed."""
    pace = re.fullmatch(r"@attributes\.movement\.(walk|speed)|30", change.text)
    return change.path == "attributes.movement.fly" and bool(pace)


def is_cosmetic(change: Change) -> bool:
    return bool(_COSMETIC.fullmatch(change.path))


def modifier_of(change: Change, scope: Scope) -> Table:
    """Nothing, if a pack cannot say it."""
    with suppress(Unworkable):
        worked_out = (read(change, scope) for read in (_number, _critical, _roll))
        return _midi(change) or _defence(change) or next(filter(None, worked_out), {})
    return {}


def benefit_of(change: Change, scope: Scope) -> Table:
    """What an item does to a sheet, and would do to another's."""
    path, way = change.path, change.way
    sums = {"attributes.ac.bonus": "ac", "bonuses.spell.dc": "spell_dc"}
    with suppress(Unworkable):
        if path in sums and way == "add":
            return {sums[path]: number(change.text, Scope())}
        if sense := re.fullmatch(r"attributes\.senses\.(?:ranges\.)?(blindsight|darkvision)", path):
            far = number(change.text, scope)
            grows = (sense[1], way) == ("darkvision", "add")
            return {sense[1]: far} | ({"or_farther": far} if grows else {})
        score = re.fullmatch(rf"abilities\.({'|'.join(ABILITIES)})\.value", path)
        if score and way == "upgrade":
            return {"least_scores": {score[1]: number(change.text, scope)}}
    if path in ("traits.dr.value", "traits.di.value") and (defence := _defence(change)):
        return {"resistances" if "dr" in path else "immunities": defence["of"]}
    return {}


def words_for(modifier: Table, *, alone: bool = True) -> str:
    """A pattern of a sentence that says the same, and nothing of when it holds."""
    if modifier.keys() & {"critical_from", "critical_dice"}:
        return "critical hit"
    subject = "|".join(modifier.get("of", ())) or modifier["on"].rpartition(".")[2]
    more = "|and (?:you|it|your)" if alone else ""
    deed = modifier.get("grant", "")[:5] or "bonus|add|increases"
    return (
        rf"^(?!.*\b(?:when(?! you drink)|if|against|unless|reaction|action{more})\b)"
        rf"(?=.*\b(?:{deed})).*\b(?:{subject.replace('attacked', 'attack')})"
    )


def _midi(change: Change) -> Table:
    flag = _MIDI.fullmatch(change.key)
    if not flag or change.text.lower() not in ("1", "true") or flag[3] not in _MIDI_ROLLS:
        return {}
    if flag[1]:
        return {"on": "attacked", "grant": flag[2]} if flag[3] == "attack.all" else {}
    return {"on": _MIDI_ROLLS[flag[3]], "grant": flag[2]}


def _defence(change: Change) -> Table:
    trait = re.fullmatch(r"traits\.(d[riv]|ci)\.value", change.path)
    if not trait or change.way != "add":
        return {}
    on, known = ("condition", CONDITIONS) if trait[1] == "ci" else ("damage taken", DAMAGE_TYPES)
    names = [name.strip(" \"'[]") for name in re.split("[;,]", change.text.lower())]
    return {"on": on, "grant": _DEFENCES[trait[1]], "of": names} if {*names} <= {*known} else {}


def _critical(change: Change, scope: Scope) -> Table:
    if change.key == "flags.dnd5e.weaponCriticalThreshold" and change.way != "add":
        least = number(change.text, scope)
        return {"on": "attack", "critical_from": least, "when": {"weapon": True}}
    if change.key == "flags.dnd5e.meleeCriticalDamageDice":
        more = number(change.text, scope)
        return {"on": "damage", "critical_dice": more, "when": _ATTACKS["mwak"]}
    return {}


def _number(change: Change, scope: Scope) -> Table:
    if change.path == "attributes.ac.min":
        return {"on": "ac", "floor": number(change.text, scope)}
    if (on := _NUMBERS.get(change.path)) is None:
        return {}
    if change.way == "multiply" and re.fullmatch(r"\d?\.?\d+", change.text):
        return {"on": on, "times": float(change.text)}
    if change.way == "override" and on == "speed":
        return {"on": on} | dict.fromkeys(("floor", "cap"), number(change.text, scope))
    return {"on": on, _WAYS[change.way]: amount(change.text, scope)} if change.way in _WAYS else {}


def _roll(change: Change, scope: Scope) -> Table:
    if attack := re.fullmatch(r"bonuses\.([mr][ws]ak)\.(attack|damage)", change.path):
        kinds = set(re.findall(r"\[(\w+)\]", change.text.lower())) & {*DAMAGE_TYPES}
        if change.way != "add" or len(kinds) > 1:
            return {}
        typed = {"type": kinds.pop()} if kinds and attack[2] == "damage" else {}
        added = {"add": amount(change.text, scope), "when": _ATTACKS[attack[1]]}
        return {"on": attack[2]} | added | typed
    roll = _ROLL.fullmatch(_ONE_ABILITY.sub(r"\1", change.path))
    if not roll or roll[1] not in _ROLLS:
        return {}
    if roll[2] == ".roll.mode":
        edge = {1: "advantage", -1: "disadvantage"}.get(number(change.text, scope))
        return {"on": _ROLLS[roll[1]], "grant": edge} if edge else {}
    return {"on": _ROLLS[roll[1]], "add": amount(change.text, scope)} if change.way == "add" else {}
