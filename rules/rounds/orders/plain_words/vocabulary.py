"""The English that orders are read with. Names come from the sheet and the board: see `lexicon`."""

from functools import cache

from rules.rounds.orders.plain_words.tokens import Meaning, Role

SINGLE: set[str] = set()  # the entries that are one word, and never two run together


@cache
def phrases(*lines: str) -> frozenset[str]:
    """Comma lists, in the form that `names.fold` gives."""
    return frozenset(",".join(lines).replace(" ", "").replace("'", "").lower().split(","))


def _meanings(table: dict[str, str]) -> dict[str, Meaning]:
    found: dict[str, Meaning] = {}
    for label, line in table.items():
        role, _, value = label.partition(" ")
        SINGLE.update(word.replace("'", "").lower() for word in line.split(", ") if " " not in word)
        found |= dict.fromkeys(phrases(line), Meaning(Role(role), value))
    return found


# fmt: off
SPELLINGS = {
    "atk": "attack", "att": "attack", "attk": "attack", "atck": "attack", "atks": "attacks",
    "w": "with", "n": "and", "nd": "and", "teh": "the", "hte": "the", "da": "the", "th": "the",
    "mv": "move", "vs": "against", "lvl": "level", "lv": "level", "wo": "without",
    "thru": "through", "u": "you",
    "xbow": "crossbow", "defence": "defense", "manoeuvre": "maneuver", "towards": "toward",
    "pot": "potion", "🏹": "shoot", "⚔": "attack", "🗡": "attack",
    "->": "at", "=>": "at", "→": "at", "@": "at", ">": "at", "&": "and", "+": "and",
}
PAST = {
    "swung": "swing", "struck": "strike", "threw": "throw", "shot": "shoot", "ran": "run",
    "flung": "fling", "drove": "drive", "bit": "bite", "drew": "draw", "hid": "hide",
    "fled": "flee", "smote": "smite", "took": "take", "sent": "send", "drank": "drink",
    "leapt": "leap", "crept": "creep", "went": "go", "laid": "lay", "flew": "fly", "gave": "give",
}

# A label is a role, and then its value if it has one. Verbs are also read with their endings.
# These give way to any name on the sheet or the board.
GENERAL = _meanings({
    "colour": "silver, skeletal, goblet, crit, critical, put away, hit points, hit point, grin, "
    "smile, smirk, laugh, cackle, chuckle, sigh, snarl, growl, roar, bellow, howl, scream, shout, "
    "yell, cry, call, say, whisper, mutter, murmur, mumble, hiss, spit, swear, curse, pray, "
    "prayer, chant, sing, hum, song, tune, note, chord, strum, lute, nod, wink, shrug, frown, "
    "scowl, glare, stare, glance, look, gaze, narrow, grit, clench, crack, wince, grunt, groan, "
    "gasp, pant, breath, breathe, exhale, inhale, wipe, adjust, tighten, grip, heft, raise, lift, "
    "lower, plant, brace, steady, turn, spin, whirl, twirl, pivot, lean, kneel, crouch, point, "
    "gesture, flick, snap, flourish, brandish, nock, unsheathe, think, feel, hope, bow, eye, "
    "teeth, tooth, jaw, lip, face, head, skull, neck, throat, chest, heart, rib, gut, belly, "
    "stomach, side, flank, shoulder, arm, hand, palm, finger, fingertip, knuckle, wrist, leg, "
    "knee, feet, foot, heel, spine, skin, flesh, bone, blood, wound, snout, body, hair, beard, "
    "brow, cloak, robe, sleeve, hood, hat, armor, armour, symbol, focus, voice, word, name, god, "
    "goddess, patron, ancestor, fury, anger, wrath, hatred, might, strength, power, force, "
    "energy, magic, light, glow, shadow, speed, grace, glee, gusto, vengeance, abandon, care, "
    "precision, prejudice, effort, weight, momentum, everything, arc, air, ground, floor, moment, "
    "heartbeat, hesitation, opening, gap, chance, distance, mighty, great, huge, quick, fast, "
    "swift, hard, heavy, deep, high, low, wide, wild, savage, vicious, furious, brutal, trusty, "
    "good, holy, dark, cold, hot, bloody, overhead, forward, forth, ahead, down, out, off, "
    "around, aside, back, true, straight, smite, range, race, rag, site, mouth, nose, life, "
    "death, war, battle, room, fray, way, aid, shield, spell slot, two handed, both hands, dead, "
    "stupid, damn, ugly, little, poor, old",
    "stunt": "get on, get off, mount, dismount, climb, jump, vault, swim, intimidate, persuade, "
    "convince, deceive, bluff, lie to, negotiate, parley, bribe, threaten, demand, offer, ask, "
    "tell, talk, reason with, plead, beg, challenge, taunt, distract, calm, soothe, tame, scare, "
    "frighten, lure, trick, pretend, feign, play dead, disguise, pick up, pick, carry, drag, "
    "haul, pull, yank, topple, flip, tip, overturn, collapse, barricade, block, jam, wedge, bar, "
    "lock, unlock, break, tie, bind, rope, lasso, ignite, set fire, light a, light the, light my, "
    "extinguish, douse, snuff, loot, steal, pickpocket, snatch, disarm, blind, examine, inspect, "
    "investigate, study, listen, recall, identify, check, roll to, arcana, athletics, acrobatics, "
    "insight, perception, persuasion, intimidation, deception, religion, history, nature, "
    "survival, animal handling, sleight of hand, performance, investigation, chandelier, ride, "
    "wake, dig, spill, hand over, swap, trade, interrogate, signal, ring, cover, protect, guard",
    "verb attack": "turn on, round on, concentrate on, go to work on, set about, put down, "
    "bring down, light up, open up on, deal damage to, go all out on, unload on, dispatch, "
    "eliminate, harass, go straight for, go right for, attack, hit, kill, fight, finish, "
    "finish off, focus on, focus fire, take out, take down, take on, target, go for, "
    "sneak attack, slay, murder, destroy, end, wreck, deal with, aim for, aim at, take aim, "
    "assault, get him, get it, damage, extra attack, gang up on, pile on, pile onto, dogpile",
    "verb melee": "have a crack at, have a go at, go toe to toe with, square up to, lay waste to, "
    "take on in melee, duel, mix it up with, go ham, wade into, hammer, charge, rush, go after, "
    "strike, stab, slash, smash, swing, melee, chop, bash, whack, hack, cut down, maul, cleave, "
    "slice, thrust, lunge, jab, skewer, impale, bonk, smack, thwack, clobber, pummel, batter, "
    "beat, beat up, crush, club, clock, deck, wallop, slam, gut, shank, shiv, poke, swipe, carve, "
    "behead, decapitate, lay into, tear into, rip into, wail on, whale on, lash out, pounce, "
    "run through, backstab, bludgeon, brain, gore, rend, bite, claw, blow, blade, steel, sweep, "
    "hew, pound, go to town on, have at, set upon, fall upon, leap at, go get",
    "verb cut": "cut, drive, plunge, bury, sink",
    "verb throw": "throw, hurl, toss, chuck, lob, fling, yeet",
    "verb shoot": "return fire, release, sink an arrow, shaft, quarrel, twang, feather, shoot, "
    "fire, snipe, loose, let fly, let loose, take a shot, a shot, shots, arrow, bolt, open fire, "
    "pepper, pincushion, plink, pick off, volley, ranged attack, ranged",
    "verb blast": "light em up, light them up, light him up, pew, burn, "
    "roast, blast, zap, cantrip, fry, nuke",
    "verb heal": "heal, cure, patch up, patch, mend, top up, top off, revive, tend, heal up",
    "verb summon": "summon, conjure",
    "verb handle": "drink, quaff, swig, gulp, chug, read, wave, pull out, uncork, sip, eat, "
    "drain, guzzle",
    "verb feed": "give, feed, pour, administer",
    "way to": "ride to, gallop, move, go, walk, run, step, head for, head to, head over, fly, "
    "fly to, sneak, creep, crawl, get to, stride, hurry, scramble, slip, shift, reposition, jog, "
    "dart to, race to, m, movement, scurry, hop, sidestep, circle, make for, make my way, "
    "get over, leap, edge, shuffle, scoot, amble, lumber, stomp, shamble, stalk, march",
    "way toward": "dive at, dive on, swoop at, swoop on, ride toward, ride at, duck behind, "
    "cower behind, "
    "wade in, interpose, interpose myself, get in the face of, rush to, stick with, "
    "stick close to, regroup with, stand between, stand with, approach, follow, chase, pursue, "
    "advance, close with, close in, engage, run at, closer, stay with, stay behind, stay near, "
    "stay close to, stay next to, stand next to, stand beside, stand by, stand over, get behind, "
    "get next to, get close, get near, get between, get in front of, get adjacent, get beside, "
    "close the distance, close the gap, close on, join, stand in front of, get into melee, "
    "get in range, get in melee, get up close",
    "way flee": "flee, run away, run for it, run for my life, leg it, book it",
    "way away from": "gtfo, bail, scarper, scram, peel off, get out of reach, slip out of reach, "
    "out of reach, get the hell out, get me out, away, run from, retreat, get away, keep away, "
    "stay away, get out, get clear, keep my distance, keep distance, get some distance, kite, "
    "keep his distance, keep her distance, keep its distance, keep their distance",
    "way back from": "back away, back from, back off, back up, step back, move back, fall back, "
    "pull back, withdraw, step away, disengage, back out, backpedal, back to, give ground",
    "cast": "cast, use, activate, invoke, channel, upcast, pop, unleash, launch, send, put, drop, "
    "call down, call upon, call on, enter, go into, fly into, switch to, swap to, draw, take, "
    "trigger, place, throw up, put up, bring up, bring out, whip out, equip, wield, "
    "try, start, lay down",
    "trait big": "huge, gigantic, towering, burly, beefy, tallest, hefty, chonky, oversized, "
    "heaviest, big, bigger, biggest, large, largest, giant, hulking, massive, enormous, tall, fat",
    "trait small": "short, scrawny, puny, skinny, wee, shortest, small, smaller, smallest, tiny, "
    "littlest",
    "trait hurt": "worst, looks worst, worse, on its last legs, on his last legs, "
    "on her last legs, barely standing, nearly down, almost down, closest to death, "
    "closest to dying, near death, battered, beat up, beaten up, staggering, badly hurt, "
    "in the worst shape, worst hurt, hurting, least health, fewest hp, low on hp, low on health, "
    "more hurt, more wounded, weaker, lower, needs it, needs it most, needs it the most, "
    "needs healing, wounded, hurt, injured, bloodied, bleeding, damaged, weak, weakened, weakest, "
    "lowest, most hurt, most wounded, most injured, most damaged, worst off, almost dead, "
    "nearly dead, half dead, lowest hp, low hp, least hp, lowest health, limping, hurt worst",
    "trait flying": "flying, winged, airborne, flier, flyer, that flies",
    "trait down": "downed, dying, unconscious, fallen",
    "trait fresh": "unhurt, healthy, healthiest, fresh, uninjured, unwounded, undamaged",
    "trait strong": "strongest, toughest, scariest, most dangerous",
    "trait near": "nearest, closest, nearer, nearby, adjacent, in reach, within reach",
    "trait far": "furthest, farthest, far, distant, further, farther",
    "trait other": "other, remaining, different, next",
    "someone big": "brute, big guy, big boy, big fella, big lad, hulk, lug, oaf",
    "someone strong": "boss, big bad, bbeg",
    "someone leader": "chieftain, leader, chief, captain, commander, ringleader, master",
    "someone caster": "druid, cleric, acolyte, conjurer, sorceress, priestess, magician, "
    "warlock guy, caster, spellcaster, mage, wizard, priest, shaman, sorcerer, witch, "
    "necromancer, warlock, healer, magic user, robed one",
    "someone archer": "bowwoman, marksman, ranged one, ranged guy, archer, bowman, shooter, "
    "sniper, crossbowman",
    "someone human": "human",
    "someone one": "lad, chap, bloke, sucker, fiend, brat, wretch, fool, jerk, prick, scum, "
    "villain, one of them, guy, thing, dude, fella, fellow, man, woman, creature, monster, "
    "bastard, critter, bugger, target one, attacker, assailant, lady, person, hero, adventurer",
    "someone any": "whoever's, whatever's, any, whichever, whoever, whatever, whomever, anyone, "
    "anything, anybody, someone, something, somebody, enemy, foe, opponent, baddie, bad guy, "
    "hostile",
    "someone all": "enemies, foes, group, cluster, bunch, pack, crowd, clump, mob, them all, "
    "all of them, bad guys, baddies, the lot, ones, guys, as many as possible, as many as I can",
    "someone friend": "friend, ally, companion, comrade, buddy, teammate",
    "someone friends": "friends, allies, everyone, everybody, us, all of us, the team, the others",
})

# These are read as they stand, whatever else has the name.
GRAMMAR = _meanings({
    "and": "and, plus, along with, as well as",
    "then": "in which case, in that case, if so, then, and then, before, afterwards, followed by, "
    "after that, finally, next up",
    "after": "after",
    "but": "as if, as though, but, so, so that, while, whilst, because, cos, cuz, since, though, "
    "although, as",
    "or": "or",
    "else": "next choice, second choice, second target, next target, alternatively, alt, "
    "failing which, worst case, if no good, if that fails, as backup, backup is, otherwise, "
    "or else, else, failing that, if not, fallback, backup target, plan b, as a backup, "
    "as a fallback",
    "if if": "if, in case, should it, should he, should she, should they, should any, should the, "
    "provided, assuming, as long as, so long as",
    "if when": "when, as soon as, once, whenever, the moment, the second that, the instant",
    "if unless": "unless",
    "if until": "until, till, til",
    "not": "forbids, forbid, loath to, reluctant to, hesitates to, resists the urge to, "
    "resist the urge to, decides against, decide against, stops short of, no point in, no point, "
    "keep my, keeping my, hold my, holding my, conserve, conserving, reserve, reserving, "
    "hang on to, hanging on to, hold on to, holding on to, hold onto, sit on, sitting on, spare, "
    "never mind about, don't bother with, careful not to, not, no, don't, do not, doesn't, won't, "
    "will not, can't, cannot, never, without, instead of, rather than, except, except for, "
    "other than, apart from, anyone but, avoid, avoiding, ignore, ignores, ignoring, refuse to, "
    "refuses to, never mind the, forget the, forget about, leave, leaves, leaving, skip the, "
    "save my, saving, save the, hold off on, isn't, no need to, no longer, remove, drop the, "
    "cancel the, lose the, nor, sparing, didn't, neither",
    "fix": "forget all that, you know what, ignore that, disregard that, scrap that, "
    "on second thinking, bump that up to, bump it up to, on reflection, hang on make, "
    "swap that for, swap it for, replace that with, replace it with, let's make it, "
    "I take it back, actually, no wait, wait no, wait actually, I mean, I meant, meant, "
    "scratch that, on second thought, on second thoughts, second thought, er, erm, edit, "
    "correction, oops, whoops, make that, make it, change that to, change it to, change to, "
    "change my target to, nvm, change target to, switch target to, switch targets to, "
    "switch my target to, retarget, change of plan, change of plans, changed my mind, "
    "strike that, belay that, or rather, sorry, never mind, forget that, cancel that, "
    "actually no, same but, same spell but, same thing but, same attack but, change my order to, "
    "change, switch it to, switch that to, typo, bump it to, bump that to, new target, new plan, "
    "better yet, swap that to, swap it to, swap target to",
    "musing": "remind, remind me, planning to, plan to, told, asked, thanks for, thank you for, "
    "thx for, ty for, sorry about, seeing, watching, hearing, noticing, I bet, sees, notices, "
    "watches, we need to, we have to, we gotta, we could, we can, we must, can't believe, need a, "
    "needs a, could use, was going to, was gonna, were going to, would have, would've, "
    "could have, should have, should've, wish, I hope, hopefully, hope that, next round, "
    "next turn, next time, last time, last round, last turn, last session, last week, earlier, "
    "for later, yesterday, tomorrow, tonight, thinking about, thinking of, thought about, "
    "considers, considering, hates to, hate to, tempted to, wonder, wondering, used to, always, "
    "remember, remembers, I love, I hate, I like, I might, you, your, you're, we should, reminds, "
    "imagine, what if",
    "chat": "not sure if, why not, not sure, just kidding, kidding, jk, joking, my order, "
    "stand by my order, roll for me, lol, lmao, rofl, haha, hahaha, hehe, brb, afk, gtg, g2g, "
    "gotta go, gotta run, omg, wtf, got to go, have to go, have to run, thanks, thank you, thx, "
    "ty, cheers, hi, hello, hey, bye, night, goodnight, morning, ok, okay, k, kk, yes, y, yeah, "
    "yep, yup, nope, nah, sure, cool, nice, wow, ouch, oof, ugh, yikes, gg, huh, hmm, hm, um, uh, "
    "oh, ah, well, alright, done, got it, hang on, hold on, one sec, a sec, thinking, dinner, "
    "lunch, work, bed, kids, phone, wifi, session, dice, gm, dm, bot, guys lol, btw, tbh, idk, "
    "imo, np, pls, plz, please, good day, sounds good, good luck, nice shot, nice hit, good hit, "
    "good shot, great shot, well done, be right back, back in, minutes, mins, min, perhaps, "
    "not this round, my bad, the delay",
    "be": "is, are, was, were, isn't it, seems, looks, has, had, it's, that's, he's, she's, "
    "they're, there's, we're, sucks, hurts, needs",
    "also": "don't forget, not forgetting, do not forget, while I'm at it, while you're at it, "
    "on top of that, forgot, forgot to, also, too, as well, add, oh and, additionally, on top, "
    "throw in, tack on",
    "again": "again, same target, same one, same guy, keep, continue, once more, once again, "
    "still, like last round, like last time, like before, same",
    "ready": "wait until, wait till, waits until, hold until, lie in wait for, ready, readies, "
    "readying, readied, prepare, prepares, overwatch, hold my attack, hold my action, "
    "hold action, hold an action, hold my shot, hold my fire, hold fire, hold a, "
    "holds her action, holds his action, holds her attack, holds his attack, wait for, waits for",
    "self first": "I, I'll, I'm, I'd, I've, imma, ima, I am, we, we'll, let's, let me, lemme",
    "self third": "he, she, they, he'll, she'll",
    "det the": "the, that, this, those, these, our, who, which",
    "det a": "a, an, another, one of the, one of, either, some",
    "det my": "my, his, her, its, their",
    "det each": "each, every, all, both, all the, both the, each of the, all of the, both of the, "
    "each of, both of",
    "prep at": "at, on, onto, against, into, upon, to, in, through, across, toward, between, "
    "over, centred on, centered on, centered at, centred at, targeting, around, under, underneath",
    "prep near": "next to, beside, near, adjacent to, close to, by, behind, in front of, alongside",
    "prep with": "with, using, via",
    "prep from": "from, off of, out of",
    "prep for": "without a, without an, without so much as, despite, shoves past, shove past, "
    "pushes past, push past, shoulders past, for, past, of, like, to protect, to save, to defend, "
    "to cover, protecting",
    "pronoun": "it, him, them, em",
    "filler": "whatever's left, what's left, whatever is left, the rest, leftover, knock it back, "
    "knocks it back, cunning, after all, included, time, go with, going with, mastery, "
    "weapon mastery, cunning strike, graze, nick, sap, will, would, want, wants, wanna, like to, "
    "try to, tries to, trying to, try and, attempt to, attempts to, gonna, going to, need to, "
    "have to, gotta, just, now, first, instead, this round, this turn, this time, my turn, "
    "for now, for me, I guess, I think, I suppose, maybe, action, spell, weapon, twice, "
    "two times, up, do, make, makes, have, be, am, go ahead and, proceed to, decide to, "
    "decides to, simply, really, very, right, there, here, cunning action, as usual, as normal, "
    "as if, none, slot, all in, on a hit, maneuver, superiority die, metamagic, it is, get, gets, "
    "more, yet, anyway, already, split, split them, split it, divided, to break concentration, "
    "to break his concentration, to break her concentration, to break its concentration",
    "slot bonus": "bonus action, bonus, ba, as a bonus action, as a bonus, as my bonus action",
    "slot offhand": "off hand, other hand, second weapon, dual wield, two weapon fighting, twf",
    "slot legendary": "legendary, legendary action, legendary actions, as a legendary action",
    "slot lair": "lair action, as a lair action",
    "counted level": "level",
    "counted charges": "charges",
    "counted parry": "parry, parries, parrying",
    "move stand": "stand, stand up, get up, get back up, get to my feet",
    "move stay": "stay, stay put, stay here, stay where I am, hold position, hold my ground, "
    "stand my ground, stand still, don't move, do not move, without moving, no move, no movement, "
    "not moving, stay still, hold my position, hold the line, stay in place",
    "move later": "move later",
    "move scatter": "scatter, spread out, fan out",
    "move take cover": "take cover, get behind cover, find cover, duck for cover, dive for cover, "
    "get to cover, get into cover, duck behind cover, run for cover, move to cover, seek cover",
    "manner at once": "at once, right away, immediately, without waiting",
    "manner only": "only, and no one else, and nobody else",
    "manner nonlethal": "non lethal, non lethally, to subdue, without killing, knock out, alive, "
    "flat of my blade, flat of the blade, don't kill, not to kill, non lethal damage",
    "manner advantage": "with advantage, at advantage, with adv, advantage, adv",
    "manner disadvantage": "with disadvantage, at disadvantage, at a disadvantage, disadvantage, "
    "disadv",
    "field vital": "vital, vital strike, power attack, gwm, great weapon master, sharpshooter",
    "field share": "share",
    "field flanking": "flank, flanking",
    "field cover half": "half cover",
    "field cover three-quarters": "three quarters cover",
})

# Other ways to say an action or an option. The first that the creature has is meant.
ALIASES = {
    "Delay": "wait and see, see what happens, bide my time",
    "Wait": "pass, skip, do nothing, nothing, skip my turn, pass my turn, end my turn, sit tight",
    "Dodge": "defend, defend myself, full defense, total defense, defense, defensive, "
    "defensively, go defensive, defensive stance, evade, turtle, hunker down, guard up, on guard",
    "Dash": "sprint, double move, full speed",
    "Hide": "melt into, vanish into, fade into, disappear into, stealth, melt into the shadows, "
    "slip into the shadows, into the shadows",
    "Surrender": "give up, yield",
    "Torch": "light a torch, light my torch, light the torch, light torch, light another torch, "
    "light up a torch, light a new torch",
    "Put Out the Torch": "put out my torch, put my torch out, douse my torch, douse the torch, "
    "extinguish my torch, extinguish the torch, snuff my torch, snuff the torch",
    "Help": "assist, help out",
    "Grapple": "grab, tackle, wrestle, seize, pin, bear hug",
    "Shove": "bowl over, bowl it over, bowl him over, shield bash, shoulder charge, barge, "
    "body check, trip, knock, knock down, knock over, shove prone, knock prone",
    "Escape": "break free, break the grapple, escape the grapple, wriggle free, break out, "
    "get free",
    "Search": "look around, scan",
    "Stabilize": "stabilise, bandage, first aid, stop the bleeding",
    "Door": "open the door, open door, close the door, close door, shut the door, shut door, "
    "the door open, the door shut, the door closed, open that door, kick the door open, "
    "kick the door in, kick open the door, kick in the door, kick down the door",
    "End Concentration": "drop concentration, drop my concentration, stop concentrating",
    "Unarmed Strike": "punch, kick, fist, unarmed, headbutt, elbow, martial arts, uppercut, "
    "roundhouse, unarmed attack, palm strike",
    "Action Surge": "surge",
    "Second Wind": "2nd wind",
    "Rage": "enrage, go berserk, get angry, get mad, see red",
    "Reckless Attack": "reckless, recklessly",
    "Flurry of Blows": "flurry",
    "Stunning Strike": "stun",
    "Bardic Inspiration": "inspo, inspire, inspiration, bardic, encourage",
    "Vicious Mockery": "mock, insult",
    "Wild Shape": "turn into, shift into, become, transform, shapeshift, morph, change into, "
    "take the form, take the shape, shift to",
    "Revert": "change back, turn back, shift back, drop wild shape, drop form, leave wild shape",
    "Patient Defense": "ki dodge, bonus dodge, ba dodge, bonus action dodge, "
    "dodge as a bonus action",
    "Step of the Wind": "ki dash, bonus dash, ba dash, bonus action dash, dash as a bonus action",
    "Scorching Ray": "rays of fire, rays of flame, fire rays",
    "Fireball": "ball of fire, ball of flame, bead of fire",
    "Fire Bolt": "mote of fire, mote of flame, bolt of flame",
    "Hideous Laughter": "tasha's, tasha",
    "Acid Arrow": "melf's",
    "Arcane Hand": "bigby's, bigby's hand",
    "Black Tentacles": "evard's",
    "Resilient Sphere": "otiluke's",
    "Mount": "get on, hop on, mount up",
    "Dismount": "get off, hop off, jump off",
    "Blindness/Deafness": "blind, deafen",
    "Enlarge/Reduce": "enlarge, shrink, embiggen",
    "Banishment": "banish",
    "Haste": "hasten, speed up",
    "Polymorph": "poly, sheep",
    "Dispel Magic": "dispel",
    "Turn Undead": "turn the undead",
    "Divine Smite": "smite",
    "Lay on Hands": "lay hands, lay my hands, lay his hands, lay her hands",
    "Hunter's Mark": "mark",
    "Hex, Bestow Curse": "curse",
    "Misty Step, Dimension Door, Shadow Step": "teleport, tp, bamf",
    "Invisibility, Greater Invisibility": "invisible, invis",
    "Eldritch Blast": "beam",
    "Magic Missile": "dart",
    "Hold Person, Hold Monster": "paralyze, paralyse",
    "Breath Weapon, Breath": "breathe",
    "Pole Strike, Butt End, Polearm Master": "butt end, butt, haft, pam",
}

# Everyday names for kinds of creature, by a word of their name or by their type.
NICKNAMES = {
    "wolf, worg, mastiff, hound, jackal, hyena, dog": "dog, doggy, doggo, pup, puppy, mutt, hound",
    "lion, tiger, panther, cat": "cat, kitty, feline",
    "skeleton": "skelly, bones, bonehead, bag of bones",
    "zombie": "corpse, shambler, walker",
    "dragon, wyvern, wyrmling": "wyrm, drake, lizard",
    "kobold, lizardfolk": "lizard",
    "spider, centipede, scorpion, beetle, wasp": "bug, insect",
    "lizardfolk": "lizardman",
    "snake": "serpent",
    "eagle, hawk, owl, vulture, raven, harpy": "bird",
    "ghost, specter, wraith": "spirit, spectre, ghost",
    "bandit, thug": "brigand, robber, outlaw",
    "goblin, orc, hobgoblin": "greenskin",
    "boar": "pig, hog, swine, piggy",
    "bear": "grizzly",
    "rat, weasel": "rodent, vermin",
    "horse, warhorse, pony, mule": "steed, nag, horse",
    "ape, baboon": "monkey, gorilla",
    "crocodile": "croc, gator, alligator, lizard",
    "frog, toad": "frog, toad",
    "shark, quipper": "fish",
    "gnoll": "hyena",
    "minotaur": "bull, cow",
    "owlbear": "bear",
    "guard, veteran, knight, warrior": "soldier, guardsman, swordsman",
    "scout, spy": "lookout, tracker",
    "hag": "witch, crone",
    "golem, armor": "statue, robot, armour",
    "gargoyle": "statue",
    "vampire": "vamp, bloodsucker",
    "cultist, fanatic": "zealot",
    "undead": "dead thing, abomination",
    "plant": "tree, bush",
    "ooze": "slime, blob, jelly, goo",
    "beast, monstrosity": "animal, beast",
    "fiend": "demon, devil",
    "barbarian": "barb",
    "paladin": "pally, pal",
    "rogue": "thief",
    "warlock": "lock",
}

_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACED = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
NUMBERS = {word: n for n, word in enumerate(_SPELT, 1)} | {
    "twelve": 12, "fifteen": 15, "twenty": 20, "twentyfive": 25, "thirty": 30, "forty": 40,
}
ORDINALS = {word: n for n, word in enumerate(_PLACED, 1)}
COMPASS = {
    "north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0),
    "up": (0, -1), "down": (0, 1), "right": (1, 0), "left": (-1, 0),
    "northeast": (1, -1), "northwest": (-1, -1), "southeast": (1, 1), "southwest": (-1, 1),
    "ne": (1, -1), "nw": (-1, -1), "se": (1, 1), "sw": (-1, 1), "top": (0, -1), "bottom": (0, 1),
}
# fmt: on

FEET = phrases("ft, feet, foot")
SQUARES = phrases("square, squares, space, spaces, tile, tiles, sq")
POINTS = phrases("hp, hit points, hitpoints, points, point, health, pts")
SHOTS = phrases(
    "dart, darts, ray, rays, beam, beams, missile, missiles, attack, attacks, swing, swings",
    "arrow, arrows, shot, shots, bolt, bolts, blast, blasts, hit, hits, strike, strikes",
)
WEAPON_KINDS = ("sword", "bow", "axe", "hammer", "crossbow", "staff", "club")
WEAPON_NICKNAMES = {"dagger": "knife", "quarterstaff": "stick", "rapier": "sword"}
COMPOUNDS = phrases("fire, short, long, great, hand, war, battle, thunder, moon, quarter")
# The verbs that still mean a blow after "a" or "the". A deck or a club is only a thing.
BLOW_NOUNS = phrases(
    "attack, swing, strike, stab, slash, blow, thrust, shot, hit, jab, lunge, chop, swipe, cut",
    "charge, blast, heal, blade, steel, arrow, bolt, shaft, quarrel, volley, cantrip, sweep, bite",
    "claw, whack, smack, sneak attack, ranged attack, melee, ranged, extra attack, throw, hammer",
)
MAGIC = phrases("magic, magical, enchanted, new")
PLAIN = phrases("plain, normal, ordinary, regular, mundane, old")
SPENDING = ("", "spend", "spending", "spends", "burn", "burning", "expend")
# What "heal" means, when the action is free for it and when it is not.
HEALING = ("Cure Wounds", "Lay on Hands", "Healing Word", "Second Wind")
QUICK_HEALING = ("Healing Word", "Second Wind", "Cure Wounds", "Lay on Hands")

# What a spell looks like, by its type of damage, for a guess when it is described and not named.
ELEMENTS = {
    "fire": "fire, flame, flames, fiery, ember, embers, blaze, burning, burn, heat, spark, sparks",
    "cold": "frost, ice, icy, freezing, freeze, rime",
    "radiant": "light, radiance, radiant, holy, moonlight, divine",
    "lightning": "lightning, storm, electricity, shock",
    "thunder": "thunder, boom, shockwave, thunderous",
    "necrotic": "necrotic, skeletal, grave, rot, bell",
    "force": "force, eldritch, arcane",
    "psychic": "psychic, mind, joke, remark, whisper, whispers",
    "piercing": "thorn, thorns, vine, vines",
}
SLIGHT_ALIASES = phrases("curse, mark, pass, pin, scan")  # as often plain English
# One-word actions that are as often plain English, and so count only where a name would stand.
ORDINARY = phrases(
    "aid, alarm, bane, bless, blight, blink, blur, command, confusion, darkness, dash, daylight",
    "delay, dodge, dream, escape, fear, fly, friends, gate, grease, guidance, harm, haste, heal",
    "help, heroism, hex, hide, jump, knock, light, maze, mending, message, mount, push, rage",
    "rally, resistance, revert, sanctuary, search, sending, shatter, shield, shove, silence, sleep",
    "slow, suggestion, surrender, symbol, wait, web, weird, wish, charge, roar, leadership",
)
POLITE = phrases(
    "ok, okay, please, pls, plz, actually, oh, sorry, wait, no, just, uh, um, hmm, I, I'll",
    "btw, why not, alright, thanks, thx, ty, yeah, yes, ah, gm, dm, my bad",
)

# Whole messages.
REPEAT = phrases(
    "same, again, same again, the same, the same again, same thing, same as before, repeat, ditto",
    "same as last round, same as last time, do it again, do that again, do the same, keep going",
    "same as last turn, same thing again, do the same thing, repeat last, repeat my last order",
    "rinse and repeat, keep at it, same order, once more, do the same again, carry on",
)
WITHDRAW = phrases(
    "never mind, nvm, cancel, cancel that, cancel my order, withdraw my order, scratch that",
    "forget it, forget that, undo, take that back, I take that back, cancel it, cancel order",
    "belay that, ignore that, disregard, disregard that, clear my order, undo that, scrap that",
    "delete that, strike that, retract that, cancel my action, cancel my turn, undo my order",
)
MOUNTS = phrases("horse, steed, pony, saddle")  # whatever it is that it rides
