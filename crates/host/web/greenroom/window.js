// @ts-check
// Makes the page what the game wants its window to be. The other side is `src/web/window.rs`.

import { followCursor } from "./cursor.js";
import { followFullscreen } from "./fullscreen.js";
import { restGamepads } from "./gamepads.js";
import { pictureUrl } from "./picture.js";
import { followTyping } from "./typing.js";

/** @typedef {import("./input.js").Send} Send */

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
let title = "";
let hasFocus = true;

/** @param {Send} send */
export function listenToWindow(send) {
  addEventListener("blur", () => setFocused(send, false));
  addEventListener("focus", () => setFocused(send, true));
  document.addEventListener("visibilitychange", () => setFocused(send, !document.hidden && document.hasFocus()));
  addEventListener("languagechange", () => introduceWindow(send));
}

/** Tells a new build of the languages and the focus. @param {Send} send */
export function introduceWindow(send) {
  send((player) => player.set_languages(String(navigator.languages)));
  if (!hasFocus) setFocused(send, false);
}

/** @param {Send} send @param {HTMLCanvasElement} canvas @param {Event} [gesture] the one that is being handled */
export function followWindow(send, canvas, gesture) {
  const wanted = send((player) => player.title()) ?? title;
  if (wanted !== title) document.title = title = wanted;
  const words = send((player) => player.new_icon());
  if (words) icon.href = pictureUrl(words);

  if (gesture && !hasFocus) setFocused(send, true);
  // The browser keeps that Escape to itself, so this is the game's only cue to pause.
  if (followCursor(send, canvas, gesture?.type === "mousedown")) setFocused(send, false);
  // Asking for full screen uses the gesture up, so it comes after the cursor.
  followFullscreen(send, Boolean(gesture));
  followTyping(send, canvas, hasFocus);
}

/** @param {Send} send @param {boolean} isFocused */
function setFocused(send, isFocused) {
  hasFocus = isFocused;
  if (!isFocused) restGamepads();
  send((player) => player.set_focused(isFocused));
}
