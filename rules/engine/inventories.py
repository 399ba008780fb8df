"""Items gained, lost, handed over and put on."""

from contextlib import suppress
from dataclasses import replace

from rules.content.items import Gear, common, identify, known, nearest_items
from rules.engine import purses
from rules.mechanics import belongings, geometry, repertoire
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able
from rules.model import Actor, Creature, Kind, Possession
from rules.model import commands as c
from rules.model.coins import Coins, read_coins
from rules.model.inventory import EMPTY, MAX_ATTUNED, MAX_COUNT, MAX_ITEMS
from rules.names import clean, fold, listed, pick, quoted
from rules.packs.own import layer_for
from rules.refusals import Refusal, Unknown
from rules.rounds import naming


def add_item(scene: Scene, actor: Actor, command: c.AddItem) -> None:
    typed = clean(command.name, "item's name")
    _check_count(command.count)
    advised = set()
    for creature in _holders(scene, actor, command.who):
        ruleset = belongings.ruleset_of(creature)
        gear = known(typed, ruleset)
        if gear and gear.is_secret and not actor.gm:
            raise Refusal(f"Only the GM can hand out {quoted(typed)}. Ask them for it.")
        had = _held(creature, gear.name if gear else typed)
        held = _put(scene, creature, Possession(gear.name if gear else typed, command.count))
        total = f", and has {held.count:,}" if had else ""
        purses.report(
            scene, actor, creature, f"{creature.name} gains {_some(held, command.count)}{total}."
        )
        if not had and (advice := _advice(creature, gear, typed)) and advice not in advised:
            advised.add(advice)
            scene.whisper(Kind.WARNING, advice, actor.audience)


def remove_item(scene: Scene, actor: Actor, command: c.RemoveItem) -> None:
    for creature in _holders(scene, actor, command.who):
        taken, _ = _take(scene, actor, creature, command.name, command.count)
        rest = _held(scene[creature.id], taken.name)
        left = f", and has {rest.count:,} left" if rest else ""
        text = f"{creature.name} parts with {_some(taken, taken.count)}{left}."
        purses.report(scene, actor, creature, text)


def give_item(scene: Scene, actor: Actor, command: c.GiveItem) -> None:
    giver, *others = _holders(scene, actor, command.who)
    taker = naming.find_one(scene, actor, command.to)
    if others:
        raise Refusal("A gift has one giver. Name one creature in character:.")
    if taker.id == giver.id:
        raise Refusal(f"{giver.name} cannot give to {giver.name}. Name someone else in to:.")
    if taker.character is None and not actor.gm:
        raise Refusal(f"What {taker.name} carries is gone when the fight ends. Use /item remove.")
    if _is_bound(scene, actor):
        if not is_able(giver):
            raise Refusal(f"{giver.name} cannot act, and so cannot hand anything over.")
        if scene.grid and geometry.distance(scene, giver, taker) > geometry.ENGAGED:
            raise Refusal(
                f"In a fight, {giver.name} must be next to {taker.name}. Move there first."
            )
    if isinstance(command.what, Coins):
        if min(command.what) < 0 or not any(command.what):
            raise Refusal("A gift of coins is more than none, such as 5 gp.")
        if command.count != 1:
            raise Refusal("Coins take no count. Give the whole sum as the name, such as 50 gp.")
        purses.pay_in(scene, giver, -command.what)
        purses.pay_in(scene, taker, command.what)
        gift = str(command.what)
    else:
        taken, spent = _take(scene, actor, giver, command.what, command.count)
        left = scene[giver.id].inventory
        given = (*(name for name in left.given if name != taken.name), taken.name)[-MAX_ITEMS:]
        scene.change(giver.id, inventory=replace(left, given=given))
        _put(scene, taker, taken)
        repertoire.spend(scene, taker.id, spent)
        gift = _some(taken, taken.count)
    scene.tell(Kind.NOTE, f"{giver.name} gives {gift} to {taker.name}.", giver.id, taker.id)


def equip_item(scene: Scene, actor: Actor, command: c.EquipItem) -> None:
    for creature in _holders(scene, actor, command.who):
        held, gear = _find(creature, command.name)
        if not (gear.needs_equipping or gear.shines):
            text = f"{held.name} is ready whenever it is carried, so there is nothing to change."
            scene.whisper(Kind.REPLY, text, actor.audience)
        elif held.equipped != command.off:
            state = "already" if held.equipped else "not"
            text = f"{creature.name}'s {held.name} is {state} equipped."
            scene.whisper(Kind.REPLY, text, actor.audience)
        else:
            _take_time(scene, actor, creature, gear)
            purses.report(scene, actor, creature, _equip(scene, creature, gear, not command.off))


def restock(scene: Scene, actor: Actor, command: c.Restock) -> None:
    """What is worn is as the file says. But play has moved on, so no coin or potion comes back."""
    brought = command.inventory
    for creature in _holders(scene, actor, command.who):
        had, ruleset = creature.inventory, creature.ruleset.with_own(*brought.layers)
        gear = {each.name: identify(each.name, ruleset) for each in brought.items}
        spent = {name for name, each in gear.items() if each.entry and each.entry.consumed}
        new = [each for each in brought.items if not _held(creature, each.name)]
        new = [each for each in new if had == EMPTY or each.name not in spent]
        given = set(map(fold, had.given))
        if gifts := [each.name for each in new if fold(each.name) in given]:
            new = [each for each in new if each.name not in gifts]
            text = (
                f"{creature.name} gave away {listed(gifts, most=12)}, which the file does not "
                "bring back. For another, use /item add."
            )
            scene.whisper(Kind.WARNING, text, actor.audience)
        filed = {each.name: each for each in brought.items}
        kept = tuple(replace(filed.get(e.name, e), count=e.count) for e in had.items)
        unpacked = tuple(dict.fromkeys((*had.unpacked, *brought.unpacked)))
        coins = brought.coins if had == EMPTY else had.coins
        scene.change(
            creature.id, inventory=replace(had, items=kept, coins=coins, unpacked=unpacked)
        )
        for each in new:
            _put(scene, scene[creature.id], each)
        for each in (each for each in brought.items if each.equipped):
            if gear[each.name].needs_equipping and _held(scene[creature.id], each.name):
                _equip(scene, scene[creature.id], gear[each.name], on=True)
        gains = [_some(each, each.count) for each in new] + [str(coins)] * (coins != had.coins)
        if gains:
            text = f"{creature.name}'s file brings {listed(gains, most=12)}."
            purses.report(scene, actor, creature, text)


def _equip(scene: Scene, creature: Creature, gear: Gear, on: bool) -> str:
    """One suit and one shield at a time."""
    worn = [each for held, each in _everything(creature) if held.equipped]
    worn = [each for each in worn if each.name != gear.name]
    alike = (
        each for each in worn if (each.armour and gear.armour) or (each.shield and gear.shield)
    )
    replaced = list(alike) if on else []
    attuned = [each.name for each in worn if each.needs_attunement and each not in replaced]
    if on and gear.needs_attunement and len(attuned) >= MAX_ATTUNED:
        raise Refusal(
            f"{creature.name} is attuned to {MAX_ATTUNED} items, which is the most: "
            f"{listed(attuned)}. End one first, with /item equip off:true."
        )
    for each in (*replaced, gear):
        _unpack(scene, scene[creature.id], each.name)
        inventory = scene[creature.id].inventory
        items = (
            replace(held, equipped=on and each is gear) if held.name == each.name else held
            for held in inventory.items
        )
        scene.change(creature.id, inventory=replace(inventory, items=tuple(items)))
    verbs = (
        ("ends the attunement to", "attunes to")
        if gear.needs_attunement
        else ("puts out", "lights")
        if gear.shines
        else ("takes off", "puts on")
    )
    instead = f", in place of {listed(each.name for each in replaced)}" if replaced else ""
    return f"{creature.name} {verbs[on]} {gear.name}{instead}."


def _holders(scene: Scene, actor: Actor, who: str) -> list[Creature]:
    if scene.fight.agenda is not None and not actor.gm:
        raise Refusal("A round is being resolved. Change your items once it is over.")
    creatures = naming.controlled(scene, actor, who, option="character")
    if passing := [each for each in creatures if each.character is None and not actor.gm]:
        raise Refusal(f"{passing[0].name} is no character, so only the GM can change its items.")
    if shaped := [each for each in creatures if each.true_form and not actor.gm]:
        raise Refusal(belongings.out_of_reach(shaped[0]))
    return creatures


def _is_bound(scene: Scene, actor: Actor) -> bool:
    """Whether time and distance count. What the GM does takes neither."""
    fight = scene.fight
    at_ease = fight.exploration is not None and not fight.exploration.is_halted
    return fight.begun and not (at_ease or actor.gm)


def _take_time(scene: Scene, actor: Actor, creature: Creature, gear: Gear) -> None:
    """Or one could swing with two hands and be struck behind a shield, or pass a ring around."""
    if not _is_bound(scene, actor):
        return
    if gear.armour or gear.needs_attunement:
        time = "minutes" if gear.armour else "a short rest"
        raise Refusal(
            f"It takes {time} to change {gear.name}, and a fight is on. "
            "Wait until it ends, or ask the GM to do it."
        )
    if creature.turn.action or not is_able(creature):
        raise Refusal(
            f"It takes an action to change {gear.name}, and {creature.name} has none now."
        )
    if creature.order or creature.readied:
        raise Refusal(
            f"It takes an action to change {gear.name}, and {creature.name} has an order. "
            "Withdraw that first."
        )
    scene.change_turn(creature.id, action=True)
    scene.whisper(Kind.WARNING, f"That takes {creature.name}'s action this round.", actor.audience)


def _everything(creature: Creature) -> list[tuple[Possession, Gear]]:
    """Its inventory, and then what it still has of its kit, which is all in use."""
    kit = [common(name) for name in belongings.kit(creature)]
    packed = [(Possession(gear.name, equipped=gear.needs_equipping), gear) for gear in kit]
    carried = [(held, replace(gear, name=held.name)) for held, gear in belongings.carried(creature)]
    return [*carried, *packed]


def _find(creature: Creature, typed: str) -> tuple[Possession, Gear]:
    """A spare of a piece of its kit is one with that piece."""
    found: dict[str, tuple[Possession, Gear]] = {}
    for held, gear in _everything(creature):
        spare, _ = found.get(held.name, (replace(held, count=0), gear))
        whole = replace(
            spare, count=spare.count + held.count, equipped=spare.equipped or held.equipped
        )
        found[held.name] = whole, gear
    if not found:
        raise Unknown(f"{creature.name} carries nothing. Add an item with /item add.")
    exact = found.get(identify(typed.strip(), belongings.ruleset_of(creature)).name)
    return exact or pick(typed, found, f"item of {creature.name}'s")


def _held(creature: Creature, name: str) -> Possession | None:
    return next((each for each in creature.inventory.items if fold(each.name) == fold(name)), None)


def _unpack(scene: Scene, creature: Creature, name: str) -> None:
    """A piece of its kit moves to its inventory, where things can happen to it."""
    if name in belongings.kit(creature):
        inventory = replace(creature.inventory, unpacked=(*creature.inventory.unpacked, name))
        piece = Possession(name, equipped=common(name).needs_equipping)
        _put(scene, scene.change(creature.id, inventory=inventory), piece)


def _put(scene: Scene, creature: Creature, new: Possession) -> Possession:
    inventory, had = creature.inventory, _held(creature, new.name)
    if had and had.own and new.own and had.own != new.own:
        raise Refusal(f"{creature.name} has a different {had.name}, and cannot keep both.")
    if had:
        on, own = had.equipped or new.equipped, had.own or new.own
        new = Possession(had.name, had.count + new.count, on, own)
    items = (*(each for each in inventory.items if each is not had), new)
    if new.count > MAX_COUNT:
        raise Refusal(f"{creature.name} can carry at most {MAX_COUNT:,} of {new.name}.")
    if len(items) > MAX_ITEMS:
        raise Refusal(
            f"{creature.name} carries {MAX_ITEMS} kinds of item, which is the most. "
            "Remove one first."
        )
    ordered = tuple(sorted(items, key=lambda each: fold(each.name)))
    scene.change(creature.id, inventory=replace(inventory, items=ordered))
    return new


def _take(
    scene: Scene, actor: Actor, creature: Creature, typed: str, count: int
) -> tuple[Possession, dict[str, int]]:
    """So many of them, and their share of the charges that are spent."""
    _check_count(count)
    whole, gear = _find(creature, typed)
    if count > whole.count:
        raise Refusal(f"{creature.name} has only {whole.count:,} of {whole.name}. Nothing changed.")
    if whole.equipped and count == whole.count and (gear.armour or gear.shield):
        _take_time(scene, actor, creature, gear)
    spare = _held(creature, whole.name)
    if spare is None or spare.count < count:
        _unpack(scene, scene[creature.id], whole.name)
    creature = scene[creature.id]
    held = _held(creature, whole.name) or whole
    pools = repertoire.charges(creature, gear.entry, scene.rules) if gear.entry else ()
    now = repertoire.resources(creature, scene.rules)
    spent = {
        pool.name: creature.spent.get(pool.name, 0) * pool.most * count // now[pool.name].most
        for pool in pools
    }
    repertoire.spend(scene, creature.id, {name: -amount for name, amount in spent.items()})
    inventory = belongings.with_count(creature.inventory, held, held.count - count)
    scene.change(creature.id, inventory=inventory)
    lent = belongings.ruleset_of(creature).lent
    own = (
        layer_for(gear.entry, lent[gear.entry.key]) if gear.entry and gear.entry.key in lent else ""
    )
    return Possession(held.name, count, own=held.own or own), spent


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_COUNT:
        raise Refusal(f"The count is from 1 to {MAX_COUNT:,}, and not {count:,}.")


def _some(held: Possession, count: int) -> str:
    return f"{held.name} ×{count:,}" if count > 1 else held.name


def _advice(creature: Creature, gear: Gear | None, typed: str) -> str:
    if gear is None:
        with suppress(Refusal):
            return f"That is an item, and no money. To gain {read_coins(typed)}, use /coins."
        near = nearest_items(typed, creature.ruleset)
        hint = f" If you meant {listed(near, 'or')}, remove this and add that." if near else ""
        return f"The bot does not know {quoted(typed)}, so it is kept as a plain item.{hint}"
    if creature.character is None and (gear.weapon or gear.armour or gear.shield):
        return f"{creature.name}'s attacks and AC stay those of its stat block."
    if gear.needs_equipping:
        return f"To {'attune to' if gear.needs_attunement else 'wear'} it, use /item equip."
    return ""
