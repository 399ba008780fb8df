"""The stand-in's REST interface, and the messages that it keeps."""

import asyncio
import json
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.loopback import payloads
from tests.support.loopback.limits import Limited, Limiter

TOKEN = "loopback.stand-in.token"
EPHEMERAL = 64
MESSAGE, DEFER, DEFER_UPDATE, UPDATE, CHOICES = 4, 5, 6, 7, 8


class Failure(Exception):
    def __init__(self, status, code=0, retry_after=0):
        self.status, self.code, self.retry_after = status, code, retry_after


@dataclass
class Fault:
    """Requests whose `METHOD /path` matches fail, or wait, so many times."""

    pattern: str
    status: int | None = None
    code: int = 0
    times: float = 1
    delay: float = 0
    retry_after: float = 0.05
    #: The request takes effect, and only its answer is lost.
    after: bool = False
    hits: int = 0
    #: Set it to cut the delay short.
    over: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Message:
    id: int
    channel: int
    fields: dict

    @property
    def text(self):
        parts = [self.fields.get("content")]
        for embed in self.fields.get("embeds") or ():
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", ())]
            parts += [embed.get("footer", {}).get("text")]
        return "\n".join(filter(None, parts))

    @property
    def public(self):
        return not (self.fields.get("flags") or 0) & EPHEMERAL

    @property
    def buttons(self):
        parts = (part for row in self.fields.get("components") or () for part in row["components"])
        return {part["label"]: part["custom_id"] for part in parts if "label" in part}

    @property
    def payload(self):
        return payloads.message(self.id, self.channel, payloads.BOT, self.fields)


@dataclass
class Exchange:
    """One interaction, and what has come of it."""

    guild: int | None
    payload: dict
    original: Message | None = None
    sent: float = field(default_factory=time.perf_counter)
    acknowledged_in: float | None = None
    answered_in: float | None = None
    answer: asyncio.Future = field(default_factory=asyncio.Future)

    def show(self, message):
        if not self.answer.done():
            self.answered_in = time.perf_counter() - self.sent
            self.answer.set_result(message.text)


class Rest:
    def __init__(self, guilds, shard_count, limits):
        self.ids = _snowflakes()
        self.limiter = Limiter(limits)
        #: The method and path of each request that was within the limits, and of each that was not.
        self.admitted, self.limited = [], []
        self.channels = defaultdict(dict)
        self.exchanges = {}
        self.faults = []
        self.commands = []
        self.syncs = 0
        #: The bytes of members' attachments, by ID.
        self.attachments = {}
        self.permissions = payloads.ALL_PERMISSIONS
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000}
        #: Requests that the stand-in has no route for.
        self.unknown = []
        self._guilds = guilds
        self._shard_count = shard_count
        self._nonces = {}

    async def serve(self, request):
        path = "/" + request.match_info["path"]
        if path.startswith("/attachments/"):
            return web.Response(body=self.attachments[path.removeprefix("/attachments/")])
        try:
            headers = self.limiter.admit(request.method, path)
        except Limited as limited:
            self.limited.append((request.method, path))
            response, headers = _response(limited.body, 429), limited.headers
        else:
            self.admitted.append((request.method, path))
            response = await self._answer(request, path)
        response.headers.update(headers)
        return response

    async def _answer(self, request, path):
        line = f"{request.method} {self._by_channel(path)}"
        fault = next(
            (f for f in self.faults if f.hits < f.times and re.search(f.pattern, line)), None
        )
        try:
            body = await _body(request)
            if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
                raise Failure(401)
            if fault and not fault.after:
                await _suffer(fault)
            result = self._route(request, path.split("/")[1:], body)
            if fault and fault.after:
                await _suffer(fault)
        except Failure as failure:
            error = {"message": "Refused", "code": failure.code, "retry_after": failure.retry_after}
            return _response(error, failure.status)
        except ConnectionError:  # The bot was killed in the middle of sending.
            return web.Response(status=400)
        return web.Response(status=204) if result is None else _response(result)

    def _by_channel(self, path):
        """For a fault in a DM, a follow-up there is one more way to post in it."""
        match path.split("/")[1:]:
            case "webhooks", _, token if self.exchanges[token].guild is None:
                return f"/channels/{self.exchanges[token].payload['channel_id']}/messages"
        return path

    def _route(self, request, path, body):
        match request.method, *path:
            case "POST", "interactions", _, token, "callback":
                return self._callback(self.exchanges[token], body["type"], body.get("data") or {})
            case method, "webhooks", _, token, *rest:
                return self._webhook(method, self.exchanges[token], rest, body)
            case method, "channels", channel, *rest:
                return self._channel(method, int(channel), rest, body)
            case "POST", "users", "@me", "channels":
                return payloads.channel(int(body["recipient_id"]) + payloads.DM_OFFSET, None)
            case "PUT", "applications", _, "commands":
                self.syncs += 1
                self.commands = [_registered(command) for command in body]
                return self.commands
            case "GET", *_:
                return self._lookup(request, path)
        return self._no_route(request.method, path)

    def _lookup(self, request, path):
        match path:
            case "users", "@me", "guilds":
                later = (
                    guild for guild in self._guilds if guild > int(request.query.get("after", 0))
                )
                role = {"name": "Server", "permissions": str(self.permissions)}
                return [{"id": str(guild), **role} for guild in sorted(later)]
            case "users", member:
                return payloads.user(payloads.BOT if member == "@me" else int(member))
            case "oauth2", "applications", "@me":
                return payloads.application()
            case "applications", _, "commands":
                return self.commands
            case "gateway", "bot":
                url, limit = f"ws://{request.host}/gateway", {**self.logins, "max_concurrency": 1}
                return {"url": url, "shards": self._shard_count, "session_start_limit": limit}
        return self._no_route("GET", path)

    def _callback(self, exchange, kind, data):
        if exchange.acknowledged_in is not None:
            raise Failure(400, 40060)
        exchange.acknowledged_in = time.perf_counter() - exchange.sent
        if kind in (MESSAGE, DEFER):
            exchange.original = self._post(int(exchange.payload["channel_id"]), data)
        elif kind == UPDATE:
            exchange.original.fields.update(data)
        if kind in (MESSAGE, UPDATE):
            exchange.show(exchange.original)
        elif kind == CHOICES:
            exchange.show(Message(0, 0, {"content": ", ".join(c["name"] for c in data["choices"])}))
        return {"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}}

    def _webhook(self, method, exchange, rest, body):
        messages = self.channels[int(exchange.payload["channel_id"])]
        if not rest:
            message = self._post(int(exchange.payload["channel_id"]), body)
        else:
            message = exchange.original if rest[1] == "@original" else messages[int(rest[1])]
        if method == "DELETE":
            messages.pop(message.id, None)
            return None
        if method != "GET":
            message.fields.update(body)
            exchange.show(message)
        return message.payload

    def _channel(self, method, channel, rest, body):
        messages = self.channels[channel]
        match method, *rest:
            case "POST", "messages":
                key = channel, body.get("nonce")
                if not body.get("enforce_nonce") or key not in self._nonces:
                    self._nonces[key] = self._post(channel, body)
                return self._nonces[key].payload
            case "PATCH" | "DELETE", "messages", identity if identity.isdigit():
                if int(identity) not in messages:
                    raise Failure(404, 10008)
                if method == "DELETE":
                    del messages[int(identity)]
                    return None
                messages[int(identity)].fields.update(body)
                return messages[int(identity)].payload
            case "PUT" | "DELETE", "messages", "pins", _:
                return None
        return self._no_route(method, ["channels", str(channel), *rest])

    def _post(self, channel, fields):
        message = Message(next(self.ids), channel, fields)
        self.channels[channel][message.id] = message
        return message

    def _no_route(self, method, path):
        self.unknown.append(f"{method} /{'/'.join(path)}")
        raise Failure(404)


def _snowflakes():
    """An ID tells when it was made."""
    last = 0
    while True:
        last = max(last + 1, int(time.time() * 1000 - 1_420_070_400_000) << 22)
        yield last


async def _suffer(fault):
    fault.hits += 1
    with suppress(TimeoutError):
        await asyncio.wait_for(fault.over.wait(), fault.delay)
    if fault.status:
        raise Failure(fault.status, fault.code, fault.retry_after)


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else {}


def _response(body, status=200):
    # discord.py wants this content type exactly, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _registered(command):
    """As Discord returns it: with IDs, and without the options' fields that are false or empty."""

    def trimmed(part):
        kept = {key: value for key, value in part.items() if value is not False and value != []}
        return kept | ({"options": [*map(trimmed, kept["options"])]} if "options" in kept else {})

    return {"id": "1", "application_id": str(payloads.APPLICATION), **trimmed(command)}
