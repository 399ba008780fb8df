"""Coins gained, spent and handed over."""

from dataclasses import replace

from rules.mechanics.scene import Scene
from rules.model import Actor, Creature, Kind
from rules.model.coins import MAX_COINS, Coins, changed
from rules.model.commands import ChangeCoins
from rules.refusals import Refusal
from rules.rounds import naming


def change_coins(scene: Scene, actor: Actor, command: ChangeCoins) -> None:
    gained = Coins(*(max(0, count) for count in command.by))
    spent = Coins(*(max(0, -count) for count in command.by))
    deeds = [
        f"{verb} {coins}" for verb, coins in (("gains", gained), ("spends", spent)) if any(coins)
    ]
    for creature in naming.controlled(scene, actor, command.who):
        purse = pay_in(scene, creature, command.by)
        did = " and ".join(deeds) or "gains nothing"
        report(scene, actor, creature, f"{creature.name} {did}, and has {purse}.")


def pay_in(scene: Scene, creature: Creature, by: Coins) -> Coins:
    """Or out, if they are fewer than none. It returns what the purse then holds."""
    held = creature.inventory.coins
    if held.copper + by.copper < 0:
        cost = Coins(*(max(0, -count) for count in by))
        raise Refusal(f"{creature.name} has {held}, and cannot pay {cost}. Nothing was spent.")
    purse = changed(held, by)
    if max(purse) > MAX_COINS:
        raise Refusal(f"A purse holds at most {MAX_COINS:,} coins of one metal. Nothing was added.")
    drawn_on = creature.inventory.drawn_on or by.copper < 0
    scene.change(creature.id, inventory=replace(creature.inventory, coins=purse, drawn_on=drawn_on))
    return purse


def report(scene: Scene, actor: Actor, creature: Creature, text: str) -> None:
    """What a monster carries is the GM's secret."""
    if creature.player is None:
        scene.whisper(Kind.REPLY, text, actor.audience)
    else:
        scene.tell(Kind.NOTE, text, creature.id)
