import streamlit as st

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
    settings = controls.sampling(FORM) | controls.search(FORM)
    model = controls.model_menu(
        FORM, accept_new_options=True, help="Or type the name or folder of any Hugging Face causal model."
    )

started = controls.start_button(FORM, "Write")
engine.write_and_show(FORM, started, prompt=prompt, topic=topic, model=model, **settings)
