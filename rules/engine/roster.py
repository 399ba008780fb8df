"""Bringing characters and monsters into a fight."""

from collections.abc import Iterable

from rules.engine import carried_spells, entrances, leaving
from rules.engine.carrying import with_vitals
from rules.engine.lighting import warn_of_darkness
from rules.mechanics import briefing, presence
from rules.mechanics.catalogue import hooked, unplayed_traits
from rules.mechanics.placement import make_way, way_in
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.model import FOES, MAX_CREATURES, PARTY, Actor, Creature, Effect, Kind, Turn, evolve
from rules.model.commands import AddMonsters, Join, UpdateRules
from rules.names import clean, listed
from rules.refusals import Refusal
from rules.rounds import naming, waking

_MOST_DEPARTED = 50  # for each player, or a fight's record could grow without end


def encamp(scene: Scene, joins: Iterable[Join]) -> None:
    arrived = []
    for each in joins:
        scene.add(creature := _arrival(scene, _with_spells(scene, each)))
        arrived.append((creature, each.vitals))
    for creature, vitals in arrived:  # last, so that no summons takes a character's name
        carried_spells.take_up(scene, creature, vitals)


def _with_spells(scene: Scene, join: Join) -> Join:
    effects = carried_spells.unpacked(scene, join.character, join.vitals)
    return evolve(join, vitals=evolve(join.vitals, effects=effects))


def _arrival(scene: Scene, join: Join) -> Creature:
    creature = Creature(scene.new_id(), join.sheet.name, join.sheet, PARTY, 0, join.owner)
    return with_vitals(evolve(creature, character=join.character), join.vitals)


def join(scene: Scene, actor: Actor, command: Join) -> None:
    if present := next((c for c in scene if c.character == command.character), None):
        leaving.stay(scene, present)
        return
    presence.free_name(scene, command.sheet.name)
    command = _with_spells(scene, command)
    if gone := next((c for c in scene.fight.departed if c.character == command.character), None):
        creature = leaving.come_back(scene, actor, gone, command)
    else:
        with waking.player_arriving(scene):
            creature = _first_entry(scene, actor, command)
        if scene.fight.begun:  # the others were told of as it began
            briefing.brief(scene, [creature], Kind.NOTICE)
    carried_spells.take_up(scene, scene[creature.id], command.vitals)
    for feature in hooked(creature, "joins_fight"):
        feature.joins_fight(scene, scene[creature.id])
    warn_of_darkness(scene, actor, [scene.change(creature.id, absence=None)])


def _first_entry(scene: Scene, actor: Actor, command: Join) -> Creature:
    earlier = [gone for gone in scene.fight.departed if gone.owner == command.owner]
    if len(earlier) >= _MOST_DEPARTED:
        raise Refusal(
            f"{_MOST_DEPARTED} characters of yours have left this fight, which is the limit. "
            "Bring one of them back, or wait for the next fight."
        )
    creature = _arrival(scene, command)
    # Swapping one character for another gives their player no second turn. Nor does being erased.
    erased = (gone for gone in scene.fight.departed if gone.character is None)
    lately = [gone for gone in erased if gone.absence and gone.absence.round == scene.fight.round]
    used = (leaving.turn_kept(scene, gone) for gone in reversed(earlier or lately))
    turn = next((turn for turn in used if turn != Turn()), Turn())
    if scene.fight.agenda is not None:  # it joins the next round, and holds up none of this one
        turn = evolve(turn, action=True)
    turn = evolve(turn, order=None, parries=0, parry_weapon="")
    near = entrances.for_character(scene, actor, creature.sheet, command.at)
    creature = presence.enter(scene, evolve(creature, turn=turn), near, actor.gm)
    make_way(scene, creature)
    where = f" at {creature.space.name}" if creature.space else ""
    scene.tell(Kind.NOTE, f"{creature.name} joins the fight{where}.", creature.id)
    if earlier and scene.fight.begun:  # it may even have the same name
        gone = earlier[-1]
        text = f"{creature.name} is a new character. Its player took out {gone.name}"
        scene.whisper(Kind.NOTICE, f"{text}, who had {gone.hp} HP.")
    return creature


def add_monsters(scene: Scene, actor: Actor, command: AddMonsters) -> None:
    sheet, room = command.sheet, MAX_CREATURES - len(scene.creatures)
    if not 1 <= command.count <= room:
        raise Refusal(
            f"A fight holds at most {MAX_CREATURES} creatures, so the count must be from 1 to "
            f"{room}."
        )
    side = side_named(command.side)
    squares = [at for at in command.at.split(",") if at.strip()] or [""]
    effects = (Effect("hidden"),) if command.hidden else ()
    added = []
    for index, name in enumerate(presence.new_names(scene, sheet.name, command.count)):
        own = index < len(squares) and command.count <= len(squares)
        at = squares[min(index, len(squares) - 1)]
        near = entrances.for_monster(scene, actor, sheet, side, at, alone=own)
        creature = Creature(scene.new_id(), name, sheet, side, sheet.max_hp, effects=effects)
        added.append(presence.enter(scene, creature, near, by_gm=True))
    added = [_given_room(scene, scene[creature.id]) for creature in added]
    waking.lull(scene, (creature for creature in added if _awaits_notice(scene, creature, command)))
    waking.stir(scene)
    for creature in added:  # being found at once does not undo the GM's hiding of a friend
        scene.change(creature.id, effects=creature.effects)
    added = [scene[creature.id] for creature in added]
    if seen := [creature for creature in added if scene.knowledge.is_public(creature)]:
        verb = "joins" if len(seen) == 1 else "join"
        scene.tell(Kind.NOTE, f"{naming.roll_call(seen)} {verb} the fight.")
    placed = (f"{c.name} ({c.space.name})" if c.space else c.name for c in added)
    how = ", hidden" if command.hidden else "" if seen else ", out of the players' sight"
    how += ", and dormant" * any(c.dormant and not _is_unopposed(scene) for c in added)
    text = f"Added {listed(placed, most=12)} to {side}{how}: {sheet.max_hp} HP, AC {sheet.ac}."
    scene.whisper(Kind.REPLY, text, actor.audience)
    _warn_of_gap(scene, actor, seen)
    for name, text in _left_to_gm(added[0]):
        scene.whisper(Kind.REPLY, f"Left to you, {name}: {text}", actor.audience)
    for creature in added:
        for feature in hooked(creature, "joins_fight"):
            feature.joins_fight(scene, scene[creature.id])


def _awaits_notice(scene: Scene, monster: Creature, command: AddMonsters) -> bool:
    """A friend is a secret only if it is put somewhere apart, even before any player has come."""
    if monster.side not in scene.knowledge.player_sides:
        return True
    if not command.at or scene.grid is None or monster.space is None:
        return False
    if command.hidden or not _is_unopposed(scene):
        return True
    return not scene.grid.sees(way_in(scene), monster.space)


def _is_unopposed(scene: Scene) -> bool:
    return all(creature.player is None for creature in scene)


def _left_to_gm(monster: Creature) -> list[tuple[str, str]]:
    """Each trait that is not played, and the rest of each that is played in part."""
    whole = [(trait.name, trait.text) for trait in unplayed_traits(monster)]
    return whole + [(each.name, each.note) for each in briefing.noted(monster)]


def _given_room(scene: Scene, monster: Creature) -> Creature:
    """If one in hiding is too big to step aside, the newcomer stands elsewhere after all."""
    make_way(scene, monster)
    if monster.space is None or scene.crowd.at(monster.space) == [monster.id]:
        return monster
    scene.change(monster.id, space=None)
    if (space := scene.crowd.free_spot(monster.space)) is None:
        raise Refusal(f"The map has no room left for {monster.name}.")
    return scene.change(monster.id, space=space)


def _warn_of_gap(scene: Scene, actor: Actor, seen: list[Creature]) -> None:
    kinds = {naming.stem(creature.name) for creature in seen}
    hiding = (c for c in scene if is_hidden(c) and not scene.knowledge.is_public(c))
    if skipped := [c.name for c in hiding if naming.stem(c.name) in kinds]:
        text = (
            f"Their numbers leave a gap for {listed(skipped, most=4)}, in hiding, which the "
            "players may notice. To avoid that, /undo and give these another name:."
        )
        scene.whisper(Kind.WARNING, text, actor.audience)


def update_rules(scene: Scene, actor: Actor, command: UpdateRules) -> None:
    scene.set(rules=command.rules)


def side_named(typed: str) -> str:
    side = clean(typed or FOES, "side").lower()
    return {"foe": FOES, "enemy": FOES, "enemies": FOES, "players": PARTY}.get(side, side)
