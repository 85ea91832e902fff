// Prints Node's version and whether it runs TypeScript, then its path, and the shared libraries that it loads.
"use strict";

/** Some distributions build Node without the parser that erases types. */
function erasesTypes() {
  try {
    return require("node:module").stripTypeScriptTypes("1 as number").trim() === "1";
  } catch {
    return false;
  }
}

const libraries = Reflect.get(process.report.getReport(), "sharedObjects");
const version = `${process.versions.node}${erasesTypes() ? " typescript" : ""}`;
console.log([version, process.execPath, ...libraries].join("\n"));
