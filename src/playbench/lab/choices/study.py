"""All the experiments on a version's choices, in order: weigh, confirm, find other plans, and cure."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Final

from playbench.bots.core.mind import BotKind
from playbench.bots.host.bot_names import LEARNED, brain_for, can_search, make_bot
from playbench.engine.version import Version
from playbench.lab.choices import diagnosis, thresholds
from playbench.lab.choices.cures.rows import find_price, treat
from playbench.lab.choices.cures.settings import cure_by_settings, share_cure
from playbench.lab.choices.diagnosis import Diagnosis
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.plans import Plans, compare_plans, played_in, telling_choices
from playbench.lab.choices.rows import rows_of
from playbench.lab.choices.screening import Choice, Screen, count_choices, weigh_rows, weigh_the_rest
from playbench.lab.choices.trials import Player
from playbench.lab.choices.wording import as_finding
from playbench.lab.playtest.findings import Finding
from playbench.lab.playtest.run import DEFAULT_GAMES, Playtest
from playbench.lab.statistics.estimates import FEWEST_GAMES, Estimate, Scale
from playbench.lab.workers.scheduler import Lab

FEWEST_COUNTED: Final = 400
"""With fewer games than this to count choices in, no verdict could be trusted."""
_MOST_SHUNNED, _MOST_URGED = 2, 2
_TIMES_URGED: Final = 3
_MOST_CURED: Final = 4
_MOST_PRICED: Final = 4
_CLEAR_LOSS: Final = 0.02
"""Of wins, to a seat that must take a row once."""
_SHORT_SEARCH: Final = "search:20"
"""For a game with no strategy, which no bot can learn."""
_FEWEST_MOVES: Final = 20
"""What even the shortest game costs to set up and to count."""


@dataclass
class Study:
    screen: Screen
    plans: Plans
    diagnoses: list[Diagnosis] = field(default_factory=list)
    is_judged: bool = False
    """A small run, or one of players who move at random, can weigh the choices but call none a fault."""


def experiments_for(lab: Lab, playtest: Playtest, shared_by: int = 1) -> Experiments | None:
    """None if the run is tiny, or too few of its games end."""
    experiment, decisions = playtest.experiment, playtest.main.estimate("decisions")
    if decisions is None or decisions.mean < 1 or playtest.main.finished < playtest.main.games / 2:
        return None
    games = experiment.games // shared_by
    size = games / (experiment.version.game.design.usual_games or DEFAULT_GAMES)
    experiments = Experiments(lab, experiment.seed, games, size, max(_FEWEST_MOVES, 1.25 * decisions.mean))
    return experiments if experiments.games(0.08, 2) >= FEWEST_GAMES else None


def player_for(lab: Lab, playtest: Playtest) -> Player:
    """The playtest's own bot, or for a search the one that guides it. A plain bot cannot be steered."""
    version, name = playtest.experiment.version, playtest.experiment.bots[0]
    kind, brain = make_bot(version.game, name).kind, brain_for(version.game, name)
    if version.game.design.strategy and not brain and kind != BotKind.RANDOM:
        return Player(name if kind == BotKind.HEURISTIC else "heuristic")
    if kind in (BotKind.RANDOM, BotKind.PLAIN) and not brain:
        return Player("random")
    if not lab.why_interpreted:
        from playbench.lab.workers.training import CannotLearnError

        with suppress(CannotLearnError):
            return Player(LEARNED, lab.trainer.bot(version, brain or LEARNED).brain)
    return Player(_SHORT_SEARCH if can_search(version.game) else "random")


def study_choices(lab: Lab, playtest: Playtest, *, with_cures: bool = True) -> None:
    """Adds the study to the playtest, with its findings. A stop keeps what is done."""
    with suppress(KeyboardInterrupt):
        if experiments := experiments_for(lab, playtest):
            _study(experiments, playtest, with_cures=with_cures)
    playtest.is_interrupted = lab.is_stopped


def study_versions(lab: Lab, playtests: Sequence[Playtest]) -> None:
    """They share one allowance. The first one's plans are played in the others, and no cures are sought."""
    with suppress(KeyboardInterrupt):
        for playtest in playtests:
            if experiments := experiments_for(lab, playtest, shared_by=2):
                _study(experiments, playtest, with_cures=False, first=playtests[0].study)
    for playtest in playtests:
        playtest.is_interrupted = lab.is_stopped


def _study(experiments: Experiments, playtest: Playtest, *, with_cures: bool, first: Study | None = None) -> None:
    (found,) = count_choices(experiments, [(playtest.experiment.version, player_for(experiments.lab, playtest))])
    weigh_rows(experiments, found)
    weigh_the_rest(experiments, found)
    study = playtest.study = Study(found, Plans(found.par))
    if found.player.name == "random" or experiments.games(0.08, 2) < FEWEST_COUNTED:
        return
    calm, candidates = _diagnose(experiments, study, with_plans=first is None)
    findings = [as_finding(found, one) for one in study.diagnoses]
    playtest.findings, study.is_judged = _merged(findings, _real_faults(experiments, found, playtest.findings)), True
    if first is None:
        study.plans = compare_plans(experiments, found, candidates)
    elif _names_in(first.screen.version) == _names_in(found.version):  # plans are steered by the rows' numbers
        unshown = [replace(plan, example=None) for plan in first.plans.plans]
        study.plans = played_in(experiments, found.version, replace(first.plans, plans=unshown))
    if with_cures:
        _cure(experiments, study, calm, findings, playtest.findings)


def _names_in(version: Version) -> list[str]:
    return [row.name for row in rows_of(version)]


def _diagnose(experiments: Experiments, study: Study, *, with_plans: bool) -> tuple[Screen, list[Player]]:
    """Gives the game in which the weak rows were judged, and the bots that may have plans of their own."""
    found, suspects = study.screen, thresholds.too_strong(study.screen)
    telling = [one for one in telling_choices(found) if one.offered > 0.2 and not thresholds.is_the_goal(found, one)]
    needed = sorted(
        (one for one in telling if one.loss and one.is_popular), key=lambda one: -one.uses * _mean(one.loss)
    )
    shunned = [
        *suspects,
        *[one for one in needed if one not in suspects][: _MOST_SHUNNED * with_plans],
    ]
    candidates = diagnosis.adapt_to_bans(experiments, found, shunned)
    study.diagnoses = diagnosis.strong_rows(experiments, found, suspects)
    calm = diagnosis.without_the_strong(experiments, found, study.diagnoses)
    study.diagnoses += diagnosis.weak_rows(experiments, calm)
    at_fault = {one.subject for each in study.diagnoses for one in each.choices}
    passed_over = [one for one in telling if one.uses < 1 and one.subject not in at_fault]
    passed_over.sort(key=lambda one: -(_mean(one.best_gain) if one.gain else _mean(one.steered)))
    candidates += _urged(experiments, study, passed_over[:_MOST_URGED])
    if found.player.name.startswith("heuristic"):
        candidates += [Player(f"heuristic:{persona}") for persona in found.version.game.design.personas]
    return calm, candidates


def _urged(experiments: Experiments, study: Study, choices: Sequence[Choice]) -> list[Player]:
    """Bots that have learnt to play for choices that the usual ones pass over, alone and two together."""
    found, groups = study.screen, [*([one] for one in choices), *map(list, combinations(choices, 2))]
    held = [found.player.held_to(*(one.subject.number for one in group), times=_TIMES_URGED) for group in groups]
    players = experiments.adapt("Learning other plans", held, found.version, found.player)
    study.diagnoses[:0] = diagnosis.overlooked_rows(experiments, found, players)
    return players


def _mean(found: Estimate | None) -> float:
    return found.mean if found else 0.0


def _real_faults(experiments: Experiments, found: Screen, findings: Sequence[Finding]) -> list[Finding]:
    """An option is not dead if a seat that must use it does as well as the others."""
    dead = {one.check.concern.subject for one in findings if one.check.concern.kind == "dead_option"}
    best = {
        kind: max(own, key=lambda one: _mean(one.steered))
        for kind in sorted(dead)
        if (own := [one for one in found.choices if one.subject.move == kind and one.offered])
    }
    urged = [found.player.held_to(one.subject.number) for one in best.values()]
    players = experiments.adapt("Trying to make it work", urged, found.version, found.player)
    wins = diagnosis.wins_of(experiments, found, players, "Trying a rare option")
    alive = {kind for kind, share in zip(best, wins, strict=True) if share and share.high > found.par}
    return [
        one for one in findings if one.check.concern.kind != "dead_option" or one.check.concern.subject not in alive
    ]


def _merged(about_rows: Sequence[Finding], others: Sequence[Finding]) -> list[Finding]:
    """A row that is too strong comes first, since it bends all else."""
    named = {(one.check.concern.kind, one.check.concern.subject) for one in about_rows}
    others = [one for one in others if (one.check.concern.kind, one.check.concern.subject) not in named]
    strong = [one for one in about_rows if one.check.is_upper]
    rest = [*(one for one in about_rows if not one.check.is_upper), *others]
    return [*sorted(strong, key=lambda one: -one.seriousness), *sorted(rest, key=lambda one: -one.seriousness)]


def _cure(
    experiments: Experiments, study: Study, calm: Screen, about_rows: Sequence[Finding], findings: Sequence[Finding]
) -> None:
    """A weak row's cure includes those of the strong ones, which would otherwise go on crowding it out."""
    found = study.screen
    table, earlier = (found.version, found.player), dict[str, object]()
    others = [one for one in findings if one not in about_rows and not one.check.is_about_bots]
    for verdict, finding in list(zip(study.diagnoses, about_rows, strict=True))[:_MOST_CURED]:
        start = (found.version, found.player) if verdict.is_too_strong else table
        treatment = treat(experiments, found if verdict.is_too_strong else calm, start, verdict, study.diagnoses)
        finding.cure, finding.what_was_tried = treatment.cure, treatment.what_was_tried
        for choice in verdict.choices:
            found.own(choice.subject).fair_price = choice.fair_price
        if treatment.cure and treatment.table and verdict.is_too_strong and not earlier:
            table, earlier = treatment.table, dict(treatment.cure.changes)
            share_cure(treatment.cure, verdict.choices[0].subject.name, treatment.games, others)
        elif treatment.cure and earlier and not verdict.is_too_strong:
            words = f"{treatment.cure.words}, along with the first cure,"
            finding.cure = replace(treatment.cure, changes=earlier | dict(treatment.cure.changes), words=words)
    _price_the_rest(experiments, study, calm)
    cure_by_settings(experiments, (found.version, found.player), [one for one in others[:_MOST_CURED] if not one.cure])


def _price_the_rest(experiments: Experiments, study: Study, calm: Screen) -> None:
    """A row that is taken, and is not at fault, is an ordinary choice at the price that it has."""
    at_fault = {one.subject for each in study.diagnoses for one in each.choices}
    searches = 0
    for choice in calm.gateways:
        cost = choice.subject.row.cost if choice.subject.row else None
        if cost is None or choice.subject in at_fault or not choice.offered:
            continue
        is_worth_taking = _mean(choice.best_gain) >= thresholds.WORTH_TAKING * thresholds.usual_gain(calm, choice)
        is_a_loss = choice.steered is not None and choice.steered.high < -_CLEAR_LOSS
        if not choice.is_ignored or (is_worth_taking and not is_a_loss):
            choice.fair_price = Estimate(Scale.AVERAGE, cost, cost, cost, games=0, error=0.0)
        elif cost and choice.steered and (searches := searches + 1) <= _MOST_PRICED:
            find_price(experiments, calm, choice)
        study.screen.own(choice.subject).fair_price = choice.fair_price
