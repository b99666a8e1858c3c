//! Compares a step's contacts with the last step's, for whoever dispatches them.

use super::{Contact, ContactKey};

#[derive(Default)]
pub struct ContactLists {
    /// By time and then by key: the bits of each contact's time, its index, and whether it is new.
    pub order: Vec<(u64, u32, bool)>,
    /// Those of the last step that are over, by key.
    pub ended: Vec<ContactKey>,
    dropped: Vec<ContactKey>,
    spare: Vec<ContactKey>,
}

impl ContactLists {
    /// Replaces the last step's `keys` with those of `contacts`. Both are in order.
    pub fn compare(&mut self, contacts: &[Contact], keys: &mut Vec<ContactKey>) {
        std::mem::swap(keys, &mut self.spare);
        keys.clear();
        self.order.clear();
        self.ended.clear();
        self.dropped.clear();
        let mut before = self.spare.iter().peekable();
        for (contact, at) in contacts.iter().zip(0..) {
            self.ended.extend(std::iter::from_fn(|| before.next_if(|&key| *key < contact.key)));
            let is_new = before.next_if_eq(&&contact.key).is_none();
            // No time is negative, so its bits sort as it does.
            self.order.push(((contact.time + 0.0).to_bits(), at, is_new));
            keys.push(contact.key);
        }
        self.ended.extend(before);

        // Most go on from the last step, so they are at time 0 and in order already.
        let mut at_start = 0;
        for at in 0..self.order.len() {
            if self.order[at].0 == 0 {
                self.order.swap(at_start, at);
                at_start += 1;
            }
        }
        self.order[at_start..].sort_unstable();
    }

    /// For a contact that is not to be told after all.
    pub fn drop_contact(&mut self, key: ContactKey, is_new: bool) {
        self.dropped.push(key);
        self.ended.extend((!is_new).then_some(key));
    }

    pub fn remove_dropped(&mut self, keys: &mut Vec<ContactKey>) {
        if !self.dropped.is_empty() {
            self.dropped.sort_unstable();
            self.ended.sort_unstable();
            keys.retain(|key| self.dropped.binary_search(key).is_err());
        }
    }
}
