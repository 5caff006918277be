/** Other formats are shrunk to this, since a browser is slow to encode a whole photograph. */
const LONGEST_SIDE = 2048;

/** Any image that the browser can show, as a PNG in base 64. A PNG is left exactly as it is. */
export async function pngOf(file: File): Promise<string> {
  const isPng = (await file.slice(1, 4).text()) === "PNG";
  const [png, reader] = [isPng ? file : await converted(file), new FileReader()];
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve((reader.result as string).replace(/^.*,/, ""));
    reader.onerror = () => reject(new Error(`\`${file.name}\` cannot be read`));
    reader.readAsDataURL(png);
  });
}

async function converted(file: File): Promise<Blob> {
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
  return canvas.convertToBlob();
}
