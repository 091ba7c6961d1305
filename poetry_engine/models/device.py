"""Where models run, and in what precision."""

import torch

from poetry_engine.request import SEARCH_WIDTHS

_WIDER_ON_A_GPU = 3


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def device_name() -> str:
    device = best_device()
    if device.type == "cuda":
        return f"CUDA ({torch.cuda.get_device_name()})"
    return device.type.upper()


def search_width(search: str) -> int:
    """A GPU runs many drafts in the time of a few."""
    return SEARCH_WIDTHS[search] * (_WIDER_ON_A_GPU if best_device().type == "cuda" else 1)


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
