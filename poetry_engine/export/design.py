"""Text for design and video tools that neither join Arabic letters nor run right to left."""

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_display

from poetry_engine import text
from poetry_engine.export.letters import is_right_to_left, printable

# The ligature for Allah has marks of its own, which would collide with the poet's.
_RESHAPER = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})
# These have no joining forms of their own.
_LOOKALIKES = str.maketrans({"ۂ": "ہ\u0654", "ۃ": "ة"})


def shaped(lines: list[str]) -> str:
    """Each letter in its joined form, and each line in the order in which it is drawn from the left."""
    usual = text.script_of("\n".join(lines)) == "arabic"
    return "\n".join(
        get_display(_RESHAPER.reshape(line.translate(_LOOKALIKES)), base_dir="LR"[is_right_to_left(line, usual)])
        for line in map(printable, lines)
    )
