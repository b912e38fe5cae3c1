"""Who stands where in a game with teams, co-operation or elimination. This is in the subset."""

from typing import Any

from playbench.engine.state.runnable import DEFEATED, ELIMINATED, PLAYING, VICTORIOUS, Runnable
from playbench.kit.flow.board_game import BoardGame, team_number
from playbench.kit.state.records import NOTHING


class Outcomes(BoardGame[Any], Runnable):
    def engine_go_unwatched(self) -> None:
        self.log.is_on, self.trail.is_off = False, True

    def engine_team(self, seat: int) -> int:
        return team_number(self, self.players[seat])

    def engine_has_teams(self) -> bool:
        return self.is_cooperative or len(self.teams) > 0

    def engine_mates(self, seat: int) -> Any:
        """With the seat itself."""
        team = self.engine_team(seat)
        for other in range(self.seat_count):
            if self.engine_team(other) == team:
                yield other

    def engine_standing(self, seat: int) -> int:
        if self.flow.winning_team != NOTHING:
            return VICTORIOUS if self.engine_team(seat) == self.flow.winning_team else DEFEATED
        if self.is_cooperative:
            return DEFEATED if self.over else PLAYING
        if not self.engine_has_teams():
            return ELIMINATED if self.players[seat].is_out else PLAYING
        return ELIMINATED if all(self.players[mate].is_out for mate in self.engine_mates(seat)) else PLAYING

    def engine_score(self, seat: int) -> int:
        if not self.engine_has_teams():
            return self.score(seat)
        return sum(self.score(mate) for mate in self.engine_mates(seat))

    def engine_tiebreak(self, seat: int) -> int:
        if not self.engine_has_teams():
            return self.tiebreak(seat)
        return sum(self.tiebreak(mate) for mate in self.engine_mates(seat))

    def engine_is_decided(self) -> bool:
        """By elimination."""
        if not any(player.is_out for player in self.players):
            return False
        teams = 0
        for player in self.players:
            if not player.is_out:
                teams |= 1 << self.engine_team(player.seat)
        return teams == 0 or (teams & (teams - 1) == 0 and not self.is_cooperative)
