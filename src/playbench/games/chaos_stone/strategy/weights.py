"""What the heuristic cares about, and the personas that care differently. Power is counted in stones."""

from playbench.kit import Settings, setting


class Weights(Settings):
    courage: float = setting(2.5, "The power that it wants to storm the Nexus, as a multiple of the enemy's.", 0.1, 5.0)
    boldness: float = setting(1.5, "The same for a hex other than the Nexus.", 0.1, 5.0)
    cohesion: float = setting(0.5, "What a stone of power gains by joining a larger group.", 0.0, 3.0)
    zeal: float = setting(0.5, "How much less it wants against a holder of the Nexus who is about to win.", 0.0, 1.0)
    nexus: float = setting(0.42, "What a stone of power is worth on the Nexus.", 0.0, 5.0)
    march: float = setting(0.02, "What a stone of power loses for each hex from the Nexus.", 0.0, 2.0)
    aggression: float = setting(2.5, "What it gains from each stone of enemy power that it can beat.", 0.0, 5.0)
    raiding: float = setting(0.1, "The share of a beatable target's worth that draws it from a move away.", 0.0, 2.0)
    envy: float = setting(1.2, "How much more it likes to attack whoever is near to winning.", 0.0, 5.0)
    fear: float = setting(0.22, "The share of nearby enemies that it expects to attack, but for a duel.", 0.0, 3.0)
    gunnery: float = setting(2.0, "What a stone of ranged power is worth with a target in sight.", 0.0, 6.0)
    greed: float = setting(6.9, "How much it values exploring and mining.", 0.0, 10.0)
    science: float = setting(
        0.32, "The share that it expects an advance to add to the figures that it helps.", 0.0, 3.0
    )
    masonry: float = setting(3.0, "How much it likes defences, and other buildings that earn nothing.", 0.0, 8.0)
    advance: float = setting(2.0, "How much it likes, in a duel, one that deploys nearer the Nexus.", 0.0, 4.0)
    ambition: float = setting(0.95, "How much it likes one that opens up new units or research.", 0.0, 4.0)
    variety: float = setting(1.0, "How much it avoids an army of one kind.", 0.0, 20.0)
    whim: float = setting(1.7, "How far chance sways what it buys.", 0.0, 10.0)


PERSONAS = {
    "rusher": Weights(courage=1.0, nexus=1.5, march=0.3, greed=4.0, science=0.15, masonry=1.0),
    "builder": Weights(courage=4.0, nexus=0.25, fear=0.6, science=0.5, masonry=4.5, ambition=1.3),
    "raider": Weights(courage=1.8, boldness=1.1, aggression=4.0, raiding=0.3, fear=0.05),
}
