//! Challenges as a folder of models with their booklet.

use super::{Export, ExportFormat};
use crate::format::Model;
use crate::model::Error;
use crate::store::atomic::{is_same_file, unwritable, write_atomically};
use crate::topics::design::ChallengeReport;
use crate::view::paper::Paper;
use crate::view::pdf::PRODUCER;
use std::io::Write;
use std::path::Path;

impl ChallengeReport {
    /// Writes `challenge-01.toml` and so on, and `booklet.pdf`, into a folder that is made if need be. It notes them in
    /// [`Self::files`]. With no challenge, nothing is written.
    ///
    /// # Errors
    /// If a file cannot be written. Nothing is, if one would replace the `input` or a file that no such call has written.
    pub fn save(
        &mut self,
        folder: &Path,
        title: &str,
        paper: Paper,
        input: Option<&Path>,
    ) -> Result<(), Error> {
        let (mut files, mut models) = (Vec::new(), Vec::new());
        let digits = self.challenges.len().to_string().len().max(2);
        for (challenge, number) in self.challenges.iter().zip(1..) {
            files.push((
                folder.join(format!("challenge-{number:0digits$}.toml")),
                challenge.text.clone().into_bytes(),
                Self::MARK,
            ));
            let mut model = Model::parse(&challenge.text)?;
            (model.label, model.description) = (Some(challenge.grade.into()), None);
            models.push(model);
        }
        if models.is_empty() {
            return Ok(());
        }
        let mut booklet = Vec::new();
        Export::booklet(&models).title(title).paper(paper).write(ExportFormat::Pdf, &mut booklet)?;
        files.push((folder.join("booklet.pdf"), booklet, PRODUCER));
        let named = |path: &Path, error: Error| error.in_file(&path.to_string_lossy());
        for (path, _, mark) in files.iter().filter(|(path, ..)| path.is_file()) {
            let is_ours = std::fs::read(path).is_ok_and(|old| String::from_utf8_lossy(&old).contains(mark));
            if !is_ours || input.is_some_and(|input| is_same_file(input, path)) {
                return Err(named(
                    path,
                    Error::input("the challenges would replace this file", "choose another folder"),
                ));
            }
        }
        std::fs::create_dir_all(folder).map_err(|error| named(folder, unwritable(error)))?;
        for (path, bytes, _) in files {
            write_atomically(&path, |out| out.write_all(&bytes).map_err(unwritable))
                .map_err(|error| named(&path, error))?;
            self.files.push(path);
        }
        Ok(())
    }
}
