"""Finding the poems in text as poets lay it out: titles, numbers, stanzas and double spacing."""

import re
from collections.abc import Iterator
from statistics import median

from poetry_engine import text
from poetry_engine.training.corpus.poem import Corpus

Block = list[str]
_LIMERICK = 5
_TITLE = "It is a title or a stray line."
_SIGNATURE = re.compile(r"(?:[-–—~©]+\s*\w|[Bb]y [A-Z])\S*(?: [A-Z]\S*){0,2}")
_MISRA_GAP = re.compile(r"\s*(?:\t|\*+|\||/| {3})[\s*|/]*")


def tidy(lines: Block) -> Block:
    normal = [text.normalise(line) for line in lines]
    return [line.strip() for line in text.without_numbers(normal) if any(map(str.isalpha, line))]


def _blocks(typed: str) -> list[Block]:
    """A line without letters, such as *** or a poem's number, parts poems as a blank one does."""
    lined = "\n".join(line if any(map(str.isalpha, line)) else "" for line in typed.splitlines())
    blocks = text.blocks(lined)
    if len(blocks) > 3 and sum(len(block) == 1 for block in blocks) > 0.9 * len(blocks):  # double spacing
        gaps = re.findall("\n{2,}", lined.strip("\n"))
        blocks = text.blocks(re.sub(f"(?<!\n){min(gaps)}(?!\n)", "\n", lined))
    return [lines for lines in map(tidy, blocks) if lines]


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, line))


def _has_title(lines: Block, recipe: str) -> bool:
    first, *rest = lines
    if first.startswith("#"):
        return True
    if recipe == "limerick":
        return bool(rest) and len(rest) % _LIMERICK == 0
    if recipe not in ("ghazal", "qasida") or len(rest) < 2:
        return False
    sizes = [len(_letters(line)) for line in rest]
    spare = len(rest) % 2 == 0
    if recipe == "ghazal":  # it is often known by its first misra
        return spare and (_letters(first) == _letters(rest[0]) or len(_letters(first)) < 0.75 * median(sizes))
    return len(_letters(first)) < (0.6 if spare else 0.4) * median(sizes)


def _misras(line: str) -> Block:
    halves = _MISRA_GAP.split(line)
    return halves if len(halves) == 2 and all(len(half.split()) > 2 for half in halves) else [line]


def poem_lines(lines: Block, recipe: str, corpus: Corpus) -> Block:
    """One line of verse to a string, without a title."""
    if recipe == "ghazal":
        lines = [misra for line in lines for misra in _misras(line)]
    if recipe == "limerick" and len(lines) == 1 and len(parts := re.split(r"\s*[/|]\s*", lines[0])) == _LIMERICK:
        lines = parts
    if recipe == "limerick" and len(lines) in (_LIMERICK + 1, _LIMERICK + 2):
        for at in (-1, 1):  # the poet's name, below the poem or below its title
            if len(lines) > _LIMERICK + (at > 0) and _SIGNATURE.fullmatch(lines[at]):
                lines = lines.copy()
                corpus.skip(_TITLE, lines.pop(at))
    if lines and _has_title(lines, recipe):
        corpus.skip(_TITLE, lines[0].lstrip("# "))
        return lines[1:]
    return lines


def _ending(line: str, recipe: str) -> str:
    return _letters(line)[-2:] if recipe == "ghazal" else _letters(line).rstrip("اوىيی")[-1:]


def _goes_on(poem: Block, verse: Block, recipe: str) -> bool:
    """Whether a lone couplet keeps the rhyme of those before, and does not open a new ghazal."""
    ending = _ending(verse[-1], recipe)
    opens = recipe == "ghazal" and ending == _ending(verse[0], recipe) != _ending(poem[-2:][0], recipe)
    return ending == _ending(poem[-1], recipe) and not opens


def poems_in(typed: str, recipe: str, corpus: Corpus, one_poem: bool = False) -> Iterator[Block]:
    """Without a recipe, every block is a poem as it stands. Stanzas of free verse are joined if it is `one_poem`."""
    blocks = _blocks(typed) if recipe else list(map(tidy, text.blocks(typed)))
    joined = recipe == "free-verse" and (one_poem or sum(block[0].startswith("#") for block in blocks) > 2)
    poem: Block = []
    in_couplets = False
    for number, block in enumerate(blocks):
        lines = poem_lines(block, recipe, corpus) if recipe else block
        stray = len(lines) == 1 and recipe not in ("", "romanize") and not (joined and number)
        if stray and (recipe != "qasida" or len(lines[0].split()) < 6):
            corpus.skip(_TITLE, lines[0])
            lines = []
        couplet = 0 < len(lines) <= 2 and recipe in ("ghazal", "qasida")
        titled = len(lines) < len(block)
        if poem and (titled or not (joined or (couplet and in_couplets and _goes_on(poem, lines, recipe)))):
            yield from _cut(poem, recipe)
            poem = []
        poem, in_couplets = poem + lines, couplet
    yield from _cut(poem, recipe)


def _cut(lines: Block, recipe: str) -> list[Block]:
    if recipe == "limerick" and len(lines) % _LIMERICK == 0:
        return [lines[i : i + _LIMERICK] for i in range(0, len(lines), _LIMERICK)]
    return [lines] if lines else []
