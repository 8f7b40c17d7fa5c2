//! A puzzle and its terms as things to draw, so that no picture has to parse their text.

use serde::Serialize;

/// How a picture shows the puzzle.
#[derive(Clone, Default, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Board {
    #[default]
    List,
    /// The names of the balls.
    Scales {
        balls: Vec<String>,
    },
    /// Cells, numbered down each column of rising y and then across.
    Grid {
        width: u32,
        height: u32,
        first: i64,
        north_is_up: bool,
    },
    /// The names of the colours.
    Pegs {
        colors: Vec<String>,
    },
    Tiles,
    /// Entities in rows, each with a value of every category. The first category names them.
    Chart {
        categories: Vec<String>,
        values: Vec<String>,
    },
}

/// A question or a case on the [`Board`]. Balls, cells, colours and values go by their number there.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    /// The left pan and the right.
    Pans([Vec<u32>; 2]),
    Odd {
        heavy: Vec<u32>,
        light: Vec<u32>,
    },
    Cell(u32),
    Pegs(Vec<u8>),
    Letters(Vec<char>),
    /// The values of a chart, row by row.
    Values(Vec<u16>),
}

/// One tile or peg of an outcome.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Green,
    Yellow,
    Grey,
    Black,
    White,
}
