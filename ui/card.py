"""A poem on the page, with its scansion, measures and download."""

from html import escape
from itertools import groupby

import streamlit as st

from poetry_engine import api
from poetry_engine.english.metres import BEAT
from poetry_engine.prosody.scansion import LineScansion, Scansion
from poetry_engine.request import LANGUAGES, Poem
from ui import charts
from ui.style import literal


def poem_html(lines: list[str], form: str, draft: bool = False) -> str:
    language = LANGUAGES[form]
    attributes = f'lang="{language}" dir="{"ltr" if language == "en" else "rtl"}"'
    body = "".join(f"<p>{escape(line)}</p>" for line in lines)
    return f'<div class="poem {form}{" draft" * draft}" {attributes}><div>{body}</div></div>'


def paired_html(urdu: list[str], roman: list[str]) -> str:
    body = "".join(
        f'<p lang="ur" dir="rtl">{escape(line)}</p><p lang="ur-Latn" dir="ltr">{escape(spelt)}</p>'
        for line, spelt in zip(urdu, roman, strict=False)
    )
    return f'<div class="poem paired"><div>{body}</div></div>'


def _line_html(line: LineScansion) -> str:
    marked, done = "", 0
    for (start, end), group in groupby(line.syllables, key=lambda syllable: (syllable.start, syllable.end)):
        syllables = list(group)
        marks = "".join("/" if syllable.weight == BEAT else "×" for syllable in syllables)
        classes = " opens-foot" * syllables[0].opens_foot + " at-fault" * any(s.at_fault for s in syllables)
        marked += escape(line.text[done:start])
        marked += f'<span class="syllable{classes}" data-mark="{marks}">{escape(line.text[start:end])}</span>'
        done = end
    rhyme = line.rhyme + " (slant)" * (line.rhyme_kind == "slant")
    faults = "".join(f'<p class="fault">{escape(fault.message)}</p>' for fault in line.faults)
    return f"<p>{marked}{escape(line.text[done:])}</p><p>{rhyme}</p>{faults}"


def _show_scansion(scansion: Scansion) -> None:
    metre = f"{scansion.metre} {scansion.form or 'verse'}" if scansion.metre else "no regular metre"
    with st.expander(f"Scansion: {metre}, {scansion.scheme}{'' if scansion.ok else ', with faults'}", type="compact"):
        st.html(f'<div class="scansion">{"".join(map(_line_html, scansion.lines))}</div>')
        st.caption("A stroke marks a beat, a cross a slack syllable, and a bar the start of a foot.")


def footer(lines: list[str], about: str, file_name: str, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(f"{about} · on {api.device()}"))
        contents = "\n".join(lines) + "\n"
        st.download_button("Download", contents, file_name, "text/plain", f"download-{key}", on_click="ignore")


def show(poem: Poem, key: str, measures: bool = True) -> None:
    st.html(poem_html(poem.lines, poem.form))
    for note in poem.notes:
        st.info(literal(note))
    footer(poem.lines, f"Seed {poem.seed} · {poem.model} · {poem.seconds:.1f} s", f"{poem.form}-{poem.seed}.txt", key)
    if poem.scansion:
        _show_scansion(poem.scansion)
    if measures:
        with st.expander("Measures", type="compact"):
            charts.show(poem.metrics, key, right_to_left=LANGUAGES[poem.form] != "en")
