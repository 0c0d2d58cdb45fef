//! Colour profiles, applied as a browser does on an sRGB screen.

use std::sync::Arc;

use greenroom_media::Image;
use moxcms::{
    Chromaticity, CicpProfile, CmsError, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, ToneReprCurve, Transform8BitExecutor, TransformOptions,
};
use png::{ColorType, ScaledFloat, SourceChromaticities};

use super::{DecodeError, damaged};
use crate::image_format::is_usual_gamma;

/// What a file says about its colours.
pub(super) enum Profile {
    Icc(Vec<u8>),
    /// The numbers of its primaries and its curve in ITU-T H.273.
    CodePoints(u8, u8),
    Gamma(ScaledFloat, Option<SourceChromaticities>),
}

impl Profile {
    /// Editors leave a grey profile in a picture that has been made a colour one, where it is void.
    pub(super) fn icc(bytes: &[u8], is_grey: bool) -> Option<Self> {
        (is_grey || bytes.get(16..20) != Some(b"GRAY")).then(|| Self::Icc(bytes.into()))
    }

    /// A PNG may say it in several ways, which its standard puts in this order.
    pub(super) fn of_png(info: &png::Info) -> Option<Self> {
        if let Some(points) = info.coding_independent_code_points {
            return Some(Self::CodePoints(points.color_primaries, points.transfer_function));
        }
        if let Some(icc) = &info.icc_profile {
            return Self::icc(
                icc,
                matches!(info.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha),
            );
        }
        let gamma =
            info.gama_chunk.filter(|gamma| info.srgb.is_none() && gamma.into_scaled() > 0)?;
        let is_srgb = info.chrm_chunk.is_none() && is_usual_gamma(gamma.into_scaled());
        (!is_srgb).then_some(Self::Gamma(gamma, info.chrm_chunk))
    }

    fn parse(&self) -> Result<ColorProfile, String> {
        let mut profile = ColorProfile::new_srgb();
        profile.cicp = None;
        let curve = match *self {
            Self::Icc(ref bytes) => {
                let icc = ColorProfile::new_from_slice(bytes).map_err(text)?;
                match icc.color_space {
                    DataColorSpace::Rgb => return Ok(icc),
                    // Grey has been made RGB by now, so each channel takes its curve.
                    DataColorSpace::Gray => icc.gray_trc.ok_or("it has no curve")?,
                    _ => return Err("it is for neither RGB nor grey".into()),
                }
            }
            Self::CodePoints(_, 16 | 18) => return Err("it is for HDR".into()),
            Self::CodePoints(primaries, curve) => {
                profile = ColorProfile::new_from_cicp(CicpProfile {
                    color_primaries: primaries.try_into().map_err(text)?,
                    transfer_characteristics: curve.try_into().map_err(text)?,
                    matrix_coefficients: MatrixCoefficients::Identity,
                    full_range: true,
                });
                // These are the curves of video cameras, whose pictures are shown with BT.1886's.
                let (1 | 6 | 14 | 15) = curve else { return Ok(profile) };
                profile.cicp = None;
                ToneReprCurve::Parametric(vec![2.4])
            }
            Self::Gamma(gamma, chromaticities) => {
                if let Some(SourceChromaticities { white, red, green, blue }) = chromaticities {
                    let [white, red, green, blue] = [white, red, green, blue]
                        .map(|(x, y)| Chromaticity { x: x.into_value(), y: y.into_value() });
                    let primaries = ColorPrimaries { red, green, blue };
                    profile.update_rgb_colorimetry(white.to_xyyb(), primaries);
                    if !profile.profile_volume().is_some_and(f32::is_normal) {
                        return Err("its primaries enclose no colours".into());
                    }
                }
                ToneReprCurve::Parametric(vec![gamma.into_value().recip()])
            }
        };
        [profile.red_trc, profile.green_trc, profile.blue_trc] =
            [0; 3].map(|_| Some(curve.clone()));
        Ok(profile)
    }
}

fn text(error: CmsError) -> String {
    error.to_string()
}

/// From a profile's colours to sRGB.
pub(super) struct Conversion(Arc<Transform8BitExecutor>);

impl Conversion {
    /// `None` if the profile is sRGB's. The error says why it cannot be used.
    pub(super) fn new(profile: &Profile) -> Result<Option<Self>, String> {
        // Fixed point is some steps out in the darkest colours.
        let options = TransformOptions { prefer_fixed_point: false, ..Default::default() };
        let (from, to) = (profile.parse()?, ColorProfile::new_srgb());
        let transform = from.create_transform_8bit(Layout::Rgba, &to, Layout::Rgba, options);
        let transform = transform.map_err(text)?;

        // There are many profiles of sRGB, which differ by rounding. They must leave pixels exact.
        let greys = (0..=255).map(|grey| [grey, grey, grey, 255]);
        let level = |nth: u8| 55 + nth % 5 * 50;
        let colors = (0..125).map(|nth| [level(nth), level(nth / 5), level(nth / 25), 255]);
        let probe: Vec<u8> = greys.chain(colors).flatten().collect();
        let mut converted = probe.clone();
        transform.transform(&probe, &mut converted).map_err(text)?;
        let differs = probe.iter().zip(converted).any(|(from, to)| from.abs_diff(to) > 1);
        Ok(differs.then_some(Self(transform)))
    }

    pub(super) fn apply(&self, image: &Image) -> Result<Image, DecodeError> {
        let stored = image.pixels().as_flattened();
        let mut converted = vec![0; stored.len()];
        self.0.transform(stored, &mut converted).map_err(damaged)?;
        Ok(Image::new(image.size(), converted)?.mark_converted())
    }
}
