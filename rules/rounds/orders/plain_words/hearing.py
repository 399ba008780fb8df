"""What one message comes to: an order, a choice of orders, an answer, or nothing."""

import re
from dataclasses import replace

from rules.mechanics.scene import Scene
from rules.model import Actor, Creature, Draft, evolve
from rules.names import fold
from rules.rounds.orders.plain_words import amending, answering, vocabulary
from rules.rounds.orders.plain_words.clauses import Clause, Mood, clauses_of
from rules.rounds.orders.plain_words.drafting import candidates
from rules.rounds.orders.plain_words.flavour import flavour_of
from rules.rounds.orders.plain_words.heard import Gist, Heard, Part, Reading
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.parsing import parse
from rules.rounds.orders.plain_words.plans import Plan, Step
from rules.rounds.orders.plain_words.referring import join_references
from rules.rounds.orders.plain_words.tokenising import tokenise
from rules.rounds.orders.plain_words.tokens import HEADS, UNREAD, Role, Token
from rules.rounds.orders.plain_words.voices import set_apart
from rules.rounds.orders.plain_words.weighing import Weighed, weigh

_POLITE = vocabulary.phrases(
    "ok, okay, please, pls, actually, oh, sorry, wait, no, just, uh, hmm, i, ill"
)
_MOST_ASIDES = 4
_ONLY_TALK = vocabulary.phrases("help, ready, nothing, hm")
_HESITATION = vocabulary.phrases("wait, wait wait, no wait, wait no, oh wait, hold, stay")


def _whole_message(words: str) -> Gist | None:
    keys = [fold(word) for word in words.split()]
    for trimmed in (keys, [key for key in keys if key not in _POLITE and key.isalnum()]):
        if "".join(trimmed) in vocabulary.REPEAT:
            return Gist.REPEAT
        if "".join(trimmed) in vocabulary.WITHDRAW:
            return Gist.WITHDRAW
    return None


def hear(scene: Scene, actor: Actor, creatures: list[Creature], part: Part) -> Heard:
    """The words are read for the first of the creatures."""
    if gist := _whole_message(part.predicate):
        return Heard(gist)
    return _Listener(Lexicon(scene, actor, creatures[0]), part, len(creatures) > 1).hear()


class _Listener:
    def __init__(self, lexicon: Lexicon, part: Part, for_group: bool) -> None:
        self.lexicon, self.part, self.for_group = lexicon, part, for_group
        self.me = lexicon.creature
        self.voices = set_apart(part.words, lexicon.is_name)
        order = self.me.order
        is_free_text = order is not None and order.draft == Draft(note=order.draft.note)
        self.standing = None if is_free_text else order

    def hear(self) -> Heard:
        whole, voices = fold(self.part.words), self.voices
        if whole in _ONLY_TALK or (whole in _HESITATION and self.standing):
            return Heard(Gist.CHATTER)
        text = voices.with_asides(list(filter(self._is_an_order, voices.asides[:_MOST_ASIDES])))
        clauses = self._clauses(text)
        narrated = any(clause.subject == "third" for clause in clauses)
        flavour = flavour_of(voices, clauses, narrated)
        plan = self._plan(text, clauses, narrated)
        if not _is_definite(plan) and voices.asides:  # the order may be in them after all
            fuller = voices.with_asides(voices.asides)
            other = self._plan(fuller, self._clauses(fuller), narrated)
            text, plan = (fuller, other) if _is_definite(other) else (text, plan)
        plan.mentions[:0] = [(-1, t.reference) for t in self._spoken() if t.reference]
        if any(clause.mood is Mood.QUESTION for clause in clauses) and not _is_definite(plan):
            return self._question(text, clauses)
        heard = self._order(text, self._amended(plan, clauses), clauses, flavour)
        heard.remarks = list(dict.fromkeys(plan.remarks))
        return heard

    def _tokens(self, text: str) -> list[Token]:
        return join_references(self.lexicon, tokenise(self.lexicon, text))

    def _clauses(self, text: str) -> list[Clause]:
        start, end = self.part.subject
        tokens = self._tokens(text[:start] + " " * (end - start) + text[end:])
        if end:
            at = sum(token.end <= start for token in tokens)
            told = any(
                token.ending or token.key.endswith(("s", "ed")) for token in tokens[at : at + 1]
            )
            tokens.insert(
                at, Token(Role.SELF, "", start, end, "third" if told or self.for_group else "first")
            )
        return clauses_of(tokens, self.me)

    def _spoken(self) -> list[Token]:
        """One who is called by name may be the "him" of what follows."""
        said = (self.voices.message[start:end] for start, end in self.voices.speech)
        return [t for t in self._tokens(" . ".join(said)) if t.reference and t.reference.named]

    def _is_an_order(self, span: tuple[int, int]) -> bool:
        """An aside that is nothing but the game's words: "(level 2)", "(no smite)"."""
        words = self.voices.message[slice(*span)]
        tokens = self._tokens(self.voices.with_asides([span])[: span[1]])
        tokens = [token for token in tokens if token.start >= span[0]]
        chatty = (*UNREAD, Role.CHAT, Role.BE, Role.MUSING, Role.MODIFIER)
        return not re.search(r"\?|would|could", words) and not any(
            token.role in chatty for token in tokens
        )

    def _plan(self, text: str, clauses: list[Clause], narrated: bool) -> Plan:
        """Each correction in the message is laid over what came before it."""
        thoughts: list[list[Clause]] = [[]]
        for clause in clauses:
            if clause.led_by(Role.FIX) and thoughts[-1]:
                thoughts.append([])
            thoughts[-1].append(clause)
        plan, *changes = (parse(self.lexicon, text, each, narrated) for each in thoughts)
        for change in changes:
            hesitates = [step.actions for step in plan.steps] == [("Wait",)]
            if not plan.says_something or (hesitates and change.says_something):
                change.attempted |= plan.attempted
                plan = change
            elif change.says_something or change.denied or change.rest:
                plan = amending.amend(self.lexicon, plan, change)
        plan.refers_back = any(clause.has(Role.PRONOUN) for clause in clauses)
        return plan

    def _amended(self, plan: Plan, clauses: list[Clause]) -> Plan:
        """With the standing order under it, if it is a change to that."""
        if self.standing is None or not (plan.says_something or plan.denied):
            return plan
        first = clauses[0]
        keys = {token.key for clause in clauses for token in clause.tokens}
        plan.adds |= first.led_by(Role.AND, Role.THEN, Role.AFTER) and not first.led_by(Role.FIX)
        plan.adds |= bool(plan.steps) and all(step.slot for step in plan.steps)
        plan.adds &= "instead" not in keys
        corrects = any(clause.led_by(Role.FIX) for clause in clauses) or first.led_by(Role.BUT)
        unaimed = bool(plan.steps) and not any(step.is_aimed for step in plan.steps)
        corrects |= not keys.isdisjoint(("instead", "same")) or (unaimed and plan.going is None)
        if not (plan.adds or corrects or amending.is_fragment(plan)):
            return plan
        plan.doubtful |= not (corrects or plan.adds) and any(
            c.has(Role.CHAT, Role.WORD) for c in clauses
        )
        return amending.amend(self.lexicon, amending.plan_of(self.lexicon, self.standing), plan)

    def _question(self, text: str, clauses: list[Clause]) -> Heard:
        tokens = [t for clause in clauses if clause.mood is Mood.QUESTION for t in clause.tokens]
        said = answering.answer(self.lexicon, text[tokens[0].start : tokens[-1].end], tokens)
        asked = [
            replace(c, mood=Mood.MEANT)
            for c in clauses
            if c.mood is Mood.QUESTION and c.has(*HEADS)
        ]
        wished = tokens[0].key in ("can", "could", "may") or tokens[0].role in (*HEADS, Role.SELF)
        plan = parse(self.lexicon, text, asked * wished, narrated=False)
        plan.doubtful, plan.rest = True, []
        readings = self._weigh(plan, "", "").readings if _is_definite(plan) else []
        return Heard(Gist.ANSWER if said else Gist.CHATTER, readings, said)

    def _weigh(self, plan: Plan, note: str, flavour: str) -> Weighed:
        found = candidates(self.lexicon, plan, note, self.for_group)
        told = [
            c._replace(draft=evolve(c.draft, flavour=flavour or c.draft.flavour)) for c in found
        ]
        weighed = weigh(self.lexicon, told)
        if self.for_group and weighed.refusal and not told[0].guessed:
            return Weighed([Reading(told[0].draft, "")], sure=True)  # others of them may be able to
        return weighed

    def _order(self, text: str, plan: Plan, clauses: list[Clause], flavour: str) -> Heard:
        note = "; ".join(" ".join(text[slice(*span)].split()) for span in sorted(set(plan.rest)))
        plan.doubtful |= self._is_thin(plan, clauses)
        weighed = self._weigh(plan, note, flavour) if plan.says_something else Weighed([])
        if weighed.refusal and not plan.doubtful:
            if halves := self._each_alone(plan, note, flavour):
                return Heard(Gist.CHOICE, halves, str(weighed.refusal))
            raise weighed.refusal
        if weighed.sure:
            return Heard(Gist.ORDER, weighed.readings)
        if weighed.readings and not plan.doubtful:
            return Heard(Gist.CHOICE, weighed.readings, weighed.harm)
        if _is_chatter(plan, clauses):
            return Heard(Gist.CHATTER, weighed.readings or self._said_with_order(flavour))
        return Heard(Gist.UNREAD, weighed.readings or self._guesses(plan, flavour))

    def _is_thin(self, plan: Plan, clauses: list[Clause]) -> bool:
        """Whether too little was read, beside what was not, for it to be taken for the order."""
        steps, me = plan.steps, self.me
        named = any(step.firm and (step.is_aimed or step.actions) for step in steps)
        if plan.rest and not named and not (plan.going and plan.going.square):
            return True
        if steps and all(step.is_bare for step in steps):
            friendly = any(
                c.side == me.side for s in steps for t in s.targets if t.named for c in t.pool
            )
            return friendly or any(
                c.has(Role.CHAT, *UNREAD) or c.mood is Mood.IDLE for c in clauses
            )
        if steps and not plan.when and not any(step.firm or step.is_aimed for step in steps):
            return not any(c.side != me.side for _, each in plan.mentions for c in each.pool)
        vague = not any(step.is_aimed for step in steps) and not (plan.going and plan.going.square)
        loose = any(c.has(Role.WORD) and not c.subject for c in clauses if c.has(*HEADS))
        return vague and loose and self.standing is not None and not plan.mentions

    def _each_alone(self, plan: Plan, note: str, flavour: str) -> list[Reading]:
        """Of deeds that cannot all be done, the orders that leave one out."""
        fewer = (
            replace(plan, steps=[step for step in plan.steps if step is not dropped])
            for dropped in reversed(plan.steps[:4] if len(plan.steps) > 1 else [])
        )
        return [
            reading for each in fewer for reading in self._weigh(each, note, flavour).readings[:1]
        ]

    def _said_with_order(self, flavour: str) -> list[Reading]:
        if self.standing is None or not self.voices.speech:
            return []
        return [Reading(evolve(self.standing.draft, flavour=flavour), "Say this as I act")]

    def _guesses(self, plan: Plan, flavour: str) -> list[Reading]:
        """An unknown verb with an enemy for its object is as likely as not an attack."""
        foes = [
            each
            for _, each in plan.mentions
            if each.named and each.pool[:1] and each.pool[0].side != self.me.side
        ]
        steps = [Step(actions=names) for names in plan.hints[:2]]
        steps += [Step("attack", targets=foes[-1:])] if foes else []
        guesses = (Plan([step], mentions=plan.mentions, doubtful=True) for step in steps)
        found = (each for guess in guesses for each in self._weigh(guess, "", flavour).readings[:2])
        return list({reading.words: reading for reading in found}.values())[:3]


def _is_definite(plan: Plan) -> bool:
    return plan.going is not None or any(step.firm and not step.is_bare for step in plan.steps)


def _is_chatter(plan: Plan, clauses: list[Clause]) -> bool:
    if plan.attempted:
        return False
    idle = (c.mood is Mood.IDLE or c.has(Role.CHAT) or c.led_by(Role.FIX) for c in clauses)
    return any(idle) or not any(clause.content for clause in clauses)
