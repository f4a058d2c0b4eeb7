import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

export default [
  { ignores: ["target*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/**/*.js", "web/app/**/*.{js,jsx}"],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: {
      "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property, message: "Text must stay text." }))],
    },
  },
  { files: ["tests/**", "benches/**/*.js", "web/build/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
