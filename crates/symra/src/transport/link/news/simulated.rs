//! News among thousands of PEs, by the real rules on a [model](crate::model) of a network.

use std::time::Duration;

use super::rules::{Heard, neighbours};
use crate::model::Model;
use crate::transport::link::{Frame, News};

/// Returns the most steps, messages and time that a survivor took to hear that the first of `dead` has died.
fn spread(n_pes: usize, dead: &[usize]) -> (u32, usize, Duration) {
    let (pes, news, mut model) = (Vec::from_iter(0..n_pes), News::Died(dead[0]), Model::new(n_pes));
    let heard = Vec::from_iter(pes.iter().map(|_| Heard::new(n_pes)));
    let (mut steps, mut sent, mut time) = (0, vec![0; n_pes], Duration::ZERO);
    // Its kernel closes its links.
    neighbours(dead[0], &pes).for_each(|pe| model.send(pe, 0, news));
    while let Some((pe, news)) = model.next() {
        if !dead.contains(&pe) && heard[pe].believes(news) && heard[pe].note(news) {
            (steps, time) = (steps.max(model.steps), time.max(model.now()));
            for neighbour in neighbours(pe, &pes) {
                model.send(neighbour, Frame::News(news).encode().len(), news);
                sent[pe] += 1;
            }
        }
    }
    assert!(pes.iter().all(|&pe| heard[pe].has(news) != dead.contains(&pe)));
    (steps, sent.into_iter().max().unwrap(), time)
}

#[test]
fn all_hear_of_a_death_in_log_n_steps_also_around_a_host_that_is_lost() {
    println!("\nsimulated news of a death\n   PEs  dead  steps  messages of a PE  time, ms");
    for (n_pes, dead) in [256, 1024, 16384].into_iter().flat_map(|n_pes| [(n_pes, 1), (n_pes, 8)]) {
        let (steps, sent, time) = spread(n_pes, &Vec::from_iter(40..40 + dead));
        println!("{n_pes:6} {dead:5} {steps:6} {sent:17} {:9.2}", time.as_secs_f64() * 1e3);
        assert!(steps <= n_pes.ilog2() + 1 && sent == n_pes.ilog2() as usize);
    }
}
