use glam::{Affine2, IVec2, UVec2, Vec2, ivec2, vec2};

use crate::{Cells, Rect};

/// Where a map's cells lie, in the map's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The shape of the cells.
    pub orientation: Orientation,
    /// How many columns and rows there are. An endless map has cells beyond them.
    pub size: UVec2,
    /// The width and height of a cell, in pixels.
    pub cell_size: UVec2,
    /// Whether cells may lie anywhere, even at negative coordinates.
    pub endless: bool,
}

/// The shape of a [`Grid`]'s cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Orientation {
    /// Rectangles. Rows are drawn rightward and follow one another downward, unless a flag is set.
    Orthogonal { leftward: bool, upward: bool },
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds, in a zigzag that fills a rectangle.
    Staggered(Stagger),
    /// Hexagons, whose two straight sides are `side` pixels long.
    Hexagonal { stagger: Stagger, side: u32 },
}

/// Which cells of a [`Grid`] are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stagger {
    /// Whether columns are shifted down, rather than rows to the right.
    pub columns: bool,
    /// Whether the even ones are shifted, rather than the odd.
    pub even: bool,
}

impl Grid {
    /// So many columns and rows of rectangles.
    pub fn orthogonal(size: impl Into<UVec2>, cell_size: impl Into<UVec2>) -> Self {
        let orientation = Orientation::Orthogonal { leftward: false, upward: false };
        Self { orientation, size: size.into(), cell_size: cell_size.into(), endless: false }
    }

    /// Whether a tile can be set at this column and row.
    pub fn contains(&self, cell: impl Into<IVec2>) -> bool {
        let cell = cell.into();
        let inside = cell.min_element() >= 0 && cell.as_uvec2().cmplt(self.size).all();
        (inside || self.endless) && Cells::reaches(cell)
    }

    /// The rectangle around all its columns and rows, as a camera's bounds. No layer's offset
    /// widens it, as one does a map's [extent](crate::TileMap::extent).
    pub fn bounds(&self) -> Rect {
        self.area(IVec2::ZERO, self.size.as_ivec2() - 1)
    }

    /// The rectangle around a cell.
    pub fn cell_area(&self, cell: impl Into<IVec2>) -> Rect {
        let lattice = self.lattice();
        Rect::new(lattice.corner(self.site(cell.into())), lattice.cell)
    }

    /// The corners, clockwise, of a rectangle, a diamond or a hexagon with its box at (0, 0). Some
    /// of them coincide.
    pub fn cell_outline(&self) -> [Vec2; 8] {
        let size = self.cell_area([0, 0]).size();
        // The straight part of the top and bottom, and of the left and right.
        let straight = match self.orientation {
            Orientation::Orthogonal { .. } => size,
            Orientation::Hexagonal { stagger, side } if stagger.columns => Vec2::X * side as f32,
            Orientation::Hexagonal { side, .. } => Vec2::Y * side as f32,
            _ => Vec2::ZERO,
        };
        let (low, high) = ((size - straight) / 2.0, (size + straight) / 2.0);
        let x = [low.x, high.x, size.x, size.x, high.x, low.x, 0.0, 0.0];
        let y = [0.0, 0.0, low.y, high.y, size.y, size.y, high.y, low.y];
        std::array::from_fn(|corner| Vec2::new(x[corner], y[corner]))
    }

    /// The cell under a point, which may be outside the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let Lattice { origin, step, cell } = self.lattice();
        let distance = |candidate: &IVec2| {
            let apart = point - self.cell_area(*candidate).center();
            match self.orientation {
                Orientation::Hexagonal { .. } => apart.length_squared(),
                _ => (apart / cell).abs().element_sum(),
            }
        };
        if let Orientation::Orthogonal { .. } = self.orientation {
            return (point / cell).floor().as_ivec2();
        }
        let site = whole((point - origin - cell / 2.0) / step);
        let around = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter();
        let cells = around.filter_map(|offset| self.cell_on(site + offset));
        cells.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// From the ground, where Tiled measures objects, to the map's pixels.
    /// Only on an isometric map are the two different.
    pub fn ground_to_map(&self) -> Affine2 {
        let Orientation::Isometric = self.orientation else { return Affine2::IDENTITY };
        let Lattice { origin, step, cell } = self.lattice();
        let top = origin + vec2((cell.x / 2.0).floor(), 0.0);
        Affine2::from_cols(step / cell.y, vec2(-step.x, step.y) / cell.y, top)
    }

    /// The rectangle around the cells from `first` to `last`.
    pub(super) fn area(&self, first: IVec2, last: IVec2) -> Rect {
        let Lattice { origin, step, cell } = self.lattice();
        let Some(stagger) = self.stagger() else {
            let corners = [first, first.with_x(last.x), last, first.with_y(last.y)];
            let corners = Rect::around(corners.map(|at| origin + step * self.site(at).as_vec2()));
            return Rect { min: corners.min, max: corners.max + cell };
        };
        let (along, across) =
            if stagger.columns { (IVec2::Y, IVec2::X) } else { (IVec2::X, IVec2::Y) };
        let zigzag = along * (last - first).dot(across).min(1);
        let corner = |at: IVec2| (at + at * along).as_vec2() * step;
        Rect { min: corner(first), max: corner(last) + zigzag.as_vec2() * step + cell }
    }

    /// Where a cell is on the [`Lattice`].
    pub(super) fn site(&self, IVec2 { x, y }: IVec2) -> IVec2 {
        match (self.orientation, self.stagger()) {
            (_, Some(stagger)) if stagger.columns => ivec2(x, 2 * y + stagger.shift(x)),
            (_, Some(stagger)) => ivec2(2 * x + stagger.shift(y), y),
            (Orientation::Isometric, _) => ivec2(x - y, x + y),
            _ => ivec2(x, y) * self.direction(),
        }
    }

    /// The cell on a site. Where rows interlock, every other site has none.
    pub(super) fn cell_on(&self, site @ IVec2 { x, y }: IVec2) -> Option<IVec2> {
        let cell = match (self.orientation, self.stagger()) {
            (_, Some(stagger)) if stagger.columns => ivec2(x, y >> 1),
            (_, Some(_)) => ivec2(x >> 1, y),
            (Orientation::Isometric, _) => ivec2((x + y) >> 1, (y - x) >> 1),
            _ => site * self.direction(),
        };
        (self.site(cell) == site).then_some(cell)
    }

    pub(super) fn lattice(&self) -> Lattice {
        let (origin, cell) = (Vec2::ZERO, self.cell_size.as_vec2());
        let side = match self.orientation {
            Orientation::Orthogonal { .. } => {
                return Lattice { origin, step: cell * self.direction().as_vec2(), cell };
            }
            Orientation::Isometric => {
                let left = (self.size.y as f32 * cell.x / 2.0).floor() - (cell.x / 2.0).floor();
                return Lattice { origin: vec2(left, 0.0), step: cell / 2.0, cell };
            }
            Orientation::Staggered(_) => Vec2::ZERO,
            Orientation::Hexagonal { stagger, side } => {
                side as f32 * if stagger.columns { Vec2::X } else { Vec2::Y }
            }
        };
        // Tiled keeps these cells on whole pixels, by shrinking one that does not halve evenly.
        let slope = ((cell - side) / 2.0).trunc();
        Lattice { origin, step: (side + slope).max(Vec2::ONE), cell: side + slope * 2.0 }
    }

    fn stagger(&self) -> Option<Stagger> {
        match self.orientation {
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } => {
                Some(stagger)
            }
            _ => None,
        }
    }

    fn direction(&self) -> IVec2 {
        let sign = |reversed| if reversed { -1 } else { 1 };
        match self.orientation {
            Orientation::Orthogonal { leftward, upward } => ivec2(sign(leftward), sign(upward)),
            _ => IVec2::ONE,
        }
    }
}

impl Stagger {
    fn shift(self, line: i32) -> i32 {
        (line & 1) ^ i32::from(self.even)
    }
}

/// The one form that every orientation takes: the cell on site `s` has its top left corner at
/// `origin + step * s`, and sites are drawn row by row in rising order.
pub(super) struct Lattice {
    pub(super) origin: Vec2,
    pub(super) step: Vec2,
    pub(super) cell: Vec2,
}

impl Lattice {
    /// Diamonds of an odd size would fall between pixels, so this rounds.
    pub(super) fn corner(&self, site: IVec2) -> Vec2 {
        let exact = self.origin + self.step * site.as_vec2();
        vec2(exact.x.floor(), exact.y.ceil())
    }
}

/// Rounds down, to a range beyond any map and within which sums cannot overflow.
pub(super) fn whole(site: Vec2) -> IVec2 {
    site.floor().as_ivec2().clamp(IVec2::splat(-1 << 28), IVec2::splat(1 << 28))
}
