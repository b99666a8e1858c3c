use super::{digits, drawn, lone, lone_holds};

const DOTS: &str = "sprite.dots = { rows = ['7'] }\nfont.dot = { sprite = 'dots', characters = 'a' }";

#[test]
fn spaces_at_a_break_take_no_room() {
    lone_holds(
        "",
        "",
        r#"let wrap = #{ wrap: text_width("abc def") };
        for text in ["abc def \nabc", "abc def    abc", "abc def   \nabc", "abc    defg"] { assert_eq(text_height(text, wrap), 20); }
        assert_eq([text_height("abc def  ", wrap), text_height("abc def \n\nabc", wrap), text_width("a  b ", wrap)], [10, 30, 30]);
        assert_eq([text_width("HHH   HHH", #{ wrap: 26 }), text_width("HHH 字", #{ wrap: 26 })], [18, 18]);"#,
    );
}

#[test]
fn revealed_letters_stand_where_they_will_stay() {
    let keys = format!("size = [5, 2]\n{DOTS}");
    let shown = |count| {
        drawn(
            &keys,
            &format!(
                r#"draw_text("aa aaa", 5, 0, 8, #{{ font: "dot", wrap: 5, align: "right", reveal: {count} }});"#
            ),
        )
    };
    assert_eq!(
        [-1, 1, 3, 4, 99].map(shown),
        ["..... .....", "...8. .....", "...88 .....", "...88 ..8..", "...88 ..888"]
    );
    let script =
        r#"fn init() { this.font = "dot"; this.text = "aa aaa"; this.text_wrap = 5; this.reveal(4.5); }"#;
    assert_eq!(digits(&mut lone(&keys, script)), "77... 7....");
}

#[test]
fn an_outline_rings_the_letters_and_a_shadow_falls_from_both() {
    let keys = format!("size = [5, 4]\n{DOTS}");
    let shown =
        |options| drawn(&keys, &format!(r#"draw_text("aa", 1, 1, 8, #{{ font: "dot", {options} }});"#));
    assert_eq!(shown("outline: 1"), "1111. 1881. 1111. .....");
    assert_eq!(shown("shadow: 2"), "..... .88.. ..22. .....");
    assert_eq!(shown("outline: 1, shadow: 2"), "1111. 18812 11112 .2222");
    let entity = format!(
        "{keys}\nprototype.label = {{ text = 'aa', font = 'dot', color = 8, outline = 1, shadow = 2 }}"
    );
    assert_eq!(
        digits(&mut lone(&entity, r#"fn init() { create("label", 1, 1); }"#)),
        "1111. 18812 11112 .2222"
    );
}

#[test]
fn a_sheet_of_glyphs_keeps_its_colours_and_can_be_proportional() {
    let keys = |font| {
        format!(
            "size = [8, 1]\nsprite.f.rows = ['.8.99.']\nfont.f = {{ frame_size = [3, 1], characters = 'AB', {font} }}"
        )
    };
    let shown = |font| drawn(&keys(font), r#"draw_text("bAA", 0, 0, "white", #{ font: "f" });"#);
    assert_eq!([shown("spacing = 0"), shown("proportional = true")], ["99..8..8", "99.8.8.."]);
}

#[test]
fn each_built_in_font_has_all_of_ascii_in_glyphs_that_differ() {
    for (font, height) in [("tiny", 6), ("chunky", 10)] {
        let script = format!(
            r#"fn draw() {{ draw_text(game.letters[this.x.to_int()], 0, 0, 7, #{{ font: "{font}" }}); }}"#
        );
        let letters = String::from_iter(' '..='~');
        let mut host =
            lone(&format!("size = [10, 20]\ngame.letters = {letters:?}").replace("\\'", "'"), &script);
        let mut seen = std::collections::BTreeSet::new();
        for (index, letter) in letters.chars().enumerate() {
            host.world.entities.all_mut()[0].position.x = index as f64;
            let picture = digits(&mut host);
            assert!(!picture[11 * height..].contains('7') && seen.insert(picture), "{letter} in {font}");
        }
        lone_holds("", "", &format!(r#"assert_eq(text_height("Zoë", #{{ font: "{font}" }}), {height});"#));
    }
}

#[test]
fn a_symbol_from_the_fallback_leaves_the_letters_where_they_were() {
    for font in ["()", r#""tiny""#, r#""chunky""#] {
        let shown = |text: &str, then: &str| {
            let code = format!(r#"draw_text("{text}", 0, 4, 7, #{{ font: {font} }}); {then}"#);
            drawn("size = [40, 24]", &code)
        };
        let hide_the_rest = format!(r#"fill_rect(text_width("Hg ", #{{ font: {font} }}), 4, 40, 20, 0);"#);
        for text in ["Hg ♥", "Hg ↑", "Hg →", "Hg …", "Hg ★"] {
            // The four rows over the line are not hidden, so the symbol must keep out of them.
            assert_eq!(shown(text, &hide_the_rest), shown("Hg", ""), "{text} in {font}");
            assert_ne!(shown(text, ""), shown("Hg", ""), "{text} in {font}");
        }
    }
    lone_holds("", "", r#"assert_eq([text_height("a♥"), text_height("a字")], [10, 16]);"#);
}
