"""Errors whose message is written for the poet, and is shown without a traceback."""


class DiwanError(Exception):
    """Something the user can put right."""


class InputError(DiwanError):
    """A prompt, setting or file cannot be used."""


class ModelError(DiwanError):
    """A model could not be downloaded or opened."""


def require_between(name: str, value: float, limits: tuple[float, float]) -> None:
    low, high = limits
    if not low <= value <= high:
        raise InputError(f"{name} must be between {low:,} and {high:,}, not {value}.")
