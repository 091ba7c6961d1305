"""A whole notebook as one file: gzipped JSON Lines, with a heading and then a line for each version of each poem."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import chain
from typing import IO, Any

from poetry_engine.errors import InputError
from poetry_engine.notebook.book import Notebook, stamp
from poetry_engine.notebook.record import Record

FILE_NAME = "diwan-notebook.jsonl.gz"
_KIND, _FORMAT = "diwan-notebook", 1
_MOST_BYTES, _MOST_LINE_BYTES = 10**9, 5 * 10**6  # unpacked
_LATEST_YEAR = 9000


def write(book: Notebook, file: IO[bytes]) -> None:
    with gzip.GzipFile("", "wb", 6, file) as packed:
        for entry in chain([{_KIND: _FORMAT}], book.every_version()):
            packed.write(json.dumps(entry, ensure_ascii=False, default=vars).encode() + b"\n")


def _entries(file: IO[bytes], name: str) -> Iterator[Any]:
    with gzip.GzipFile("", "rb", fileobj=file) as packed:
        for line in iter(partial(packed.readline, _MOST_LINE_BYTES), b""):
            if packed.tell() > _MOST_BYTES:
                raise InputError(f"{name} holds more than {_MOST_BYTES // 10**6:,} MB, which is the limit.")
            yield json.loads(line)


def _version(entry: Any) -> Record:
    record = Record.from_json(entry)
    saved = datetime.fromisoformat(record.saved)
    if not (record.id.isascii() and record.id.isalnum() and saved.year < _LATEST_YEAR):
        raise ValueError(record.id)
    return replace(record, saved=stamp(saved))


def read(book: Notebook, file: IO[bytes], name: str) -> int:
    """Add what the notebook lacks, all or nothing. The number of poems that are new or gained a version."""
    try:
        entries = _entries(file, name)
        if next(entries)[_KIND] > _FORMAT:
            raise InputError(f"{name} was written by a newer Diwan; upgrade to use it.")
        with book.transaction():
            return len({record.id for record in map(_version, entries) if book.merge(record)})
    except (
        OSError,
        EOFError,
        zlib.error,
        StopIteration,
        ValueError,
        LookupError,
        TypeError,
        OverflowError,
        RecursionError,
    ):
        raise InputError(f"{name} is not a whole notebook as Diwan exports it, still packed as .gz.") from None
