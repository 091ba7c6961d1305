"""Calling the engine from a page: loading, errors, live drafts, Stop, and keeping what was written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from poetry_engine import api
from poetry_engine.errors import DiwanError, ModelError
from poetry_engine.request import Poem, Request
from ui import card
from ui.style import literal


@dataclass
class _Shelf:
    """This visit's poems in one form."""

    poems: list[Poem] = field(default_factory=list)
    latest: int = 0  # where the poems of the last request start
    draft: list[str] = field(default_factory=list)  # left behind if the search was stopped


@contextmanager
def errors_shown(recipe: str) -> Iterator[None]:
    try:
        yield
    except DiwanError as error:
        st.error(literal(str(error)))
        if isinstance(error, ModelError):
            st.button("Try again", on_click=st.session_state.update, args=[{f"{recipe}-start": True}])


def load(recipe: str, model: str | None) -> None:
    download = " The first time, this downloads it: 730 MB for the default." if recipe == "limerick" else ""
    with st.spinner("Loading the model." + download, show_time=True):
        api.load(recipe, model)


def _write(shelf: _Shelf, request: Request) -> None:
    load(request.form, request.model)
    stop, live = st.empty(), st.empty()
    # A click reruns the page, which ends this run at its next draft.
    stop.button("Stop", key=f"{request.form}-stop")
    first = len(shelf.poems)

    def show(lines: list[str]) -> None:
        shelf.draft = list(lines)
        done = "".join(card.poem_html(poem.lines, request.form) for poem in shelf.poems[first:])
        live.html(done + card.poem_html(lines, request.form, draft=True))

    try:
        for poem in api.write(request, show):
            shelf.poems.append(poem)
            shelf.latest, shelf.draft = first, []
    finally:
        stop.empty()
        live.empty()


def write_and_show(form: str, started: bool, **fields: Any) -> None:
    shelf: _Shelf = st.session_state.setdefault(f"{form}-shelf", _Shelf())
    with st.container(), errors_shown(form):
        if started:
            shelf.draft = []
            _write(shelf, Request(form, **fields))
    if shelf.draft:
        st.html(card.poem_html(shelf.draft, form, draft=True))
        st.caption("Stopped before the poem was finished.")
    for number, poem in enumerate(shelf.poems[shelf.latest :], shelf.latest):
        card.show(poem, f"{form}-{number}")
    if shelf.latest:
        earlier = st.expander("Earlier poems", key=f"{form}-earlier", on_change="rerun")
        with earlier:
            for number in reversed(range(shelf.latest if earlier.open else 0)):
                card.show(shelf.poems[number], f"{form}-{number}", measures=False)
