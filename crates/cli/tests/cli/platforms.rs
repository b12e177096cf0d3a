//! Behaviour that differs between operating systems, and the recipes for job schedulers.

use std::fs::File;

use crate::{campaigns::eventually, *};

#[test]
fn what_an_engine_has_started_ends_with_it() {
    let desk = Desk::new();
    desk.run("fuzz --cases 3 --jobs 1 -t 'uci:unsteady_engine has-helper'").exits(0);
    let lock = File::open(desk.path("helper.lock")).unwrap();
    eventually(|| lock.try_lock().is_ok());
}

#[test]
fn a_program_that_never_reads_is_told_from_one_that_does_not_answer() {
    let fuzz = "fuzz --timeout 100ms -t 'uci:fake_engine silent'";
    Desk::new().run(fuzz).exits(3).says("did not even read it");
}

#[test]
#[cfg(unix)]
fn the_stack_that_windows_gives_the_main_thread_is_enough() {
    let desk = Desk::new();
    let fuzz = "raydiff fuzz --cases 300 --seed 1 -t mutant:kings-touch --html page.html";
    desk.shell(&format!("ulimit -s 1024; raydiff perft startpos -d 4 && {fuzz}")).exits(1);
}

#[test]
#[cfg(unix)]
fn a_slurm_shard_that_is_run_again_alone_is_still_one_of_all() {
    let desk = Desk::new();
    let recipe = fs::read_to_string(root().join("docs/recipes/slurm.sh")).unwrap();
    desk.write("slurm.sh", recipe.replace("./my-engine", "magic").replace("time 8h", "cases 32"));
    let job = "SLURM_ARRAY_TASK_ID=5 SLURM_ARRAY_TASK_COUNT=1 SLURM_CPUS_PER_TASK=1";
    desk.shell(&format!("{job} bash slurm.sh")).exits(0);
    desk.run("report").exits(3).says("missing 15 shards");
}

#[test]
#[ignore = "needs GNU parallel: ci/install-engines"]
fn gnu_parallel_leaves_the_engines_command_as_it_is() {
    let desk = Desk::new();
    let target = "uci:unsteady_engine {},{1},{.},{#},:::,$HOME";
    let mut recipe = desk.program("bash");
    recipe.arg(root().join("docs/recipes/parallel.sh"));
    Ran::of(recipe.args(["2", "out", "--seed", "1", "--cases", "20", "-t", target])).exits(0);
    assert_eq!(desk.json(0, "report out")["targets"][0]["target"], target);
}
