"""Answers to simple questions, from what the asker's board and panel show already."""

import re
from collections.abc import Callable

from rules.mechanics import geometry, repertoire
from rules.mechanics.condition_names import shown_as
from rules.mechanics.states import is_dead, is_defeated
from rules.mechanics.status import armor_class, feet_left, is_dying, is_shown, max_hp
from rules.model import Action, Aim, Cost, Creature, Source
from rules.names import fold, listed
from rules.rounds import naming
from rules.rounds.orders.plain_words.heard import standing_order
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.referring import attackers
from rules.rounds.orders.plain_words.tokens import Role, Token

_MOST_NAMED = 8


def answer(lexicon: Lexicon, question: str, tokens: list[Token]) -> str:
    """Empty if it is not one that the bot can answer."""
    asked = _Question(lexicon, tokens, question)
    topics: dict[str, Callable[[], str]] = {
        r"\b(?:order|go through|g[eo]t that|declare|am i doing|my action|register)": asked.order,
        r"\bturn\b|waiting (?:on|for)|what round|who'?s (?:up|next|left)": asked.turn,
        r"\bwh\w+\b.*\b(?:hit|shot|bit|attack\w+|hurt|stabbed) me": asked.attacker,
        r"\b(?:hp|hit ?points?|health|hurt|wounded|bloodied|alive|dead)\b": asked.health,
        r"\b(?:ac|armou?r class)\b": asked.armour,
        r"\b(?:xp|experience)\b": lambda: "To see that, use /xp show.",
        r"\b(?:bag|backpack|inventory|carrying|gold|coins)\b": lambda: "/item list has that.",
        r"\bhow far can i|\b(?:speed|movement)\b": asked.speed,
        r"\b(?:how (?:far|close)|distance|where)": asked.distance,
        r"range|reach|from here|adjacent|(?:next to|near) me|can i (?:hit|shoot|att)": asked.reach,
        r"\b(?:left|slots?|points|ki|uses|charges|how many|still have)\b": asked.resources,
        r"\b(?:conditions?|status|concentrating|am i \w+(?:ed|ing|prone))\b": asked.conditions,
        r"what can i (?:do|cast)|\b(?:options|what spells|what weapons)\b": asked.abilities,
    }
    fitting = (
        say for pattern, say in topics.items() if re.search(pattern, question, re.IGNORECASE)
    )
    return next(filter(None, (say() for say in fitting)), "") or asked.rule()


def _plight(creature: Creature) -> str:
    if is_dead(creature):
        return ", and is dead"
    return ", and is dying" if is_dying(creature) else ", and is not dying" * (creature.hp <= 0)


class _Question:
    def __init__(self, lexicon: Lexicon, tokens: list[Token], words: str) -> None:
        self.lexicon, self.scene, self.me = lexicon, lexicon.scene, lexicon.creature
        self.words = fold(words)
        references = (t.reference for t in tokens if t.reference and t.reference.named)
        named = {c.id: c for each in references for c in each.fitting(self.me, None)}
        self.others = [c for c in named.values() if c.id != self.me.id and self._sees(c)]
        self.others = self.others[:_MOST_NAMED]
        self.unseen = not self.others and any(key != self.me.id for key in named)
        self.named = [
            t.names[0] for t in tokens if t.role in (Role.ACTION, Role.OPTION) and not t.weak
        ]

    def _sees(self, other: Creature) -> bool:
        return self.lexicon.actor.gm or self.scene.knowledge.side_knows(self.me.side, other)

    def order(self) -> str:
        return standing_order(self.scene, self.me)

    def turn(self) -> str:
        return (
            f"It is round {self.scene.fight.round}. There are no turns: everyone declares, "
            f"and then the GM resolves. {self.order()}"
        )

    def attacker(self) -> str:
        ids = attackers(self.scene, [self.me.id])
        names = [c.name for c in self.lexicon.known if c.id in ids]
        return (
            f"{self.me.name} was last attacked by {listed(names, most=_MOST_NAMED)}."
            if names
            else ""
        )

    def health(self) -> str:
        if self.unseen or not all(
            c.side == self.me.side or self.lexicon.actor.gm for c in self.others
        ):
            return "The board shows how hurt each enemy looks: see /fight status."
        return " ".join(
            f"{c.name} has {c.hp} of {max_hp(c)} HP"
            f"{f', and {c.temp_hp} temporary' * bool(c.temp_hp)}{_plight(c)}."
            for c in self.others or [self.me]
        )

    def armour(self) -> str:
        if self.others or self.unseen:
            return ""
        return f"{self.me.name}'s AC is {armor_class(self.me, self.scene.rules)}."

    def speed(self) -> str:
        return f"{self.me.name} can move {feet_left(self.me)} feet in this round."

    def distance(self) -> str:
        if not self.others:
            return (
                f"{self.me.name} is at {self.me.space.name}."
                if self.me.space and not self.unseen
                else ""
            )
        return " ".join(map(self._whereabouts, self.others))

    def _whereabouts(self, other: Creature) -> str:
        feet = geometry.distance(self.scene, self.me, other)
        if other.space is None:
            how = "engaged with" if feet <= geometry.ENGAGED else "apart from"
            return f"{other.name} is {how} {self.me.name}."
        return f"{other.name} is at {other.space.name}, {feet} feet away."

    def reach(self) -> str:
        held = [a for a in self.lexicon.held if a.source is Source.WEAPON and a.cost is Cost.ACTION]
        spells = filter(None, map(self.lexicon.action, repertoire.spell_names(self.me)))
        usual = [*held, *(a for a in spells if not a.level and a.aim is Aim.ENEMY)]
        actions = list(filter(None, map(self.lexicon.action, self.named))) or usual
        by_reach: dict[str, list[str]] = {}
        for action in actions if not self.unseen else ():
            by_reach.setdefault(self._within(action), []).append(action.name)
        lines = (f"{listed(names)}: {whom}." for whom, names in by_reach.items())
        return (
            " ".join(
                [self.distance() * bool(self.others), "In range from here, with", *lines]
            ).strip()
            if by_reach
            else ""
        )

    def _within(self, action: Action) -> str:
        me, scene = self.me, self.scene
        sided = (c for c in self.lexicon.living if (c.side == me.side) == (action.aim is Aim.ALLY))
        pool = self.others or [
            c for c in sided if c.id != me.id and self._sees(c) and not is_defeated(c)
        ]
        return (
            naming.roll_call(c for c in pool if geometry.can_reach(scene, me, action, c))
            or "no one"
        )

    def resources(self) -> str:
        if self.others or self.unseen:
            return ""
        pools = repertoire.resources(self.me, self.scene.rules)
        title = self.scene.rules.policies.counter_title
        asked = [
            n
            for n in pools
            if any(fold(t.split()[0]).removesuffix("s") in self.words for t in (n, title(n)))
        ] or list(pools)
        left = (
            f"{title(name)} {repertoire.left(self.scene, self.me, name)} of {pools[name].most}"
            for name in asked
        )
        return f"{self.me.name} has {listed(left)}." if pools else ""

    def conditions(self) -> str:
        if self.others or self.unseen:
            return ""
        names = (shown_as(self.scene, e.name) for e in self.me.effects if is_shown(self.me, e.name))
        return f"{self.me.name}'s conditions: {listed(dict.fromkeys(names)) or 'none'}."

    def abilities(self) -> str:
        actions = ((name, self.lexicon.action(name)) for name in self.lexicon.doings)
        own = [name for name, action in actions if action and action.source is not Source.BASIC]
        return (
            f"{self.me.name} has {listed(own, most=40)}, and can Dash, Dodge, Hide, Help or Shove."
        )

    def rule(self) -> str:
        asks = re.search("what.*do|howdoes|whatis|whats", self.words)
        return f"To read about {self.named[0]}, use /lookup." if asks and self.named else ""
