// Words what an entry throws, and tells a mistake, which is a crash, from an error that stands for an `Err`.
"use strict";

const { job, readBuilt } = require("./job.cjs");
const { isError, realm } = require("./realm.cjs");
const { writeAll } = require("./streams.cjs");

/** @import { Foreign } from "./types" */

const FRAME = new RegExp(`^ +at (?:(.*) \\()?${job.source}:(\\d+):(\\d+)\\)?$`, "gm");
/** What a stub throws, in each locale of `stub/sentences.rs`. */
const STUB_MESSAGES = ["not written yet", "ainda falta escrever"];
/** What V8 says of a stack, a size or a divisor. Its other `RangeError`s refuse an argument, as `BigInt(1.5)` does. */
const BREAKDOWN =
  /^(Maximum (call stack|BigInt)|Division by zero|Invalid (count|.*(array|string).* length)|Array buffer|(Map|Set) maximum)/;
/** @type {string[] | undefined} */
let lines;

/** @param {number} number */
function sourceLine(number) {
  lines ??= readBuilt(job.source).split(/[\n\u2028\u2029]/);
  return lines[number - 1] ?? "";
}

/** The entry's own frames that `error` was made in, innermost first. @param {Error} error */
function places(error) {
  const frames = [...String(error.stack).matchAll(FRAME)];
  return frames.map(([, name, line, column]) => ({ name, line: Number(line), column: Number(column) }));
}

/** @param {Foreign} error */
function isMistake(error) {
  if (!isError(error)) return false;
  if (STUB_MESSAGES.includes(error.message) || Reflect.get(error, "code") === "MODULE_NOT_FOUND") return true;
  // A stack may run out inside a stand-in, which is the judge's code.
  const isBreakdown = [realm.RangeError, RangeError].includes(error.constructor) && BREAKDOWN.test(error.message);
  if (!isBreakdown && error.constructor !== realm.TypeError && error.constructor !== realm.ReferenceError) return false;
  // The language raises these classes, and so may the entry. The place where the error was made tells which.
  const [place] = places(error);
  return !place || !/^(new\s+)?(Type|Reference|Range)Error\b/.test(sourceLine(place.line).slice(place.column - 1));
}

/** The error, and the entry's lines that it came through. @param {Foreign} error */
function describe(error) {
  if (!isError(error)) return `it threw ${require("node:util").inspect(error).slice(0, 2000)}`;
  const frames = places(error).map(({ name, line }) => {
    const inside = name && !name.endsWith("<anonymous>") ? `, in ${name}` : "";
    return `\n  at ${job.source}:${line}${inside}: ${sourceLine(line).trim().slice(0, 200)}`;
  });
  return String(error).slice(0, 2000) + [...new Set(frames)].join("");
}

/** Ends the process as Node does on an error that nothing catches, but with the entry's frames alone. */
function reportUncaught() {
  process.on("uncaughtException", (error) => {
    if (process.listenerCount("uncaughtException") > 1) return;
    writeAll(2, Buffer.from(`${describe(error)}\n`));
    process.exit(1);
  });
}

/** A source that does not compile, or lacks what the kata asks for. */
class Unfit {
  /** @param {string} message */
  constructor(message) {
    this.message = message;
  }

  /** @param {Error} error whose stack starts with its place, as `file:line` @param {string} [help] */
  static syntax(error, help) {
    const line = Number(/^.*:(\d+)\n/.exec(String(error.stack))?.[1] ?? 1);
    const quote = sourceLine(line).trim().slice(0, 200);
    const rest = (quote ? `\n   | ${quote}` : "") + (help ? `\n   = help: ${help}` : "");
    return new Unfit(`error: ${error.message}\n  --> ${job.source}:${line}${rest}`);
  }

  /** @param {string} what */
  static missing(what) {
    const expected = readBuilt("signature.txt").replace(/^/gm, "    ");
    const cause = `there is no ${what} at the top level of this file`;
    return new Unfit(
      `error: wrong signature: ${cause}\n  --> ${job.source}:1\n   = help: the kata expects\n${expected}`,
    );
  }
}

module.exports = { Unfit, describe, isMistake, reportUncaught };
