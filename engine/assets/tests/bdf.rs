use super::assets;
use crate::assets::AssetKind;
use crate::assets::font::Face;

/// Its one glyph is `width` wide.
fn font(head: &str, code: u32, width: usize) -> String {
    format!(
        "STARTFONT 2.1\n{head}\nFONTBOUNDINGBOX 2 1 0 0\nSTARTCHAR g\nENCODING {code}\nDWIDTH {width} 0\nBITMAP\nD0\nENDCHAR\nENDFONT\n"
    )
}

fn glyphs(bytes: impl AsRef<[u8]>) -> Vec<(char, f64, Vec<u32>)> {
    let face = assets(&[("f.bdf", bytes)]).face("f.bdf").unwrap();
    let Face::Bitmaps(font) = &*face else { panic!("it has no bitmaps") };
    let alphas = |pixels: &[crate::raster::Color]| pixels.iter().map(|pixel| pixel.alpha()).collect();
    let mut all =
        Vec::from_iter(font.glyphs.iter().map(|(&c, glyph)| (c, glyph.advance, alphas(&glyph.pixels))));
    all.sort_by_key(|glyph| glyph.0);
    all
}

#[test]
fn glyphs_are_numbered_in_the_fonts_own_character_set() {
    for (registry, encoding, code, wanted) in [
        ("ISO10646", "1", 0x416, 'Ж'),
        ("ISO8859", "1", 0xb6, '¶'),
        ("ISO8859", "5", 0xb6, 'Ж'),
        ("iso8859", "15", 0xa4, '€'),
        ("KOI8", "R", 0xf6, 'Ж'),
        ("Microsoft", "CP1251", 0xc6, 'Ж'),
        ("IBM", "CP437", 0xdb, '█'),
        ("IBM", "437", 0xfe, '■'),
        ("JISX0201.1976", "0", 0xb1, 'ｱ'),
        ("JISX0208.1983", "0", 0x2422, 'あ'),
        ("GB2312.1980", "0", 0x3021, '啊'),
        ("KSC5601.1987", "0", 0x3021, '가'),
        ("Big5", "0", 0xa440, '一'),
    ] {
        let properties = format!("CHARSET_REGISTRY \"{registry}\"\nCHARSET_ENCODING \"{encoding}\"");
        let name = format!("FONT -a-b-medium-r-normal--8-80-75-75-c-80-{registry}-{encoding}");
        for head in [properties, name] {
            assert_eq!(glyphs(font(&head, code, 2))[0].0, wanted, "{head}");
        }
    }
    let unknown =
        assets(&[("f.bdf", font("CHARSET_REGISTRY \"Klingon\"", 200, 2))]).findings(AssetKind::Font, "f.bdf");
    assert!(
        unknown[0].to_string().contains("f.bdf:2:1: warning: the `CHARSET_REGISTRY` Klingon"),
        "{unknown:?}"
    );
}

#[test]
fn joined_fonts_keep_their_own_character_sets_and_the_first_wins() {
    let cyrillic = font("CHARSET_REGISTRY \"ISO8859\"\nCHARSET_ENCODING \"5\"", 0xb6, 3);
    let joined = [cyrillic, font("", 0xb6, 4), font("", 0x416, 5)].concat();
    assert_eq!(glyphs(&joined), [('¶', 4.0, vec![255, 255]), ('Ж', 3.0, vec![255, 255])]);
    let cut = assets(&[("f.bdf", &joined[..joined.len() - 9])]).findings(AssetKind::Font, "f.bdf");
    assert!(cut[0].is_warning && cut[0].message.contains("a joined font is left out"));
}

#[test]
fn comments_can_be_latin_1_and_glyphs_can_have_greys() {
    let bytes =
        [b"COMMENT \xa9 1990\r", font("SIZE 8 75 75 2", 65, 2).replace('\n', "\r").as_bytes()].concat();
    assert_eq!(glyphs(bytes), [('A', 2.0, vec![255, 85])]);
}
