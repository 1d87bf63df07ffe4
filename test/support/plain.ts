import { LazyList } from "../../src/core/lazy-list.ts";

/** The names of the getters that an object has from its classes. */
function gettersOf(value) {
  const names = [];
  for (let type = Object.getPrototypeOf(value); type !== Object.prototype; type = Object.getPrototypeOf(type)) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(type))) if (get) names.push(name);
  }
  return names;
}

/** A copy in which every lazy list is an array and every stored stage or job a plain object, to compare or to change. */
export function plain(value, copies = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if (!copies.has(value)) {
    const copy = (member) => plain(member, copies);
    if (Array.isArray(value) || value instanceof LazyList) copies.set(value, value.map(copy));
    else {
      const getters = gettersOf(value);
      const names = getters.length > 0 ? getters : Object.keys(value);
      copies.set(value, Object.fromEntries(names.map((name) => [name, copy(value[name])])));
    }
  }
  return copies.get(value);
}
