//! Keeps free text whole in Shift_JIS, by references such as `&#252;`.

use encoding_rs::SHIFT_JIS;

/// Shift_JIS has a look-alike for each of these, which would come back as another character.
const LOOK_ALIKES: [char; 3] = ['¥', '‾', '−'];

pub(super) fn reference(character: char) -> String {
    format!("&#{};", u32::from(character))
}

pub(crate) fn to_shift_jis(text: &str) -> Vec<u8> {
    let protect = |text: String, character| text.replace(character, &reference(character));
    let text = LOOK_ALIKES.into_iter().fold(text.to_owned(), protect);
    SHIFT_JIS.encode(&text).0.into_owned()
}

pub(super) fn escape(text: &str) -> String {
    text.replace("&#", "&#38;#")
}

pub(super) fn unescape(text: &str) -> String {
    let mut pieces = text.split("&#");
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let decoded = piece.split_once(';').and_then(|(digits, rest)| {
            let character = char::from_u32(digits.parse().ok()?)?;
            (!matches!(character, '\n' | '\r')).then_some((character, rest))
        });
        match decoded {
            Some((character, rest)) => out.extend([character].into_iter().chain(rest.chars())),
            None => out.extend(["&#", piece]),
        }
    }
    out
}
