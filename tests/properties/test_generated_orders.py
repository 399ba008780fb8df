"""Generated text, through every reader of an order, gives an order or a refusal."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.model import Draft
from rules.model import commands as c
from rules.refusals import Refusal
from rules.rounds.orders.plain_words.vocabulary import GENERAL, GRAMMAR
from tests.support.fight import Skirmish, open_ground

NAMES = "Ana,goblins,Goblin 1,goblin,party,any,C4,ZZ99,A0,longsword,fire bolt,magic missile,on,when"
WORDS = st.sampled_from(
    [*sorted(GRAMMAR), *sorted(GENERAL), *NAMES.split(","), ",", ":", "2", "²", "@here"]
)
TEXT = st.one_of(st.just(""), st.lists(WORDS, max_size=7).map(" ".join), st.text(max_size=30))
FIELDS = ("action", "target", "move", "bonus", "extra", "using", "fallback", "when", "cover")
DRAFTS = st.dictionaries(st.sampled_from(FIELDS), TEXT, max_size=3).map(lambda d: Draft(**d))
COMMANDS = st.one_of(
    st.builds(c.Say, TEXT, st.just("Ana")),
    st.builds(c.Declare, DRAFTS, st.just("Ana")),
    st.builds(c.ChangeHp, st.just("Ana"), TEXT),
    st.builds(c.ChangeCondition, TEXT, TEXT),
    st.builds(c.EditMap, TEXT),
)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(COMMANDS, st.booleans())
def test_any_text_is_obeyed_or_refused_with_a_reason(command, on_a_map):
    s = Skirmish(open_ground() if on_a_map else None)
    s.hero(classes="fighter 5/wizard 3", scores="16 14 14 14 10 10", spells="magic missile")
    s.add("goblin", 2)
    try:
        answer = s.do(command) + s.resolve()
    except Refusal as refusal:
        answer = str(refusal)
    assert 0 < len(answer) < 4000
