"""The close-up of what is being decided: opening cards, the turn so far, or a find and its odds."""

from playbench.kit import HIDDEN, NOBODY, NOTHING, Area, Panel, Scene, counted, draw, per_cent
from playbench.kit.draw import badge, group, icon, rect, text

from ..rules import moves
from ..rules.state import Phase, Table
from ..rules.tables import Role, Track
from . import deals, outcomes, wording
from .closeup_rows import ACROSS, CloseUp, heading
from .colours import DANGER, FAINT_INK, GOOD, INK, IVORY, PANELS, ROLE_COLOURS
from .components import Components, pawn, tile_outline
from .history import glimpses
from .odds import odds_of_attack
from .symbols import ROLE_ICONS, TRACK_NAMES, icon_for


def panel(scene: Scene[Table], components: Components) -> Panel:
    sheet = CloseUp(scene, components)
    match scene.view.phase:
        case _ if scene.view.over:
            sheet.heading("The game is over")
        case Phase.OPENING:
            _opening(sheet)
        case Phase.OFFERING | Phase.ANSWERING:
            deals.offer(sheet)
        case Phase.LOOKING:
            _find(sheet)
        case Phase.DISCARDING if scene.moves:
            deals.discarding(sheet)
        case Phase.PAYING if scene.moves:
            deals.payment(sheet)
        case _:
            _turn(sheet)
            deals.sales_and_handovers(sheet)
    outcomes.outcomes(sheet)
    return PANELS.column(Area.FOCUS, "The turn in close-up", ACROSS, sheet.blocks)


def _opening(sheet: CloseUp) -> None:
    scene, settings = sheet.scene, sheet.view.settings
    if scene.seat == NOBODY:
        sheet.heading("Everyone is choosing cards in secret")
        return
    player = sheet.view.players[scene.seat]
    sheet.heading(wording.prediction_prize(settings))
    for track in Track:
        x, is_passed_over = 10 + 153 * track, player.opening_prediction not in (NOTHING, track)
        card = group(
            rect(x, 2, 147, 44, 9, fill=ROLE_COLOURS[track]),
            icon(ROLE_ICONS[track], x + 28, 24, 30, "#fff"),
            text(TRACK_NAMES[track], x + 54, 24, 19, anchor="start", weight=900, fill="#fff"),
            opacity=0.2 if is_passed_over else 1,
        )
        sheet.add(52 * track, card, scene.target(rect(x, 2, 147, 44, 9), moves.Predict(track)))
    if player.drawn:
        sheet.heading(f"Then keep {settings.equipment.kept} of these cards")
    items, kept = [], badge("kept", 0, 32, 14, INK)
    for position, drawn in enumerate(player.drawn):
        is_kept = player.drawn[: position + 1].count(drawn) <= player.opening_cards.count(drawn)
        items.append(sheet.card(drawn).marked(kept) if is_kept else sheet.card(drawn, moves.Keep(drawn)))
    sheet.row(items)


def _turn(sheet: CloseUp) -> None:
    scene, view, turn = sheet.scene, sheet.view, sheet.view.turn
    whose = "Your" if scene.seat == view.active else f"{scene.names[view.active]}'s"
    if view.phase in (Phase.CHOOSING, Phase.DISCARDING):
        sheet.add(44, draw.seat_token(view.active, 28, 22, 16), heading(f"{whose} turn", 54, 22, 250))
        return
    has_moved = view.phase == Phase.ROAMING and turn.half_steps and not turn.may_move
    steps = "has moved" if has_moved else f"{wording.steps(turn.half_steps)} left"
    counts = (("footsteps", steps, 56), ("magnifying-glass", f"{counted(turn.looks, 'look')} left", 180))
    sheet.add(
        46,
        group(pawn(view.active, turn.role), x=28, y=22, scale=0.9),
        heading(f"{whose} {Role(turn.role).name.lower()}" + " may take a second tile" * bool(turn.taken), 56, 12, 270),
        *(icon(name, x + 8, 33, 17, INK) for name, _, x in counts),
        *(text(words, x + 21, 33, 13.5, anchor="start", fill=INK) for _, words, x in counts),
    )


def _find(sheet: CloseUp) -> None:
    scene, view = sheet.scene, sheet.view
    space = view.spaces[view.turn.target]
    tile = glimpses(view, scene.latest).get(view.turn.target, space.tile)
    if tile == HIDDEN:
        title, lines = f"{scene.names[view.active]} is looking", ["Only they can see this tile."]
    else:
        kind = view.settings.tile_kinds[tile]
        title = kind.name.capitalize() + ", deadly" * kind.deadly + ", poisonous" * kind.poisonous
        lines = [f"Hit on {kind.to_hit}+ · life {kind.life - space.wounds} of {kind.life}"] * kind.is_animal
        lines.append(wording.sells_for(view, tile))
        lines += ["Keep it, to leave later as a trap"] * (kind.poisonous and view.settings.gathering.swapping)
    key = f"find {view.turn.target} {view.turns} {view.turn.looks}"
    sheet.add(
        80,
        draw.piece(key, 46, 40, group(sheet.components.tile(tile), scale=1.3), enters="flip"),
        scene.target(tile_outline(46, 40, 1.3), moves.Collect()),
        text(title, 92, 18, 17, anchor="start", weight=900, fit=220, fill=INK),
        *(text(line, 92, 41 + 18 * n, 13, anchor="start", fit=236, fill=FAINT_INK) for n, line in enumerate(lines)),
    )
    for attack in scene.moves_of(moves.Attack):
        _weapon(sheet, attack)
    if swaps := [sheet.tile(move.tile, move) for move in scene.moves_of(moves.Swap)]:
        sheet.heading(f"Or {'secretly ' * view.settings.is_swap_secret}swap it for one of yours")
        sheet.row(swaps, 1)


def _weapon(sheet: CloseUp, move: moves.Attack) -> None:
    row = sheet.view.settings.weapons[move.weapon]
    hit, kill, death = odds_of_attack(sheet.view, move.weapon)
    sheet.add(
        46,
        rect(8, 2, ACROSS - 16, 41, 9, fill=IVORY),
        icon(icon_for(row.name, "stone-axe"), 30, 22, 28, ROLE_COLOURS[Role.HUNTER]),
        text(row.name.capitalize(), 52, 14, 14, anchor="start", weight=900, fit=110, fill=INK),
        text(
            f"hits {per_cent(hit)} for {sheet.view.actor.damage_with(row)}", 52, 31, 12, anchor="start", fill=FAINT_INK
        ),
        text(per_cent(kill), 205, 16, 19, weight=900, fill=GOOD if kill else FAINT_INK),
        text(per_cent(death), 274, 16, 19, weight=900, fill=DANGER if death else FAINT_INK),
        group(text("to kill", 205, 33, 11.5), text("you die", 274, 33, 11.5), fill=FAINT_INK),
        sheet.scene.target(rect(8, 2, ACROSS - 16, 41, 9), move),
    )
