"""What an edition changes that no entry can say. Code asks by name, and never for the year."""

from dataclasses import dataclass

from rules.terms import Edition


@dataclass(frozen=True)
class Policies:
    """The defaults are 2014's."""

    concentration_cap: int | None = None  # the highest DC of a save to keep concentrating
    wrestles_by_save: bool = False  # a grapple or a shove is the target's save, and not a contest
    escapes_by_athletics: bool = False  # from a web, vines or a net, in place of plain Strength
    hide_dc: int | None = None  # in place of passive Perception, and behind three-quarters cover
    skill_actions: bool = False  # Influence and Study
    one_paid_spell: bool = False  # in a turn, in place of the rule about bonus action spells
    quick_potions: bool = False  # a built-in potion takes a bonus action
    knocked_out_at_1: bool = False  # a nonlethal blow leaves 1 HP, and not 0
    hit_dice_regained: float = 0.5  # the share that a long rest returns, if S13 is off
    least_from_hit_die: int = 0
    subclass_level: int = 1  # no subclass gives anything sooner
    species_scores: bool = True  # a species raises the usual scores
    #: What a counter is shown as. Entries of both editions spend it, and store it, by one name.
    counter_titles: tuple[tuple[str, str], ...] = ()

    def counter_title(self, name: str) -> str:
        return dict(self.counter_titles).get(name, name)


POLICIES = {
    Edition.E2014: Policies(),
    Edition.E2024: Policies(
        concentration_cap=30,
        wrestles_by_save=True,
        escapes_by_athletics=True,
        hide_dc=15,
        skill_actions=True,
        one_paid_spell=True,
        quick_potions=True,
        knocked_out_at_1=True,
        hit_dice_regained=1,
        least_from_hit_die=1,
        subclass_level=3,
        species_scores=False,
        counter_titles=(("Ki points", "Focus points"),),
    ),
}
