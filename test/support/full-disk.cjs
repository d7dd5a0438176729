// Preloaded into a process, this fills its disk: once the file named by FULL_DISK exists, files take only as many
// more bytes as that file says.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { constants } = require("node:os");

let room = null;

function take(file, data, length = data.length) {
  if (typeof file === "number" && !fs.fstatSync(file).isFile()) return;
  if (!fs.existsSync(process.env.FULL_DISK)) return;
  room = (room ?? Number(fs.readFileSync(process.env.FULL_DISK, "utf8"))) - length;
  if (room >= 0) return;
  const fields = { code: "ENOSPC", errno: -constants.errno.ENOSPC, syscall: "write" };
  throw Object.assign(new Error("ENOSPC: no space left on device, write"), fields);
}

const { write, writeFileSync, writeSync } = fs;
fs.writeSync = (file, data, ...rest) => {
  take(file, data, typeof rest[1] === "number" ? rest[1] : undefined);
  return writeSync(file, data, ...rest);
};
fs.writeFileSync = (file, data, ...rest) => {
  take(file, data);
  return writeFileSync(file, data, ...rest);
};
fs.write = (file, data, ...rest) => {
  try {
    take(file, data);
  } catch (error) {
    return process.nextTick(rest.at(-1), error);
  }
  return write(file, data, ...rest);
};
syncBuiltinESMExports();
