import re
import unicodedata

import pytest
from hypothesis import given, strategies

from poetry_engine import api

LINE = "محبت میں یہ دل کہاں سنتا ہے"


def roman(typed, style="everyday"):
    return "\n".join(api.romanize(typed, style).lines)


def test_both_spellings():
    assert roman(LINE) == "mohabbat mein ye dil kahan sunta hai"
    assert roman(LINE, "scholarly") == "mohabbat meñ ye dil kahāñ suntā hai"


def test_layout_punctuation_digits_and_latin_stay_in_place():
    assert roman("  1. دل، Café 25² …\tرات؟\r\n\r\n(ہم) ۳۔") == "  1. dil, Café 25² …\traat?\n\n(hum) ۳."


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("محبت ميں يه دل كهاں سنتا هے", LINE),
        ("\ufeff\u200fمحبّت\u00a0میں یہ دِل کہـــاں سُنتا ہے", LINE),
        ("مجہے پہول دیکهنا تہا", "مجھے پھول دیکھنا تھا"),
        (unicodedata.normalize("NFD", "کوئی آئے گا"), "کوئی آئے گا"),
        ("کوی\u0654ی آیا", "کوئی آیا"),
        ("ﷲ کا نام", "اللہ کا نام"),
        ("ہم\u200cسفر ہے", "ہم سفر ہے"),
    ],
)
def test_typed_text_gives_what_clean_text_does(typed, clean):
    assert roman(typed) == roman(clean)


def test_a_written_izafat_and_a_pen_name_are_honoured():
    assert roman("رنگِ دل") == "rang-e-dil"
    assert roman("میرؔ کا دل").startswith("'mir' ")


def test_a_very_long_line_keeps_every_word():
    assert re.split("-e-|[- ]", roman("دل رات " * 500).strip()).count("dil") == 500


@given(strategies.lists(strategies.text("ابدلمنویہےھئںء\u0650\u0614", min_size=1, max_size=30), min_size=1, max_size=5))
def test_no_word_is_dropped_or_left_in_urdu(words):
    spelt = roman(" 7 ".join("ب" + word for word in words)).split(" 7 ")
    assert len(spelt) == len(words) and all(re.fullmatch(r"[^\u0600-\u06ff]+", word) for word in spelt)
