//! Changes that reach only a copy, and results that are nothing.

use super::{MANIFEST, findings, finds, is_clean};

#[test]
fn the_librarys_scripts_raise_no_alarm_of_a_copy_or_a_result() {
    let library = crate::platform::BUNDLED.iter().filter_map(|(path, _)| path.strip_prefix("scripts/"));
    let names = Vec::from_iter(library.filter_map(|file| file.strip_suffix(".rhai")));
    assert!(names.len() > 5);
    let found = findings(&format!("{MANIFEST}\nprototype.all.behaviours = {names:?}"), "").join("\n");
    assert!(!found.contains("copy") && !found.contains("in place"), "{found}");
}

#[test]
fn a_write_to_the_copy_of_a_plain_value_is_a_warning() {
    for caller in [
        "nudge(#{ x: 1 });",
        "nudge(vec2(1, 2));",
        "let p = #{ x: 1 }; nudge(p);",
        "this.items.push(#{ x: 1 }); nudge(this.items[0]);",
        "this.items = [vec2(1, 2)]; for p in this.items { nudge(p); }",
        "game.home = vec2(1, 2) * 2; nudge(game.home);",
        "nudge(make()); } fn make() { #{ x: 1 }",
        "relay(#{ x: 1 }); } fn relay(q) { nudge(q);",
    ] {
        finds(
            &format!("fn nudge(p) {{ @p.x += 1; }} fn init() {{ {caller} }}"),
            "warning",
            "copy of the argument",
        );
    }
    for code in [
        "fn f(p) { print(p); @p.x += p.y; if p.x > 9 { p.x = 0; } } fn init() { f(vec2(1, 2)); }",
        "fn f(all) { for i in 0..all.len() { @all[i].x += 1; } } fn init() { f([#{ x: 1 }]); }",
        "fn f(p) { @p.list.push(1); } fn init() { f(#{ list: [] }); }",
        "fn f(all) { @all.retain(|n| n > 0); } fn init() { f(this.items); }",
        "fn f(text) { @text.trim(); }",
        "fn f(n) { @n += 1; }",
        "fn init() { let f = |p| { @p.x = 1; }; f.call(#{ x: 0 }); }",
        "fn init() { [#{ x: 1 }].map(|p| { @p.x += 1; }); }",
        "fn init() { this.items = [#{ x: 1 }]; let p = this.items[0]; @p.x += 1; }",
        "fn init() { let all = [vec2(1, 2)]; for p in all { @p.x += 1; } }",
    ] {
        finds(code, "warning", "so this change is lost");
    }
    finds("fn init() { this.items.for_each(|p| @p.x += 1); }", "warning", "the item as `this`");
}

#[test]
fn a_write_through_what_may_be_an_entity_is_no_warning() {
    for caller in [
        "",
        "nudge(this);",
        "nudge(find(\"ship\")); nudge(#{ x: 1 });",
        "nudge(#{ x: 1 }); for e in find_all(\"ship\") { nudge(e); }",
        "nudge(#{ x: 1 }); nudge(raycast(0, 0, 1, 1).entity);",
        "nudge(#{ x: 1 }); this.send(\"nudge\", this);",
        "nudge(#{ x: 1 }); nudge(game);",
        "this.speed = create(\"ship\", 0, 0); nudge(this.speed);",
        "this.items = [#{ x: 1 }]; this.items += this; nudge(this.items[1]);",
        "let m = #{ boss: 0 }; m[\"boss\"] = this; nudge(m.boss);",
        "nudge(#{ x: 1 }); find_all(\"ship\").map(nudge);",
    ] {
        is_clean(&format!("fn nudge(p) {{ p.x += 1; }} fn init() {{ {caller} }}"));
    }
    is_clean("fn f(p) { p.x += 1; p.owner.x = p.x; } fn init() { f(#{ x: 1, owner: this }); }");
    is_clean("fn f(all) { all[0].x = 1; } fn init() { f([this]); }");
    is_clean("fn f(e, key) { e[key] = 1; } fn init() { f(this, \"speed\"); }");
}

#[test]
fn a_write_to_a_copy_that_is_then_used_is_no_warning() {
    for body in [
        "p.x += 1; p",
        "p.x += 1; return p.x;",
        "p.x += 1; this.items.push(p); 0",
        "p.x += 1; print(`${p.x}`);",
        "for i in 0..3 { print(p.x); p.x += 1; }",
        "let n = 0; while p.x < 9 { n += 1; p.x += 1; } n",
        "let show = || print(p.x); p.x += 1; show.call();",
        "print(p.x); p = #{ x: 2 };",
        "p.remove(\"x\")",
    ] {
        is_clean(&format!("fn f(p) {{ {body} }} fn init() {{ print(f(#{{ x: 1 }})); }}"));
    }
}

#[test]
fn using_the_nothing_that_a_method_gives_is_a_warning() {
    for code in [
        "let t = s.@trim();",
        "s = s.@replace(\"a\", \"b\");",
        "let t = @trim(s);",
        "print(s.@make_upper());",
        "s.@trim().len();",
        "print(`${s.@crop(1)}`);",
        "print(s.@remove(\"a\"));",
        "return this.items.@sort();",
        "for n in this.items.@reverse() {}",
        "let t = if true { s.@pad(3, ' ') } else { s };",
        "let t = [this.items.@push(1)];",
        "if this.items.@truncate(1) == [] {}",
        "print(tidy()); } fn tidy() { let s = \" \"; s.@trim()",
        "print(this.items.map(|n| this.items.@clear()));",
    ] {
        finds(&format!("fn init() {{ let s = \" a \"; {code} }}"), "warning", "in place, and gives ()");
    }
    is_clean(
        "fn init() { let s = \" \"; s.trim(); if true { s.trim() } else { s.clear() } print(s); add() } fn add() { this.items.push(1) }",
    );
    is_clean(
        "fn init() { print(this.items.pop() + this.items.remove(0)); switch 1 { 1 => this.items.sort() } }",
    );
    is_clean("fn init() { let out = []; this.items.for_each(|| out.push(this)); print(out); }");
    is_clean("fn trim() { 1 } fn init() { print(\"a\".trim()); }");
    is_clean("fn init() { let m = #{ clear: || 1 }; print(m.clear()); }");
    is_clean("fn take() { if true { return 1; } this.items.push(1); } fn init() { print(take()); }");
}
