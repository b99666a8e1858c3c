//! Runs the functions of a `create`, `send` or `broadcast` as frames of this machine, so that they nest as
//! deep as calls do, whatever the size of the thread's stack.

use super::{CallKind, Outcome, Running};
use crate::script::code::Register;
use crate::script::run::deliveries::Deliveries;
use crate::script::run::host::Caller;
use crate::value::Value;

/// A call whose functions are being run.
pub struct Sender {
    /// What was running when it was made.
    pub running: Caller,
    deliveries: Deliveries,
    window: Register,
}

impl Running<'_> {
    pub(super) fn deliver(&mut self, deliveries: Deliveries, window: Register, to: Register) -> Outcome {
        self.machine.senders.push(Sender { running: self.host.running, deliveries, window });
        self.deliver_next(to)
    }

    /// After a function of the newest sender's has returned to it.
    pub(super) fn take_answer(&mut self, answer: Value, to: Register) -> Outcome {
        if let Some(sender) = self.machine.senders.last_mut() {
            sender.deliveries.answer(answer);
        }
        self.deliver_next(to)
    }

    fn deliver_next(&mut self, to: Register) -> Outcome {
        let Some(Sender { running, deliveries, window }) = self.machine.senders.last_mut() else {
            unreachable!("every message has a sender")
        };
        let Some((function, id)) = deliveries.next(&self.host.world, self.game) else {
            let result = self.end_deliveries();
            return self.give(to, result.unwrap_or_default());
        };
        let (window, argument) = (*window, deliveries.argument.copied());
        let callee = running.calling(Some(id), self.game.functions[function].script);
        self.enter(function as u32, window, to, CallKind::Message)
            .inspect_err(|_| self.cancel(CallKind::Message))?;
        self.host.running = callee;
        self.register(0).set(Value::Entity(id));
        if self.code.routines[function].parameters > 0 {
            self.register(1).set(argument);
        }
        Ok(())
    }

    /// Gives the result so far.
    pub(super) fn end_deliveries(&mut self) -> Option<Value> {
        let sender = self.machine.senders.pop()?;
        self.host.running = sender.running;
        sender.deliveries.result
    }
}
