// What an entry in a context of its own gets in place of Node's objects, which all copies would share.
//
// A stand-in may be named, imported and taken apart, and a few that keep nothing may be called. Any other use asks the
// judge for a process of its own, where the case begins again with the real objects.
"use strict";

const vm = require("node:vm");
const { mainGlobal, realm } = require("./realm.cjs");

/** @import { Foreign } from "./types" */

/** The functions that keep nothing from call to call, by the path to them. */
const STATELESS =
  /^(node:)?(assert(\/strict|\.strict)?(\.[a-z]\w+)?|console\.(assert|debug|dir|error|info|log|table|warn)|path\.\w+|util\.(format|inspect|isDeepStrictEqual|types\.\w+))$/;
const OTHER_TRAPS = [
  ...["construct", "defineProperty", "deleteProperty", "getOwnPropertyDescriptor", "has", "isExtensible"],
  ...["ownKeys", "preventExtensions", "set", "setPrototypeOf"],
];
/** Makes a function of the context that it runs in. */
const NEW_FUNCTION = new vm.Script("(function () {})");

/** @param {Foreign} value */
function isPrimitive(value) {
  return Object(value) !== value;
}

/** The descriptor of a member that is not every object's or every function's. @param {Foreign} owner @param {string | symbol} key */
function memberOf(owner, key) {
  for (let at = owner; at && at !== Object.prototype && at !== Function.prototype; at = Object.getPrototypeOf(at)) {
    const found = Object.getOwnPropertyDescriptor(at, key);
    if (found) return found;
  }
  return undefined;
}

/** The stand-ins of one copy. */
class StandIns {
  /** @type {string[] | undefined} */
  static #nodeGlobals;
  /** @type {Map<string, Foreign>} */
  #made = new Map();
  #needProcess;

  /** Gives the present context the globals that Node has. @param {() => never} needProcess */
  constructor(needProcess) {
    this.#needProcess = needProcess;
    const { global } = realm;
    // A bare context has a `console` that prints nothing.
    const isNodes = (/** @type {string} */ name) => name === "console" || !(name in global);
    StandIns.#nodeGlobals ??= Object.getOwnPropertyNames(mainGlobal).filter(isNodes);
    for (const name of StandIns.#nodeGlobals) {
      const get = () => (name === "global" ? global : this.of(name, mainGlobal[name]));
      Object.defineProperty(global, name, { configurable: true, get, set: needProcess });
    }
  }

  /** @param {string} path @param {Foreign} real @param {Foreign} [owner] what it is a member of @returns {Foreign} */
  of(path, real, owner) {
    if (isPrimitive(real)) return real;
    if (!this.#made.has(path)) {
      const isFunction = typeof real === "function";
      const traps = isFunction ? OTHER_TRAPS : [...OTHER_TRAPS, "getPrototypeOf"];
      const standIn = new Proxy(isFunction ? NEW_FUNCTION.runInContext(realm.context) : new realm.Object(), {
        ...Object.fromEntries(traps.map((trap) => [trap, this.#needProcess])),
        get: (blank, key) => this.#member(path, real, blank, key),
        apply: (_blank, _this, given) => this.#call(path, real, owner, given),
      });
      this.#made.set(path, standIn);
    }
    return this.#made.get(path);
  }

  /** @param {string} path @param {Foreign} real @param {Foreign} blank @param {string | symbol} key */
  #member(path, real, blank, key) {
    const member = memberOf(real, key);
    if (!member) return blank[key];
    // A getter of Node's may do anything.
    if (!("value" in member) || typeof key === "symbol" || key === "prototype") this.#needProcess();
    return this.of(`${path}.${String(key)}`, member.value, real);
  }

  /** @param {string} path @param {Foreign} real @param {Foreign} owner @param {Foreign[]} given */
  #call(path, real, owner, given) {
    if (!STATELESS.test(path)) this.#needProcess();
    try {
      const answer = Reflect.apply(real, owner, given);
      if (isPrimitive(answer)) return answer;
    } catch {
      // The error is one of Node's objects too.
    }
    return this.#needProcess();
  }
}

module.exports = { StandIns };
