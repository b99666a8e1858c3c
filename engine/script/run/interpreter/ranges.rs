//! Steps through Rhai's own ranges an item at a time, since one may be endless.

use std::cell::RefCell;

use rhai::packages::{BasicIteratorPackage, Package};
use rhai::{Dynamic, Engine, EvalAltResult, GlobalRuntimeState};

use crate::script::standard::to_value;
use crate::world::Value;

thread_local! {
    /// Rhai lends out only the iterators of an imported module.
    static ITERATORS: GlobalRuntimeState = {
        let mut state = Engine::RAW.new_global_runtime_state();
        state.push_import("ranges", BasicIteratorPackage::new().as_shared_module());
        state
    };
}

type Items = dyn Iterator<Item = Result<Dynamic, Box<EvalAltResult>>>;

pub struct RangeCursor(RefCell<Box<Items>>);

impl RangeCursor {
    pub fn over(range: &Dynamic) -> Option<Self> {
        ITERATORS.with(|state| Some(Self(RefCell::new(state.get_iter(range.type_id())?(range.clone())))))
    }

    /// The items are numbers, booleans or characters, so none can fail.
    pub fn advance(&self) -> Option<Value> {
        to_value(&self.0.borrow_mut().next()?.ok()?).ok()
    }
}
