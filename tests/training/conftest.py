import json
import random

import pytest

URDU = {"دل": "dil", "رات": "raat", "بات": "baat", "ہم": "ham", "گل": "gul", "شام": "shaam"}


@pytest.fixture
def pairs(tmp_path):
    """A corpus that a tiny romanizer learns in a second."""
    draw = random.Random(0)
    lines = [draw.sample(list(URDU), 4) for _ in range(80)]
    rows = [{"urdu": [" ".join(line)], "roman": [" ".join(map(URDU.get, line))]} for line in lines]
    (tmp_path / "pairs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return tmp_path / "pairs.jsonl"


@pytest.fixture
def tiny(pairs):
    """The arguments that train one."""
    shape = "--embedding 24 --hidden 32 --encoder-layers 1 --decoder-layers 1 --batch 16 --learning-rate 0.02"
    return ["train", "romanize", str(pairs), *shape.split(), "--split", "50/25/25", "--precision", "float32"]
