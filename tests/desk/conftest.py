import pytest

POEMS = {
    "pentameter": [
        "The winter sun has left the empty town,",
        "And all the shops are closing for the night.",
        "I watch the heavy snow come drifting down",
        "And turn the dirty pavements into white.",
    ],
    "ballad": [
        "I left my home one summer day",
        "To see the open sea;",
        "The road was long, the sky was grey,",
        "And no one came with me.",
    ],
    "trochaic": [
        "Softly now the rain is falling",
        "On the garden and the lane;",
        "Far away a bird is calling",
        "Over fields of golden grain.",
    ],
    "limerick": [
        "A heron who stood in a pond",
        "Was of goldfish exceedingly fond.",
        "He waited all day",
        "Till they wandered his way,",
    ],
    "ghazal": [
        "دل کو تیرا خیال رہتا ہے",
        "رات بھر یہ سوال رہتا ہے",
        "ہم نے دیکھا ہے شام کا منظر",
        "آسماں پر ہلال رہتا ہے",
    ],
    "roman": [
        "dil ko tera khayal rahta hai",
        "raat bhar ye sawal rahta hai",
        "hum ne dekha hai shaam ka manzar",
        "aasmaan par malal rahta hai",
    ],
    "qasida": [
        "سألت نجوم الليل أين المنازل",
        "فقالت وراء البحر تمضي القوافل",
        "أسير على درب الهوى متعثرا",
        "وقلبي بما ألقى من الشوق ذاهل",
    ],
}
POEMS["bayts"] = [" *** ".join(POEMS["qasida"][i : i + 2]) for i in (0, 2)]


@pytest.fixture
def poems():
    return {name: list(lines) for name, lines in POEMS.items()}
