"""`wego pack check`: what `/homebrew import` would make of a pack, in a campaign with no other."""

import sys
from pathlib import Path

from bot import textfiles
from bot.importers.files import decode, looks_like_json, parse_json
from bot.importers.homebrew import own
from bot.store.shelf import Shelf
from rules.packs import BadPack, built_in, pack_from
from rules.refusals import Unreadable


def check(file: Path) -> bool:
    """Prints every fault, where a reply in Discord has room only for the first few."""
    text = decode(textfiles.read_bytes(file))
    try:
        if own.looks_like_toml(text, file.name) or not looks_like_json(text):
            pack, remarks = own.read_toml(text)
        elif own.is_a_pack(document := parse_json(text)):
            pack, remarks = pack_from(document), []
        else:
            raise Unreadable(f"{file} is not a pack. Other tools' files go to /homebrew import.")
        remarks += own.checked(pack, built_in())
        count = len(Shelf.of(Shelf().taking(pack)).kept)
    except BadPack as bad:
        print(*(f"{file}: {fault}" for fault in bad.faults), sep="\n", file=sys.stderr)
        return False
    print(*remarks, f"{file} is sound: {count:,} {'entry' if count == 1 else 'entries'}.", sep="\n")
    return True
