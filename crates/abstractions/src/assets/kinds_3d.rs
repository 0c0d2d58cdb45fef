use greenroom_media::Model3d;

use crate::Asset;

impl Asset for Model3d {
    const KIND: &'static str = "3D model";

    fn bytes(&self) -> usize {
        self.own_bytes()
    }
}
