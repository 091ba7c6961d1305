import json
import shutil

import torch
from transformers import GPT2Config, GPT2Model

from poetry_engine import api
from poetry_engine.models import store
from poetry_engine.models.weights import load_weights, save_weights, shrink_weights
from poetry_engine.request import Request


def test_eight_bits_halve_the_file_and_keep_each_row_close(tmp_path):
    torch.manual_seed(0)
    weights = {"matrix": torch.randn(64, 512) * torch.logspace(-2, 2, 64)[:, None], "bias": torch.randn(64)}
    save_weights(weights, tmp_path)
    before = (tmp_path / "weights.safetensors").stat().st_size
    shrink_weights(tmp_path)
    assert (tmp_path / "weights.safetensors").stat().st_size < 0.55 * before
    found = load_weights(tmp_path)
    assert found.keys() == weights.keys()
    assert ((found["matrix"] - weights["matrix"]).norm(dim=1) < 0.015 * weights["matrix"].norm(dim=1)).all()


def test_a_ghazal_model_stored_in_format_1_still_writes():
    folder = shutil.copytree(store.SHIPPED / "urdu-ghazal", store.trained_folder() / "old")
    sizes = {"vocab_size": 4000, "n_positions": 128, "n_embd": 32, "n_layer": 1, "n_head": 4}
    save_weights(GPT2Model(GPT2Config(**sizes, bos_token_id=0, eos_token_id=0)).state_dict(), folder)
    settings = {"dropout": 0.1, "pieces": 4000, "hidden": 32, "layers": 1}
    (folder / "model.json").write_text(
        json.dumps({"format": 1, "recipe": "ghazal", "settings": settings, "figures": {}})
    )
    assert next(api.write(Request("ghazal", length=1, seed=0, model="old"))).scansion.ok
