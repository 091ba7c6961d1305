"""What the engine says, in the interface's language.

The engine speaks English and knows no catalogue. A finished message is matched against the catalogue's templates, such
as "{name} is empty.", and its fields are carried over into the translation.
"""

import re
from functools import cache, lru_cache

from ui import language

_LONGEST = 3000  # characters; matching a longer message could be slow
_FIELD = re.compile(r"\{(\w+)[^}]*\}")
_TERM = re.compile(r"[A-Za-z_]+")


@cache
def _templates(code: str) -> list[tuple[re.Pattern[str], str]]:
    """The wordiest first, as the most exact."""
    parts = {english: _FIELD.split(english)[::2] for english in language.catalogue(code)}
    wordy = [english for english, words in parts.items() if len(words) > 1 and re.search("[a-z“]", "".join(words))]
    wordy.sort(key=lambda english: -len("".join(parts[english])))
    return [(re.compile("(.*?)".join(map(re.escape, parts[english])), re.DOTALL), english) for english in wordy]


def _filled(english: str, values: tuple[str, ...], code: str) -> str:
    fields = {
        # What stands in quotation marks is the poet's own.
        name: value if f"“{{{name}}}”" in english else translate(value, code)
        for name, value in zip(_FIELD.findall(english), values, strict=True)
    }
    return _FIELD.sub(lambda field: f"\u2068{fields[field[1]]}\u2069", language.catalogue(code)[english])


@lru_cache(maxsize=2000)
def translate(message: str, code: str) -> str:
    known = language.catalogue(code)
    if message in known or not known or len(message) > _LONGEST:
        return known.get(message, message)
    for pattern, english in _templates(code):
        if match := pattern.fullmatch(message):
            return _filled(english, match.groups(), code)
    # A name such as "ramal musaddas mahzuf" goes term by term.
    if "“" not in message and all(term in known for term in _TERM.findall(message)):
        return _TERM.sub(lambda term: known[term[0]], message).replace(", ", "، ")
    return message


def said(message: str) -> str:
    """An error, note, fault or name from the engine. One that no catalogue knows stays English."""
    return translate(message, language.current())
