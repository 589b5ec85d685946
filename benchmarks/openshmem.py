"""The parts `host` and `tcp`: the C programs, built against symra and against Open MPI."""

import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import cases
from jobs import HERE, PROGRAMS, Command, Failed, attempt, output_of
from options import Options
from tables import US, Case, Table, Times, join

OPEN_MPI = {
    "OMPI_CC": "gcc",
    "OSHMEM_CC": "gcc",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "FI_TCP_IFACE": "lo",
    "FI_SOCKETS_IFACE": "lo",
}
PATHS = {
    "host": {"SYMRA_TRANSPORT": "shm", "OMPI_MCA_btl": "^tcp,openib,ofi,uct"},
    "tcp": {
        "SYMRA_TRANSPORT": "tcp",
        "UCX_TLS": "tcp,self",
        "UCX_NET_DEVICES": "lo",
        "OMPI_MCA_btl": "self,tcp",
        "OMPI_MCA_btl_tcp_if_include": "lo",
        "OMPI_MCA_pml": "ob1",
    },
}
PEERS = ["oshmem", "mpi"]
# A whole job that does nothing, with its launcher.
START_AND_END = ("start_and_end", 0)


@dataclass(frozen=True)
class Job:
    n_pes: int
    cases: list[Case]
    span: int
    batch_seconds: float
    batches: int
    timeout: int


@dataclass
class Contender:
    launcher: Command
    program: Path
    env: dict[str, str]
    failures: list[str] = field(default_factory=list)
    # Operations that failed, which are not tried again.
    broken: set[str] = field(default_factory=set)

    def launch(self, job: Job) -> tuple[list[str] | None, str | None]:
        """Returns what the program says of each case that it finished, or None if it never started, and the failure."""
        settings = map(str, [job.timeout, job.batch_seconds, job.batches, job.span])
        rows = [f"{operation}:{size}" for operation, size in job.cases]
        # Open MPI's heap cannot grow, and rounds each block up to a power of two.
        heap = {"SHMEM_SYMMETRIC_SIZE": f"{max(1024, 8 * cases.power_of_two_within(job.span) >> 20)}M"}
        command = [*self.launcher, "-n", str(job.n_pes), self.program, *settings, *rows]
        outcome = attempt(command, self.env | (heap if rows else {}), job.timeout * (len(rows) + 3))
        lines = outcome.output.splitlines()
        said = [line.removeprefix("row ") for line in lines if line.startswith("row ")]
        return said if "ready" in lines else None, outcome.failure

    def measure(self, job: Job) -> Times:
        """Starts again after each failure, without the operation that failed."""
        times: Times = {}
        left = job.cases
        while left := [case for case in left if case[0] not in self.broken]:
            said, failure = self.launch(replace(job, cases=left))
            if said is None:
                self.failures.append(f"at the start: {failure}")
                break
            times |= {case: float(micros) for case, micros in zip(left, said) if micros != "none"}
            if left := left[len(said) :]:
                self.failures.append(f"in {left[0][0]} of {left[0][1]} bytes: {failure}")
                self.broken.add(left[0][0])
            elif failure:
                self.failures.append(f"at the end: {failure}")
        return times

    def start_and_end(self, job: Job) -> Times:
        start = time.perf_counter()
        said, failure = self.launch(replace(job, cases=[], span=0))
        if failure or said is None:
            self.failures.append(f"in {START_AND_END[0]}: {failure}")
            return {}
        return {START_AND_END: (time.perf_counter() - start) * 1e6}


def build(part: str, options: Options, work: Path) -> tuple[dict[str, Contender], dict[str, list[str]]]:
    """Returns the contenders that could be built, and why the others could not."""
    ours, peer = options.symra, options.open_mpi / "bin"
    moved = dict.fromkeys(["OPAL_PREFIX", "PRTE_PREFIX", "PMIX_PREFIX"], str(options.open_mpi))
    env = OPEN_MPI | moved | PATHS[part]
    # Not `symra cc`, which finds the headers only in an installation or in cargo's folder.
    link = ["-I", str(HERE.parent / "include"), "-L", str(ours), "-Xlinker", f"-rpath={ours}", "-lsymra"]
    recipes: dict[str, tuple[Command, Command]] = {
        US: (["gcc", PROGRAMS / "shmem_times.c", *link], [ours / "symra", "run"]),
        "oshmem": ([peer / "oshcc", PROGRAMS / "shmem_times.c"], [peer / "oshrun", "--oversubscribe"]),
        "mpi": ([peer / "mpicc", PROGRAMS / "mpi_times.c"], [peer / "mpirun", "--oversubscribe"]),
    }
    contenders, failures = {}, {}
    for name, (compiler, launcher) in recipes.items():
        try:
            output_of([*compiler, "-O2", "-o", work / name], env)
            contenders[name] = Contender(launcher, work / name, env)
        except Failed as failure:
            failures[name] = [f"in the build: {failure}"]
    return contenders, failures


def plan(n_pes: int, options: Options) -> dict[str, Job]:
    sizes = options.sizes or cases.SIZES[: 3 if options.quick else None]
    short = (0.0002, 3) if options.quick else (0.001, 5)
    rows = [case for case in cases.published(sizes) if options.wants(case[0])]
    span = max(*sizes, 4 * cases.KIB) * n_pes
    jobs = {"published": Job(n_pes, rows, span, *(short if options.quick else (0.01, 7)), options.timeout)}
    if options.sweep:
        span = min(cases.span_within_memory(n_pes), options.largest, 2 * cases.MIB if options.quick else sys.maxsize)
        span = max(span, cases.MIB)
        more = [case for case in cases.sweep(n_pes, span) if options.wants(case[0]) and case not in rows]
        jobs["sweep"] = Job(n_pes, more, span, *short, options.timeout)
    return jobs


def compare(part: str, options: Options, work: Path) -> Iterator[Table]:
    built, unbuilt = build(part, options, work)
    for n_pes in options.n_pes:
        contenders = {name: replace(contender, failures=[], broken=set()) for name, contender in built.items()}
        jobs = plan(n_pes, options)
        runs: dict[str, list[Times]] = {name: [] for name in contenders}
        for _ in range(options.rounds or (1 if options.sweep or options.quick else 3)):
            for kind, job in jobs.items():
                for name, contender in contenders.items():
                    start = time.perf_counter()
                    runs[name].append(contender.measure(job))
                    if kind == "sweep" and options.wants(START_AND_END[0]):
                        runs[name].append(contender.start_and_end(job))
                    print(f"{part}, {n_pes} PEs, {kind}, {name}: {time.perf_counter() - start:.1f} s", file=sys.stderr)
        rows = join(runs)
        for row in rows:
            row.sets = ["published" if (row.operation, row.bytes) in jobs["published"].cases else "sweep"]
            if row.sets == ["published"] and row.operation in cases.COLLECTIVES:
                row.sets.append("published collectives")
        failures = {name: contender.failures for name, contender in contenders.items() if contender.failures}
        yield Table(part, n_pes, PEERS, rows, failures=unbuilt | failures)
