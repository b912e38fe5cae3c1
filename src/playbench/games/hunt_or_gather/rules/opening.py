"""Set-up, and the secret choices that all make before the first turn."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move, up_to

from . import carrying, ending, market, shop
from .events import Cast, Drew, Kept, Ready
from .moves import Keep, Predict
from .state import Phase, Space, Table
from .tables import MOST_CHARACTERS, Role, Track


def lay_out(game: Table) -> None:
    settings = game.settings
    game.stack.extend(settings.all_tiles)
    game.deck.extend(settings.all_cards)
    game.market.order.extend(settings.market_goods)
    for pile in (game.stack, game.deck, game.market.order):
        game.shuffler.shuffle(pile)
    game.forgetting.seed(game.shuffler.a, game.shuffler.b, 0)
    if settings.with_characters:
        for role in Role:
            deal_characters(game, role)
    ending.start_round_track(game)
    market.announce_prices(game)
    for _ in settings.grid.neighbours:
        game.spaces.append(Space())
    for seat, player in enumerate(game.players):
        player.pawns[Role.HUNTER] = player.pawns[Role.GATHERER] = settings.village
        ahead = settings.head_starts[game.seat_count][seat]
        player.tracks[Track.HUNT], player.tracks[Track.GATHER] = (ahead + 1) // 2, ahead // 2
        for role in Role:
            player.tracks[role] += game.character(player, role).start
        for _ in game.spaces:
            player.memory.append(NOTHING)
        for _ in range(settings.equipment.drawn):
            player.drawn.append(game.deck.pop())
            game.tell(seat, Drew(seat, player.drawn[-1]))
        carrying.repack(game, player)


def deal_characters(game: Table, role: Role) -> None:
    """No two players have the same one until all have been dealt."""
    left: list[int] = up_to(MOST_CHARACTERS)
    for seat, player in enumerate(game.players):
        if not left:
            for number in range(1, len(game.settings.cast)):
                if game.settings.cast[number].role == role:
                    left.append(number)
            game.shuffler.shuffle(left)
        player.cast[role] = left.pop()
        game.announce(Cast(seat, role, player.cast[role]))


def choices(game: Table, seat: int) -> Iterator[Move]:
    player = game.players[seat]
    if player.opening_prediction == NOTHING:
        for track in Track:
            yield Predict(track)
        return
    for card in carrying.distinct(player.drawn):
        if player.opening_cards.count(card) < player.drawn.count(card):
            yield Keep(card)


def predict(game: Table, seat: int, track: Track) -> None:
    game.players[seat].opening_prediction = track
    commit_when_done(game, seat)


def keep(game: Table, seat: int, card: int) -> None:
    game.players[seat].opening_cards.append(card)
    commit_when_done(game, seat)


def commit_when_done(game: Table, seat: int) -> None:
    if len(game.players[seat].opening_cards) == game.settings.equipment.kept:
        game.players[seat].is_ready = True
        game.announce(Ready(seat))
        if all(player.is_ready for player in game.players):
            show_cards(game)


def show_cards(game: Table) -> None:
    for seat, player in enumerate(game.players):
        player.prediction = Track(player.opening_prediction)
        for card in player.opening_cards:
            player.drawn.remove(card)
            player.hand.add(card)
            game.announce(Kept(seat, card))
        while player.drawn:
            game.deck.insert(0, player.drawn.pop())
        player.opening_prediction = NOTHING
        player.opening_cards.clear()
        player.is_ready = False
        carrying.repack(game, player)
    shop.refill_row(game)
    carrying.go_on_or_discard(game, Phase.CHOOSING)


def grant_card(game: Table, seat: int, card: int) -> None:
    """It comes from the bottom of the deck, so the rest of the game is dealt as it would have been."""
    if card in game.deck:
        game.deck.remove(card)
        game.players[seat].hand.add(card)
        carrying.repack(game, game.players[seat])
