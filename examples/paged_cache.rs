//! Pulls a paged cache from another process, which is killed half-way and started again.
//!
//! `cargo run --release --example paged_cache`

use std::error::Error;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use symra::{Endpoint, MAX_DESCRIPTOR_LEN, Piece};

const PAGE: usize = 4096;
const PAGES: usize = 20_000;
const PAGES_IN_A_BATCH: usize = 1000;

/// The sender's pages lie scattered.
fn place_of(page: usize) -> usize {
    page * 7919 % PAGES * PAGE
}

fn contents_of(page: usize) -> Vec<u8> {
    (page as u32).to_le_bytes().repeat(PAGE / 4)
}

/// Fills a cache, prints its descriptor, and has nothing more to do until the receiver is done.
fn send() -> Result<(), Box<dyn Error>> {
    let endpoint = Endpoint::open()?;
    let cache = endpoint.alloc(PAGES * PAGE)?;
    (0..PAGES).try_for_each(|page| cache.write(place_of(page), &contents_of(page)))?;
    let mut descriptor = cache.export();
    descriptor.resize(MAX_DESCRIPTOR_LEN, 0);
    std::io::stdout().write_all(&descriptor)?;
    std::io::stdout().flush()?;
    let done = endpoint.next_notification(Duration::from_secs(60)).ok_or("the receiver did not finish")?;
    eprintln!("sender: the receiver has all {} pages", done.tag);
    // The receiver closes it once it has heard that its notification has arrived.
    Ok(std::io::stdin().read(&mut [0]).map(drop)?)
}

fn start_sender() -> Result<(Child, [u8; MAX_DESCRIPTOR_LEN]), Box<dyn Error>> {
    let mut command = Command::new(std::env::current_exe()?);
    let mut sender = command.arg("send").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut descriptor = [0; MAX_DESCRIPTOR_LEN];
    sender.stdout.take().ok_or("no pipe")?.read_exact(&mut descriptor)?;
    Ok((sender, descriptor))
}

fn receive() -> Result<(), Box<dyn Error>> {
    let endpoint = Endpoint::open()?;
    let cache = endpoint.alloc(PAGES * PAGE)?;
    let (mut sender, descriptor) = start_sender()?;
    let mut source = endpoint.import(&descriptor)?;
    let (mut done, mut has_crashed) = (0, false);
    while done < PAGES {
        if done == PAGES / 2 && !std::mem::replace(&mut has_crashed, true) {
            sender.kill().and_then(|()| sender.wait())?;
        }
        let piece = |page| Piece { local: page * PAGE, remote: place_of(page), len: PAGE };
        let pieces = Vec::from_iter((done..done + PAGES_IN_A_BATCH).map(piece));
        let mut batch = endpoint.batch();
        batch.read(&cache, &source, &pieces);
        if done + PAGES_IN_A_BATCH == PAGES {
            batch.notify(&source, PAGES as u64);
        }
        match batch.start().and_then(|transfer| transfer.wait(Duration::from_secs(30))) {
            Ok(()) => done += PAGES_IN_A_BATCH,
            // The pages so far stay good. A new sender has a new descriptor.
            Err(error @ (symra::Error::Stale(_) | symra::Error::Unreachable(_))) => {
                println!("after {done} pages, {error}");
                let (new, descriptor) = start_sender()?;
                (sender, source) = (new, endpoint.import(&descriptor)?);
            }
            Err(error) => return Err(error.into()),
        }
    }
    sender.wait()?;

    let mut found = vec![0; PAGE];
    for page in 0..PAGES {
        cache.read(page * PAGE, &mut found)?;
        assert!(found == contents_of(page), "page {page} is wrong");
    }
    println!("all {PAGES} pages are right, by {}", source.path());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().nth(1).is_some_and(|role| role == "send") { send() } else { receive() }
}
