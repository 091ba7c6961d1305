import streamlit as st

from poetry_engine import api, text
from poetry_engine.request import STYLES
from ui import card, charts, controls, engine
from ui.controls import kept

RECIPE = "romanize"
MOST_LINES_SHOWN = 200

st.title("Urdu in Roman letters", anchor=False)
typed = st.text_area("Urdu text", placeholder="محبت میں یہ دل کہاں سنتا ہے", height=150, **kept(RECIPE, "prompt"))
style = st.radio(
    "Spelling",
    STYLES,
    format_func={"everyday": "Everyday: mein, kahan", "scholarly": "Scholarly: meñ, kahāñ"}.__getitem__,
    horizontal=True,
    **kept(RECIPE, "style"),
)
with st.expander("Settings", type="compact"):
    model = controls.model_menu(RECIPE)

if controls.start_button(RECIPE, "Romanize"):
    with engine.errors_shown(RECIPE):
        engine.load(RECIPE, model)
        with st.spinner("Romanizing."):
            st.session_state["romanized"] = (
                text.lines_of(typed),
                api.romanize(typed, style, model),
                f"{model} · {style}",
            )

if "romanized" in st.session_state:
    urdu, result, about = st.session_state["romanized"]
    st.html(card.paired_html(urdu[:MOST_LINES_SHOWN], result.lines))
    if len(urdu) > MOST_LINES_SHOWN:
        st.info(f"These are the first {MOST_LINES_SHOWN} lines. The download has all {len(urdu):,}.")
    card.footer(result.lines, about, "roman-urdu.txt", RECIPE)
    with st.expander("Measures", type="compact"):
        charts.show(result.metrics, RECIPE)
