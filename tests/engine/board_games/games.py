"""Small games that a test writes out in full."""

import textwrap

import playbench

CARDS = """
class Card(Row):
    count: int = 4
    cost: int = 1
    effect: str = ""

class Rules(Settings):
    cards: tuple[Card, ...] = (Card(name="Ace"), Card(name="King", cost=3), Card(name="Jester's Hat"))

class Own(Player):
    hand: Hand[Card] = zone(dealt=2)
    points: Public[int]

class Toy(BoardGame[Rules]):
    players: list[Own]
    deck: Deck[Card] = zone(copies="count")
    pile: Pile[Card]

"""


def written(folder, body, head=CARDS, players=(2, 4)):
    """`body` goes on with the class Toy, which `head` begins."""
    path = folder / "toy.py"
    design = f'design = Design(name="toy", title="Toy", rules=Toy, players={players})'
    body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    path.write_text(f"from playbench.kit import *\n{textwrap.dedent(head)}{body}\n\n{design}\n")
    return path


def started(folder, body, head=CARDS, players=2):
    return playbench.load(written(folder, body, head, (1, 4)), players=players).start(0)


def play(match, *moves):
    """Gives who was waited for before each."""
    movers = []
    for move in moves:
        movers.append(match.waiting[0])
        match.play(move)
    return movers
