"""Turns, phases, questions and sealed moves."""

import pytest

import playbench
from tests.engine.board_games.games import play, started
from tests.support import toy


def test_a_move_is_offered_for_just_the_arguments_that_meet_its_conditions(tmp_path):
    match = started(tmp_path, """
        @move("bid {amount} against {them}")
        def bid(self, me, amount: int, them: Own):
            most = 2 + me.seat
            require(amount in range(1, 9) and amount <= most)
            require(them is not me)
    """, players=3)  # fmt: skip
    assert match.moves() == [f"bid {amount} against player {seat}" for amount in (1, 2) for seat in (2, 3)]


def test_a_turn_lasts_until_a_move_ends_it_or_none_is_legal(tmp_path):
    match = started(tmp_path, """
        @move("step", ends_turn=False)
        def walk(self, me):
            require(me.points < 2 * self.round)
            me.points += 1

        @move("stop")
        def stop(self, me):
            require(me.points % 2)
    """)  # fmt: skip
    assert play(match, "step", "step", "step", "stop", "step") == [0, 0, 1, 1, 0]
    assert (match.view().round, match.view().turns) == (2, 2)


def test_questions_come_after_the_move_in_order_and_a_step_waits_for_them(tmp_path):
    match = started(tmp_path, """
        @move("raid")
        def raid(self, me):
            self.ask(self.rivals(me), self.discard, times=3)
            self.then(self.loot)

        @answer("discard")
        def discard(self, me):
            require(me.hand)
            me.hand.move_random(self.pile)

        @step
        def loot(self):
            self.on_turn.points += len(self.pile)

        def score(self, me):
            return me.points
    """, players=3)  # fmt: skip
    assert play(match, "raid", *["discard"] * 4) == [0, 1, 1, 2, 2]
    assert (match.scores, match.waiting, match.moves()) == ([4, 0, 0], [1], ["raid"])


def test_an_optional_answer_may_be_declined_and_is_asked_even_of_an_empty_hand(tmp_path):
    match = started(tmp_path, """
        @move("attack")
        def attack(self, me):
            self.rivals(me)[0].hand.move_all(self.pile)
            self.ask(self.rivals(me), self.block)

        @answer("block with {card}", optional=True)
        def block(self, me, card: Card):
            require(card in me.hand)
    """)  # fmt: skip
    match.play("attack")
    assert (match.waiting, match.moves()) == ([1], ["decline"])


def test_phases_run_in_order_from_the_starter_and_the_last_round_is_finished(tmp_path):
    match = started(tmp_path, """
        @move("work")
        def work(self, me):
            require(me.points <= me.seat)
            me.points += 1

        @move("feed")
        def feed(self, me):
            me.points = 0
            if self.round == 2:
                self.make_last_round()

        def turn_round(self):
            self.starter = 1

        phases = (Phase(work), Phase(feed, once=True), turn_round)
    """)  # fmt: skip
    a_round = ["work"] * 3 + ["feed"] * 2
    assert play(match, *a_round, *a_round) == [0, 1, 1, 0, 1, 1, 0, 1, 1, 0]
    assert match.waiting == []


def test_an_effect_is_found_by_its_cell_or_by_the_name_of_its_row(tmp_path):
    match = started(tmp_path, """
        @move("use {card}")
        def use(self, me, card: Card):
            self.resolve(card, me, card)

        def on_jesters_hat(self, me):
            me.points += 10

        def on_king(self, me, card):
            me.points += card.cost

        def score(self, me):
            return me.points
    """)  # fmt: skip
    play(match, "use jester's hat", "use king", "use ace")
    assert match.scores == [10, 3]


@pytest.fixture
def draft():
    return playbench.load(toy("parts/draft"), players=3).start(1)


def test_in_a_draft_all_choose_at_once_unseen_and_hands_pass_on(draft):
    hands, picks = [list(draft.view(seat).players[seat].hand) for seat in range(3)], []
    for seat in (2, 0, 1):
        assert seat in draft.waiting
        picks.append(draft.moves(seat)[0])
        draft.play(picks[-1], seat)
    assert [list(draft.view(seat).players[seat].hand) for seat in range(3)] == [hands[at][1:] for at in (2, 0, 1)]
    assert "Player 3: pick a dish." in draft.log(0)
    assert draft.view(0).players[1].hand.known() == hands[0][1:], "it knows what it passed on"
    assert draft.view(0).players[2].hand.known() == [None] * 3


def test_whoever_is_beaten_to_a_sealed_choice_chooses_again(draft):
    while not draft.moves(draft.waiting[0])[0].startswith("claim"):
        draft.play(draft.moves(draft.waiting[0])[0], draft.waiting[0])
    play(draft, *["claim from heap 0"] * 3)
    assert (draft.waiting, draft.moves()) == ([2], ["claim from heap 1"])


def test_a_piece_in_play_keeps_its_wounds_and_is_told_from_its_twin():
    wolves = [{"name": "Wolf", "count": 9, "attack": 2, "life": 3}]
    duel = playbench.load(toy("parts/duel"), players=2, settings={"cards": wolves}).start(0)
    play(duel, *["summon wolf"] * 3, "attack player 1 with wolf 2")
    assert duel.moves() == ["block with wolf", "block with wolf 3", "decline"]
    play(duel, "block with wolf 3", "rest", "rest", "attack player 1 with wolf 2")
    assert [(str(one), one.damage) for one in duel.view().players[0].army] == [("Wolf", 0), ("Wolf 3", 2)]
    duel.play("block with wolf 3")
    assert ([str(one) for one in duel.view().players[0].army], duel.scores) == (["Wolf"], [10, 10])


def test_a_range_gives_the_options_a_row_reads_as_its_name_and_parts_of_the_score_add_up(tmp_path):
    match = started(tmp_path, """
        @move("bid {amount}")
        def bid(self, me, amount: int):
            require(me.points < amount <= 2)
            me.points = amount
            self.tell(me, f"For the {self.settings.cards[1]}.")

        def pay(self):
            self.over = True

        phases = (Phase(bid, then=pay),)

        @points("bids")
        def bids(self, me):
            return me.points

        @points("cards")
        def held(self, me):
            return 10 * len(me.hand)
    """)  # fmt: skip
    assert match.moves() == ["bid 1", "bid 2"]
    play(match, "bid 2", "bid 2")
    assert (match.waiting, match.scores, match.log(1).count("For the King.")) == ([], [22, 22], 1)
