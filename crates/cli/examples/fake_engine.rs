//! An engine for the tests: `fake_engine DIALECT [TARGET] [QUIRK]`.
//!
//! It answers as the built-in TARGET would, in the words of a real engine, or as a `pipe` adapter
//! or a perftree `script`.

use std::{
    collections::HashMap,
    fs::File,
    io::{Write, stdin, stdout},
    path::Path,
    process::exit,
    thread::{sleep, spawn},
    time::{Duration, Instant},
};

use raydiff_board::Move;
use raydiff_cases::legal::LegalCase;
use raydiff_connect::{Builtin, test_clock};

/// The question at which the quirk `waits-for-go` waits. Connecting asks fewer than this.
const WAITS_AT: u32 = 100;

fn forever() -> ! {
    test_clock::say_all_is_done().unwrap();
    loop {
        sleep(Duration::from_secs(1));
    }
}

/// Creates the file `waiting`. Returns once the test has created the file `go`, or after two minutes.
fn wait_for_go() {
    File::create("waiting").unwrap();
    let started = Instant::now();
    while !Path::new("go").exists() && started.elapsed() < Duration::from_secs(120) {
        sleep(Duration::from_millis(10));
    }
}

fn grouped(n: u64) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", grouped(n / 1000), n % 1000) }
}

struct Engine {
    dialect: String,
    builtin: Builtin,
    quirk: String,
    asked: u32,
    /// Whether it is the process that raydiff connects with, for the quirk `crawls`.
    is_first_process: bool,
    /// The counts by board, side and depth, for the quirk `hashes`.
    table: HashMap<String, u64>,
}

impl Engine {
    /// A planted bug: the key of the perft hash table lacks the en passant square.
    fn hashed(&mut self, case: &LegalCase) -> u64 {
        let key = format!("{} {} {}", case.end().board, case.end().turn, case.depth);
        if !self.table.contains_key(&key) {
            let nodes = self.divided(case).iter().map(|row| row.1).sum();
            self.table.insert(key.clone(), nodes);
        }
        self.table[&key]
    }

    fn divided(&mut self, case: &LegalCase) -> Vec<(Move, u64)> {
        if self.quirk != "hashes" || case.depth == 1 {
            return self.builtin.perft_of(case).rows.unwrap();
        }
        let moves = self.divided(&case.prefix(case.moves.len()));
        moves.into_iter().map(|(mv, _)| (mv, self.hashed(&case.child(mv)))).collect()
    }

    fn rows(&mut self, case: &LegalCase) -> Vec<(String, u64)> {
        let rows = self.divided(case);
        let mut rows: Vec<_> =
            rows.into_iter().map(|(mv, leaves)| (mv.to_string(), leaves)).collect();
        let (placement, promotes) =
            (case.end().board.to_string(), rows.iter().any(|row| row.0.len() == 5));
        let movers = case.start.board.color(case.start.turn).len();
        self.asked += 1;
        match self.quirk.as_str() {
            "crashes" if promotes => {
                eprintln!("<script>alert(\"$(id)\")</script> \x1b[2J\n::error::boom");
                exit(9)
            }
            "dies-mid-line" if promotes => {
                print!("e2e");
                stdout().flush().unwrap();
                exit(0)
            }
            "overflows" if !case.moves.is_empty() && movers > 9 => exit(9),
            // It always crashes if each side has a rook, and otherwise once for each board.
            "comes-and-goes" if placement.ends_with("QK3") => {
                let is_first = File::create_new(placement.replace('/', "_")).is_ok();
                if is_first || placement.contains('R') && placement.contains('r') {
                    exit(9)
                }
            }
            "hangs" if placement.contains('N') => forever(),
            "floods" if promotes => loop {
                print!("{}", "x".repeat(4096));
            },
            "binary" if promotes => {
                stdout().write_all(b"\xff\xfe\x00\x80\n").unwrap();
                forever()
            }
            "flaky" if self.asked == 40 => rows.push(("a1a1".into(), 1)),
            "blank-line" if promotes => println!(),
            "no-knight-promotions" => rows.retain(|row| !row.0.ends_with('n')),
            "hides-zero" => rows.retain(|row| row.1 > 0),
            "long-algebraic" | "short-algebraic" | "odd-king" => rows.iter_mut().for_each(|row| {
                let king = case.end().board.king(case.end().turn).unwrap().to_string();
                row.0 = match (self.quirk.as_str(), row.0.as_str()) {
                    ("short-algebraic", mv) if !matches!(mv, "e1g1" | "e1c1") => mv[2..].into(),
                    _ if !row.0.starts_with(&king) => row.0.clone(),
                    ("odd-king", mv) => format!("King.{mv}"),
                    (_, "e1g1" | "e8g8") => "O-O".into(),
                    (_, "e1c1" | "e8c8") => "O-O-O".into(),
                    (_, mv) => format!("K{}-{}", &mv[..2], &mv[2..]),
                }
            }),
            "waits-for-go" if self.asked == WAITS_AT => wait_for_go(),
            "slow" => sleep(Duration::from_millis(10)),
            "crawls" if !self.is_first_process => sleep(Duration::from_millis(1100)),
            "slow-when-deep" if case.depth > 1 => sleep(Duration::from_millis(400)),
            _ => {}
        }
        rows
    }

    fn perft(&mut self, case: &LegalCase, divide: bool) {
        let rows = self.rows(case);
        let total: u64 = rows.iter().map(|row| row.1).sum();
        let row = |(mv, n): &(String, u64)| match self.dialect.as_str() {
            "berserk" => format!(" {mv}: {n}\n"),
            "stormphrax" => format!("{mv}\t{n}\n"),
            "lynx" => format!("{mv}\t\t{n}\r\n"),
            "rival" => format!(
                "{}{}: {}  {} nodes 1,000 nps\n",
                &mv[..4],
                mv[4..].to_uppercase(),
                grouped(*n),
                grouped(total)
            ),
            "script" => format!("{mv} {n}\n"),
            "chatty" => format!("{mv} {n} 100\n"),
            _ => format!("{mv}: {n}\n"),
        };
        let text = rows.iter().filter(|_| divide).map(row).collect::<String>()
            + &match self.dialect.as_str() {
                "berserk" => format!("\nNodes: {total}\nTime: 0ms\nNPS: 1000\n"),
                "viridithas" => {
                    format!("info depth {} nodes {total} time 0 nps 1000\n", case.depth)
                }
                "stormphrax" => format!("\ntotal {total}\n1000 nps\n"),
                "reckless" => format!("total: {total}\n"),
                "lynx" => {
                    format!("\r\nDepth:\t{}\r\nNodes:\t{total}\r\nTime:\t0 ms\r\n", case.depth)
                }
                "rival" => format!("{} nodes in 0s\n", grouped(total)),
                "ethereal" | "script" => format!("\n{total}\n"),
                "no-total" => String::new(),
                "chatty" => format!("Depth {}: {total} nodes in 7 ms\nbestmove 0000\n", case.depth),
                "timed" => format!("{total}\n{}\n", self.asked % 5),
                "mumbles" => "no idea\n".into(),
                _ => format!("info string counting\n\nNodes searched: {total}\n\n"),
            };
        if self.dialect == "stockfish" {
            // Another thread prints it, so that `readyok` comes first.
            let pause = Duration::from_millis(if self.asked < 3 { 50 } else { 0 });
            spawn(move || (sleep(pause), print!("{text}")));
        } else {
            print!("{text}");
        }
    }
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let arg = |n: usize, default: &str| args.get(n).map_or(default, String::as_str).to_owned();
    let mut engine = Engine {
        dialect: arg(0, ""),
        builtin: Builtin::named(&arg(1, "magic")).unwrap(),
        quirk: arg(2, ""),
        asked: 0,
        is_first_process: arg(2, "") == "crawls" && File::create_new("has-started").is_ok(),
        table: HashMap::new(),
    };
    match engine.dialect.as_str() {
        "exits" => exit(1),
        "silent" => forever(),
        "script" => {
            let text = format!("{} moves {}", args[4], arg(5, ""));
            return engine
                .perft(&LegalCase::parse(&text, false, args[3].parse().unwrap()).unwrap(), true);
        }
        _ => stdout().write_all(b"Fake engine \xa9 1999, 20 nodes a second\n").unwrap(),
    }
    let start = LegalCase::parse("startpos", false, 1).unwrap();
    let mut case = start.clone();
    for line in stdin().lines().map(Result::unwrap) {
        let (command, last) = line.rsplit_once(' ').unwrap_or((&line, ""));
        let deep = |case: &LegalCase| LegalCase { depth: last.parse().unwrap(), ..case.clone() };
        match (engine.dialect.as_str(), command) {
            (_, "uci") => println!("id name fake\noption name Hash type spin\nuciok"),
            (_, "isready") => println!("readyok"),
            (_, "raydiff") => println!("ready legal"),
            _ if line.starts_with("legal ") => {
                let rows = engine.rows(&LegalCase::parse(&line[6..], false, 1).unwrap());
                println!("{}", rows.into_iter().map(|row| row.0).collect::<Vec<_>>().join(" "));
            }
            _ if line.starts_with("position ") => {
                // An illegal last move is dropped, as engines do.
                case = LegalCase::parse(&line[9..], false, 1)
                    .or_else(|_| LegalCase::parse(&command[9..], false, 1))
                    .unwrap();
            }
            ("stockfish" | "berserk" | "rival" | "chatty", "go perft")
            | ("viridithas", "go perft divide")
            | ("stormphrax", "splitperft")
            | ("reckless", "simpleperft")
            | ("lynx" | "no-total", "divide")
            | ("custom", "count leaves") => engine.perft(&deep(&case), true),
            ("viridithas" | "mumbles", "go perft")
            | ("ethereal" | "stormphrax" | "timed", "perft") => engine.perft(&deep(&case), false),
            ("iterates", "perft") => {
                (1..=deep(&case).depth)
                    .for_each(|depth| engine.perft(&LegalCase { depth, ..case.clone() }, true));
            }
            ("berserk" | "resets", "perft") => engine.perft(&deep(&start), true),
            (_, go) if go.starts_with("go") => loop {
                println!("info depth 1 score cp 10 nodes 7 pv e2e4");
                sleep(Duration::from_millis(10));
            },
            _ => println!("Unknown command: {line}"),
        }
        // Its thread may still be printing.
        if engine.dialect != "stockfish" {
            test_clock::say_line_is_done().unwrap();
        }
    }
}
