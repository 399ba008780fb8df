"""What the words round a token say of it: whether "haste" is a spell, or "blow" a verb."""

from rules.model import Creature
from rules.rounds.orders.plain_words.clauses import Clause, is_me
from rules.rounds.orders.plain_words.tokens import PLACES, UNREAD, Role, Token
from rules.rounds.orders.plain_words.vocabulary import ORDINARY, SHOTS, phrases

NOTHING = Token(Role.STOP, "", 0, 0)
_MOST_SHARES = 11
_TRANSPARENT = (Role.DET, Role.COLOUR, Role.WORD, Role.NUMBER, Role.ORDINAL, Role.FILLER)
_INSTRUMENTS = phrases("blade, blades, steel, arrow, arrows, bolt, bolts, shots, blow, blows, club")
_COUNTED_BLOWS = phrases("arrow, arrows, shot, shots, swing, swings")
_SELDOM_INVOKES = phrases("take, takes, draw, draws, drop")
_DIRECTIONS = phrases("forward, in, out, past, behind, around, aside, away, back, left, right")
_IN_SPELL_NAMES = phrases("fire, bolt, blast, strike, blade, arrow, burn, bite, hammer")


class Context:
    def __init__(self, clause: Clause, me: Creature, narrated: bool) -> None:
        """`narrated` is whether the message is in the third person, where most words are colour."""
        self.clause, self.tokens, self.me, self.narrated = clause, clause.tokens, me, narrated

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else NOTHING

    def governor(self, at: int) -> Token:
        """The word that this one's phrase hangs on: "at" in "at the old rope"."""
        at -= 1
        while self[at].role in _TRANSPARENT or self[at].ending == "'s":
            at -= 1
        return self[at]

    def is_aimed(self, at: int) -> bool:
        """Whether a target follows at once."""
        skips = self[at + 1].role is Role.PREP and self[at + 1].value == "at"
        return self[at + 1 + skips].role in (*PLACES, Role.PRONOUN)

    def has_an_object(self, at: int) -> bool:
        """Whether something unknown follows, where a target would."""
        noun = next(
            (t for t in self.tokens[at + 1 :] if t.role not in (Role.DET, Role.PREP)), NOTHING
        )
        return noun.role is Role.WORD

    def is_possessive(self, at: int) -> bool:
        return self[at].key.endswith("s") and self[at + 1].role in UNREAD

    def is_over(self, at: int) -> bool:
        """A story may be told in the past tense, but "I shot it" is not an order."""
        return self[at].ending == "ed" and not self.narrated

    def is_a_name(self, at: int) -> bool:
        """As "haste" is in "haste Ana", and not in "in great haste" or "need sleep"."""
        token, before, after = self[at], self[at - 1], self[at + 1]
        governor = self.governor(at)
        invoked = governor.role in (Role.CAST, Role.VERB, Role.PRICE) or governor.value == "with"
        invoked &= governor.key not in _SELDOM_INVOKES and not (
            after.key == "of" and token.key in ORDINARY
        )
        a_thing = before.role is Role.DET and token.ending == "ing"  # "the blessing"
        if (
            a_thing
            or before.key in ("could", "might")
            or (before.ending == "'s" and not is_me(before, self.me))
        ):
            return False
        if self.is_aimed(at) or (after.key in ("action", "spell", "cantrip") and not token.weak):
            return True
        if after.key == "of" and self[at + 2].role is Role.OPTION and self[at + 2].value:
            return True  # "orb of acid"
        if token.weak:
            if token.ending and self.narrated and not invoked:
                return False  # "curses under his breath"
            free = (
                before.role not in UNREAD
                and before.key not in ("of", "in")
                and (invoked or before.role is not Role.DET)
            )
            return free and after.role not in UNREAD and after.key != "of"
        if before.value == "my":
            return invoked or (token.key != "shield" and (self.narrated or at == 1))
        if before.role is Role.DET and not invoked:  # "the silence", "a slow circle"
            return not self.narrated and after.role not in UNREAD
        described = before.role is Role.COLOUR and not self.clause.subject
        return invoked or not (before.role is Role.WORD or described or before.key == "in")

    def is_kept_up(self, at: int) -> bool:
        """To "keep Bless going" is not to cast it."""
        return (
            self[at - 1].key.startswith("keep")
            and self[at].ending != "ing"
            and not self.is_aimed(at)
        )

    def is_asked_of_another(self, at: int) -> bool:
        """As in "call on the orcs to surrender"."""
        other = self[at - 2].role is Role.REFERENCE and not is_me(self[at - 2], self.me)
        return other and self[at - 1].key == "to" and self[at - 3].key not in ("to", "toward")

    def is_only_spoken_of(self, at: int) -> bool:
        """What has a price is not spent on a verb that is unknown: "bank my action surge"."""
        verb = self[at - 2] if self[at - 1].role is Role.DET else NOTHING
        return (
            verb.role is Role.WORD
            and not verb.key.endswith("ing")
            and not (self.narrated or self.is_aimed(at))
        )

    def is_a_verb(self, at: int) -> bool:
        """As against "the blow", "three bolts", or the last word of "I juggle flaming clubs"."""
        token, before = self[at], self[at - 1]
        if token.key in ("attack", "attacks"):
            return before.role is not Role.WORD or self.is_aimed(at)
        made = self.governor(at).role in (Role.CAST, Role.FILLER)
        if token.key in SHOTS and self.governor(at).role is Role.CAST and self.is_aimed(at):
            return True  # "put two arrows in it"
        if token.key in _COUNTED_BLOWS and before.role is Role.NUMBER and len(self.tokens) == 2:
            return True  # "mark the orc, two arrows"
        if (before.role is Role.DET and not made) or token.key in _INSTRUMENTS:
            return False
        follows_unknown = any(t.role is Role.WORD for t in self.tokens[:at])
        return self.is_aimed(at) or not (follows_unknown or before.role is Role.NUMBER)

    def is_a_motion(self, at: int) -> bool:
        """A weapon's name as a verb: "his eyes dart", "his spear darts", "I dart forward"."""
        token, before, owner = self[at], self[at - 1], self[at - 2]
        if before.role is Role.SELF or (is_me(before, self.me) and not before.ending):
            return self[at + 1].key in _DIRECTIONS and not self.is_aimed(at + 1)
        plural = before.role is Role.COLOUR and before.ending == "s" and not token.ending
        wielded = before.role is Role.ACTION and token.ending == "s" and before.names != token.names
        return (owner.value == "my" or owner.ending == "'s") and (plural or wielded)

    def may_name_a_spell(self) -> bool:
        """One that is not known: "cast fairy dust", "chaos bolt the orc"."""
        keys = [token.key for token in self.tokens]
        if any(t.role is Role.CAST and "cast" in t.key for t in self.tokens):
            return "cantrip" not in keys or self.clause.has(Role.WORD)
        return not self.narrated and any(
            key in _IN_SPELL_NAMES and Role.WORD in (self[at - 1].role, self[at + 1].role)
            for at, key in enumerate(keys)
        )

    def is_anothers(self, at: int) -> bool:
        """As the biting is in "to stop the wolf biting Bo"."""
        asked = (
            self[at - 1].key == "to"
            and self[at - 3].key == "at"
            and self[at - 4].role is Role.COLOUR
        )
        doer = self[at - 1 - asked]  # "yell at Bo to hit it"
        follows = doer.role is Role.REFERENCE and doer.ending != "'s" and at > 1
        return follows and not is_me(doer, self.me) and self.is_aimed(at)

    def is_paired(self, at: int) -> bool:
        """Whether it is "both daggers", "both my daggers" or "twin daggers"."""
        words = (t.key for t in self.tokens[max(at - 2, 0) : at])
        return self[at].ending == "s" and any(w.startswith(("both", "twin", "dual")) for w in words)

    def share(self, at: int) -> int:
        """The 2 of "2 darts at the orc", or of "the orc x2"."""
        if self[at + 1].role is Role.TIMES:
            return min(int(self[at + 1].value), _MOST_SHARES) or 1
        count = self[at - 3] if self[at - 2].key in SHOTS else self[at - 2]
        lead = self[self.tokens.index(count) - 1] if count.key else NOTHING
        is_level = lead.role is Role.COUNTED or lead.key == "at"
        if self[at - 1].role is Role.PREP and count.role is Role.NUMBER and not is_level:
            return min(int(count.value), _MOST_SHARES) or 1
        return 1
