"""What a monster calls up and keeps: other creatures, and clouds. Each is held by a Casting."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.content import monster
from rules.grid import Point
from rules.mechanics import areas, payloads, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting, end_concentration, impose, update_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.presence import summon
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import (
    Action,
    Casting,
    Creature,
    Defence,
    Effect,
    Kind,
    Sheet,
    Summons,
    evolve,
)
from rules.primitives.walls import raise_wall
from rules.refusals import Refusal
from rules.terms import Murk, Wall

_ANY_DISTANCE = 10**6  # feet


def _begin(scene: Scene, actor: int, action: Action) -> Casting:
    if action.concentration:
        end_concentration(scene, actor)
    casting = Casting(
        scene.new_id(),
        action.name,
        actor,
        0,
        0,
        action.concentration,
        action.rounds,
        is_spell=False,
    )
    scene.put_casting(casting)
    return casting


def _action(me: Creature, name: str) -> Action | None:
    return next((a for a in (me.true_form or me.sheet).actions if a.name == name), None)


@script("summon")
class Summon(Feature):
    """As an effect, a call yet to be answered: `detail` is the action, and `amount` its choice."""

    def options(self, me: Creature) -> Iterable[str]:
        return [s.creature for a in me.sheet.actions if len(a.summons) > 1 for s in a.summons]

    def goes_with(self, action: Action) -> bool:
        return bool(action.summons)

    def vet(self, scene: Scene, use: Use) -> None:
        for call in use.action.summons:
            _sheet(scene[use.actor], call)  # a pack may name a creature that there is not
        mine = {
            c.id for c in scene.castings.values() if (c.caster, c.spell) == (use.actor, use.title)
        }
        most, here = use.action.summons[0].most, (c for c in scene if c.summoned_by in mine)
        if most and sum(not is_dead(creature) for creature in here) >= most:
            raise Refusal(f"{scene[use.actor].name} controls {most} already, and can have no more.")
        if any(scene[key].effect("risen") for key in use.targets):
            raise Refusal("That body's spirit has risen already.")

    def perform(self, scene: Scene, use: Use) -> None:
        me, choices = scene[use.actor], use.action.summons
        choice = next((n for n, s in enumerate(choices) if s.creature.lower() in use.using), 0)
        if len(choices) > 1 and choices[0].at_random:
            choice = rolls.roll_openly(scene, me, f"1d{len(choices)}", use.title) - 1
        payloads.land(scene, use, use.action.payloads, [me.id])
        bodies = [scene[key] for key in use.targets if is_dead(scene[key])]
        for body in bodies:
            scene.change(body.id, effects=(*body.effects, Effect("risen")))
        chance, delay = choices[choice].chance, choices[choice].delay
        if chance < 100 and rolls.roll_openly(scene, me, "1d100", use.title) > chance:
            scene.tell(Kind.MISS, f"Nothing answers {me.name}'s call.", me.id)
        elif delay:
            rounds = rolls.roll(scene, me, delay, "the rounds until they come").value
            impose(
                scene,
                me.id,
                Effect("awaiting summons", lasts=rounds, amount=choice, detail=use.title),
            )
            scene.whisper(
                Kind.NOTE, f"{use.title}: they join in round {scene.fight.round + rounds}."
            )
        else:
            _bring(scene, me, use.action, choices[choice], bodies[0] if bodies else me, use.square)


@script("awaiting summons")
class Calling(Feature):
    """`detail` is the action, and `amount` which of its choices."""

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if effect.rounds == 0 and (action := _action(me, effect.detail)):
            _bring(scene, me, action, action.summons[effect.amount], me)


def _bring(
    scene: Scene,
    me: Creature,
    action: Action,
    call: Summons,
    beside: Creature,
    square: Point | None = None,
) -> None:
    count = rolls.roll(scene, me, call.count, "how many come").value
    casting, at = _begin(scene, me.id, action), square or (beside.space and beside.space[:2])
    for creature in summon(scene, me, _sheet(me, call), count, casting.id, at):
        ends_if = "incapacitated" if call.body else ""
        if call.bound:
            impose(
                scene,
                creature.id,
                Effect("ends with its source", me.id, casting=casting.id, detail=ends_if),
            )


def _sheet(me: Creature, call: Summons) -> Sheet:
    if call.creature:
        return monster(call.creature, me.ruleset.edition)
    own = me.sheet
    attack = tuple(
        a for a in own.actions if a.name == call.attack or not (call.attack or a.summons)
    )
    scores = (*own.scores[:3], 1, own.scores[4], 1)
    if (body := call.body) is None:
        return evolve(own, name=call.name, actions=attack, scores=scores)
    resists, ignores = (tuple(map(Defence, kinds)) for kinds in (body.resistances, body.immunities))
    thing = Sheet(call.name, scores, body.hp, body.ac, speed=0, type="construct", actions=attack)
    return evolve(thing, resistances=resists, immunities=ignores, backless=True)


@script("lasting cloud")
class Cloud(Feature):
    """On its maker, with the Casting that holds its area."""

    def perform(self, scene: Scene, use: Use) -> None:
        casting = _begin(scene, use.actor, use.action)
        inside = () if scene.grid else (*use.targets, *[use.actor] * (not use.action.range))
        if (cloud := use.action.cloud) and cloud.obscures:
            murk = Murk.DARKNESS if cloud.dark else Murk.FOG
            casting = evolve(casting, murk=murk, spares_caster=cloud.spares_user)
        scene.put_casting(evolve(casting, squares=use.squares, subjects=inside))
        impose(scene, use.actor, Effect(self.name, casting=casting.id, detail=str(casting.id)))
        payloads.land(scene, use, [p for p in use.action.payloads if p.on_user], [use.actor])
        if use.action.cloud and use.action.cloud.wall:
            bond = Effect("ends with its source", use.actor, detail="incapacitated")
            impose(scene, use.actor, evolve(bond, casting=casting.id))
            raise_wall(scene, replace(use, casting=casting.id), Wall.OPAQUE, _land)
        for key in use.targets if use.action.cloud and use.action.cloud.at_once else ():
            self._strike(scene, scene[use.actor], scene[key])

    def round_start(self, scene: Scene, me: Creature) -> None:
        for creature in scene:
            self._strike(scene, me, creature)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        for casting, action in self._clouds(scene, me):
            if action.cloud and action.cloud.follows and mover.id == me.id:
                casting = evolve(casting, squares=areas.footprint(scene, Use(me.id, action))[1])
            elif mover.id in casting.subjects:  # no map: any move leaves it
                casting = evolve(casting, subjects=tuple(set(casting.subjects) - {mover.id}))
            scene.put_casting(casting)
            if action.cloud and action.cloud.at_once:
                self._strike(scene, me, mover)

    def on_death(self, scene: Scene, me: Creature) -> None:
        for casting in list(scene.castings.values()):
            if (
                casting.caster == me.id
                and not casting.is_spell
                and (casting.squares or casting.subjects)
            ):
                end_casting(scene, casting.id)

    def _clouds(self, scene: Scene, me: Creature) -> list[tuple[Casting, Action]]:
        held = (scene.castings.get(e.casting or 0) for e in me.effects if e.name == self.name)
        return [(c, action) for c in held if c and not c.wall and (action := _action(me, c.spell))]

    def _strike(self, scene: Scene, me: Creature, victim: Creature) -> None:
        for casting, action in self._clouds(scene, me):
            inside = victim.id != me.id and areas.is_in_area(casting, victim)
            if inside and scene.first_time(victim.id, f"cloud {casting.id}"):
                _land(scene, Use(me.id, action), [victim.id])
                for held in set(scene[victim.id].effects) - set(victim.effects):
                    if (
                        held.escape_dc or held.name == "restrained"
                    ):  # a hold lasts only as long as the cloud
                        update_effect(scene, victim.id, held, evolve(held, casting=casting.id))


def _land(scene: Scene, use: Use, targets: Sequence[int]) -> None:
    """With no casting, since it is no spell to be resisted."""
    outcomes = [payload for payload in use.action.payloads if not payload.on_user]
    payloads.land(scene, Use(use.actor, use.action), outcomes, targets)
