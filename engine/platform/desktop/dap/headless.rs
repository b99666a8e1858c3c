//! The shell round a session that is being debugged with no window and no speaker, at full speed.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;

use super::{Adapter, Client};
use crate::check;
use crate::fault::{Fault, Result};
use crate::platform::desktop::run::{Run, RunFiles};
use crate::script::{Game, Project, Settings};
use crate::session::{Command, Effect, Session, SessionKind};

struct Shell<'a> {
    run: &'a Run<'a>,
    adapter: Adapter<'a>,
    project: Project,
    settings: Settings,
    session: Session,
    files: RunFiles,
}

pub fn debug_headless(run: &Run, client: &mut Client) -> Result<()> {
    let (wake, woken) = mpsc::channel();
    let wake_for_files = wake.clone();
    let project = run.watched_project(move || {
        let _ = wake_for_files.send(());
    })?;
    client.notify(move || {
        let _ = wake.send(());
    });
    let mut shell = Shell {
        run,
        adapter: Adapter::new(client, true),
        project,
        settings: run.settings(),
        session: Session::new(run.config(SessionKind::Embedded)),
        files: RunFiles::default(),
    };
    shell.load();
    loop {
        shell.carry_out_effects();
        if shell.adapter.answer_next(&mut shell.session) {
            continue;
        }
        let session = &mut shell.session;
        let is_debugged = session.stop().is_some() || session.is_debugger_searching();
        if session.has_ended() || run.signals.is_stopping() || (session.fault().is_some() && !is_debugged) {
            break;
        } else if run.signals.files_changed.load(Relaxed) {
            shell.load();
        } else if session.is_running() {
            session.step_at_full_speed();
        } else if session.is_debugger_searching() {
            session.tick();
        } else {
            let _ = woken.recv();
        }
    }
    shell.carry_out_effects();
    shell.session.fault().map_or(Ok(()), |_| Err(Fault::new("the game ended on the error above")))
}

impl Shell<'_> {
    fn load(&mut self) {
        let first = self.run.load(
            &self.project,
            &self.settings,
            &mut self.session,
            Some(&mut self.adapter),
            &mut |_| {},
        );
        if let Some(Err(fault)) = first.map(|game| self.start(&game)) {
            self.session.run_command(Command::LoadFailed(fault));
        }
    }

    fn start(&mut self, game: &std::rc::Rc<Game>) -> Result<()> {
        check::warnings(game).iter().for_each(|warning| self.adapter.client.report(warning));
        let (recording, files) =
            self.run.prepare(game, true, &mut |warning| self.adapter.client.report(warning))?;
        self.files = files;
        self.session.end_after(self.run.last_headless_step(&recording));
        self.session.start(game, recording)
    }

    fn carry_out_effects(&mut self) {
        for effect in self.session.take_effects() {
            match self.adapter.carry_out(effect, &self.session) {
                Some(Effect::Failed) => {
                    self.session.fault().iter().for_each(|fault| self.adapter.client.report(fault))
                }
                Some(other) => self.files.write(other, &mut self.session),
                None => {}
            }
        }
    }
}
