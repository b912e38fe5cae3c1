"""Each usual mistake with parts gets one line from `check`, at the place marked here."""

import pytest

from playbench.services.checking import check_game
from playbench.services.runs.variants import Base
from tests.engine.board_games.games import written

SOUND = """
    @move("play {card}")
    def play(self, me, card: Card):
        require(card in me.hand)
        me.hand.move(card, self.pile)
        self.over = not me.hand

    def score(self, me):
        return me.points
"""
MISTAKES = [
    ("= not me.hand", "= not me.hand or me == self.starter  #!", "compare its seat"),
    ("= not me.hand", '= not me.hand or card == "King"  #!', "compare its name"),
    (
        "not me.hand\n",
        "not me.hand\n        self.been.append(0)\n        self.been[0] = me\n\n    been: Public[list[Seat]]  #!\n",
        "keep a seat or a name",
    ),
    ("return me.points", "return me.points, len(me.hand)  #!", "one whole number"),
    ("me.hand)\n", "me.hand)\n        me.points += 1\n        require(me.points)  #!\n", "require() must come before"),
    (
        '"play {card}")\n    def play(self, me, card: Card):',
        '"play")\n    def play(self, me, card: Card):  #!',
        "must show {card}",
    ),
    ("card: Card):", "card):  #!", "say what card is"),
    ("self.pile)", "self.plie)  #!", "Did you mean 'pile'?"),
    ("= not me.hand", '= not me.hand or "Kign" in me.hand  #!', "Did you mean 'King'?"),
    (
        "def score(self, me):",
        "def end_of_turn(self, me):  #!\n        pass\n\n    def score(self, me):",
        "'finish_turn'",
    ),
    ("def score(self, me):", "def on_king(self):  #!\n        pass\n\n    def score(self, me):", "self.resolve("),
    (
        "def score",
        '@answer("duck")  #!\n    def duck(self, me):\n        pass\n\n    def score',
        "nobody is ever asked",
    ),
    ("def score", "boss: Public[Own]  #!\n\n    def score", "cannot keep a player"),
    ("def score", "spare: Hand[Card]  #!\n\n    def score", "belongs to no seat"),
    ("def score", 'spare: Deck[Card] = zone(copies="cuont")  #!\n\n    def score', "Did you mean 'count'?"),
    ("def score", 'teams = ("Us",)  #!\n\n    def score', "2 to 12 different names"),
    ("self.over = not me.hand", "self.over = self.pile[5].cost > 0  #!", "out of range"),
    (
        "require(card in me.hand)",
        "require(card in me.hand and (card != self.deck.top or len(me.hand) == 1))  #!",
        "depend on something hidden",
    ),
    ("self.over =", "self.announce(self.deck.top.name)  #!\n        self.over =", "hidden in Toy.deck"),
]


@pytest.mark.parametrize(("old", "new", "words"), MISTAKES, ids=[words for *_, words in MISTAKES])
def test_the_mistake_is_named_at_its_line(tmp_path, old, new, words):
    path = written(tmp_path, SOUND.replace(old, new, 1))
    line = next(number for number, text in enumerate(path.read_text().splitlines(), start=1) if "#!" in text)
    problems = check_game(Base(str(path), players=2))
    assert [(problem.line, words in problem.message) for problem in problems] == [(line, True)], problems
