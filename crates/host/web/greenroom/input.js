// @ts-check
// From the browser's events to the `Player`'s methods in `src/web/input.rs`.

import { introduceGamepads, restGamepads } from "./gamepads.js";

/** @typedef {(tell: (player: any) => unknown) => unknown} Send reaches the player, if it is running */

const MOUSE_BUTTONS = ["Left", "Middle", "Right"];
const PIXELS_A_LINE = 40;

/** What the layout has on each key, as far as that is known. @type {Map<string, string>} */
const labels = new Map();
let hasLayoutMap = false;

/** @param {Send} send @param {(event: KeyboardEvent) => void} type hears typing, for the palette */
export function listen(send, type) {
  /** @param {Event} event */
  const isOnCanvas = (event) => event.target instanceof HTMLCanvasElement;
  /** @param {string} name @param {boolean} isDown */
  const key = (name, isDown) => send((player) => player.key(name, isDown));
  /** @param {MouseEvent} event */
  const point = (event) => send((player) => player.point(event.clientX, event.clientY));
  /** @param {MouseEvent} event @param {boolean} isDown */
  const click = (event, isDown) => send((player) => player.click(MOUSE_BUTTONS[event.button] ?? "", isDown));

  addEventListener("keydown", (event) => {
    type(event);
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isPlain = !isModified && !event.shiftKey && !event.getModifierState("AltGraph") && event.location === 0;
    if (!hasLayoutMap && isPlain && /^\S$/u.test(event.key)) label(send, event.code, event.key);
    const isOurs = event.repeat || key(keyName(event.code), true);
    // Arrows and Space would scroll the page around a frame. The browser's own shortcuts stay.
    const isShortcut = isModified || /^F\d/.test(event.code);
    if (isOurs && !isShortcut) event.preventDefault();
  });
  addEventListener("keyup", (event) => key(keyName(event.code), false));

  // Pointer events tell of a second mouse button only as a move, so the mouse has its own.
  addEventListener("mousemove", point);
  addEventListener("mousedown", (event) => {
    if (!isOnCanvas(event)) return;
    point(event);
    click(event, true);
  });
  addEventListener("mouseup", (event) => click(event, false));
  addEventListener("contextmenu", (event) => isOnCanvas(event) && event.preventDefault());
  addEventListener("wheel", (event) => {
    if (!isOnCanvas(event) || event.ctrlKey) return;
    event.preventDefault();
    const lines = -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_LINE : 1);
    send((player) => player.wheel(lines));
  }, { passive: false });

  /** @param {TouchEvent} event */
  const touch = (event) => {
    if (!isOnCanvas(event)) return;
    // Or the browser would send a click as well.
    if (event.cancelable) event.preventDefault();
    const isDown = event.type === "touchstart" || event.type === "touchmove";
    for (const { identifier, clientX, clientY } of Array.from(event.changedTouches)) {
      const finger = identifier >>> 0;
      send((player) => (isDown ? player.touch(finger, clientX, clientY) : player.lift(finger)));
    }
  };
  for (const name of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
    addEventListener(name, touch, { passive: false });
  }
  addEventListener("blur", () => letGo(send));
  addEventListener("focus", () => readLayout(send));
  readLayout(send);
}

/** Releases whatever is held. @param {Send} send */
export function letGo(send) {
  restGamepads();
  send((player) => player.let_go());
}

/** Tells a new build of the hardware. @param {Send} send */
export function introduce(send) {
  introduceGamepads(send);
  for (const [name, text] of labels) send((player) => player.label(name, text));
}

/** @param {Send} send @param {string} code @param {string} text */
function label(send, code, text) {
  // A key has the capital, unless that is two letters.
  labels.set(keyName(code), text.toUpperCase().length === 1 ? text.toUpperCase() : text);
  send((player) => player.label(keyName(code), labels.get(keyName(code))));
}

/** Only some browsers tell the whole layout, and not to a frame. @param {Send} send */
async function readLayout(send) {
  const layout = await /** @type {any} */ (navigator).keyboard?.getLayoutMap().catch(() => {});
  hasLayoutMap = layout?.size > 0;
  for (const [code, text] of layout ?? []) label(send, code, text);
}

/** @param {string} code @returns {string} the name of the host's `Key` */
export function keyName(code) {
  return code.replace(/^(Key|Arrow)/, "");
}
