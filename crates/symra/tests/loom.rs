//! The flag protocols under every interleaving and every reordering that loom models.
//!
//! The library's own files are compiled here against loom's atomics. A lost wake-up shows as a deadlock,
//! and a missing order as a race on an `UnsafeCell` or a stale value.

#[path = "../src/flags/bias.rs"]
mod bias;
#[path = "../src/flags/doorbell.rs"]
mod doorbell;
#[path = "../src/flags/notice.rs"]
mod notice;
#[path = "../src/flags/slot.rs"]
mod slot;
#[path = "../src/flags/ticket_lock.rs"]
mod ticket_lock;

use std::sync::Arc;
use std::time::Duration;

use loom::cell::UnsafeCell;
use loom::thread;

use bias::Bias;
use doorbell::Doorbell;
use notice::Notice;
use primitives::{AtomicU32, AtomicU64, Ordering};
use slot::Slot;
use ticket_lock::TicketLock;

/// A futex that never times out, so that no timeout can make up for a lost wake-up.
mod primitives {
    pub use loom::sync::atomic::{AtomicU32, AtomicU64, Ordering, fence};
    use loom::sync::{Condvar, Mutex};

    loom::lazy_static! {
        pub static ref FUTEX: (Mutex<()>, Condvar) = Default::default();
    }

    pub fn sleep_while(word: &AtomicU32, value: u32, _: std::time::Duration) {
        let queue = FUTEX.0.lock().unwrap();
        if word.load(Ordering::Relaxed) == value {
            drop(FUTEX.1.wait(queue));
        }
    }

    pub fn fence_for_all() {
        fence(Ordering::SeqCst);
    }
    pub use fence_for_all as fence_when_asked;

    pub fn wake_all(_: &AtomicU32) {
        let _queue = FUTEX.0.lock().unwrap();
        FUTEX.1.notify_all();
    }
}

/// Runs `work` on each of some threads, which share what `new` makes, with at most so many preemptions.
fn model<S: 'static>(threads: usize, preemptions: usize, new: fn() -> S, work: fn(&S, usize)) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    builder.check(move || {
        // Its first use orders threads, so that must come before there are any.
        let _ = &*primitives::FUTEX;
        let shared = Arc::new(new());
        let spawn = |(me, shared): (usize, Arc<S>)| thread::spawn(move || work(&shared, me));
        let others: Vec<_> = (1..threads).map(|me| (me, shared.clone())).map(spawn).collect();
        work(&shared, 0);
        others.into_iter().for_each(|other| other.join().unwrap());
    });
}

fn spin_until(mut ready: impl FnMut() -> bool) {
    while !ready() {
        thread::yield_now();
    }
}

fn sleep_until(doorbell: &Doorbell, ready: impl Fn() -> bool) {
    while !ready() && !doorbell.sleep_unless(&ready, Duration::MAX) {}
}

/// Plain memory that a flag guards.
#[derive(Default)]
struct Payload(UnsafeCell<u64>);

impl Payload {
    fn get(&self) -> u64 {
        // SAFETY: loom panics first if this races.
        self.0.with(|value| unsafe { *value })
    }

    fn set(&self, new: u64) {
        // SAFETY: as in `get`.
        self.0.with_mut(|value| unsafe { *value = new });
    }
}

/// Each member's two slots.
type Seats = [[(Slot, Payload); 2]; 3];

/// A member's part in some rounds across 2^32. `wait` gets the condition that all have arrived.
fn run_rounds(seats: &[[(Slot, Payload); 2]], me: usize, count: u64, wait: impl Fn(&dyn Fn() -> bool)) {
    for round in (u32::MAX.into()..).take(count as usize) {
        let slots = || seats.iter().map(|seat| &seat[round as usize & 1]).enumerate();
        let words = |member: usize| [0, 1, 2].map(|index| round * 100 + member as u64 * 10 + index);
        let (slot, payload) = slots().nth(me).unwrap().1;
        payload.set(words(me)[0]);
        slot.publish(round, words(me));
        let others = || slots().filter(|(member, _)| *member != me);
        wait(&|| others().all(|(_, (slot, _))| slot.arrived(round)));
        for (member, (slot, payload)) in others() {
            assert_eq!((payload.get(), [0, 1, 2].map(|index| slot.word(index))), (words(member)[0], words(member)));
        }
    }
}

#[test]
fn a_slot_hands_over_its_payload_and_is_not_rewritten_under_a_reader() {
    model(2, 4, Seats::default, |seats, me| run_rounds(&seats[..2], me, 3, |ready| spin_until(ready)));
}

#[test]
fn a_ring_after_the_ringers_own_wait_wakes_every_member() {
    fn member<const MEMBERS: usize, const ROUNDS: u64>((seats, doorbell): &(Seats, Doorbell), me: usize) {
        run_rounds(&seats[..MEMBERS], me, ROUNDS, |ready| {
            sleep_until(doorbell, ready);
            doorbell.ring();
        });
    }
    model(2, 2, Default::default, member::<2, 3>);
    model(3, 2, Default::default, member::<3, 1>);
}

#[test]
fn one_ring_wakes_every_sleeper() {
    model(3, 3, <(AtomicU64, Doorbell)>::default, |(flag, doorbell), me| match me {
        0 => {
            flag.store(1, Ordering::Relaxed);
            doorbell.ring();
        }
        _ => sleep_until(doorbell, || flag.load(Ordering::Relaxed) == 1),
    });
}

#[test]
fn a_sleeper_misses_neither_of_two_ringers() {
    model(3, 3, <([AtomicU64; 2], Doorbell)>::default, |(flags, doorbell), me| match flags.get(me) {
        Some(flag) => {
            flag.store(1, Ordering::Relaxed);
            doorbell.ring();
        }
        None => sleep_until(doorbell, || flags.iter().all(|flag| flag.load(Ordering::Relaxed) == 1)),
    });
}

/// Nobody spins: a poster or reader that comes too early gives up, and other runs have it come later.
#[test]
fn a_notice_is_replaced_only_after_every_reader_has_its_value() {
    model(3, 4, <(Notice, Payload)>::default, |(notice, seat), me| {
        if me == 0 {
            seat.set(7);
            assert!(notice.try_post(1, 10, 2));
            notice.try_post(3, 30, 1);
        } else if let Some(value) = notice.take(1) {
            assert_eq!((value, seat.get()), (10, 7));
            assert!(me == 1 || matches!(notice.take(3), None | Some(30)));
        }
    });
}

#[test]
fn a_reader_of_a_withdrawn_notice_gets_its_value_or_none() {
    model(2, 4, Notice::default, |notice, me| {
        if me == 0 {
            assert!(notice.try_post(1, 10, 2));
            notice.withdraw();
            assert!(notice.try_post(3, 30, 1) && notice.take(3) == Some(30));
        } else {
            assert!(matches!(notice.take(1), None | Some(10)));
        }
    });
}

/// Loom lets no load see a later store, so the order that forbids this is shown on plain memory.
#[test]
fn all_that_a_reader_did_comes_before_the_next_notice() {
    model(2, 4, <(Notice, Payload)>::default, |(notice, earlier), me| {
        if me == 0 {
            assert!(notice.try_post(1, 10, 1));
            spin_until(|| notice.try_post(3, 30, 1));
            assert_eq!(earlier.get(), 7);
        } else {
            earlier.set(7);
            spin_until(|| notice.take(1).is_some());
        }
    });
}

/// A lock whose second ticket wraps, with the doorbell of its waiters and a count that it guards.
struct Guarded(TicketLock, Doorbell, Payload);

impl Guarded {
    fn new() -> Self {
        Self(
            TicketLock { serving: AtomicU32::new(u32::MAX), next: AtomicU32::new(u32::MAX) },
            Doorbell::default(),
            Payload::default(),
        )
    }

    fn count_and_unlock(&self, ticket: Option<u32>) {
        let before = self.2.get();
        // First come, first served.
        assert!(ticket.is_none_or(|ticket| u64::from(ticket.wrapping_add(1)) == before));
        self.2.set(before + 1);
        assert!(self.0.unlock());
        self.1.ring();
    }

    fn take_turn(&self) {
        let ticket = self.0.enqueue();
        ticket.inspect(|&ticket| sleep_until(&self.1, || self.0.serves(ticket)));
        self.count_and_unlock(ticket);
    }
}

#[test]
fn a_lock_serves_one_at_a_time_in_order_as_its_tickets_wrap() {
    model(3, 2, Guarded::new, |guarded, _| guarded.take_turn());
    model(2, 3, Guarded::new, |guarded, _| (0..2).for_each(|_| guarded.take_turn()));
}

#[test]
fn trying_a_lock_never_overtakes_a_holder_or_a_waiter() {
    model(3, 2, Guarded::new, |guarded, me| match me {
        0 | 1 => guarded.take_turn(),
        _ if guarded.0.try_lock() => guarded.count_and_unlock(None),
        _ => {}
    });
}

#[test]
fn a_bias_keeps_its_favourite_and_an_intruder_apart() {
    let new = || {
        let bias = Bias::default();
        bias.turn_on();
        (bias, loom::sync::Mutex::new(()), UnsafeCell::new(0))
    };
    model(2, 4, new, |(bias, mutex, count), me| {
        // SAFETY: loom checks that nobody else is inside.
        let add = || count.with_mut(|count| unsafe { *count += 1 });
        for _ in 0..2 {
            if me == 0 && bias.try_enter() {
                add();
                bias.exit();
            } else if let (_held, true) = (mutex.lock().unwrap(), bias.turn_off()) {
                add();
                (me == 0).then(|| bias.turn_on());
            }
        }
    });
}
