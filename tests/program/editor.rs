//! The language server, with Neovim as its client.

use crate::common::{Sandbox, has};

#[test]
fn neovim_set_up_as_the_manual_says_gets_diagnostics_completion_hover_and_definitions() {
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
    ] {
        let line = run.out.lines().find(|line| line.starts_with(start)).unwrap_or("");
        assert!(parts.iter().all(|part| line.contains(part)), "{start}: {run:#?}");
    }
}
