"""Lists the words that Arabic poets rhyme on, as the trained network vowels them.

python -m poetry_engine.training.arabic_rhymes FOLDER
"""

import re
import sys
from collections import Counter
from pathlib import Path

from poetry_engine.arabic import layout, network, rhyme
from poetry_engine.arabic.marks import LETTERS, MARKS
from poetry_engine.arabic.network import BREAK
from poetry_engine.text import write_compressed
from poetry_engine.training.arabic_corpus import read_verse

_FEWEST_POEMS = 3  # rarer words are often misprints


def build(corpora: Path) -> None:
    counts: Counter[str] = Counter()
    fullest: dict[str, tuple[int, str]] = {}  # for each word, the ajuz in which it has most marks
    for poem in read_verse(corpora)[0]:
        endings = {}
        for ajuz in (line.rpartition(BREAK)[2] for line in poem.lines[1:]):
            typed = ajuz.rstrip().rpartition(" ")[2]
            letters = re.sub(f"[^{LETTERS}]", "", typed)
            endings[letters] = 1
            fullest[letters] = max(fullest.get(letters, (0, "")), (len(typed), ajuz))
        counts.update(endings)
    common = [letters for letters, count in counts.most_common() if count >= _FEWEST_POEMS and len(letters) > 2]
    words = rhyme.vowel_last_words([layout.read_line(fullest[letters][1]).words[-3:] for letters in common])
    rows = (f"{word.letters} {''.join(f'{MARKS.index(mark):x}' for mark in word.marks)}\n" for word in words)
    write_compressed(network.FOLDER / rhyme.WORDS_FILE, "".join(rows))
    print(f"{len(words):,} words")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
