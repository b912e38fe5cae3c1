"""What the heuristic cares about, and the personas that care differently."""

from playbench.kit import Settings, setting


class Weights(Settings):
    balance: float = setting(3.0, "The gap between tracks, per turn left, that it expects to close.", 0.0, 30.0)
    fair_price: float = setting(0.6, "The price that it hopes to sell at, as a share of the top one.", 0.0, 1.5)
    market_trust: float = setting(0.25, "How much today's price counts when it values a tile.", 0.0, 1.0)
    trip: float = setting(0.5, "Points that it allows for saving a later trip to the village.", -10.0, 10.0)
    rival_watch: float = setting(0.2, "How much it hurries to sell when a rival carries animals.", 0.0, 1.0)
    caution: float = setting(1.6, "How much it minds what a death would lose.", 0.0, 10.0)
    caution_when_laden: float = setting(0.0, "How much a hunter with an unsold kill shuns danger.", 0.0, 5.0)
    territory: float = setting(0.1, "The share of the territory bonus that a joined claim is worth.", 0.0, 1.0)
    prediction: float = setting(0.02, "How much it favours its predicted track, per bonus point.", 0.0, 0.2)
    hunch: float = setting(0.2, "How far chance sways its prediction, so that bots differ.", 0.0, 1.0)
    equipment: float = setting(0.6, "The share of its turns in which it expects a weapon to matter.", 0.0, 3.0)
    pouch: float = setting(2.0, "Points that a first pouch is worth, early in the game.", 0.0, 20.0)
    thrift: float = setting(0.6, "How much it minds the price of a card.", 0.0, 10.0)
    speculation: float = setting(1.0, "How keen it is to buy cards only to sell them back.", 0.0, 2.0)
    resale_trust: float = setting(0.9, "How much of a card's best later price it counts on.", 0.0, 1.0)
    step: float = setting(0.06, "Points that it gives up to save a step.", 0.0, 2.0)
    home: float = setting(0.1, "Points that it gives up to be a space nearer the village.", 0.0, 2.0)
    second_look: float = setting(0.6, "The chance that a fruitless look can be followed by another.", 0.0, 1.0)
    hunting: float = setting(1.0, "How much it likes animals, against plants.", 0.0, 3.0)
    trade_margin: float = setting(0.2, "Points that it must gain to make or accept an offer.", 0.0, 100.0)


PERSONAS = {
    # The five tactics in the designer's notes, a line each.
    "designer": Weights(
        fair_price=0.75,  # sell near the top of the market, without waiting for the very top
        rival_watch=0.8,  # hold a big kill until a rival has one too, and then sell at once
        thrift=1.0,  # buy only what is needed
        caution=0.3, caution_when_laden=0.6,  # charge with nothing to lose, and take care after a kill
        territory=0.3, prediction=0.05,  # keep an eye on the end bonuses
    ),
    "big-game-hunter": Weights(hunting=1.5, caution=0.2, equipment=1.4, pouch=0.5),
    "forager": Weights(hunting=0.7, caution=3.0, caution_when_laden=0.5, equipment=0.3, pouch=4.0),
    "settler": Weights(territory=0.5, home=0.03),
}  # fmt: skip
