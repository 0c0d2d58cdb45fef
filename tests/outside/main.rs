//! The crates, as someone outside the checkout gets them.
