import { part } from './dom.ts';

/** Calls `open` with each file that is picked, or dropped anywhere on the page. */
export function onFile(
  picker: HTMLInputElement,
  signal: AbortSignal,
  open: (file: File) => void,
): void {
  const showTarget = (shown: boolean): void =>
    void part('#stage').classList.toggle('awaits-drop', shown);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(event.type === 'dragover');
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) open(file);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    addEventListener(type, onDrag, { signal });

  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    if (file) open(file);
    // So that the same file can be picked again, once it is mended.
    picker.value = '';
  });
}
