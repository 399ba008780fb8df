"""The end of a fight, and its XP (C3)."""

from fractions import Fraction
from functools import reduce

from rules.content import xp_for
from rules.engine import recapping
from rules.mechanics import shapeshifting, shares
from rules.mechanics.catalogue import hooked
from rules.mechanics.effects import concentration, end_casting, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_defeated
from rules.mechanics.status import is_dying, is_shown
from rules.model import (
    ROUNDS_PER_MINUTE,
    Actor,
    Award,
    Casting,
    Creature,
    Effect,
    Kind,
    Ledger,
    Rule,
    evolve,
)
from rules.model.commands import End
from rules.refusals import Refusal
from rules.rounds import naming

MAX_XP = 10_000_000


def end(scene: Scene, actor: Actor, command: End) -> None:
    if command.xp is not None and not 0 <= command.xp <= MAX_XP:
        raise Refusal(f"The XP must be from 0 to {MAX_XP:,}.")
    scene.tell(Kind.HEADING, f"The fight is over: {scene.fight.name}".removesuffix(": Fight"))
    recapping.tell(scene, leaving_out=command.deleted)
    awards = _awards(scene, command.deleted, command.xp)
    if command.xp is None and awards:
        _tell_of_unbeaten(scene, actor)
    for creature in scene:
        if creature.character is not None:
            wind_down(scene, creature.id)
            if is_dying(scene[creature.id]):
                text = f"{creature.name} is still dying. Give healing, or let /time decide."
                scene.tell(Kind.DOWN, text, creature.id)
    scene.set(ended=True, awards=awards, agenda=None, exploration=None, stamp=scene.new_id())


def _tell_of_unbeaten(scene: Scene, actor: Actor) -> None:
    """A foe that was put to sleep or talked down is the GM's to count."""
    played = scene.knowledge.player_sides
    foes = (c for c in scene if c.side not in played and c.character is None and not c.home)
    if left := [c for c in foes if not (is_defeated(c) or c.dormant or c.summoned_by)]:
        worth = sum(xp_for((c.true_form or c.sheet).cr) for c in left)
        text = (
            f"Not beaten, and so not counted: {naming.roll_call(left)}, worth {worth:,} XP. "
            "To give that too, use /xp award with split:true."
        )
        scene.whisper(Kind.WARNING, text, actor.audience)


def award_so_far(scene: Scene, deleted: frozenset[int]) -> None:
    """And start the sums afresh, with a note of who has been counted."""
    ledger = reduce(shares.entered, _participants(scene, deleted), scene.fight.ledger)
    if any(xp for side, xp in ledger.beaten.items() if side not in scene.knowledge.player_sides):
        scene.set(awards=_awards(scene, deleted))
    beaten = (c for c in scene if c.character is None and (is_defeated(c) or c.home))
    settled = ledger.settled | {c.id for c in (*beaten, *scene.fight.departed)}
    scene.set(ledger=Ledger(settled=settled))


def _awards(scene: Scene, deleted: frozenset[int], xp: int | None = None) -> tuple[Award, ...]:
    everyone = _participants(scene, deleted)
    ledger = reduce(shares.entered, everyone, scene.fight.ledger)
    characters = [creature for creature in everyone if creature.character is not None]
    awards: list[Award] = []
    for side in sorted({creature.side for creature in characters}):
        pool = sum(worth for beaten, worth in ledger.beaten.items() if beaten != side)
        earners = [creature for creature in characters if creature.side == side]
        pool = pool if xp is None else xp
        awards += _share_out(scene, earners, pool, ledger.shares[side], deleted)
    return tuple(awards)


def _participants(scene: Scene, deleted: frozenset[int]) -> list[Creature]:
    """All who count for a share. A deleted character does not, if its player brought another."""
    gone = (c for c in scene.fight.departed if c.id not in scene.fight.ledger.settled)
    everyone = [*map(shares.at_home, scene), *gone]
    playing = {c.owner for c in everyone if c.character is not None and c.character not in deleted}
    return [c for c in everyone if c.character not in deleted or c.owner not in playing]


def wind_down(scene: Scene, creature_id: int) -> None:
    """End what will not outlast the fight, and let the rest keep time by itself."""
    told = len(scene.events)
    for feature in hooked(scene[creature_id], "leaves_fight"):
        feature.leaves_fight(scene, scene[creature_id])
    if (held := concentration(scene, creature_id)) and not _outlasts(held):
        end_casting(scene, held.id)
    shapeshifting.revert(scene, creature_id)
    lasting = tuple(_unbound(scene, effect) for effect in scene[creature_id].effects)
    scene.change(creature_id, effects=lasting)
    del scene.events[told:]
    remove_effects(scene, creature_id, lambda effect: _is_brief(scene, effect), quietly=True)


def _outlasts(casting: Casting) -> bool:
    """One that was cast before the fight goes on after it, unless it is nearly over."""
    return bool(casting.key) and (casting.rounds is None or casting.rounds > ROUNDS_PER_MINUTE)


def _unbound(scene: Scene, effect: Effect) -> Effect:
    casting = scene.castings.get(effect.casting or 0)
    if casting is None or casting.concentration or casting.key:
        return effect
    return evolve(effect, casting=None, lasts=effect.lasts or casting.rounds)


def _is_brief(scene: Scene, effect: Effect) -> bool:
    short = effect.rounds is not None and effect.rounds <= ROUNDS_PER_MINUTE
    return short and is_shown(scene, effect.name)


def _share_out(
    scene: Scene, earners: list[Creature], pool: int, total: int, deleted: frozenset[int]
) -> list[Award]:
    if not pool:
        more = "more " * bool(scene.fight.ledger.settled)
        scene.tell(Kind.XP, f"There is no {more}XP to share.")
        return []
    by_level = scene.rules.on(Rule.XP_SHARES)
    total = total if by_level else len(earners)
    scene.tell(Kind.XP, f"{pool:,} XP, in {total} {'share' if total == 1 else 'shares'}.")
    awards = []
    for creature in earners:
        assert creature.character is not None
        if creature.character in deleted:
            scene.tell(Kind.XP, f"{creature.name} has been deleted, so that share is lost.")
            continue
        xp = Fraction(pool * (shares.weight(creature) if by_level else 1), total)
        awards.append(Award(creature.character, xp))
        shown = f"{float(xp):,.1f}".removesuffix(".0")
        scene.tell(Kind.XP, f"{creature.name} earns {shown} XP.")
    return awards
