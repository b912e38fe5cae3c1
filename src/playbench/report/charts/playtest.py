"""Which charts a playtest's report has, and what each one's title says."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from playbench.bots.core.game_loop import STAGES
from playbench.engine.play.match import rules_running
from playbench.engine.state.derived_methods import score_parts
from playbench.kit import Bars, HeatMap, Lines
from playbench.kit.messages import player_name
from playbench.kit.state.records import NOTHING
from playbench.lab.playtest.finding_kinds import STRONG_ITEM
from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.measuring import HALFWAY
from playbench.lab.playtest.roles import finishes_ahead, is_tied_to_seats, item_roles, role_names, wins_in_seat, wins_of
from playbench.lab.playtest.run import Playtest
from playbench.lab.playtest.sides import WIN_RATE, fair_share, team_wins
from playbench.lab.playtest.table_time import WHEN_NEW, minutes_in_words, stated_turn
from playbench.lab.statistics.estimates import Estimate, share_of
from playbench.lab.statistics.tally import key_for
from playbench.report.charts.figures import Figure, draw, histogram, percentile

Figures = Iterator[Figure | None]


@dataclass(frozen=True)
class Section:
    title: str
    figures: list[Figure]


def sections_of(playtest: Playtest) -> list[Section]:
    if playtest.main.finished == 0:
        return []
    version = playtest.experiment.version
    with rules_running():
        own_charts = list(version.game.design.analysis(version.settings, version.players).charts())
    parts = {
        "Difficulty": _difficulty(playtest),
        "Fairness": _fairness(playtest),
        "Factions": _factions(playtest),
        "Length": _length(playtest),
        "Scores": _scores(playtest),
        "Leaders": _leaders(playtest),
        "Skill and luck": _skill(playtest),
        "Options and items": _options(playtest),
        f"Inside {version.game.design.title}": (draw(chart, playtest.main.estimate) for chart in own_charts),
    }
    sections = (Section(title, [figure for figure in figures if figure]) for title, figures in parts.items())
    return [section for section in sections if section.figures]


def _words(found: Estimate | None) -> str:
    return in_words(found) if found else "none"


def _difficulty(playtest: Playtest) -> Figures:
    main, bots = playtest.main, " and ".join(dict.fromkeys(playtest.experiment.bots))
    if playtest.experiment.version.is_cooperative:
        tables = {bots: main.estimate(WIN_RATE)} | {one.bot: one.tally.estimate(WIN_RATE) for one in playtest.ladder}
        note = (
            "With that bot in every seat. The gap above random is what skill is worth. Bots do not talk, as people do."
        )
        yield draw(Bars("How often the players win", "Share of games won", {n: n for n in tables}, note), tables.get)
        ends = {"Games that are won": "rounds_to_win", "Games that are lost": "rounds_to_lose"}
        yield draw(Bars("How long a win and a loss take", "Rounds", ends), main.estimate)


def _fairness(playtest: Playtest) -> Figures:
    main, version = playtest.main, playtest.experiment.version
    if version.is_cooperative:
        return
    players, par = version.players, fair_share(version, main)
    note = "The dashed line is a fair share. A shared win counts as a fraction."
    if teams := {team: team_wins(team) for team in version.teams}:
        yield draw(Bars("How often each team wins", "Share of games won", teams, note, 1 / len(teams)), main.estimate)
    seats = {player_name(seat): f"seat_wins/{seat}" for seat in range(players)}
    yield draw(Bars("How often each seat wins", "Share of games won", seats, note, par), main.estimate)
    if version.game.rules.engine_has_scores:
        scores = {player_name(seat): f"seat_score/{seat}" for seat in range(players)}
        yield draw(Bars("Each seat's average score", "Points", scores), main.estimate)
    bots = {bot: f"bot_wins/{bot}" for bot in playtest.experiment.bots}
    if len(bots) > 1:
        note = "Per seat played. The bots take every seat in turn."
        yield draw(Bars("How often each bot wins", "Share of games won", bots, note, par), main.estimate)


def _factions(playtest: Playtest) -> Figures:
    main, version = playtest.main, playtest.experiment.version
    played = [role for role in role_names(version) if main.estimate(wins_of(role))]
    note = "Of the games that it plays in. The dashed line is a fair share."
    if is_tied_to_seats(version, main):
        note += " Factions are tied to seats here, so a faction's strength cannot be told from its seat's."
    wins, title = {role: wins_of(role) for role in played}, "How often each faction wins"
    yield draw(Bars(title, "Share of games won", wins, note, fair_share(version, main)), main.estimate)
    pairs = {(role, other): finishes_ahead(role, other) for role in played for other in played}
    note = "Of the games in which both play. A dead heat counts as a half."
    title = "Match-ups: how often the faction on the left finishes ahead of the one on top"
    yield draw(HeatMap(title, "Share of games", pairs, note), main.estimate)
    cells = {(role, player_name(seat)): wins_in_seat(role, seat) for role in played for seat in range(version.players)}
    note = "A dark row is a strong faction, and a dark column a good seat. Each cell rests on few games."
    yield draw(HeatMap("Wins by faction and seat", "Share of games won", cells, note), main.estimate)


def _basis_of_minutes(playtest: Playtest) -> str:
    version, main = playtest.experiment.version, playtest.main
    if (turn := stated_turn(version)) is not None:
        source = "" if version.seconds_per_turn is None else ", as timed at your own tables"
        return f"That is at {round(turn, 1):g} seconds a turn{source}."
    usual, when_new = main.estimate("minutes"), main.estimate(WHEN_NEW)
    expected = f" Expect an average of {minutes_in_words(usual.mean, when_new.mean)}." if usual and when_new else ""
    return f"That is estimated from its moves, choices, rolls and shuffles.{expected}"


def _length(playtest: Playtest) -> Figures:
    main = playtest.main
    for name, axis, note in (
        ("rounds", "Rounds", f"A game has {_words(main.estimate('decisions'))} decisions."),
        ("minutes", "Minutes at the table", _basis_of_minutes(playtest)),
    ):
        counts = main.distribution(name)
        ends = dict.fromkeys(f"{percentile(counts, end):,.0f}" for end in (0.05, 0.95))
        title = f"Nine games in ten last {' to '.join(ends)} {name}"
        yield histogram(title, axis, counts, f"The average is {_words(main.estimate(name))}. {note}")


def _scores(playtest: Playtest) -> Figures:
    main, version = playtest.main, playtest.experiment.version
    if version.is_cooperative or not version.game.rules.engine_has_scores:
        return
    scores = main.distribution(*(f"seat_score/{seat}" for seat in range(version.players)))
    note = f"The winner averages {_words(main.estimate('winning_score'))}."
    yield histogram(f"The middle score is {percentile(scores, 0.5):.4g}", "Final score", scores, note, "players")
    margins = main.distribution("margin")
    note = f"The top two are level on points in {_words(main.estimate('tied_on_points'))} of games, "
    note += f"and the win is shared in {_words(main.estimate('shared_win'))}."
    title = f"Half of all games are won by {percentile(margins, 0.5):.4g} or less"
    yield histogram(title, "The winner's lead in points", margins, note)
    parts = score_parts(version.game.design.rules).values()
    sources = {part.label: f"points/{key_for(part.label)}" for part in parts}
    yield draw(Bars("Where points come from", "Points a player", sources), main.estimate)
    bonuses = {part.label: f"changes_winner/{key_for(part.label)}" for part in parts if part.is_bonus}
    bonuses["All bonuses together"] = "bonuses_change_winner"
    note = "The same finished games, scored again without the bonus."
    yield draw(Bars("How often bonuses change the winner", "Share of games", bonuses, note), main.estimate)


def _leaders(playtest: Playtest) -> Figures:
    main, version = playtest.main, playtest.experiment.version
    if version.is_cooperative or not version.game.rules.engine_has_scores:
        return
    players = len(version.teams) or version.players
    lines = {
        label: {float(stage): f"{measure}/{stage}" for stage in STAGES}
        for label, measure in (("In the lead", "leader_wins"), ("In last place", "last_place_wins"))
    }
    note = f"Chance alone would give {1 / players:.0%}. Whoever is last at halfway comes back to win "
    note += f"{_words(main.estimate(f'last_place_wins/{HALFWAY}'))} of games."
    title = "How often the leader at each stage goes on to win"
    yield draw(Lines(title, "Per cent of the game played", "Share of games won", lines, note), main.estimate)
    note = f"The average is {_words(main.estimate('lead_changes'))}, counted at the end of each round."
    yield histogram("How often the lead changes hands", "Changes in a game", main.distribution("lead_changes"), note)


def _skill(playtest: Playtest) -> Figures:
    rungs = {f"{rung.bot} against {rung.field}": rung.tally.estimate(rung.measure) for rung in playtest.ladder}
    counts = sorted({rung.tally.games for rung in playtest.ladder if rung.tally.games})
    sizes = " to ".join(dict.fromkeys(f"{games:,}" for games in counts[:1] + counts[-1:]))
    note = f"One bot among copies of another, for {sizes} games each. In a game of pure luck, every bar "
    note += "would end at the dashed line."
    version, title = playtest.experiment.version, "How the bots fare against each other"
    if version.is_contest:
        par = fair_share(version, playtest.main)
        yield draw(Bars(title, "Share of games won by the first", {n: n for n in rungs}, note, par), rungs.get)
    stages = playtest.training.stages if playtest.training else ()
    curve = {
        float(one.games): share_of(one.against_last.wins, one.against_last.games) for one in stages if one.against_last
    }
    note = f"Each stage's best bot, {'among copies of' if version.is_contest else 'compared with'} the final one. "
    note += f"A line that lies level at {1 / max(2, version.rival_seats + 1):.0%} has stopped improving."
    points = {games: str(games) for games in curve}
    lines = Lines("How the learned bot improved", "Games of practice", "Share of games won", {"Wins": points}, note)
    yield draw(lines, lambda games: curve[float(games)])


def _options(playtest: Playtest) -> Figures:
    main, version = playtest.main, playtest.experiment.version
    kinds = [key_for(kind.__name__) for kind in version.game.design.rules.moves if not kind.is_routine]
    moves = {kind.replace("_", " "): f"chosen_when_legal/{kind}" for kind in kinds}
    note = "Of the decisions that offered this kind of move and some other kind. A kind that never did is left out."
    yield draw(
        Bars("How often each kind of move is chosen when it is legal", "Share of decisions", moves, note), main.estimate
    )
    owners = dict(zip(version.items, item_roles(version), strict=True))
    for role, name in ((NOTHING, ""), *enumerate(role_names(version))):
        yield _worth(playtest, [item for item, owner in owners.items() if owner == role], name)


def _worth(playtest: Playtest, items: list[str], role: str) -> Figure | None:
    worths = {name: found for name in items if (found := playtest.items.estimate(f"item_worth/{key_for(name)}"))}
    if not worths:
        return None
    ranked = {name: name for name in sorted(worths, key=lambda name: -worths[name].mean)}
    deals = max(found.games for found in worths.values()) if role else playtest.items.games
    terms = playtest.experiment.version.game.design.item_terms
    note = f"{deals:,} deals, each played as dealt and again for each item, when {role or 'a random seat'} is {terms}."
    if (reach := median(found.high - found.low for found in worths.values()) / 2) > STRONG_ITEM:
        note += f" Each figure may be out by {100 * reach:.0f} points, so the order is mostly luck, and the "
        note += "bars rise or fall together with the luck of the games as dealt. "
        note += "Four times the --games would halve that."
    title = f"What each item is worth{f' to {role}' if role else ''}"
    return draw(Bars(title, "Change in the chance of winning, in percentage points", ranked, note), worths.get)
