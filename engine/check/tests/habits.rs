//! Habits from other engines and languages, which `check` and a run answer alike.

use super::{MANIFEST, finds, is_clean};
use crate::step::tests::{scripted, started};

/// `check` finds it, and a run fails with the same cure.
#[track_caller]
fn finds_as_a_run_does(marked: &str, severity: &str, cure: &str) {
    finds(&format!("fn init() {{ {marked}; }}"), severity, cure);
    let script = format!("let items = []; fn init() {{ {}; }}", marked.replace('@', ""));
    for compile in [true, false] {
        let fault = started(&scripted(MANIFEST, &[("main", &script)]), compile).err().unwrap();
        assert!(fault.help.as_ref().is_some_and(|help| help.contains(cure)), "{fault}");
    }
}

#[test]
fn a_habit_from_another_engine_is_told_our_way() {
    for (code, cure) in [
        ("@cls(0)", "set_background"),
        ("@pset(1, 2, 3)", "draw_pixel"),
        ("@spr(1, 2, 3)", "draw_sprite"),
        ("@btn(0)", "pressed"),
        ("@btnp(0)", "triggered"),
        ("@sfx(0)", "play_sound"),
        ("@flr(1.5)", "floor"),
        ("@circfill(1, 2, 3, 4)", "fill_circle"),
        ("@rectfill(1, 2, 3, 4, 5)", "fill_rect"),
        ("this.items.@any(|n| n > 0)", "some"),
        ("@pyxel.cls(0)", "coming-from"),
        ("pressed(@\"click\")", "`mouse_left`"),
        ("pressed(@\"mouse1\")", "`mouse_left`"),
        ("print(\"a\"@..\"b\")", "join strings with `+`"),
        ("print(mouse_x() @in 0..9)", "x >= low"),
    ] {
        finds_as_a_run_does(code, "error", cure);
    }
    for code in ["print(this.items.@length)", "let s = \"a\"; print(s.@length)"] {
        finds_as_a_run_does(code, "warning", ".len()");
    }
    let called = started(&scripted(MANIFEST, &[("main", "fn init() { \"a\".length(); }")]), true);
    assert!(called.err().unwrap().to_string().contains(".len()"));
}

#[test]
fn what_is_sure_to_be_a_float_is_no_index_or_end_of_a_range() {
    for code in [
        "let g = [1]; g[@floor(this.x)]",
        "let g = [1]; g[this.x @/ 8] = 1",
        "let g = [[1]]; g[0][floor(mouse_x() / 8) @+ 1]",
        "let g = [1]; let column = round(this.x / 8); g[@column]",
        "for i in 0@..floor(rand(1, 2)) {}",
    ] {
        finds_as_a_run_does(code, "error", "to_int()");
    }
    for code in [
        "this.items[floor(this.speed)]",
        "this.items[to_int(this.x / 8)]",
        "let i = this.x; i = to_int(i); this.items[i]",
        "let m = #{}; m[\"at \" + this.x]",
        "print(this.x in [1.0, 2.0])",
        "this.items[floor(this.x)] } fn floor(x) { to_int(x)",
    ] {
        is_clean(&format!("fn init() {{ {code} }}"));
    }
}

#[test]
fn what_cannot_do_as_it_says_is_found() {
    for (code, severity, part) in [
        ("fn init() { for i in 19@..0 {} }", "warning", "range(19, -1, -1)"),
        ("fn init() { print(@`a\\nb`); }", "warning", "a backslash and an n"),
        ("fn init() { print(@`${1} and ${2}\\n`); }", "warning", "a backslash and an n"),
        ("fn draw() { draw_text(1, 0, 0, @#{ size: 8 }); }", "error", "color, options)"),
        ("fn init() { this.after(1, @|| 1); }", "error", "name in quotes"),
        ("fn init() { this.every(1, @explode); }", "error", "name in quotes"),
    ] {
        finds(code, severity, part);
    }
    is_clean(r#"fn init() { print(["a\\n", `a${"\n"}${"\\n"}`]); for i in 0..0 {} }"#);
}
