"""The words between phrases: subjects, conjunctions, and pictures that change nothing."""

import re

from rules.content.prose.homebrew.draft import Draft, Person, need
from rules.content.prose.homebrew.flavour import LIGHT_OR_SOUND, PLAIN_WORD
from rules.content.prose.homebrew.grammar import IT, WHO, Phrasebook, Role, Said

_PICTURE = rf"{PLAIN_WORD}(?: (?!and\b){PLAIN_WORD}){{0,12}}"

phrase = Phrasebook(Role.LINK)


@phrase(
    r"[,;:()]|and|then|also|in addition|additionally|furthermore|moreover|finally|immediately"
    r"|magically|each|instantly|suddenly"
)
def _and(draft: Draft, said: Said) -> None:
    """It only joins."""


@phrase(rf"{WHO}(?P<can> can(?: choose to)?)?")
def _subject(draft: Draft, said: Said) -> None:
    if re.search(r"each target|targets|each of", said["who"]) and draft.moment:
        need(draft.here.fields.keys() & {"targets", "area", "within"} or draft.here is draft.zone)
    # Of "you and the target", only the last would be the subject.
    both = re.match(rf" (?:and|or) (?:{IT}|you|each|one|up to)\b", said.string[said.end() :])
    need(not both or draft.now.landed or draft.now.modifiers)
    draft.now.clause = len(draft.now.modifiers)
    if said["can"]:
        draft.now.optional = True


@phrase(
    rf"(?:caus(?:es?|ing)|forc(?:es?|ing)) {WHO} to|(?:cause|force)(?= (?:each|an?|one|up to) )"
    r"|to(?= (?:regain|gain|take|each|all|every) )|(?:which"
    r"|who)(?= (?:must|takes|makes|regains|gains))"
    r"|(?<=charge )to|(?<=charges )to"
)
def _causing(draft: Draft, said: Said) -> None:
    if said[0].startswith("wh"):
        need(draft.now.subject is Person.IT)


@phrase(
    rf"(?:grant|giv)(?:es?|s|ing)? {WHO}(?= an? \+| (?:dis)?advantage| resistance| immunity| \+)"
)
def _granting(draft: Draft, said: Said) -> None:
    """It names the subject."""


@phrase(
    rf"(?:(?:{IT}|the(?:se)? [a-z]{{3,12}}|your [a-z]{{3,12}}(?: {_PICTURE})?) )?"
    rf"(?:{LIGHT_OR_SOUND})",
    Role.LIMIT,
)
def _light_or_sound(draft: Draft, said: Said) -> None:
    draft.now.asides.append(f"…{said[0]}")


@phrase(
    r"when (?:it|the [a-z]{3,12}) (?:first )?appears|(?:when|as) you cast (?:this|the) "
    r"spell(?! using| with)",
    Role.LIMIT,
)
def _as_it_is_cast(draft: Draft, said: Said) -> None:
    need(draft.casting and draft.moment is draft.casting)


@phrase(r"(?:when|if) you (?:do(?: so)?|use (?:it|(?:this|your) \w+(?: weapon)?))(?=,)")
def _when_you_do(draft: Draft, said: Said) -> None:
    need(
        draft.here.kind in ("action", "trigger")
        and not (" use " in said[0] and draft.here.landings)
    )
    draft.now.opened.append(draft.here)


@phrase(r"on your turn(?=, you can (?:use|take) an? (?:bonus |magic )?action)")
def _on_your_turn(draft: Draft, said: Said) -> None:
    """That is when actions are taken."""


@phrase(
    r"you and (?:your allies|(?:all )?(?:friendly creatures|allies)) within (\d{1,3}) feet of you"
)
def _an_aura(draft: Draft, said: Said) -> None:
    draft.now.subject, draft.now.aura = Person.YOU, int(said[1])


@phrase(rf"as you hit {IT}")
def _as_you_hit(draft: Draft, said: Said) -> None:
    need(draft.here.kind == "trigger")


@phrase(
    rf"(?<=[a-z,] )as (?!long|an? |though|if|well|much|normal|usual|part){_PICTURE}$"
    rf"|(?<=, )(?:the|your|an?) {_PICTURE}(?=,? and |$)(?<! it)"
    rf"|(?:(?<=target )|(?<=creature ))to {_PICTURE}$|(?<=, )thanks to [a-z ]{{1,80}}$"
    r"|(?:is|are) (?:momentarily |briefly )?(?:engulfed|wreathed|surrounded|enveloped|bathed|seared"
    rf"|struck|blasted|wracked|imbued|filled) (?:in|by|with) {_PICTURE}(?=,? and )"
)
def _picture(draft: Draft, said: Said) -> None:
    """A clause of its own, which could not limit those around it."""
