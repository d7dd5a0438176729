import { constants } from "node:os";
import { DatabaseProblem } from "./database.js";

const { ENOSPC, EDQUOT, EFBIG } = constants.errno;

/** Whether a write failed for lack of room: on the disk, in a quota, or under a limit on a file's size. */
export function isDiskFull(error: unknown): boolean {
  const { code, errno = 0 } = error as NodeJS.ErrnoException;
  // Node 20 has no code for a quota, only its number.
  return code === "ENOSPC" || [ENOSPC, EDQUOT, EFBIG].includes(-errno);
}

function diskFull(folder: string): DatabaseProblem {
  return new DatabaseProblem(
    `The disk that holds ${folder} is full: free 100 MB or more on it and try again. What was saved is safe, so leave that folder as it is.`,
  );
}

/** Explains a file system error in the embedded database's folder. */
export function folderProblem(folder: string, error: unknown): DatabaseProblem {
  if (isDiskFull(error)) return diskFull(folder);
  const { code } = error as NodeJS.ErrnoException;
  return new DatabaseProblem(
    `The folder ${folder} cannot be written (${code}): let this user read and write all of it, or set DATA_DIR to one that can be.`,
  );
}
