//! `symra qos`: gives two traffic classes their shares of a network interface.
//!
//! Every change is the way from the state that was read to one that is wanted. So applying, undoing
//! and restoring are the same work, and each can start from wherever an earlier one was cut off.

mod interface;
mod mlnx;
mod plan;
mod saved;
mod state;
mod step;
mod tc;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;

use interface::Interface;
use plan::Plan;
use saved::Saved;
use state::{State, Tool};
use step::Step;

#[derive(Subcommand)]
pub enum Command {
    /// Print the trust mode, PFC, and the shares of the traffic classes
    Show(Target),
    /// Save the interface's settings, then give the flow and the copies their shares
    Apply {
        #[command(flatten)]
        target: Target,
        /// Go ahead even if traffic leaves a priority that PFC keeps lossless
        #[arg(long)]
        allow_lossy: bool,
        /// Print the commands, and change nothing
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        plan: plan::Args,
    },
    /// Bring back what the first `apply` saved
    Restore {
        #[command(flatten)]
        target: Target,
        /// Set the NIC's defaults instead
        #[arg(long)]
        defaults: bool,
        /// Print the commands, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(clap::Args)]
pub struct Target {
    /// The network interface. Default: the variable IF
    #[arg(short, long, value_name = "IF")]
    interface: Option<String>,
    /// The same, without the flag
    #[arg(value_name = "IF", conflicts_with = "interface")]
    name: Option<String>,
    /// Default: mlnx_qos for a NIC that has RDMA or that it answers for, otherwise tc
    #[arg(long, ignore_case = true)]
    tool: Option<Tool>,
    /// Where the saved settings are kept
    #[arg(long, value_name = "DIR", default_value = "/run/symra/qos")]
    state_dir: PathBuf,
}

pub fn run(command: &Command) -> Result<u8> {
    match command {
        Command::Show(target) => Nic::open(target, false)?.show(),
        Command::Apply { target, plan, allow_lossy, dry_run } => {
            let plan = plan.check()?;
            Nic::open(target, !dry_run)?.apply(&plan, *allow_lossy)
        }
        Command::Restore { target, defaults, dry_run } => Nic::open(target, !dry_run)?.restore(*defaults),
    }
    .map(|()| 0)
}

/// A closed pipe must not stop a change halfway, as `println!` would.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

struct Nic {
    name: String,
    interface: Interface,
    tool: Tool,
    file: Saved,
    /// What the file holds.
    original: Option<State>,
    may_change: bool,
}

impl Nic {
    fn open(target: &Target, may_change: bool) -> Result<Self> {
        let name = target.interface.clone().or(target.name.clone()).or(std::env::var("IF").ok());
        let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let interface = Interface::find(name.context("name the network interface with --interface, or in IF")?)?;
        let file = Saved::open(&target.state_dir, &interface, may_change)?;
        let original = file.read()?;
        let saved_by = original.as_ref().map(State::tool);
        if let Some((saved_by, asked)) = saved_by.zip(target.tool).filter(|(saved_by, asked)| saved_by != asked) {
            bail!("{} was set up with {saved_by}: restore it before you use {asked}", interface.name);
        }
        // Whatever has become of the interface, what was saved can be brought back.
        let tool = saved_by.map_or_else(|| Tool::choose(&interface, target.tool), Ok)?;
        Ok(Self { name: interface.name.clone(), interface, tool, file, original, may_change })
    }

    fn show(&self) -> Result<()> {
        let described = self.tool.describe(&self.name)?;
        let saved = if self.original.is_some() { self.file.to_string() } else { "nothing".into() };
        say(format!("interface  {}\ntool       {}\nsaved      {saved}\n{described}", self.name, self.tool));
        Ok(())
    }

    fn apply(&self, plan: &Plan, allow_lossy: bool) -> Result<()> {
        let unchanged = || format!("{} is left as it is", self.name);
        let now = Tool::choose(&self.interface, Some(self.tool))?.read(&self.name).with_context(unchanged)?;
        let wanted = now.with_plan(self.original.as_ref(), plan, allow_lossy).with_context(unchanged)?;
        let steps = now.steps_to(&wanted, &self.name)?;
        wanted.caveats(&now).iter().for_each(|caveat| eprintln!("symra: {}: {caveat}", self.name));
        if !self.may_change {
            return self.take(&steps);
        }
        if self.original.is_none() {
            self.file.write(&now).with_context(unchanged)?;
        }
        if let Err(failure) = self.take(&steps).and_then(|()| self.expect_none(self.steps_to(&wanted)?)) {
            eprintln!("symra: a step failed, so the others are undone");
            if let Err(second) = self.go_to(&now) {
                let file = &self.file;
                bail!("{failure:#}. Undoing failed too: {second:#}. `symra qos restore` tries again, from {file}");
            }
            if self.original.is_none() {
                self.file.remove()?;
            }
            return Err(failure.context(format!("{} is as it was before", self.name)));
        }
        say(format!("{}: {plan}. `symra qos restore` brings back {}", self.name, self.file));
        Ok(())
    }

    fn restore(&self, defaults: bool) -> Result<()> {
        ensure!(
            defaults || self.original.is_some(),
            "nothing is saved for {}: there is no {}. `--defaults` sets the NIC's defaults",
            self.name,
            self.file
        );
        match self.original.as_ref().filter(|_| !defaults) {
            Some(original) => self.go_to(original).with_context(|| format!("cannot bring back {}", self.file))?,
            None => self.settle(|| self.tool.steps_to_defaults(&self.name))?,
        }
        if self.may_change {
            self.file.remove()?;
            say(format!("{} {}", self.name, if defaults { "has its defaults" } else { "is as it was" }));
        }
        Ok(())
    }

    fn steps_to(&self, wanted: &State) -> Result<Vec<Step>> {
        self.tool.read(&self.name)?.steps_to(wanted, &self.name)
    }

    fn go_to(&self, wanted: &State) -> Result<()> {
        self.settle(|| self.steps_to(wanted))
    }

    fn settle(&self, remaining: impl Fn() -> Result<Vec<Step>>) -> Result<()> {
        self.take(&remaining()?)?;
        if self.may_change { self.expect_none(remaining()?) } else { Ok(()) }
    }

    fn take(&self, steps: &[Step]) -> Result<()> {
        for step in steps {
            say(step);
            if self.may_change {
                step.run()?;
            }
        }
        Ok(())
    }

    /// A NIC may accept a setting and ignore it.
    fn expect_none(&self, remaining: Vec<Step>) -> Result<()> {
        match remaining.first() {
            Some(step) => bail!("`{step}` succeeded, but {} does not show its effect", self.name),
            None => Ok(()),
        }
    }
}
