from pathlib import Path

import streamlit as st

from ui import compare_poems, compare_romanizers, compare_sweep
from ui.controls import kept
from ui.language import _

VIEWS = {
    "columns": (_("New poems"), compare_poems.new),
    "saved": (_("Saved poems"), compare_poems.saved),
    "sweep": (_("Sweep"), compare_sweep.show),
    "romanizers": (_("Romanizers"), compare_romanizers.show),
}

st.html(Path(compare_poems.__file__).with_name("compare.css"))
st.title(_("Compare"), anchor=False)
with st.container(horizontal_alignment="center"):
    view = st.segmented_control(
        _("Compare"),
        list(VIEWS),
        default="columns",
        required=True,
        format_func={name: label for name, (label, _show) in VIEWS.items()}.__getitem__,
        label_visibility="collapsed",
        **kept("compare", "view"),
    )
VIEWS[view or "columns"][1]()
