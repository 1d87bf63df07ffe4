import { asFields, parseJson } from "../../core/json.js";
// A scope is JSON inside a string, `{"id":"7","name":"map"}`, and only its id is new each time.

export const BEFORE_SCOPE_ID = '{"id":"';

export const withoutScopeId = (scope: string): string => scope.replace(/^\{"id":"\d+/, BEFORE_SCOPE_ID);

export const nameOfScope = (scope: string): unknown => asFields(parseJson(scope)).name;
