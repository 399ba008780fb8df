"""A spell after it is cast: its caster's choices and numbers, and its hold on a creature."""

from dataclasses import replace

from rules.content import amounts
from rules.content.activities import as_cast, spell_action
from rules.mechanics import belongings, rolls
from rules.mechanics.effects import end_casting, remove_effects
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Action, Casting, Creature, Damage, Payload, Spellcasting
from rules.packs.values import INSTANT


def chosen(use: Use, usual: str = "") -> str:
    """The order's word among the action's choices, or else the default."""
    choices = use.action.choices
    named = (word for word in use.using if word in choices)
    return next(named, usual or next(iter(choices), ""))


def as_chosen(action: Action, word: str) -> Action:
    """With a choice made: of its damage type, its condition, its cure or its effect's detail."""
    if not (choices := action.choices):
        return action

    def made(payload: Payload) -> Payload:
        damage = (replace(d, type=word) if d.type in choices else d for d in payload.damage)
        effects = (
            replace(e, name=word) if e.name in choices else replace(e, detail=word)
            for e in payload.effects
        )
        cures = tuple(sorted(payload.cures, key=lambda cure: cure != word))
        return replace(payload, damage=tuple(damage), effects=tuple(effects), cures=cures)

    return replace(action, payloads=tuple(map(made, action.payloads)))


def magic_of(caster: Creature, spell: str) -> Spellcasting:
    """Where it has the spell from. It may have lost the spell since casting."""
    sheet = caster.true_form or caster.sheet
    bare = Spellcasting(Ability.CHA, 8 + sheet.proficiency, sheet.proficiency, 1, 0)
    if name := belongings.source_of(caster, spell):
        bare = belongings.magic_in(caster, belongings.sources(caster)[name])
    elif sheet.level:  # as from a scroll, which is gone by now
        bare = max(sheet.spellcasting, key=lambda magic: magic.dc, default=bare)
    magic = next((magic for magic in sheet.spellcasting if spell in magic.spells), bare)
    entry = caster.ruleset.find_spell(spell)
    if entry and (marker := caster.effect(entry.key)) and marker.item_numbers:
        dc, attack_bonus = marker.item_numbers
        return replace(magic, dc=dc, attack_bonus=attack_bonus)
    return magic


def cast_by(caster: Creature, spell: str, level: int) -> amounts.Basis:
    basis = amounts.basis_of(caster.true_form or caster.sheet, magic_of(caster, spell))
    return as_cast(caster.ruleset.spell(spell), basis, level)


def spell_damage(scene: Scene, use: Use) -> tuple[Damage, ...]:
    """Its dice at the level cast, even if they are deferred."""
    name, level = use.action.name, use.action.level
    return amounts.damage(scene.ruleset.spell(name).damage, cast_by(scene[use.actor], name, level))


def is_instant(scene: Scene, casting: Casting) -> bool:
    """Whether nothing of the spell is left to dispel or resist, whatever it leaves behind."""
    return not casting.is_spell or scene.ruleset.spell(casting.spell).duration == INSTANT


def use_of(scene: Scene, casting: Casting, *targets: int) -> Use:
    """The spell at work again. If its caster has left the fight, its victim rolls the dice."""
    caster = scene.creatures.get(casting.caster) or scene[targets[0]]
    magic = replace(magic_of(caster, casting.spell), dc=casting.dc)
    sheet = caster.true_form or caster.sheet
    action = spell_action(scene.ruleset, casting.spell, magic, sheet, casting.level)
    if marker := caster.effect(action.script):
        action = as_chosen(action, marker.detail)
    return Use(caster.id, action, targets, spellcasting=magic, casting=casting.id)


def casting_behind(scene: Scene, me: Creature, name: str) -> Casting | None:
    """The casting that holds its effect of this name."""
    effect = me.effect(name)
    return scene.castings.get(effect.casting or 0) if effect else None


def strongest(me: Creature, name: str) -> int:
    """The same spell twice does not add up."""
    return max((effect.amount for effect in me.effects if effect.name == name), default=0)


def details(me: Creature, name: str) -> set[str]:
    return {effect.detail for effect in me.effects if effect.name == name}


def release(scene: Scene, me: Creature, name: str) -> None:
    """End an effect and, for this one creature, the spell that gave it."""
    if effect := me.effect(name):
        parts = (name,) if effect.casting is None else (name, effect.tied_to)
        remove_effects(scene, me.id, lambda e: e.casting == effect.casting and e.name in parts)


def use_up(scene: Scene, me: Creature, name: str) -> None:
    """End, without a word, an effect that was good for one use, and its spell if that is all."""
    casting = casting_behind(scene, me, name)
    remove_effects(scene, me.id, name, quietly=True)
    if casting and not any(e.casting == casting.id for c in scene for e in c.effects):
        end_casting(scene, casting.id, quietly=True)


def saves_again(
    scene: Scene, me: Creature, name: str, ability: Ability, edge: str = "", dc: int | None = None
) -> bool:
    """Another save against an effect, at `dc` or its spell's. `edge` says why it has advantage."""
    casting, effect = casting_behind(scene, me, name), me.effect(name)
    if effect is None or (casting is None and dc is None):
        return True
    use = use_of(scene, casting, me.id) if casting else None
    dc = casting.dc if casting and dc is None else dc
    test = rolls.save(scene, me, ability, dc, use, [name, effect.tied_to or name])
    test.advantages += [edge] if edge else []
    return rolls.succeeds(scene, test, f"against {casting.spell if casting else name}")
