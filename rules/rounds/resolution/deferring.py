"""Under a deadline, leaving a ruling for the GM to read later, so that the round can go on."""

import re

from rules.mechanics.scene import Scene
from rules.model import Kind, Ruling
from rules.rounds import naming
from rules.rounds.resolution import rulings
from rules.rounds.resolution.wave import Wave


def bears_on(wave: Wave, ruling: Ruling) -> bool:
    """Whether it is about someone who has yet to act or move in this wave, or to be acted on."""
    involved: set[int] = set()
    for creature, intent in wave:
        if intent.deeds or intent.move:
            involved.add(creature.id)
            involved.update(key for deed in intent.deeds for key in deed.targets)
    return not involved.isdisjoint(_concerned(wave.scene, ruling))


def leave(scene: Scene, ruling: Ruling) -> None:
    creature = scene[ruling.creature]
    if creature.owner is not None:  # what a monster can do is the GM's secret
        text = f"The GM will rule on {rulings.subject(scene, ruling)} later."
        scene.tell(Kind.NOTE, text, creature.id)
    lead, what = f"Round {scene.fight.round} went on without this. ", "the round"
    if scene.fight.exploration:
        lead, what = "", "it"
    scene.whisper(
        Kind.NOTICE,
        f"{lead}{rulings.prompt(scene, ruling).text}\n"
        f"Settle it with /hp or /condition, or take {what} back with /undo.",
        means=ruling.title,
        actor=creature.id,
    )


def _concerned(scene: Scene, ruling: Ruling) -> set[int]:
    """Its targets, and whomever a player's own words may mean."""
    if not ruling.improvised:
        return set(ruling.targets)
    order = scene[ruling.creature].turn.order
    words = _words(f"{ruling.text} {order.draft.target if order else ''}")

    def is_named(name: str) -> bool:
        kind = naming.stem(name)
        return not words.isdisjoint(_words(f"{kind} {naming.plural(kind)}"))

    return {*ruling.targets, *(c.id for c in scene if is_named(c.name))}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold())) - {"a", "of", "the"}
