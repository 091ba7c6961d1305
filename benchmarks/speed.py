"""Times Diwan beside its peer in one run. Needs neither Streamlit nor, given a model's folder, a download.

python benchmarks/speed.py [LIMERICK_MODEL [URDU_CORPUS]]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import torch

from poetry_engine import api
from poetry_engine.models import causal, store
from poetry_engine.request import DEFAULT_MODELS, Request
from poetry_engine.training.corpus import read_poems

OPENINGS = (
    "A tailor who sewed in his sleep",
    "The mayor was late for the ball",
    "My aunt",
    "There once was a snail in a race",
    "",
    "A sailor",
    "I planted a seed in a shoe",
)


def seconds(run: Callable[[], object]) -> float:
    started = time.perf_counter()
    run()
    return time.perf_counter() - started


def poem_seconds(request: Request) -> float:
    return next(api.write(request)).seconds


def limericks(model: str) -> None:
    dtype = api.load("limerick", model).vectors.dtype
    stored = store.find(model)
    network, tokenizer = causal.load_base(stored.settings["base"] if stored else model, dtype)
    times: dict[str, list[float]] = {"generate": [], "quick": [], "careful": []}
    for seed, opening in enumerate(OPENINGS):
        prompt = torch.tensor([causal.opening_ids(tokenizer, "A limerick:\n" + opening)] * 8, device=network.device)
        options = {"do_sample": True, "min_new_tokens": 40, "max_new_tokens": 40, "pad_token_id": 0}
        peer = partial(network.generate, prompt, attention_mask=torch.ones_like(prompt), **options)
        times["generate"].append(seconds(peer))
        for search in ("quick", "careful"):
            times[search].append(poem_seconds(Request("limerick", opening, seed=seed, model=model, search=search)))
    peer_time = median(times.pop("generate"))
    print(f"generate(), 40 tokens at batch 8, {dtype}: {peer_time:.2f} s")
    for search, taken in times.items():
        print(f"{search} limerick: {median(taken):.2f} s, {median(taken) / peer_time:.2f} times generate()")


def main() -> None:
    print(f"{api.device()}, {torch.get_num_threads()} threads")
    limericks(sys.argv[1] if len(sys.argv) > 1 else DEFAULT_MODELS["limerick"])
    taken = median(poem_seconds(Request("free-verse", "أنا", seed=seed)) for seed in range(7))
    print(f"free verse of 8 lines: {taken:.2f} s")
    taken = median(poem_seconds(Request("ghazal", seed=seed)) for seed in range(5))
    print(f"ghazal of 5 couplets: {taken:.2f} s")
    # Real text is needed here: the same lines over and over would only time the caches.
    for path in sys.argv[2:]:
        lines = [line for poem in read_poems([path]) for line in poem.lines][:5000]
        api.romanize(lines[0])
        for name, run in (("romanize", api.romanize), ("scan", partial(api.scan, split=True))):
            couplets = "".join(line + "\n" * (1 + (number % 2 and name == "scan")) for number, line in enumerate(lines))
            print(f"{name} {len(lines):,} lines: {len(lines) / seconds(partial(run, couplets)):,.0f} lines a second")


if __name__ == "__main__":
    main()
