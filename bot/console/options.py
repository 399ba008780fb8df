"""Turning a script's words into a slash command's typed options, as Discord's app does."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Type
from simcord.interactions import command_leaves

from bot import textfiles
from bot.console.server import Server
from bot.importers.files import MAX_BYTES
from rules.names import fold, listed, quoted, suggest
from rules.refusals import Refusal, Unreadable

Spec = Mapping[str, Any]

MAX_TEXT = 6000
_LARGEST = 2**53 - 1
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


class Rejected(Refusal):
    """Discord's app would not have sent this. The member is told, and play goes on."""


def commands(server: Server) -> dict[str, Spec]:
    """Every command that the bot has synced, by its full name."""
    return {
        " ".join(path): leaf
        for root in server.backend.commands.get(None, {}).values()
        for path, leaf in command_leaves(root)
    }


def options_of(server: Server, command: str) -> dict[str, Spec]:
    known = commands(server)
    if command in known:
        return {option["name"]: option for option in known[command].get("options", ())}
    if whole := next((name for name in known if command.startswith(f"{name} ")), None):
        names = listed(options_of(server, whole), "or") or "none"
        raise Unreadable(f"Write the options of /{whole} as name:value. It takes {names}.")
    group = [name for name in known if name.split()[:1] == command.split()[:1]]
    near = [f"/{name}" for name in group or suggest(command, known, most=3) or ["help"]]
    raise Unreadable(f"There is no command {quoted('/' + command)}. Try {listed(near, 'or')}.")


def typed_options(
    server: Server, command: str, given: Mapping[str, str], folders: Sequence[Path]
) -> dict[str, Any]:
    specs = options_of(server, command)
    if unknown := [name for name in given if name not in specs]:
        takes = listed(specs, "and") or "none"
        raise Unreadable(f"/{command} has no option {quoted(unknown[0])}. It takes {takes}.")
    return {name: _typed(server, specs[name], text, folders) for name, text in given.items()}


def require_all(server: Server, command: str, given: Mapping[str, Any]) -> None:
    specs = options_of(server, command)
    if missing := [name for name in specs if specs[name].get("required") and name not in given]:
        raise Rejected(f"/{command} needs {listed(missing)}. Add {missing[0]}: and a value.")


def truth(name: str, text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise Rejected(f"{name} is true or false, not {quoted(text)}.")
    return _TRUTHS[text.lower()]


def choice(name: str, text: str, choices: Mapping[str, Any]) -> Any:
    """The value of the choice that is named, or given as its value, in any letter case."""
    for same in (str.casefold, fold):
        for shown, value in choices.items():
            if same(text) in (same(shown), same(str(value))):
                return value
    raise Rejected(f"{name} cannot be {quoted(text)}. Choose {listed(choices, 'or')}.")


def of_length(name: str, text: str, spec: Spec, most: int) -> str:
    shortest, longest = spec.get("min_length") or 0, spec.get("max_length") or most
    if not shortest <= len(text) <= longest:
        bound = f"at most {longest:,}" if len(text) > longest else f"at least {shortest}"
        raise Rejected(f"{name} has {len(text):,} characters. Use {bound}.")
    return text


def upload(text: str, folders: Sequence[Path]) -> tuple[str, bytes]:
    try:
        tried = [folder / Path(text).expanduser() for folder in folders]
        path = next((path for path in tried if path.is_file()), None)
    except (OSError, RuntimeError) as error:
        raise Unreadable(f"{quoted(text)} is no path to a file.") from error
    if path is None:
        places = listed(dict.fromkeys(str(path.absolute().parent) for path in tried), "or")
        raise Unreadable(f"There is no file {quoted(Path(text).name)} in {places}.")
    if path.stat().st_size > MAX_BYTES:
        raise Rejected(f"{path.name} is too large. Discord takes {MAX_BYTES >> 20} MiB.")
    return path.name, textfiles.read_bytes(path)


def _typed(server: Server, spec: Spec, text: str, folders: Sequence[Path]) -> Any:
    name = spec["name"]
    if spec.get("choices"):
        return choice(name, text, {each["name"]: each["value"] for each in spec["choices"]})
    match Type(spec["type"]):
        case Type.boolean:
            return truth(name, text)
        case Type.integer | Type.number:
            return _number(spec, text)
        case Type.attachment:
            return upload(text, folders)
        case Type.user | Type.mentionable:
            return server.member(_named(name, text.removeprefix("@")))
        case Type.channel:
            return server.channel_named(_named(name, text.removeprefix("#")))
    return of_length(name, text, spec, MAX_TEXT)


def _named(option: str, text: str) -> str:
    if not text.strip():
        raise Rejected(f"{option} is empty. Give a name.")
    return text


def _number(spec: Spec, text: str) -> float:
    name, whole = spec["name"], spec["type"] == Type.integer.value
    digits = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").strip()
    if not re.fullmatch(r"[+-]?\d+" if whole else r"[+-]?(\d+\.?\d*|\.\d+)", digits):
        raise Rejected(f"{name} is a {'whole ' * whole}number, not {quoted(text)}.")
    least, most = spec.get("min_value", -_LARGEST), spec.get("max_value", _LARGEST)
    if not least <= float(digits) <= most:
        raise Rejected(f"{name} cannot be {quoted(text)}. Use a number from {least} to {most}.")
    return int(float(digits)) if whole else float(digits)
