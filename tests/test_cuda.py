"""These need a GPU, and neither Streamlit nor a download. The other engine tests use the GPU too, if there is one."""

import pytest
import torch

from poetry_engine import api
from poetry_engine.models.llama import LlamaRunner
from poetry_engine.request import Request

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


def test_a_pretrained_model_runs_there_in_half_precision(tiny_model):
    writer = api.load("limerick", tiny_model())
    assert writer.vectors.is_cuda and writer.vectors.element_size() == 2
    assert isinstance(writer.stepper().runner, LlamaRunner)


@pytest.mark.parametrize("form", ["limerick", "qasida", "ghazal"])
def test_poems_keep_their_form_and_their_seed(form, tiny_model):
    request = Request(form, seed=3, model=tiny_model() if form == "limerick" else None)
    (first,), (second,) = api.write(request), api.write(request)
    assert first.scansion.ok and first.lines == second.lines


def test_each_step_of_a_search_comes_back_in_one_copy(monkeypatch):
    writer, copies, steps = api.load("qasida"), [], []
    to_cpu, run = torch.Tensor.cpu, LlamaRunner.run
    monkeypatch.setattr(torch.Tensor, "cpu", lambda tensor: copies.append(tensor.numel()) or to_cpu(tensor))
    monkeypatch.setattr(LlamaRunner, "run", lambda *arguments: steps.append(1) or run(*arguments))
    writer.write(Request("qasida", length=1), 0, lambda lines: None)
    assert len(copies) == len(steps) > 10
    assert max(copies) < 10 * len(writer.model.embeddings)  # not a row of scores for every draft


def test_the_romanizer_runs_there():
    assert next(api.load("romanize").network.parameters()).is_cuda
    assert api.romanize("دل کی بات").lines == ["dil ki baat"]
