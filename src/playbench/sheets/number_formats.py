"""A number as a spreadsheet shows it, for the formats that a card might have: $2, +1, 007, 0.33, 25%."""

import re
from decimal import ROUND_HALF_UP, Context
from typing import Final

# Quoted text, an escaped letter, a [colour] or [$currency], padding, the digits, or any other letter.
_PART: Final = re.compile(r'"[^"]*"|\\.|\[[^]]*]|[_*].|(?i:general)|\.?[0#?][0#?,.]*|.')
_DIGITS: Final = re.compile(r"(?i:general)|\.?[0#?][0#?,.]*")
_ROUNDING: Final = Context(prec=400, rounding=ROUND_HALF_UP)


def formatted(value: float, code: str) -> str:
    """A fraction, an exponent or a condition in the format gives the plain number."""
    plain = f"{value:.15g}"
    if code == "General" or "[<" in code or "[>" in code or "[=" in code:
        return plain
    sections: list[list[str]] = [[]]
    for part in _PART.findall(code):
        if part == ";":
            sections.append([])
        else:
            sections[-1].append(part)
    wanted = 1 if value < 0 else 2 if value == 0 else 0
    parts, sign = (sections[wanted], "") if wanted < len(sections) else (sections[0], "-" * (value < 0))
    if "@" in parts or sum(bool(_DIGITS.fullmatch(part)) for part in parts) > 1:
        return plain
    size = abs(value) * 100 ** ("%" in parts)
    shown = "".join(_digits(size, part) if _DIGITS.fullmatch(part) else _literal(part) for part in parts)
    return sign + shown.strip()


def _digits(size: float, pattern: str) -> str:
    if pattern.isalpha():
        return f"{size:.15g}"
    whole, _, decimals = pattern.partition(".")
    rounded = _ROUNDING.quantize(_ROUNDING.create_decimal(f"{size:.15g}"), _ROUNDING.scaleb(1, -len(decimals)))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    before, after = before.lstrip("0").zfill(whole.count("0")), after.rstrip("0").ljust(decimals.count("0"), "0")
    return f"{before}.{after}" if after else before


def _literal(part: str) -> str:
    if part.startswith("[$"):
        return part[2:-1].partition("-")[0]
    return {'"': part[1:-1], "\\": part[1:], "[": "", "_": "", "*": ""}.get(part[0], part)
