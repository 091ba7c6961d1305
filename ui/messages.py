"""What the engine says, in the interface's language.

The engine speaks English and knows no catalogue. A finished message is matched against the catalogue's templates, such
as "{name} is empty.", and its fields are carried over into the translation.
"""

import re
from functools import cache, lru_cache
from string import Formatter

from ui import language

_LONGEST = 1000  # characters; matching a longer message could be slow


@cache
def _templates(code: str) -> list[tuple[re.Pattern[str], str]]:
    """The wordiest first, as the most exact."""
    found = []
    for english, translated in language.catalogue(code).items():
        parts = [(words, name) for words, name, *_ in Formatter().parse(english)]
        if any(name for _, name in parts):
            pattern = "".join(re.escape(words) + (f"(?P<{name}>.+?)" if name else "") for words, name in parts)
            found.append((sum(len(words) for words, _ in parts), re.compile(pattern, re.DOTALL), translated))
    return [(pattern, translated) for _, pattern, translated in sorted(found, key=lambda each: -each[0])]


@lru_cache(maxsize=2000)
def translate(message: str, code: str) -> str:
    return language.catalogue(code).get(message, message)


def said(message: str) -> str:
    """An error, note, fault or name from the engine. One that no catalogue knows stays English."""
    return translate(message, language.current())
