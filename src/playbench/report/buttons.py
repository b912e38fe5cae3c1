"""Messages name the commands' options. These are the same messages for someone who has only the workbench."""

import re
from typing import Final

_PHRASES: Final = {
    "run `tune` with `--target win-rate=50%`": "choose Tune, and aim at the players' chance of winning",
    "add --bots learned": 'choose learned as the "Bots", under More options',
    "Four times the --games": 'Four times as many "Games"',
    "`tune` takes more": "Tune takes more",
    "Name a font that has it with --font": "The fonts here do not have it",
    "Start from `rules GAME --export FILE.xlsx`": "Start from Download the workbook",
    "Save it as UTF-8, or add the option that reads right:": "Save it as an Excel workbook, or as CSV in UTF-8.",
    "If that is wrong, add --encoding": "If that is wrong, save it as an Excel workbook",
}
_FIELDS: Final = {
    "--vary": "Settings that may move", "--target": "Targets", "--metric": "More metrics", "--only": "Only these",
    "--coin": "Coins", "--dice": "Dice", "--back-offset": "Move the backs", "--games": "Games", "--size": "Size",
    "--effort": "Training", "--trials": "Versions to try", "--seed": "Seed", "--bots": "Bots",
}  # fmt: skip


def with_buttons(message: str) -> str:
    if "--" not in message and "`" not in message:
        return message
    for phrase, instead in _PHRASES.items():
        message = message.replace(phrase, instead)
    message = re.sub(r"\n +--encoding .*", "", message)
    return re.sub(r"--[a-z-]+", lambda flag: f'"{_FIELDS[flag[0]]}"' if flag[0] in _FIELDS else flag[0], message)
