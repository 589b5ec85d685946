//! A meeting place as a person writes it.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use crate::error::{Error, Result};

/// `tcp://HOST:PORT`: PE 0's host, and a port that is free there.
///
/// The host is a name, an IPv4 address, or an IPv6 address in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeetingUrl {
    pub(super) host: String,
    pub(super) port: u16,
}

impl FromStr for MeetingUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (scheme, rest) = text.trim().split_once("://")?;
            let (host, port) = rest.trim_end_matches('/').rsplit_once(':')?;
            let port = port.parse().ok().filter(|&port| port != 0 && scheme.eq_ignore_ascii_case("tcp"))?;
            Some(Self { host: read_host(host)?.into(), port })
        };
        read().ok_or_else(|| {
            Error::Argument(format!(
                "{text:?} is not tcp://HOST:PORT, such as tcp://node1:7000 or tcp://[fd00::1]:7000"
            ))
        })
    }
}

fn read_host(text: &str) -> Option<&str> {
    let is_name =
        |text: &&str| !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    // What follows `%` names the interface of a link-local address.
    let is_ipv6 = |text: &&str| text.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok());
    match text.strip_prefix('[') {
        Some(rest) => rest.strip_suffix(']').filter(is_ipv6),
        None => Some(text).filter(is_name),
    }
}

impl fmt::Display for MeetingUrl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "tcp://[{host}]:{port}") } else { write!(f, "tcp://{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_both_kinds_of_ip_are_read() {
        for text in ["tcp://node-1.lab:7000", "tcp://10.0.0.1:1", "tcp://[fd00::1]:65535", "tcp://[fe80::1%eth0]:7"] {
            assert_eq!(text.parse::<MeetingUrl>().unwrap().to_string(), text);
        }
        assert_eq!(" TCP://a:7/\n".parse::<MeetingUrl>().unwrap().to_string(), "tcp://a:7");
        for text in
            ["a:7", "udp://a:7", "tcp://a", "tcp://:7", "tcp://a:0", "tcp://a:65536", "tcp://::1:7", "tcp://[a]:7"]
        {
            assert!(text.parse::<MeetingUrl>().is_err(), "{text}");
        }
    }
}
