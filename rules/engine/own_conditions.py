"""/condition effect: a condition that is made on the spot, as homebrew."""

from itertools import count
from typing import NamedTuple

from rules.content.prose.homebrew import Read, read_entry
from rules.mechanics.scene import Scene
from rules.model import CONDITIONS, Actor, Fight
from rules.model.commands import ChangeCondition
from rules.names import MAX_NAME, clean, fold
from rules.packs import Condition, Pack, Ruleset, pack_of
from rules.refusals import Refusal
from rules.rounds import naming

#: `/condition add:` takes these as words of its own.
_RESERVED = ("dead", "dying", "stable", "concentrating", "label")


class Made(NamedTuple):
    key: str
    read: Read  # its pack is empty if the campaign has this very condition
    namesake: str = ""  # what has the name already, and is left as it is


def made_for(command: ChangeCondition, effect: str, ruleset: Ruleset, fight: Fight | None) -> Made:
    """Never an edit: whoever has a condition of that name keeps what it does now."""
    name = command.add.strip()
    if name.lower().startswith("label "):
        name = name.partition(" ")[2]
    if not name or "," in name:
        raise Refusal("Give the effect one name, in add:, such as add:warded.")
    name = clean(name)
    namesake = ruleset.find_passive(name)
    for number in count(2 if fold(name) in _RESERVED else 1):
        ending = f" ({number})" * (number > 1)
        title = name[: MAX_NAME - len(ending)].rstrip() + ending
        held = ruleset.find_passive(title)
        own = isinstance(held, Condition) and not (held.retired or ruleset.base.earlier(held))
        if held is None or (own and held.text.lower().split() == effect.lower().split()):
            break
    known: dict[str, object] = {"text": effect}
    if _is_on_a_secret(command, fight):
        known["secret"] = True
    read = read_entry("condition", held.name if held else title, effect, ruleset, known)
    entries = list(read.pack.entries)
    made = next(each for each in entries if fold(each.key) == fold(held.name if held else title))
    if namesake and namesake.key in CONDITIONS:  # poisoned, and with these numbers too
        assert isinstance(made, Condition)
        implies = tuple(dict.fromkeys((namesake.key, *made.implies)))
        entries[entries.index(made)] = made.model_copy(update={"implies": implies})
    pack = Pack() if held else pack_of(entries)
    other = namesake.name if namesake and namesake is not held else ""
    return Made((held or made).key, read._replace(pack=pack), other)


def _is_on_a_secret(command: ChangeCondition, fight: Fight | None) -> bool:
    if fight is None:
        return False
    scene = Scene(fight)
    targets = naming.find_if_any(scene, Actor(0, gm=True), command.target)
    return not all(map(scene.knowledge.is_public, targets))
