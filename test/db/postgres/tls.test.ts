import { execFileSync } from "node:child_process";
import dns from "node:dns/promises";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { readConfig } from "../../../src/cli/runtime/config.js";
import { readEnvFile } from "../../../src/cli/runtime/env-file.js";
import { rowsOf } from "../../../src/db/database.js";
import { mayUseClearText, routesTo, tlsWarning } from "../../../src/db/postgres/tls.js";
import { openPostgres } from "../../../src/db/postgres.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import { useBot } from "../../support/harness.js";
import { expectWholeGames, useHost } from "../../support/hosted.js";
import { runSql, withParts } from "../../support/postgres.js";
import { kalah } from "../../support/process.js";
import { postgresUrl, scratchFolder } from "../../support/storage.js";

it.each([
  ["postgres://me@db.example/x", ["unverified", "plain"]],
  ["postgres://me@localhost/x", ["plain", "unverified"]],
  ["postgres://me@[::1]/x", ["plain", "unverified"]],
  ["postgres://me@/x?host=/run/postgresql&sslmode=require", ["plain"]],
  ["postgres://me@db.example/x?ssl=true", ["verified"]],
  ["postgres://me@db.example/x?sslmode=verify-ca", ["verified"]],
  ["postgres://me@db.example/x?sslmode=require&sslrootcert=system", ["verified"]],
])("tries %s as %j", (url, ways) => {
  const describeWay = ({ ssl }) => (ssl ? (ssl.rejectUnauthorized ? "verified" : "unverified") : "plain");
  expect(routesTo(url).map(describeWay)).toEqual(ways);
});

afterEach(() => vi.restoreAllMocks());

// Nothing is dialled, and an address in digits is not looked up.
it.each([
  ...[
    "postgres",
    "db_1",
    "localhost",
    "%2Frun%2Fpostgresql",
    "127.0.0.1",
    "[::1]",
    "10.1.2.3",
    "172.31.0.2",
  ].map((host) => [host, "", true]),
  ...["192.168.1.9", "100.101.1.2", "[fdaa::3]", "[::ffff:10.0.0.1]"].map((host) => [host, "", true]),
  ...["203.0.113.5", "172.32.0.2", "[2001:db8::1]", "[::ffff:203.0.113.5]"].map((host) => [host, "", false]),
  ["postgres", "host=203.0.113.5", false],
  ["203.0.113.5", "sslmode=", false],
  ["203.0.113.5", "sslmode=disable", true],
  ["203.0.113.5", "sslmode=prefer", true],
])("allows clear text to %s with ?%s: %s", async (host, query, allowed) => {
  expect(await mayUseClearText(`postgres://me@${host}/x?${query}`)).toBe(allowed);
});

it("judges a host's name by all its addresses", async () => {
  const [near, far] = ["10.0.0.5", "203.0.113.5"].map((address) => ({ address, family: 4 }));
  vi.spyOn(dns, "lookup").mockResolvedValueOnce([near]).mockResolvedValueOnce([near, far]);
  expect(await mayUseClearText("postgres://db.example/x")).toBe(true);
  expect(await mayUseClearText("postgres://db.example/x")).toBe(false);
});

it("warns only of the modes that no longer verify", () => {
  const queries = [
    "sslmode=require",
    "sslmode=prefer",
    "",
    "sslmode=verify-full",
    "sslmode=require&sslrootcert=a",
  ];
  const warned = queries.filter((query) => tlsWarning(`postgres://db.example/x?${query}`));
  expect(warned).toEqual(["sslmode=require", "sslmode=prefer"]);
});

describe.skipIf(!postgresUrl)("a server that insists on TLS", () => {
  const folder = scratchFolder();
  /** Self-signed, and so its own authority. It names localhost, but not 127.0.0.1. */
  const certificate = (name) => {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=${name}
      -addext subjectAltName=DNS:localhost -keyout ${name}.key -out ${name}.crt`;
    execFileSync("openssl", request.split(/\s+/), { cwd: folder, stdio: "ignore" });
    return ["crt", "key"].map((kind) => readFileSync(join(folder, `${name}.${kind}`), "utf8"));
  };
  const host = useHost({
    files() {
      certificate("other");
      const [crt, key] = certificate("server");
      return {
        "server.crt": crt,
        "server.key": key,
        "postgresql.auto.conf": "ssl = on",
        "pg_hba.conf": `host all kalah all trust
          hostnossl all plain all trust
          hostssl all app all scram-sha-256`,
      };
    },
  });
  beforeAll(() =>
    runSql(host.cluster.url, "create role app login password '2024#se/ed'; create role plain login"),
  );
  const address = (url, search, parts = {}) =>
    withParts(url, {
      username: "app",
      password: encodeURIComponent("2024#se/ed"),
      search: search.replace(/\w+\.crt/, (name) => encodeURIComponent(join(folder, name))),
      ...parts,
    });
  const isEncrypted = async (url) => {
    const { db, close } = await openPostgres(url);
    const query = sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
    return (await rowsOf(db, query).finally(close))[0].ssl;
  };

  describe.each(["", "sslmode=require"])("with ?%s", (search) => {
    const bot = useBot({
      async prepare(_harness, storage) {
        storage.databaseUrl = address((await host.database({ options: "owner app" })).url, search);
      },
    });
    it("plays a whole game", () => expectWholeGames(bot));
  });

  it.each([
    ["sslmode=prefer", {}, true],
    ["sslmode=no-verify", {}, true],
    ["sslmode=require&uselibpqcompat=true", {}, true],
    ["sslmode=verify-ca&sslrootcert=server.crt", {}, true],
    ["sslmode=verify-full&sslrootcert=server.crt", { hostname: "localhost" }, true],
    ["sslmode=prefer", { username: "plain" }, false],
  ])("connects with ?%s and %j", async (search, parts, encrypted) => {
    expect(await isEncrypted(address(host.cluster.url, search, parts))).toBe(encrypted);
  });

  it.each([
    ["sslmode=verify-full", { hostname: "localhost" }, /cannot be verified \(self.signed/],
    ["sslmode=verify-full&sslrootcert=server.crt", {}, /cannot be verified \(Hostname/],
    ["sslmode=require&sslrootcert=other.crt", {}, /cannot be verified/],
    ["sslmode=require&sslrootcert=missing.crt", {}, /sslrootcert .* cannot be read \(ENOENT/],
    ["sslmode=disable", {}, /no encryption.*check sslmode/],
    ["sslmode=required", {}, /"required" is not known/],
    ["", { password: "wrong" }, /correct the user and password/],
    ["", { password: "$DB_PASSWORD" }, /password looks like a variable/],
    ["sslmode=prefer", { password: "wrong" }, /correct the user and password/],
  ])("names the cause with ?%s and %j", async (search, parts, cause) => {
    await expect(openPostgres(address(host.cluster.url, search, parts))).rejects.toThrow(cause);
  });

  it("falls back to plain text only if the mode allows it", async () => {
    const withoutTls = host.bouncer.before(host.cluster.url);
    await (await openPostgres(`${withoutTls}?sslmode=prefer`)).close();
    await expect(openPostgres(`${withoutTls}?sslmode=require`)).rejects.toThrow("does not offer");
  });

  it("uses no clear text across the internet unless the owner says so", async () => {
    // 127.1 is dialled as 127.0.0.1. Only the check of where it is gets the false answer.
    const url = withParts(host.bouncer.before(host.cluster.url), { hostname: "127.1" });
    await (await openPostgres(url)).close();
    vi.spyOn(dns, "lookup").mockResolvedValue([{ address: "203.0.113.5", family: 4 }]);
    await expect(openPostgres(url)).rejects.toThrow(/clear text.*sslmode=disable/);
    await (await openPostgres(`${url}?sslmode=disable`)).close();
    expect(await isEncrypted(address(host.cluster.url, "", { hostname: "127.1" }))).toBe(true);
    const withoutTlsOnly = address(host.cluster.url, "", { hostname: "127.1", username: "plain" });
    await expect(openPostgres(withoutTlsOnly)).rejects.toThrow(/refused the login/);
  });

  it("takes a password with # and / from .env, the environment or PGPASSWORD, and warns of require", async () => {
    const { host: hostAndPort, pathname } = new URL((await host.database({ options: "owner app" })).url);
    const [cwd, url] = [scratchFolder(), `postgres://app:2024#se/ed@${hostAndPort}${pathname}`];
    // Checked first, so that a misread host is never dialled.
    expect(new URL(readConfig({ DATABASE_URL: url }, {}).databaseUrl).host).toBe(hostAndPort);
    const databaseCheck = async (settings) => {
      const doctor = kalah(["doctor"], settings, cwd);
      await doctor.exited;
      return /.*database: .*/.exec(doctor.stdout)[0];
    };
    expect(await databaseCheck({ DATABASE_URL: url })).toMatch(/^ok/);
    const apart = { DATABASE_URL: `postgres://app@${hostAndPort}${pathname}`, PGPASSWORD: "2024#se/ed" };
    expect(await databaseCheck(apart)).toMatch(/^ok/);

    writeFileSync(join(cwd, ".env"), `DATABASE_URL=${url}?sslmode=require # hosted\n`);
    expect(new URL(readConfig({}, readEnvFile(join(cwd, ".env"), [])).databaseUrl).host).toBe(hostAndPort);
    const standIn = await StandIn.start();
    const bot = kalah(["bot"], { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl }, cwd);
    await bot.says(/is ready/).finally(() => bot.stop().then(() => standIn.close()));
    expect(bot.stdout).toMatch(/"warn".*sslmode=require does not verify/);
    expect(bot.output).not.toContain("2024#");
  });
});
