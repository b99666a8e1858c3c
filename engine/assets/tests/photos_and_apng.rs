use image::ImageFormat;

use super::{assets, encoded, png_chunk, zlib};
use crate::assets::AssetKind;
use crate::assets::picture::Picture;

/// Two blocks by one, dark and then light, with an Exif orientation and whatever else that block holds.
fn photo(orientation: u8, thumbnail: &[u8]) -> Vec<u8> {
    let pixels = Vec::from_iter((0..128).map(|at| if at % 16 < 8 { [0, 0, 0, 255] } else { [255; 4] }));
    let plain = encoded(ImageFormat::Jpeg, 16, &pixels);
    let exif = [
        b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
        &[orientation, 0, 0, 0, 0, 0, 0][..],
        thumbnail,
    ]
    .concat();
    [&plain[..2], b"\xff\xe1", &(exif.len() as u16 + 2).to_be_bytes(), &exif, &plain[2..]].concat()
}

#[test]
fn a_photo_is_turned_as_its_orientation_says() {
    for (orientation, size, is_light_first) in [
        (1, [16, 8], false),
        (2, [16, 8], true),
        (3, [16, 8], true),
        (4, [16, 8], false),
        (5, [8, 16], false),
        (6, [8, 16], false),
        (7, [8, 16], true),
        (8, [8, 16], true),
    ] {
        let pixels = &Picture::decode(&photo(orientation, b"")).unwrap().frames[0];
        assert_eq!(
            (pixels.size(), pixels.color(0, 0).rgba()[0] > 128),
            (size, is_light_first),
            "{orientation}"
        );
    }
}

#[test]
fn what_follows_a_photos_end_is_passed_over_and_a_thumbnails_end_is_not_its_own() {
    let whole = photo(1, b"\xff\xd8\xff\xda\0\x02\xff\xd9");
    let with_film = [&whole[..], b"ftypmp42\xff\xda\0\x09film"].concat();
    assert_eq!(Picture::decode(&with_film).unwrap().frames, Picture::decode(&whole).unwrap().frames);
    for length in [60, whole.len() - 5] {
        assert!(Picture::decode(&whole[..length]).err().unwrap().message.contains("cut short"));
    }
}

/// Two pixels of 16-bit grey and alpha, with a first picture that is no frame.
pub fn apng(plays: u32) -> Vec<u8> {
    let longs = |longs: &[u32]| Vec::from_iter(longs.iter().flat_map(|long| long.to_be_bytes()));
    let row = |greys: &[u8]| {
        let pixel = |&grey: &u8| if grey == 0 { [0; 4] } else { [grey, grey, 255, 255] };
        zlib(&Vec::from_iter([0].into_iter().chain(greys.iter().flat_map(pixel))))
    };
    // Each has its column, its pixels, how it is disposed of (not, to clear, to before) and whether it is blended.
    let frames: [(u32, &[u8], u8, u8); 6] = [
        (0, &[1, 2], 0, 0),
        (0, &[3], 1, 0),
        (1, &[4], 2, 0),
        (0, &[5, 0], 2, 1),
        (1, &[6], 0, 1),
        (1, &[0], 0, 0),
    ];
    let mut chunks = vec![
        png_chunk(b"IHDR", &[0, 0, 0, 2, 0, 0, 0, 1, 16, 4, 0, 0, 0]),
        png_chunk(b"acTL", &longs(&[6, plays])),
        png_chunk(b"IDAT", &row(&[9, 9])),
    ];
    for ((x, greys, disposal, blend), number) in frames.into_iter().zip((0..).step_by(2)) {
        let control = [longs(&[number, greys.len() as u32, 1, x, 0]), vec![0, 5, 0, 0, disposal, blend]];
        chunks.push(png_chunk(b"fcTL", &control.concat()));
        chunks.push(png_chunk(b"fdAT", &[longs(&[number + 1]), row(greys)].concat()));
    }
    [b"\x89PNG\r\n\x1a\n".into(), chunks.concat(), png_chunk(b"IEND", &[])].concat()
}

#[test]
fn a_16_bit_apng_disposes_of_and_blends_its_frames_as_the_standard_says() {
    let assets = assets(&[("a.png", apng(0)), ("once.png", apng(1))]);
    let sheet = assets.sheet("a.png").unwrap();
    let greys = [0, 1, 2, 3, 4, 5].map(|frame| [0, 1].map(|x| sheet.image(frame).pixel(x, 0) & 255));
    assert_eq!(greys, [[1, 2], [3, 2], [0, 4], [5, 2], [0, 6], [0, 0]]);
    assert_eq!([0.04, 0.06].map(|seconds| sheet.animations[0].at(seconds).0), [0, 1]);
    assert_eq!(assets.findings(AssetKind::Sprite, "a.png"), []);
    assert!(assets.findings(AssetKind::Sprite, "once.png")[0].message.contains("`num_plays` is 1"));
}
