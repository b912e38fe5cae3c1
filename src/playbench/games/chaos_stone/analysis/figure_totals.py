"""One game's accounts, from its events: what each kind of figure cost, destroyed and lost."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from playbench.kit import Event

from ..rules.events import Attacked, Bought, Changed, Choked, Clouded, TurnBegan
from ..rules.settings import ChaosSettings


@dataclass
class _Career:
    """One figure, which may change its kind."""

    stones: int
    since: int
    turns_as: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))


class FigureTotals:
    """Each account is by kind, but for `destroyed_on`, which counts figures by hex."""

    def __init__(self, settings: ChaosSettings, events: Sequence[Event]) -> None:
        self.fielded: Counter[int] = Counter()
        self.lost: Counter[int] = Counter()
        self.cost_destroyed: Counter[int] = Counter()
        self.destroyed_on: Counter[int] = Counter()
        self.spent: defaultdict[int, float] = defaultdict(float)
        self._costs = [row.cost for row in (*settings.units, *settings.buildings)]
        self._living: defaultdict[int, list[_Career]] = defaultdict(list)
        self._turn = 0
        self._read(events)
        for kind, careers in self._living.items():
            for career in careers:
                self._close(career, kind)

    def _read(self, events: Sequence[Event]) -> None:
        last_attacker: dict[int, int] = {}
        cloud_maker: dict[int, int | None] = {}
        for event in events:
            match event:
                case TurnBegan():
                    self._turn += 1
                case Bought():
                    self._field(event.kind, _Career(event.cost, self._turn))
                case Changed():
                    career = self._take(event.old)
                    career.turns_as[event.old] += self._turn - career.since
                    career.stones, career.since = career.stones + event.cost, self._turn
                    self._field(event.new, career)
                case Attacked():
                    last_attacker[event.seat] = event.kind
                    for _ in range(event.kills):
                        self._destroy(event.kind, event.target, event.place)
                case Clouded():
                    cloud_maker[event.place] = last_attacker.get(event.seat)
                case Choked() if event.is_fatal:
                    self._destroy(cloud_maker.get(event.place), event.target, event.place)

    def _field(self, kind: int, career: _Career) -> None:
        self.fielded[kind] += 1
        self._living[kind].append(career)

    def _take(self, kind: int) -> _Career:
        """Events do not tell like figures apart, so it is the oldest. One that was never bought cost nothing."""
        return self._living[kind].pop(0) if self._living[kind] else _Career(0, self._turn)

    def _destroy(self, attacker: int | None, kind: int, place: int) -> None:
        self.lost[kind] += 1
        self.destroyed_on[place] += 1
        if attacker is not None:
            self.cost_destroyed[attacker] += self._costs[kind]
        self._close(self._take(kind), kind)

    def _close(self, career: _Career, kind: int) -> None:
        """Its stones are shared among its shapes by the time spent in each, so that no shape looks free."""
        career.turns_as[kind] += self._turn - career.since + 1
        lifetime = sum(career.turns_as.values())
        for shape, turns in career.turns_as.items():
            self.spent[shape] += career.stones * turns / lifetime
