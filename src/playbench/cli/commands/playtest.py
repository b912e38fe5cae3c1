"""`playbench playtest`."""

import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

from typer import Option

from playbench.cli.run_options import Shared, sign_off
from playbench.cli.terminal import say, say_wrapped

if TYPE_CHECKING:
    from playbench.services.playtesting import WrittenPlaytest

_FINDINGS_SHOWN = 5


def playtest(
    shared: Shared,
    watch: Annotated[bool, Option("--watch", help="Keep going, and answer each saved edit within seconds.")] = False,
) -> None:
    """Let bots play thousands of games, and report what is wrong."""
    from playbench.services import requests

    out = sys.stdout
    with shared.at_work(requests.Playtest) as (request, base, host):
        if watch:
            from playbench.cli import watching

            watching.watch(base, request.options(host), out, as_json=shared.as_json)
            return
        written = request.run(base.version(), host)
    kept = f"The {written.playtest.main.games:,} finished games are in {written.folder}."
    sign_off(
        shared,
        written.document,
        lambda: _summarise(written),
        written.folder,
        kept if written.playtest.is_interrupted else "",
    )


def _summarise(written: "WrittenPlaytest") -> None:
    from playbench.lab.playtest.bot_strength import trust_in_words
    from playbench.lab.playtest.results import length_in_words, wins_in_words
    from playbench.lab.playtest.summary import summed_up

    played, document = written.playtest, written.document
    title = played.experiment.version.game.design.title
    say(f"\n{title}: {document['games']:,} games of {document['players']} bots ({', '.join(document['by_bot'])})")
    say()
    for sentence in document["summary"]:
        say_wrapped(sentence)
    say()
    if played.main.finished:
        length = document["length"]
        say(wins_in_words(document))
        if roles := {role: found["win_rate"] for role, found in document["by_role"].items() if found["win_rate"]}:
            say("Wins by faction: " + ", ".join(f"{role} {rate['mean']:.1%}" for role, rate in roles.items()))
        if len(document["by_bot"]) > 1:
            rates = (f"{bot} {found['win_rate']['mean']:.1%}" for bot, found in document["by_bot"].items())
            say("Wins by bot: " + ", ".join(rates))
        timed = played.experiment.version.seconds_per_turn
        pace = "" if timed is None else f", at your players' {timed:.1f} seconds a turn"
        say(f"Length: {length['rounds']['mean']:.1f} rounds, {length_in_words(document)}{pace}")
    named = 0 if played.depth == "thorough" else len(summed_up(played))
    for rank, finding in list(enumerate(played.findings, start=1))[named:_FINDINGS_SHOWN]:
        verdict = f" [With strong bots: {finding.verdict}.]" if finding.verdict else ""
        say(textwrap.fill(f"{rank}. {finding.text}{verdict}", width=100, subsequent_indent="   "))
    if len(played.findings) > _FINDINGS_SHOWN:
        say(f"The report has {len(played.findings) - _FINDINGS_SHOWN} more.")
    cures = {one.cure.options: one for one in reversed(played.findings) if one.cure}
    for options, finding in sorted(cures.items(), key=lambda pair: played.findings.index(pair[1])):
        say(f"To try the cure for {' and '.join(finding.rows) or finding.title.lower()}: {options}")
    say()
    for line in trust_in_words(played):
        say_wrapped(line)
