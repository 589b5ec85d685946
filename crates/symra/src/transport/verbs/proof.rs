//! Tries whether NICs really reach memory that they have registered. PCIe's ACS or an IOMMU can break that for a GPU.

use std::io;

use symra_verbs::Remote;

use super::Registrar;
use super::connect::{PROBE, loop_back, probe};
use crate::transport::link::Span;
use crate::transport::{Registered, random};

pub(crate) const PROOF_LEN: usize = 256;

impl Registrar {
    /// Has each NIC write random bytes to the memory and read them back. `look` reads them without a NIC.
    ///
    /// # Safety
    /// The memory is pinned, has [`PROOF_LEN`] bytes, and serves nothing else.
    pub(crate) unsafe fn prove(&self, memory: &Registered, look: impl Fn() -> io::Result<Vec<u8>>) -> io::Result<()> {
        // SAFETY: the caller's promise.
        let window = unsafe { self.window(memory, memory.piece_at(0)) }.ok_or(io::ErrorKind::NotFound)?;
        for (rail, key) in self.rails.iter().map(|&rail| &self.nics.rails[rail]).zip(window.remote) {
            let (written, mut read) = (random::<PROOF_LEN>().map_err(io::Error::other)?, [0; PROOF_LEN]);
            let [mut queue, _target] = loop_back(&self.nics, rail)?;
            let remote = Remote { address: memory.start.wrapping_add(window.shift) as u64, key };
            // SAFETY: both buffers outlive the queue.
            unsafe {
                queue.write_staged(Span::of(&written), remote);
                queue.read_staged(remote, Span::new(read.as_mut_ptr(), PROOF_LEN));
            }
            probe(&mut queue, PROBE, None)?;
            if read != written || look()? != written {
                return Err(io::Error::other(format!("what {rail} writes does not arrive")));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Method, Nics};
    use super::*;
    use crate::transport::RegionKey;

    /// Host memory stands in for a GPU's.
    #[test]
    #[ignore = "needs root"]
    fn a_nic_proves_the_memory_that_it_writes_and_no_other() {
        if !super::super::has_device() {
            let mut guest =
                std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/with-softroce"));
            guest.arg(std::env::current_exe().unwrap()).args(["--ignored", "a_nic_proves"]);
            let output = guest.output().unwrap();
            return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        }
        let nics = std::sync::Arc::new(Nics::open(&crate::Settings::default(), 0).unwrap());
        let bytes = Span::new(vec![0u8; PROOF_LEN].leak().as_mut_ptr(), PROOF_LEN);
        let memory = Registered::new(RegionKey(2), bytes, true, None);
        // SAFETY: the memory is never freed.
        unsafe {
            nics.pin(&memory, Method::Pinned).unwrap();
            nics.nearest()
                .prove(&memory, || Ok(std::slice::from_raw_parts(bytes.start as _, PROOF_LEN).to_vec()))
                .unwrap();
            let elsewhere = nics.nearest().prove(&memory, || Ok(vec![0; PROOF_LEN]));
            assert!(elsewhere.unwrap_err().to_string().contains("does not arrive"));
        }
    }
}
