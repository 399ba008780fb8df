"""Where a fight's buttons, menus and forms lead."""

from enum import StrEnum

from bot.ui.controls import address


class Route(StrEnum):
    """Messages outlive releases, so these values never change."""

    WHICH = "which"
    READING = "reading"
    # On the board. These mean the same in any round, and so never go stale.
    DECLARE = "declare"
    GM = "gm"
    MAP = "map"
    JOIN = "join"
    # Under a round's report.
    DICE = "dice"
    REPLAY = "replay"
    # The order panel.
    DMS = "dms"
    WHO = "who"
    PAGE = "page"
    ACTION = "action"
    TARGET = "target"
    MOVE = "move"
    SIDE_ACTION = "side"
    SIDE_TARGET = "side-target"
    TACTICS = "tactics"
    LEVEL = "level"
    TYPE = "type"
    TYPED = "typed"
    SUGGESTION = "suggestion"
    EXTRA = "extra"
    CONFIRM = "confirm"
    SAME_AGAIN = "again"
    WITHDRAW = "withdraw"
    LIGHT = "light"
    # The GM's panel.
    GROUP = "group"
    REPEAT = "repeat"
    FILL_IN = "fill"
    REMIND = "remind"
    RESOLVE = "resolve"
    ROUT = "rout"
    PRESET = "preset"
    EDITION = "rules-of"
    MAP_FILE = "map-file"
    UNDO = "undo"
    END = "end"
    REOPEN = "reopen"
    START = "start"
    # Exploring.
    EXPLORE = "explore"
    ENGAGE = "engage"
    SURPRISED = "surprised"
    GO_ON = "go-on"
    WAKE = "wake"
    WAY = "way"
    SEARCH_HERE = "search-here"
    # Preparing.
    SAVE = "save"
    SAVE_AS = "save-as"
    SAVED = "saved"
    PUT_AWAY = "put-away"
    # Adding monsters.
    MONSTERS = "monsters"
    SUITED = "suited"
    SIEVE = "sieve"
    MONSTER = "monster"
    SEARCH = "search"
    SEARCHED = "searched"
    FOUND = "found"
    ADD = "add"
    ADD_FORM = "add-form"
    ADD_FILLED = "add-filled"
    # Joining with no character.
    HERO = "hero"
    RENAME = "rename"
    RENAMED = "renamed"
    ENTER = "enter"
    IMPORT = "import"
    IMPORTED = "imported"
    # A round under way.
    FIRST = "first"
    SKIP = "skip"
    CONTEST = "contest"
    STEER = "steer"
    REORDERED = "reordered"
    OVERRULED = "overruled"
    ANSWER = "answer"
    ANSWERED = "answered"
    REMEMBER = "remember"
    REMEMBERED = "remembered"
    REACTION = "reaction"
    # A check or a save.
    ROLL = "roll"
    ROLL_FORM = "roll-form"
    ROLL_ANSWER = "roll-answer"


class Moment:
    """A fight at one stamp: what every control that changes the fight is addressed to."""

    def __init__(self, fight: int, stamp: int) -> None:
        self.fight = fight
        self.stamp = stamp

    def to(self, route: Route, *arguments: object) -> str:
        return address(route, self.fight, self.stamp, *arguments)
