import streamlit as st

from poetry_engine import text
from poetry_engine.request import LENGTHS, USUAL_LENGTH
from ui import arabic_menus, controls, engine
from ui.controls import kept
from ui.language import _

FORM = "free-verse"

st.title(_("Arabic free verse"), anchor=False)
prompt = st.text_area(_("A first word, or your opening lines"), placeholder="أنا", height=100, **kept(FORM, "prompt"))
with st.expander(_("Settings"), type="compact"):
    settings = controls.sampling(FORM)
    length = st.slider(_("Lines"), *LENGTHS, USUAL_LENGTH, **kept(FORM, "length"))
    foot = arabic_menus.foot(FORM)
    model = controls.model_menu(FORM)

started = controls.start_button(FORM, _("Write"))
if started and text.is_blank(prompt):
    st.error(_("The opening is empty. Type an Arabic word to start from, such as أنا."))
    started = False
engine.write_and_show(FORM, started, prompt=prompt, metre=foot, length=length, model=model, **settings)
