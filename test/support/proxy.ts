import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

interface Link {
  readonly sockets: readonly [Socket, Socket];
  frozen: boolean;
}

/** A TCP proxy on loopback that can fail as a NAT or a load balancer does: in silence. */
export class TcpProxy {
  /** Bytes that clients have sent, forwarded or not. */
  received = 0;
  private readonly links = new Set<Link>();
  private readonly server = createServer({ allowHalfOpen: true, noDelay: true }, (client) =>
    this.link(client),
  );

  private constructor(private readonly target: URL) {}

  /** Forwards to the host and port of `targetUrl`. */
  static async start(targetUrl: string): Promise<TcpProxy> {
    const proxy = new TcpProxy(new URL(targetUrl));
    await once(proxy.server.listen(0, "127.0.0.1"), "listening");
    return proxy;
  }

  /** The target's address, by way of this proxy. */
  get url(): string {
    const { port } = this.server.address() as AddressInfo;
    return Object.assign(new URL(this.target), { host: `127.0.0.1:${port}` }).href;
  }

  /** How many connections are open and forwarding. */
  get open(): number {
    return [...this.links].filter(({ frozen }) => !frozen).length;
  }

  /**
   * The open connections forward nothing more in either direction, not even a close, so each end believes that
   * the other is still there. New connections work. Returns how many were frozen.
   */
  freeze(): number {
    const { open } = this;
    for (const link of this.links) link.frozen = true;
    return open;
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), "close");
    for (const { sockets } of this.links) for (const socket of sockets) socket.destroy();
    await closed;
  }

  private link(client: Socket): void {
    const { hostname: host, port } = this.target;
    const server = connect({ host, port: Number(port), allowHalfOpen: true, noDelay: true });
    const link: Link = { sockets: [client, server], frozen: false };
    this.links.add(link);
    client.on("data", ({ length }) => {
      this.received += length;
    });
    for (const [from, to] of [link.sockets, [server, client] as const]) {
      from.on("data", (data) => link.frozen || to.write(data));
      from.on("end", () => link.frozen || to.end());
      from.on("error", () => link.frozen || to.destroy());
      from.on("close", () => to.closed && this.links.delete(link));
    }
  }
}
