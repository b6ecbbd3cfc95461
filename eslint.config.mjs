import js from "@eslint/js";
import globals from "globals";

const foundryGlobals = [
  "Actor", "ActiveEffect", "CONFIG", "CONST", "ChatMessage", "Combat", "Hooks", "Item", "Roll",
  "canvas", "foundry", "fromUuid", "fromUuidSync", "game", "ui",
];

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(foundryGlobals.map((name) => [name, "readonly"])) },
    },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-len": ["error", { code: 120 }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["foundry-module/scripts/built-in/*.mjs"], languageOptions: { globals: globals.worker } },
];
