// A worker answers requests in the order in which they come.

import { Module } from "./module.js";

/** @type {Module | undefined} */
let module;

onmessage = ({ data: { compiled, ask, fields, files } }) => {
  module ??= new Module(compiled);
  postMessage({ reply: module.call(ask, fields, files, (progress) => postMessage({ progress })) });
};
