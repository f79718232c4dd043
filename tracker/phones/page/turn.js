// A player's turn: the list of moves, and the form for one of them.

import { button, chip, el, form, numberField, request, say, send, sentence } from "./common.js";

const LONG_LIST = 12;
const WORDS = { full: "Full attack", flank: "Flanking", defensive: "Defensively" };
const ROLLS = {
  "": "Plain",
  crit: "Critical",
  nat20: "Nat 20",
  nat20crit: "20, critical",
  nat1: "Nat 1",
};

export class Turn {
  element = el("div", { className: "turn" });
  #order = [];
  #targets = null;
  #aim = null;
  #picked = []; // A full attack goes from one target to the next, in the order tapped.

  /** `close` is called when the move is sent, or the player gives up. */
  constructor(close) {
    this.close = close;
  }

  async listMoves() {
    const moves = await (await request("moves"))?.json();
    if (!moves) return this.close();
    const list = el("div", { className: "scrolls" });
    const fill = (words) => {
      const found = moves.filter((move) => move.name.toLowerCase().includes(words.toLowerCase()));
      list.replaceChildren(...this.#grouped(found, moves[0]?.who));
    };
    fill("");
    const oninput = (event) => fill(event.target.value.trim());
    const search = el("input", {
      type: "search",
      placeholder: "Search",
      ariaLabel: "Search",
      oninput,
    });
    this.#targets = null;
    this.#show(
      this.#bar("Your move", "Close", this.close),
      moves.length > LONG_LIST && search,
      list,
    );
  }

  /** Keeps the list of targets true while the form is open, and keeps those that are ticked. */
  follow(order) {
    const [before, after] = [this.#order, order].map((rows) =>
      rows.map((row) => [row.name, row.down]),
    );
    this.#order = order;
    if (this.#targets && `${before}` !== `${after}`) this.#fillTargets();
  }

  *#grouped(moves, character) {
    let last = "";
    for (const move of moves) {
      const title = move.who === character ? move.group : `${move.who}: ${move.group}`;
      if (title !== last) yield el("h3", {}, title);
      last = title;
      const label = [el("span", {}, sentence(move.name || "attack")), el("small", {}, move.detail)];
      yield button(label, () => this.#compose(move), "move");
    }
  }

  #compose(move) {
    // Plain HTTP has no crypto.randomUUID.
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const totals = el("div", {}, (move.hits || move.deals) && totalsRow(move));
    const another = () => totals.append(totalsRow(move));
    const options = move.options?.map((option) =>
      el("option", { value: option }, sentence(option)),
    );
    const words = move.words?.map((word) => chip(WORDS[word] ?? sentence(word), "words", word));
    this.#aim = move.aim;
    this.#targets = move.aim ? el("fieldset") : null;
    if (move.aim) this.#fillTargets();
    const fields = el(
      "div",
      { className: "scrolls" },
      this.#targets,
      options &&
        el("label", { className: "field" }, "Which", el("select", { name: "option" }, options)),
      move.spends && numberField("Points", "points"),
      totals,
      totals.hasChildNodes() &&
        el("p", { className: "aside" }, "Give totals, or leave them empty to be asked."),
      move.kind === "attack" && button("Add an attack", another, "quiet"),
      words && el("fieldset", {}, el("legend", {}, "How"), words),
    );
    const submit = (data) =>
      this.#send({ id, who: move.who, kind: move.kind, name: move.name }, data);
    this.#show(
      this.#bar(sentence(move.name || "attack"), "Back", () => this.listMoves()),
      form(submit, fields, el("button", { className: "main" }, "Send to the GM")),
    );
  }

  #fillTargets() {
    const ticked = [...this.#targets.querySelectorAll(":checked")].map((box) => box.value);
    const rank = (row) =>
      (row.side === "foe") !== (this.#aim === "foes") ? 2 : +(row.down && row.side === "foe");
    const chips = [...this.#order]
      .sort((one, other) => rank(one) - rank(other))
      .map((row) => {
        const target = chip(row.name, "targets", row.name);
        target.control.checked = ticked.includes(row.name);
        target.classList.toggle("unlikely", rank(row) > 0);
        return target;
      });
    this.#targets.replaceChildren(el("legend", {}, "Targets"), ...chips);
    this.#targets.onchange = (event) => this.#picked.push(event.target.value);
  }

  async #send(move, data) {
    const typed = ["hit", "dealt", "points"].flatMap((name) => data.getAll(name));
    if (!typed.every((text) => /^\s*\d*\s*$/.test(text)))
      return say("Totals are whole numbers.", true);
    const number = (name, row = 0) =>
      data.getAll(name)[row]?.trim() ? +data.getAll(name)[row] : null;
    const totals = [...this.element.querySelectorAll(".totals")].map((_, row) => ({
      hit: number("hit", row),
      roll: data.getAll("roll")[row] ?? "",
      dealt: number("dealt", row),
    }));
    const tapped = (name) => this.#picked.lastIndexOf(name);
    const targets = data.getAll("targets").sort((one, other) => tapped(one) - tapped(other));
    const choices = { option: data.get("option") ?? "", words: data.getAll("words") };
    if (await send("propose", { ...move, ...choices, targets, totals, points: number("points") })) {
      this.close();
    }
  }

  #bar(title, label, onclick) {
    return el("div", { className: "bar" }, el("h2", {}, title), button(label, onclick, "quiet"));
  }

  #show(...children) {
    say("");
    this.element.replaceChildren(...children.filter(Boolean));
  }
}

function totalsRow(move) {
  const rolls = Object.entries(ROLLS).map(([value, label]) => el("option", { value }, label));
  return el(
    "div",
    { className: "totals" },
    move.hits && numberField("To hit", "hit"),
    move.deals && numberField(move.aim === "friends" ? "Healing" : "Damage", "dealt"),
    move.hits && el("label", { className: "field" }, "Roll", el("select", { name: "roll" }, rolls)),
  );
}
