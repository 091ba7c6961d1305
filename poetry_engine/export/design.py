"""Text for design and video tools that neither join Arabic letters nor run right to left."""

import re

from arabic_reshaper import ArabicReshaper
from bidi import get_display

from poetry_engine import text
from poetry_engine.export.letters import is_right_to_left, printable

# The ligature for Allah has marks of its own, which would collide with the poet's.
_RESHAPER = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})
# These have no joining forms of their own.
_LOOKALIKES = str.maketrans({"ۂ": "ہ\u0654", "ۃ": "ة"})
_MARKED_LETTER = re.compile("(.)([\u0610-\u061a\u064b-\u065f\u0670]+)")


def _shaped_line(line: str, usual: bool) -> str:
    joined = _RESHAPER.reshape(printable(line).translate(_LOOKALIKES))
    ordered = get_display(joined, base_dir="R" if is_right_to_left(line, usual) else "L")
    # Unshaped, an Arabic font draws a mark over what comes next.
    return _MARKED_LETTER.sub(r"\2\1", ordered)


def shaped(lines: list[str]) -> str:
    """Each letter in its joined form, and each line in the order in which it is drawn from the left."""
    usual = text.script_of("\n".join(lines)) == "arabic"
    return "\n".join(_shaped_line(line, usual) for line in lines)
