"""The interactive prompt, which completes from the real command tree and its autocomplete."""

import re
from collections.abc import AsyncGenerator, Iterable
from itertools import count

from discord import AppCommandOptionType
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.console import controls, options, script
from bot.console.output import Screen
from bot.console.script import Speaker
from bot.console.table import Table, UnreadableLine
from rules.names import fold
from rules.refusals import Refusal

GREETING = """\
The local table. Tab completes, and Ctrl-D or quit leaves. Try these:
  gm: /fight start
  ana: /character create name:Ana class:fighter level:3
  ana: /help"""
_OPEN_VALUE = re.compile(r"""(?<!\S)(?P<name>[\w-]+):(?P<value>"[^"]*|[^"\s]*)$""")


async def converse(table: Table, screen: Screen) -> None:
    session: PromptSession[str] = PromptSession(completer=LineCompleter(table))
    screen.console.print(GREETING)
    for number in count(1):
        try:
            line = await session.prompt_async(f"#{table.server.name(table.server.channel.id)}> ")
            if line.strip().lower() in ("quit", "exit"):
                return
            await table.play_line(number, line)
        except UnreadableLine as unreadable:
            screen.console.print(str(unreadable), style="red")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class LineCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        """Whatever can be offered without asking the bot."""
        line = document.text_before_cursor
        speech = script.split_speech(line)
        if speech is None:
            members = dict.fromkeys([*self._table.server.members, "gm"])
            starts = [f"{name}{where}: " for name in members for where in ("", " (dm)")]
            return _starting(line, [*starts, *script.DIRECTIVES])
        speaker, said = speech
        commands = options.commands(self._table.server)
        whole = next((name for name in commands if said.startswith(f"/{name} ")), None)
        if whole is not None:
            return self._option_names(whole, said)
        slashes = [f"/{name} " for name in sorted(commands)]
        return _starting(said, [*slashes, *self._gestures(speaker)])

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion]:
        speech = script.split_speech(document.text_before_cursor)
        if speech and speech[1].startswith("/") and (open_value := _OPEN_VALUE.search(speech[1])):
            for shown, value in await self._values(speech[0], open_value):
                yield Completion(_written(value), -len(open_value["value"]), display=shown)
        else:
            for completion in self.get_completions(document, complete_event):
                yield completion

    def _option_names(self, command: str, said: str) -> list[Completion]:
        specs = options.options_of(self._table.server, command)
        word = said.rpartition(" ")[2]
        return [
            Completion(f"{name}:", -len(word), display_meta=spec["description"])
            for name, spec in specs.items()
            if name.startswith(word) and f" {name}:" not in said
        ]

    def _gestures(self, speaker: Speaker) -> list[str]:
        server = self._table.server
        messages = list(self._table.transcript.visible_to(server.known_as(speaker.name)))
        return [
            *(f'press "{button.words}"' for button in controls.buttons(messages)),
            *(f'pick "{option.words}"' for option in controls.menu_options(messages)),
            "fill ",
        ]

    async def _values(self, speaker: Speaker, open_value: re.Match[str]) -> list[tuple[str, str]]:
        name, typed = open_value["name"], open_value["value"].removeprefix('"')
        try:
            command, given = script.read_slash(open_value.string[: open_value.start()])
            spec = options.options_of(self._table.server, command).get(name, {})
            if spec.get("autocomplete"):
                given[name] = typed
                choices = await self._table.suggestions(speaker, command, name, given)
                return [(choice["name"], str(choice["value"])) for choice in choices]
        except Refusal:
            return []
        words = [choice["name"] for choice in spec.get("choices", ())]
        if spec.get("type") == AppCommandOptionType.boolean.value:
            words = ["true", "false"]
        elif spec.get("type") == AppCommandOptionType.user.value:
            words = self._table.server.members
        return [(word, word) for word in words if fold(word).startswith(fold(typed))]


def _starting(typed: str, texts: Iterable[str]) -> list[Completion]:
    fitting = (text for text in dict.fromkeys(texts) if text.lower().startswith(typed.lower()))
    return [Completion(text, -len(typed)) for text in fitting]


def _written(value: str) -> str:
    return value if re.fullmatch(r"[\w+-]+", value) else '"{}"'.format(value.replace('"', r"\""))
