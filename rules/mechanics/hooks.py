"""The hooks through which a feature, trait, condition or spell takes part in play.

`me` is the creature that has the entry, as it was when the hook was called: after changing
anything, read it afresh as `scene[me.id]`.
"""

from collections.abc import Iterable
from typing import ClassVar

from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import (
    Action,
    Casting,
    Choice,
    Creature,
    Effect,
    HouseRules,
    Order,
    Resource,
    Sheet,
)
from rules.packs import Spell


class Feature:
    """An entry in play. Its data answers some hooks, and a subclass marked `@script` any others."""

    # From its entry.
    name: str
    title: str
    label: str  # in a roll's reasons: "Danger Sense", but "poisoned"
    implies: tuple[str, ...] = ()
    shown = True
    fades = exposes = spared = False
    takes_bonus = False  # to use it as an option takes the bonus action
    standing: Choice | None = None
    priority = 0
    spell: Spell  # if it is a spell at work, or the knowing of one
    spell_name: str
    hooks: frozenset[str] = frozenset()  # the hooks in which it has a say

    open_choice: ClassVar[str] = "a creature by its full name"  # what `option_named` takes
    teleports: ClassVar[bool] = False  # as a script, it takes its user to where it is aimed

    @property
    def harms_later(self) -> bool:
        """As a script, whether it deals its action's damage only afterwards."""
        return False

    # What it gives. None of these may change anything.

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        """More actions. One with the name of a sheet's action replaces it.

        The answer is remembered, so read nothing of `me` but its sheet and its effects.
        """
        return ()

    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        return ()

    def earmarks(self, me: Creature, resource: str) -> Iterable[Effect]:
        """Effects that each stand for one of a resource, which works only on their subjects."""
        return ()

    def options(self, me: Creature) -> Iterable[str]:
        """Words for an order's `using`, which come back in lower case as `Use.using`."""
        return ()

    def goes_with(self, action: Action) -> bool:
        """Whether its options are any use to an order that holds this action."""
        return True

    def makes_check(self, action: Action) -> bool:
        """As a script, whether it rolls a check, and puts its order's modifiers on that."""
        return False

    def armor_class(self, me: Creature) -> Modifier:
        return Modifier()

    def speed(self, me: Creature) -> Modifier:
        return Modifier()

    def max_hp(self, me: Creature) -> Modifier:
        return Modifier()

    def attack_count(self, me: Creature) -> Modifier:
        return Modifier()

    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None] | None:
        """To allow an extra action: the Resource that pays ("" if none), and the most attacks."""
        return None

    def option_named(self, me: Creature, typed: str) -> str | None:
        """An option from too long a list for `options`, such as any beast: its proper name."""
        return None

    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        """The action as the order's options make it: its cost, its targets, its range."""
        return action

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return False

    def stops_spell(self, scene: Scene, me: Creature, use: Use) -> bool:
        """Whether this spell can do nothing to it."""
        return False

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        """Why the creature cannot do this now, if it cannot: "it is raging"."""
        return ""

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        """W8: the effects that it could put on the use's target, as a rider or as its script."""
        return ()

    def needs_an_ally(self, me: Creature, use: Use) -> bool:
        """W8: whether the attack would gain by a friend next to its target."""
        return False

    def slips_past(self, scene: Scene, me: Creature, enemy: Creature) -> bool:
        """Whether leaving this enemy's reach is safe."""
        return False

    # As the script of an action or payload, or as the spell of a lasting area.

    def vet(self, scene: Scene, use: Use) -> None:
        """Raise a Refusal if the use is impossible. Called when declared, and again before it."""

    def doubt(self, scene: Scene, use: Use) -> str:
        """A warning for whoever declares it with no move, if it looks like failing."""
        return ""

    def form(self, me: Creature, using: tuple[str, ...]) -> Sheet | None:
        """The sheet that the action leaves its user with. The rest of the order is read for it."""
        return None

    def perform(self, scene: Scene, use: Use) -> None:
        """Do the action, which is already paid for. `payloads.deliver` is the ordinary way."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        """Finish a payload whose effects have landed, after `dealt` damage."""

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        """Finish a payload that allowed a save, whichever way the save went."""

    def passes_over(self, use: Use, target: Creature) -> bool:
        """Whether the payload leaves this target alone, without a save."""
        return False

    def in_area(self, scene: Scene, casting: Casting, creature: Creature) -> None:
        """A creature starts the round in the spell's area, or enters it: once a round."""

    # Its bearer's own deeds.

    def wave_begins(self, scene: Scene, me: Creature, order: Order) -> None:
        """Its order is about to be carried out, and nothing has happened yet."""

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        """Change an action just before it is paid for."""

    def after_spending(self, scene: Scene, me: Creature, resource: str) -> None: ...

    def joins_fight(self, scene: Scene, me: Creature) -> None: ...

    def leaves_fight(self, scene: Scene, me: Creature) -> None: ...

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None: ...

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        """Any check, save or attack."""

    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        """The die is known, and the outcome can still be changed."""

    def forces_save(self, scene: Scene, me: Creature, test: D20Test) -> None:
        """Another is about to save against something of its doing."""

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None: ...

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """The hit stands, and its damage is yet to be rolled."""

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """Hit or miss, once any damage is dealt."""

    def on_felling(self, scene: Scene, me: Creature, victim: Creature) -> None:
        """Damage of its dealing has brought another to 0 hit points."""

    # What befalls its bearer.

    def turns_away(self, scene: Scene, me: Creature, use: Use) -> bool:
        """An attack or a harmful spell singles it out: return True if that must go elsewhere."""
        return False

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """Before the roll."""

    def when_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """The roll would hit. Raising `attack.dc` can still turn it aside."""

    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None: ...

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        """Before resistances apply."""

    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        """The damage would drop it: return True to leave it at 1 HP."""
        return False

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None: ...

    def after_healing(self, scene: Scene, me: Creature) -> None: ...

    def on_death(self, scene: Scene, me: Creature) -> None: ...

    def resists_spell(self, scene: Scene, me: Creature, casting: Casting) -> None:
        """C5: an enemy's spell is about to affect it. Ending the casting stops the spell."""

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        """An effect of this entry's name has just ended, whether or not by running out."""

    def after_repeat_save(self, scene: Scene, me: Creature, effect: Effect, test: D20Test) -> None:
        """It has repeated its save against an effect of this entry's name."""

    # Time.

    def round_start(self, scene: Scene, me: Creature) -> None: ...

    def turn_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        """W7: a round ends in which an effect of this entry's name was on it before it acted."""

    def round_end(self, scene: Scene, me: Creature) -> None: ...

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        """After resources have recharged."""

    # What happens to anyone, its bearer included. Check sides, distance and sight yourself.

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        """Before the die, for auras."""

    def witness_result(self, scene: Scene, me: Creature, test: D20Test) -> None:
        """After the die, and before the outcome stands."""

    def witness_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """Once an attack is over."""

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        """A spell is paid for, and has yet to take effect. Ending the casting stops it."""

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        """After each step, push or teleport."""

    def witness_fall(self, scene: Scene, me: Creature, fallers: list[Creature], feet: int) -> None:
        """A creature, with any rider, is falling far enough to be hurt."""

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        """A creature has gained an effect, or died."""


HOOKS = tuple(name for name, member in vars(Feature).items() if callable(member))
