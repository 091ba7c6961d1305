"""Opening a pretrained model: from disk when it is there, else by download."""

from contextlib import suppress
from typing import Any

from transformers.utils import logging

from poetry_engine.errors import ModelError


def from_hub(kind: Any, name: str, **options: Any) -> Any:
    """`kind` is a transformers class with `from_pretrained`."""
    logging.set_verbosity_error()
    options["trust_remote_code"] = False
    # Once downloaded, a model opens with no network and no word to the hub.
    with suppress(Exception):
        return kind.from_pretrained(name, local_files_only=True, **options)
    try:
        return kind.from_pretrained(name, **options)
    except Exception as error:  # the hub, its HTTP client and each file format raise their own kinds
        if "trust_remote_code" in str(error):
            raise ModelError(f"The model {name} needs to run code of its own, which Diwan never allows.") from error
        raise ModelError(
            f"Could not download or open the model {name}; check its name and your connection, then try again."
        ) from error
