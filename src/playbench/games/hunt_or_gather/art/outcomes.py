"""The close-up of what has just happened: dice, a tile that was shown, a marker that skipped."""

from collections.abc import Sequence

from playbench.kit import Event, counted, draw
from playbench.kit.draw import Shape, group, rect, text

from ..rules import events
from .closeup_rows import ACROSS, CloseUp
from .colours import DANGER, FAINT_INK, GOOD, INK, SHADE
from .history import glimpses
from .symbols import TRACK_NAMES

Roll = events.Attacked | events.Struck | events.Tasted


def outcomes(sheet: CloseUp) -> None:
    """They stay until the next character is chosen."""
    scene, view, turn = sheet.scene, sheet.view, sheet.scene.events_since(events.TurnBegan)
    rolls = [(number, event) for number, event in enumerate(turn) if isinstance(event, Roll)]
    is_strike_back = len(rolls) > 1 and isinstance(rolls[-1][1], events.Struck)
    for order, (number, roll) in enumerate(rolls[-2 if is_strike_back else -1 :]):
        _dice(sheet, roll, turn[number:][:4], f"roll {len(scene.events) - len(turn) + number}", 0.9 * order)
    for where, tile in glimpses(view, turn).items():
        if where != view.turn.target:
            words = f"Shown on {view.settings.grid.names[where]}: {view.settings.tile_kinds[tile].name}"
            _news(sheet, group(sheet.components.tile(tile), scale=0.68), words, "It lies face down again.")
    for skip in [event for event in turn if isinstance(event, events.Skipped)][-1:]:
        words = f"Skips {counted(skip.spaces, 'occupied space')}"
        _news(sheet, draw.seat_token(skip.seat, 0, 0, 13), words, f"on the {TRACK_NAMES[skip.track]} track")


def _strip() -> Shape:
    return rect(8, 3, ACROSS - 16, 44, 9, fill=SHADE)


def _news(sheet: CloseUp, picture: Shape, title: str, detail: str) -> None:
    sheet.add(
        50,
        _strip(),
        group(picture, x=32, y=25),
        text(title, 58, 17, 15, anchor="start", weight=900, fit=250, fill=INK),
        text(detail, 58, 36, 12.5, anchor="start", fill=FAINT_INK),
    )


def _verdict(sheet: CloseUp, roll: Roll, sequel: Sequence[Event]) -> tuple[str, bool]:
    """And whether it is good news."""
    if isinstance(roll, events.Tasted):
        return "Poisoned" if roll.is_fatal else "Survives the mushroom", not roll.is_fatal
    kinds = {type(event) for event in sequel}
    if isinstance(roll, events.Struck) or events.Mauled in kinds:
        is_good = isinstance(roll, events.Struck) and not roll.is_fatal
        verb = "Escapes" if is_good else "Killed by"
    else:
        verb, is_good = "Kills" if events.Killed in kinds else "Wounds" if roll.is_hit else "Misses", roll.is_hit
    return f"{verb} the {sheet.view.settings.tile_kinds[roll.animal].name}", is_good


def _dice(sheet: CloseUp, roll: Roll, sequel: Sequence[Event], key: str, delay: float) -> None:
    scene, settings = sheet.scene, sheet.view.settings
    role = roll.role if isinstance(roll, events.Struck) else isinstance(roll, events.Tasted)
    character = sheet.view.character(sheet.view.players[roll.seat], role)
    bonus, needed = character.guard, settings.danger.survive_on
    if isinstance(roll, events.Attacked):
        bonus, needed = settings.weapons[roll.weapon].bonus + character.aim, settings.tile_kinds[roll.animal].to_hit
    verdict, is_good = _verdict(sheet, roll, sequel)
    faces = (roll.first_die, roll.second_die, roll.roll - roll.first_die - roll.second_die)
    who = "You" if roll.seat == scene.seat else scene.names[roll.seat][:12]
    sums = f"{who} rolled {roll.roll}{f' {bonus:+d}' * bool(bonus)}, needing {needed}"
    words = group(
        draw.seat_token(roll.seat, 8, -8, 9),
        text(verdict, 21, -8, 15, anchor="start", weight=900, fit=158, fill=GOOD if is_good else DANGER),
        text(sums, 0, 11, 12.5, anchor="start", fit=196, fill=FAINT_INK),
    )
    sheet.add(
        50,
        _strip(),
        *(
            draw.piece(f"{key} {n}", 30 + 38 * n, 25, draw.die(face, 32), enters="roll", delay=delay + n / 12)
            for n, face in enumerate(faces)
        ),
        draw.piece(key, 132, 25, words, enters="pop", delay=delay + 0.6),
    )
