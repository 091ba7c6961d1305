import pytest

from poetry_engine import detect


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("Twas a slithy and mimsy old tove", "en"),
        ("bar", "en"),
        ("main to tum se hi pyar karta hoon", "ur"),
        ("nazar", "ur"),
        ("محبت", "ur"),
        ("دل ميں غم هے", "ur"),
        ("قمر", "ar"),
        ("کتبت إلیک من بلد بعید", "ar"),
    ],
)
def test_language(typed, language):
    assert detect.language(typed) == language
