//! Finds where a capture stopped by reading what it wrote, so a capture that works pays nothing.

use super::{
    decoder::{Decoder, Token},
    encoder::Encoder,
    wire::tag,
};
use crate::fault::Fault;

impl Encoder<'_> {
    /// The path of the value that was being written when the last body failed or panicked.
    pub(crate) fn unfinished_path(&self) -> String {
        let mut decoder = Decoder::new(&self.out[self.body_start..], self.names.all().to_vec());
        decoder.skip().err().map(|end| end.path()).unwrap_or_default()
    }
}

impl Decoder<'_> {
    fn skip(&mut self) -> Result<(), Fault> {
        let token = self.token()?;
        match token {
            Token::Some => return self.skip(),
            Token::Variant(name) => return self.skip().map_err(|end| end.inside(name)),
            Token::List | Token::Map | Token::Struct => {}
            _ => return Ok(()),
        }
        let mut index = 0;
        while !self.input.eat(tag::END) {
            match token {
                Token::Struct => {
                    let name = self.name()?;
                    self.skip().map_err(|end| end.inside(name))?;
                }
                Token::Map => {
                    let key = self.tree()?;
                    self.skip().map_err(|end| end.in_item(key.label()))?;
                }
                _ => self.skip().map_err(|end| end.in_item(index))?,
            }
            index += 1;
        }
        Ok(())
    }
}
