"""Damage, healing, temporary hit points and concentration."""

import re
from collections.abc import Callable, Iterable

from rules.dice import bounds, doubled
from rules.mechanics import rolls
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.dying import knock_out, set_hp, stabilise
from rules.mechanics.effects import concentration, end_casting
from rules.mechanics.records import CONCENTRATION, Doing, IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import revert
from rules.mechanics.states import is_dead, is_defeated
from rules.mechanics.status import max_hp
from rules.model import DAMAGE_TYPES, Ability, Creature, Cue, Damage, Defence, Kind, Share, Tag

CRIED_OUT = "cried out"  # in `Turn.once`: it was dormant, and its friends may hear that it is hurt
SET_BY_GM = "set by the GM"  # in place of the dice
_CONCENTRATION_DC = 10


def roll_damage(
    scene: Scene, roller: Creature, parts: Iterable[tuple[Damage, str]], double_dice: bool = False
) -> tuple[dict[str, int], str]:
    """The amounts by type, and how they were rolled. Untyped parts take the first part's type."""
    amounts: dict[str, int] = {}
    told = []
    for damage, name in parts:
        doubles = double_dice and bounds(damage.dice)[1] > 0  # a penalty is no die of the blow's
        expression = doubled(damage.dice) if doubles else damage.dice
        rolled = rolls.roll(scene, roller, expression, name or "damage")
        usual = damage.type or next(iter(amounts), "")
        for label, amount in (rolled.by_label or {"": rolled.value}).items():
            kind = label.lower() if label and label.lower() in DAMAGE_TYPES else usual
            amounts[kind] = amounts.get(kind, 0) + amount
        told.append(f"{rolled.text} {name}".strip())
    if scene.override and scene.override[1].damage is not None:
        return {next(iter(amounts), ""): scene.override[1].damage}, SET_BY_GM
    return {kind: max(0, amount) for kind, amount in amounts.items()}, " + ".join(told)


def hurt(scene: Scene, target_id: int, damage: Damage, why: str, source: int | None = None) -> int:
    """Roll and deal damage that needs no attack or save, as "Ana, `why`: 4 fire"."""
    target = scene[target_id]
    roller = target if source is None else scene.creatures.get(source, target)
    amounts, told = roll_damage(scene, roller, [(damage, "")])
    return deal(scene, IncomingDamage(target_id, amounts, source, means=why, dice=told))


def deal(
    scene: Scene, harm: IncomingDamage, tell: Callable[[Scene, IncomingDamage], None] | None = None
) -> int:
    """Apply defences, tell of the damage, and take it off. Returns what was dealt."""
    target = scene[harm.target]
    if is_dead(target):
        return 0
    if target.dormant and target.side not in scene.knowledge.player_sides:
        scene.change(harm.target, dormant=False)
        scene.first_time(harm.target, CRIED_OUT)
    for feature in hooked(target, "before_harm"):
        feature.before_harm(scene, scene[harm.target], harm)
    _apply_defences(scene, scene[harm.target], harm)
    if scene.heard:
        (tell or tell_harm)(scene, harm)
    if harm.total > 0:
        _suffer(scene, harm)
    return harm.total


def tell_harm(
    scene: Scene, harm: IncomingDamage, lead: str = "", volley: int | None = None
) -> None:
    """As "Ana, Fireball: 14 fire (halved)", or with another `lead` before the colon."""
    name = scene[harm.target].name
    ruled = harm.dice if harm.dice == SET_BY_GM else ""
    brief = f"{name} takes {described(harm, '; '.join(filter(None, (harm.means, ruled))))}."
    brief = f"{lead}: {described(harm, ruled)}" if lead else brief
    lead, result = lead or f"{name}, {harm.means}", described(harm)
    scene.tell(
        Kind.DAMAGE,
        f"{lead}: {described(harm, harm.dice)}",
        harm.target,
        brief=brief,
        actor=harm.source,
        target=harm.target,
        means=harm.means,
        amount=harm.total,
        share=None if volley is None else Share(volley, name, result),
    )


def described(harm: IncomingDamage, how: str = "") -> str:
    """`7 slashing + 3 fire`, with `how` and whatever changed the damage in brackets."""
    parts = " + ".join(f"{amount} {kind or 'damage'}" for kind, amount in harm.amounts.items())
    notes = [note for note in (how, *harm.notes) if note and note != str(harm.total)]
    return f"{parts or '0 damage'} ({'; '.join(notes)})" if notes else parts or "0 damage"


def heal(scene: Scene, target_id: int, amount: int, means: str = "", dice: str = "") -> None:
    """Healing counts up from wherever it is, and any at all stabilises (S14)."""
    target = scene[target_id]
    if is_dead(target) or has(target, "cannot heal"):
        scene.tell(Kind.NOTE, f"{target.name} cannot regain hit points.", target_id)
        return
    amount = max(0, amount)
    hp = min(max_hp(target), target.hp + amount)
    now = f", now at {hp}" if target.player is not None else ""
    # What a monster really gains would give its maximum away.
    gained = amount if target.player is None else max(0, hp - target.hp)
    rolled = ": ".join(part for part in (means, dice) if part and part != str(amount))
    text, brief = (
        f"{target.name} regains {gained} HP{how and f' ({how})'}{now}." for how in (rolled, means)
    )
    healer = scene.performer or (target_id if means else None)
    scene.tell(
        Kind.HEALING, text, target_id, brief=brief, actor=healer, target=target_id, amount=gained
    )
    if hp > target.hp:
        set_hp(scene, target_id, hp)
    stabilise(scene, target_id)
    for feature in hooked(scene[target_id], "after_healing"):
        feature.after_healing(scene, scene[target_id])


def maximised(dice: str) -> str:
    return re.sub(r"d(\d+)", r"d\1mi\1", dice)


def roll_healing(
    scene: Scene,
    healer: Creature,
    target_id: int,
    dice: str,
    what: str = "healing",
    means: str = "",
) -> None:
    if has(scene[target_id], "beacon of hope"):
        dice = maximised(dice)
    rolled = rolls.roll(scene, healer, dice, what)
    heal(scene, target_id, rolled.value, means, rolled.text)


def grant_temp_hp(scene: Scene, target_id: int, amount: int, dice: str = "") -> None:
    """Temporary hit points never add up: the larger amount stays."""
    target = scene[target_id]
    scene.change(target_id, temp_hp=max(target.temp_hp, amount))
    told = f"{target.name} gains {f'{amount} ' if target.player is not None else ''}temporary HP"
    rolled = f" ({dice})" if dice and target.player is not None else ""
    scene.tell(Kind.HEALING, f"{told}{rolled}.", target_id, brief=f"{told}.")


def holds_concentration(scene: Scene, creature: Creature, damage: int, purpose: str) -> bool:
    dc = max(_CONCENTRATION_DC, damage // 2)
    dc = min(dc, scene.rules.policies.concentration_cap or dc)
    test = rolls.save(scene, creature, Ability.CON, dc)
    test.label = CONCENTRATION
    return rolls.succeeds(scene, test, purpose)


def shrugs_off(target: Creature, damage_type: str, tags: frozenset[Tag] | None) -> bool:
    """`tags` are those of the blow, and None if the damage comes of no attack or weapon."""
    return _covers(target.sheet.immunities, damage_type, tags)


def _apply_defences(scene: Scene, target: Creature, harm: IncomingDamage) -> None:
    sheet = target.sheet
    own = sheet.immunities or sheet.resistances or sheet.vulnerabilities
    if not (own or harm.ignored or harm.resisted or harm.doubled):
        return
    tags = harm.tags if harm.attack or (harm.use and harm.use.is_weapon) else None
    for kind, amount in harm.amounts.items():
        if kind in harm.ignored or shrugs_off(target, kind, tags):
            amount, remark = 0, "immune"
        else:
            remark = ""
            resists = kind in harm.resisted or _covers(sheet.resistances, kind, tags)
            if resists and not _is_irresistible(scene, harm, kind):
                amount, remark = amount // 2, "resisted"
            if kind in harm.doubled or _covers(sheet.vulnerabilities, kind, tags):
                amount, remark = amount * 2, f"{remark} vulnerable".strip()
        if remark:
            harm.notes.append(f"{kind} {remark}" if len(harm.amounts) > 1 else remark)
        harm.amounts[kind] = amount


def _is_irresistible(scene: Scene, harm: IncomingDamage, kind: str) -> bool:
    source = scene.creatures.get(harm.source or 0)
    physical = kind in ("bludgeoning", "piercing", "slashing")
    return physical and source is not None and has(source, "boon of irresistible offense")


def _covers(defences: tuple[Defence, ...], kind: str, tags: frozenset[Tag] | None) -> bool:
    """A defence with exceptions, as against "nonmagical attacks", is against blows alone."""
    return bool(defences) and any(
        defence.type == kind and not (defence.unless and (tags is None or defence.unless & tags))
        for defence in defences
    )


def _is_pulled(harm: IncomingDamage) -> bool:
    """W8: it is a nonlethal melee blow, or something that rides on one."""
    attack = harm.attack or (harm.use and harm.use.attack)
    return bool(attack and attack.melee and attack.use.nonlethal and attack.target == harm.target)


def _suffer(scene: Scene, harm: IncomingDamage) -> None:
    target = scene[harm.target]
    wound = harm.total
    if target.temp_hp:
        absorbed = min(target.temp_hp, wound)
        wound -= absorbed
        target = scene.change(target.id, temp_hp=target.temp_hp - absorbed)
    if target.true_form is not None and target.true_hp and wound >= target.hp:
        wound -= target.hp
        revert(scene, target.id)
        target = scene[target.id]
    if wound:
        endures = 0 < target.hp <= wound and any(
            feature.endures(scene, scene[target.id], harm) for feature in hooked(target, "endures")
        )
        crit = harm.attack is not None and harm.attack.crit
        if wound >= target.hp and not endures and _is_pulled(harm):
            knock_out(scene, target.id)
        else:
            set_hp(scene, target.id, 1 if endures else target.hp - wound, crit=crit)
    scene.doings.append(Doing(Cue.HURT, target.id, harm.source))
    put_out = _is_pulled(harm) and is_defeated(scene[target.id]) and not is_defeated(target)
    if put_out or scene[target.id].hp <= 0 < target.hp:
        scene.doings.append(Doing(Cue.DROPS, target.id, harm.source))
        if harm.source in scene.creatures:
            for feature in hooked(scene[harm.source], "on_felling"):
                feature.on_felling(scene, scene[harm.source], scene[target.id])
    casting = concentration(scene, target.id) if scene.castings else None
    if casting and not holds_concentration(
        scene, scene[target.id], harm.total, f"on {casting.spell}"
    ):
        end_casting(scene, casting.id)
    if not is_dead(scene[target.id]):
        for feature in hooked(scene[target.id], "after_harm"):
            feature.after_harm(scene, scene[target.id], harm)
