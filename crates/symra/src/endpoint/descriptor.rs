//! The bytes with which a region is imported. `docs/formats.md` gives their format.

use std::net::{IpAddr, Ipv6Addr};

use blake2::{Blake2s256, Digest};
use zerocopy::little_endian::{U16, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::control::Token;
use crate::error::{Error, Result};
use crate::transport::Address;

const MAGIC: [u8; 8] = *b"SYMRADSC";
/// Also changes with the control messages and the frames: nothing else tells an importer what its exporter speaks.
const VERSION: u16 = 1;
const CHECK: usize = 16;
pub(super) const MOST_IPS: usize = 12;

/// The most bytes in a descriptor.
pub const MAX_DESCRIPTOR_LEN: usize = 512;

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Start {
    magic: [u8; 8],
    version: U16,
    len: U16,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Fields {
    port: U16,
    host: U64,
    identity: [u8; 16],
    secret: [u8; 32],
    token: Token,
}

/// Where an endpoint is.
#[derive(Clone, PartialEq)]
pub(super) struct Exporter {
    /// Its name is the endpoint's identity.
    pub(super) address: Address,
    /// Equal for those that may map each other's memory.
    pub(super) host: u64,
    pub(super) port: u16,
    pub(super) ips: Vec<IpAddr>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Descriptor {
    pub(super) exporter: Exporter,
    pub(super) token: Token,
}

impl Descriptor {
    pub(super) fn encode(&self) -> Vec<u8> {
        let Exporter { address, host, port, ips } = &self.exporter;
        let len = size_of::<Start>() + size_of::<Fields>() + 16 * ips.len() + CHECK;
        let start = Start { magic: MAGIC, version: VERSION.into(), len: (len as u16).into() };
        let (identity, secret, token) = (address.name, address.secret, self.token);
        let fields = Fields { port: (*port).into(), host: (*host).into(), identity, secret, token };
        let mut bytes = [start.as_bytes(), fields.as_bytes()].concat();
        bytes.extend(ips.iter().flat_map(|ip| match ip {
            IpAddr::V4(ip) => ip.to_ipv6_mapped().octets(),
            IpAddr::V6(ip) => ip.octets(),
        }));
        bytes.extend(&Blake2s256::digest(&bytes)[..CHECK]);
        bytes
    }

    /// What follows it is ignored, so that it can travel in a field of fixed length.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let refuse = |why: String| Err(Error::Descriptor(why));
        if !bytes.iter().zip(MAGIC).all(|(&byte, expected)| byte == expected) {
            return refuse("it does not start as symra's do".into());
        }
        let Ok((Start { version, len, .. }, _)) = Start::read_from_prefix(bytes) else {
            return refuse(format!("it is cut short, after {} bytes", bytes.len()));
        };
        if version != VERSION {
            return refuse(format!("its format has version {version}, and this symra reads {VERSION}"));
        }
        let Some(whole) = bytes.get(..len.get().into()) else {
            return refuse(format!("it is cut short, after {} of {len} bytes", bytes.len()));
        };
        Self::decode_whole(whole).map_or_else(|| refuse("it was altered: its check does not fit".into()), Ok)
    }

    fn decode_whole(whole: &[u8]) -> Option<Self> {
        let (checked, check) = whole.split_last_chunk::<CHECK>().filter(|_| whole.len() <= MAX_DESCRIPTOR_LEN)?;
        let (fields, ips) = Fields::read_from_prefix(checked.get(size_of::<Start>()..)?).ok()?;
        let (ips, []) = ips.as_chunks::<16>() else { return None };
        let ips = ips.iter().map(|&ip| Ipv6Addr::from(ip).to_canonical()).collect();
        let address = Address::local(fields.identity, fields.secret);
        let exporter = Exporter { address, host: fields.host.get(), port: fields.port.get(), ips };
        Blake2s256::digest(checked).starts_with(check).then_some(Self { exporter, token: fields.token })
    }
}

/// Also with a check that fits, which the fuzzer would never find.
#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    super::control::fuzz(bytes);
    let _ = Descriptor::decode(bytes);
    let checked = [bytes, &Blake2s256::digest(bytes)[..CHECK]].concat();
    assert!(Descriptor::decode(&checked).is_err() || bytes.len() >= size_of::<Start>() + size_of::<Fields>());
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_format_is_that_of_the_manual() {
        let address = Address::local([0x11; 16], [0x22; 32]);
        let exporter = Exporter { address, host: 0x0102, port: 7000, ips: vec![[10, 0, 0, 1].into()] };
        let parts = ["53594d5241445343", "0100", "7600", "581b", "0201000000000000"].concat();
        let ip = "00000000000000000000ffff0a000001";
        let fields = [parts, "11".repeat(16), "22".repeat(32), "33".repeat(16), ip.into()].concat();
        assert_eq!(
            hex::encode(Descriptor { exporter, token: [0x33; 16] }.encode()),
            fields + "93eeaa5021ae61562c1e92668a11eab8"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_descriptor_is_read_back_only_when_whole_and_unaltered(
            (name, secret, token, host, port) in any::<([u8; 16], [u8; 32], Token, u64, u16)>(),
            ips in prop::collection::vec(any::<IpAddr>().prop_map(|ip| ip.to_canonical()), 0..=MOST_IPS),
            (place, change) in (any::<prop::sample::Index>(), 1..=255u8),
        ) {
            let descriptor = Descriptor { exporter: Exporter { address: Address::local(name, secret), host, port, ips }, token };
            let mut bytes = descriptor.encode();
            let refusal = |bytes: &[u8]| Descriptor::decode(bytes).err().expect("it is refused").to_string();
            prop_assert!(refusal(&bytes[..place.index(bytes.len())]).contains("cut short"));
            let place = place.index(bytes.len());
            bytes.resize(MAX_DESCRIPTOR_LEN, 0);
            prop_assert!(Descriptor::decode(&bytes) == Ok(descriptor));
            bytes[place] ^= change;
            let expected = match place { 0..8 => "does not start as", 8..10 => "version", 10..12 => "", _ => "altered" };
            prop_assert!(refusal(&bytes).contains(expected));
        }
    }
}
