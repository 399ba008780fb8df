"""S16: a simulacrum has half its original's levels or special abilities."""

import re
from dataclasses import replace

from rules.characters import CLASS_NAMES, Build, sheet_of
from rules.characters.progression import choosable
from rules.mechanics import repertoire, shares
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting
from rules.mechanics.hooks import Feature
from rules.mechanics.presence import summon
from rules.mechanics.records import Use
from rules.mechanics.resistance import resisted
from rules.mechanics.scene import Scene
from rules.model import (
    Casting,
    ClassLevel,
    Creature,
    Double,
    HouseRules,
    Recharge,
    Rule,
    Sheet,
    Source,
)
from rules.names import fold
from rules.packs import Ruleset
from rules.packs.entries import FEAT
from rules.primitives.summoning import Summoning
from rules.refusals import Refusal

_SPELL = "Simulacrum"
_LEVELS = re.compile(rf"({'|'.join(CLASS_NAMES)}) ?([0-9]{{1,2}})")


@script("knows simulacrum")
class KnowsSimulacrum(Feature):
    def option_named(self, me: Creature, typed: str) -> str | None:
        """A feat, or levels such as "wizard 6" and "fighter 5/wizard 1"."""
        words = " ".join(typed.lower().split())
        if all(_LEVELS.fullmatch(part.strip()) for part in words.split("/")):
            return words
        return next((feat for feat in _all_feats(me.ruleset) if fold(feat) == fold(typed)), None)

    def leaves_fight(self, scene: Scene, me: Creature) -> None:
        """The copy goes with its maker, as it is."""
        for casting in [
            c for c in scene.castings.values() if (c.spell, c.caster) == (_SPELL, me.id)
        ]:
            for copy in scene:
                if copy.summoned_by == casting.id and copy.hp > 0 and copy.true_form is None:
                    scene.change(me.id, double=Double(copy.sheet, copy.hp, copy.spent))
            end_casting(scene, casting.id)

    def joins_fight(self, scene: Scene, me: Creature) -> None:
        if me.double is None:
            return
        casting = Casting(scene.new_id(), _SPELL, me.id, self.spell.lowest)
        scene.put_casting(casting)
        before = _take_back(scene, me, me.double.sheet) if me.absence else None
        at = before.space[:2] if before and before.space else None
        turn = before.turn if before else me.turn
        for copy in summon(scene, me, me.double.sheet, 1, casting.id, at):
            scene.change(copy.id, hp=me.double.hp, spent=me.double.spent, turn=turn)
            scene.change(me.id, double=None)

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        """Between fights, the copy rests when its maker does."""
        if me.double is None:
            return
        copy = Creature(0, "", me.double.sheet, me.side, me.double.hp)
        refilled = (Recharge.SHORT_REST, Recharge.LONG_REST) if long else (Recharge.SHORT_REST,)
        pools = repertoire.resources(copy, scene.rules).values()
        full = {pool.name for pool in pools if pool.recharge in refilled}
        spent = {name: used for name, used in me.double.spent.items() if name not in full}
        scene.change(me.id, double=replace(me.double, spent=spent))


@script("simulacrum")
class Simulacrum(Summoning):
    def vet(self, scene: Scene, use: Use) -> None:
        for key in use.targets:
            _copy(scene[key], use.using, scene.rules)

    def perform(self, scene: Scene, use: Use) -> None:
        if not resisted(scene, use, use.targets):
            super().perform(scene, use)

    def called(self, scene: Scene, use: Use) -> tuple[Sheet, int]:
        return _copy(scene[use.targets[0]], use.using, scene.rules), 1


def _take_back(scene: Scene, maker: Creature, sheet: Sheet) -> Creature | None:
    """Its copy as it left in this round, if it did. Either way it must not count twice for XP."""
    for copy in scene:
        if copy.owner == maker.owner and copy.sheet == sheet and copy.effect("dismissed"):
            scene.discard(copy.id)
            return copy
    ledger = scene.fight.ledger
    left = ledger.shares.get(maker.side, 0) - shares.weight(Creature(0, "", sheet, maker.side, 0))
    scene.set(ledger=replace(ledger, shares={**ledger.shares, maker.side: max(0, left)}))
    return None


def _half(count: int) -> int:
    return (count + 1) // 2


def _copy(original: Creature, using: tuple[str, ...], rules: HouseRules) -> Sheet:
    sheet = original.true_form or original.sheet
    if rules.on(Rule.HALF_SIMULACRUM):
        copy = _lesser_hero(sheet, using, rules) if sheet.classes else _lesser_monster(sheet)
    elif sheet.type in ("humanoid", "beast"):
        pools = repertoire.resources(replace(original, sheet=sheet, effects=()), rules).values()
        spent_for_good = (replace(pool, recharge=Recharge.NEVER) for pool in pools)
        copy = replace(sheet, resources=tuple(spent_for_good))
    else:
        raise Refusal("With S16 switched off, Simulacrum copies only a humanoid or a beast.")
    return replace(copy, name=f"{original.name}'s Simulacrum", max_hp=max(1, sheet.max_hp // 2))


def _lesser_hero(sheet: Sheet, using: tuple[str, ...], rules: HouseRules) -> Sheet:
    concurrent = sheet.level < sum(held.level for held in sheet.classes)
    halved = tuple(replace(held, level=_half(held.level)) for held in sheet.classes)
    classes = halved if concurrent else _levels(sheet, using)
    build = Build(sheet.name, classes, concurrent, scores=sheet.scores, size=sheet.size)
    build = replace(build, feats=_feats(sheet, using, rules.ruleset), usual_spells=False)
    highest = max(
        (magic.highest_level for magic in sheet_of(build, rules).spellcasting), default=-1
    )
    known = dict.fromkeys(spell for magic in sheet.spellcasting for spell in magic.spells)
    spells = tuple(spell for spell in known if rules.ruleset.spell(spell).lowest <= highest)
    return sheet_of(replace(build, spells=spells), rules)


def _levels(sheet: Sheet, using: tuple[str, ...]) -> tuple[ClassLevel, ...]:
    """The levels that the order names, made up from the original's highest class first."""
    allowed = _half(sheet.level)
    levels = {name: int(level) for name, level in _LEVELS.findall(" ".join(using))}
    for name, level in levels.items():
        if level > sheet.level_in(name):
            raise Refusal(f"{sheet.name} does not have {name} {level} to give a simulacrum.")
    if sum(levels.values()) > allowed:
        raise Refusal(f"A simulacrum of {sheet.name} has {allowed} levels at most.")
    for held in sorted(sheet.classes, key=lambda held: -held.level):
        levels.setdefault(held.name, min(held.level, allowed - sum(levels.values())))
    return tuple(replace(c, level=levels[c.name]) for c in sheet.classes if levels[c.name])


def _all_feats(ruleset: Ruleset) -> list[str]:
    return [key for key, entry in choosable(ruleset).items() if entry.chosen in (FEAT, None)]


def _feats(sheet: Sheet, using: tuple[str, ...], ruleset: Ruleset) -> tuple[str, ...]:
    feats = _all_feats(ruleset)
    held = [name for name in sheet.features if name in feats]
    named = [word for word in using if word in feats]
    if lacking := [name for name in named if name not in held]:
        raise Refusal(f"{sheet.name} does not have {lacking[0]} to give a simulacrum.")
    if len(named) > _half(len(held)):
        raise Refusal(
            f"A simulacrum of {sheet.name} keeps {_half(len(held))} of its feats at most."
        )
    taught = [name for name in sheet.features if name in choosable(ruleset) and name not in feats]
    return (*(named or held[: _half(len(held))]), *taught)


def _lesser_monster(sheet: Sheet) -> Sheet:
    """It keeps its weapons, and the first half of its spell lists, traits and special actions."""
    special = [a for a in sheet.actions if a.source is not Source.WEAPON and not a.routines]
    abilities = [*sheet.spellcasting, *sheet.features, *special]
    kept = abilities[: _half(len(abilities))]
    return replace(
        sheet,
        spellcasting=tuple(magic for magic in sheet.spellcasting if magic in kept),
        features=tuple(name for name in sheet.features if name in kept),
        actions=tuple(a for a in sheet.actions if a not in special or a in kept),
    )
