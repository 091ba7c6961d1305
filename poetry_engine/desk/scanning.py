"""Scanning a poem that is still being written, whose lines may stop short."""

from dataclasses import replace
from importlib import import_module
from statistics import median

from poetry_engine import detect, text
from poetry_engine.desk.grounds.ground import MOST_WORDS, Ground, readings_of
from poetry_engine.desk.sheet import Sheet
from poetry_engine.errors import InputError
from poetry_engine.prosody import scanner
from poetry_engine.prosody.scanner import Path
from poetry_engine.prosody.scansion import LineScansion, Scansion

UNFINISHED = "unfinished"  # a kind of line
_SHORT = 0.7  # of the usual length: such a line is taken as a start even if it has a fault
_CLOSING = '.,;:!?”"۔،؟'
_CLEARLY = 2.0  # nats
_RARER_METRE = 0.3  # nats for each place down the list


def _ground_class(language: str) -> type[Ground]:
    name = detect.NAMES[language]
    return getattr(import_module(f"poetry_engine.desk.grounds.{name.lower()}"), f"{name}Ground")


def metre_names(language: str) -> list[str]:
    """Those that a sheet may choose."""
    return list(_ground_class(language).metre_names)


def with_language(sheet: Sheet) -> Sheet:
    typed = "\n".join(sheet.lines)
    if sheet.language not in ("", *detect.NAMES):
        raise InputError(f"The language is {' or '.join(detect.NAMES)}, not {sheet.language}.")
    if sheet.language and not text.script_of(typed):
        return sheet
    return replace(sheet, language=detect.language(typed, sheet.language or None))


def ground_of(sheet: Sheet, writing: int | None = None) -> Ground:
    """The sheet has its language."""
    return _ground_class(sheet.language)(sheet, writing)


def best_start(ground: Ground, number: int, line: str, mend: bool = False) -> Path | None:
    metre = ground.metre(number)
    return min(ground.starts(line, metre, mend).values(), key=lambda path: path.cost, default=None) if metre else None


def ground_for(sheet: Sheet, number: int, whole: bool) -> Ground:
    """What the other lines ask of this one. If they show no metre, the usual one that suits it best."""
    line, others = sheet.lines[number], sheet.with_line(number, "")
    ground = ground_of(others, number)
    if ground.metre(number) or len(ground.verse) > 2 or not text.script_of(line):
        return ground

    def cost(guess: Ground) -> float:
        metre, path = guess.metre(number), None
        if not whole:
            path = best_start(guess, number, line)
        elif metre and len(words := guess.words(line, metre)) <= MOST_WORDS:
            path = scanner.scan(readings_of(words), metre)
        return path.cost if path else float("inf")

    guesses = [ground_of(replace(others, metre=name), number) for name in ground.usual_metres]
    return min(enumerate(guesses), key=lambda guess: cost(guess[1]) + _RARER_METRE * guess[0])[1]


def _as_start(ground: Ground, number: int, line: str) -> LineScansion | None:
    sizes = [len(ground.sheet.lines[i].strip()) for i in ground.verse if i != number]
    path = best_start(ground, number, line)
    if not path and sizes and len(line.strip()) < _SHORT * median(sizes):
        path = best_start(ground, number, line, mend=True)
    return replace(ground.describe(line, path), kind=UNFINISHED, ok=False) if path and path.words else None


def _unfinished_last(ground: Ground) -> tuple[Ground, LineScansion] | None:
    """A last line that is still being typed, and the poem without it. It may scan, but in a metre of its own."""
    number = ground.verse[-1]
    line = ground.scansion.lines[number]
    if line.ok and (len(ground.verse) < 2 or line.rhyme_kind == "perfect" or line.text.rstrip()[-1] in _CLOSING):
        return None
    before = ground_for(ground.sheet, number, whole=False)
    if line.ok:
        path = best_start(before, number, line.text)
        if not path or path.cost + _CLEARLY >= before.cost(number, line.text):
            return None
    start = _as_start(before, number, line.text)
    return (before, start) if start else None


def scan(sheet: Sheet) -> Scansion:
    """One entry for each line. One that only stops short is `UNFINISHED`, and is marked as far as it goes."""
    ground = whole = ground_of(with_language(sheet))
    lines = list(ground.scansion.lines)
    if ground.verse and (found := _unfinished_last(ground)):
        ground, lines = found[0], list(found[0].scansion.lines)
        lines[whole.verse[-1]] = found[1]
    for number in ground.verse[:-1]:
        if any(fault.kind in ("missing", "unscannable") for fault in lines[number].faults):
            lines[number] = _as_start(ground, number, sheet.lines[number]) or lines[number]
    # A metre that was only guessed, to mark a first few words by, is not the poem's.
    scansion = (
        ground.scansion if ground.sheet.metre == whole.sheet.metre else replace(ground.scansion, metre=None, form=None)
    )
    return replace(scansion, lines=lines, ok=scansion.ok and all(line.ok for line in lines))
