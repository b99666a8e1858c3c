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
        assert_eq!(files_under(&sandbox.path("saves")), std::slice::from_ref(&file));
    }
}

#[test]
fn leftovers_are_cleared_even_by_a_run_that_saves_nothing() {
    let sandbox = Sandbox::new(&[
        ("a.rhai", ""),
        ("saves/.writing-aB3dEf", "{"),
        ("saves/.saving", "{"),
        ("saves/notes", ""),
    ]);
    sandbox.rhaster(RUN).succeeds();
    assert_eq!(files_under(&sandbox.path("saves")), [sandbox.path("saves/notes")]);
}

#[test]
fn runs_that_save_at_once_lose_none_of_each_others_names() {
    // Each name is written only once, so one that is wiped stays lost.
    let script = r#"fn init() { game.own = rand(0.0, 1.0); }
        fn update(dt) { save(`${game.own} ${step_number()}`, 1); for work in 0..20000 { game.work = work; } }"#;
    let sandbox = Sandbox::new(&[("a.rhai", script)]);
    let run = "rhaster run a.rhai --headless --steps 100 --save-dir saves --seed $seed";
    assert_eq!(sandbox.shell(&format!("for seed in 1 2 3 4; do {run} & done; wait")).err, "");
    let file = files_under(&sandbox.path("saves")).remove(0);
    assert_eq!(sandbox.json(file.to_str().unwrap())["values"].as_object().unwrap().len(), 400);
}

#[test]
fn an_id_keeps_games_of_one_name_apart_and_finds_what_was_saved_without_it() {
    let sandbox = Sandbox::new(&[("game/scripts/count.rhai", COUNTER)]);
    let runs_with = |keys: &str| {
        sandbox
            .write("game/game.toml", format!("{keys}\nscene.play.entities = [{{ behaviours = ['count'] }}]"));
        sandbox.rhaster(&RUN.replace("a.rhai", "game")).succeeds().out.trim().to_owned()
    };
    let keys = [
        "",
        "id = 'one'",
        "id = 'one'\ntitle = 'Renamed'",
        "id = 'two'",
        "id = 'three'\nformer_title = ''",
        "id = 'four'\ntitle = 'Renamed'\nformer_title = 'game'",
        "id = 'game'\nformer_title = ''",
        "",
    ];
    assert_eq!(keys.map(runs_with), ["0", "1", "2", "1", "0", "1", "0", "1"]);
}

#[test]
fn each_new_game_has_saves_of_its_own_and_export_advises_a_game_that_has_not() {
    let sandbox = Sandbox::new(&[(
        "old/game/game.toml",
        "# Old\r\nscene.play.entities = [{ behaviours = ['score'] }]",
    )]);
    sandbox.shell("rhaster new a/game && rhaster new b/game && rhaster new c/game --from a/game").succeeds();
    sandbox.write("old/game/scripts/score.rhai", COUNTER);
    sandbox.rhaster("new d/game --from old/game").succeeds();
    let awkward = "\u{feff}title = '''\rTwo\rlines'''\rid = 'x' # mine\rscene.play.entities = [{ behaviours = ['score'] }]";
    sandbox.write("wide/game/game.toml", Vec::from_iter(awkward.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.rhaster("new e/game --from wide/game").succeeds();
    for folder in ["old", "wide", "a", "b", "c", "d", "e"] {
        sandbox.write(&format!("{folder}/game/scripts/score.rhai"), COUNTER);
        let run = || sandbox.rhaster(&RUN.replace("a.rhai", &format!("{folder}/game"))).succeeds().out;
        assert_eq!([run(), run()], ["0\n", "1\n"], "{folder}");
    }
    assert_eq!(sandbox.rhaster("export d/game -o new-game").succeeds().err, "");
    assert!(sandbox.rhaster("export old/game -o old-game").succeeds().err.contains("id = \"yourname.game\""));
}
