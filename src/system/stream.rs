//! Writing to a pipe whose reader may stall, without holding up a signal.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::signals;

const CHUNK: usize = 1 << 16;

/// Runs `write` on a buffer in front of `target`.
pub(crate) fn stream<T>(
    target: impl Write + Send + 'static,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let mut out = BufWriter::with_capacity(CHUNK, Interruptible::new(target)?);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// A signal does not end a blocked write, so another thread does the writing.
struct Interruptible {
    chunks: Sender<Vec<u8>>,
    results: Receiver<io::Result<()>>,
    is_writing: bool,
}

impl Interruptible {
    fn new(mut target: impl Write + Send + 'static) -> io::Result<Self> {
        let ((chunks, to_write), (written, results)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|chunk| {
                written.send(target.write_all(&chunk).and_then(|()| target.flush()))
            })
        })?;
        Ok(Self { chunks, results, is_writing: false })
    }
}

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.chunks.send(bytes.to_vec()).map_err(io::Error::other)?;
        self.is_writing = true;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        while self.is_writing {
            match self.results.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) if !signals::is_pending() => {}
                result => {
                    self.is_writing = false;
                    result.map_err(io::Error::other)??;
                }
            }
        }
        Ok(())
    }
}

/// What was written before an error still comes out, ahead of the error's message.
impl Drop for Interruptible {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
