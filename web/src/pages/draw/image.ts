/** Four times the widest board: enough for Rust to weigh each cell. */
const LONGEST_SIDE = 256;

/** Any image that the browser can show, as the bytes of a small PNG. */
export async function smallPng(file: File): Promise<number[]> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    throw new Error(`\`${file.name}\` is not an image that this browser can read`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
}
