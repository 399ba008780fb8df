"""W8: friends who act at one moment go in the order that they would choose, given turns."""

from collections.abc import Iterator, Mapping

from rules.mechanics.catalogue import end_with_an_attack, meaning
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import OUT_OF_REACH
from rules.model import Aim, Source, Stage, Step, evolve
from rules.packs.entries import Zone
from rules.rounds.resolution.contests import CloseCall
from rules.rounds.resolution.prospects import Prospect, inflicted
from rules.rounds.resolution.wave import Wave

Ready = Mapping[int, list[Prospect]]


def clearing_out(wave: Wave, calls: list[CloseCall]) -> list[CloseCall]:
    """Those of an area with friends who are leaving it, if its caster races no one else."""
    scene = wave.scene
    leaving = {c[:2] for c in calls if c.escape and scene[c.actor].side == scene[c.rival].side}
    if not leaving:
        return []
    friendly = [call for call in calls if call[:2] in leaving]
    hurried = {key for call in calls if call not in friendly for key in call[:2]}
    return [
        call
        for call in friendly
        if call.actor not in hurried
        and not wave.intents[call.actor].order.at_once
        and wave.action(scene[call.actor], wave.intents[call.actor].deeds[0]).area
        and perceives(scene, scene[call.actor], scene[call.rival])
    ]


def rearrange(
    wave: Wave,
    steps: list[Step],
    ready: Ready,
    waits: Mapping[int, set[int]],
    calls: list[CloseCall],
) -> list[Step]:
    """Only within the moment, and never past a rival, so that giving way costs nothing."""
    scene = wave.scene
    for later, sooner in _pairs(wave, ready) if len(steps) > 1 else ():
        places = {s.creatures: n for n, s in enumerate(steps) if s.stage is Stage.ACT}
        start, end = places.get((later,), len(steps)), places.get((sooner,), 0)
        if start >= end or later in waits.get(sooner, ()):
            continue
        between = steps[start + 1 : end]
        passed = {key for step in between for key in step.creatures}
        rivals = {key for call in calls if sooner in call[:2] for key in call[:2]}
        first = evolve(steps[end], whole=True)
        if rivals.union(waits.get(sooner, ())).isdisjoint({later, *passed}):
            steps[start : end + 1] = [first, steps[start], *between]
        elif later not in passed | rivals and all(
            scene[key].side == scene[later].side and later not in waits.get(key, ())
            for key in passed
        ):
            steps[start : end + 1] = [*between, first, steps[start]]
    return steps


def _pairs(wave: Wave, ready: Ready) -> Iterator[tuple[int, int]]:
    """Each who had better go after a friend, with that friend."""
    scene = wave.scene
    for key, prospects in ready.items():
        for mine in prospects:
            action = mine.use.action
            if action.source is Source.WEAPON and not mine.use.using:
                continue  # a plain blow changes nothing for the others
            names, zone = frozenset(inflicted(scene, mine.use)), _zone(scene, mine.use)
            for other, theirs in ready.items() if names or zone else ():
                if other == key or scene[other].side != scene[key].side:
                    continue
                hostile = [each for each in theirs if each.use.action.aim is Aim.ENEMY]
                if any(_spoils(scene, mine, names, zone, each) for each in hostile):
                    later, sooner = key, other
                elif any(_prepares(scene, mine, names, zone, each) for each in hostile):
                    later, sooner = other, key
                else:
                    continue
                eager = wave.intents[later].order.at_once
                if not eager and perceives(scene, scene[later], scene[sooner]):
                    yield later, sooner


def _zone(scene: Scene, use: Use) -> Zone | None:
    spell = scene.ruleset.find_spell(use.action.name) if use.is_spell else None
    return spell.zone if spell else None


def _spoils(
    scene: Scene, mine: Prospect, names: frozenset[str], zone: Zone | None, theirs: Prospect
) -> bool:
    """Coming first, it would screen their target or whisk it away, or be undone by their blow."""
    if zone and (zone.wall or zone.murk):
        screen = _zone(scene, theirs.use)
        return not (screen and screen.wall)
    if theirs.use.actor in mine.victims:
        return end_with_an_attack(scene, names)
    if set(mine.victims).isdisjoint(theirs.victims):
        return False
    hurts = any(payload.damage for payload in theirs.use.action.payloads)
    means = [meaning(scene, name) for name in names]
    fragile = any(each.spared for each in means) and not any(each.exposes for each in means)
    return (hurts and fragile) or not OUT_OF_REACH.isdisjoint(names)


def _prepares(
    scene: Scene, mine: Prospect, names: frozenset[str], zone: Zone | None, theirs: Prospect
) -> bool:
    """It lays an area for them to push someone into, or weakens a save that they call for."""
    if zone and _pushes(scene, theirs.use):
        return True
    if mine.use.action.aim is not Aim.ENEMY or set(mine.victims).isdisjoint(theirs.victims):
        return False
    saves = {f"save.{p.save.ability}" for p in theirs.use.action.payloads if p.save}
    implied = (each for name in names if saves for each in meaning(scene, name).names)
    return any(
        not {"save", *saves}.isdisjoint(modifier.on)
        for entry in filter(None, map(scene.ruleset.passives.get, implied))
        for modifier in entry.modifiers
    )


def _pushes(scene: Scene, use: Use) -> bool:
    action = use.action
    if "push" in (action.name.lower(), action.mastery, *use.using):
        return True
    riders = filter(None, map(scene.ruleset.passives.get, inflicted(scene, use)))
    triggers = (trigger for entry in riders for trigger in entry.triggers)
    return any(p.push for p in action.payloads) or any(trigger.push for trigger in triggers)
