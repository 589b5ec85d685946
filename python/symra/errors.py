"""The exceptions, by kind. Each message says what happened, to whom, and with which values."""


class Error(Exception):
    """Any failure of a call into symra."""

    pe: int | None = None
    """The PE that is the cause, where there is one."""


class ArgumentError(Error, ValueError):
    """An argument is wrong, and no byte has changed. A collective that is refused so has not begun."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed, on every PE. The heap stays usable."""


class SettingError(Error):
    """An environment variable is not valid."""


class MeetingError(Error):
    """The PEs could not form a job."""


class MismatchError(Error):
    """Members called different collectives, or one with different sizes, types or roots."""


class BusyError(Error):
    """Another thread is inside a collective on this team."""


class PendingError(Error):
    """Check mode has found a buffer that was changed or freed while an operation used it."""


class WaitError(Error):
    """A wait was cut short. The team, link or lock that it waited on cannot be used again."""


class LossError(WaitError):
    """Another PE is gone or out of reach, so that `World.recover` may help."""


class DiedError(LossError):
    """A PE crashed, was killed or exited non-zero, or its host went silent."""


class LeftError(LossError):
    """A PE that is needed has closed the world or the team, has given up a wait on it, or has exited."""


class DeadlockError(WaitError):
    """No wait of any PE can ever end."""


class OverdueError(WaitError, TimeoutError):
    """A wait has outlasted `SYMRA_TIMEOUT`, or the time of `symra.within`."""


class AbortedError(WaitError):
    """`World.abort` was called."""


class LinkError(LossError):
    """A connection to a PE could not be made, or has ended."""


class CutOffError(WaitError):
    """The others go on without this PE, or may do so."""


class ExcludedError(Error):
    """A recovery has left that PE out."""


class AbandonedError(Error):
    """A lock's holder has died. Mend what it guards after `Lock.seize`."""


class DescriptorError(Error):
    """These bytes are not a descriptor."""


class StaleError(Error):
    """The region was released, or its exporter has ended."""


class UnreachableError(Error):
    """The exporter does not answer. The import stays valid."""


class NeedsStagingError(Error):
    """The memory cannot be registered without staging, which was forbidden."""


class TimedOutError(Error, TimeoutError):
    """A transfer still goes on."""


class CancelledError(Error):
    """A transfer was stopped."""


class GpuError(Error):
    """CUDA is missing or refused a call."""


class NotCapturableError(GpuError):
    """A call waited for the GPU, or used another stream, while a graph was being captured."""
