"""A poem's measures, charted and explained."""

from html import escape
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from poetry_engine.request import Metrics
from ui.language import N_, _

_INK = "#b5573f"
_MOST_BARS, _FEWEST_BITS = 100, 8
CONFIG = {"displayModeBar": False}


class _Measure(NamedTuple):
    name: str
    usual_range: tuple[float, float]
    meaning: str


MEASURES = {
    "perplexity": _Measure(
        N_("Perplexity"), (0, 100), N_("is how many choices the model was torn between at each step.")
    ),
    "entropy": _Measure(N_("Entropy"), (0, 7), N_("is the variety of the words, in bits: repeating a word lowers it.")),
    "compression_ratio": _Measure(N_("Compression ratio"), (0, 3), N_("rises when the text repeats itself.")),
    "coherence": _Measure(
        N_("Coherence"),
        (0, 1),
        N_("is how near the words of different lines are in meaning; repetition raises it too."),
    ),
    "reading_ease": _Measure(
        N_("Reading ease"), (0, 120), N_("is Flesch's score: short words and sentences raise it.")
    ),
    "tokens_per_second": _Measure(N_("Tokens a second"), (0, 100), N_("is how fast the finished text was written.")),
}


def _surprise_chart(metrics: Metrics, right_to_left: bool) -> go.Figure:
    words = metrics.surprise[:_MOST_BARS]
    labels = [escape(word.word, quote=False) for word in words]
    if right_to_left:
        labels = [f"\u2067{label}\u2069" for label in labels]
    bars = go.Bar(
        x=[word.bits for word in words],
        orientation="h",
        hovertext=labels,
        hovertemplate="%{hovertext}: %{x:.1f}<extra></extra>",
        marker={"color": _INK, "opacity": [0.6 if word.line % 2 else 1 for word in words]},
    )
    # A word to a row, so that each can be read on a phone.
    layout = {"height": 60 + 20 * len(words), "margin": {"l": 0, "r": 0, "t": 0, "b": 15}, "dragmode": False}
    figure = go.Figure(bars, layout)
    figure.update_yaxes(
        tickvals=list(range(len(words))), ticktext=labels, tickfont_size=14, range=[len(words) - 0.5, -0.5]
    )
    figure.update_yaxes(side="right" if right_to_left else "left")
    scale = [0, max([_FEWEST_BITS, *(word.bits for word in words)])]
    return figure.update_xaxes(title=_("bits"), side="top", range=scale[::-1] if right_to_left else scale)


def _gauges(values: dict[_Measure, float]) -> go.Figure:
    gauges = [
        go.Indicator(
            mode="number+gauge",
            value=value,
            title={"text": _(measure.name), "font": {"size": 14}},
            number={"font": {"size": 17}, "valueformat": ",.3r"},
            gauge={
                "shape": "bullet",
                "axis": {"range": [min(0, value), max(measure.usual_range[1], value)], "tickfont": {"size": 11}},
                "bar": {"color": _INK, "thickness": 1},
                "bgcolor": "rgba(150, 130, 100, 0.18)",
                "borderwidth": 0,
            },
            domain={"x": [0, 1], "y": [1 - (row + 0.35) / len(values), 1 - (row + 0.1) / len(values)]},
        )
        for row, (measure, value) in enumerate(values.items())
    ]
    return go.Figure(gauges, {"height": 48 * len(values), "margin": {"l": 125, "r": 0, "t": 5, "b": 0}})


def show(metrics: Metrics, key: str, right_to_left: bool = False) -> None:
    st.plotly_chart(_surprise_chart(metrics, right_to_left), key=f"surprise-{key}", config=CONFIG)
    cut = _("The first {count} words are shown.").format(count=_MOST_BARS) * (len(metrics.surprise) > _MOST_BARS)
    st.caption(_("**Surprise** is how little the model expected each word.") + " " + cut)
    values = {measure: value for name, measure in MEASURES.items() if (value := getattr(metrics, name)) is not None}
    st.plotly_chart(_gauges(values), key=f"measures-{key}", config=CONFIG)
    st.caption("  \n".join(f"**{_(measure.name)}** {_(measure.meaning)}" for measure in values))
