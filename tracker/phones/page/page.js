// Keeps the stream open, and draws each view. Every view is whole, so none can be missed.

import { button, byId, chip, el, form, numberField, say, send } from "./common.js";
import { Turn } from "./turn.js";

const RETRY = 1000;
const DOUBLE_TAP = 400;
const UNTIL_WARNED = 3000;
const SILENCE = 25000; // The server sends a beat every ten seconds.

const isWide = matchMedia("(min-width: 50rem)");

let view = null;
let turn = null; // the move that is being put together
let shownPanel = null;
let stream, reopening, warning, settling;
let isClosed = false;

function connect() {
  stream?.close();
  if (isClosed) return;
  stream = new EventSource("events");
  reopenIn(SILENCE);
  stream.addEventListener("beat", () => reopenIn(SILENCE));
  stream.addEventListener("closed", end);
  stream.onmessage = (event) => {
    reopenIn(SILENCE);
    clearTimeout(warning);
    warning = null;
    warn("");
    show(JSON.parse(event.data));
  };
  // A browser gives up on a stream for good after a proxy's error, so we reopen it ourselves.
  stream.onerror = () => {
    stream.close();
    reopenIn(RETRY);
    warning ??= setTimeout(() => warn("Out of touch with the GM. Trying again…"), UNTIL_WARNED);
  };
}

function reopenIn(delay) {
  clearTimeout(reopening);
  reopening = setTimeout(connect, delay);
}

function end() {
  isClosed = true;
  stream.close();
  byId("dock").hidden = true;
  warn("The GM has ended this link.");
}

function warn(text) {
  Object.assign(byId("connection"), { textContent: text, hidden: !text });
  document.body.classList.toggle("stale", Boolean(text));
}

function show(next) {
  const [was, you] = [view?.you, next.you];
  view = next;
  const cue = you
    ? you.cue || you.cards[0].name
    : view.turn
      ? `${view.turn}'s turn`
      : "Between fights";
  if (byId("cue").textContent !== cue) byId("cue").textContent = cue;
  document.title = you?.ask?.title ?? cue;
  document.body.classList.toggle("seated", Boolean(you));
  byId("top").className = you?.has_turn ? "now" : you?.is_next ? "next" : "";
  byId("heading").textContent = view.heading;
  byId("cards").replaceChildren(...(you?.cards.map(card) ?? []));
  byId("order-title").textContent = view.turn ? "Order" : "Party";
  byId("order").replaceChildren(...view.order.map(row));
  const news = you ? view.log.filter(({ tone }) => !["turn", "heading"].includes(tone)) : [];
  byId("latest").replaceChildren(...news.slice(-2).map(line));
  byId("log").replaceChildren(...view.log.map(line).reverse());
  document.documentElement.style.setProperty("--rows", view.order.length);
  if (!you && isWide.matches)
    document.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  byId("fight").hidden = !view.order.length;
  byId("story").hidden = !view.log.length;
  if (!you) turn = null;
  turn?.follow(view.order);
  if (showPanel() || you?.notice !== was?.notice) say(you?.notice ?? "");
  const isCalled = (you?.ask && you.ask.id !== was?.ask?.id) || (you?.has_turn && !was?.has_turn);
  if (isCalled && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

function line({ tone, text }) {
  return el("li", { className: tone }, text);
}

function meter(share) {
  const bar = el("span", { className: share > 0.5 ? "good" : share > 0.25 ? "warning" : "danger" });
  bar.style.width = `${100 * Math.min(1, Math.max(0, share))}%`;
  return el("span", { className: "meter", ariaHidden: "true" }, bar);
}

function pairs(className, rows) {
  return el(
    "dl",
    { className },
    rows.map(([name, text]) => el("div", {}, el("dt", {}, name), el("dd", {}, text))),
  );
}

function card({ name, hp, max_hp, temp_hp, figures, notes, sections }) {
  const rest = ` of ${max_hp} hp${temp_hp ? `, +${temp_hp} temporary` : ""}`;
  return el(
    "section",
    { className: "card", ariaLabel: name },
    el(
      "div",
      { className: "bar" },
      el("h2", {}, name),
      el("p", {}, el("b", { className: hp > 0 ? "" : "danger" }, `${hp}`), rest),
    ),
    meter(hp / max_hp),
    pairs("figures", figures),
    notes.map((text) => el("p", { className: "note" }, text)),
    sections.flatMap(({ title, rows }) => [el("h3", {}, title), pairs("rows", rows)]),
  );
}

function row({ name, side, health, share, remarks, down, now }) {
  return el(
    "li",
    { className: `${side}${down ? " down" : ""}`, ariaCurrent: now ? "step" : null },
    el("span", { className: "name" }, name),
    el("span", { className: "health" }, share !== null && meter(share), health),
    remarks && el("small", {}, remarks),
  );
}

/** Redraws the dock only when it is for something else, so that no typing is lost. */
function showPanel() {
  const [key, make] = panelWanted();
  byId("dock").hidden = !make;
  if (key === shownPanel) return false;
  shownPanel = key;
  byId("panel").replaceChildren(...(make ? [make()] : []));
  // The second tap of a doubled one must not land on what has just taken the first one's place.
  byId("panel").classList.add("fresh");
  clearTimeout(settling);
  settling = setTimeout(() => byId("panel").classList.remove("fresh"), DOUBLE_TAP);
  if (view.you?.ask) byId("panel").querySelector("input")?.focus();
  return true;
}

function panelWanted() {
  const { you, free } = view;
  if (!you)
    return free.length && location.hash !== "#watch" ? [`sit ${free}`, () => seats(free)] : [];
  if (you.ask) return [you.ask.id, () => question(you.ask, you.cards[0].name)];
  if (turn) return [turn, () => turn.element];
  if (you.sent) return [`sent ${you.sent}`, () => waiting(you.sent)];
  const isDown = ({ name }) => view.order.some((each) => each.name === name && each.down);
  if (you.cards.every(isDown)) return you.notice ? ["down", () => ""] : [];
  const [label, look] = you.has_turn ? ["Take your turn", "main"] : ["Make a move", "wide"];
  return [label, () => button(label, beginTurn, look)];
}

function seats(free) {
  const watch = () => location.assign("#watch");
  return el(
    "div",
    { className: "turn seats" },
    el(
      "div",
      { className: "bar" },
      el("h2", {}, "Who are you?"),
      button("Just watch", watch, "quiet"),
    ),
    el(
      "div",
      { className: "scrolls choices" },
      free.map((name) => button(name, () => send("sit", { name }))),
    ),
  );
}

function question(ask, character) {
  const reply = (text) => send("reply", { id: ask.id, text });
  const title = el(
    "h2",
    { role: "alert" },
    ask.who === character ? ask.title : `${ask.who}: ${ask.title}`,
  );
  if (ask.options.length) {
    const options = ask.options.map((option, place) => button(option, () => reply(`${place + 1}`)));
    return el(
      "div",
      { className: "turn" },
      title,
      el("div", { className: "scrolls choices" }, options),
    );
  }
  const submit = (data) => {
    const text = data.get("roll").trim();
    return text
      ? reply(data.has("threat") ? `${text} threat` : text)
      : say("Type your roll first.", true);
  };
  return form(
    submit,
    title,
    el(
      "div",
      { className: "answer" },
      numberField(ask.prompt, "roll"),
      el("button", { className: "main" }, "Send"),
    ),
    ask.threatens && chip("It threatens a critical hit", "threat", "yes"),
    el(
      "div",
      { className: "choices" },
      ask.naturals && [1, 20].map((face) => button(`Natural ${face}`, () => reply(`nat${face}`))),
      ask.dice && button(`Roll ${ask.dice} for me`, () => reply("")),
    ),
  );
}

function waiting(sent) {
  const text = el("p", {}, el("b", {}, sent), el("small", {}, "Waiting for the GM"));
  return el(
    "div",
    { className: "bar" },
    text,
    button("Take back", () => send("withdraw"), "quiet"),
  );
}

function beginTurn() {
  turn = new Turn(() => {
    turn = null;
    showPanel();
  });
  turn.follow(view.order);
  turn.listMoves();
  showPanel();
}

// A phone that slept may have lost its stream without being told.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("hashchange", () => view && showPanel());
connect();
