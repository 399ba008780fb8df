"""What the bot will play of an entry, in a few plain lines that are made from its data.

Each model has a list of phrases. A phrase is used if the entry gives every field that it names, and
no earlier phrase has said them. A field that no phrase says is given as `name: value`.

In a phrase, `{half:yes|no}` words a flag, and any other format is a style from `_STYLES`. It
follows a comma, unless it brings its own space or stop, or the last one left off at ":" or "or".
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from string import Formatter
from typing import Any

from rules.content.spells import spell_text
from rules.names import listed, titled
from rules.packs import Entry, Passive, Ruleset, Spell
from rules.packs.benefits import Benefit, Weapons
from rules.packs.checking import parts_of
from rules.packs.entries import Called, Move, Precedent, Shine, Sight, Summoned, Uses, Verdict, Zone
from rules.packs.gear import Cast, Make
from rules.packs.modifiers import Modifier
from rules.packs.outcomes import Eligible, Given, Outcome, Template
from rules.packs.predicates import When, Who
from rules.packs.triggers import Trigger
from rules.packs.values import ABILITIES, Data, Scaled
from rules.terms import CONDITIONS, Rule, Until

_Piece = tuple[str, str | None, str | None, str | None]  # words, field, style, conversion

_MOST_QUOTED = 160
_FOR_PEOPLE = ("title", "text")
_EVEN_IF_USUAL = {
    Spell: ("time", "range"),
    Move: ("cost",),
    Uses: ("recharge",),
    Zone: ("lingers",),
}

_CONDITIONAL = ("; only if {when:clauses}", "; not if {unless:clauses}")
_PAID = ("; costs {price} of {pool}", "; uses {pool}", "; costs {price} uses")
_AIMED = (
    "{range:reach}", "{area}", "targets: {targets}", "aimed at: {aim}", "{tags}",
)  # fmt: skip
_ATTACK = ("attack at {to_hit:signed}{attack}:", "spell attack{attack}:", "{to_hit:signed} to hit:")
_OUTCOME = (
    "on {to:itself}:", "{only:only}:",
    "{save} save (DC {dc:dc}) or", "{save} save or", "DC {dc:dc}:",
    "{damage}", " (half on a success){half}", "the user regains {drains:share} of that",
    "heals {healing}", "{temp_hp} temporary HP", "{effects}", "{push:push}", "it flees{flees}",
    "ends one of {cures:names}{cures_one}", "ends {cures:names}", "stabilises{stabilises}",
    "raises the dead, with HP: {revives}", "kills{slays}",
    "; {severe} too, on a failure by 5", "; then immune for a day, {inures}",
    "; more by the bot's own code{rider:unsaid}",
)  # fmt: skip
_NOTE = "\nThe GM is told: {note:quote}"
_FOR_THE_GM = ("\nThe GM is asked: {ruling:quote}", _NOTE)
_ENTRY = (
    "\n{modifiers:lines}", "\n{triggers:lines}", "\nIn /reactions, it starts as “{standing}”",
    "\nThe bot's own code plays the rest{script:unsaid}", "\nPriority {priority}",
    "\nAlso called {aliases}",
    "\nIt replaces the built-in one whole{replaces}", "\nIt is no longer offered{retired}",
    "\nOnly the GM can look it up{secret}", "\nIt sheds {light}",
)  # fmt: skip

_PHRASES: dict[type[Data], tuple[str, ...]] = {
    Spell: (
        "{level:level}", " {school}", " ({classes})", ". {time}", *_AIMED,
        "within {together} ft. of the first", "concentration{concentration}", "lasts {duration}",
        " ({longer:steps})", "no concentration from level {unbound_from}", "{verbal:|no words}",
        "{dispellable:|cannot be dispelled}", "a ritual{ritual}",
        "\n", *_ATTACK, *_OUTCOME, "\nThen {also:then}", "\nChoose {choices:either}",
        "\nIt summons {summons}", "\nIts caster teleports{teleports}",
        "\nIt floats, and moves {hovers} ft.", "\nIt moves on when its victim drops{marks}",
        "\nCasting it again ends it{sole}", "\nIt adds to an attack with a melee weapon{wields}",
        "\nOtherwise: {otherwise}",
        "\nIts area lasts: {zone}", "\nIts caster can use it again, as {again:one}",
        "\nThe bot's own code rolls its dice{deferred}", *_FOR_THE_GM,
        "\nIt is told in the story, and stops nothing{narrated}",
        "\nThe GM is shown its text, and rules on whoever it lands on{ruled}", *_ENTRY,
    ),
    Precedent: (
        "a ruling on {about}", "for {who}", "cast at level {level}",
        "{asked:unsaid}", "\n{actions:lines}", "\n{uses:lines}", "\n{steps:lines}",
        "\nAn order can name it, or say {words:quotes}", *_ENTRY,
    ),
    Verdict: (
        "on {among} within {within} ft. of the {around}:", "on {among} within {within} ft.:",
        "on enemies within {within} ft. of the {around}:", "on enemies within {within} ft.:",
        "{attack} attack at {to_hit:signed}:", "{attack} attack:",
        *(f"{phrase} damage" if phrase == "{damage}" else phrase for phrase in _OUTCOME),
        "the story says {tell:quote}", *_FOR_THE_GM,
    ),
    Passive: (
        "needs attunement{attunement}", "works only when equipped{worn}",
        "gets used up{consumed}", "a weapon: {weapon:either}", "armor: {armor:either}",
        " ({bonus:signed})", "{made}",
        "counts as {implies:names}", "only when an order names it in using{option}",
        "{shown:|not shown on the board}", "its end is not told{fades}",
        "the bot spares its bearer{spared}", "attacks {exposes:wait|do not wait} for it to land",
        "the bot's own{internal}", "gained at {gained:either}", "chosen as: {chosen}",
        "a usual choice{usual}", "a usual choice at {usual_at:either}",
        "options by name only: {other_options}", "\n{sheet:lines}",
        "\nSenses: {senses}", "\n{uses:lines}", "\n{casts:lines}", "\n{actions:lines}",
        *_ENTRY, _NOTE,
    ),
    Cast: (
        "casts {spell}", " at level {level}", " as {time:one}", " on its bearer{on_self}",
        "DC {dc}", "{to_hit:signed} to hit", "{concentration:with|no} concentration",
        "; charges: {price}", "; paid from {pool}", "; up to level {up_to}, for a charge a level",
    ),
    Make: (
        "it deals {deals}", "finesse{finesse}", "thrown {thrown} ft.",
        "quiet, and asks for no Strength{supple}",
    ),
    Move: (
        "{name}:", "{like} as {cost:one}", "a weapon attack ({weapon})", "{routine}",
        "{cost}", *_AIMED, "; ", *_ATTACK,
        "{save} save (DC {dc:dc}) to end it{ends}", "{save} save to end it{ends}", *_OUTCOME,
        "teleports{teleports}", "calls {calls}", "a slot of up to level {restores} comes back",
        "a use of {refills} comes back", "for a slot of level {slot}",
        "it ends{ends}", "; then {also:then}", "; choose {choices:either}",
        "; by the bot's own code{script:unsaid}", *_PAID,
        *_CONDITIONAL, *_FOR_THE_GM,
    ),
    Trigger: (
        "{label}:", "{on:cause}", " (as {cost:one})", " (once a turn){once}",
        " (on a d20 of {d20} or more)", ":",
        "to all within {within} ft. ({among}):", "to all within {within} ft.:",
        "{save_ends} save with advantage to end it{advantage}, or",
        "{save_ends} save to end it, or",
        "{save} save (DC {dc:dc}) to stay at 1 HP{endures}", "{save} save to stay at 1 HP{endures}",
        "stays at 1 HP{endures}", " (the damage adds to the DC){plus_damage}",
        "{ac:signed} AC", "{add:signed} to the roll", "{reroll:reroll}", "attacks again{repeats}",
        "succeeds instead{succeeds}", "the die becomes a {becomes}",
        "at no cost if it still fails{refunded}",
        "{edge} on the roll", "halves it{halve}", "takes {reduce} less", "{strikes:strike}",
        "casts it{casts}", "loses its {loses}", "regains {regains} of {pool}",
        "regains {regains} uses", *_OUTCOME, "; then {also:then}", "it ends{ends}",
        "; {around:around}", "; one {group} at a time", "; each time{each_time}",
        "; told as {tell:quote}", *_PAID,
        *_CONDITIONAL, *_FOR_THE_GM,
    ),
    Benefit: (
        "from {at}:", "in {armor:either} armor", "{shield:with|without} a shield",
        "scores up by {scores}", "{hp:signed} HP", "{ac:signed} AC",
        "{unarmored:signed} AC with no armor", "{speed:signed} speed", "{attacks} attacks",
        "proficient in {saves} saves", "proficient in {skills}", "expert in {expertise}",
        "proficient with {trained} weapons", "resists {resistances}", "immune to {immunities}",
        "never {condition_immunities:either}", "blindsight {blindsight} ft.", "weapons: {weapons}",
        "darkvision {darkvision} ft.", " (or {or_farther} ft. more)",
        "it flies{flies}", "it swims{swims}", "it climbs{climbs}", "fly {fly} ft.",
        "swim {swim} ft.", "climb {climb} ft.", "no armour slows it{unburdened}",
        "knows {spells}", "casts {at_will} at will", "chooses a free spell: {picks}",
        "casts {innate} for free; times a day: {castings}", "masters {masteries}",
        "casts {innate} once a day", " at level {cast_at}", " (with {ability})",
        "one caster level in every {caster}", "scores of at least {least_scores}",
        "{spell_attack:signed} to spell attacks", "{spell_dc:signed} to its spell save DC",
    ),
    Weapons: (
        "{count} kinds of weapon", "; a die counts as at least {least}",
        "{melee:melee|ranged}", "{having:either}", "not {lacking:either}", "{named:either}",
        "; {to_hit:signed} to hit", "; {damage:signed} damage", "; a die of at least {die} sides",
        "; rerolls {reroll} or less", "; Strength or Dexterity{finesse}", "; counts as {tags}",
        "; {ability}, if that is better",
    ),
    Outcome: (*_OUTCOME, *_FOR_THE_GM),
    Modifier: (
        "{on} ({of:names}):", "{on}:", "{grant}", "base {base}", "{add:signed}", " {type}",
        " (or {or_types:either}, by its order)",
        "×{times}", "at least {floor}", "at most {cap}", "critical from {critical_from}",
        "ignores {ignores}", "for allies within {aura} ft. too", "once a turn{once}",
        "{critical_dice} more dice on a critical hit", "once a spell{one_roll}",
        "and then it ends{spent}", *_CONDITIONAL, "; shown as {label:quote}",
    ),
    Uses: (
        "{name}:", "uses: {count}", "back on a d6 of {roll} or more", "{recharge:recharge}",
        " ({regains} of them)", "the last may destroy it{crumbles}",
        *_CONDITIONAL,
    ),
    Zone: (
        "{at_once:|nothing lands as it appears}", "it follows its caster{follows}",
        "drifts {drifts} ft. a round", "{lingers:it strikes again|it does not strike again}",
        "as a turn ends, and not as it starts{at_end}", "later {later:then}", "once on each{once}",
        "difficult ground{difficult}", "it blocks sight{obscures}", "magical darkness{dark}",
        "a wall ({wall})",
        "leaving it frees a creature{holds}",
        "{inside:names} while inside",
        "moves {moves} ft.",
    ),
    Called: (
        "{count} ×", " {creatures:either}", "for {lasts}", "with concentration{concentration}",
        "{most} at a time",
    ),
    Shine: ("{bright} ft. of bright light", "{dim} ft. of dim light"),
    Sight: (
        "darkvision {darkvision} ft.", "truesight {truesight} ft.", "tremorsense {tremorsense} ft.",
        "sees in any darkness for {devils_sight} ft.", "darkvision misses it in the dark{umbral}",
    ),
    Summoned: (
        "{creatures}", "or any {types:either}", "of CR {cr} at most",
        "each a pack of up to eight that share that CR{groups}", "they cannot attack{harmless}",
    ),
    Template: ("{size}-ft. {shape}", " ({width} ft. wide)", " (+{wider} ft. a level)"),
    Given: (
        "{id:names}", " ({choice})", " (amount {amount})", " (until {until})", " (for {lasts})",
        " ({repeat_save} save each turn ends it)", " (an action and a check escape it){escape}",
        " ({ongoing} each turn)", " (while {tied_to:names})",
    ),
    Scaled: (
        "{dice} + {plus:sum}", "{dice}", "{plus:sum}", " {type}", " (stats ×{times})",
        " (rounded up){round_up}", " (at least {least})", " (grows as a cantrip){cantrip}",
        " ({table:steps})", " ({per_level:signed} every {every} levels)",
        " ({per_level:signed} a level)", " (above {above})", " (by {by})",
    ),
    Eligible: (
        "those with {most_hp} HP or fewer",
        "{types:either}", "anything but {except_types:either}", "{largest} or smaller",
        "those with {having:any}", "the {wounded:wounded|unhurt}",
        "Intelligence {least_int} or more",
        "Intelligence {most_int} or less", "those not immune to {not_immune:names}",
    ),
    Who: (
        "is {side:one}", "{is_me:is|is not} the bearer", "is within {within} ft.",
        "is immune to {immune:any}", "stands where it is {light:either}",
        "is named {named:either}", "{flies:flies|does not fly}",
        "has {has:any}", "lacks {lacks:names}", "has the trait {trait:either}",
        "is {type:either}", "is {largest} or smaller",
        "wears {armor:either} armor", "has {shield:a|no} shield", "is {wounded:wounded|unhurt}",
        "is {bloodied:at half HP or less|above half HP}", "{able:can|cannot} act",
        "{mobile:can|cannot} move", "has {acted:acted|not acted}", "has moved {moved} ft.",
        "has spent some {spent:either}", "has no {out_of:either} left",
        "has at least {at_least}", "has at most {at_most}", "is {seen:seen|unseen}",
        "{sees_me:sees|cannot see} the bearer", "{hears_me:hears|cannot hear} the bearer",
        "{fooled:cannot|can} see through illusions", "{source:is|is not} its source",
        "{source_side:is|is not} on its source's side", "has the bearer's {marked:any}",
        "{beside_ally:is|is not} beside the bearer's ally", "gave the bearer {behind:any}",
    ),
    When: (
        "the attack's target {target}", "it is {ranged_weapon:a|no} ranged weapon",
        "its bearer {me}", "the other creature {other}", "{choice:either} was chosen",
        "house rule {rule} is on", "it {first_round:is|is not} the first round",
        "it is {action:any}", "it is {weapon:a|no} weapon", "it is {spell:a|no} spell",
        "it is {cantrip:a|no} cantrip", "it is {school:either}", "it is {hostile:hostile|harmless}",
        "its cost is {cost:either}", "it is {tags:either}", "the order is using {using:either}",
        "it is {reaction:a|no} reaction", "it is {opportunity:an|no} opportunity attack",
        "it is {attack:an|no} attack", "it is {melee:melee|not melee}",
        "it is {critical:a|no} critical hit", "it is for {roll:either}",
        "the roll has {edge:either}", "the die shows {natural} or less",
        "it is {proficient:proficient|not proficient}", "it is against {against:any}",
        "the damage is {damage:either}", "it is {magical:magical|nonmagical}",
        "it {outright:would|would not} kill outright",
        "it is {falling:a|no} fall", "it comes from {from_spell:either}",
        "it is {verbal:spoken|silent}", "it {strength:uses|does not use} Strength",
        "it {chosen_ability:uses|does not use} the chosen ability",
        "it {chosen_action:is|is not} the chosen action", "it is {routine:a|no} routine of attacks",
        "it {this_item:is|is not} made with this item",
        "it {alone:is|is not} aimed at its bearer alone",
        "it {single:is|is not} aimed at just one", "it {succeeded:succeeds|fails}",
        "it is made with the {mastery:either} mastery", "it is made with {manner:either}",
        "it {walking:is|is not} walking",
        "it {hit:hits|misses}", "it {heals:heals|does not heal} another",
    ),
}  # fmt: skip

_TERMS: dict[str, str] = {
    **{short: str(ability) for short, ability in ABILITIES.items()},
    "ac": "AC",
    "retyped": "the weapon deals",
    "max hp": "maximum HP",
    "attacks": "attacks in an action",
    "attacked": "attacks against it",
    "forced save": "saves against it",
    "spellcasting": "spellcasting modifier",
    Until.ITS_TURN_STARTS: "its next turn starts",
    Until.ITS_TURN_ENDS: "its next turn ends",
    Until.YOUR_TURN_STARTS: "the user's next turn starts",
    Until.YOUR_TURN_ENDS: "the user's next turn ends",
}
_ROLLS = {
    "attack": "attack rolls",
    "check": "checks",
    "save": "saves",
    "concentration": "concentration saves",
    "death save": "death saves",
}
_DCS = {"mastery": "by the attack's ability"}
_RECHARGES = {"never": "never back", "round": "back each round", "roll": "back by a roll"}


def describe(entry: Entry, ruleset: Ruleset) -> list[str]:
    """The entry, and then each condition that it gives, unless every player knows that one."""
    wording = _Wording(ruleset)
    lines = wording.lines(entry)
    for condition in _conditions_given(entry, ruleset):
        said = " ".join(wording.lines(condition))
        lines.append(f"{condition.name}: {said}")
    if remembered := listed(each.name for each in rulings_on(entry, ruleset)):
        lines.append(f"The GM's answer is remembered, as {remembered}.")
    return lines


def rulings_on(entry: Entry, ruleset: Ruleset) -> list[Precedent]:
    """Those that are remembered of it as it is worded now, and are no secret."""
    asked = {"", *(part.stated.get("ruling", "") for _, part in parts_of(entry))}
    asked.add(spell_text(entry, ruleset.edition) if isinstance(entry, Spell) else "")
    every = () if isinstance(entry, Precedent) else ruleset.offered(Precedent).values()
    return [each for each in every if each.about == entry.name and each.asked in asked]


def _conditions_given(entry: Entry, ruleset: Ruleset) -> Iterator[Passive]:
    told, waiting = {*CONDITIONS, *([] if isinstance(entry, Spell) else [entry.key])}, [entry]
    for giver in waiting:
        for _, part in parts_of(giver):
            key = part.id if isinstance(part, Given) else getattr(part, "inside", None)
            if key and key not in told and (condition := ruleset.passives.get(key)):
                told.add(key)
                waiting.append(condition)
                yield condition


class _Wording:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def lines(self, entry: Entry) -> list[str]:
        lines = [_sentence(line) for line in self.part(entry).split("\n") if line.strip(" .")]
        if isinstance(entry, Spell) and not (entry.is_played or entry.narrated or entry.triggers):
            lines.append("Its effect is put to the GM each time that it is cast.")
        if isinstance(entry, Precedent) and not entry.steps:
            lines.insert(1, "Nothing comes of it.")
        return lines or ["It has no numbers of its own."]

    def part(self, part: Data) -> str:
        unsaid, text = _given(part), ""
        comma = " and " if isinstance(part, When | Who) else ", "
        for needs, pieces in _phrases_for(type(part)):
            if unsaid.keys() >= needs:
                said = (
                    words + (self.styled(unsaid.pop(field), style or "") if field else "")
                    for words, field, style, _ in pieces
                )
                text = _joined(text, "".join(said), comma)
        lead = "\n" if isinstance(part, Entry) else "; "
        for field, value in unsaid.items():
            text = _joined(text, f"{lead}{field.replace('_', ' ')}: {self.words(value)}")
        return _closed(text)

    def styled(self, value: Any, style: str) -> str:
        if style == "unsaid":
            return ""
        if style == "strike":
            return "makes a melee attack" if value is True else f"attacks with its {value}"
        if style == "around":
            return "on just one of them" if value == "leaps" else f"around the {value} creature"
        if style == "reroll" and value:
            return "rerolls" if value is True else f"rerolls with {value}"
        if isinstance(value, bool):
            yes, _, no = style.partition("|")
            return yes if value else no
        return _STYLES[style](self, value) if style else self.words(value)

    def words(self, value: Any) -> str:
        match value:
            case bool():
                return "yes" if value else "no"
            case float():
                return f"{value:g}"
            case Rule():
                return str(value)
            case Data():
                return self.part(value)
            case tuple():
                return listed(map(self.words, value))
            case dict():
                return listed(f"{self.words(k)} {self.words(v)}" for k, v in value.items())
        text = str(value)
        kind, _, which = text.partition(".")
        if kind in _ROLLS:
            return f"{_TERMS.get(which) or titled(which)} {_ROLLS[kind]}".strip()
        return _TERMS.get(text, text)

    def titles(self, keys: str | tuple[str, ...]) -> list[str]:
        found = self.ruleset.passives
        return [found[k].name if k in found else k for k in _each(keys)]


@cache
def _phrases_for(model: type[Data]) -> list[tuple[set[str], list[_Piece]]]:
    """Each in its pieces, after the fields that it needs."""
    phrases = next((_PHRASES[kind] for kind in model.__mro__ if kind in _PHRASES), ())
    parsed = (list(Formatter().parse(phrase)) for phrase in phrases)
    return [({field for _, field, _, _ in pieces if field}, pieces) for pieces in parsed]


def _given(part: Data) -> dict[str, Any]:
    """The fields that say something."""
    fields, always = type(part).model_fields, _EVEN_IF_USUAL.get(type(part), ())
    if isinstance(part, Scaled) and not part.plus:
        always = ("dice",)
    return {
        name: value
        for name, value in vars(part).items()
        if (name in always or value != fields[name].default) and name not in _FOR_PEOPLE
    }


def _joined(text: str, phrase: str, comma: str = ", ") -> str:
    if not phrase:
        return text
    if phrase[0] in "\n.;":
        return _closed(text) + phrase if text.rpartition("\n")[2] else text + phrase.lstrip(".; ")
    if phrase.startswith(" (") and text.endswith(")"):
        return f"{text[:-1]}, {phrase[2:]}"
    if phrase[0] in " :" or not text or text.endswith(("\n", " ")):
        return text + phrase
    return f"{text}{' ' if text.endswith((':', ' or')) else comma}{phrase}"


def _closed(text: str) -> str:
    """With no word left hanging that waited for more."""
    return re.sub(r"(?:,? or|:|[.;] )$", "", text).strip(" ")


def _sentence(line: str) -> str:
    line = line.strip().replace("ft..", "ft.")
    line = re.sub(r"^\w|(?<=(?<!ft)\. )\w", lambda letter: letter[0].upper(), line)
    return line if line.endswith((".", ".”", "…”", "?”", "!”")) else f"{line}."


def _each(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def _quote(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words if len(words) <= _MOST_QUOTED else words[:_MOST_QUOTED] + '…'}”"


def _one(noun: str) -> str:
    if noun == "free":
        return "a free action"
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def _cause(cause: str) -> str:
    if cause.startswith("another"):
        return f"when {cause}"
    return f"when its {cause}" if cause.startswith("turn") else f"when it {cause}"


_STYLES: dict[str, Callable[[_Wording, Any], str]] = {
    "any": lambda say, keys: listed(say.titles(keys), "or"),
    "cause": lambda _, cause: _cause(cause),
    "clauses": lambda say, clauses: ", or if ".join(map(say.part, clauses)),
    "dc": lambda say, dc: (
        f"by {listed(map(say.words, dc), 'or')}" if _each(dc) is dc else _DCS.get(dc, str(dc))
    ),
    "either": lambda say, values: listed(map(say.words, values), "or"),
    "itself": lambda _, to: "itself" if to == "self" else to,
    "level": lambda _, level: f"level {level}" if level else "cantrip",
    "lines": lambda say, parts: "\n".join(map(say.part, parts)),
    "names": lambda say, keys: listed(say.titles(keys)),
    "one": lambda _, noun: _one(noun),
    "only": lambda say, who: f"only on {words}" if (words := say.part(who)) else "on any creature",
    "push": lambda _, feet: f"pushed {feet} ft." if feet > 0 else f"pulled {-feet} ft.",
    "quotes": lambda _, texts: listed(map(_quote, texts), "or"),
    "quote": lambda _, text: _quote(text),
    "reach": lambda _, feet: f"{feet} ft." if isinstance(feet, int) else feet,
    "recharge": lambda _, when: _RECHARGES.get(when, f"back on a {when}"),
    "share": lambda _, share: f"{share:.0%}",
    "signed": lambda say, amount: re.sub(r"^(?!-)", "+", say.words(amount)),
    "steps": lambda say, table: ", ".join(f"{to} from level {at}" for at, to in table.items()),
    "sum": lambda say, stats: " + ".join(map(say.words, stats)),
    "then": lambda say, parts: "; then ".join(re.sub("^\nThe", "the", say.part(p)) for p in parts),
}
