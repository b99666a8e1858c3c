//! What `this` is, and that no change is lost. Each script runs in both ways.

use super::printed;
use crate::step::tests::holds;

/// The entity starts with `x` at 1, and `game` with `n = 1` and `items = [7]`.
fn prints(cases: &[(&str, &str)]) {
    for (script, expected) in cases {
        for compile in [true, false] {
            let outcome = printed(script, compile).map_err(|fault| fault.to_string());
            assert_eq!(outcome.as_deref(), Ok(*expected), "compiled: {compile}\n{script}");
        }
    }
}

fn fails(cases: &[(&str, &str)]) {
    for (script, part) in cases {
        for compile in [true, false] {
            let fault = printed(script, compile).expect_err(script).to_string();
            assert!(
                fault.starts_with("scripts/main.rhai:") && fault.contains(part),
                "compiled: {compile}\n{fault}"
            );
        }
    }
}

#[test]
fn a_method_on_a_value_keeps_its_writes() {
    // The second form calls itself, so that it cannot be compiled in line.
    for tail in ["", "if false { this.NAME(); }"] {
        let method =
            |name: &str, body: &str| format!("fn {name}() {{ {body} {} }}", tail.replace("NAME", name));
        let methods =
            [method("nudge", "this.x += 1;"), method("add", "this.push(1);"), method("double", "this *= 2;")]
                .concat();
        for (code, expected) in [
            ("let p = #{ x: 1 }; let q = p; p.nudge(); print([p.x, q.x, this.x]);", "[2, 1, 1.0]"),
            ("let a = []; a.add(); let n = 4; n.double(); print([a, n]);", "[[1], 8]"),
            ("let v = vec2(1, 2); v.nudge(); v.y.double(); print(v);", "vec2(2.0, 4.0)"),
            (
                "this.dots = [#{ x: 1 }]; this.dots[-1].nudge(); game.items.add(); print([this.dots, game.items]);",
                r#"[[#{"x": 2}], [7, 1]]"#,
            ),
            ("this.x.double(); game[\"n\"].double(); print([this.x, game.n]);", "[2.0, 2]"),
            ("let a = []; let f = || a.add(); f.call(); a.add(); push(a, 2); print(a);", "[1, 1, 2]"),
            ("let all = [this]; all[0].nudge(); print(this.x);", "2.0"),
            ("let p = #{ x: 1 }; p.call(nudge); p.call(|by| this.x += by, 10); print(p.x);", "12"),
            ("let p = #{ x: 1, grow: |by| this.x += by }; p.grow(2); print([p.x, this.x]);", "[3, 1.0]"),
        ] {
            prints(&[(&format!("{methods} fn init() {{ {code} }}"), expected)]);
        }
    }
    prints(&[
        (
            "fn name() { this.visible = 5; } fn init() { let p = #{}; p.name(); print([p, this.visible]); }",
            r#"[#{"visible": 5}, true]"#,
        ),
        (
            "fn half() { this.n += 1; throw; } fn init() { game.p = #{ n: 0 }; try { game.p.half(); } catch {} print(game.p.n); }",
            "1",
        ),
        ("fn int.kind() { 1 } fn kind() { 2 } fn init() { print([5.kind(), \"a\".kind()]); }", "[1, 2]"),
        (
            "fn init() { let all = #{ items: [], push: |x| this.items += x * 2, map: |f| f }; all.push(2); print([all.items, all.map(|x| x + 1).call(1)]); }",
            "[[4], 2]",
        ),
    ]);
}

#[test]
fn a_callback_has_the_item_as_this_unless_it_takes_it_as_a_parameter() {
    prints(&[
        ("fn init() { game.items.for_each(|| this += 1); print(game.items); }", "[8]"),
        (
            "fn init() { let a = [#{ x: 5 }]; a.for_each(|i| this.x += 1 + i); print([a[0].x, this.x]); }",
            "[6, 1.0]",
        ),
        ("fn init() { print([0, 1, 2].filter(|u| u > this.x)); }", "[2]"),
        ("fn init() { print(#{ a: 1, b: 2 }.filter(|key| this > 1)); }", r#"#{"b": 2}"#),
        (
            "fn more() { this += 1; } fn init() { let a = [1]; a.for_each(more); let f = || this *= 3; a.for_each(f); print(a); }",
            "[6]",
        ),
        // What the item lacks is the entity's.
        ("let sum = 0; fn init() { [3, 4].for_each(|| this.sum += this); print(this.sum); }", "7"),
        (
            "let sum = 0; fn init() { let f = || this.sum += this.n; [#{ n: 2 }].for_each(f); print(this.sum); }",
            "2",
        ),
        (
            "fn init() { let a = [#{}]; a.for_each(|| this.fresh = 1); print([a, \"fresh\" in this]); }",
            r#"[[#{"fresh": 1}], false]"#,
        ),
        (
            "fn init() { [1].for_each(|| { this.destroy(); step(); }); print([this.alive, this.x]); } fn step() { this.x += 1; }",
            "[false, 2.0]",
        ),
        ("let k = 2; fn init() { [[1, 3]].for_each(|| print(this.filter(|c| c > this.k))); }", "[3]"),
        (
            "fn count() { this.items.for_each(|| this.total += this); } fn init() { let p = #{ items: [1, 2], total: 0 }; p.count(); print(p.total); }",
            "3",
        ),
    ]);
}

#[test]
fn a_helper_has_its_callers_this_and_the_entity_for_what_that_lacks() {
    prints(&[(
        "let score = 0; fn hit() { reward(); } fn reward() { this.x += 1; this.score += 5; }
        fn init() { let p = #{ x: 10 }; p.hit(); print([p.x, this.x, this.score]); }",
        "[11, 1.0, 5]",
    )]);
}

#[test]
fn sorts_take_floats_and_report_errors() {
    prints(&[
        ("fn init() { let a = [30.5, 10.0, 10.25]; a.sort(|a, b| a - b); print(a); }", "[10.0, 10.25, 30.5]"),
        (
            "fn init() { let a = [2, 1.5, 3]; a.sort(); print(a); print(a.order_desc()); }",
            "[1.5, 2, 3] [3, 2, 1.5]",
        ),
        (
            "fn init() { let a = []; for i in 0..99 { a.push(i * 7 % 99); } a.sort(|a, b| a / 10 - b / 10); print(a.extract(0, 4)); }",
            "[0, 7, 6, 5]",
        ),
        (
            "fn init() { let a = []; for i in 0..200 { a.push(i); } let b = a; a.sort(|a, b| rand(-1, 1)); print([a != b, a.order() == b]); }",
            "[true, true]",
        ),
    ]);
    fails(&[
        ("fn init() { [[1], [2]].sort(|a, b| a.y - b.y); }", "no property `y`"),
        ("fn init() { let a = [1, 2]; a.dedup(|a, b| a / 0 == b); }", "division by zero"),
        ("fn init() { let a = [1, 2]; a.sort(|a, b| \"x\"); }", "from the comparison"),
        ("fn init() { let a = [1, 2]; a.sort(|a| a); }", "wrong number of parameters"),
        ("fn init() { let a = [1, \"b\"]; a.sort(); }", "cannot be sorted with"),
        ("fn init() { let a = [#{}, #{}]; a.sort(); }", "give a comparison"),
    ]);
}

#[test]
fn a_change_in_the_middle_of_a_chain_is_kept_everywhere() {
    for code in [
        "this.q.pop().x;",
        "try { this.q.pop().x; } catch {}",
        "[0].map(|i| this.q.pop().x);",
        "let f = || this[\"q\"].shift()?.x; f.call();",
        "this.q.pop().look();",
    ] {
        let script = format!(
            "let q = [#{{ x: 1 }}, #{{ x: 2 }}]; fn look() {{ if find(\"thing\").q.len() != 1 {{ throw; }} }} fn init() {{ {code} print(this.q.len()); }}"
        );
        prints(&[(&script, "1")]);
    }
}

#[test]
fn a_write_while_a_method_has_the_array_is_kept_or_an_error() {
    prints(&[
        (
            "fn init() { print(game.items.filter(|n| { game.items.push(n + 1); true })); print(game.items); }",
            "[7] [7, 8]",
        ),
        (
            "fn init() { game.items.retain(|n| { game.items.push(n + 1); true }); print(game.items); }",
            "[7, 8]",
        ),
        ("fn init() { let a = [1, 2]; a.retain(|n| n + 1 in a); print(a); }", "[1]"),
        (
            "fn hit() { this.cool = 1; game.units[1].hp -= 1; game.units.push(0); }
            fn init() { game.units = [#{ cool: 0 }, #{ hp: 3 }]; game.units[0].hit(); print(game.units); }",
            r#"[#{"cool": 1}, #{"hp": 2}, 0]"#,
        ),
    ]);
    fails(&[
        ("fn init() { game.items.retain(|n| { game.items.push(n); false }); }", "also changed"),
        (
            "fn more() { game.items.push(1); } fn init() { game.items.for_each(|| { this += 1; find(\"thing\").send(\"more\"); }); }",
            "also changed",
        ),
        ("fn init() { let a = [1]; a.for_each(|| { this += 1; a.clear(); }); }", "also changed"),
        ("fn maker() { || this.n += 1 } fn init() { #{ n: 0 }.maker().call(); }", "would be lost"),
        ("fn keep() { this.push(|| 1); } fn init() { game.items.keep(); }", "cannot be kept as state"),
        ("fn init() { game.items.for_each(|| this = 0..2); }", "cannot be kept as state"),
    ]);
}

#[test]
fn what_cannot_be_state_is_refused_by_a_line_that_has_stored_other_things() {
    // The line's caches are warm by the last item.
    let script = |statement: &str| {
        format!(
            "fn keep(item) {{ this[0] = item; if false {{ this.keep(0); }} }}
            fn init() {{
                game.rows = [[0]];
                for item in [[1], [2], #{{ a: 3 }}, #{{ a: || 4 }}] {{ {statement} }}
            }}"
        )
    };
    for statement in [
        "game.n = item;",
        "game.rows[0][0] = item;",
        "game.rows[0].push(item);",
        "game.rows[0].keep(item);",
        "game.rows.for_each(|| this.keep(item));",
        "game.rows.for_each(|| this.push(item));",
    ] {
        fails(&[(&script(statement), "cannot be kept as state")]);
    }
    prints(&[(
        &script(
            "let row = [0]; row.keep(item); row[0] = row; game.n += 1; if game.n == 5 { print(row.len()); }",
        ),
        "1",
    )]);
}

#[test]
fn pointers_and_closures_cross_imports() {
    prints(&[(
        "import \"util\" as util; const TEN = 1; fn add(x) { x + TEN }
        fn init() { print([util::scaler(3).call(2), util::apply(|x| util::add(x, TEN), 2), util::apply(add, 2), util::apply(Fn(\"add\"), 5), add]); }",
        "[16, 3, 3, 6, Fn(add)]",
    )]);
}

#[test]
fn fields_can_be_asked_after_and_arrays_joined() {
    prints(&[
        (
            "let hp = 1; fn init() { print([\"hp\" in this, \"x\" in this, \"mp\" in this, \"n\" in game, \"m\" !in game]); }",
            "[true, true, false, true, true]",
        ),
        (
            "let hp = 1; fn init() { print([this.hp ?? 5, this.mp ?? 5, game.m ?? game.k ?? 6, this.bag?.a ?? 7]); }",
            "[1, 5, 6, 7]",
        ),
        (
            "fn init() { print([1, \"a\", 2.5, [\"b\"]].join(\", \") + [].join(\"-\")); }",
            "1, a, 2.5, [\"b\"]",
        ),
        (
            "fn idle(a) { 1 } fn init() { print([[\"a\", \"idle\"].index_of(\"idle\"), [\"a\"].index_of(\"count\")]); }",
            "[1, -1]",
        ),
    ]);
    fails(&[
        ("fn init() { print(() ?? this.mp); }", "no field named `mp`"),
        ("fn init() { let n = 1; n.set_tag(2); }", "no tags"),
    ]);
}

#[test]
fn compiled_calls_and_messages_nest_without_the_machines_stack() {
    let script = "fn down(n) { if n == 0 { return 0; } 1 + switch n % 4 { 0 => down(n - 1), 1 => this.send(\"down\", n - 1), 2 => [n - 1].map(down)[0], _ => Fn(\"down\").call(n - 1) } }
        fn init() { print(down(1990)); }";
    let relay = r#"fn relay() { game.n += 1; if game.n < 1990 { broadcast("relay"); } }
        fn init() { relay(); print(game.n); }"#;
    let chain = r#"fn init() { if this.x < 1990 { create("thing", this.x + 1, 0); } else { print(count("thing")); } }"#;
    for script in [script, relay, chain] {
        let thread =
            std::thread::Builder::new().stack_size(400 << 10).spawn(|| printed(script, true).unwrap());
        assert_eq!(thread.unwrap().join().unwrap(), "1990", "{script}");
    }
}

#[test]
fn each_function_that_a_message_runs_sees_what_those_before_it_did() {
    let manifest = r#"prototype.thing.behaviours = ["first", "deaf", "second"]
        game = { heard = "" }
        scene.play.entities = [{ prototype = "thing", x = 1 }, { prototype = "thing", x = 2 }, { prototype = "thing", x = 3 }]"#;
    let first = r#"fn init() { if this.x == 9 { this.destroy(); } if this.x == 8 { throw "no"; } }
        fn ask(n) { n + 1 }
        fn ring() {
            game.heard += `a${to_int(this.x)} `;
            if this.x == 1 { this.destroy(); find_all("thing")[0].destroy(); create("thing", 4, 0); }
        }"#;
    let second = r#"fn init() { game.heard = game.heard + if this.x > 3 { "new " } else { "" }; }
        fn ask(n) { n * 10 }
        fn ring() { game.heard += `b${to_int(this.x)} `; }"#;
    let body = r#"assert_eq(find("thing").send("ask", 3), 30);
        assert_eq(broadcast("ring"), ());
        assert_eq(game.heard, "a1 new b1 a3 b3 ");
        game.heard = "";
        assert(!create("thing", 9, 0).alive);
        try { create("thing", 8, 0); game.heard += "lost"; } catch { game.heard += "caught"; }
        assert_eq(game.heard, "caught");
        assert_eq(find("thing").send("ask", 4), 40);"#;
    holds(manifest, &[("first", first), ("deaf", ""), ("second", second)], body);
}

#[test]
fn a_method_on_what_a_call_gave_changes_that() {
    prints(&[(
        r#"fn add(item) { this.push(item); if false { this.add(0); } game.other }
        fn first() { if false { first() } else { game.one } }
        fn init() {
            if this.x != 1 { return; }
            game.one = create("thing", 5, 0); game.one.bag = [];
            game.other = create("thing", 6, 0); game.other.bag = [0];
            first().bag.add("key");
            print([game.one.bag, game.other.bag]);
        }"#,
        r#"[["key"], [0]]"#,
    )]);
}

#[test]
fn a_closure_may_call_the_function_that_makes_it() {
    prints(&[
        (
            "fn f(n) { if n > 0 { let g = || f(n - 1); g.call() + 1 } else { 0 } } fn init() { print(f(3)); }",
            "3",
        ),
        (
            "fn walk(t) { let visit = |c| walk(c); t.map(visit) } fn init() { print(walk([[], [[]]])); }",
            "[[], [[]]]",
        ),
    ]);
}

#[test]
fn a_map_has_its_own_methods_however_they_were_put_in() {
    prints(&[
        (
            r#"fn poke(m) { m.bump(); m.n }
            fn init() { let m = #{ n: 0 }; let k = "bu" + "mp"; m[k] = || this.n += 1; print([poke(m), m.n]); }"#,
            "[1, 0]",
        ),
        (
            r#"fn jump() { "script" }
            fn init() { let m = #{}; for k in ["jump"] { m[k] = || "own"; } print([m.jump(), jump()]); }"#,
            r#"["own", "script"]"#,
        ),
        ("fn init() { let m = #{ go: |by| by + 1 }; print(m.go(2)); }", "3"),
        (
            "fn int.go() { this + 1 } fn new() { 2 } fn init() { print([1.go(), 0..new(), 1.new()]); }",
            "[2, 0..2, 2]",
        ),
    ]);
}

#[test]
fn telling_whether_a_method_changed_its_value_counts_as_work() {
    let script = "fn init() { let a = [0]; let b = [0]; for i in 0..60 { a = [a, a]; b = [b, b]; }
        let f = || a; let g = || this = b; a.call(g); }";
    let fault = printed(script, true).expect_err("it compares 2^60 items").to_string();
    assert!(fault.starts_with("scripts/main.rhai:2") && fault.contains("limit"), "{fault}");
}

/// The allowance of work counts every item that is copied, so a copy for each call would exceed it.
#[test]
fn nothing_copies_a_large_container_to_call_something() {
    for code in [
        "[1].filter(|i| this.big[i] == 0);",
        "let f = |i| this.big[i]; f.call(1); this.big[0] = 1;",
        "this.big.change(i);",
        "big.change(i); peek(big); big[1] = 2;",
        "big = changed(big);",
        "let row = this.big; let n = row[0]; this.big[0] = n + 1;",
        "this.nest[0].change(i);",
        "this.nest.for_each(|| this[0] += 1);",
        "try { big[-900000]; } catch {} big[0] = 1;",
        "if i in this.nest { } this.nest[0].push(1);",
        "table.set(`${i}`, 1); table.remove(`${i - 30000}`);",
    ] {
        let script = format!(
            "fn change(i) {{ this[0] = i; if i < 0 {{ this.change(0); }} }}
            fn peek(a) {{ if a[0] < 0 {{ peek(a) }} }}
            fn changed(a) {{ a[0] += 1; if a[0] < 0 {{ changed(a) }} else {{ a }} }}
            fn init() {{ let big = []; big.pad(100000, 0); this.big = big; this.nest = [big]; let table = #{{}};
                for i in 0..50000 {{ {code} }} print([big.len(), table.len() <= 30000]); }}"
        );
        assert_eq!(
            printed(&script, true).map_err(|fault| fault.to_string()).as_deref(),
            Ok("[100000, true]"),
            "{code}"
        );
    }
}
