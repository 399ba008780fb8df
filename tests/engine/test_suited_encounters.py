"""The easy fights that are offered for a party."""

import pytest

from rules.content.encounters import suited_to
from rules.content.monsters import monster_listings
from rules.terms import Edition


@pytest.mark.parametrize("edition", Edition)
def test_only_what_a_party_would_fight_on_land_is_offered(edition):
    monsters = monster_listings(edition)
    offers = [
        suited_to([level] * 4, monsters, seed) for level in range(1, 21) for seed in range(12)
    ]
    offered = {group.monster.name for groups in offers for group in groups}
    assert min(map(len, offers)) >= 4
    assert "Ogre" in offered
    assert not offered & {"Draft Horse", "Mule", "Noble", "Unicorn", "Deva", "Giant Octopus"}
