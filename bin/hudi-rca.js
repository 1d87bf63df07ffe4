#!/usr/bin/env node
import module from "node:module";

// Node 22 and later can keep the compiled code between runs. It must be asked before the code is loaded.
module.enableCompileCache?.();
const { main } = await import("../dist/main.js");
await main(process.argv.slice(2));
