"""A stage on which any spell of either edition can be cast."""

from rules.mechanics import repertoire
from rules.model import Aim, Kind
from rules.model import commands as c
from tests.support.fight import Skirmish
from tests.support.spells import caster
from tests.support.turns import SLAM

ONLY_IN_ANSWER = ("Absorb Elements", "Counterspell", "Hellish Rebuke", "Silvery Barbs")


def stage(name, ground, **settings):
    fight = Skirmish(ground, seed=len(name), **settings)
    caster(fight, name, at="C4" if ground else "", actions=(SLAM,))
    fight.dummy("Friend", side="party", at="C5" if ground else "")
    kind = "beast" if name in ("Animal Friendship", "Dominate Beast") else "humanoid"
    fight.dummy(at="E4" if ground else "", sheet={"type": kind})
    fight.hp("Friend", "-20")
    fight.react("Dummy", "opportunity attack", "never")
    return fight


def play_out(fight):
    """To the round's end. Returns how many rulings the GM was asked for."""
    rulings, number = 0, fight.fight.round
    while fight.fight.round == number:
        fight.resolve()
        while fight.prompt:
            rulings += not fight.prompt.key
            fight.answer(fight.prompt.options[0].label)
    return rulings


def aim(action, ground):
    if action.aim is Aim.SQUARE and ground and action.range > 5:
        return "D6"
    return {Aim.SELF: "", Aim.ALLY: "Friend"}.get(action.aim, "Dummy")


def assert_it_was_cast(fight, name, action, rulings):
    """With a ruling only if it needs one, and with none in the round after."""
    story = [event.text for event in fight.history if event.kind is Kind.SPELL]
    assert any(line.startswith(f"Ana casts {name}") for line in story)
    assert action.needs_ruling or not rulings
    assert action.is_automatic or rulings
    if name in [a.name for a in repertoire.actions(fight["Ana"], fight.rules)]:
        fight.declare("Ana", name, "Dummy")
    fight.do(c.FillIn("Friend"))
    assert not play_out(fight)
