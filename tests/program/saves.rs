//! No save is lost, whatever happens to the process or the disk.

use std::path::PathBuf;
use std::time::Duration;

use crate::common::{PROGRAM, Sandbox, files_under, wait_until};

const COUNTER: &str = r#"fn init() { print(load("runs", 0)); save("runs", load("runs", 0) + 1); }"#;
const RUN: &str = "run a.rhai --headless --steps 2 --save-dir saves";

fn saved_once() -> (Sandbox, PathBuf) {
    let sandbox = Sandbox::new(&[("a.rhai", COUNTER)]);
    assert_eq!(sandbox.rhaster(RUN).succeeds().out, "0\n");
    let file = files_under(&sandbox.path("saves")).remove(0);
    (sandbox, file)
}

#[test]
fn a_save_has_a_version_and_lasts_but_a_plain_headless_run_keeps_none() {
    let (sandbox, file) = saved_once();
    assert_eq!(
        sandbox.json(file.to_str().unwrap()),
        serde_json::json!({ "format": 1, "values": { "runs": 1 } })
    );
    assert_eq!(sandbox.rhaster(RUN).succeeds().out, "1\n");
    sandbox.rhaster("run a.rhai --headless --steps 2").succeeds();
    assert!(!sandbox.path(".data").exists());
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_left_alone() {
    let (sandbox, file) = saved_once();
    for number in 1..=2 {
        std::fs::write(&file, format!("{{ broken {number}")).unwrap();
        assert!(sandbox.rhaster(RUN).succeeds().err.contains("set aside"));
    }
    assert_eq!(std::fs::read(file.with_extension("damaged-1")).unwrap(), b"{ broken 1");
    assert_eq!(std::fs::read(file.with_extension("damaged-2")).unwrap(), b"{ broken 2");

    std::fs::write(&file, r#"{ "format": 2 }"#).unwrap();
    assert!(sandbox.rhaster(RUN).succeeds().err.contains("newer"));
    assert_eq!(std::fs::read(&file).unwrap(), br#"{ "format": 2 }"#);
}

#[test]
fn a_disk_that_takes_no_more_gives_one_warning_and_keeps_the_old_save() {
    let (sandbox, _) = saved_once();
    let full = sandbox.shell(&format!("trap '' XFSZ; ulimit -f 0; rhaster {RUN}")).succeeds();
    assert_eq!(full.err.matches("warning").count(), 1, "{}", full.err);
    assert_eq!(sandbox.rhaster(RUN).succeeds().out, "1\n");
    assert!(sandbox.rhaster(&RUN.replace("saves", "a.rhai/saves")).succeeds().err.contains("warning"));
}

#[test]
fn killing_the_game_at_any_moment_leaves_a_whole_save() {
    let script = r#"fn init() { print(load("list", []).len()); }
        fn update(dt) { let list = []; list.pad(5000, step_number()); save("list", list); }"#;
    let sandbox = Sandbox::new(&[("a.rhai", script)]);
    sandbox.rhaster(RUN).succeeds();
    let file = files_under(&sandbox.path("saves")).remove(0);
    for delay in 0..12 {
        let before = std::fs::read(&file).unwrap();
        let mut command = sandbox.command(PROGRAM);
        command.args("run a.rhai --headless --save-dir saves".split(' ')).stdout(std::process::Stdio::null());
        let mut game = command.spawn().unwrap();
        wait_until("a new save", || std::fs::read(&file).unwrap() != before);
        std::thread::sleep(Duration::from_micros(700 * delay));
        game.kill().and_then(|()| game.wait()).unwrap();
        let next = sandbox.rhaster(RUN).succeeds();
        assert_eq!([next.out, next.err], ["5000\n", ""]);
    }
}
