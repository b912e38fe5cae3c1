"""What the heuristic cares about, and the personas that care differently."""

from playbench.kit import Settings, setting


class Weights(Settings):
    patience: float = setting(0.75, "What a credit next round is worth against one now.", 0.3, 1.0)
    crowding: float = setting(0.9, "How much it shuns a market that a rival has reached.", 0.0, 2.0)
    prospects: float = setting(0.35, "How much it minds what a ship could load the round after.", 0.0, 2.0)
    rival_shading: float = setting(0.55, "The chance that a rival gives up each further credit.", 0.0, 0.95)
    whim: float = setting(0.3, "How far that guess varies by chance, to be hard to read.", 0.0, 1.0)
    shading: float = setting(0.0, "Credits that it would give up just to be served before a rival.", -10.0, 20.0)
    margin: float = setting(0.0, "The profit on a unit below which it will not buy.", -3.0, 6.0)
    holding: float = setting(0.55, "How much of a later sale it counts on, when it could sell now.", 0.0, 1.5)
    ship_income: float = setting(1.7, "Credits a round that it expects from a unit of hold.", 0.0, 5.0)
    fleet_fatigue: float = setting(0.08, "How much less each further ship is expected to earn.", 0.0, 1.0)
    cash_reserve: float = setting(1.5, "Credits for each unit of hold that it keeps back from a bid.", 0.0, 10.0)
    rival_bids: float = setting(0.85, "The chance that a rival who can afford a ship bids for it.", 0.0, 1.0)


PERSONAS = {
    "cautious-hauler": Weights(crowding=1.6, margin=1.0, ship_income=1.4, cash_reserve=3.5, whim=0.15),
    "undercutter": Weights(crowding=0.4, rival_shading=0.7, shading=3.0),
    "fleet-builder": Weights(ship_income=2.3, fleet_fatigue=0.02, cash_reserve=0.5, rival_bids=1.0),
}
