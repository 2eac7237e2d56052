// A finger does what keys and a mouse do: a button for each key on screen, and dragging.

const ARROWS = { up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D" };
const CODES = { ...ARROWS, enter: "\r", space: " ", backspace: "\x7f", escape: "\x1b" };
const CAPS = { backspace: "bksp", escape: "esc" };
const FIRST_REPEAT = 350; // milliseconds
const NEXT_REPEAT = 60;

let offered = [];

export function showKeys(controls) {
  offered = controls.flatMap(([keys]) => keys);
  for (const arrow of document.querySelectorAll("#arrows button")) {
    arrow.disabled = !offered.includes(arrow.dataset.key);
  }
  const others = controls.filter(([keys]) => !(keys[0] in ARROWS));
  document.getElementById("keys").replaceChildren(...others.map(group));
}

function group([keys, label]) {
  const buttons = keys.map((key) => {
    const button = element("button", element("kbd", CAPS[key] ?? key));
    button.dataset.key = key;
    return button;
  });
  if (keys.length > 1) return element("div", ...buttons, element("span", label));
  buttons[0].append(label);
  return buttons[0];
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function listenToKeypad(keypad, type) {
  let timer, pressed;
  const hold = (key, wait) => {
    type(CODES[key] ?? key);
    timer = setTimeout(hold, wait, key, NEXT_REPEAT);
  };
  const keyAt = (event) => event.target.closest("button:enabled")?.dataset.key;
  // An arrow acts at once and repeats. The others wait for the release, as their list can scroll.
  keypad.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    pressed = keyAt(event);
    if (pressed in ARROWS) hold(pressed, FIRST_REPEAT);
  });
  keypad.addEventListener("pointerup", (event) => {
    const key = keyAt(event);
    if (key && key === pressed && !(key in ARROWS)) type(CODES[key] ?? key);
  });
  for (const name of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(name, () => clearTimeout(timer));
  }
  for (const name of ["mousedown", "contextmenu"]) {
    keypad.addEventListener(name, (event) => event.preventDefault()); // the terminal keeps the focus
  }
}

// A paddle follows the mouse and text follows its wheel, so a drag is passed on as both.
export function listenToFingers(terminal, rowHeight) {
  let start, scrolledTo;
  const onFinger = (name, act) =>
    terminal.addEventListener(name, (event) => event.pointerType === "touch" && act(event));
  const mouse = (name, { clientX, clientY }, more) =>
    terminal
      .querySelector(".xterm")
      .dispatchEvent(new WheelEvent(name, { clientX, clientY, bubbles: true, ...more }));
  const click = () => ["mousemove", "mousedown", "mouseup"].forEach((name) => mouse(name, start));
  const inGame = () => !location.hash && offered.includes("space");

  onFinger("pointerdown", (event) => {
    event.preventDefault(); // browsers differ in which clicks they make of a tap
    [start, scrolledTo] = [event, event.clientY];
    if (inGame()) click(); // so that a drag serves too
  });
  onFinger("pointermove", (event) => {
    mouse("mousemove", event);
    while (Math.abs(scrolledTo - event.clientY) >= rowHeight) {
      const deltaY = Math.sign(scrolledTo - event.clientY);
      scrolledTo -= deltaY * rowHeight;
      mouse("wheel", event, { deltaY, deltaMode: WheelEvent.DOM_DELTA_LINE });
    }
  });
  onFinger("pointerup", ({ clientX, clientY }) => {
    if (!inGame() && Math.hypot(clientX - start.clientX, clientY - start.clientY) < rowHeight) click();
  });
}
