import { join } from 'node:path';

/** The path of one of this folder's programs, once the target carom_js_native has been built. */
export function nativeProgram(name, dimensions) {
  return join(
    import.meta.dirname,
    '../../../build/bindings/js/native',
    `js_${name}_${dimensions}d`,
  );
}
