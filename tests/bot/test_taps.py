"""Taps, counted from the panel that a round's start puts in a player's DMs. A menu is two."""

import pytest

from bot.console import script

MOST_TAPS = 6
SCENE = """
    gm: /fight start name:Bridge preset:bridge
    bo: /character create name:Bo class:fighter level:3
    bo: /join at:C7
    gm: /hp target:Bo change:-20
    gm: /fight add monster:ogre at:C8
    gm: /fight add monster:goblin count:3 at:M7
    ana: /character create name:Ana class:{kind} level:5
    {spells}
    ana: /join at:A7
"""
SPELLS = {"wizard": "misty step", "paladin": "shield of faith"}
# Each order: its taps, the words that the bot then repeats, and how many taps that was.
ORDERS = {
    "barbarian": [
        ('press "Greataxe on Ogre, Rage"', "Rage (bonus); Greataxe ×2 → Ogre", 1),
        ('pick "Rage"; pick "Ogre"; pick "Reckless Attack"', "Ogre (Reckless Attack)", 6),
    ],
    "bard": [
        (
            'pick "Bardic Inspiration on Bo"; pick "Vicious Mockery"; pick "Ogre"',
            "Bardic Inspiration → Bo (bonus); Vicious Mockery → Ogre",
            6,
        ),
        ('pick "Hypnotic Pattern"; pick "3 foes, no friends"', "Hypnotic Pattern → Goblin", 4),
    ],
    "cleric": [
        ('press "Healing Word on Bo"', "level 1 Healing Word → Bo (bonus)", 1),
        (
            'pick "Healing Word on Bo"; pick "Sacred Flame"; pick "Ogre"',
            "Healing Word → Bo (bonus); Sacred Flame → Ogre",
            6,
        ),
        (
            'pick "Sacred Flame"; pick "Ogre"; pick "Healing Word on Bo"',
            "Healing Word → Bo (bonus); Sacred Flame → Ogre",
            6,
        ),
        (
            'pick "Ogre"; pick "Healing Word on Bo, after Mace"',
            "Mace → Ogre; level 1 Healing Word → Bo (bonus)",
            4,
        ),
        ('pick "Cure Wounds"; pick "Bo"; pick "Level 3"', "level 3 Cure Wounds → Bo", 6),
        ('pick "Bless"; pick "Ana" "Bo"', "Bless → Ana and Bo", 5),
    ],
    "druid": [
        ('pick "Wild Shape"; pick "Black Bear"', "Wild Shape (Black Bear)", 4),
        ('pick "Entangle"; pick "3 foes, no friends"', "level 1 Entangle → ", 4),
        ('pick "Conjure Animals"; pick "Beside Ogre"', "Conjure Animals → B7", 4),
    ],
    "fighter": [
        ('pick "Ogre"; pick "Action Surge"', "Longsword ×2 → Ogre (extra action)", 4),
        (
            'pick "Longbow"; pick "Goblin 1" "Goblin 2"',
            "Longbow → Goblin 1, Longbow → Goblin 2",
            5,
        ),
        ('pick "Ogre"; pick "Flank Ogre"', "move to D10; Longsword ×2 → Ogre", 4),
        ('pick "Longbow"; pick "Ogre"; pick "Take cover"', "Longbow ×2 → Ogre; take cover", 6),
    ],
    "monk": [
        ('pick "Ogre"; pick "Flurry of Blows"; pick "Stunning Strike"', "(Stunning Strike)", 6),
        ('pick "Ogre"; pick "Patient Defense"', "Patient Defense (bonus)", 4),
    ],
    "paladin": [
        ('pick "Ogre"; pick "Divine Smite"', "Longsword ×2 → Ogre (Divine Smite)", 4),
        ('pick "Lay on Hands"; pick "Bo"', "Lay on Hands → Bo", 4),
        ('pick "Shield of Faith on Bo"; pick "Ogre"', "Faith → Bo (bonus); Longsword ×2", 4),
    ],
    "ranger": [
        ('pick "Ogre"; pick "Hunter\'s Mark"', "Mark → Ogre (bonus); Longbow ×2 → Ogre", 4),
        ('pick "Spike Growth"; pick "3 foes, no friends"', "Spike Growth → ", 4),
    ],
    "rogue": [
        (
            'pick "Hide, then attack"; pick "Shortbow"; pick "Ogre"',
            "; Hide (bonus); Shortbow → Ogre",
            6,
        ),
        (
            'pick "Shortbow"; pick "Ogre"; pick "Hide (bonus action)"',
            "Shortbow → Ogre; Hide (bonus)",
            6,
        ),
        ('pick "Flank Ogre"; pick "Ogre"', "move to D10; Rapier → Ogre", 4),
    ],
    "sorcerer": [
        ('press "Fireball: 3 foes, no friends"', "level 3 Fireball → Goblin", 1),
        ('pick "Fire Bolt"; pick "Ogre"; pick "Distant Spell"', "Ogre (Distant Spell)", 6),
    ],
    "warlock": [
        (
            'pick "Eldritch Blast"; pick "Ogre"; pick "Hex"',
            "Hex → Ogre (bonus); Eldritch Blast → Ogre",
            6,
        ),
        ('pick "Eldritch Blast"; pick "Ogre" "Goblin 1"', "Blast → Ogre and Goblin 1", 5),
    ],
    "wizard": [
        ('pick "Fireball"; pick "3 foes, no friends"', "level 3 Fireball → Goblin", 4),
        ('pick "Magic Missile"; pick "Ogre"; pick "Level 2"', "level 2 Magic Missile → Ogre", 6),
        (
            'pick "Fire Bolt"; pick "Ogre"; pick "Misty Step: clear of enemies, after Fire Bolt"',
            "Fire Bolt → Ogre; level 2 Misty Step → ",
            6,
        ),
    ],
}


def taps_of(line):
    """A button is one. A menu is one to open it, and one for each option."""
    gesture = script.read_line(line)
    return {"press": 0, "pick": 1}[gesture.verb] + len(gesture.texts)


@pytest.mark.parametrize("kind", ORDERS)
async def test_ordinary_orders_take_at_most_six_taps_and_no_keyboard(table, kind):
    spells = f'ana: /character spell name:"{SPELLS[kind]}"' if kind in SPELLS else ""
    await table.play(SCENE.format(kind=kind, spells=spells))
    for taps, order, count in ORDERS[kind]:
        lines = [f"ana (dm): {tap}" for tap in taps.split("; ")]
        out = await table.play("\n".join(lines))
        panel = [m for m in out.messages if m.to == "ana"][-1]
        assert order in panel.body.partition("**Order:**")[2].partition("\n")[0]
        assert "Not sent yet" not in panel.body
        assert sum(map(taps_of, lines)) == count <= MOST_TAPS
        await table.play('ana (dm): press "Withdraw"\nwait 1m')
