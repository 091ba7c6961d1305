import copy

import torch
from torch import nn

from poetry_engine.training.muon import Muon


def test_batched_steps_agree_with_the_muon_in_torch():
    torch.manual_seed(0)
    ours = nn.Sequential(*(nn.Linear(*sizes, bias=False) for sizes in ((8, 16), (16, 8), (8, 16))))
    theirs, start = copy.deepcopy(ours), copy.deepcopy(ours)
    optimisers = [Muon(ours, 0.1), torch.optim.Muon(theirs.parameters(), 1e-3, 0.1, adjust_lr_fn="match_rms_adamw")]
    for x in torch.randn(3, 64, 8):
        for network, optimiser in zip((ours, theirs), optimisers, strict=True):
            network(x).square().mean().backward()
            optimiser.step()
            optimiser.zero_grad()
    for a, b, before in zip(ours.parameters(), theirs.parameters(), start.parameters(), strict=True):
        assert (a - b).norm() < 0.1 * (b - before).norm()
