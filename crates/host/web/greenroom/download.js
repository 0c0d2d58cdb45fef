// @ts-check
// Fetching, with the checks that a plain file server makes necessary.

import { explain, withdrawMessage } from "./notices.js";

/** The host's `MAX_FILE_BYTES`. */
const MAX_BYTES = 512 << 20;

/**
 * @param {URL} url
 * @param {(bytes: number) => void} [onProgress] hears how many have arrived so far
 * @returns {Promise<Uint8Array>}
 */
export async function download(url, onProgress) {
  try {
    // Asking the server each time lets an edit, or a second try, get past the browser's cache.
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = await readBody(response, onProgress);
    if (isPage(bytes) && !/\.html?$/i.test(url.pathname)) {
      throw new Error("the server sent an HTML page in its place");
    }
    withdrawMessage(`cannot download ${url}:`);
    return bytes;
  } catch (error) {
    throw failedDownload(url, error instanceof TypeError ? "the connection failed" : explain(error));
  }
}

/** @param {URL} url @param {string} cause */
export function failedDownload(url, cause) {
  return new Error(`cannot download ${url}: ${cause}`);
}

/** Such an error comes back from the game as text, inside those that it has caused. @param {string} trace */
export function isFailedDownload(trace) {
  return /cannot download https?:/.test(trace);
}

/** @param {URL} url @returns {Promise<any>} */
export async function downloadJson(url) {
  return JSON.parse(new TextDecoder().decode(await download(url)));
}

/** @param {Response} response @param {(bytes: number) => void} [onProgress] @returns {Promise<Uint8Array>} */
async function readBody({ body }, onProgress) {
  const reader = body?.getReader();
  const chunks = [];
  let length = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    length += next.value.length;
    if (length > MAX_BYTES) {
      await reader?.cancel();
      throw new Error(`it is larger than ${MAX_BYTES >> 20} MiB`);
    }
    chunks.push(next.value);
    onProgress?.(length);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {Uint8Array} bytes @returns {boolean} */
function isPage(bytes) {
  return /^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));
}
