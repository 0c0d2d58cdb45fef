// @ts-check
// The report of a crash, which the player may download. Nothing is sent anywhere.

import { ask } from "./dialog.js";
import { isFailedDownload } from "./download.js";

const CRASH_WORDS =
  "The game has crashed. With a report of its last moments, its makers can see why. Nothing has been sent.";

/** The `Player` class of the build that has started. @type {any} */
let reporter;

/** @param {any} Player */
export function reportCrashesOf(Player) {
  reporter = Player;
}

/** Offers a report, if the game has one of this failure. @param {unknown} error @param {string} trace */
export function offerReport(error, trace) {
  if (isFailedDownload(trace)) return;
  // A call stack that overflows is a `RangeError`.
  const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  const link = document.createElement("a");
  try {
    const report = reporter?.crash_report(isTrap ? trace : undefined, new URL(".", location.href).href);
    if (!report?.length) return;
    link.href = URL.createObjectURL(new Blob([report], { type: "application/octet-stream" }));
  } catch {
    // With no memory or no stack left, there is only the message.
    return;
  }
  link.download = `crash-${Math.floor(Date.now() / 1000)}.jsonl`;
  offerDownload(link);
}

/** The browser may ask where to put the file, so the offer stands until it is declined. @param {HTMLElement} link */
function offerDownload(link) {
  const accept = () => {
    link.click();
    offerDownload(link);
  };
  ask(CRASH_WORDS, "Download the report", accept, () => {});
}
