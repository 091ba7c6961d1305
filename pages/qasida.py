import streamlit as st

from poetry_engine.arabic import names
from poetry_engine.arabic.metres import BUHUR
from poetry_engine.request import MOST_VERSES, USUAL_VERSES
from ui import controls, engine, language
from ui.controls import kept
from ui.language import _

FORM = "qasida"


def _in_both(arabic: dict[str, str]) -> dict[str, str]:
    return {name: f"{name} · {own}" if language.current() == "en" else own for name, own in arabic.items()}


st.title(_("Qasida"), anchor=False)
prompt = st.text_area(
    _("A first word or verse, if you have one"),
    placeholder="يا ليل",
    height=100,
    help=_("A whole verse settles the metre and the rhyme."),
    **kept(FORM, "prompt"),
)
left, middle, right = st.columns(3)
buhur, forms = _in_both(BUHUR), _in_both(names.FORMS)
bahr = left.selectbox(
    _("Bahr"), list(BUHUR), None, buhur.__getitem__, placeholder=_("Any that fits"), **kept(FORM, "metre")
)
rhyme = middle.text_input(
    _("Rhyme letter"), placeholder="ب", help=_("A letter, or a word to rhyme with."), **kept(FORM, "rhyme")
)
topic = right.text_input(_("Topic"), placeholder="الفراق", **kept(FORM, "topic"))
with st.expander(_("Settings"), type="compact"):
    left, middle, right = st.columns(3)
    form = left.selectbox(
        _("Form of the bahr"),
        names.forms_of(bahr) if bahr else [],
        None,
        forms.__getitem__,
        placeholder=_("The usual one"),
        **kept(FORM, f"form-{bahr}"),
    )
    vowels = _in_both({"kasra": "الكسرة", "damma": "الضمة", "fatha": "الفتحة", "sukun": "السكون"})
    vowel = middle.selectbox(
        _("Rhyme vowel"), list(vowels), None, vowels.__getitem__, placeholder=_("Any that fits"), **kept(FORM, "vowel")
    )
    manners = _in_both({name: manner.arabic for name, manner in names.MANNERS.items()})
    manner = right.selectbox(
        _("Era or poet"),
        list(manners),
        None,
        manners.__getitem__,
        placeholder=_("The usual one"),
        **kept(FORM, "manner"),
    )
    length = st.slider(_("Verses"), 1, MOST_VERSES, USUAL_VERSES, **kept(FORM, "length"))
    settings = controls.sampling(FORM) | controls.search(FORM)
    model = controls.model_menu(
        FORM, accept_new_options=True, help=_("Or type the name or folder of any Hugging Face causal model.")
    )

engine.write_and_show(
    FORM,
    controls.start_button(FORM, _("Write")),
    prompt=prompt,
    metre=f"{bahr or ''} {form or ''}".strip(),
    rhyme=f"{rhyme} {vowel or ''}".strip(),
    topic=topic,
    manner=manner or "",
    length=length,
    model=model,
    **settings,
)
