"""Clearing as the rulebook tells it, over plain numbers. It shares no code with the game."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Trader:
    credits: int
    room: Counter
    """By planet."""
    cargo: Counter
    """By planet and good."""
    specials: Counter
    """By planet and the special's name."""


@dataclass(eq=False)
class Wish:
    owner: Trader
    is_sale: bool
    planet: int
    good: int
    price: int
    crossed: int = 0
    served: int = 0
    smuggled: int = field(default=0, repr=False)

    @property
    def where(self):
        return self.planet, self.good

    def special(self, name):
        return self.owner.specials[self.planet, name]

    def can(self, price):
        if self.is_sale:
            return self.owner.cargo[self.where] > 0
        return self.owner.room[self.planet] > 0 and self.owner.credits >= price

    def trade(self, price):
        gained = -1 if self.is_sale else 1
        self.owner.cargo[self.where] += gained
        self.owner.room[self.planet] -= gained
        self.owner.credits -= gained * price


def _in_turns(wishes, step):
    """Give each a turn, again and again, until none does anything."""
    while sum(step(wish) for wish in wishes):
        pass


def clear(wishes, prices, amounts):
    """`wishes` come poorest first. The planets' `prices` and `amounts` are by (is_sale, planet, good)."""
    sales, purchases = [wish for wish in wishes if wish.is_sale], [wish for wish in wishes if not wish.is_sale]

    def cross(sale):
        bids = [bid for bid in purchases if bid.where == sale.where and bid.price >= sale.price and bid.can(sale.price)]
        if not bids or not sale.can(sale.price):
            return False
        for wish in (sale, min(bids, key=lambda bid: (-bid.price, bid.crossed))):
            wish.trade(sale.price)
            wish.crossed += 1
        return True

    def serve(wish):
        line = (wish.is_sale, *wish.where)
        if line not in prices or not wish.can(wish.price):
            return False
        if wish.price > prices[line] if wish.is_sale else wish.price < prices[line]:
            return False
        if amounts[line]:
            amounts[line] -= 1
        elif wish.is_sale and wish.smuggled < wish.special("SMUGGLING"):
            wish.smuggled += 1
        else:
            return False
        wish.trade(wish.price + wish.is_sale * wish.special("PREMIUM"))
        wish.served += 1
        return True

    def rank(wish):
        return not wish.is_sale, wish.price if wish.is_sale else -wish.price, not wish.special("PRIORITY")

    for ask in sorted({sale.price for sale in sales}):
        _in_turns([sale for sale in sales if sale.price == ask], cross)
    for level in sorted(set(map(rank, wishes))):
        _in_turns([wish for wish in wishes if rank(wish) == level], serve)
