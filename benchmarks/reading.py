"""Scanning, romanizing and the notebook through the API, at the usual size and at ten times that."""

import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import Options, row, seconds, skipped
from poetry_engine import api
from poetry_engine.arabic.metres import BUHUR
from poetry_engine.arabic.spelling import bare
from poetry_engine.notebook import Notebook, Query, Record
from poetry_engine.request import Request

_PYARUD = """
import json, sys, time
from pyarud.processor import ArudhProcessor
verses, processor = json.load(sys.stdin), ArudhProcessor()
processor.analyze_verse(*verses[0])
started = time.perf_counter()
metres = [processor.analyze_verse(*verse).meter_key for verse in verses]
taken, names = time.perf_counter() - started, list(processor.meter_classes)
print(json.dumps([taken, [names.index(metre) if metre in names else -1 for metre in metres]]))
"""


def pyarud(python: str, verses: list[list[str]]) -> tuple[float, list[int]]:
    """Its seconds, and each verse's bahr by its place in al-Khalil's order, which both tools keep."""
    done = subprocess.run([python, "-c", _PYARUD], input=json.dumps(verses), capture_output=True, text=True, check=True)
    return tuple(json.loads(done.stdout))


def _pyarud_agrees(python: str) -> None:
    """An outside check on the qasidas, which lives here since pyarud needs a Python of its own."""
    asked, verses = [], []
    for seed, bahr in enumerate(BUHUR, 2000):
        (poem,) = api.write(Request("qasida", metre=bahr, seed=seed, length=6))
        verses += [poem.lines[i : i + 2] for i in range(0, len(poem.lines), 2)]
        asked += [list(BUHUR).index(bahr)] * 6
    agreed = sum(a == b for a, b in zip(asked, pyarud(python, verses)[1], strict=True))
    row(f"pyarud names the asked bahr, of {len(verses)} written verses", 100 * agreed / len(verses), unit="%")


def _growth(what: str, items: list[str], small: int, run: Callable[[str], object]) -> None:
    """On different text each time, so that nothing is remembered but common words."""
    run("\n".join(items[-small:]))
    first = seconds(run, "\n".join(items[:small]))
    row(what.format(10 * small), seconds(run, "\n".join(items[small : 11 * small])), f"{small:,} of them", first)


def _notebook(poems: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Notebook(Path(folder) / "notebook.sqlite")
        for poem in poems.split("\n"):
            book.save(Record(poem.split("\t"), "ar"))
        book.find(Query(words="الليل"))


def run(options: Options) -> None:
    if options.pyarud:
        _pyarud_agrees(options.pyarud)
    poems = [[list(map(bare, verse)) for verse in poem["verses"]] for poem in options.corpus("arabic/test_poems")]
    if not poems:
        return skipped("Scanning and romanizing", "--data")
    api.scan("\t".join(poems.pop()[0]), "ar")
    alone, whole = [poem[-1] for poem in poems[:300]], poems[300:]
    verses = [verse for poem in whole for verse in poem]
    timed = {
        "alone": (alone, sum(seconds(api.scan, "\t".join(verse), "ar") for verse in alone)),
        "in its poem": (verses, sum(seconds(api.scan, "\n".join(map("\t".join, poem)), "ar") for poem in whole)),
    }
    for name, (its, taken) in timed.items():
        theirs = pyarud(options.pyarud, its)[0] / len(its) if options.pyarud else 0.0
        row(f"Scanning a bare Arabic verse, {name}", taken / len(its), "pyarud" * bool(theirs), theirs)

    diwans = options.corpus("arabic/diwans")
    tawil = ["\t".join(map(bare, verse)) for poem in diwans if poem["metre"] == "tawil" for verse in poem["verses"]]
    _growth("Scanning {:,} Arabic verses", tawil, 100, lambda text: api.scan(text, "ar"))
    urdu = [
        line for name in ("ghazals", "couplets") for poem in options.corpus(f"urdu/{name}") for line in poem["urdu"]
    ]
    # The corpus is too small, so its lines come again with their words reversed.
    _growth("Romanizing {:,} lines", urdu + [" ".join(line.split()[::-1]) for line in urdu], 5000, api.romanize)
    _growth("Saving and searching {:,} poems", tawil, 1000, _notebook)
