"""The fight as a player would guess it, so that advice worked out on it gives nothing away."""

from functools import lru_cache

from rules.grid import Tile
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_shown
from rules.model import Action, Actor, Creature, Effect, Fight, Sheet, Size, Source, Turn, evolve
from rules.rounds import fog
from rules.views.board import Eyes, fight_view, health
from rules.views.recent import remembered
from rules.views.types import Health

_USUAL_AC = 13
_USUAL_SCORES = (12, 12, 12, 10, 10, 10)
_HP_BY_SIZE = dict(zip(Size, (4, 8, 15, 30, 60, 130, 250), strict=True))
_HP_PER_CR = 25
_SHARE_LEFT = {
    Health.HEALTHY: 1.0,
    Health.HURT: 0.75,
    Health.BLOODIED: 0.4,
    Health.NEAR_DEATH: 0.15,
}
_BLOW = Action("Blow", Source.WEAPON, attack_bonus=4, reach=5)  # so that it guards its reach
_GONE = (Effect("dead"), Effect("hidden"))


def as_guessed(fight: Fight, viewer: Actor, me: Creature) -> Scene:
    """No one else has an order. A player's has no one unseen, and no monster's own numbers."""
    guess = _guessed(fight, viewer, me.side)
    seen = {creature.id for creature in fight_view(fight, viewer).creatures}
    me = evolve(me, engaged=me.engaged & seen)
    creatures = (me if creature.id == me.id else creature for creature in guess.creatures)
    return Scene(evolve(guess, creatures=tuple(creatures)))


@remembered
def _guessed(fight: Fight, viewer: Actor, side: str) -> Fight:
    eyes = Eyes(fight, viewer)
    seen = {creature.id for creature in eyes.in_sight}

    def guessed(creature: Creature) -> Creature:
        creature = evolve(creature, order=None, readied=None, last_draft=None)
        if viewer.gm:
            return creature
        if creature.id not in seen:  # kept as a blank, since an effect may name it as its source
            return evolve(_usual(eyes, creature), effects=_GONE, hp=0, space=None)
        creature = creature if creature.player is not None else _usual(eyes, creature)
        return evolve(creature, engaged=creature.engaged & seen)

    guess = evolve(fight, creatures=tuple(map(guessed, fight.creatures)))
    if fight.exploration:
        guess = evolve(guess, exploration=None)
    if fight.grid is None or viewer.gm:
        return guess
    width, visible = fight.grid.width, fog.visible(eyes.scene, side)
    castings = (
        evolve(c, squares=frozenset((x, y) for x, y in c.squares if visible >> y * width + x & 1))
        for c in fight.castings
    )
    grid = fog.masked(fight.grid, fog.explored(eyes.scene, side), Tile.WALL)
    traps = tuple(trap for trap in fight.traps if trap.found)
    return evolve(guess, traps=traps, grid=grid, castings=tuple(castings))


def _usual(eyes: Eyes, creature: Creature) -> Creature:
    """An ordinary creature of its size, as hurt as it looks."""
    # Its kind is plain to see, and decides which spells can affect it.
    sheet = _usual_sheet(creature.name, creature.sheet.size, creature.sheet.type)
    return evolve(
        creature,
        sheet=sheet,
        hp=round(sheet.max_hp * _SHARE_LEFT.get(health(creature), 0)),
        temp_hp=0,
        spent={},
        true_form=None,
        turn=Turn(),
        dormant=False,
        effects=tuple(effect for effect in creature.effects if is_shown(eyes.scene, effect.name)),
    )


@lru_cache(maxsize=1024)
def _usual_sheet(name: str, size: Size, kind: str) -> Sheet:
    most = _HP_BY_SIZE[size]
    sheet = Sheet(name, _USUAL_SCORES, most, _USUAL_AC, size=size, cr=most / _HP_PER_CR)
    return evolve(sheet, type=kind, actions=(_BLOW,))
