//! The rows that only links have: one PE asks and another serves, while it waits or while it computes.

use std::cell::Cell;
use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_getcpu, sched_setaffinity};
use symra::{Op, Path, World};

use super::timer::{Timer, repeat};

/// PE 0 puts to PE 1 and waits for the put to complete. Within a machine, a bare socket is the floor.
pub fn time_one_way(world: &World, timer: &mut Timer, bytes: usize) -> Result<()> {
    if !timer.wants("one_way") {
        return Ok(());
    }
    let (me, source, target) = (world.my_pe(), world.alloc::<u8>(bytes)?, world.alloc::<u8>(bytes)?);
    let (is_local, mut buffer) = (shares_loopback(world)?, vec![7; bytes]);
    source.write(0, &buffer)?;
    let socket = is_local.then(|| connect(world)).transpose()?.flatten();
    let put = repeat(|| if me == 0 { target.put(1, 0, &source).and_then(|()| world.quiet()) } else { Ok(()) });
    let bare = repeat(|| match socket.as_ref() {
        Some(mut socket) if me == 0 => {
            spin(bytes, |done| socket.write(&buffer[done..])).and_then(|()| spin(1, |_| socket.read(&mut [0])))
        }
        Some(mut socket) => {
            spin(bytes, |done| socket.read(&mut buffer[done..])).and_then(|()| spin(1, |_| socket.write(&[0])))
        }
        None => Ok(()),
    });
    let arrived = |run: &mut dyn FnMut(u64) -> Result<()>| {
        target.fill(0);
        run(1).map(|()| me != 1 || target.to_vec() == source.to_vec())
    };
    timer.over_links(is_local).time(("one_way+quiet", bytes, "bare socket"), put, bare, arrived)
}

/// Whether PEs 0 and 1 use TCP, and have one loopback interface.
fn shares_loopback(world: &World) -> Result<bool> {
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id")?;
    let own = format!("{boot}{}", std::fs::read_link("/proc/self/ns/net")?.display()).into_bytes();
    let mut first = [0; 128];
    first.iter_mut().zip(&own).for_each(|(place, &byte)| *place = byte);
    world.broadcast(0, symra::InPlace, &mut first)?;
    let holds = world.my_pe() != 1 || (first.starts_with(&own) && world.path_to(0)? == Path::Tcp);
    Ok(world.reduce_value(Op::Min, u8::from(holds))? == 1)
}

fn connect(world: &World) -> Result<Option<TcpStream>> {
    let listener = (world.my_pe() == 0).then(|| TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).transpose()?;
    let port = listener.as_ref().map(TcpListener::local_addr).transpose()?.map_or(0, |at| at.port());
    let port = world.reduce_value(Op::Max, port)?;
    let socket = match listener {
        Some(listener) => listener.accept()?.0,
        None if world.my_pe() == 1 => TcpStream::connect((Ipv4Addr::LOCALHOST, port))?,
        None => return Ok(None),
    };
    socket.set_nodelay(true)?;
    socket.set_nonblocking(true)?;
    rustix::net::sockopt::set_tcp_congestion(&socket, "reno")?;
    Ok(Some(socket))
}

fn spin(bytes: usize, mut step: impl FnMut(usize) -> std::io::Result<usize>) -> Result<()> {
    let mut done = 0;
    while done < bytes {
        match step(done) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            moved => {
                let moved = moved?;
                ensure!(moved > 0, "the other PE hung up");
                done += moved;
            }
        }
    }
    Ok(())
}

/// All other PEs work on PE 0, which makes no call meanwhile and has one core for all its threads.
pub fn time_busy_target(world: &World, timer: &mut Timer) -> Result<()> {
    let (me, others) = (world.my_pe(), world.n_pes() as u64 - 1);
    let (words, lock, finished) = (world.alloc::<u64>(1)?, world.alloc::<u64>(1)?, world.alloc::<u64>(1)?);
    let batches = Cell::new(0);
    let beside_work = |times: u64, call: &dyn Fn() -> symra::Result<()>| -> Result<()> {
        batches.update(|count| count + 1);
        if me != 0 {
            (0..times).try_for_each(|_| call())?;
            return Ok(finished.atomic_add(0, 0, 1)?);
        }
        // SAFETY: a word of this PE's own.
        let finished = unsafe { AtomicU64::from_ptr(finished.as_ptr()) };
        while finished.load(Ordering::Acquire) < batches.get() * others {}
        Ok(())
    };
    let counts = |run: &mut dyn FnMut(u64) -> Result<()>| {
        words.write(0, &[0])?;
        run(3)?;
        Ok(me != 0 || words.peek(0)? == 3 * others)
    };
    let add = || words.fetch_add(0, 0, 1).map(drop);
    let increment = || lock.lock(0).and_then(|_held| words.put_one(0, 0, words.get_one(0, 0)? + 1));

    let before = if me == 0 { confine_threads()? } else { Vec::new() };
    let mut timer = timer.over_links(false);
    timer.time(("busy_fetch_add", 8, ""), |times| beside_work(times, &add), |_| Ok(()), counts)?;
    timer.time(("busy_lock", 8, ""), |times| beside_work(times, &increment), |_| Ok(()), counts)?;
    Ok(before.iter().try_for_each(|(thread, cores)| sched_setaffinity(Some(*thread), cores))?)
}

/// Binds every thread to this one's core, and returns the cores that each had.
fn confine_threads() -> Result<Vec<(Pid, CpuSet)>> {
    let (mut one, mut before) = (CpuSet::new(), Vec::new());
    one.set(sched_getcpu());
    for entry in std::fs::read_dir("/proc/self/task")? {
        let thread = Pid::from_raw(entry?.file_name().to_string_lossy().parse()?);
        before.extend(thread.zip(sched_getaffinity(thread).ok()));
        sched_setaffinity(thread, &one)?;
    }
    Ok(before)
}
