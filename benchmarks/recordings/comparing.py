"""Where each fight of one recording first parts from another's, with like differences together."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from benchmarks.recordings import folders

_MOST_GROUPS, _MOST_NAMES, _WIDTH, _LEAD = 25, 6, 220, 80
_NOTHING = "nothing | "


class Difference(NamedTuple):
    fight: str
    line: int
    before: str
    after: str
    same_numbers: bool  # HP, places and resources agree after every round

    @property
    def sort(self) -> str:
        """What changed, without the figures, so that fights with one cause fall together."""
        old, new = folders.kind_of(self.before), folders.kind_of(self.after)
        if old != new:
            return f"{old} became {new}"
        a, b = (re.findall(r"[^\W\d]+|[^\w\s]", line) for line in (self.before, self.after))
        for change, i, j, k, m in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
            if change != "equal":
                return f'{old}: "{" ".join(a[i:j][:6])}" became "{" ".join(b[k:m][:6])}"'
        return f"{old}: other figures"


def compare(before: Path, after: Path, show_all: bool) -> int:
    """Prints the differences, and returns 1 if there are any. A new fight is none."""
    old, new = folders.files(before), folders.files(after)
    shared = [name for name in old if name in new]
    found = [each for name in shared if (each := _difference(name, old[name], new[name]))]
    groups: dict[tuple[bool, str], list[Difference]] = defaultdict(list)
    for each in found:
        groups[each.same_numbers, each.sort].append(each)
    ranked = sorted(groups.items(), key=lambda item: (item[0][0], -len(item[1])))
    for (same_numbers, sort), group in ranked if show_all else ranked[:_MOST_GROUPS]:
        print(f"{len(group)} × {sort} ({'same' if same_numbers else 'OTHER'} numbers)")
        for each in group if show_all else group[:1]:
            _show(each)
        if not show_all and len(group) > 1:
            print(f"  also {_some([each.fight for each in group[1:]])}")
    if not show_all and len(ranked) > _MOST_GROUPS:
        print(f"{len(ranked) - _MOST_GROUPS} more kinds of difference are shown by --all.")
    lost = [name for name in old if name not in new] if folders.is_whole(after) else []
    added = [name for name in new if name not in old] if folders.is_whole(before) else []
    for folder, names in ((before, lost), (after, added)):
        if names:
            print(f"Only in {folder}: {_some(names)}")
    moved = sum(not each.same_numbers for each in found)
    print(f"{len(found):,} of {len(shared):,} fights differ, {moved:,} of them in their numbers.")
    return int(bool(found or lost or not shared))


def _difference(name: str, before: Path, after: Path) -> Difference | None:
    old, new = (path.read_text(encoding="utf-8").splitlines() for path in (before, after))
    for number, (a, b) in enumerate(zip_longest(old, new, fillvalue=_NOTHING), 1):
        if a != b:
            return Difference(name, number, a, b, _numbers(old) == _numbers(new))
    return None


def _numbers(lines: list[str]) -> list[str]:
    return [line for line in lines if folders.kind_of(line) == folders.NUMBERS]


def _show(each: Difference) -> None:
    pairs = enumerate(zip_longest(each.before, each.after))
    parts_at = next(index for index, (a, b) in pairs if a != b)
    start = parts_at - _LEAD if parts_at > _WIDTH - _LEAD else 0
    print(f"  {each.fight}.fight:{each.line}")
    for sign, line in (("-", each.before), ("+", each.after)):
        print(f"    {sign} {'…' * bool(start)}{line[start : start + _WIDTH]}")


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")
