"""The small Llama that the ghazal and qasida recipes train from scratch."""

import math
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout
from transformers import GPT2Config, GPT2LMHeadModel, LlamaConfig, LlamaForCausalLM

from poetry_engine.models.device import best_device
from poetry_engine.models.weights import load_weights, save_weights

POSITIONS = 256
_HEAD_SIZE = 64
_HIDDEN_TOKENS = 0.7  # of the dropout rate


def _add_dropout(network: Any, rate: float) -> None:
    """Llama has none, and a small corpus is read many times."""

    def drop(module: nn.Module, _: Any, output: Tensor) -> Tensor:
        if not module.training:
            return output
        if isinstance(module, nn.Embedding):  # hiding whole tokens stops it from learning verses by heart
            output = output * dropout(torch.ones_like(output[..., :1]), _HIDDEN_TOKENS * rate)
        return dropout(output, rate)

    for name, module in network.named_modules():
        if name.endswith(("embed_tokens", "o_proj", "down_proj")):
            module.register_forward_hook(drop)


def new(vocabulary: int, hidden: int, layers: int, rate: float) -> Any:
    heads = math.ceil(hidden / _HEAD_SIZE)
    hidden = math.ceil(hidden / heads / 2) * 2 * heads
    config = LlamaConfig(
        vocab_size=vocabulary,
        hidden_size=hidden,
        intermediate_size=max(32, hidden // 12 * 32),
        num_hidden_layers=layers,
        num_attention_heads=heads,
        max_position_embeddings=POSITIONS,
        tie_word_embeddings=True,
    )
    network = LlamaForCausalLM(config)
    _add_dropout(network, rate)
    return network.to(best_device())


def _gpt2(weights: dict[str, Tensor], layers: int) -> Any:
    """The shape of ghazal models stored in format 1."""
    (vocabulary, hidden), positions = weights["wte.weight"].shape, len(weights["wpe.weight"])
    sizes: dict[str, Any] = {"vocab_size": vocabulary, "n_positions": positions, "n_embd": hidden, "n_layer": layers}
    return GPT2LMHeadModel(GPT2Config(**sizes, n_head=4, activation_function="gelu", bos_token_id=0, eos_token_id=0))


def load(folder: Path, layers: int, rate: float) -> Any:
    weights = load_weights(folder)
    if "wte.weight" in weights:
        network = _gpt2(weights, layers).to(best_device())
    else:
        vocabulary, hidden = weights["embed_tokens.weight"].shape
        network = new(vocabulary, hidden, layers, rate)
    network.base_model.load_state_dict(weights)
    return network.eval()


def save(network: Any, folder: Path) -> None:
    save_weights(network.base_model.state_dict(), folder)  # the output layer is the embedding
