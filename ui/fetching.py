"""What loading a model would first have to download."""

from pathlib import Path

from poetry_engine.models import store
from poetry_engine.request import DEFAULT_MODELS
from ui.language import _

_MEGABYTES = {DEFAULT_MODELS["limerick"]: 730, "EleutherAI/gpt-neo-125m": 530}
_FILES = (  # one of each
    ("config.json",),
    ("tokenizer.json", "vocab.json", "tokenizer.model"),
    ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin"),
)


def missing(name: str) -> str:
    """The Hugging Face model that this one is, or is adapted from, if it is not on disk."""
    if stored := store.find(name):
        base = stored.settings.get("base")
        return missing(base) if base and base != name else ""
    from huggingface_hub import try_to_load_from_cache

    try:
        there = Path(name).is_dir() or all(
            any(isinstance(try_to_load_from_cache(name, file), str) for file in kind) for kind in _FILES
        )
    except (OSError, ValueError):  # no model has such a name, as loading it will say
        return ""
    return "" if there else name


def note(fetched: str) -> str:
    """For the poet who waits, given what is `missing`."""
    if not fetched:
        return _("Loading the model.")
    told = _("Downloading {model} from Hugging Face, this first time only.").format(model=f"\u2068{fetched}\u2069")
    size = _MEGABYTES.get(fetched)
    return told + " " + (_("It is {size} MB.").format(size=size) if size else _("It may be several gigabytes."))
