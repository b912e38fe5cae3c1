"""What the heuristic cares about, and the personas that care differently."""

from playbench.kit import Settings, setting


class Weights(Settings):
    patience: float = setting(0.68, "What a credit next round is worth against one now.", 0.3, 1.0)
    crowding: float = setting(0.95, "How much it shuns a market that a rival has reached.", 0.0, 2.0)
    prospects: float = setting(0.21, "How much it minds what a ship could load the round after.", 0.0, 2.0)
    rival_shading: float = setting(0.7, "The chance that a rival gives up each further credit.", 0.0, 0.95)
    whim: float = setting(0.2, "How far that guess varies by chance, to be hard to read.", 0.0, 1.0)
    shading: float = setting(1.5, "Credits that it would give up just to be served before a rival.", -10.0, 20.0)
    habit: int = setting(-1, "Credits that it always gives up beside a rival. With -1 it weighs each order.", -1, 4)
    margin: float = setting(0.1, "The profit on a unit below which it will not buy.", -3.0, 6.0)
    holding: float = setting(0.03, "How much of a later sale it counts on, when it could sell now.", 0.0, 1.5)
    ship_income: float = setting(2.8, "Credits a round that it expects from a unit of hold.", 0.0, 5.0)
    fleet_fatigue: float = setting(0.11, "How much less each further ship is expected to earn.", 0.0, 1.0)
    cash_reserve: float = setting(1.9, "Credits for each unit of hold that it keeps back from a bid.", 0.0, 10.0)
    rival_bids: float = setting(1.0, "The chance that a rival who can afford a ship bids for it.", 0.0, 1.0)


PERSONAS = {
    "cautious-hauler": Weights(crowding=1.4, margin=1.0, shading=0.0, rival_shading=0.55, ship_income=2.3),
    "undercutter": Weights(crowding=0.6, rival_shading=0.8, shading=4.0),
    "fleet-builder": Weights(ship_income=3.3, fleet_fatigue=0.08, cash_reserve=1.4),
}
