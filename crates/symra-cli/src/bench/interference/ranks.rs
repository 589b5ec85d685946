//! What the two ranks tell each other. Rank 0 drives all traffic and owns the clock, and rank 1 does as it is told.

use anyhow::{Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use symra::{InPlace, World};

#[derive(Clone, Copy)]
pub struct Ranks<'a>(pub &'a World);

/// From rank 0 to rank 1.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Take so many transfers of NCCL's flow, as one batch.
    Receive(u64),
    /// Say whether the target of the load with this index holds the bytes of this seed.
    Check(usize, u64),
    /// Nothing: it only shows that a long run is alive.
    Stay,
    /// End with this status.
    End(u8),
}

const ORDER_LEN: usize = 64;

impl Ranks<'_> {
    pub fn is_first(&self) -> bool {
        self.0.my_pe() == 0
    }

    /// Gives both ranks' values.
    pub fn exchange<T: Serialize + DeserializeOwned>(&self, own: &T) -> Result<[T; 2]> {
        let own = serde_json::to_vec(own)?;
        let mut both = vec![0; self.0.reduce_value(symra::Op::Sum, own.len() as u64)? as usize];
        let lens = self.0.all_gather_varying(&own, &mut both)?;
        let (first, second) = both.split_at(lens[0]);
        Ok([serde_json::from_slice(first)?, serde_json::from_slice(second)?])
    }

    /// Makes a failure of either rank one of both, so that each says why.
    pub fn agree<T>(&self, outcome: Result<T>) -> Result<T> {
        let failures = self.exchange(&outcome.as_ref().err().map(|error| format!("{error:#}")));
        let value = outcome?;
        match failures?.into_iter().enumerate().find_map(|(rank, failure)| Some((rank, failure?))) {
            Some((rank, failure)) => bail!("on rank {rank}, {failure}"),
            None => Ok(value),
        }
    }

    pub fn tell(&self, order: Order) -> Result<()> {
        let mut text = format!("{:ORDER_LEN$}", serde_json::to_string(&order)?).into_bytes();
        ensure!(text.len() == ORDER_LEN, "an order is too long");
        Ok(self.0.broadcast(0, InPlace, &mut text)?)
    }

    pub fn listen(&self) -> Result<Order> {
        let mut text = [0u8; ORDER_LEN];
        self.0.broadcast(0, InPlace, &mut text)?;
        Ok(serde_json::from_slice(&text)?)
    }
}
