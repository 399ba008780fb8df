"""The fight and its creatures, as one viewer may know them."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import rules.features  # noqa: F401  (registers the catalogue)
from rules.dice import death_odds
from rules.grid.presets import preset_name
from rules.mechanics.catalogue import profile
from rules.mechanics.condition_names import PLAIN, choices, shown_as
from rules.mechanics.effects import concentration
from rules.mechanics.placement import way_in
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import SRD_CONDITIONS, armor_class, is_able, is_dying, is_shown, max_hp
from rules.model import PARTY, Actor, Creature, Effect, Fight, HouseRules, Rule, evolve
from rules.packs import Ruleset, built_in
from rules.rounds import naming
from rules.rounds.durations import on_its_turn, will_be_able
from rules.rounds.exploring import contact
from rules.rounds.fleeing import has_got_away
from rules.rounds.orders.describing import Describer
from rules.rounds.standing import holds_round_open, is_missing, is_observing
from rules.views.recent import remembered
from rules.views.types import ContactView, CreatureView, FightView, Health, Phase, Status

_STATES = ("dying", "stable", "dead", "hidden", "surrendered", "concentrating")


class Eyes:
    """One viewer's look at a fight."""

    def __init__(self, fight: Fight, viewer: Actor | None) -> None:
        self.scene, self.viewer = Scene(fight), viewer
        self.gm = viewer is not None and viewer.gm

    @cached_property
    def in_sight(self) -> list[Creature]:
        return [c for c in self.scene.knowledge.known_to(self.viewer) if not c.effect("dismissed")]

    @cached_property
    def known(self) -> dict[int, Creature]:
        return {creature.id: creature for creature in naming.known(self.scene, self.viewer)}

    @cached_property
    def _kinds(self) -> Counter[str]:
        return Counter(naming.stem(c.name) for c in self.known.values() if c.character is None)

    @cached_property
    def _sides(self) -> frozenset[str]:
        return self.scene.knowledge.sides_of(self.viewer)

    @cached_property
    def _is_unplayed(self) -> bool:
        return all(creature.player is None for creature in self.scene)

    def creature(self, creature: Creature) -> CreatureView:
        scene, stem = self.scene, naming.stem(creature.name)
        numbers = self.gm or creature.player is not None
        order = creature.order or creature.readied
        told = None
        if order is not None and self.reads_order(creature):
            told = Describer(scene, self.known).order(creature, order)
        dying = self.controls(creature) and is_dying(creature) and scene.rules.on(Rule.NEGATIVE_HP)
        return CreatureView(
            id=creature.id,
            name=creature.name,
            group=naming.plural(stem) if self._kinds[stem] > 1 else creature.name,
            side=creature.side,
            owner=creature.owner,
            health=health(creature),
            conditions=_conditions(scene, self._as_known(creature)),
            status=self.status(creature),
            ending=_ending(scene, creature),
            space=creature.space,
            height=creature.height,
            mount=self._mount(creature),
            engaged=tuple(
                scene[k].name for k in scene.in_order(creature.engaged) if k in self.known
            ),
            hp=creature.hp if numbers else None,
            max_hp=max_hp(creature) if numbers else None,
            temp_hp=creature.temp_hp if numbers else None,
            ac=armor_class(creature, scene.rules) if numbers else None,
            order=told,
            got_away=self.gm and has_got_away(scene, creature),
            death_chance=death_odds(creature.hp, max(1, max_hp(creature))) if dying else None,
        )

    def _mount(self, creature: Creature) -> str:
        if creature.saddle is None:
            return ""
        mount = self.known.get(creature.saddle.mount)
        return mount.name if mount else "something"

    def _as_known(self, creature: Creature) -> Creature:
        """W8: only the GM knows that its hiding has been seen through by someone unseen."""
        hiding = creature.effect("hidden")
        if not (self.gm and hiding and hiding.subjects):
            return creature
        label = Effect("thinks itself hidden")
        return evolve(
            creature, effects=tuple(label if e == hiding else e for e in creature.effects)
        )

    def controls(self, creature: Creature) -> bool:
        return self.viewer is not None and self.viewer.controls(creature)

    def reads_order(self, creature: Creature) -> bool:
        """W1. The GM has seen any Ready, since it went through a /resolve."""
        order, rules = creature.order or creature.readied, self.scene.rules
        if order is not None and order.draft.share:
            return True
        if self.viewer is None:
            return False
        if creature.owner is None or creature.owner == self.viewer.member:
            return self.controls(creature)
        if self.gm and (rules.gm_sees_orders_early or creature.order is None):
            return True
        return rules.allies_see_orders and creature.side in self._sides

    def status(self, creature: Creature) -> Status:
        fight = self.scene.fight
        if fight.ended or is_dead(creature):
            return Status.NONE
        if creature.dormant and self.gm and not self._is_unplayed:
            return Status.DORMANT
        if creature.order is not None:
            return Status.DECLARED
        if creature.readied is not None:
            return Status.READIED
        if is_observing(creature) and self.controls(creature):
            return Status.OBSERVING
        if is_missing(
            self.scene, evolve(creature, dormant=False) if self._is_unplayed else creature
        ):
            return Status.MISSING
        late = fight.wave > 1 and fight.agenda is None
        return (
            Status.MAY_DECLARE if late and holds_round_open(self.scene, creature) else Status.NONE
        )


@remembered
def fight_view(fight: Fight, viewer: Actor | None) -> FightView:
    eyes = Eyes(fight, viewer)
    seen = {creature.id for creature in eyes.in_sight}
    asked = {prompt.member for prompt in fight.agenda.prompts} if fight.agenda else set()
    return FightView(
        name=fight.name,
        round=fight.round,
        stamp=fight.stamp,
        phase=phase_of(fight),
        creatures=tuple(map(eyes.creature, eyes.in_sight)),
        out_of_sight=tuple(
            c.name for c in eyes.known.values() if c.id not in seen and not is_dead(c)
        ),
        asking=tuple(sorted(asked, key=lambda member: member or 0)),
        has_map=fight.grid is not None,
        preset=preset_name(fight.grid)
        if viewer and viewer.gm and _is_being_set_up(fight)
        else None,
        contact=_contact(eyes.scene) if eyes.gm else None,
        can_explore=eyes.gm and _is_quiet(eyes.scene),
        entrance=_entrance(eyes.scene) if eyes.gm and _is_being_set_up(fight) else "",
    )


@remembered
def awaited_players(fight: Fight) -> frozenset[int]:
    """Those with a creature that has an order to give."""
    eyes = Eyes(fight, Actor(0, gm=True))
    return frozenset(
        creature.owner
        for creature in eyes.in_sight
        if creature.owner is not None
        and eyes.status(creature) in (Status.MISSING, Status.MAY_DECLARE)
    )


def _is_being_set_up(fight: Fight) -> bool:
    return not (fight.begun or fight.exploration)


def _entrance(scene: Scene) -> str:
    return "" if scene.grid is None or scene.knowledge.eyes(PARTY) else way_in(scene).name


def _is_quiet(scene: Scene) -> bool:
    """There is a map, and the fight on it is over or has not begun."""
    fight = scene.fight
    if fight.grid is None or fight.exploration or fight.agenda or not contact.party(scene):
        return False
    return not fight.begun or all(monster.dormant for monster in contact.strangers(scene))


def _contact(scene: Scene) -> ContactView | None:
    if not (met := scene.fight.exploration and scene.fight.exploration.contact):
        return None
    everyone = [*contact.party(scene), *(scene[key] for key in scene.in_order(met.monsters))]
    surprised = tuple(c.name for c in everyone if c.id in met.surprised)
    return ContactView(contact.summary(scene, met), tuple(c.name for c in everyone), surprised)


def known_names(fight: Fight, viewer: Actor | None, controlled: bool = False) -> list[str]:
    """For autocomplete: the living, then their groups, then the dead."""
    eyes = Eyes(fight, viewer)
    creatures = [c for c in eyes.known.values() if not controlled or eyes.controls(c)]
    living = [creature for creature in creatures if not is_dead(creature)]
    groups = [
        name
        for name, members in naming.groups(c for c in eyes.known.values() if not is_dead(c)).items()
        if len(members) > 1 and (not controlled or all(map(eyes.controls, members)))
    ]
    return [*(c.name for c in living), *groups, *(c.name for c in creatures if is_dead(c))]


def condition_names(ruleset: Ruleset | None = None, gm: bool = True) -> list[str]:
    """What /condition can add."""
    names = list(choices(ruleset or built_in(), secrets=gm))
    return [*names[: len(PLAIN)], "stable", "dead", *names[len(PLAIN) :]]


def effect_names(rules: HouseRules, effects: Iterable[Effect]) -> list[str]:
    """Those on a character between fights. A foretold die has its face."""
    names = (shown_as(rules, e.name) + f" {e.amount}" * (e.name == "foretold") for e in effects)
    return list(dict.fromkeys(names))


def plain_conditions(conditions: Iterable[str]) -> list[str]:
    """Of a view's conditions, only the SRD's and the states of life: no levels and no spells."""
    names = (condition.rstrip(" 123456") for condition in conditions)
    return [name for name in names if name in SRD_CONDITIONS or name in _STATES]


def health(creature: Creature) -> Health:
    if is_dead(creature):
        return Health.DEAD
    hp, most = creature.hp, max_hp(creature)
    if hp <= 0:
        return Health.DOWN
    if hp >= most:
        return Health.HEALTHY
    return Health.HURT if 2 * hp > most else Health.BLOODIED if 4 * hp > most else Health.NEAR_DEATH


def _conditions(scene: Scene, creature: Creature) -> tuple[str, ...]:
    if is_dead(creature):
        return ("dead",)
    names = [
        f"{effect.name} {effect.amount or 1}"
        if effect.name == "exhaustion"
        else shown_as(scene, effect.name)
        for effect in creature.effects
        if is_shown(scene, effect.name)
    ]
    implied = sorted(profile(creature).names.intersection(SRD_CONDITIONS) - {"exhaustion"})
    if {"paralyzed", "petrified", "stunned", "unconscious", "surrendered"} & {*names, *implied}:
        implied = [name for name in implied if name != "incapacitated"]  # it goes without saying
    states = ["dying"] * is_dying(creature) + ["concentrating"] * bool(
        concentration(scene, creature.id)
    )
    return tuple(dict.fromkeys([*names, *implied, *states]))


def _ending(scene: Scene, creature: Creature) -> tuple[str, ...]:
    if is_able(creature) or not will_be_able(scene, creature):
        return ()
    later = _conditions(scene, on_its_turn(scene, creature))
    return tuple(name for name in _conditions(scene, creature) if name not in later)


def phase_of(fight: Fight) -> Phase:
    if fight.ended:
        return Phase.ENDED
    if fight.exploration:
        return Phase.CONTACT if fight.exploration.is_halted else Phase.EXPLORING
    if fight.agenda is not None:
        return Phase.ASKING if fight.agenda.prompt else Phase.STEPPING
    return Phase.LAST_CALL if fight.wave > 1 else Phase.DECLARING
