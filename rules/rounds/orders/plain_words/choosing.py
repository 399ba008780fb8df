"""The ways to fill in one step: with which action, and at whom. Each has a cost in likelihood."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.features.anyone import aids_attacks
from rules.grid import Space, square
from rules.mechanics import geometry
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.states import is_defeated
from rules.mechanics.status import feet_left, max_hp
from rules.model import Action, Aim, Cost, Creature, Source, Tag
from rules.names import fold
from rules.rounds import naming
from rules.rounds.orders.plain_words import vocabulary
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.plans import BLOWS, Plan, Step
from rules.rounds.orders.plain_words.referring import Reference, attackers

LESS_LIKELY = 1.0  # a reading that costs this much more than another is no rival to it
_MOST_RIVALS = 5


class Choice(NamedTuple):
    action: str
    targets: tuple[str, ...] = ()  # names, a group, a square, or "any"
    cost: float = 0
    guessed: bool = False  # the words do not say so
    option: str = ""


class _Aim(NamedTuple):
    targets: tuple[str, ...] = ()
    cost: float = 0
    guessed: bool = False


class Chooser:
    def __init__(self, lexicon: Lexicon, plan: Plan, for_group: bool) -> None:
        self.lexicon, self.plan, self.for_group = lexicon, plan, for_group
        self.scene, self.me = lexicon.scene, lexicon.creature

    def choices(self, step: Step) -> list[Choice]:
        found = []
        for name, cost in self._actions(step):
            action = self.lexicon.action(name)
            option = self.lexicon.choice(action, str(step.amount)) if action and step.amount else ""
            for aim in self._aims(step, action, name):
                found.append(Choice(name, aim.targets, cost + aim.cost, aim.guessed, option))
        return found

    def names(self, reference: Reference, hostile: bool | None) -> list[str]:
        """All whom it stands for, as one group if they are one."""
        those = reference.fitting(self.me, hostile, self.plan.spared)
        if not reference.named and not reference.tests and not self.plan.spared:
            return ["any"]
        return [group] if (group := self._group(those)) else [c.name for c in those]

    def _actions(self, step: Step) -> list[tuple[str, float]]:
        lexicon = self.lexicon
        if step.actions:
            fed = step.verb != "feed" or all(self._can_be_fed(name) for name in step.actions)
            return [(name, 0) for name in step.actions if name not in self.plan.denied and fed]
        if step.slot in ("bonus", "offhand") and step.verb in BLOWS:
            return self._in_turn(self._quick_blows(step))
        if step.slot == "lair":
            return [(a.name, 0) for a in lexicon.held if Tag.LAIR in a.tags]
        if step.slot == "legendary":
            return [(a.name, 0) for a in lexicon.held if a.cost is Cost.LEGENDARY]
        if step.verb == "heal":
            return self._in_turn(self._cures(step))
        if step.verb == "summon":
            return [(name, 0) for name in lexicon.conjurings]
        if step.verb in ("shoot", "throw", "blast"):
            return self._in_turn(self._missiles(step))
        if step.verb in ("handle", "feed"):
            return []
        return [("melee" if step.verb in ("melee", "cut") else "attack", 0)]

    def _in_turn(self, names: list[str]) -> list[tuple[str, float]]:
        """The first that can be done is the one that is meant."""
        return [(name, place * LESS_LIKELY) for place, name in enumerate(names[:_MOST_RIVALS])]

    def _can_be_fed(self, name: str) -> bool:
        """To give Bo a dagger is not to stab him, nor to give him a wand to fire it at him."""
        action = self.lexicon.action(name)
        return bool(action and action.aim is Aim.ALLY and not action.ordered_as)

    def _quick_blows(self, step: Step) -> list[str]:
        quick = [
            a for a in self.lexicon.held if a.cost is Cost.BONUS and a.is_strike and not a.uses
        ]
        used = {name for other in self.plan.steps for name in other.actions}
        return [a.name for a in sorted(quick, key=lambda a: a.name not in used)]

    def _cures(self, step: Step) -> list[str]:
        me, lexicon = self.me, self.lexicon
        busy = any(other is not step for other in self.plan.steps) or bool(step.slot)
        whom = [c for each in step.targets for c in each.fitting(me, False) if c.id != me.id]
        far = any(geometry.distance(self.scene, me, c) > feet_left(me) + 5 for c in whom)
        usual = vocabulary.QUICK_HEALING if busy or far else vocabulary.HEALING
        every = dict.fromkeys((*usual, *lexicon.doings))
        actions = [(n, a) for n in every if n not in self.plan.denied and (a := lexicon.action(n))]
        cures = [
            (name, action)
            for name, action in actions
            if (name in usual or any(p.healing for p in action.payloads))
            and (action.aim is Aim.ALLY or (action.aim is Aim.SELF and not whom))
        ]
        if step.amount:
            cures.sort(key=lambda cure: not lexicon.choice(cure[1], str(step.amount)))
        return [name for name, _ in cures]

    def _missiles(self, step: Step) -> list[str]:
        held = [a for a in self.lexicon.held if a.cost is Cost.ACTION]
        weapons = [a for a in held if a.source is Source.WEAPON and a.range]
        if step.verb == "throw":
            if any(c.id == self.me.id for each in step.targets for c in each.pool if each.named):
                return ["melee"]  # "throws herself at the ogre"
            return [a.name for a in weapons if a.reach or Tag.THROWN in a.tags] or ["ranged"]
        bows = [a.name for a in weapons if not a.reach]
        if step.verb == "shoot" and (bows or self.for_group):
            several = bows[1:] and any(a.routines for a in held)
            return ["ranged"] if self.lexicon.mixed or several or not bows else bows[:1]
        spells = filter(None, map(self.lexicon.action, self.lexicon.doings))
        cantrips = [a for a in spells if a.source is Source.SPELL and not a.level and a.range]
        cantrips = [a for a in cantrips if any(p.damage for p in a.payloads)]
        cantrips.sort(key=lambda a: (Tag.REPEATS not in a.tags, -usual_damage(a)))
        only = weapons if len(weapons) == 1 and not self.lexicon.mixed else []
        return [a.name for a in cantrips or only] or ["ranged"]

    def _aims(self, step: Step, action: Action | None, name: str) -> Iterator[_Aim]:
        if action is None and step.actions:  # a word such as Wait or Action Surge
            yield _Aim()
        elif step.square:
            yield from self._at_square(step.square, action)
        elif action and action.aim is Aim.SELF:
            yield _Aim()
        elif aims := self._at_those(step.targets, action, name):
            yield from aims
        else:
            yield from self._unsaid(step, action, name, guessed=bool(step.targets))

    def _at_square(self, name: str, action: Action | None) -> Iterator[_Aim]:
        """An attack on "G2" is for whoever stands there, or has that on its token: Goblin 2."""
        point, living = square(name), self.lexicon.living
        takes_squares = bool(action and (action.area or action.aim in (Aim.SQUARE, Aim.SELF)))
        there = [c for c in living if point and c.space and c.space[:2] == Space(*point)[:2]]
        labelled = [
            c
            for c in living
            if fold(c.name[0] + c.name.removeprefix(naming.stem(c.name))) == fold(name)
        ]
        if takes_squares and self.scene.grid is not None:
            yield _Aim((name,))
            if action and action.area:
                yield from (_Aim((c.name,), LESS_LIKELY / 2) for c in labelled)
        else:
            yield from [_Aim((c.name,)) for c in there + labelled] or [_Aim((name,))]

    def _at_those(
        self, references: list[Reference], action: Action | None, name: str
    ) -> list[_Aim]:
        me, hostile = self.me, self._hostility(action)
        found = [(each, each.fitting(me, hostile, self.plan.spared)) for each in references]
        found = [(each, those) for each, those in found if those]
        suited = [
            pair for pair in found if hostile is None or (pair[1][0].side != me.side) == hostile
        ]
        against = [pair for pair in found if pair[0].named and pair[1][0].side != me.side]
        distracts = name == "Help" and not aids_attacks(self.scene)  # "help Bo against the orc"
        found = against[:distracts] or suited or found
        found = [pair for pair in found if pair[0].named or pair[0].tests] or found[:1]
        if name == "Help" and not suited:
            found = found[:1]
        if len(found) == 1:
            return self._at_one(*found[0], action)
        aims = [self._at_one(each, those, action)[0] for each, those in found]
        single = (
            action
            and not (action.is_strike or action.routines or action.area)
            and action.targets == 1
        )
        if single and not self.plan.using and len({aim.targets for aim in aims}) > 1:
            return aims  # it can take only one of them
        names = [
            n for (each, _), aim in zip(found, aims, strict=True) for n in aim.targets * each.share
        ]
        repeats = action is not None and Tag.REPEATS in action.tags
        unsure = any(len(self._at_one(each, those, action)) > 1 for each, those in found)
        listed = tuple(names if repeats and len(set(names)) > 1 else dict.fromkeys(names))
        return [_Aim(listed, guessed=unsure)] if found else []

    def _hostility(self, action: Action | None) -> bool | None:
        if action is not None and (action.forms or action.aim is Aim.SQUARE):
            return None if action.forms else True
        return action is None or action.aim is Aim.ENEMY

    def _at_one(
        self, reference: Reference, those: list[Creature], action: Action | None
    ) -> list[_Aim]:
        scene, me = self.scene, self.me
        if len(those) == 1:
            return [_Aim((those[0].name,), guessed=reference.vague and len(reference.pool) > 2)]
        those = sorted(those, key=lambda c: (c.id == me.id, geometry.distance(scene, me, c)))
        room = len(those) if action and action.area else action.targets if action else 1
        plain = not (reference.named or reference.tests or self.plan.spared or reference.vague)
        unsure = self.plan.unresolved and not self.plan.when
        if plain and reference.many != "one" and those[0].side != me.side:
            by_name = reference.nearest and action is not None and not self.for_group
            return [
                _Aim(
                    (those[0].name if by_name else "any",), guessed=unsure and not reference.nearest
                )
            ]
        if reference.many == "each" and (
            len(those) <= room + bool(self.plan.using) or action is None or action.is_strike
        ):
            return [_Aim(tuple(c.name for c in sorted(those, key=lambda c: c.name)))]
        group = self._group(those)
        one_friend = those[0].side == me.side and room == 1 and not group
        if (reference.many != "one" and not one_friend) or (self.for_group and group):
            several = room if reference.many != "any" or (action and action.area) else 1
            return [_Aim((group,) if group else tuple(c.name for c in those[:several]))]
        likely = self._at_hand(those)
        return [
            _Aim((c.name,), place / 100 + LESS_LIKELY * (likely not in (None, c)), reference.vague)
            for place, c in enumerate(sorted(those, key=lambda c: c is not likely)[:_MOST_RIVALS])
        ]

    def _at_hand(self, those: list[Creature]) -> Creature | None:
        """Which one "the goblin" is: the only one beside it, or else its last target."""
        beside = [c for c in those if geometry.distance(self.scene, self.me, c) <= geometry.ENGAGED]
        last = [c for c in beside or those if c.name == self._last_target()]
        meant = beside if len(beside) == 1 else last
        named = [each.pool[0] for _, each in self.plan.mentions if len(each.pool) == 1]
        if len(spoken_of := [c for c in those if c in named and c.side == self.me.side]) == 1:
            return spoken_of[0]  # "her friend"
        return meant[0] if meant and meant[0].side != self.me.side else None

    def _last_target(self) -> str:
        draft = self.me.order.draft if self.me.order else self.me.last_draft
        found = (
            naming.find_if_any(self.scene, self.lexicon.actor, draft.target)
            if draft and draft.target
            else []
        )
        return found[0].name if len(found) == 1 and not is_defeated(found[0]) else ""

    def _group(self, those: list[Creature]) -> str:
        if len(those) < 2:
            return ""
        ids = {c.id for c in those}
        groups = reversed(naming.groups(self.lexicon.living).items())
        standing = (
            (name, {c.id for c in them if c.id in ids or not is_defeated(c)})
            for name, them in groups
        )
        return next((name for name, members in standing if members == ids), "")

    def _unsaid(
        self, step: Step, action: Action | None, name: str, guessed: bool
    ) -> Iterator[_Aim]:
        """Its target is whoever was spoken of last: "run up to the orc and hit it"."""
        me, plan, hostile = self.me, self.plan, self._hostility(action)
        if name == "Door" or (action and geometry.is_burst(action) and not plan.mentions):
            yield _Aim()
            return
        before = [each for at, each in reversed(plan.mentions) if at < step.span[1]]
        for each in (
            ()
            if guessed
            else (*before, *(each for at, each in plan.mentions if at >= step.span[1]))
        ):
            those = each.fitting(me, hostile, plan.spared)
            suits = (
                those
                and those[0].id != me.id
                and (those[0].side != me.side) == (hostile is not False)
            )
            if suits and not (plan.when and len(those) > 1):
                yield from self._at_one(each, those, action)
                return
        guessed |= step.strange or bool(plan.rest)  # it may have named one who is not here
        if plan.when or plan.base.when or (action and action.aim is Aim.SQUARE):
            yield _Aim()
        elif hostile is False:
            yield from self._unsaid_friend(action, step.strange or bool(step.targets))
        else:
            yield from self._unsaid_enemy(action, guessed)

    def _unsaid_friend(self, action: Action | None, guessed: bool) -> Iterator[_Aim]:
        """Itself, as with /declare, unless that would be of no use."""
        me = self.me
        friends = [c for c in self.lexicon.living if c.side == me.side and c.id != me.id]
        heals = bool(action and any(p.healing for p in action.payloads) and not action.item)
        hurt = sorted((c for c in friends if c.hp < max_hp(c)), key=lambda c: c.hp / max_hp(c))
        rivals = hurt if heals else friends if guessed else []
        needless = heals and me.hp >= max_hp(me)
        yield _Aim(cost=LESS_LIKELY / 2 * needless, guessed=guessed)
        yield from (_Aim((c.name,), LESS_LIKELY / 4, True) for c in rivals[:_MOST_RIVALS])

    def _unsaid_enemy(self, action: Action | None, guessed: bool) -> Iterator[_Aim]:
        """Only words that name no one at all mean any enemy."""
        plan, enemies = self.plan, self._likely_enemies(one_of_each=guessed)
        if not guessed and (meant := self._it(enemies, action)):
            yield _Aim((meant,))
        elif len(enemies) < 2:
            yield _Aim(guessed=guessed)
        elif (
            guessed
            or plan.unresolved
            or plan.refers_back
            or not (action is None or action.is_strike or "any" in plan.fallback)
        ):
            yield from (
                _Aim((c.name,), n / 100, True) for n, c in enumerate(enemies[:_MOST_RIVALS])
            )
        else:
            yield _Aim((enemies[0].name if plan.spared else "any",))

    def _likely_enemies(self, one_of_each: bool) -> list[Creature]:
        """The nearest first. An unknown word is likeliest for one whose name hides its kind."""
        anyone = Reference(tuple(self.lexicon.living), named=False)
        enemies = anyone.fitting(self.me, True, self.plan.spared)
        enemies.sort(key=lambda c: geometry.distance(self.scene, self.me, c))
        firsts = {naming.stem(c.name): c.id for c in reversed(enemies)}.values()
        return (
            sorted(enemies, key=lambda c: (not c.sheet.renamed_from, c.id not in firsts))
            if one_of_each
            else enemies
        )

    def _it(self, enemies: list[Creature], action: Action | None) -> str:
        """Whom "it", "again" or "back" means, when no one has been named."""
        plan, last = self.plan, self._last_target()
        foes = [c for c in enemies if c.id in attackers(self.scene, [self.me.id])]
        if plan.retaliates and len(foes) == 1:
            return foes[0].name
        if (plan.again or plan.refers_back) and any(c.name == last for c in enemies):
            return last
        beside = [
            c for c in enemies if geometry.distance(self.scene, self.me, c) <= geometry.ENGAGED
        ]
        close = action is None or bool(action.reach)
        return beside[0].name if plan.refers_back and close and len(beside) == 1 else ""
