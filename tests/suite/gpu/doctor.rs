//! `symra doctor` beside a real GPU.

use std::process::Command;

use crate::built::symra;
use crate::doctor::Findings;
use crate::harness::run;

#[test]
#[ignore = "needs a GPU"]
fn the_doctor_sees_the_gpu_as_nvidia_smi_does() {
    let doctor = || {
        let mut doctor = symra("doctor --register-up-to 64M");
        doctor.env("CUDA_DEVICE_ORDER", "PCI_BUS_ID").env_remove("CUDA_VISIBLE_DEVICES");
        doctor
    };
    let listed =
        run(Command::new("nvidia-smi").args(["--id=0", "--query-gpu=name,pci.bus_id", "--format=csv,noheader"]));
    let (name, address) = listed.stdout.trim().split_once(", 0000").unwrap_or_else(|| panic!("{listed}"));
    let findings = Findings::of(&mut doctor());
    println!("{findings:#?}");
    findings.has(&format!("| gpu | GPU 0 | ok | {name} at {}", address.to_lowercase()));
    findings.has("| gpudirect | GPU 0 |").has("| mps |").has("| bar1 | GPU 0 |");
    assert!(findings.with("| bar1 | GPU 0 |")[0].contains("are in use"), "{findings:#?}");
    assert!(findings.with("| fault |").is_empty(), "{findings:#?}");

    let hidden = Findings::of(doctor().env("CUDA_VISIBLE_DEVICES", ""));
    assert!(hidden.has("| gpu | driver |").with("| fault |").is_empty(), "{hidden:#?}");
}
