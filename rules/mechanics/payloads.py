"""Landing an action's payloads: by an attack roll, against saves, or outright."""

from collections.abc import Iterable, Sequence
from functools import partial

from rules.grid import Cover
from rules.mechanics import attacks, rolls, senses
from rules.mechanics.catalogue import entry
from rules.mechanics.dying import kill, set_hp, stabilise
from rules.mechanics.effects import add_effect, is_immune, remove_effects
from rules.mechanics.health import (
    SET_BY_GM,
    deal,
    described,
    grant_temp_hp,
    heal,
    roll_damage,
    roll_healing,
    shrugs_off,
    tell_harm,
)
from rules.mechanics.placement import push
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.resistance import resisted
from rules.mechanics.roll_modifiers import added_to
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_dying, is_proof, max_hp, qualifies
from rules.model import (
    Ability,
    Aim,
    Cost,
    Creature,
    Kind,
    Payload,
    Rule,
    Ruling,
    Share,
    Tag,
    evolve,
)
from rules.names import listed

_SEVERE_MARGIN = 5


def deliver(scene: Scene, use: Use) -> None:
    """Do what the action's data says, to the use's targets."""
    action = use.action
    if action.attack_bonus is not None:
        for target_id in use.targets:
            if not is_dead(scene[target_id]) and not _is_over(scene, use):
                attack(scene, use, target_id)
    elif action.payloads:
        on_itself = action.aim is Aim.SELF and action.area is None
        caught = (
            use.targets[: action.targets] if action.targets > 1 and action.area else use.targets
        )
        land(scene, use, action.payloads, (use.actor,) if on_itself else caught)
    elif not resisted(scene, use, use.targets):
        refer(scene, use, action.text, use.targets)


def attack(scene: Scene, use: Use, target_id: int) -> Attack:
    """One whole attack, with its riders and whatever answers it."""
    if use.reaction and scene.reactor != use.actor:
        with scene.reacting(use.actor):
            return attack(scene, use, target_id)
    made = attacks.strike(scene, use, target_id)
    target_id = made.target
    if made.success:
        for payload in use.action.payloads:
            if payload.save or payload.on_user:
                land(scene, use, [payload], [target_id])
            elif qualifies(scene[target_id], payload.only, use.actor):
                if payload.drains:
                    kinds = {damage.type for damage in payload.damage}
                    _drain(scene, use, payload, sum(made.dealt_by_type.get(k, 0) for k in kinds))
                _finish(scene, use, payload, target_id, made.dealt)
    attacks.follow_up(scene, made)
    return made


def land(scene: Scene, use: Use, payloads: Iterable[Payload], targets: Sequence[int]) -> None:
    """Each payload on all the targets: every save first, then one damage roll for them all."""
    for payload in payloads:
        aimed = (use.actor,) if payload.on_user else targets
        standing = [t for t in aimed if Tag.ON_THE_DEAD in use.action.tags or _lives(scene, t)]
        standing = [t for t in standing if _is_eligible(scene, use, payload, scene[t])]
        standing = [t for t in standing if not _is_oblivious(scene, use, scene[t])]
        standing = [t for t in standing if not _is_passed_over(scene, use, payload, scene[t])]
        saves, volley = {}, _volley(scene, use, standing)
        if payload.save:
            unwilling = (t for t in standing if not _is_willing(scene, use, t))
            saves = {t: _save(scene, use, payload, t, volley) for t in unwilling}
        touched = (t for t in standing if _would_affect(scene, use, payload, t, saves.get(t)))
        if use.casting is not None and resisted(scene, use, list(touched)):
            return
        rolled: tuple[dict[str, int], str] = ({}, "")
        # A lone save that stops it all leaves nothing to roll, or to ask a player to roll.
        saved = len(saves) == len(set(standing)) and all(t.success for t in saves.values())
        stopped = payload.save and not payload.save.half and saved
        if payload.damage and standing and not (stopped and volley is None):
            rolled = _roll(scene, use, payload, volley)
            if volley is not None:
                _tell_roll(scene, use, volley, rolled, standing)
        for target_id in standing:
            test = saves.get(target_id)
            dealt = _damage(scene, use, payload, target_id, test, rolled, volley)
            _drain(scene, use, payload, dealt)
            if test is None or not test.success:
                _finish(scene, use, _as_failed(payload, test), target_id, dealt)
            if test is not None and payload.script:
                entry(scene, payload.script).after_save(scene, use, test, dealt)


def refer(
    scene: Scene, use: Use, text: str, targets: Sequence[int] = (), improvised: Cost | None = None
) -> None:
    """Put something to the GM. The round waits for the ruling once this step is over."""
    dc = use.spellcasting.dc if use.spellcasting else None
    ruling = Ruling(
        use.actor, use.action.name, text, tuple(targets), dc, use.casting, use.modifiers
    )
    level = use.action.level if use.is_spell else None
    area = use.action.area is not None
    scene.rulings.append(evolve(ruling, improvised=improvised, level=level, area=area))
    if use.casting in scene.castings and use.action.rounds != 0:
        scene.put_casting(evolve(scene.castings[use.casting], kept=True))


def _is_willing(scene: Scene, use: Use, target_id: int) -> bool:
    return Tag.WILLING in use.action.tags and scene[target_id].side == scene[use.actor].side


def _drain(scene: Scene, use: Use, payload: Payload, dealt: int) -> None:
    if regained := int(dealt * payload.drains):
        heal(scene, use.actor, regained, use.title * use.triggered)


def _as_failed(payload: Payload, test: D20Test | None) -> Payload:
    missed_by = (test.dc or 0) - test.total if test and test.natural else 0
    if payload.severe and missed_by >= _SEVERE_MARGIN:
        return evolve(payload, effects=payload.effects + payload.severe)
    return payload


def _is_eligible(scene: Scene, use: Use, payload: Payload, target: Creature) -> bool:
    most = payload.only.most_hp if payload.only and use.is_spell else None
    if most is not None and target.hp > most:
        scene.tell(Kind.MISS, f"{target.name} is too strong for {use.title}.", target.id)
    return qualifies(target, payload.only, use.actor)


def _is_oblivious(scene: Scene, use: Use, target: Creature) -> bool:
    """It would have to see or hear the action, and cannot."""
    sense = target.effects and senses.sense_lacking(scene, scene[use.actor], use.action, target)
    if sense:
        scene.tell(Kind.MISS, f"{target.name} cannot {sense} {use.title}.", target.id)
    return bool(sense)


def passes_over(use: Use, payload: Payload, target: Creature) -> bool:
    scripted = bool(payload.script) and entry(target, payload.script).passes_over(use, target)
    return scripted or is_proof(target, payload.only)


def _is_passed_over(scene: Scene, use: Use, payload: Payload, target: Creature) -> bool:
    passed = passes_over(use, payload, target) or attacks.is_stopped(scene, use, target)
    if passed and use.is_spell:
        scene.tell(Kind.MISS, f"{use.title} has no effect on {target.name}.", target.id)
    return passed


def _is_over(scene: Scene, use: Use) -> bool:
    return use.casting is not None and use.casting not in scene.castings


def _lives(scene: Scene, creature_id: int) -> bool:
    return creature_id in scene.creatures and not is_dead(scene[creature_id])


def _tags(use: Use) -> frozenset[Tag]:
    return use.action.tags | {Tag.MAGICAL} if use.is_spell else use.action.tags


def _volley(scene: Scene, use: Use, victims: list[int]) -> int | None:
    """An ID by which to tell them together. Those whom the table cannot see must not decide it."""
    if not scene.heard or not victims:
        return None
    many = use.action.area is not None or len(_in_view(scene, victims)) > 1
    return scene.new_id() if many else None


def _in_view(scene: Scene, creatures: list[int]) -> list[int]:
    return [key for key in creatures if scene.knowledge.is_public(scene[key])]


def _roll(
    scene: Scene, use: Use, payload: Payload, volley: int | None
) -> tuple[dict[str, int], str]:
    extra = added_to(payload, use)
    if extra and volley is None:  # one target's brief line leaves out its dice, and so their names
        scene.tell(Kind.NOTE, f"{use.title}: {', '.join(name for _, name in extra)}.", use.actor)
    return roll_damage(scene, scene[use.actor], [*((d, "") for d in payload.damage), *extra])


def _tell_roll(
    scene: Scene, use: Use, volley: int, rolled: tuple[dict[str, int], str], victims: list[int]
) -> None:
    amounts, dice = rolled
    total = IncomingDamage(use.actor, amounts)
    result = described(total, dice) if dice == SET_BY_GM else f"{dice} = {described(total)}"
    text = f"{use.title}: {described(total) if dice.isdigit() else result}"
    unseen = [] if _in_view(scene, victims) else victims
    scene.tell(Kind.DAMAGE, text, *unseen, means=use.title, share=Share(volley))


def _save(scene: Scene, use: Use, payload: Payload, target_id: int, volley: int | None) -> D20Test:
    target = scene[target_id]
    test = rolls.save_against(scene, target, payload, use)
    test.moot = bool(test.averts) and not _would_affect(scene, use, payload, target_id, None)
    if payload.harder_for and qualifies(target, payload.harder_for, use.actor):
        test.disadvantages.append(use.title)
    if test.ability is Ability.DEX and use.action.attack_bonus is None:
        cover = _cover(scene, use, target)
        if cover is not Cover.NONE:
            test.parts.append((cover.bonus, attacks.COVER_NAMES[cover]))
    if scene.override and scene.override[1].result in ("saved", "failed"):
        test.forced = scene.override[1].result == "saved"
        test.notes.append("ruled by the GM")
    rolls.attempt(scene, test)
    share = None
    if volley is not None:
        against = f"{test.label}, DC {test.dc}"
        share = Share(volley, target.name, rolls.summary(test), against, test.success)
    rolls.tell(scene, test, f"against {use.title}", share=share, means=use.title)
    return test


def _cover(scene: Scene, use: Use, target: Creature) -> Cover:
    if use.origin is None or scene.grid is None or target.space is None:
        return attacks.cover_against(scene, use, target, ranged=False)
    found = (
        scene.grid.area_cover(use.origin, target.space)
        if scene.rules.on(Rule.COVER)
        else Cover.NONE
    )
    return min(max(found, use.cover or Cover.NONE), Cover.THREE_QUARTERS)


def _would_affect(
    scene: Scene, use: Use, payload: Payload, target_id: int, test: D20Test | None
) -> bool:
    target, tags = scene[target_id], _tags(use) if use.is_weapon else None
    harmed = any(not shrugs_off(target, damage.type, tags) for damage in payload.damage)
    if test is not None and test.success:
        return harmed and rolls.share_taken(payload, test) > 0
    given = [evolve(e, source=use.actor, casting=use.casting) for e in payload.effects]
    barred = {effect.name for effect in given if is_immune(scene, target, effect)}
    held = any(barred.isdisjoint((e.name, e.tied_to)) for e in (*given, *payload.severe))
    return harmed or held or bool(payload.push or payload.slays or payload.script or payload.ruling)


def _damage(
    scene: Scene,
    use: Use,
    payload: Payload,
    target_id: int,
    test: D20Test | None,
    rolled: tuple[dict[str, int], str],
    volley: int | None,
) -> int:
    amounts, told = rolled
    if not amounts or not (share := rolls.share_taken(payload, test)):
        return 0
    harm = IncomingDamage(target_id, dict(amounts), use.actor, use, tags=_tags(use), save=test)
    use.harm = harm
    harm.means, harm.dice = use.title, told if volley is None else ""
    if share < 1:
        harm.halve("halved")
    return deal(scene, harm, partial(tell_harm, volley=volley))


def _mend(scene: Scene, use: Use, payload: Payload, target_id: int) -> None:
    user = scene[use.actor]
    if payload.healing:
        roll_healing(scene, user, target_id, payload.healing, means=use.title * use.triggered)
    if payload.temp_hp and _lives(scene, target_id):
        rolled = rolls.roll(scene, user, payload.temp_hp, "temporary HP")
        if rolled.value > (scene[target_id].temp_hp if use.triggered else 0):
            grant_temp_hp(scene, target_id, rolled.value, rolled.text * ("d" in payload.temp_hp))
    if payload.cures_one:
        cure_one(scene, target_id, payload.cures)
    elif payload.cures:
        remove_effects(scene, target_id, lambda effect: effect.name in payload.cures)
    if payload.stabilises and not is_dying(scene[target_id]):
        scene.tell(Kind.NOTE, f"{scene[target_id].name} needs no stabilising.", target_id)
    elif payload.stabilises:
        stabilise(scene, target_id)
    if payload.revives:
        _revive(scene, use, scene[target_id], payload.revives)


def cure_one(scene: Scene, target_id: int, names: Iterable[str]) -> None:
    """End the first of these that it has."""
    if not any(remove_effects(scene, target_id, name) for name in names):
        text = f"{scene[target_id].name} has nothing that the spell can end."
        scene.tell(Kind.NOTE, text, target_id)


def _revive(scene: Scene, use: Use, target: Creature, hp: int) -> None:
    if not is_dead(target) or target.effect("dismissed") or target.sheet.type == "undead":
        scene.tell(Kind.NOTE, f"{use.title} does nothing for {target.name}.", target.id)
    else:
        scene.tell(Kind.HEALING, f"{target.name} returns to life.", target.id)
        set_hp(scene, target.id, min(hp, max_hp(target)))


def slay(scene: Scene, target_id: int) -> None:
    """Kill it outright, unless a Death Ward prevents that."""
    if remove_effects(scene, target_id, "death ward", quietly=True):
        scene.tell(Kind.SPELL, f"Death Ward saves {scene[target_id].name}, and ends.", target_id)
    else:
        kill(scene, target_id)


def _heading(scene: Scene, use: Use, payload: Payload, target_id: int) -> str:
    """A note that lands on its user is about the whole use, and so about all its targets."""
    about = use.targets if payload.on_user and not use.is_spell else (target_id,)
    names = [scene[key].name for key in dict.fromkeys(about) if key in scene.creatures]
    return f"{use.title}, on {listed(names)}" if names else f"{scene[use.actor].name}'s {use.title}"


def _finish(scene: Scene, use: Use, payload: Payload, target_id: int, dealt: int) -> None:
    for effect in payload.effects:  # first, since one may raise its maximum hit points
        # A fall or a shove outlives the instant spell that caused it.
        casting = use.casting if effect.name != "prone" else None
        add_effect(scene, target_id, evolve(effect, source=use.actor, casting=casting))
    _mend(scene, use, payload, target_id)
    if payload.note:
        scene.whisper(Kind.NOTE, f"{_heading(scene, use, payload, target_id)}: {payload.note}")
    if payload.slays:
        slay(scene, target_id)
    if payload.push:
        push(scene, target_id, scene[use.actor], payload.push)
    if payload.script:
        entry(scene, payload.script).land(scene, use, scene[target_id], dealt)
    if payload.ruling and not is_dead(scene[target_id]):
        asked = scene.rulings[-1] if scene.rulings else None
        same = (use.actor, use.action.name, payload.ruling)
        if asked and not asked.steps and (asked.creature, asked.title, asked.text) == same:
            scene.rulings[-1] = evolve(asked, targets=(*asked.targets, target_id))
        else:
            refer(scene, use, payload.ruling, [target_id])
