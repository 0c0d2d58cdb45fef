// @ts-check
// The game's pictures, for an icon or a cursor.

/** @param {Uint32Array<ArrayBuffer>} words the width, the hotspot's x and y, and then the pixels */
export function pictureUrl(words) {
  const pixels = new ImageData(new Uint8ClampedArray(words.buffer, 12), words[0]);
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}
