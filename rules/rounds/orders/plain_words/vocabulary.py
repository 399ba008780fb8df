"""The English that plain-word orders are read with."""

from rules.names import fold


def _by_phrase(meanings: dict[str, str]) -> dict[str, str]:
    return {
        fold(phrase): meaning
        for meaning, phrases in meanings.items()
        for phrase in phrases.split(", ")
    }


def _folded(*lines: str) -> frozenset[str]:
    return frozenset(fold(phrase) for line in lines for phrase in line.split(", "))


# A meaning is a role, and then its value if it has one. Verbs are also read with -s and -ing.
KEYWORDS = _by_phrase({
    "verb attack": "attack, hit, kill, fight, finish, finish off, focus, take out, target, go for, "
    "sneak attack, two attacks, 2 attacks, both attacks, two swings",
    "verb melee": "charge, rush, go after, strike, stab, slash, smash, swing, melee, chop, bash, "
    "whack, hack, cut down",
    "verb ranged": "throw, hurl",
    "verb shoot": "shoot, fire, snipe, loose, fire an arrow, shoot an arrow",
    "way to": "move, go, walk, run, step, head, head for, fly to, sneak, creep, crawl, get to",
    "way toward": "toward, approach, follow, chase, pursue, advance, close with, close in, engage, "
    "run at, next to, adjacent to, beside, closer, close to, stay with, stay behind, stay near, "
    "stay close to, stay next to, stand next to, stand beside",
    "way flee": "flee, run away, run for it, run for my life",
    "way away from": "away, run from, retreat, get away, keep away, stay away",
    "way back from": "back away, back from, back off, back up, step back, move back, fall back, "
    "pull back, withdraw, step away",
    "way back to": "back to, back away to, back up to, fall back to, step back to",
    "move stand": "stand, stand up, get up",
    "move stay": "stay, stay put, stay here, stay where I am, hold position, hold my ground, "
    "stand my ground, stand still, don't move, do not move, without moving",
    "move later": "move later",
    "move scatter": "scatter, spread out, fan out",
    "move take cover": "take cover, get behind cover, find cover, duck for cover, dive for cover",
    "using at once": "at once, right away, immediately, without waiting",
    "using only": "only, and no one else, and nobody else",
    "using nonlethal": "nonlethal, nonlethally, to subdue, without killing",
    "using advantage": "with advantage, at advantage, with adv, advantage, adv",
    "using disadvantage": "with disadvantage, at disadvantage, at a disadvantage, disadvantage, "
    "disadv",
    "fallback": "otherwise, or else, else, failing that, if not, if I can't, fallback, "
    "if it is dead, if it's dead, if he's dead, if she's dead, if it dies, if he dies, "
    "if she dies, if it's gone, if it is gone, if it drops, if it's down, if it goes down",
    "fallback dash": "dash if I must, dash if I have to, dash if I need to, dash if needed, "
    "dash if need be, dash if necessary, dash if I can't reach, or dash",
    "fallback dodge": "dodge if I can't, dodge if I can't reach, or dodge",
    "any": "any, whichever, whoever, whatever, nearest, closest, anyone, anything, someone, "
    "something, enemy, enemies, foe, one of",
    "action Delay": "delay, wait and see, hold my action, hold action, see what happens",
    "action Wait": "wait, pass, skip, do nothing, nothing",
    "action Dodge": "defend, defend myself, full defence, full defense",
    "action Dash": "sprint",
    "action Surrender": "give up, yield",
    "action Help": "assist",
    "action Grapple": "grab, tackle",
    "action Shove": "trip, knock down, knock over",
    "action Escape": "break free, break the grapple, escape the grapple",
    "action Search": "look around",
    "action Stabilize": "stabilise, bandage, first aid",
    "action Action Surge": "action surge, surge",
    "action End Concentration": "drop concentration, drop my concentration, stop concentrating",
    "action Door": "open the door, open door, close the door, close door, shut the door",
    "vital": "vital, vital strike, power attack",
    "share": "share",
    "flanking": "flank",
    "cover half": "half cover",
    "cover three-quarters": "three-quarters cover",
    "level": "level, lvl, upcast",
    "charges": "charges spent",
    "parry": "parry, parries",
    "offhand": "off hand, other hand",
    "again": "again",
    "and": "and, then, but, cunning action",
    "or": "or",
})  # fmt: skip

# These give way to an action or a spell of the same name.
WEAK_KEYWORDS = _by_phrase({
    "verb heal": "heal, cure, patch up",
    "verb melee": "maul",
    "verb summon": "summon, conjure",
    "way back from": "disengage",
    "action Unarmed Strike": "punch, kick, fist, unarmed",
    "action Bardic Inspiration": "inspire",
    "action Vicious Mockery": "mock",
    "action Wild Shape": "turn into, shift into, become, transform",
})  # fmt: skip

FILLER = _folded(
    "i, ill, im, id, will, would, want, wanna, like, try, gonna, going to, let's, let me, please",
    "ok, okay, so, well, just, now, also, first, instead, actually, thanks, this round, my turn",
    "the, my, his, her, its, their, our, that, this, those, them, it, him, both, all, each",
    "action, bonus, spell, cantrip, weapon, as, twice, x2, 2x",
    "with, use, cast, take, put, keep, draw, do, make, enter, activate, go into a, fly into a",
    "at, on, onto, to, against, from, in, into, for, of, up, over, while, centred, centered",
    "i guess, i think, that moves, comes",
    "is, i reach, i can reach, in reach, within reach, in range, i can see, if i hit, on a hit",
)
# Said only of an item: of any that is used, and of one that is fed to a friend.
HANDLING = _folded("drink, quaff, swig, gulp, chug, read, zap, wave, point, aim, pull out")
FEEDING = _folded("give, feed, pour, administer")
SPENDING = ("", "spend", "spending", "burn", "expend")
MAGIC = _folded("magic, magical, enchanted, new")
PLAIN = _folded("plain, normal, ordinary, regular, mundane, old")
ARTICLES = _folded("a, an, another")
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight")
NUMBERS = {str(n): n for n in range(301)} | {word: n for n, word in enumerate(_SPELT, 1)}
WEAPON_KINDS = ("sword", "bow", "axe", "hammer", "crossbow", "staff", "club")
# What "heal" means, when the action is free for it and when it is not.
HEALING = ("Cure Wounds", "Lay on Hands", "Healing Word", "Second Wind")
QUICK_HEALING = ("Healing Word", "Second Wind", "Cure Wounds", "Lay on Hands")
COMPASS = {
    "north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0),
    "up": (0, -1), "down": (0, 1), "right": (1, 0), "left": (-1, 0),
    "northeast": (1, -1), "northwest": (-1, -1), "southeast": (1, 1), "southwest": (-1, 1),
}  # fmt: skip

# Whole messages that give no new order.
REPEAT = _folded(
    "same, again, same again, the same, the same again, same thing, same as before, repeat, ditto",
    "same as last round, same as last time, do it again, do that again, do the same, keep going",
)
WITHDRAW = _folded(
    "never mind, nvm, cancel, cancel that, cancel my order, withdraw my order, scratch that",
    "forget it, forget that, undo, take that back",
)
SMALL_TALK = _folded(
    "hi, hello, hey, ok, okay, k, yes, y, yeah, yep, no, n, nope, thanks, thank you, thx, ty",
    "ok thanks, cool, nice, great, good, lol, oops, done, ready, got it, sorry, brb, help, huh",
)
