"""A few small fights that between them hold everything, picked from those that the tests play."""

from contextlib import suppress
from unittest.mock import patch

import pytest

from bot.store import codec
from rules import engine
from rules.content.items import known
from rules.mechanics import repertoire
from rules.model import DAMAGE_TYPES, UNPLAYED, Effect, Inventory, Possession, Trait, evolve
from rules.packs import built_in
from rules.refusals import Refusal
from rules.terms import Edition
from tests.support.fight import Skirmish
from tests.support.monsters import with_traits
from tests.support.spells import cast, duel
from tests.support.stored_forms import entries_of_every_edition

ENGINE_TESTS = (
    *("casebook", "classes", "engine", "items", "monsters", "primitives", "properties", "spells"),
)
_TO_A_FIGHT = 30


def holdings(fight):
    """What a stored fight refers to, as pairs of a role and a name."""
    held = {("casting", casting.spell) for casting in fight.castings if casting.squares}
    for creature in fight.creatures:
        held |= {("effect", effect.name) for effect in creature.effects}
        held |= {("feature", name) for name in creature.sheet.keys if UNPLAYED not in name}
        gear = (known(each.name, creature.ruleset) for each in creature.inventory.items)
        held |= {("item", each.entry.key) for each in gear if each and each.entry}
        for action in (*creature.sheet.actions, *_ordered(fight, creature)):
            held |= {("script", part.script) for part in (action, *action.payloads) if part.script}
    if agenda := fight.agenda:
        held |= {("step", step.stage.value) for step in agenda.steps}
        if agenda.prompt and agenda.prompt.key:
            held.add(("paused at", agenda.steps[0].stage.value))
            topic = agenda.prompt.key.split(" ", 2)[2].partition(" #")[0]
            held.add(("asked", "dice" if " for " in topic else topic))
    return frozenset(held)


def _ordered(fight, creature):
    for order in filter(None, (creature.order, creature.readied)):
        for deed in order.deeds:
            with suppress(Refusal):
                yield repertoire.of_deed(creature, deed, order.using, fight.rules)


def played_by_the_tests():
    """One fight for each different set of holdings."""
    seen, apply = {}, engine.apply

    def watched(*command):
        outcome = apply(*command)
        fight = outcome.fight
        is_plain = not fight.rules.ruleset.layers  # A test's own pack is not stored with its fight.
        if is_plain and fight.round and not fight.ended and len(fight.creatures) < 9:
            seen.setdefault(holdings(fight), fight)
        return outcome

    with patch.object(engine, "apply", watched):
        pytest.main(["-q", "-p", "no:cacheprovider", *(f"tests/{each}" for each in ENGINE_TESTS)])
    return completed(seen.values())


def completed(fights):
    seen = {holdings(fight): fight for fight in (*fights, *rarities())}
    borne = {name for held in seen for role, name in held if role == "effect"}
    return seen | {holdings(fight): fight for fight in in_bulk(borne)}


def in_bulk(borne):
    """Every feature and item, and each condition that no other specimen bears, many to a fight."""
    for edition in Edition:
        ruleset = built_in(edition)
        first = edition is Edition.E2014
        entries = [
            e for e in ruleset.passives.values() if first or e.key not in built_in().passives
        ]
        for start in range(0, len(entries), _TO_A_FIGHT):
            some, fight = entries[start : start + _TO_A_FIGHT], Skirmish(edition=edition)
            fight.hero("Ana")
            fight.dummy(sheet={"features": tuple(e.key for e in some if e.kind == "feature")})
            items = tuple(Possession(e.name) for e in some if e.kind == "item")
            effects = (Effect(e.key) for e in some if e.kind == "condition" and e.key not in borne)
            ana, dummy = fight.fight.creatures
            both = evolve(ana, inventory=Inventory(items)), evolve(dummy, effects=tuple(effects))
            yield evolve(fight.fight, creatures=both)


def rarities():
    """What no test happens to leave in a fight."""
    for spell, using in (("Enlarge/Reduce", "reduce"), ("Eyebite", "sickened")):
        fight = duel(spell)
        fight.d20(2)
        cast(fight, spell, using=using)
        fight.declare("Ana", "end concentration")
        yield fight.fight
    fight = Skirmish()
    fight.hero("Ana", "fighter", 3, subclass="arcane archer")
    absorbs = (Trait(f"{kind} absorption", "It gains hit points.") for kind in DAMAGE_TYPES)
    fight.dummy(sheet=with_traits(*absorbs))
    fight.dummy("Laggard")  # who keeps the round open
    fight.d20(15, 2)
    fight.declare("Ana", "longbow", "Dummy", using="banishing")
    fight.resolve()
    yield fight.fight
    yield _shield_against_a_ruled_attack()


def _shield_against_a_ruled_attack():
    fight = Skirmish()
    fight.hero("Ana", "wizard", 3, spells="shield", ac=12)
    fight.react("Ana", "shield", "ask")
    fight.dummy()
    fight.d20(13)
    fight.declare("Ana", "wait")
    fight.declare("Dummy", "improvise", "Ana", note="It throws a stool")
    fight.resolve()
    fight.answer("Attack", "Ana", "0", "3 bludgeoning")
    return fight.fight


def fewest(fights):
    """Greedily: whichever fight holds the most that is still wanted, for its size."""
    sizes = {held: len(codec.pack_fight(fight)) for held, fight in fights.items()}
    wanted = set().union(*fights)
    ids = entries_of_every_edition()
    wanted -= {(role, name) for role, name in wanted if role == "feature" and name not in ids}
    while wanted:
        best = max(fights, key=lambda held: len(held & wanted) / sizes[held])
        wanted -= best
        yield fights[best]
