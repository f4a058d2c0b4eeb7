"""The `tenfold` command that the package installs."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tenfold

COMMAND = Path(sys.executable).with_name("tenfold")
PATIENCE = 120
ENDLESS = 'box = [10, 9]\npieces = "one-sided pentominoes"'
HUGE = "box = [3000, 3000]\n[[piece]]\nshape = '#'"
DOMINOES = "box = [20, 20]\n[[piece]]\nshape = '##'\ncopies = 200"


def run(*arguments, text=""):
    done = subprocess.run([COMMAND, *arguments], input=text, capture_output=True, text=True, timeout=PATIENCE)
    return done.returncode, done.stdout, done.stderr


def listing():
    """A listing without end, which has printed its first line."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = subprocess.Popen([COMMAND, "solve", "-", "--all", "--json", "--up-to", "none"], text=True, **pipes)
    process.stdin.write(DOMINOES)
    process.stdin.close()
    assert "placements" in process.stdout.readline()
    return process


def test_it_has_the_output_and_the_exit_codes_of_the_command():
    assert run("--version") == (0, f"tenfold {tenfold.__version__}\n", "")
    code, output, _ = run("count", "soma", "--json")
    assert (code, json.loads(output)["up_to_rotation"]) == (0, "480")
    assert run("solve", "-", text="a b c\na b\nb c")[0] == 1
    code, _, errors = run("count", "--no-such-option")
    assert (code, "Usage: tenfold count" in errors) == (2, True)
    code, output, _ = run("count", "-", "--json", "--time-limit", "0.1", text=ENDLESS)
    assert (code, json.loads(output)["limit"]) == (3, "time")


def test_python_runs_it_as_a_module():
    assert subprocess.check_output([sys.executable, "-m", "tenfold", "models"], text=True) == run("models")[1]


def test_a_file_name_need_not_be_unicode(tmp_path):
    path = tmp_path / os.fsdecode(b"\xff.dlx")
    path.write_text("a\na\n")
    assert run("count", path)[0] == 0


def test_memory_is_watched_outside_the_search_too():
    code, _, errors = run("count", "-", "--memory", "1M", "--threads", "1", text=HUGE)
    assert (code, "memory limit" in errors) == (3, True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_it(number):
    if signal.getsignal(number) is signal.SIG_IGN and number == signal.SIGHUP:
        pytest.skip("under nohup it is ignored")
    with listing() as process:
        process.send_signal(number)
        process.stdout.read()
        errors = process.stderr.read()
    assert (process.returncode, "stopped by an interrupt" in errors, "Traceback" in errors) == (3, True, False)


def test_it_ends_quietly_when_its_reader_leaves():
    with listing() as process:
        process.stdout.close()
        errors = process.stderr.read()
    assert (process.returncode, errors) == (0, "")
