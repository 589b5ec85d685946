"""The examples that use PyTorch, on a GPU. Each checks its own results. Ranks that share a GPU need MPS."""

import pytest
from torchrun import run_example


@pytest.mark.parametrize(
    ("ranks", "command"),
    [(2, "ddp.py --device cuda"), (2, "gpt2.py --device cuda --random"), (2, "moe.py"), (3, "moe.py")],
)
def test_an_example_passes(ranks: int, command: str) -> None:
    assert "passed" in run_example(ranks, command)
