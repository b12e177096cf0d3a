//! The manual stays true.

use raydiff_question::diagnosis::Diagnosis;

use crate::*;

fn pages() -> Vec<String> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([root().join("README.md")])
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// A transcript's lines must be printed in order; `...` stands for any that are left out.
#[test]
#[cfg_attr(windows, ignore = "the manual shows the paths and quotes of Unix")]
fn transcripts_are_what_the_commands_print() {
    let mut checked = 0;
    for page in pages() {
        for block in page.split("```console\n$ raydiff ").skip(1) {
            let (arguments, wanted) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let printed = Desk::new().run(arguments).stdout;
            let mut rest = printed.as_str();
            for part in wanted.split("...\n") {
                rest = rest
                    .split_once(part)
                    .unwrap_or_else(|| panic!("raydiff {arguments} printed\n{printed}"))
                    .1;
            }
            checked += 1;
        }
    }
    assert!(checked >= 3);
}

#[test]
fn every_diagnosis_is_in_the_manual_with_its_hint() {
    let page = fs::read_to_string(root().join("docs/diagnoses.md")).unwrap();
    for diagnosis in Diagnosis::ALL {
        assert!(page.contains(&format!("| `{diagnosis}` | {} |", diagnosis.look())), "{diagnosis}");
    }
    assert_eq!(page.matches("\n| `").count(), Diagnosis::ALL.len());
}
