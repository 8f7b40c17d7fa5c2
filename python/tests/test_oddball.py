import doctest
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import oddball

ROOT = Path(__file__).parents[2]
ROWS = {"volts": [0.9, 1.5, 1.4, 1.4], "hum": ["no", "no", "yes", "yes"], "fault": [10, 20, 30, 30]}
ENDLESS = {"kind": "mastermind", "pegs": 4, "colors": 9}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_manual():
    assert doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False).failed == 0


@pytest.mark.parametrize("frame", [pd.DataFrame(ROWS), pl.DataFrame(ROWS)])
def test_a_frame_gives_a_tree_that_survives_a_pickle_and_a_file(frame):
    tree = oddball.solve(frame, answer="fault", cost={"volts": 5}, minimize="mean")
    assert (tree.status, tree.mean_cost) == ("optimal", 3.5)
    assert pickle.loads(pickle.dumps(tree)).predict(frame) == [10, 20, 30, 30]
    tree.save("tree.yaml")
    assert oddball.load("tree.yaml").predict(frame) == ["10", "20", "30", "30"]
    assert tree._repr_svg_().startswith("<svg") and "def decide" in tree.code()
    tree.render("tree.pdf", paper="a4")
    assert Path("tree.pdf").read_bytes().startswith(b"%PDF")


def test_an_array_a_path_and_a_dict_are_sources():
    array = np.array([[0.5, 0], [1.5, 1], [2.5, 2]])
    assert oddball.solve(array, answer="x1").predict(array) == [0.0, 1.0, 2.0]
    assert oddball.solve({"puzzle": {"kind": "weighing", "balls": 12}}).worst == 3
    Path("t.csv").write_text("fault,hum\njam,yes\ncoil,no")
    Path("sub").mkdir()
    oddball.solve("t.csv").save("sub/t.yaml")
    assert oddball.check("sub/t.yaml").verdict == "proved"


def test_what_was_never_seen_goes_the_usual_way():
    frame = pd.DataFrame({"hum": ["no", "yes", "yes"], "fault": ["coil", "jam", "jam"]})
    tree = oddball.solve(frame, answer="fault")
    assert tree.predict(pd.DataFrame({"hum": ["no", "shriek", None]})) == ["coil", "jam", "jam"]
    with pytest.raises(oddball.Error, match="lack the column `hum`"):
        tree.predict(pd.DataFrame({"volts": [1]}))


def test_bad_input_is_an_error_with_findings_and_no_tree_is_a_status():
    with pytest.raises(ValueError) as caught:
        oddball.solve({"kind": "weighing", "balls": "many"})
    assert caught.value.findings[0]["code"] == "bad-puzzle"
    for source, flags in [(pd.DataFrame(ROWS), {"anser": "fault"}), (42, {}), ("absent.yaml", {})]:
        with pytest.raises(oddball.Error):
            oddball.solve(source, **flags)
    assert oddball.solve({"kind": "weighing", "balls": 13}, limit=3).status == "impossible"


def test_a_search_leaves_other_threads_free_and_heeds_ctrl_c():
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        oddball.solve(ENDLESS, minimize="mean", time=60)
    assert (caught.value.tree.status, oddball.check(caught.value.tree).verdict) == ("best-found", "proved")


def test_a_number_on_a_threshold_goes_as_the_tree_says():
    table = "fault,volts\nlow,0.1\nmid,0.3\nhigh,0.7"
    strategy = "{ask: volts <= 0.1, yes: low, no: {ask: volts < 0.7, yes: mid, no: high}}"
    Path("t.csv").write_text(table)
    Path("t.yaml").write_text(f"puzzle: {{kind: table, file: t.csv}}\nstrategy: {strategy}")
    numbers, expected = [0.1, 0.10000000000000002, 0.6999999999999999, 0.7], ["low", "mid", "mid", "high"]
    for volts in (numbers, [repr(number) for number in numbers]):
        assert oddball.load("t.yaml").predict(pd.DataFrame({"volts": volts})) == expected


def test_a_notebook_gets_a_progress_bar(monkeypatch):
    import IPython.display

    shown = []
    monkeypatch.setattr(IPython, "get_ipython", lambda: type("Shell", (), {"kernel": None}))
    monkeypatch.setattr(IPython.display, "display", lambda page, **_: shown.append(page["text/html"]))
    assert oddball.solve(ENDLESS, minimize="mean", time=1.5).status != "optimal"
    assert "<progress" in shown[0]


def test_the_wheel_installs_the_command_and_needs_no_other_package():
    command = Path(sys.executable).with_name("oddball")
    assert subprocess.run([command, "check", ROOT / "strategies/hurkle.yaml"], check=False).returncode == 0
    probe = "import oddball, sys; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe], check=False).returncode == 0
