//! The engine's half of a web page. The page leaves JSON in a mailbox, calls, and finds the reply there.
//! Only numbers cross, so the module needs no generated glue.

mod input;
mod player;
mod protocol;

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use self::player::Player;
use self::protocol::Reply;
use crate::fault::{Fault, Result};

thread_local! {
    static MAILBOX: RefCell<Vec<u8>> = RefCell::default();
    static PLAYER: RefCell<Option<Player>> = RefCell::default();
}

/// Replaces what is in the mailbox with the reply, and returns that reply's length.
fn reply(answer: impl FnOnce(&mut Option<Player>, &[u8]) -> Result<Reply>) -> usize {
    MAILBOX.with_borrow_mut(|mailbox| {
        let outcome = PLAYER.with_borrow_mut(|player| answer(player, mailbox));
        let reply = outcome.unwrap_or_else(|fault| Reply::Failed {
            error: fault.to_string(),
            printed: fault.printed.clone(),
        });
        *mailbox = serde_json::to_vec(&reply).unwrap_or_default();
        mailbox.len()
    })
}

/// Sets the mailbox's length, keeping what it holds, and returns its address.
#[wasm_bindgen]
pub fn mailbox(length: usize) -> usize {
    MAILBOX.with_borrow_mut(|mailbox| {
        mailbox.resize(length, 0);
        mailbox.as_mut_ptr().expose_provenance()
    })
}

/// The mailbox holds a game's archive.
#[wasm_bindgen]
pub fn open_game() -> usize {
    reply(|player, archive| Ok(player.insert(Player::open(archive)?).description()))
}

#[wasm_bindgen]
pub fn answer() -> usize {
    reply(|player, request| {
        let player = player.as_mut().ok_or_else(|| Fault::new("no game is open"))?;
        let request = serde_json::from_slice(request);
        player.answer(
            request.map_err(|error| Fault::new(format!("the page's request cannot be read: {error}")))?,
        )
    })
}

/// Returns the address of the frame, as red, green, blue and alpha bytes.
#[wasm_bindgen]
pub fn paint() -> usize {
    PLAYER.with_borrow_mut(|player| {
        player.as_mut().map_or(0, |player| player.paint().as_ptr().expose_provenance())
    })
}

/// Moves the sound on by `played` frames, and returns the address of the `frames` that would follow.
#[wasm_bindgen]
pub fn mix(played: usize, frames: usize) -> usize {
    PLAYER.with_borrow_mut(|player| {
        player.as_mut().map_or(0, |player| player.mix(played, frames).as_ptr().expose_provenance())
    })
}
