"""Stopping the rounds, and starting them again."""

from rules.engine import editing, ending
from rules.mechanics import placement
from rules.mechanics.effects import remove_effects
from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.model import Actor, Contact, Exploration, Kind, Turn, Until
from rules.model.commands import Explore, GoOn, StartRound
from rules.refusals import Refusal
from rules.rounds import naming, waking
from rules.rounds.exploring import contact

_AS_A_TURN_STARTS = (Until.ITS_TURN_STARTS, Until.YOUR_TURN_STARTS)


def explore(scene: Scene, actor: Actor, command: Explore) -> None:
    fight = scene.fight
    if fight.grid is None:
        raise Refusal("This fight has no map to explore. /fight end awards its XP.")
    if fight.agenda is not None:
        raise Refusal("A round is being resolved. Finish it first with /resolve.")
    if fight.exploration is not None:
        go_on(scene, actor, GoOn())
        return
    scene.tell(Kind.HEADING, "Exploring")
    ending.award_so_far(scene, command.deleted)
    _drop_orders(scene, "The rounds have stopped")
    for creature in scene:
        scene.change(creature.id, turn=Turn(), readied=None)
        editing.end_surprise(scene, creature.id)
    monsters = contact.strangers(scene)
    passed = {monster.id: True for monster in monsters if contact.is_seen(scene, monster)}
    number = fight.round + (fight.wave > 1)  # each report has a round of its own
    scene.set(exploration=Exploration(passed=passed), round=number, wave=1, stamp=scene.new_id())
    scene.set(was_explored=True)
    if fight.begun:
        waking.lull(scene, (monster for monster in monsters if monster.id not in passed))
    scene.tell(Kind.NEW_ROUND, "There are no rounds: say where you go, as in “we go north”.")


def go_on(scene: Scene, actor: Actor, command: GoOn) -> None:
    now = scene.fight.exploration
    if now is None or now.contact is None:
        raise Refusal("The party has met no one new. To start a round anyway, use /resolve.")
    monsters = (scene[key] for key in scene.in_order(now.contact.monsters))
    passed = {**now.passed, **{m.id: contact.is_seen(scene, m) for m in monsters}}
    contact.update(scene, contact=None, passed=passed)
    _drop_orders(scene, "There is no round after all")
    if now.contact.halts:
        scene.tell(Kind.NOTE, "There is no fight for now. Explore on.")
    else:
        scene.whisper(Kind.REPLY, "The party goes on, none the wiser.", actor.audience)


def start_round(scene: Scene, actor: Actor, command: StartRound) -> None:
    if (now := scene.fight.exploration) is None:
        raise Refusal("The rounds have started already.")
    if now.contact is None:
        contact.look(scene, forced=(key for key in now.passed if _is_in_sight(scene, key)))
    met = contact.state(scene).contact or Contact(frozenset(), frozenset(), halts=False)
    surprised = [scene[key] for key in scene.in_order(met.surprised)]
    if command.surprised is not None:
        surprised = [naming.find_one(scene, actor, name) for name in command.surprised]
    scene.set(exploration=None, first_round=scene.fight.round, stamp=scene.new_id())
    scene.tell(Kind.HEADING, f"Round {scene.fight.round} begins")
    _catch_in_passing(scene, met)
    for creature in scene:  # a Dodge or a Help from before the round is no second action in it
        remove_effects(scene, creature.id, lambda e: e.lasts in _AS_A_TURN_STARTS, quietly=True)
    for creature in surprised:
        editing.take_by_surprise(scene, creature.id, unwary=creature.dormant)
    waking.wake(scene, (*surprised, *(scene[key] for key in scene.in_order(met.monsters))))
    scene.tell(Kind.NEW_ROUND, "Declare your orders.")


def _is_in_sight(scene: Scene, key: int) -> bool:
    return any(c.id == key and contact.is_seen(scene, c) for c in contact.strangers(scene))


def _catch_in_passing(scene: Scene, met: Contact) -> None:
    """A walk does not stop for what no one has noticed. So an ambush takes it back a little."""
    monsters, ours = [scene[key] for key in scene.in_order(met.monsters)], contact.party(scene)
    if any(waking.notices(scene, monster, each) for monster in monsters for each in ours):
        return
    moved = [each for each in ours if met.closest.get(each.id, each.space) != each.space]
    for each in moved:
        scene.change(each.id, space=None)
    for each in moved:
        scene.change(each.id, space=met.closest[each.id])
        placement.settle(scene, each.id)
    places = (f"{c.name} at {space.name}" for c in moved if (space := scene[c.id].space))
    if moved:
        scene.tell(Kind.NOTE, f"It happens on the way, with {', '.join(places)}.")


def _drop_orders(scene: Scene, why: str) -> None:
    for creature in scene:
        if creature.order is not None:
            scene.change(creature.id, order=None)
            if creature.owner is not None:
                text = f"{why}, so {creature.name}'s order is withdrawn."
                scene.whisper(Kind.NOTICE, text, controller(creature))
