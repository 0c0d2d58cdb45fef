// @ts-check
// Starts the game on the best renderer that works here. A package has every module joined to this one,
// by `web/scripts.rs` in the `greenroom` command, so top-level names must differ from module to module.

import { readBuild, usableRenderers } from "./build.js";
import { showTraces } from "./failures.js";
import { followServer } from "./live.js";
import { Show, fail, status } from "./show.js";
import { Stage } from "./stage.js";

/** @param {import("./build.js").Build} build @param {string[]} renderers @returns {Promise<Stage>} */
async function open(build, [best, ...others]) {
  try {
    return await Stage.open(build, best);
  } catch (error) {
    const lacksDevice = error instanceof Error && error.name === "NoDevice";
    if (!lacksDevice || others.length === 0) throw error;
    console.info(`trying ${others[0]}, because ${error.message}`);
    return open(build, others);
  }
}

/** @param {import("./build.js").Build} build @returns {Promise<Show>} */
async function play(build) {
  const show = new Show(await open(build, usableRenderers(build)), build.live);
  Object.assign(status, { exec: show.exec.bind(show), replay: show.replay.bind(show) });
  return show;
}

async function start() {
  const build = await readBuild();
  if (build.live) showTraces();
  const show = await play(build).catch(fail);
  if (build.live) await followServer(show ?? undefined);
}

Object.assign(globalThis, { greenroom: status });
start().catch(fail);
