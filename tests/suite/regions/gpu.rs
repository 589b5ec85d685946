//! Regions on a GPU.

use std::process::Command;
use std::time::Duration;

use cudarc::driver::{CudaContext, sys};
use symra::{Access, Error, Memory, Route};

use super::batches::{scatter, written};
use super::rig::{Puppet, Way, contents, fetch, obey_if_puppet, whole};
use crate::built::built;
use crate::harness::{DEADLINE, Process, eventually};
use crate::verbs::pattern;

#[test]
#[ignore = "needs a GPU"]
fn regions_are_the_same_mapped() {
    obey_if_puppet();
    super::run_all_cases(Way::MappedGpu);
}

#[test]
#[ignore = "needs a GPU"]
fn regions_are_the_same_staged_over_tcp() {
    obey_if_puppet();
    super::run_all_cases(Way::GpuOverTcp);
}

#[test]
#[ignore = "needs a GPU"]
fn host_and_gpu_memory_mix_on_every_way() {
    obey_if_puppet();
    const LEN: usize = 30_000_001;
    let context = CudaContext::new(0).unwrap();
    // SAFETY: it is written before it is read.
    let mut pinned = unsafe { context.alloc_pinned_with_flags::<u8>(LEN, 0) }.unwrap();
    for way in [Way::Mapped, Way::CrossMemory, Way::Tcp, Way::MappedGpu, Way::GpuOverTcp] {
        let (exporter, importer, pieces) = (Puppet::new(way), way.endpoint(), scatter(LEN, 3));
        let import = way.import(&importer, &exporter.descriptor(&format!("make {LEN} 0")));
        // SAFETY: it outlives the region.
        let pinned = unsafe { importer.register(pinned.as_mut_ptr().unwrap(), LEN, Access::ReadWrite) };
        for (seed, local) in [importer.alloc(LEN), importer.alloc_on_gpu(0, LEN), pinned].into_iter().enumerate() {
            let (local, bytes) = (local.unwrap(), pattern(seed, LEN));
            local.write(0, &bytes).unwrap();
            importer.batch().write(&local, &import, &pieces).start().unwrap().wait(DEADLINE).unwrap();
            local.write(0, &vec![0; LEN]).unwrap();
            importer.batch().read(&local, &import, &pieces).start().unwrap().wait(DEADLINE).unwrap();
            assert!(
                fetch(&import).unwrap() == written(&bytes, &pieces) && contents(&local) == bytes,
                "{way:?}, {local:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_batch_waits_for_what_its_event_had_recorded() {
    obey_if_puppet();
    unsafe extern "C" fn stall(release: *mut std::ffi::c_void) {
        // SAFETY: it is the receiver below.
        let _ = unsafe { Box::from_raw(release.cast::<std::sync::mpsc::Receiver<()>>()) }.recv();
    }
    let context = CudaContext::new(0).unwrap();
    for way in [Way::MappedGpu, Way::GpuOverTcp] {
        let (exporter, importer, stream) = (Puppet::new(way), way.endpoint(), context.new_stream().unwrap());
        let (import, local) =
            (way.import(&importer, &exporter.descriptor("make 5000 0")), way.region(&importer, 5000, 0));
        let ((release, released), pieces) = (std::sync::mpsc::channel::<()>(), whole(5000));
        // SAFETY: the memory and the event live for as long as they are used.
        let transfer = unsafe {
            sys::cuLaunchHostFunc(stream.cu_stream(), Some(stall), Box::into_raw(Box::new(released)).cast())
                .result()
                .unwrap();
            sys::cuMemsetD8Async(local.as_ptr() as u64, 7, 5000, stream.cu_stream()).result().unwrap();
            let event = stream.record_event(None).unwrap();
            importer.batch().write(&local, &import, &pieces).after_cuda_event(event.cu_event().cast()).start().unwrap()
        };
        assert_eq!(transfer.wait(Duration::from_millis(100)), Err(Error::TimedOut));
        drop(release);
        transfer.wait(DEADLINE).unwrap();
        assert!(fetch(&import).unwrap() == [7; 5000]);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn the_memory_of_a_dead_exporter_is_released_and_staging_is_explained() {
    obey_if_puppet();
    const LEN: usize = 8 << 30;
    let (context, way) = (CudaContext::new(0).unwrap(), Way::MappedGpu);
    let free = || context.mem_get_info().unwrap().0;
    let (before, exporter, importer) = (free(), Puppet::new(way), way.endpoint());
    let import = way.import(&importer, &exporter.descriptor(&format!("make {LEN} 0")));
    assert!(import.memory() == Memory::Gpu && free() < before - LEN);
    drop(exporter);
    assert!(eventually(DEADLINE, || free() > before - LEN / 2));
    super::batches::offsets_beyond_4_gib_work(way);

    let (endpoint, memory) = (Way::GpuOverTcp.endpoint(), way.region(&importer, 4 << 20, 0));
    // SAFETY: the memory outlives the regions.
    let register = |len, options: symra::RegionOptions| unsafe { endpoint.register(memory.as_ptr(), len, options) };
    let info = register(100, Access::ReadOnly.into()).unwrap().info().clone();
    assert_eq!((info.route, &*info.why), (Route::Staged, "SYMRA_TRANSPORT is tcp"));
    assert!(matches!(
        register(100, Access::ReadOnly.without_staging()),
        Err(Error::NeedsStaging { requested: 100, .. })
    ));
    assert!(
        matches!(register(1 << 40, Access::ReadOnly.into()), Err(Error::Argument(why)) if why.contains("allocated on GPU 0"))
    );
}

/// With expandable segments, PyTorch uses virtual memory management; otherwise `cudaMalloc`.
#[test]
#[ignore = "needs a GPU"]
fn pytorch_tensors_are_regions() {
    for (expandable, transport, path) in
        [("False", "auto", "shared memory"), ("True", "auto", "shared memory"), ("True", "tcp", "TCP")]
    {
        let mut python = Command::new("python3");
        python.args(["-c", include_str!("tensors.py")]).arg(built("libsymra.so"));
        python.env("PYTORCH_CUDA_ALLOC_CONF", format!("expandable_segments:{expandable}"));
        python.env("SYMRA_TRANSPORT", transport).env("SYMRA_ENDPOINT_ADDRESS", "127.0.0.1");
        let output = Process::spawn(&mut python).wait(3 * DEADLINE);
        assert!(output.status.success() && output.stdout.starts_with(&format!("right, by {path}:")), "{output}");
        print!("expandable_segments:{expandable}: {}", output.stdout);
    }
}
