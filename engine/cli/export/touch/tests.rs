use super::*;
use crate::script::Settings;
use crate::step::tests::scripted;

const SCENE: &str = "scene.play.entities = [{ behaviours = [\"main\"] }]\n";

fn load(manifest: &str, script: &str) -> crate::fault::Result<std::rc::Rc<Game>> {
    Game::load(&scripted(manifest, &[("main", script)]), &Settings::default(), None)
}

fn described(manifest: &str, script: &str) -> String {
    description_of(&load(manifest, script).unwrap())
}

/// Each part that there is, with its keys, and the labels of its buttons.
fn description_of(game: &Game) -> String {
    let layout = Layout::of(game);
    let ways = [("dpad", &layout.dpad), ("stick", &layout.stick), ("aim", &layout.aim)];
    let ways =
        ways.into_iter().filter_map(|(part, ways)| Some(format!("{part} {}", ways.as_ref()?.join("/"))));
    let buttons =
        [("buttons", &layout.buttons), ("menu", &layout.menu)].into_iter().filter(|(_, all)| !all.is_empty());
    let buttons = buttons.map(|(part, all)| {
        format!(
            "{part} {}",
            Vec::from_iter(all.iter().map(|one| format!("{}={}", one.label, one.key))).join(" ")
        )
    });
    Vec::from_iter(ways.chain(buttons)).join("; ")
}

fn of_update(code: &str) -> String {
    described(SCENE, &format!("fn update(dt) {{\n{code}\n}}"))
}

#[test]
fn keys_that_a_script_names_become_a_dpad_and_buttons() {
    assert_eq!(of_update(r#"if pressed("mouse_left") || triggered("escape") {}"#), "");
    assert_eq!(
        of_update(r#"axis("left", "right"); triggered("z"); pressed("X"); triggered("p"); triggered("1");"#),
        "dpad left/right//; buttons Z=z X=x; menu P=p 1=1"
    );
    assert_eq!(
        of_update(r#"axis("a", "d"); pressed("w"); pressed("mouse_right");"#),
        "dpad a/d/w/; buttons Right click=mouse_right"
    );
    assert_eq!(of_update(r#"triggered("a"); triggered("s");"#), "buttons A=a S=s");
    assert_eq!(
        of_update(r#"axis("pad_left", "pad_right"); triggered("pad_a");"#),
        "dpad pad_left/pad_right//; buttons A=pad_a"
    );
}

#[test]
fn keys_that_do_the_same_get_one_control() {
    let code = r#"axis("left", "right") + axis("a", "d");
        if triggered("mouse_left") || triggered("space") || triggered("z") {}
        if triggered("pad_a") {}"#;
    assert_eq!(of_update(code), "dpad left/right//; buttons Space=space");
    let manifest =
        format!(r#"{SCENE}input = {{ start = ["enter", "space"], fire = ["space"], pause = ["p"] }}"#);
    assert_eq!(described(&manifest, ""), "buttons Fire=fire; menu Pause=pause");
}

#[test]
fn keys_that_are_asked_for_together_and_also_apart_each_get_a_control() {
    let code = r#"if pressed("left") || pressed("right") {}
        if pressed("z") || pressed("x") {}
        if pressed("right") {}
        if pressed("x") {}"#;
    assert_eq!(of_update(code), "dpad left/right//; buttons Z=z X=x");
    assert_eq!(of_update(r#"if pressed("up") || pressed("down") {}"#), "dpad //up/down");
}

#[test]
fn a_second_set_of_directions_is_a_stick_on_the_right() {
    let code = "axis(\"a\", \"d\"); axis(\"w\", \"s\");\naxis(\"left\", \"right\"); axis(\"up\", \"down\");";
    assert_eq!(of_update(code), "dpad a/d/w/s; aim left/right/up/down");
}

#[test]
fn keys_that_are_worked_out_are_found_in_fields_and_lists() {
    let hero = |fields| {
        format!(r#"scene.play.entities = [{{ behaviours = ["platformer"], fields = {{ {fields} }} }}]"#)
    };
    assert_eq!(described(&hero(""), ""), "dpad left/right/up/down; buttons Jump=space");
    assert_eq!(described(&hero(r#"jump_keys = ["c"]"#), ""), "dpad left/right/up/down; buttons Jump=c");
    assert_eq!(of_update(r#"for key in ["q", "e", "no key"] { triggered(key); }"#), "buttons Q=q E=e");
}

#[test]
fn keys_are_followed_into_helpers_and_a_switch() {
    let helpers = "fn held(key) { pressed(key) }\nfn any(keys) { keys.some(|key| pressed(key)) }";
    let main = r#"import "keys" as keys;
        fn update(dt) { keys::any(["a", "left"]); keys::any(["right", "d"]); keys::any(["space", "up"]); keys::held("x"); }"#;
    let game = Game::load(&scripted(SCENE, &[("main", main), ("keys", helpers)]), &Settings::default(), None);
    assert_eq!(description_of(&game.unwrap()), "dpad a/right//; buttons Space=space X=x");
    assert_eq!(of_update(r#"switch last_key() { "up" => 1, "z" => print("A") }"#), "dpad //up/; buttons Z=z");
}

#[test]
fn letters_are_directions_only_where_they_can_be_nothing_else() {
    let with_arrows = |letters: &str| {
        let keys = ["left", "right"].into_iter().chain(letters.split(' '));
        of_update(&String::from_iter(keys.map(|key| format!("pressed({key:?});"))))
    };
    assert_eq!(with_arrows("a s d"), "dpad left/right//; buttons A=a S=s D=d");
    assert_eq!(with_arrows("i j k l h"), "dpad left/right//; aim j/l/i/k; buttons H=h");
    assert_eq!(with_arrows("j k"), "dpad left/right//; buttons J=j K=k");
}

#[test]
fn what_touch_states_stands_and_the_rest_follows() {
    let script = r#"fn update(dt) { axis("left", "right"); pressed("z"); pressed("x"); triggered("p"); }"#;
    let with = |touch| described(&format!("{SCENE}[touch]\n{touch}"), script);
    assert_eq!(with(r#"stick = ["left", "right"]"#), "stick left/right//; buttons Z=z X=x; menu P=p");
    assert_eq!(
        with(r#"buttons = [{ key = "x", label = "Bomb" }]"#),
        "dpad left/right//; buttons Bomb=x; menu P=p"
    );
    assert_eq!(with(r#"dpad = ["left", "right", "z", ""]"#), "dpad left/right/z/; buttons X=x; menu P=p");
    assert_eq!(with("dpad = []\nbuttons = []\nmenu = []"), "");
}

#[test]
fn a_mistake_in_touch_names_its_line() {
    for (touch, part) in [
        (r#"buttons = ["spcae"]"#, "did you mean `space`?"),
        (r#"buttons = [{ key = "z", lable = "Z" }]"#, "did you mean `label`?"),
        (r#"dpad = ["left", "right", "up"]"#, "2 or 4 keys"),
        (r#"buttons = ["1", "2", "3", "4", "5", "6", "7"]"#, "limit of 6"),
        ("stick = ['a', 'd']\ndpad = ['a', 'd']", "the same place"),
    ] {
        let message = load(&format!("{SCENE}[touch]\n{touch}"), "").err().unwrap().to_string();
        assert!(message.contains("game.toml:3:") && message.contains(part), "{message}");
    }
}
