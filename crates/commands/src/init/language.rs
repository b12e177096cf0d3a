//! The languages of `raydiff init`, and the files that are embedded for each.

/// A source file that is written for the user.
#[derive(Clone, Copy, Debug)]
pub(super) struct Template {
    pub name: &'static str,
    pub text: &'static str,
}

/// Embeds the file `templates/FOLDER/NAME`.
macro_rules! template {
    ($folder:literal, $name:literal) => {
        Template {
            name: $name,
            text: include_str!(concat!("../../templates/", $folder, "/", $name)),
        }
    };
}

/// All that `raydiff init` has for one programming language.
#[derive(Clone, Copy, Debug)]
pub struct Language {
    /// Its name on the command line.
    pub name: &'static str,
    /// A perft to paste into a UCI loop, under a comment that says how.
    pub perft: &'static str,
    /// The protocol loop, with the place for the user's code.
    pub(super) adapter: Template,
    /// The generator that the adapter calls until the user's is in.
    pub(super) stand_in: Template,
    /// Builds the adapter and tests it, in a POSIX shell. The adapter's first comment repeats it.
    pub(super) command: &'static str,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 6] = [C, CPP, JAVA, JS, PYTHON, RUST];

    /// The language with this name on the command line.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.name == name)
    }
}

const C: Language = Language {
    name: "c",
    perft: include_str!("../../templates/c/perft.c"),
    adapter: template!("c", "raydiff_adapter.c"),
    stand_in: template!("c", "raydiff_stand_in.h"),
    command: "cc -O2 -o raydiff_c raydiff_adapter.c && raydiff fuzz -t pipe:./raydiff_c",
};

const CPP: Language = Language {
    name: "cpp",
    perft: include_str!("../../templates/cpp/perft.cpp"),
    adapter: template!("cpp", "raydiff_adapter.cpp"),
    stand_in: template!("cpp", "raydiff_stand_in.hpp"),
    command: "c++ -std=c++17 -O2 -o raydiff_cpp raydiff_adapter.cpp \
              && raydiff fuzz -t pipe:./raydiff_cpp",
};

const JAVA: Language = Language {
    name: "java",
    perft: include_str!("../../templates/java/perft.java"),
    adapter: template!("java", "RaydiffAdapter.java"),
    stand_in: template!("java", "RaydiffStandIn.java"),
    command: "javac -cp . RaydiffAdapter.java && raydiff fuzz -t 'pipe:java -cp . RaydiffAdapter'",
};

const JS: Language = Language {
    name: "js",
    perft: include_str!("../../templates/js/perft.mjs"),
    adapter: template!("js", "raydiff_adapter.mjs"),
    stand_in: template!("js", "raydiff_stand_in.mjs"),
    command: "raydiff fuzz -t 'pipe:node raydiff_adapter.mjs'",
};

const PYTHON: Language = Language {
    name: "python",
    perft: include_str!("../../templates/python/perft.py"),
    adapter: template!("python", "raydiff_adapter.py"),
    stand_in: template!("python", "raydiff_stand_in.py"),
    command: "raydiff fuzz -t 'pipe:python3 raydiff_adapter.py'",
};

const RUST: Language = Language {
    name: "rust",
    perft: include_str!("../../templates/rust/perft.rs"),
    adapter: template!("rust", "raydiff_adapter.rs"),
    stand_in: template!("rust", "raydiff_stand_in.rs"),
    command: "rustc --edition 2021 -O raydiff_adapter.rs && raydiff fuzz -t pipe:./raydiff_adapter",
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_adapter_repeats_the_command_that_is_printed() {
        for language in Language::ALL {
            let line = format!("    {}\n", language.command);
            assert!(language.adapter.text.contains(&line), "{}", language.name);
        }
    }
}
