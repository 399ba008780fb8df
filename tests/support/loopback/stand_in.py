"""The stand-in as a test uses it: servers, members who act, and bot processes."""

import asyncio
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from subprocess import DEVNULL

from aiohttp import web

from bot.settings import Settings
from tests.support import forking
from tests.support.loopback import launch, payloads
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.limits import Limits
from tests.support.loopback.rest import TOKEN, Exchange, Fault, Rest

#: Long enough for a busy machine to compile the kernels. Nothing is timed against it.
PATIENCE = 300
ANSWER_PATIENCE = 60
COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4


async def until(condition, patience=ANSWER_PATIENCE):
    """The first true value of `condition()`."""
    async with asyncio.timeout(patience):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


def environment(**settings):
    """This process's environment, with these settings in place of any of the developer's own."""
    ours = {name: v for name, v in os.environ.items() if name.lower() not in Settings.model_fields}
    return ours | {name: str(value) for name, value in settings.items()}


@dataclass(frozen=True)
class Place:
    channel: int
    guild: int | None = None


def dm_of(member):
    return Place(member + payloads.DM_OFFSET)


class Process:
    """One run of `wego`, whose output and log go to one file."""

    def __init__(self, child, output):
        self.child = child
        self._output = output

    @property
    def output(self):
        return self._output.read_text()

    async def says(self, words):
        await until(lambda: words in self.output or self.child.returncode is not None, PATIENCE)
        assert words in self.output, self.output

    async def exit_status(self):
        return await asyncio.wait_for(self.child.wait(), PATIENCE)

    async def stop(self):
        self.child.terminate()
        return await self.exit_status()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.child.kill()
        await self.child.wait()


class StandIn:
    """`async with StandIn(folder) as discord`. The bot's processes work in that folder."""

    #: Whether they skip the imports. See `forking`.
    forks = False

    def __init__(self, folder, *, servers=1, channels=4, shard_count=1, limits=Limits.GLOBAL):
        guilds = {
            guild: [guild + n for n in range(1, channels + 1)]
            for guild in ((1 << 56) + (n << 22) for n in range(servers))
        }
        self.folder = folder
        self.places = [Place(channel, guild) for guild in guilds for channel in guilds[guild]]
        self.gateway = Gateway(guilds, shard_count)
        self.rest = Rest(guilds, shard_count, limits)
        self.processes = []
        self._members = count(1 << 50)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/v10/{path:.*}", self.rest.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            await process.kill()
        await self._runner.cleanup()

    async def wego(self, *arguments, python=sys.executable, **settings):
        output = self.folder / f"output-{len(self.processes)}.log"
        if self.rest.limiter.limits is Limits.NONE:  # Nor is the bot to hold itself back.
            settings.setdefault("REQUESTS_PER_SECOND", 1_000_000)
        output.write_bytes(b"")
        how = {"env": environment(**{"DISCORD_TOKEN": TOKEN, **settings}), "cwd": self.folder}
        arguments = map(str, (self.port, *arguments))
        if self.forks:
            child = forking.Child(launch.launch, arguments, stdout=output, stderr=output, **how)
        else:
            with output.open("wb") as file:
                streams = {"stdin": DEVNULL, "stdout": file, "stderr": file}
                command = (python, "-P", launch.__file__, *arguments)
                child = await asyncio.create_subprocess_exec(*command, **streams, **how)
        self.processes.append(Process(child, output))
        return self.processes[-1]

    async def start_bot(self, **how):
        bot = await self.wego("run", **how)
        await bot.says("Ready as")
        return bot

    def new_member(self):
        return next(self._members)

    def fail(self, pattern, status=None, **how):
        self.rest.faults.append(Fault(pattern, status, **how))
        return self.rest.faults[-1]

    def messages(self, place):
        """What everyone there can read."""
        return [message for message in self.rest.channels[place.channel].values() if message.public]

    async def send(self, member, place, name, /, **options):
        """Use a slash command, without waiting for the bot."""
        return await self._interact(member, place, COMMAND, payloads.command(name, options))

    async def start_typing(self, member, place, name, /, **options):
        """Ask for suggestions for the last option."""
        leaf = data = payloads.command(name, options)
        while "options" in leaf:
            leaf = leaf["options"][-1]
        leaf["focused"] = True
        return await self._interact(member, place, AUTOCOMPLETE, data)

    def attach(self, filename, data):
        identity = str(next(self.rest.ids))
        self.rest.attachments[identity] = data
        url = f"http://127.0.0.1:{self.port}/api/v10/attachments/{identity}"
        return payloads.Attachment(
            id=identity, filename=filename, size=len(data), url=url, proxy_url=url
        )

    async def ask(self, member, place, name, /, **options):
        """Use a slash command, and return the first thing that the member is told."""
        return await answer(await self.send(member, place, name, **options))

    async def do(self, member, place, name, /, **options):
        """Use a slash command that must not be refused."""
        told = await self.ask(member, place, name, **options)
        assert not told.startswith("⚠️"), f"/{name} {options}: {told}"
        return told

    async def press(self, member, place, message, label):
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return await self._interact(member, place, COMPONENT, data, message)

    async def deliver(self, exchange):
        await self.gateway.dispatch(exchange.guild, "INTERACTION_CREATE", exchange.payload)

    async def whisper(self, member, words):
        """Write to the bot in plain words."""
        said = payloads.message(
            next(self.rest.ids), dm_of(member).channel, member, {"content": words}
        )
        await self.gateway.dispatch(None, "MESSAGE_CREATE", said)

    async def _interact(self, member, place, kind, data, message=None):
        identity = next(self.rest.ids)
        payload = payloads.interaction(identity, kind, data, member, place.channel, place.guild)
        if message:
            payload["message"] = message.payload
        exchange = Exchange(place.guild, payload, original=message)
        self.rest.exchanges[payload["token"]] = exchange
        await self.deliver(exchange)
        return exchange


class QuickStandIn(StandIn):
    forks = True


async def answer(exchange):
    return await asyncio.wait_for(asyncio.shield(exchange.answer), ANSWER_PATIENCE)
