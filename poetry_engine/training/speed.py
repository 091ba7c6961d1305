"""What makes a step quicker than the libraries' defaults do. Each is undone when the run ends."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from torch import Tensor

_TRIM_THRESHOLD, _MMAP_MAX = -1, -4  # glibc's names for them begin with M_
_USUAL_TRIM, _USUAL_MMAPS = 2**26, 2**16


def _keep_memory(undo: ExitStack) -> None:
    """glibc hands each large tensor back to the system, and then waits for the same pages again at the next step."""
    glibc = ctypes.CDLL(None)
    glibc.mallopt(_MMAP_MAX, 0)
    glibc.mallopt(_TRIM_THRESHOLD, -1)
    undo.callback(glibc.malloc_trim, 0)
    undo.callback(glibc.mallopt, _MMAP_MAX, _USUAL_MMAPS)
    undo.callback(glibc.mallopt, _TRIM_THRESHOLD, _USUAL_TRIM)


def _with_adapter(layer: Any, x: Tensor) -> Tensor:
    """PEFT's sum, added in place, where it makes five more passes over the activations."""
    rows = x.flatten(0, -2)
    result = layer.base_layer(rows)
    down, up = (matrix["default"].weight.to(result.dtype) for matrix in (layer.lora_A, layer.lora_B))
    narrow = layer.lora_dropout["default"](rows).to(result.dtype) @ down.T
    return result.addmm_(narrow, up.T, alpha=layer.scaling["default"]).unflatten(0, x.shape[:-1])


@contextmanager
def tuned(network: Any) -> Iterator[None]:
    on_cpu = next(network.parameters()).is_cpu
    with ExitStack() as undo:
        if on_cpu and platform.libc_ver()[0] == "glibc":
            _keep_memory(undo)
        if on_cpu and hasattr(network, "set_attn_implementation"):
            # A CPU's flash attention is many times slower backwards, on sequences as short as a poem.
            undo.callback(network.set_attn_implementation, network.config._attn_implementation)
            network.set_attn_implementation("eager")
        for layer in network.modules():
            if type(layer).__name__ == "Linear" and hasattr(layer, "lora_A"):
                layer.forward = partial(_with_adapter, layer)
                undo.callback(delattr, layer, "forward")
        yield
