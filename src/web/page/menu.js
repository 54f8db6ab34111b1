// The menu: everything that is not a move.

/** @import { Client } from "./client.js" */
import { closeDialog, confirmDialog, menuItem, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { NOTE, ROLL, openForm } from "./engine-forms.js";
import { download, downloadJournal, pickFiles } from "./files.js";
import { openAbout, openHint, openReply, openRules, openTables } from "./reading.js";
import { isDark, switchTheme } from "./theme.js";

/**
 * @param {Client} client
 * @param {boolean} hasBag
 */
export function openMenu(client, hasBag) {
  /** @param {() => unknown} run */
  const closing = (run) => async () => {
    closeDialog();
    try {
      await run();
    } catch (error) {
      client.refuse(error instanceof Error ? error.message : String(error));
    }
  };
  const mayPry = !client.isGuarded;
  const supplied = (client.transport.menu ?? []).map(({ label, run }) =>
    menuItem(
      "next",
      label,
      closing(() => run({ download, pickFiles, confirm: confirmDialog })),
    ),
  );
  openDialog("Menu", [
    h(
      "div",
      "menu pairs",
      menuItem("book", "Rules", () => openRules(client)),
      menuItem("help", "Help", () => openReply(client, "Help", "/help")),
      mayPry && client.may("hint") && menuItem("hint", "Hint", () => openHint(client)),
      mayPry &&
        hasBag &&
        client.may("bag") &&
        menuItem("bag", "Look in the bag", () => openReply(client, "The bag", "/bag")),
      client.may("roll") && menuItem("die", ROLL.name, () => openForm(client, ROLL)),
      client.may("table") && menuItem("list", "Roll on a table", () => openTables(client)),
      client.may("note") && menuItem("pen", NOTE.name, () => openForm(client, NOTE)),
      menuItem(
        "download",
        "Download journal",
        closing(() => downloadJournal(client)),
      ),
    ),
    supplied.length > 0 && h("div", "menu pairs", supplied),
    h(
      "div",
      "menu pairs",
      menuItem("moon", isDark() ? "Light colours" : "Dark colours", closing(switchTheme)),
      menuItem("info", "About", () => openAbout(client)),
    ),
  ]);
}
