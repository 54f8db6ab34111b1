import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "write"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": ["error", { destructuring: "all" }], "no-var": "error" } },
  {
    files: ["src/web/*/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-eval": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Text stays text." }))],
    },
  },
  { files: ["tests/{page,builds}/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
