"""One attack, from its modifiers to its damage: G1, G3, S5, S6 and S15."""

from fractions import Fraction
from functools import partial

from rules.grid import Cover
from rules.mechanics import geometry, rolls
from rules.mechanics.catalogue import hooked
from rules.mechanics.effects import as_met, give_away
from rules.mechanics.health import SET_BY_GM, deal, described, roll_damage
from rules.mechanics.reactions import PARRY, wants
from rules.mechanics.records import (
    ENEMY_CLOSE,
    LONG_RANGE,
    TURNED_AWAY,
    UNSEEN,
    UNSEEN_TARGET,
    Attack,
    D20Test,
    Doing,
    IncomingDamage,
    Use,
)
from rules.mechanics.repertoire import melee_weapons
from rules.mechanics.resistance import resisted
from rules.mechanics.roll_modifiers import extra_damage, modified
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.stakes import Stakes
from rules.mechanics.states import is_dead
from rules.mechanics.status import armor_class, is_able, qualifies
from rules.mechanics.witnessing import witnesses
from rules.model import AttackMark, Creature, Cue, Damage, Kind, Rule, Tag, evolve

FLANKING_BONUS = 2
VITAL_PENALTY = 5
NO_EFFECT = "the spell has no effect"
COVER_NAMES = {
    Cover.NONE: "no cover",
    Cover.HALF: "half cover",
    Cover.THREE_QUARTERS: "three-quarters cover",
    Cover.TOTAL: "total cover",
}
_OUTCOMES = {Kind.MISS: "miss", Kind.HIT: "hit", Kind.CRIT: "critical hit"}


def strike(scene: Scene, use: Use, target_id: int) -> Attack:
    """Roll the attack and deal its damage. Its other payloads are the caller's to land."""
    reached = past_wards(scene, use, target_id)
    target_id = reached or target_id
    attack = use.attack = _set_up(scene, use, scene[use.actor], scene[target_id])
    for feature in hooked(scene[use.actor], "before_attack"):
        feature.before_attack(scene, scene[use.actor], attack)
    if use.modifiers:
        modified(scene, attack, use)
        attack.damage += extra_damage(use.modifiers)
    give_away(scene, use.actor)
    for feature in hooked(_facing(scene, use, scene[target_id]), "when_attacked"):
        feature.when_attacked(scene, scene[target_id], attack)
    if reached is None:
        attack.forced = False
        attack.notes.append(TURNED_AWAY)
    elif is_stopped(scene, use, scene[target_id]):
        attack.forced = False
        attack.notes.append(NO_EFFECT)
    else:
        _parry(scene, attack)
    rolls.attempt(scene, attack)
    _overrule(scene, attack)
    for feature in hooked(scene[target_id], "when_hit"):
        if attack.success:
            feature.when_hit(scene, scene[target_id], attack)
    if attack.success and use.is_spell and resisted(scene, use, [target_id]):
        attack.forced = False
    else:
        _conclude(scene, attack)
    scene.doings.append(Doing(Cue.ATTACKS, use.actor, target_id))
    return attack


def is_stopped(scene: Scene, use: Use, target: Creature) -> bool:
    """It is a spell that can do nothing to this target."""
    for ward in hooked(target, "stops_spell"):
        if use.is_spell and ward.stops_spell(scene, target, use):
            return True
    return False


def past_wards(scene: Scene, use: Use, target_id: int) -> int | None:
    """The target or, if that turns it away, the first of the use's fallback that does not."""
    if not hooked(scene[target_id], "turns_away"):
        return target_id
    for key in dict.fromkeys((target_id, *use.fallback)):
        wards = hooked(scene[key], "turns_away")
        if not any(ward.turns_away(scene, scene[key], use) for ward in wards):
            return key
    return None


def preview(scene: Scene, use: Use) -> Attack:
    """The attack as its maker's own features leave it, against no one in particular."""
    rehearsal = scene.rehearsal()
    attack = _set_up(rehearsal, use, rehearsal[use.actor], rehearsal[use.actor])
    for feature in hooked(rehearsal[use.actor], "before_attack"):
        feature.before_attack(rehearsal, rehearsal[use.actor], attack)
    return attack


def follow_up(scene: Scene, attack: Attack) -> None:
    """Once everything that the attack carries has landed."""
    for feature in hooked(scene[attack.creature], "after_attack"):
        feature.after_attack(scene, scene[attack.creature], attack)
    for feature in hooked(scene[attack.target], "after_attacked"):
        feature.after_attacked(scene, scene[attack.target], attack)
    for witness, feature in witnesses(scene, "witness_attack"):
        feature.witness_attack(scene, witness, attack)


def cover_against(scene: Scene, use: Use, target: Creature, ranged: bool) -> Cover:
    """The better of what the map gives and what the order states."""
    found = geometry.cover(scene, scene[use.actor], target, ranged)
    found = max(found, use.cover) if use.cover else found
    # Whoever gets this far can be targeted: with G2 off, that is for the GM to say.
    return Cover.THREE_QUARTERS if found is Cover.TOTAL else found


def _facing(scene: Scene, use: Use, target: Creature) -> Creature:
    """A reaction falls in another's turn, and so meets the target just as it is."""
    return as_met(scene, target, use.actor) if target.effects and not use.reaction else target


def _set_up(scene: Scene, use: Use, attacker: Creature, target: Creature) -> Attack:
    action = use.action
    melee = geometry.in_melee_reach(scene, attacker, action, target) or not action.range
    feet = geometry.distance(scene, attacker, target)
    attack = Attack(
        creature=attacker.id,
        kind="attack",
        label=action.name,
        use=use,
        target=target.id,
        melee=melee,
        close=feet <= geometry.ENGAGED,
        unseen=not perceives(scene, _facing(scene, use, target), attacker, Sense.SIGHT),
        parts=[(action.attack_bonus or 0, "")],
        damage=[
            (damage, "")
            for payload in action.payloads
            if not (payload.save or payload.on_user)
            and qualifies(target, payload.only, attacker.id)
            for damage in payload.damage
        ],
        tags={*action.tags, Tag.MAGICAL} if use.is_spell else set(action.tags),
    )
    cover = cover_against(scene, use, target, ranged=not melee)
    attack.dc = armor_class(target, scene.rules)
    if cover is not Cover.NONE:
        attack.dc += cover.bonus
        attack.notes.append(f"{COVER_NAMES[cover]} +{cover.bonus} AC")
    stated = use.flanking and attacker.space is None and melee and scene.rules.on(Rule.FLANKING)
    if stated or (attack.close and geometry.flanker(scene, attacker, target)):
        attack.parts.append((FLANKING_BONUS, "flanking"))
    if use.vital and use.is_weapon:
        attack.parts.append((-VITAL_PENALTY, "vital strike"))
    if attack.unseen and (melee or not scene.rules.on(Rule.UNSEEN_IN_MELEE_ONLY)):
        attack.advantages.append(UNSEEN)
    if not perceives(scene, attacker, target, Sense.SIGHT):
        attack.disadvantages.append(UNSEEN_TARGET)
    if not melee:
        if attacker.space is not None and feet > action.range:
            attack.disadvantages.append(LONG_RANGE)
        if any(
            perceives(scene, foe, attacker, Sense.SIGHT)
            for foe in geometry.threats(scene, attacker)
        ):
            attack.disadvantages.append(ENEMY_CLOSE)
    return attack


def _parry(scene: Scene, attack: Attack) -> None:
    defender, attacker = scene[attack.target], scene[attack.creature]
    if not (defender.turn.parries and attack.melee and attack.use.is_weapon and is_able(defender)):
        return
    weapons = melee_weapons(defender, scene.rules)
    weapon = next((w for w in weapons if w.name == defender.turn.parry_weapon), None)
    question = (
        f"{attacker.name} attacks {defender.name} with {attack.label}. "
        f"Parry it? ({defender.turn.parries} left)"
    )
    stakes = Stakes(attack, takes="one parry")
    if weapon is None or not wants(scene, defender, PARRY, question, stakes):
        return
    scene.change_turn(defender.id, parries=defender.turn.parries - 1)
    parry = D20Test(creature=defender.id, kind="attack", label="parry")
    parry.parts.append((weapon.attack_bonus or 0, ""))
    if attack.unseen:
        parry.disadvantages.append(UNSEEN_TARGET)
    rolls.attempt(scene, parry)
    rolls.tell(scene, parry, f"with {weapon.name}")
    ac = armor_class(defender, scene.rules)
    if scene.rules.parry_only_higher:
        # Saying which of the two stands would give a monster's AC away.
        attack.notes.append(f"against parry {parry.total} or AC")
        attack.dc = (attack.dc or ac) + max(0, parry.total - ac)
    else:
        attack.notes.append(f"against parry {parry.total}")
        attack.dc = (attack.dc or ac) + parry.total - ac


def _overrule(scene: Scene, attack: Attack) -> None:
    if scene.override is None or scene.override[0] != attack.creature:
        return
    result = scene.override[1].result
    if result in ("hit", "miss", "crit"):
        attack.forced = result != "miss"
        attack.always_crits = result == "crit"
        attack.crit_from = 21
        attack.notes.append("ruled by the GM")


def _conclude(scene: Scene, attack: Attack) -> None:
    attacker, target = scene[attack.creature], scene[attack.target]
    mark = None
    if scene.heard and attacker.space is not None and target.space is not None:
        mark = AttackMark(attacker.space, target.space, attack.success)
    if attack.success:
        for feature in hooked(attacker, "on_hit"):
            feature.on_hit(scene, scene[attacker.id], attack)
    if attack.success and attack.damage and not is_dead(scene[target.id]):
        harm = _harm(scene, attack)
        attack.dealt = deal(scene, harm, partial(_tell, attack=attack, mark=mark))
        attack.dealt_by_type = harm.amounts
    elif scene.heard:
        _tell(scene, None, attack, mark)


def _damage_parts(attack: Attack) -> list[tuple[Damage, str]]:
    parts = list(attack.damage)
    if attack.use.vital and attack.use.is_weapon:
        parts.append((Damage(str(attack.vital_damage)), "vital strike"))
    if attack.damage_times == 1:
        return parts
    share = Fraction(attack.damage_times).limit_denominator(100)
    scale = f"*{share.numerator}" * (share.numerator != 1) + f"/{share.denominator}"
    return [(evolve(part, dice=f"({part.dice}){scale}"), name) for part, name in parts]


def _harm(scene: Scene, attack: Attack) -> IncomingDamage:
    attacker, use = scene[attack.creature], attack.use
    crit = attack.crit
    doubles_dice = crit and not attack.doubles_total
    amounts, told = roll_damage(scene, attacker, _damage_parts(attack), doubles_dice)
    if crit and attack.crit_damage:
        more, more_told = roll_damage(scene, attacker, attack.crit_damage)
        for kind, amount in more.items():
            key = kind or next(iter(amounts))
            amounts[key] = amounts.get(key, 0) + amount
        told += f" + {more_told}"
    if crit and attack.doubles_total:
        amounts, told = {kind: 2 * amount for kind, amount in amounts.items()}, f"{told}, doubled"
    tags = frozenset(attack.tags)
    return IncomingDamage(attack.target, amounts, attacker.id, use, attack, tags, dice=told)


def _tell(
    scene: Scene, harm: IncomingDamage | None, attack: Attack, mark: AttackMark | None
) -> None:
    """`Ana → Goblin: 14 + 5 = 19, hit: 9 piercing (Rapier, Sneak Attack)`, and the same in full."""
    use = attack.use
    cause = use.cause or ("reaction" if use.reaction else "")
    means = ", ".join(filter(None, (use.action.name, cause)))
    kind = Kind.CRIT if attack.crit else Kind.HIT if attack.success else Kind.MISS
    if harm is None:
        full = short = f"{_OUTCOMES[kind]} ({means})"
    else:
        parts = _damage_parts(attack) + (attack.crit_damage if attack.crit else [])
        riders = [SET_BY_GM] if SET_BY_GM in harm.dice else [name for _, name in parts if name]
        riders = [name for name in riders if name != use.action.name]  # a magic weapon's own
        rolled = means if harm.dice.isdigit() else f"{means}: {harm.dice}"
        full, short = (
            f"{_OUTCOMES[kind]}: {described(harm, how)}"
            for how in (rolled, ", ".join(dict.fromkeys([means, *riders])))
        )
    lead = f"{scene[attack.creature].name} → {scene[attack.target].name}"
    scene.tell(
        kind,
        f"{lead}: {rolls.breakdown(attack)}, {full}",
        attack.creature,
        attack.target,
        brief=f"{lead}: {rolls.breakdown(attack, faces=False)}, {short}",
        mark=mark,
        actor=attack.creature,
        target=attack.target,
        means=use.action.name,
        amount=harm.total if harm else None,
    )
