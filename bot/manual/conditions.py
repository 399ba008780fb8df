"""The conditions, in our own short words. The SRD's records do not include them."""

from dataclasses import dataclass

from rules.terms import Edition


@dataclass(frozen=True)
class Condition:
    summary: str
    house_rules: tuple[str, ...] = ()  # those that bear on it


_HELPLESS = "It fails every Strength and Dexterity save, and is attacked with advantage."
_EASY_CRIT = "A hit from within 5 feet is critical."

CONDITIONS = {
    "Blinded": Condition(
        "It sees nothing, and fails checks that need sight. It attacks with disadvantage, and is "
        "attacked with advantage. It casts nothing at “a creature you can see”, and no gaze "
        "affects it. It can still find the hidden by ear.",
        ("S5",),
    ),
    "Charmed": Condition(
        "It will not attack its charmer or aim anything harmful at them. The charmer has advantage "
        "on social checks with it. It spends no reaction on them, and aims no area to catch them."
    ),
    "Deafened": Condition(
        "It hears nothing, and fails checks that need hearing. Nothing that must be heard affects "
        "it. It can still find the hidden by eye."
    ),
    "Exhaustion": Condition(
        "Six levels, which add up. 1: disadvantage on checks. 2: half speed. 3: disadvantage on "
        "attacks and saves. 4: half maximum HP. 5: no speed. 6: death. A long rest lifts one."
    ),
    "Frightened": Condition(
        "It will go no nearer to what it fears, even by teleporting. While that is in sight, it "
        "has disadvantage on attacks and checks."
    ),
    "Grappled": Condition(
        "It has no speed. It is free once the grappler is incapacitated, or they are parted."
    ),
    "Incapacitated": Condition("It has no actions or reactions, and loses its Ready.", ("S12",)),
    "Invisible": Condition(
        "Ordinary eyes cannot see it, though it can be heard or tracked. It attacks with "
        "advantage, and is attacked with disadvantage. It can hide in the open, and is safe from a "
        "spell at “a creature you can see”.",
        ("S5",),
    ),
    "Paralyzed": Condition(
        f"It is incapacitated, motionless and mute. {_HELPLESS} {_EASY_CRIT}", ("S9", "S12")
    ),
    "Petrified": Condition(
        f"It is stone: incapacitated, motionless and unaware. {_HELPLESS} It resists all damage, "
        "and poison and disease have no hold on it.",
        ("S12",),
    ),
    "Poisoned": Condition("Its attacks and checks have disadvantage."),
    "Prone": Condition(
        "It must crawl, or spend half its speed to stand. It attacks with disadvantage. It is "
        "attacked with advantage from within 5 feet, and with disadvantage from further off.",
        ("W4",),
    ),
    "Restrained": Condition(
        "It has no speed, and disadvantage on attacks and Dexterity saves. It is attacked with "
        "advantage."
    ),
    "Stunned": Condition(
        f"It is incapacitated, cannot move and can barely speak. {_HELPLESS}", ("S12",)
    ),
    "Unconscious": Condition(
        f"It is incapacitated, unaware, prone and empty-handed. {_HELPLESS} {_EASY_CRIT}",
        ("S9", "S12"),
    ),
    "Dying": Condition("It is down, and makes a death save as each round starts.", ("S14",)),
    "Stable": Condition("It is down, but makes no death saves unless it is hurt again.", ("S14",)),
    "Hidden": Condition(
        "Its enemies do not know where it is, and are shown nothing of it.", ("W6",)
    ),
    "Concentrating": Condition(
        "It is keeping a spell going. Damage calls for a Constitution save against 10, or half the "
        "damage if that is more. Failing, being incapacitated or concentrating on another ends it.",
        ("S7", "S8"),
    ),
}

_REVISED = {
    "Exhaustion": Condition(
        "Each level takes 2 from every d20 and 5 feet from speed. The sixth kills. A long rest "
        "lifts one.",
        ("S14", "C1"),
    ),
    "Grappled": Condition(
        "It has no speed, and disadvantage to hit anyone but the grappler. It is free once the "
        "grappler is incapacitated, they are parted, or it makes its check to Escape."
    ),
    "Invisible": Condition(
        f"{CONDITIONS['Invisible'].summary} It has advantage in contests.", ("S5", "W3")
    ),
    "Petrified": Condition(
        f"It is stone: incapacitated and motionless. {_HELPLESS} It resists all damage, and "
        "cannot be poisoned.",
        ("S12",),
    ),
    "Concentrating": Condition(
        f"{CONDITIONS['Concentrating'].summary} The DC is never above 30.", ("S7", "S8")
    ),
}
BY_EDITION = {Edition.E2014: CONDITIONS, Edition.E2024: CONDITIONS | _REVISED}
