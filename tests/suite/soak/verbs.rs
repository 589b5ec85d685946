//! The soak in two guests, one of which has only the PE of the first fault.

use symra::Path;

use super::fault::{Cable, Kind::*};
use super::{run_pes, soak};
use crate::verbs::{host, in_guests, set_up};

/// Soft-RoCE would fail at once on an interface that is down.
const CABLE: Cable = ["tc qdisc change dev eth0 root netem loss 100%", "tc qdisc change dev eth0 root netem loss 0%"];

#[test]
#[ignore = "needs root"]
fn over_soft_roce() {
    in_guests(2, || {
        set_up("tc qdisc add dev eth0 root netem");
        let mut port = 7000;
        soak(2, &[&[Kill; 5][..], &[Stop; 2], &[Outage; 2], &[Cut]].concat(), 10, |plan| {
            let (apart, is_here) = (plan.faults[0].pe, |pe: &usize| usize::from(*pe == plan.faults[0].pe) == host());
            port += 1;
            run_pes(plan, &Vec::from_iter((0..plan.n_pes).filter(is_here)), (Path::Verbs, CABLE), |_, command| {
                let meeting = format!("tcp://192.0.2.{}:{port}", 1 + usize::from(apart == 0));
                command
                    .env_remove("SYMRA_TICKET")
                    .env("SYMRA_MEETING", meeting)
                    .env("SYMRA_KEY", "the key of both guests");
            });
            set_up(&format!("{}; test $(rdma resource show qp | grep -c 'type RC') = 0", CABLE[1]));
            None
        });
    });
}
