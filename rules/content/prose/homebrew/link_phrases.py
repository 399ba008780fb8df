"""The words between phrases: subjects, conjunctions, and pictures that change nothing."""

from rules.content.prose.homebrew.draft import Draft, Person, need
from rules.content.prose.homebrew.flavour import PLAIN_WORD
from rules.content.prose.homebrew.grammar import IT, WHO, Phrasebook, Role, Said

_PICTURE = rf"{PLAIN_WORD}(?: (?!and\b){PLAIN_WORD}){{0,12}}"

phrase = Phrasebook(Role.LINK)


@phrase(r"[,;:()]|and|then|also|in addition|additionally|furthermore|finally|immediately|magically")
def _and(draft: Draft, said: Said) -> None:
    """It only joins."""


@phrase(rf"{WHO}(?P<can> can(?: choose to)?)?")
def _subject(draft: Draft, said: Said) -> None:
    draft.now.clause = len(draft.now.modifiers)
    if said["can"]:
        draft.now.optional = True


@phrase(
    rf"(?:caus(?:e|ing)|forc(?:e|ing)) {WHO} to|(?:which"
    r"|who)(?= (?:must|takes|makes|regains|gains))"
    r"|(?<=charge )to|(?<=charges )to"
)
def _causing(draft: Draft, said: Said) -> None:
    if said[0].startswith("wh"):
        need(draft.now.subject is Person.IT)


@phrase(r"(?:when|as) you cast (?:this|the) spell(?! using| with)")
def _as_it_is_cast(draft: Draft, said: Said) -> None:
    need(draft.casting and draft.moment is draft.casting)


@phrase(rf"as you hit {IT}")
def _as_you_hit(draft: Draft, said: Said) -> None:
    need(draft.here.kind == "trigger")


@phrase(
    rf"(?<=[a-z,] )as (?!long|an? |though|if|well|much|normal|usual|part){_PICTURE}$"
    rf"|(?<=, )(?:the|your|an?) {_PICTURE}(?=,? and |$)(?<! it)"
    r"|(?:is|are) (?:momentarily |briefly )?(?:engulfed|wreathed|surrounded|enveloped|bathed|seared"
    rf"|struck|blasted|wracked|imbued|filled) (?:in|by|with) {_PICTURE}(?=,? and )"
)
def _picture(draft: Draft, said: Said) -> None:
    """A clause of its own, which could not limit those around it."""
