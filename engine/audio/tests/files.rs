use super::*;

#[test]
fn files_that_are_empty_cut_or_foreign_say_so() {
    let whole = wav(8000, tone(8000, 500, 800));
    let mut no_rate = whole.clone();
    no_rate[24..32].fill(0);
    let message = |bytes: &[u8]| Track::open(source(bytes.to_vec())).err().unwrap().message.clone();
    assert_eq!(message(b""), "the file is empty");
    assert_eq!(message(&whole[..900]), "the file is cut short");
    assert_eq!(message(&midi(&[0, 0x90, 60, 100])[..24]), "the file is cut short");
    assert_eq!(message(&include_bytes!("../../../assets/theme.ogg")[..50_000]), "the file is cut short");
    assert!(message(b"hello, world").contains("not a kind of sound"));
    assert_eq!(message(&no_rate), "the file is damaged");
}

const MP3: &[u8] = include_bytes!("../../../tests/frozen/format-1/assets/tone.mp3");

#[test]
fn a_playable_kind_inside_another_is_refused_and_not_played_as_noise() {
    let whole = wav(8000, tone(8000, 500, 800));
    let with = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    let mut rng = crate::math::Rng::new(1);
    let noise = Vec::from_iter((0..300_000).map(|_| rng.int(0, 255) as u8));
    for (bytes, name) in [
        ([b"wvpk....", &whole[..]].concat(), "this is WavPack, which"),
        ([b"ID3\x04\0\0\0\0\0\0MAC ", &whole[..]].concat(), "this is Monkey's Audio, which"),
        ([b"RIFF\0\0\0\0AVI ", MP3].concat(), "this is an AVI video, which"),
        ([b"\0\0\0\x20ftypM4A ", MP3].concat(), "this is MPEG-4"),
        ([b"OggS", &[0; 24][..], b"OpusHead"].concat(), "this is Ogg Opus, which"),
        (with(20, &[0x31]), "this is GSM in a WAV file, which"),
        (with(44, &[0xff, 0x1f, 0, 0xe8]), "this is DTS in a WAV file, which"),
        ([b"NEW!", &whole[..]].concat(), "this is not a kind"),
        ([&[0xff, 0xfb, 0x90, 0], &noise[..]].concat(), "this is not a kind"),
        (noise.clone(), "this is not a kind"),
        (vec![0; 5000], "this is not a kind"),
    ] {
        let fault = Track::open(source(bytes)).err().expect(name);
        assert!(
            fault.message.starts_with(name) && fault.help.as_ref().unwrap().contains("save it as"),
            "{fault}"
        );
    }
}

#[test]
fn tags_that_are_damaged_doubled_padded_or_huge_do_not_change_the_sound() {
    let played =
        |bytes: Vec<u8>| Vec::from_iter(Track::open(source(bytes)).unwrap().play(false, 0.0).take(30_000));
    let tag = |stated: usize, real: usize| {
        let size = [21, 14, 7, 0].map(|shift| (stated >> shift & 0x7f) as u8);
        [b"ID3\x04\0\0", &size[..], &b"TSSE\0\0\x7f\x7f".repeat(real / 8)].concat()
    };
    let bare = &MP3[MP3.array_windows().position(|pair| matches!(pair, [0xff, 0xe0..=0xff])).unwrap()..];
    let flac = &include_bytes!("../../../tests/frozen/format-1/assets/tone.flac")[..];
    for file in [bare, flac] {
        let clean = played(file.to_vec());
        assert!(peak(&clean) > 0.3);
        for before in
            [tag(16, 16), tag(10, 32), [tag(8, 8), tag(8, 8), vec![0; 900]].concat(), tag(2 << 20, 2 << 20)]
        {
            assert!(played([&before, file].concat()) == clean, "{} bytes", before.len());
        }
    }
}
