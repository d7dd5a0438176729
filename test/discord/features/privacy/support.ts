export async function leave(player) {
  const question = await player.click(await player.type("/kalah privacy"), "Delete my data");
  return player.click(question, "Delete my data");
}

export async function exportOf(player) {
  const { files } = await player.click(await player.type("/kalah privacy"), "Export my data");
  return JSON.parse(Buffer.from(files[0].base64, "base64"));
}
