"""One table in memory: what is stored of it, and the game rebuilt from that. It knows no transport."""

import json
import logging
from contextlib import suppress
from time import monotonic, time

from playbench.bots.host.memory import Memory, PastGame
from playbench.engine.play.game_records import RECORD_FORMAT, GameRecord, Result, record_of, record_text, result_of
from playbench.engine.play.match import Gift
from playbench.engine.play.views import snapshot
from playbench.engine.settings.layers import plain
from playbench.engine.version import Version
from playbench.errors import BadInputError, Place, RulesError, place_to_blame
from playbench.kit.parts.dice import GENERATOR
from playbench.kit.state.records import NOBODY
from playbench.services.runs.selection import HUMAN
from playbench.web.games.served_game import ServedGame, shared_version
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.http.typed_text import plain_text
from playbench.web.storage.models import ChatLine, Ending, Occupant, Setup, Standing, StoredTable
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame, standing_steps
from playbench.web.tables.seating import checked_name, key_of, new_secret, seat_with
from playbench.web.tables.timing import timing_of


class Table:
    def __init__(self, stored: StoredTable, play: LiveGame | None) -> None:
        """With no `play`, the table is read-only."""
        self.stored, self.id, self.setup, self.standing = stored, stored.id, stored.setup, stored.standing
        self.chairs = stored.standing.chairs
        self.play = play
        self.offer: ServedGame | None = None
        """What the server offered under its game's name when it was opened."""
        self.frame_maker = FrameMaker(play.version, self.setup.has_memory_aid) if play else None
        self.last_seen = [monotonic()] * len(self.chairs)
        self._last_public = monotonic()
        self._public_events = len(play.heard[NOBODY]) if play else 0
        self._rewound: LiveGame | None = None

    @classmethod
    def start(
        cls,
        version: Version,
        seed: int,
        chairs: list[Occupant],
        gift: Gift | None = None,
        memory: Memory | None = None,
        /,
        **options: object,
    ) -> "Table":
        """`options` are further fields of its `Setup`."""
        play, game = LiveGame(version, seed, gift, [], memory), version.game
        setup = Setup.model_validate(
            {
                "game": game.design.name,
                "title": game.design.title,
                "players": version.players,
                "settings": plain(version.settings),
                "seed": str(seed),
                "generator": GENERATOR,
                "fingerprint": game.fingerprint,
                "gift": (gift.seat, gift.item) if gift else None,
                "events": play.opening,
                **options,
            }
        )
        stored = StoredTable(id=new_secret(), setup=setup, standing=Standing(chairs=chairs, invitation=new_secret()))
        play.steps = stored.steps
        return cls(stored, play)

    @property
    def names(self) -> list[str]:
        return [occupant.name for occupant in self.chairs]

    @property
    def bots(self) -> list[str | None]:
        return [occupant.bot for occupant in self.chairs]

    def seat_of(self, token: str | None) -> int:
        """With no token, a spectator."""
        if token is None:
            return NOBODY
        seat = seat_with(token, self.chairs)
        if seat is None:
            raise RefusalError(401, "That token is not for a seat at this table.")
        self.last_seen[seat] = monotonic()
        return seat

    def live(self) -> LiveGame:
        if self.play is None:
            raise RefusalError(409, "The rules that this game began with are not on this server, so it is read-only.")
        return self.play

    def bring_up_to_date(self) -> None:
        """Before saving: note how the game stands, and once it ends all that is needed to show it without its code."""
        if self.play is None:
            return
        play = self.play
        self.standing.waiting, self.standing.checksum = play.waiting, play.match.checksum()
        if len(play.heard[NOBODY]) != self._public_events:
            self._public_events, self._last_public = len(play.heard[NOBODY]), monotonic()
        if self.stored.ending is None and play.fault:
            self._end_in_fault(play, play.fault)
        elif self.stored.ending is None and (self.setup.is_upload or not play.waiting):
            self._end(self._ending_now(play), play)

    def _end_in_fault(self, play: LiveGame, fault: RulesError) -> None:
        """The cause itself could hold a secret, so only the terminal gets it."""
        method = play.version.game.rules.may_move if play.stuck_seat == NOBODY else play.version.game.rules.legal_moves
        place = fault.place or place_to_blame([Place(method.__code__.co_filename, method.__code__.co_firstlineno)])
        logging.getLogger("playbench").error("A table has ended early: %s", RulesError(fault.cause, place))
        self.stop()
        assert self.stored.ending
        cause = "no player may move" if play.stuck_seat == NOBODY else f"{self.names[play.stuck_seat]} has no move"
        self.stored.ending.fault = (
            f"The game cannot go on: {cause}, which is a fault in its rules. The server's terminal says where."
        )

    def _ending_now(self, play: LiveGame) -> Ending:
        record = record_of(play.match, [occupant.bot or HUMAN for occupant in self.chairs])
        record.names = self.names
        if play.fault:
            record.ends_in_fault = True
        return Ending(
            result=result_of(play.match),
            parts=play.match.score_parts(),
            views=[snapshot(play.view(seat)) for seat in (*range(len(self.chairs)), NOBODY)],
            record=record_text(record),
        )

    def _end(self, ending: Ending, play: LiveGame | None) -> None:
        self.stored.ending, self.standing.result = ending, ending.result
        self.standing.timing = timing_of(
            self.stored, *((play.match.state.round, play.match.state.turns) if play else ())
        )

    def stop(self) -> None:
        """End it where it stands, even if its rules have changed or their code fails."""
        if self.stored.ending is None:
            ending = None
            with suppress(RulesError):
                ending = self._ending_now(self.play) if self.play else None
            self._end(ending or _bare_ending(self.stored), self.play)

    def in_play(self) -> LiveGame:
        if self.stored.ending:
            raise RefusalError(409, "The game is over.")
        return self.live()

    def bots_to_move(self) -> list[int]:
        is_playing = self.play is not None and self.stored.ending is None
        return [seat for seat in self.live().waiting if self.chairs[seat].bot] if is_playing else []

    def move(self, seat: int, decision: int | None, move: str) -> None:
        play = self.in_play()
        play.check_turn(seat, decision)
        if self.chairs[seat].bot:
            raise RefusalError(409, "A bot is playing for you. Take your seat back first.")
        play.make(seat, move, may_undo=True)

    def claim(self, name: str, token: str) -> int:
        """Seat someone in the first open seat. The same token again gets the same seat."""
        if (seat := seat_with(token, self.chairs)) is not None:
            return seat
        seat = next((seat for seat, occupant in enumerate(self.chairs) if occupant.is_open), None)
        if seat is None or self.stored.ending:
            raise RefusalError(409, "Every seat is taken. You can still watch.")
        self.rename(seat, name)
        self.chairs[seat].key, self.last_seen[seat] = key_of(token), monotonic()
        self._last_public = monotonic()  # the wait was not the newcomer's doing
        return seat

    def rename(self, seat: int, name: str) -> None:
        self.chairs[seat].name = checked_name(name, self.names[:seat] + self.names[seat + 1 :])

    def hand_to_bot(self, asker: int, seat: int, bot: str, *, is_connected: bool) -> None:
        occupant, now = self.chairs[seat], monotonic()
        is_absent = occupant.is_open or not (is_connected or now - self.last_seen[seat] < limits.SECONDS_UNTIL_ABSENT)
        is_idle = seat in self.live().waiting and now - self._last_public >= limits.SECONDS_UNTIL_IDLE
        if occupant.bot and occupant.bot != bot:
            raise RefusalError(409, "A bot already has that seat.")
        if not (occupant.bot or seat == asker or is_absent or is_idle):
            raise RefusalError(
                409,
                f"{occupant.name} is still here. A bot can step in when they have been away for "
                f"{limits.SECONDS_UNTIL_ABSENT:g} seconds, "
                f"or held the game up for {limits.SECONDS_UNTIL_IDLE / 60:g} minutes.",
            )
        occupant.bot = bot

    def take_back(self, seat: int) -> None:
        self.chairs[seat].bot = None
        self._last_public = monotonic()

    def say(self, seat: int, text: str) -> None:
        if len(self.stored.chat) >= limits.MOST_CHAT_LINES:
            raise RefusalError(409, f"This table's chat is full, at {limits.MOST_CHAT_LINES} messages.")
        line = plain_text(text, "A message", limits.MOST_CHAT_LETTERS)
        self.stored.chat.append(ChatLine(seat=seat, text=line, time=time()))

    def rematch(self, seed: int) -> "Table":
        """The same people, tokens and settings, with the next seat going first. It has today's rules, if those fit."""
        if self.stored.ending is None:
            raise RefusalError(409, "The game is not over yet.")
        chairs = [occupant.model_copy() for occupant in self.chairs[1:] + self.chairs[:1]]
        for seat, occupant in enumerate(chairs):
            occupant.bot = None if occupant.key else occupant.bot  # a stand-in stays for one game
            stem, _, number = occupant.name.partition(" ")
            if stem in ("Bot", "Player") and number == str((seat + 1) % len(chairs) + 1):
                occupant.name = f"{stem} {seat + 1}"
        options = self.setup.model_dump(include={"preset", "has_memory_aid", "version", "rulebook"}) | {
            "rematch_of": self.id
        }
        play = self.live()
        version = play.version
        with suppress(BadInputError):
            version = self.offer.version(version.players, None, self.setup.settings) if self.offer else version
        remembers = version.game is play.version.game and version.game.design.bots
        memory = play.memory.after(PastGame.of(play.match)) if remembers else None
        return Table.start(_with_roles_moved_up(version), seed, chairs, None, memory, **options)

    def restarted(self, version: Version, seed: int, name: str, rulebook: str | None) -> "Table":
        """The same people and tokens in the same seats, under other rules."""
        if self.standing.rematch:
            raise RefusalError(409, "That game has already been started again.")
        chairs = [occupant.model_copy(update={"bot": None} if occupant.key else {}) for occupant in self.chairs]
        return Table.start(
            version, seed, chairs, has_memory_aid=self.setup.has_memory_aid, version=name, rulebook=rulebook
        )

    def rewound(self, moves: int) -> LiveGame:
        """The game after so many moves."""
        play = self.live()
        if self._rewound is None or len(self._rewound.match.history) > moves:
            self._rewound = play.from_the_start()
        self._rewound.follow(play.match.history[len(self._rewound.match.history) : moves])
        return self._rewound


def _bare_ending(table: StoredTable) -> Ending:
    """With nothing that needs the game's code."""
    setup = table.setup
    record = GameRecord(
        format=RECORD_FORMAT,
        game=setup.game,
        players=setup.players,
        seed=int(setup.seed),
        settings=setup.settings,
        moves=[(step.seat, step.move or "") for step in standing_steps(table.steps)],
    )
    result = Result(finished=False, scores=[0] * setup.players, winners=[])
    return Ending(result=result, parts={}, views=[{}] * (setup.players + 1), record=record_text(record))


def _with_roles_moved_up(version: Version) -> Version:
    """So that whoever chose a faction keeps it in their next seat."""
    name, settings = version.game.design.role_setting, plain(version.settings)
    if not name or not settings[name]:
        return version
    first, *rest = [*settings[name], *["any"] * version.players][: version.players]
    return shared_version(version.game, json.dumps(settings | {name: [*rest, first]}), version.players)
