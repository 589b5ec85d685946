"""A mock of mlnx_qos and its NIC, which is nic.json in the same folder. It refuses what they refuse."""

import json
import sys

FOLDER = sys.argv[0].rsplit("/", 1)[0]


def require(holds, why):
    if not holds:
        print(why)
        sys.exit(1)


def next_in_script():
    with open(f"{FOLDER}/script", "a+") as script:
        script.seek(0)
        first, _, rest = script.read().partition(" ")
        script.truncate(0)
        script.write(rest)
    return first


def change(nic, flags):
    require(not {"trust", "dscp2prio"} <= flags.keys(), "not both at once")
    for name, value in flags.items():
        if name == "trust":
            nic["dscp"] = {"pcp": {}, "dscp": nic["dscp"] or {str(dscp): dscp // 8 for dscp in range(64)}}[value]
        elif name == "dscp2prio":
            verb, dscp, priority = value.split(",")
            if verb == "set":
                nic["dscp"][dscp] = int(priority)
            else:
                require(verb == "del" and nic["dscp"].pop(dscp) == int(priority), "no such entry")
        else:
            require(value in ("os", "fw") if name == "dcbx" else name in nic and value.count(",") == 7, "bad flag")
            nic[name] = value
    shares = list(zip(nic["tsa"].split(","), map(int, nic["tcbw"].split(","))))
    require(all(tsa == "ets" or weight == 0 for tsa, weight in shares), "a weight outside ETS")
    require("ets" not in nic["tsa"] or sum(weight for _, weight in shares) == 100, "the weights are not 100")


def show(nic, every_tc):
    print("DCBX mode:", {"os": "OS", "fw": "Firmware"}[nic["dcbx"]], "controlled")
    print("Priority trust state:", "dscp\ndscp2prio mapping:" if nic["dscp"] else "pcp")
    for priority in range(8):
        codes = [f"{int(dscp):02}," for dscp, to in nic["dscp"].items() if to == priority][::-1]
        for first in range(0, len(codes), 8):
            print(f"\tprio:{priority} dscp:" + "".join(codes[first : first + 8]))
    print("Receive buffer size (bytes): 20016,156096,0,0,0,0,0,0,max_buffer_size=1027728\nCable len: 7")
    print("default priority:\n\tprio:3")
    print("PFC configuration:\n\tpriority    " + "   ".join("01234567"))
    print("\tenabled     " + nic["pfc"].replace(",", "   ") + "   \n\tbuffer      " + "0   " * 8)
    for tc, (tsa, weight, limit) in enumerate(zip(*(nic[name].split(",") for name in ("tsa", "tcbw", "ratelimit")))):
        priorities = [priority for priority, to in enumerate(nic["prio_tc"].split(",")) if int(to) == tc]
        if priorities or every_tc:
            rate = "unlimited" if limit == "0" else f"{limit}.0 Gbps"
            print(f"tc: {tc} ratelimit: {rate}, tsa: {tsa}" + f", bw: {weight}%" * (tsa == "ets"))
            print("".join(f"\t priority:  {priority}\n" for priority in priorities), end="")


require(sys.argv[1:3] == ["-i", "cable"], "no such interface")
with open(f"{FOLDER}/nic.json") as file:
    settings = json.load(file)
asked = dict(word.removeprefix("--").split("=") for word in sys.argv[3:] if word != "-a")
if asked and (fate := next_in_script()) != "ignore":
    require(fate != "fail", "the firmware says no")
    change(settings, asked)
    with open(f"{FOLDER}/nic.json", "w") as file:
        json.dump(settings, file)
show(settings, "-a" in sys.argv)
