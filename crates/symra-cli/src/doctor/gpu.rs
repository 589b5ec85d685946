//! GPUs: the driver, BAR1, the ways by which a NIC can reach their memory, and MPS.

use std::path::Path;

use anyhow::Result;
use cudarc::driver::result::device;
use cudarc::driver::sys::CUdevice_attribute::{self, *};
use symra::internal::survey::size;

use super::finding::{Finding, about};
use super::pci;
use super::topology::Named;
use crate::run::mps;
use crate::sysfs::{entries, text};

pub struct Facts {
    /// Each may fail to open, and so may the driver.
    pub gpus: Result<Vec<Result<Gpu, String>>, String>,
    /// Whether NVIDIA has a display or 3D controller on PCI.
    is_on_pci: bool,
    /// Whether the kernel's driver offers this process a GPU.
    is_offered: bool,
    has_peermem: bool,
    has_mps_server: bool,
    has_mps_program: bool,
}

#[derive(Clone, Default)]
pub struct Gpu {
    name: String,
    pub memory: u64,
    pci: Option<pci::Device>,
    /// In use, and in all.
    bar1: Option<(u64, u64)>,
    has_gpudirect: bool,
    has_dma_buf: bool,
}

impl Gpu {
    fn gather(sys: &Path, ordinal: usize) -> Result<Self> {
        // This opens the GPU, and so finds one that is broken or taken.
        let bar1 = symra::internal::survey::bar1(ordinal)?;
        let id = device::get(ordinal as i32)?;
        // SAFETY: the driver has just given the device.
        let ask = |what: CUdevice_attribute| unsafe { device::get_attribute(id, what) };
        let (domain, bus) = (ask(CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID)?, ask(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID)?);
        let address = format!("{domain:04x}:{bus:02x}:{:02x}.0", ask(CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID)?);
        Ok(Self {
            name: format!("{} at {address}", device::get_name(id)?),
            // SAFETY: as above.
            memory: unsafe { device::total_mem(id) }? as u64,
            pci: pci::Device::at(&sys.join("bus/pci/devices").join(address)),
            bar1,
            has_gpudirect: ask(CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED) == Ok(1),
            has_dma_buf: ask(CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED) == Ok(1),
        })
    }
}

impl Facts {
    pub fn gather(sys: &Path) -> Self {
        let gpu = |ordinal| Gpu::gather(sys, ordinal).map_err(|error| error.to_string());
        let is_a_gpu = |device: &std::path::PathBuf| {
            text(device.join("vendor")).is_some_and(|vendor| vendor == "0x10de")
                && text(device.join("class")).is_some_and(|class| class.starts_with("0x03"))
        };
        let path = std::env::var_os("PATH").unwrap_or_default();
        Self {
            gpus: symra::gpu::count().map(|count| (0..count).map(gpu).collect()).map_err(|error| error.to_string()),
            is_on_pci: entries(sys.join("bus/pci/devices")).iter().any(is_a_gpu),
            is_offered: mps::count_gpus() > 0,
            has_peermem: ["nvidia_peermem", "nv_peer_mem"].iter().any(|name| sys.join("module").join(name).exists()),
            has_mps_server: mps::has_server(),
            has_mps_program: std::env::split_paths(&path).any(|folder| folder.join(mps::CONTROL).exists()),
        }
    }

    /// Those that work, with their numbers.
    pub fn usable(&self) -> impl Iterator<Item = (usize, &Gpu)> {
        self.gpus.iter().flatten().enumerate().filter_map(|(ordinal, gpu)| Some((ordinal, gpu.as_ref().ok()?)))
    }

    pub fn on_pci(&self) -> Vec<Named> {
        self.usable().filter_map(|(ordinal, gpu)| Some((format!("GPU {ordinal}"), gpu.pci.clone()?))).collect()
    }

    /// How a NIC should be able to reach a GPU's memory.
    pub fn routes(&self, gpu: &Gpu) -> Vec<&'static str> {
        let routes = [(gpu.has_dma_buf, "dma-buf"), (self.has_peermem, "nvidia-peermem")];
        routes.into_iter().filter(|&(is_there, _)| is_there && gpu.has_gpudirect).map(|(_, name)| name).collect()
    }

    pub fn judge(&self) -> Vec<Finding> {
        let (driver, install) = (about("gpu", "driver"), "install an NVIDIA driver for CUDA 12 or later");
        let gpus = match &self.gpus {
            Ok(gpus) if !gpus.is_empty() => gpus,
            Err(why) if self.is_offered => {
                return vec![driver.fault(why, format!("{install}, whose libraries match its kernel module"))];
            }
            Err(why) if self.is_on_pci => {
                let remedy = format!("{install}, pass the GPU into a container, and check CUDA_VISIBLE_DEVICES");
                return vec![driver.warning(format!("a GPU is on PCI, but {why}"), remedy)];
            }
            Err(why) => return vec![driver.absent(why)],
            Ok(_) => return vec![driver.absent("it offers no GPU")],
        };
        let mut findings = Vec::new();
        for (ordinal, gpu) in gpus.iter().enumerate() {
            let name = format!("GPU {ordinal}");
            match gpu {
                Ok(gpu) => findings.extend(self.judge_one(&name, gpu)),
                Err(why) => findings.push(about("gpu", name).fault(why, "see what nvidia-smi and dmesg say of it")),
            }
        }
        let about = about("mps", "PEs that share a GPU");
        findings.push(match (self.has_mps_server, self.has_mps_program) {
            (true, _) => about.ok("a server is set up"),
            (_, true) => about.ok("`symra run` starts a server for them"),
            _ => about
                .warning("they take turns, so a barrier takes milliseconds", format!("put {} on PATH", mps::CONTROL)),
        });
        findings
    }

    fn judge_one(&self, name: &str, gpu: &Gpu) -> [Finding; 3] {
        let (bar1, direct, routes) = (about("bar1", name), about("gpudirect", name), self.routes(gpu));
        let bar1 = match gpu.bar1 {
            None => bar1.warning("its size is unknown", "install libnvidia-ml.so.1, which comes with the driver"),
            Some((used, total)) => {
                let detail = format!("{}, of which {} are in use", size(total), size(used));
                match total < gpu.memory {
                    true => bar1
                        .warning(format!("{detail}; NICs see no more at once"), "enable Resizable BAR in the firmware"),
                    false => bar1.ok(detail),
                }
            }
        };
        let direct = match (gpu.has_gpudirect, routes.is_empty()) {
            (false, _) => direct.absent("this GPU has no GPUDirect RDMA, so its memory is staged"),
            (_, true) => direct.warning(
                "there is neither dma-buf nor nvidia-peermem, so its memory is staged",
                "use NVIDIA's open kernel modules on Linux 5.12 or later, or `modprobe nvidia-peermem`",
            ),
            _ => direct.ok(format!("by {}", routes.join(" or "))),
        };
        [about("gpu", name).ok(format!("{}, {}", gpu.name, size(gpu.memory))), bar1, direct]
    }
}

#[cfg(test)]
mod tests {
    use super::super::finding::{Status, assert_finds};
    use super::*;

    /// A made-up sysfs with these files, and a made-up answer of the driver.
    fn judge(files: &[(&str, &str)], is_offered: bool, gpus: Result<Vec<Result<Gpu, String>>, String>) -> Vec<Finding> {
        let sys = tempfile::tempdir().unwrap();
        for (file, text) in files {
            std::fs::create_dir_all(sys.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(sys.path().join(file), text).unwrap();
        }
        Facts { gpus, is_offered, has_mps_server: false, has_mps_program: false, ..Facts::gather(sys.path()) }.judge()
    }

    #[test]
    fn a_driver_that_fails_is_a_fault_only_if_it_has_a_gpu_for_us() {
        let on_pci = |class| [("bus/pci/devices/a/vendor", "0x10de\n"), ("bus/pci/devices/a/class", class)];
        let (gpu, audio, old) = (on_pci("0x030200\n"), on_pci("0x040300\n"), || Err("too old".to_owned()));
        assert_finds(&judge(&audio, false, old()), "gpu", Status::Absent, "too old");
        assert_finds(&judge(&gpu, false, old()), "gpu", Status::Warning, "a GPU is on PCI");
        assert_finds(&judge(&gpu, true, old()), "gpu", Status::Fault, "too old");
        assert_finds(&judge(&gpu, true, Ok(vec![Err("busy".into())])), "gpu", Status::Fault, "GPU 0: busy");
    }

    #[test]
    fn a_small_bar1_and_a_missing_route_have_their_remedies() {
        let gpu = Gpu { memory: 16 << 30, bar1: Some((36 << 20, 256 << 20)), has_gpudirect: true, ..Gpu::default() };
        let with = |files, gpu: &Gpu| judge(files, true, Ok(vec![Ok(gpu.clone())]));
        let (bare, peermem) = (with(&[], &gpu), [("module/nvidia_peermem/refcnt", "0")]);
        assert_finds(&bare, "bar1", Status::Warning, "256.0 MiB, of which 36.0 MiB are in use");
        assert_finds(&bare, "gpudirect", Status::Warning, "modprobe nvidia-peermem");
        assert_finds(&bare, "mps", Status::Warning, "nvidia-cuda-mps-control");
        assert_finds(&with(&peermem, &gpu), "gpudirect", Status::Ok, "by nvidia-peermem");
        assert_finds(&with(&peermem, &Gpu { has_gpudirect: false, ..gpu.clone() }), "gpudirect", Status::Absent, "");
        let modern = with(&[], &Gpu { bar1: Some((0, 16 << 30)), has_dma_buf: true, ..gpu });
        assert_finds(&modern, "gpudirect", Status::Ok, "by dma-buf");
        assert_finds(&modern, "bar1", Status::Ok, "16.0 GiB");
    }
}
