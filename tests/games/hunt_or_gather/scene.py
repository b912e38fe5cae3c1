"""Arranges positions of Hunt or Gather by name. The village is e4, and seat 0 moves first."""

from functools import cache

from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import Match
from playbench.engine.settings.layers import resolve_settings
from playbench.engine.state.runnable import redeal
from playbench.engine.version import Version
from playbench.games.hunt_or_gather.rules import carrying
from playbench.games.hunt_or_gather.rules.tables import Role
from playbench.kit import HIDDEN, NOBODY, NOTHING, Dice, Settings

GAME = load_game("hunt-or-gather")
SPECTATOR = NOBODY
PLAYTESTS = [f"playtest-{number}" for number in range(1, 14)]
PROPOSALS = sorted(name for name in GAME.presets if name.startswith("proposal-"))


@cache
def settings_with(*assignments, preset=None):
    return resolve_settings(GAME, preset, assignments=assignments)


def mechanics(preset=None):
    """The groups of settings, by name."""
    settings = settings_with(preset=preset)
    groups = {name: getattr(settings, name) for name in type(settings).model_fields}
    return {name: group for name, group in groups.items() if isinstance(group, Settings)}


class ScriptedDice(Dice):
    """Gives the sums of three dice that a test has listed, and fails on any other."""

    def __init__(self, *rolls):
        super().__init__()
        self.rolls = list(rolls)
        self.faces = []

    def roll(self, count=1, sides=6):
        assert (count, sides) == (1, 6)
        if not self.faces:
            assert self.rolls, "the rules made a roll that the test did not expect"
            total = self.rolls.pop(0)
            self.faces = [(total + die) // 3 for die in range(3)]
        return self.faces.pop()


class Opening(Match):
    """A game just after set-up, with ways to read and arrange it. Pieces are moved, never made."""

    def __init__(self, *assignments, players=2, seed=1, preset=None):
        self.settings = settings_with(*assignments, preset=preset)
        super().__init__(Version(GAME, self.settings, players), seed)
        self.space_names = list(self.settings.grid.names)
        self.tile_names = [kind.name for kind in self.settings.tile_kinds]
        self.card_names = [card.name for card in self.settings.cards]

    def do(self, *moves):
        """Make each move for the first seat that may move."""
        for move in moves:
            self.play(self.waiting()[0], move)
        return self

    def options(self, start=""):
        """The legal moves that begin with `start`, without it."""
        texts = [self.text(move) for move in self.legal_moves(self.waiting()[0])]
        return {text.removeprefix(start).strip() for text in texts if text.startswith(start)}

    def finish_opening(self, predictions=()):
        for seat in range(self.version.players):
            self.play(seat, f"predict {predictions[seat] if predictions else 'hunt'}")
            for _ in range(self.settings.equipment.kept):
                self.play(seat, self.legal_moves(seat)[0])
        return self

    def pass_turns(self, turns=1):
        return self.do(*["play the hunter", "end turn"] * turns)

    def buy(self, card, from_hunt=0):
        return self.do(f"buy {card}", f"pay {from_hunt} from hunt, the rest from gather")

    def space(self, name):
        return self.state.spaces[self.space_names.index(name)]

    def tile_on(self, space, seen_by=None):
        """Its name, "?" if that seat cannot see it, or None if there is no tile."""
        state = self.state if seen_by is None else self.view(seen_by)
        return self.tile_name(state.spaces[self.space_names.index(space)].tile)

    def tile_name(self, tile):
        return None if tile == NOTHING else "?" if tile == HIDDEN else self.tile_names[tile]

    def remembered(self, seat, space):
        return self.tile_name(self.view(seat).players[seat].memory[self.space_names.index(space)])

    def where(self, role, seat=0):
        return self.space_names[self.state.players[seat].pawns[Role[role.upper()]]]

    def named_cards(self, cards):
        return sorted(self.card_names[card] for card in cards)

    def cards(self, seat=0):
        return self.named_cards(self.state.players[seat].hand.cards)

    def tiles(self, seat=0):
        player = self.state.players[seat]
        return sorted(self.tile_names[tile] for tile in (*player.animals, *player.plants))

    def tracks(self, seat=0):
        return tuple(self.state.players[seat].tracks)

    def market(self):
        """The goods, from position 1 up."""
        return " ".join(self.settings.goods[good] for good in self.state.market.order)

    def known_to(self, seat):
        """All that a seat has to go on, in a form that can be compared."""
        return repr(self.view(seat)), self.log(seat)

    def redealt(self, seat, seed):
        world, dice = self.version.blank_state(), Dice()
        dice.seed(seed, 0, 0)
        redeal(world, self.view(seat), seat, dice)
        return world

    def _from_stack(self, name):
        self.state.stack.remove(self.tile_names.index(name))
        return self.tile_names.index(name)

    def _from_deck(self, name):
        self.state.deck.remove(self.card_names.index(name))
        return self.card_names.index(name)

    def put(self, **tiles):
        """Lay tiles face down, as in `put(e3="deer")`."""
        for space, name in tiles.items():
            self.space(space).tile = self._from_stack(name)
        return self

    def next_tiles(self, *names):
        self.state.stack.extend([self._from_stack(name) for name in reversed(names)])
        return self

    def only_tiles(self, *names):
        kept = [self._from_stack(name) for name in reversed(names)]
        self.state.spent_tiles.extend(self.state.stack)
        self.state.stack[:] = kept
        return self

    def next_cards(self, *names):
        self.state.deck.extend([self._from_deck(name) for name in reversed(names)])
        return self

    def row(self, *names):
        self.state.deck[:0] = self.state.for_sale
        self.state.for_sale[:] = [self._from_deck(name) for name in names]
        return self

    def give(self, *names, seat=0, wear=0):
        """Hand a seat some cards and tiles, in this order."""
        player = self.state.players[seat]
        for name in names:
            if name in self.card_names:
                player.hand.add(self._from_deck(name), wear)
            else:
                tile = self._from_stack(name)
                (player.animals if self.settings.tile_kinds[tile].is_animal else player.plants).append(tile)
            carrying.repack(self.state, player)
        return self

    def stand(self, role, space, seat=0):
        self.state.players[seat].pawns[Role[role.upper()]] = self.space_names.index(space)
        return self

    def claim(self, *spaces, seat=0):
        for space in spaces:
            self.space(space).claim = seat
        return self

    def points(self, hunt, gather, seat=0):
        self.state.players[seat].tracks[:] = [hunt, gather]
        return self

    def prices(self, cheapest_first):
        """A good is named by its first word. Any that are left out go on top."""
        goods = [good.split()[0] for good in self.settings.goods]
        named, order = [goods.index(good) for good in cheapest_first.split()], self.state.market.order
        order[:] = [*named, *(good for good in order if good not in named)]
        return self

    def rolls(self, *rolls):
        self.state.dice.rolls.extend(rolls)
        return self

    def meet(self, role, tile, space="e3"):
        """Begin the active seat's turn by walking to a face-down tile and turning it up."""
        return self.put(**{space: tile}).do(f"play the {role}", f"go to {space}", "turn up the tile")


class Scene(Opening):
    """A game at its first turn, with empty hands and scripted dice."""

    def __init__(self, *assignments, players=2, predictions=(), preset=None):
        super().__init__("equipment.kept=0", *assignments, players=players, preset=preset)
        self.finish_opening(predictions)
        self.state.deck[:0] = self.state.discards
        self.state.discards.clear()
        self.state.dice = ScriptedDice()


def playtest(number, *assignments, **options):
    return Scene(*assignments, preset=f"playtest-{number}", **options)


def proposal(name, *assignments, **options):
    return Scene(*assignments, preset=f"proposal-{name}", **options)
