"""Grappling, shoving and breaking free."""

from collections.abc import Iterable

from rules.mechanics import rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import add_effect, give_away, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import push
from rules.mechanics.records import D20Test, Doing, Use
from rules.mechanics.roll_modifiers import modified
from rules.mechanics.scene import Scene
from rules.model import (
    Ability,
    Action,
    Creature,
    Cue,
    Effect,
    Kind,
)
from rules.refusals import Refusal

_RESISTED_BY = (Ability.STR, Ability.DEX)


def _save_dc(scene: Scene, me: Creature) -> int | None:
    """None where wrestling is a contest."""
    if not scene.rules.policies.wrestles_by_save:
        return None
    abilities = _RESISTED_BY if has(me, "nimble grappler") else (Ability.STR,)
    return 8 + me.sheet.proficiency + max(map(me.sheet.modifier, abilities))


def _promise(scene: Scene, target: Creature, ability: Ability) -> int:
    """With advantage counted, by which a raging barbarian chooses Strength."""
    return rolls.passive_score(scene, rolls.save(scene, target, ability, None))


def _nimblest(scene: Scene, creature: Creature) -> D20Test:
    skills = (rolls.check(scene, creature, skill) for skill in ("Athletics", "Acrobatics"))
    return max(skills, key=lambda test: test.total)


def _contest(scene: Scene, attempt: D20Test, defence: D20Test, purpose: str) -> bool:
    if has(scene[defence.creature], "incapacitated"):
        return True
    rolls.attempt(scene, attempt)
    rolls.attempt(scene, defence)
    won = attempt.total > defence.total
    text = f"{rolls.verdict(scene, attempt, purpose)}, against {rolls.verdict(scene, defence)}"
    text += ", success" if won else ", failure"
    scene.tell(Kind.ROLL, text, attempt.creature, defence.creature)
    return won


class Wrestle(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if use.targets and all(scene[key].sheet.size > me.sheet.size + 1 for key in use.targets):
            raise Refusal(
                f"{scene[use.targets[0]].name} is too big for {me.name} to {self.name}: "
                "the target can be one size larger at most."
            )

    def wins(self, scene: Scene, use: Use, *effects: str) -> bool:
        """A save, or Athletics against the better of that and Acrobatics, which a tie loses."""
        give_away(scene, use.actor)
        scene.doings.append(Doing(Cue.ATTACKS, use.actor, use.targets[0]))
        if dc := _save_dc(scene, scene[use.actor]):
            me, target = scene[use.actor], scene[use.targets[0]]
            best = max(_RESISTED_BY, key=lambda ability: _promise(scene, target, ability))
            save = rolls.save(scene, target, best, dc, use, effects)
            return not rolls.succeeds(scene, save, f"against {me.name}'s {use.action.name}")
        attempt = modified(scene, rolls.check(scene, scene[use.actor], "Athletics"), use)
        return _contest(scene, attempt, _nimblest(scene, scene[use.targets[0]]), f"to {self.name}")


@script("grapple")
class Grapple(Wrestle):
    def perform(self, scene: Scene, use: Use) -> None:
        if self.wins(scene, use, "grappled"):
            hold = Effect("grappled", use.actor, escape_dc=_save_dc(scene, scene[use.actor]))
            add_effect(scene, use.targets[0], hold)


@script("shove")
class Shove(Wrestle):
    """Shove knocks down, and Push drives back."""

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        return () if use.action.name == "Push" else ("prone",)

    def perform(self, scene: Scene, use: Use) -> None:
        if not self.wins(scene, use, *self.inflicts(scene, scene[use.actor], use)):
            return
        if use.action.name == "Push":
            push(scene, use.targets[0], scene[use.actor], 5)
        else:
            add_effect(scene, use.targets[0], Effect("prone"))


def is_a_hold(effect: Effect) -> bool:
    return effect.name == "grappled" or effect.escape_dc is not None


@script("escape")
class Escape(Feature):
    def makes_check(self, action: Action) -> bool:
        return True

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        hold = next(filter(is_a_hold, me.effects), None)
        if hold is None:
            return
        test = _nimblest(scene, me) if hold.name == "grappled" else None
        by = "Athletics" if scene.rules.policies.escapes_by_athletics else Ability.STR
        test = modified(scene, test or rolls.check(scene, me, by), use)
        if hold.escape_dc is None and hold.source in scene.creatures:
            grip = rolls.check(scene, scene[hold.source], "Athletics")
            free = _contest(scene, test, grip, "to escape")
        elif hold.escape_dc == 0:  # the action is all that it takes
            free = True
        else:
            test.dc = hold.escape_dc or 10
            free = rolls.succeeds(scene, test, "to escape")
        if free:
            remove_effects(scene, me.id, lambda e: is_a_hold(e) and e.source == hold.source)
