use greenroom_abstractions::InputEvent;

const STAR: u8 = b'*';

/// The texts that must not leave a player's machine, such as its folders.
///
/// Their letters and digits are overwritten with `*`, byte for byte. So a snapshot stays readable,
/// and a game that has kept such a text finds the same one in its state and in its input.
#[derive(Clone, Debug, Default)]
pub struct Mask(Vec<String>);

impl Mask {
    /// Adds a text. It is found only as it is written here.
    pub fn add(&mut self, text: String) {
        self.0.push(text);
    }

    /// Whether `text` could be what has become `masked`.
    pub fn matches(masked: &str, text: &str) -> bool {
        masked.len() == text.len()
            && masked.bytes().zip(text.bytes()).all(|(one, other)| one == other || one == STAR)
    }

    pub(super) fn bytes(&self, bytes: &mut [u8]) {
        // All are looked for before any is overwritten, because one folder may hold another.
        let mut end = 0;
        for at in 0..bytes.len() {
            for text in self.0.iter().filter(|text| bytes[at..].starts_with(text.as_bytes())) {
                end = end.max(at + text.len());
            }
            if at < end && (bytes[at].is_ascii_alphanumeric() || !bytes[at].is_ascii()) {
                bytes[at] = STAR;
            }
        }
    }

    /// The text with all that is private overwritten.
    pub fn text(&self, text: &str) -> String {
        let mut bytes = Vec::from(text);
        self.bytes(&mut bytes);
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// A paste is an event for each character, all in one tick.
    pub(super) fn typing(&self, input: &mut [InputEvent]) {
        let mut text = String::new();
        for event in &*input {
            if let InputEvent::Typed(letter) = *event {
                text.push(letter);
            }
        }
        let (masked, mut at) = (self.text(&text), 0);
        for event in input {
            if let InputEvent::Typed(letter) = event {
                let is_masked = masked.as_bytes().get(at) == Some(&STAR);
                at += letter.len_utf8();
                if is_masked {
                    *letter = STAR.into();
                }
            }
        }
    }
}
