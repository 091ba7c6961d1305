"""The poet's notebook: every poem and draft, with its earlier versions."""

from poetry_engine.notebook.book import Notebook, Query
from poetry_engine.notebook.record import BOTH, MODEL, POET, Record

__all__ = ["BOTH", "MODEL", "POET", "Notebook", "Query", "Record"]
