// Answers, checked against their type and put in the wire format of `value/wire.rs`.
"use strict";

const { isMap, isSet } = require("node:util").types;
const { besideKind } = require("./arguments.cjs");

/** @import { Definition, Foreign, Form, Type } from "./types" */
/** @typedef {(value: Foreign, out: Answer) => void} Writer */

class Mistyped {
  trail = "";

  /** @param {string} due @param {Foreign} value */
  constructor(due, value) {
    this.due = due;
    this.value = value;
  }

  toString() {
    const brief = { depth: 2, maxArrayLength: 8, maxStringLength: 80, breakLength: Infinity };
    const shown = require("node:util").inspect(this.value, brief).slice(0, 300);
    return `${this.trail ? `\`answer${this.trail}\`` : "the answer"} should be ${this.due}, but is ${shown}`;
  }
}

/** A reply that carries a value. */
class Answer {
  bytes = Buffer.allocUnsafe(64);
  length = 5;

  /** Adds `count` bytes, and gives the place of the first. It may replace `bytes`. @param {number} count */
  grow(count) {
    this.length += count;
    if (this.length > this.bytes.length) this.bytes = Buffer.concat([this.bytes], this.length + this.bytes.length);
    return this.length - count;
  }

  /** @param {number} number @param {number} size at most 4 */
  put(number, size) {
    const at = this.grow(size);
    for (let index = 0; index < size; index++) this.bytes[at + index] = number >> (8 * index);
  }

  finish() {
    this.bytes[0] = "A".charCodeAt(0);
    this.bytes.writeUInt32LE(this.length - 5, 1);
    return this.bytes.subarray(0, this.length);
  }
}

/** Writes the part of a value at an index, or at `.field`. @type {(step: number | string, write: Writer, ...to: Parameters<Writer>) => void} */
function writeAt(step, write, value, out) {
  try {
    write(value, out);
  } catch (error) {
    if (error instanceof Mistyped)
      error.trail = ((typeof step === "number" ? `[${step}]` : step) + error.trail).slice(0, 200);
    throw error;
  }
}

/** @param {Foreign} value @returns {boolean} */
function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @param {Foreign} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !isList(value);
}

/** @param {number} size @param {boolean} signed @returns {Writer} */
function integer(size, signed) {
  const least = signed ? -(1n << BigInt(8 * size - 1)) : 0n;
  const most = least + (1n << BigInt(8 * size)) - 1n;
  const [low, high] = [Number(least), Number(most)];
  return (value, out) => {
    const isBig = typeof value === "bigint";
    if (!isBig && !Number.isInteger(value)) throw new Mistyped("an integer", value);
    if (isBig ? value < least || value > most : value < low || value > high) {
      throw new Mistyped(`an integer from ${least} to ${most}`, value);
    }
    if (!isBig && !Number.isSafeInteger(value)) {
      throw new Mistyped("a bigint, since a number past 2^53 may have been rounded", value);
    }
    for (let rest = value, left = size; left > 0; left -= 4) {
      out.put(isBig ? Number(BigInt.asIntN(32, rest)) : rest, Math.min(left, 4));
      rest = isBig ? rest >> 32n : Math.floor(rest / 2 ** 32);
    }
  };
}

/** @type {Record<"unit" | "bool" | "char" | "text", Writer>} */
const SIMPLE = {
  unit(value, out) {
    if (value != null && !(isList(value) && value.length === 0)) throw new Mistyped("undefined", value);
    out.put(0, 1);
  },
  bool(value, out) {
    if (typeof value !== "boolean") throw new Mistyped("a boolean", value);
    out.put(Number(value), 1);
  },
  char(value, out) {
    if (typeof value !== "string" || !/^\P{Surrogate}$/u.test(value)) throw new Mistyped("one character", value);
    out.put(Number(value.codePointAt(0)), 4);
  },
  text(value, out) {
    if (typeof value !== "string") throw new Mistyped("a string", value);
    if (!value.isWellFormed()) throw new Mistyped("a string without lone surrogates", value);
    const length = Buffer.byteLength(value);
    out.put(length, 4);
    const at = out.grow(length);
    out.bytes.write(value, at);
  },
};

/** Makes a writer for each type. */
class Writers {
  /** @param {Definition[]} definitions */
  constructor(definitions) {
    /** @type {Writer[]} */
    this.named = definitions.map(([, isEnum, forms]) => {
      const write = isEnum ? this.enum(forms) : this.struct(forms[0]);
      const around = new Set();
      return (value, out) => {
        if (around.has(value)) throw new Mistyped("a value that does not contain itself", value);
        around.add(value);
        try {
          write(value, out);
        } finally {
          around.delete(value);
        }
      };
    });
  }

  /** @param {Type} type @returns {Writer} */
  of(type) {
    switch (type[0]) {
      case "int":
        return integer(type[2], type[3]);
      case "float":
        return (value, out) => {
          if (typeof value !== "number") throw new Mistyped("a number", value);
          const at = out.grow(type[2]);
          if (type[2] === 4) out.bytes.writeFloatLE(value, at);
          else out.bytes.writeDoubleLE(value, at);
        };
      case "list":
        return this.list(this.of(type[1]), type[2]);
      case "set": {
        const write = this.list(this.of(type[1]), null);
        return (value, out) => {
          if (!isSet(value) && !isList(value)) throw new Mistyped("a Set", value);
          write(isSet(value) ? [...Set.prototype.values.call(value)] : value, out);
        };
      }
      case "map":
        return this.map(type[1], type[2]);
      case "tuple": {
        const writers = type[1].map((item) => this.of(item));
        return (value, out) => {
          if (!isList(value) || value.length !== writers.length)
            throw new Mistyped(`an array of ${writers.length}`, value);
          for (let index = 0; index < writers.length; index++) writeAt(index, writers[index], value[index], out);
        };
      }
      case "option": {
        const write = this.of(type[1]);
        return (value, out) => {
          out.put(value == null ? 0 : 1, 1);
          if (value != null) write(value, out);
        };
      }
      case "named":
        return (value, out) => this.named[type[1]](value, out);
      default:
        return SIMPLE[type[0]];
    }
  }

  /** @param {Writer} write @param {number | null} length @returns {Writer} */
  list(write, length) {
    return (value, out) => {
      if (!isList(value) || (length !== null && value.length !== length)) {
        throw new Mistyped(length === null ? "an array" : `an array of ${length}`, value);
      }
      out.put(value.length, 4);
      for (let index = 0; index < value.length; index++) writeAt(index, write, value[index], out);
    };
  }

  /** @param {Type} keyType @param {Type} itemType @returns {Writer} */
  map(keyType, itemType) {
    const [writeKey, writeItem] = [this.of(keyType), this.of(itemType)];
    /** A plain object has turned its keys into strings. @param {string} key */
    const restored = (key) => (keyType[0] === "int" && /^(0|-?[1-9]\d*)$/.test(key) ? BigInt(key) : key);
    return (value, out) => {
      if (!isObject(value) || (Symbol.iterator in value && !isMap(value))) throw new Mistyped("a Map", value);
      const pairs = isMap(value)
        ? [...Map.prototype.entries.call(value)]
        : Object.entries(value).map(([key, item]) => [restored(key), item]);
      out.put(pairs.length, 4);
      pairs.forEach(([key, item], index) => {
        writeAt(`.keys()[${index}]`, writeKey, key, out);
        writeAt(typeof key === "string" ? `["${key}"]` : `.values()[${index}]`, writeItem, item, out);
      });
    };
  }

  /** @param {Form} form @param {(spelling: string) => string} keyOf @returns {Writer} */
  struct([, , named, fields], keyOf = String) {
    if (!named) return this.of(fields.length === 1 ? fields[0][2] : ["tuple", fields.map((field) => field[2])]);
    const writers = fields.map(([name, key, type]) => ({ name: keyOf(name), key: keyOf(key), write: this.of(type) }));
    return (value, out) => {
      if (!isObject(value)) throw new Mistyped(`an object with ${writers.map(({ key }) => key).join(", ")}`, value);
      for (const { name, key, write } of writers)
        writeAt(`.${key}`, write, key in value ? value[key] : value[name], out);
    };
  }

  /** @param {Form[]} forms @returns {Writer} */
  enum(forms) {
    const names = forms.map(([name]) => name);
    const writers = forms.map((form) => (form[3].length > 0 ? this.struct(form, besideKind) : null));
    return (value, out) => {
      const index = names.indexOf(isObject(value) ? value.kind : value);
      if (index < 0) {
        const choices = names.map((name) => `'${name}'`).join(", ");
        throw new Mistyped(`${writers.some(Boolean) ? "an object whose `kind` is " : ""}one of ${choices}`, value);
      }
      out.put(index, 4);
      const write = writers[index];
      if (!write) return;
      if (!isObject(value)) throw new Mistyped("a variant with its data", value);
      if (forms[index][2]) write(value, out);
      else writeAt(".value", write, value.value, out);
    };
  }
}

module.exports = { Answer, Mistyped, Writers };
