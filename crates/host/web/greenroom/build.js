// @ts-check
// Choosing a renderer, and downloading the game's code for it and no other.

import { reportCrashesOf } from "./crash.js";
import { download, downloadJson, failedDownload } from "./download.js";
import { showProgress } from "./notices.js";

/** @typedef {{ stamp: string, live: boolean, renderers: Record<string, number> }} Build */

/** What each renderer needs, from the best. @type {Record<string, [string, string?]>} */
const NEEDS = { gl2: ["webgl2", "EXT_color_buffer_float"], gl1: ["webgl"] };

/** @returns {Promise<Build>} */
export function readBuild() {
  return downloadJson(new URL("build.json", location.href));
}

/**
 * The build's renderers that this browser can run, from the best. There is at least one.
 * @param {Build} build
 * @returns {string[]}
 */
export function usableRenderers(build) {
  const built = Object.keys(NEEDS).filter((name) => name in build.renderers);
  const asked = new URLSearchParams(location.search).get("renderer") ?? "auto";
  if (asked !== "auto" && !built.includes(asked)) {
    throw new Error(`This game has no renderer "${asked}". It has ${built.join(" and ")}.`);
  }
  const wanted = asked === "auto" ? built : [asked];
  const usable = wanted.filter((name) => browserHas(...NEEDS[name]));
  if (usable.length === 0) {
    const needed = wanted.includes("gl1") ? "WebGL" : "WebGL 2";
    throw new Error(`This game needs ${needed}, which this browser does not have or has switched off.`);
  }
  return usable;
}

/** @param {string} kind @param {string} [extension] @returns {boolean} */
function browserHas(kind, extension) {
  const gl = /** @type {WebGLRenderingContext | null} */ (document.createElement("canvas").getContext(kind));
  const has = gl !== null && (!extension || gl.getExtension(extension) !== null);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return has;
}

/**
 * Runs the game's `main`, and gives its `Player` class.
 * @param {Build} build
 * @param {string} renderer
 * @returns {Promise<any>}
 */
export async function importGame(build, renderer) {
  /** @param {string} file */
  const url = (file) => new URL(`${renderer}/${file}?v=${encodeURIComponent(build.stamp)}`, location.href);
  const [module, code] = await Promise.all([
    import(url("game.js").href).catch((error) => {
      throw error instanceof TypeError ? failedDownload(url("game.js"), error.message) : error;
    }),
    download(url("game_bg.wasm"), (bytes) => showProgress(bytes, build.renderers[renderer])),
  ]);
  await module.default({ module_or_path: code });
  reportCrashesOf(module.Player);
  return module.Player;
}
