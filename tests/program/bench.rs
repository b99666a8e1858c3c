//! A benchmark means nothing unless it does the same work as its peer.

use serde_json::Value as Json;

use crate::common::{Sandbox, checkout, has};

fn checksums(lines: &str) -> Vec<(String, u64)> {
    let rows = lines.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    rows.map(|row| (row["scene"].as_str().unwrap().into(), row["checksum"].as_u64().unwrap())).collect()
}

#[test]
fn the_three_script_scenes_work_out_what_lua_does() {
    if !has(&["lua5.4"]) {
        return;
    }
    let sandbox = Sandbox::new(&[]);
    sandbox.write("scripts.lua", std::fs::read(checkout().join("tools/bench/scripts.lua")).unwrap());
    let in_lua = checksums(&sandbox.shell("lua5.4 scripts.lua").succeeds().out);
    let ours = sandbox.rhaster("bench state_machine flood_fill array_sort --json --seconds 0").succeeds();
    assert_eq!(checksums(&ours.out), in_lua);
    assert!(in_lua.len() == 3 && in_lua.iter().all(|&(_, checksum)| checksum > 0));
}

#[test]
fn entities_that_wait_count_as_far_as_those_with_timers() {
    let lines = Sandbox::new(&[]).rhaster("bench waiting waking --json --seconds 0").succeeds().out;
    let rows = Vec::from_iter(lines.lines().map(|line| serde_json::from_str::<Json>(line).unwrap()));
    let waited = &rows[0]["checksums"][0];
    assert_eq!(rows[0]["checksums"], serde_json::json!([waited, waited, waited]));
    // 10,000 entities count once as they start, and once in each of steps 1 to 59.
    assert_eq!(rows[1]["checksums"], serde_json::json!([600_000, 600_000, 600_000]));
}
