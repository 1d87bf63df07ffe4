import { printable } from "../printable.js";

/** Markup that we wrote. Any other string that goes into a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** Attribute values must stand in double quotes. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.reduce((source, literal, index) => source + sourceOf(values[index - 1]) + literal));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "string") return printable(content).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  if (typeof content === "number") return String(content);
  return content ? content.map(sourceOf).join("") : "";
}

/** A share from 0 to 1 as a length in CSS or SVG. */
export const length = (share: number): string => `${Number((share * 100).toFixed(3))}%`;
