"""A few small fights that between them hold everything, picked from those that the tests play."""

from contextlib import suppress
from unittest.mock import patch

import pytest

from bot.store import codec
from rules import engine
from rules.mechanics import repertoire
from rules.model import DAMAGE_TYPES, UNPLAYED, Trait
from rules.refusals import Refusal
from tests.support.content import IDS
from tests.support.fight import Skirmish
from tests.support.monsters import with_traits
from tests.support.spells import cast, duel

ENGINE_TESTS = (
    *("casebook", "classes", "engine", "items", "monsters", "primitives", "properties", "spells"),
)


def holdings(fight):
    """What a stored fight refers to, as pairs of a role and a name."""
    held = {("casting", casting.spell) for casting in fight.castings if casting.squares}
    for creature in fight.creatures:
        held |= {("effect", effect.name) for effect in creature.effects}
        held |= {("feature", name) for name in creature.sheet.keys if UNPLAYED not in name}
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
    return seen | {holdings(fight): fight for fight in rarities()}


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


def fewest(fights):
    """Greedily: whichever fight holds the most that is still wanted, for its size."""
    sizes = {held: len(codec.pack_fight(fight)) for held, fight in fights.items()}
    wanted = set().union(*fights)
    wanted -= {(role, name) for role, name in wanted if role == "feature" and name not in IDS}
    while wanted:
        best = max(fights, key=lambda held: len(held & wanted) / sizes[held])
        wanted -= best
        yield fights[best]
