// @ts-check
// The page's own question to the player. While it is open, the game has no input and stands still.

const [dialog, words, accept, decline] = ["dialog", "words", "accept", "decline"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

export function isAsking() {
  return !dialog.hidden;
}

/**
 * @param {string} text
 * @param {string} action what the first button says
 * @param {() => void} [onAccept]
 * @param {() => void} [onDecline] without it there is no Cancel
 */
export function ask(text, action, onAccept, onDecline) {
  words.textContent = text;
  accept.textContent = action;
  accept.onclick = () => closeDialog(onAccept);
  decline.onclick = () => closeDialog(onDecline);
  decline.hidden = !onDecline;
  dialog.hidden = false;
  accept.focus({ preventScroll: true });
}

/** @param {() => void} [then] */
export function closeDialog(then) {
  dialog.hidden = true;
  then?.();
}

/** Lets a key or a gamepad's control answer. Says whether the dialog has taken it. @param {string} name */
export function answerWith(name) {
  if (!isAsking()) return false;
  if (name === "South") accept.click();
  if ((name === "East" || name === "Escape") && !decline.hidden) decline.click();
  return true;
}
