"""Outbid's figures in benchmarks/README.md. It takes several minutes.

Run: scripts/python dev benchmarks/outbid.py [PART ...] [--jobs N]
"""

import argparse
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import fmean, stdev

from playbench.bots.host.memory import Memory, PastGame
from playbench.bots.host.runner import Runner
from playbench.engine.play.seeds import game_seed
from playbench.games.outbid.analysis.duel import Duel
from playbench.games.outbid.analysis.policies import policies
from playbench.games.outbid.analysis.reply import Position, Reply
from playbench.games.outbid.rules.game import OutbidSettings
from playbench.kit import Puzzle
from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.sides import win_shares
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence
from playbench.services.runs.variants import Base
from playbench.services.solving import solve_game

SEED = 1
GAMES = 400
REMATCHES = 5
RIVALS = ("always-1", "always-2", "one-to-three", "heuristic")
SETTINGS = ((), ("hidden_purses=yes",), ("min_bid=0",), ("purse=20", "min_bid=2"), ("purse=30", "min_bid=3"))


def version(players, *changes):
    return Base("outbid", assignments=changes, players=players).version()


def played(lab, bots, changes, *measures, games=GAMES):
    tally = lab.run("", Experiment(version(len(bots), *changes), tuple(bots), SEED, games))
    return ", ".join(f"{measure} {in_words(tally.estimate(measure))}" for measure in measures)


def wins_in_rematches(rival):
    """A run is a first game, which is not counted, and its rematches. Runs are independent, and their games not."""
    runner, runs = Runner(version(4), ["predictor", *[rival] * 3], "compiled"), []
    for run in range(GAMES // REMATCHES):
        memory, wins = Memory(), []
        for game in range(1 + REMATCHES):
            seat = (run - game) % 4
            wins.append(win_shares(runner.play(game_seed(game_seed(SEED, run), game), seat, None, memory))[seat])
            memory = memory.after(PastGame(runner.log(), len(runner.moves()), 4))
        runs.append(fmean(wins[1:]))
    return f"{fmean(runs):.1%} ± {1.96 * stdev(runs) / len(runs) ** 0.5:.1%}"


def predictor(lab):
    for rival in RIVALS:
        for changes in SETTINGS[:2]:
            print(f"3 x {rival} {changes}:", played(lab, ["predictor", *[rival] * 3], changes, "bot_wins/predictor"))
        print(f"3 x {rival}, in rematches:", wins_in_rematches(rival))
    for players in (2, 12):
        bots = ["predictor", *["heuristic"] * (players - 1)]
        print(f"{players - 1} x heuristic:", played(lab, bots, (), "bot_wins/predictor"))


def duels(_):
    pairs = list(product(range(1, 51), repeat=2))
    for min_bid in range(4):
        duel = Duel(OutbidSettings(min_bid=min_bid), 50)
        plain = sum(abs(duel.lead(a, b) - (a - b)) < 1e-9 for a, b in pairs)
        mixed = sum(len(duel.opening(a, b)) > 1 for a, b in pairs)
        print(f"min_bid {min_bid}: of {len(pairs)} pairs of purses, {plain} are worth A - B and {mixed} need a mix")
    for purse, min_bid in ((20, 2), (30, 3)):
        print(f"purse {purse}, min_bid {min_bid}:", Duel(OutbidSettings(min_bid=min_bid), purse).opening(purse, purse))


def can_avoid_losing(players, purse, min_bid):
    """Against one rival who guesses every bid, while any others bid the least.

    "No" is a proof for any number of players, since a guesser is sometimes right. "Yes" is one only for two.
    """

    def bids(coins):
        return range(min(min_bid, coins), coins + 1)

    @cache
    def is_safe(mine, guessers, others, over_guesser, over_others):
        if not (mine or guessers or others):
            return over_guesser >= 0 and over_others >= 0
        least = bids(others)[0]

        def survives(bid, answer):
            made = [bid, answer, *[least] * (players - 2)]
            me, guesser, other = (Fraction(one == max(made), made.count(max(made))) for one in (bid, answer, least))
            leads = over_guesser + me - guesser, over_others + me - other if players > 2 else 0
            return is_safe(mine - bid, guessers - answer, others - least, *leads)

        return any(all(survives(bid, answer) for answer in bids(guessers)) for bid in bids(mine))

    return is_safe(purse, purse, purse if players > 2 else 0, 0, 0)


def safety(_):
    for purse, min_bid in ((10, 1), (20, 2), (30, 3)):
        safe = [players for players in range(2, 13) if can_avoid_losing(players, purse, min_bid)]
        print(f"purse {purse}, min_bid {min_bid}: player counts at which a strategy was not beaten: {safe}")


def replies(_):
    for rival in RIVALS:
        gains = {players: solve_game(version(players), Puzzle(against=rival)).gain for players in (2, 3, 4)}
        print(f"The best reply to {rival} gains:", ", ".join(f"{gain:.3f} at {n}" for n, gain in gains.items()))
    for changes in SETTINGS[3:]:
        gain = solve_game(version(2, *changes), Puzzle(against="always-1")).gain
        print(f"The best reply to the least bid, for two, {changes} gains: {gain:.3f}")


def aims(_):
    """For two players, exactly: what each aim gives up of the other."""
    for changes, rival in product((SETTINGS[0], SETTINGS[3]), ("one-to-three", "heuristic", "random")):
        duel = version(2, *changes)
        policy = policies(duel.settings, duel.blank_state())[rival]
        for aim in ("lead", "win"):
            wins, lead = prospects(duel.settings, policy, Reply(duel.settings, policy) if aim == "lead" else None)
            print(f"{changes} Playing for the {aim} against {rival}: wins {wins:.1%}, and leads by {lead:.3f}")


def prospects(rules, policy, reply):
    """The share of wins and the expected lead, by following the reply or, without one, by playing to win."""

    @cache
    def ahead(mine, theirs, lead):
        if not (mine or theirs):
            return (lead > 0) + (lead == 0) / 2, lead

        def after(bid):
            ends = [
                (chance, ahead(mine - bid, theirs - answer, lead + (bid > answer) - (bid < answer)))
                for answer, chance in policy(theirs, (mine,)).items()
            ]
            return tuple(round(sum(chance * end[part] for chance, end in ends), 12) for part in (0, 1))

        bids = [reply.best_bid(Position(mine, (theirs,)))] if reply else range(min(rules.min_bid, mine), mine + 1)
        return max(map(after, bids))

    return ahead(rules.purse, rules.purse, 0)


def settings(lab):
    for changes in SETTINGS:
        found = played(lab, ["heuristic"] * 4, changes, "unopposed_rounds", "rounds", games=4000)
        print(changes, "4 x heuristic:", found)
        for rival, games in (("heuristic", GAMES), ("predictor", 100)):
            found = played(lab, ["always-1", *[rival] * 3], changes, "bot_wins/always-1", games=games)
            print(changes, f"3 x {rival}:", found)


PARTS = {part.__name__: part for part in (predictor, duels, safety, replies, aims, settings)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of {', '.join(PARTS)}. Without one, all.")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    with Pool(arguments.jobs) as pool:
        for name in arguments.parts or PARTS:
            PARTS[name](Lab(pool, Silence()))


if __name__ == "__main__":
    main()
