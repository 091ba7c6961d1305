"""Romanized text on the page: doubtful words marked, other spellings in a click."""

from dataclasses import dataclass
from html import escape

import streamlit as st

from poetry_engine import api
from poetry_engine.urdu import corrections
from poetry_engine.urdu.spelt import SpeltLine
from ui import card, charts, engine
from ui.style import literal

MOST_LINES = 200
_MOST_DOUBTS = 12


@dataclass(frozen=True)
class Result:
    urdu: list[str]
    romanized: api.Romanized
    style: str
    about: str


def _line_html(line: SpeltLine) -> str:
    words = (
        (f'<span class="doubtful">{escape(word.shown)}</span>' if word.doubtful else escape(word.shown))
        + escape(word.shown_after)
        for word in line.words
    )
    return escape(line.lead) + "".join(words)


def _correct(result: Result, number: int, place: int, spelling: str) -> None:
    with engine.errors_shown("romanize"):
        api.correct(result.romanized.spelt[number], place, result.style, spelling)
        corrections.apply(result.romanized.spelt, result.style)


def _choices(result: Result, number: int, place: int, key: str) -> None:
    word = result.romanized.spelt[number].words[place]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Line {number + 1}, \u2067{word.typed}\u2069", width=130)
        for spelling in (word.roman, *word.alternatives):
            arguments = (result, number, place, spelling)
            st.button(literal(spelling), key=f"{key}-{number}-{place}-{spelling}", on_click=_correct, args=arguments)


def _corrections(result: Result) -> None:
    lines = enumerate(result.romanized.spelt[:MOST_LINES])
    words = {(number, place): word for number, line in lines for place, word in enumerate(line.words)}
    for number, place in [at for at, word in words.items() if word.doubtful and word.alternatives][:_MOST_DOUBTS]:
        _choices(result, number, place, "doubt")

    left, middle, right = st.columns([3, 3, 2], vertical_alignment="bottom")
    at = left.selectbox("Any word", list(words), None, lambda at: f"{at[0] + 1}: {words[at].roman}")
    spelling = middle.text_input("Your spelling", help="Leave it empty to forget a correction, then romanize again.")
    if right.button("Remember") and at:
        _correct(result, *at, spelling)
        st.rerun()
    if at and words[at].alternatives:
        _choices(result, *at, "any")
    st.caption("A dotted word is doubtful. Diwan remembers your corrections on this machine.")


def show_pairs(urdu: list[str], roman_html: list[str]) -> None:
    st.html(card.paired_html(urdu[:MOST_LINES], roman_html))
    if len(urdu) > MOST_LINES:
        st.info(f"These are the first {MOST_LINES} lines. The download has all {len(urdu):,}.")


def show(result: Result) -> None:
    spelt = result.romanized.spelt
    show_pairs(result.urdu, list(map(_line_html, spelt[:MOST_LINES])))
    card.footer([line.text for line in spelt], result.about, "roman-urdu.txt", "romanize")
    with st.expander("Other spellings", expanded=True, type="compact"):
        _corrections(result)
    with st.expander("Measures", type="compact"):
        charts.show(result.romanized.metrics, "romanize")
