//! Files of solids: glTF to look at, STL and 3MF to print.

mod gltf;

pub(crate) use gltf::glb;
