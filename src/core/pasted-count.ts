// A count in a query's result, as a shell, a notebook or a spreadsheet in any locale shows it.

/**
 * A regular expression with one group, for `parseCount`. It takes any thousands separator and a fraction of zeros.
 * It does not match a part of a number, so a rounded `1.2E+06` is not read as 1.
 */
export const COUNT = String.raw`(\d{1,3}(?:[,.' \u00a0\u202f]\d{3}){1,5}|\d{1,18})(?:[.,]0{1,2})?(?![.,]?\d|[eE][+\d])`;

export const parseCount = (text: string): number => Number(text.replace(/\D/g, ""));
