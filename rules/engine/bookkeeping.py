"""What a player keeps track of by hand: counters, and standing choices about reactions."""

import re

from rules.mechanics import repertoire
from rules.mechanics.reactions import choice_title, standing_choices
from rules.mechanics.scene import Scene
from rules.model import Actor, Kind
from rules.model.commands import ChangeCounter, SetReaction
from rules.names import listed, pick, quoted, signed
from rules.refusals import Refusal, Unreadable
from rules.rounds import naming


def change_counter(scene: Scene, actor: Actor, command: ChangeCounter) -> None:
    found = re.fullmatch(r"([-+=])\s*([0-9]{1,6})", signed(command.change))
    if found is None:
        raise Unreadable(f"{quoted(command.change)} is not a change. Use -1, +2 or =3.")
    for creature in naming.controlled(scene, actor, command.who):
        pools = repertoire.resources(creature, scene.rules)
        titled = {scene.rules.policies.counter_title(name): pool for name, pool in pools.items()}
        resource = pick(command.name, pools | titled, "counter")
        title = scene.rules.policies.counter_title(resource.name)
        held, amount = repertoire.left(scene, creature, resource.name), int(found[2])
        wanted = {"-": held - amount, "+": held + amount, "=": amount}[found[1]]
        if wanted > resource.most:
            raise Refusal(
                f"{creature.name} has {held} of {resource.most} {title}, so {wanted} would "
                "not fit, and nothing was added. Give back fewer, or raise its limit with "
                "/character counter. /coins and /item add have no such limit."
            )
        if wanted < 0:
            raise Refusal(f"{creature.name} has {held} of {resource.most} {title}.")
        repertoire.spend(scene, creature.id, {resource.name: held - wanted})
        text = f"{creature.name}'s {title}: {wanted}/{resource.most}."
        if creature.owner is None:
            scene.whisper(Kind.REPLY, text, actor.audience)
        else:
            scene.tell(Kind.NOTE, text, creature.id)


def set_reaction(scene: Scene, actor: Actor, command: SetReaction) -> None:
    creatures = naming.controlled(scene, actor, command.who)
    held = {n: choice_title(c, n) for c in creatures for n in standing_choices(c, scene.rules)}
    name = pick(command.reaction, {held[name]: name for name in sorted(held)}, "reaction")
    for creature in creatures:
        scene.change(creature.id, choices={**creature.choices, name: command.choice})
    names = listed((creature.name for creature in creatures), most=8)
    scene.whisper(Kind.REPLY, f"{names}, {held[name]}: {command.choice}.", actor.audience)
