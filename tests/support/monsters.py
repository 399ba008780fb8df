"""Short ways to play one round between a monster called It and a Dummy."""


def it_uses(fight, action, *faces, target="Dummy", **draft):
    fight.d20(*faces or (10,))
    fight.declare("It", action, target, **draft)
    return fight.round()


def it_is_struck(fight, *faces):
    fight.d20(*faces or (19,))
    fight.declare("Dummy", "slam", "It")
    return fight.round()
