// Light or dark: the device's own choice, unless the player has made another.

import { recall, remember } from "./storage.js";

const root = document.documentElement;

export function isDark() {
  return (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
}

export function switchTheme() {
  root.dataset.theme = isDark() ? "light" : "dark";
  remember("theme", root.dataset.theme);
}

export function recallTheme() {
  const theme = recall("theme");
  if (theme) root.dataset.theme = theme;
}
