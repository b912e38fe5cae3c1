"""The words on the cards. The rulebook and the art read them as `settings.special_texts` and `settings.news_texts`."""

from playbench.kit import counted

from .tables import Effect, NewsCard, ShipCard, Special


def special_text(ship: ShipCard) -> str:
    """Empty for a ship with no special."""
    credits = counted(ship.strength, "credit")
    return {
        Special.NONE: "",
        Special.EXTRA_ORDERS: f"You may set {counted(ship.strength, 'more order')} at its planet.",
        Special.PRIORITY: "Its planet serves you in full before rivals at the same price.",
        Special.PREMIUM: f"Its planet pays you {credits} extra for each unit.",
        Special.SMUGGLING: f"Each sale to its planet may go {counted(ship.strength, 'unit')} beyond the demand.",
        Special.MINING: f"Mines {ship.strength} {ship.cargo} when it ends the Move step in deep space.",
        Special.FARES: f"Earns {credits} whenever it flies to a planet.",
    }[ship.special]


def news_text(card: NewsCard, *, is_demand: bool) -> str:
    """`is_demand` says that the planet buys the good that the card names."""
    size, is_up = abs(card.amount), card.amount >= 0
    match card.effect:
        case Effect.PRICE:
            verb = "pays" if is_demand else "asks"
            return f"{card.place} {verb} {size} {'more' if is_up else 'less'} for {card.subject}."
        case Effect.STOCK:
            verb = "wants" if is_demand else "has"
            return f"{card.place} {verb} {size} {'more' if is_up else 'less'} {card.subject}."
        case Effect.CLOSE_LANE:
            return f"The lane between {card.place} and {card.subject} is closed this round."
        case Effect.OPEN_LANE:
            return f"A lane joins {card.place} and {card.subject} this round."
