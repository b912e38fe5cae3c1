import json
import os
import signal
import subprocess

from tests.support import COMMAND, edited_toy, run


def test_a_watch_answers_each_edit_outlasts_a_fault_and_ends_as_a_plain_playtest_does(tmp_path):
    path, _ = edited_toy(tmp_path, "dice_race", ("setting(4,", "setting(3,"))
    fair, options = path.read_text(), ("--players", "2", "--quick", "--bots", "heuristic", "--games", "800", "--json")
    command = [*COMMAND, "playtest", str(path), "--watch", "--out", "watched", *options]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, start_new_session=True) as watch:

        def updates_after(source):
            path.write_text(source)
            updates = [json.loads(watch.stdout.readline())]
            while updates[-1]["stage"] not in ("final", "fault"):
                updates.append(json.loads(watch.stdout.readline()))
            return updates

        try:
            first = updates_after(fair)
            [fault] = updates_after(fair.replace("def setup(self)", "def setup(self"))
            *early, final = updates_after(fair.replace("= self.settings.head_start", "= 40"))
        finally:
            os.killpg(watch.pid, signal.SIGINT)
        assert watch.wait(60) == 0

    assert "dice_race.py" in fault["sentences"][0]
    assert [one["games"] for one in (*early, final)] == [40, 160, 200, 200, 800]
    assert all(one["heading"].startswith("Early") for one in early)
    assert early[-1]["sentences"][0].startswith("Player 1 has the better seat")
    # Three rolls of two dice cannot make up 40 points.
    assert (final["figures"][0]["mean"], final["figures"][0]["before"]) == (1, first[-1]["figures"][0]["text"])
    plain = json.loads(run("playtest", path, "--out", "plain", *options, cwd=tmp_path).stdout)
    watched = json.loads((tmp_path / "watched" / "results.json").read_text())
    assert (watched["metrics"], watched["summary"]) == (plain["metrics"], plain["summary"])
    assert (tmp_path / "watched" / "games.csv").read_text() == (tmp_path / "plain" / "games.csv").read_text()
