// @ts-check
// From the browser's events to the `Player`'s methods in `src/web/input.rs`.

import { introduceGamepads } from "./gamepads.js";
import { introduceKeys, listenToKeys } from "./keyboard.js";
import { listenToTyping } from "./typing.js";
import { introduceWindow, listenToWindow } from "./window.js";

/** @typedef {(tell: (player: any) => unknown) => any} Send reaches the player, if it is running */

const MOUSE_BUTTONS = ["Left", "Middle", "Right"];
const PIXELS_A_LINE = 40;

/** @param {Send} send @param {(event: KeyboardEvent) => void} type hears typing, for the palette */
export function listen(send, type) {
  /** @param {Event} event */
  const isOnCanvas = (event) => event.target instanceof HTMLCanvasElement;
  /** @param {MouseEvent} event */
  const point = (event) => document.pointerLockElement || send((player) => player.point(event.clientX, event.clientY));
  /** @param {MouseEvent} event @param {boolean} isDown */
  const click = (event, isDown) => send((player) => player.click(MOUSE_BUTTONS[event.button] ?? "", isDown));

  listenToKeys(send, type);
  listenToTyping(send);
  listenToWindow(send);

  // Pointer events tell of a second mouse button only as a move, so the mouse has its own.
  addEventListener("mousemove", (event) => {
    point(event);
    if (document.pointerLockElement) send((player) => player.move_mouse(event.movementX, event.movementY));
  });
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
}

/** Tells a new build of the hardware. @param {Send} send */
export function introduce(send) {
  introduceGamepads(send);
  introduceKeys(send);
  introduceWindow(send);
}
