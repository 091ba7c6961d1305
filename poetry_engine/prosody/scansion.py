"""What scanning a poem reports, in any language."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Syllable:
    text: str
    start: int  # where it lies in its line; the syllables of a numeral share one span
    end: int
    weight: str
    opens_foot: bool = False
    at_fault: bool = False


@dataclass(frozen=True)
class LineFault:
    kind: str  # wrong, extra, missing or unscannable
    word: str
    syllable: str
    message: str


@dataclass(frozen=True)
class LineScansion:
    text: str
    kind: str = "verse"  # or title, or blank
    ok: bool = True
    stress: str = ""
    feet: list[str] = field(default_factory=list)
    syllables: list[Syllable] = field(default_factory=list)
    faults: list[LineFault] = field(default_factory=list)
    rhyme: str = ""  # its letter in the scheme
    rhyme_kind: str | None = None  # perfect or slant
    rhyme_faults: list[LineFault] = field(default_factory=list)  # these leave `ok` alone
    vowelled: str = ""  # the reading chosen, where the script leaves vowels out
    prosodic_spelling: str = ""


@dataclass(frozen=True)
class Scansion:
    language: str
    metre: str | None
    form: str | None  # such as limerick or pentameter
    ok: bool  # every line keeps the metre
    scheme: str
    lines: list[LineScansion]
    rhyme_parts: dict[str, str] = field(default_factory=dict)  # such as rawi, or radif

    @property
    def title(self) -> str:
        return f"{self.metre} ({self.form})" if self.form else self.metre or "no regular metre"
