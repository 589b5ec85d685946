//! The library's own small values, across hosts. Each takes one round, and fails on all members if one brings an error.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Across;
use super::medium::Medium;
use super::parcel::{Parcel, well_formed};
use super::tree::Level;
use crate::buffer::Raw;
use crate::collective::rounds::{pack, unpack};
use crate::collective::{Op, Reducer};
use crate::error::{Doing, Result};

/// The inner error is a member's, and names it.
pub(super) fn read<T: DeserializeOwned>(parcel: &Parcel) -> Result<Result<T>> {
    postcard::from_bytes(parcel.body()).doing("read another host's value")
}

fn joined<T>(mut left: Vec<T>, right: Vec<T>) -> Vec<T> {
    left.extend(right);
    left
}

impl<M: Medium> Across<'_, M> {
    pub(in crate::collective) async fn all(&mut self, holds: bool) -> Result<bool> {
        let mut byte = [holds.into()];
        let place = Raw::of_mut(&mut byte);
        self.all_reduce(place, place, Reducer::of::<u8>(Op::And).expect("it applies to integers")).await?;
        Ok(byte == [1])
    }

    pub(in crate::collective) async fn fold<T: Serialize + DeserializeOwned>(
        &mut self,
        own: Result<T>,
        merge: impl Fn(T, T) -> T,
    ) -> Result<T> {
        let near = self.values_near(&own).await;
        let host = near.map(|near| near.map(|values| values.into_iter().reduce(&merge).expect("this one's, at least")));
        own.and(self.fold_hosts(host, merge).await?)
    }

    pub(in crate::collective) async fn share<T: Serialize + DeserializeOwned>(
        &mut self,
        own: Result<T>,
    ) -> Result<Vec<T>> {
        let near = self.values_near(&own).await;
        let all = own.and(self.fold_hosts(near, joined).await?)?;
        well_formed(all.len() == self.members())?;
        let mut all = Vec::from_iter(self.roster.by_host.members.iter().zip(all));
        all.sort_by_key(|(member, _)| **member);
        Ok(all.into_iter().map(|(_, value)| value).collect())
    }

    pub(in crate::collective) async fn share_near<T: Serialize + DeserializeOwned>(
        &mut self,
        own: Result<T>,
    ) -> Result<Vec<T>> {
        let near = self.values_near(&own).await;
        let host = near.as_ref().map(|near| near.as_ref().map(drop).map_err(Clone::clone)).map_err(Clone::clone);
        own.and(self.fold_hosts(host, |(), ()| ()).await?).and(near?)
    }

    async fn values_near<T: Serialize + DeserializeOwned>(&mut self, own: &Result<T>) -> Result<Result<Vec<T>>> {
        let own = pack(own)?;
        if self.is_alone() {
            return Ok(unpack(self.pes[self.me], &own).map(|value| vec![value]));
        }
        self.medium.publish(&own, true).await?;
        let value = |(near, &member): (usize, &usize)| unpack(self.pes[member], self.medium.published(near));
        Ok(self.near().iter().enumerate().map(value).collect())
    }

    async fn fold_hosts<T: Serialize + DeserializeOwned>(
        &mut self,
        host: Result<Result<T>>,
        merge: impl Fn(T, T) -> T,
    ) -> Result<Result<T>> {
        let write = |parcel: &mut Parcel, value: Result<T>| pack(&value).map(|bytes| parcel.set(Raw::of(&bytes)));
        let met = host.and_then(|host| write(&mut self.parcels.own, host));
        let merge = |_: &Level, left: &mut Parcel, right: &Parcel| {
            let (first, second) = (read(left)?, read(right)?);
            write(left, first.and_then(|first| Ok(merge(first, second?))))
        };
        self.round(met, merge).await?;
        read(&self.parcels.own)
    }
}
