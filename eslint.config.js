import js from "@eslint/js";
import globals from "globals";

// Post text is only ever text.
const markup = "/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML|srcdoc)$/";

export default [
  { ignores: ["**/third_party/", "build*/"] },
  js.configs.recommended,
  {
    files: ["service/api/dashboard/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "no-eval": "error",
      "no-restricted-syntax": ["error", `Identifier[name=${markup}]`],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
