use greenroom_media::Model3d;

use crate::{Asset, Transfer};

impl Asset for Model3d {
    const KIND: &'static str = "3D model";
    const TRANSFER: Transfer<Self> = Transfer::LENT;

    fn bytes(&self) -> usize {
        self.own_bytes()
    }
}
