//! Writing an adapter and its stand-in into the current folder.

use std::{fs::File, io::Write, path::Path};

use raydiff_question::error::Error;

use super::language::{Language, Template};

/// Writes a language's two files, or neither if a name is taken. Returns what to tell the user,
/// which ends with the command to run next.
pub fn write_adapter(language: &Language) -> Result<String, Error> {
    let templates = [language.adapter, language.stand_in];
    for template in templates {
        let path = Path::new(template.name);
        // Unlike `exists`, this also sees a link that leads nowhere.
        if path.symlink_metadata().is_ok() {
            let cause = "is already there, so nothing was written; move it, or use another folder";
            return Err(Error::in_file(path, cause));
        }
    }
    for template in templates {
        write_new(template)?;
    }
    Ok(next_steps(language))
}

fn write_new(template: Template) -> Result<(), Error> {
    let path = Path::new(template.name);
    File::create_new(path)
        .and_then(|mut file| file.write_all(template.text.as_bytes()))
        .map_err(|cause| Error::unwritable(path, cause))
}

fn next_steps(language: &Language) -> String {
    let adapter = language.adapter.name;
    let stand_in = language.stand_in.name;
    let command = language.command;
    format!(
        "wrote {adapter}: call your generator from the three functions under YOUR CODE\n\
         wrote {stand_in}: a small generator, to delete once yours is in\n\
         \n\
         Until then, a pass is the stand-in's and says nothing of yours. Run:\n\
         \n    {command}\n"
    )
}
