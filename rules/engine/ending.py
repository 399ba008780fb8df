"""The end of a fight, and its XP (C3)."""

from fractions import Fraction

from rules.content import xp_for
from rules.mechanics import placement
from rules.mechanics.effects import end_concentration, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, is_dying, is_shown
from rules.model import ROUNDS_PER_MINUTE, Actor, Award, Creature, Effect, Kind, evolve
from rules.model.commands import End
from rules.refusals import Refusal

MAX_XP = 10_000_000


def end(scene: Scene, actor: Actor, command: End) -> None:
    if command.xp is not None and not 0 <= command.xp <= MAX_XP:
        raise Refusal(f"The XP must be from 0 to {MAX_XP:,}.")
    everyone = [*scene, *scene.fight.departed]
    scene.tell(Kind.HEADING, f"The fight is over: {scene.fight.name}".removesuffix(": Fight"))
    awards: list[Award] = []
    for side in sorted({c.side for c in everyone if c.character is not None}):
        pool = _pool(everyone, side) if command.xp is None else command.xp
        awards += _share_out(scene, everyone, side, pool)
    for creature in scene:
        if creature.character is not None:
            wind_down(scene, creature.id)
            if is_dying(scene[creature.id]):
                text = f"{creature.name} is still dying. Give healing, or let /time decide."
                scene.tell(Kind.DOWN, text, creature.id)
    scene.set(ended=True, awards=tuple(awards), agenda=None, stamp=scene.new_id())


def wind_down(scene: Scene, creature_id: int) -> None:
    """End what will not outlast the fight, and let the rest keep time by itself."""
    told = len(scene.events)
    end_concentration(scene, creature_id)
    placement.revert(scene, creature_id)
    lasting = tuple(_unbound(scene, effect) for effect in scene[creature_id].effects)
    scene.change(creature_id, effects=lasting)
    if scene[creature_id].hp > 0:
        remove_effects(scene, creature_id, "prone")
    del scene.events[told:]
    remove_effects(scene, creature_id, _is_brief, quietly=True)


def _unbound(scene: Scene, effect: Effect) -> Effect:
    casting = scene.castings.get(effect.casting or 0)
    if casting is None or casting.concentration:
        return effect
    return evolve(effect, casting=None, rounds=effect.rounds or casting.rounds)


def _is_brief(effect: Effect) -> bool:
    short = effect.rounds is not None and effect.rounds <= ROUNDS_PER_MINUTE
    return short and is_shown(effect.name)


def _pool(everyone: list[Creature], side: str) -> int:
    beaten = (c for c in everyone if c.side != side and (c.hp <= 0 or is_dead(c)))
    return sum(
        xp_for((c.true_form or c.sheet).cr)
        for c in beaten
        if c.character is None and c.summoned_by is None
    )


def _weight(creature: Creature) -> int:
    sheet = creature.true_form or creature.sheet
    return sheet.level or max(1, int(sheet.cr))


def _share_out(scene: Scene, everyone: list[Creature], side: str, pool: int) -> list[Award]:
    members = [c for c in everyone if side == c.side or side in c.past_sides]
    if scene.rules.on("C3"):
        weights = {creature.id: _weight(creature) for creature in members}
    else:
        weights = {creature.id: 1 for creature in members if creature.character is not None}
    if not pool:
        scene.tell(Kind.XP, "There is no XP to share.")
        return []
    total = sum(weights.values())
    scene.tell(Kind.XP, f"{pool:,} XP, in {total} {'share' if total == 1 else 'shares'}.")
    awards = []
    for creature in members:
        if creature.character is not None and creature.side == side:
            xp = Fraction(pool * weights[creature.id], total)
            awards.append(Award(creature.character, xp))
            shown = f"{float(xp):,.1f}".removesuffix(".0")
            scene.tell(Kind.XP, f"{creature.name} earns {shown} XP.")
    return awards
