"""The plain text that tells a language model a limerick comes next."""


def heading(topic: str = "") -> str:
    return f"A limerick about {topic}:\n" if topic else "A limerick:\n"
