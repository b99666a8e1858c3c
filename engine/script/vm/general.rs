//! Calls, methods, and paths into arrays and maps.

use super::{Running, copy, copy_into, fetch, paths, release};
use crate::fault::Result;
use crate::script::Host;
use crate::script::compile::code::{Frame, Op, Register, is_temporary};
use crate::script::vm::Intrinsic;
use crate::world::Value;

impl Running<'_> {
    /// Does the operation at `at`, and returns the one to do next.
    #[inline(always)]
    pub(super) fn general(&self, host: &mut Host, frame: &mut Frame, at: usize) -> Result<usize> {
        let is_done = match self.code.ops[at] {
            Op::Call { to, first, function } if !self.is_closure_call(at, &frame[usize::from(first)]) => {
                self.call_function(host, frame, [to, first], function)
                    .map_err(|fault| self.blame(at, fault))?;
                true
            }
            Op::Native { to, first, count, native }
                if count == 0 || !self.is_closure_call(at, &frame[usize::from(first)]) =>
            {
                self.call_native(host, frame, [to, first, count], native)
                    .map_err(|fault| self.blame(at, fault))?;
                true
            }
            Op::Read { to } | Op::GetField { to, .. } => self.read(host, frame, at, to).is_some(),
            Op::Write { operator, from } | Op::SetField { operator, from, .. } => {
                self.write(host, frame, at, operator, from).is_some()
            }
            Op::Method { to, intrinsic, arguments } => {
                self.method(host, frame, at, to, intrinsic, arguments).is_some()
            }
            _ => false,
        };
        if is_done { Ok(at + 1) } else { self.fall_back(host, frame, at) }
    }

    #[inline(never)]
    pub(super) fn call_function(
        &self,
        host: &mut Host,
        frame: &mut Frame,
        [to, first]: [Register; 2],
        function: u32,
    ) -> Result<()> {
        self.game.meter.spend(1)?;
        let (function, mut result) = (&self.game.functions[function as usize], Value::Unit);
        let arguments = &mut frame[first.into()..];
        host.enter(
            self.game,
            function,
            Some(&mut result),
            #[inline(always)]
            |registers| {
                for (register, argument) in registers.iter_mut().zip(arguments) {
                    if argument.is_plain() {
                        copy_into(register, argument)
                    } else {
                        register.set(std::mem::take(argument))
                    }
                }
            },
        )?;
        copy_into(&mut frame[usize::from(to)], &result);
        result.set(Value::Unit);
        std::mem::forget(result);
        Ok(())
    }

    #[inline(never)]
    fn call_native(
        &self,
        host: &mut Host,
        frame: &mut Frame,
        [to, first, count]: [u8; 3],
        native: u32,
    ) -> Result<()> {
        let arguments = &mut frame[first.into()..][..count.into()];
        let result = self.code.natives[native as usize].call(host, arguments)?;
        release(arguments);
        frame[usize::from(to)].set(result);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn read(&self, host: &Host, frame: &mut Frame, at: usize, to: Register) -> Option<()> {
        let path = &self.code.sites[at].path;
        let value =
            paths::look(host, frame, &frame[usize::from(path.root)], &path.steps, |value| Some(copy(value)))?;
        frame[usize::from(to)].set(value);
        Some(())
    }

    #[inline(never)]
    fn method(
        &self,
        host: &mut Host,
        frame: &mut Frame,
        at: usize,
        to: Register,
        intrinsic: Intrinsic,
        arguments: [Register; 2],
    ) -> Option<()> {
        let (path, meter) = (&self.code.sites[at].path, &*self.game.meter);
        let [root, first, second] = [path.root, arguments[0], arguments[1]].map(usize::from);
        let result = if intrinsic.changes() {
            let second = if intrinsic.takes_two() { copy(&frame[second]) } else { Value::Unit };
            let arguments = [copy(&frame[first]), second];
            match &mut frame[root] {
                list @ Value::Array(_) if path.steps.is_empty() && path.is_writable => {
                    intrinsic.change(list, &arguments, meter)
                }
                _ => paths::change(host, meter, frame, path, intrinsic, &arguments),
            }
        } else {
            paths::look(host, frame, &frame[root], &path.steps, |receiver| {
                intrinsic.read(receiver, &frame[first], meter)
            })
        }?;
        if is_temporary(path.root) {
            drop(fetch(frame, path.root));
        }
        frame[usize::from(to)].set(result);
        Some(())
    }
}
