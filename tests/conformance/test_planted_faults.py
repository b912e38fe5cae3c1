"""Each check must be able to fail: one fault is planted for each, in a game that otherwise passes."""

import pytest

from playbench.engine.play.match import Match
from tests.conformance.suite import check_version
from tests.support import edited_toy, toy, version_of

CHOOSES = "self.players[seat].choice = card"
PLANTED = {
    "it never ends": (
        "ends",
        ("self.over = not self.players[0].hand", "pass"),
        ("player.hand.remove(player.choice)\n            self.played.append(player.choice)", "pass"),
    ),
    "two moves read the same": ("legal", ('text="play {card}"', 'text="play"')),
    "listing moves changes the state": ("legal", ("yield Play(card)", "self.turns += 1\n            yield Play(card)")),
    "a card is lost": ("conserved", ("self.played.append(player.choice)", "pass")),
    "a card is made": ("conserved", ("self.played.append(player.choice)", "self.played.append(15)")),
    "state outside the fields": (
        "copies",
        ("self.end_turn()", "OUTSIDE['moves'] += 1\n        self.turns = OUTSIDE['moves']"),
    ),
    "a deal that ignores the seed": (
        "records",
        ("self.shuffler.shuffle(self.deck)", "__import__('random').shuffle(self.deck)"),
    ),
    "the backends differ": (
        "backends",
        ("self.end_turn()", "print(self, end='')\n        self.end_turn()"),
        ("    def reveal(", "    def __str__(self):\n        self.turns += 1\n        return ''\n\n    def reveal("),
    ),
    "a sampler changes what is public": (
        "redeal",
        ("    def reveal(", "    def guess(self, seat, dice):\n        self.players[0].tricks += 1\n\n    def reveal("),
    ),
    "legal moves depend on the deck": (
        "secrets",
        (
            "yield Play(card)",
            "if card != min(self.players[seat].hand) or self.deck[0] % 2 or self.turns: yield Play(card)",
        ),
    ),
    "a bot peeks": (
        "bots",
        (
            "        for card in self.players[seat].hand:",
            "        OUTSIDE['game'] = self\n        for card in self.players[seat].hand:",
        ),
        ("return card * 0.1", "return card * (1 if OUTSIDE['game'].deck[0] % 2 else -1)"),
    ),
    "a sealed move is announced": (
        "sealed",
        ("Chose(seat, 0)", "Chose(seat, card)"),
        ("has chosen.", "chose {unused}."),
    ),
    "a sealed move is public": ("sealed", ("choice: Sealed[int]", "choice: Public[int]")),
    "the first to commit gains": ("sealed", (CHOOSES, f"{CHOOSES}\n                self.active = seat")),
    "the parts do not add up": ("score", ("return self.tricks(seat)", "return self.tricks(seat) + 1")),
    "a legal move crashes": ("fault", ("self.played.append(player.choice)", "self.played[20] = player.choice")),
    "no legal move": ("fault", ("self.over = not self.players[0].hand", "pass")),
    "it leaves the subset": (
        "subset",
        ("max(player.choice for player in self.players)", "max(hash(p.choice) for p in self.players)"),
    ),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_the_suite_finds_a_planted_fault(fault, tmp_path):
    check, *replacements = PLANTED[fault]
    path, _ = edited_toy(tmp_path, "high_card", *replacements)
    problems = check_version(version_of(path, players=3), games=3, compiled_games=5)
    assert check in [problem.check for problem in problems], problems


def test_the_suite_finds_an_engine_that_takes_illegal_moves(monkeypatch):
    monkeypatch.setattr(Match, "play", lambda match, seat, move: match.apply(seat, move))
    assert "legal" in [problem.check for problem in check_version(version_of(toy("nim")), compiled_games=1)]


def test_an_abridged_version_does_not_hide_a_game_that_never_ends(tmp_path):
    path, _ = edited_toy(tmp_path, "high_card", *PLANTED["it never ends"][1:])
    abridged = version_of(toy("high_card"))
    assert [problem.check for problem in check_version(version_of(path), compiled_games=1, abridged=abridged)] == [
        "ends"
    ]
