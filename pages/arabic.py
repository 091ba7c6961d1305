import streamlit as st

from poetry_engine import text
from poetry_engine.request import LENGTHS, USUAL_LENGTH
from ui import controls, engine
from ui.controls import kept

FORM = "free-verse"

st.title("Arabic free verse", anchor=False)
prompt = st.text_area("A first word, or your opening lines", placeholder="أنا", height=100, **kept(FORM, "prompt"))
with st.expander("Settings", type="compact"):
    settings = controls.sampling(FORM)
    length = st.slider("Lines", *LENGTHS, USUAL_LENGTH, **kept(FORM, "length"))
    model = controls.model_menu(FORM)

started = controls.start_button(FORM, "Write")
if started and text.is_blank(prompt):
    st.error("The opening is empty. Type an Arabic word to start from, such as أنا.")
    started = False
engine.write_and_show(FORM, started, prompt=prompt, length=length, model=model, **settings)
