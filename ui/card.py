"""A poem on the page, with its scansion, measures and download."""

from html import escape

import streamlit as st

from poetry_engine import api
from poetry_engine.request import LANGUAGES, Poem
from ui import charts, scansion
from ui.style import literal


def poem_html(lines: list[str], form: str, draft: bool = False) -> str:
    language = LANGUAGES[form]
    attributes = f'lang="{language}" dir="{"ltr" if language == "en" else "rtl"}"'
    body = "".join(f"<p>{escape(line)}</p>" for line in lines)
    return f'<div class="poem {form}{" draft" * draft}" {attributes}><div>{body}</div></div>'


def paired_html(urdu: list[str], roman_html: list[str], ghazal: bool = False) -> str:
    body = "".join(
        f'<p lang="ur" dir="rtl">{escape(line)}</p><p lang="ur-Latn" dir="ltr">{spelt}</p>'
        for line, spelt in zip(urdu, roman_html, strict=False)
    )
    return f'<div class="poem paired{" couplets" * ghazal}"><div>{body}</div></div>'


def download(lines: list[str], file_name: str, key: str) -> None:
    st.download_button(
        "Download", "\n".join(lines) + "\n", file_name, "text/plain", f"download-{key}", on_click="ignore"
    )


def footer(lines: list[str], about: str, file_name: str, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(f"{about} · on {api.device()}"))
        download(lines, file_name, key)


def show(poem: Poem, key: str, measures: bool = True) -> None:
    paired = poem.roman and paired_html(poem.lines, list(map(escape, poem.roman)), ghazal=True)
    st.html(paired or poem_html(poem.lines, poem.form))
    for note in poem.notes:
        st.info(literal(note))
    footer(
        poem.text_lines, f"Seed {poem.seed} · {poem.model} · {poem.seconds:.1f} s", f"{poem.form}-{poem.seed}.txt", key
    )
    if poem.scansion:
        with st.expander(f"Scansion: {scansion.summary(poem.scansion)}", type="compact"):
            scansion.show(poem.scansion)
    if measures:
        with st.expander("Measures", type="compact"):
            charts.show(poem.metrics, key, right_to_left=LANGUAGES[poem.form] != "en")
