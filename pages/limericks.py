import streamlit as st

from poetry_engine.request import SEARCH_WIDTHS
from ui import controls, engine
from ui.controls import kept

FORM = "limerick"

st.title("Limericks", anchor=False)
left, right = st.columns([2, 1])
prompt = left.text_area(
    "Your opening, if you have one",
    placeholder="There once was a dog on a boat",
    height=100,
    **kept(FORM, "prompt"),
)
topic = right.text_input("A topic, if you like", placeholder="the moon", **kept(FORM, "topic"))
with st.expander("Settings", type="compact"):
    settings = controls.sampling(FORM)
    left, right = st.columns(2, gap="medium", vertical_alignment="bottom")
    search = left.radio(
        "Search",
        list(SEARCH_WIDTHS),
        format_func=str.capitalize,
        horizontal=True,
        help="A careful search weighs more drafts, and takes longer.",
        **kept(FORM, "search"),
    )
    constrained = right.toggle(
        "Keep metre and rhyme", True, help="Switch off to see what the model does alone.", **kept(FORM, "constrained")
    )
    model = controls.model_menu(
        FORM, accept_new_options=True, help="Or type the name or folder of any Hugging Face causal model."
    )

started = controls.start_button(FORM, "Write")
engine.write_and_show(
    FORM, started, prompt=prompt, topic=topic, search=search, constrained=constrained, model=model, **settings
)
