"""Local table scripts that set a fight up, and stop before the first order."""

DUEL = """
    gm: /fight start name:"Bridge ambush"
    ana: /character create name:Ana class:fighter level:3
    ana: /join
    gm: /fight add monster:goblin count:2
"""

ON_A_MAP = """
    gm: /fight start name:"Bridge ambush" preset:bridge
    ana: /character create name:Ana class:fighter level:5
    ana: /join at:D6
    bo: /character create name:Bo class:wizard level:5
    bo: /join at:B6
    gm: /fight add monster:ogre at:E6
    gm: /fight add monster:goblin count:2 at:M7
"""

# The ogre hits Bo by little enough that Shield would save him, so he is asked.
AT_A_PROMPT = """
    gm: /fight start name:Cellar
    bo: /character create name:Bo class:wizard level:5 ac:12 hp:40
    bo: /character spell name:Shield
    bo: /join
    gm: /fight add monster:ogre
    dice d20 7
    bo: /declare action:wait
    gm: /declare who:ogre action:greatclub target:Bo
    gm: /resolve
"""
