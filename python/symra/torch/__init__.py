"""The `torch.distributed` backend: `init_process_group("symra")`."""

# PyTorch loads this module at the end of its own import, so nothing here may import it before `register` exists.
from typing import Any

__all__ = ["register"]


def register() -> None:
    """Make the backend known. `import torch` does this, unless `TORCH_DEVICE_BACKEND_AUTOLOAD=0` is set."""
    import torch.distributed as dist

    if dist.is_available():
        dist.Backend.register_backend("symra", _create, extended_api=True, devices=["cpu", "cuda"])


def _create(place: Any, options: object) -> Any:
    from ._group import ProcessGroupSymra

    if options is not None:
        raise NotImplementedError(f"the symra backend takes no pg_options, and got {type(options).__name__}")
    return ProcessGroupSymra(
        place.store, place.group_rank, place.group_size, place.timeout, place.group_id, place.global_ranks_in_group
    )
