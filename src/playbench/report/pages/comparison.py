"""Puts a comparison on one page."""

from playbench.lab.compare.comparison import Comparison, identity
from playbench.lab.playtest.findings import figure
from playbench.report.charts.versions import MOST_SIDE_BY_SIDE, sections_across, short_names, unfinished_in_words
from playbench.report.comparison_summary import summary_of
from playbench.report.rendering import render


def _findings_by_version(comparison: Comparison) -> list[tuple[str, list[tuple[str, bool]]]]:
    """For each finding that any version has: its figure in every version, and whether it is a finding there."""
    findings = {identity(one): one for playtest in comparison.playtests for one in playtest.findings}
    rows = []
    for key, finding in sorted(findings.items()):
        cells = []
        for playtest in comparison.playtests:
            checks = (check for check in playtest.checks if (check.concern.kind, check.concern.subject) == key)
            found = next((check.tally.estimate(check.concern.measure) for check in checks), None)
            found = found or next((one.found for one in playtest.findings if identity(one) == key), None)
            cells.append((figure(found.mean, found.scale) if found else "", key in map(identity, playtest.findings)))
        rows.append((f"{finding.title}: {key[1].replace('_', ' ')}", cells))
    return rows


def render_comparison(comparison: Comparison, is_in_workbench: bool) -> str:
    first, variants = comparison.playtests[0], range(1, len(comparison.names))
    return render(
        "comparison.html",
        is_in_workbench,
        design=first.experiment.version.game.design,
        comparison=comparison,
        first=first,
        unfinished=unfinished_in_words(comparison.names, comparison.playtests),
        is_timeline=len(comparison.names) > MOST_SIDE_BY_SIDE,
        short_names=short_names(comparison.names),
        findings=_findings_by_version(comparison),
        summaries={variant: summary_of(comparison, variant) for variant in variants},
        sections=sections_across(comparison.names, comparison.playtests),
    )
