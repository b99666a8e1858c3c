//! What the numbers of a BDF font's glyphs stand for.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS};

/// The IBM PC's characters from 128 on. `encoding_rs` has only what the web uses.
const CODE_PAGE_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

#[derive(Clone, Copy)]
pub enum Charset {
    Unicode,
    CodePage437,
    /// A glyph's number is its bytes.
    Encoded(&'static Encoding),
    /// It is a row and a column, each of which the encoding writes with its top bit set, after a prefix.
    Rows(&'static Encoding, &'static [u8]),
}

impl Charset {
    /// From the properties `CHARSET_REGISTRY` and `CHARSET_ENCODING`.
    pub fn named(registry: &str, encoding: &str) -> Option<Self> {
        let registry = registry.to_lowercase();
        let encoding = encoding.to_lowercase();
        let labels = [format!("{registry}-{encoding}"), format!("cp{encoding}"), encoding.clone()];
        Some(match registry.split('.').next().unwrap_or("") {
            "" | "iso10646" | "unicode" | "iso646" | "ascii" => Self::Unicode,
            "iso8859" if encoding == "1" => Self::Unicode,
            _ if encoding.ends_with("437") => Self::CodePage437,
            "jisx0201" => Self::Encoded(SHIFT_JIS),
            "jisx0208" => Self::Rows(EUC_JP, &[]),
            "jisx0212" => Self::Rows(EUC_JP, &[0x8f]),
            "gb2312" => Self::Rows(GBK, &[]),
            "ksc5601" | "ksx1001" => Self::Rows(EUC_KR, &[]),
            "gbk" => Self::Encoded(GBK),
            "big5" => Self::Encoded(BIG5),
            "tis620" => Self::Encoded(encoding_rs::WINDOWS_874),
            _ => Self::Encoded(labels.iter().find_map(|label| Encoding::for_label(label.as_bytes()))?),
        })
    }

    pub fn character(self, code: u32) -> Option<char> {
        let [.., high, low] = code.to_be_bytes();
        let (encoding, bytes) = match self {
            Self::CodePage437 if (128..256).contains(&code) => {
                return CODE_PAGE_437.chars().nth(code as usize - 128);
            }
            Self::Encoded(encoding) if (128..256).contains(&code) => (encoding, vec![low]),
            Self::Encoded(encoding) if code > 255 && !encoding.is_single_byte() => {
                (encoding, vec![high, low])
            }
            Self::Rows(encoding, prefix) if code > 255 => {
                (encoding, [prefix, &[high | 128, low | 128]].concat())
            }
            _ => return char::from_u32(code),
        };
        encoding.decode_without_bom_handling_and_without_replacement(&bytes)?.chars().next()
    }
}
