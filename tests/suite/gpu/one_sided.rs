//! Signals, gets and atomics of kernels, with mapped and linked PEs.

use symra::Error;

use super::{Case, Kernels, Rig, jobs_under_mps};
use crate::harness::Job;

const LAYOUTS: [&[usize]; 2] = [&[0, 0, 0], &[0, 0, 1]];

#[test]
#[ignore = "needs a GPU"]
fn data_is_complete_when_its_signal_is_seen() {
    jobs_under_mps(&LAYOUTS, |world| {
        for len in [1, 64, 65, 60_001] {
            let rig = Rig::new(world)?;
            rig.from.write(0, &[0; 8])?;
            world.barrier()?;
            rig.run("signalled", 256, Case { len, ..rig.case })?;
            assert_eq!(rig.results.to_vec()?, [0, 1], "{len} bytes");
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs a GPU"]
fn atomics_of_the_owner_a_mapped_pe_and_a_linked_one_lose_nothing() {
    jobs_under_mps(&LAYOUTS, |world| {
        let (rig, count) = (Rig::new(world)?, 3 * 32 * 20);
        rig.run("atomics", 32, Case { len: 20, ..rig.case })?;
        assert_eq!(rig.results.to_vec()?[0] as u64, count);
        let mut words = [0; 48];
        rig.to.get(0, 0, &mut words)?;
        let expected = [count, count * (count - 1) / 2, 0b111, 3 * 20, count - 1, 1];
        assert_eq!(words[..], expected.map(u64::to_le_bytes).concat());
        world.barrier()
    });
}

#[test]
#[ignore = "needs a GPU"]
fn the_hosts_atomics_and_those_of_running_kernels_lose_nothing() {
    jobs_under_mps(&LAYOUTS, |world| {
        let rig = Rig::new(world)?;
        let (kernels, word) = (Kernels::load(&rig.gpu, include_str!("cases.ptx")).unwrap(), rig.gpu.alloc::<u64>(6)?);
        // SAFETY: `Case` mirrors the kernel's parameter, and the array has its six words.
        unsafe { kernels.launch("atomics", 32, Case { to: word.device_ptr(), len: 20, ..rig.case }) }.unwrap();
        (0..200).try_for_each(|_| word.atomic_add(0, 0, 1))?;
        rig.gpu.synchronize().and(world.barrier())?;
        assert_eq!(word.atomic_load(0, 0)?, 3 * (32 * 20 + 200));
        world.barrier()
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_kernel_that_waits_for_a_signal_or_a_link_of_a_dead_pe_ends() {
    for hosts in [["0", "0"], ["0", "1"]] {
        let work = |pe| {
            let world = symra::init()?;
            let rig = Rig::new(&world)?;
            if pe == 1 {
                std::process::exit(9);
            }
            let error = rig.run("signalled", 64, Case { len: 1000, ..rig.case }).unwrap_err();
            assert!(matches!(error, Error::Died { pe: 1, .. } | Error::Link { pe: 1, .. }), "{error}");
            Ok(())
        };
        let job = Job::new(2).prepare(|pe, command| _ = command.env("SYMRA_HOST", hosts[pe]));
        job.outputs(work, |outputs| assert!(outputs[0].status.success(), "{}", outputs[0]));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn pes_that_share_a_gpu_without_mps_say_so_once() {
    let work = |_| Rig::new(&symra::init()?).and_then(|rig| rig.run("put", 64, rig.case));
    Job::new(3).env("CUDA_VISIBLE_DEVICES", "0").outputs(work, |outputs| {
        crate::harness::all_passed(outputs);
        assert_eq!(Vec::from_iter(outputs.iter().map(|it| it.stderr.matches("without MPS").count())), [1, 0, 0]);
    });
}
