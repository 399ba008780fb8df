"""Cutting tokens into clauses, and telling those that are meant from those that are not."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from rules.model import Creature
from rules.rounds.orders.plain_words.tokens import HEADS, PLACES, UNREAD, Role, Token
from rules.rounds.orders.plain_words.vocabulary import phrases

_JOINS = (
    *(Role.STOP, Role.COMMA, Role.AND, Role.THEN, Role.AFTER, Role.BUT, Role.OR, Role.ELSE),
    *(Role.IF, Role.NOT, Role.FIX),
)
_SLIGHT = (Role.TIMES, Role.FILLER, Role.CHAT, Role.ALSO, Role.AGAIN)
_BINDS_ITS_VERB = (Role.SELF, Role.NOT, Role.BE, Role.DET, Role.PREP, Role.CAST, Role.VERB)
_HELPERS = phrases("can, to, get, gets, will, would, have to, need to, want, going to, gonna")
_DENYING_HELPERS = phrases("can't, cannot, won't, will not, doesn't, didn't, isn't")
_ASKING = phrases("how, what, what's, where, where's, who, who's, whose, which, why, how's")
_INVERTED = phrases("is, are, am, was, does, did, can, could, should, has, may, do, will, would")
_MODALS = phrases("would, could, should, might, does, did, can, works, costs, deals, seems")
_SUBJECTS = phrases("i, we, you, it, that, he, she, they, there, my, anyone, everyone")
_RECEIVES = phrases("get, gets, takes, eats, first, next, too, again, instead, please, pls")
_RECEIVES |= phrases("once, twice")
_ARRIVALS = phrases(
    "comes, moves, enters, approaches, gets, attacks, tries, casts, appears, steps, walks, opens",
    "charges, shows, pokes, runs, rounds, come, enter, approach, move, appear",
)
_ROUND_A_GOODBYE = (Role.SELF, Role.CHAT)
_GOODBYES = {
    must + leave
    for must in phrases("gotta, got to, have to, need to, must, better")
    for leave in phrases("dash, run, fly, bail, scram, sprint, step away, head off, head out")
}


class Mood(Enum):
    MEANT = auto()
    DENIED = auto()
    CONDITION = auto()
    QUESTION = auto()
    IDLE = auto()  # a remark, a wish, or what someone else does


@dataclass
class Clause:
    leads: list[Token] = field(default_factory=list)  # the words and marks that join it on
    tokens: list[Token] = field(default_factory=list)
    sentence: int = 0
    mood: Mood = Mood.MEANT
    subject: str = ""  # "first" or "third" person if it is the creature, or else "other"

    def led_by(self, *roles: Role) -> bool:
        return any(lead.role in roles for lead in self.leads)

    def has(self, *roles: Role) -> bool:
        return any(token.role in roles for token in self.tokens)

    @property
    def content(self) -> list[Token]:
        return [token for token in self.tokens if token.role not in _SLIGHT]

    @property
    def span(self) -> tuple[int, int]:
        """With any "if" or "not" that leads it."""
        turning = [t for t in self.leads if t.role in (Role.IF, Role.NOT, Role.ELSE, Role.OR)]
        return (turning or self.tokens)[0].start, self.tokens[-1].end


def clauses_of(tokens: list[Token], me: Creature) -> list[Clause]:
    clauses = [Clause()]
    for at, token in enumerate(tokens):
        clause = clauses[-1]
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        if (role := _role_here(clause, tokens[at:])) is not token.role:
            token = replace(token, role=role)
        if token.role in _JOINS and not _stays_inside(clause, token, me):
            if clause.tokens:
                clauses.append(Clause(sentence=clause.sentence))
            clauses[-1].leads.append(_as_joint(token, following))
            clauses[-1].sentence += token.role is Role.STOP
        elif _begins_another(clause, token, me):
            clauses.append(Clause(tokens=[token], sentence=clause.sentence))
        else:
            clause.tokens.append(token)
    for clause in clauses:
        if _is_a_goodbye(clause, tokens):
            clause.tokens = [replace(token, role=Role.CHAT) for token in clause.tokens]
    asked = _questions(clauses)
    clauses = [each for clause in clauses if clause.tokens for each in _with_trigger(clause)]
    for before, clause in zip([Clause(), *clauses], clauses, strict=False):
        clause.subject = _subject(clause, before, me)
        clause.mood = Mood.QUESTION if clause.sentence in asked else _mood(clause, before)
        if _is_addressed(clause, before, me):
            clause.subject, clause.mood, before.mood = "other", Mood.IDLE, Mood.IDLE
    return clauses


def is_narrated(clauses: list[Clause]) -> bool:
    """Whether it is told in the third person: by name, or by "her blade" with no "my" or "I"."""
    keys = [token.key for clause in clauses for token in clause.tokens]
    persons = {clause.subject for clause in clauses}
    owned = any(key in ("his", "her") for key in keys[:3]) and "my" not in keys
    return "third" in persons or (owned and "first" not in persons)


def is_me(token: Token, me: Creature) -> bool:
    return bool(token.reference and [c.id for c in token.reference.pool] == [me.id])


def _is_a_goodbye(clause: Clause, message: list[Token]) -> bool:
    """As "gotta dash" is, among words that are not of the game."""
    if "".join(t.key for t in clause.tokens if t.role not in _ROUND_A_GOODBYE) not in _GOODBYES:
        return False
    roles = {token.role for token in message if token not in clause.content}
    return not roles.isdisjoint((Role.CHAT, Role.WORD)) and roles.isdisjoint(PLACES)


def _role_here(clause: Clause, rest: list[Token]) -> Role:
    """Of the first of these, which may depend on its neighbours."""
    token, following = rest[0], rest[1] if rest[1:] else None
    if token.role is Role.NOT and token.key.startswith("hold") and _is_until(rest):
        return Role.READY
    if token.key == "hold" and following and following.role is Role.ACTION:
        return Role.READY if not following.weak or _is_until(rest) else token.role
    if token.key == "once" and (following is None or following.role in _JOINS):
        return Role.FILLER  # a count, and no condition
    return Role.NOT if token.key == "but" and _leaves_one_out(clause, following) else token.role


def _leaves_one_out(clause: Clause, following: Token | None) -> bool:
    """As the "but" does in "anything but the wolf"."""
    among = clause.tokens[-1].reference if clause.tokens else None
    return bool(among and among.many != "one" and following and following.reference)


def _is_until(tokens: list[Token]) -> bool:
    """To "hold my bow until" something is to ready it, and not to do without it."""
    joint = next((token for token in tokens[1:] if token.role in _JOINS), None)
    return joint is not None and joint.role is Role.IF and joint.value in ("until", "when")


def _as_joint(token: Token, following: Token | None) -> Token:
    """A "no" that stands alone takes back what went before."""
    alone = following is None or following.role in (Role.COMMA, Role.STOP, Role.FIX)
    if token.key == "no" and alone:
        return Token(Role.FIX, token.key, token.start, token.end)
    return token


def _stays_inside(clause: Clause, token: Token, me: Creature) -> bool:
    """The "can't" of "if I can't", and of "the ogre can't see me"."""
    last = clause.tokens[-1] if clause.tokens else None
    if token.role is not Role.NOT:
        return token.role is Role.BUT and last is not None and last.role is Role.BE  # "is so slow"
    of_another = last is not None and last.role is Role.REFERENCE and not is_me(last, me)
    alone = of_another and len(clause.content) == 1 and token.key in _DENYING_HELPERS
    return clause.led_by(Role.IF) or alone


def _begins_another(clause: Clause, token: Token, me: Creature) -> bool:
    """With no mark between them: "if it moves I stab it", "no smite just attack"."""
    content = clause.content
    if not content:
        return False
    last = clause.tokens[-1]
    if token.role is Role.SELF:
        asks = last.key in _INVERTED and (last is clause.tokens[0] or content[0].key in _ASKING)
        return not (asks or clause.has(Role.MUSING)) and last.role not in (Role.BE, Role.SELF)
    if not clause.led_by(Role.IF, Role.NOT):
        return False
    if token.key == "just" or (is_me(token, me) and token.key not in ("me", "myself")):
        return last.role not in (Role.PREP, Role.VERB) and token.ending != "'s"
    free = (last.role not in _BINDS_ITS_VERB or last.ending == "s") and last.key not in _HELPERS
    free &= token.key not in ("closer", "away")
    free &= last.role not in UNREAD or clause.led_by(Role.IF)
    said = len(clause.tokens) > 1 or last.role in UNREAD or clause.led_by(Role.NOT)
    return token.role in HEADS and not token.ending and free and said


def _questions(clauses: list[Clause]) -> set[int]:
    """The sentences that ask. One that only ends in a question may begin with an order."""
    asked, opened = set(), set()
    for clause, following in zip(clauses, [*clauses[1:], Clause()], strict=True):
        if not clause.tokens:
            continue
        words = [token for token in clause.tokens if token.role is not Role.CHAT][:2]
        first, second = (*(token.key for token in words), "", "")[:2]
        marked = any(t.role is Role.STOP and "?" in t.value for t in following.leads)
        inverted = first in _INVERTED and (
            second in _SUBJECTS or (first not in ("do", "will", "would", "can") and bool(second))
        )
        opens = first in _ASKING or first.startswith("which") or inverted
        if opens and not clause.led_by(Role.IF, Role.NOT):
            if clause.sentence not in opened:
                asked.add(clause.sentence)
            elif marked:
                clause.sentence = -1
                asked.add(-1)
        elif marked and (clause.sentence not in opened or clause.led_by(Role.OR)):
            asked.add(clause.sentence)
        elif marked and clause.sentence not in asked:
            clause.sentence = -1
            asked.add(-1)
        if clause.content:
            opened.add(clause.sentence)
    return asked


def _with_trigger(clause: Clause) -> list[Clause]:
    """To attack "whoever comes near" is to wait until someone does."""
    for at, token in enumerate(clause.tokens[1:], 1):
        rest = [t for t in clause.tokens[at + 1 :] if t.key not in ("that", "who", "which", "to")]
        vague = token.reference and (len(token.reference.pool) > 1)
        if vague and rest and rest[0].key in _ARRIVALS and not clause.led_by(Role.IF):
            when = Token(Role.IF, "when", token.start, token.start, "when")
            skipped = clause.tokens.index(rest[0])
            return [
                Clause(clause.leads, clause.tokens[:at], clause.sentence),
                Clause([when], [token, *clause.tokens[skipped:]], clause.sentence),
            ]
    return [clause]


def _subject(clause: Clause, before: Clause, me: Creature) -> str:
    first = next(iter(clause.content), None)
    if first is None:
        return ""
    if first.role is Role.SELF:
        return first.value
    rest = clause.tokens[clause.tokens.index(first) + 1 :]
    if clause.tokens[0].key in ("get", "make") and first.role is Role.REFERENCE:
        return ""  # "get Bo on his feet"
    if first.role is Role.REFERENCE and first.ending != "'s" and first.key not in ("me", "myself"):
        described = first.reference and not first.reference.named and first.reference.tests
        if is_me(first, me) or (
            described and first.reference and me in first.reference.fitting(me, False)
        ):
            return "third"
        terse = (
            len(rest) == 1 and rest[0].role is Role.WORD and not rest[0].key.endswith(("s", "d"))
        )
        return "other" if rest and not terse and _is_said_of(first, rest[0]) else ""
    if first.role is Role.PRONOUN and rest and rest[0].role in (Role.VERB, Role.BE):
        return "other"  # "and have it attack"
    if first.ending in ("s", "ed") and first.role is not Role.ACTION:
        carried = before.subject == "other" and before.sentence == clause.sentence
        return "other" if carried else "third"
    return ""


def _is_addressed(clause: Clause, before: Clause, me: Creature) -> bool:
    """To a friend: "Bo, hit the ogre"."""
    called = before.content[0].reference if len(before.content) == 1 else None
    if called is None or before.leads or not clause.led_by(Role.COMMA) or clause.subject:
        return False
    friend = all(c.side == me.side and c.id != me.id for c in called.pool)
    return (
        friend
        and (clause.has(Role.WAY, Role.REFERENCE) or clause.tokens[0].key == "attack")
        and clause.has(*HEADS)
    )


def _is_said_of(subject: Token, verb: Token) -> bool:
    """Whether a name is followed by what it does, and not by what is done to it."""
    assert subject.reference is not None
    if not subject.reference.named and subject.key.startswith(("some", "any")):
        return True
    if verb.key in _RECEIVES:
        return False
    inflected = verb.role is Role.ACTION and verb.ending in ("s", "ed")
    does = verb.role in (Role.VERB, Role.WAY, Role.MOVE, Role.CAST, Role.BE, Role.NOT, *UNREAD)
    return inflected or does or verb.role is Role.FILLER


def _mood(clause: Clause, before: Clause) -> Mood:
    if clause.led_by(Role.IF):
        return Mood.CONDITION
    if clause.has(Role.MUSING) or clause.subject == "other" or _is_remark(clause):
        return Mood.IDLE
    if any(lead.key in ("because", "since", "cos", "cuz") for lead in clause.leads):
        return Mood.IDLE
    goes_on = clause.led_by(Role.OR) and before.mood is Mood.DENIED
    return Mood.DENIED if clause.led_by(Role.NOT) or goes_on else Mood.MEANT


def _is_remark(clause: Clause) -> bool:
    """It says how things are: "fireball is such a good spell", but not "Ana is attacking"."""
    keys, first = [token.key for token in clause.tokens], clause.tokens[0]
    if (
        first.role is Role.ACTION or first.key in ("that", "it", "this")
    ) and not _MODALS.isdisjoint(keys[1:2]):  # "fireball would hit Ana"
        return True
    if first.role is Role.ACTION and first.ending == "s" and keys[1:2] in (["a"], ["so"]):
        return True  # "sleep's a good spell"
    if first.key in ("im", "iam") and not clause.has(*HEADS, Role.READY, Role.STUNT):
        return not any(key.endswith("ing") or key in _HELPERS for key in keys)
    at = next((n for n, token in enumerate(clause.tokens) if token.role is Role.BE), None)
    if at is None or clause.has(Role.READY):
        return False
    before = [t for t in clause.tokens[:at] if t.role not in (*_SLIGHT, Role.DET, Role.SLOT)]
    after = clause.tokens[at + 1 : at + 2]
    done = any(token.role in HEADS for token in before) and any(t.reference for t in before[1:])
    if done or any(token.role is Role.STUNT for token in before):
        return False  # the order was whole before it
    if any(token.role is Role.CAST for token in after):  # "Vex has cast"
        return False
    doing = any(
        t.key in ("goingto", "gonna") or (t.ending == "ing" and t.role in HEADS) for t in after
    )
    named = not before and "action" in "".join(keys[:at])  # "my action is dodge"
    return not (doing or named or (before and before[-1].key == "target"))
