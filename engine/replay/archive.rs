//! Input from before the history. Only a replay will want it again, so it is packed to about a
//! tenth of its size, and a long run stays small.

use crate::world::{Button, Event};

#[derive(Default)]
pub struct Archive {
    /// Four numbers an event: the steps since the last, its kind, and two that depend on the kind.
    bytes: Vec<u8>,
    last_step: u64,
    console_lines: Vec<String>,
}

impl Archive {
    pub fn heap_bytes(&self) -> usize {
        self.bytes.capacity() + self.console_lines.iter().map(String::len).sum::<usize>()
    }

    pub fn push(&mut self, step: u64, event: Event) {
        let [kind, a, b] = match event {
            Event::Down(button) => [0, button.index() as u64, 0],
            Event::Up(button) => [1, button.index() as u64, 0],
            Event::Push(button, percent) => [2, button.index() as u64, percent.into()],
            Event::Mouse(x, y) => [3, fold_sign(x), fold_sign(y)],
            Event::Wheel(notches) => [4, fold_sign(notches), 0],
            Event::Typed(c) => [5, c.into(), 0],
            Event::Pads(count) => [6, count.into(), 0],
            Event::Blur => [7, 0, 0],
            Event::Eval(this, code) => {
                self.console_lines.push(code);
                [8, this, self.console_lines.len() as u64 - 1]
            }
        };
        // Seven bits a byte, lowest first; the top bit says that more follow.
        for mut number in [step - std::mem::replace(&mut self.last_step, step), kind, a, b] {
            while number >= 0x80 {
                self.bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.bytes.push(number as u8);
        }
    }

    pub fn events(&self) -> impl Iterator<Item = (u64, Event)> {
        let join = |bytes: &[u8]| bytes.iter().rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7f));
        let mut numbers = self.bytes.split_inclusive(|&byte| byte < 0x80).map(join);
        let mut step = 0;
        std::iter::from_fn(move || {
            step += numbers.next()?;
            let [kind, a, b] = [numbers.next()?, numbers.next()?, numbers.next()?];
            let event = match kind {
                0 => Event::Down(Button::from_index(a as usize)?),
                1 => Event::Up(Button::from_index(a as usize)?),
                2 => Event::Push(Button::from_index(a as usize)?, b as u8),
                3 => Event::Mouse(unfold_sign(a), unfold_sign(b)),
                4 => Event::Wheel(unfold_sign(a)),
                5 => Event::Typed(char::from_u32(a as u32)?),
                6 => Event::Pads(a as u8),
                7 => Event::Blur,
                _ => Event::Eval(a, self.console_lines[b as usize].clone()),
            };
            Some((step, event))
        })
    }
}

/// 0, -1, 1, -2 become 0, 1, 2, 3, so that a small number is short whatever its sign.
fn fold_sign(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)).cast_unsigned()
}

fn unfold_sign(folded: u64) -> i64 {
    (folded >> 1).cast_signed() ^ -(folded & 1).cast_signed()
}
