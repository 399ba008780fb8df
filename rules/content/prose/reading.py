"""An action as far as it has been read."""

from dataclasses import dataclass, field
from typing import Any

from rules.content.prose.senses import senses_in
from rules.content.prose.words import find
from rules.model import (
    Action,
    Circumstance,
    Effect,
    Expiry,
    Only,
    Payload,
    Rider,
    evolve,
    values_of,
)

# Exceptions that no sheet shows.
_UNKNOWN_KINDS = r"(?:isn't|is not|other than) an? (?:\w{1,12} or )?(demon|devil|elf)\b"
# Nothing else ends these, so the text must say what does.
_PASSING = frozenset({
    "addled", "afflicted", "banished", "breached", "butterfingered", "confused", "flat-footed",
    "fumbling", "gagged", "harassed", "hindered", "hobbled", "made vulnerable", "rooted", "slowed",
    "susceptible", "unguarded", "unsteady", "weak-armed",
})  # fmt: skip
_ONLY_QUALIFY = ("save", "severe", "only", "harder_for", "ruling")
_INSTANT = ("prone", "tiring")


@dataclass
class Reading:
    action: Action
    payloads: list[Payload] = field(default_factory=lambda: [Payload()])
    variants: dict[str, Payload] = field(default_factory=dict)  # in place of the first payload
    unread: list[str] = field(default_factory=list)
    riders: list[Rider] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # told to the GM, whatever the saves
    attacks: tuple[str, ...] = ()  # the bare names of the creature's others
    ends_somehow: bool = False  # the GM is told what ends its effects
    tie: str = ""  # the effect that this sentence's conditions last as long as
    severe: bool = False  # this sentence is about a save that failed by 5 or more

    @property
    def payload(self) -> Payload:
        return self.payloads[-1]

    @property
    def awaits_failure(self) -> bool:
        """Whether it has a save, and nothing yet that follows from failing it."""
        return self.payload.save is not None and _does_nothing(self.payload)

    @property
    def filled(self) -> list[Payload]:
        """The payloads that say more than whom they are for."""
        return [p for p in self.payloads if p != Payload(only=p.only, on_user=p.on_user)]

    def copy(self) -> "Reading":
        parts = vars(self).items()
        own: dict[str, Any] = {k: v.copy() for k, v in parts if isinstance(v, list | dict)}
        return evolve(self, **own)

    def set(self, **changes: Any) -> None:
        self.action = evolve(self.action, **changes)

    def change(self, **changes: Any) -> None:
        self.payloads[-1] = evolve(self.payload, **changes)

    def begin(self, only: Only | None = None) -> None:
        """Starts a payload that no earlier save or restriction bears on."""
        if self.payload != Payload(only=self.payload.only):
            self.payloads.append(Payload())
        self.change(only=only)

    def script(self, name: str, **numbers: Any) -> None:
        if self.payload.script:
            self.begin(self.payload.only)
        self.change(script=name, **numbers)

    def add(self, effect: Effect) -> None:
        effect = evolve(effect, tied_to=effect.tied_to or self.tie)
        if self.severe:
            self.change(severe=(*self.payload.severe, effect))
        else:
            self.change(effects=(*self.payload.effects, effect))

    def attach(self, effect: Effect) -> bool:
        """Adds an effect that lasts as long as the one just read, or returns False if none was."""
        if anchor := self.lasting:
            self.add(evolve(effect, tied_to=anchor.name))
        return anchor is not None

    def has(self, name: str) -> bool:
        return any(effect.name == name for effect in self.payload.effects)

    def remark(self, words: str) -> None:
        """Tells the GM of a clause that has no bearing on the next rounds."""
        self.change(note=f"{self.payload.note} {words[0].upper()}{words[1:]}.".strip())

    def aside(self, words: str) -> None:
        """Likewise, of a clause that does not hang on a save."""
        self.asides.append(f"{words[0].upper()}{words[1:].rstrip('. ')}.")

    def bind(self) -> None:
        """Ties the effects just read to the first of them, so that one save ends them all."""
        part = "severe" if self.severe else "effects"
        effects: tuple[Effect, ...] = getattr(self.payload, part)
        if leading := self._leading(effects):
            first = leading[0]
            alike = [
                e for e in leading if e.lasts == first.lasts and e.name in _PASSING - {first.name}
            ]
            tied = (evolve(e, tied_to=first.name) if e in alike else e for e in effects)
            self.change(**{part: tuple(tied)})

    def time(self, lasts: Expiry) -> bool:
        """Gives a duration to the effects just read that have none, if there are any effects."""
        part = "severe" if self.severe else "effects"
        effects: list[Effect] = [*getattr(self.payload, part)]
        if effects and effects[-1].tied_to == self.tie == "grappled":
            # "Grappled, and poisoned for 1 minute" was not "until the grapple ends" after all.
            effects[-1] = evolve(effects[-1], tied_to="")
        leading = self._leading(tuple(effects))
        timed = [e for e in leading if e.lasts is None and e.name != "grappled"] or leading
        self.change(**{part: tuple(evolve(e, lasts=lasts) if e in timed else e for e in effects)})
        return bool(timed)

    @property
    def lasting(self) -> Effect | None:
        """The effect that words such as "in this way" refer to."""
        return next(iter(self._leading(self.payload.effects)), None)

    def amend(self, **changes: Any) -> bool:
        """Changes the effects just read, or returns False if there are none."""
        part = "severe" if self.severe else "effects"
        effects: tuple[Effect, ...] = getattr(self.payload, part)
        leading = self._leading(effects)
        self.change(**{part: tuple(evolve(e, **changes) if e in leading else e for e in effects)})
        return bool(leading)

    @staticmethod
    def _leading(effects: tuple[Effect, ...]) -> list[Effect]:
        return [effect for effect in effects if not effect.tied_to and effect.name not in _INSTANT]

    def finished(self) -> Action:
        """The action, with whatever was not understood put to the GM."""
        payloads, unread = self.filled, self.unread
        given = (effect for payload in payloads for effect in (*payload.effects, *payload.severe))
        if not (unread or self.ends_somehow) and any(map(_never_ends, given)):
            unread = [self.action.text.rstrip(".")]
        if unread and (
            payloads or self.action.is_automatic or self.action.attack_bonus is not None
        ):
            ruling = " ".join(f"{sentence}." for sentence in unread)
            if payloads and (_does_nothing(payloads[-1]) or _follows_failure(payloads[-1], ruling)):
                payloads[-1] = evolve(payloads[-1], ruling=ruling)
            else:
                payloads.append(Payload(ruling=ruling))
        tags = self.action.tags | senses_in(self.action.text)
        spared = find(_UNKNOWN_KINDS, self.action.text)
        if spared and (saved := [n for n, p in enumerate(payloads) if p.save]):
            note = f"{payloads[saved[0]].note} It spares any {spared[1]}: if that is one, undo it."
            payloads[saved[0]] = evolve(payloads[saved[0]], note=note.strip())
        told = [
            evolve(p, ruling=p.ruling or self.action.text) if _does_nothing(p) else p
            for p in payloads
        ]
        if self.asides and (told or self.action.is_automatic):
            told.append(Payload(note=" ".join(self.asides), on_user=True))
        riders = (
            Rider(p.only, evolve(p, only=None)) for p in told if isinstance(p.only, Circumstance)
        )
        always = tuple(p for p in told if not isinstance(p.only, Circumstance))
        return evolve(self.action, payloads=always, riders=(*self.riders, *riders), tags=tags)


def _never_ends(effect: Effect) -> bool:
    ways = (effect.lasts, effect.tied_to, effect.repeat_save, effect.escape_dc is not None)
    return effect.name in _PASSING and not any(ways)


def _follows_failure(payload: Payload, ruling: str) -> bool:
    about_the_target = find(r"^[^.]*\b(?:target|creature|until)\b", ruling)
    either_way = find(r"successful|^if (?![^,]*sav)", ruling)
    return bool(payload.save and about_the_target and not either_way)


def _does_nothing(payload: Payload) -> bool:
    says = (value for part, value in values_of(payload).items() if part not in _ONLY_QUALIFY)
    return not any(says)
