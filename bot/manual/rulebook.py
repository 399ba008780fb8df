"""The house rules in words. /rules and the manual's page are both made from these."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources

from bot.manual.settings import SETTINGS, Setting
from rules import names
from rules.model import SWITCHES
from rules.refusals import Refusal

_LISTS = ("rulings", "revised")

REVISED = "**Our rulings under the 2024 rules**"
CHAPTERS = {
    "G": "The grid",
    "W": "WE-GO rounds",
    "S": "Smaller changes",
    "C": "Larger changes",
    "E": "Editions",
}
PREFACE = (
    "The game is fifth edition as in SRD 5.1, or SRD 5.2 where a campaign chooses it, except "
    "for these rules. A round is 6 seconds, and fractions round down unless a rule says otherwise. "
    "A **ruling** is our answer where a rule gives none. A **departure** is a default of ours "
    "that differs from the rule as its author wrote it, and a setting takes it back."
)
CREDIT = (
    "The G rules come from the Invisible Fortress campaign. The W, S and C rules are Max Wilson's, "
    "from [bluishcertainty.blogspot.com](https://bluishcertainty.blogspot.com). The wording, the "
    "rulings and the departures are ours."
)


@dataclass(frozen=True)
class RulePage:
    id: str
    title: str
    text: str
    rulings: tuple[str, ...] = ()
    off: str = ""  # how play goes with its switch off, if it has one
    revised: tuple[str, ...] = ()  # our rulings on where it meets the 2024 rules

    @property
    def heading(self) -> str:
        return f"{self.id} {self.title}"

    @property
    def settings(self) -> list[Setting]:
        return [setting for setting in SETTINGS.values() if setting.rule == self.id]


@cache
def all_rules() -> dict[str, RulePage]:
    source = resources.files("bot.manual").joinpath("house_rules.toml").read_text("utf-8")
    return {
        key: RulePage(key, **entry | {name: tuple(entry.get(name, ())) for name in _LISTS})
        for key, entry in tomllib.loads(source).items()
    }


def chapter(letter: str) -> list[RulePage]:
    return [rule for rule in all_rules().values() if rule.id.startswith(letter)]


def find(topic: str) -> RulePage:
    """The rule with that ID or title, or else the one that has most to say about those words."""
    if rule := all_rules().get(names.fold(topic).upper()):
        return rule
    headings = {rule.heading: rule for rule in all_rules().values()}
    titled = any(names.fold(topic) in names.fold(heading) for heading in headings)
    if not titled and (about := mentioning(topic)):
        return about[0]
    return names.pick(topic, headings, "rule")


def mentioning(words: str) -> list[RulePage]:
    pattern = re.compile(rf"\b{re.escape(' '.join(words.split()))}", re.IGNORECASE)
    counts = {
        rule: len(pattern.findall(" ".join((rule.text, *rule.rulings, *rule.revised))))
        for rule in all_rules().values()
    }
    return sorted(filter(counts.get, counts), key=lambda rule: -counts[rule])


def switches(typed: str) -> list[str]:
    """The IDs in a list such as `S7 S8, flanking`, or every one for `all`."""
    if names.fold(typed) == "all":
        return list(SWITCHES)
    headings = {rule.heading: rule for rule in all_rules().values()}
    parts = (part for part in re.split(r",|\s(?=[GWSCgwsc]\d)", typed) if part.strip())
    named = [
        all_rules().get(names.fold(part).upper()) or names.pick(part, headings, "rule")
        for part in parts
    ]
    if fixed := [rule.heading for rule in named if rule.id not in SWITCHES]:
        raise Refusal(f"{fixed[0]} has no switch. Only G, S and C rules do, apart from C4.")
    return [rule.id for rule in named]
