//! A running program that answers each line with a line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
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
    answers: Receiver<Result<String, &'static str>>,
}

impl Exchange {
    pub(super) fn start(program: &Program) -> io::Result<Self> {
        let mut command = Command::new(&program.executable);
        let mut child =
            command.args(&program.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (questions, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        let exchange = Self { child, questions: Some(questions), answers };
        thread::Builder::new().name("rule".into()).spawn(move || {
            let mut output = BufReader::new(output);
            for question in asked {
                let mut line = Vec::new();
                // A program that has ended may have printed why, so its output is read in any case.
                let _ = input.write_all(question.as_bytes());
                let answer = match output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line) {
                    Ok(0) | Err(_) => return,
                    Ok(length) if length as u64 == LONGEST_ANSWER => Err("it printed a line without end"),
                    // Its answers would be out of step from here on.
                    Ok(_) if !output.buffer().is_empty() => Err("it printed several lines for one position"),
                    Ok(_) => Ok(String::from_utf8_lossy(&line).into_owned()),
                };
                let _ = answered.send(answer);
            }
        })?;
        Ok(exchange)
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
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait_briefly() {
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

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
                end => return end.ok().flatten(),
            }
        }
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        // This ends the thread, which closes the program's input.
        self.questions = None;
        if self.wait_briefly().is_none() {
            self.kill();
        }
    }
}
