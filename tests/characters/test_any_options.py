"""Whatever is typed, the result is a playable sheet or a refusal."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.characters import Options, checked, edit, level_up, sheet_of
from rules.packs import built_in
from rules.refusals import Refusal
from tests.support.heroes import ALL_ON, build

WORDS = (
    *("fighter", "wizard", "monk", "champion", "plate", "shield", "net", "tough", "dex", "the"),
    *("none", "default", "formula", "0", "3", "20", "²", "٣", "+", "/", ",", "(", ")", " ", "\0"),
)
TEXT = st.lists(st.sampled_from(WORDS), max_size=5).map("".join)
TYPED = (
    *("name", "classes", "subclass", "scores", "size", "armor", "weapons"),
    *("feats", "points", "skills", "expertise", "saves", "resistances"),
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.sampled_from(["monk 5", "fighter 2/wizard 3", "bard+paladin 4"]),
    st.dictionaries(st.sampled_from(TYPED), TEXT, max_size=2),
    st.booleans(),
)
def test_any_options_give_a_sheet_or_a_refusal(classes, typed, levelling):
    before, options = build(classes), Options(**typed)
    after = before
    with suppress(Refusal):
        after = (
            level_up(before, 10**6, ALL_ON, options) if levelling else edit(before, options, ALL_ON)
        )
    assert checked(after, built_in()) == after
    assert sheet_of(after, ALL_ON).max_hp > 0
