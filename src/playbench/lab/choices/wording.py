"""A verdict on a row, as a finding in the game's own words."""

from dataclasses import replace

from playbench.kit import Concern
from playbench.lab.choices.diagnosis import Diagnosis
from playbench.lab.choices.screening import Screen
from playbench.lab.playtest.findings import Check, Finding
from playbench.lab.statistics.tally import Tally, key_for

_KINDS = {"must have": "overpowered_item", "lucky draw": "overpowered_item", "pair": "overpowered_pair"}


def as_finding(found: Screen, diagnosis: Diagnosis) -> Finding:
    """Its seriousness is at least 1, since it has passed tests of its own."""
    rows, figure, headline = [one.subject.name for one in diagnosis.choices], diagnosis.figure, _text(found, diagnosis)
    subject, text = " + ".join(rows), f"{headline}{_more(diagnosis)}."
    concern = Concern(_KINDS.get(diagnosis.fault, "useless_item"), subject, f"worth/{key_for(subject)}", text, 0.1)
    if diagnosis.is_too_strong:
        concern = replace(concern, above=min(0.0, figure.mean) - 0.1)
    else:
        concern = replace(concern, below=figure.mean + 0.1)
    return Finding(Check(concern, Tally()), figure, shown=diagnosis.example, rows=rows, headline=headline)


def _more(diagnosis: Diagnosis) -> str:
    choice = diagnosis.choices[0]
    if diagnosis.fault == "ignored":
        return ", even for a bot that has practised with it" if choice.has_adapted else ", at any stage of the game"
    if diagnosis.fault != "must have":
        return ""
    times = f"{diagnosis.times_the_rate:.1f}" if diagnosis.times_the_rate < 10 else "over 10"
    rate = f"{times} times as much as the next best{' for the price' * bool(choice.cost)}"
    return f"{', even after learning to do without' * choice.has_adapted}. Each use is worth {rate}"


def _text(found: Screen, diagnosis: Diagnosis) -> str:
    choice, without = diagnosis.choices[0], diagnosis.wins_without
    subject, row = choice.subject, choice.subject.row
    name, verb, cost = subject.name, subject.verb, row.cost if row else None
    winning = "beats the usual score in" if found.is_by_score else "wins"
    usual = "is usual" if found.version.is_cooperative else "would be fair"
    fair = f", where {found.par:.0%} {usual}" if choice.offered > 0.9 else " in which it turns up"
    match diagnosis.fault:
        case "must have":
            return f"{name} is too strong: a player who may not {verb} it {winning} {without:.0%} of games{fair}"
        case "lucky draw":
            edge = f"{100 * diagnosis.figure.mean:.0f}"
            return f"{name} is too strong: drawing it in place of another adds {edge} points to the chance of winning"
        case "pair":
            other = diagnosis.choices[1].subject.name
            opening = f"{name} and {other} are too strong together, though each is ordinary alone"
            return f"{opening}: a player who may not {verb} {name} {winning} {without:.0%} of games"
        case "ignored":
            return f"{name} is useless: the bots hardly ever {verb} it, and it is no better than the worst other move"
        case "dead draw":
            return f"{name} is useless: drawing it hurts, and a player loses nothing by never using it"
        case "blank":
            return f"{name} is useless: it has no effect, and a player is no better off for having it"
    chance = f"afford it in only {choice.offered:.1%} of games" if choice.offered else "never afford it"
    return f"{name} is useless: at a cost of {cost}, a player can {chance}"
