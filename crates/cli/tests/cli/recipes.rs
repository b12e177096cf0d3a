//! The recipes for `git bisect` and for pull requests, on a small repository.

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

#[test]
#[ignore = "needs git and make"]
fn a_pull_request_fails_only_for_a_bug_that_its_base_has_not() {
    let workflow = fs::read_to_string(root().join("docs/recipes/pull-request.yml")).unwrap();
    let commands = workflow.lines().filter_map(|line| line.trim().strip_prefix("- run: "));
    let steps: Vec<&str> = commands.filter(|step| !step.starts_with("cargo install")).collect();
    // The last step is the gate, which is kept short here.
    let job = format!("cd engine; export BASE=HEAD~1; {} --cases 300", steps.join(" && "));
    repository(&[WRONG, WRONG]).shell(&job).exits(0).says("inherited");
    let with_new_bug = format!("{WRONG}+pinned-knight-moves");
    repository(&[WRONG, &with_new_bug]).shell(&job).exits(1).says("pinned-piece-moves");
}
