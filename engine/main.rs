use std::alloc::System;
use std::process::ExitCode;

/// It only counts. The engine enforces its limit between a script's operations, where that can be an error.
#[global_allocator]
static MEMORY: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

fn main() -> ExitCode {
    rhaster::Engine::default().count_memory_with(|| MEMORY.allocated(), || MEMORY.total_allocated()).main()
}
