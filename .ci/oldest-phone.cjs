// ESLint's settings for one question: does every page work in Safari on iOS 15.4? .ci/pages runs it.
const { realpathSync } = require("node:fs");
const { createRequire } = require("node:module");

const besideEslint = createRequire(realpathSync(process.argv[1])); // npx keeps the plugins outside the project
const css = besideEslint("@eslint/css").default;
const compat = besideEslint("eslint-plugin-compat");
const es = besideEslint("eslint-plugin-es-x");

const MISSING = "iOS 15.4 does not have this.";

// The style rule goes by the year in which every browser had a feature. These came later, but Safari was in time.
const EARLY_IN_SAFARI = {
  properties: ["break-after", "color-scheme", "outline", "overflow-wrap", "print-color-adjust"],
  transforms: ["rotate", "scale", "translate"],
  selectors: ["backdrop", "focus-visible", "has", "marker"],
};
const NOT_MISSED = ["contain-intrinsic-size", "content-visibility", "overscroll-behavior", "scrollbar-width"];
const GIVEN_WITH_A_WEBKIT_PREFIX_TOO = ["user-select"];

const styles = {
  files: ["**/*.css"],
  language: "css/css",
  plugins: { css },
  rules: {
    "css/use-baseline": [
      "error",
      {
        available: 2021,
        allowAtRules: ["page"],
        allowSelectors: EARLY_IN_SAFARI.selectors,
        allowProperties: [
          ...EARLY_IN_SAFARI.properties,
          ...EARLY_IN_SAFARI.transforms,
          ...NOT_MISSED,
          ...GIVEN_WITH_A_WEBKIT_PREFIX_TOO,
        ],
      },
    ],
    "no-restricted-syntax": [
      "error",
      { selector: "FeatureRange", message: `${MISSING} Use min-width or max-width.` },
      { selector: "Dimension[unit=/^(cq|r?lh$)/]", message: `${MISSING} Use another unit.` },
    ],
  },
};

// With no types to go by, the rules for iterators would take every array's map and filter for one. tsc finds those.
const newerLanguage = Object.entries(es.configs["flat/restrict-to-es2022"].rules).filter(
  ([rule]) => !/iterator-prototype|findlast/.test(rule),
);
const UNKNOWN_TO_THE_PLUGINS = [
  { object: "AbortSignal", property: "any" },
  { object: "AbortSignal", property: "timeout" },
  { object: "URL", property: "canParse" },
  { object: "URL", property: "parse" },
  { property: "checkVisibility" },
  { property: "requestSubmit" },
  { property: "roundRect" },
  { property: "showPicker" },
  { property: "showPopover" },
];

const scripts = {
  files: ["**/*.js"],
  plugins: { compat, "es-x": es },
  settings: {
    browsers: ["ios_saf 15.4"],
    polyfills: ["navigator.wakeLock"], // bell.js looks before it asks, and has a stand-in
    "es-x": { aggressive: true },
  },
  rules: {
    "compat/compat": "error",
    ...Object.fromEntries(newerLanguage),
    "es-x/no-class-static-block": "error",
    "es-x/no-regexp-lookbehind-assertions": "error",
    "no-restricted-properties": [
      "error",
      ...UNKNOWN_TO_THE_PLUGINS.map((feature) => ({ ...feature, message: MISSING })),
      { object: "crypto", property: "randomUUID", message: "No browser has this over plain HTTP. Use newId." },
    ],
  },
};

module.exports = [styles, scripts];
