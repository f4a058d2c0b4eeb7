import json
import os
import signal

import psutil
import pytest

import tenfold
from processes import PATIENCE, Processes, until


@pytest.fixture
def processes(tmp_path):
    processes = Processes(tmp_path)
    yield processes
    processes.close()


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.glob("*.json")}


def test_a_count_outlives_a_worker_and_its_driver(processes, tmp_path):
    folder, scheduler = tmp_path / "shards", processes.scheduler()
    workers = [processes.worker(scheduler) for _ in range(2)]
    command = ["bedlam", "--scheduler", scheduler, "--folder", folder, "--checkpoint", tmp_path / "saved", "--json"]
    driver = processes.driver(*command, "--shards", 48)

    def has_finished(shards):
        assert driver.poll() is None, driver.communicate()
        return len(contents(folder)) >= shards

    until(lambda: has_finished(4))
    workers[0].kill()
    survived = len(contents(folder)) + 3
    until(lambda: has_finished(survived))
    driver.kill()
    driver.wait()
    kept = contents(folder)
    assert len(kept) < 48
    damaged = folder / min(kept)
    damaged.write_bytes(kept.pop(damaged.name)[0].replace(b'"sums": ["', b'"sums": ["1'))

    code, output, errors = processes.run(*command)
    assert code == 0, errors
    report = json.loads(output)
    assert (report["up_to_rotation"], report["raw"], report["timed_shards"]) == ("19186", str(19186 * 24), 48)
    assert 1 <= report["nodes"]["balance"] < 48
    assert f"{damaged} is damaged" in errors
    assert "48/48" in errors
    assert kept.items() <= contents(folder).items()
    assert len(list((tmp_path / "saved").glob("shard-*-of-48.checkpoint"))) == 48


def test_the_command_starts_a_cluster_of_its_own(processes, tmp_path):
    folders = ["--folder", tmp_path / "shards", "--prove", tmp_path / "proofs"]
    code, output, errors = processes.run("soma", "--workers", 2, "--shards", 5, *folders)
    assert code == 0, errors
    assert "up to rotation  480\n" in output
    assert "times the mean" in output
    assert output.endswith("\nchecked: the count, from the proof of every shard\n")
    assert tenfold.check("soma", tmp_path / "proofs" / "shard-4-of-5.proof")
    line = tenfold.count_shard("soma", 4, 5, plan=tmp_path / "shards" / "shards.plan")
    assert tenfold.merge([line, *(data.decode() for data, _ in contents(tmp_path / "shards").values())]) == 480


def test_the_command_fails_a_wrong_expectation(processes, tmp_path):
    model = tmp_path / "strip.toml"
    model.write_text("box = [4, 2]\nexpect = { raw = 6 }\n[[piece]]\ncopies = 4\nshape = '##'\n")
    code, output, errors = processes.run(model, "--workers", 1, "--shards", 2, "--folder", tmp_path / "shards")
    assert (code, output.split()[:2]) == (1, ["raw", "5"])
    assert "but the model expects 6" in errors
    assert [json.loads(data)["expect"] for data, _ in contents(tmp_path / "shards").values()] == [{"raw": "6"}] * 2


def test_ctrl_c_closes_the_commands_own_cluster_quietly(processes, tmp_path):
    folder = tmp_path / "shards"
    driver = processes.driver("bedlam", "--workers", 2, "--folder", folder, "--no-progress")
    until(lambda: contents(folder))
    os.killpg(driver.pid, signal.SIGINT)
    # The workers share these pipes, which therefore close only when all have gone.
    output, errors = driver.communicate(timeout=PATIENCE)
    assert (driver.returncode, output) == (3, "")
    assert "Traceback" not in errors


SCRIPT = """
import sys, distributed, pytest, tenfold
with distributed.Client(sys.argv[1]) as client:
    local = lambda: None
    assert tenfold.count([[local], ["b"], [local, "b"]], client=client, shards=3) == 2
    counted = tenfold.count("soma", client=client, up_to="symmetry")
    assert (counted, counted.raw, len(counted.shards)) == (240, 11520, 64)
    assert tenfold.count("open-box", apart=True, client=client, shards=3) == 349
    assert tenfold.apart("open-box", client=client, shards=3).levels == {4: 1, 3: 7, 2: 18, 1: 323}
    for files in {"prove": "p", "checkpoint": "c"}, {"prove": "p", "apart": True}:
        with pytest.raises(tenfold.InputError, match="a proof"):
            tenfold.count("open-box", client=client, **files)
    try:
        tenfold.count(sys.argv[2], client=client, shards=2, time_limit=1)
    except tenfold.Stopped:
        assert tenfold.count("queens-8", client=client, shards=2) == 92
    else:
        sys.exit("the limit was ignored")
"""


def test_a_stopped_count_frees_its_worker(processes, tmp_path):
    scheduler, endless = processes.scheduler(), tmp_path / "endless.toml"
    endless.write_text('box = [10, 9]\npieces = "one-sided pentominoes"')
    worker = psutil.Process(processes.worker(scheduler).pid)
    driver = processes.driver(endless, "--scheduler", scheduler, "--folder", tmp_path / "shards", "--shards", 2)
    until(lambda: (tmp_path / "shards").exists() and worker.cpu_times().user > 4)
    driver.send_signal(signal.SIGINT)
    assert "resumes" in driver.communicate(timeout=PATIENCE)[1]
    assert driver.returncode == 3
    assert processes.start("-c", SCRIPT, scheduler, endless).wait(PATIENCE) == 0


def test_the_local_cluster_refuses_other_hosts(processes):
    # The hook is called as a function, so no socket is involved.
    script = """
import pytest
from tenfold._loopback import refuse_other_hosts
refuse_other_hosts("socket.connect", (None, ("127.0.0.1", 1)))
for host in "", "0.0.0.0", "elsewhere.invalid":
    with pytest.raises(RuntimeError):
        refuse_other_hosts("socket.bind", (None, (host, 1)))
"""
    assert processes.start("-c", script).wait(PATIENCE) == 0
