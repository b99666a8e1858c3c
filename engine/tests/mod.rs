//! Tests that reach across the engine, and need its private declarations.

mod fuzz;
mod json_schema;
mod manual;
mod new_names;
