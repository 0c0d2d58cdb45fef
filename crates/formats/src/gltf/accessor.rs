//! Typed values in a buffer, checked once so that reading them cannot go out of bounds.

use gltf::json::{self, Index, accessor::ComponentType};

use super::{
    error::{Result, Within, damaged, item, known},
    resources::{Resources, size},
};

pub(super) struct Accessor<'a> {
    pub(super) count: usize,
    /// How many numbers make one element.
    pub(super) width: usize,
    /// `None` stands for zeros.
    dense: Option<Elements<'a>>,
    /// The elements that are replaced, in rising order, and their values.
    sparse: Option<(Vec<u32>, Elements<'a>)>,
}

/// Elements that a decoder has made, with no gaps between them.
#[cfg_attr(not(feature = "draco"), allow(dead_code, reason = "only Draco makes them"))]
pub(super) struct Decoded {
    pub(super) bytes: Vec<u8>,
    pub(super) count: usize,
    pub(super) width: usize,
    pub(super) component: ComponentType,
    pub(super) normalized: bool,
}

#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
    normalized: bool,
}

impl Resources<'_> {
    /// The accessor, whose elements must have one of these widths.
    pub(super) fn accessor(
        &self,
        index: Index<json::Accessor>,
        widths: &[usize],
    ) -> Result<Accessor<'_>> {
        let accessor = item(&self.document.accessors, "accessors", index)?;
        self.check(accessor, widths).within(format_args!("accessors[{index}]"))
    }

    /// Every element of an accessor.
    pub(super) fn read_all<const N: usize>(
        &self,
        index: Index<json::Accessor>,
    ) -> Result<Vec<[f32; N]>> {
        let accessor = self.accessor(index, &[N])?;
        self.budget.spend::<[f32; N]>(accessor.count)?;
        let values: Vec<_> = (0..accessor.count).map(|at| accessor.floats(at, [0.0; N])).collect();
        if !values.as_flattened().iter().all(|value| value.is_finite()) {
            return damaged(format!("accessors[{index}] has a number that is not finite"));
        }
        Ok(values)
    }

    pub(super) fn read_indices(&self, index: Index<json::Accessor>) -> Result<Vec<u32>> {
        let accessor = self.accessor(index, &[1])?;
        self.budget.spend::<u32>(accessor.count)?;
        let integer = |at| accessor.locate(at).map_or(0, |(from, at)| from.number(at, 0) as u32);
        Ok((0..accessor.count).map(integer).collect())
    }

    fn check(&self, accessor: &json::Accessor, widths: &[usize]) -> Result<Accessor<'_>> {
        let (count, kind) = (size(accessor.count), known(&accessor.type_, "type")?);
        let width = kind.multiplicity();
        check_width(width, widths)?;
        let elements = |view, offset, count: usize, component: ComponentType, width: usize| {
            let (bytes, stride) = self.view(view)?;
            let element = component.size() * width;
            let stride = stride.unwrap_or(element);
            let needed = count
                .checked_sub(1)
                .map_or(0, |last| last.saturating_mul(stride).saturating_add(element));
            match bytes.get(size(offset)..).filter(|bytes| bytes.len() >= needed) {
                Some(bytes) => {
                    Ok(Elements { bytes, stride, component, normalized: accessor.normalized })
                }
                None => damaged(format!("its {count} elements reach past bufferViews[{view}]")),
            }
        };
        let component = known(&accessor.component_type, "componentType")?.0;
        let offset = accessor.byte_offset.unwrap_or_default();
        let dense =
            accessor.buffer_view.map(|view| elements(view, offset, count, component, width));
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let (indices, values, replaced) = (&sparse.indices, &sparse.values, size(sparse.count));
            let index_type = known(&indices.component_type, "componentType")?.0;
            let places =
                elements(indices.buffer_view, indices.byte_offset, replaced, index_type, 1)?;
            self.budget.spend::<u32>(replaced)?;
            let places: Vec<_> = (0..replaced).map(|at| places.number(at, 0) as u32).collect();
            if !places.is_sorted() || places.last().is_some_and(|&last| last as usize >= count) {
                return damaged("its sparse indices are out of order or out of range");
            }
            Ok((
                places,
                elements(values.buffer_view, values.byte_offset, replaced, component, width)?,
            ))
        });
        Ok(Accessor { count, width, dense: dense.transpose()?, sparse: sparse.transpose()? })
    }
}

fn check_width(width: usize, widths: &[usize]) -> Result<()> {
    if !widths.contains(&width) {
        return damaged(format!("its elements have {width} numbers where {widths:?} are needed"));
    }
    Ok(())
}

impl Decoded {
    pub(super) fn accessor(&self, widths: &[usize]) -> Result<Accessor<'_>> {
        let Self { ref bytes, count, width, component, normalized } = *self;
        check_width(width, widths)?;
        let dense = Elements { bytes, stride: width * component.size(), component, normalized };
        Ok(Accessor { count, width, dense: Some(dense), sparse: None })
    }
}

impl Accessor<'_> {
    /// The element at `at`, which is below `count`. Where it is too narrow, `values` shows through.
    pub(super) fn floats<const N: usize>(&self, at: usize, mut values: [f32; N]) -> [f32; N] {
        let place = self.locate(at);
        for (part, value) in values[..self.width.min(N)].iter_mut().enumerate() {
            *value = place.map_or(0.0, |(from, at)| from.float(at, part));
        }
        values
    }

    fn locate(&self, at: usize) -> Option<(&Elements<'_>, usize)> {
        if let Some((places, values)) = &self.sparse
            && let Ok(found) = places.binary_search(&(at as u32))
        {
            return Some((values, found));
        }
        self.dense.as_ref().map(|dense| (dense, at))
    }
}

impl Elements<'_> {
    /// An `f64` holds every component type exactly.
    fn number(&self, at: usize, part: usize) -> f64 {
        let (bytes, at) = (self.bytes, at * self.stride + part * self.component.size());
        let two = || [bytes[at], bytes[at + 1]];
        let four = || [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]];
        match self.component {
            ComponentType::I8 => bytes[at].cast_signed().into(),
            ComponentType::U8 => bytes[at].into(),
            ComponentType::I16 => i16::from_le_bytes(two()).into(),
            ComponentType::U16 => u16::from_le_bytes(two()).into(),
            ComponentType::U32 => u32::from_le_bytes(four()).into(),
            ComponentType::F32 => f32::from_le_bytes(four()).into(),
        }
    }

    fn float(&self, at: usize, part: usize) -> f32 {
        let number = self.number(at, part) as f32;
        match self.component {
            _ if !self.normalized => number,
            ComponentType::I8 => (number / 127.0).max(-1.0),
            ComponentType::U8 => number / 255.0,
            ComponentType::I16 => (number / 32_767.0).max(-1.0),
            ComponentType::U16 => number / 65_535.0,
            ComponentType::U32 | ComponentType::F32 => number,
        }
    }
}
