"""Help with a draft. Lines are numbered from 0, and nothing is offered until the scanner has passed it in its place."""

import math
import operator
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import groupby, islice
from typing import NamedTuple

from poetry_engine import api, detect, text
from poetry_engine.desk import lines, revising, rhymes
from poetry_engine.desk.grounds.ground import MOST_WORDS, Ground
from poetry_engine.desk.pens.pen import Pen
from poetry_engine.desk.scanning import UNFINISHED, ground_for, ground_of, scan, with_language
from poetry_engine.desk.sheet import Sheet
from poetry_engine.errors import InputError
from poetry_engine.prosody.metre import Metre
from poetry_engine.prosody.scansion import LineScansion

SUGGESTIONS, ALTERNATIVES, MOST_EDITS, MOST_REWRITTEN = 5, 12, 3, 40
_FAR_WORSE = 5.0  # nats behind the best mending


@dataclass(frozen=True)
class Options:
    model: str | None = None
    seed: int = field(default_factory=lambda: secrets.randbelow(1_000_000))
    on_wait: Callable[[int], None] = lambda ahead: None  # hears the place in the model's queue
    check: Callable[[], None] = lambda: None  # called at every step; either stops the work by raising


class Alternative(NamedTuple):
    word: str
    line: str


@contextmanager
def _pen(ground: Ground, numbers: Iterable[int], options: Options | None) -> Iterator[Pen]:
    options, name = options or Options(), detect.NAMES[ground.sheet.language]
    kind: type[Pen] = getattr(import_module(f"poetry_engine.desk.pens.{name.lower()}"), f"{name}Pen")
    writer = api.load(kind.recipe, options.model)
    with api.turn(kind.recipe, options.on_wait):
        pen = kind(ground, writer, options.seed, options.check)
        pen.unsettled = set(numbers)
        yield pen


def _look(sheet: Sheet, number: int) -> tuple[Sheet, LineScansion]:
    """The sheet with its language and without another line that is still being typed, and how this line scans."""
    if not 0 <= number < len(sheet.lines):
        raise InputError(f"The poem has no line {number + 1}.")
    if not sheet.language and not text.script_of(" ".join(sheet.lines)):
        raise InputError("Write a first line, or choose a language and a metre.")
    sheet = with_language(sheet)
    scanned = scan(sheet).lines
    last = max((i for i, line in enumerate(scanned) if line.kind != "blank"), default=number)
    if last > number and scanned[last].kind == UNFINISHED:
        sheet = sheet.with_line(last, "")
    return sheet, scanned[number]


def _require_words(ground: Ground, line: LineScansion) -> None:
    if line.kind not in ("verse", UNFINISHED) or not 0 < len(ground.words(line.text, None)) <= MOST_WORDS:
        raise InputError("Put the cursor in a line of verse first.")


def _require_metre(ground: Ground, number: int) -> Metre:
    if not (metre := ground.metre(number)):
        raise InputError("No regular metre was found; choose one for the poem.")
    return metre


def _ground_of_line(sheet: Sheet, number: int, line: LineScansion) -> Ground:
    """For changing a line that the poet has written."""
    ground = ground_of(sheet, number)
    if line.kind == UNFINISHED or not ground.metre(number):
        ground = ground_for(sheet, number, whole=line.kind != UNFINISHED)
    _require_words(ground, line)
    return ground


def _keeps(sheet: Sheet, number: int, line: str, was: LineScansion | None = None) -> bool:
    """Whether the poet would see no fault in this line, and it has whatever rhyme it had."""
    now = scan(sheet.with_line(number, line)).lines[number]
    if was and was.kind == UNFINISHED:
        return not now.faults
    return now.ok and not now.rhyme_faults and bool(now.rhyme_kind or not (was and was.rhyme_kind and was.ok))


def _suggest(sheet: Sheet, number: int, options: Options | None) -> list[str]:
    start = sheet.lines[number].rstrip() if text.script_of(sheet.lines[number]) else ""
    ground = ground_for(sheet, number, whole=False)
    if not ground.metre(number):  # a line that stops short, such as a lone sadr among bayts, can hide it
        whole = [line.text * (line.kind != UNFINISHED) for line in scan(sheet.with_line(number, "")).lines]
        sheet = replace(sheet, lines=whole).with_line(number, sheet.lines[number])
        ground = ground_for(sheet, number, whole=False)
    _require_metre(ground, number)
    sheet = replace(sheet, metre=ground.sheet.metre)
    with _pen(ground, [number], options) as pen:
        pen.lines[number] = start
        if start and (closed := pen.with_refrain(number, start)) != start and _keeps(sheet, number, closed):
            return [closed]
        ways: lines.Scored = []
        for width in lines.WIDTHS:
            ways += lines.write(pen, [number], start, width)
            sound = (line for line in lines.varied(pen, number, ways, start) if _keeps(sheet, number, line))
            if len(found := list(islice(sound, SUGGESTIONS))) == SUGGESTIONS:
                break
    return found


def next_lines(sheet: Sheet, number: int | None = None, options: Options | None = None) -> list[str]:
    """Five lines to follow this one, by default the last; or to fill it, if it is blank."""
    sheet = replace(sheet, lines=sheet.lines or [""])
    number = len(sheet.lines) - 1 if number is None else number
    if not text.is_blank(_look(sheet, number)[1].text):
        number += 1
        sheet = replace(sheet, lines=[*sheet.lines[:number], "", *sheet.lines[number:]])
    return _suggest(_look(sheet, number)[0], number, options)


def finish(sheet: Sheet, number: int, options: Options | None = None) -> list[str]:
    """Five ways to finish a line, each with the poet's start as typed."""
    sheet, line = _look(sheet, number)
    if line.kind != "blank":
        ground = ground_for(sheet, number, whole=False)
        whole = line.ok and len(ground.verse) > 1 and ground.cost(number, line.text) < math.inf
        if whole or not ground.starts(line.text, _require_metre(ground, number)):
            raise InputError("This line is whole already." if line.ok else "This line leaves the metre; mend it first.")
    return _suggest(sheet, number, options)


def mend(sheet: Sheet, number: int, options: Options | None = None) -> list[str]:
    """Up to five ways to put a line's metre and rhyme right, those that change the fewest words first."""
    sheet, was = _look(sheet, number)
    ground = _ground_of_line(sheet, number, was)
    if was.kind == UNFINISHED and not was.faults:  # it may lack only a word
        was, ground = replace(was, kind="verse"), ground_for(sheet, number, whole=True)
    elif was.ok and not was.rhyme_faults:  # but it may be longer or shorter than its fellows
        ground = ground_for(sheet, number, whole=True)
        if len(ground.verse) < 3 or not ground.metre(number) or ground.cost(number, was.text) < math.inf:
            raise InputError("This line has no fault to mend.")
    metre = _require_metre(ground, number)
    sheet, whole = replace(sheet, metre=ground.sheet.metre), was.kind != UNFINISHED
    with _pen(ground, [number], options) as pen:
        pen.lines[number] = was.text
        line = pen.with_refrain(number, was.text) if whole else was.text
        ways = []
        endings = [(other, 1 - to_fill, to_fill) for other, to_fill in revising.other_endings(pen, number, line)]
        for other, spent, to_fill in [(line, 0, False), *endings * whole]:
            edits = revising.edits_of(pen, number, other, metre, whole)
            if to_fill or (whole and not pen.keeps_rhyme(number, other)):
                edits.unwanted = edits.rhyme_at
            ways.append((other, spent, edits))
        found: list[str] = []
        for count in range(MOST_EDITS + 1):
            had = bool(found)
            scored = (
                pair
                for other, spent, edits in ways
                if count > spent or (count == spent and other != was.text)
                for pair in revising.revised(pen, number, other, edits, count - spent)
            )
            new = {line: score for score, line in sorted(scored) if line not in found}
            sound = (line for line in sorted(new, key=lambda line: -new[line]) if _keeps(sheet, number, line, was))
            best = list(islice(sound, SUGGESTIONS - len(found)))
            found += [line for line in best if new[line] > new[best[0]] - _FAR_WORSE]
            if had or len(found) >= 3:
                break
    return found


def other_words(sheet: Sheet, number: int, column: int, options: Options | None = None) -> list[Alternative]:
    """For the word at a column: others that keep the metre and rhyme or, in a broken line, its present rhythm."""
    sheet, was = _look(sheet, number)
    ground = _ground_of_line(sheet, number, was)
    line, whole, metre = was.text, was.kind != UNFINISHED, ground.metre(number)
    with _pen(ground, [number], options) as pen:
        pen.lines[number] = line
        words = pen.words(line, metre, whole)
        slot = min(range(len(words)), key=lambda i: max(words[i].start - column, column - words[i].end, 0))
        start, end, _ = words[slot]
        if whole and slot > len(words) - pen.rhyme_word(number, line):
            raise InputError("This word is part of the radif, which every couplet repeats.")
        scored: revising.Scored = []
        for rhythm in filter(None, (metre, revising.own_rhythm(pen, line, whole))):
            edits = replace(revising.edits_of(pen, number, line, rhythm, whole), unwanted=slot)
            if scored := revising.revised(pen, number, line, edits, 1):
                break
        found = {tuple(pen.keys(other)): other for _, other in sorted(scored)}
        found.pop(tuple(pen.keys(line)), None)
    best = (other for _, other in sorted(scored, reverse=True) if other in found.values())
    kept = (
        other for other in dict.fromkeys(best) if not was.ok or was.rhyme_faults or _keeps(sheet, number, other, was)
    )
    return [Alternative(o[start : len(o) - len(line) + end].strip(), o) for o in islice(kept, ALTERNATIVES)]


def _rewrite_run(pen: Pen, run: list[int]) -> None:
    sheet, old = pen.ground.sheet, [pen.keys(pen.lines[i]) for i in run]
    for width in lines.WIDTHS:
        ways = [new for _, new in lines.write(pen, run, width=width)]
        for new in sorted(ways, key=lambda new: sum(map(operator.eq, map(pen.keys, new), old))):
            for number, line in zip(run, new, strict=True):
                typed = sheet.lines[number]
                pen.lines[number] = typed.removesuffix(text.without_number(typed).lstrip()) + line
            scanned = scan(replace(sheet, lines=pen.lines)).lines
            if all(scanned[number].ok for number in run):
                pen.unsettled -= set(run)
                return
    raise InputError("No way was found to rewrite these lines in their metre; try again.")


def rewrite(sheet: Sheet, locked: Iterable[int], options: Options | None = None) -> list[str]:
    """Every line of the poem, with each line of verse written afresh unless it is locked."""
    sheet, locked = _look(sheet, len(sheet.lines) - 1)[0], set(locked)
    scanned = scan(sheet).lines
    written = [i for i, line in enumerate(scanned) if line.kind in ("verse", UNFINISHED)]
    unfinished = [i for i in written[-1:] if scanned[i].kind == UNFINISHED and i not in locked]
    ground = ground_for(sheet, unfinished[0], whole=False) if unfinished else ground_of(sheet)
    free = sorted(set(ground.verse) - locked)
    if not free:
        raise InputError("Every line is locked; unlock those to be rewritten.")
    if len(free) > MOST_REWRITTEN:
        raise InputError(f"Up to {MOST_REWRITTEN} lines are rewritten at a time; lock some more.")
    _require_metre(ground, free[0])
    with _pen(ground, free, options) as pen:
        for (_, is_free), run in groupby(ground.verse, key=lambda i: (pen.passage(i), i in free)):
            if is_free:
                _rewrite_run(pen, list(run))
        return pen.lines


def find_rhymes(
    sheet: Sheet, number: int, word: str = "", syllables: int = 0, fitting: bool = False, options: Options | None = None
) -> tuple[str, list[rhymes.Rhyme]]:
    """A word, by default the one that the line must answer, and its rhymes: perfect, then slant, the aptest first."""
    if not sheet.language and not text.script_of(" ".join(sheet.lines)) and text.script_of(word):
        sheet = replace(sheet, language=detect.language(word))
    sheet, line = _look(sheet, number)
    whole = line.kind == "verse"
    ground = ground_of(sheet, number) if whole else ground_for(sheet, number, whole=False)
    with _pen(ground, [number], options) as pen:
        pen.lines[number] = line.text
        word = word.strip() or rhymes.last_rhyme(pen, number)
        return word, rhymes.find(pen, number, word, syllables, fitting, whole)
