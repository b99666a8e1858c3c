//! Input from before the history. Only a replay will want it again, so it is packed to about a
//! tenth of its size, and a long run stays small.

use crate::world::Event;

#[derive(Default)]
pub struct Archive {
    /// Each event, after the number of steps since the last.
    bytes: Vec<u8>,
    last_step: u64,
}

impl Archive {
    pub fn heap_bytes(&self) -> usize {
        self.bytes.capacity()
    }

    pub fn push(&mut self, step: u64, event: Event) {
        let packed = postcard::to_extend(&(step - self.last_step, event), std::mem::take(&mut self.bytes));
        self.bytes = packed.expect("an event is plain data, and a vector has room");
        self.last_step = step;
    }

    pub fn events(&self) -> impl Iterator<Item = (u64, Event)> {
        let mut unread = &self.bytes[..];
        let mut step = 0;
        std::iter::from_fn(move || {
            let ((gap, event), rest) = postcard::take_from_bytes::<(u64, Event)>(unread).ok()?;
            unread = rest;
            step += gap;
            Some((step, event))
        })
    }
}
