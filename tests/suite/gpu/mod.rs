//! The GPU heap and `symra.cuh`. Only `symra run` starts MPS, so jobs without it sync seldom.

mod doctor;
mod interference;
#[path = "../../../crates/symra-cli/src/kernels.rs"]
mod kernels;
mod one_sided;
mod programs;
mod streams;

use std::process::Command;
use std::time::Duration;

use kernels::{Kernels, open_gpu};
use rustix::process::Signal;
use symra::gpu::{Gpu, GpuSym, GpuTeam, TeamHandle, WorldHandle};
use symra::{Error, Result, World};

use crate::built::{built, symra};
use crate::commands::{assert_passes, bench_rows, every_demo_mode_passes};
use crate::harness::{Job, Process, eventually, is_a_pe, job, run};
use crate::launcher::{mark, marked};

#[derive(Clone, Copy)]
#[repr(C)]
struct Case {
    world: WorldHandle,
    team: TeamHandle,
    slot: TeamHandle,
    to: u64,
    from: u64,
    results: u64,
    len: u64,
    pe: i32,
    group: i32,
}

const LEN: usize = 1 << 16;

struct Rig {
    gpu: Gpu,
    to: GpuSym<u8>,
    from: GpuSym<u8>,
    results: GpuSym<i32>,
    /// Puts all of the source to the right neighbour, as a block.
    case: Case,
    _teams: [GpuTeam; 2],
}

fn source(pe: usize) -> Vec<u8> {
    (0..LEN).map(|index| 1 + ((index * 7 + pe) % 251) as u8).collect()
}

/// Runs a job for each list of its PEs' hosts, under the MPS server of a launcher that runs this test again.
fn jobs_under_mps(layouts: &[&[usize]], work: impl Fn(&World) -> Result<()>) {
    const AGAIN: &str = "SUITE_UNDER_MPS";
    if is_a_pe() || std::env::var_os(AGAIN).is_some() {
        for hosts in layouts {
            let place = |pe: usize, command: &mut Command| _ = command.env("SYMRA_HOST", hosts[pe].to_string());
            let job = Job::new(hosts.len()).prepare(place);
            // With few blocks, a thread of a short collective serves several members.
            if hosts.len() == 5 { job.env("SYMRA_GPU_BLOCKS", "3") } else { job }.run(&work);
        }
    } else {
        let mut launcher = symra("run -n 2 sh -c");
        launcher.arg("test $SYMRA_PE = 1 || exec \"$0\" \"$@\"").arg(std::env::current_exe().unwrap());
        launcher.args(["--exact", std::thread::current().name().unwrap(), "--include-ignored"]);
        let output = run(launcher.env(AGAIN, "1"));
        assert!(output.status.success() && output.stdout.contains("1 passed"), "{output}");
    }
}

impl Rig {
    fn new(world: &World) -> Result<Self> {
        let gpu = open_gpu(world).unwrap();
        // Taken before the heap has grown at all.
        let handle = gpu.handle();
        let (to, from, results, teams) =
            (gpu.alloc(LEN)?, gpu.alloc(LEN)?, gpu.alloc(2)?, [gpu.team(world)?, gpu.team(world)?]);
        from.write(0, &source(world.my_pe()))?;
        let case = Case {
            world: handle,
            team: teams[0].handle(),
            slot: teams[1].handle(),
            to: to.device_ptr(),
            from: from.device_ptr(),
            results: results.device_ptr(),
            len: LEN as u64,
            pe: ((world.my_pe() + 1) % world.n_pes()) as i32,
            group: 2,
        };
        Ok(Self { gpu, to, from, results, case, _teams: teams })
    }

    fn run(&self, name: &str, threads: u32, case: Case) -> Result<()> {
        // SAFETY: `Case` mirrors the kernels' parameter, and the tests keep the source within its array.
        unsafe { Kernels::load(&self.gpu, include_str!("cases.ptx")).unwrap().run(name, threads, case) }
            .map_err(|error| error.downcast().unwrap())
    }
}

#[test]
#[ignore = "needs a GPU"]
fn every_demo_mode_passes_on_gpu_memory() {
    [2, 8].into_iter().for_each(|n_pes| every_demo_mode_passes(n_pes, "gpu"));
}

#[test]
#[ignore = "needs a GPU"]
fn both_demos_pass_on_two_hosts_of_four() {
    for demo in ["sync --mode barrier_team", "sync --mode sync_all_buf", "graph"] {
        let script = format!("SYMRA_HOST=$((SYMRA_PE / 4)) exec \"$0\" demo {demo} --memory gpu");
        assert_passes(symra("run -n 8 sh -c").arg(script).arg(built("symra")), 8);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn the_benchmark_checks_and_times_kernels() {
    let rows = bench_rows("--memory gpu --sizes 100");
    assert!(rows.len() == 9 && rows.contains(&("put+quiet".into(), 100)), "{rows:?}");
    assert_eq!(bench_rows("--memory gpu --private --only all_r --sizes 1M"), [("all_reduce".into(), 1 << 20)]);
}

#[test]
#[ignore = "needs a GPU"]
fn long_collectives_of_sixteen_pes_fit_on_one_gpu() {
    let output = run(&mut symra("bench ops --memory gpu -n 16 --only all_r --sizes 4M"));
    assert!(output.status.success() && output.stdout.contains("all_reduce"), "{output}");
}

#[test]
#[ignore = "needs a GPU"]
fn threads_warps_and_blocks_put_at_any_alignment() {
    job(3, |world| {
        let (rig, mut random) = (Rig::new(world)?, fastrand::Rng::with_seed(1));
        let sent = source((world.my_pe() + 2) % 3);
        // In this order, the members' flags lie at unequal distances.
        let shuffled = rig.gpu.team(&world.team(&[1, 0, 2])?)?;
        for round in 0..90 {
            let [to, from] = [(); 2].map(|()| random.usize(..40) << random.usize(..4));
            let len = random.usize(..1 << (round % 15));
            rig.to.write(0, &[0; LEN])?;
            world.barrier()?;
            let case =
                Case { to: rig.case.to + to as u64, from: rig.case.from + from as u64, len: len as u64, ..rig.case };
            rig.run(
                "put",
                96,
                Case { group: round / 30, team: if round % 2 == 0 { case.team } else { shuffled.handle() }, ..case },
            )?;
            let mut expected = vec![0; LEN];
            expected[to..to + len].copy_from_slice(&sent[from..from + len]);
            assert!(rig.to.to_vec()? == expected, "round {round}: {len} bytes from {from} to {to}");
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs a GPU"]
fn warps_run_barriers_at_once_in_their_own_slots() {
    job(2, |world| {
        let rig = Rig::new(world)?;
        rig.run("two_series", 64, Case { len: 100, ..rig.case })?;
        assert_eq!(rig.results.to_vec()?, [0, 32 * 300]);
        Ok(())
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_bad_pe_or_range_changes_nothing_and_reaches_the_host() {
    job(2, |world| {
        let rig = Rig::new(world)?;
        assert_eq!(rig.run("put", 64, Case { pe: 2, ..rig.case }), Err(Error::NoSuchPe { pe: 2, n_pes: 2 }));
        assert_eq!(rig.results.to_vec()?, [1, 0]);
        for (to, len) in [(rig.case.to, 1 << 40), (4096, 8), (rig.case.to, u64::MAX)] {
            let error = rig.run("put", 64, Case { to, len, ..rig.case }).unwrap_err();
            assert!(
                matches!(error, Error::NotSymmetric { address, bytes, .. } if (address, bytes) == (to as _, len as _)),
                "{error}"
            );
        }
        assert!(rig.to.to_vec()? == [0; LEN]);
        assert!(
            matches!(world.open_gpu(99 * world.my_pe()), Err(error) if error.to_string().contains("there is no GPU 99"))
        );
        rig.run("put", 64, rig.case)
    });
}

#[test]
#[ignore = "needs a GPU"]
fn the_heap_grows_refuses_too_much_and_reuses_zeroed_memory() {
    job(2, |world| {
        let rig = Rig::new(world)?;
        assert!(matches!(rig.gpu.alloc::<u8>(1 << 45), Err(Error::OutOfMemory { .. })));
        let big = rig.gpu.alloc::<u8>(5 << 30)?;
        let (address, far) = (big.device_ptr(), big.len() - LEN);
        rig.run("put", 256, Case { to: address + far as u64, ..rig.case })?;
        let mut end = vec![0; LEN];
        big.read(far, &mut end)?;
        assert!(end == source(1 - world.my_pe()));
        drop(big);
        let again = rig.gpu.alloc::<u8>(5 << 30)?;
        again.read(far, &mut end)?;
        assert!(again.device_ptr() == address && end == [0; LEN]);
        rig.gpu.free(again)
    });
}

#[test]
#[ignore = "needs a GPU"]
fn opening_and_closing_gives_all_gpu_memory_back() {
    Job::new(2).run(|outer| {
        let _context = open_gpu(outer).unwrap();
        let _current = cudarc::driver::CudaContext::new(0).unwrap();
        let cycle = || symra::init().and_then(|world| open_gpu(&world).unwrap().alloc::<u8>(64 << 20).map(drop));
        let settled = || -> Result<_> {
            outer.barrier()?;
            let held = (
                cudarc::driver::result::mem_get_info().unwrap().0,
                std::fs::read_dir("/proc/self/fd").unwrap().count(),
            );
            outer.barrier().map(|()| held)
        };
        // The driver's own pools grow now and then. A leak would show in every stretch.
        let after = |cycles| (0..cycles).try_for_each(|_| cycle()).and_then(|()| settled());
        let held = [after(1)?, after(100)?, after(100)?, after(100)?];
        assert!(held.windows(2).any(|pair| pair[1].0 >= pair[0].0) && held[3].1 <= held[0].1, "{held:?}");
        Ok(())
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_kernel_that_waits_for_a_dead_pe_ends() {
    let work = |pe| {
        let world = symra::init()?;
        let rig = Rig::new(&world)?;
        if pe == 1 {
            std::process::exit(9);
        }
        rig.run("put", 64, rig.case)
    };
    Job::new(2).outputs(work, |outputs| assert!(outputs[0].stderr.contains("PE 1 died"), "{}", outputs[0]));
}

#[test]
#[ignore = "needs a GPU"]
fn survivors_go_on_with_kernels_and_their_gpu_heaps() {
    let work = |pe| {
        let world = symra::init()?;
        let rig = Rig::new(&world)?;
        world.barrier()?;
        if pe == 1 {
            crate::recovery::die();
        }
        let case = Case { pe: 2 - pe as i32, ..rig.case };
        assert!(matches!(rig.run("put", 64, case), Err(Error::Died { pe: 1, .. })));
        let team = rig.gpu.team(world.recover()?)?;
        let new = rig.gpu.alloc::<u8>(1000 * LEN)?;
        rig.run("put", 64, Case { team: team.handle(), to: new.device_ptr() + 999 * LEN as u64, ..case })?;
        assert!(new.to_vec()?[999 * LEN..] == source(2 - pe) && rig.from.to_vec()? == source(pe));
        assert_eq!(new.put(1, 999 * LEN, &[1]), Err(Error::Excluded { pe: 1 }));
        world.finalize()
    };
    Job::new(3).outputs(work, crate::recovery::only_died(&[1]));
}

#[test]
#[ignore = "needs a GPU"]
fn the_mps_server_dies_with_the_launcher() {
    let mut command = symra("bench ops --memory gpu --sizes 8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8");
    let mark = mark(command.env("CUDA_VISIBLE_DEVICES", "0"));
    let mut launcher = Process::spawn(&mut command);
    launcher.wait_for_output("barrier");
    let read = |pid: &rustix::process::Pid, file| {
        std::fs::read(format!("/proc/{}/{file}", pid.as_raw_nonzero())).unwrap_or_default()
    };
    let daemon =
        marked(&mark).into_iter().find(|pid| read(pid, "comm").starts_with(b"nvidia-cuda-mps")).expect("MPS runs");
    let environment = String::from_utf8(read(&daemon, "environ")).unwrap();
    let folder = environment.split('\0').find_map(|entry| entry.strip_prefix("CUDA_MPS_PIPE_DIRECTORY=")).unwrap();
    launcher.signal(Signal::KILL);
    let all_gone = || marked(&mark).is_empty() && marked(folder).is_empty() && !std::path::Path::new(folder).exists();
    assert!(eventually(Duration::from_secs(30), all_gone));
}
