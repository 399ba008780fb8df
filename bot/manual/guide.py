"""The words of /help."""

from typing import NamedTuple

from bot.manual import rulebook
from rules.content import REVISED_SRD_CREDIT, SRD_CREDIT


class Page(NamedTuple):
    label: str
    title: str
    text: str


_START = """\
WEGO runs D&D fights with no turn order. Everyone gives a secret order, and the round plays out \
all at once.

**A first fight**
The GM presses **Start a fight**, and then **Add monsters**. Players press **Join** on the fight's \
pinned board, and then **Declare** each round. The GM presses **Fill in** to order the monsters, \
then **Resolve**, and at last **End fight**.

**Or, if you would rather type**
1. GM: `/fight start`
2. Players: `/character create name:Ana class:fighter level:3`
3. Players: `/join`
4. GM: `/fight add monster:goblin count:2`
5. Players: `/declare action:longsword target:Goblin 1`
6. GM: `/declare who:goblins action:scimitar target:Ana`
7. GM: `/resolve`

Repeat 5 to 7 until it is over, and then the GM gives out XP with `/fight end`.

`/roll` works anywhere. `/rules` has the house rules. `/privacy` has the privacy policy, and lets \
you see or erase your data.

Game content is from the System Reference Documents \
[5.1](https://dnd.wizards.com/resources/systems-reference-document) and \
[5.2.1](https://www.dndbeyond.com/srd) by Wizards of the Coast LLC, under \
[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/legalcode)."""

_PLAYER = """\
**1. Get a character.** `/character create` needs only a name, a class and a level. \
`/character import` takes a file from D&D Beyond or Foundry. **Join** on the board does either.

**2. Enter the fight** with `/join`. You then get a panel by DM each round. If you would rather \
not, **Declare** on the channel's board opens the same one.

**3. Give one order,** in whichever way you like:
- Tap a suggested order on the panel, or pick an action and a target.
- Type `/declare action:longsword target:Goblin 1`.
- DM the bot “attack goblin 1 with longsword”. It answers “what's my hp” too.

A melee order walks you to the target. To leave a foe safely, use `move:back from Goblin 1`. To \
see what happens before you act, use `action:delay`. `move:up 30` flies or climbs, and \
`action:mount` rides.

**4. Read the story** when the GM resolves the round. Until then your order is secret, and \
normally you can change it.

**While exploring** there are no rounds: say “party to K4”, “open the door” or “we search”. In \
the dark, `/use what:torch` lights one that you carry.

`/reactions` says when to ask you first. `/check` and `/save` roll from your sheet. \
`/cast` and `/use` change one part of your order, and between fights they work at once. \
`/fight status` shows all that you know."""

_GM = """\
**1. Start** with `/fight start`. The first to do so becomes the GM. Add `preset:` for a ready \
map, or `map:` for your own file, or play with neither.

**2. Bring monsters** with **Add monsters** on your panel, or `/fight add monster:goblin count:2`, \
while the players **Join**.

**3. Order them.** Press **GM panel** on the board. **Fill in** gives every monster a sensible \
order, and **Repeat** gives last round's. Or type \
`/declare who:goblins action:scimitar target:Ana`, or \
DM the bot “the dragon bites Ana, legendary tail attack on Bo”.

**4. `/resolve`** plays the round. If someone has not declared, it offers to remind them or go on. \
If someone delayed, there is a last call: resolve again to end the round. With \
`/campaign settings pace:quick`, most rounds need none.

**5. `/fight end`** awards the XP.

**You have the last word.** `/undo` takes back a round or a change. `/resolve step:true` lets you \
reorder a round. `/hp`, `/condition` and `/fight set` change anyone.

`/fight forecast` tells you how dangerous the fight is. `/campaign settings` turns house rules \
off, or with `edition:2024` plays by the newer rules. `/campaign gm` adds a GM.

**For a dungeon:**
- `map:` takes a Universal VTT file, with its walls, doors and lights.
- `/fight explore` stops the rounds until the party meets something.
- `/map light` makes it dim or dark, and `/map trap` lays a trap.
- `/fight set height:` puts a creature in the air or on a ledge.
- `/fight start` in your DM prepares a fight in private, and `/fight save` keeps it for the \
table."""

_HOMEBREW = """\
**Teach the bot** a spell, feature, item or condition with `/homebrew add`, and paste its rule as \
a book words it. Begin a spell with its level. The reply says what the bot will play, and what it \
will leave to you.

**Or bring a file:** `/homebrew import` reads a whole Open5e book, 5etools or Foundry JSON, stat \
blocks and our own packs.

**Use it by name,** as you would anything built in: `/character spell`, `feats:`, \
`/condition add:`, `/fight add`. Players can `/lookup` all of it but your monsters.

**Correct it** by adding it again. For exact numbers, `/homebrew show` gives a file to edit and \
import, for built-in entries too. In a fight, a new entry works at once, and a change from the \
next round.

`/homebrew list` names it all, and `export` saves it. `remove` stops offering an entry, which goes \
on working for whoever has it, or with `file:` a whole book. Only a GM can use these."""

_CHARACTERS = """\
**Make one:** `/character create name:Ana class:wizard level:5`. It comes with scores, gear and \
spells, and any option that you add is final.
- `class:fighter 5/wizard 6` is ordinary multiclassing.
- `class:fighter+wizard` advances in both at once, at twice the XP.

**Or bring one:** `/character import` reads JSON from D&D Beyond or Foundry. Import again after a \
level, and your XP and wounds are kept.

**Change it:** `/character edit` for its numbers; `attack`, `spell` and `remove` for what it can \
do. `counter` tracks any other feature, and `spend` uses it.

**Between fights:** `/cast spell:cure wounds target:Bo` and `/use what:Second Wind` take effect \
at once, and `using:ritual` saves the points. Then there are `/rest`, `/xp show` and \
`/character level`. A long rest heals only if you \
`spend` Hit Dice, unless the GM has turned that house rule off.

`/item add`, `/item equip` and `/item give` keep your gear, and `/coins` your purse. An order can \
say “drink a potion”.

`/character show` has the sheet, and `use` switches between your characters."""

_DICE = """\
`/roll` and `/odds` take the dice that you know from Avrae and other bots.

`1d20+5 adv` advantage, or `dis`
`4d6kh3` keep the highest three
`4d6dl1` drop the lowest
`2d6ro<3` reroll 1s and 2s once
`1d8rr1` reroll 1s until they go
`3d6!` explode on the top face
`8d6mi2` no die under 2
`6#4d6kh3` six rolls
`(1d8+3)*2` with `+ - * /`
`2d6 [fire]` a label
`1d20+7 to hit the ogre` a comment
`1d20+5 check` open-ended, as is `save` (see `/rules topic:C1`)

`/roll` knows your character too: `1d20+str+prof`, `longsword`, `stealth adv`. Add `save_as:` to \
keep a roll under a name. The GM can ask everyone for a `/check` or `/save` with `ask:true`.

`/odds dice:2d6+3 target:10` charts a roll, with the chance of 10 or more."""

_ABOUT = f"""\
**Privacy.** `/privacy` has the policy, and lets you see or erase what the bot keeps about you. \
The bot DMs you only once you join a fight, and **Turn DMs off** on the panel stops that.

**Game content.** {SRD_CREDIT}

{REVISED_SRD_CREDIT}

**House rules.** {rulebook.CREDIT}

WEGO is free software under the MIT licence."""

GUIDE = {
    "start": Page("First fight", "How WEGO works", _START),
    "player": Page("Playing", "Your first round as a player", _PLAYER),
    "gm": Page("Running a fight", "Your first round as the GM", _GM),
    "characters": Page("Characters", "Characters", _CHARACTERS),
    "homebrew": Page("Homebrew", "Teaching the bot your own content", _HOMEBREW),
    "dice": Page("Dice", "Dice", _DICE),
    "about": Page("Privacy and credits", "Privacy and credits", _ABOUT),
}
