import json
import shutil
from pathlib import Path

import pytest
import torch

from poetry_engine import api
from poetry_engine.errors import ModelError
from poetry_engine.models import causal, llama
from poetry_engine.models.device import best_device
from poetry_engine.models.runners import PlainStepper, TransformersRunner, best_stepper, divergence
from poetry_engine.models.tree import TreeStepper


def assert_follows_a_growing_beam(tree, network, tolerance):
    draw, beam, largest = torch.Generator().manual_seed(0), [(1, 2, 3)], 0
    for step in range(30):
        tree = tree.fresh() if step == 20 else tree
        assert abs(divergence(PlainStepper(network).log_probabilities(beam), tree.log_probabilities(beam))) < tolerance
        picks = torch.randint(900, (16, 3), generator=draw).tolist()
        beam = [beam[parent % len(beam)] + tuple(tokens[: 1 + parent % 2]) for parent, *tokens in picks]
        largest = max(largest, len(tree.visible))
    assert largest < 400  # of about 700 tokens run


@pytest.mark.parametrize("kind", ["llama", "gpt2", "gpt_neo"])
def test_a_tree_of_sequences_scores_as_each_would_alone(tiny_model, kind):
    network, _ = causal.load_base(tiny_model(kind), torch.float32)
    assert_follows_a_growing_beam(TreeStepper(TransformersRunner(network)), network, 1e-5)


def test_the_fast_llama_scores_nearly_as_the_model_does(tiny_model):
    network, _ = causal.load_base(tiny_model(), torch.float32)
    if not llama.suits(network):
        pytest.skip("needs a GPU, or a CPU with VNNI")
    assert_follows_a_growing_beam(TreeStepper(llama.LlamaRunner(network, tuple(range(99)))), network, 3e-3)


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 1e-2)])
def test_the_llama_that_a_gpu_runs_scores_as_the_model_does(tiny_model, monkeypatch, dtype, tolerance):
    monkeypatch.setattr(llama, "has_integer_products", lambda device: False)
    network, _ = causal.load_base(tiny_model(), dtype)
    assert_follows_a_growing_beam(TreeStepper(llama.LlamaRunner(network, ())), network, tolerance)


@pytest.mark.parametrize(
    ("kind", "stepper"), [("llama", TreeStepper), ("gpt_neo", TreeStepper), ("bloom", PlainStepper)]
)
def test_a_model_that_cannot_follow_a_tree_is_found_out(tiny_model, kind, stepper):
    network, _ = causal.load_base(tiny_model(kind), torch.float32)
    assert type(best_stepper(network, tuple(range(1, 50)))) is stepper


def test_code_that_comes_with_a_model_is_never_run(tiny_model, tmp_path):
    folder = Path(shutil.copytree(tiny_model(), tmp_path / "model"))
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(ModelError, match="code of its own"):
        api.load("limerick", str(folder))
    assert not (tmp_path / "ran").exists()


def test_a_failed_load_can_be_tried_again(tiny_model, tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    with pytest.raises(ModelError, match="try again"):
        api.load("limerick", str(folder))
    shutil.copytree(tiny_model(), folder, dirs_exist_ok=True)
    assert api.load("limerick", str(folder)) is api.load("limerick", str(folder))


@pytest.mark.parametrize(("cuda", "mps", "device"), [(1, 1, "cuda"), (0, 1, "mps"), (0, 0, "cpu")])
def test_the_best_device_is_chosen(monkeypatch, cuda, mps, device):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert best_device().type == device
