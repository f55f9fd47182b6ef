/** A place on a canvas, in CSS pixels from its top left. */
export interface Pixel {
  x: number;
  y: number;
}

/** What to do with one press of the pointer. A press that barely moves is a click, not a drag. */
export interface Gesture {
  drag(to: Pixel): void;
  drop?(): void;
  click?(): void;
  cancel?(): void;
}

// A finger wanders by about this much in a tap.
const clickSlack = 6;

export function pixelOf(event: MouseEvent): Pixel {
  return { x: event.offsetX, y: event.offsetY };
}

/** Asks `begin` for a gesture at each press of the mouse's main button or of a first finger. */
export function onPress(canvas: HTMLElement, begin: (at: Pixel) => Gesture): void {
  let press: { pointer: number; start: Pixel; gesture: Gesture; dragged: boolean } | undefined;
  canvas.addEventListener('pointerdown', (event) => {
    if (press || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const start = pixelOf(event);
    press = { pointer: event.pointerId, start, gesture: begin(start), dragged: false };
  });
  canvas.addEventListener('pointermove', (event) => {
    if (press?.pointer !== event.pointerId) return;
    const at = pixelOf(event);
    press.dragged ||= Math.hypot(at.x - press.start.x, at.y - press.start.y) > clickSlack;
    if (press.dragged) press.gesture.drag(at);
  });
  const end = (event: PointerEvent): void => {
    if (press?.pointer !== event.pointerId) return;
    const { gesture, dragged } = press;
    press = undefined;
    if (event.type === 'pointercancel') gesture.cancel?.();
    else if (dragged) gesture.drop?.();
    else gesture.click?.();
  };
  canvas.addEventListener('pointerup', end);
  canvas.addEventListener('pointercancel', end);
}
