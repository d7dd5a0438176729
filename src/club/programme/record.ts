import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { programmes } from "../../db/schema.js";
import type { Programme } from "../servers/programme.js";

/** Whatever changes a programme takes this lock before any other. */
export async function lockProgramme(tx: Db, id: string): Promise<Programme | null> {
  return (await tx.select().from(programmes).where(eq(programmes.id, id)).for("no key update"))[0] ?? null;
}

export async function saveProgramme(tx: Db, { id, ...fields }: Programme): Promise<void> {
  await tx.update(programmes).set(fields).where(eq(programmes.id, id));
}
