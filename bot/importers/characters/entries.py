"""One spell, feature or item of a file as a checked entry, with its conditions."""

import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

from bot.importers.characters.drafting import Drafted
from bot.importers.characters.found import FoundEntry
from bot.importers.characters.own_features import feature_from_fields, read_feature
from bot.importers.characters.own_spells import read_spell, spell_from_fields
from bot.importers.characters.tables import does_something, joined, renamed, values_of
from bot.importers.characters.wording import fighting_sentences
from rules.characters.own import marked, own_faults
from rules.packs import BadPack, Entry, built_in, pack_from
from rules.packs.own import layer_of
from rules.refusals import Refusal

_WHAT_IT_IS = ("level", "attunement", "consumed", "worn")


class Made(NamedTuple):
    entries: list[Entry]  # the entry, and then its conditions
    left: list[str]  # the sentences that bear on a fight, and are not played
    assumed: tuple[str, ...]
    plays: bool  # the bot does some of it
    asks: bool  # a round may wait for the GM


def made(found: FoundEntry, *, reading: bool = True) -> Made:
    """As much of it as makes a sound entry. Refused if not even its name and level do."""
    spell = found.kind == "spell"
    ways = (read_spell, spell_from_fields) if spell else (read_feature, feature_from_fields)
    for way in ways[not reading :]:
        with suppress(Refusal):
            return _sealed(found, way(found))
    left = fighting_sentences(found.text)
    entry = {field: found.known[field] for field in _WHAT_IT_IS if field in found.known}
    entry |= {"note": joined(*left)} if left and not spell else {}
    return _sealed(found, Drafted(entry, left=left))


def _sealed(found: FoundEntry, drafted: Drafted) -> Made:
    """Each condition's key gets a mark that only the same rule can share."""
    entry = drafted.entry | {"title": found.name, "text": found.text, "replaces": True}
    whole = json.dumps([entry, drafted.conditions], default=str)
    digest = hashlib.sha256(whole.encode()).hexdigest()
    keys = {name.lower(): marked(name.lower(), digest) for name in drafted.conditions}
    conditions = {
        keys[name.lower()]: {"title": name, **renamed(table, keys), "replaces": True}
        for name, table in drafted.conditions.items()
    }
    tables = {found.kind: {found.name: renamed(entry, keys)}, "condition": conditions}
    entries = list(pack_from(tables).entries)
    ruleset = built_in().with_own(layer_of(entries))
    if faults := [fault for each in entries for fault in own_faults(each, ruleset)]:
        raise BadPack(faults)
    asks = any(values_of(drafted.tables, "ruling", "ruled"))
    return Made(entries, drafted.left, drafted.assumed, does_something(drafted.tables), asks)
