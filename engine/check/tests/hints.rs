//! The code that a finding suggests.

use super::{MANIFEST, findings, finds};
use crate::check::check;
use crate::script::{Game, Settings};
use crate::step::tests::scripted;

fn parses(code: &str) -> bool {
    rhai::Engine::new_raw().compile(format!("fn f() {{ {code} }}")).is_ok()
}

#[test]
fn the_code_in_a_hint_is_valid_rhai() {
    let manifest = format!("{MANIFEST}\nprototype.other.behaviours = ['the-other']");
    let other = "fn none() {} fn one(amount) {} fn two(a, b) {}";
    for (code, shown) in [
        ("vec2(1, 2).distance(vec2(0, 0));", &["(a - b).length()", "a.way_to(b).length()"][..]),
        ("atan2(1, 2);", &["atan(y, x)", "vec2(x, y).angle()"]),
        ("random();", &["rand()", "rand_int(low, high)"]),
        ("pow(1, 2);", &["a ** b"]),
        ("this.armour;", &["let armour = 0;"]),
        ("this.destroy;", &["this.destroy()"]),
        ("this.tween(#{ \"max hp\": 5 }, 1);", &["this[\"max hp\"] = 0;"]),
        ("this.tween(#{ \"while\": 5 }, 1);", &["this[\"while\"] = 0;"]),
        ("this.cancel(1, 2);", &["e.cancel()", "e.cancel(function)"]),
        ("this.none();", &["e.send(\"none\")"]),
        ("this.one(1);", &["e.send(\"one\", amount)"]),
        ("two(1, 2);", &["import \"the-other\" as other;", "other::two(a, b)"]),
        ("insert(this.tags, 0, 1);", &["this.tags.insert(index, item)"]),
        ("let a = [#{}]; for p in a { p.x = 1; }", &["for i in 0..a.len() { }", "a[i]"]),
        ("[#{}].map(|p| { p.x = 1; });", &["items.for_each(|| this.x += 1)"]),
        ("print(\"a\".crop(1));", &["text.sub_string(start, length)"]),
        ("print(-1 / 2);", &["-1.0 / 2"]),
        ("count2 = 1;", &["let count2 = 0;"]),
        ("play_sound(\"coin.wav\", #{ loop: true });", &["#{ \"loop\": value }"]),
        ("let m = #{ a: 1, in: 2 };", &["#{ \"in\": value }"]),
        ("let m = #{ public: 2 };", &["#{ \"public\": value }"]),
        ("this.loop = 1;", &["e[\"loop\"]"]),
        ("for (let i = 0; i < 9; i += 1) {}", &["for i in 0..n { }"]),
        ("let n = 1; n++;", &["n += 1"]),
        ("let n = true ? 1 : 2;", &["if condition { a } else { b }"]),
        ("find(\"ship\").x = 1;", &["let e = find(\"x\"); e.hp -= 1;"]),
    ] {
        let main = format!("fn init() {{ {code} }}");
        let project = scripted(&manifest, &[("main", &main), ("the-other", other)]);
        let found = Game::load(&project, &Settings::default(), None)
            .map_or_else(|fault| vec![fault], |game| check(&game));
        let help = found.first().and_then(|fault| fault.help.clone()).unwrap_or_default();
        assert!(shown.iter().all(|shown| help.contains(shown) && parses(shown)), "{code}: {help}");
    }
    for native in crate::script::api::natives().chain(crate::testing::NATIVES) {
        let forms = crate::fault::call_forms(native.signature);
        assert!(forms.split(" or ").all(parses), "{forms}");
    }
}

#[test]
fn a_hint_fits_the_mistake() {
    finds("fn init() { this.@blend = \"add\"; }", "warning", "set_blend");
    finds("fn init() { this.tween(#{ @\"stats.hp\": 5 }, 1); }", "error", "a field of its own");
    finds("fn init() { print(\"rock and roll\") @print(1); }", "error", "needs a `;`");
    for code in ["fn init() { let @loop = 1; }", "fn @loop() {}", "fn f(a, @in) {}"] {
        finds(code, "error", "is a keyword");
    }
    assert!(!findings(MANIFEST, "fn init() { q(1); }")[0].contains("did you mean `!"));
}

#[test]
fn a_hint_takes_for_a_plain_name_only_what_can_be_declared() {
    let words = "hp _hp _ _1 1a é a-b loop while switch until export private as in is print call curry type_of \
        Fn null var public super async yield exit global spawn new default";
    for word in words.split(' ') {
        let project = scripted(MANIFEST, &[("main", &format!("let {word} = 0;"))]);
        let loads = Game::load(&project, &Settings::default(), None).is_ok();
        assert_eq!(crate::fault::is_plain_name(word), loads, "{word}");
    }
}
