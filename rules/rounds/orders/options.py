"""What an order may put in `using`: its creature's options, and the modifiers that it claims."""

from collections.abc import Iterator, Sequence

from rules.content.prose.modifiers import read_modifiers
from rules.mechanics.catalogue import hooked
from rules.mechanics.hooks import Feature
from rules.mechanics.roll_modifiers import bears_on
from rules.mechanics.scene import Scene
from rules.model import (
    Action,
    Actor,
    Cost,
    Creature,
    Edge,
    Order,
    Rolled,
    RollModifier,
    Tag,
    evolve,
)
from rules.names import listed, pick, titled
from rules.refusals import Refusal, Unknown

#: W8 and W9: what anyone may put in `using`, by the field of the order that each sets.
MANNERS = {"at_once": "at once", "only": "only", "nonlethal": "nonlethal"}
#: What puts an order's bonus action before its action, or after it.
BONUS_FIRST, BONUS_LAST = "bonus first", "bonus last"
MOST_MODIFIERS = 8
_CLAIMED = "claimed"
_NEEDS = {
    Rolled.ATTACK: "makes no attack roll",
    Rolled.CHECK: "makes no attack roll or check",
    Rolled.DAMAGE: "rolls no damage as it goes off",
}


def options_of(creature: Creature, actions: Sequence[Action] | None = None) -> list[str]:
    """All that it has, or those that go with one of these actions."""
    features = [
        feature
        for feature in hooked(creature, "options")
        if actions is None or any(map(feature.goes_with, actions))
    ]
    return list(dict.fromkeys(word for feature in features for word in feature.options(creature)))


def common_options(scene: Scene, actor: Actor) -> list[str]:
    """Those to offer with any action."""
    manners = (word for word in MANNERS.values() if word != "only" or scene.rules.quick_pace)
    return [*manners, *(Edge if may_claim(scene, actor) else ())]


def pick_option(
    scene: Scene, actor: Actor, creature: Creature, typed: str, actions: Sequence[Action]
) -> str:
    """One that suits the actions. A refusal lists no others."""
    words = [*options_of(creature, actions), *common_options(scene, actor)]
    names = listed(dict.fromkeys(action.name for action in actions), "or", most=3)
    try:
        return pick(typed, {w: w for w in words}, f"option of {names}" if names else "option")
    except Unknown as unknown:
        unlisted = (f for f in hooked(creature, "option_named") if any(map(f.goes_with, actions)))
        more = sorted({feature.open_choice for feature in unlisted})
        more += ["a modifier such as +2 to hit or +1d8 fire"] * may_claim(scene, actor)
        also = f" You can also give {listed(more, 'or')}." if more else ""
        raise Unknown(f"{unknown}{also}") from None


def is_stray_choice(creature: Creature, word: str, actions: Sequence[Action]) -> bool:
    """A choice that only some other action offers, as a size is for Animate Objects."""
    return any(feature.name != word for feature in _idle(creature, word, actions))


def _offering(creature: Creature, word: str) -> list[Feature]:
    found = [f for f in hooked(creature, "options") if word in map(str.lower, f.options(creature))]
    return found + [f for f in hooked(creature, "option_named") if f.option_named(creature, word)]


def _idle(creature: Creature, word: str, actions: Sequence[Action]) -> list[Feature]:
    """The features that offer the word, if none of them goes with any of the actions."""
    offering = _offering(creature, word)
    return [] if any(f.goes_with(action) for f in offering for action in actions) else offering


def may_claim(scene: Scene, actor: Actor) -> bool:
    return actor.gm or not scene.rules.only_gm_modifies


def claimed(typed: str) -> tuple[RollModifier, ...]:
    """The modifiers that one item of `using` claims, if any."""
    return read_modifiers(typed, _CLAIMED)


def allowed(
    scene: Scene, actor: Actor, claims: Sequence[RollModifier], actions: Sequence[Action]
) -> tuple[RollModifier, ...]:
    """An order's modifiers. Advantage is for its attacks or, if it has none, for its checks."""
    if claims and not may_claim(scene, actor):
        raise Refusal(
            f"In this campaign only the GM gives {claims[0].words}, or any other modifier. "
            "Leave it out, or ask for it in note:."
        )
    if len(claims) > MOST_MODIFIERS:
        raise Refusal(f"That lists {len(claims)} modifiers. Use at most {MOST_MODIFIERS}.")

    def aimed(claim: RollModifier) -> RollModifier:
        attacks = any(a.routines or _is_ruled(a) or bears_on(scene, claim, a) for a in actions)
        return evolve(claim, on=Rolled.CHECK) if claim.edge and not attacks else claim

    return (*dict.fromkeys(aimed(c) for c in claims if c.edge), *(c for c in claims if not c.edge))


def doubts(creature: Creature, order: Order, actions: Sequence[Action]) -> Iterator[str]:
    """Warnings of whatever in `using` will make no difference."""
    bonus = next((deed for deed in order.deeds if deed.cost is Cost.BONUS), None)
    for word in order.using:
        if _idle(creature, word, actions):
            yield f"{titled(word)} goes with nothing in this order, so it makes no difference."
        elif bonus and (rivals := [f for f in _offering(creature, word) if f.takes_bonus]):
            yield (
                f"{rivals[0].title} needs the bonus action, and {bonus.part_of or bonus.action} "
                "takes that. Leave out one of them."
            )
    ruled = any(map(_is_ruled, actions))
    for modifier in order.modifiers:
        if not ruled and not any(bears_on(creature, modifier, action) for action in actions):
            yield f"This order {_NEEDS[modifier.on]}, so {modifier.words} makes no difference."
    if {modifier.edge for modifier in order.modifiers} >= set(Edge):
        yield "Advantage and disadvantage cancel out, along with any other source of either."


def _is_ruled(action: Action) -> bool:
    """It goes to the GM, who may make an attack of it."""
    hurries = action.tags & {Tag.DASH, Tag.DISENGAGE}
    return action.script == "improvise" or not (action.is_automatic or hurries)
