"""What changed from each format to the next. A new field with a default needs nothing here.

An upgrade sees only JSON, never today's classes, so that it stays true when they change again:

    TO_2.rename_field("Creature", "readied", "held_order")
    TO_2.rename_id("entry", "blessed", "bless")

    @TO_2.rewrites("Save")
    def _what_a_success_does(save: Json) -> None:
        save["on_success"] = "half" if save.pop("half") else "none"
"""

from bot.formats.released import Json
from bot.formats.steps import Rewrite, Step

TO_2 = Step()
# Scripts of spells that are now data. No stored value ever named them.
TO_2.retired["entry"] |= {"false life", "hellish rebuke", "slow"}
# Traits with numbers, and a script, which a sheet is given anew from its text as it loads.
TO_2.retired["entry"] |= {
    *(f"{kind} absorption" for kind in ("acid", "bludgeoning", "cold", "fire", "force")),
    *(f"{kind} absorption" for kind in ("lightning", "necrotic", "piercing", "poison")),
    *(f"{kind} absorption" for kind in ("psychic", "radiant", "slashing", "thunder")),
    "barbed hide", "charge", "cleansing touch", "death burst", "death throes", "fear aura",
    "fire aura", "heated body", "legendary resistance", "martial advantage", "monster relentless",
    "monster sneak attack", "parry reaction", "pounce", "regeneration", "stench", "surprise attack",
    "trampling charge",
}  # fmt: skip
# More scripts of spells, which no stored value ever named.
TO_2.retired["entry"] |= {"lesser restoration", "power word kill", "power word stun"}
TO_2.retired["entry"] |= {"raise dead", "resurrection", "revivify", "true resurrection"}
TO_2.retired["entry"] |= {"spare the dying"}
TO_2.rename_field("Creature", "edition", "sheet_version")


@TO_2.rewrites("Effect")
def _one_expiry(effect: Json) -> None:
    """Format 1 knew only its bearer's turn. `ripe` is left for `_landings`, if it is in a fight."""
    rounds, by_turn = effect.pop("rounds", None), effect.pop("until_next_turn", False)
    effect["lasts"] = "bearer.next_turn.end" if by_turn else rounds


@TO_2.rewrites("Fight")
def _landings(fight: Json) -> None:
    """An effect that was not ripe had landed in this round, after its bearer acted."""
    for creature in (*fight.get("creatures", ()), *fight.get("departed", ())):
        for effect in creature.get("effects", ()):
            if not effect.pop("ripe", False):
                effect["landed"] = {"round": fight.get("round", 1), "acted": [creature["id"]]}


@TO_2.rewrites("Fight")
def _dormant(fight: Json) -> None:
    """Format 1 worked out afresh whether a monster was alert. One that was never met was not."""
    met = {key for keys in fight.get("met", {}).values() for key in keys}
    for creature in fight.get("creatures", ()) if fight.get("grid") and met else ():
        idle = not any(creature.get(part) for part in ("owner", "order", "last_draft", "effects"))
        if idle and creature["id"] not in met:
            creature["dormant"] = True


@TO_2.rewrites("Casting")
def _murk(casting: Json) -> None:
    fogs = ("Cloudkill", "Fog Cloud", "Incendiary Cloud", "Sleet Storm", "Stinking Cloud")
    casting["murk"] = {"Darkness": "darkness", **dict.fromkeys(fogs, "fog")}.get(casting["spell"])


@TO_2.rewrites("Effect")
def _true_seeing(effect: Json) -> None:
    if (effect["name"], effect.get("detail")) == ("true sight", "truesight"):
        effect["name"] = "true seeing"


@TO_2.rewrites("Ruling")
def _free_text(ruling: Json) -> None:
    if ruling["title"] == "Improvise":
        ruling["improvised"] = "action"


def _never_ripe(*fields: str) -> Rewrite:
    def rewrite(holder: Json) -> None:
        for effect in (effect for field in fields for effect in holder.get(field, ())):
            effect.pop("ripe", None)

    return rewrite


TO_2.rewrites("Payload")(_never_ripe("effects", "severe"))
TO_2.rewrites("Vitals")(_never_ripe("effects"))

#: By the format that each starts from.
UPGRADES = {1: TO_2}
FORMAT = len(UPGRADES) + 1
