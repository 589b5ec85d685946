//! Brings the survivors' books into line, before their first allocation or free.
//!
//! A call that a death cut short may have ended on some PEs only. What each still holds is certain, so the books are made
//! anew from that.

use std::collections::BTreeMap;

use super::{Backing, Block, Books, DISCARD_FROM, Heap, tally};
use crate::collective::Collective;
use crate::error::Result;
use crate::memory::Ranges;

impl<B: Backing> Heap<B> {
    #[cold]
    pub(super) fn recount(&self, collective: &mut Collective, books: &mut Books<B>) -> Result<()> {
        self.take_dropped(books);
        // No transfer from here may still use what was dropped.
        self.job.deliver_all().and(self.job.quiet_all())?;
        let held = books.live.iter().filter(|(_, block)| !block.is_dropped_here);
        let held = tally(collective, held.map(|(&start, block)| (start, block.len)).collect())?;
        let (mut live, members) = (BTreeMap::new(), collective.group.pes.len());
        for ((start, len), pes) in held {
            let is_dropped_here = books.live.get(&start).is_none_or(|own| own.is_dropped_here);
            live.entry(start).or_insert(Block { len, dropped_by: members, is_dropped_here }).dropped_by -= pes;
        }
        let len = collective.fold(Ok(books.len), usize::min)?;
        if len < books.len {
            // No block lies in a region that some PE lacks.
            books.regions.pop();
            books.backing.settle(len..books.len, false);
        }
        let freed = books.live.iter().filter(|(start, block)| block.len >= DISCARD_FROM && !live.contains_key(*start));
        freed.for_each(|(&start, block)| books.backing.discard(start..start + block.len));

        let (mut free, mut end) = (Ranges::default(), 0);
        for (start, len) in live.iter().map(|(&start, block)| (start, block.len)).chain([(len, 0)]) {
            (end < start).then(|| free.give_back(end..start));
            end = start + len;
        }
        (books.len, books.free, books.live, books.era) = (len, free, live, collective.group.rounds.era);
        Ok(())
    }
}
