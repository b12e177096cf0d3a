"""Each check fails on what it forbids, and on nothing that only looks like it."""

import tempfile
import unittest
from pathlib import Path

from . import circles, core_io, dependencies, module_names
from .problem import Problem
from .workspace import Crate


class InScratchCrate(unittest.TestCase):
    """Tests that write the files of a small crate."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            file = self.folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")

    def places(self, problems: list[Problem]) -> list[str]:
        return [problem.place.described(self.folder) for problem in problems]


class Circles(InScratchCrate):
    def circle(self, files: dict[str, str], *, follow_reexports: bool = False) -> list[str]:
        """The place of each import that is reported."""
        self.write(files)
        problems = circles.check(self.folder / "lib.rs", follow_reexports=follow_reexports)
        return self.places([step for problem in problems for step in problem.steps])

    def circle_closed_by(self, code: str) -> list[str]:
        """The same where a.rs imports b.rs, and b.rs holds this code."""
        return self.circle({"lib.rs": "mod a; mod b;", "a.rs": "use crate::b::B;", "b.rs": code})

    def test_every_way_to_write_a_path_counts(self) -> None:
        for code in [
            "use crate::a::A;",
            "pub use super::a::A as Other;",
            "use crate::{b::B, a::{self}};",
            "use {std::fmt, crate::a::*};",
            "use super::*; fn f() { a::f() }",
            "use crate as root; fn f() { root::a::f() }",
            "fn f<'a>(c: &'a char) -> bool { *c == '\"' && crate::a::f::<u8>() }",
            "macro_rules! m { () => { $crate::a::f() } }",
            "mod inner { use super::super::a::A; }",
            "#[cfg(not(test))] use crate::a::A;",
            "#[cfg(test)] use std::fmt; use crate::a::A;",
            "#[cfg(test)] mod tests { fn f() {} } use crate::a::A;",
            "struct S { #[cfg(test)] x: u8, y: crate::a::A }",
        ]:
            with self.subTest(code):
                self.assertEqual(self.circle_closed_by(code), ["a.rs:1", "b.rs:1"])

    def test_comments_strings_and_tests_do_not_count(self) -> None:
        for code in [
            "/// [`crate::a::A`]",
            "/* /* nested */ crate::a::A */",
            r'const S: &str = "\" crate::a::A";',
            'const S: &str = r#"" crate::a::A "#;',
            "pub(in crate::a) fn f() {}",
            "#[cfg(test)] mod tests { use crate::a::A; }",
            "#[cfg(test)] mod has_no_file;",
            "#[cfg(all(test, unix))] #[inline] fn f<X, Y>() { crate::a::f() }",
            "use other::a; fn f() { a::f() }",
        ]:
            with self.subTest(code):
                self.assertEqual(self.circle_closed_by(code), [])

    def test_lines_are_counted_through_comments_and_strings(self) -> None:
        code = '/*\n*/ const S: &str = "\n";\nuse crate::{\na::A};'
        self.assertEqual(self.circle_closed_by(code), ["a.rs:1", "b.rs:5"])

    def test_a_mod_line_is_no_import_and_a_path_to_the_child_is(self) -> None:
        files = {"lib.rs": "mod a;", "a/mod.rs": "mod b;", "a/b.rs": "use super::A;"}
        self.assertEqual(self.circle(files), [])
        files["a/mod.rs"] = "mod b;\nfn f() { b::f() }"
        self.assertEqual(self.circle(files), ["a/b.rs:1", "a/mod.rs:2"])

    def test_a_macro_counts_for_the_file_that_defines_it(self) -> None:
        files = {
            "lib.rs": "mod a; mod b;",
            "a.rs": "use crate::b::B; #[macro_export] macro_rules! m { () => {} }",
            "b.rs": "fn f() { crate::m!() }",
        }
        self.assertEqual(self.circle(files), ["a.rs:1", "b.rs:1"])

    def test_reexports_are_followed_only_where_that_is_asked_for(self) -> None:
        files = {
            "lib.rs": "mod a; mod b; pub use a::A; pub use b::B;",
            "a.rs": "use crate::B;",
            "b.rs": "",
        }
        self.assertEqual(self.circle(files), ["a.rs:1", "lib.rs:1"])
        self.assertEqual(self.circle(files, follow_reexports=True), [])
        files["b.rs"] = "use crate::A;"
        self.assertEqual(self.circle(files, follow_reexports=True), ["a.rs:1", "b.rs:1"])

    def test_a_module_whose_file_is_not_found_is_no_pass(self) -> None:
        self.write({"lib.rs": '#[path = "elsewhere.rs"]\nmod a;'})
        problems = circles.check(self.folder / "lib.rs", follow_reexports=False)
        self.assertEqual(self.places(problems), ["lib.rs:2"])


class CoreInputAndOutput(InScratchCrate):
    def found_in(self, code: str) -> list[str]:
        self.write({"lib.rs": code})
        return self.places(core_io.check(self.folder))

    def test_a_forbidden_module_is_found_however_it_is_imported(self) -> None:
        for code in [
            "use std::{fmt, time::Instant as Clock};",
            "use std::{fs::{self}};",
            "use ::std::process::*;",
            "fn f() { ::std::env::args(); }",
            "use std::*;",
            "use std as standard;",
            "extern crate std as standard;",
            "#[cfg(test)] use std::thread;",
        ]:
            with self.subTest(code):
                self.assertEqual(self.found_in(code), ["lib.rs:1"])

    def test_the_rest_of_std_is_allowed(self) -> None:
        self.assertEqual(self.found_in("use std::{fmt, path::Path}; // not std::fs"), [])


class ModuleNames(InScratchCrate):
    def test_only_a_module_may_not_be_called_target(self) -> None:
        self.write({"src/lib.rs": "mod targets; fn target() {}\npub mod target;"})
        self.assertEqual(self.places(module_names.check(self.folder)), ["src/lib.rs:2"])


class Dependencies(InScratchCrate):
    def crate(self, name: str, dependency: str) -> Crate:
        self.write({"Cargo.toml": f"[dependencies]\n{dependency}.workspace = true"})
        return Crate(name, self.folder / "Cargo.toml", [], [dependency])

    def found_in(self, name: str, dependency: str) -> list[str]:
        return self.places(dependencies.check_direction(self.crate(name, dependency)))

    def test_only_downward_is_allowed(self) -> None:
        self.assertEqual(self.found_in("raydiff-core", "raydiff-board"), [])
        self.assertEqual(self.found_in("raydiff-core", "serde"), [])
        self.assertEqual(self.found_in("raydiff-core", "raydiff-files"), ["Cargo.toml:2"])
        self.assertEqual(self.found_in("raydiff-store", "raydiff-files"), ["Cargo.toml:2"])

    def test_a_new_crate_needs_a_layer(self) -> None:
        self.assertEqual(self.found_in("raydiff-new", "serde"), ["Cargo.toml"])

    def test_the_public_crate_stays_light(self) -> None:
        self.assertEqual(self.found_in("raydiff", "raydiff-engines"), ["Cargo.toml:2"])
