"""Every recipe's settings. The defaults made the shipped models."""

import re
from dataclasses import dataclass, fields

from poetry_engine.errors import InputError, require_between

CHOICES = {"precision": ("auto", "float32", "bfloat16"), "optimiser": ("adamw", "muon")}
LIMITS: dict[str, tuple[float, float]] = {
    "epochs": (1, 1000),
    "steps": (0, 10**8),
    "minutes": (0, 10**5),
    "batch": (1, 4096),
    "learning_rate": (1e-7, 1),
    "weight_decay": (0, 1),
    "checks": (1, 1000),
    "seed": (0, 2**32 - 1),
    "dropout": (0, 0.9),
    "sequence_length": (2, 1024),
    "embedding": (4, 2048),
    "hidden": (4, 2048),
    "layers": (1, 24),
    "encoder_layers": (1, 8),
    "decoder_layers": (1, 8),
    "min_count": (1, 1000),
    "pieces": (16, 32000),
    "strength": (0, 1),
    "rank": (1, 256),
}


def split_shares(split: str) -> list[int]:
    shares = [int(share) for share in split.split("/")] if re.fullmatch(r"\d{1,3}/\d{1,3}/\d{1,3}", split) else []
    if sum(shares) != 100 or 0 in shares[:2]:
        raise InputError(f"The split gives training, validation and test percentages, as in 50/25/25, not {split}.")
    return shares


@dataclass(frozen=True)
class Settings:
    epochs: int = 1
    steps: int = 0  # if not 0, this many steps in place of `epochs`
    minutes: float = 0.0  # if not 0, the run ends by then
    batch: int = 32
    learning_rate: float = 3e-3
    weight_decay: float = 0.0
    dropout: float = 0.0
    split: str = "98/2/0"
    precision: str = "auto"
    optimiser: str = "adamw"
    checks: int = 10  # validations in the whole run
    seed: int = 0
    adapt: str = ""  # the shipped model that it starts from, if any

    def __post_init__(self) -> None:
        for setting in fields(self):
            if setting.name in LIMITS:
                require_between(setting.name, getattr(self, setting.name), LIMITS[setting.name])
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in allowed:
                raise InputError(f"{name} is one of {', '.join(allowed)}, not {getattr(self, name)}.")
        split_shares(self.split)


@dataclass(frozen=True)
class FreeVerseSettings(Settings):
    epochs: int = 24
    batch: int = 16
    learning_rate: float = 4e-3
    weight_decay: float = 0.3
    dropout: float = 0.55
    split: str = "95/5/0"
    checks: int = 12
    sequence_length: int = 48
    embedding: int = 128
    hidden: int = 256
    layers: int = 1
    min_count: int = 2
    base: str = ""  # a qasida model to put an adapter on, in place of an LSTM
    rank: int = 16


@dataclass(frozen=True)
class LimerickSettings(Settings):
    batch: int = 8
    learning_rate: float = 6e-4
    split: str = "99/1/0"
    checks: int = 4
    base: str = "EleutherAI/gpt-neo-125m"
    rank: int = 8
    strength: float = 1.0  # the share of the adapter that is kept when it writes
    plain: bool = False  # learn only from limericks that scan and keep to common words


@dataclass(frozen=True)
class RomanizeSettings(Settings):
    epochs: int = 6
    dropout: float = 0.1
    checks: int = 12
    pieces: int = 128
    embedding: int = 128
    hidden: int = 192
    encoder_layers: int = 2
    decoder_layers: int = 4
    attention: bool = True


@dataclass(frozen=True)
class GhazalSettings(Settings):
    epochs: int = 16
    batch: int = 96
    learning_rate: float = 4e-3
    weight_decay: float = 0.5
    dropout: float = 0.07
    optimiser: str = "muon"
    checks: int = 6
    pieces: int = 4000
    hidden: int = 192
    layers: int = 4


@dataclass(frozen=True)
class QasidaSettings(Settings):
    epochs: int = 32
    batch: int = 384
    learning_rate: float = 3.5e-3
    weight_decay: float = 0.4
    dropout: float = 0.1
    split: str = "99/1/0"
    optimiser: str = "muon"
    checks: int = 12
    pieces: int = 8000
    hidden: int = 320
    layers: int = 8


RECIPES: dict[str, type[Settings]] = {
    "free-verse": FreeVerseSettings,
    "ghazal": GhazalSettings,
    "limerick": LimerickSettings,
    "qasida": QasidaSettings,
    "romanize": RomanizeSettings,
}
