//! Checks the manual against the program.

use raydiff_cases::registry::Level;
use raydiff_question::diagnosis::Diagnosis;

use crate::*;

/// A Markdown file of the manual.
struct Page {
    path: PathBuf,
    text: String,
}

fn pages() -> Vec<Page> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .chain([root().join("README.md")])
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| Page { text: fs::read_to_string(&path).unwrap(), path }).collect()
}

/// A transcript's lines must be printed in order; `...` stands for any that are left out.
#[test]
#[cfg_attr(windows, ignore = "the manual shows the paths and quotes of Unix")]
fn transcripts_are_what_the_commands_print() {
    let mut checked = 0;
    for page in pages() {
        for block in page.text.split("```console\n").skip(1) {
            let block = block.strip_prefix("$ raydiff ").expect("a transcript starts with raydiff");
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

#[test]
fn the_help_describes_every_level_on_one_line() {
    for arguments in ["--help", "fuzz -h", "check --help"] {
        let help = Desk::new().run(arguments).exits(0).stdout;
        for level in Level::ALL {
            let is_its_row = |line: &str| {
                line.trim_start().starts_with(level.name()) && line.ends_with(level.description())
            };
            assert!(help.lines().any(is_its_row), "{level} in\n{help}");
        }
    }
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let prose: String = page.text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { &page.path } else { &page.path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(path).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            if !path.exists() || !anchor.is_empty() && !has_heading() {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// Runs the `sh` blocks of the manual. Each page gets one folder, and its blocks run in order.
///
/// A block that needs an outside program is left out. The line before it must name that program,
/// as in `<!-- needs cargo -->`.
#[cfg(unix)]
mod commands {
    use super::*;

    /// The only programs on the path besides raydiff, so that an unmarked block installs nothing.
    const BASIC_PROGRAMS: [&str; 6] = ["cat", "cp", "ls", "mkdir", "mv", "rm"];

    /// Stands in for raydiff, and cuts long budgets short.
    const QUICK_RAYDIFF: &str = r#"
        words=()
        while [ $# != 0 ]; do
          case $1 in
            --cases) shift ;;
            --depth | -d | --max-depth) words+=("$1" 2); shift ;;
            *) words+=("$1") ;;
          esac
          shift
        done
        case ${words[0]} in
          fuzz | check) words+=(--cases 20) ;;
        esac
        exec "$REAL_RAYDIFF" "${words[@]}""#;

    /// A correct engine. It also knows the unusual commands and arguments of the manual's examples.
    const ENGINE: &str = r#"
        [ "$1" != --fen ] || exec "$FAKE_ENGINE" script magic '' "$4" "$2"
        while read -r line; do
          line=${line/#count /go perft }
          echo "${line/#load /position fen }"
        done | "$REAL_RAYDIFF" serve"#;

    struct Block<'a> {
        line_number: usize,
        script: String,
        /// The outside program that the line before it names.
        needs: Option<&'a str>,
    }

    fn shell_blocks(page: &str) -> Vec<Block<'_>> {
        let lines: Vec<&str> = page.lines().map(str::trim).collect();
        let mut blocks = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            if ["```sh", "```bash", "```shell"].contains(line) {
                let before = lines[..index].iter().rfind(|line| !line.is_empty());
                let mark = before.and_then(|line| line.strip_prefix("<!-- needs "));
                let body = lines[index + 1..].iter().take_while(|line| **line != "```");
                blocks.push(Block {
                    line_number: index + 1,
                    script: body.map(|line| format!("{line}\n")).collect(),
                    needs: mark.and_then(|mark| mark.strip_suffix(" -->")),
                });
            }
        }
        blocks
    }

    /// The blocks run in the folder `work`, so that they can name `../old/my-engine`.
    fn new_desk() -> Desk {
        let desk = Desk::new();
        desk.write_script("bin/raydiff", QUICK_RAYDIFF);
        for program in BASIC_PROGRAMS {
            desk.write_script(&format!("bin/{program}"), &format!("command -p {program} \"$@\""));
        }
        desk.write_script("work/my-adapter", r#"exec "$FAKE_ENGINE" pipe"#);
        desk.write("work/raydiff-out/cases/NAME.toml", sample_case());
        desk
    }

    /// The case file of a bug, which `ENGINE` does not have.
    fn sample_case() -> String {
        fs::read_to_string(root().join("corpus/mutants/pinned-knight-moves.toml")).unwrap()
    }

    /// Writes each file that a block names, and that the reader is expected to have.
    fn provide_files(desk: &Desk, script: &str) {
        for word in script.split([' ', '\n', '\'', '"', ':']) {
            let name = format!("work/{word}");
            if word.starts_with('/') || word.contains('*') || desk.path(&name).exists() {
                continue;
            }
            match word.rsplit(['.', '/']).next().unwrap() {
                "my-engine" => desk.write_script(&name, ENGINE),
                "my-player" => {
                    desk.write_script(&name, r#"exec "${FAKE_ENGINE%/*}/fake_player" none magic"#)
                }
                "toml" => desk.write(&name, sample_case()),
                "epd" => desk.write(&name, format!("{KIWIPETE} ;D1 48\n")),
                "pgn" => desk.write(&name, "1. e4 e5 2. Nf3 Nc6 *\n"),
                _ => {}
            }
        }
    }

    /// Runs a block up to the first command that fails. Only a planted bug may be found.
    fn run_block(desk: &Desk, script: &str) -> Ran {
        provide_files(desk, script);
        // A background job runs in the foreground, so that its exit status is seen.
        let script = script.replace(" &\n", "\n").replace(" & ", " ");
        let script = script.replace("\"FEN\"", &format!("\"{KIWIPETE}\""));
        let expect_planted_bugs = r#"raydiff() {
          command raydiff "$@" || { status=$?; [[ $status = 1 && $* = *mutant:* ]] || return $status; }
        }"#;
        let mut bash = desk.program("/bin/bash");
        bash.args(["-e", "-o", "pipefail", "-c", &format!("{expect_planted_bugs}\n{script}")]);
        bash.current_dir(desk.path("work")).env("PATH", desk.path("bin"));
        bash.env("REAL_RAYDIFF", BINARY);
        bash.env("FAKE_ENGINE", Path::new(BINARY).with_file_name("examples/fake_engine"));
        Ran::of(&mut bash)
    }

    /// What is wrong with each block of a page, after the block's line number.
    fn problems(page: &str) -> Vec<String> {
        let desk = new_desk();
        let problem = |block: &Block| match block.needs {
            Some(program) if program != "raydiff" && block.script.contains(program) => None,
            Some(program) => Some(format!("`{program}` is not an outside program of this block")),
            None => match run_block(&desk, &block.script) {
                Ran { status: 0, .. } => None,
                Ran { status, stdout, stderr } => Some(format!("exit {status}\n{stdout}{stderr}")),
            },
        };
        let numbered = |block: &Block| Some(format!("{}: {}", block.line_number, problem(block)?));
        shell_blocks(page).iter().filter_map(numbered).collect()
    }

    #[test]
    fn every_block_runs_or_is_marked_as_needing_an_outside_program() {
        let mut failures = String::new();
        let mut blocks_run = 0;
        for page in pages() {
            for problem in problems(&page.text) {
                failures += &format!("{}:{problem}\n", page.path.display());
            }
            blocks_run += shell_blocks(&page.text).iter().filter(|it| it.needs.is_none()).count();
        }
        let advice = "For an outside program, write `<!-- needs PROGRAM -->` above the block.";
        assert!(failures.is_empty(), "\n{failures}{advice}");
        assert!(blocks_run >= 10, "{blocks_run}");
    }

    #[test]
    fn a_wrong_or_unmarked_block_is_reported() {
        for (mark, script, expected) in [
            ("", "raydiff targets --no-such-flag\nraydiff targets", "2: exit 2"),
            ("", "raydiff report no-such-folder &", "2: exit 2"),
            ("", "cargo --version", "2: exit 127"),
            ("<!-- needs git -->", "cargo --version", "2: `git` is not"),
        ] {
            let problems = problems(&format!("{mark}\n```sh\n{script}\n```\n"));
            assert!(problems.concat().starts_with(expected), "{script}: {problems:?}");
        }
    }
}
