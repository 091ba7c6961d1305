"""The radif that a ghazal's rhyming lines end on, and the qafiya that comes before it."""

import re
from collections import Counter

from poetry_engine.prosody.reading import Rhyme
from poetry_engine.urdu import roman
from poetry_engine.urdu.lexicon import Word, lexicon
from poetry_engine.urdu.readings import candidates, typed_words
from poetry_engine.urdu.spelling import WORD

_INFLECTED = re.compile("(ī|e|o|[oe]ñ|a|[^aeiouāīū][tnk]ā|[āeo][tng]ā)$")
# These sound alike in twos and threes, but each is its own rawi.
_LOOKALIKE_RAWIS = "ثصذضظطح"
# Auxiliaries, postpositions and the like, of which a radif is mostly made.
GRAMMAR_WORDS = frozenset(
    "hai haiñ huuñ ho thā thī the thiiñ kā kī ke ko se meñ ne pe par tak bhī hī to na nahīñ kyā kyuuñ ye vo jo is us "
    "maiñ ham tum tū mujhe mujh tujhe tujh hameñ tumheñ use koī kuchh sā sī kar ki o aur ab phir jab ik ai "
    "gayā ga.ī ga.e rahā rahī rahe huā huī hue hotā hotī hote hogā gā gī ge diyā liyā liye chāhiye kahāñ "
    "abhī kabhī bahut jaise tarah baad ba.ad saath mirā mirī mire tirā tirī tire merā merī mere terā terī tere".split()
)


def belongs_to_radif(scholarly: str) -> bool:
    """A participle before an auxiliary would rhyme only by its ending."""
    return scholarly in GRAMMAR_WORDS or bool(re.search("..t[āīe]$", scholarly) and "st" not in scholarly)


def phonetic(scholarly: str) -> str:
    spelt = scholarly.replace("aa", "ā").replace("ii", "ī").replace("uu", "ū")
    return re.sub(r"(?<=[aeiouāīū])\.|['-]", "", re.sub(r"(?<=[^aeiouāīū])\.a$", "ʿ", spelt))


def qafiya(word: Word) -> Rhyme:
    """From the last vowel on; or from an earlier one, if the last only inflects the word."""
    spelt = phonetic(word.scholarly)
    starts = [match.start() for match in re.finditer("ai|au|[aeiouāīū]", spelt)] or [0]
    vowels = 3 if spelt.endswith("iyāñ") else 2 if _INFLECTED.search(spelt) else 1
    ending = spelt[starts[-vowels:][0] :]
    rawi = word.urdu[-1:] if word.urdu[-1:] in _LOOKALIKE_RAWIS else ""
    # A compound does not rhyme with its own last word.
    return Rhyme(re.sub("a$", "ā", ending) + rawi, word.urdu.rpartition(" ")[2] or spelt)


def qafiyas(word: Word) -> list[Rhyme]:
    """Then its last vowel alone, on which poets also rhyme, if more weakly."""
    rhyme = qafiya(word)
    vowel = re.search("(?<=.)(?<![aā])[āīeo]ñ?$", rhyme.sound)
    return [rhyme, *([rhyme._replace(sound=vowel[0])] if vowel else [])]


def word_of(key: str) -> Word:
    """The likeliest word for a typed one. An unknown word is taken as it is written."""
    if found := candidates(key):
        return found[0]
    urdu = key if WORD.match(key) else ""
    return Word(urdu, roman.rough(key) if urdu else key, key, 0, 0, 0)


def sounds_of(key: str) -> list[str]:
    return list(dict.fromkeys(rhyme.sound for word in candidates(key) or [word_of(key)] for rhyme in qafiyas(word)))


def shared_sound(keys: list[str]) -> str | None:
    """The qafiya that most of these words have, if at least two do."""
    counts = Counter(sound for key in keys for sound in sounds_of(key)).most_common(1)
    return next((sound for sound, count in counts if count > 1), None)


def radif_of(lines: list[list[str]]) -> list[str]:
    """The words that most of these lines end on."""
    radif: list[str] = []
    while endings := Counter(tuple(line[-len(radif) - 1 :]) for line in lines if len(line) > len(radif) + 1):
        ((ending, count),) = endings.most_common(1)
        if count < max(2, 0.6 * len(lines)):
            break
        radif = list(ending)
    return radif


def rhymes_for(typed: str) -> list[tuple[str, str]]:
    """In the script of the word asked for, commonest first."""
    key = next((word.key for word in reversed(typed_words(typed))), "")
    wanted = qafiya(word_of(key))
    usable = (word for word in lexicon().words if word.urdu and word.uses > max(1, word.with_izafat))
    found = (word for word in usable if (rhyme := qafiya(word)).sound == wanted.sound and rhyme.own != wanted.own)
    return [(spelt, "perfect") for spelt in dict.fromkeys(w.urdu if WORD.match(key) else w.everyday for w in found)]
