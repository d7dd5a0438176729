import dns from "node:dns/promises";
import { BlockList } from "node:net";

/** Loopback, private and link-local addresses, and the shared range that VPNs such as Tailscale use. */
const RANGES = {
  ipv4: [
    "127.0.0.0/8",
    "0.0.0.0/8",
    "10.0.0.0/8",
    "172.16.0.0/12",
    "192.168.0.0/16",
    "169.254.0.0/16",
    "100.64.0.0/10",
  ],
  ipv6: ["::1/128", "fc00::/7", "fe80::/10"],
} as const;

const PRIVATE = new BlockList();
for (const family of ["ipv4", "ipv6"] as const) {
  for (const [network = "", bits] of RANGES[family].map((range) => range.split("/")))
    PRIVATE.addSubnet(network, Number(bits), family);
}

/** Whether a host is reached without crossing the internet. */
export async function isPrivateHost(host: string): Promise<boolean> {
  // A socket's path, or a name of one word, as containers have.
  if (/^\/|^[a-z_][\w-]*$/i.test(host)) return true;
  const addresses = await dns.lookup(host.replace(/^\[(.*)\]$/, "$1"), { all: true });
  return addresses.every(({ address, family }) => PRIVATE.check(address, family === 6 ? "ipv6" : "ipv4"));
}
