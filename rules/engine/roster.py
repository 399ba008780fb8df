"""Who is in the fight, and where they start."""

from rules.engine.ending import wind_down
from rules.grid import Point, Space
from rules.mechanics import presence, shapeshifting
from rules.mechanics.catalogue import hooked, is_automated
from rules.mechanics.dying import DOWN, set_hp
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, max_hp
from rules.model import (
    FOES,
    MAX_CREATURES,
    PARTY,
    Actor,
    Creature,
    Effect,
    Kind,
    Sheet,
    evolve,
)
from rules.model.commands import AddMonsters, Join, Remove, UpdateRules, UpdateSheet
from rules.names import clean, fold, listed
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.resolution import running


def arrival(scene: Scene, join: Join) -> Creature:
    sheet, vitals = join.sheet, join.vitals
    creature = Creature(
        id=scene.new_id(),
        name=sheet.name,
        sheet=sheet,
        side=PARTY,
        hp=sheet.max_hp - vitals.wounds,
        owner=join.owner,
        character=join.character,
        temp_hp=vitals.temp_hp,
        spent=vitals.spent,
        effects=vitals.effects,
        choices=vitals.choices,
        double=vitals.double,
    )
    down = any(effect.name == "dead" or effect.detail == DOWN for effect in vitals.effects)
    # A sheet may have changed since the wounds were taken, and that neither fells nor wakes anyone.
    hp = min(creature.hp, 0) if down else max(1, min(creature.hp, max_hp(creature)))
    return evolve(creature, hp=hp)


def join(scene: Scene, actor: Actor, command: Join) -> None:
    if any(creature.character == command.character for creature in scene):
        raise Refusal(f"{command.sheet.name} is in this fight already.")
    creature = arrival(scene, command)
    _free_name(scene, creature.name)
    near = _entrance(scene, actor, creature.sheet, PARTY, command.at, alone=True)
    earlier = [c for c in scene.fight.departed if c.character == command.character]
    scene.set(departed=tuple(c for c in scene.fight.departed if c not in earlier))
    if scene.fight.agenda is not None:  # it joins the next round, and holds up none of this one
        creature = evolve(creature, turn=evolve(creature.turn, action=True))
    creature = presence.enter(scene, creature, near)
    where = f" at {creature.space.name}" if creature.space else ""
    scene.tell(Kind.NOTE, f"{creature.name} joins the fight{where}.", creature.id)
    for feature in hooked(creature, "joins_fight"):
        feature.joins_fight(scene, scene[creature.id])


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
        near = _entrance(scene, actor, sheet, side, at, alone=own)
        creature = Creature(scene.new_id(), name, sheet, side, sheet.max_hp, effects=effects)
        added.append(presence.enter(scene, creature, near))
    if seen := [creature for creature in added if scene.knowledge.is_public(creature)]:
        verb = "joins" if len(seen) == 1 else "join"
        scene.tell(Kind.NOTE, f"{naming.roll_call(seen)} {verb} the fight.")
    placed = (f"{c.name} ({c.space.name})" if c.space else c.name for c in added)
    how = ", hidden" if command.hidden else "" if seen else ", out of the players' sight"
    text = f"Added {listed(placed, most=12)} to {side}{how}: {sheet.max_hp} HP, AC {sheet.ac}."
    scene.whisper(Kind.REPLY, text, actor.audience)
    for trait in sheet.traits:
        if not is_automated(sheet, trait.name):
            text = f"Left to you, {trait.name}: {trait.text}"
            scene.whisper(Kind.REPLY, text, actor.audience)


def remove(scene: Scene, actor: Actor, command: Remove) -> None:
    leaving = naming.controlled(scene, actor, command.who)
    for creature in leaving:
        scene.tell(Kind.NOTE, f"{creature.name} leaves the fight.", creature.id)
        wind_down(scene, creature.id)
        presence.depart(scene, creature.id)
    agenda = scene.fight.agenda
    if agenda is not None and agenda.prompt is not None:
        # The question may have been about one of them, so let the step ask afresh.
        wave = running.resume(scene, agenda)
        running.run(wave, stepping=agenda.stepping)


def update_sheet(scene: Scene, actor: Actor, command: UpdateSheet) -> None:
    for creature in scene:
        if creature.character == command.character:
            if fold(creature.name) != fold(command.sheet.name):
                _free_name(scene, command.sheet.name)
            give_sheet(scene, creature.id, command.sheet)
            scene.add(evolve(scene[creature.id], name=command.sheet.name, edition=scene.new_id()))


def give_sheet(scene: Scene, creature_id: int, sheet: Sheet) -> None:
    """Change its own sheet. Its wounds stay as they are, but no edit fells it or wakes it."""
    creature = scene[creature_id]
    if creature.true_form is not None:
        hp = max(1, creature.true_hp + sheet.max_hp - creature.true_form.max_hp)
        scene.change(creature_id, true_form=sheet, true_hp=hp)
        return
    if not shapeshifting.reshape(scene, creature_id, sheet):
        raise Refusal(f"The map has no room for {creature.name} at that size.")
    if creature.hp > 0:
        hp = max(1, creature.hp + sheet.max_hp - creature.sheet.max_hp)
        scene.change(creature_id, hp=min(hp, max_hp(scene[creature_id])))
    elif not is_dead(creature) and creature.hp <= -sheet.max_hp:
        set_hp(scene, creature_id, creature.hp)


def update_rules(scene: Scene, actor: Actor, command: UpdateRules) -> None:
    scene.set(rules=command.rules)


def side_named(typed: str) -> str:
    side = clean(typed or FOES, "side").lower()
    return {"foe": FOES, "enemy": FOES, "enemies": FOES, "players": PARTY}.get(side, side)


def standing_room(scene: Scene, actor: Actor, typed: str, size: int, who: int | None) -> Space:
    """The space at a square, refused if it is in a wall or, as far as the member knows, taken."""
    space = Space(*naming.find_square(scene, typed), size)
    if not scene.crowd.grid.fits(space):
        what = "is a wall" if size == 1 else f"has no room for a creature {size} squares wide"
        raise Refusal(f"{space.name} {what}. Choose an open square.")
    there = set(scene.crowd.at(space)) - {who}
    if taken := [c for c in scene.knowledge.known_to(actor) if c.id in there]:
        raise Refusal(f"{taken[0].name} is standing at {space.name}. Choose a free square.")
    return space


def _entrance(
    scene: Scene, actor: Actor, sheet: Sheet, side: str, at: str, alone: bool
) -> Point | None:
    """Where to put a newcomer, or the square that a group gathers round."""
    grid = scene.grid
    if at.strip() and alone:
        return standing_room(scene, actor, at, sheet.size.squares, None)[:2]
    if at.strip():
        square = naming.find_square(scene, at)
        if not scene.crowd.grid.fits(Space(*square)):
            raise Refusal(f"{Space(*square).name} is a wall. Choose an open square.")
        return square
    if grid is None:
        return None
    friends = [c.space for c in scene.knowledge.eyes(side) if c.space and not is_dead(c)]
    across = {PARTY: 0, FOES: grid.width - 1}.get(side, grid.width // 2)
    usual = scene.fight.entrances.get(side, (across, grid.height // 2))
    return friends[0][:2] if friends and side == PARTY else usual


def _free_name(scene: Scene, name: str) -> None:
    """A character keeps its name, so a monster that has it is numbered instead."""
    for other in scene:
        if fold(other.name) == fold(name):
            if other.character is not None:
                raise Refusal(f"This fight already has a character called {other.name}.")
            scene.add(evolve(other, name=presence.new_names(scene, other.name, 1)[0]))
