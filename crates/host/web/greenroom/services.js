// @ts-check
// What the game's WebAssembly imports. `page.rs` and `input.rs` in `src/web` declare the same.

import { download } from "./download.js";
import { showError } from "./failures.js";
import { rumble } from "./gamepads.js";
import { explain, showProgress } from "./notices.js";

const downloads = { begun: 0, done: 0 };
let lastPanic = "";

/**
 * A panic reaches the page as a bare trap, just after its message.
 * @param {unknown} error
 * @returns {string}
 */
export function explainFailure(error) {
  if (error instanceof WebAssembly.CompileError) return `This browser may be too old for the game: ${error.message}`;
  return (error instanceof WebAssembly.RuntimeError && lastPanic) || explain(error);
}

/** @template T @param {() => T} use @returns {T} */
function withStorage(use) {
  try {
    return use();
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw `the browser's storage is ${isFull ? "full" : "blocked for this page"}`;
  }
}

/** What is not Base64 is passed on as it is, to be found damaged. @param {string} text */
function fromBase64(text) {
  try {
    return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
  } catch {
    return new TextEncoder().encode(text);
  }
}

Object.assign(globalThis, {
  greenroomPage: {
    /** @param {string} path @param {(bytes?: Uint8Array, error?: string) => void} deliver */
    async download(path, deliver) {
      const url = new URL(`assets/${path.split("/").map(encodeURIComponent).join("/")}`, location.href);
      showProgress(downloads.done, ++downloads.begun);
      await download(url).then(deliver, (error) => deliver(undefined, explain(error)));
      showProgress(++downloads.done, downloads.begun);
      if (downloads.done === downloads.begun) downloads.begun = downloads.done = 0;
    },

    /** @param {string} key @returns {Uint8Array | undefined} */
    read(key) {
      const text = withStorage(() => localStorage.getItem(key));
      return text === null ? undefined : fromBase64(text);
    },

    /** @param {string} key @param {Uint8Array} bytes */
    write(key, bytes) {
      const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      withStorage(() => localStorage.setItem(key, text));
    },

    /** @param {string} key */
    remove: (key) => withStorage(() => localStorage.removeItem(key)),

    /** @returns {string[]} */
    keys: () => withStorage(() => Object.keys(localStorage)),

    rumble,

    /** @param {"error" | "warn" | "info"} level @param {string} text */
    log(level, text) {
      if (level === "error") showError(text);
      else console[level](text);
    },

    /** @param {string} text */
    panicked(text) {
      console.error(text);
      lastPanic = text;
    },
  },
});
