"""Text as a search sees it: without vowel marks, accents, case or the letters that typists confuse."""

import unicodedata

from poetry_engine import text

_LOOKALIKES = str.maketrans("ٱىیےکةۃہھەں‘’“”", "ايييكهههههن''\"\"", "\u200c\0")


def plain(typed: str) -> str:
    letters = unicodedata.normalize("NFD", text.normalise(typed).casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn").translate(_LOOKALIKES)
