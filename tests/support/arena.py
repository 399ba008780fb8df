"""Short fights of plain, round-numbered creatures, played through the bot's commands alone."""

OPEN_GROUND = ("." * 20 + "\n") * 12
AVERAGE = 'scores:"10 10 10 10 10 10"'


class Arena:
    """Every d20 shows 10 until a test loads others."""

    def __init__(self, table, folder):
        self.table = table
        self._folder = folder

    async def start(self, rows=None):
        if rows:
            (self._folder / "map.txt").write_text(rows)
        await self.table.play(f"gm: /fight start {'map:map.txt' if rows else ''}\ndice d20 10")

    async def join(self, name, sheet, at="", then=""):
        """A character, whose player has its name in lower case."""
        player = name.lower()
        await self.table.play(f"""
            {player}: /character create name:{name} {sheet}
            {then and f"{player}: {then}"}
            {player}: /join {at and f"at:{at}"}
        """)

    async def hero(self, name, at="", sheet=f"class:fighter level:1 {AVERAGE}"):
        """40 HP and AC 10, with Poke (+5, 6 damage) and Zap (+5, 4 damage, 60 feet)."""
        poke = "/character attack name:Poke bonus:5 damage:6"
        await self.join(name, f"{sheet} hp:40 ac:10", at, poke)
        await self.table.play(
            f"{name.lower()}: /character attack name:Zap bonus:5 damage:4 range:60"
        )

    async def wizard(self, name, at="", more=""):
        """Level 9, with 60 HP, AC 10, 57 spell points and no reaction that asks."""
        sheet = f'class:wizard level:9 hp:60 ac:10 scores:"10 10 10 18 10 10" {more}'
        spells = '/character spell name:"fireball, hold person, magic missile, misty step"'
        await self.join(name, sheet, at, spells)
        await self.table.play(f"{name.lower()}: /reactions reaction:shield choice:never")

    async def monster(self, name, at="", more="", hp=30):
        """AC 10, with Slam (+4, 7 damage)."""
        await self.table.play(
            f"gm: /fight add monster:commoner name:{name} hp:{hp} ac:10 {AVERAGE}"
            f' attack:"Slam +4 7" {at and f"at:{at}"} {more}'
        )

    async def duel(self, ana="", orc="", hp=30):
        """Ana against Orc: on open ground if they are given squares, and otherwise with no map."""
        await self.start(OPEN_GROUND if ana else None)
        await self.hero("Ana", ana)
        await self.monster("Orc", orc, hp=hp)

    async def wave(self, d20="", **orders):
        """Declare and resolve. Ana and Bo are players, and the GM orders anyone else."""
        lines = [f"dice d20 {d20}"] if d20 else []
        for who, order in orders.items():
            speaker = who if who in ("ana", "bo") else "gm"
            lines.append(f"{speaker}: /declare who:{who} {order}")
        return await self.table.play("\n".join([*lines, "gm: /resolve"]))

    async def each(self, field):
        """One field of the export, for every creature in the fight."""
        return {each["name"]: each[field] for each in (await self.table.fight())["creatures"]}

    async def sheets(self, field):
        """One field of the export, for every character."""
        return {each["name"]: each[field] for each in (await self.table.export())["characters"]}

    async def round(self):
        return (await self.table.fight())["round"]
