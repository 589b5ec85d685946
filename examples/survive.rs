//! Counts the primes below two million, although one PE is killed half-way.
//!
//!     symra run -n 4 --keep-going survive [PE_TO_KILL]

use symra::{Op, Result, Team};

const STEPS: u64 = 20;
const PER_STEP: u64 = 100_000;

/// The primes of one step, of which each member tests its share.
fn count(team: &Team, step: u64) -> Result<u64> {
    let is_prime = |number: &u64| *number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    let share = (step * PER_STEP..(step + 1) * PER_STEP)
        .filter(|number| number / 2 % team.n_pes() as u64 == team.my_pe() as u64);
    team.reduce_value(Op::Sum, share.filter(is_prime).count() as u64)
}

/// Runs the steps that are left. `totals` has the primes up to each step that has ended on this PE.
fn finish(team: &Team, totals: &mut Vec<u64>, is_doomed: bool) -> Result<u64> {
    // A step may have ended on some survivors only.
    totals.truncate(team.reduce_value(Op::Min, totals.len())?);
    for step in totals.len() as u64..STEPS {
        if is_doomed && step == STEPS / 2 {
            // SAFETY: always allowed.
            unsafe { libc::raise(libc::SIGKILL) };
        }
        totals.push(totals.last().unwrap_or(&0) + count(team, step)?);
    }
    Ok(totals[totals.len() - 1])
}

fn main() -> Result<()> {
    let world = symra::init()?;
    let doomed = std::env::args().nth(1).map_or(1, |pe| pe.parse().expect("the number of a PE"));
    let (mut team, mut totals) = (&*world, Vec::new());
    let primes = loop {
        match finish(team, &mut totals, world.my_pe() == doomed) {
            Err(error) if error.is_of_a_loss() => {
                eprintln!("PE {}: {error}", world.my_pe());
                team = world.recover()?;
            }
            outcome => break outcome?,
        }
    };
    if team.my_pe() == 0 {
        println!("PEs {:?} found {primes} primes", team.world_pes());
    }
    Ok(())
}
