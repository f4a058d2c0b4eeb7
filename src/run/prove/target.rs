//! Where a proof goes.

use crate::model::fingerprint::Fingerprint;
use crate::model::proof::{MAGIC, ProofKind, VERSION};
use crate::model::{Error, ProofWriter};
use std::io::Cursor;

/// Where a proof goes. Any path converts into one. If the search fails or is stopped, the target stays as it was.
///
/// ```
/// use tenfold::{Model, ProofTarget, Proved, Solver, UpTo};
///
/// let (solver, soma, mut proof) = (Solver::new(), Model::builtin("soma")?.puzzle, Vec::new());
/// let counts = solver.prove_count(&soma, UpTo::Rotation, ProofTarget::Memory(&mut proof))?.complete()?;
/// assert_eq!(solver.check_proof(&soma, &proof[..])?, Ok(Proved::Counts(counts)));
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum ProofTarget<'a> {
    /// A file that is new, empty or an earlier proof.
    #[cfg(feature = "files")]
    File(std::path::PathBuf),
    /// Bytes, which the proof replaces.
    Memory(&'a mut Vec<u8>),
}

#[cfg(feature = "files")]
impl<P: AsRef<std::path::Path>> From<P> for ProofTarget<'_> {
    fn from(path: P) -> Self {
        Self::File(path.as_ref().to_owned())
    }
}

impl ProofTarget<'_> {
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self {
            #[cfg(feature = "files")]
            Self::File(path) => crate::store::proof_file::check(path),
            Self::Memory(_) => Ok(()),
        }
    }

    /// Writes the header of a proof, and lets `body` write the rest.
    pub(crate) fn write<T>(
        self,
        kind: ProofKind,
        puzzle: Fingerprint,
        body: impl FnOnce(&mut ProofWriter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let fill = |out: &mut ProofWriter| {
            out.bytes(format!("{MAGIC}{VERSION}\n").as_bytes());
            out.number(kind as usize);
            out.bytes(&puzzle);
            body(out)
        };
        match self {
            #[cfg(feature = "files")]
            Self::File(path) => crate::store::proof_file::write(&path, fill),
            Self::Memory(bytes) => {
                let mut draft = Cursor::new(Vec::new());
                let mut out = ProofWriter::new(&mut draft);
                let result = fill(&mut out)?;
                let length = out.finish().expect("memory takes any write");
                *bytes = draft.into_inner();
                bytes.truncate(length as usize);
                Ok(result)
            }
        }
    }
}
