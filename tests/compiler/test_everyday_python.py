"""What the random programs do not reach. Python itself is the oracle."""

import pytest

from playbench.engine.play.backends import CompiledMachine, InterpretedMachine
from playbench.errors import RulesError
from tests.compiler.snippets import NO_MOVES, line_of, module_of

SOURCE = """
from playbench.kit.state.values import stir

class Colour(str, Enum):
    RED = "red"
    BLUE = "blue"

class Planet(Enum):
    NEAR = (1, "hot")
    FAR = (9, "cold")

    def __init__(self, distance, weather):
        self.distance, self.weather = distance, weather

    def trip(self, speed):
        return self.distance // speed

class Purse:
    coins = 5

    def __init__(self, *items):
        self.items = list(items)

    def __len__(self): return len(self.items)
    def __iter__(self): return iter(self.items)
    def __getitem__(self, at): return self.items[at]
    def __contains__(self, item): return item in self.items
    def __lt__(self, other): return sum(self) < sum(other)
    def __add__(self, other): return Purse(self.top, other.top)
    def __str__(self): return f"{len(self)} things"

    @classmethod
    def of(cls, n): return cls(n, n + 1)

    @staticmethod
    def double(n): return 2 * n

    @property
    def top(self): return self.items[-1]

    @top.setter
    def top(self, item): self.items[-1] = item

@dataclass
class Node:
    value: int
    next: "Node | None" = None
    depth: int = field(init=False, default=0)

    def __post_init__(self):
        self.depth = self.next.depth + 1 if self.next else 0

@dataclass(frozen=True)
class Spell:
    name: str
    effect: object

def bonus(amount):
    return lambda n: n + amount

SPELLS = [Spell("grow", bonus(2)), Spell("wilt", lambda n: n // 2), Spell("flip", abs)]
ROADS = {"a": {"b", "c"}, "b": {"a"}, "c": {"a", "d"}, "d": {"c"}}
SCALES = [lambda n: n + 1, lambda n: n * 4]
KING, AT_MOST_3 = Purse(7), functools.partial(min, 3)

class Actor:
    def __init__(self): self.wood, self.ore = 1, 2
    def chop(self, n): return self.wood + n
    def mine(self, n): return self.ore * n

def text_enums(n):
    colour = list(Colour)[n % 2]
    return colour == "red", {"red": 1, "blue": 2}[colour], colour.upper(), sorted({colour, Colour.BLUE}), colour < "c"

def rich_enums(n):
    planet = Planet.FAR if n else Planet.NEAR
    return planet.weather, planet.trip(n + 1), planet.value, len(Planet), [one.name for one in Planet]

def special_methods(n):
    purse, other = Purse.of(n), Purse()
    purse.top = Purse.double(purse.top)
    other.coins += n
    best = max([purse, other, KING])
    shown = len(purse), list(purse + KING), purse[0], 2 in purse, bool(other), str(best)
    return shown, best is KING, purse.coins, other.coins

def linked_records(n):
    head = None
    for value in range(n):
        head = Node(value, head)
    return head and head.depth, head == Node(0), head and head.next and head.next.value

def functions_as_values(n):
    named = list(map(operator.attrgetter("name"), SPELLS)), functools.partial(max, 2)(n), AT_MOST_3(n)
    return named, [spell.effect(n) for spell in SPELLS], functools.reduce(operator.mul, range(1, n + 1), 1)

def searches(n):
    def longest(town, used):
        onward = [other for other in ROADS[town] if frozenset((town, other)) not in used]
        return max((1 + longest(other, used | {frozenset((town, other))}) for other in onward), default=0)

    def is_even(k): return k == 0 or is_odd(k - 1)
    def is_odd(k): return k != 0 and is_even(k - 1)

    return longest("abcd"[n % 4], frozenset()), is_even(n), list(ROADS["a"] | ROADS["c"])

def by_name(n):
    actor, kind = Actor(), ["wood", "ore"][n % 2]
    setattr(actor, kind, getattr(actor, kind) + n)
    return getattr(actor, ["chop", "mine"][n // 2 % 2])(3), hasattr(actor, kind), getattr(actor, kind + "s", None)

def loose_dicts(n):
    player = {"name": "Red", "hand": [n], "coins": n}
    player["hand"].append(player["coins"] * 2)
    player["coins"] += len(player["name"])
    player.update(coins=player["coins"] + 1, said=f"{player['hand']} {player['name']}")
    tally = defaultdict(lambda: [0, 0])
    tally[n % 2, "x"][1] += 1
    return player, dict(tally), sorted(player.items(), key=operator.itemgetter(0))[0]

def mixed_numbers(n):
    best, at = -math.inf, None
    for position, worth in enumerate([3, n, 2]):
        if worth > best:
            best, at = worth, position
    return [0, 1, 2, 3, 4, 5][best], at, round(n / 2), 2**-1, math.comb(5, n), max(n, 0.5) * 2

def maybe_unset(n):
    for last in range(n):
        pass
    if n > 2:
        word = "big"
    return last, word if n != 1 else ""

def kinds(n):
    things = [{n}, frozenset([n]), [n], (n,), {n: 1}, "a", None]
    return [(isinstance(one, set), isinstance(one, (list, dict)), type(one) is frozenset) for one in things], n

def overflows(n):
    return SCALES[n % 2](n * 2**60) % 7

def deep(n):
    return 0 if n == 0 else 1 + deep(n - 1)

def recursion(n):
    return deep(n * 100 if n < 5 else 5000)

def long_lists(n):
    numbers = {(x * 7919) % 1009: x for x in range(300 * n)}
    for key in list(numbers)[::3]:
        del numbers[key]
    return sorted(numbers)[:: 50], len({*numbers.values()}), numbers.get(7919 % 1009)

SAMPLES = [text_enums, rich_enums, special_methods, linked_records, functions_as_values, searches, by_name]
SAMPLES += [loose_dicts, mixed_numbers, maybe_unset, recursion, long_lists, kinds, overflows]

def run(root, sample, n):
    return stir(0, SAMPLES[sample](n))
"""


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    module = module_of(tmp_path_factory.mktemp("everyday"), SOURCE)
    return module, InterpretedMachine(module.Root(), NO_MOVES), CompiledMachine(module.Root(), NO_MOVES, [module.run])


def answer(machine, *call):
    try:
        return machine.call(*call)
    except RulesError as error:
        return error.place


@pytest.mark.parametrize("sample", range(14))
def test_compiled_code_does_what_python_does(machines, sample):
    module, *both = machines
    interpreted, compiled = ([answer(machine, module.run, sample, n) for n in range(6)] for machine in both)
    assert compiled == interpreted, module.SAMPLES[sample]
    assert len({one for one in compiled if isinstance(one, int)}) > 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return run(root, n + 1) if n < 500 else 0", "calls itself more than 400 deep"),
        ("[DECK][n].append(n)", "all games share"),
        ("TABLE['a' + '' * n].append(n)", "all games share"),
        ("[BOSS][n].health -= n", "all games share"),
        ("return int('seven'[n:])", "invalid literal for int"),
        ("return len([0] * 10**8)", "over 64 MB"),
    ],
)
def test_a_fault_names_its_line_and_the_machine_goes_on(tmp_path, body, cause):
    constants = "@dataclass\nclass Unit: health: int\nDECK, TABLE, BOSS = [1], {'a': []}, Unit(9)\n"
    module = module_of(tmp_path, f"{constants}def run(root, n):\n    if n == 499: return 1\n    {body}\n    return 0\n")
    machine = CompiledMachine(module.Root(), NO_MOVES, [module.run])
    with pytest.raises(RulesError, match=cause) as caught:
        machine.call(module.run, 0)
    assert caught.value.place.line == line_of(module, body)
    assert machine.call(module.run, 499) == 1


def test_a_case_knows_the_class_of_its_subject_as_isinstance_does(tmp_path):
    source = """
@dataclass(frozen=True)
class Coin: worth: int
@dataclass(frozen=True)
class Gem: cut: int
@dataclass(frozen=True)
class Pearl(Gem): pass

def run(root, n):
    found = [Coin(3), Gem(5), Pearl(7), None][n]
    match found:
        case Coin() if found.worth > 3: return -1
        case Pearl(): return 10 * found.cut
        case Gem(): return found.cut
        case Coin(): return found.worth
    return 0
"""
    module = module_of(tmp_path, source)
    machine = CompiledMachine(module.Root(), NO_MOVES, [module.run])
    assert [machine.call(module.run, n) for n in range(4)] == [3, 5, 70, 0]
