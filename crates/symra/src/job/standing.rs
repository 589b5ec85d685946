//! Where a PE stands: its slow waits, which it shows on a board in its control memory.
//!
//! `symra status` reads the board from outside, and [`deadlock`](super::deadlock) from within the job. Nothing here runs
//! until a wait has lasted a tenth of a second.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, SystemTime};

use crate::process::lock;

/// Says that the memory is laid out as here.
const LAYOUT: u64 = u64::from_le_bytes(*b"symra:b1");

/// Valid when zeroed. Readers may see a text that is being changed, and only show it.
#[repr(C)]
pub(crate) struct Board {
    /// The layout, a number that all PEs of the job have, this PE's number, the number of PEs and the process id.
    identity: [AtomicU64; 5],
    /// When its oldest slow wait began, in milliseconds of the time of day. Zero without one.
    since: AtomicU64,
    /// Changes whenever the PE may have acted.
    pub(super) epoch: AtomicU64,
    /// How often in this epoch it has found that nothing in it can act, and that none of its waits is over.
    pub(super) beats: AtomicU64,
    /// How many more times it should look. Looking is costly, so it does only if asked.
    pub(super) wanted: AtomicU64,
    /// The epoch whose waits can never end.
    pub(super) condemned: AtomicU64,
    /// What it waits for, or last waited for, and then zeros.
    text: [AtomicU8; 432],
}

impl Board {
    pub(super) fn identify(&self, job: u64, me: usize, n_pes: usize) {
        let words = [LAYOUT, job, me as u64, n_pes as u64, std::process::id().into()];
        self.identity.iter().zip(words).rev().for_each(|(place, word)| place.store(word, SeqCst));
    }

    /// A copy that `read` fills, if it is a board.
    pub(crate) fn copied(read: impl FnOnce(&mut [u8]) -> bool) -> Option<Self> {
        let mut bytes = [0; size_of::<Self>()];
        // SAFETY: it is made of integers.
        let board = read(&mut bytes).then(|| unsafe { std::mem::transmute::<[u8; size_of::<Self>()], Self>(bytes) });
        board.filter(|board| board.identity[0].load(SeqCst) == LAYOUT)
    }

    /// The job, the PE and the number of PEs.
    pub(crate) fn identity(&self) -> (u64, usize, usize) {
        let [_, job, pe, n_pes, _] = self.identity.each_ref().map(|word| word.load(SeqCst));
        (job, pe as usize, n_pes as usize)
    }

    pub(crate) fn pid(&self) -> u32 {
        self.identity[4].load(SeqCst) as u32
    }

    pub(crate) fn waited(&self) -> Option<Duration> {
        Some(self.since.load(SeqCst))
            .filter(|&since| since != 0)
            .map(|since| Duration::from_millis(now().saturating_sub(since)))
    }

    pub(crate) fn text(&self) -> String {
        let bytes = self.text.iter().map(|byte| byte.load(SeqCst)).take_while(|&byte| byte != 0);
        String::from_utf8_lossy(&Vec::from_iter(bytes)).into()
    }

    pub(super) fn begin_epoch(&self) {
        // In this order, no reader counts an old beat for the new epoch.
        self.beats.store(0, SeqCst);
        self.epoch.fetch_add(1, SeqCst);
    }
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

pub(crate) struct Standing {
    /// The address of this PE's board.
    board: usize,
    pub(super) waits: Mutex<Vec<Wait>>,
}

pub(super) struct Wait {
    number: u64,
    /// `None` if it can end without the help of a PE.
    pub(super) thread: Option<i32>,
    pub(super) has_looked: bool,
    since: u64,
    text: String,
}

/// A wait, for as long as it is on the board.
pub(crate) struct Shown<'a> {
    standing: &'a Standing,
    number: u64,
}

impl Standing {
    /// # Safety
    /// The board outlives this.
    pub(super) unsafe fn new(board: &Board) -> Self {
        Self { board: &raw const *board as usize, waits: Mutex::default() }
    }

    pub(super) fn board(&self) -> &Board {
        // SAFETY: the promise of `new`.
        unsafe { &*(self.board as *const Board) }
    }

    /// `is_stuck` says that this thread waits, and that only another PE or thread can end that.
    pub(crate) fn show(&self, waited: Duration, is_stuck: bool) -> Shown<'_> {
        let (waits, since) = (&mut *lock(&self.waits), now() - waited.as_millis() as u64);
        self.board().begin_epoch();
        let (number, thread) = (self.board().epoch.load(SeqCst), rustix::thread::gettid().as_raw_nonzero().get());
        waits.push(Wait { number, thread: is_stuck.then_some(thread), has_looked: false, since, text: String::new() });
        Shown { standing: self, number }
    }

    fn write(&self, waits: &[Wait]) {
        if !waits.is_empty() {
            let text =
                Vec::from_iter(waits.iter().map(|wait| &*wait.text).filter(|it| !it.is_empty())).join(", and for ");
            let bytes = text.bytes().chain(std::iter::repeat(0));
            self.board().text.iter().zip(bytes).for_each(|(place, byte)| place.store(byte, SeqCst));
        }
        self.board().since.store(waits.iter().map(|wait| wait.since).min().unwrap_or(0), SeqCst);
    }
}

impl Shown<'_> {
    /// The wait has just looked, and is not over.
    pub(crate) fn update(&self, waiting_for: &str) {
        let waits = &mut *lock(&self.standing.waits);
        let own = waits.iter_mut().find(|wait| wait.number == self.number).expect("it is there until it is dropped");
        own.has_looked = true;
        if own.text != waiting_for {
            own.text = waiting_for.into();
            self.standing.write(waits);
        }
    }

    /// Whether it was there in an epoch whose waits can never end.
    pub(crate) fn is_condemned(&self) -> bool {
        self.number <= self.standing.board().condemned.load(SeqCst)
    }
}

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        let waits = &mut *lock(&self.standing.waits);
        waits.retain(|wait| wait.number != self.number);
        self.standing.board().begin_epoch();
        self.standing.write(waits);
    }
}
