"""The table itself: it plays a script's lines against the real client, cogs and store."""

import asyncio
import logging
import random
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, UserHandle
from simcord.backend.command_access import command_access
from simcord.backend.models import Message

from bot.client import Wego
from bot.console import controls, options, script
from bot.console.faults import Faults, check_files
from bot.console.options import Rejected
from bot.console.script import Directive, Gesture, Slash, Speaker, Step, Words
from bot.console.server import Server
from bot.console.transcript import Exported, Listener, Seen, Transcript
from bot.durations import read_duration
from bot.host import SEED_BITS, Host
from bot.settings import database_url
from rules.dice import Rig
from rules.refusals import Refusal, Unreadable

log = logging.getLogger(__name__)

MAX_MESSAGE = 2000


class UnreadableLine(Unreadable):
    """A line of a script could not be played. The text names the line."""


class Table:
    """`async with Table(print) as table: await table.play(["ana: /roll dice:1d20"])`."""

    server: Server
    transcript: Transcript

    def __init__(
        self,
        listener: Listener,
        *,
        database: str | None = None,
        seed: int | None = None,
        folder: Path = Path(),
        files: Path | None = None,
        client: Callable[..., Wego] = Wego,
    ) -> None:
        """A script's paths start from `folder`, and the bot's attachments are saved in `files`."""
        self.rig = Rig()
        #: Every unexpected error of the bot's so far.
        self.errors: list[logging.LogRecord] = []
        self._listener = listener
        self._database = database
        self._seeds = random.SystemRandom() if seed is None else random.Random(seed)
        self._folders = (folder, Path())
        self._files = files
        self._new_client = partial(client, shard_count=1)
        self._forms: dict[int, tuple[InteractionResult, MemberActor | UserHandle]] = {}
        # The simulator takes one action at a time, and the prompt completes while one runs.
        self._turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wego-")))
            self.host = Host(
                self._database or database_url(scratch / "table.db"),
                new_seed=partial(self._seeds.getrandbits, SEED_BITS),
                rig=self.rig,
                now=lambda: self.server.env.now(),
                idle=lambda wait: self.server.env.external_wait(wait, reason="idle"),
                throttled=False,
            )
            self.client = self._new_client(self.host)
            self.server = Server(self.client)
            self.transcript = Transcript(self.server, self._heard, self._files)
            self._faults = Faults(self.server.env, self.errors)
            logging.getLogger().addHandler(self._faults)
            stack.callback(logging.getLogger().removeHandler, self._faults)
            stack.push_async_callback(self._shut_down)
            await self.server.env.start()
            self._closing = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._closing.aclose()

    def expect(self, lines: Iterable[str]) -> None:
        """Learn the members' names, in case the bot writes to one before their first line."""
        for line in lines:
            with suppress(Refusal):
                if isinstance(step := script.read_line(line), Slash | Words | Gesture):
                    self.server.learn(step.speaker.name)

    async def play(self, lines: Iterable[str]) -> None:
        for number, line in enumerate(lines, 1):
            await self.play_line(number, line)

    async def play_line(self, number: int, line: str) -> None:
        """Play one line, and return when the bot has done all that it caused."""
        async with self._turn:
            self.transcript.line = number
            try:
                if step := script.read_line(line):
                    await self._take(step)
            except Refusal as refusal:
                raise UnreadableLine(f"Line {number}: {refusal}") from None
            except TimeoutError:
                log.exception("The bot never finished what line %d asked of it.", number)
            finally:
                self._faults.check()

    async def suggestions(
        self, speaker: Speaker, command: str, option: str, given: Mapping[str, str]
    ) -> list[dict[str, Any]]:
        """The bot's autocomplete choices for `option`, whose text so far is in `given`."""
        async with self._turn:
            others = {name: text for name, text in given.items() if name != option}
            filled = options.typed_options(self.server, command, others, self._folders)
            self._require_here(speaker, command)
            member, typed = self.server.member(speaker.name), given.get(option, "")
            if speaker.in_dm:
                choices = await member.user.autocomplete(command, option, typed, **filled)
            else:
                here = self.server.channel
                choices = await member.autocomplete(here, command, option, typed, **filled)
            self._faults.check()
            return choices

    async def export(self) -> Mapping[str, Any]:
        return await self.client.services.export()

    async def _take(self, step: Step) -> None:
        if isinstance(step, Directive):
            await self._direct(step.word, step.rest)
            await self.server.env.settle()
            return
        try:
            match step:
                case Slash():
                    await self._slash(step)
                case Words():
                    await self._words(step)
                case Gesture(verb="fill"):
                    await self._fill(step)
                case Gesture():
                    await self._touch(step)
        except Rejected as rejected:
            reader = self.server.member(step.speaker.name)
            where = self._channel_of(step.speaker)
            self.transcript.tell(reader.name, where.id, f"⚠️ {rejected}")

    async def _direct(self, word: str, rest: str) -> None:
        server = self.server
        match word:
            case "channel":
                server.channel = server.channel_named(rest)
            case "thread":
                server.channel = server.thread_named(rest)
            case "admin":
                server.make_admin(rest)
            case "invite":
                server.invite_bot()
            case "close-dms":
                server.close_dms(rest)
            case "open-dms":
                server.open_dms(rest)
            case "dice":
                self._rig_dice(rest)
            case "wait":
                await server.env.advance_time(read_duration(rest))
            case "export":
                self._listener(Exported(self.transcript.line, await self.export()))
            case "restart":
                await self.client.close()
                self.client = self._new_client(self.host)
                await server.env.restart_bot(self.client)

    def _rig_dice(self, words: str) -> None:
        if words.lower() == "off":
            self.rig.clear()
        else:
            self.rig.load(*script.read_faces(words))

    async def _slash(self, step: Slash) -> None:
        member = self.server.member(step.speaker.name)
        given = options.typed_options(self.server, step.command, step.options, self._folders)
        options.require_all(self.server, step.command, given)
        self._require_here(step.speaker, step.command)
        if step.speaker.in_dm:
            await self._interact(member.user, member.user.slash(step.command, **given))
        else:
            await self._interact(member, member.slash(self.server.channel, step.command, **given))

    async def _words(self, step: Words) -> None:
        text = options.of_length("The message", step.text, {}, MAX_MESSAGE)
        await self.server.member(step.speaker.name).send_dm(text)

    async def _touch(self, step: Gesture) -> None:
        member = self.server.member(step.speaker.name)
        dm = member.user.dm_channel.id
        near = (dm,) if step.speaker.in_dm else (dm, self.server.channel.id)
        messages = sorted(
            self.transcript.visible_to(member.name), key=lambda seen: seen.channel_id not in near
        )
        if step.verb == "press":
            found = controls.find(step.texts[0], controls.buttons(messages), "button", member.name)
        else:
            offered = controls.menu_options(messages, len(step.texts))
            found = controls.find(step.texts[0], offered, "menu option", member.name)
        actor = member.user if found.message.channel_id == dm else member
        target, custom_id = self._handle(found.message), found.component["custom_id"]
        if step.verb == "press":
            await self._interact(actor, actor.click(target, custom_id=custom_id))
        else:
            values = controls.picked(step.texts, found, member.name)
            await self._interact(actor, actor.select(target, values, custom_id=custom_id))

    async def _fill(self, step: Gesture) -> None:
        member = self.server.member(step.speaker.name)
        if member.id not in self._forms:
            raise Unreadable(f"{member.name} has no form open. Press the button that opens it.")
        shown, actor = self._forms[member.id]
        form = shown.modal or {}
        values = controls.form_values(form, step.texts, self._folders)
        shown._interaction.modal = form  # simcord checks the values against its own copy
        await self._interact(actor, actor.submit_modal(shown, values))

    async def _interact(
        self, actor: MemberActor | UserHandle, action: Awaitable[InteractionResult]
    ) -> None:
        self._forms.pop(actor.id, None)
        result = await action
        if form := result.modal:
            self._forms[actor.id] = result, actor
            where = actor.dm_channel if isinstance(actor, UserHandle) else self.server.channel
            self.transcript.tell(actor.name, where.id, controls.form_in_words(form))

    def _require_here(self, speaker: Speaker, command: str) -> None:
        backend = self.server.backend
        access = command_access(
            backend,
            backend.find_command(command.split()[0], None) or {},
            user_id=self.server.member(speaker.name).id,
            channel_id=self._channel_of(speaker).id,
        )
        if not access.allowed:
            way_out = "Use it in a server's channel" if speaker.in_dm else "Ask an admin"
            raise Rejected(f"Discord does not offer you /{command} here. {way_out}.")

    def _channel_of(self, speaker: Speaker) -> ChannelHandle:
        member = self.server.member(speaker.name)
        return member.user.dm_channel if speaker.in_dm else self.server.channel

    def _handle(self, message: Message) -> ResponseMessage:
        return ResponseMessage(self.server.env, message)

    def _heard(self, seen: Seen | Exported) -> None:
        if isinstance(seen, Seen):
            check_files(seen.files)
        self._listener(seen)

    async def _shut_down(self) -> None:
        try:
            if hasattr(self.client, "services"):  # discord.py cannot close what never logged in
                await self.client.close()
        finally:
            await self.server.env.shutdown()
