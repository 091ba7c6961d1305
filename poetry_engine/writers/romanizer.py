"""Urdu script to Roman Urdu: a network, and for the default model the lexicon and the bahr as well."""

from poetry_engine.models import store
from poetry_engine.training.romanize import RomanizeLearner
from poetry_engine.urdu.revision import revise
from poetry_engine.urdu.spelt import SpeltLine
from poetry_engine.writers.bilstm import BiLstmRomanizer


class Romanizer:
    def __init__(self, stored: store.StoredModel) -> None:
        self.revised = "network" in stored.settings
        self.learner = RomanizeLearner.load(
            store.require(stored.settings["network"], "romanize") if self.revised else stored
        )

    @classmethod
    def load(cls, name: str) -> "Romanizer":
        return cls(store.require(name, "romanize"))

    def spell(self, lines: list[str], style: str) -> list[SpeltLine]:
        spelt = BiLstmRomanizer(self.learner).spell(lines, style)
        if self.revised:
            revise(spelt, style)
        return spelt
