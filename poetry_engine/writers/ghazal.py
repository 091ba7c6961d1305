"""Ghazals, couplet by couplet, from the small Urdu transformer."""

from collections.abc import Callable
from dataclasses import replace

import torch

from poetry_engine import text
from poetry_engine.errors import InputError
from poetry_engine.evaluation.metrics import ScoredWord
from poetry_engine.generation.constraints import Constraints, Lexis, Position, Rhymed
from poetry_engine.generation.decoder import Search, decode
from poetry_engine.generation.draft import Draft
from poetry_engine.generation.entries import EntryTable
from poetry_engine.generation.originality import KnownLines
from poetry_engine.generation.sampling import Sampler
from poetry_engine.models import store
from poetry_engine.models.runners import TransformersRunner
from poetry_engine.models.stepper import Tokens
from poetry_engine.models.tree import TreeStepper
from poetry_engine.prosody.scanner import START, open_paths
from poetry_engine.request import DEFAULT_MODELS, SEARCH_WIDTHS, USUAL_COUPLETS, Request
from poetry_engine.training.ghazal import POSITIONS, GhazalLearner, heading
from poetry_engine.urdu import rhyme, spelling, verse_text, zameen
from poetry_engine.urdu.entries import PUNCTUATION, entries, pen_name_entries, word_entries
from poetry_engine.urdu.from_roman import to_urdu
from poetry_engine.urdu.readings import candidates, line_readings, typed_words
from poetry_engine.urdu.verse_text import PEN_NAME
from poetry_engine.writers.romanizer import Romanizer
from poetry_engine.writers.scoring import score_words
from poetry_engine.writers.writer import OnDraft, Written

_WORD_NOISE = 1.0  # or so small a model opens every ghazal on the same few words
_MOST_WORDS_IN_A_LINE = 20
_MOST_TOKENS_IN_A_LINE = 30


class _Spelling:
    """The model's text in both scripts, with the poet's own words as they typed them."""

    def __init__(self, romanizer: Romanizer, opening: list[str], radif: str, pen_name: str, known: KnownLines) -> None:
        def both(typed: str) -> tuple[str, str]:
            in_roman = text.script_of(typed) == "latin"
            return (to_urdu(typed), typed) if in_roman else (typed, romanizer.spell([typed], "everyday")[0].text)

        self.opening = [(verse_text.from_typed(typed_words(line)), both(line)) for line in opening]
        self.radif, self.known = (verse_text.from_typed(typed_words(radif)), both(radif)), known
        urdu, roman = both(pen_name.replace(spelling.PEN_NAME, ""))
        self.own = {PEN_NAME: (urdu + spelling.PEN_NAME, f"'{roman}'")}

    def line(self, written: str, number: int = -1) -> tuple[str, str]:
        start, before = self.opening[number] if 0 <= number < len(self.opening) else ("", ("", ""))
        written = written.removeprefix(start)
        ending, after = self.radif if written.endswith(self.radif[0]) else ("", ("", ""))
        parts = zip(before, verse_text.spelt_out(written.removesuffix(ending), self.own), after, strict=True)
        urdu, roman = (" ".join(filter(None, script)) for script in parts)
        return urdu, roman

    def poem(self, written: str) -> tuple[list[str], list[str]]:
        lines = [self.line(line, number) for number, line in enumerate(written.splitlines())]
        return [urdu for urdu, _ in lines], [roman for _, roman in lines]

    def __contains__(self, written: object) -> bool:
        return self.line(str(written))[0] in self.known


class GhazalWriter:
    def __init__(self, learner: GhazalLearner, known_lines: KnownLines) -> None:
        self.network, self.encode, self.pieces = learner.network, learner.encode, learner.pieces
        self.known_lines, self.romanizer = known_lines, Romanizer.load(DEFAULT_MODELS["romanize"])
        self.lexis = Lexis(EntryTable(entries(), self.encode), PUNCTUATION, self.encode, _WORD_NOISE)

    @classmethod
    def load(cls, name: str) -> "GhazalWriter":
        stored = store.require(name, "ghazal")
        shipped = store.require(DEFAULT_MODELS["ghazal"], "ghazal")
        return cls(GhazalLearner.load(stored), KnownLines(stored.folder, shipped.folder))

    def _stepper(self) -> TreeStepper:
        return TreeStepper(TransformersRunner(self.network))

    def _tokens(self, title: str, written: str) -> Tokens:
        """The model reads one couplet at a time."""
        lines = written.split("\n")
        return tuple(self.encode([title + "\n".join(lines[(len(lines) - 1) // 2 * 2 :])])[0])

    def write(self, request: Request, seed: int, on_draft: OnDraft) -> Written:
        opening = [line.rstrip() for block in text.blocks(request.prompt) for line in block]
        couplets = request.length or max(USUAL_COUPLETS, len(opening) // 2 + 1)
        if not all(0 < len(typed_words(line)) <= _MOST_WORDS_IN_A_LINE for line in opening):
            raise InputError(f"Each line of the opening needs between 1 and {_MOST_WORDS_IN_A_LINE} Urdu words.")
        ground = zameen.choose(request, opening, couplets, self.lexis.table, seed)
        if max(ground.whole_lines + 1, len(opening)) > 2 * couplets:
            raise InputError(f"The opening already has {len(opening)} lines; ask for more couplets than that fills.")
        spelt = _Spelling(self.romanizer, opening, ground.radif, request.pen_name, self.known_lines)
        title = heading(ground.bahr.metre.name, spelt.radif[0])
        typed = "\n".join(start for start, _ in spelt.opening) + "\n" * (0 < ground.whole_lines == len(opening))

        def show(draft: str) -> None:
            on_draft(spelt.poem(draft)[0])

        if request.constrained:
            written, notes = self._search(request, seed, ground, couplets, opening, title, typed, spelt, show)
        else:
            written, notes = self._sample(request, seed, couplets, title, typed, spelt), []
        lines, roman = spelt.poem(written)
        return Written(lines, notes, roman)

    def _search(
        self,
        request: Request,
        seed: int,
        ground: zameen.Zameen,
        couplets: int,
        opening: list[str],
        title: str,
        typed: str,
        spelt: _Spelling,
        show: Callable[[str], None],
    ) -> tuple[str, list[str]]:
        asked = (word for key in typed_words(request.topic) for word in candidates(key.key)[:2] if word.urdu)
        topic = [entry for word in asked if word.scholarly not in rhyme.GRAMMAR_WORDS for entry in word_entries(word)]
        if request.topic.strip() and not topic:
            raise InputError("The topic is not among the words that Diwan knows from Urdu verse; try another.")
        if len(pen_name := typed_words(request.pen_name)) > 1:
            raise InputError("A pen name is one word.")
        offered = topic + (pen_name_entries(pen_name) if pen_name else [])
        constraints = Constraints(self.lexis, ground.form(couplets), offered, request.temperature, seed)
        search = Search(self._stepper(), constraints, spelt, {}, SEARCH_WIDTHS[request.search], request.top_k, show)

        rhymes = (Rhymed("A", ground.sound, ground.taken),) if ground.sound else ()
        at, notes = Position(ground.whole_lines, START, "", rhymes), list(ground.notes)
        if len(opening) > ground.whole_lines:
            left = constraints.syllables_left(at.line, rhymes)
            paths = open_paths(line_readings(typed_words(opening[-1]), whole=False), ground.bahr.written, mend=True)
            place = min(
                (place for place in paths if place in left and not place[1]), key=paths.__getitem__, default=None
            )
            if place is None:
                raise InputError("The last line of the opening leaves no room for the qafiya; finish it or shorten it.")
            notes += [f"The start of line {at.line + 1} does not keep the bahr."] * bool(paths[place].faults)
            at = at._replace(place=place)
        words = ("", *(word for line in typed.split("\n") for word in ("", *line.split())))
        best = Draft((), typed, 0.0, at, words, frozenset(entry.word for entry in topic) - set(words))
        for end in range(at.line // 2 * 2 + 2, 2 * couplets + 1, 2):
            signing = frozenset({PEN_NAME} if pen_name and end == 2 * couplets else ())
            start = best._replace(tokens=self._tokens(title, best.text), score=0.0, wanted=best.wanted | signing)
            best = min(
                decode(replace(search, stepper=self._stepper()), [start], end), key=lambda d: PEN_NAME in d.wanted
            )
            if any(entry.word in best.words for entry in topic):
                best = best._replace(wanted=best.wanted & signing)
        return best.text, notes + ["The pen name could not be worked into the bahr."] * (PEN_NAME in best.wanted)

    def _sample(self, request: Request, seed: int, couplets: int, title: str, written: str, known: _Spelling) -> str:
        """The model alone. A copied line is drawn again."""
        sampler, (line_break,) = Sampler(self._stepper(), request.temperature, request.top_k, seed), self.encode(["\n"])
        bias = torch.zeros(len(self.pieces))
        bias[[self.pieces.unk_id(), *self.encode([PEN_NAME])[0][-1:]]] = -torch.inf

        def is_whole(drawn: Tokens) -> bool:
            return (len(drawn) > 1 and drawn[-1] == line_break[-1]) or len(drawn) == _MOST_TOKENS_IN_A_LINE

        while written.count("\n") < 2 * couplets:
            (drawn,) = sampler.lines(self._tokens(title, written), 1, lambda _: bias, is_whole)
            line = verse_text.from_scholarly(self.pieces.decode(list(drawn.tokens)).replace(" -e ", "-e-"))
            if line and written.rpartition("\n")[2] + line not in known:
                written += line + "\n"
            else:
                bias[drawn.tokens[0]] -= 3.0  # or a greedy setting would draw the same line for ever
        return written

    def score(self, lines: list[str]) -> list[ScoredWord]:
        vectors, scored = self.network.get_input_embeddings().weight.detach(), []
        for first in range(0, len(lines), 2):
            words = [
                (number, line[word.start : word.end], verse_text.from_typed([word]) + "\n" * (word is typed[-1]))
                for number, line in enumerate(lines[first : first + 2], first)
                for typed in [typed_words(line)]
                for word in typed
            ][: POSITIONS // 3]
            scored += score_words(self._stepper(), self._tokens(heading("", ""), ""), words, self.encode, vectors)
        return scored
