//! What only symra's own command, C library, Python module and tests need. **None of it is a promise**: any release
//! may change it. The same holds for the methods of public types that are marked `#[doc(hidden)]`.

mod by_address;
pub mod survey;

pub use crate::collective::Kernel;
pub use crate::interrupt::interruptible;
pub use crate::limits::{of_descriptors, of_tasks};
pub use crate::memory::globals::share_globals;
pub use crate::settings::{Variable, parse_size, parse_switch};
pub use crate::status::{Pe, jobs_of};
