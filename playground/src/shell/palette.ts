/** The colours that the scenes draw with. page.css has the same ones for the page. */
export const palette = {
  night: '#0b0f17',
  floor: '#111826',
  rock: '#1f2a3f',
  line: '#2e3b54',
  wall: '#8a9bb8',
  dim: '#93a0b6',
  text: '#e6ebf4',
  amber: '#ffb547',
  teal: '#3ddbc0',
  blue: '#5b9dff',
  violet: '#b08cff',
  red: '#ff6b7a',
} as const;

/** One of the palette's colours, with an opacity from 0 to 1. */
export function faded(colour: string, opacity: number): string {
  return (
    colour +
    Math.round(255 * opacity)
      .toString(16)
      .padStart(2, '0')
  );
}
