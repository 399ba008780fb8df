"""The sides meeting, and whom that would take by surprise (W6)."""

from collections.abc import Iterable
from typing import Any

from rules.features import stealth
from rules.mechanics import geometry
from rules.mechanics.effects import remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_defeated, is_hidden
from rules.model import Contact, Creature, Exploration, Kind, evolve
from rules.rounds import naming, waking


def state(scene: Scene) -> Exploration:
    assert scene.fight.exploration is not None
    return scene.fight.exploration


def update(scene: Scene, **changes: Any) -> None:
    scene.set(exploration=evolve(state(scene), **changes))


def party(scene: Scene) -> list[Creature]:
    played = scene.knowledge.player_sides
    return [c for c in scene if c.side in played and not c.dormant and not is_dead(c)]


def strangers(scene: Scene) -> list[Creature]:
    played = scene.knowledge.player_sides
    return [c for c in scene if c.side not in played and not is_defeated(c)]


def is_seen(scene: Scene, monster: Creature) -> bool:
    return any(scene.knowledge.side_knows(side, monster) for side in scene.knowledge.player_sides)


def look(scene: Scene, forced: Iterable[int] = (), openly: bool = False) -> bool:
    """Note any contact as things stand. True if the party has met something new, and must stop.

    `forced` are monsters that are in it whoever notices, as when one is about to be attacked.
    """
    woken = waking.stir(scene)
    waking.tell(scene, woken)
    now, ours, roused = state(scene), party(scene), {c.id for c in woken}
    near = [m for m in strangers(scene) if any(geometry.has_line(scene, m, p) for p in ours)]
    overt = [m for m in near if is_seen(scene, m)]
    spotted = [m for m in near if is_hidden(m) and any(waking.notices(scene, p, m) for p in ours)]
    watching = [m for m in near if any(waking.notices(scene, m, p) for p in ours)]
    seen = {m.id for m in (*overt, *spotted)}
    met = seen | {m.id for m in watching} | set(forced)
    fresh = openly or any(not now.passed.get(key) or key in roused for key in seen)
    if now.contact and now.contact.halts:
        fresh = bool(seen - now.contact.monsters)
        if not fresh:
            return False
        met |= now.contact.monsters & scene.creatures.keys()
    elif not (fresh or forced or met - now.passed.keys()):
        return False
    monsters = [scene[key] for key in scene.in_order(met)]
    surprised = _unready(scene, ours, monsters, bool(overt)) | {
        m.id for m in monsters if m.dormant or not watching
    }
    for monster in spotted:
        remove_effects(scene, monster.id, "hidden")
    for sneak in filter(is_hidden, ours):
        stealth.seen_by(scene, sneak, [m for m in watching if waking.notices(scene, m, sneak)])
    closest = {} if fresh else _closest(scene, now.contact, ours, monsters)
    update(scene, contact=Contact(frozenset(met), frozenset(surprised), fresh, closest))
    return fresh


def note_struck(scene: Scene, before: list[Creature]) -> None:
    """An area that fell on monsters unseen was the party's surprise, and it gets no second."""
    left = {monster.id: monster for monster in strangers(scene)}
    struck = {
        was.id
        for was in before
        if (now := left.get(was.id)) and (now.hp < was.hp or set(now.effects) - set(was.effects))
    }
    if struck:
        waking.wake(scene, (left[key] for key in struck))
        look(scene, forced=struck, openly=True)
        met = state(scene).contact
        assert met is not None
        unready = met.surprised.intersection(left) - struck
        update(scene, contact=evolve(met, monsters=met.monsters | struck, surprised=unready))


def tell(scene: Scene, before: Contact | None) -> None:
    """Once a command is over. The table hears only of a contact that halts it."""
    contact = state(scene).contact
    if contact is None or (
        before and before.halts == contact.halts and contact.monsters <= before.monsters
    ):
        return
    monsters = [scene[key] for key in scene.in_order(contact.monsters)]
    if contact.halts:
        seen = [m for m in monsters if scene.knowledge.is_public(m)]
        whom = f": {naming.roll_call(seen)}" if seen else ""
        text = f"Contact{whom}. Orders now wait for the GM to start the round."
        scene.tell(Kind.CONTACT, text)
    scene.whisper(Kind.NOTICE, summary(scene, contact))


def summary(scene: Scene, contact: Contact) -> str:
    """For the GM."""
    monsters = [scene[key] for key in scene.in_order(contact.monsters)]
    surprised = [scene[key] for key in scene.in_order(contact.surprised)]
    unseen = naming.roll_call(m for m in monsters if not is_seen(scene, m))
    if contact.halts:
        lines = [f"The party has met {naming.roll_call(monsters) or 'no one who is left'}."]
        lines += [f"It has not noticed {unseen}."] if unseen else []
    else:
        lines = [f"The party is watched by {unseen or 'no one now'}, and knows nothing of it."]
    for how, unwary in (("Unwary, and losing the round", True), ("Wary, and a wave late", False)):
        if names := naming.roll_call(c for c in surprised if c.dormant == unwary):
            lines.append(f"{how}: {names}.")
    return " ".join(lines if surprised else [*lines, "No one is surprised."])


def move_on(scene: Scene) -> None:
    """A new walk leaves behind an ambush that was not sprung. `look` notes it again if it holds."""
    if (contact := state(scene).contact) and not contact.halts:
        update(scene, contact=None)


def _unready(scene: Scene, ours: list[Creature], monsters: list[Creature], overt: bool) -> set[int]:
    """One enemy in the open warns them all. Against the hidden, each has its own eyes."""
    if overt or all(m.dormant for m in monsters):
        return set()
    return {p.id for p in ours if not any(waking.notices(scene, p, m) for m in monsters)}


def _closest(
    scene: Scene, earlier: Contact | None, ours: list[Creature], monsters: list[Creature]
) -> dict[int, Any]:
    def gap(them: Iterable[Creature]) -> int:
        return min((geometry.distance(scene, p, m) for p in them for m in monsters), default=0)

    then = earlier.closest if earlier else {}
    were = [evolve(p, space=then[p.id]) for p in ours if p.id in then]
    return dict(then) if were and gap(were) <= gap(ours) else {p.id: p.space for p in ours}
