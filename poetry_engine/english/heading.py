"""The plain text that tells a language model a limerick comes next."""

# Shown to a model before it writes, for the manner: a little story, plainly told and punctuated.
# Their subjects leak into what it writes, so the sets take turns.
_EXAMPLES = (
    {
        "a baker": "A baker who lived by the bay / Was too sleepy to work through the day, / "
        "So he baked in the night / By the moon's yellow light, / And by dawn he had finished a tray.",
        "": "When Martha discovered a mouse / Had been nibbling the sleeve of her blouse, / She brought home a cat, / "
        "But the creature just sat, / And now both of them live in her house.",
        "winter": "I went for a walk in the snow / When the weather was twenty below. / My fingers turned blue, / "
        "And my ears did so too, / And I lost all the sense in my toe.",
    },
    {
        "the rain": "My uncle went out in the rain, / For he needed to hurry to Maine. / He ran down the street / "
        "Till he blistered his feet, / But he still didn't get to the train.",
        "a goat": "There once was a goat who could sing, / And she hoped to perform for the king. / "
        "When she opened her throat / And let out the first note, / He declared it a horrible thing.",
        "": "A gardener planted a pea, / And it grew to the size of a tree. / He climbed to the top / "
        "To examine his crop, / And from there he could gaze at the sea.",
    },
    {
        "": "A juggler was showing his skill / With some eggs at the top of a hill. / A bee stung his nose, / "
        "They fell on his clothes, / And the laundry presented the bill.",
        "a clock": "I purchased a secondhand clock / That would tick but refused to go tock. / I opened the case / "
        "And looked under the face, / Where I found the remains of a sock.",
        "school": "A girl who was late for her class / Took a shortcut through mud and wet grass. / "
        'Her teacher said, "Jean, / You are hardly quite clean, / But I think that I might let it pass."',
    },
)


def heading(topic: str = "") -> str:
    return f"A limerick about {topic}:\n" if topic else "A limerick:\n"


PRIMERS = ["".join(heading(t) + poem.replace(" / ", "\n") + "\n\n" for t, poem in poems.items()) for poems in _EXAMPLES]
