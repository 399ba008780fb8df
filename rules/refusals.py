"""The ways in which the rules say no."""


class Refusal(Exception):
    """Bad input. The text names the cause and the way out, and is fit to show to a player."""


class Unreadable(Refusal):
    """The words or the file could not be understood."""


class Prevented(Refusal):
    """It cannot be done, for a reason that gives nothing away."""


class Unknown(Refusal):
    """Nothing that the asker knows of has that name."""


class UnknownCreature(Unknown):
    """No one here has that name, though someone elsewhere may."""


class Ambiguous(Refusal):
    """A name fits several things."""
