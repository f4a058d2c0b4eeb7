"""Shards without a cluster."""

import pytest

import tenfold
from tenfold import InputError


@pytest.fixture
def plan(tmp_path):
    assert tenfold.plan("soma", tmp_path / "plan", shards=3) == 3
    return tmp_path / "plan"


def test_planned_shards_add_up_with_checkpoints(plan, tmp_path):
    lines = [tenfold.count_shard("soma", i, 3, plan=plan, checkpoint=tmp_path / str(i)) for i in (3, 1, 2)]
    counted = tenfold.merge(lines)
    assert (counted, counted.raw, counted.up_to_symmetry, counted.checked) == (480, 11520, 240, ())
    with pytest.raises(InputError, match="shard 2/3 is missing"):
        tenfold.merge(lines[:2])


def test_their_proofs_give_a_checked_count(plan, tmp_path):
    def checked(index):
        tenfold.count_shard("soma", index, 3, plan=plan, prove=tmp_path / "proof")
        return tenfold.check("soma", tmp_path / "proof").shard

    counted = tenfold.merge(map(checked, (1, 2, 3)))
    assert (counted, counted.not_checked) == (480, ())


def test_a_plan_that_is_not_this_runs_is_refused(plan):
    for puzzle, shards, up_to, words in [
        ("scott", 3, "rotation", "another puzzle"),
        ("soma", 4, "rotation", "for 3 shards"),
        ("soma", 3, "none", "--up-to none"),
    ]:
        with pytest.raises(InputError, match=words):
            tenfold.count_shard(puzzle, 1, shards, up_to=up_to, plan=plan)
    plan.write_bytes(plan.read_bytes()[:-1])
    with pytest.raises(InputError, match="plan: the plan is damaged"):
        tenfold.count_shard("soma", 1, 3, plan=plan)
    with pytest.raises(InputError, match="cannot read"):
        tenfold.count_shard("soma", 1, 3, plan=plan.with_name("nothing"))


def test_a_stopped_shard_gives_no_line(endless):
    with pytest.raises(tenfold.Stopped):
        tenfold.count_shard(endless, 1, 2, time_limit=0)
