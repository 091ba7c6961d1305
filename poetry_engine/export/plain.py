"""The formats that need no layout: text, JSON, and measures as CSV."""

import csv
import io
import json
from dataclasses import fields

from poetry_engine import text
from poetry_engine.notebook import Record
from poetry_engine.request import Metrics

_SHARED_FIELDS = ("title", "language", "form", "metre", "lines", "roman", "authors", "settings", "metrics")
_SETTINGS = ("model", "seed", "temperature", "top_k", "constrained")
_MEASURES = [field.name for field in fields(Metrics) if field.name != "surprise"]


def text_lines(poems: list[Record], title: str = "") -> list[str]:
    """Every line as it was typed. One blank line follows a title, and two part the poems."""
    written = ["\n\n".join(filter(None, (p.title, "\n".join(p.lines), "\n".join(p.roman)))) for p in poems]
    return "\n\n\n".join(filter(None, (title, *written))).rstrip("\n").split("\n")


def as_txt(poems: list[Record], title: str) -> bytes:
    return ("\n".join(text_lines(poems, title)) + "\n").encode(errors="replace")


def as_json(poems: list[Record], title: str) -> bytes:
    records = [{name: getattr(poem, name) for name in _SHARED_FIELDS} for poem in poems]
    whole = records[0] if len(records) == 1 and not title else {"title": title, "poems": records}
    return (json.dumps(whole, ensure_ascii=False, indent=2, default=vars) + "\n").encode(errors="replace")


def _inert(cell: object) -> object:
    """A spreadsheet takes a cell that starts with an apostrophe as text, and so runs no formula in it."""
    formula = isinstance(cell, str) and text.normalise(cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def as_csv(poems: list[Record], title: str) -> bytes:
    table = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would find a formula in the middle of a line.
    rows = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(["poem", "language", "form", "metre", *_SETTINGS, *_MEASURES])
    for poem in poems:
        about = [poem.name, poem.language, poem.form, poem.metre, *map(poem.settings.get, _SETTINGS)]
        rows.writerow([*map(_inert, about), *(getattr(poem.metrics, name, None) for name in _MEASURES)])
    return table.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark to read Arabic
