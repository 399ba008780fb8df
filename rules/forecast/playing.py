"""Playing a fight to its end, again and again, with no one at the table."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import rules.features  # noqa: F401  (registers the catalogue)
from rules.dice import Dice
from rules.forecast import omissions
from rules.forecast.tally import Tally
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_dying
from rules.model import Creature, Fight, Kind, evolve
from rules.refusals import Refusal
from rules.rounds import waking
from rules.rounds.durations import on_its_turn
from rules.rounds.orders.autopilot import Armoury, Autopilot, is_standing
from rules.rounds.resolution import lifecycle, running
from rules.rounds.resolution.wave import Wave
from rules.rounds.standing import holds_round_open, is_missing

MOST_ROUNDS = 30
MOST_CREATURES = 100
_MOST_WAVES = 3  # of orders in a round; the last call then goes unanswered
_AFTERMATH = 20  # rounds in which the dying may yet be saved or lost


def forecast(fight: Fight, fights: int, seed: int) -> Tally:
    """Play it so many times. The nth has the dice of `seed + n`, so that batches can be added."""
    return forecaster(fight)(fights, seed)


def forecaster(fight: Fight) -> Callable[[int, int], Tally]:
    """`forecast` for batch after batch, which share what each creature is found to be good at."""
    return partial(_play, fight, Armoury(spends_items=True))


def _play(fight: Fight, armoury: Armoury, fights: int, seed: int) -> Tally:
    fight = _with_victory_settled(fight)
    _check(fight, fights)
    start = _as_a_fight(_without_secrets(fight))
    players = {c.side for c in start.creatures if c.owner is not None}
    sides = sorted(_sides_standing(Scene(start)), key=lambda side: (side not in players, side))
    characters = tuple(c.name for c in start.creatures if _is_at_risk(c))
    used = set[tuple[int, str]]()
    total = Tally(tuple(sides), characters)
    opening = _Playthrough(start, Dice(seed), armoury, used).opening()
    for number in range(fights):
        total += _Playthrough(opening, Dice(seed + number), armoury, used).tally()
    return replace(
        total,
        unautomated=omissions.unautomated(start),
        options=omissions.options(start),
        used=omissions.labelled(start, used),
    )


def _check(fight: Fight, fights: int) -> None:
    if fights < 1:
        raise Refusal(f"A forecast plays at least one fight, not {fights:,}.")
    if fight.ended:
        raise Refusal("That fight is over, so there is nothing to forecast.")
    if len(_sides_standing(Scene(fight))) < 2:
        raise Refusal(
            "A forecast needs two sides that are still standing. Use /join and /fight add first."
        )
    if (count := sum(not is_dead(creature) for creature in fight.creatures)) > MOST_CREATURES:
        raise Refusal(
            f"A forecast takes at most {MOST_CREATURES} living creatures, and this fight has "
            f"{count}. Try it with fewer."
        )


def _with_victory_settled(fight: Fight) -> Fight:
    """Once every enemy that was awake is down, the next fight is the one to forecast."""
    awake = [c for c in fight.creatures if not c.dormant]
    left = {c.side for c in awake if is_standing(c)}
    if len(left) > 1 or len(awake) == len(fight.creatures):
        return fight
    beaten = {c.id for c in awake if c.side not in left and c.player is None}
    return evolve(fight, ledger=evolve(fight.ledger, settled=fight.ledger.settled | beaten))


def _without_secrets(fight: Fight) -> Fight:
    """Players' orders that are yet to be resolved must not show, even in the odds (W1)."""
    creatures = (c if c.owner is None else evolve(c, order=None) for c in fight.creatures)
    return evolve(fight, creatures=tuple(creatures))


def _as_a_fight(fight: Fight) -> Fight:
    scene = Scene(evolve(fight, exploration=None))
    waking.wake_if_unplayed(scene)
    met = fight.exploration and fight.exploration.contact
    waking.wake(scene, (c for c in scene if met and c.id in met.monsters))
    return scene.freeze()


def _is_at_risk(creature: Creature) -> bool:
    return creature.character is not None and not is_dead(creature)


def _sides_standing(scene: Scene) -> set[str]:
    """The dormant count only while the party has yet to find anyone to fight."""
    everyone, settled = scene.creatures.values(), scene.fight.ledger.settled
    awake = [c for c in everyone if not c.dormant]
    if len(awake) < len(everyone) and len({c.side for c in awake if c.id not in settled}) < 2:
        awake = list(everyone)
    return {creature.side for creature in awake if is_standing(creature)}


class _EmptyTable(Scene):
    """A scene whose story no one hears. It notes only who falls."""

    heard = can_ask = False

    def __init__(self, fight: Fight, dice: Dice) -> None:
        super().__init__(fight, dice)
        self.dropped: set[int] = set()

    def end_step(self) -> None:
        """No one will ask for a replay."""

    def tell(self, kind: Kind, text: str, *about: int, **facts: object) -> None:
        if kind is Kind.DOWN or kind is Kind.DEATH:
            self.dropped.update(key for key in about if self[key].hp <= 0 or kind is Kind.DEATH)


class _Playthrough:
    def __init__(
        self, fight: Fight, dice: Dice, armoury: Armoury, used: set[tuple[int, str]]
    ) -> None:
        self.scene = _EmptyTable(fight, dice)
        self.armoury, self.used, self.first_round = armoury, used, fight.round
        self.unruled: set[str] = set()
        self.characters = [creature for creature in fight.creatures if _is_at_risk(creature)]

    def opening(self) -> Fight:
        """The fight with its first orders in, which no die has a say in."""
        if self.scene.fight.agenda is None:
            self._give_orders()
        return self.scene.freeze()

    def tally(self) -> Tally:
        scene, first = self.scene, self.first_round
        last = first
        if agenda := scene.fight.agenda:
            self._run(running.resume(scene, agenda))
        while len(_sides_standing(scene)) > 1 and scene.fight.round < first + MOST_ROUNDS:
            last = scene.fight.round
            self._wave()
        victors = _sides_standing(scene)
        decided, end = len(victors) < 2, scene.fight.round + _AFTERMATH
        while scene.fight.round < end and decided and any(map(is_dying, self._characters())):
            self._wave()
        return Tally(
            fights=1,
            victories=Counter(victors if decided else ()),
            wipeouts=not victors,
            stalemates=not decided,
            lengths=Counter([last - first + 1] if decided else ()),
            drops=Counter(c.name for c in self.characters if c.hp <= 0 or c.id in scene.dropped),
            deaths=Counter(c.name for c in self._characters() if is_dead(c)),
            unruled=frozenset(self.unruled),
        )

    def _characters(self) -> list[Creature]:
        creatures = self.scene.creatures
        return [creatures[c.id] for c in self.characters if c.id in creatures]

    def _wave(self) -> None:
        self._give_orders()
        self._run(lifecycle.begin(self.scene))

    def _give_orders(self) -> None:
        scene = self.scene
        pilot, wave = Autopilot(scene, self.armoury, exploring=True), scene.fight.wave
        for creature in scene if wave <= _MOST_WAVES else ():
            if self._lacks_order(creature):
                plan = pilot.plan(on_its_turn(scene, creature))
                self.used.update((creature.id, name) for name in plan.names())
                scene.change(creature.id, order=plan.order(scene, creature))

    def _run(self, wave: Wave) -> None:
        running.run(wave)
        left_to_the_gm = (event for event in self.scene.events if event.kind is Kind.NOTICE)
        self.unruled.update(event.means for event in left_to_the_gm if event.means)
        self.scene.events.clear()

    def _lacks_order(self, creature: Creature) -> bool:
        fight = self.scene.fight
        if fight.wave > 1:
            return creature.order is None and holds_round_open(self.scene, creature)
        if creature.readied and fight.round > self.first_round:  # its trigger may never come
            creature = evolve(creature, readied=None)
        return is_missing(self.scene, creature)
