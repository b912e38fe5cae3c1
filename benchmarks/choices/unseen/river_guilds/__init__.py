"""River Guilds: hire townsfolk from a drifting row of barges, and shuffle them into your deck."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from playbench.kit import (
    Design,
    Event,
    Game,
    Hidden,
    Move,
    Named,
    Piece,
    Public,
    Record,
    Row,
    Seat,
    Settings,
    UpTo,
    per_seat,
    piles,
    setting,
    table,
    up_to,
)

Card = Annotated[int, Piece("box"), Named("cards", 16)]
BARGES = 5


class CardRow(Row):
    count: int = setting(..., "Copies in the supply.", 0, 10)
    cost: int = setting(..., "Coins to hire it.", 0, 99)
    coins: int = setting(0, "Coins each time it is drawn.", 0, 30)
    fame: int = setting(0, "Points each time it is drawn.", 0, 30)
    draw: int = setting(0, "More cards to draw when it is drawn.", 0, 9)
    points: int = setting(0, "Points when it is hired.", 0, 60)


class Rules(Settings):
    rounds: int = setting(16, "Turns for each player.", 4, 25)
    hand: int = setting(4, "Cards drawn each turn.", 2, 6)
    porters: int = setting(6, "Porters in a starting deck. Each gives one coin.", 4, 12)
    coins_per_point: int = setting(3, "Coins left at the end that make a point.", 1, 10)
    cards: tuple[CardRow, ...] = table("The townsfolk for hire.", 16)

    @cached_property
    def box(self) -> tuple[int, ...]:
        return piles.copies(self.cards)


class Hire(Move, text="hire from barge {barge}"):
    barge: Annotated[int, UpTo(BARGES - 1)]


class Save(Move, text="save your coins"):
    pass


class Hired(Event, text="{seat} hires the {card}."):
    seat: Seat
    card: Card


class Guild(Record):
    """A deck is drawn from blindly. Porters are all alike, so they are only counted."""

    deck: Public[list[Card]] = up_to(25)
    in_play: Public[list[Card]] = up_to(25)
    discards: Public[list[Card]] = up_to(25)
    porters_in_deck: Public[int]
    porters_discarded: Public[int]
    coins: Public[int]
    points: Public[int]


class RiverGuilds(Game[Rules]):
    moves = (Hire, Save)

    guilds: list[Guild] = per_seat()
    supply: Hidden[list[Card]] = up_to(160)
    river: Public[list[Card]] = up_to(BARGES)
    departed: Public[list[Card]] = up_to(160)

    def setup(self) -> None:
        self.supply.extend(self.settings.box)
        self.shuffler.shuffle(self.supply)
        piles.deal(self.supply, self.river, BARGES)
        for guild in self.guilds:
            guild.porters_in_deck = self.settings.porters
        self.play_hand(self.guilds[0])

    def legal_moves(self, seat: int) -> Iterator[Move]:
        for barge, card in enumerate(self.river):
            if self.settings.cards[card].cost <= self.guilds[seat].coins:
                yield Hire(barge)
        yield Save()

    def apply(self, seat: int, move: Move) -> None:
        guild = self.guilds[seat]
        match move:
            case Hire(barge):
                card = self.river.pop(barge)
                guild.coins -= self.settings.cards[card].cost
                guild.points += self.settings.cards[card].points
                guild.discards.append(card)
                self.announce(Hired(seat, card))
        if len(self.river) > 0:
            self.departed.append(self.river.pop(0))
        while len(self.river) < BARGES and len(self.supply) + len(self.departed) > 0:
            self.river.append(piles.draw(self.supply, self.departed, self.shuffler))
        self.over = self.turns + 1 == self.settings.rounds * self.seat_count
        self.end_turn()
        if not self.over:
            self.play_hand(self.guilds[self.active])

    def play_hand(self, guild: Guild) -> None:
        to_draw = self.settings.hand
        porters = 0
        while to_draw > 0:
            to_draw -= 1
            if len(guild.deck) + guild.porters_in_deck == 0:
                piles.deal(guild.discards, guild.deck, len(guild.discards))
                guild.porters_in_deck, guild.porters_discarded = guild.porters_discarded, 0
            if len(guild.deck) + guild.porters_in_deck == 0:
                break
            place = self.shuffler.below(len(guild.deck) + guild.porters_in_deck)
            if place >= len(guild.deck):
                guild.porters_in_deck -= 1
                porters += 1
            else:
                card = guild.deck.pop(place)
                guild.in_play.append(card)
                guild.coins += self.settings.cards[card].coins
                guild.points += self.settings.cards[card].fame
                to_draw += self.settings.cards[card].draw
        guild.coins += porters
        guild.porters_discarded += porters
        piles.deal(guild.in_play, guild.discards, len(guild.in_play))

    def score(self, seat: int) -> int:
        return self.guilds[seat].points + self.guilds[seat].coins // self.settings.coins_per_point


design = Design(name="river-guilds", title="River Guilds", rules=RiverGuilds, players=(2, 4), usual_players=2)
