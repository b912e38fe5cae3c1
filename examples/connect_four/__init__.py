"""Connect Four: a board with no secrets and no luck."""

from playbench.kit import Design

from .art import Rack
from .rules import ConnectFour

design = Design(
    name="connect-four",
    title="Connect Four",
    pitch="Drop discs into the rack, and be the first with four in a line.",
    rules=ConnectFour,
    players=(2, 2),
    art=Rack,
    seconds_per_turn=8,
)
