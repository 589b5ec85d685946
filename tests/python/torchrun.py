"""Starts the examples that use PyTorch, as the manual says."""

import os
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples" / "pytorch"


def run_example(ranks: int, command: str, deadline: float = 120) -> str:
    """Returns the output of an example that has succeeded."""
    script, *arguments = command.split()
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    words = [*launcher, f"--nproc-per-node={ranks}", str(EXAMPLES / script), *arguments]
    variables = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"}
    with subprocess.Popen(words, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            output = process.communicate(timeout=deadline)[0]
        finally:
            # The launcher passes this on to its ranks, which a kill would leave behind.
            process.terminate()
    assert process.returncode == 0, output
    return output
