"""Finding the character in a file, or saying what the file is instead."""

from collections.abc import Mapping
from typing import Any

from bot.importers.files import decode, looks_like_json, parse_json
from rules.names import quoted
from rules.refusals import Unreadable

_WANTED = "Attach a character's JSON from D&D Beyond, Foundry or /character export."
_BY_HAND = f"{_WANTED} Or type the numbers into /character create."
_FOR_THE_GM = "Monsters are for the GM's /fight import."
_WRAPPERS = ("actor", "actors", "character", "characters", "data", "ddb")
_MOST_LAYERS = 4
# What a file is, by any one of the keys that give it away.
_MONSTER_KEYS = {"monster", "cr", "challenge_rating", "challengeRatingId", "results"}
_OTHER_TOOLS = {
    "Roll20": {"attribs"},
    "DiceCloud": {"creatureProperties"},
    "Avrae": {"cvars", "import_version"},
    "Alchemy": {"trackers"},
}

Layers = list[Mapping[str, Any]]


def opened(data: bytes) -> Layers:
    """The file's object, and then each one that an API or a macro has wrapped in it."""
    if data.startswith(b"%PDF-"):
        raise Unreadable(f"The file is a PDF, which the bot cannot read. {_BY_HAND}")
    text = decode(data)
    if text.lstrip().startswith("<"):
        raise Unreadable(f"The file is a web page or XML, which the bot cannot read. {_BY_HAND}")
    if not looks_like_json(text):
        raise Unreadable(f"The file is not JSON. {_WANTED}")
    raw = _alone(parse_json(text))
    if not isinstance(raw, dict):
        raise Unreadable(f"The file holds a list, not one character. {_WANTED}")
    layers: Layers = []
    while raw and len(layers) < _MOST_LAYERS:
        _check_game(raw)
        layers.append(raw)
        inner = (_alone(raw.get(key)) for key in _WRAPPERS)
        raw = next((each for each in inner if isinstance(each, dict)), None)
    return layers


def refusal_of(layers: Layers) -> Unreadable:
    """Why a file that no reader recognises is not read."""
    keys = {key for layer in layers for key in layer}
    if any(layer.get("success") is False for layer in layers):
        return Unreadable(
            "The file is D&D Beyond's error page. Make the character public, and save it again."
        )
    if any(isinstance(layer.get(key), list) for layer in layers for key in _WRAPPERS):
        return Unreadable(f"The file holds a list, not one character. {_WANTED}")
    if not keys.isdisjoint(_MONSTER_KEYS):
        return Unreadable(f"The file holds monsters, not a character. {_FOR_THE_GM}")
    kind = layers[0].get("type") if layers else None
    if isinstance(kind, str) and kind != "character" and not keys.isdisjoint({"system", "data"}):
        return Unreadable(f"The file is a Foundry {quoted(kind)}, not a character. {_WANTED}")
    for tool, marks in _OTHER_TOOLS.items():
        if not keys.isdisjoint(marks):
            return Unreadable(
                f"The file looks like {tool}'s, which the bot cannot read. {_BY_HAND}"
            )
    return Unreadable(f"The file is JSON, but not a character that the bot can read. {_WANTED}")


def _alone(raw: Any) -> Any:
    return raw[0] if isinstance(raw, list) and len(raw) == 1 else raw


def _check_game(raw: Mapping[str, Any]) -> None:
    """Foundry's other games have actors of much the same shape, whose numbers mean other things."""
    for path in ("systemId", "_stats.systemId", "flags.exportSource.system"):
        game: Any = raw
        for key in path.split("."):
            game = game.get(key) if isinstance(game, Mapping) else None
        if isinstance(game, str) and game not in ("", "dnd5e"):
            raise Unreadable(f"The file is for Foundry's {quoted(game)}, not for dnd5e. {_WANTED}")
