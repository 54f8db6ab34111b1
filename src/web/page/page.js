// Lays the table over any transport.

/** @import { Transport } from "./types.js" */
import { Client } from "./client.js";
import { startCommandBox } from "./command-box.js";
import { updateDialog } from "./dialog.js";
import { startHand } from "./hand.js";
import { startHeader } from "./header.js";
import { Secrets } from "./secrets.js";
import { startSheet } from "./sheet.js";
import { startStory } from "./story.js";
import { recallTheme } from "./theme.js";

/** @param {Transport} transport */
export function startPage(transport) {
  const client = new Client(transport);
  const secrets = new Secrets(client);
  recallTheme();
  startHeader(client);
  startStory(client, secrets);
  startSheet(client, secrets);
  startCommandBox(client);
  startHand(client, secrets);
  client.on("change", updateDialog);
  client.open();
}
