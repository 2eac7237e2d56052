// Joins the terminal, which textual.js makes when the page has loaded, to the rest of the page.
import { Connection } from "./connection.js";
import { listenToFingers, listenToKeypad, showKeys } from "./touch.js";

const FEWEST_COLUMNS = 54; // a narrower screen has no room for panels beside a board
const LETTER_WIDTH = 0.6; // of the font's size

const terminal = document.getElementById("terminal");
const connection = new Connection();
const send = (...message) => connection.send(JSON.stringify(message));

const fitting = Math.min(screen.width, screen.height, innerWidth) / FEWEST_COLUMNS / LETTER_WIDTH;
const largest = matchMedia("(pointer: coarse)").matches ? 16 : 14;
const fontSize = Math.max(Math.min(Math.floor(fitting), largest), 11);
terminal.dataset.fontSize = fontSize;

const makeTerminal = window.onload; // it measures the font, so that must be here first
window.onload = () => document.fonts.load('1em "Roboto Mono"').finally(makeTerminal);

// textual.js draws on a plain canvas, but tries WebGL first. Where that fails it falls back to text,
// which leaves seams in every picture. So its WebGL add-on is swapped for one that does nothing.
const idle = { activate() {}, dispose() {} };
Object.defineProperty(Object.prototype, "webglAddon", { get: () => idle, set() {} });

// textual.js opens one WebSocket and never another, so it is handed our connection instead.
window.WebSocket = function (address) {
  connection.start(Object.fromEntries(new URL(address, location.href).searchParams));
  terminal.querySelector("textarea").inputMode = "none"; // no keyboard slides over the game
  return connection;
};

let arrived = false;
connection.addEventListener("screen", ({ detail }) => {
  showKeys(detail.controls);
  // The address names the lesson, so a reload or a new connection comes back to it.
  const hash = detail.name && `#${detail.name}`;
  // Each later screen is a new entry in the history, so Back leads to the one before.
  if (hash !== location.hash) history[arrived ? "pushState" : "replaceState"](null, "", hash || ".");
  arrived = true;
});

connection.addEventListener("notice", ({ detail }) => {
  for (const notice of document.querySelectorAll("#notices p")) notice.hidden = notice.id !== detail;
  if (!detail) {
    terminal.querySelector("textarea").focus(); // so that keys work without a click first
    send("focus");
  }
});

listenToKeypad(document.getElementById("keypad"), (keys) => send("stdin", keys));
listenToFingers(terminal, 1.3 * fontSize);
new ResizeObserver(() => window.onresize?.()).observe(terminal);
addEventListener("hashchange", () => location.reload());
document.querySelector("#elsewhere button").addEventListener("click", () => location.reload());
