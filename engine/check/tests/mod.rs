mod copies;
mod habits;
mod hints;

use super::{Cursor, candidates, check, warnings};
use crate::script::{Game, Settings};
use crate::step::tests::{every_bundled_game, project, scripted};

const MANIFEST: &str = r#"game.score = 0
input.fire = ["space"]
sprite."ship.png".animations.fly.frames = [0]
prototype.ship = { sprite = "ship.png", behaviours = ["main"] }
scene.play.entities = [{ prototype = "ship" }]"#;

fn findings(manifest: &str, script: &str) -> Vec<String> {
    let loaded = Game::load(&scripted(manifest, &[("main", script)]), &Settings::default(), None);
    loaded.map_or_else(|fault| vec![fault], |game| check(&game)).iter().map(ToString::to_string).collect()
}

/// The finding stands at the `@`, which is taken out.
#[track_caller]
fn finds(marked: &str, severity: &str, part: &str) {
    let script = format!("let speed = 1; let items = []; fn explode() {{}}\n{}", marked.replace('@', ""));
    let start = format!("scripts/main.rhai:2:{}: {severity}", marked.find('@').unwrap() + 1);
    let found = findings(MANIFEST, &script);
    assert!(
        found.len() == 1 && found[0].starts_with(&start) && found[0].contains(part),
        "{marked}\n{}",
        found.join("\n")
    );
}

#[track_caller]
fn is_clean(script: &str) {
    let found = findings(MANIFEST, &format!("let speed = 1; let items = [];\n{script}"));
    assert!(found.is_empty(), "{script}\n{}", found.join("\n"));
}

#[test]
fn a_canvas_with_a_computed_name_excuses_any_canvas_but_no_missing_file() {
    let making = r#"fn init() { make_canvas("page" + game.score, 8, 8); "#;
    let using = r#"draw_to("page1"); draw_to("page.png"); get_pixel("page2", 0, 0); }"#;
    assert_eq!(findings(MANIFEST, &format!("{making}{using}")), [""; 0]);
    finds(&format!(r#"{making}get_pixel(@"shpi.png", 0, 0); }}"#), "error", "ship.png");
}

#[test]
fn a_misspelt_name_is_an_error_with_the_nearest_right_one() {
    for (code, meant) in [
        ("@creat(\"ship\", 0, 0)", "create"),
        ("let count = 1; @cuont", "count"),
        ("this.@sped", "speed"),
        ("game.@scroe += 1", "score"),
        ("pressed(@\"lfet\")", "left"),
        ("triggered(@\"fier\")", "fire"),
        ("create(@\"shp\", 0, 0)", "ship"),
        ("find(@\"shpi\")", "ship"),
        ("change_scene(@\"paly\")", "play"),
        ("this.animation = @\"fyl\"", "fly"),
        ("this.after(1, @\"explod\")", "explode"),
        ("broadcast(@\"exploed\")", "explode"),
        ("play_sound(@\"shot.wav\")", "shoot.wav"),
        ("this.sprite = @\"meteor\"", "meteor.png"),
        ("this.color = @\"yelow\"", "yellow"),
        ("this.tween(#{ x: 1 }, 1, #{ done: @\"explod\" })", "explode"),
        ("create(\"ship\", 0, 0, #{ color: @\"yelow\" })", "yellow"),
        ("play_sound(\"coin.wav\", #{ @volum: 1 })", "volume"),
    ] {
        finds(&format!("fn update(dt) {{ {code}; }}"), "error", &format!("did you mean `{meant}`?"));
    }
    finds("fn @updaet(dt) {}", "error", "did you mean `update`?");
    finds("fn @on_colision(other) {}", "error", "did you mean `on_collision`?");
}

#[test]
fn what_is_sure_to_go_wrong_is_an_error() {
    for (code, part) in [
        (
            "fn init() { @create(\"ship\"); }",
            "write create(prototype, x, y) or create(prototype, x, y, settings)",
        ),
        ("fn init() { @explode(1); }", "wrong number of arguments"),
        ("fn init() { @speed += 1; }", "write `this.speed`"),
        ("fn init() { let a = 1 @let b = 2; }", "needs a `;`"),
        ("fn init() { @find(\"ship\").x = 1; }", "keep the result in a variable first"),
        ("fn init() { for x in 0@..this.x {} }", "to_int()"),
        ("fn init() { @fill_rect(0, 0, 1, 1, \"red\"); }", "only while drawing"),
        ("fn draw() { this.@x = 1; }", "cannot change the world"),
        ("fn init() { print(@“hi”); }", "curly quotes"),
        ("fn draw() { this.@speed += 1; }", "cannot change the world"),
        ("fn init() { make_canvas(\"light\", 8, 8); draw_to(@\"lihgt\"); }", "did you mean `light`"),
        ("fn init() { make_canvas(\"light\", 8, 8); get_pixel(@\"lihgt\", 0, 0); }", "did you mean `light`"),
        ("fn draw() { set_blend(@\"ad\"); }", "did you mean `add`"),
        ("fn draw() { set_recolor([[1, @\"rde\"]]); }", "not a colour"),
        ("fn init() { camera.tween(#{ zoom: 2, @zom: 2 }, 1); }", "did you mean `zoom`"),
        ("fn init() { change_scene(\"play\", #{ transition: @\"fdae\" }); }", "no transition named"),
        ("fn draw() { draw_pixel(0, 0, @16); }", "its colours are 0 to 15"),
        ("fn init() { if true @and false {} }", "write `&&`"),
        ("fn init() { let a = @.5; }", "0.5"),
        ("fn init() { @fn other() {} }", "`}` is missing"),
        ("fn init() { let a = 1@\n\n// note\nlet b = 2; }", "needs a `;`"),
        ("fn init() { this.x = @atan2(1, 2); }", "atan(y, x)"),
        ("fn init() { if @paused {} }", "write `paused()`"),
    ] {
        finds(code, "error", part);
    }
}

#[test]
fn the_traps_of_rhai_are_warnings() {
    for (code, part) in [
        ("fn init() { this.x = 1 @/ 2; }", "write 1.0 / 2"),
        ("fn init() { this.x = @sin(this.angle); }", "radians"),
        ("fn init() { let list = this.items; @list.push(1); }", "is a copy of `this.items`"),
        ("fn init() { @push(this.items, 1); }", "write `this.items.push(item)`"),
        (
            "fn init() { this.items.push(#{ x: 1 }); for p in this.items { @p.x += 1; print(p.x); } }",
            "an item of `this.items`",
        ),
        ("fn wipe(grid) { @grid[0] = 0; }", "a copy of the argument"),
        ("fn init() { this.x = this.speed / 90 @* 300; }", "multiply first"),
        ("fn init() { this.@scale = 2; }", "`scale_x` and `scale_y`"),
        ("fn init() { this.@text = \"${1}\"; }", "backticks"),
        ("fn on_destroy() { this.@after(1, \"explode\"); }", "never run"),
        ("fn init() { @set_paused(true); }", "run_when_paused"),
        ("fn init() { @triggered(\"escape\"); }", "quit_keys"),
        ("fn @find(tag) {}", "hides the engine's own"),
        ("fn @on_collision(other) {}", "nothing can hit this"),
        ("fn init() { this.@sped = 2; }", "did you mean `speed`?"),
        ("fn init() { create(\"ship\", 0, 0, #{ @xv: 3 }); }", "did you mean `vx`?"),
        ("fn init() { this.@every(1, \"ring\"); } fn ring(n) { print(n); }", "given no `n`"),
        ("fn init() { save(\"best\", @load(\"bset\", 0)); }", "did you mean `best`?"),
        ("fn on_hurt() { this.send(\"on_hurt\"); } fn @on_hrut() {}", "did you mean `on_hurt`?"),
        ("fn bounce(hit) { this.vy = hit.@normal.y; }", "`normal_x`"),
    ] {
        finds(code, "warning", part);
    }
}

#[test]
fn a_mistake_in_game_toml_names_its_line_and_the_nearest_name() {
    for (right, wrong, line, meant) in [
        ("[\"space\"]", "[\"spaec\"]", 2, "space"),
        ("sprite = ", "spirte = ", 4, "sprite"),
        ("= \"ship.png\"", "= \"shp.png\"", 4, "ship.png"),
        ("[\"main\"]", "[\"mian\"]", 4, "main"),
        ("[\"main\"]", "[\"main\"], collider = \"box\", hits = [\"shp\"]", 4, "ship"),
        ("prototype = \"ship\"", "prototype = \"sihp\"", 5, "ship"),
    ] {
        let found = findings(&MANIFEST.replace(right, wrong), "").join("\n");
        assert!(
            found.starts_with(&format!("game.toml:{line}:"))
                && found.contains(&format!("did you mean `{meant}`?")),
            "{found}"
        );
    }
}

#[test]
fn a_mistake_in_an_assets_table_names_its_key_and_the_cure() {
    for (table, expected) in [
        ("[sprite.a]\nrows = ''", "game.toml:7:8: error: `rows`: the picture has no pixels"),
        ("[sprite.a]\nrows = 'x'\npalette = ['red']", "game.toml:8:11: error: `palette`: expected a table"),
        ("[map.a]\nrows = '.'", "help: add `sprite`. The sheet of tiles."),
        ("[sprite.hero]\n[prototype.b]\nsprite = 'her'", "did you mean `hero`?"),
    ] {
        let found = findings(&format!("{MANIFEST}\n{table}"), "").join("\n");
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn a_palette_with_no_rows_is_passed_over_as_the_first_release_did() {
    assert_eq!(findings(&format!("sprite.'ship.png'.palette = ['red']\n{MANIFEST}"), ""), [""; 0]);
}

#[test]
fn an_editor_is_told_what_a_key_takes_and_its_default() {
    let doc = |path: &str, text: &str, name: &str| {
        let cursor = Cursor::find(text, text.len(), path.ends_with("toml"));
        candidates(None, path, text, &cursor).into_iter().find(|found| found.name == name).unwrap().doc
    };
    assert!(doc("game.toml", "dead", "dead_zone").ends_with("Takes 0 to 0.9. By default `0.2`."));
    assert!(doc("game.toml", "[sound.a]\npre", "preset").contains(r#"`"laser"`"#));
    assert!(doc("a.rhai", "fn init() { this.al", "alpha").ends_with("At first `1.0`."));
    assert!(doc("a.rhai", "fn init() { this.al", "alive").ends_with("Read-only."));
}

#[test]
fn what_only_looks_like_a_trap_raises_no_alarm() {
    let script = "let items = []; let cell = 9;
        fn init() { for e in this.items { e.x += 1; } this.x = this.cell / 8 * 8; }
        fn wiped(grid) { grid[0] = 0; grid }
        fn grow(by) { this.cell += by ?? 1; this.after(1, \"grow\"); }
        fn keep() { save(\"best1\", load(\"best1\", 0) + load(\"best2\", 0)); }";
    assert_eq!(findings(MANIFEST, script), [""; 0]);
    let walls = "prototype.wall.solid = true\nscene.play.entities = [{ prototype = 'wall', collider = 'box', behaviours = ['main'] }]";
    assert_eq!(findings(walls, ""), [""; 0]);
}

#[test]
fn settings_that_do_nothing_are_warnings() {
    for (right, wrong, part) in [
        ("[\"main\"]", "[]", "nothing uses this script"),
        ("game.score = 0", "game.score = '0'", "in quotes"),
        (
            "[\"main\"] }",
            "[\"main\"] }\nprototype.shot = { collider = 'box', hits = ['ship'] }",
            "nothing tagged `ship`",
        ),
        ("game.score = 0", "game.quit_keys = []", "only a field"),
        (
            "behaviours",
            "collider = 'box', response = 'stop', hits = ['ship'], behaviours",
            "nothing in `hits` is solid",
        ),
    ] {
        let found = findings(&MANIFEST.replace(right, wrong), "fn init() { game.score += 1; }").join("\n");
        assert!(found.contains("warning") && found.contains(part), "{found}");
    }
}

#[test]
fn the_bundled_games_raise_no_alarm() {
    for game in every_bundled_game(true) {
        assert_eq!(check(&game), []);
    }
}

#[test]
fn every_finding_of_a_call_is_reported() {
    for (code, parts) in [
        (
            "fn draw() { draw_sprite(\"shp.png\", 0, 0, #{ angel: 1, colr: 2 }); }",
            &["`shp.png`", "`angel`", "`colr`"][..],
        ),
        ("fn init() { draw_text(\"${1}\", 0, 0, \"rde\"); }", &["while drawing", "backticks", "`rde`"]),
        (
            "fn init() { create(\"shp\", 0, 0, #{ xv: 1, hits: [\"p\", \"q\"] }); }",
            &["`shp`", "`xv`", "`p`", "`q`"],
        ),
        ("fn init() { this.sequence([[1, \"a\"], [1, \"b\"]]); }", &["`a`", "`b`"]),
        ("fn on_destroy() { this.after(1, \"f\"); } fn f(n) { print(n); }", &["given no `n`", "never run"]),
        ("fn draw() { this.color = \"rde\"; }", &["cannot change", "`rde`"]),
    ] {
        let found = findings(MANIFEST, code);
        let is_right =
            found.len() == parts.len() && found.iter().zip(parts).all(|(found, part)| found.contains(part));
        assert!(is_right, "{}", found.join("\n"));
    }
}

#[test]
fn a_field_that_is_tested_or_has_a_fallback_may_be_missing() {
    is_clean("fn init() { print([this.armour ?? 0, game.level ?? game.stage ?? 1, this.kit.sped ?? 0]); }");
    is_clean(
        "fn init() { if \"armour\" in this { this.armour += 1; } if \"level\" !in game { return; } print(game.level); }",
    );
    finds("fn init() { print(this.armour ?? this.@sped); }", "error", "`speed`");
    finds("fn init() { print(this.items[this.@sped] ?? 0); }", "error", "`speed`");
}

#[test]
fn where_this_may_be_a_plain_value_its_keys_raise_no_alarm() {
    let body = "{ this.width = this.knob; this.sped = 1; this.color = 3; for i in 0..this.x {} }";
    for code in [
        "fn f() BODY fn draw() { let p = #{}; p.f(); }",
        "fn f() BODY fn g() { f(); } fn h() { this.g(); } fn draw() { this.items[0].h(); }",
        "fn f() BODY fn draw() { load(\"p\", 0).f(); }",
        "fn f() BODY fn draw() { this.items.for_each(f); }",
        "fn f() BODY fn draw() { let p = #{ act: Fn(\"f\") }; p.act(); }",
        "fn draw() { let p = #{ act: || BODY }; p.act(); [p][0].act(); }",
        "fn draw() { let f = || BODY; let p = #{}; p.call(f); }",
        "fn draw() { this.items.for_each(|| BODY); }",
        "fn draw() { this.items.for_each(|index| BODY); }",
        "fn draw() { this.items.reduce(|sum| BODY); }",
        "fn draw() { let m = #{ a: #{} }; m.filter(|key| BODY); }",
        "fn f() { [1].map(|n| BODY); } fn draw() { vec2(1, 2).f(); }",
    ] {
        is_clean(&code.replace("BODY", body));
    }
}

#[test]
fn where_this_is_the_entity_its_fields_are_checked() {
    for code in [
        "fn f() { this.@sped } fn init() { f(); this.f(); }",
        "fn f() { this.@sped } fn init() { find(\"ship\").f(); for e in find_all(\"ship\") { e.f(); } }",
        "fn init() { this.items.filter(|u| u.x > this.@sped); }",
        "fn init() { this.items.sort(|a, b| this.@sped); }",
        "fn init() { let f = || this.@sped; f.call(); }",
        "fn init() { this.items.for_each(|| this.x += 1); this.@sped }",
        "fn update(dt) { this.@sped } fn init() { let p = #{}; p.update(1); }",
    ] {
        finds(code, "error", "did you mean `speed`?");
    }
    finds("fn draw() { this.items.for_each(|| game.@score += 1); }", "error", "cannot change the world");
}

#[test]
fn the_name_of_a_maps_object_is_no_key() {
    is_clean("fn init() { print(this.objects(\"patrol\")); }");
}

#[test]
fn a_tag_that_a_script_gives_is_known() {
    for giving in [
        r#"create("ship", 0, 0, #{ tags: ["boss"] })"#,
        r#"create_with("main", #{ tags: ["boss"] })"#,
        r#"this.tags = ["boss"]"#,
        r#"this.tags.push("boss")"#,
    ] {
        is_clean(&format!(r#"fn init() {{ {giving}; find("boss"); }}"#));
        finds(&format!(r#"fn init() {{ {giving}; find(@"bos"); }}"#), "error", "did you mean `boss`?");
    }
    for giving in
        [r#"let given = #{ tags: ["boss"] }; create("ship", 0, 0, given)"#, r#"this.tags += "boss""#]
    {
        finds(&format!(r#"fn init() {{ {giving}; find(@"boss"); }}"#), "warning", "no tag named");
    }
}

#[test]
fn an_animation_of_an_atlas_that_only_a_script_names_is_known() {
    let atlas = r#"{ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } },
        "animations": { "back": ["a"] }, "meta": { "image": "dot.png" } }"#;
    let (_, picture) = crate::platform::BUNDLED.iter().find(|(path, _)| *path == "assets/ship.png").unwrap();
    let found = |code: &str| {
        let script = format!("fn init() {{ {code}; }}");
        let files = [
            ("game.toml", MANIFEST.as_bytes()),
            ("scripts/main.rhai", script.as_bytes()),
            ("assets/cards.json", atlas.as_bytes()),
            ("assets/dot.png", *picture),
        ];
        check(&Game::load(&project(&files), &Settings::default(), None).unwrap())
    };
    for code in [
        r#"this.sprite = "cards.json"; this.animation = "back""#,
        r#"this.sprite = choose(["cards.json"]); this.play_animation("back")"#,
        r#"create("ship", 0, 0, #{ sprite: "cards.json", animation: "back" })"#,
    ] {
        assert_eq!(found(code), []);
        assert_eq!(found(&code.replace("back", "bakc"))[0].help.as_deref(), Some("did you mean `back`?"));
    }
}

#[test]
fn a_run_does_not_warn_of_what_only_the_tests_use() {
    let files = [
        ("game.toml", "scene.play.entities = [{ behaviours = ['main'], fields = { lives = 3 } }]"),
        ("scripts/main.rhai", "fn init() { print(1 / 2); }"),
        ("scripts/bot.rhai", "fn lives(e) { e.lives }"),
        ("tests/it.rhai", "import \"bot\" as bot; fn test_it() { print(1 / 4); }"),
    ];
    let messages = |files: &[(&str, &str)]| {
        let game = Game::load(&project(files), &Settings::default(), None).unwrap();
        Vec::from_iter(warnings(&game).iter().map(|warning| warning.message.clone()))
    };
    assert_eq!(messages(&files), ["1 / 2 is 0, as integers divide to an integer"]);
    assert_eq!(messages(&files[..3]).len(), 3);
}
