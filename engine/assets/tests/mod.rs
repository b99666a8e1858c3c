pub mod aseprite;
pub mod atlas;
mod bdf;
pub mod photos_and_apng;

use std::io::Cursor;
use std::rc::Rc;

use image::{ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::fault::Result;
use crate::raster::{Color, DrawList, Frame, Painter};

pub fn assets(files: &[(&str, impl AsRef<[u8]>)]) -> Assets {
    let paths = Vec::from_iter(files.iter().map(|(name, _)| format!("assets/{name}")));
    let files =
        MemoryFiles::of_game(paths.iter().zip(files).map(|(path, (_, bytes))| (path.as_str(), bytes)));
    Assets::new(Folders::new(Rc::new(files), false), Specs::default(), Default::default(), Rc::new(()))
}

const TRIO: [[u8; 4]; 3] = [[255, 0, 0, 255], [0, 255, 0, 128], [0, 0, 255, 0]];

pub fn encoded(format: ImageFormat, width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let image = image::DynamicImage::from(
        RgbaImage::from_raw(width, pixels.len() as u32 / width, pixels.concat()).unwrap(),
    );
    let mut bytes = Cursor::new(Vec::new());
    (if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image })
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

fn first_row(assets: &Assets, name: &str) -> Result<Vec<u32>> {
    assets.sheet(name).map(|sheet| (0..sheet.image(0).width()).map(|x| sheet.image(0).pixel(x, 0)).collect())
}

fn png_chunk(kind: &[u8], data: &[u8]) -> Vec<u8> {
    let mut crc = flate2::Crc::new();
    crc.update(&[kind, data].concat());
    [&(data.len() as u32).to_be_bytes(), kind, data, &crc.sum().to_be_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::ZlibEncoder::new(bytes, flate2::Compression::fast()), &mut packed)
        .unwrap();
    packed
}

#[test]
fn an_indexed_png_has_the_pixels_of_its_rgba_twin() {
    let chunks = [
        png_chunk(b"IHDR", &[0, 0, 0, 3, 0, 0, 0, 1, 8, 3, 0, 0, 0]),
        png_chunk(b"PLTE", &[255, 0, 0, 0, 255, 0, 0, 0, 255]),
        png_chunk(b"tRNS", &[255, 128, 0]),
        png_chunk(b"IDAT", &zlib(&[0, 0, 1, 2])),
        png_chunk(b"IEND", &[]),
    ];
    let assets = assets(&[
        ("indexed.png", [b"\x89PNG\r\n\x1a\n".into(), chunks.concat()].concat()),
        ("twin.png", encoded(ImageFormat::Png, 3, &TRIO)),
    ]);
    for name in ["indexed.png", "twin.png"] {
        assert_eq!(first_row(&assets, name).unwrap(), [0xffff_0000, 0x8000_8000, 0]);
    }
}

#[test]
fn the_format_comes_from_the_content_and_a_cut_file_says_so() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::Gif] {
        let whole = encoded(format, 8, &[[128, 128, 128, 255]; 64]);
        let assets = assets(&[
            ("whole.txt", &whole[..]),
            ("cut.png", &whole[..whole.len() * 2 / 3]),
            ("empty.png", &[]),
            ("text.png", b"hello"),
        ]);
        assert_eq!(first_row(&assets, "whole.txt").unwrap(), [0xff80_8080; 8], "{format:?}");
        for (name, cause) in
            [("cut.png", "cut short"), ("empty.png", "empty"), ("text.png", "cannot be drawn")]
        {
            let fault = first_row(&assets, name).unwrap_err().to_string();
            assert!(fault.starts_with(&format!("assets/{name}: error")) && fault.contains(cause), "{fault}");
        }
    }
}

#[test]
fn letter_case_and_backslashes_make_no_difference_and_nothing_leads_outside() {
    let assets = assets(&[("Art/Ship.PNG", encoded(ImageFormat::Png, 3, &TRIO))]);
    for name in ["Art/Ship.PNG", "art\\ship.png", "./art/../ART/SHIP.png"] {
        assert!(assets.sheet(name).is_ok(), "{name}");
    }
    for name in ["../../ship.png", "/etc/passwd", "C:\\ship.png", "art\\..\\..\\..\\x"] {
        assert!(assets.sheet(name).unwrap_err().message.contains("outside the game's folder"), "{name}");
    }
}

pub fn animated_gif() -> Vec<u8> {
    let frame = |(red, milliseconds)| {
        image::Frame::from_parts(
            RgbaImage::from_pixel(2, 2, Rgba([red, 0, 0, 255])),
            0,
            0,
            image::Delay::from_numer_denom_ms(milliseconds, 1),
        )
    };
    let mut bytes = Vec::new();
    image::codecs::gif::GifEncoder::new(&mut bytes)
        .encode_frames([(10, 50), (20, 200), (30, 0)].map(frame))
        .unwrap();
    bytes
}

#[test]
fn a_gif_keeps_its_timing_as_a_browser_shows_it() {
    let sheet = assets(&[("a.gif", animated_gif())]).sheet("a.gif").unwrap();
    assert_eq!(
        [0.04, 0.05, 0.24, 0.25, 0.34, 0.35].map(|seconds| sheet.animations[0].at(seconds).0),
        [0, 1, 1, 2, 2, 0]
    );
}

pub const BDF: &str = "STARTFONT 2.1\nFONTBOUNDINGBOX 3 3 0 0\nSTARTCHAR L\nENCODING 76\nDWIDTH 4 0\nBBX 3 3 0 0\nBITMAP\n80\n80\nE0\nENDCHAR\nENDFONT\n";

fn picture(size: [usize; 2], draw: impl FnOnce(&mut DrawList)) -> String {
    let mut list = DrawList::default();
    let mut frame = Frame::default();
    list.begin(size[0], size[1], Some(Color::BLACK));
    draw(&mut list);
    Painter::default().paint(&list, &mut frame);
    let mark = |pixel: &u32| {
        if *pixel == Color::WHITE.0 { '#' } else { char::from(b".abcd"[(pixel & 255) as usize]) }
    };
    Vec::from_iter(frame.pixels.chunks(size[0]).map(|row| String::from_iter(row.iter().map(mark)))).join(" ")
}

#[test]
fn a_bdf_font_draws_its_bitmaps_plain_and_bold() {
    let assets = assets(&[("a.bdf", BDF)]);
    for (bold, expected) in
        [(false, "#...#.... #...#.... ###.###.."), (true, "##...##.. ##...##.. ####.####")]
    {
        let font =
            assets.font(&FontChoice { file: Some("a.bdf".into()), bold, ..FontChoice::default() }).unwrap();
        let origin = crate::math::Transform::at(crate::math::Vec2::ZERO);
        assert_eq!(
            picture([9, 3], |list| font.draw(
                list,
                "LL",
                Layout::default(),
                origin.position,
                origin,
                Color::WHITE
            )),
            expected
        );
    }
}

/// Each form of a font whose `A` and `B` are the two columns of [`tile`], with a clear pixel beside it.
fn bmfonts() -> [Vec<u8>; 3] {
    let entries = [
        r#"info face="A b" size=2 padding=0,0,0,0"#,
        "common lineHeight=3 base=2 pages=1",
        r#"page id=0 file="my page.png""#,
        "char id=65   x=0 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15",
        "char id=66 x=1 y=0 width=1 height=2 xoffset=1 yoffset=1 xadvance=2 page=0 chnl=15",
        "kerning first=65 second=66 amount=-2",
    ];
    let element = |entry: &str| {
        let quoted = |word: &str| match word.split_once('=') {
            Some((key, value)) if !value.starts_with('"') => format!("{key}='{value}' "),
            _ => format!("{word} "),
        };
        format!("<{}/>\n", String::from_iter(entry.split(' ').map(quoted)))
    };
    let block = |kind: u8, bytes: &[u8]| [&[kind], &(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
    let glyphs = [
        [65, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0, 0, 0, 0, 3, 0, 0, 15],
        [66, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 1, 0, 1, 0, 2, 0, 0, 15],
    ];
    let binary = [
        b"BMF\x03".into(),
        block(2, &[3, 0, 2, 0, 3, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0]),
        block(3, b"my page.png\0"),
        block(4, &glyphs.concat()),
        block(5, &[65, 0, 0, 0, 66, 0, 0, 0, 254, 255]),
    ];
    [
        entries.join("\r\n").into(),
        format!("<?xml version='1.0'?><font>{}</font>", entries.map(element).concat()).into(),
        binary.concat(),
    ]
}

#[test]
fn a_bmfont_reads_alike_as_text_xml_and_binary_and_damage_is_named() {
    let blues = [1, 2, 0, 3, 4, 0].map(|blue| [0, 0, blue, if blue == 0 { 0 } else { 255 }]);
    let load = |bytes: &[u8]| {
        let files =
            [("fonts/a.fnt", bytes.to_vec()), ("fonts/my page.png", encoded(ImageFormat::Png, 3, &blues))];
        assets(&files).font(&FontChoice { file: Some("fonts/a.fnt".into()), ..FontChoice::default() })
    };
    let origin = crate::math::Transform::at(crate::math::Vec2::ZERO);
    for bytes in bmfonts() {
        let font = load(&bytes).unwrap();
        let text = picture([5, 3], |list| {
            font.draw(list, "ABA", Layout::default(), origin.position, origin, Color::WHITE)
        });
        assert_eq!(text, "a..a. c.bc. ..d..");
        (0..bytes.len()).for_each(|length| drop(load(&bytes[..length])));
    }
    let text = String::from_utf8(bmfonts()[0].clone()).unwrap();
    for (wrong, right, expected) in [
        ("x=9", "x=1", "a.fnt:5:1: error: this character lies outside"),
        ("our page", "my page", "a.fnt:3:1:"),
    ] {
        let fault = load(text.replace(right, wrong).as_bytes()).err().unwrap().to_string();
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn an_opaque_bmfont_page_is_a_stencil_only_if_grey_and_a_missing_space_is_a_third_of_a_line() {
    let drawn = |page: [[u8; 4]; 4]| {
        let [text, ..] = bmfonts();
        let files = [("a.fnt", text), ("my page.png", encoded(ImageFormat::Png, 2, &page))];
        let font = assets(&files).font(&FontChoice { file: Some("a.fnt".into()), ..FontChoice::default() });
        let origin = crate::math::Transform::at(crate::math::Vec2::ZERO);
        picture([5, 2], |list| {
            list.fill_rect(list.view(), Color::from_rgba([0, 0, 4, 255]));
            font.unwrap().draw(list, "A A", Layout::default(), origin.position, origin, Color::WHITE)
        })
    };
    assert_eq!(drawn([1, 1, 2, 2].map(|blue| [0, 0, blue, 255])), "addda bdddb");
    assert_eq!(drawn([255, 255, 0, 0].map(|grey| [grey, grey, grey, 255])), "#ddd# ddddd");
}

#[test]
fn a_palette_reads_alike_in_every_format_and_a_wrong_line_is_named() {
    let colors = [[255, 0, 16, 255], [1, 2, 3, 255], [255, 0, 16, 255]];
    let read = |bytes: &[u8]| {
        read_palette(&assets(&[("p", bytes)]).folders, "p")
            .map(|palette| Vec::from_iter(palette.colors().iter().map(|color| color.rgba())))
    };
    let files: [Vec<u8>; 10] = [
        vec![255, 0, 16, 1, 2, 3, 255, 0, 16],
        [&[255, 0, 16, 1, 2, 3, 255, 0, 16][..], &[0; 759], &[0, 3, 255, 255]].concat(),
        encoded(ImageFormat::Png, 12, &colors.map(|color| [color; 4]).concat().repeat(2)),
        "\u{feff}# mine\r\nff0010\r\n#010203 \r\n\r\nFF0010".into(),
        "\n;paint.net Palette File\nFFFF0010\nFF010203\nFFFF0010\n".into(),
        "GIMP Palette\nName: Some 1 2 3\nColumns: 4\n# note\n255   0  16\t12 red\n1 2 3\n255 0 16 ff0010\n"
            .into(),
        "JASC-PAL\r\n0100\r\n3\r\n255 0 16\r\n1 2 3\r\n255 0 16\r\n".into(),
        b"RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\x03\x03\0\xff\0\x10\0\x01\x02\x03\0\xff\0\x10\0".into(),
        encoded(ImageFormat::Png, 3, &colors),
        encoded(ImageFormat::Png, 6, &colors.map(|color| [color; 2]).concat().repeat(2)),
    ];
    for bytes in &files {
        assert_eq!(read(bytes).unwrap(), colors);
        (0..bytes.len()).for_each(|length| drop(read(&bytes[..length])));
    }
    assert_eq!(read(&[255, 0, 16].repeat(256)).unwrap(), [colors[0]; 256]);
    assert_eq!(
        read(&encoded(ImageFormat::Png, 2, &[colors[0], colors[1], colors[1], colors[2]])).unwrap(),
        colors[..2]
    );
    assert_eq!(read(&[63, 0, 4].repeat(256)).unwrap()[9], colors[0]);
    for (text, expected) in [
        ("ff0010\nff001g", "p:2:1: error: expected a colour in hexadecimal"),
        ("GIMP Palette\n1 2 300", "p:2:1: error: expected red, green and blue"),
        ("JASC-PAL\n0100\n3\n1 2 3", "p:3:1: error: expected the number of colours"),
        ("GIMP Palette", "no colours"),
        (&"000000\n".repeat(257), "limit of 256"),
    ] {
        let fault = read(text.as_bytes()).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}");
    }
}

/// One tile of 2×2 pixels, which [`picture`] shows as `ab cd`.
pub fn tile() -> Vec<u8> {
    encoded(ImageFormat::Png, 2, &[1, 2, 3, 4].map(|blue| [0, 0, blue, 255]))
}

pub fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tile.png"/></tileset>{layers}</map>"#
    )
}

pub fn tmj(layer: &str) -> String {
    format!(
        r#"{{ "orientation": "orthogonal", "width": 8, "height": 1, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{{ "firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tile.png" }}],
        "layers": [{{ "type": "tilelayer", "name": "a", "width": 8, "height": 1, {layer} }}] }}"#
    )
}

fn drawn_map(name: &str, text: &str) -> Result<String> {
    let map = assets(&[(name, text.as_bytes()), ("tile.png", &tile())]).map(name)?;
    let draw = |list: &mut DrawList, layer: &Layer| {
        let eye = Some(list.view().rect().centre());
        let view = LayerView { eye, ..LayerView::plain(0.0) };
        map.draw_layer(list, layer, view, |_, _| std::iter::empty())
    };
    Ok(picture([16, 2], |list| map.layers.iter().for_each(|layer| draw(list, layer))))
}

#[test]
fn all_eight_flips_draw_alike_in_every_encoding() {
    use base64::Engine;
    let ids = Vec::from_iter((0..8_u32).map(|flips| flips << 29 | 1));
    let bytes = Vec::from_iter(ids.iter().flat_map(|id| id.to_le_bytes()));
    let csv = format!("{ids:?}").replace(['[', ']'], "");
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let gzip = crate::platform::archive::deflate(&bytes, flate2::Compression::fast());
    let layer =
        |data: String| ("m.tmx", tmx(&format!(r#"<layer name="a" width="8" height="1">{data}</layer>"#)));
    let mut maps = vec![
        layer(format!(r#"<data encoding="csv">{csv}</data>"#)),
        layer(format!(
            "<data>{}</data>",
            String::from_iter(ids.iter().map(|id| format!(r#"<tile gid="{id}"/>"#)))
        )),
        layer(format!(
            r#"<data encoding="csv"><chunk x="0" y="0" width="8" height="1">{csv}</chunk></data>"#
        )),
        ("m.tmj", tmj(&format!(r#""data": [{csv}]"#))),
    ];
    for (compression, bytes) in [("", bytes.clone()), ("zlib", zlib(&bytes)), ("gzip", gzip), ("zstd", zstd)]
    {
        let text = base64::prelude::BASE64_STANDARD.encode(bytes);
        maps.push(layer(format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#)));
        maps.push((
            "m.tmj",
            tmj(&format!(r#""encoding": "base64", "compression": "{compression}", "data": "{text}""#)),
        ));
    }
    // Bit 29 swaps the axes first; bit 30 then flips top and bottom, and bit 31 left and right.
    for (name, text) in maps {
        assert_eq!(drawn_map(name, &text).unwrap(), "abaccdbdbacadcdb cdbdabacdcdbbaca", "{text}");
    }
}

#[test]
fn groups_add_their_offsets_and_other_orientations_are_refused_by_name() {
    let group = r#"<group offsetx="2"><imagelayer offsetx="1" offsety="1"><image source="tile.png"/></imagelayer></group>"#;
    assert_eq!(drawn_map("m.tmx", &tmx(group)).unwrap(), "................ ...ab...........");
    let fault = drawn_map("m.tmx", &tmx("").replace("orthogonal", "hexagonal")).unwrap_err();
    assert!(fault.message.contains("hexagonal"), "{fault}");
}

/// Tiled shifts a layer by the distance from the map's parallax origin to the middle of the view,
/// times one less its factor: here (8 - 2) × 0.5.
#[test]
fn parallax_shifts_a_layer_as_tiled_does() {
    let layer = r#"<imagelayer parallaxx="0.5"><image source="tile.png"/></imagelayer>"#;
    let map = tmx(layer).replace("<map ", r#"<map parallaxoriginx="2" "#);
    assert_eq!(drawn_map("m.tmx", &map).unwrap(), "...ab........... ...cd...........");
}

#[test]
fn text_files_read_alike_however_they_were_saved() {
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("{mark}a é\r\nb").encode_utf16().flat_map(unit))
    };
    let saved = [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        "\u{feff}a é\rb".into(),
    ];
    saved.iter().for_each(|bytes| assert_eq!(decode_text("f", bytes).unwrap(), "a é\nb"));
    let after_a_real_replacement_character = decode_text("f", b"\xef\xbf\xbd\n\ncaf\xe9").unwrap_err();
    assert!(after_a_real_replacement_character.to_string().starts_with("f:3:4: error"));
    assert!(
        decode_text("f", b"ok\n\xe9").unwrap_err().to_string().starts_with("f:2:1: error: this is not UTF-8")
    );
}

#[test]
fn a_file_property_is_named_from_the_assets_wherever_its_map_is() {
    for (folder, path, name) in [
        ("", "./a.png", "./a.png"),
        ("maps/deep/", "..\\a.png", "maps/a.png"),
        ("maps/", "../../art/a.png", "../art/a.png"),
        ("../levels/", "../assets/a.png", "a.png"),
        ("../levels/", "a.png", "../levels/a.png"),
        ("maps/", "C:/a.png", "C:/a.png"),
    ] {
        assert_eq!(files::asset_name(folder, path), name);
    }
}
