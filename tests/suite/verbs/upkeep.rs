//! `symra qos` on Soft-RoCE.

use super::{across, host, in_guests, over_verbs, set_up, sh};
use crate::built::built;
use crate::harness::is_a_pe;

const KIB: usize = 1 << 10;

/// The bytes that a class of the interface has sent.
fn sent(class: &str) -> usize {
    let listed = sh("tc -s class show dev eth0");
    let (_, after) = listed.split_once(&format!("class ets {class} ")).unwrap_or_else(|| panic!("{listed}"));
    after.split_once("Sent ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

fn classes_take_their_own_bands_of_an_ets_beneath_a_tbf() {
    let symra = built("symra").display().to_string();
    set_up(&format!(
        "tc qdisc add dev eth0 root tbf rate 40mbit burst 32k latency 50ms
        tc -d -raw qdisc show dev eth0 >/run/before; {symra} qos apply eth0"
    ));
    over_verbs(across(1), |world| {
        let (array, flow) = (world.alloc::<u8>(256 * KIB)?, world.new_context_in_class(104)?);
        if host() == 0 {
            array.on(&flow)?.put(1, 0, &array)?;
            array.put(1, 0, &array.slice(..64 * KIB)?)?;
            flow.quiet().and(world.quiet())?;
            let sent = ["7379:1", "7379:2"].map(sent).map(|bytes| bytes / KIB);
            assert!(sent[0] >= 256 && (64..256).contains(&sent[1]), "{sent:?}");
        }
        world.barrier()
    });
    if !is_a_pe() {
        let listed = sh("tc qdisc show dev eth0");
        assert!(listed.contains("rate 40Mbit") && listed.contains("quanta 148500 1500"), "{listed}");
    }
    set_up(&format!("{symra} qos restore eth0; tc -d -raw qdisc show dev eth0 | diff - /run/before"));
}

#[test]
#[ignore = "needs root"]
fn qos_parts_the_classes() {
    built("symra");
    in_guests(2, classes_take_their_own_bands_of_an_ets_beneath_a_tbf);
}
