"""Every command and option that the manual or a message names is one that exists."""

import ast
import re
import tomllib
from pathlib import Path

import pytest
import typer

from bot.cli.commands import app
from rules.names import fold

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLASH = re.compile(r"(?<![\w/.:<>)\]}…*~$-])/([a-z_]{2,})\b(?![/-]|\.\w)")
OPTION = re.compile(r"""(?<![^\s`(\[])([a-z_]+):("[^"]*"|[^\s`]*)""")
CODE = re.compile(r"`([^`]+)`")
SPEAKER = re.compile(r"\b\w+( \(dm\))?: (?=/|press|pick|fill)")  # in a script
# Folders, an image, a URL, and words that stand for any command or option.
NOT_NAMES = {"/data", "/tmp", "python:", "postgres:", "/command", "option:"}
FENCE = re.compile(r"```(\w*)\n(.*?)```", re.S)


class Slashes:
    def __init__(self, tree):
        self.options = {
            command.qualified_name: {p.display_name: p for p in command.parameters}
            if hasattr(command, "parameters")
            else None
            for command in tree.walk_commands()
        }
        self.any_option = {name for each in self.options.values() for name in each or ()}

    def _wrong_in_code(self, code):
        """In a span of code, whatever follows a command is its options."""
        _, *uses = SLASH.split(code)
        for name, rest in zip(uses[::2], uses[1::2], strict=True):
            yield from self._wrong(name, rest, prose=False)
        if not uses and OPTION.match(code) and "://" not in code:
            yield from (f"{n}:" for n, _ in OPTION.findall(code) if n not in self.any_option)

    def wrong_in(self, text):
        found = self._wrong_in_prose(" ".join(SPEAKER.sub("; ", text).split()))
        return [name for name in found if name not in NOT_NAMES]

    def _wrong_in_prose(self, text):
        for span in CODE.findall(text):
            yield from self._wrong_in_code(span)
        first, *uses = SLASH.split(CODE.sub("…", text))
        for name, rest in zip(uses[::2], uses[1::2], strict=True):
            yield from self._wrong(name, rest, prose=True)
        for name, value in OPTION.findall(" ".join([first, *uses[1::2]])):
            if value.rstrip(".,") in ("true", "false") and name not in self.any_option:
                yield f"{name}:{value}"

    def _wrong(self, name, rest, prose):
        if self.options.get(name, {}) is None and (word := re.match(r" ([a-z_]+)\b", rest)):
            name, rest = f"{name} {word[1]}", rest[word.end() :]
        if name not in self.options:
            yield f"/{name}"
            return
        if prose:  # only the options that follow at once
            rest = re.match(r'( [a-z_]+:("[^"]*"|\S*))*', rest)[0]
        for option, value in OPTION.findall(rest):
            if (known := (self.options[name] or {}).get(option)) is None:
                yield f"/{name} {option}:"
            elif re.match(r'"?[a-z]', value) and not _is_offered(value, known.choices):
                yield f"/{name} {option}:{value}"


def _is_offered(value, choices):
    return not choices or any(fold(choice.name).startswith(fold(value)) for choice in choices)


@pytest.fixture
def slashes(table):
    return Slashes(table.client.tree)


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def worded(source):
    """The text in a module, with a gap for whatever is filled in."""
    nodes = list(ast.walk(ast.parse(source.read_bytes())))
    pieces = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            yield "".join(p.value if isinstance(p, ast.Constant) else "…" for p in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in pieces:
            yield node.value


async def test_a_wrong_name_is_found(slashes):
    for text, wrong in {
        "Use `/fight set fire_ready:true`.": ["/fight set fire_ready:"],
        "Use `/fight begin`, then /resolv.": ["/fight begin", "/resolv"],
        "Use /resolve regardless:true here.": ["/resolve regardless:", "regardless:true"],
        "Add `invisible:true`, or `/rest kind:brief`.": ["invisible:", "/rest kind:brief"],
        'Use `/fight set who:"a: b" ready:true` and/or /undo: see docs/dice.md.': [],
    }.items():
        assert slashes.wrong_in(text) == wrong


async def test_the_manual_names_only_real_commands_and_options(slashes):
    wrong = []
    for page in PAGES:
        text = page.read_text("utf-8")
        found = slashes.wrong_in(FENCE.sub("", text))
        for language, block in FENCE.findall(text):
            for line in block.splitlines() if language in ("", "text") else ():
                found += slashes.wrong_in(f"`{line}`") if SLASH.search(line) else ()
        wrong += [f"{page.name}: {name}" for name in found]
    assert not wrong, "\n".join(wrong)


async def test_help_rules_and_every_other_message_name_only_real_ones(slashes):
    texts = {
        source: list(worded(source))
        for package in ("bot", "rules")
        for source in (ROOT / package).rglob("*.py")
    }
    for book in (ROOT / "bot" / "manual").glob("*.toml"):
        texts[book] = list(strings_in(tomllib.loads(book.read_text("utf-8"))))
    wrong = [
        f"{source.relative_to(ROOT)}: {name}"
        for source, found in texts.items()
        for text in found
        if " " in text.strip()
        for name in slashes.wrong_in(text)
    ]
    assert not wrong, "\n".join(wrong)


def test_the_manual_names_only_real_wego_commands_flags_and_make_targets():
    cli = typer.main.get_command(app)
    targets = re.findall(r"[\w-]+", re.search(r"\.PHONY:((.*\\\n)*.*)", _makefile())[1])
    wrong = []
    for page in PAGES:
        text = page.read_text("utf-8")
        fenced = [line for _, block in FENCE.findall(text) for line in block.splitlines()]
        for code in (*CODE.findall(FENCE.sub("", text)), *fenced):
            for name, rest in re.findall(r"(?:^|bin/| )wego (?!wego)([a-z]+)\b([^|#&;]*)", code):
                command = cli.commands.get(name)
                flags = {flag for each in command.params for flag in each.opts} if command else ()
                if command is None or set(re.findall(r"--[\w-]+", rest)) - {*flags, "--help"}:
                    wrong.append(f"{page.name}: wego {name}{rest}")
            made = re.findall(r"^make ([a-z-]+)", code)
            wrong += [f"{page.name}: make {name}" for name in made if name not in targets]
    assert not wrong, "\n".join(wrong)


def _makefile():
    return (ROOT / "Makefile").read_text("utf-8")
