"""Lists as they are typed on the command line."""


def split_outside_brackets(text: str) -> list[str]:
    """At each comma that is not inside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter == "[") - (letter == "]"))
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]
