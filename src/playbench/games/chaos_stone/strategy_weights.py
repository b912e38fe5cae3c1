"""What the heuristic cares about, and the personas that care differently. Power is counted in stones."""

from playbench.kit import Settings, setting


class Weights(Settings):
    courage: float = setting(1.15, "The power that it wants before an assault, as a multiple of the enemy's.", 0.1, 5.0)
    zeal: float = setting(0.5, "How much less it wants against a holder of the Nexus who is about to win.", 0.0, 1.0)
    nexus: float = setting(0.9, "What a stone of power is worth on the Nexus.", 0.0, 5.0)
    march: float = setting(0.15, "What a stone of power loses for each hex from the Nexus.", 0.0, 2.0)
    aggression: float = setting(0.9, "What it gains from each stone of enemy power that it can beat.", 0.0, 5.0)
    envy: float = setting(1.0, "How much more it likes to attack whoever is near to winning.", 0.0, 5.0)
    fear: float = setting(0.55, "The share of nearby enemies that it expects to attack.", 0.0, 3.0)
    gunnery: float = setting(0.3, "What a stone of ranged power is worth with a target in sight.", 0.0, 3.0)
    greed: float = setting(1.0, "How much it values exploring and mining.", 0.0, 5.0)
    science: float = setting(0.3, "The share that it expects an advance to add to the figures that it helps.", 0.0, 3.0)
    masonry: float = setting(1.0, "How much it likes buildings that earn nothing.", 0.0, 3.0)
    variety: float = setting(3.0, "How much it avoids an army of one kind.", 0.0, 20.0)
    whim: float = setting(1.5, "How far chance sways what it buys.", 0.0, 10.0)


PERSONAS = {
    "rusher": Weights(courage=0.85, nexus=1.5, march=0.3, fear=0.2, greed=0.5, science=0.1, masonry=0.6),
    "builder": Weights(courage=1.6, nexus=0.5, march=0.08, fear=0.9, greed=1.5, science=0.5, masonry=1.25),
    "raider": Weights(courage=1.0, nexus=0.5, march=0.05, aggression=2.0, fear=0.3),
}
