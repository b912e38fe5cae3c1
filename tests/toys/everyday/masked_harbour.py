"""Masked Harbour: claim any job you like, and hope that nobody lifts your mask."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from playbench.kit import Design, Game, Hidden, Move, Private, Public, Settings, setting


class Role(Enum):
    TRADER = "trader"
    SMUGGLER = "smuggler"
    INSPECTOR = "inspector"
    PRIEST = "priest"

    @property
    def needs_target(self) -> bool:
        return self in {Role.SMUGGLER, Role.INSPECTOR}


class Phase(Enum):
    CLAIM = auto()
    RESPOND = auto()


@dataclass(frozen=True)
class Boast:
    speaker: int
    role: Role
    target: int | None = None


@dataclass
class Player:
    role: Private[Role] = Role.TRADER
    silver: Public[int] = 2
    honour: Public[int] = 3
    claims: Public[list[Role]] = field(default_factory=list)

    @property
    def in_town(self) -> bool:
        return self.honour > 0

    def pay(self, amount: int) -> int:
        paid = min(amount, self.silver)
        self.silver -= paid
        return paid


class Rules(Settings):
    goal: int = setting(14, "Silver that ends the game.", 8, 30)
    days: int = setting(40, "Most claims in a game.", 10, 60)


class Claim(Move, text="claim to be the {role}, aiming at {target}"):
    role: Role
    target: int | None


class Doubt(Move, text="lift the mask"):
    pass


class Nod(Move, text="nod along"):
    pass


class MaskedHarbour(Game[Rules]):
    moves = (Claim, Doubt, Nod)

    players: list[Player]
    wardrobe: Hidden[list[Role]]
    phase: Public[Phase] = Phase.CLAIM
    boast: Public[Boast | None] = None
    waiting: Public[list[int]]

    def setup(self) -> None:
        self.wardrobe = list(Role) * 2
        self.shuffler.shuffle(self.wardrobe)
        self.players = [Player(role=self.wardrobe.pop()) for _ in range(self.seat_count)]

    def rivals(self, seat: int) -> list[int]:
        order = ((seat + step) % self.seat_count for step in range(1, self.seat_count))
        return [other for other in order if self.players[other].in_town]

    def legal_moves(self, seat: int) -> list[Move]:
        if self.phase is Phase.RESPOND:
            return [Nod(), Doubt()]
        return [Claim(role, target) for role in Role for target in (self.rivals(seat) if role.needs_target else [None])]

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Claim(role=role, target=target):
                self.boast = Boast(seat, role, target)
                self.players[seat].claims.append(role)
                self.active, *self.waiting = self.rivals(seat)
                self.phase = Phase.RESPOND
                self.announce(f"Seat {seat} claims to be the {role.name.title()}.")
            case Nod() if self.waiting:
                self.active = self.waiting.pop(0)
            case Nod():
                self.perform(self.boast)
                self.finish()
            case Doubt():
                self.unmask(seat, self.boast)
                self.finish()

    def unmask(self, doubter: int, boast: Boast) -> None:
        speaker = self.players[boast.speaker]
        honest = speaker.role is boast.role
        self.announce("It was the truth!" if honest else "It was a lie!")
        (self.players[doubter] if honest else speaker).honour -= 1
        if honest:
            self.perform(boast)
        self.wardrobe.append(speaker.role)
        self.shuffler.shuffle(self.wardrobe)
        speaker.role = self.wardrobe.pop()
        speaker.claims.clear()

    def perform(self, boast: Boast) -> None:
        speaker = self.players[boast.speaker]
        match boast.role:
            case Role.TRADER:
                speaker.silver += 3
            case Role.SMUGGLER:
                speaker.silver += self.players[boast.target].pay(2)
            case Role.INSPECTOR:
                suspect = self.players[boast.target]
                suspect.pay(suspect.silver // 2)
                speaker.silver += 1
            case Role.PRIEST:
                speaker.honour = min(speaker.honour + 1, 4)

    def finish(self) -> None:
        assert self.boast is not None, "finish() needs a claim"
        speaker = self.boast.speaker
        self.boast, self.phase, self.waiting = None, Phase.CLAIM, []
        self.turns += 1
        left = [player for player in self.players if player.in_town]
        rich = any(player.silver >= self.settings.goal for player in left)
        self.over = len(left) == 1 or rich or self.turns >= self.settings.days
        if not self.over:
            self.active = self.rivals(speaker)[0]
            if self.active < speaker:
                self.round += 1

    def guess(self, seat: int, dice) -> None:
        masks = list(Role) * 2
        masks.remove(self.players[seat].role)
        dice.shuffle(masks)
        for other, player in enumerate(self.players):
            if other != seat:
                player.role = masks.pop()
        self.wardrobe = masks

    def score(self, seat: int) -> int:
        player = self.players[seat]
        return player.silver + 2 * player.honour if player.in_town else 0


design = Design(name="masked-harbour", title="Masked Harbour", rules=MaskedHarbour, players=(3, 6))
