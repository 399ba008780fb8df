"""The one way in: check who is asking, and hand the command to its handler."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import rules.features  # noqa: F401  (registers the catalogue)
from rules.dice import Dice
from rules.engine import (
    at_once,
    bookkeeping,
    checks,
    conditions,
    downtime,
    editing,
    ending,
    exploring,
    filming,
    hit_points,
    inventories,
    leaving,
    map_choice,
    map_editing,
    purses,
    recapping,
    roster,
    sheet_changes,
    traps,
    using,
)
from rules.engine.lighting import set_light
from rules.grid import Grid, Point
from rules.grid.light import Lighting
from rules.mechanics import falling
from rules.mechanics.effects import drop_spent_castings
from rules.mechanics.scene import Scene
from rules.mechanics.traps import mark_finders
from rules.model import Actor, Draft, Event, Fight, HouseRules, Kind, Recap, values_of
from rules.model import commands as c
from rules.names import clean
from rules.refusals import Refusal
from rules.rounds import fog, standing, steering, waking
from rules.rounds.exploring import contact
from rules.rounds.orders import declaring, observing, saying

_HANDLERS: Mapping[type[c.Command], Callable[[Scene, Actor, Any], None]] = {
    c.Join: roster.join,
    c.UpdateSheet: sheet_changes.update_sheet,
    c.UpdateRules: roster.update_rules,
    c.AddMonsters: roster.add_monsters,
    c.Remove: leaving.remove,
    c.Rout: leaving.rout,
    c.End: ending.end,
    c.Explore: exploring.explore,
    c.StartRound: exploring.start_round,
    c.GoOn: exploring.go_on,
    c.Declare: saying.declare,
    c.Cast: using.cast,
    c.UseFeature: using.use,
    c.Say: saying.say,
    c.Repeat: declaring.repeat,
    c.FillIn: declaring.fill_in,
    c.Withdraw: declaring.withdraw,
    c.Observe: observing.observe,
    c.SetReaction: bookkeeping.set_reaction,
    c.Resolve: steering.resolve,
    c.Answer: steering.answer,
    c.TimeUp: steering.time_up,
    c.Reorder: steering.reorder,
    c.Skip: steering.skip,
    c.CallContest: steering.call_contest,
    c.Overrule: steering.overrule,
    c.SetCreature: editing.set_creature,
    c.Surprise: editing.surprise,
    c.Place: map_editing.place,
    c.SetMap: map_choice.set_map,
    c.EditMap: map_editing.edit_map,
    c.SetLight: set_light,
    c.SetTrap: traps.set_trap,
    c.RemoveTrap: traps.remove_trap,
    c.ListTraps: traps.list_traps,
    c.ChangeHp: hit_points.change_hp,
    c.ChangeCondition: conditions.change_condition,
    c.ChangeCounter: bookkeeping.change_counter,
    c.AddItem: inventories.add_item,
    c.RemoveItem: inventories.remove_item,
    c.GiveItem: inventories.give_item,
    c.EquipItem: inventories.equip_item,
    c.Restock: inventories.restock,
    c.ChangeCoins: purses.change_coins,
    c.Fall: hit_points.fall,
    c.Roll: checks.roll,
    c.PassTime: downtime.pass_time,
    c.Rest: downtime.rest,
}
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


class Outcome(NamedTuple):
    fight: Fight
    events: tuple[Event, ...]


def start(
    name: str,
    rules: HouseRules,
    grid: Grid | None = None,
    entrances: Mapping[str, Point] | None = None,
    lighting: Lighting | None = None,
) -> Fight:
    title = clean(name, "fight's name") if name.strip() else "Fight"
    light = lighting or Lighting()
    return Fight(title, rules, grid, dict(entrances or {}), recap=Recap(), lighting=light)


def camp(rules: HouseRules, joins: Iterable[c.Join]) -> Fight:
    """Characters between fights, so that wounds, rests and checks work as they do in one."""
    scene = Scene(Fight(rules=rules, round=0))
    roster.encamp(scene, joins)
    return scene.freeze()


def apply(fight: Fight, actor: Actor, command: c.Command, dice: Dice) -> Outcome:
    """Carry out a command, or raise a Refusal."""
    if fight.ended:
        raise Refusal("That fight is over. The GM can start another with /fight start.")
    if command.gm_only and not actor.gm:
        raise Refusal("Only the GM can do that. A GM can add others with /campaign gm.")
    if command.stamp is not None and command.stamp != fight.stamp:
        raise Refusal("The fight has moved on since that was shown. Use the newest message.")
    if any(map(_HALF_A_CHARACTER.search, _words_in(command))):
        raise Refusal("That text holds half of an emoji, which cannot be saved. Type it again.")
    scene = Scene(fight, dice)
    if fight.awards:
        scene.set(awards=())
    _handle(scene, actor, command)
    if fight.agenda is not None and not scene.fight.ended:  # some changes wait for a wave's end
        leaving.catch_up(scene)
        sheet_changes.catch_up(scene)
    if scene.layered:
        falling.catch_up(scene)
    for ruling in scene.rulings:  # outside a wave there is nothing to pause
        scene.whisper(Kind.NOTE, f"For your ruling, {ruling.title}: {ruling.text}")
    if fight.exploration or not isinstance(command, c.Declare | c.Say | c.Repeat | c.FillIn):
        if scene.fight.agenda is None:
            drop_spent_castings(scene)
            _look_about(scene, fight)
        fog.remember(scene)
    recapping.keep_score(scene, fight)
    filming.record(scene, fight)
    standing.note_all_declared(scene)
    return Outcome(scene.freeze(), tuple(scene.events))


def is_undoable(before: Fight, command: c.Command, after: Fight) -> bool:
    """An order is a step to take back only if it has taken effect, as it does in exploring."""
    free = before.exploration is not None and not before.exploration.is_halted
    return command.undoable or (free and isinstance(command, at_once.ORDERS) and after != before)


def _handle(scene: Scene, actor: Actor, command: c.Command) -> None:
    handler = _HANDLERS[type(command)]
    if scene.fight.exploration and isinstance(command, at_once.ORDERS):
        at_once.obey(scene, actor, command, handler)
    elif scene.fight.exploration and isinstance(command, c.Resolve):
        exploring.start_round(scene, actor, c.StartRound())
    else:
        handler(scene, actor, command)


def _look_about(scene: Scene, before: Fight) -> None:
    if scene.fight.traps:
        mark_finders(scene)  # someone may have joined
    if scene.fight.exploration:
        contact.look(scene)
        contact.tell(scene, before.exploration.contact if before.exploration else None)
    elif not scene.fight.ended and (woken := waking.stir(scene)) and scene.fight.begun:
        waking.tell(scene, woken)


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, c.Command | Draft | tuple):
        for part in value if isinstance(value, tuple) else values_of(value).values():
            yield from _words_in(part)
