// @ts-check
// Full screen. A browser grants it only just after a gesture, and takes it back at Escape.

/** @typedef {import("./input.js").Send} Send */

/** Whether the page is in full screen because the game has asked. */
let hasEntered = false;
let isChanging = false;
/** Each choice and each gesture is good for one request, so that a refusal is not repeated in every frame. */
let mayAsk = false;
/** Leaving the page ends full screen too, and that is no choice of the player's. */
let isUnloading = false;

addEventListener("beforeunload", () => {
  isUnloading = true;
});

/** @param {Send} send @param {boolean} [isGesture] */
export function followFullscreen(send, isGesture) {
  if (isGesture) [mayAsk, isUnloading] = [true, false];
  if (isChanging) return;
  const isFull = Boolean(document.fullscreenElement);
  const wasLeft = hasEntered && !isFull && !isUnloading;
  if (wasLeft || !document.fullscreenEnabled) send((player) => player.set_fullscreen(false));
  hasEntered &&= isFull;

  const isWanted = send((player) => player.is_fullscreen());
  mayAsk ||= !isWanted;
  if (!isWanted && hasEntered) change(document.exitFullscreen(), false);
  if (isWanted && !isFull && mayAsk && hasActivation()) {
    mayAsk = false;
    change(document.documentElement.requestFullscreen(), true);
  }
}

/** Does what Alt+Enter does. @param {Send} send */
export function toggleFullscreen(send) {
  send((player) => player.set_fullscreen(!document.fullscreenElement));
  followFullscreen(send, true);
}

/** Whether a gesture is recent enough. An older browser does not say, and may be asked in vain. */
export function hasActivation() {
  return navigator.userActivation?.isActive ?? true;
}

/** @param {Promise<void>} request @param {boolean} enters */
async function change(request, enters) {
  isChanging = true;
  try {
    await request;
    hasEntered = enters;
  } catch (error) {
    console.info(`the browser has refused a change of full screen: ${error}`);
  }
  isChanging = false;
}
