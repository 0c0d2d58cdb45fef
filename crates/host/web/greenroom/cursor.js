// @ts-check
// The mouse's cursor. A browser lets a page capture it only after a gesture, and frees it at Escape.

import { isAsking } from "./dialog.js";
import { hasActivation } from "./fullscreen.js";
import { pictureUrl } from "./picture.js";

let picture = "";
let wasWanted = false;
let wasLocked = false;

/**
 * @param {import("./input.js").Send} send
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} [isClick] whether the player has clicked on the game, which captures it again
 * @returns {boolean} whether the player has just taken a captured cursor away from the game
 */
export function followCursor(send, canvas, isClick) {
  const words = send((player) => player.new_cursor());
  if (words) picture = `url("${pictureUrl(words)}") ${words[1]} ${words[2]}, default`;
  const kind = isAsking() ? "arrow" : send((player) => player.cursor());
  const style = kind === "picture" ? picture : kind === "hidden" ? "none" : "";
  if (canvas.style.cursor !== style) canvas.style.cursor = style;

  const [isWanted, isLocked] = [kind === "captured", document.pointerLockElement === canvas];
  if (isWanted && !isLocked && (isClick || !wasWanted) && hasActivation()) capture(canvas);
  if (!isWanted && isLocked) document.exitPointerLock();
  const wasTaken = isWanted && wasLocked && !isLocked;
  [wasWanted, wasLocked] = [isWanted, isWanted && isLocked];
  return wasTaken;
}

/** @param {HTMLCanvasElement} canvas */
async function capture(canvas) {
  // Only some systems can leave out the mouse's acceleration, and a phone has nothing to capture.
  for (const unadjustedMovement of [true, false]) {
    try {
      return await canvas.requestPointerLock?.({ unadjustedMovement });
    } catch (error) {
      if (!unadjustedMovement) console.info(`the browser has refused to capture the cursor: ${error}`);
    }
  }
}
