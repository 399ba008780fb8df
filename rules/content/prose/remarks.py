"""Clauses with no bearing on a fight's next rounds. The GM is told of them, and nothing stops."""

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import COUNT, USER

_REST = r"[^.]{0,300}$"
_AFTERWARDS = (
    rf"(?:if )?an? (?:non-evil )?humanoid (?:slain|dies) {_REST}",
    r"if the target is killed by this damage, it is absorbed into [^.]{1,30}",
    rf"(?:this|the) (?:reduction|curse|poison)(?: to the [\w' ]{{1,30}})? lasts until {_REST}",
    r"until magic such as [^.]{1,60}",
    rf"the disease has no effect for \d{{1,2}} (?:minute|hour|day){_REST}",
    rf"after \d{{1,2}} (?:minute|hour|day)s?, the diseased {_REST}",
    rf"when the creature is [^.]{{1,80}} every \d{{1,2}} (?:minutes|hours){_REST}",
    r"the target can't regain hit points except by magical means",
    rf"the (?:magical )?curse takes effect whenever the target takes a [\w ]{{1,15}} rest{_REST}",
    r"the cursed target gains no benefit from finishing a [\w ]{1,15} rest",
    r"if the save fails by 5 or more, the target also ages [^.]{1,30} years",
    rf"the aging effect can be reversed {_REST}",
    rf"no more than once every 24 hours, {_REST}",
)
_SURROUNDINGS = (
    r"flammable objects that aren't being worn or carried in that area are ignited",
    rf"the \w{{1,15}} ignites flammable objects {_REST}",
    rf"while invisible, \w{{1,4}} leaves no physical evidence {_REST}",
    r"emptying a vial of holy water on the target also ends the effect on it",
)
_ROLE_PLAY = (
    rf"the charmed \w{{1,10}} regards [\w ]{{1,30}} as a (?:trusted )?friend{_REST}",
    rf"although the target isn't under [\w' ]{{1,30}} control, {_REST}",
    rf"{USER}and the target can communicate telepathically {_REST}",
)
# These bind only whoever gives the monster its orders.
_LIMITS = (
    rf"{USER}has {COUNT} \w{{1,15}}, each of which can grapple (?:only )?one target",
    rf"{USER}can (?:have (?:only one|no more than \w{{1,10}})|grapple {COUNT}) [\w ]{{1,70}}"
    r"(?:at a|at one) time",
    r"if it charms another, the effect on the previous target ends",
)

phrase = Phrasebook()


@phrase(rf"and ({USER}doesn't have [\w ]{{1,25}} grappled)")
def _unless_its_hands_are_full(reading: Reading, said: Said) -> None:
    reading.remark(f"That grapple holds only if {said[1]}")


@phrase(rf"(?!and )(?:{'|'.join((*_AFTERWARDS, *_SURROUNDINGS, *_ROLE_PLAY, *_LIMITS))})")
def _remark(reading: Reading, said: Said) -> bool:
    if reading.awaits_failure:  # a note must not pass for all that a failed save does
        return False
    reading.remark(said[0])
    return True


@phrase(
    r"(?:at risk of suffocating|unable to breathe|can't breathe)(?: unless it can breathe \w+)?"
)
def _breathless(reading: Reading, said: Said) -> None:
    reading.remark(f"It cannot breathe{' air' * ('unless' in said[0])}, and can hold out a while")
