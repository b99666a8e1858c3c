//! The language server, with Neovim as its client and on its own.

use serde_json::{Value as Json, json};

use crate::common::{Run, Sandbox, has};

#[test]
fn neovim_set_up_as_the_manual_says_gets_every_kind_of_answer() {
    if !has(&["nvim"]) {
        return;
    }
    let set_up =
        include_str!("../../docs/editors.md").split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new(&[("init.lua", set_up), ("editor.lua", include_str!("editor.lua"))]);
    sandbox.rhaster("new game").succeeds();
    let run = sandbox
        .shell("HOME=$PWD nvim --headless -n -i NONE -u init.lua -c 'luafile editor.lua' -c 'qa!'")
        .succeeds();
    for (start, parts) in [
        ("diagnostic 1 5", &["`scroe`", "did you mean `score`?"][..]),
        ("completes create(", &["with meteor ship shot"]),
        ("completes play_sound(", &[" shoot.wav"]),
        ("completes game.", &["with score"]),
        ("completes this.", &[" spin", " vx", " move_toward"]),
        ("completes pla|", &[" play_music"]),
        ("hover", &["rand_int(low, high)", "both ends are included"]),
        ("definition", &["[prototype.meteor]"]),
        ("signature", &["create(prototype, x, y, settings?) at y"]),
        ("references", &["game.toml", "ship.rhai", "shot.rhai"]),
        ("symbols", &["late_update"]),
        ("renamed", &["points = 0", "game.points += 10;"]),
        ("notes 0 13", &["`h` means nothing"]),
    ] {
        let line = run.out.lines().find(|line| line.starts_with(start)).unwrap_or("");
        assert!(parts.iter().all(|part| line.contains(part)), "{start}: {run:#?}");
    }
}

/// nvim-dap is in no package, so a table stands in for it, and this does what it would with what the lines put there.
#[test]
fn the_manuals_lines_for_nvim_dap_name_an_adapter_that_launches() {
    if !has(&["nvim"]) {
        return;
    }
    let lines =
        include_str!("../../docs/editors.md").split("```lua\n").nth(2).unwrap().split("```").next().unwrap();
    let init = format!("package.loaded.dap = {{ adapters = {{}}, configurations = {{}} }}\n{lines}");
    let ask = r#"local dap = require("dap")
        local launch = dap.configurations[vim.bo.filetype][1]
        io.stdout:write(vim.fn.json_encode({ launch, dap.adapters[launch.type] }))"#;
    let sandbox = Sandbox::new(&[("init.lua", &init), ("ask.lua", ask)]);
    sandbox.rhaster("new .").succeeds();
    let run = sandbox.shell(
        "HOME=$PWD nvim --headless -n -i NONE -u init.lua scripts/ship.rhai -c 'luafile ask.lua' -c 'qa!'",
    );
    let set_up: Json =
        run.succeeds().out.replace("${workspaceFolder}", sandbox.path("").to_str().unwrap()).parse().unwrap();
    sandbox.write(
        "messages",
        framed(json!({ "seq": 1, "command": set_up[0]["request"], "arguments": set_up[0] })),
    );
    let [program, argument] =
        [&set_up[1]["command"], &set_up[1]["args"][0]].map(|word| word.as_str().unwrap());
    assert!(
        sandbox
            .shell(&format!("{program} {argument} < messages"))
            .succeeds()
            .out
            .contains(r#""success":true"#)
    );
}

fn framed(mut message: Json) -> String {
    message["jsonrpc"] = "2.0".into();
    let text = message.to_string();
    format!("Content-Length: {}\r\n\r\n{text}", text.len())
}

/// Sends a hundred edits at once, the last with a mistake, then a hover and `ending`.
fn after_a_burst_of_edits(ending: &[Json]) -> Run {
    let sandbox = Sandbox::new(&[("my game.rhai", "")]);
    let document = json!({ "uri": format!("file://{}", sandbox.path("my game.rhai").display()) });
    let edit = |text: String| json!({ "method": "textDocument/didChange", "params": { "textDocument": document, "contentChanges": [{ "text": text }] } });
    let mut messages = vec![
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "initialized", "params": {} }),
    ];
    messages.extend((0..99).map(|count| edit(format!("fn init() {{ rand({count}, 100); }}"))));
    messages.push(edit("fn init() { rand(); radn(); }".into()));
    let at_rand = json!({ "textDocument": document, "position": { "line": 0, "character": 13 } });
    messages.push(json!({ "id": 2, "method": "textDocument/hover", "params": at_rand }));
    messages.extend_from_slice(ending);
    sandbox.write("messages", String::from_iter(messages.into_iter().map(framed)));
    sandbox.shell("rhaster lsp < messages")
}

#[test]
fn a_burst_of_edits_is_checked_as_its_last_and_not_edit_by_edit() {
    let ending = [json!({ "id": 3, "method": "shutdown" }), json!({ "method": "exit" })];
    let replies = after_a_burst_of_edits(&ending).succeeds().out;
    // A busy machine may leave a gap or two in the burst.
    assert!((1..10).contains(&replies.matches("publishDiagnostics").count()), "{replies}");
    assert!(replies.contains("no function named `radn`") && replies.contains(r#""contents""#), "{replies}");
}

#[test]
fn exit_without_shutdown_has_status_1_as_the_protocol_asks() {
    after_a_burst_of_edits(&[json!({ "method": "exit" })]).fails_with(&["`exit` without `shutdown`"]);
}

#[test]
fn a_test_of_one_script_is_checked_as_part_of_that_game() {
    let test = "fn test_it() { step(game.laps); step(game.lapz); }";
    let sandbox =
        Sandbox::new(&[("race.rhai", "fn init() { game.laps = 3; }"), ("tests/race/rules.rhai", test)]);
    let uri = format!("file://{}", sandbox.path("tests/race/rules.rhai").display());
    let document = json!({ "uri": uri, "languageId": "rhai", "version": 1, "text": test });
    let messages = [
        json!({ "id": 1, "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "initialized", "params": {} }),
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        json!({ "id": 2, "method": "textDocument/documentSymbol", "params": { "textDocument": { "uri": uri } } }),
        json!({ "id": 3, "method": "shutdown" }),
        json!({ "method": "exit" }),
    ];
    sandbox.write("messages", String::from_iter(messages.map(framed)));
    let replies = sandbox.shell("rhaster lsp < messages").succeeds().out;
    assert!(replies.contains("did you mean `laps`?"), "{replies}");
}
