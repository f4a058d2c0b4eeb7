//! Files of solids: glTF to look at, STL and 3MF to print.

mod gltf;
mod printing;

pub(crate) use gltf::glb;
pub(crate) use printing::{stl, three_mf};
