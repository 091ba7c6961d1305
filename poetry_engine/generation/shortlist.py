"""The likeliest next tokens of many lists at once, chosen where the scores are, with one copy back from a GPU."""

from collections import defaultdict

import numpy as np
import torch
from torch import Tensor

from poetry_engine.generation.entries import Choices, Floats, Ints


def _tokens_on(choices: Choices, device: torch.device) -> Tensor:
    if choices.on_device is None:
        choices.on_device = torch.from_numpy(choices.next_tokens).to(device)
    return choices.on_device


def shortlist(scores: Tensor, rows: list[int], lists: list[Choices], most: int) -> tuple[Ints, Ints, Floats, Floats]:
    """Each list draws on its own row of the scores, and gives at most so many tokens.

    For each token: the number of its list, its place there, its log probability and its outlook.
    """
    short: list[int] = []
    long: dict[Choices, list[int]] = defaultdict(list)  # drafts at one place in the form share a list
    for number, choices in enumerate(lists):
        (long[choices] if len(choices.next_tokens) > most else short).append(number)
    numbers = np.array(short + [number for sharers in long.values() for number in sharers], dtype=np.intp)
    sizes = np.array([len(lists[number].next_tokens) for number in short], dtype=np.intp)
    starts = np.array(rows)[numbers] * scores.size(1)
    tokens = np.concatenate([np.zeros(0, np.intp), *(lists[number].next_tokens for number in short)])
    indices = torch.from_numpy(np.concatenate([starts[: len(short)].repeat(sizes) + tokens, starts[len(short) :]]))
    flat = scores.flatten()
    direct, *firsts = indices.to(scores.device).split([len(tokens), *map(len, long.values())])
    tops = [
        flat.index_select(0, (first[:, None] + _tokens_on(choices, scores.device)).flatten())
        .view(len(first), -1)
        .topk(most, sorted=False)
        for choices, first in zip(long, firsts, strict=True)
    ]
    parts = [flat[direct], *(top.values.flatten() for top in tops), *(top.indices.flatten() for top in tops)]
    found = torch.cat([part.float() for part in parts]).cpu().numpy()
    count = len(tokens) + most * (len(numbers) - len(short))
    chosen, done = found[count:].astype(np.intp), 0
    outlooks = [lists[number].next_outlooks for number in short]
    for choices, sharers in long.items():
        outlooks.append(choices.next_outlooks[chosen[done : (done := done + most * len(sharers))]])
    places = np.concatenate([np.arange(len(tokens)) - (sizes.cumsum() - sizes).repeat(sizes), chosen])
    owners = np.concatenate([numbers[: len(short)].repeat(sizes), numbers[len(short) :].repeat(most)])
    return owners, places, found[:count], np.concatenate(outlooks)
