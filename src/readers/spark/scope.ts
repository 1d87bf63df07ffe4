// A scope is JSON inside a string, `{"id":"7","name":"map"}`, and only its id is new each time.
import { objectOf } from "./json.js";

export const BEFORE_SCOPE_ID = '{"id":"';

export const withoutScopeId = (scope: string): string => scope.replace(/^\{"id":"\d+/, BEFORE_SCOPE_ID);

export function nameOfScope(scope: string): unknown {
  try {
    return objectOf(JSON.parse(scope)).name;
  } catch {
    return null;
  }
}
