//! The binary on a real pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::harness::{BINARY, Home};

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub const ESC: &str = "\x1b";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME_KEY: &str = "\x1b[H";
pub const END: &str = "\x1b[F";
/// Goes on after a game. An Enter that follows a letter at once counts as the end of a word.
pub const AGAIN: &str = "\r\r";

/// Goes on by exactly one screen: the arrow does nothing but end the word.
pub const GO_ON: &str = "\x1b[C\r";

pub fn signal(process: u32, name: &str) {
    let kill = format!("kill -{name} {process}");
    assert!(std::process::Command::new("/bin/sh").args(["-c", &kill]).status().unwrap().success());
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    seen: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    reader: Option<thread::JoinHandle<()>>,
    settings_before: String,
}

impl Pty {
    pub fn new(home: &Home, line: &str) -> Self {
        Self::sized(home, line, (80, 24), &[])
    }

    pub fn sized(home: &Home, line: &str, size: (u16, u16), variables: &[(&str, &str)]) -> Self {
        let mut command = CommandBuilder::new(BINARY);
        command.args(line.split_whitespace());
        Self::start(home, command, size, variables)
    }

    /// A script in a shell with job control, in which `$0` is the binary.
    pub fn in_shell(home: &Home, script: &str) -> Self {
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-mc", script, BINARY]);
        Self::start(home, command, (80, 24), &[])
    }

    fn start(
        home: &Home,
        mut command: CommandBuilder,
        (columns, rows): (u16, u16),
        variables: &[(&str, &str)],
    ) -> Self {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        command.cwd(home.path(""));
        command.env_clear();
        command.env("TERM", "xterm-256color");
        home.variables().iter().for_each(|(name, value)| command.env(name, value));
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let settings_before = format!("{:?}", pair.master.get_termios().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();

        let parser = match rows.try_into().ok().zip(columns.try_into().ok()) {
            Some((rows, columns)) => vt100::Parser::new(rows, columns, 0),
            None => vt100::Parser::default(),
        };
        let seen = Arc::new(Mutex::new((parser, Vec::new())));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), seen.clone());
        let reader = thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                let (parser, bytes) = &mut *shared.lock().unwrap();
                parser.process(&buffer[..length]);
                bytes.extend(&buffer[..length]);
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { master: pair.master, keyboard, child, seen, reader: Some(reader), settings_before }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&self) -> String {
        self.seen.lock().unwrap().0.screen().contents()
    }

    /// The screen below a rule as wide as the window, for a snapshot.
    pub fn picture(&self) -> String {
        let rule = "═".repeat(self.master.get_size().unwrap().cols.into());
        self.screen().lines().fold(rule, |picture, line| format!("{picture}\n{}", line.trim_end()))
            + "\n"
    }

    /// Everything written so far, codes included.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.seen.lock().unwrap().1).into_owned()
    }

    #[track_caller]
    pub fn see(&mut self, phrase: &str) -> &mut Self {
        self.wait_for(phrase, |pty| pty.screen().contains(phrase))
    }

    /// Waits for a whole frame of the full screen that has `phrase`.
    #[track_caller]
    pub fn page(&mut self, phrase: &str) -> &mut Self {
        self.wait_for(phrase, |pty| {
            let (parser, bytes) = &*pty.seen.lock().unwrap();
            // A frame ends by hiding the cursor, or by showing it and then placing it.
            let last_code = bytes.iter().rposition(|&byte| byte == 0x1b).unwrap_or(0);
            let is_whole = bytes.ends_with(b"\x1b[?25l")
                || (bytes[..last_code].ends_with(b"\x1b[?25h") && bytes.ends_with(b"H"));
            let screen = parser.screen().contents();
            is_whole && screen.contains(phrase) && !screen.contains("working…")
        })
    }

    /// Waits for a game to ask for a move.
    #[track_caller]
    pub fn playing(&mut self) -> &mut Self {
        self.page("! resign")
    }

    /// Waits for a game's ending, and for its confetti to have fallen.
    #[track_caller]
    pub fn ending(&mut self) -> &mut Self {
        // A space ends the animation, and the question that follows ignores it.
        self.page("Tab review").press(" ").settled()
    }

    /// Waits until nothing more is drawn.
    #[track_caller]
    pub fn settled(&mut self) -> &mut Self {
        self.wait_for("a still screen", |pty| !pty.screen().contains(['✦', '▪', '✧', '◆']));
        let mut length = 0;
        self.wait_for("no more frames", |pty| {
            thread::sleep(Duration::from_millis(100));
            std::mem::replace(&mut length, pty.written().len()) == length
        })
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// The colours and attributes at the start of `phrase`, which must be ASCII.
    pub fn style_of(&self, phrase: &str) -> (vt100::Color, vt100::Color, bool) {
        let seen = self.seen.lock().unwrap();
        let text = seen.0.screen().contents();
        let (row, line) = text.lines().enumerate().find(|(_, line)| line.contains(phrase)).unwrap();
        let column = line[..line.find(phrase).unwrap()].chars().count();
        let cell = seen.0.screen().cell(row as u16, column as u16).unwrap();
        (cell.fgcolor(), cell.bgcolor(), cell.inverse())
    }

    /// The colour of each letter and digit that has one, and stands on the terminal's background.
    pub fn text_colours(&self) -> Vec<vt100::Color> {
        let (seen, size) = (self.seen.lock().unwrap(), self.master.get_size().unwrap());
        let places = (0..size.rows).flat_map(|row| (0..size.cols).map(move |column| (row, column)));
        places
            .filter_map(|(row, column)| seen.0.screen().cell(row, column))
            .filter(|cell| cell.contents().contains(char::is_alphanumeric))
            .filter(|cell| cell.bgcolor() == vt100::Color::Default)
            .map(vt100::Cell::fgcolor)
            .filter(|&colour| colour != vt100::Color::Default)
            .collect()
    }

    /// Whether the terminal is as the shell needs it.
    pub fn is_restored(&self) -> bool {
        let seen = self.seen.lock().unwrap();
        let screen = seen.0.screen();
        format!("{:?}", self.master.get_termios().unwrap()) == self.settings_before
            && !(screen.bracketed_paste() || screen.hide_cursor() || screen.alternate_screen())
    }

    /// Waits until the last line starts with `prompt`.
    #[track_caller]
    pub fn asked(&mut self, prompt: &str) -> &mut Self {
        self.wait_for(prompt, |pty| {
            pty.screen().trim_end().lines().last().is_some_and(|line| line.starts_with(prompt))
        })
    }

    #[track_caller]
    pub fn wait_for(
        &mut self,
        what: &str,
        mut is_there: impl FnMut(&mut Self) -> bool,
    ) -> &mut Self {
        let start = Instant::now();
        while !is_there(self) {
            assert!(start.elapsed() < PATIENCE, "no {what:?} on this screen:\n{}", self.screen());
            thread::sleep(Duration::from_millis(5));
        }
        self
    }

    /// Waits for the redraw, since crossterm holds back a key that arrives together with a resize.
    #[track_caller]
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let written = self.page("").written().len();
        let (height, width) = (rows.try_into().unwrap(), columns.try_into().unwrap());
        self.seen.lock().unwrap().0.screen_mut().set_size(height, width);
        self.master.resize(size(columns, rows)).unwrap();
        self.wait_for("a new frame", |pty| pty.written().len() > written).page("")
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        signal(self.process_id(), name);
        self
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for the end, and checks that the terminal is as it was.
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        self.wait_for("exit", Self::has_ended);
        self.reader.take().unwrap().join().unwrap();
        assert!(self.is_restored());
        assert_eq!(
            self.seen.lock().unwrap().0.screen().cursor_position().1,
            0,
            "the shell's prompt needs a fresh line"
        );
        self.child.wait().unwrap()
    }

    #[track_caller]
    pub fn ends_well(&mut self) -> &mut Self {
        assert!(self.ends().success(), "{}", self.screen());
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.reader.is_some() {
            let _ = self.child.kill();
        }
    }
}
