//! The recipes for `git bisect` and for GitHub Actions, run on a small repository.

use crate::*;

/// Makes the repository `engine`, with one commit for each of these scripts. `make` builds
/// `my-engine` from the script, and fails where that says `broken`.
fn repository(scripts: &[&str]) -> Desk {
    let desk = Desk::new();
    let makefile = "all:\n\t! grep broken source\n\tcp source my-engine\n\tchmod +x my-engine\n";
    desk.write("engine/Makefile", makefile);
    desk.write("engine/.gitignore", "my-engine\nraydiff-out\n");
    desk.shell("git init --quiet engine").exits(0);
    for (number, script) in scripts.iter().enumerate() {
        desk.write("engine/source", format!("#!/bin/sh\n# {number}\n{script}\n"));
        let commit = "git -c user.name=test -c user.email=test@example.com commit --quiet";
        desk.shell(&format!("cd engine && git add . && {commit} -m 'commit {number}'")).exits(0);
    }
    desk
}

const CORRECT: &str = "exec raydiff serve";
const WRONG: &str = "exec raydiff serve -t mutant:kings-touch";

#[test]
#[ignore = "needs git and make"]
fn bisecting_skips_commits_that_do_not_build_or_start() {
    let desk = repository(&[CORRECT, CORRECT, "broken", "exit 1", "broken", CORRECT, WRONG, WRONG]);
    let found = desk.json(1, "debug '8/8/8/8/8/k7/8/K7 w' --depth 1 -t mutant:kings-touch");
    let case = desk.path(found["findings"][0]["file"].as_str().unwrap());
    let recipe = root().join("docs/recipes/bisect.sh");
    let run =
        format!("git bisect run '{}' make '{}' -t ./my-engine", recipe.display(), case.display());
    desk.shell(&format!("cd engine && git bisect start HEAD HEAD~7 && {run}")).exits(0);
    let log = desk.shell("cd engine && git bisect log").says("# skip: ").stdout;
    assert!(log.trim_end().ends_with("commit 6") && log.contains("first bad commit"), "{log}");
    for unbuilt in ["HEAD~4", "HEAD~5"] {
        let checkout = format!("git bisect reset && git checkout --quiet {unbuilt}");
        let recipe = run.trim_start_matches("git bisect run ");
        desk.shell(&format!("cd engine && {checkout} && {recipe}")).exits(125);
        desk.shell("cd engine && git checkout --quiet -").exits(0);
    }
}

/// A recipe's steps as one shell command. The action's inputs become variables, as in action.yml.
fn job_of(recipe: &str) -> String {
    let workflow = fs::read_to_string(root().join("docs/recipes").join(recipe)).unwrap();
    let mut steps = vec!["cd engine".to_owned(), "export BASE=HEAD~1".to_owned()];
    for (key, value) in workflow.lines().filter_map(|line| line.trim().split_once(": ")) {
        match key {
            "- run" => steps.push(value.to_owned()),
            "target" => steps.push(format!("export INPUT_TARGET='{value}'")),
            "baseline" => steps.push(format!("export INPUT_BASELINE='{value}'")),
            _ => {}
        }
    }
    let action = root().join("ci/action");
    steps.push(format!("INPUT_COMMAND='check --cases 300' '{}' run", action.display()));
    steps.join(" && ")
}

#[test]
#[ignore = "needs git and make"]
fn the_gate_fails_for_a_bug() {
    repository(&[WRONG])
        .shell(&job_of("gate.yml"))
        .exits(1)
        .says("raydiff replay raydiff-out/cases/");
}

#[test]
#[ignore = "needs git and make"]
fn a_pull_request_fails_only_for_a_new_bug() {
    let job = job_of("pull-request.yml");
    repository(&[WRONG, WRONG]).shell(&job).exits(0).says("inherited");
    let with_new_bug = format!("{WRONG}+pinned-knight-moves");
    repository(&[WRONG, &with_new_bug]).shell(&job).exits(1).says("pinned-piece-moves");
}
