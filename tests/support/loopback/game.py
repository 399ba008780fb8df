"""An endless fight played over the stand-in, which knows what the store should hold."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from tests.support.loopback.stand_in import answer, dm_of

ENDLESS_HP = 9000


@dataclass(frozen=True)
class Standing:
    round: int = 1
    declared: frozenset = frozenset()
    #: The GM takes one hit point a round from a post that nobody attacks.
    post_hp: int = ENDLESS_HP


def standing_in(encounter):
    creatures = {creature["name"]: creature for creature in encounter["creatures"]}
    declared = frozenset(name for name in creatures if creatures[name]["status"] == "declared")
    return Standing(encounter["round"], declared, creatures["Post"]["hp"])


class Game:
    """Each round: the players declare by DM, the GM declares, changes a number and resolves."""

    def __init__(self, stand_in, place, *, gm=None, players=2, goblins=2, preset=None):
        self.stand_in = stand_in
        self.place = place
        self.gm = gm or stand_in.new_member()
        members = [stand_in.new_member() for _ in range(players)]
        self.players = {f"Hero {member % 10**6}": member for member in members}
        self.goblins = frozenset(f"Goblin {number}" for number in range(1, goblins + 1))
        #: What the members have been told is so.
        self.told = Standing()
        self._preset = {"preset": preset} if preset else {}

    async def begin(self):
        do = self.stand_in.do
        await do(self.gm, self.place, "fight start", **self._preset)
        foes = {"monster": "goblin", "name": "Goblin", "count": len(self.goblins), "hp": ENDLESS_HP}
        await do(self.gm, self.place, "fight add", **foes)
        await do(self.gm, self.place, "fight add", monster="shrieker", name="Post", hp=ENDLESS_HP)
        for name, member in self.players.items():
            sheet = {"name": name, "class": "fighter", "level": 3, "hp": ENDLESS_HP}
            await do(member, self.place, "character create", **sheet)
            await do(member, self.place, "join")
        return self

    @property
    def next_standing(self):
        return self._next()[0]

    async def send_next(self):
        member, place, command, options = self._next()[1]
        return await self.stand_in.send(member, place, command, **options)

    async def step(self):
        """Send the next command, and wait to be told that it was done."""
        exchange = await self.send_next()
        told = await answer(exchange)
        assert not told.startswith("⚠️"), f"{exchange.payload['data']}: {told}"
        self.told = self.next_standing
        return exchange

    async def up_to_resolving(self):
        while self.next_standing.round == self.told.round:
            await self.step()

    async def play_round(self):
        await self.up_to_resolving()
        await self.step()

    def reports(self):
        """How many times the channel has been told that each round is over."""
        stories = (m.text for m in self.stand_in.messages(self.place) if m not in self.boards())
        return Counter(int(n) - 1 for text in stories for n in _NEW_ROUND.findall(text) if n != "1")

    def boards(self):
        return [m for m in self.stand_in.messages(self.place) if _BOARD.match(m.text)]

    def is_up_to_date(self):
        """Whether every round has been reported, and the board shows the present one."""
        shown = [int(_BOARD.match(board.text)[1]) for board in self.boards()]
        return len(self.reports()) == self.told.round - 1 and shown[-1:] == [self.told.round]

    def _next(self):
        now = self.told

        def declaring(names, member, place, **options):
            options["fallback"] = "dodge"  # An action that was kept would prolong the round.
            return replace(now, declared=now.declared | names), (member, place, "declare", options)

        for name, member in self.players.items():
            if name not in now.declared:
                return declaring(
                    {name}, member, dm_of(member), action="longsword", target="Goblin 1"
                )
        gm, here = self.gm, self.place
        if not self.goblins <= now.declared:
            order = {"who": "goblins", "action": "shortbow", "target": next(iter(self.players))}
            return declaring(self.goblins, gm, here, **order)
        if "Post" not in now.declared:
            return declaring({"Post"}, gm, here, who="Post", action="wait")
        if now.post_hp > ENDLESS_HP - now.round:
            wound = {"target": "Post", "change": "-1"}
            return replace(now, post_hp=now.post_hp - 1), (gm, here, "hp", wound)
        return replace(now, round=now.round + 1, declared=frozenset()), (gm, here, "resolve", {})


_BOARD = re.compile(r".* · Round (\d+)\n")
_NEW_ROUND = re.compile(r"\*\*Round (\d+) begins")
