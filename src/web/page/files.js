// Files to and from the player's device.

/** @import { Client } from "./client.js" */
import { h } from "./dom.js";

/**
 * @param {string} name
 * @param {BlobPart} text
 * @param {string} type
 */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} accept
 * @returns {Promise<File[]>}
 */
export function pickFiles(accept) {
  return new Promise((resolve) => {
    const done = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    // Safari loses the choice unless the input is in the document.
    const input = h("input", { type: "file", accept, multiple: true, hidden: true, onchange: done, oncancel: done });
    document.body.append(input);
    input.click();
  });
}

/** @param {Client} client */
export async function downloadJournal(client) {
  const { journal, error } = await client.get("journal");
  if (journal) download(journal.name, journal.text, "text/markdown");
  else client.refuse(error?.message ?? "");
}
