//! In each case, every occurrence that must be found is marked by hand with a `§` before it.

use super::{Index, call_at, definitions};
use crate::script::{Game, Settings};
use crate::step::tests::{every_bundled_game, project};

const MANIFEST: &str = "scene.play.entities = [{ behaviours = ['main'] }]";

fn index(files: &[(&str, &str)]) -> Index {
    let mut plain = vec![("game.toml", MANIFEST.to_owned())];
    plain.retain(|_| files.iter().all(|(path, _)| *path != "game.toml"));
    plain.extend(files.iter().map(|(path, text)| (*path, text.replace('§', ""))));
    let project = project(&plain);
    Index::new(&project, Game::load(&project, &Settings::default(), None).ok().as_deref())
}

fn marks(index: &Index, files: &[(&str, &str)]) -> Vec<(usize, usize)> {
    let mut marks = Vec::new();
    for (path, text) in files.iter().filter(|(_, text)| text.contains('§')) {
        let file = index.files.iter().position(|file| &*file.id.path == *path).unwrap();
        marks.extend(
            text.match_indices('§')
                .enumerate()
                .map(|(earlier, (at, _))| (file, at - earlier * '§'.len_utf8())),
        );
    }
    marks.sort_unstable();
    marks
}

#[track_caller]
fn are_one_thing(files: &[(&str, &str)]) {
    let index = index(files);
    let marks = marks(&index, files);
    for &(file, offset) in &marks {
        let found = index.references(index.at(file, offset).unwrap());
        assert_eq!(
            Vec::from_iter(found.iter().map(|found| (found.file, found.range.start))),
            marks,
            "{files:?}"
        );
    }
}

#[test]
fn a_local_is_told_from_those_that_hide_it_and_from_comments_and_strings() {
    for script in [
        "fn f(§n) { let m = §n; { let n = §n + 1; n } for n in 0..§n { n } §n } fn g(n) { n }",
        "fn f() { let §n = 1; [1].map(|n| n + 1).len() + §n | §n || [2].some(|| §n > 0) }",
        "fn f() { let §n = 1; /* n /* n */ n */ `n ${§n + #{ n: §n }.n} n` + \"n \\\" n\" + 'n' + #\"n\"#; // n\n §n }",
        "fn f(n) { for (item, §n) in [n] { §n } try { n } catch (n) { n } }",
        "fn f(n) { for §n in 0..if n { n } else if n { n } else { switch n { _ => n } } { §n } n }",
        "fn f(n) { for §n in switch n { _ => [n] } { if §n { §n } } }",
        "fn f() { let §n = 1; let n = §n; n }",
        "const §N = 1; fn f() { §N + global::§N } fn g(N) { N }",
    ] {
        are_one_thing(&[("scripts/main.rhai", script)]);
    }
}

#[test]
fn a_function_is_found_through_imports_and_in_other_scripts_only_if_it_is_sent() {
    are_one_thing(&[
        ("scripts/main.rhai", "import \"lib/util\" as u; fn init() { u::§add(1); add(); } fn add() {}"),
        ("scripts/lib/util.rhai", "fn §add(n) { n.§add(); Fn(\"§add\"); [].map(§add); } fn §add() {}"),
    ]);
    are_one_thing(&[
        (
            "scripts/main.rhai",
            r#"fn §hurt() { this.send("§hurt", "hurt"); this.after(1, "§hurt"); play_sound("hurt"); }"#,
        ),
        (
            "scripts/foe.rhai",
            r#"fn §hurt(n) { this.tween(#{}, 1, #{ done: "§hurt" }); this.sequence([[1, "§hurt", "hurt"]]); }"#,
        ),
        ("tests/it.rhai", r#"fn test_it() { broadcast("§hurt"); }"#),
    ]);
}

#[test]
fn fields_are_found_in_game_toml_too_and_those_of_game_are_apart() {
    let manifest = "game = { hp = 1, hero = { §hp = 2 } }\n[prototype.hp]\nfields = { \"§hp\" = 3 }\n[scene.play]\nentities = []";
    let script = r#"let §hp = 1; let most = §hp; fn f(e) { let hp = this.§hp + e?.§hp + game.hp + game.hero.§hp + e["§hp"]; "§hp" in e; #{ §hp: hp } }"#;
    are_one_thing(&[("game.toml", manifest), ("scripts/main.rhai", script)]);
    let script = r#"fn f() { game.§score += this.score; "§score" in game; create("score") }"#;
    are_one_thing(&[("game.toml", "[game]\n§score = 0"), ("scripts/main.rhai", script)]);
    are_one_thing(&[
        ("game.toml", "[prototype.§bat]\n[prototype.big]\nextends = '§bat'"),
        ("scripts/main.rhai", r#"fn f() { create("§bat") }"#),
    ]);
}

#[test]
fn a_rename_that_would_change_the_game_is_refused() {
    let refusal = |files: &[(&str, &str)], new: &str| {
        let index = index(files);
        let (file, offset) = marks(&index, files)[0];
        index
            .rename(index.at(file, offset).unwrap(), new)
            .map_or_else(|fault| fault.message.clone(), |all| all.len().to_string())
    };
    for (script, new, expected) in [
        ("fn f(§a) { let b = 1; a + b } fn g(c) { c }", "c", "2"),
        ("fn f(§a) { let b = 1; a + b }", "b", "already means"),
        ("const K = 1; fn f(§a) { a + K }", "K", "already means"),
        ("fn §roll() { rand() }", "rand", "already means"),
        ("fn f(§a) { a }", "while", "cannot be a name"),
        ("fn §update(dt) {}", "tick", "is a hook"),
        ("fn §tick(dt) {}", "update", "is a hook"),
        ("let §hp = 1;", "alpha", "is a property"),
        ("let §hp = 1; let mp = 2;", "mp", "already means"),
        ("const KEYS = #{ §l: 1 }; fn f(c) { KEYS[c] }", "west", "never read by that name"),
        ("let state = \"jump\"; fn §jump() { this.send(this.state) }", "leap", "may come to name"),
        ("fn §jump() { this.animation = \"jump\"; pressed(\"jump\") }", "leap", "1"),
        ("fn §gain_life() {} fn f(gift) { this.send(`gain_${gift}`) }", "heal", "may come to name"),
        ("fn §left_hit() {} fn f(side) { this.send(`${side}_hit`) }", "ouch", "may come to name"),
        ("let §slot1 = 0; fn f(n) { this[\"slot\" + n] }", "first", "may come to name"),
        ("fn §on_red_key() {} fn f(a, b) { this.send(a + \"_red_\" + b) }", "open", "may come to name"),
        ("fn §lose_life() {} fn f(gift) { this.send(`gain_${gift}`) }", "hurt", "1"),
        ("fn §hit() {} fn f() { this.send(`hit`) }", "hurt", "2"),
        ("let §lives = 3; fn f(n) { print(`${n}s`) }", "left", "1"),
        ("fn §flash() { this.flash(\"white\", 0.1); } fn f() { flash(); this.flash() }", "blink", "3"),
        ("fn §clamp(f) { clamp(1, 2, 3) } fn f() { clamp(|a, b| [a, b]) }", "limit", "2"),
        ("fn §start() {} fn f() { let b = #{ start: || 1 }; b.start() }", "go", "a map's closure"),
        ("let bag = #{ §sword: 1 }; fn f() { this.bag.sword; this.bag.keys() }", "blade", "may list it"),
        ("const M = #{ heal: 2 }; fn §heal() {} fn f() { this.send(M.keys()[0]) }", "mend", "may list it"),
        ("let §ammo = 1; fn z() { print(`hi); }\nfn f() { this.ammo }", "shots", "mend main.rhai first"),
        ("const P = \"do_\"; fn §do_idle() {} fn f(s) { this.send(P + s) }", "rest", "may come to name"),
        ("fn f() { §rand() }", "dice", "not defined"),
        ("let §volume = 1; fn f() { this.volume }", "loudness", "2"),
        ("let §volume = 1; fn f() { play_sound(\"a\", #{ volume: 1 }) }", "loudness", "engine's own maps"),
    ] {
        let found = refusal(&[("scripts/main.rhai", script)], new);
        assert!(found.contains(expected), "{script}: {found}");
    }
    let kills = (
        "scripts/main.rhai",
        "let kills = #{ §slime: 0 }; fn f(e) { this.kills[e.prototype] + this.kills.slime }",
    );
    assert!(refusal(&[kills, ("game.toml", "[prototype.slime]")], "ooze").contains("looked up by this name"));
    assert!(
        refusal(&[("game.toml", "[[game.§waves]]\n[[game.waves]]")], "rounds").contains("several headers")
    );
    for data in [("assets/moves.csv", "hop,5"), ("assets/moves.json", "[\"hop\"]")] {
        assert!(refusal(&[("scripts/main.rhai", "fn §hop() {}"), data], "skip").contains(data.0));
    }
    let with_library =
        ("game.toml", "scene.play.entities = [{ behaviours = ['platformer'], fields = { §gravity = 1 } }]");
    assert!(refusal(&[with_library], "pull").contains("library's platformer.rhai"));
    assert!(
        refusal(&[("scripts/main.rhai", "let §hp = 1;"), ("assets/foes.json", "{\"hp\": 1}")], "life")
            .contains("assets/foes.json")
    );
}

#[test]
fn renaming_all_that_can_be_in_a_bundled_game_leaves_its_tests_passing() {
    for game in every_bundled_game(true) {
        let index = Index::new(&game.project, Some(&game));
        let own = Vec::from_iter(
            index
                .occurrences
                .iter()
                .filter(|name| !name.name.starts_with("test_") && index.renamable(name).is_ok()),
        );
        assert!(own.len() > 20, "{}", game.title());
        let folders = &game.catalogue.assets.folders;
        let paths = folders.names_under(crate::assets::Root::Game, "", 4);
        let files = Vec::from_iter(paths.iter().map(|path| {
            let Some(file) = index.files.iter().position(|file| file.id == folders.game_file(path).unwrap())
            else {
                return (
                    path.as_str(),
                    folders.read(&folders.game_file(path).unwrap(), usize::MAX).unwrap().to_vec(),
                );
            };
            let mut text = index.files[file].text.clone();
            own.iter()
                .rev()
                .filter(|name| name.file == file)
                .for_each(|name| text.insert_str(name.range.end, "_2"));
            (path.as_str(), text.into_bytes())
        }));
        let suite = crate::testing::Suite::load(&project(&files), &Settings::default())
            .unwrap_or_else(|fault| panic!("{fault}"));
        for (name, case) in &suite.cases {
            if let crate::testing::Case::Function(function) = case {
                suite
                    .run_function(*function, false)
                    .outcome
                    .unwrap_or_else(|fault| panic!("{} {name}: {fault}", game.title()));
            }
        }
    }
}

#[test]
fn the_outline_has_the_top_level_even_of_text_that_is_half_typed() {
    let text = "const A = 1;\nlet b = [2];\nfn c(x) { let d = 3; foo(\nprivate fn int.e() { }";
    let found = definitions(text, false).map(|found| (found.name, &text[found.extent.unwrap()]));
    assert_eq!(
        Vec::from_iter(found),
        [
            ("A".into(), "const A = 1;"),
            ("b".into(), "let b = [2];"),
            ("c".into(), "fn c"),
            ("e".into(), "fn int.e() { }")
        ]
    );
}

#[test]
fn the_call_at_the_cursor_is_the_innermost_that_is_open() {
    let at = |text: &'static str| call_at(text, text.len()).map(|(name, commas)| (&text[name], commas));
    assert_eq!(at("this.tween(#{ x: min(1, 2), y: 3 }, \"(,\", "), Some(("tween", 2)));
    assert_eq!(at("draw_text(`${rand_int(1, "), Some(("rand_int", 1)));
    assert_eq!(at("f(1, [2, (3"), Some(("f", 1)));
    assert_eq!([at("f(|| { "), at("fn f(a, "), at("if (a"), at("f(1)")], [None; 4]);
}

#[test]
fn no_start_of_a_script_is_too_broken_to_read() {
    let text = "import \"é\" as u; fn f(a) { for (x, i) in `é${|y| #{ \"k\": 'é' }}` { try { u::g(#\"é\"#) } catch (e) { /* é */ } } }";
    for (at, _) in text.char_indices() {
        assert!(definitions(&text[..at], false).count() <= 1 && definitions(&text[at..], false).count() <= 1);
        assert_eq!(definitions(&text[..at], true).count(), 0);
    }
}
