"""A list such as `three attacks: one with its bite and two with its claws`, as the routines in it.

Each word becomes a one-letter symbol, and the grammar is patterns over those. A word with no
symbol, or a list that can be read in two ways, gives no routine: a guess would be a wrong number.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations_with_replacement, islice, pairwise, product

from rules.content.prose.words import COUNT, count_of
from rules.model import Action, Source
from rules.names import bare

Routine = tuple[str, ...]
Index = dict[tuple[str, ...], tuple[str, ...]]  # the stems of some words, to the actions so named

MAX_ROUTINES = 24
MAX_STEPS = 16
_MOST_WORDS = 80
_LONGEST_NAME = 8  # words
_SHORTEST_ROOT = 4  # letters

# Besides these, N is a number, X some named actions, and ? a word that is not understood.
_SYMBOLS = {
    "attack": "A",
    "attacks": "A",
    "and": "&",
    "plus": "&",
    "then": "T",
    "or": "/",
    ",": ",",
    **dict.fromkeys(":;—", ":"),
    **dict.fromkeys(("make", "makes", "use", "uses", "throw", "throws", "takes"), "V"),
}
_KINDS = ("melee", "ranged", "weapon", "spell")
_FILLER = re.compile(
    "its?|he|she|they|his|her|their|the|with|using|to|of|can|may|also|either|times?|other"
    "|additional|more|action|ability|those|these"
)
_FREE_CHOICE = (
    r",? ?\b(?:(?:in |using |with )?any combination(?: of)?|(?:choosing|chosen) (?:from|between))\b"
)


@dataclass(frozen=True)
class Word:
    symbol: str
    count: int = 0
    names: tuple[str, ...] = ()  # the actions that it can mean
    plural: bool = False


Words = Sequence[Word]


def read_list(text: str, known: Sequence[Action]) -> list[Routine]:
    """Every routine that the words allow, or none if they are not certain."""
    return _alternatives(words_of(text, known))


def words_of(text: str, known: Sequence[Action]) -> Words:
    text, free = re.subn(_FREE_CHOICE, " ", text.lower())
    text = re.sub(r"\b(?:(?:an? |one )?use of|(?:with|using) an?)\b", " ", text).replace("--", "—")
    text = re.sub(r"(?<=attacks) \(([^()]*)\)$", r": \1", text)
    text = text.replace("melee or ranged", "").replace("and/or", "or")
    said = re.findall(r"[\w']+|[^\w\s-]", text)
    words = list(_symbols(said, known)) if len(said) <= _MOST_WORDS else [Word("?")]
    # "Whiptail sting" may name its action twice over.
    words = [b for a, b in pairwise([Word("?"), *words]) if b.symbol != "X" or a != b]
    # "Claw, Bite or Tail" is one choice. But in "two Claw attacks or Spit", Spit is not doubled.
    choice = r"X(?:,X)*,?[/&]X(?:/X)*" if free else r"X(?:,X)*(?:,?/X)+|Xa(?:/Xa)+"
    shape = "".join("a" if w.symbol == "A" and not w.plural else w.symbol for w in words)
    for found in reversed(list(re.finditer(choice, shape))):
        names = (name for w in words[slice(*found.span())] if w.symbol == "X" for name in w.names)
        words[slice(*found.span())] = [Word("X", names=tuple(dict.fromkeys(names)))]
    return words


def shape_of(words: Words) -> str:
    return "".join(word.symbol for word in words)


def named_by(words: Words) -> tuple[str, ...]:
    """The actions that are named or, if none is, the attacks of the kind that is asked for."""
    symbol = "X" if "X" in shape_of(words) else "A"
    return tuple(name for word in words if word.symbol == symbol for name in word.names)


def capped(routines: Iterable[Routine]) -> list[Routine]:
    """Without those that only reorder an earlier one, and no more than a menu can hold."""
    distinct: dict[Routine, Routine] = {}
    for routine in islice(routines, MAX_ROUTINES * 8):
        if 0 < len(routine) <= MAX_STEPS:
            distinct.setdefault(tuple(sorted(routine)), routine)
    return list(distinct.values())[:MAX_ROUTINES]


def _symbols(said: list[str], known: Sequence[Action]) -> Iterator[Word]:
    stems = list(map(_stem, said))
    whole, parts = _names_by_stems(tuple(action.name for action in known))
    at, kinds = 0, set[str]()
    while at < len(said):
        word = said[at]
        length, names = _name_at(stems[at:], whole if _is_grammar(word) else parts)
        names = names or _near_miss(word, parts)
        if names:
            yield Word("X", names=names)
        elif word in _KINDS:
            kinds.add(word)
        elif word in ("a", "an") or re.fullmatch(COUNT, word):
            yield Word("N", count=1 if word in ("a", "an") else count_of(word))
        elif _SYMBOLS.get(word) == "A":
            yield Word("A", names=_attacks(known, kinds), plural=word == "attacks")
            kinds = set()
        elif not _FILLER.fullmatch(word):
            yield Word(_SYMBOLS.get(word, "?"))
        at += length


def _is_grammar(word: str) -> bool:
    return word in (*_SYMBOLS, *_KINDS, "a", "an") or bool(
        _FILLER.fullmatch(word) or re.fullmatch(COUNT, word)
    )


@lru_cache(maxsize=16)
def _names_by_stems(names: tuple[str, ...]) -> tuple[Index, Index]:
    """Whole names, and then those with the starts and ends of names, as `breath` of Fire Breath."""
    whole: Index = {}
    parts: Index = {}
    for name in names:
        title = tuple(map(_stem, re.findall(r"[\w']+", bare(name))))
        whole[title] = (*whole.get(title, ()), name)
        for part in {title[:1], title[:2], title[-1:], title[-2:]}:
            parts[part] = (*parts.get(part, ()), name)
    whole.pop(("attack",), None)
    return whole, parts | whole


def _name_at(stems: list[str], index: Index) -> tuple[int, tuple[str, ...]]:
    """The longest name that the words start with, and the actions that have it."""
    for length in range(min(len(stems), _LONGEST_NAME), 0, -1):
        if names := index.get(tuple(stems[:length])):
            return length, names
    return 1, ()


def _near_miss(word: str, index: Index) -> tuple[str, ...]:
    """The one action that has another form of the word in its name, as Stinger has of `sting`."""
    if len(word) < _SHORTEST_ROOT or _is_grammar(word):
        return ()
    forms = {word + ending for ending in ("er", "ion", "ing")} | {re.sub("(?:er|ion)$", "", word)}
    found = {names for form in forms if (names := index.get((_stem(form),)))}
    return found.pop() if len(found) == 1 else ()


def _stem(word: str) -> str:
    return re.sub(r"ves$", "f", word).removesuffix("s").removesuffix("e")


def _attacks(known: Sequence[Action], kinds: set[str]) -> tuple[str, ...]:
    def fits(action: Action) -> bool:
        weapon = action.source is Source.WEAPON
        is_a = dict(zip(_KINDS, (action.reach, action.range, weapon, not weapon), strict=True))
        return action.attack_bonus is not None and all(is_a[kind] for kind in kinds)

    # One that must recharge cannot be made over and over.
    return tuple(action.name for action in known if fits(action) and not action.uses)


def _split(words: Words, pattern: str) -> list[Words]:
    cuts = [0, *(at for cut in re.finditer(pattern, shape_of(words)) for at in cut.span())]
    return [words[a:b] for a, b in zip(cuts[::2], [*cuts[1::2], len(words)], strict=True)]


def _any_of(parts: Iterable[list[Routine]]) -> list[Routine]:
    options = list(parts)
    return capped(chain.from_iterable(options)) if all(options) else []


def _all_of(parts: Iterable[list[Routine]]) -> list[Routine]:
    return capped(sum(steps, ()) for steps in product(*parts))


def _alternatives(words: Words) -> list[Routine]:
    """A conjunction with its own verb binds more loosely than one without."""
    if re.search(r".(?:T|&V)[^/]*[^,:]/V", shape_of(words)):
        return []  # in "bites and uses Roar or uses Spit", the Spit may or may not follow a bite
    return _any_of(map(_in_turn, _split(words, r"[,:]?/(?=V|A[NX])|:/|,/(?=N.*&V)")))


def _in_turn(words: Words) -> list[Routine]:
    parts = list(map(_counted, _split(words, r"(?<=.)(?:,?&?T|,?&(?=V|A[NX])|,(?=V))")))
    # In "two slams or one slam and uses Engulf", the Engulf may belong to one choice alone.
    return [] if any(len(set(map(len, part))) > 1 for part in parts[:-1]) else _all_of(parts)


def _counted(words: Words) -> list[Routine]:
    """A list that may begin with its own total, which every routine must then come to."""
    words = [word for word in words if word.symbol not in "VT"]
    total = re.match(r"(?:NX?A|AN)(?::|(?<!XA),|(?<!XA)(?=N))", shape_of(words))
    if total is None:
        return _one_each(words) or _unambiguous(words)
    count, details = max(word.count for word in words[: total.end()]), words[total.end() :]
    if shape_of(details) in ("X", "XA"):
        return _item([Word("N", count), *details])
    for reading in (_loosely(details), _tightly(details)):
        if reading and all(len(routine) == count for routine in reading):
            return reading
    # The last alternative may have a total of its own: "…, or two ranged attacks".
    first, *others = _split(words, r",?/(?=NX?A[^&]*$)")
    return _any_of(map(_counted, [first, *others])) if others else []


def _one_each(words: Words) -> list[Routine]:
    """`two attacks with its bite and its claws`"""
    named = [word.names for word in words if word.symbol == "X"]
    fits = re.fullmatch(r"NAX(?:,X)*,?&X", shape_of(words)) and words[0].count == len(named)
    return capped(product(*named)) if fits else []


def _unambiguous(words: Words) -> list[Routine]:
    """With no total, `A and B or C` is read in the way that makes the choices equally long."""
    if not re.search(r"&[^/]*[^,]/", shape_of(words)):
        return _loosely(words)
    named = [word.names for word in words if word.symbol == "X"]
    # An action that is named twice is in two separate choices.
    readings = [_loosely(words), _tightly(words) if len(set(named)) == len(named) else []]
    even = [reading for reading in readings if len(set(map(len, reading))) == 1]
    return even[0] if len(even) == 1 else []


def _loosely(words: Words) -> list[Routine]:
    """(A and B) or C"""
    commas_mean_or = re.fullmatch(r"[^&]*,/[^&]*", shape_of(words))
    options = _split(words, r",?/|," if commas_mean_or else r",?/")
    return _any_of(_all_of(map(_item, _items(option))) for option in options)


def _tightly(words: Words) -> list[Routine]:
    """A and (B or C)"""
    return _all_of(_any_of(map(_item, _split(item, "/"))) for item in _items(words))


def _items(words: Words) -> list[Words]:
    items = _split(words, r",?&|,")
    # In "twice with its claws and bite", the number may or may not reach the bite.
    for item, following in pairwise(items):
        is_open = shape_of(item).endswith("X") and any(word.count > 1 for word in item)
        if is_open and "N" not in shape_of(following):
            return [[]]
    return items


def _item(words: Words) -> list[Routine]:
    shape = shape_of(words)
    if not re.fullmatch(r"N?A?XA?|A?XA?N|ANX|NA|AN", shape) or (shape == "XA" and words[1].plural):
        return []
    names, count = named_by(words), max(1, *(word.count for word in words))
    mixed = combinations_with_replacement(names, count)
    return capped(chain(((name,) * count for name in names), mixed))
