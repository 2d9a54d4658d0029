import js from "@eslint/js";
import globals from "globals";

// Written before there was a linter.
const OLDER = ["bench", "chromium", "desktop", "game", "pages", "site"];
const OLDER_TESTS = ["controls", "files", "page", "same-bits", "saves"];

export default [
  { ignores: [...OLDER.map((name) => `${name}.js`), ...OLDER_TESTS.map((name) => `${name}.test.js`)] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["assets/web/*.js"], languageOptions: { globals: globals.browser } },
];
