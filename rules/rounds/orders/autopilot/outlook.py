"""The fight as one side knows it, and what that side has been told to do about it."""

import math

from rules.grid import Space
from rules.mechanics.catalogue import has, profile
from rules.mechanics.scene import Scene
from rules.mechanics.states import OUT_OF_REACH, is_dead, is_defeated
from rules.mechanics.status import is_dying, max_hp
from rules.model import Creature
from rules.rounds.orders.autopilot.kits import Tactic

_NO_TARGET = OUT_OF_REACH | {"hidden", "possessing"}
_LOST_TO_ITS_SIDE = frozenset({"petrified", "possessed"})
_KINDS_WEIGHED = 8  # with more sheets than this, a ceiling would cost more than it saves


def is_standing(creature: Creature) -> bool:
    """Still in the fight, if only once it can move again."""
    if not creature.effects:
        return creature.hp > 0
    return not is_defeated(creature) and _LOST_TO_ITS_SIDE.isdisjoint(profile(creature).names)


class Outlook:
    def __init__(self, scene: Scene, side: str) -> None:
        self.scene, self.side = scene, side
        self.friends: list[Creature] = []
        self.at_large: list[Creature] = []  # every enemy but those in hiding
        for creature in scene.creatures.values():
            if creature.side == side and creature.effects and has(creature, "possessed"):
                self.at_large.append(creature)  # only dropping it drives the possessor out
            elif creature.side == side:
                self.friends += [] if is_dead(creature) or creature.dormant else [creature]
            elif is_standing(creature) and _NO_TARGET.isdisjoint(profile(creature).names):
                self.at_large.append(creature)
        self.seen = [enemy for enemy in self.at_large if scene.knowledge.side_knows(side, enemy)]
        self.hurt = [friend for friend in self.friends if 2 * friend.hp <= max_hp(friend)]
        self.dying = [friend for friend in self.hurt if is_dying(friend)]
        self.chargers: dict[int, int] = {}  # how many have been sent at each enemy
        self.shooters: dict[int, int] = {}
        self.promised: dict[int, float] = {}  # the damage that is on its way to each enemy
        self.tended: set[int] = set()
        self.opened: set[tuple[Space, ...]] = set()  # doors, by their squares
        self._kinds = {id(enemy.sheet): enemy for enemy in self.at_large}.values()
        self._ceilings: dict[Tactic, float] = {}

    def enemies(self, me: Creature, exploring: bool) -> list[Creature]:
        """Those whom it might go for. Unless `exploring`, a player's knows only whom it has met."""
        if me.dormant:
            return []
        if self.seen:
            return self.seen
        if me.owner is None or exploring:
            awake = [enemy for enemy in self.at_large if not enemy.dormant]
            return awake if awake or me.owner is None else self.at_large
        met = self.scene.fight.met.get(self.side, frozenset())
        return [enemy for enemy in self.at_large if enemy.id in met]

    def ceiling(self, tactic: Tactic) -> float:
        """The most that it could be worth, given the armour and defences of those at large."""
        if tactic not in self._ceilings:
            most = tactic.ceiling
            if most < math.inf and len(self._kinds) <= _KINDS_WEIGHED:
                most = max([tactic.harm(enemy).damage for enemy in self._kinds]) - tactic.price
            self._ceilings[tactic] = most
        return self._ceilings[tactic]

    @staticmethod
    def has_fought(me: Creature) -> bool:
        busy = me.last_draft is not None and me.last_draft.action.lower() not in ("wait", "delay")
        return busy or me.hp < me.sheet.max_hp

    def life_left(self, enemy: Creature) -> float:
        """Its hit points once the attacks ordered so far have landed, as they well may not."""
        return max(enemy.hp - self.promised.get(enemy.id, 0), enemy.hp / 3)

    def is_doomed(self, enemy: Creature) -> bool:
        return self.promised.get(enemy.id, 0) >= enemy.hp
