// What the page's two scripts share. Names reach the page only as text, never as markup.

const ATTEMPTS = 4;
const PATIENCE = 5000;

export const byId = (id) => document.getElementById(id);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Makes an element. A child is a node or text, and an empty one is left out. */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function button(label, onclick, className = "") {
  return el("button", { type: "button", onclick, className }, label);
}

export function numberField(label, name) {
  const input = el("input", {
    name,
    inputMode: "numeric",
    autocomplete: "off",
    enterKeyHint: "send",
  });
  return el("label", { className: "field" }, label, input);
}

export function chip(label, name, value) {
  return el("label", { className: "chip" }, el("input", { type: "checkbox", name, value }), label);
}

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target));
  };
  return el("form", { onsubmit }, ...children);
}

export function say(text, isProblem = false) {
  Object.assign(byId("notice"), { textContent: text, className: isProblem ? "problem" : "" });
}

/** Returns the response, or null once it has said what went wrong. A repeat counts only once. */
export async function request(path, options = {}) {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    try {
      const response = await fetch(path, { ...options, signal: AbortSignal.timeout?.(PATIENCE) });
      if (response.ok) return response;
      if (response.status < 500) {
        say(await response.text(), true);
        return null;
      }
    } catch {
      // The network is away, and may be back for the next attempt.
    }
    await new Promise((resolve) => setTimeout(resolve, 400 * attempt));
  }
  say("That didn't reach the GM. Try again, or say it aloud.", true);
  return null;
}

export function send(does, fields = {}) {
  return request("send", { method: "POST", body: JSON.stringify({ does, ...fields }) });
}
