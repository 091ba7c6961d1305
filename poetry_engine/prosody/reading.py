"""A reading is one way to say a word."""

from typing import NamedTuple

LINE_END = "end"


class Rhyme(NamedTuple):
    sound: str  # what rhyme partners share
    own: str  # what they must not share: in English, the consonants before the sound


class Reading(NamedTuple):
    """Where a word's weights depend on its neighbour, each case is a reading, and links pair them up.

    A reading may only follow one whose `leaves` equals its `joins`. A line opens on the link "",
    and closes on "" or LINE_END.
    """

    weights: str  # one symbol a syllable, in the alphabet of the language's metres
    cost: float = 0.0  # how unusual this reading is, in nats
    joins: str = ""
    leaves: str = ""
