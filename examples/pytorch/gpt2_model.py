"""One rank's share of GPT-2: some of each layer's heads and hidden units. A layer takes two all-reduces."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor
from torch.nn import functional

HEAD = 64
# Adds up the ranks' tensors. It may change its argument.
AllReduce = Callable[[Tensor], Tensor]


def random_weights(layers: int, width: int, words: int, positions: int) -> dict[str, Tensor]:
    """The same on every rank, and named as in the published model."""
    random = torch.Generator().manual_seed(0)
    shapes = {"attn.c_attn": (1, 3), "attn.c_proj": (1, 1), "mlp.c_fc": (1, 4), "mlp.c_proj": (4, 1)}
    weights = {"wte.weight": torch.randn(words, width, generator=random) * 0.02}
    weights["wpe.weight"] = torch.randn(positions, width, generator=random) * 0.02
    for name in ["ln_f", *(f"h.{layer}.ln_{norm}" for layer in range(layers) for norm in (1, 2))]:
        weights |= {f"{name}.weight": torch.ones(width), f"{name}.bias": torch.zeros(width)}
    for layer in range(layers):
        for name, (rows, columns) in shapes.items():
            matrix = torch.randn(rows * width + 1, columns * width, generator=random) * (rows * width) ** -0.5
            weights |= {f"h.{layer}.{name}.weight": matrix[1:], f"h.{layer}.{name}.bias": matrix[0]}
    return weights


def share_of(weights: Mapping[str, Tensor], rank: int, ranks: int, device: torch.device) -> dict[str, Tensor]:
    heads = weights["wte.weight"].shape[1] // HEAD
    if heads % ranks:
        raise SystemExit(f"{heads} heads do not divide among {ranks} ranks")

    def part(name: str, whole: Tensor) -> Tensor:
        if "c_attn" in name:
            # Queries, keys and values lie side by side.
            return whole.unflatten(-1, (3, ranks, -1))[..., rank, :].flatten(-2)
        if "c_fc" in name:
            return whole.chunk(ranks, -1)[rank]
        if "c_proj.weight" in name:
            return whole.chunk(ranks)[rank]
        # The sum needs this bias once.
        return whole * (rank == 0) if "c_proj.bias" in name else whole

    return {name: part(name, whole).contiguous().to(device) for name, whole in weights.items()}


class Decoder:
    """Continues a prompt greedily. A step has fixed shapes and keeps its state in tensors, so a graph can replay it."""

    def __init__(self, weights: Mapping[str, Tensor], prompt: list[int], count: int, all_reduce: AllReduce) -> None:
        self.weights, self.all_reduce, self.steps = weights, all_reduce, len(prompt) + count - 1
        embeddings, layers = weights["wte.weight"], sum(name.endswith("ln_1.bias") for name in weights)
        heads = weights["h.0.attn.c_proj.weight"].shape[0] // HEAD
        self.cache = embeddings.new_zeros(layers, 2, heads, self.steps, HEAD)
        self.tokens = torch.tensor(prompt + [0] * count, device=embeddings.device)
        self.places, self.prompt_len = torch.arange(self.steps, device=embeddings.device), len(prompt)
        self.place = self.places.new_zeros(1)
        self.logits = embeddings.new_zeros(1, len(embeddings))

    def generate(self, step: Callable[[], object]) -> list[int]:
        self.place.zero_()
        for _ in range(self.steps):
            step()
        return self.tokens.tolist()

    def step(self) -> None:
        embeddings = self.weights["wte.weight"]
        state = embeddings[self.tokens[self.place]] + self.weights["wpe.weight"][self.place]
        is_later = self.places > self.place
        for layer, cache in enumerate(self.cache):
            name = f"h.{layer}"
            parts = self.linear(f"{name}.attn.c_attn", self.norm(f"{name}.ln_1", state)).view(3, -1, 1, HEAD)
            cache.index_copy_(2, self.place, parts[1:])
            scores = (parts[0] @ cache[0].mT * HEAD**-0.5).masked_fill(is_later, -torch.inf)
            attended = (scores.softmax(-1) @ cache[1]).view(1, -1)
            state = state + self.all_reduce(self.linear(f"{name}.attn.c_proj", attended))
            hidden = self.linear(f"{name}.mlp.c_fc", self.norm(f"{name}.ln_2", state))
            hidden = functional.gelu(hidden, approximate="tanh")
            state = state + self.all_reduce(self.linear(f"{name}.mlp.c_proj", hidden))
        torch.mm(self.norm("ln_f", state), embeddings.T, out=self.logits)
        self.place += 1
        token = torch.where(self.place < self.prompt_len, self.tokens[self.place], self.logits.argmax(1))
        self.tokens.index_copy_(0, self.place, token)

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        return torch.addmm(self.weights[f"{name}.bias"], inputs, self.weights[f"{name}.weight"])

    def norm(self, name: str, inputs: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(inputs, weight.shape, weight, bias)
