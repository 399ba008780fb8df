"""What a question is about: its price, the threat that it answers, and the facts to show."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules.dice import mean
from rules.mechanics import repertoire
from rules.mechanics.knowledge import veiled
from rules.mechanics.records import Attack, IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import Creature, Prompt, evolve
from rules.names import listed

_DEADLY = 100_000  # a blow that would drop its victim is worse than any that would not


@dataclass(frozen=True)
class Stakes:
    blow: Attack | IncomingDamage | None = None  # what it would answer
    price: Mapping[str, int] = field(default_factory=dict)  # by Resource
    takes: str = ""  # any other cost, such as "a superiority die"
    facts: tuple[str, ...] = ()
    rank: int = 0  # of a threat that is not a blow, such as a spell's level

    def threat(self, scene: Scene) -> int:
        """W9: a blow counts for its average damage, so that one goblin is no worse than another."""
        if self.blow is None:
            return self.rank
        attack = self.blow if isinstance(self.blow, Attack) else self.blow.attack
        if attack is not None:
            damage = round(sum(mean(part.dice) for part, _ in attack.damage) * (1 + attack.crit))
        else:
            damage = self.blow.total if isinstance(self.blow, IncomingDamage) else 0
        victim = scene[self.blow.target]
        return damage + _DEADLY * (damage >= victim.hp + victim.temp_hp)

    def told(self, scene: Scene, asked: Creature, reaction: bool) -> Iterator[str]:
        """A monster's numbers are left out, unless the question is the GM's."""
        if isinstance(self.blow, Attack):
            attacker, target = scene[self.blow.creature], scene[self.blow.target]
            yield f"{attacker.name} is attacking {target.name} with {self.blow.label}."
        yield from self.facts
        victim = scene[self.blow.target] if self.blow else None
        if victim and (victim.player is not None or asked.owner is None):
            extra = f", and {victim.temp_hp} temporary" if victim.temp_hp else ""
            yield f"{victim.name} has {victim.hp} of {max_hp(victim)} HP{extra}."
        costs = ["the reaction" * reaction, self.takes, *self.bill(scene, asked)]
        if any(costs):
            yield f"It costs {listed(filter(None, costs))}."

    def bill(self, scene: Scene, asked: Creature) -> list[str]:
        called = scene.rules.policies.counter_title
        return [
            f"{amount} of {repertoire.left(scene, asked, pool)} {called(pool).lower()}"
            for pool, amount in self.price.items()
        ]


NO_STAKES = Stakes()


def as_known(scene: Scene, reader: Creature, prompt: Prompt) -> Prompt:
    """Without the name of anyone whom the reader's side does not know of."""
    if reader.owner is None:
        return prompt
    words = " ".join((prompt.text, *prompt.facts))
    named = {c.name: c for c in scene if c.name in words}
    unknown = {name for name, c in named.items() if not scene.knowledge.side_knows(reader.side, c)}
    if not unknown:
        return prompt
    text, *facts = (veiled(each, named, unknown) for each in (prompt.text, *prompt.facts))
    return evolve(prompt, text=text, facts=tuple(facts))
