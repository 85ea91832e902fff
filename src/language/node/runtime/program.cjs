// Runs the entry as a whole program, once the judge has been told that Node is up.
"use strict";

const fs = require("node:fs");
const { reportUncaught } = require("./failures.cjs");
const { job, readBuilt } = require("./job.cjs");
const { compile } = require("./loading.cjs");
const { printTo, said, useAsInput, writeAll } = require("./streams.cjs");

reportUncaught();
printTo(1);
writeAll(1, said("B"));
// One byte at a time, since the rest is the program's.
const go = Buffer.alloc(4);
for (let at = 0; at < go.length; at++) fs.readSync(0, go, at, 1, null);
if (go[0] !== 0) useAsInput(go[0]);
compile(readBuilt(job.code), "program")().catch((error) => process.emit("uncaughtException", error));
