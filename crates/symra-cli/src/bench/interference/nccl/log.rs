//! NCCL's log, which alone tells the way that it takes.

use super::super::load::Way;
use super::super::nic;

/// `name` begins the path, and `class` is what `NCCL_IB_TC` says.
pub fn way(log: &str, name: &str, class: u8) -> Way {
    let sends = || log.lines().filter(|line| line.contains(" Channel ") && !line.contains("[receive]"));
    let routes = Vec::from_iter(sends().filter_map(|line| Some(line.split_once(" via ")?.1.trim())));
    let Some(&route) = routes.last() else {
        return Way { path: format!("{name}, by a way that it has not told"), ..Way::default() };
    };
    let mut parts = route.split('/');
    let (Some("NET"), Some(network)) = (parts.next(), parts.next()) else {
        return Way { path: format!("{name} by {route}"), ..Way::default() };
    };
    let is_socket = network == "Socket";
    let mut devices = Vec::new();
    for number in routes.iter().filter_map(|route| route.split(['/', '(']).nth(2)) {
        devices
            .extend(device(log, is_socket, number).into_iter().flat_map(|merged| merged.split('+')).map(String::from));
    }
    devices.sort();
    devices.dedup();
    let path = format!("{name} by {network}{}", if route.contains("GDRDMA") { ", GPUDirect" } else { "" });
    if is_socket { Way { path, interfaces: devices, ..Way::default() } } else { nic::over_rdma(path, devices, class) }
}

/// The name of a network device. That of a merged one has its parts with a plus between.
fn device<'a>(log: &'a str, is_socket: bool, number: &str) -> Option<&'a str> {
    let after = |line: &'a str, mark: &str| line.split_once(mark)?.1.split([':', ' ']).next();
    let mut of_its_kind = log.lines().filter(|line| line.contains("NET/Socket") == is_socket);
    let listed = of_its_kind.find_map(|line| after(line.split_once(" : Using")?.1, &format!(" [{number}]")));
    listed.or_else(|| log.lines().find_map(|line| after(line, &format!("Made virtual device [{number}] name="))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &[&str]) -> Way {
        way(&lines.iter().map(|line| format!("node:7:7 [0] NCCL INFO {line}\n")).collect::<String>(), "NCCL", 104)
    }

    #[test]
    fn the_devices_of_the_sending_channels_are_found() {
        let sockets = read(&[
            "NET/Socket : Using [0]lo:127.0.0.1<0> [1]eth0:10.0.0.1<0>",
            "Channel 00/1 : 0[0] -> 1[0] [send] via NET/Socket/0/Shared",
            "Channel 00/1 : 1[0] -> 0[0] [receive] via NET/Socket/1/Shared",
        ]);
        assert_eq!(sockets.to_string(), "NCCL by Socket; NIC lo; no class");

        let rdma = read(&[
            "NET/IB : Using [0]mlx5_0:1/RoCE [1]mlx5_1:1/RoCE [2]mlx5_2:1/RoCE [3]mlx5_3:1/RoCE [RO]; OOB eth0:10.0.0.1<0>",
            "NET/IB : Made virtual device [4] name=mlx5_2+mlx5_3 speed=400000 ndevs=2",
            "Channel 00/1 : 0[0] -> 1[0] [send] via NET/IB/1(0)/GDRDMA/Shared",
            "Channel 01/1 : 0[0] -> 1[0] [send] via NET/IB/4/GDRDMA/Shared",
        ]);
        assert_eq!((&*rdma.path, &*rdma.nics.join(" ")), ("NCCL by IB, GPUDirect", "mlx5_1 mlx5_2 mlx5_3"));

        assert_eq!(
            read(&["Channel 00/1 : 0[0] -> 1[1] via P2P/CUMEM"]).to_string(),
            "NCCL by P2P/CUMEM; no NIC; no class"
        );
    }
}
