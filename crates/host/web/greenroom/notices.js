// @ts-check
// What the page itself shows: a progress bar and a message.

const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

message.addEventListener("click", () => {
  // A click that ends a selection is for copying.
  if (document.body.classList.contains("running") && !String(getSelection())) hideMessage();
});

/** @param {number} done @param {number} total */
export function showProgress(done, total) {
  bar.hidden = done >= total && document.body.classList.contains("running");
  bar.max = total || 1;
  bar.value = done;
}

export function hideProgress() {
  bar.hidden = true;
}

/** @param {unknown} problem */
export function showMessage(problem) {
  message.textContent = explain(problem);
  message.hidden = false;
}

export function hideMessage() {
  message.hidden = true;
}

/** Hides the message if it is about something that has been mended. @param {string} mended */
export function withdrawMessage(mended) {
  if (message.textContent?.includes(mended)) hideMessage();
}

/** @param {unknown} problem @returns {string} */
export function explain(problem) {
  return problem instanceof Error ? problem.message : String(problem);
}
