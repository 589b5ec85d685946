"""The ways to make a world, and to fail to."""

import sys
from pathlib import Path

import symra
from jobs import job, raises, refused, run

OPEN_MPI = Path.home() / ".cache/symra/openmpi"
# A network of the test's own, with nothing but loopback.
ISOLATED = ["unshare", "--map-root-user", "--net", "sh", "-ec", 'ip link set lo up; exec "$@"', "sh"]


@job(1)
def test_a_meeting_that_cannot_be_is_named(world):
    with raises(symra.MeetingError, "PE 1 did not come"):
        symra.init(ticket=symra.new_ticket(ip="127.0.0.1"), pe=0, n_pes=2, timeout=0.05)
    for message, call in {
        "go together": lambda: symra.init(pe=0),
        "not a whole symra ticket": lambda: symra.init(ticket="00", pe=0, n_pes=1),
        "more than 0 seconds": lambda: symra.init(timeout=0),
        "not an IP address": lambda: symra.new_ticket(ip="host"),
    }.items():
        with refused(message):
            call()
    with symra.init(timeout=0.05) as impatient, raises(symra.OverdueError):
        impatient.alloc(1, int).wait_until(0, "==", 1)
    with refused("the world is closed"):
        impatient.barrier()


@job(2)
def test_worlds_that_are_closed_leave_nothing_behind(world):
    def held() -> list[int]:
        return [len(list(Path("/proc/self", kind).iterdir())) for kind in ("fd", "task")]

    before = held()
    for _ in range(10):
        with symra.init() as another:
            another.alloc(1, int)
    # A thread that has been joined is listed for a moment more.
    assert all(now <= earlier + 1 for now, earlier in zip(held(), before))


FROM_MPI = """
import array, symra
from mpi4py import MPI
rank = MPI.COMM_WORLD.rank
with symra.from_mpi(MPI.COMM_WORLD.Split(rank % 2, -rank)) as world:
    ranks = array.array("i", [0] * world.n_pes)
    world.all_gather(array.array("i", [rank]), ranks)
    print(f"{rank} {ranks.tolist()}\\n", end="")
"""


def test_an_mpi_communicator_makes_a_world():
    mpirun = [OPEN_MPI / "bin/mpirun", "--allow-run-as-root", "--oversubscribe", "-n", 3]
    env = {"MPI4PY_LIBMPI": str(OPEN_MPI / "lib/libmpi.so"), "OMPI_MCA_pml": "ob1"}
    output = run(*ISOLATED, *mpirun, sys.executable, "-c", FROM_MPI, env=env)
    assert sorted(output.splitlines()) == ["0 [2, 0]", "1 [1]", "2 [2, 0]"]


FROM_STORE = """
import os, sys, time, symra

class Store:
    count = 0
    def add(self, key, amount):
        self.count += amount
        return self.count
    def set(self, key, text):
        os.symlink(text, key.replace("/", "-"))
    def get(self, key):
        while not os.path.islink(key.replace("/", "-")):
            time.sleep(0.01)
        return os.readlink(key.replace("/", "-")).encode()

pe, store = int(sys.argv[1]), Store()
store.set(f"pid{pe}", str(os.getpid()))
if pe == 0:
    assert os.system(f"ip link add wire type veth peer name wire netns {int(store.get('pid1'))}") == 0
    store.set("wired", "yes")
store.get("wired")
assert os.system(f"ip address add 10.0.0.{pe + 1}/24 dev wire && ip link set wire up && ip link set lo up") == 0
while "state UP" not in os.popen("ip link show wire").read():
    time.sleep(0.01)
with symra.from_store(store, pe, 2) as world:
    os.write(1, f"{world.path_to(1 - pe)}\\n".encode())
"""


def test_a_store_makes_a_world_of_two_hosts(tmp_path):
    script = 'unshare --net "$@" 1 & "$@" 0; wait $!'
    output = run(*ISOLATED, "sh", "-ec", script, "sh", sys.executable, "-c", FROM_STORE, cwd=tmp_path)
    assert output == "TCP\n" * 2
