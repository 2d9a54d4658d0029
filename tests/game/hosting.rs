//! `host`, `join` and `relay`, over real sockets on this machine.

use crate::program::Program;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

const BOT: &str = "--bot expert --no-window --json";

/// It is killed when it is dropped.
struct Running(Child, BufReader<ChildStderr>);

impl Running {
    fn start(program: &Program, arguments: &str) -> Self {
        let mut child = program.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let errors = BufReader::new(child.stderr.take().unwrap());
        Self(child, errors)
    }

    /// Waits for a word on standard error that starts so.
    fn says(&mut self, start: &str) -> String {
        let words = (&mut self.1).lines().map(Result::unwrap);
        words
            .filter_map(|line| line.split(' ').find(|word| word.starts_with(start)).map(str::to_owned))
            .next()
            .expect(start)
    }

    /// Its exit code, its reports, and the rest of standard error.
    fn end(mut self) -> (Option<i32>, Vec<Value>, String) {
        let (mut out, mut errors) = (String::new(), String::new());
        self.0.stdout.take().unwrap().read_to_string(&mut out).and(self.1.read_to_string(&mut errors)).unwrap();
        (self.0.wait().unwrap().code(), out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), errors)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and(self.0.wait());
    }
}

fn with_a_level(seconds: u32) -> Program {
    let program = Program::new();
    program.write("level.json", level(seconds));
    program
}

fn level(seconds: u32) -> Value {
    let group = json!({ "actor": "ghoul", "count": 4, "from": "west", "route": "road" });
    json!({
        "lives": 99, "map": vec![".".repeat(20); 9], "spawners": { "west": [0.5, 2.5] },
        "routes": { "road": { "points": [[0.5, 2.5], [19.5, 2.5]] } },
        "place": [{ "actor": "warden", "at": [6.5, 6.5] }],
        "waves": [{ "delay": 0, "lasts": seconds, "groups": [group] }],
    })
}

fn address_of(link: &str) -> &str {
    link.split('/').nth(2).unwrap()
}

fn get(link: &str, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address_of(link)).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: here\r\n\r\n").and(stream.read_to_string(&mut answer)).unwrap();
    answer
}

#[test]
fn a_guest_who_is_killed_comes_back_past_idle_and_noisy_connections_and_both_keep_one_night() {
    let program = with_a_level(5);
    let mut host =
        Running::start(&program, &format!("host level.json --listen 127.0.0.1:0 --record host.replay {BOT}"));
    let link = host.says("http://");
    let (code, _, errors) = Running::start(&program, &format!("join {link}X {BOT}")).end();
    assert!(code == Some(1) && errors.contains("no room has that code"), "{errors}");

    let mut strays: Vec<_> = (0..40).map(|_| TcpStream::connect(address_of(&link)).unwrap()).collect();
    strays[0].write_all(b"GET / HTTP/1.1\r\n").and(strays[1].write_all(&[0xfe; 20_000])).unwrap();
    let guest = Running::start(&program, &format!("join {link} {BOT}"));
    host.says("2");
    drop(guest);
    host.says("left");
    let guest = Running::start(&program, &format!("join {link} --record guest.replay {BOT}"));
    let ((code, reports, _), (guests_code, guests_reports, errors)) = (host.end(), guest.end());
    assert_eq!((code, guests_code, &guests_reports), (Some(0), Some(0), &reports), "{errors}");
    assert!(reports[0]["outcome"] == "won" && reports[0]["players"].as_array().unwrap().len() == 2);
    for file in ["host", "guest"] {
        assert_eq!(program.json_lines(&format!("replay {file}.replay --verify --json")), reports);
    }
}

#[test]
fn a_relay_holds_two_rooms_at_once_and_a_pack_goes_on_from_night_to_night() {
    let program = with_a_level(1);
    std::fs::create_dir_all(program.path("pack/levels")).unwrap();
    program.write("pack/pack.json", json!({ "name": "Two", "nights": ["a", "b"], "carry": ["money"] }));
    ["a", "b"].iter().for_each(|night| program.write(&format!("pack/levels/{night}.json"), level(1)));
    let mut relay = Running::start(&program, "relay --listen 127.0.0.1:0");
    let address = relay.says("http://");
    let rooms = ["level.json", "pack"].map(|level| {
        let mut host = Running::start(&program, &format!("host {level} --relay {address} {BOT}"));
        let link = host.says("http://");
        [host, Running::start(&program, &format!("join {link} {BOT}"))]
    });
    for (room, nights) in rooms.into_iter().zip([1, 2]) {
        let [(_, hosts, _), (code, guests, errors)] = room.map(Running::end);
        assert_eq!((code, guests.len(), guests), (Some(0), nights, hosts), "{errors}");
    }
}

#[test]
fn only_the_sites_own_files_are_served() {
    let program = with_a_level(1);
    std::fs::create_dir_all(program.path("site/inner")).unwrap();
    for file in
        ["index.html", "graveyard-shift.wasm", "main.js", ".hidden.js", "notes.md", "inner/main.js", "../secret.txt"]
    {
        program.write(&format!("site/{file}"), file);
    }
    let mut relay = Running::start(&program, "relay --listen 127.0.0.1:0 --site site");
    let link = relay.says("http://");
    assert!(
        get(&link, "/?bot=expert").ends_with("\r\n\r\nindex.html")
            && get(&link, "/main.js").contains("text/javascript")
    );
    for path in ["/.hidden.js", "/notes.md", "/inner/main.js", "/../secret.txt", "/%2e%2e/secret.txt", "//etc/passwd"] {
        assert!(get(&link, path).starts_with("HTTP/1.1 404"), "{path}");
    }

    let second = program.run(&format!("host level.json --listen {} {BOT}", address_of(&link)));
    assert!(second.code == Some(1) && second.err.contains("is in use"), "{}", second.err);
    let elsewhere = program.run("relay --listen 127.0.0.1:0 --site .");
    assert!(elsewhere.code == Some(1) && elsewhere.err.contains("not the game's site"), "{}", elsewhere.err);
    let mut bare = Running::start(&program, "relay --listen 127.0.0.1:0");
    assert!(get(&bare.says("http://"), "/").contains("To add it"));
}

#[test]
fn several_bots_play_a_level_and_a_vigil_and_their_replays_verify() {
    let program = Program::new();
    for what in ["first_watch --players 4", "vigil --players 2 --seconds 40"] {
        let reports = program.json_lines(&format!("simulate {what} --json --record run.replay"));
        assert_eq!(program.json_lines("replay run.replay --verify --json"), reports);
        assert!(
            reports[0]["players"].as_array().unwrap().iter().all(|player| player["kills"].as_u64() > Some(0)),
            "{}",
            reports[0]
        );
    }
    assert_eq!(program.run("simulate first_watch --players 5").code, Some(2));
}
