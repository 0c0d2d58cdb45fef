// @ts-check
// The loop, and whichever build is on stage.

import { pollGamepads, restGamepads } from "./gamepads.js";
import { introduce, keyName, letGo, listen } from "./input.js";
import { hideProgress, showMessage } from "./notices.js";
import { explainFailure } from "./services.js";
import { endSound, wakeSound } from "./sound.js";

/** What other scripts can see of the game, as `window.greenroom`. */
export const status = {
  /** @type {"loading" | "running" | "failed"} */
  state: "loading",
  renderer: "",
  stamp: "",
  frames: 0,
};

/** @param {unknown} error */
export function fail(error) {
  setState("failed");
  endSound();
  restGamepads();
  showMessage(explainFailure(error));
}

/** @param {typeof status.state} state */
function setState(state) {
  status.state = document.body.className = state;
  if (state !== "loading") hideProgress();
}

export class Show {
  /** @param {import("./stage.js").Stage} stage @param {boolean} isLive whether a later build may take over */
  constructor(stage, isLive) {
    this.stage = stage;
    this.isLive = isLive;
    this.hasGesture = false;
    this.wasPaused = false;
    /** @type {number | undefined} */
    this.lastFrame = undefined;
    /** A panic leaves nothing to capture, so the next build goes on from this. @type {Uint8Array | undefined} */
    this.lastGoodState = undefined;
    /** The commands that wait for their answers. @type {((answer: unknown) => void)[]} */
    this.askers = [];
    /** @type {import("./input.js").Send} */
    this.send = (tell) => this.use(tell);

    this.present(stage);
    listen(this.send, (event) => this.type(event));
    // A browser lets sound begin only inside one of these.
    for (const gesture of ["keydown", "mousedown", "touchend"]) {
      addEventListener(gesture, () => this.hearGesture(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      this.lastFrame = undefined;
      letGo(this.send);
      this.use((player) => player.set_hidden?.(document.hidden));
      // Closing or reloading a page hides it first, and a browser promises nothing later.
      if (document.hidden) this.use((player) => player.suspend());
    });
    requestAnimationFrame((now) => this.frame(now));
  }

  /** @param {import("./stage.js").Stage} stage */
  present(stage) {
    endSound();
    if (stage !== this.stage) this.stage.close();
    this.stage = stage;
    stage.show();
    Object.assign(status, { renderer: stage.renderer, stamp: stage.stamp });
    if (status.state === "failed") setState("loading");
    introduce(this.send);
    this.failAskers("another build took over");
    if (this.hasGesture) this.hearGesture();
  }

  /** Calls the game, unless it has failed. @template T @param {(player: any) => T} call @returns {T | undefined} */
  use(call) {
    try {
      return status.state === "failed" ? undefined : call(this.stage.player);
    } catch (error) {
      fail(error);
    }
  }

  /** The game's state, if it has ever had one. @returns {Uint8Array | undefined} */
  state() {
    this.wasPaused = this.use((player) => player.is_paused()) ?? this.wasPaused;
    this.lastGoodState = this.use((player) => player.capture()) ?? this.lastGoodState;
    return this.lastGoodState;
  }

  /** Runs a palette command. @param {string} command @returns {Promise<unknown>} */
  exec(command) {
    return new Promise((resolve) => {
      if (!this.stage.player.exec) return resolve({ error: "this build has no devtools" });
      this.askers.push(resolve);
      this.use((player) => player.exec(command));
    });
  }

  /** Answers every waiting command with this error. @param {string} error */
  failAskers(error) {
    for (const answer of this.askers.splice(0)) answer({ error });
  }

  /** @param {number} now */
  frame(now) {
    requestAnimationFrame((next) => this.frame(next));
    const elapsed = now - (this.lastFrame ?? now);
    this.lastFrame = now;
    if (this.stage.isLost) return;
    pollGamepads(this.send);
    const progress = this.use(() => this.stage.frame(elapsed));
    const nextAnswer = () => this.use((player) => player.answer?.());
    for (let answer = nextAnswer(); answer; answer = nextAnswer()) this.askers.shift()?.(JSON.parse(answer));
    if (progress === "over") fail("The game has ended. Reload the page to play again.");
    if (status.state === "failed") this.failAskers("the game has stopped");
    if (progress !== "running") return;
    if (status.state === "loading") setState("running");
    if (status.frames++ % 60 === 0 && this.isLive) this.state();
  }

  hearGesture() {
    this.hasGesture = true;
    this.use((player) => player.start_sound?.());
    wakeSound();
  }

  /** @param {KeyboardEvent} event */
  type({ code, key, shiftKey, ctrlKey, altKey, metaKey }) {
    if (code === "Backquote") return;
    // Windows reports AltGr as Control with Alt.
    const control = (ctrlKey && !altKey) || metaKey;
    const isText = [...key].length === 1;
    if (isText && !control) this.use((player) => player.type_text?.(key));
    else this.use((player) => player.type_key?.(isText ? key.toUpperCase() : keyName(key), shiftKey, control));
  }
}
