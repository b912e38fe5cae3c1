"""Kuhn poker: the smallest game with hidden hands and bluffing."""

from playbench.kit import Design

from .rules import KuhnPoker

design = Design(name="kuhn-poker", title="Kuhn Poker", rules=KuhnPoker, players=(2, 2), seconds_per_turn=5)
