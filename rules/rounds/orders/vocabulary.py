"""The English that plain-word orders are read with."""

_MEANINGS = {
    "attack attack": "attack, attacks, hit, kill, fight",
    "attack melee": "charge, rush, go after, strike, stab, slash, smash, swing, melee",
    "attack ranged": "shoot, fire, throw, snipe",
    "way to": "move, move to, go, go to, walk to, run to, step to, head to, head for, fly to",
    "way toward": "toward, towards, approach, follow, chase, close with, close in on, engage, "
    "move toward, move towards, run toward, run towards, run at, next to, move next to",
    "way away from": "flee, flee from, run away, run away from, run from, retreat, retreat from, "
    "away from, move away, move away from, get away, get away from",
    "way back from": "back away, back away from, back from, back off, back off from, back up, "
    "step back, step back from, fall back, fall back from, withdraw, withdraw from",
    "way back to": "back to, back away to, back up to, fall back to",
    "move stand": "stand, stand up, get up",
    "move stay": "stay, stay put, stay here, hold position, hold my ground, stand still",
    "move later": "move later",
    "fallback": "otherwise, or else, else, failing that, if it is dead, if it's dead, if it dies, "
    "if it's gone, if it is gone, if it drops, fallback",
    "fallback any": "whichever, whichever I reach, whichever I can reach, whoever, "
    "whoever I reach, whoever I can reach, whoever is closest, whoever is nearest, nearest, "
    "closest, anyone, any enemy, nearest enemy, closest enemy",
    "fallback dash": "dash if I must, dash if I have to, dash if I need to, dash if needed, "
    "dash if necessary, dashing if I must, dashing if needed, otherwise dash, or dash, else dash",
    "fallback dodge": "dodge if I can't, otherwise dodge, or dodge, else dodge",
    "action delay": "delay, wait and see",
    "action wait": "wait, pass, do nothing, nothing",
    "action stabilize": "stabilise, bandage",
    "action action surge": "action surge",
    "action door": "open the door, open door, close the door, close door, shut the door",
    "vital": "vital, vital strike, power attack",
    "share": "share",
    "flanking": "flanking, flank",
    "cover half": "half cover",
    "cover three-quarters": "three-quarters cover",
    "level": "level, lvl",
    "parry": "parry, parries, parrying",
}
KEYWORDS = {
    phrase: meaning for meaning, phrases in _MEANINGS.items() for phrase in phrases.split(", ")
}
NUMBERS = {str(number): number for number in range(10)} | {"one": 1, "two": 2, "three": 3}
FILLER = frozenset(
    word
    for line in (
        "i ill im id will would want like try going gonna please just now also again twice",
        "a an the my that this them it him her action bonus spell as",
        "and then or with using use uses cast casts take ready keep",
        "at on to against from in into for of",
    )
    for word in line.split()
)
