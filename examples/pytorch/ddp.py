"""Trains a small network with DistributedDataParallel, with symra and with gloo, and compares the loss curves.

    torchrun --standalone --nproc-per-node 2 ddp.py [--device cuda]

Nothing in it knows of symra but the backend's name.
"""

import argparse
from functools import partial

import torch
import torch.distributed as dist
from common import expect, race, say, use_device
from torch import nn
from torch.nn.parallel import DistributedDataParallel

FEATURES, CLASSES, BATCH, STEPS_PER_TURN = 32, 10, 64, 10


class Training:
    """Learns to tell which of some fixed directions a random point lies closest to."""

    def __init__(self, group: dist.ProcessGroup, device: torch.device, width: int) -> None:
        # Each rank starts from other weights, until DDP hands out those of rank 0.
        torch.manual_seed(dist.get_rank())
        layers = [nn.Linear(FEATURES, width), nn.GELU(), nn.Linear(width, width), nn.GELU(), nn.Linear(width, CLASSES)]
        self.model = DistributedDataParallel(nn.Sequential(*layers).to(device), process_group=group, bucket_cap_mb=1)
        self.directions = torch.randn(FEATURES, CLASSES, generator=torch.Generator().manual_seed(0)).to(device)
        self.data = torch.Generator().manual_seed(1 + dist.get_rank())
        self.losses: list[torch.Tensor] = []

    def train(self, steps: int) -> None:
        for _ in range(steps):
            points = torch.randn(BATCH, FEATURES, generator=self.data).to(self.directions.device)
            loss = nn.functional.cross_entropy(self.model(points), (points @ self.directions).argmax(1))
            loss.backward()
            with torch.no_grad():
                for weight in self.model.parameters():
                    weight.sub_(weight.grad, alpha=0.2)
            self.model.zero_grad()
            self.losses.append(loss.detach())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--width", type=int, default=1024, help="of the hidden layers")
    parser.add_argument("--turns", type=int, default=10, help=f"of {STEPS_PER_TURN} steps each")
    args = parser.parse_args()

    device = use_device(args.device)
    dist.init_process_group("symra")
    groups = {"symra": dist.group.WORLD, "gloo": dist.new_group(backend="gloo")}
    runs = {name: Training(group, device, args.width) for name, group in groups.items()}
    seconds = race({name: partial(run.train, STEPS_PER_TURN) for name, run in runs.items()}, args.turns)

    ours, theirs = (torch.stack(run.losses).cpu() for run in runs.values())
    for step in range(0, len(ours), STEPS_PER_TURN):
        say(f"step {step:4}: loss {ours[step]:.6f} with symra, {theirs[step]:.6f} with gloo")
    # With more than two ranks, the backends add in different orders.
    gap = (ours - theirs).abs().max().item()
    expect(gap < 1e-3, f"the losses differ by up to {gap}")
    expect(bool(ours[-5:].mean() < ours[:5].mean()), "the loss has not fallen")
    dist.barrier()
    say(", ".join(f"{name} {time / STEPS_PER_TURN * 1e3:.2f} ms a step" for name, time in seconds.items()))
    say(f"passed: the losses differ by at most {gap:.1e}")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
