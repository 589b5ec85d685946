//! Whole messages over a socket. A Unix socket keeps their bounds, and can pass a file with each. Over
//! TCP each follows its length, as two bytes in little-endian order.

use std::io::{self, ErrorKind, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};

use rustix::event::PollFlags;
use rustix::io::Errno;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, Shutdown, recvmsg, send, sendmsg, shutdown,
};

use super::Address;
use super::socket::{Patience, Socket};

const PREFIX: usize = size_of::<u16>();

/// A message. The inner error says that this process had no descriptor left for its file.
type Received = (Vec<u8>, io::Result<Option<OwnedFd>>);

pub(super) struct Frames {
    pub(super) socket: Socket,
    /// `None` on a Unix socket.
    partial: Option<Partial>,
}

impl Frames {
    pub(super) fn new(socket: Socket, address: &Address) -> Self {
        Self { socket, partial: address.tcp.map(|_| Partial::default()) }
    }

    pub(super) fn send(&self, bytes: &[u8], file: Option<BorrowedFd>, patience: &mut Patience) -> io::Result<()> {
        match (&self.partial, file) {
            (None, _) => send_packet(&self.socket, bytes, file, patience),
            (Some(_), None) => send_frame(&self.socket, bytes, patience),
            (Some(_), Some(_)) => Err(io::Error::new(ErrorKind::Unsupported, "a file cannot travel over TCP")),
        }
    }

    /// After `TimedOut` it can be called again, and goes on where it stopped.
    pub(super) fn receive(&mut self, limit: usize, patience: &mut Patience) -> io::Result<Received> {
        let socket = &self.socket;
        let Some(partial) = &mut self.partial else { return receive_packet(socket, limit, patience) };
        let read =
            |into: &mut [u8]| socket.when_ready(PollFlags::IN, patience, || rustix::io::read(socket, &mut *into));
        Ok((partial.complete(limit, read)?, Ok(None)))
    }
}

/// What has come of the next frame.
#[derive(Default)]
struct Partial {
    bytes: Vec<u8>,
    filled: usize,
}

impl Partial {
    /// Reads no byte beyond the frame, and holds no more than `limit` bytes and the prefix.
    fn complete(&mut self, limit: usize, mut read: impl FnMut(&mut [u8]) -> io::Result<usize>) -> io::Result<Vec<u8>> {
        self.fill(PREFIX, &mut read)?;
        let len = usize::from(u16::from_le_bytes([self.bytes[0], self.bytes[1]]));
        if len > limit {
            return Err(io::Error::new(ErrorKind::InvalidData, format!("a message of {len} bytes exceeds {limit}")));
        }
        self.fill(PREFIX + len, &mut read)?;
        Ok(std::mem::take(self).bytes.split_off(PREFIX))
    }

    fn fill(&mut self, end: usize, read: &mut impl FnMut(&mut [u8]) -> io::Result<usize>) -> io::Result<()> {
        while self.filled < end {
            self.bytes.resize(end, 0);
            match read(&mut self.bytes[self.filled..])? {
                0 => return Err(hung_up()),
                count => self.filled += count,
            }
        }
        Ok(())
    }
}

fn send_frame(socket: &Socket, bytes: &[u8], patience: &mut Patience) -> io::Result<()> {
    let frame = [&u16::try_from(bytes.len()).map_err(io::Error::other)?.to_le_bytes(), bytes].concat();
    let mut rest = &frame[..];
    while !rest.is_empty() {
        let sent = socket.when_ready(PollFlags::OUT, patience, || send(socket, rest, SendFlags::NOSIGNAL));
        // Whatever followed half a frame would be misread.
        rest = &rest[sent.inspect_err(|_| _ = shutdown(socket, Shutdown::Write))?..];
    }
    Ok(())
}

fn send_packet(socket: &Socket, bytes: &[u8], file: Option<BorrowedFd>, patience: &mut Patience) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if file.is_some() {
        control.push(SendAncillaryMessage::ScmRights(file.as_slice()));
    }
    let send = || sendmsg(socket, &[IoSlice::new(bytes)], &mut control, SendFlags::NOSIGNAL);
    socket.when_ready(PollFlags::OUT, patience, send).map(drop)
}

/// The kernel cuts off what exceeds `limit`, and the message then fails to open.
fn receive_packet(socket: &Socket, limit: usize, patience: &mut Patience) -> io::Result<Received> {
    let mut bytes = vec![0; limit];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let receive = || match recvmsg(socket, &mut [IoSliceMut::new(&mut bytes)], &mut control, RecvFlags::CMSG_CLOEXEC) {
        // Said once if the other side has left a message unread, ahead of its own last ones.
        Err(Errno::CONNRESET) => {
            recvmsg(socket, &mut [IoSliceMut::new(&mut bytes)], &mut control, RecvFlags::CMSG_CLOEXEC)
        }
        outcome => outcome,
    };
    let received = socket.when_ready(PollFlags::IN, patience, receive)?;
    if received.bytes == 0 {
        return Err(hung_up());
    }
    bytes.truncate(received.bytes);
    if received.flags.contains(ReturnFlags::CTRUNC) {
        return Ok((bytes, Err(crate::limits::of_descriptors(Errno::MFILE))));
    }
    let file = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    Ok((bytes, Ok(file)))
}

fn hung_up() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, "the other side hung up")
}

/// The first byte says how the stream is cut. Each frame is also taken for the start of a handshake.
#[cfg(any(test, fuzzing))]
pub(crate) fn fuzz(bytes: &[u8]) {
    let Some((&piece, mut stream)) = bytes.split_first() else { return };
    let mut read = |into: &mut [u8]| {
        let len = into.len().min(usize::from(piece) + 1);
        io::Read::read(&mut stream, &mut into[..len])
    };
    while let Ok(frame) = Partial::default().complete(super::channel::HANDSHAKE, &mut read) {
        assert!(frame.len() <= super::channel::HANDSHAKE);
        let mut noise = Address::local([0; 16], [1; 32]).noise().and_then(snow::Builder::build_responder).unwrap();
        assert!(noise.read_message(&frame, &mut []).is_err());
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Reads a frame from a stream that gives as many bytes at a time as `pieces` says, and stalls at a 0.
    fn next_frame(stream: &mut &[u8], pieces: &[usize], limit: usize) -> io::Result<Vec<u8>> {
        let (mut partial, mut pieces) = (Partial::default(), pieces.iter().chain(&[1]).cycle());
        loop {
            let outcome = partial.complete(limit, |into| match into.len().min(*pieces.next().unwrap()) {
                0 => Err(ErrorKind::TimedOut.into()),
                count => io::Read::read(stream, &mut into[..count]),
            });
            assert!(partial.bytes.len() <= PREFIX + limit);
            if !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::TimedOut) {
                return outcome;
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn frames_arrive_whole_however_they_are_cut_and_no_more_is_read(
            frames in vec(vec(any::<u8>(), 0..600), 0..5),
            raw: Vec<u8>,
            pieces in vec(prop_oneof![0..3usize, 0..999usize], 0..9),
        ) {
            let framed = frames.iter().flat_map(|frame| [&(frame.len() as u16).to_le_bytes(), &frame[..]].concat());
            let bytes = Vec::from_iter(framed.chain(raw.clone()));
            let mut stream = &bytes[..];
            for frame in frames {
                prop_assert_eq!(next_frame(&mut stream, &pieces, 600)?, frame);
            }
            prop_assert_eq!(stream, raw);
        }

        #[test]
        fn rubbish_ends_in_an_error_and_stays_within_the_limit(
            bytes in vec(prop_oneof![Just(0u8), any::<u8>()], 0..300),
            pieces in vec(0..99usize, 0..9),
        ) {
            let mut stream = &bytes[..];
            while let Ok(frame) = next_frame(&mut stream, &pieces, 48) {
                prop_assert!(frame.len() <= 48);
            }
        }
    }
}
