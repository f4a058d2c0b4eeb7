//! Pictures on the faces of a cube.
