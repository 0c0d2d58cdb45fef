use greenroom_abstractions::AssetData;
use greenroom_media::{
    Environment,
    glam::{UVec2, Vec3},
};

use crate::{load, try_load};

fn file(width: u32, height: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n");
    [header.as_bytes(), pixels.as_flattened()].concat()
}

/// The red light in each pixel of the skybox's picture.
fn reds(environment: &Environment) -> Vec<f32> {
    let red = |&[red, .., divisor]: &[u8; 4]| (f32::from(red) / f32::from(divisor)).powi(2);
    environment.panorama().pixels().iter().map(|it| red(it) * environment.average()).collect()
}

#[test]
fn an_hdr_of_any_shape_is_also_an_environment_with_its_light_past_white() {
    let data = AssetData::new(load(&file(1, 2, &[[128, 0, 0, 139], [128, 0, 0, 137]])));
    let found = reds(data.get::<Environment>().unwrap());
    assert!((found[0] - 1024.0).abs() < 10.0 && (found[1] - 256.0).abs() < 3.0, "{found:?}");
}

#[test]
fn a_cut_or_huge_hdr_is_refused() {
    let refusal = |width, height| try_load(&file(width, height, &[[9; 4]])).unwrap_err();
    assert!(refusal(8192, 4096).contains("damaged"));
    assert!(refusal(16_384, 8192).contains("the limit is 1024 MiB"));
    assert!(refusal(100_000, 2).contains("cannot be 100000x2"));
    assert!(refusal(0, 0).contains("cannot be 0x0"));
}

#[test]
fn light_that_is_no_number_or_negative_is_none_and_infinite_light_is_finite() {
    let light = [f32::NAN, -1.0, f32::INFINITY].map(Vec3::splat);
    let environment = Environment::from_equirectangular(UVec2::new(3, 1), &light).unwrap();
    assert!(matches!(reds(&environment)[..], [0.0, 0.0, 9e8..2e9]));
    assert!(Environment::from_equirectangular(UVec2::new(2, 1), &light).is_err());
}
