"""A spell, feature or item between fights, where there is no round to wait for and no map."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import cycle, islice

from rules.content.activities import NARRATE
from rules.engine import carried_spells, downtime
from rules.mechanics import payloads, performing, repertoire, shapeshifting
from rules.mechanics.belongings import casting_time
from rules.mechanics.catalogue import hooked
from rules.mechanics.effects import end_concentration
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able, is_dying, qualifies
from rules.mechanics.wasted_healing import why_wasted
from rules.model import (
    GM_ONLY,
    RITUAL,
    SECONDS_PER_ROUND,
    SOMEONE_ELSE,
    Action,
    Actor,
    Agenda,
    Aim,
    Creature,
    Draft,
    Event,
    Kind,
    Ruling,
    Source,
    Tag,
    Until,
    evolve,
)
from rules.names import fold, listed, quoted, suggest
from rules.packs.values import rounds_in
from rules.refusals import Refusal, UnknownCreature
from rules.rounds import naming
from rules.rounds.orders.reading import read_order
from rules.rounds.resolution import replaying
from rules.rounds.resolution.wave import Wave

RITUAL_SECONDS = 600
_RITUAL_CLASSES = ("artificer", "bard", "cleric", "druid", "wizard")
_RITUAL_FEATURES = ("ritual caster", "book of ancient secrets")
_LONGEST_RULING = 300  # characters; the rest is for /lookup
_MOST_REPLAYS = 100


def perform(
    scene: Scene, actor: Actor, creature: Creature, action: Action, draft: Draft, ritual: bool
) -> None:
    creature = scene[creature.id]
    _check_user(scene, creature, action)
    if ritual:
        check_ritual(scene, creature, action, draft)
    told = len(scene.events)
    targets, stranger = _targets(scene, actor, creature, action, draft.target)
    paying = partial(free_of_charge, scene, creature.id) if ritual else nullcontext
    with paying():
        use = _read(scene, actor, scene[creature.id], draft, targets)
        _check_targets(scene, actor, use)
        aimless = use.action.aim is Aim.ENEMY and not use.targets
        if ruled := bool(stranger) or aimless or _needs_ground(scene, use):
            text = _numbers(use.action) or use.action.text
            use.action = evolve(use.action, script=NARRATE, attack_bonus=None, area=None, text=text)
        performing.vet(scene, use)
        if waste := why_wasted(scene, use):
            raise Refusal(f"{waste} Nothing was spent.")
    _take_time(scene, actor, use, ritual)
    if not is_able(scene[creature.id]):
        raise Refusal(f"{creature.name} would not be able to finish {action.name}.")

    before = scene.freeze().creatures
    with paying():
        if performing.perform(scene, use) and ruled:
            payloads.refer(scene, use, use.action.text, use.targets)
    _settle_rulings(scene, stranger)
    for other in before:
        if not actor.controls(other) and _is_worse_off(other, scene[other.id], use):
            raise _not_alone(scene, use, other)
    _make_it_last(scene, actor, use, before)
    _sum_up(scene, use, next(c for c in before if c.id == creature.id))
    scene.events[told:] = (_aloud(event, use) for event in scene.events[told:])


def _check_user(scene: Scene, creature: Creature, action: Action) -> None:
    if creature.character is None:
        raise Refusal(f"{creature.name} is summoned, and takes orders only in a fight.")
    if not is_able(creature):
        state = "dead" if is_dead(creature) else "in no state to act"
        raise Refusal(f"{creature.name} is {state}. A friend can help, or the GM with /hp.")
    usable = (each.name for each in repertoire.features(creature, scene.rules))
    if action.source is not Source.SPELL and action.name not in usable:
        raise Refusal(f"{action.name} is for a fight. Outside one, try /roll or /check.")
    zone = scene.ruleset.spell(action.name).zone if action.source is Source.SPELL else None
    if zone and zone.follows:
        raise Refusal(f"{action.name} moves with its caster on a map, so cast it in the fight.")


def is_ritual(using: str) -> bool:
    return RITUAL in map(fold, using.split(","))


def check_ritual(scene: Scene, creature: Creature, action: Action, draft: Draft) -> None:
    sheet = creature.sheet
    if action.ordered_as:
        raise Refusal(f"An item casts no ritual. Use the {action.called} without using:ritual.")
    if not scene.ruleset.spell(action.name).ritual:
        raise Refusal(f"{action.name} is not a ritual. Cast it without using:ritual.")
    if not any(
        (*map(sheet.level_in, _RITUAL_CLASSES), *(f in sheet.features for f in _RITUAL_FEATURES))
    ):
        raise Refusal(
            f"{creature.name} cannot cast rituals. That takes an {listed(_RITUAL_CLASSES, 'or')}, "
            "the Ritual Caster feat or the Book of Ancient Secrets."
        )
    if draft.level not in (None, scene.ruleset.spell(action.name).lowest):
        raise Refusal("A ritual is cast at the spell's own level. Leave out level:.")


@contextmanager
def free_of_charge(scene: Scene, creature_id: int) -> Iterator[None]:
    """As if it were rested, and then with what it had."""
    spent = scene[creature_id].spent
    scene.change(creature_id, spent={})
    yield
    scene.change(creature_id, spent=spent)


def _targets(
    scene: Scene, actor: Actor, creature: Creature, action: Action, typed: str
) -> tuple[list[Creature], str]:
    """Those of the camp who are named, or else the words for whom or what the GM must rule on."""
    if not typed.strip():
        return [], ""
    if action.aim is Aim.SELF and action.area is None:
        if fold(typed) not in ("me", "self", "myself", fold(creature.name)):
            raise Refusal(f"{action.name} works only on its user. Leave out target:.")
        return [], ""
    if fold(typed) == fold(SOMEONE_ELSE):
        return [], SOMEONE_ELSE
    if fold(typed) in ("me", "self", "myself"):
        return [creature], ""
    try:
        return naming.find_each(scene, actor, typed), ""
    except UnknownCreature as unknown:
        names = [c.name for c in scene]
        near_miss = any(suggest(part, names) for part in typed.split(","))
        if near_miss or (action.aim is Aim.ALLY and action.is_automatic):
            way = f"For anyone who is not a character, give target:{SOMEONE_ELSE}."
            raise UnknownCreature(f"{unknown} {way}") from None
        return [], quoted(typed)


def _read(
    scene: Scene, actor: Actor, creature: Creature, draft: Draft, targets: list[Creature]
) -> Use:
    order = read_order(scene, actor, creature, evolve(draft, target=""))
    if len(order.deeds) != 1:
        raise Refusal("Between fights, do one thing at a time.")
    action = repertoire.of_deed(creature, order.deeds[0], order.using, scene.rules)
    ids = tuple(c.id for c in targets if is_dead(c) == (Tag.ON_THE_DEAD in action.tags))
    if targets and not ids:
        state = "dead" if is_dead(targets[0]) else "not dead"
        raise Refusal(f"{targets[0].name} is {state}, so {action.name} would do nothing.")
    if len(ids) > action.targets and (action.area is None or action.targets > 1):
        most = "one target" if action.targets == 1 else f"{action.targets} targets"
        raise Refusal(f"{action.name} takes {most} at most, and that names {len(ids)}.")
    if Tag.REPEATS in action.tags:
        ids = tuple(islice(cycle(ids), action.targets))
    use = Use(creature.id, action, ids or order.deeds[0].targets, using=order.using)
    use.level, use.modifiers = draft.level, order.modifiers
    return use


def _check_targets(scene: Scene, actor: Actor, use: Use) -> None:
    action = use.action
    hostile = action.aim is Aim.ENEMY and Tag.WILLING not in action.tags
    for target in (scene[key] for key in use.targets):
        if hostile and not actor.controls(target):
            raise _not_alone(scene, use, target)
        if not qualifies(target, action.only, use.actor):
            raise Refusal(f"{action.name} cannot affect {target.name} as things stand.")


def _is_worse_off(was: Creature, now: Creature, use: Use) -> bool:
    """A bystander may lose what an earlier spell gave, but no hit points."""
    hampered = now.temp_hp < was.temp_hp or (is_able(was) and not is_able(now))
    return now.hp < was.hp or (hampered and was.id in use.targets)


def _not_alone(scene: Scene, use: Use, target: Creature) -> Refusal:
    return Refusal(
        f"{use.action.name} could harm {target.name}, who is another player's. "
        f"Between fights only the GM can do that, with who:{scene[use.actor].name}."
    )


def _take_time(scene: Scene, actor: Actor, use: Use, ritual: bool) -> None:
    """An action takes none to speak of. Anything longer passes for the whole camp."""
    time = casting_time(scene[use.actor], use.action) if use.is_spell else ""
    seconds = (rounds_in(time) or 0) * SECONDS_PER_ROUND + RITUAL_SECONDS * ritual
    if not seconds:
        return
    takes = downtime.spoken(seconds)
    if dying := [c.name for c in scene if is_dying(c) and not actor.controls(c)]:
        raise Refusal(
            f"{use.action.name} takes {takes}, and {dying[0]} is dying and cannot wait. "
            f"Heal or stabilize {dying[0]} first, or ask the GM to cast it with who:."
        )
    how = ", as a ritual and for no points" * ritual
    text = f"{scene[use.actor].name} spends {takes} on {use.action.name}{how}."
    scene.tell(Kind.NOTE, text, use.actor)
    end_concentration(scene, use.actor)  # a long casting takes concentration itself
    downtime.advance(scene, list(scene), seconds)
    use.targets = tuple(key for key in use.targets if key in scene.creatures)


def _needs_ground(scene: Scene, use: Use) -> bool:
    spell = scene.ruleset.spell(use.action.name) if use.is_spell else None
    return bool(spell and (spell.zone or spell.teleports))


def _numbers(action: Action) -> str:
    """What the GM needs, to settle it for someone whom the bot does not know."""
    parts = [] if action.attack_bonus is None else [f"{action.attack_bonus:+} to hit"]
    for payload in action.payloads:
        if save := payload.save:
            parts.append(f"{save.ability} save, DC {save.dc}{', for half' * save.half}")
        parts += (" ".join(filter(None, (d.dice, d.type, "damage"))) for d in payload.damage)
        parts += [f"heals {payload.healing}"] if payload.healing else []
    parts += [f"{action.targets} times"] if parts and Tag.REPEATS in action.tags else []
    text = "; ".join(parts)
    return text and f"{text[0].upper()}{text[1:]}."


def _settle_rulings(scene: Scene, stranger: str) -> None:
    """Play those that the GM has had remembered. The rest are told, and hold no one up."""
    wave, replays = Wave(scene, Agenda(())), 0
    while scene.rulings or wave.steps:
        if not scene.rulings:
            replaying.step(wave, wave.steps.pop(0))
        elif stranger or (replays := replays + 1) > _MOST_REPLAYS or not replaying.line_up(wave):
            scene.whisper(Kind.RULING, _question(scene, scene.rulings.pop(0), stranger))


def _question(scene: Scene, ruling: Ruling, stranger: str) -> str:
    names = [scene[key].name for key in ruling.targets if key != ruling.creature]
    on = f" on {whom}" if (whom := stranger or listed(dict.fromkeys(names))) else ""
    saves = "sav" in ruling.text.lower() and "DC" not in ruling.text
    dc = f" (spell DC {ruling.dc})" if ruling.dc and saves else ""
    text = ruling.text if len(ruling.text) <= _LONGEST_RULING else "/lookup has its text."
    return f"{ruling.title}{on}{dc}. {text}".strip()


def _make_it_last(scene: Scene, actor: Actor, use: Use, before: tuple[Creature, ...]) -> None:
    """Keep all that can be carried, and own up to the rest."""
    for feature in hooked(scene[use.actor], "leaves_fight"):
        feature.leaves_fight(scene, scene[use.actor])
    carried_spells.keep(scene, scene[use.actor])
    had = {(c.id, effect) for c in before for effect in c.effects}
    new = [(c, effect) for c in scene for effect in c.effects if (c.id, effect) not in had]
    if shaped := [c.name for c, effect in new if shapeshifting.is_a_shape(c, effect.name)]:
        text = f"{shaped[0]}'s new shape is yours to run, and is not carried into a fight."
        scene.whisper(Kind.RULING, text)
    elif any(isinstance(effect.lasts, Until) for _, effect in new):
        text = f"{use.action.name} lasts only a moment, so it will be over before any fight."
        scene.whisper(Kind.WARNING, text, actor.audience)


def _sum_up(scene: Scene, use: Use, was: Creature) -> None:
    """How long it lasts and what is left to spend, since no board shows either."""
    me, facts = scene[was.id], []
    if use.action.rounds != 1 and (casting := scene.castings.get(use.casting or 0)):
        lasts = downtime.spoken(casting.rounds * SECONDS_PER_ROUND) if casting.rounds else ""
        held = f", while {me.name} concentrates" * casting.concentration
        facts += [f"It lasts {lasts}{held}."] if lasts else []
    for name, resource in repertoire.resources(me, scene.rules).items():
        if me.spent.get(name, 0) > was.spent.get(name, 0):
            title = scene.rules.policies.counter_title(name)
            facts.append(f"{title}: {repertoire.left(scene, me, name)} of {resource.most} left.")
    if facts:
        scene.tell(Kind.NOTE, " ".join(facts), me.id)


def _aloud(event: Event, use: Use) -> Event:
    """A camp has no secrets, and no board on which the GM would find a note."""
    if event.audience != GM_ONLY:
        return event
    kind = Kind.RULING if use.action.script == NARRATE else event.kind
    return Event(kind, f"For the GM: {event.text}")
