// @ts-check
// From the browser's events to the `Player`'s methods in `src/web/input.rs`.

/** @typedef {(tell: (player: any) => unknown) => unknown} Send reaches the player, if it is running */

const MOUSE_BUTTONS = ["Left", "Middle", "Right"];
const PIXELS_A_LINE = 40;

/** The controls of the standard gamepad layout, by index. */
const PAD_BUTTONS = [
  "South", "East", "West", "North", "LeftBumper", "RightBumper", "LeftTrigger", "RightTrigger",
  "Select", "Start", "LeftStickClick", "RightStickClick", "Up", "Down", "Left", "Right",
];
const PAD_AXES = [
  ["LeftStickLeft", "LeftStickRight"], ["LeftStickUp", "LeftStickDown"],
  ["RightStickLeft", "RightStickRight"], ["RightStickUp", "RightStickDown"],
];
const DEAD_ZONE = 0.1;

/** @type {Record<string, number>} */
let lastTilts = {};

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
    const isOurs = event.repeat || key(keyName(event.code), true);
    // Arrows and Space would scroll the page around a frame. The browser's own shortcuts stay.
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.code);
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
}

/** Releases whatever is held. @param {Send} send */
export function letGo(send) {
  lastTilts = {};
  send((player) => player.let_go());
}

/** Gamepads send no events, so each frame looks at them. They all act as one. @param {Send} send */
export function pollGamepads(send) {
  /** @type {Record<string, number>} */
  const tilts = {};
  /** @param {string} control @param {number} tilt */
  const note = (control, tilt) => {
    if (tilt > DEAD_ZONE) tilts[control] = Math.max(tilts[control] ?? 0, tilt);
  };
  for (const pad of gamepads()) {
    for (const [index, control] of PAD_BUTTONS.entries()) note(control, pad?.buttons[index]?.value ?? 0);
    PAD_AXES.forEach(([negative, positive], index) => {
      note(negative, -(pad?.axes[index] ?? 0));
      note(positive, pad?.axes[index] ?? 0);
    });
  }
  for (const control in { ...lastTilts, ...tilts }) {
    if (tilts[control] !== lastTilts[control]) send((player) => player.tilt(control, tilts[control] ?? 0));
  }
  lastTilts = tilts;
}

/** @returns {(Gamepad | null)[]} */
function gamepads() {
  try {
    return document.hasFocus() ? Array.from(navigator.getGamepads()) : [];
  } catch {
    // A frame may be forbidden them, and a page without HTTPS may have none.
    return [];
  }
}

/** @param {string} code @returns {string} the name of the host's `Key` */
export function keyName(code) {
  return code.replace(/^(Key|Arrow|Numpad(?=Enter))/, "");
}
