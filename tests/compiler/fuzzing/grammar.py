"""The forms that random programs are made of, by type.

In a form, <int> is an expression of that type, <int x:str> one in which x is a string, and <=ints> something of that
type which can be changed in place.
"""

PRELUDE = '''
import copy
import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from itertools import accumulate, chain, combinations, combinations_with_replacement
from itertools import groupby, pairwise, permutations, product
from typing import NamedTuple

from playbench.kit import Dice, Move, Record, up_to
from playbench.kit.state.copying import copy_record
from playbench.kit.state.values import stir

LINES = [(0, 1), (2, 1), (-1, 3)]
WORDS = ("ash", "", "oak", "elm", "Ash", "7")
PRICES = {"ash": 3, "oak": 0, "elm": -2}
SQUARES = {n: n * n for n in range(-20, 20)}
CARDS = {"ash": {"cost": 2, "kind": "tree", "next": None}, "oak": {"cost": 5, "kind": "", "next": "ash"}}
ODD = {1, 3, 5, 7}
RULES = {"ash": lambda n: n + 1, "oak": lambda n: n * 2, "elm": abs}


class Suit(Enum):
    CUPS = "cups"
    RODS = "rods"
    COINS = "ash"


class Size(IntEnum):
    SMALL = 0
    BIG = 2


class Spot(NamedTuple):
    x: int
    y: int = 0


@dataclass(frozen=True, order=True)
class Card:
    rank: int
    name: str = "ash"

    @property
    def worth(self):
        return self.rank + len(self.name)


@dataclass
class Unit:
    health: int
    marks: list = field(default_factory=list)

    def hurt(self, amount=1):
        self.health -= amount
        return self.health


class Animal:
    legs = 4

    def __init__(self, age):
        self.age = age

    def noise(self):
        return self.age * self.legs


class Bird(Animal):
    def __init__(self, age):
        super().__init__(age + 1)
        self.legs = 2

    def noise(self):
        return super().noise() + 1


class Slot(Record):
    value: int
    notes: list[int] = up_to(3)


class Take(Move):
    name: str
    count: int


class Lay(Move):
    cards: tuple


class Wait(Move):
    size: Size


class State(Record):
    number: int
    word: str
    maybe: int | None
    ints: list[int]
    spare: list[int]
    words: list[str]
    grid: list[list[int]]
    units: list[Unit]
    leader: Unit | None
    stock: dict[str, int]
    seen: set[int]
    slots: list[Slot] = up_to(4)
    dice: Dice


class Root(Record):
    s: State
    twin: State


def start(root):
    copy_record(root.s, State())
    s = root.s
    s.ints, s.spare, s.words, s.grid = [3, 1, 2, 1], [5, 0], ["oak", "ash", "oak"], [[1, 2], [0], [4, 4, 1]]
    s.units, s.stock, s.seen, s.word = [Unit(2), Unit(1, [7]), Unit(2)], {"oak": 1, "ash": 4}, {4, 1}, "elm"
    s.slots.append(Slot(value=3))
    s.slots.append(Slot(value=1))
    return 0


def shuffle_memory(root, is_copied):
    """Neither a sweep of the arena nor a copy may change anything, what is shared included."""
    if is_copied:
        copy_record(root.twin, root.s)
        start(root)
        copy_record(root.s, root.twin)
    return len([0] * 20_000)


def digest(root):
    return stir(0, root.s)


def is_overgrown(root):
    return int(max(map(len, (root.s.ints, root.s.spare, *root.s.grid))) >= 40)


def fall(n, seen):
    if n <= 0 or n > 9:
        return seen
    return fall(n - 2, [*seen, n]) + fall(n - 3, seen[1:])


def evens(items):
    for item in items:
        if item == 4:
            return
        if item % 2 == 0:
            yield item
    yield -1


def first_over(items, least):
    for item in items:
        if item > least:
            return item
    return None


def extended(items, *more, twice=False):
    items.extend(more * (1 + twice))
    return items


def adder(n):
    return lambda m: n + m


def kind_of(thing):
    match thing:
        case None:
            return 0
        case int(n) if n > 2:
            return n
        case "ash" | "oak":
            return 1
        case Take(name, count=0):
            return len(name)
        case Lay((first, *rest)):
            return first + len(rest)
        case Card(rank=rank) | Spot(rank, 0):
            return 10 * rank
        case [one, two]:
            return 2 + (one == two)
        case [*items]:
            return len(items)
    return -1
'''

ATOMS = {
    "int": "a; b; 0; 1; 2; 3; -1; s.number",
    "index": "0; 0; -1; 1; a % 2",
    "small": "0; 1; 2; 2; b % 3",
    "bound": "; ; 1; 2; -1; -2; a; b; None",
    "bool": "True; a > b; a % 2 == 0",
    "float": "0.5; -1.25; a / 4",
    "str": '"ash"; "oak"; ""; s.word; WORDS[a % 6]',
    "maybe": "None; s.maybe; b",
    "pair": "(a, b); (1, 2); LINES[a % 3]",
    "row": "(a, 1, b); (); (2,)",
    "card": 'Card(a); Card(1, "oak")',
    "suit": "Suit.CUPS; Suit.COINS; list(Suit)[a % 3]",
    "unit": "s.units[0]; s.units[-1]; Unit(a)",
    "animal": "Animal(a); Bird(b)",
    "move": 'Take("ash", a); Wait(Size.BIG)',
    "ints": "s.ints; s.spare; [a, b, 2]; s.grid[0]",
    "strs": 's.words; ["elm", "ash"]',
    "grid": "s.grid; [[a], [b, 1]]",
    "pairs": "list(LINES); [(a, 1), (0, b)]",
    "units": "s.units; [Unit(b), Unit(1)]",
    "cards": "[Card(2), Card(a), Card(2, 'elm')]",
    "stock": "s.stock; dict(PRICES)",
    "table": "{a: b, 1: 2}; dict(SQUARES)",
    "group": "s.seen; {a, 2}; set(ODD)",
    "names": "set(s.words)",
    "spots": "set(LINES); {(a, b)}",
    "edges": "{frozenset((a, b)), frozenset([1, 2]), frozenset()}",
    "counts": "Counter(s.ints); Counter([a, b, 1])",
    "bins": "defaultdict(list)",
    "queue": "deque(s.ints)",
    "each": "s.ints; range(b % 4); s.seen",
    "any": "a; None; s.word",
}

FORMS = {
    "int": """<int> + <int>; <int> - <int>; <int> * <int>; <int> // <int>; <int> % 3; <int> ** <small>; -<int>;
        ~<int>; <int> ^ <int>; <int> << <small>; <int> * 2**61; abs(<int>); min(<int>, <int>); max(<int>, <int>, 1);
        int(<bool>); divmod(<int>, <int>)[<index>]; round(<float>); int(<float>); math.floor(<float>);
        math.ceil(<float>); round(<int>, -1); <int> if <bool> else <int>; <int> or <int>; <int> and <int>;
        <maybe> or <int>; <maybe> + 1; len(<ints>); len(<str>); <ints>[<index>]; <ints>[<int>]; <pair>[<index>];
        <row>[<index>]; <ints>.count(<int>); <ints>.index(<int>); sum(<each>); sum(<each>, <int>); max(<each>);
        min(<each>, default=<int>); max(<each>, key=lambda x: <int x:int>, default=0); min(<pairs>)[1];
        next(iter(<each>), <int>); next((x for x in <each> if <bool x:int>), <int>); <=ints>.pop();
        <=ints>.pop(<index>); <stock>[<str>]; <stock>.get(<str>, <int>); <table>.get(<int>, 0); SQUARES[<int>];
        len(<stock>); <=stock>.pop(<str>, <int>); <=stock>.setdefault(<str>, <int>); <counts>[<int>];
        <counts>.total(); len(<group>); len(<spots>); <unit>.health; <unit>.hurt(); <unit>.hurt(amount=<int>);
        <card>.rank; <card>.worth; <animal>.noise(); <animal>.legs; CARDS[<str>]["cost"]; int(<str> or 0);
        <str>.count("a"); Spot(<int>).x; Spot(*<pair>).y; kind_of(<any>); adder(<int>)(<int>);
        (lambda x, y=<int>: <int x:int y:int>)(<int>); RULES[<str>](<int>); getattr(<move>, "count", -1);
        s.dice.below(5); <=queue>.popleft(); <=group>.pop(); s.slots[<index>].value; s.slots.pop().value;
        Size(<small>).value; range(<int>, 9, 2)[<index>]; len(range(<int>, <int>, -2)); math.prod(<ints>[:3]);
        stir(0, <any>) % 99""",
    "bool": """<int> < <int>; <int> <= <int> != <int>; <any> == <any>; <ints> == <ints>; <ints> < <ints>;
        <pair> >= <pair>; <row> < <pair>; <row> == <row>; <str> < <str>; <str> != <str>; <card> < <card>;
        <unit> == <unit>; <unit> is <unit>; <ints> is <ints>; <stock> == <stock>; <counts> == <counts>;
        <group> <= <group>; <group> > <group>; <names> == <names>; <int> in <each>; <int> not in <group>;
        <str> in <strs>; <str> in <str>; <str> in <stock>; <pair> in <spots>; <int> in (1, <int>);
        <int> in [0, <int>]; <unit> in <units>; <maybe> in <ints>; <maybe> is None; s.leader is not None; not <any>;
        bool(<any>); <bool> and <bool>; <bool> or <bool>; any(<each>); all(<bool x:int> for x in <each>);
        isinstance(<any>, str); isinstance(<any>, (list, tuple)); isinstance(<move>, Take);
        isinstance(<animal>, Bird); <move> == <move>; <suit> is <suit>; <str>.startswith("a"); <float> < <int>;
        <group>.isdisjoint(<each>); <int> in range(<int>, 7, 2); type(<move>) is Wait""",
    "float": """<int> / <int>; <float> * <int>; <float> - <float>; abs(<float>); -<float>; float(<int>);
        <float> // 2; <float> % 1.5; round(<float>, 1); <float> ** 2; min(<float>, <float>); math.sqrt(<int>)""",
    "str": """str(<ints>); repr(<stock>); str(<grid>); str(<group>); str(<counts>);
        <strs>[<index>]; <str> + <str>; <str> * <small>; <str>[<index>]; <str>[<bound>:<bound>];
        <str>.upper(); str(<int>); "{}-{}".format(<int>, <str>); f"{a:>2}{s.word}!"; "+".join(<strs>); max(<strs>);
        min(<stock>, key=len); <str> or <str>; <card>.name; <suit>.value; <suit>.name; Size(<small>).name;
        CARDS[<str>]["kind"]; <move>.name; str(<maybe>); max(s.stock, key=s.stock.get); <str> if <bool> else <str>;
        <str>.replace("a", <str>)""",
    "maybe": """<int>; first_over(<each>, <int>); <table>.get(<int>); <stock>.get(<str>); <int> if <bool> else None;
        max(<each>, default=None); next((x for x in <each> if <bool x:int>), None); <maybe> and <maybe>""",
    "pair": """(<int>, <int>); <pairs>[<index>]; divmod(<int>, 3); <pair>[::-1]; Spot(<int>, <int>);
        max(<pair>, <pair>); Spot(*<pair>)._replace(y=<int>); <table>.popitem(); max(<pairs>, key=lambda p: p[1]);
        <counts>.most_common(1)[0]""",
    "row": """tuple(<each>); <pair>; <row> + <pair>; <row> * <small>; <row>[<bound>:<bound>]; (*<each>, <int>);
        (<int>,); <row> if <bool> else <row>; tuple(sorted(<row>)); <move>.cards""",
    "card": """Card(<int>, <str>); Card(name=<str>, rank=<int>); replace(<card>, rank=<int>); <cards>[<index>];
        max(<cards>)""",
    "suit": "Suit(<str>); Suit[<str>.upper()]; <suit> if <bool> else <suit>",
    "unit": """Unit(<int>, <ints>); <units>[<index>]; <=units>.pop(); min(<units>, key=lambda u: u.health);
        copy.copy(<unit>); s.leader or <unit>; replace(<unit>, health=<int>)""",
    "animal": "Bird(<int>); <animal> if <bool> else <animal>; [<animal>, <animal>][<index>]",
    "move": """Take(<str>, <int>); Lay(<row>); Lay(cards=<pair>); <move> if <bool> else <move>;
        [<move>, <move>][<index>]""",
    "ints": """[<int>, <int>]; []; <ints> + <ints>; <ints> * <small>; [<int>] * <small>; <ints>[<bound>:<bound>];
        list(<each>); <ints>[<bound>:<bound>:-1]; <ints>[<bound>::2]; sorted(<each>);
        sorted(<each>, reverse=<bool>); <ints>.copy(); sorted(<each>, key=lambda x: <int x:int>);
        sorted(<each>, key=abs, reverse=True); [<int x:int> for x in <each>]; [x for x in <each> if <bool x:int>];
        [x + y for x in <each> for y in <row> if x != y]; [*<each>, <int>];
        [z for x in <each> if (z := <int x:int>)]; <grid>[<index>]; <unit>.marks; sum(<grid>, []);
        fall(<small> + 2, <ints>[:3]); extended(<ints>, <int>, twice=<bool>); <ints> or <ints>;
        <ints> if <bool> else <ints>; <=bins>[<int>]; [x * y for x, y in <pairs>]; [u.health for u in <units>];
        [f() for f in [lambda: x for x in <each>]]""",
    "strs": """[<str>, <str>]; <strs> + <strs>; sorted(<strs>); sorted(<strs>, key=len); list(<names>); list(<str>);
        list(<stock>); <str>.split("a"); [<str w:str> for w in <strs>]; [w for w, n in <stock>.items() if n];
        [str(x) for x in <each>]""",
    "grid": """[<ints>, <ints>]; [<ints>] * <small>; [<ints x:int> for x in range(<small>)]; sorted(<grid>);
        <grid>[::-1]; [list(c) for c in zip(*<grid>)]; [list(c) for c in combinations(<ints>[:4], <small>)];
        list(<bins>.values()); [list(c) for c in permutations(<ints>[:3])]; [list(c) for c in product(*<grid>[:2])];
        sorted(<grid>, key=len)""",
    "pairs": """[<pair>, <pair>]; list(zip(<each>, <ints>)); list(enumerate(<each>, <int>)); list(<table>.items());
        list(<spots>); sorted(<pairs>); sorted(<pairs>, key=lambda p: (-p[1], p[0]));
        list(combinations(<ints>[:4], 2)); list(pairwise(<each>)); list(permutations(<ints>[:3], 2));
        list(product(<ints>[:3], <row>[:2])); list(product(range(<small>), repeat=2));
        list(combinations_with_replacement(<ints>[:3], 2)); <counts>.most_common(); list(<counts>.items());
        [(k, sum(g)) for k, g in groupby(<ints>, key=lambda x: x % 2)]; [(len(f), sum(f)) for f in <edges>]""",
    "units": """[<unit>, <unit>]; <units> + <units>; <units>[<bound>:]; [u for u in <units> if u.health > <small>];
        sorted(<units>, key=lambda u: -u.health); [Unit(x) for x in <each>]""",
    "cards": """[<card>, <card>]; sorted(<cards>); list(set(<cards>)); [Card(x, <str>) for x in <each>];
        <cards> + <cards>""",
    "stock": """{<str>: <int>, <str>: <int>}; {}; {w: <int w:str> for w in <strs>}; dict(zip(<strs>, <ints>));
        <stock>.copy(); <stock> | <stock>; {**<stock>, <str>: <int>}; dict.fromkeys(<strs>, <int>); dict(ash=<int>);
        dict(Counter(<strs>))""",
    "table": "{x: <int x:int> for x in <each>}; dict(<pairs>); dict(<counts>); {x: -x for x in range(<small> * 9)}",
    "group": """set(<each>); set(); {<int>, <int>}; {<int x:int> for x in <each>}; <group> | <group>;
        <group> & <group>; <group> - <table>.keys(); <group> - <group>; <group> ^ <group>; <group>.union(<each>);
        <group>.difference(<each>); set(range(<small> * 9))""",
    "names": "set(<strs>); {<str>, <str>}; <names> - <names>; set(<stock>)",
    "spots": "set(<pairs>); <spots> | <spots>; {(x, y) for x in range(<small> * 2) for y in range(4)}",
    "counts": """Counter(<each>); Counter(<table>); <counts> + <counts>; <counts> - <counts>; <counts> & <counts>;
        <counts> | <counts>""",
    "edges": "{frozenset(p) for p in <pairs>}; <edges> | <edges>; <edges> - {frozenset(<each>)}",
    "queue": "deque(<each>); <queue>.copy()",
    "each": """<ints>; <ints>; <row>; <group>; <queue>; <table>; <stock>.values(); reversed(<ints>);
        range(<int> % 5); range(<int> % 7, <int> % 4, -1); (<int x:int> for x in <each>); evens(<each>);
        map(abs, <each>); filter(None, <each>); chain(<each>, <each>); accumulate(<each>); <counts>.keys();
        map(lambda x, y: x - y, <each>, <ints>)""",
    "any": """<int>; <str>; <maybe>; <pair>; <row>; <ints>; <strs>; <card>; <move>; <suit>; <stock>; <group>;
        <any> if <bool> else <any>; CARDS[<str>]["next"]; [<any>, <any>][<index>]""",
}

FIELDS = {
    "int": """s.number; s.ints[<index>]; s.grid[<index>][<index>]; s.stock[<str>]; <unit>.health;
        s.slots[<index>].value""",
    "str": "s.word; s.words[<index>]",
    "maybe": "s.maybe",
    "ints": "s.ints; s.spare; s.grid[<index>]; <unit>.marks",
    "strs": "s.words",
    "grid": "s.grid",
    "units": "s.units",
    "unit": "s.leader; s.units[<index>]",
    "stock": "s.stock",
    "group": "s.seen",
}

ACTIONS = """<=int> += <int>; <=int> *= <int>; <=str> += <str>; <=ints>.append(<int>); <=ints>.extend(list(<each>));
    <=ints> += <ints>; <=ints> *= <small>; <=ints>.insert(<int>, <int>); <=ints>.remove(<int>); <=ints>.reverse();
    <=ints>.clear(); <=ints>.sort(); <=ints>.sort(key=lambda x: x % 3, reverse=<bool>);
    <=ints>[<bound>:<bound>] = <each>; del <=ints>[<index>]; <=ints>[<bound>::2] = <ints>;
    del <=ints>[<bound>:<bound>]; del <=ints>[::-2]; s.dice.shuffle(<=ints>); <=strs>.append(<str>);
    <=strs>.remove(<str>); <=strs>.sort(); <=grid>.append(<ints>); <=units>.append(<unit>); <=units>.remove(<unit>);
    <=units>.sort(key=lambda u: u.health); <=stock>.update(<stock>); del <=stock>[<str>]; <=stock> |= <stock>;
    <=table>[<int>] = <int>; <=table>.pop(<int>, None); <=counts>[<int>] += 1; <=counts>.update(list(<each>));
    <=counts>.subtract(list(<each>)); <=counts> -= <counts>; <=group>.add(<int>); <=group>.discard(<int>);
    <=group>.remove(<int>); <=group> |= <group>; <=group> &= <group>; <=group> -= <group>; <=group> ^= <group>;
    <=spots>.add(<pair>); <=names>.add(<str>); <=bins>[<int>].append(<int>); <=queue>.rotate(<int>);
    <=queue>.appendleft(<int>); <=int>, <=int> = <pair>; <=ints>, <=ints> = <ints>, <ints>;
    <=int>, *<=ints> = <each>; *<=ints>, <=int>, <=int> = <row>; assert <bool> or <bool>;
    s.slots.append(Slot(value=<int>)); s.slots.append(s.slots[<index>]); s.slots.reverse();
    s.slots.sort(key=lambda t: t.value); s.slots[<index>].notes.append(<int>); s.slots.remove(s.slots[<index>]);
    setattr(s, "number", <int>)"""
