// Masks the secrets in free text. A secret is known by the name before it, or by its form.
import { secretsByForm } from "./secret-forms.js";
import { hasSecretWord } from "./secret-names.js";
import { namedSecrets } from "./secret-values.js";

export { isSecretKey } from "./secret-names.js";

export const MASK = "********";

/** `onSecret` is given each secret that is masked, so that the caller can look for it elsewhere. */
export function maskText(text: string, onSecret?: (secret: string) => void): string {
  const mayBeNamed = hasSecretWord(text) || /pass\b|identified by/i.test(text);
  const spans = [...(mayBeNamed ? namedSecrets(text) : []), ...secretsByForm(text)].sort(([a], [b]) => a - b);
  let [masked, done] = ["", 0];
  for (const [start, end] of spans) {
    onSecret?.(text.slice(start, end));
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
