//! Past each limit comes a refusal that names it, within 2 GiB. Wild but legal numbers are clipped.

use crate::common::{Run, Sandbox};

const GAME: &str = r#"particles.dust = {}
prototype.dot = { sprite = "star.png", collider = "box", hits = ["dot"] }
prototype.plain = {}
scene.play.entities = [{ behaviours = ["main"], sprite = "ship.png" }]"#;

/// The limit on processor time is only there so that a hang fails.
fn capped(sandbox: &Sandbox, flags: &str) -> Run {
    sandbox.shell(&format!(
        "ulimit -v 2097152 -t 60; rhaster run . --headless --steps 3 --screenshot s.png {flags}"
    ))
}

fn scripted(script: &str) -> Sandbox {
    Sandbox::new(&[("game.toml", GAME), ("scripts/main.rhai", script)])
}

fn refuses(flags: &str, cases: &[(&str, &str)]) {
    for (code, limit) in cases {
        println!("{code} {flags}");
        capped(&scripted(&format!("fn update(dt) {{ {code} }}")), flags).fails_with(&[
            "main.rhai",
            "limit",
            limit,
        ]);
    }
}

#[test]
fn endless_work_is_refused() {
    refuses(
        "",
        &[
            ("loop {}", "100 million"),
            ("loop { try { while true {} } catch {} }", "in one step"),
            (
                "let a = []; a.pad(3000, 0); let b = a; let c = a; a.for_each(|| b.for_each(|| c.for_each(|| 1)));",
                "step",
            ),
            (r#"loop { create("plain", 0, 0); }"#, "1,000,000"),
            (r#"loop { this.after(9, "update"); }"#, "1000"),
        ],
    );
}

const GROWING_VALUES: [(&str, &str); 14] = [
    ("update(dt)", "2,000"),
    (r#"let s = "ab"; loop { s += s; }"#, "64 MiB"),
    (r#"let s = "ab"; loop { s = `${s}${s}`; }"#, "MiB"),
    (r#"let s = "a"; s.pad(9000000000, "b");"#, "64 MiB"),
    (r#"let s = ""; s.pad(60000, "x"); s.replace("x", s);"#, "64 MiB"),
    ("let a = [1]; loop { a += a; }", ""),
    ("let a = []; a.pad(9000000000, 0);", "16 million"),
    ("blob(9000000000);", "16 million"),
    ("let a = []; a.pad(15000000, []);", "16 million"),
    (r#"let s = ""; s.pad(9000000, ","); s.split(",");"#, "4 million pieces"),
    (r#"let a = []; a.pad(2500000, []); save("a", a);"#, "16 MiB"),
    ("let a = []; loop { a = [a]; this.deep = a; }", "128"),
    ("let a = [1]; loop { a = [a, a]; this.wide = a; }", ""),
    (r#"let all = []; let s = "x"; s.pad(9000000, s); loop { all.push(s + all.len()); }"#, "MiB"),
];

#[test]
fn growing_values_are_refused_in_compiled_code() {
    refuses("", &GROWING_VALUES);
}

#[test]
fn growing_values_are_refused_in_rhais_interpreter() {
    refuses("--no-compile", &GROWING_VALUES);
}

#[test]
fn what_slips_past_rhais_own_limits_is_harmless() {
    for flags in ["", "--no-compile"] {
        capped(&scripted(r#"fn update(dt) { let s = "a"; s.pad(10, ""); }"#), flags).succeeds();
        capped(&scripted("fn update(dt) { sleep(100); }"), flags).fails_with(&["cannot sleep"]);
        refuses(flags, &[("let a = [0]; loop { a = [[[a.pop()]]]; }", "")]);
    }
    // Freeing such a chain link by link would overflow the stack.
    let chain = "let f = || 0; for i in 0..30000 { let g = f; f = || g; }";
    refuses("--no-compile", &[(chain, "128")]);
    capped(&scripted(&format!("fn update(dt) {{ {chain} }}")), "").succeeds();
    refuses("", &[("let m = #{}; let i = 0; loop { m[`${i}`] = i; i += 1; }", "")]);
}

#[test]
fn oversized_files_are_refused_by_name() {
    let nested = format!("fn init() {{ {}1{} }}", "(".repeat(5000), ")".repeat(5000));
    capped(&scripted(&nested), "").fails_with(&["main.rhai:1:", "limit of 256"]);
    capped(&scripted(&" ".repeat(5 << 20)), "").fails_with(&["main.rhai", "limit of 4 MiB"]);
    for (line, limit) in [("size = [4097, 1]", "4096"), ("size = [0, 1]", "4096"), ("fps = 241", "240")] {
        capped(&Sandbox::new(&[("game.toml", &format!("{line}\n{GAME}"))]), "")
            .fails_with(&["game.toml:1:", limit]);
    }

    let bmp = |width: u32, height: u32| {
        [
            *b"\0\0BM",
            [0; 4],
            [0; 4],
            [54, 0, 0, 0],
            [40, 0, 0, 0],
            width.to_le_bytes(),
            height.to_le_bytes(),
            [1, 0, 24, 0],
        ]
        .concat()[2..]
            .iter()
            .copied()
            .chain([0; 64])
            .collect::<Vec<u8>>()
    };
    let map = |layers: String| format!(r#"<map tilewidth="8" tileheight="8">{layers}</map>"#).into_bytes();
    let wav = |seconds: usize| {
        let size = (1000 * seconds as u32).to_le_bytes();
        [
            b"RIFF\xff\xff\xff\x7fWAVEfmt \x10\0\0\0\x01\0\x01\0\xe8\x03\0\0\xe8\x03\0\0\x01\0\x08\0data",
            &size[..],
            &vec![128; 1000 * seconds],
        ]
        .concat()
    };
    for (code, bytes, limit) in [
        ("this.sprite = NAME", bmp(16_385, 1), "16384 a side"),
        ("this.sprite = NAME", bmp(9000, 9000), "64 megapixels"),
        ("this.map = NAME", map(r#"<layer width="5000" height="5000"><data/></layer>"#.into()), "16 million"),
        ("this.map = NAME", map("<objectgroup/>".repeat(257)), "256 layers"),
        ("play_sound(NAME)", wav(601), "10 minutes"),
        ("play_music(NAME)", wav(4 * 3600 + 1), "4 hours"),
    ] {
        let sandbox = scripted(&format!(r#"const NAME = "big"; fn init() {{ {code}; }}"#));
        sandbox.write("assets/big", bytes);
        capped(&sandbox, "").fails_with(&["assets/big", limit]);
    }
}

#[test]
fn a_crowd_in_one_spot_and_endless_drawing_are_refused() {
    capped(&scripted(r#"fn init() { for i in 0..100000 { create("dot", 0, 0); } }"#), "")
        .fails_with(&["game.toml", "limit of 4,000,000"]);
    capped(&scripted(r#"fn draw() { loop { fill_rect(0, 0, 320, 180, "red"); } }"#), "")
        .fails_with(&["main.rhai:1:", "limit"]);
}

#[test]
fn many_assets_much_text_and_a_shared_dump_are_refused() {
    let sandbox = scripted(
        r#"fn init() { for i in 0..40 { create("plain", 0, 0, #{ sprite: `${i}/../white.png` }); } }"#,
    );
    sandbox.write("assets/white.png", "");
    image::GrayImage::from_pixel(3000, 3000, [255].into()).save(sandbox.path("assets/white.png")).unwrap();
    capped(&sandbox, "").fails_with(&["main.rhai:1:", "limit"]);

    let long = r#"let s = "x"; s.pad(1000000, s);"#;
    capped(
        &scripted(&format!(
            r#"fn init() {{ {long} for i in 0..3000 {{ create("plain", 0, 0, #{{ text: s }}); }} }}"#
        )),
        "",
    )
    .fails_with(&["game.toml", "limit"]);
    capped(
        &scripted(&format!("fn init() {{ {long} this.a = []; for i in 0..2000 {{ this.a.push(s); }} }}")),
        "--dump d.json",
    )
    .fails_with(&["d.json", "limit of 4 million"]);
    let dense = format!("game.a = [{}]\n{GAME}", "1,".repeat(3_100_000));
    capped(&Sandbox::new(&[("game.toml", &dense)]), "").fails_with(&["game.toml", "limit of 6 million"]);
}

#[test]
fn a_world_sized_collider_on_a_large_map_and_huge_glyphs_off_screen_fit_in_memory() {
    let rows = vec!["x".repeat(3000); 3000];
    let glyphs = String::from_iter(('一'..).take(3000));
    let manifest = format!("map.level = {{ sprite = 'brick.png', rows = {rows:?}, legend.x = {{ frame = 0, solid = true }} }}
        prototype.vast = {{ collider.box = [1e6, 1e6], hits = ['tiles'] }}
        scene.play.entities = [{{ map = 'level' }}, {{ prototype = 'vast' }}, {{ prototype = 'vast', response = 'slide' }},
            {{ text = '{glyphs}', font_size = 512 }}]");
    capped(&Sandbox::new(&[("game.toml", &manifest)]), "").succeeds();
}

#[test]
fn wild_but_legal_numbers_are_clipped() {
    let sandbox = scripted(
        r#"fn init() {
            for collider in ["box", "circle", "pixels", #{ polygon: [[0, 0], [1e15, 0], [0, 1e15]] }, #{ box: [1e15, 1e15] }] {
                for scale in [0, 1, 1e9] {
                    for response in [(), "slide", "bounce"] {
                        create("dot", -5, 0, #{ collider: collider, scale_x: scale, scale_y: scale, response: response,
                            solid: scale == 1, vx: rand(-1e12, 1e12), vy: rand(-9, 9), angle: rand_int(0, 1) * 33, layer: -1 });
                    }
                }
            }
            create("plain", 0, 0, #{ text: "wild", scale_x: 1e9, angle: 1e300, layer: -1 });
            emit("dust", 0, 0, 1e15);
        }
        fn draw() {
            fill_circle(1e15, 0, 1e15, "blue");
            draw_circle(0, 0, 1e15, "blue");
            fill_polygon([[-1e15, -1e15], [1e15, 0], [0, 1e15]], "lime");
            draw_rect(-1e15, -1e15, 1e300, 1e300, "blue");
            draw_line(-1e15, 90, 1e15, 90, "red");
        }"#,
    );
    capped(&sandbox, "").succeeds();
    let picture = sandbox.picture("s.png");
    assert_eq!([89, 90].map(|y| picture.get_pixel(300, y).0), [[0, 255, 0], [255, 0, 0]]);
}
