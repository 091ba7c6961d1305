import streamlit as st

from ui import controls, engine
from ui.controls import kept
from ui.language import _

FORM = "limerick"

st.title(_("Limericks"), anchor=False)
left, right = st.columns([2, 1])
prompt = left.text_area(
    _("Your opening, if you have one"),
    placeholder="There once was a dog on a boat",
    height=100,
    **kept(FORM, "prompt"),
)
topic = right.text_input(_("A topic, if you like"), placeholder="the moon", **kept(FORM, "topic"))
with st.expander(_("Settings"), type="compact"):
    settings = controls.sampling(FORM) | controls.search(FORM)
    model = controls.model_menu(
        FORM, accept_new_options=True, help=_("Or type the name or folder of any Hugging Face causal model.")
    )

started = controls.start_button(FORM, _("Write"))
engine.write_and_show(FORM, started, prompt=prompt, topic=topic, model=model, **settings)
