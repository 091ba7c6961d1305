"""Every recipe's settings. The defaults made the shipped models."""

from dataclasses import dataclass, fields

from poetry_engine.errors import InputError, require_between

_LIMITS: dict[str, tuple[float, float]] = {
    "epochs": (1, 1000),
    "steps": (0, 10**8),
    "batch": (1, 4096),
    "learning_rate": (1e-7, 1),
    "weight_decay": (0, 1),
    "checks": (1, 1000),
    "seed": (0, 2**32 - 1),
    "dropout": (0, 0.9),
    "sequence_length": (2, 1024),
    "embedding": (4, 2048),
    "hidden": (4, 2048),
    "layers": (1, 8),
    "encoder_layers": (1, 8),
    "decoder_layers": (1, 8),
    "min_count": (1, 1000),
    "pieces": (16, 32000),
    "strength": (0, 1),
    "rank": (1, 256),
}


@dataclass(frozen=True)
class Settings:
    epochs: int = 1
    steps: int = 0  # if not 0, this many steps in place of `epochs`
    batch: int = 32
    learning_rate: float = 3e-3
    weight_decay: float = 0.0
    dropout: float = 0.0
    split: str = "98/2/0"
    precision: str = "auto"
    checks: int = 10  # validations in the whole run
    seed: int = 0

    def __post_init__(self) -> None:
        for setting in fields(self):
            if setting.name in _LIMITS:
                require_between(setting.name, getattr(self, setting.name), _LIMITS[setting.name])
        if self.precision not in ("auto", "float32"):
            raise InputError(f"precision is auto or float32, not {self.precision}.")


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
    epochs: int = 12
    learning_rate: float = 2.5e-3
    weight_decay: float = 0.2
    dropout: float = 0.1
    checks: int = 12
    pieces: int = 4000
    hidden: int = 192
    layers: int = 4


RECIPES: dict[str, type[Settings]] = {
    "free-verse": FreeVerseSettings,
    "ghazal": GhazalSettings,
    "limerick": LimerickSettings,
    "romanize": RomanizeSettings,
}
