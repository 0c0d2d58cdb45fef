// @ts-check
// Keeps hold of the game's audio contexts, which play on by themselves once it has failed.

/** @type {AudioContext[]} */
const contexts = [];

if (globalThis.AudioContext) {
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
}

/** A key such as Escape does not count as a gesture, so each later one tries again. */
export function wakeSound() {
  for (const context of contexts) if (context.state === "suspended") context.resume().catch(() => {});
}

export function endSound() {
  for (const context of contexts.splice(0)) context.suspend().catch(() => {});
}
