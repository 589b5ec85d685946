"""The examples that use PyTorch, on the host. Each checks its own results."""

import os

import pytest
from torchrun import run_example

slow = pytest.mark.skipif(not os.environ.get("SYMRA_TEST_ALL"), reason="slow; set SYMRA_TEST_ALL")


def test_ddp_follows_the_loss_curve_of_gloo() -> None:
    assert "passed: the losses differ by at most 0.0e+00" in run_example(2, "ddp.py --width 512 --turns 3")


def test_a_small_tensor_parallel_gpt2_gives_the_tokens_of_one_process() -> None:
    output = run_example(2, "gpt2.py --random --shape 2 4 500 --tokens 8")
    assert "symra gives the single process's 8 tokens" in output


@slow
def test_the_published_gpt2_gives_the_tokens_of_transformers() -> None:
    pytest.importorskip("transformers")
    output = run_example(2, "gpt2.py --tokens 12", deadline=600)
    assert "between two processes is to use the same data structure." in output
    assert "symra gives the single process's 12 tokens" in output


@slow
def test_all_reduce_is_timed_beside_gloo() -> None:
    assert run_example(3, "all_reduce.py 16 1048576").count("times as fast") == 2
