"""Llama-family models in few, large operations: in 8 bits on a CPU that has VNNI, and as they are on a GPU."""

from copy import copy
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from poetry_engine.models.linears import Int8Linear, PlainLinear, has_integer_products, input_peaks
from poetry_engine.models.stepper import Tokens

_SPARE_SLOTS, _SLOT_STEP, _ROW_STEP = 256, 32, 4
_Linear = Int8Linear | PlainLinear


def suits(network: Any) -> bool:
    config = network.config
    plain = config.model_type == "llama" and config.hidden_act == "silu"
    fast = network.device.type == "cuda" or has_integer_products(network.device)
    return plain and fast and not (config.attention_bias or config.mlp_bias)


def _rounded_up(rows: Tensor) -> Tensor:
    return torch.cat([rows, *[rows[-1:]] * (-len(rows) % _ROW_STEP)])


class _Layer(NamedTuple):
    attend: _Linear
    gather: _Linear
    widen: _Linear
    narrow: _Linear


class LlamaRunner:
    def __init__(self, network: Any, sample: Tokens) -> None:
        model, config, self.device = network.model, network.config, network.device
        in_integers = has_integer_products(self.device)
        linear: Any = partial(Int8Linear, input_peaks(network, sample)) if in_integers else PlainLinear
        self.embedding, self.rotary = model.embed_tokens.weight.detach(), model.rotary_emb
        self.layers = [
            _Layer(
                linear([one.self_attn.q_proj, one.self_attn.k_proj, one.self_attn.v_proj], one.input_layernorm),
                linear([one.self_attn.o_proj]),
                linear([one.mlp.gate_proj, one.mlp.up_proj], one.post_attention_layernorm),
                linear([one.mlp.down_proj]),
            )
            for one in model.layers
        ]
        self.head = linear([network.lm_head], model.norm)
        self.heads, self.groups = config.num_attention_heads, config.num_key_value_heads
        # (layers, keys then values of each group, slots, head size)
        self.cache = torch.empty(len(self.layers), 2 * self.groups, 0, config.head_dim).to(self.device, network.dtype)

    def _with_room(self, cache: Tensor, slots: int) -> Tensor:
        roomy = cache.new_zeros(*cache.shape[:2], slots + _SPARE_SLOTS, cache.size(3))
        roomy[:, :, : cache.size(2)] = cache
        return roomy

    def fresh(self) -> "LlamaRunner":
        other = copy(self)
        other.cache = self.cache[:, :, :0].clone()
        return other

    def keep(self, slots: Tensor) -> None:
        first = int((slots == torch.arange(len(slots))).sum())  # those before it stay where they are
        self.cache[:, :, first : len(slots)] = self.cache.index_select(2, slots[first:].to(self.device))

    def run(self, tokens: Tensor, positions: Tensor, visible: Tensor, wanted: Tensor) -> Tensor:
        (count, filled), asked = visible.shape, len(wanted)
        # oneDNN compiles and keeps a kernel for every shape it meets, so there should be few.
        visible = functional.pad(visible, (0, -filled % _SLOT_STEP))
        tokens, positions, visible, wanted = (
            _rounded_up(t).to(self.device) for t in (tokens, positions, visible, wanted)
        )
        slots = visible.size(1)
        if slots > self.cache.size(2):
            self.cache = self._with_room(self.cache, slots)
        x, dtype, size = self.embedding[tokens].float(), self.cache.dtype, self.cache.size(3)
        cos, sin = (part[0, :, None] for part in self.rotary(x, positions[None]))
        sin = torch.cat([-sin[..., : size // 2], sin[..., size // 2 :]], -1)
        # The heads of a group share their keys, so they are stacked as one longer query.
        mask = (
            torch.zeros_like(visible, dtype=dtype)
            .masked_fill_(~visible, -torch.inf)
            .repeat(self.heads // self.groups, 1)
        )
        for layer, cache in zip(self.layers, self.cache[:, :, :slots], strict=True):
            heads = layer.attend(x).view(len(x), -1, size)  # (tokens, queries then keys then values, head size)
            turned = heads[:, : self.heads + self.groups]
            halves = turned.roll(size // 2, -1)
            turned.mul_(cos).addcmul_(halves, sin)
            cache[:, filled - count : filled] = heads[:count, self.heads :].transpose(0, 1)
            queries = heads[:, : self.heads].transpose(0, 1).to(dtype, memory_format=torch.contiguous_format)
            keys, values = cache.chunk(2)
            # At these sizes, twice as fast as the fused attention kernel.
            scores = torch.baddbmm(mask, queries.reshape(self.groups, -1, size), keys.mT, alpha=size**-0.5)
            mixed = scores.softmax(-1) @ values
            mixed = mixed.view(self.heads, -1, size).transpose(0, 1).flatten(1)
            if layer is self.layers[-1]:  # the other tokens have given their keys, and are not needed again
                x, mixed = x[wanted], mixed[wanted]
            layer.gather.add_to(x, mixed)
            gate, up = layer.widen(x).chunk(2, 1)
            layer.narrow.add_to(x, functional.silu(gate, inplace=True).mul_(up))
        return self.head(x)[:asked]
