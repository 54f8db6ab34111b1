//! The addresses at which others on the same network can reach this machine.

use std::net::IpAddr;

use anyhow::{Context, ensure};

/// The likeliest comes first. There is at least one.
pub fn on_the_lan() -> anyhow::Result<Vec<IpAddr>> {
    let mut interfaces = if_addrs::get_if_addrs().context("this machine's networks cannot be listed")?;
    interfaces.retain(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
    interfaces.sort_by_key(|interface| (!interface.is_oper_up(), interface.is_p2p(), rank(interface.ip())));
    ensure!(!interfaces.is_empty(), "this machine is on no network. Join the Wi-Fi that your friends are on");
    Ok(interfaces.iter().map(if_addrs::Interface::ip).collect())
}

/// Home routers hand out 192.168, and larger networks 10. Containers and virtual machines favour 172.
fn rank(address: IpAddr) -> u8 {
    match address {
        IpAddr::V4(address) if address.is_private() => match address.octets()[0] {
            192 => 0,
            10 => 1,
            _ => 2,
        },
        _ => 3,
    }
}
