// Standard input and output, as the judge and the entry share them.
"use strict";

const fs = require("node:fs");

/** @param {number} descriptor @param {Uint8Array} bytes */
function writeAll(descriptor, bytes) {
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(descriptor, bytes, done);
}

/**
 * Makes `process.stdout` write to `descriptor`, and both it and `process.stderr` write at once. Node's own streams
 * queue what a pipe cannot take, so it would count as memory, and be lost when the process ends.
 * @param {number} descriptor
 */
function printTo(descriptor) {
  for (const [name, fd] of Object.entries({ stdout: descriptor, stderr: 2 })) {
    /** @type {import("node:stream").Writable | undefined} */
    let stream;
    const open = () => {
      const { Writable } = require("node:stream");
      const writable = new Writable({
        write(chunk, _, done) {
          writeAll(fd, chunk);
          done();
        },
      });
      return Object.assign(writable, { fd });
    };
    Object.defineProperty(process, name, { configurable: true, get: () => (stream ??= open()) });
  }
}

/** Moves the channel off descriptors 0 and 1, and gives the new ones. Node has no `dup`, so they are opened again. */
function moveChannel() {
  if (!fs.existsSync("/dev/fd/0")) return [0, 1];
  const { O_RDONLY, O_WRONLY } = fs.constants;
  const moved = [fs.openSync("/dev/fd/0", O_RDONLY), fs.openSync("/dev/fd/1", O_WRONLY)];
  // A file that is opened takes the lowest free descriptor.
  fs.closeSync(0);
  fs.openSync("/dev/null", O_RDONLY);
  fs.closeSync(1);
  fs.openSync("/dev/fd/2", O_WRONLY);
  return moved;
}

/** Makes a program's input file its standard input. It is opened again, since Node has no `dup`. @param {number} descriptor */
function useAsInput(descriptor) {
  fs.closeSync(0);
  fs.openSync(`/proc/self/fd/${descriptor}`, "r");
}

/** A worker's end of the protocol in `run/frame.rs`. The entry is left an empty input, and prints to standard error. */
class Channel {
  #held = Buffer.alloc(0);
  #start = 0;
  #end = 0;

  constructor() {
    const [requests, replies] = moveChannel();
    this.requests = requests;
    this.replies = replies;
    printTo(2);
  }

  /** Waits for `count` bytes, and gives their place in the buffer. @param {number} count */
  #fill(count) {
    if (this.#start + count > this.#held.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(count, 1 << 16));
      this.#end = this.#held.copy(larger, 0, this.#start, this.#end);
      this.#start = 0;
      this.#held = larger;
    }
    while (this.#end < this.#start + count) {
      const got = fs.readSync(this.requests, this.#held, this.#end, this.#held.length - this.#end, null);
      if (got === 0) process.exit(0);
      this.#end += got;
    }
    this.#start += count;
    return this.#start - count;
  }

  /** @param {number} count */
  take(count) {
    const at = this.#fill(count);
    return this.#held.subarray(at, at + count);
  }

  /** The length of the next request, or the order that it stands for. */
  takeLength() {
    const at = this.#fill(4);
    return this.#held.readUInt32LE(at);
  }

  /** Replies, and waits for the length of the next request. @param {Uint8Array} reply */
  exchange(reply) {
    writeAll(this.replies, reply);
    return this.takeLength();
  }
}

/** A whole reply that carries text. @param {string} kind */
function said(kind, message = "") {
  const reply = Buffer.from(`${kind}....${message.slice(0, 7000)}`);
  reply.writeUInt32LE(reply.length - 5, 1);
  return reply;
}

module.exports = { Channel, printTo, said, useAsInput, writeAll };
