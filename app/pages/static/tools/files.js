// Choosing a sample or a file from the server's folder, or uploading one to it.

import { clearWarning } from "../ui/dialog.js";
import { fill, h, icon } from "../ui/dom.js";
import { dropDown } from "../ui/inputs.js";

/** @import { Entry, Picker } from "../ui/inputs.js" */
/** @import { Server } from "../play/server.js" */

/** @param {Entry} sample */
const spelledOut = (sample) =>
  sample.value === "printed" ? { ...sample, label: "A quest from our own book" } : sample;

/** @param {Server} server @param {string} label @param {Entry[]} samples @param {string[]} files @returns {Picker} */
export function filePicker(server, label, samples, files) {
  const listOf = (/** @type {string[]} */ names, /** @type {string} */ chosen) =>
    dropDown(
      label,
      [
        ...samples.map(spelledOut),
        ...names.map((name) => ({ value: name, label: name, group: "Your files" })),
      ],
      false,
      chosen,
    );
  let list = listOf(files, samples[0]?.value ?? "");
  const upload = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const name = await server.write("upload", { name: file.name, text: await file.text() });
    clearWarning();
    list = listOf(await server.read("files"), name);
    fill(element, list.element, uploader);
  };
  const input = h("input", {
    type: "file",
    accept: ".toml,.xml",
    "aria-label": `Upload: ${label}`,
    onchange: upload,
  });
  const uploader = h("label", { class: "button upload" }, icon("upload"), "Upload", input);
  const element = h("div", { class: "beside" }, list.element, uploader);
  return { element, values: () => list.values() };
}
