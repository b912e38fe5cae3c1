"""What the designer found at each playtest, and the findings that would say the same. It was fixed before any run."""

from typing import NamedTuple


class Observation(NamedTuple):
    words: str
    kinds: tuple[str, ...]
    subjects: tuple[str, ...] = ()
    """With none, any subject will do."""

    def is_raised_by(self, kind: str, subject: str) -> bool:
        return kind in self.kinds and (not self.subjects or subject in self.subjects)


class Evening(NamedTuple):
    players: int
    found: tuple[Observation, ...]


STRONG, WEAK = ("overpowered_item",), ("useless_item", "weak_item", "dead_option")
RESALE = Observation("dealing in cards pays", ("resale_pays",))
POUCH = Observation("the pouch is too strong", STRONG, ("pouch",))
BOW = Observation("the bow and arrows are weak", WEAK, ("bow", "arrow", "shoot_at"))
MEAT = Observation("meat and hide sink", ("stuck_good",), ("meat", "hide", "meat and hide"))
HUNT = Observation("Hunt lags behind Gather", ("uneven_tracks",), ("hunt",))
BONUSES = Observation("the bonuses are too large", ("bonuses_decide",))
ATLATL = Observation("the atlatl is too strong", STRONG, ("atlatl",))
TOO_FAR = Observation("six steps are too many", ())

DIARY = (
    Evening(3, (
        Observation("the market cannot price cards", ("stuck_good", "idle_shop", "resale_pays"), ("equipment",)),
        Observation("the animals' numbers to hit are off", (*STRONG, *WEAK), ("bird", "squirrel", "rabbit", "bear")),
    )),
    Evening(3, (
        RESALE, Observation("cards cost too much", ("idle_shop",)), TOO_FAR,
        Observation("gatherers get too little", ("uneven_tracks",), ("gather",)),
    )),
    Evening(3, (RESALE,)),
    Evening(3, (BOW,)),
    Evening(2, (POUCH, Observation("goods get stuck at price 1", ("stuck_good",)))),
    Evening(2, (
        POUCH, BOW, MEAT, HUNT, Observation("a bear wins the game", STRONG, ("bear",)),
        Observation("small animals are not worth it", WEAK, ("bird", "squirrel")),
    )),
    Evening(2, (POUCH, BOW, MEAT, HUNT)),
    Evening(2, ()),
    Evening(4, (MEAT, BONUSES)),
    Evening(3, (Observation("a second tile is seldom taken", ()),)),
    Evening(4, (MEAT, BONUSES, ATLATL, POUCH)),
    Evening(3, (BONUSES, ATLATL, POUCH, Observation("swapping seldom comes up", WEAK, ("swap",)))),
    Evening(3, (Observation("it is hard to catch up", ("runaway_leader", "few_comebacks")),)),
)  # fmt: skip
