//! Readies the values that are known before a game runs: literals, and what a top level has worked out.

use std::rc::Rc;

use rhai::{Dynamic, Expr, FnPtr};

use crate::assets::Table;
use crate::limits;
use crate::script::analysis::{Program, Summaries, pointed_at};
use crate::script::standard::to_value;
use crate::value::{Dict, Layout, Pointer, RECORD_KEYS, Text, Value};

#[derive(Default)]
pub struct Constants {
    layouts: Table<Vec<Text>, Rc<Layout>>,
    /// The closures that constants hold, which need routines.
    pub closures: Vec<usize>,
}

impl Constants {
    /// One for each set of keys, which must be sorted, so that all maps like this hit the same caches.
    pub fn layout(&mut self, keys: Vec<Text>) -> Rc<Layout> {
        if keys.is_empty() {
            return Layout::empty();
        }
        self.layouts.entry(keys).or_insert_with_key(|keys| Layout::new(keys.iter().cloned())).clone()
    }

    fn map(&mut self, keys: Vec<Text>, values: Vec<Value>) -> Value {
        if keys.len() > RECORD_KEYS {
            return Value::map(keys.into_iter().zip(values));
        }
        let mut dict = Dict::laid_out(&self.layout(keys));
        Dict::unshared(&mut dict).values_mut().extend(values);
        Value::Map(dict)
    }

    /// The value of a literal, whose parts may be anything that `known` has a value for.
    pub fn literal(
        &mut self,
        expr: &Expr,
        known: &mut dyn FnMut(&mut Self, &Expr) -> Option<Value>,
    ) -> Option<Value> {
        Some(match expr {
            Expr::Unit(_) => Value::Unit,
            Expr::BoolConstant(flag, _) => (*flag).into(),
            Expr::IntegerConstant(number, _) => (*number).into(),
            Expr::FloatConstant(number, _) => (**number).into(),
            Expr::CharConstant(c, _) => (*c).into(),
            Expr::StringConstant(text, _) => text.as_str().into(),
            Expr::Array(items, _) => {
                Value::array(items.iter().map(|item| self.literal(item, known)).collect::<Option<Vec<_>>>()?)
            }
            Expr::Map(parts, _) => {
                let entry = |(key, value): &(rhai::Ident, Expr)| {
                    Some((key.name.as_str().into(), self.literal(value, known)?))
                };
                let dict: Dict = parts.0.iter().map(entry).collect::<Option<_>>()?;
                self.map(dict.keys().cloned().collect(), dict.values().cloned().collect())
            }
            _ => return known(self, expr),
        })
    }

    /// Gives a constant our own function pointers in place of Rhai's. `None` if a closure in it keeps
    /// state of its own, which only Rhai can go on keeping.
    pub fn link(
        &mut self,
        value: &Value,
        program: &Program,
        summaries: &Summaries,
        depth: usize,
    ) -> Option<Value> {
        let mut link = |value: &Value| self.link(value, program, summaries, depth + 1);
        Some(match value {
            _ if depth > limits::NESTING => return None,
            Value::Array(list) => Value::array(list.0.iter().map(link).collect::<Option<Vec<_>>>()?),
            Value::Map(dict) => {
                let values = dict.values().map(link).collect::<Option<_>>()?;
                self.map(dict.keys().cloned().collect(), values)
            }
            Value::Foreign(own)
                if let Some(pointer) = own.downcast_ref::<Dynamic>()?.read_lock::<FnPtr>() =>
            {
                let bound: Vec<Value> =
                    pointer.iter_curry().map(|value| link(&to_value(value).ok()?)).collect::<Option<_>>()?;
                let (name, function) = pointed_at(pointer.fn_name());
                if let Some(closure) = function.filter(|&function| program.functions[function].is_closure()) {
                    let captures =
                        program.functions[closure].parameters.iter().filter(|name| *name != "this");
                    if captures
                        .take(bound.len().saturating_sub(2))
                        .any(|name| summaries.of(closure).changed.contains(name))
                    {
                        return None;
                    }
                    self.closures.push(closure);
                }
                Value::Function(Rc::new(Pointer {
                    name: name.into(),
                    routine: function.map(|index| index as u32),
                    bound,
                }))
            }
            _ => value.clone(),
        })
    }
}
