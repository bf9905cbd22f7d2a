//! A running program that answers each line with a line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::command_line::Program;
use crate::error::Message;

/// Far more than it takes to remove every candidate.
const LONGEST_ANSWER: u64 = 1 << 16;
/// How long a program may take to end once its input or its output is closed.
const GRACE: Duration = Duration::from_millis(500);

/// The program ends when this is dropped. It stays in our process group, so that Ctrl-C reaches it.
pub(super) struct Exchange {
    child: Child,
    /// To a thread that does the writing and reading, since either can block for ever.
    questions: Option<Sender<String>>,
    answers: Receiver<Result<String, String>>,
    /// Since when its input is closed.
    closed: Option<Instant>,
}

impl Exchange {
    pub(super) fn start(program: &Program) -> io::Result<Self> {
        let mut command = Command::new(&program.executable);
        command.args(&program.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(target_os = "linux")]
        super::descendants::end_with_its_thread(&mut command);
        let (started, start) = mpsc::channel();
        let (questions, asked) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        thread::Builder::new().name("rule".into()).spawn(move || {
            let mut child = command.spawn();
            let pipes = child.as_mut().ok().and_then(|child| child.stdin.take().zip(child.stdout.take()));
            let _ = started.send(child);
            if let Some((input, output)) = pipes {
                relay(input, BufReader::new(output), asked, answered);
            }
        })?;
        let child = start.recv().map_err(io::Error::other)??;
        Ok(Self { child, questions: Some(questions), answers, closed: None })
    }

    /// Tells the program that no more is to come, and returns when that was first done.
    pub(super) fn close(&mut self) -> Instant {
        self.questions = None;
        *self.closed.get_or_insert_with(Instant::now)
    }

    /// The answer to a line that has its end. After a failure, the program is of no more use.
    pub(super) fn ask(&mut self, question: String, timeout: Duration) -> Result<String, Message> {
        if let Some(questions) = &self.questions {
            let _ = questions.send(question);
        }
        match self.answers.recv_timeout(timeout) {
            Ok(answer) => {
                answer.map_err(|fault| format!("{fault}; other text must go to standard error").into())
            }
            Err(RecvTimeoutError::Timeout) => {
                self.kill();
                let fact = format!("it gave no answer within {} s", timeout.as_secs_f64());
                let remedy =
                    "it must end each answer with a new line and flush its output, or needs a longer ";
                Err(Message::from(format!("{fact}; {remedy}")).option("rule_timeout"))
            }
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait_briefly(Instant::now()) {
                Some(status) => format!("it ended with {status} and gave no answer").into(),
                None => "it closed its output and gave no answer".into(),
            }),
        }
    }

    fn kill(&mut self) {
        // The command may be a script that has started the real program.
        #[cfg(target_os = "linux")]
        super::descendants::kill_with_descendants(rustix::process::Pid::from_child(&self.child));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    fn wait_briefly(&mut self, since: Instant) -> Option<ExitStatus> {
        loop {
            match self.child.try_wait() {
                Ok(None) if since.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                end => return end.ok().flatten(),
            }
        }
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        let closed = self.close();
        if self.wait_briefly(closed).is_none() {
            self.kill();
        }
    }
}

/// It lasts for as long as the program should, since on Linux the program ends with it.
fn relay(
    mut input: ChildStdin,
    mut output: BufReader<ChildStdout>,
    asked: Receiver<String>,
    answered: Sender<Result<String, String>>,
) {
    for question in &asked {
        let mut line = Vec::new();
        // A program that has ended may have printed why, so its output is read in any case.
        let _ = input.write_all(question.as_bytes());
        let length = output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line).unwrap_or(0);
        let line = String::from_utf8_lossy(&line).into_owned();
        let _ = answered.send(match length as u64 {
            0 => break,
            LONGEST_ANSWER => Err("it printed a line without end".into()),
            _ if output.buffer().is_empty() => Ok(line),
            // Its answers would be out of step from here on.
            _ => {
                let start =
                    String::from_iter((line + &String::from_utf8_lossy(output.buffer())).chars().take(60));
                Err(format!("it printed several lines for one position, starting with {start:?}"))
            }
        });
    }
    drop(answered);
    asked.into_iter().for_each(drop);
    drop(input);
    let _ = io::copy(&mut output, &mut io::sink());
}
