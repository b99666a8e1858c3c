//! Exports for other systems. The runtimes here are the least programs that each format allows, built from its
//! specification; `tools/check-shipping.sh` runs a real one.

use std::io::Read;

use crate::common::{PROGRAM, Sandbox, has};

pub const STAMP: &str = concat!("<Rhaster runtime ", env!("CARGO_PKG_VERSION"), ">");
const GAME: &str = "title = 'Zoë'\nid = 'zoe'\nicon = 'coin.png'\nscene.play = {}";

fn filled(length: usize, parts: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; length];
    parts.iter().for_each(|(at, part)| bytes[*at..][..part.len()].copy_from_slice(part));
    bytes
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn word_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

fn place_of(bytes: &[u8], part: &[u8]) -> usize {
    bytes.windows(part.len()).position(|window| window == part).unwrap()
}

/// The start of the archive at the start of `bytes`.
fn header_of_archive(bytes: &[u8]) -> String {
    let mut start = [0; 25];
    flate2::read::GzDecoder::new(bytes).read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start).into()
}

const ARCHIVE_HEADER: &str = r#"{"format":1,"name":"game""#;
const OPTIONAL_HEADER: usize = 0x58;

/// A console program for x86-64, with one section, and then a signature.
fn windows_runtime() -> Vec<u8> {
    filled(
        0x610,
        &[
            (0, b"MZ"),
            (0x3c, b"\x40\0\0\0PE\0\0\x64\x86\x01"),
            (0x54, b"\xf0\0\x22\0\x0b\x02"),
            (OPTIONAL_HEADER + 24, &words(&[0x40_0000, 0, 0x1000, 0x200])),
            (OPTIONAL_HEADER + 56, &words(&[0x2000, 0x400, 0, 3])),
            (OPTIONAL_HEADER + 108, &[16]),
            (OPTIONAL_HEADER + 144, &words(&[0x600, 16])),
            (OPTIONAL_HEADER + 240, b".text"),
            (OPTIONAL_HEADER + 248, &words(&[0x200, 0x1000, 0x200, 0x400, 0, 0, 0, 0x6000_0020])),
            (0x400, STAMP.as_bytes()),
            (0x600, b"an old signature"),
        ],
    )
}

/// For Arm: a page of text, and one for the linker with room for a signature.
fn macos_runtime(code_at: usize) -> Vec<u8> {
    let segment = |name: &[u8], at: u32, length: u32| {
        filled(72, &[(0, &words(&[0x19, 72])), (8, name), (24, &words(&[at, 1, 0x4000, 0, at, 0, length]))])
    };
    let commands = [
        segment(b"__TEXT", 0, 0x4000),
        segment(b"__LINKEDIT", 0x4000, 0x110),
        words(&[0x1d, 16, 0x4010, 0x100]),
    ];
    let header = words(&[0xfeed_facf, 0x0100_000c, 0, 2, 3, 160, 0, 0]);
    filled(0x4110, &[(0, &header), (32, &commands.concat()), (code_at, STAMP.as_bytes())])
}

fn with_runtimes() -> Sandbox {
    let sandbox = Sandbox::new(&[("game/game.toml", GAME)]);
    sandbox.write("runtime.exe", windows_runtime());
    sandbox.write("runtime-mac", macos_runtime(0x2000));
    sandbox
}

#[test]
fn a_windows_program_has_no_console_and_holds_its_game_icon_and_title_where_a_signature_covers_them() {
    let sandbox = with_runtimes();
    sandbox.rhaster("export game -o zoe --runtime runtime.exe").succeeds();
    let program = std::fs::read(sandbox.path("zoe.exe")).unwrap();
    assert_eq!(program[OPTIONAL_HEADER + 68], 2);
    assert_eq!(program[OPTIONAL_HEADER + 144..][..8], [0; 8]);
    let last_section = OPTIONAL_HEADER + 240 + 40;
    assert_eq!(word_at(&program, last_section + 16) + word_at(&program, last_section + 20), program.len());

    if has(&["wrestool"]) {
        sandbox
            .shell("for type in 3 10 16 24; do wrestool -x --raw -t $type zoe.exe > $type.bin; done")
            .succeeds();
        let resource = |number: u32| std::fs::read(sandbox.path(&format!("{number}.bin"))).unwrap();
        assert_eq!(image::load_from_memory(&resource(3)).unwrap().width(), 256);
        assert_eq!(header_of_archive(&resource(10)), ARCHIVE_HEADER);
        place_of(&resource(16), b"Z\0o\0\xeb\0\0\0");
        place_of(&resource(24), b"PerMonitorV2");
        assert_eq!([3, 10, 16, 24].map(|number| place_of(&program, &resource(number)[..20]) % 4), [0; 4]);
    }
    sandbox
        .rhaster("export game -o again.exe --runtime zoe.exe")
        .fails_with(&["zoe.exe", "an exported game"]);
}

#[test]
fn a_macos_program_holds_its_game_in_a_segment_and_ends_in_a_true_signature() {
    let sandbox = with_runtimes();
    sandbox.rhaster("export game -o zoe --runtime runtime-mac").succeeds();
    let program = std::fs::read(sandbox.path("zoe")).unwrap();
    let section = place_of(&program, b"RHASTERGAME");
    assert_eq!(header_of_archive(&program[word_at(&program, section + 48)..]), ARCHIVE_HEADER);
    assert_eq!(place_of(&program, STAMP.as_bytes()), 0x2000);

    let command = place_of(&program, &words(&[0x1d, 16]));
    let signature = word_at(&program, command + 8);
    assert_eq!(signature + word_at(&program, command + 12), program.len());
    // It ends with the hash of each page before it.
    sandbox.write("signed", &program[..signature]);
    let hashes = sandbox.shell("split -b 4096 --filter='sha256sum | head -c 64' signed").succeeds().out;
    let stored = String::from_iter(program[signature..].iter().map(|byte| format!("{byte:02x}")));
    assert!(hashes.len() > 64 && stored.ends_with(&hashes));

    sandbox.rhaster("export game -o again --runtime zoe").fails_with(&["an exported game"]);
    sandbox.write("cramped", macos_runtime(200));
    sandbox.rhaster("export game -o again --runtime cramped").fails_with(&["cramped", "headerpad"]);
}

#[test]
fn runtimes_beside_the_program_are_found_and_a_linux_one_can_be_named() {
    let sandbox = with_runtimes();
    sandbox.shell(&format!("mkdir bin && cp '{PROGRAM}' bin")).succeeds();
    sandbox.shell("bin/rhaster export game -o zoe.exe").fails_with(&[
        "no runtime for Windows",
        "rhaster.exe",
        "--runtime",
    ]);
    sandbox.shell("mv runtime.exe bin/rhaster.exe && mv runtime-mac bin/rhaster-macos").succeeds();
    sandbox
        .shell("bin/rhaster export game -o zoe.exe && bin/rhaster export game -o zoe --runtime macos")
        .succeeds();
    for (name, start) in [("zoe.exe", &b"MZ"[..]), ("zoe", b"\xcf\xfa")] {
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(start));
    }
    sandbox
        .shell("rhaster export game -o zoe --runtime bin/rhaster && ./zoe --headless --steps 1")
        .succeeds();
    sandbox.rhaster("export game -o again --runtime zoe").fails_with(&["an exported game"]);
}

#[test]
fn a_runtime_or_a_name_that_does_not_suit_is_refused_and_nothing_is_written() {
    let sandbox = with_runtimes();
    sandbox.write("short.exe", &windows_runtime()[..0x500]);
    sandbox.write("short-mac", &macos_runtime(0x2000)[..0x3000]);
    for (flags, part) in [
        ("-o out.exe --runtime runtime-mac", "the runtime is for macOS"),
        ("-o out.exe --web", "for a Windows program"),
        ("-o out.html", "add --web"),
        ("-o out.html --web --runtime runtime.exe", "the runtime is for Windows"),
        ("-o out --runtime nothing", "no such runtime"),
        ("-o out --runtime game/game.toml", "not a runtime"),
        ("-o out --runtime game", "not a runtime"),
        ("-o out --runtime /bin/sh", "not a runtime of Rhaster"),
        ("-o out --runtime short.exe", "cut short"),
        ("-o out --runtime short-mac", "damaged"),
    ] {
        sandbox.rhaster(&format!("export game {flags}")).fails_with(&[part, "help: "]);
    }
    assert_eq!(sandbox.shell("ls | grep -c ^out").out, "0\n");
}
