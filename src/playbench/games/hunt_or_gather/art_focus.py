"""The close-up of what is being decided: opening cards, a find and its odds, dice, a sale or an offer."""

from collections.abc import Sequence
from typing import Final

from playbench.games.hunt_or_gather import events, moves
from playbench.games.hunt_or_gather.art_board import this_turn
from playbench.games.hunt_or_gather.art_components import (
    DANGER,
    FAINT_INK,
    INK,
    ROLE_COLOURS,
    ROLE_ICONS,
    SHADE,
    TRACK_NAMES,
    Components,
    card_outline,
    heading,
    icon,
    icon_for,
    pawn,
    sheet,
    tile_outline,
)
from playbench.games.hunt_or_gather.art_odds import odds_of_attack, per_cent
from playbench.games.hunt_or_gather.state import Bundle, Phase, Table
from playbench.games.hunt_or_gather.tables import HIDE, MEAT, Role, Track
from playbench.kit import HIDDEN, NOBODY, NOTHING, Area, Move, Panel, Scene, counted, draw
from playbench.kit.draw import Shape, group, rect, text

_ACROSS: Final = 320
_GOOD: Final = ROLE_COLOURS[Role.GATHERER]

Thing = tuple[Shape, Shape, Move | None]
"""A picture and its outline, both about the origin, and the move that a touch makes."""


class Focus:
    """Sections are added from the top down."""

    def __init__(self, scene: Scene[Table], components: Components) -> None:
        self._scene, self._view, self._components = scene, scene.view, components
        self._shapes: list[Shape] = []
        self._y = 6.0

    def panel(self) -> Panel:
        view = self._view
        if view.phase == Phase.OPENING:
            self._opening()
        elif view.phase in (Phase.OFFERING, Phase.ANSWERING):
            self._offer()
        elif view.phase == Phase.LOOKING:
            self._find()
        elif view.phase == Phase.DISCARDING and self._scene.moves:
            self._heading("Too many cards: discard one")
            self._row([self._card(card, moves.Discard(card)) for card in view.players[self._scene.seat].hand.cards], 92)
        elif not view.over:
            self._turn()
            self._selling()
        self._dice()
        if not self._shapes:
            self._heading("The game is over")
        down = self._y + 6
        return Panel(Area.FOCUS, "The turn in close-up", _ACROSS, down, group(sheet(_ACROSS, down), *self._shapes))

    def _add(self, down: float, *shapes: Shape) -> None:
        self._shapes.append(group(*shapes, y=self._y))
        self._y += down

    def _heading(self, words: str) -> None:
        self._add(24, heading(words, 12, 12, _ACROSS - 24))

    def _card(self, card: int, move: Move | None = None) -> Thing:
        return self._components.card(card), card_outline(0, 0), move

    def _tile(self, tile: int, move: Move | None = None) -> Thing:
        return self._components.tile(tile), tile_outline(0, 0), move

    def _row(self, things: Sequence[Thing], tallest: float, scale: float = 0.88, per_row: int = 5) -> None:
        step, down = (_ACROSS - 12) / per_row, tallest * scale + 6
        for start in range(0, len(things), per_row):
            self._add(
                down,
                *(
                    group(
                        shape,
                        self._scene.target(outline, move) if move else Shape(),
                        x=6 + step * (n + 0.5),
                        y=down / 2,
                        scale=scale,
                    )
                    for n, (shape, outline, move) in enumerate(things[start : start + per_row])
                ),
            )

    def _opening(self) -> None:
        scene, settings = self._scene, self._view.settings
        if scene.seat == NOBODY:
            self._heading("Everyone is choosing cards in secret")
            return
        player = self._view.players[scene.seat]
        self._heading(f"Predict the highest track, for {settings.ending.prediction_bonus} points")
        for track in Track:
            x, is_passed_over = 10 + 153 * track, player.opening_prediction not in (NOTHING, track)
            card = group(
                rect(x, 2, 147, 44, 9, fill=ROLE_COLOURS[track]),
                icon(ROLE_ICONS[track], x + 28, 24, 30, "#fff"),
                text(TRACK_NAMES[track], x + 54, 24, 19, anchor="start", weight=900, fill="#fff"),
                opacity=0.2 if is_passed_over else 1,
            )
            self._add(52 * track, card, scene.target(rect(x, 2, 147, 44, 9), moves.Predict(track)))
        if player.drawn:
            self._heading(f"Then keep {settings.equipment.kept} of these cards")
        things: list[Thing] = []
        for position, card_drawn in enumerate(player.drawn):
            is_kept = player.drawn[: position + 1].count(card_drawn) <= player.opening_cards.count(card_drawn)
            shape, outline, move = self._card(card_drawn, moves.Keep(card_drawn))
            kept = group(shape, rect(-28, 22, 56, 21, 10, fill=INK), text("kept", 0, 32, 14, fill="#fff"))
            things.append((kept, outline, None) if is_kept else (shape, outline, move))
        self._row(things, 92)

    def _turn(self) -> None:
        scene, view = self._scene, self._view
        whose = "Your" if scene.seat == view.active else f"{scene.names[view.active]}'s"
        if view.phase in (Phase.CHOOSING, Phase.DISCARDING):
            self._add(44, draw.seat_token(view.active, 28, 22, 16), heading(f"{whose} turn", 54, 22, 250))
            return
        steps, looks = (
            f"{counted(n, unit)} left" for n, unit in ((view.turn.half_steps // 2, "step"), (view.turn.looks, "look"))
        )
        if view.phase == Phase.ROAMING and view.turn.half_steps and not view.turn.may_move:
            steps = "has moved"
        counts = (("footsteps", steps, 56), ("magnifying-glass", looks, 176))
        self._add(
            46,
            group(pawn(view.active, view.turn.role), x=28, y=22, scale=0.9),
            heading(f"{whose} {Role(view.turn.role).name.lower()}", 56, 12, 250),
            *(icon(name, x + 8, 33, 17, INK) for name, _, x in counts),
            *(text(words, x + 21, 33, 13.5, anchor="start", fill=INK) for _, words, x in counts),
        )

    def _selling(self) -> None:
        player = self._view.player
        if any(isinstance(move, moves.SellPlant) for move in self._scene.moves):
            self._heading("Touch a tile to sell it")
            self._row([self._priced(tile) for tile in player.plants], 60, 1)
        elif self._scene.allows(moves.SellAnimals()):
            self._heading("Your animals are all sold together")
            self._row([self._tile(tile, moves.SellAnimals()) for tile in player.animals], 52, 1)

    def _priced(self, tile: int) -> Thing:
        kind = self._view.settings.tile_kinds[tile]
        earned = text(f"+{kind.units * self._view.market.price_of(kind.plant)}", 17, -21, 12, weight=900, fill="#fff")
        face, outline, move = self._tile(tile, moves.SellPlant(tile))
        return group(face, draw.circle(17, -21, 12, fill=_GOOD), earned), outline, move

    def _find(self) -> None:
        scene, view = self._scene, self._view
        space = view.spaces[view.turn.target]
        if space.tile == HIDDEN:
            title, lines = f"{scene.names[view.active]} is looking", ["Only they can see this tile."]
        else:
            kind, price = view.settings.tile_kinds[space.tile], view.market.price_of
            title = kind.name.capitalize() + ", deadly" * kind.deadly
            if kind.is_animal:
                worth = kind.meat * price(MEAT) + kind.hide * price(HIDE)
                lines = [
                    f"Hit on {kind.to_hit}+ · life {kind.life - space.wounds} of {kind.life}",
                    f"{kind.meat} meat, {kind.hide} hide: sells for {worth} now",
                ]
            else:
                lines = [f"Sells for {kind.units * price(kind.plant)} now"]
        self._add(
            80,
            draw.piece(
                f"find {view.turn.target} {view.turns} {view.turn.looks}",
                46,
                40,
                group(self._components.tile(space.tile), scale=1.3),
                enters="flip",
            ),
            scene.target(tile_outline(46, 40, 1.3), moves.Collect()),
            text(title, 92, 18, 17, anchor="start", weight=900, fit=220, fill=INK),
            *(text(line, 92, 41 + 18 * n, 13, anchor="start", fit=230, fill=FAINT_INK) for n, line in enumerate(lines)),
        )
        for move in scene.moves:
            if isinstance(move, moves.Attack):
                self._weapon(move)
        if swaps := [self._tile(move.tile, move) for move in scene.moves if isinstance(move, moves.Swap)]:
            self._heading("Or secretly swap it for one of yours")
            self._row(swaps, 52, 1)

    def _weapon(self, move: moves.Attack) -> None:
        row = self._view.settings.weapons[move.weapon]
        hit, kill, death = odds_of_attack(self._view, move.weapon)
        detail = f"hits {per_cent(hit)} for {row.damage}"
        self._add(
            46,
            rect(8, 2, _ACROSS - 16, 41, 9, fill="#fffaf0"),
            icon(icon_for(row.name, "stone-axe"), 30, 22, 28, ROLE_COLOURS[Role.HUNTER]),
            text(row.name.capitalize(), 52, 14, 14, anchor="start", weight=900, fit=110, fill=INK),
            text(detail, 52, 31, 12, anchor="start", fill=FAINT_INK),
            text(per_cent(kill), 205, 16, 19, weight=900, fill=_GOOD if kill else FAINT_INK),
            text(per_cent(death), 274, 16, 19, weight=900, fill=DANGER if death else FAINT_INK),
            group(text("to kill", 205, 33, 11.5), text("you die", 274, 33, 11.5), fill=FAINT_INK),
            self._scene.target(rect(8, 2, _ACROSS - 16, 41, 9), move),
        )

    def _dice(self) -> None:
        """The last attack and any strike, until the next character is chosen."""
        settings, turn = self._view.settings, this_turn(self._scene)
        rolls = [(n, e) for n, e in enumerate(turn) if isinstance(e, events.Attacked | events.Struck)]
        latest = [(n, e) for n, e in rolls[-2:] if n == rolls[-1][0] or isinstance(rolls[-1][1], events.Struck)]
        for order, (number, roll) in enumerate(latest):
            animal = settings.tile_kinds[roll.animal]
            if isinstance(roll, events.Attacked):
                bonus, is_good = settings.weapons[roll.weapon].bonus, roll.is_hit
                is_kill = any(isinstance(event, events.Killed) for event in turn[number:][:4])
                verb = "Kills" if is_kill else "Wounds" if roll.is_hit else "Misses"
                verdict, needed = f"{verb} the {animal.name}", animal.to_hit
            else:
                bonus, is_good, needed = 0, not roll.is_fatal, settings.danger.survive_on
                verdict = f"{'Killed by' if roll.is_fatal else 'Escapes'} the {animal.name}"
            faces = (roll.first_die, roll.second_die, roll.roll - roll.first_die - roll.second_die)
            key, delay = f"roll {len(self._scene.events) - len(turn) + number}", 0.9 * order
            who = "You" if roll.seat == self._scene.seat else self._scene.names[roll.seat][:12]
            sums = f"{who} rolled {roll.roll}{f' {bonus:+d}' * bool(bonus)}, needing {needed}"
            words = group(
                draw.seat_token(roll.seat, 8, -8, 9),
                text(verdict, 21, -8, 15, anchor="start", weight=900, fit=158, fill=_GOOD if is_good else DANGER),
                text(sums, 0, 11, 12.5, anchor="start", fit=196, fill=FAINT_INK),
            )
            self._add(
                50,
                rect(8, 3, _ACROSS - 16, 44, 9, fill=SHADE),
                *(
                    draw.piece(f"{key} {n}", 30 + 38 * n, 25, draw.die(face, 32), enters="roll", delay=delay + n / 12)
                    for n, face in enumerate(faces)
                ),
                draw.piece(key, 132, 25, words, enters="pop", delay=delay + 0.6),
            )

    def _offer(self) -> None:
        scene, view = self._scene, self._view
        offer, options = view.offer, dict[bool, list[Thing]]({True: [], False: []})
        for move in scene.moves:
            match move:
                case moves.OfferCard(card) | moves.AskForCard(card):
                    options[isinstance(move, moves.OfferCard)].append(self._card(card, move))
                case moves.OfferTile(tile) | moves.AskForAnimal(tile):
                    options[isinstance(move, moves.OfferTile)].append(self._tile(tile, move))
                case moves.AskForPlant(plant):
                    options[False].append(self._plant(plant, move))
        for seat, bundle, is_given in ((view.active, offer.given, True), (offer.partner, offer.asked, False)):
            who = "You give" if seat == scene.seat else f"{scene.names[seat]} gives"
            self._heading(who + (":" if bundle.size() else " nothing"))
            self._row(self._things_in(bundle), 92 if bundle.cards else 52)
            if options[is_given]:
                self._add(18, text("Touch to add, or Undo to take out:", 12, 9, 12.5, anchor="start", fill=FAINT_INK))
                self._row(
                    options[is_given],
                    92
                    if any(isinstance(move, moves.OfferCard | moves.AskForCard) for _, _, move in options[is_given])
                    else 52,
                )

    def _plant(self, plant: int, move: Move | None = None) -> Thing:
        name = self._view.settings.goods[plant]
        return draw.titled(f"A tile of {name}", self._components.good_token(plant)), draw.circle(0, 0, 26), move

    def _things_in(self, bundle: Bundle) -> list[Thing]:
        return [*map(self._card, bundle.cards), *map(self._tile, bundle.tiles), *map(self._plant, bundle.plants)]
