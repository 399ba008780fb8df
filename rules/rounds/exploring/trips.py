"""Reading where explorers mean to go: "party to K4", "we sneak north", "follow Ana"."""

import re
from dataclasses import dataclass

from rules.rounds.exploring.ways import COMPASS

_SHORT = {"".join(part[0] for part in re.findall("north|south|east|west", n)): n for n in COMPASS}
_HEADINGS = (
    {name: name for name in COMPASS}
    | _SHORT
    | {"up": "north", "down": "south", "left": "west", "right": "east"}
)
_COMPANY = r"(?:the |our |whole )*(?:party|group)|we(?:'ll| will)?(?: all)?|let'?s(?: all)?|every(?:one|body)|all"  # noqa: E501
_HEADING = r"(?:north|south)(?:[ -]?(?:east|west))?|east|west|[ns][ew]?|[ew]|up|down|left|right"
_SQUARE = r"[a-z]{1,2}\d{1,3}"
_TRIP = re.compile(
    rf"""(?:(?:ok(?:ay)?|right|then|now|so),?\ )?
    (?:(?P<together>{_COMPANY.replace(" ", "[ ]")}),?\ |i(?:'ll|\ will)?\ )?
    (?:(?P<quietly>quietly|stealthily)\ |carefully\ |slowly\ )?
    (?:(?P<verb>go(?:es)?|moves?|walks?|heads?|runs?|continues?|proceeds?|explores?|tr(?:y|ies)
        |takes?|opens?|sneaks?|creeps?|press(?:es)?|carr(?:y|ies)|keeps?(?:\ (?:going|moving))
        |advances?|steps?|enters?|push(?:es)?)(?:\ (?:on|over|back|further))?(?:\ |$))?
    (?:(?:to|towards?|into|through|up\ to)\ )?(?:the\ )?
    (?:(?P<square>{_SQUARE})
      |(?:(?P<before>{_HEADING})(?:ern|wards?)?\ ?|next\ |nearest\ |(?P<secret>secret|hidden)\ )?
       (?:(?P<what>door|corridor|passage|tunnel|way|hall(?:way)?)
          (?:\ (?:(?:at|on|to|in)\ )?(?:the\ )?(?:(?P<at>{_SQUARE})|(?P<after>{_HEADING})))?)?)
    (?P<opens>,?\ (?:and|then|and\ then)\ open\ it)?
    (?:,?\ (?P<softly>quietly|stealthily)|\ (?P<jointly>together))?
    (?P<search>,?\ (?:and|then|and\ then)\ search(?:es)?(?:\ it|\ there|\ the\ room)?)?""",
    re.VERBOSE,
)
_FOLLOW = re.compile(
    rf"(?:(?P<together>{_COMPANY}) |i(?:'ll| will)? )?(?:follows?|go(?:es)? with) (?P<whom>[^,]+)"
)
_STAY = re.compile(r"(?:i(?:'ll| will)? )?(?:stay|wait|hold)(?: here| behind| back| put)?")
_SEARCH = re.compile(
    rf"(?:(?P<together>{_COMPANY}) |i(?:'ll| will)? )?(?:search(?:es)?|(?:looks?|checks?) (?:around|for))"  # noqa: E501
    r"(?: (?:the |this |for |any |and |or )*(?:room|area|walls?|floor|here|traps?|(?:secret|hidden) doors?))*"  # noqa: E501
)
_DISARM = re.compile(
    r"(?:i )?(?:try to |carefully )?(?:disarm|disable)"
    r"(?: it| (?:the |that )?(?:\w+ )?trap| the \w+)?"
    rf"(?: (?:at |on )?(?P<square>{_SQUARE}))?[.!]?"
)


@dataclass(frozen=True)
class Trip:
    together: bool = False
    square: str = ""
    heading: str = ""
    door: bool = False  # it ends by opening one
    secret: bool = False  # which, once found, is a door like any other
    onward: bool = False  # to the nearest way, wherever that lies
    follows: str = ""
    stays: bool = False
    sneaks: bool = False
    searches: bool = False

    @property
    def goes(self) -> bool:
        return bool(self.square or self.heading or self.door or self.onward or self.follows)


def read(words: str) -> Trip | None:
    """None for anything more or other than this, which is for the reader of orders."""
    text = " ".join(words.lower().replace("’", "'").split()).rstrip(".!")
    if found := _FOLLOW.fullmatch(text):
        return Trip(bool(found["together"]), follows=found["whom"])
    if found := _SEARCH.fullmatch(text):
        return Trip(bool(found["together"]), searches=True)
    if _STAY.fullmatch(text):
        return Trip(stays=True)
    if not (found := _TRIP.fullmatch(text)):
        return None
    verb, heading = found["verb"] or "", re.sub("[ -]", "", found["before"] or found["after"] or "")
    if not verb and not found["what"] and heading in ("up", "down", "left", "right"):
        return None  # "right" and "all right" are only talk
    if verb.startswith(("press", "carr", "push")) and " on" not in text:
        return None
    opens = verb.startswith("open") or bool(found["opens"])
    onward = text.endswith((" on", "explore", "continue", "going", "moving", "advance"))
    trip = Trip(
        together=bool(found["together"] or found["jointly"]),
        square=found["square"] or found["at"] or "",
        heading=_HEADINGS.get(heading, ""),
        door=opens or found["what"] == "door",
        secret=bool(found["secret"]),
        onward=bool(verb) and (bool(found["what"]) or onward),
        sneaks=verb.startswith(("sneak", "creep")) or bool(found["quietly"] or found["softly"]),
        searches=bool(found["search"]),
    )
    return trip if trip.goes else None


def trap_named(words: str) -> str | None:
    """If the words are to disarm one: its square, or "" for the nearest."""
    found = _DISARM.fullmatch(" ".join(words.lower().split()))
    return None if found is None else found["square"] or ""
