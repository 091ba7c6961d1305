"""What a poet asks for, and what comes back."""

from dataclasses import dataclass, field

from poetry_engine import text
from poetry_engine.errors import InputError, require_between
from poetry_engine.prosody.scansion import Scansion

DEFAULT_MODELS = {
    "limerick": "HuggingFaceTB/SmolLM2-360M",
    "qasida": "arabic-qasida",
    "free-verse": "arabic-qabbani",
    "ghazal": "urdu-ghazal",
    "romanize": "urdu-lexicon",
}
PLAIN_ROMANIZER, FREE_VERSE_LSTM = "urdu-bilstm", "arabic-free-verse"
LANGUAGES = {"limerick": "en", "qasida": "ar", "free-verse": "ar", "ghazal": "ur"}
STYLES = ("everyday", "scholarly")
SEARCH_WIDTHS = {"quick": 40, "careful": 120}

TEMPERATURES, TOP_KS = (0.1, 2.0), (1, 200)
LENGTHS, COUNTS, SEEDS = (1, 40), (1, 200), (0, 2**32 - 1)
USUAL_LENGTH, USUAL_COUPLETS, MOST_COUPLETS = 8, 5, 15
USUAL_VERSES, MOST_VERSES = 5, 30
_LENGTHS = {"ghazal": (1, MOST_COUPLETS), "qasida": (1, MOST_VERSES)}
_TAKEN_BY = {
    "metre": ("qasida", "free-verse", "ghazal"),
    "rhyme": ("qasida", "ghazal"),
    "radif": ("ghazal",),
    "pen_name": ("ghazal",),
    "manner": ("qasida",),
}
MOST_PROMPT_CHARACTERS, MOST_TOPIC_CHARACTERS = 500, 60
MOST_TEXT_CHARACTERS = 5_000_000  # to scan or romanize


@dataclass(frozen=True)
class Request:
    form: str
    prompt: str = ""
    topic: str = ""
    length: int | None = None  # lines, verses or couplets, the opening included
    count: int = 1
    seed: int | None = None  # of the first poem; each next poem takes the next number
    temperature: float = 0.8
    top_k: int = 40
    model: str | None = None
    constrained: bool = True
    search: str = "quick"
    metre: str = ""
    rhyme: str = ""
    radif: str = ""
    pen_name: str = ""
    manner: str = ""  # an era or a poet

    def __post_init__(self) -> None:
        if self.form not in LANGUAGES:
            raise InputError(f"Diwan writes {', '.join(LANGUAGES)}, not {self.form}.")
        if self.search not in SEARCH_WIDTHS:
            raise InputError(f"The search is {' or '.join(SEARCH_WIDTHS)}, not {self.search}.")
        require_between("The temperature", self.temperature, TEMPERATURES)
        require_between("Top-k", self.top_k, TOP_KS)
        require_between("The number of poems", self.count, COUNTS)
        require_between("The seed", self.seed or 0, SEEDS)
        if self.length is not None:
            require_between("The length", self.length, _LENGTHS.get(self.form, LENGTHS))
        if self.form == "limerick" and self.length not in (None, 5):
            raise InputError("A limerick always has five lines, so it takes no other length.")
        if self.form == "free-verse" and self.topic:
            raise InputError("Free verse starts from an opening word, and takes no topic.")
        self._check_text("The opening", self.prompt, MOST_PROMPT_CHARACTERS)
        self._check_text("The topic", self.topic, MOST_TOPIC_CHARACTERS)
        for name, forms in _TAKEN_BY.items():
            typed, what = getattr(self, name), name.replace("_", " ")
            text.require_length(
                f"The {what}", typed, MOST_PROMPT_CHARACTERS if name == "metre" else MOST_TOPIC_CHARACTERS
            )
            if typed and self.form not in forms:
                raise InputError(f"The form {self.form} takes no {what}.")
            if self.form == "ghazal" and name != "metre":
                self._check_text(f"The {what}", typed, MOST_TOPIC_CHARACTERS)

    def _check_text(self, what: str, typed: str, limit: int) -> None:
        text.require_length(what, typed, limit)
        if text.is_blank(typed):
            return
        script = text.script_of(typed)
        if self.form == "limerick" and script != "latin" and (script or not any(map(str.isdecimal, typed))):
            raise InputError(f"{what} of a limerick must be English words, in Latin letters.")
        if self.form == "free-verse" and (script != "arabic" or text.language_of(typed) == "ur"):
            raise InputError(f"{what} of Arabic free verse must be Arabic words, in Arabic letters.")
        if self.form == "qasida" and (script != "arabic" or text.language_of(typed) == "ur"):
            raise InputError(f"{what} of a qasida must be Arabic words, in Arabic letters.")
        if self.form == "ghazal" and script not in ("arabic", "latin"):
            raise InputError(f"{what} of a ghazal must be Urdu words, in Urdu script or Roman.")


@dataclass(frozen=True)
class WordSurprise:
    word: str
    line: int
    bits: float


@dataclass(frozen=True)
class Metrics:
    perplexity: float
    entropy: float
    compression_ratio: float
    coherence: float | None
    reading_ease: float | None
    tokens_per_second: float
    surprise: list[WordSurprise]


@dataclass(frozen=True)
class Poem:
    form: str
    lines: list[str]
    metre: str | None
    seed: int
    model: str
    seconds: float
    metrics: Metrics
    notes: list[str] = field(default_factory=list)
    scansion: Scansion | None = None
    roman: list[str] | None = None  # of a ghazal

    @property
    def text_lines(self) -> list[str]:
        """As plain text: a ghazal in Urdu script, then in Roman."""
        return [*self.lines, "", *self.roman] if self.roman else self.lines
