"""An endless campaign played over the stand-in, which knows what the store should hold.

Each evening is the same: a camp, some homebrew, a fight that is prepared, explored and played.
Every step changes a fact, so the store shows whether a command that was cut off was committed.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

from bot.store import admin, encounters
from bot.store.database import Database
from tests.support.loopback.stand_in import answer, dm_of, until

FULL_HP, FULL_POINTS = 900, 14
POTION = "Potion of Healing"
TRAP = "Darts: DC 13 Dex save or 2d6 piercing damage. Find DC 14."
WALK = "moves to K11"
PACK = """
[spell."knell {n}"]
level = 0
save = "wis"
effects = {{ id = "tolled {n}" }}

[condition."tolled {n}"]
modifiers = {{ on = "speed", times = 0.5 }}
"""


@dataclass(frozen=True)
class Step:
    name: str
    #: Does it, and returns once the member has been told.
    take: Callable[[], Awaitable[object]]
    changes: dict


class Campaign:
    """It needs a server to itself, since it changes the edition."""

    def __init__(self, stand_in, place):
        self.stand_in, self.place = stand_in, place
        self.gm, self.ana, self.bo = (stand_in.new_member() for _ in range(3))
        self.steps = self.walks = 0
        #: What the members have been told is so.
        self.told = {}
        self._plan = (step for evening in count(1) for step in self._evening(evening))

    async def begin(self, database):
        do = self.stand_in.do
        await do(self.gm, self.place, "campaign new", name="Barrowdowns")
        for name, member in (("Ana", self.ana), ("Bo", self.bo)):
            sheet = {"name": name, "class": "wizard", "level": 3, "hp": FULL_HP}
            await do(member, self.place, "character create", **sheet)
        self.told = await self.stored(await admin.export(database), database)
        self.next = next(self._plan)
        return self

    @property
    def next_standing(self):
        return self.told | self.next.changes

    async def step(self):
        await self.next.take()
        self.move_on()

    def move_on(self):
        self.steps += 1
        self.walks += self.next.name == "a walk"
        self.told = self.next_standing
        self.next = next(self._plan)

    def walks_reported(self):
        return sum(WALK in message.text for message in self.stand_in.messages(self.place))

    async def stored(self, export, database):
        (campaign,) = (each for each in export["campaigns"] if each["guild"] == self.place.guild)
        ana, bo = (each for each in export["characters"] if each["campaign"] == campaign["id"])
        fights = [each for each in export["encounters"] if each["campaign"] == campaign["id"]]
        running = {"preparer" in each: each for each in fights if not each["ended"]}
        homebrew = campaign["homebrew"].values()
        return {
            "edition": campaign["rules"]["edition"],
            "homebrew": {k for kind in homebrew for k in kind if not kind[k].get("retired")},
            "saved": [each["name"] for each in campaign["saved_fights"]],
            "coins": (ana["coins"], bo["coins"]),
            "potions": tuple(_count(POTION, each) for each in (ana, bo)),
            "wounded": ana["hp"] == 1,
            "points": ana["spell_points"],
            "fights": sum("preparer" not in each for each in fights),
            "prepared": await _place(running.get(True), database),
            "played": await _place(running.get(False), database),
        }

    def _evening(self, number):
        yield from self._camp()
        yield from self._homebrew(number)
        yield from self._preparing()
        yield from self._playing()

    def _camp(self):
        gm, ana = (partial(self._command, each, self.place) for each in (self.gm, self.ana))
        (hers, his), (_, given) = self.told["coins"], self.told["potions"]
        yield gm("coins", change="+6 gp", who="party", split=True)(coins=(hers + 3, his + 3))
        yield ana("item give", name="1 gp", to="Bo")(coins=(hers + 2, his + 4))
        yield ana("item add", name=POTION, count=2)(potions=(2, given))
        yield ana("item give", name=POTION, to="Bo")(potions=(1, given + 1))
        yield gm("undo")(potions=(2, given))
        yield ana("item give", name=POTION, to="Bo")(potions=(1, given + 1))
        yield gm("hp", target="Ana", change="=1")(wounded=True)
        yield ana("use", what=POTION)(potions=(0, given + 1), wounded=False)
        yield ana("cast", spell="mage armor")(points=FULL_POINTS - 2)
        yield gm("rest", kind="long")(points=FULL_POINTS)

    def _homebrew(self, n):
        gm = partial(self._command, self.gm, self.place)
        known, charm = self.told["homebrew"], f"charm {n}"
        text = "You gain a +1 bonus to AC."
        yield gm("homebrew add", kind="item", name=charm, text=text)(homebrew=known | {charm})
        known = known | {f"knell {n}", f"tolled {n}"}
        file = self.stand_in.attach("pack.toml", PACK.format(n=n).encode())
        yield gm("homebrew import", file=file)(homebrew=known | {charm})
        yield gm("homebrew remove", name=charm)(homebrew=known)
        edition = "2024" if n % 2 else "2014"
        yield gm("campaign settings", edition=edition)(edition=edition)

    def _preparing(self):
        gm, place = partial(self._command, self.gm, dm_of(self.gm)), _Place()
        yield gm("fight start", preset="arena")(prepared=place)
        post = {"monster": "shrieker", "name": "Post", "at": "E3", "hp": FULL_HP}
        yield gm("fight add", **post)(prepared=(place := place._replace(posts=1)))
        yield gm("map trap", at="F3", text=TRAP)(prepared=(place := place._replace(traps=1)))
        yield gm("map light", level="dark")(prepared=place._replace(bright=False))
        yield gm("fight save", name="Lair")(saved=["Lair"])
        yield gm("fight end")(prepared=None)

    def _playing(self):
        gm, ana = (partial(self._command, each, self.place) for each in (self.gm, self.ana))

        def now(**changes):
            return {"played": self.told["played"]._replace(**changes)}

        lair = _Place(posts=1, traps=1, bright=False)
        yield gm("fight start", saved="Lair")(played=lair, fights=self.told["fights"] + 1)
        yield gm("fight delete", saved="Lair")(saved=[])
        yield ana("join", at="K10")(**now(square="K10"))
        yield gm("fight explore")(**now(exploring=True))
        yield Step("a walk", self._walk, now(square="K11"))
        yield gm("fight set", who="Ana", height=10)(**now(height=10))
        yield gm("resolve")(**now(exploring=False))
        yield Step("plain words", self._dodge, now(declared=True))
        yield gm("resolve")(**now(round=2, declared=False))
        yield Step("a tap", self._tap, now(declared=True))
        yield gm("fight end")(played=None)

    def _command(self, member, place, name, /, **options):
        take = partial(self.stand_in.do, member, place, name, **options)
        return lambda **changes: Step(f"/{name}", take, changes)

    async def _walk(self):
        await self.stand_in.whisper(self.ana, "go to K11")
        await until(lambda: self.walks_reported() > self.walks)

    async def _dodge(self):
        def echoes():
            return sum(each.text.startswith("Round 1, Ana: ") for each in self._dms())

        before = echoes()
        await self.stand_in.whisper(self.ana, "I dodge")
        await until(lambda: echoes() > before)

    async def _tap(self):
        def panel():
            return next((each for each in self._dms()[-2:] if "Same again" in each.buttons), None)

        message = await until(panel)
        told = await answer(
            await self.stand_in.press(self.ana, dm_of(self.ana), message, "Same again")
        )
        assert not told.startswith("⚠️"), told

    def _dms(self):
        return self.stand_in.messages(dm_of(self.ana))


class _Place(NamedTuple):
    """What is known of a running fight, and of Ana in it."""

    posts: int = 0
    traps: int = 0
    bright: bool = True
    exploring: bool = False
    round: int = 1
    square: str | None = None
    height: int = 0
    declared: bool = False


async def _place(record, url):
    if record is None:
        return None
    database = Database(url)  # The export leaves out traps and light.
    try:
        async with database.reading() as db:
            fight = (await encounters.by_id(db, record["id"])).fight
    finally:
        await database.close()
    ana = next((each for each in record["creatures"] if each["name"] == "Ana"), None)
    return _Place(
        sum(each["name"].startswith("Post") for each in record["creatures"]),
        len(fight.traps),
        fight.lighting.is_bright,
        fight.exploration is not None,
        fight.round,
        *((ana["square"], ana["height"], ana["status"] == "declared") if ana else ()),
    )


def _count(item, character):
    return sum(each["count"] for each in character["items"] if each["name"] == item)
