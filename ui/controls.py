"""Widgets that every writing page has. Their values outlive a change of page."""

from typing import Any

import streamlit as st

from poetry_engine import text
from poetry_engine.request import SEARCH_WIDTHS, SEEDS, TEMPERATURES, TOP_KS, Request
from ui import visitor
from ui.language import _

_MOST_POEMS = 10


def kept(recipe: str, name: str) -> dict[str, Any]:
    return {"key": f"{recipe}-{name}", "persist_state": "session"}


def start_with(recipe: str, page: str, **values: str) -> None:
    """Open a page with its fields filled in, and set it going."""
    st.session_state.update({f"{recipe}-{name}": value for name, value in values.items()})
    st.session_state[f"{recipe}-start"] = True
    st.switch_page(f"pages/{page}.py")


def start_button(recipe: str, label: str) -> bool:
    return st.button(label, type="primary", key=f"{recipe}-go") or st.session_state.pop(f"{recipe}-start", False)


def model_menu(recipe: str, **options: Any) -> str | None:
    if visitor.is_guest():
        options |= {"accept_new_options": False, "help": None}
    return st.selectbox(_("Model"), visitor.models(recipe), **kept(recipe, "model"), **options)


def search(form: str) -> dict[str, Any]:
    """Fields of a `Request`."""
    left, right = st.columns(2, gap="medium", vertical_alignment="bottom")
    return {
        "search": left.radio(
            _("Search"),
            list(SEARCH_WIDTHS),
            format_func={"quick": _("Quick"), "careful": _("Careful")}.__getitem__,
            horizontal=True,
            help=_("A careful search weighs more drafts, and takes longer."),
            **kept(form, "search"),
        ),
        "constrained": right.toggle(
            _("Keep metre and rhyme"),
            True,
            help=_("Switch off to see what the model does alone."),
            **kept(form, "constrained"),
        ),
    }


def typed_or_uploaded(recipe: str, typed: str) -> str:
    upload = st.session_state.get(f"{recipe}-file")
    return text.decode(upload.getvalue(), upload.name) if upload else typed


def upload(recipe: str) -> None:
    st.file_uploader(
        _("Or a whole text file, which is used in place of the box"),
        type="txt",
        key=f"{recipe}-file",
        max_upload_size=10,
    )


def sampling(form: str) -> dict[str, Any]:
    """Fields of a `Request`."""
    left, right = st.columns(2, gap="medium")
    return {
        "temperature": left.slider(
            _("Temperature"),
            *TEMPERATURES,
            Request.temperature,
            0.1,
            help=_("Higher is more daring."),
            **kept(form, "temperature"),
        ),
        "top_k": right.slider(
            _("Top-k"), *TOP_KS, Request.top_k, help=_("How many next words are considered."), **kept(form, "top-k")
        ),
        "count": left.slider(_("Poems"), 1, _MOST_POEMS, Request.count, **kept(form, "count")),
        "seed": right.number_input(
            _("Seed"),
            *SEEDS,
            value=None,
            placeholder=_("A new one each time"),
            help=_("The same seed and settings give the same poem."),
            **kept(form, "seed"),
        ),
    }
