"""What came of a message in plain words."""

from rules.model import Kind


def heard(s, who, words):
    """The order, as the reply echoes it."""
    return s.say(who, words).splitlines()[0].partition(": ")[2]


def offered(s):
    return [event.text for event in s.events if event.kind is Kind.READING]
