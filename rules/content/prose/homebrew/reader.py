"""Reads an entry sentence by sentence, so that what it has so far is always a sound pack."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from rules.content.prose.homebrew.assembling import (
    Assembly,
    does_something,
    is_bare,
    is_left_whole,
    keeps_its_roll,
)
from rules.content.prose.homebrew.conditions import of_its_bearer, stands_alone
from rules.content.prose.homebrew.draft import Draft, Misfit
from rules.content.prose.homebrew.flavour import bears_on_a_fight, is_a_picture
from rules.content.prose.homebrew.headers import split_header
from rules.content.prose.homebrew.remainder import put_aside, put_parts_aside, takes_back
from rules.content.prose.homebrew.scanner import readings
from rules.content.prose.homebrew.starting import begun, filled_in
from rules.content.prose.homebrew.wording import Sentence, sentences_of, spelt, unmarked
from rules.content.prose.words import own_damage_types_in
from rules.names import MAX_NAME, clean, fold, listed, require_fits
from rules.packs import BadPack, Entry, Pack, Passive, Ruleset, pack_from
from rules.packs.checking import faults_of, names_in, parts_of
from rules.packs.values import MAX_TEXT
from rules.refusals import Refusal

_OF_THE_WHOLE = re.compile(
    r"(?:once you use|you can use) this (?:feature|trait)\b(?! to)|the \w+ regains .{1,30}charges"
)
_GIVES = {"implies", "casts", "sheet", "bonus"}
_KINDS = ("spell", "feature", "item", "condition")  # that a book has words for
_MOST_SENTENCES = 40  # that are tried. The rest go to the GM.


class Read(NamedTuple):
    pack: Pack  # the entry, and any conditions of its own
    unread: tuple[str, ...]  # each sentence that will not be played
    assumed: tuple[str, ...] = ()  # what the text did not say, as sentences


def read_entry(
    kind: str, name: str, text: str, ruleset: Ruleset, known: Mapping[str, Any] | None = None
) -> Read:
    """`known` has fields of the entry, which outrank its text. The pack fits over `ruleset`."""
    if kind not in _KINDS:
        raise Refusal(f"Homebrew is a {listed(_KINDS, 'or')}.")
    title = clean(name)
    require_fits(text, MAX_TEXT, "That text")
    _require_free(kind, title, ruleset)
    text = unmarked(text)
    header, rule = split_header(kind, title, text)
    header.fields |= known or {}
    reader = _Reader(ruleset, begun(kind, title, header, rule, ruleset))
    reader.read(list(sentences_of(rule)))
    read = reader.finished(text, known or {})
    return read._replace(assumed=(*read.assumed, *_own_types(text, read.pack)))


def _own_types(text: str, pack: Pack) -> Iterator[str]:
    for word in dict.fromkeys(own_damage_types_in(text)):
        fields = (part.stated for entry in pack.entries for _, part in parts_of(entry))
        if any(word == each.get("type") or word in each.get("of", ()) for each in fields):
            yield f"“{word}” is a damage type of its own."


def _require_free(kind: str, title: str, ruleset: Ruleset) -> None:
    holder = None if kind == "spell" else ruleset.find_passive(title)
    if holder and holder.internal:
        raise Refusal(f"The bot keeps the name “{title}” for itself. Choose another.")
    if holder and holder.kind != kind:
        what = f"{'an' if holder.kind == 'item' else 'a'} {holder.kind}"
        raise Refusal(f"{holder.name} is already {what}. Give the {kind} another name.")


class _Reader:
    def __init__(self, ruleset: Ruleset, draft: Draft) -> None:
        self.ruleset = ruleset
        self.draft = draft

    def read(self, sentences: list[Sentence]) -> None:
        #: The last sentence, if it was played, and the draft before it.
        undo: tuple[Draft, Sentence] | None = None
        if self.draft.kind == "condition":
            sentences = [of_its_bearer(self.draft.title, sentence) for sentence in sentences]
        for sentence in sentences[:_MOST_SENTENCES]:
            before = self.draft
            if before.kind == "condition" and stands_alone(before, sentence):
                before.moment, before.lost = None, False
            if sentence.heading and not before.listing:
                before.moment, before.lost = before.casting, before.lost and bool(before.casting)
            if played := self._played(sentence):
                self.draft, undo = played, (before, sentence)
            elif not self._is_flavour(sentence):
                if undo and takes_back(self.draft, sentence):
                    self.draft = undo[0]
                    self._put_aside(undo[1])
                self._put_aside(sentence)
                undo = None
            self.draft.previous = sentence.words
        self.draft.barred = True
        for sentence in sentences[_MOST_SENTENCES:]:
            self._put_aside(sentence)

    def _played(self, sentence: Sentence) -> Draft | None:
        barred = self.draft.barred and not _OF_THE_WHOLE.match(sentence.words)
        drafts = () if barred else readings(self.draft, sentence)
        return next(filter(self._is_sound, (put_parts_aside(d, sentence) for d in drafts)), None)

    def _is_flavour(self, sentence: Sentence) -> bool:
        draft = self.draft
        begun = any(m.has_landed or m.saving or m.unread for m in draft.moments())
        begun |= bool(
            draft.entry.modifiers
            or draft.entry.fields.get("implies")
            or draft.lost
            or draft.listing
        )
        if draft.barred or not is_a_picture(sentence.words, late=begun):
            return False
        if draft.moment:
            draft.moment.said.append(sentence.written)
        draft.pictures.append(sentence.written)
        return True

    def _put_aside(self, sentence: Sentence) -> None:
        if self.draft.barred:
            self.draft = put_aside(self.draft, sentence)
        elif self._is_sound(draft := put_aside(self.draft.copy(), sentence)):
            self.draft = draft
        else:
            self.draft.barred = True
            self.draft = put_aside(self.draft, sentence)

    def _is_sound(self, draft: Draft) -> bool:
        try:
            pack = pack_from(Assembly(draft, self._names(draft)).tables())
        except (BadPack, Misfit):
            return False
        known = ChainMap[str, Any](pack.condition, self.ruleset.passives)  # type: ignore[arg-type]
        faults = (fault for entry in pack.entries for fault in faults_of(entry, known))
        return all(fault.field == "level" for fault in faults)  # a later sentence may tell that

    def _names(self, draft: Draft) -> Iterator[str]:
        """For its own conditions. Those that an earlier reading of it made can be used again."""
        finder = self.ruleset.find_spell if draft.casting else self.ruleset.find_passive
        earlier = finder(draft.title)
        mine = self._conditions_of(earlier) - draft.conditions - self.ruleset.base.passives.keys()
        for number in count(0 if draft.casting else 1):
            suffix = ("", " effect")[number] if number < 2 else f" effect {number}"
            name = draft.title[: MAX_NAME - len(suffix)].rstrip() + suffix
            holder = self.ruleset.find_passive(name)
            if not draft.casting and fold(name) == fold(draft.title):
                continue
            if holder is None or (holder.kind == "condition" and holder.key in mine):
                yield name

    def _conditions_of(self, entry: Entry | None) -> set[str]:
        found = {name for _, name in names_in(entry)} if entry else set()
        given: list[Passive] = [self.ruleset.passives[name] for name in found]
        return found | {name for each in given for _, name in names_in(each)}

    def finished(self, text: str, known: Mapping[str, Any]) -> Read:
        draft = filled_in(self.draft)
        tables = Assembly(draft, self._names(draft)).tables()
        entry = tables[draft.kind][draft.title]
        slow = not entry.get("time", "action").endswith("action")
        if draft.casting and is_left_whole(draft) and not bears_on_a_fight(spelt(text), slow=slow):
            entry["narrated"] = True
        # The text may have told more of these: a spell on oneself can reach 5 feet.
        stated = {field: value for field, value in known.items() if field not in ("range", "area")}
        entry |= {"title": draft.title, "text": text[:MAX_TEXT], "replaces": True} | stated
        pack = pack_from(tables)
        if not self._is_sound(draft) or any(map(self.ruleset.earlier, pack.entries)) or known:
            self.ruleset.layered(pack)  # which is slow, but says what is wrong
        flat = " ".join(text.split())
        unread = sorted(
            _unplayed(draft), key=lambda s: flat.find(s.lstrip("…")[:20]) % (len(flat) + 1)
        )
        return Read(pack, tuple(unread), tuple(draft.assumed))


def _unplayed(draft: Draft) -> list[str]:
    """What was not read, and what was read but came to nothing."""
    found = [*draft.unread, *draft.notes]
    for moment in draft.moments():
        found += moment.notes
        found += [s.written for each in moment.landings for s in each.statuses if is_bare(s)]
        leads_on = moment is draft.casting and not is_left_whole(draft)
        if not (does_something(moment) or keeps_its_roll(moment) or leads_on):
            found += moment.said
    entry = draft.entry
    if not (draft.casting or entry.modifiers or entry.moments or entry.fields.keys() & _GIVES):
        found += draft.pictures
    return list(dict.fromkeys(filter(None, found)))
