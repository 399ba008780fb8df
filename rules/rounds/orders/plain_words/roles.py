"""Giving each word of one clause its role: what is done, with what, to whom, and where."""

from dataclasses import replace
from itertools import pairwise

from rules.grid import Space
from rules.mechanics import flight
from rules.mechanics.catalogue import has
from rules.model import DAMAGE_TYPES, Aim, Source, Tag
from rules.names import fold
from rules.refusals import Refusal
from rules.rounds.orders.moves import read_move
from rules.rounds.orders.plain_words import vocabulary
from rules.rounds.orders.plain_words.clauses import Clause, is_me
from rules.rounds.orders.plain_words.context import NOTHING, Context
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.plans import BLOWS, Going, Plan, Step
from rules.rounds.orders.plain_words.tokens import HEADS, PLACES, UNREAD, Role, Token
from rules.rounds.orders.plain_words.vocabulary import COMPASS, phrases

_FEET_A_SQUARE = 5
_HIGHEST_LEVEL = 9
_NEEDS_A_THING = ("throw", "cut", "handle", "feed")  # and is a stunt with the wrong one
_ALONG = vocabulary.phrases("toward, towards, over, over to, into, past, across, up to")
_AWAY = phrases("away, back, backward, backwards, off")
_DOWN = phrases("prone, down, over, ground, floor, feet")
_KNOWN_NOUNS = vocabulary.POINTS | vocabulary.SHOTS | _DOWN
_SHELTERING = (("Hide",), ("Dodge",))
_UTMOST = phrases("biggest, highest, max, maximum, strongest")
_SHOVES = (("Shove",), ("Push",))


def _is_plainly_done(verb: Token, rest: list[Token]) -> bool:
    """What makes "pull" or "tell" no stunt: "pull the door open", "tell him to grovel"."""
    opens = verb.key.startswith(("pull", "yank")) and any(t.names == ("Door",) for t in rest)
    return opens or any(token.role is Role.OPTION and token.value for token in rest)


def _turned(way: str, preposition: Token) -> str:
    """To run "from" someone is a retreat, and to retreat "behind" someone is not from them."""
    if preposition.value == "from":
        return "away from" if way == "to" else way
    if preposition.value == "near" or preposition.key in ("to", "toward"):
        return {"back from": "back toward", "away from": "toward", "flee": "toward"}.get(way, way)
    return way


class Roles(Context):
    """Reads a clause into a plan."""

    def __init__(self, lexicon: Lexicon, plan: Plan, clause: Clause, narrated: bool) -> None:
        super().__init__(clause, lexicon.creature, narrated)
        self.lexicon, self.plan = lexicon, plan
        self.steps: list[Step] = []
        self.loose = Step(span=clause.span)  # whatever comes before the first deed is named
        self.going: Going | None = None
        self.is_stunt = False  # it is for the GM, whatever else is in it
        self.lacks = False  # it rests on what the creature does not have, or the bot cannot play
        self._moving = False  # the next place is the move's
        self._slot = ""
        self._taken: set[int] = set()

    @property
    def step(self) -> Step:
        return self.steps[-1] if self.steps else self.loose

    def read(self) -> None:
        handlers = {
            Role.VERB: self._verb,
            Role.ACTION: self._action,
            Role.OPTION: self._option,
            Role.WAY: self._way,
            Role.MOVE: self._way,
            Role.REFERENCE: self._reference,
            Role.PRONOUN: self._pronoun,
            Role.SQUARE: self._square,
            Role.NUMBER: self._number,
            Role.ORDINAL: self._ordinal,
            Role.COUNTED: self._counted,
            Role.FIELD: self._field,
            Role.MANNER: self._manner,
            Role.MODIFIER: self._modifier,
            Role.SLOT: self._name_slot,
            Role.WORD: self._unknown,
            Role.STUNT: self._stunt,
            Role.LACKED: self._lacked,
        }
        for at, token in enumerate(self.tokens):
            if at not in self._taken and token.role in handlers:
                handlers[token.role](at, token)
        self._settle_shove()
        self._require_a_level()
        unnamed = any(step.verb in BLOWS and not step.actions for step in self.steps)
        named = any(step.actions for step in self.steps)
        self._doubt(unnamed and not (named or self.lacks) and self.may_name_a_spell())

    def _new_step(self) -> Step:
        step = Step(span=self.clause.span) if self.steps else self.loose
        step.slot, self._slot, self._moving = self._slot or step.slot, "", False
        self.steps.append(step)
        return step

    def _verb(self, at: int, token: Token) -> None:
        step, firm = self.step, self.is_a_verb(at)
        trails = (
            step.is_aimed and token.ending == "ing" and not self.is_aimed(at)
        )  # "stop it healing"
        noun = token.key.removesuffix("s") in vocabulary.BLOW_NOUNS
        if self[at - 1].key == "the" and not noun:
            self._unknown(at, token)
            return
        firm &= not (self.narrated and token.value in ("handle", "feed"))
        if self.is_over(at) or (self.steps and trails):
            return
        if not self.steps and self.is_anothers(at):
            self._taken |= set(range(at, len(self.tokens)))
            return
        adds_a_rider = token.value == "throw" and Role.OPTION in (
            self[at + 1].role,
            self[at + 2].role,
        )
        if adds_a_rider or (token.value in ("handle", "feed") and step.actions):
            return
        self.lacks |= token.value == "throw" and self._throws_someone(at)
        fresh = not self.steps or self._slot or (step.is_aimed and firm and self.is_aimed(at))
        if fresh or not self._suits(token.value, step):
            step = self._new_step()
            step.firm, step.by_a_thing = firm, self.narrated and self[0].value == "a" and at > 1
        step.firm |= firm
        step.verb = token.value if step.verb in ("", "attack", "cut") else step.verb
        self._moving = False

    def _throws_someone(self, at: int) -> bool:
        thrown = self[at + 1]
        if thrown.role is Role.PRONOUN:
            named = (self.lexicon.action(n) for s in self.plan.steps for n in s.actions)
            return not any(action and action.source is not Source.BASIC for action in named)
        return thrown.role is Role.REFERENCE and not is_me(thrown, self.me) and not self.steps

    def _suits(self, verb: str, step: Step) -> bool:
        """Whether a verb and an action can be two words for one deed."""
        action = self.lexicon.action(step.actions[0]) if step.actions else None
        if action is None:
            return not step.actions and (not step.verb or (step.verb in BLOWS) == (verb in BLOWS))
        if verb in ("handle", "feed"):
            return step.actions[0] in self.lexicon.items or action.source is not Source.WEAPON
        if verb in BLOWS:
            return action.aim in (Aim.ENEMY, Aim.SQUARE) or verb == "throw"
        return verb == "summon" or action.aim is not Aim.ENEMY

    def _action(self, at: int, token: Token) -> None:
        name, step = token.names[0], self.step
        if name == "Fly" and self._says_where(at):  # the verb, to one who also has the spell
            self._way(at, replace(token, role=Role.WAY, value="to"))
            return
        action = self.lexicon.action(name)
        is_weapon = action is not None and action.source is Source.WEAPON
        spelt_out = " " in name and len(token.key) > len(name.split()[0]) + 1
        spelt_out |= token.key.startswith(fold(name)) and fold(name) not in vocabulary.ORDINARY
        sure = not token.weak and (spelt_out or is_weapon or name in self.lexicon.items)
        sure |= token.key == fold(" of ".join(reversed(name.split()))) and " " in name
        own = action is not None and action.aim is Aim.SELF
        if self.is_kept_up(at) or (is_weapon and self.is_a_motion(at)):
            return
        if own and not self.steps and self.going is None and self.is_asked_of_another(at):
            self.lacks = True
        self._doubt(name == "Surrender" and self[at + 1].role is Role.DET)  # "surrender my turn"
        unsure = self.is_over(at) or (self.is_only_spoken_of(at) and not is_weapon)
        if unsure or not (sure or self.is_a_name(at)):
            plain = fold(name) in vocabulary.ORDINARY or is_weapon
            self.plan.hints.append(Step(actions=token.names, firm=not token.weak, ordinary=plain))
            return
        if self.steps and set(step.actions) & set(token.names) and not self._slot:
            return
        if step.actions == ("Unarmed Strike",) and is_weapon and not step.is_aimed:
            step.actions = ()
        fits = self._suits(step.verb or "attack", Step(actions=token.names))
        if not self.steps or step.actions or self._slot or not fits:
            step = self._new_step()
            used = self.governor(at).key.startswith(("us", "with")) or bool(step.slot)
            step.firm = used or not (is_weapon and self[at - 1].role is Role.DET)
        step.actions, step.strange, self._moving = self._likeliest(at), False, False
        self._take_choice_before(at)
        step.ordinary = not (sure or self.governor(at).key.startswith("cast"))
        light = any(a.name == name and Tag.OFF_HAND in a.tags for a in self.lexicon.held)
        if light and self.is_paired(at) and self.me.sheet.attacks == 1:
            self.steps.append(Step(actions=token.names, slot="offhand", span=step.span))

    def _take_choice_before(self, at: int) -> None:
        """As the type is in "lightning orb"."""
        word, action = self[at - 1], self.lexicon.action(self[at].names[0])
        if (
            word.key in DAMAGE_TYPES
            and action
            and (chosen := self.lexicon.choice(action, word.key))
        ):
            self.plan.using.append(chosen)

    def _says_where(self, at: int) -> bool:
        after = self[at + 1]
        leads = after.role in (Role.WAY, Role.MOVE, Role.NUMBER, Role.SQUARE)
        leads |= after.key in COMPASS or after.key in _ALONG
        return leads and self.governor(at).role is not Role.CAST

    def _likeliest(self, at: int) -> tuple[str, ...]:
        """Of the spells that a word fits, "two rays" are those of the one that has several."""
        token, actions = self[at], filter(None, map(self.lexicon.action, self[at].names))
        repeating = tuple(action.called for action in actions if Tag.REPEATS in action.tags)
        return repeating if repeating and token.ending == "s" else token.names

    def _option(self, at: int, token: Token) -> None:
        if (token.weak and not self.is_a_name(at)) or token.names[0] in self.plan.using:
            return
        self.plan.using.append(token.names[0])
        self.plan.doubtful |= len(token.names) > 1 or self.is_only_spoken_of(at)
        offered_by = self.lexicon.action(token.value)
        if offered_by and offered_by.aim is Aim.SELF and not (self.steps or self.plan.steps):
            self.going = None
            self._new_step().actions = (token.value,)
        elif (
            not self.steps and not token.value and (self.is_aimed(at) or self.has_an_object(at))
        ):  # "smite the orc"
            action_follows = any(t.role is Role.ACTION for t in self.tokens[at:])
            self._new_step().verb = "" if action_follows else "attack"

    def _way(self, at: int, token: Token) -> None:
        going, before = self.going, self[at - 1]
        drawn = token.key == "closer" and before.role in (Role.PRONOUN, Role.REFERENCE)
        drawn |= token.key == "away" and before.role is Role.CAST
        drawn |= token.key == "backup" and at > 1 and before.role in (Role.PRONOUN, Role.REFERENCE)
        drawn |= (
            token.key.startswith("stand") and token.value == "stand" and self._is_upright(token)
        )
        if before.role is Role.DET or drawn or self.is_over(at):
            return
        if token.key in _AWAY and self.steps and (self.step.verb or self.step.actions != ("Dash",)):
            return  # "shove it away", "hacks away"
        adverb = token.key == "away" and before.role in UNREAD and self[at + 1].key != "from"
        if adverb and going is None:  # "wipes the blood away"
            return
        if token.key.startswith("kit") and not (self.steps or self.plan.steps):
            self._new_step().verb = "shoot"  # to kite is to do that too
        if going is None or going.whole or going.square:
            going = self.going = Going(token.value, after=len(self.plan.steps) + len(self.steps))
        elif going.way == "to" or token.value.startswith("back"):
            going.way = token.value
        going.whole = token.role is Role.MOVE
        self._doubt(token.value == "to" and self[at + 1].role is Role.PRONOUN)  # "shift it east"
        if token.key == "run" and len(self.clause.content) == 1 and self.plan.steps:  # "and run"
            going.way = "away from"
        self._moving = not going.whole

    def _is_upright(self, stand: Token) -> bool:
        """Then to "stand" somewhere is only to be there."""
        return stand.key != "standup" and not has(self.me, "prone")

    def _pronoun(self, at: int, token: Token) -> None:
        """To step "behind him" is to go to whoever was named last."""
        going, mentions = self.going, self.plan.mentions
        free = going and self._moving and not (going.square or going.whom) and going.way == "to"
        if going and free and mentions and self[at - 1].value == "near":
            going.whom = [mentions[-1][1]]

    def _reference(self, at: int, token: Token) -> None:
        found, before = token.reference, self[at - 1]
        assert found is not None
        is_subject = token is self.clause.content[0] and token.key not in ("me", "myself")
        if is_me(token, self.me) and (token.ending == "'s" or is_subject):
            return
        if token.weak and before.role in UNREAD:
            return
        self.plan.mentions.append((token.start, found))
        prep = before.value if before.role is Role.PREP else ""
        shared = self[at - 2].role is Role.NUMBER or self[at - 2].key in {*vocabulary.SHOTS, "each"}
        prep = "at" if before.key == "for" and shared else prep  # "one arrow for the wolf"
        friend = all(c.side == self.me.side for c in found.pool) and not is_me(token, self.me)
        if prep == "near" and friend and self.step.actions in _SHELTERING:  # "hide behind Bo"
            self.going, self._moving = Going("toward", after=len(self.plan.steps)), True
        if before.role is Role.WAY and self[at + 1].key == "through":  # "runs him through"
            self.going = None
            self._new_step().verb = "melee"
        elif (
            before.role is Role.WAY
            and before.value == "to"
            and not before.key.endswith(("to", "for"))
        ):
            self.plan.doubtful |= any(c.side != self.me.side for c in found.pool) and not is_me(
                token, self.me
            )
        if self._moving and self.going and not self.going.square and prep not in ("for", "with"):
            passed = before.key in ("over", "across", "through", "under") or (
                before.key == "go" and all(c.side == self.me.side for c in found.pool)
            )
            self.going.whom += [found] * (not passed)
            self.going.way = _turned(self.going.way, before)
        elif token.ending == "'s" or prep in ("for", "with", "from", "near"):
            self.step.strange &= is_me(token, self.me) or self._is_mishandled(self.step)
            foe = found.named and any(c.side != self.me.side for c in found.pool)
            self.plan.strays += [found] * (foe and before.key == "for" and not token.ending)
        elif not (self._moving and self.going):
            self.step.targets.append(replace(found, share=self.share(at)))
            self.step.strange &= self._is_mishandled(self.step)

    def _is_mishandled(self, step: Step) -> bool:
        """Whether an unknown object spoils it though it has a target: "kick dirt at the orc"."""
        action = self.lexicon.action(step.actions[0]) if step.actions else None
        if action is None:
            return step.verb in _NEEDS_A_THING
        return action.source is Source.BASIC or action.name == "Unarmed Strike"

    def _square(self, at: int, token: Token) -> None:
        if self._moving and self.going:
            self.going.square, self.going.whom = token.value, []
        elif self[at - 1].value == "from":
            self.going = Going("to", square=token.value)
        else:
            self.step.square, self.step.strange = token.value, False

    def _number(self, at: int, token: Token) -> None:
        number, unit = int(token.value), self[at + 1]
        if upright := self._rise_or_fall(at):
            self._go(f"{upright} {number}")
        elif (
            unit.key in vocabulary.FEET
            or unit.key in vocabulary.SQUARES
            or (self._moving and not COMPASS.keys().isdisjoint((unit.key, self[at - 1].key)))
        ):
            self._pace(at, number // (_FEET_A_SQUARE if unit.key in vocabulary.FEET else 1))
        elif self[at - 1].key == "at" and unit.key not in vocabulary.POINTS and self._is_a_spell():
            self.plan.fields["level"] = number
        elif unit.value == "charges":
            self.plan.charges = number
        elif (
            unit.key not in vocabulary.SHOTS and not self.is_aimed(at)
        ) or unit.key in vocabulary.POINTS:
            named = any(t.role is Role.ACTION for t in self.tokens[at + 1 : at + 3])
            counts = named and unit.role is not Role.PREP  # "three rays", and not "20 with it"
            self.step.amount = 0 if counts and unit.key not in vocabulary.POINTS else number

    def _is_a_spell(self) -> bool:
        action = self.lexicon.action(self.step.actions[0]) if self.step.actions else None
        return action is not None and action.level > 0

    def _go(self, words: str) -> None:
        """A move as /declare takes it. One that it does not take is the GM's."""
        try:
            move = read_move(self.lexicon.scene, self.lexicon.actor, self.me, words)
        except Refusal:
            move = None
        self.lacks |= move is None or move.square is not None
        self.going, self._moving = Going(words, whole=True), False

    def _rise_or_fall(self, at: int) -> str:
        """To go "up" is to go north, except for one that flies or says only "up 30"."""
        keys = [token.key for token in self.tokens[max(at - 2, 0) : at + 3]]
        way = next((key for key in keys if key in ("up", "down")), "")
        earlier = (self.lexicon.action(name) for step in self.plan.steps for name in step.actions)
        aloft = (
            flight.can_fly(self.lexicon.scene, self.me)
            or self.me.height
            or any(key.startswith(("fly", "flie")) for key in keys)
            or any(flight.gives_flight(self.me, action) for action in earlier if action)
        )
        in_feet = self[at + 1].key in vocabulary.FEET or self[at + 1] is NOTHING
        return way if in_feet and not self.steps and (aloft or self[0].key == way) else ""

    def _pace(self, at: int, squares: int) -> None:
        """So far in some direction, which may come before or after it."""
        around = (*self.tokens[at + 1 :], *reversed(self.tokens[:at]))
        keys = [token.key for token in around if token.key in COMPASS][:2]
        here, grid = self.me.space, self.lexicon.scene.grid
        if self.going is not None and not keys:
            return
        if not keys or here is None or grid is None:
            self.is_stunt |= self._moving
            return
        diagonal = "".join(keys) in COMPASS
        across, down = COMPASS["".join(keys) if diagonal else keys[0]]
        x, y = here.x + across * squares, here.y + down * squares
        if not (0 <= x < grid.width and 0 <= y < grid.height):
            far = f"{self[at].value} {self[at + 1].key} {keys[0]}"
            raise Refusal(f"From {here.name}, {far} is off the map. Name a square.")
        self._taken |= {n for n, t in enumerate(self.tokens) if t.key in keys or n == at + 1}
        self.step.strange = False
        if self.going is None and self.steps:
            self.step.square = Space(x, y).name
        else:
            self.going = self.going or Going("to", after=len(self.plan.steps))
            self.going.square = Space(x, y).name

    def _ordinal(self, at: int, token: Token) -> None:
        after = self[at + 1]
        casts = self.me.sheet.spellcasting or self.lexicon.items
        named = after.value == "level" or after.key == "slot"
        bare = after is NOTHING or after.role is Role.PREP
        figure = token.key[0].isdigit() and (self[at - 1].role is not Role.DET)
        if named or (casts and bare and (figure or self[at - 1].key in ("at", "to"))):
            self.plan.fields["level"] = int(token.value)

    def _counted(self, at: int, token: Token) -> None:
        after = self[at + 1]
        number = int(after.value) if after.role is Role.NUMBER else None
        if token.value == "parry":
            kept = (int(t.value) for t in self.tokens[:at] if t.role is Role.NUMBER)
            self.plan.doubtful |= token.key == "parries" and self.narrated
            self.plan.fields["parry"] = number or next(kept, 1)
            self.steps[:] = [step for step in self.steps if step.is_aimed or step.actions]
        elif token.value == "level" and number is not None:
            self.plan.fields["level"] = min(number, _HIGHEST_LEVEL + 1)
        elif token.value == "charges" and self[at - 1].role is not Role.NUMBER:
            self._verb(at, replace(token, role=Role.VERB, value="melee"))
        if number is not None and token.value != "charges":
            self._taken.add(at + 1)

    def _field(self, at: int, token: Token) -> None:
        name, _, value = token.value.partition(" ")
        if name == "flanking" and not self.steps and self.going is None and self.is_aimed(at):
            self._new_step().verb = "melee"
        if name == "level":
            self.plan.fields[name] = int(value)
        elif name != "flanking" or self.lexicon.scene.grid is None:
            self.plan.fields[name] = value or True

    def _manner(self, at: int, token: Token) -> None:
        before = self[at - 1]
        given = before.role is Role.REFERENCE and self.governor(at - 1).value == "feed"
        stray = token.key in ("only", "alive") and (
            before.role not in (Role.REFERENCE, Role.PRONOUN) and self[at + 1].role not in PLACES
        )
        stray |= any(t.key.startswith("keep") for t in self.tokens[:at]) and not self.steps
        if token.key == "knockout" and not self.steps:
            self._new_step().verb = "attack"
        if not (given or stray or before.key in ("for", "get", "gain", "give", "take")):
            self.plan.using.append(token.value)

    def _modifier(self, _: int, token: Token) -> None:
        """Players often recite the bonus that the bot adds anyway."""
        own = {
            f"{action.attack_bonus:+} to hit" for action in self.lexicon.held if action.attack_bonus
        }
        if token.value.lower() not in own:
            self.plan.using.append(token.value)
            self.plan.doubtful = True

    def _name_slot(self, at: int, token: Token) -> None:
        """It may lead its deed or follow it: "off-hand dagger", "dagger in my off hand"."""
        leads = any(t.role in (Role.VERB, Role.ACTION) for t in self.tokens[at + 1 :])
        if self.steps and (not leads or token.key.startswith("as")):
            self.step.slot = token.value
        elif leads or token.value == "bonus":
            self._slot = token.value
        else:
            self._slot = token.value
            self._new_step().verb = "attack"

    def _unknown(self, at: int, token: Token) -> None:
        """It matters where a target, a weapon or a place would stand."""
        governor, step, before = self.governor(at), self.step, self[at - 1]
        owners = self.tokens[max(at - 3, 0) : at]
        if token.key in _KNOWN_NOUNS or any(t.ending == "'s" for t in owners):
            return
        own = any(t.value == "my" for t in owners[-2:])
        if own and governor.value == "from" and step.actions:  # "a potion from my belt"
            return
        a_thing = before.role is Role.DET and not self.narrated
        if self._moving and self.going and not (self.going.square or self.going.whom):
            self.is_stunt |= a_thing and not own and governor.role in (Role.PREP, Role.WAY)
        elif not self.steps or (self.narrated and before.role is Role.ACTION):
            return
        elif governor.value == "with":
            self._doubt(a_thing and (step.ordinary or (not step.actions and step.verb in BLOWS)))
        elif step.is_aimed:  # "shove it into the pit"
            self._doubt(a_thing and step.actions in _SHOVES and governor.role is not Role.REFERENCE)
        elif governor.role in HEADS or governor.value in ("at", "from", "near"):
            step.strange |= not (own and self.narrated and step.verb not in _NEEDS_A_THING)
            is_noun = before.role is Role.DET or (
                before.role is Role.VERB and self[at + 1] is NOTHING
            )
            step.unknown = token.key if is_noun and not self.is_possessive(at) else step.unknown
            says_more = before is governor and token.key.endswith("s")  # "fire stops trolls"
            self.plan.doubtful |= says_more and not (self.narrated or self.clause.subject)

    def _doubt(self, is_strange: bool) -> None:
        self.plan.doubtful |= is_strange
        self.plan.attempted |= is_strange

    def _stunt(self, at: int, token: Token) -> None:
        if token.key in ("lighta", "lightmy") and self[at + 1].key == "torch":
            raise Refusal(
                f"{self.me.name} carries no torch. In the dark, the order panel offers one. "
                "Or use /item add."
            )
        gesture = self[at + 1].value == "my" or token.ending == "ing"
        a_thing = self[at - 1].role is Role.DET and self.governor(at).role is not Role.FILLER
        if a_thing:
            self._unknown(at, token)
            self.is_stunt |= not self.narrated and not self.steps
        elif not (gesture and self.narrated) and not _is_plainly_done(token, self.tokens[at:]):
            self.is_stunt = True
            if (part := self.lexicon.parts.get(token.key)) and part.role is Role.ACTION:
                self.plan.hints.append(Step(actions=part.names, strange=True))  # Calm Emotions?
            by_spell = any(t.role is Role.ACTION and " " in t.names[0] for t in self.tokens[at:])
            self.lacks |= not (self.steps or (by_spell and self[at + 1].role is Role.REFERENCE))

    def _lacked(self, at: int, token: Token) -> None:
        governor = self.governor(at)
        used = governor.role in (Role.CAST, Role.VERB) or governor.value == "with"
        if not (
            used or self.is_aimed(at) or (not token.weak and not self.narrated and not self.steps)
        ):
            self._unknown(at, token)
            return
        if token.weak and self.narrated and not governor.key.startswith("cast"):
            return
        self.lacks = True
        if token.value == "gear" and token.names:  # it has a plain one
            self.plan.hints.append(Step(actions=token.names))
        if token.value == "spell" and self.me.character is not None and self.me.sheet.spellcasting:
            self.plan.remarks.append(
                f"If you meant the spell {token.names[0]}, first add it with /character spell."
            )

    def _settle_shove(self) -> None:
        """To shove away is to Push, to push over is to Shove, and to knock out is neither."""
        keys = {token.key for token in self.tokens}
        for step in self.steps:
            wanted = "Pushing" if step.actions == ("Push",) else "Trip"
            maneuver = next((r for r in self.lexicon.riders if r.startswith(wanted)), "")
            if step.actions in _SHOVES and maneuver and keys & {"maneuver", "superioritydie"}:
                step.actions, step.verb = (), "attack"
                self.plan.using.append(maneuver)
            elif (
                step.actions == ("Shove",)
                and "out" in keys
                and any(k.startswith("knock") for k in keys)
            ):
                step.actions, step.verb = (), "attack"
                self.plan.using.append("nonlethal")
            elif step.actions in _SHOVES and keys & (_AWAY | _DOWN):
                step.actions = ("Shove",) if keys & _DOWN else ("Push",)
            elif step.actions == ("Shove",) and self._knocks_a_part():
                step.actions, step.verb = (), "melee"

    def _knocks_a_part(self) -> bool:
        """To "knock his teeth in" is only to hit him."""
        pairs = pairwise(self.tokens)
        return any(a.key in ("knock", "knocks") and b.value == "my" for a, b in pairs)

    def _require_a_level(self) -> None:
        """What "my biggest smite" costs is not for the bot to guess."""
        for word, thing in pairwise(self.tokens):
            scales = thing.role is Role.OPTION or thing.value == "level" or thing.key == "slot"
            if word.key in _UTMOST and scales:
                raise Refusal("Say which level, as in “at level 3”.")
