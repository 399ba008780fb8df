"""Discord's rate limits, with the headers and the refusals that its documentation gives.

Discord publishes the global limit, but not the shape of its window, so this takes the strictest:
any one second. It publishes no route's figures. Those here are what developers have reported.
"""

import math
import re
import time
from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from zlib import crc32

PER_SECOND = 50
#: So many requests in so many seconds, for each channel or each interaction's token.
BUCKETS = {
    "POST /channels/*/messages": (5, 5),
    "PATCH /channels/*/messages/*": (5, 5),
    "DELETE /channels/*/messages/*": (5, 1),
    "POST /webhooks/*/*": (5, 2),
    "PATCH /webhooks/*/*/messages/*": (5, 2),
}
_VARIABLE = re.compile(r"(?<=/)(\d+|@original)(?=/|$)|(?<=\d/)[^/]*token[^/]*")


class Limits(Enum):
    NONE = auto()
    GLOBAL = auto()
    #: Routes' too, which hold a test that plays faster than people do.
    ALL = auto()


class Limited(Exception):
    def __init__(self, wait, headers, *, everywhere):
        scope = {"X-RateLimit-Scope": "global" if everywhere else "user"}
        self.headers = headers | scope | {"Retry-After": str(math.ceil(wait))}
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": math.ceil(wait * 1000) / 1000,
            "global": everywhere,
        }


@dataclass
class _Bucket:
    ends: float
    left: int


def route_of(method, path):
    return f"{method} {_VARIABLE.sub('*', path)}"


def is_counted(path):
    """Whether it counts towards the global limit, as all do but an interaction's."""
    return not path.startswith(("/interactions/", "/webhooks/"))


class Limiter:
    def __init__(self, limits, per_second=PER_SECOND, clock=time.time):
        self.limits = limits
        self.per_second = per_second
        self._clock = clock
        self._recent = deque(maxlen=per_second)
        self._buckets = {}

    def admit(self, method, path):
        """The headers for its answer. It raises `Limited` in place of one."""
        now = self._clock()
        if self.limits is not Limits.NONE and is_counted(path):
            if len(self._recent) == self.per_second and (wait := self._recent[0] + 1 - now) > 0:
                raise Limited(wait, {"X-RateLimit-Global": "true"}, everywhere=True)
            self._recent.append(now)
        route = route_of(method, path)
        if self.limits is not Limits.ALL or route not in BUCKETS:
            return {}
        most, seconds = BUCKETS[route]
        key = route, path.partition("/messages")[0]
        bucket = self._buckets.get(key)
        if bucket is None or bucket.ends <= now:
            bucket = self._buckets[key] = _Bucket(now + seconds, most)
        bucket.left -= 1
        headers = {
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(bucket.left, 0)),
            "X-RateLimit-Reset": f"{bucket.ends:.3f}",
            "X-RateLimit-Reset-After": f"{bucket.ends - now + 0.0005:.3f}",
            "X-RateLimit-Bucket": f"{crc32(route.encode()):08x}",
        }
        if bucket.left < 0:
            raise Limited(bucket.ends - now, headers, everywhere=False)
        return headers
