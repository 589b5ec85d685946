"""Tensor-parallel GPT-2, which must give the tokens of the model in a single process.

    torchrun --standalone --nproc-per-node 2 gpt2.py [--device cuda] [--random]

On the host it is timed beside gloo. On a GPU each step is a CUDA graph, timed beside PyTorch's symmetric memory.
The published weights need `transformers`, which downloads 550 MB and also makes the tokens to compare with.
"""

import argparse
from functools import partial

import torch
import torch.distributed as dist
from common import captured, expect, race, say, use_device
from gpt2_model import HEAD, AllReduce, Decoder, random_weights, share_of
from torch import Tensor

# The weights, the prompt, all the tokens, and the logits of the last.
Case = tuple[dict[str, Tensor], list[int], list[int], Tensor]


def published(name: str, text: str, count: int) -> Case:
    from transformers import AutoTokenizer, GPT2LMHeadModel

    tokenizer, model = AutoTokenizer.from_pretrained(name), GPT2LMHeadModel.from_pretrained(name).eval()
    prompt = tokenizer.encode(text)
    tokens = list(prompt)
    for _ in range(count):
        logits = model(torch.tensor([tokens]), logits_to_keep=1).logits[:, -1]
        tokens.append(int(logits.argmax()))
    say(tokenizer.decode(tokens))
    return model.transformer.state_dict(), prompt, tokens, logits


def made_up(layers: int, width: int, words: int, count: int, device: torch.device) -> Case:
    prompt = [3, 1, 4, 1, 5]
    weights = random_weights(layers, width, words, len(prompt) + count)
    whole = Decoder(share_of(weights, 0, 1, device), prompt, count, lambda tensor: tensor)
    return weights, prompt, whole.generate(whole.step), whole.logits


def through(group: dist.ProcessGroup) -> AllReduce:
    def all_reduce(tensor: Tensor) -> Tensor:
        dist.all_reduce(tensor, group=group)
        return tensor

    return all_reduce


def through_symmetric_memory(width: int, device: torch.device) -> AllReduce:
    import torch.distributed._symmetric_memory as symm

    buffer, name = symm.empty(1, width, device=device), dist.group.WORLD.group_name
    symm.rendezvous(buffer, name)
    # One kernel, which also copies its input to the symmetric buffer.
    return lambda tensor: torch.ops.symm_mem.one_shot_all_reduce_copy(buffer, tensor, "sum", name)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--model", default="openai-community/gpt2", help="its name on the hub, or its folder")
    parser.add_argument("--prompt", default="The fastest way to move data between two processes is")
    parser.add_argument("--tokens", type=int, default=32, help="how many to generate")
    parser.add_argument("--random", action="store_true", help="use random weights, of the shape below")
    parser.add_argument("--shape", type=int, nargs=3, default=[12, 12, 50257], metavar=("LAYERS", "HEADS", "WORDS"))
    parser.add_argument("--alone", action="store_true", help="leave out the peer")
    args = parser.parse_args()
    if args.tokens < 1:
        parser.error("it takes at least one token")

    device = use_device(args.device)
    # PyTorch's symmetric memory meets through the default group.
    dist.init_process_group("gloo")
    if args.random:
        layers, heads, words = args.shape
        weights, prompt, tokens, logits = made_up(layers, heads * HEAD, words, args.tokens, device)
    else:
        weights, prompt, tokens, logits = published(args.model, args.prompt, args.tokens)
    share = share_of(weights, dist.get_rank(), dist.get_world_size(), device)

    contenders = {}

    def enter(name: str, all_reduce: AllReduce) -> None:
        decoder = Decoder(share, prompt, args.tokens, all_reduce)
        contenders[name] = partial(decoder.generate, decoder.step if device.type == "cpu" else captured(decoder.step))
        found = contenders[name]()
        expect(found == tokens, f"with {name} the tokens are {found}, not {tokens}")
        expect(torch.allclose(decoder.logits.cpu(), logits.cpu(), rtol=1e-3, atol=1e-3), f"the logits with {name}")
        say(f"{name} gives the single process's {args.tokens} tokens")

    enter("symra", through(dist.new_group(backend="symra")))
    if not args.alone and device.type == "cpu":
        enter("gloo", through(dist.group.WORLD))
    elif not args.alone:
        enter("PyTorch's symmetric memory", through_symmetric_memory(share["wte.weight"].shape[1], device))

    for name, seconds in race(contenders, turns=5).items():
        say(f"{seconds / (len(tokens) - 1) * 1e3:.3f} ms a token with {name}")
    say("passed")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
