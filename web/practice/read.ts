import { evaluate } from "./arithmetic.ts";
import { isAmbiguous, plainNumeral } from "./numeral.ts";

export type Typed = {
  kind: "number";
  value: number;
  percent: boolean;
  /** A decimal shows how far it was rounded; arithmetic is exact unless it holds a decimal. */
  form: "decimal" | "exact" | "approximate";
  /** For a decimal: its significant digits, and how many of them are zeros that may only pad. */
  digits: number;
  padding: number;
};
export type Reading = Typed | { kind: "ambiguous"; meanings: string[] } | { kind: "unreadable" };

const LONGEST = 80;
const NUMERAL = /[\d.,](?:[\d.,]|[ '](?=\d))*/g;
const DECIMAL = /^[+-]?([\d.]+)(?:e[+-]?\d+|\*10\^(?:[+-]?\d+|\([+-]?\d+\)))?$/;

/** Brings what keyboards, phones and pasted formulas produce to one spelling. */
function normalise(text: string): string {
  return text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−‐-―]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/’/g, "'")
    .replace(/\{/g, "(")
    .replace(/\}/g, ")")
    .replace(/\s+/g, " ")
    .replace(/^ ?(?:\p{L}[\p{L}\d_*]* ?)?[=≈~]/u, "")
    .replace(/\*\*/g, "^")
    .replace(/[×x]|[·⋅](?= |10\^)/g, "*")
    .replace(/·/g, ".")
    .replace(/sqrt/g, "√")
    .replace(/ ?([-+*/^()√%e]) ?/g, "$1")
    .trim()
    .replace(/^([+-]?)(\d+) (\d{1,2}\/\d+)(%?)$/, "$1($2+$3)$4");
}

/** Reads an answer from its text alone, so that the reading gives no clue to the right one. */
export function readNumber(input: string): Reading {
  if (input.length > LONGEST) return { kind: "unreadable" };
  const text = normalise(input);
  const percent = text.endsWith("%");
  let meanings: string[] | undefined;
  const plain = text.replace(/%$/, "").replace(NUMERAL, (numeral: string, start: number) => {
    const after = text.slice(start + numeral.length);
    // Nobody groups thousands in front of a power of ten.
    if (isAmbiguous(numeral) && !/^(e|\*10\^)/.test(after)) {
      meanings ??= [".", ""].map((to) => text.slice(0, start) + numeral.replace(",", to) + after);
    }
    return plainNumeral(numeral) ?? "?";
  });
  const value = evaluate(plain) / (percent ? 100 : 1);
  if (!Number.isFinite(value)) return { kind: "unreadable" };
  if (meanings) return { kind: "ambiguous", meanings };

  const mantissa = DECIMAL.exec(plain)?.[1];
  if (mantissa === undefined) {
    const form = plain.includes(".") ? "approximate" : "exact";
    return { kind: "number", value, percent, form, digits: 0, padding: 0 };
  }
  const digits = mantissa.replace(".", "").replace(/^0+/, "");
  const padding = mantissa.includes(".") ? 0 : digits.length - digits.replace(/0+$/, "").length;
  return { kind: "number", value, percent, form: "decimal", digits: digits.length, padding };
}
