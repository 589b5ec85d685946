//! Every PE puts its number to all, then they add those up.
//!
//!     cargo build --release --bins --examples && target/release/symra run -n 4 target/release/examples/gather

use symra::Op;

fn main() -> symra::Result<()> {
    let world = symra::init()?;
    let gathered = world.alloc::<i32>(world.n_pes())?;
    let own = 10 + world.my_pe() as i32;
    for pe in world.pes() {
        gathered.put(pe, world.my_pe(), &[own])?;
    }
    world.barrier()?;
    println!("PE {} has {:?}, whose sum is {}", world.my_pe(), gathered.to_vec(), world.reduce_value(Op::Sum, own)?);
    Ok(())
}
