"""Advantage and bonuses that an order claims in `using`."""

import pytest

SCENE = """
    gm: /fight start
    ana: /character create name:Ana class:fighter level:5
    bo: /character create name:Vex class:wizard level:5
    bo: /character spell name:fireball
    ana: /join
    bo: /join
    gm: /fight add monster:ogre count:2 hp:300
    gm: /declare who:ogres action:wait
    ana: /declare action:wait
    bo: /declare action:wait
    dice d20 10
    dice d8 4
    dice d6 2
    dice d4 3
"""
SWORD = 'ana: /declare action:longsword target:"Ogre 1"'


@pytest.fixture
async def fight(table):
    await table.play(SCENE)
    return table


def attacks(out):
    return [line for line in out.public.splitlines() if "Ana → Ogre 1" in line]


async def test_the_echo_and_every_attack_name_them(fight):
    using = "advantage, +2 to hit, -1d4 to hit, +3 damage, +1d8 fire"
    out = await fight.play(f'{SWORD} using:"{using}"')
    assert f"Round 1, Ana: Longsword ×2 → Ogre 1 ({using})" in out.to("ana")
    assert "to hit" not in out.seen_by("bo")
    out = await fight.play("dice d20 2 10 10 2\nrestart\ngm: /resolve")
    line = (
        "Ana → Ogre 1: 10 + 7 + 2 − 3 = 16 (advantage: claimed; claimed +2 to hit; claimed -1d4 "
        "to hit), hit: 11 slashing + 4 fire (Longsword, claimed +3 damage, claimed +1d8 fire)"
    )
    assert out.public.count(line) == 2, out.public
    assert (await fight.creature("Ogre 1"))["hp"] == 270


async def test_a_critical_hit_doubles_their_dice_alone(fight):
    out = await fight.play(f'{SWORD} using:"+3 damage, +1d6 fire"\ndice d20 20\ngm: /resolve')
    assert "15 slashing + 4 fire" in attacks(out)[0]


async def test_a_save_halves_them_with_the_rest_of_a_spell(fight):
    out = await fight.play("""
        bo: /declare action:fireball target:ogres using:"+4 cold"
        dice d20 2 19
        gm: /resolve
    """)
    assert "4 claimed +4 cold = 16 fire + 4 cold" in out.public
    assert [(await fight.creature(f"Ogre {n}"))["hp"] for n in (1, 2)] == [280, 290]


async def test_a_shove_takes_them_as_an_attack_does(fight):
    order = 'ana: /declare action:shove target:"Ogre 1" using:"disadvantage, +1 to hit"'
    out = await fight.play(f"{order}\ngm: /resolve")
    assert "+ 1 = 18 (disadvantage: claimed; rolled 10, 10; claimed +1 to hit)" in out.public


async def test_advantage_is_for_a_check_only_if_there_is_no_attack(fight):
    out = await fight.play("bo: /declare action:search using:advantage\ngm: /resolve")
    assert "advantage: claimed" in out.public
    await fight.play("""
        cy: /character create name:Cy class:rogue level:3
        cy: /join
        cy: /declare action:shortbow target:"Ogre 1" bonus:hide using:advantage
    """)
    out = await fight.play("gm: /resolve anyway:true")
    assert [
        line[:40] for line in out.public.splitlines() if "claimed" in line and "→" not in line
    ] == []
    assert "advantage: claimed" in out.public


async def test_a_ready_keeps_them(fight):
    out = await fight.play(f"""
        {SWORD} when:"Ogre 1 attacks" using:"+2 to hit"
        gm: /declare who:"Ogre 1" action:greatclub target:Ana
        gm: /resolve
    """)
    assert "claimed +2 to hit" in attacks(out)[0]


async def test_an_opportunity_attack_does_not(fight):
    await fight.play(f"{SWORD}\ngm: /resolve")
    out = await fight.play(f"""
        {SWORD} using:"+2 to hit"
        gm: /declare who:"Ogre 1" action:dash move:"away from Ana"
        gm: /resolve anyway:true
    """)
    assert {("opportunity" in line, "claimed" in line) for line in attacks(out)} == {
        (True, False),
        (False, True),
    }


async def test_an_attack_that_the_gm_rules_has_them(fight):
    order = 'ana: /declare note:"I throw the anvil" target:"Ogre 1" using:"advantage, +1d6 fire"'
    out = await fight.play(f"{order}\ngm: /resolve")
    assert "Ana: “I throw the anvil” (advantage, +1d6 fire)" in out
    assert "no difference" not in out
    assert "claims advantage and +1d6 fire" in out.to("gm")
    out = await fight.play('gm: press "Attack"\ngm: fill "Damage" "5"\ngm: press "Done"')
    assert "(advantage: claimed), hit: 5 damage + 2 fire" in attacks(out)[0]


async def test_same_again_leaves_them_out_and_says_so(fight):
    await fight.play(f'{SWORD} using:"nonlethal, advantage, +1d8 fire"\ngm: /resolve')
    out = await fight.play("ana (dm): same again")
    assert "Longsword ×2 → Ogre 1 (nonlethal)" in out
    assert "without “advantage” or “+1d8 fire”" in out


async def test_one_that_makes_no_difference_is_warned_of(fight):
    for order, warning in [
        ("action:fireball target:ogres using:advantage", "no attack roll or check, so advantage"),
        ('action:search using:"+2 to hit"', "no attack roll, so +2 to hit"),
        ('action:dash using:"+1d6 fire"', "no damage as it goes off, so +1d6 fire"),
        ('action:dagger target:ogres using:"adv, disadvantage"', "cancel out"),
    ]:
        assert warning in await fight.play(f"bo: /declare {order}")


async def test_what_is_unclear_or_too_large_is_refused(fight):
    for using, cause in [
        ("+2", "“+2 to hit” or “+2 damage”"),
        ("+2 AC", "not a modifier to hit or to damage"),
        ("advantage +2 to hit", "with commas between"),
        ("+21d6 fire", "20 dice"),
        ("+101 to hit", "100 besides"),
        ("+1d101 damage", "d100"),
        ("+0 to hit", "adds nothing"),
        (", ".join(["+1 damage"] * 9), "at most 8"),
    ]:
        assert cause in await fight.refused(f'{SWORD} using:"{using}"')


async def test_a_campaign_can_keep_them_to_the_gm(fight):
    await fight.play('gm: /campaign settings modifiers:"by the GM only"')
    assert "only the GM gives advantage" in await fight.refused(f"{SWORD} using:advantage")
    assert "only the GM" in await fight.refused("ana (dm): attack ogre 1 with advantage")
    assert await fight.complete("ana: /declare using:") == ["At once", "Nonlethal"]
    out = await fight.play('gm: /declare who:Ana target:"Ogre 1" using:advantage\ngm: /resolve')
    assert "advantage: claimed" in attacks(out)[0]


async def test_they_are_offered_by_autocomplete_the_panel_and_plain_words(fight):
    assert await fight.complete("ana: /declare using:adv") == ["Advantage", "Disadvantage"]
    offered = await fight.complete('ana: /declare using:"advantage, +1d8 f"')
    assert offered == ["advantage, +1d8 fire", "advantage, +1d8 force"]
    out = await fight.play("ana (dm): attack ogre 2 at disadvantage")
    assert "→ Ogre 2 (disadvantage)" in out
    await fight.play(f'{SWORD} using:"+2 to hit"\nana: /declare\nana: press "Options"')
    assert "(advantage, +2 to hit)" in await fight.play('ana: pick "Advantage"')


async def test_a_lone_targets_save_names_them_too(fight):
    await fight.play('bo: /character spell name:"poison spray"\ndice d20 2')
    order = 'bo: /declare action:"poison spray" target:"Ogre 1" using:"+3 damage"'
    assert "Poison Spray: claimed +3 damage" in (await fight.play(f"{order}\ngm: /resolve")).public


async def test_a_bonus_in_plain_words_is_never_taken_for_a_creatures_number(fight):
    out = await fight.play("ana (dm): attack ogre +2 to hit")
    assert "Round 1, Ana:" not in out
    assert "order still stands: wait" in out
    pressed = await fight.play('ana (dm): press "1. Longsword"')
    assert "Ana: Longsword ×2 → Ogre 1 (+2 to hit)" in pressed
