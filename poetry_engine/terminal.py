"""Arabic-script text for terminals that neither join letters nor run right to left."""

import unicodedata

from arabic_reshaper import ArabicReshaper
from bidi import get_display

_RESHAPER = ArabicReshaper({"delete_harakat": False, "support_ligatures": False})


def visual(line: str) -> str:
    """Shaped and reordered, with each vowel mark still after its own letter, where a terminal expects it."""
    shown, marks = "", ""
    for character in get_display(_RESHAPER.reshape(line)):
        if unicodedata.combining(character) and unicodedata.name(character).startswith("ARABIC"):
            marks = character + marks
        else:
            shown, marks = shown + character + marks, ""
    return shown + marks
