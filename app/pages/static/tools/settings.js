// The table's options, and its own content.

import { quoted } from "../play/session.js";
import { openDialog } from "../ui/dialog.js";
import { h, labelOf } from "../ui/dom.js";
import { folded, form, labelled, submitButton } from "../ui/inputs.js";
import { filePicker } from "./files.js";

/** @import { Option } from "../types.js" */
/** @import { Session } from "../play/session.js" */

/** @param {Option} option */
export function optionField({ label, help, value, values, least, most }) {
  const options = values.map((each) =>
    h("option", { value: each, selected: each === value }, labelOf(each)),
  );
  const named = { "aria-label": label };
  const input = values.length
    ? h("select", named, options)
    : h("input", { type: "number", min: least, max: most, value, ...named });
  return { element: labelled(label, input, help), input };
}

/** @param {Session} session */
export async function openSettings(session) {
  const [options, files] = await Promise.all([
    session.server.read("options"),
    session.server.read("files"),
  ]);
  const drawOption = (/** @type {Option} */ option) => {
    const { element, input } = optionField(option);
    input.onchange = async () => {
      const wanted = input.value;
      if (
        await session.send(`gm option ${option.name} ${wanted}`, { anyTime: true, keepOpen: true })
      )
        option.value = wanted;
      else input.value = option.value;
    };
    return element;
  };
  const content = filePicker(session.server, "Content file", [], files);
  const add = () => session.send(`gm content ${quoted(content.values().join())}`);
  openDialog("Options", [
    folded("Add your own monsters and cards", form(add, content.element, submitButton("Add it"))),
    options.map(drawOption),
  ]);
}
