"""Arabic verse: a half or a whole bayt to the line, or free verse on one foot."""

from functools import lru_cache

from poetry_engine.arabic import layout, scan
from poetry_engine.arabic.lattice import Lattice, lattices
from poetry_engine.arabic.layout import Verse
from poetry_engine.arabic.metres import AWZAN, BUHUR, half_metre, tafila_metre, verse_metre
from poetry_engine.desk.grounds.ground import Ground, Word
from poetry_engine.desk.sheet import Sheet
from poetry_engine.errors import InputError
from poetry_engine.prosody.metre import Metre
from poetry_engine.prosody.scanner import Path
from poetry_engine.prosody.scansion import LineScansion, Scansion


@lru_cache(maxsize=100)
def lattice_of(line: str, bayt: bool, ended: bool) -> Lattice | None:
    words, sadr, _ = layout.read_line(line)
    return lattices([Verse(words, sadr * (bayt and ended), bayt)])[0].loosened(ended) if words else None


class ArabicGround(Ground):
    metre_names = tuple(BUHUR)
    usual_metres = ("tawil", "kamil", "basit", "wafir", "khafif", "ramal", "mutaqarib", "sari", "rajaz")

    def __init__(self, sheet: Sheet, writing: int | None = None) -> None:
        if sheet.metre and sheet.metre not in BUHUR:
            raise InputError(f"There is no bahr named {sheet.metre}; choose from {', '.join(BUHUR)}.")
        super().__init__(sheet, writing)
        self.wazn = self._fit.wazn or next((wazn for wazn in AWZAN if wazn.bahr == sheet.metre), None)
        self.darb, self.is_free = self._fit.darb, self._fit.form == "tafila"
        verses = [lattice.verse for lattice in self._fit.verses]
        in_one_line = sum(verse.whole and verse.words[0].line == verse.words[-1].line for verse in verses)
        self.whole_bayts = not self.is_free and 2 * in_one_line > len(verses)

    def _scan(self, lines: list[str], metre: str | None) -> Scansion:
        scansion, self._fit = scan.scan_and_fit(lines, metre)
        return scansion

    def metre(self, number: int) -> Metre | None:
        if self.is_free and self._fit.bahr:
            return tafila_metre(self._fit.bahr)
        return (verse_metre if self.whole_bayts else half_metre)(self.wazn, self.darb) if self.wazn else None

    def words(self, line: str, metre: Metre | None, whole: bool = True) -> list[Word]:
        lattice = lattice_of(line, self.whole_bayts, whole)
        pairs = zip(lattice.verse.words, lattice.readings, strict=True) if lattice else ()
        return [Word(word.start, word.end, readings) for word, readings in pairs]

    def describe(self, line: str, path: Path) -> LineScansion:
        lattice = lattice_of(line, self.whole_bayts, False)
        assert lattice
        return scan.describe(line, lattice, path)

    def rhymes(self, number: int) -> bool:
        place = self.verse.index(number)
        return not self.is_free and bool(self.whole_bayts or place % 2 or self.scansion.lines[number].rhyme)

    def partners(self, number: int) -> list[int]:
        return [i for i in self.verse if i != number and self.rhymes(i)] if self.rhymes(number) else []
