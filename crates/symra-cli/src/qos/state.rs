//! The two tools behind one face.

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::interface::Interface;
use super::plan::Plan;
use super::step::Step;
use super::{mlnx, tc};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Tool {
    #[value(name = "mlnx_qos", alias = "mlnx-qos")]
    MlnxQos,
    Tc,
}

/// All that a tool needs to bring an interface back. It is the content of the saved file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    MlnxQos(mlnx::Port),
    Tc(tc::Queues),
}

impl std::fmt::Display for Tool {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(if *self == Self::Tc { "tc" } else { "mlnx_qos" })
    }
}

impl Tool {
    pub fn choose(interface: &Interface, asked: Option<Self>) -> Result<Self> {
        let name = &interface.name;
        match (asked, &interface.hardware_rdma) {
            (Some(Self::Tc), Some(device)) => bail!("{name} belongs to {device}, whose RDMA traffic bypasses tc"),
            (Some(tool), _) => Ok(tool),
            (None, Some(device)) => mlnx::read(name).map(|_| Self::MlnxQos).with_context(|| {
                format!(
                    "{name} belongs to {device}, whose RDMA traffic bypasses tc. That takes mlnx_qos (from \
                     mlnx-tools) and an Ethernet port of NVIDIA's, not a VLAN or bond on it"
                )
            }),
            (None, None) => Ok(if mlnx::read(name).is_ok() { Self::MlnxQos } else { Self::Tc }),
        }
    }

    /// Fails for what could not be brought back exactly.
    pub fn read(self, interface: &str) -> Result<State> {
        let state = match self {
            Self::MlnxQos => State::MlnxQos(mlnx::read(interface)?.port),
            Self::Tc => State::Tc(tc::read(interface)?),
        };
        state.check().map(|()| state)
    }

    pub fn describe(self, interface: &str) -> Result<String> {
        match self {
            Self::MlnxQos => Ok(mlnx::read(interface)?.to_string()),
            Self::Tc => tc::describe(interface),
        }
    }

    pub fn steps_to_defaults(self, interface: &str) -> Result<Vec<Step>> {
        match self {
            Self::MlnxQos => Ok(mlnx::read(interface)?.steps_to_defaults(interface)),
            Self::Tc => tc::steps_to_defaults(interface),
        }
    }
}

impl State {
    pub fn tool(&self) -> Tool {
        match self {
            Self::MlnxQos(_) => Tool::MlnxQos,
            Self::Tc(_) => Tool::Tc,
        }
    }

    /// Whether the tool can set it.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::MlnxQos(port) => port.check(),
            Self::Tc(queues) => queues.check(),
        }
    }

    /// The plan takes the place of an earlier one, which `original` is from before.
    pub fn with_plan(&self, original: Option<&Self>, plan: &Plan, allow_lossy: bool) -> Result<Self> {
        match self {
            Self::MlnxQos(now) => {
                let original = if let Some(Self::MlnxQos(original)) = original { original } else { now };
                let wanted = mlnx::Port { pfc: now.pfc, ..original.with_plan(plan) };
                if !allow_lossy {
                    now.stays_lossless(&wanted)?;
                }
                Ok(Self::MlnxQos(wanted))
            }
            Self::Tc(now) => Ok(Self::Tc(now.with_plan(plan))),
        }
    }

    /// What may keep this state, which follows `before`, from doing what its user expects.
    pub fn caveats(&self, before: &Self) -> Vec<String> {
        match (self, before) {
            (Self::MlnxQos(port), Self::MlnxQos(before)) => port.caveats(before),
            (Self::Tc(queues), _) => queues.caveats(),
            _ => Vec::new(),
        }
    }

    pub fn steps_to(&self, wanted: &Self, interface: &str) -> Result<Vec<Step>> {
        match (self, wanted) {
            (Self::MlnxQos(now), Self::MlnxQos(wanted)) => Ok(now.steps_to(wanted, interface)),
            (Self::Tc(now), Self::Tc(wanted)) => now.steps_to(wanted, interface),
            _ => bail!("{} cannot set what {} saved", self.tool(), wanted.tool()),
        }
    }
}
