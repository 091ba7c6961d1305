"""Llama-family models in 8 bits, for CPUs with integer dot products (VNNI).

One scale for all activations ruins these models, because a few channels are huge. So each token
gets a scale of its own, and part of each channel's size is moved into the weights (SmoothQuant,
arXiv 2211.10438).
"""

from copy import copy
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from poetry_engine.models.stepper import Tokens

_SMOOTHING = 0.5
_ZERO = 128
_ROUNDED_ZERO = torch.tensor(_ZERO + 0.5)  # casting truncates
_SPARE_SLOTS, _SLOT_STEP = 256, 64


def suits(network: Any) -> bool:
    config = network.config
    plain = (
        config.model_type == "llama" and config.hidden_act == "silu" and not (config.attention_bias or config.mlp_bias)
    )
    return (
        plain
        and network.device.type == "cpu"
        and torch.backends.mkldnn.is_available()
        and torch.cpu._is_vnni_supported()
    )


class _Linear:
    """Several layers with one input, as one matrix, and the RMS norm before them if there is one."""

    def __init__(self, layers: list[nn.Linear], peaks: dict[nn.Module, Tensor], norm: Any = None) -> None:
        weight = torch.cat([layer.weight.detach() for layer in layers]).float()
        shift = peaks[layers[0]].clamp(min=1e-3) ** _SMOOTHING / weight.abs().amax(0).clamp(min=1e-5) ** (
            1 - _SMOOTHING
        )
        weight *= shift
        self.gain = (norm.weight.detach().float() if norm else 1) / shift
        self.epsilon = norm and norm.variance_epsilon
        self.scales = weight.abs().amax(1).clamp(min=1e-9) / 127
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        whole = weight.div_(self.scales[:, None]).round_().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(whole, [32, weight.size(1)])

    def __call__(self, x: Tensor) -> Tensor:
        smooth = x * self.gain
        scale = smooth.abs().amax(1, keepdim=True).div_(127).clamp_(min=1e-20)
        whole = torch.addcdiv(_ROUNDED_ZERO, smooth, scale, out=smooth).to(torch.uint8)
        if self.epsilon:
            scale *= x.square().mean(1, keepdim=True).add_(self.epsilon).rsqrt_()
        weights = (self.packed, self.scales, self.zeros, None)
        return torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, _ZERO, *weights, 1.0, 0, torch.float32, "none", [], ""
        ).mul_(scale)


class _Layer(NamedTuple):
    attend: _Linear
    gather: _Linear
    widen: _Linear
    narrow: _Linear


@torch.inference_mode()
def _input_peaks(network: Any, sample: Tokens) -> dict[nn.Module, Tensor]:
    """The size of each channel going into each linear layer. The first token is like no other, so is left out."""
    peaks = {}

    def record(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[layer] = inputs[0][0, 1:].abs().amax(0).float()

    hooks = [layer.register_forward_pre_hook(record) for layer in network.modules() if isinstance(layer, nn.Linear)]
    network(input_ids=torch.tensor([sample]), use_cache=False)
    for hook in hooks:
        hook.remove()
    return peaks


class LlamaInt8:
    def __init__(self, network: Any, sample: Tokens) -> None:
        peaks, model, config = _input_peaks(network, sample), network.model, network.config
        self.embedding, self.rotary = model.embed_tokens.weight.detach(), model.rotary_emb
        self.layers = [
            _Layer(
                _Linear([one.self_attn.q_proj, one.self_attn.k_proj, one.self_attn.v_proj], peaks, one.input_layernorm),
                _Linear([one.self_attn.o_proj], peaks),
                _Linear([one.mlp.gate_proj, one.mlp.up_proj], peaks, one.post_attention_layernorm),
                _Linear([one.mlp.down_proj], peaks),
            )
            for one in model.layers
        ]
        self.head = _Linear([network.lm_head], peaks, model.norm)
        self.heads, self.groups = config.num_attention_heads, config.num_key_value_heads
        # (layers, keys then values of each group, slots, head size)
        self.cache = torch.empty(len(self.layers), 2 * self.groups, 0, config.head_dim, dtype=network.dtype)

    def _with_room(self, cache: Tensor, slots: int) -> Tensor:
        roomy = cache.new_zeros(*cache.shape[:2], slots + _SPARE_SLOTS, cache.size(3))
        roomy[:, :, : cache.size(2)] = cache
        return roomy

    def keeping(self, slots: Tensor) -> "LlamaInt8":
        other = copy(self)
        other.cache = self.cache.index_select(2, functional.pad(slots, (0, _SPARE_SLOTS * bool(len(slots)))))
        return other

    def run(self, tokens: Tensor, positions: Tensor, visible: Tensor, wanted: Tensor) -> Tensor:
        count, filled = visible.shape
        # oneDNN compiles and keeps a kernel for every shape it meets, so there should be few.
        visible = functional.pad(visible, (0, -filled % _SLOT_STEP))
        slots = visible.size(1)
        if slots > self.cache.size(2):
            self.cache = self._with_room(self.cache, slots)
        x, dtype, size = self.embedding[tokens].float(), self.cache.dtype, self.cache.size(3)
        cos, sin = (part[0, :, None] for part in self.rotary(x, positions[None]))
        sin = torch.cat([-sin[..., : size // 2], sin[..., size // 2 :]], -1)
        # The heads of a group share their keys, so they are stacked as one longer query.
        mask = (
            torch.zeros(visible.shape, dtype=dtype)
            .masked_fill_(~visible, -torch.inf)
            .repeat(self.heads // self.groups, 1)
        )
        for layer, cache in zip(self.layers, self.cache[:, :, :slots], strict=True):
            heads = layer.attend(x).view(count, -1, size)  # (tokens, queries then keys then values, head size)
            turned = heads[:, : self.heads + self.groups]
            halves = turned.roll(size // 2, -1)
            turned.mul_(cos).addcmul_(halves, sin)
            cache[:, filled - count : filled] = heads[:, self.heads :].transpose(0, 1)
            queries = heads[:, : self.heads].transpose(0, 1).to(dtype, memory_format=torch.contiguous_format)
            keys, values = cache.chunk(2)
            # At these sizes, twice as fast as the fused attention kernel.
            scores = torch.baddbmm(mask, queries.reshape(self.groups, -1, size), keys.mT, alpha=size**-0.5)
            mixed = scores.softmax(-1) @ values
            x += layer.gather(mixed.reshape(self.heads, count, size).transpose(0, 1).reshape(count, -1))
            gate, up = layer.widen(x).chunk(2, 1)
            x += layer.narrow(functional.silu(gate).mul_(up))
        return self.head(x[wanted])
