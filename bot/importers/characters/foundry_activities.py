"""A Foundry activity as a pack's: its aim, its rolls, and the conditions that it gives."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.importers.characters.found import Table
from bot.importers.characters.foundry_amounts import Scope, Unworkable, amount, number
from bot.importers.characters.foundry_changes import is_cosmetic, is_flight, modifier_of, words_for
from bot.importers.characters.foundry_details import HEALING, TEMP_HP, Aimed, Roll, Use
from bot.importers.characters.foundry_file import Effect, Item
from bot.importers.characters.foundry_workings import feet
from bot.importers.characters.shapes import as_number
from rules.content.prose.homebrew.wording import spelt
from rules.model import CONDITIONS, DAMAGE_TYPES
from rules.names import MAX_NAME
from rules.packs.values import ABILITIES, FOREVER, INSTANT, MAX_NUMBER, time_of
from rules.terms import Until

_SHAPES = {shape: shape for shape in ("cone", "cube", "cylinder", "line", "sphere")}
_SHAPES |= {"radius": "sphere", "circle": "sphere", "square": "cube"}
_SECONDS_IN_A_ROUND, _FEET_IN_A_MILE = 6, 5280
_ENDINGS = {
    "turnStart": Until.ITS_TURN_STARTS,
    "turnEnd": Until.ITS_TURN_ENDS,
    "turnStartSource": Until.YOUR_TURN_STARTS,
    "turnEndSource": Until.YOUR_TURN_ENDS,
}
_SPENT_BY = {"isSave": "save", "1Attack": "attack", "isAttacked": "attacked", "isCheck": "check"}
_NEXT_TURN = re.compile(r"until the (start|end) of (your|its|their) next turn")
_SEVERAL = re.compile(r"\b(?:each|every|all|any|creatures|allies|enemies)\b")
_REPEATS = r"repeats? (?:it|the save)\b.* end of each|end of each .* repeats? the save"
_ONLY_GIVES = (
    r"^(?!.*\b(?:can't|speed|\w*advantage|push\w*|pull\w*|instead|while|immune|each of|"
    r"if (?:it|the \w+) (?:is|was|has))\b)(?=.*\b(?:save|hit)\b).*\b{}\b"
)


@dataclass
class Activities:
    """Reads one item's, and gathers the conditions that they give."""

    item: Item
    text: str
    scope: Scope
    conditions: Table = field(default_factory=dict)
    settles: list[str] = field(default_factory=list)

    @cached_property
    def words(self) -> str:
        return spelt(self.text)

    def read(self, use: Use) -> Table:
        """Nothing, if it rolls no damage or healing and gives no effect."""
        scope = replace(self.scope, modifier=self._modifier(use))
        landing = self._rolls(use, scope) | self._effects(use, scope)
        if not landing:
            return {}
        if use.type not in ("attack", "save", "heal", "damage", "utility"):
            raise Unworkable(use.type)
        tests = self._attack(use, scope) | self._save(use, scope, "damage" in landing)
        aim = self._aim(use, scope)
        if aim["range"] == "self" and "area" not in aim and (tests or "damage" in landing):
            raise Unworkable("it hurts someone, but does not say whom")
        return aim | tests | landing

    def _modifier(self, use: Use) -> str:
        named = next((key for key in (use.ability, use.dc_by) if key in ABILITIES), "")
        casts = self.scope.level is not None or "spellcasting" in (use.ability, use.dc_by)
        return named or "spellcasting" * casts

    def _aim(self, use: Use, scope: Scope) -> Table:
        aim: Table = {"range": range_of(use, scope)}
        if aim["range"] is None:
            raise Unworkable("its range is not stated")
        if use.shape in _SHAPES and use.size:
            size = feet(number(use.size, scope), use.size_units)
            width = feet(number(use.width, scope), use.size_units)
            area = {"shape": _SHAPES[use.shape], "size": max(5, size)}
            aim["area"] = area | ({"width": width} if use.shape == "line" and width > 5 else {})
            if re.search(r"\b(?:save|damage)\b", self.words) and not _SEVERAL.search(self.words):
                raise Unworkable("its template marks a place, and not whom it reaches")
            aim |= {"tags": "selective"} if use.chooses or use.affects in ("ally", "enemy") else {}
        elif use.shape in ("wall", "ring") or (use.size and not (use.shape or use.affects)):
            raise Unworkable("its area has no shape that the bot has")
        if use.count and ("area" in aim or use.count != "1"):
            aim["targets"] = amount(use.count, scope)
        return aim

    def _attack(self, use: Use, scope: Scope) -> Table:
        if use.type != "attack":
            return {}
        bonus = number(use.bonus, scope)
        if use.flat:
            return {"attack": True, "to_hit": bonus}
        if not scope.modifier or use.attacks_with in ("weapon", "unarmed"):
            raise Unworkable("it is a weapon's attack")
        if scope.modifier == "spellcasting" and not bonus:
            return {"attack": True}
        return {"attack": True, "to_hit": {"dice": bonus, "plus": [scope.modifier, "proficiency"]}}

    def _save(self, use: Use, scope: Scope, hurts: bool) -> Table:
        saves = [use.saves] if isinstance(use.saves, str) else use.saves
        if not any(saves) and use.type != "save":
            return {}
        if len(saves) != 1 or saves[0] not in ABILITIES or use.type == "attack":
            raise Unworkable("it has no one save")
        save: Table = {"save": saves[0]}
        if use.dc_by in ABILITIES:
            save["dc"] = use.dc_by
        elif use.dc and use.dc_by != "spellcasting":
            save["dc"] = number(use.dc, scope)
        if hurts:
            save |= self._halving(use)
        return save

    def _halving(self, use: Use) -> Table:
        """Foundry's default is half, which its users leave as it is. So the words come first."""
        if use.on_save == "full":
            raise Unworkable("the save is not against its damage")
        if "damage" in self.words:
            return {"half": bool(re.search(r"\bhalf\b(?! (?:your|its|of your))", self.words))}
        unsaid = "The file does not say whether a successful save halves the damage."
        return {"half": use.on_save == "half"} if use.on_save else {"note": unsaid}

    def _rolls(self, use: Use, scope: Scope) -> Table:
        landing: Table = {}
        for roll in use.rolls:
            kinds = _types(roll) or ([HEALING] if use.type == "heal" else [])
            worth = amount(roll.written, scope, roll)
            if worth.keys() == {"dice"} and worth["dice"] == "0":
                raise Unworkable("its player types the number")
            if gain := {HEALING: "healing", TEMP_HP: "temp_hp"}.get(kinds[0] if kinds else ""):
                if gain in landing:
                    raise Unworkable("it heals twice")
                landing[gain] = worth
                continue
            if not kinds or not {*kinds} <= {*DAMAGE_TYPES}:
                raise Unworkable("its damage has no type")
            landing.setdefault("damage", []).append(worth | {"type": kinds[0]})
            landing |= {"choices": kinds} if len(kinds) > 1 else {}
        if "damage" in landing and landing.keys() & {"healing", "temp_hp"}:
            raise Unworkable("it hurts one creature and heals another")
        if "choices" in landing and len(landing["damage"]) > 1:
            raise Unworkable("only a part of its damage is chosen")
        return landing

    def _effects(self, use: Use, scope: Scope) -> Table:
        ids = {each.id for each in use.applies}
        effects = [e for e in self.item.effects if e.id in ids and e.type != "enchantment"]
        given = [each for effect in effects if (each := self._given(effect, use, scope))]
        if len(given) > 1 or (given and any(each.on_save for each in use.applies)):
            raise Unworkable("Foundry's user chooses which of its effects land")
        return {"effects": given[0]} if given else {}

    def _given(self, effect: Effect, use: Use, scope: Scope) -> list[Table]:
        changes = [change for change in effect.changes if not is_cosmetic(change)]
        modifiers = [modifier_of(change, scope) for change in changes if not is_flight(change)]
        statuses = [each for each in (*effect.statuses, effect.status) if each in CONDITIONS]
        if any(map(is_flight, changes)):
            statuses.append("flying")
            self.settles.append(r"\bfly(?:ing)? speed\b")
        if not all(modifiers):
            raise Unworkable("its effect is a module's, or changes what a pack cannot")
        if not modifiers and not statuses:
            return []
        spends = {_SPENT_BY[each] for each in effect.endings if each in _SPENT_BY}
        if {*effect.endings} - {*_SPENT_BY, *_ENDINGS}:
            raise Unworkable("its effect ends in a module's own way")
        if not spends and re.search(r"\b(?:next|first) (?!turn)", self.words):
            raise Unworkable("its effect is for one roll, and its player takes it off")
        names = list(statuses)
        if modifiers:
            names.append(f"{self.item.name[: MAX_NAME - 20]} effect {len(self.conditions) or ''}")
            self.conditions[names[-1].strip()] = {
                "modifiers": [
                    each | ({"spent": True} if each["on"].partition(".")[0] in spends else {})
                    for each in modifiers
                ]
            }
        self.settles += [words_for(each, alone=len(modifiers) == 1) for each in modifiers]
        self.settles += map(_ONLY_GIVES.format, statuses)
        return [
            {"id": name.strip()} | ({} if name == "prone" else self._ending(effect, use, scope))
            for name in names
        ]

    def _ending(self, effect: Effect, use: Use, scope: Scope) -> Table:
        untils = [_ENDINGS[each] for each in effect.endings if each in _ENDINGS]
        rounds = _rounds(effect)
        said = set(_NEXT_TURN.findall(self.words))
        if not untils and len(said) == 1 and rounds <= 2:
            ((edge, whose),) = said
            untils = [_ENDINGS[f"turn{edge.title()}{'Source' * (whose == 'your')}"]]
        if untils:
            return {"until": untils[0].value}
        ending: Table = {"lasts": time_of(rounds) if rounds else duration_of(use, scope)}
        if ending["lasts"] in (INSTANT, None):
            raise Unworkable("its effect has no duration")
        if scope.level is not None and duration_of(use, scope) == ending["lasts"]:
            ending = {}  # and so it ends with its spell
        if use.saves and re.search(_REPEATS, self.words):
            ending["repeat_save"] = use.saves if isinstance(use.saves, str) else use.saves[0]
            self.settles.append(_REPEATS)
        return ending


def range_of(aimed: Aimed, scope: Scope) -> int | str | None:
    if aimed.units == "touch":
        return "touch"
    if aimed.units == "self" or aimed.affects == "self":
        return "self"
    if aimed.range and aimed.units in ("ft", "m", "mi", ""):
        far = number(aimed.range, scope) * (_FEET_IN_A_MILE if aimed.units == "mi" else 1)
        return min(feet(far, aimed.units), MAX_NUMBER) or "self"
    return "self" if aimed.shape in ("cone", "line", "radius") and aimed.units != "spec" else None


def duration_of(aimed: Aimed, scope: Scope) -> str | None:
    if aimed.lasts in ("turn", "round", "minute", "hour", "day"):
        count = max(1, number(aimed.lasts_count, scope))
        return f"{count} {aimed.lasts.replace('turn', 'round')}{'s' * (count > 1)}"
    return {"inst": INSTANT, **dict.fromkeys(("perm", "disp", "dstr"), FOREVER)}.get(aimed.lasts)


def _types(roll: Roll) -> list[str]:
    labels = {*re.findall(r"\[(\w+)\]", roll.written.lower())} & {*DAMAGE_TYPES, HEALING, TEMP_HP}
    if len(labels) > 1:
        raise Unworkable("one formula has damage of several types")
    return [*labels] or [kind for kind in roll.types if kind != "none"]


def _rounds(effect: Effect) -> int:
    held = {unit: as_number(effect.lasts.get(unit)) or 0 for unit in ("seconds", "rounds", "turns")}
    seconds = {"seconds": 1, "rounds": 6, "turns": 6, "minutes": 60, "hours": 3600, "days": 86400}
    each = seconds.get(str(effect.lasts.get("units")), 0)
    total = held["seconds"] or each * (as_number(effect.lasts.get("value")) or 0)
    return max(0, total // _SECONDS_IN_A_ROUND or held["rounds"] or held["turns"])
