"""The stand-in's websocket: sessions that identify, receive events and resume."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.loopback import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: int = 0
    #: Kept for a resume. A new session starts without them, as on Discord.
    recent: deque = field(default_factory=lambda: deque(maxlen=1000))

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, guilds, shard_count):
        self.identifies = 0
        self.resumes = 0
        #: How many more connections to turn away.
        self.refusals = 0
        self._guilds = guilds
        self._shard_count = shard_count
        self._sessions = {}

    def shard_of(self, guild):
        return 0 if guild is None else (guild >> 22) % self._shard_count

    async def dispatch(self, guild, event, data):
        await self._sessions[self.shard_of(guild)].dispatch(event, data)

    async def drop(self, code=1001):
        for session in self._sessions.values():
            await session.socket.close(code=code)

    async def serve(self, request):
        if self.refusals:
            self.refusals -= 1
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, frame.json(), request.host)
        return socket

    async def _answer(self, socket, frame, host):
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == IDENTIFY:
            await self._identify(socket, frame["d"]["shard"], host)
        elif frame["op"] == RESUME:
            self.resumes += 1
            session = self._sessions[int(frame["d"]["session_id"])]
            session.socket = socket
            for sequence, missed in list(session.recent):
                if sequence > frame["d"]["seq"]:
                    await socket.send_str(missed)
            await session.dispatch("RESUMED", {})

    async def _identify(self, socket, shard, host):
        self.identifies += 1
        session = self._sessions[shard[0]] = Session(socket)
        guilds = [guild for guild in self._guilds if self.shard_of(guild) == shard[0]]
        ready = {
            **{"v": 10, "user": payloads.user(payloads.BOT), "shard": shard},
            **{"session_id": str(shard[0]), "resume_gateway_url": f"ws://{host}/gateway"},
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild, self._guilds[guild]))
