// Runs in the GM's page. For each filling it goes to the entry, takes up the figure, presses its
// way to the form, fills that in and sends it. Gives back each line, and the server's reply.
async (fillings) => {
  const find = (selector) => document.querySelector(selector);
  const until = async (test) => {
    const late = performance.now() + 20_000;
    while (!test()) {
      if (performance.now() > late) throw new Error(`${current}: never came to ${test}`);
      await new Promise((done) => setTimeout(done));
    }
    return test();
  };
  const press = async (selector) => (await until(() => find(selector))).click();

  const realFetch = window.fetch;
  let reply, current;
  window.fetch = async (address, options) => {
    const response = await realFetch(address, options);
    if (address === "api/do") {
      const { code = "accepted", error } = await response.clone().json();
      reply = { line: JSON.parse(options.body).line, code, error };
    }
    return response;
  };

  async function goTo(entry) {
    find("dialog").close();
    const body = JSON.stringify({ line: `undo to ${entry}` });
    const headers = { "Content-Type": "application/json" };
    const { entries } = await (await realFetch("api/do", { method: "POST", headers, body })).json();
    if (entries) await until(() => Number(find(".screen").dataset.entry) === entries.at(-1));
  }

  async function takeUp(actor) {
    if (find(`.cards .selected[data-key="${actor}"]`)) return;
    await press(".dock button.who");
    await press(`dialog [data-key="${actor}"]`);
    await until(() => find(`.cards .selected[data-key="${actor}"]`));
  }

  function enter(field, value) {
    const box = field.querySelector(`:is([type=radio], [type=checkbox])[value=${CSS.escape(value)}]`);
    if (box) return box.checked || box.click();
    const option = field.querySelector(`option[value=${CSS.escape(value)}]`);
    if (option) {
      option.selected = true;
      return option.closest("select").dispatchEvent(new Event("change", { bubbles: true }));
    }
    const input = field.querySelector("[type=text], [type=number]");
    if (!input) return field.querySelector("[type=checkbox]").click();
    input.value = value.split("=").at(-1);
  }

  async function give({ name, actor, values }) {
    if (name === "gm cancel") return press('[data-key="Cancel the action"]');
    if (name.startsWith("figure ") || name === "gm allow") await takeUp(actor);
    find("dialog").replaceChildren();
    await press(name.startsWith("gm ") ? '[data-key="Override"]' : '[data-key="more"]');
    await press(`[data-command="${name}"]`);
    if (name === "gm allow") await press('[data-command="figure end"]');
    const form = find("dialog form");
    if (!form) return;
    values.forEach((value, n) => value && enter(form.querySelectorAll("[data-parameter]")[n], value));
    if (!form.checkValidity()) throw new Error(`${name}: the form is not complete`);
    form.querySelector("button.primary").click();
  }

  const replies = {};
  for (const filling of fillings) {
    current = filling.name;
    await goTo(filling.entry);
    reply = null;
    await give(filling);
    replies[current] = await until(() => document.body.ariaBusy !== "true" && reply);
  }
  return replies;
};
