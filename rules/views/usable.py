"""What a creature can cast and use, and on whom."""

from dataclasses import dataclass

from rules.mechanics import belongings, repertoire
from rules.mechanics.scene import Scene
from rules.model import RITUAL, SOMEONE_ELSE, Actor, Aim, Fight, Tag
from rules.names import fold
from rules.rounds.orders.deeds import surges_of
from rules.rounds.orders.options import options_of
from rules.views.board import known_names
from rules.views.panels import subject


@dataclass(frozen=True)
class UsableView:
    spells: tuple[str, ...]
    features: tuple[str, ...]  # and items, each also with its options after a comma
    using: tuple[str, ...]  # for the spell that is named
    targets: tuple[str, ...]


def usable_view(fight: Fight, viewer: Actor, who: str, spell: str) -> UsableView:
    scene = Scene(fight)
    creature, camped = subject(scene, viewer, who), not fight.round
    known = (repertoire.usual_spell(creature, name) for name in repertoire.spell_names(creature))
    spells = [each for each in known if Tag.IN_ANSWER not in each.tags]
    spells.sort(key=lambda each: (camped and each.aim is Aim.ENEMY, each.name))
    chosen = [each for each in spells if fold(each.name) == fold(spell)]
    ritual = camped and any(
        fight.rules.ruleset.spell(each.name).ritual for each in chosen or spells
    )
    features = repertoire.features(creature, fight.rules)
    common = options_of(creature, creature.sheet.actions[:1])  # those of any attack
    ways = (
        f"{each.name}, {word}"
        for each in features
        for word in options_of(creature, [each])
        if word not in common
    )
    riders = [] if camped else [*surges_of(scene, creature), *common]
    return UsableView(
        spells=tuple(each.name for each in spells),
        features=(*(each.name for each in features), *belongings.sources(creature), *ways, *riders),
        using=(*[RITUAL] * ritual, *options_of(creature, chosen or spells)),
        targets=(*known_names(fight, viewer), *[SOMEONE_ELSE] * camped),
    )
