/** C's `printf` over the buffer of `vprintf`. It imports nothing, so that a worker can bundle it alone. */

export interface PrintfArguments {
  /** The promoted arguments, each aligned to its own size. */
  readonly values: DataView;
  /** Also the size of `long` and `size_t`. */
  readonly pointerBytes: 4 | 8;
  /** The bytes at a pointer that is not null, without the terminator. */
  readString(pointer: number): Uint8Array;
}

interface Conversion {
  readonly flags: string;
  readonly precision: number | undefined;
  readonly letter: string;
}

/** A converted value. Zeros that fill the width go between its two parts. */
interface Field {
  readonly prefix: string;
  readonly digits: string;
  readonly takesZeros: boolean;
}

const CONVERSION = /%([-+ #0']*)(\*|\d+)?(?:\.(\*|\d*))?(hh|ll|[hlLjzt])?([diuoxXfFeEgGaAcspn%])/g;
/** Widths and precisions stop here, so that a stray argument cannot use up memory. */
const LONGEST_FIELD = 1 << 20;

/** Widths count bytes, as in C, so the work is done on strings with one character for each byte. */
export function formatPrintf(
  format: Uint8Array,
  { values, pointerBytes, readString }: PrintfArguments,
): Uint8Array {
  let offset = 0;
  const take = (size: number): number => {
    offset = Math.ceil(offset / size) * size + size;
    return offset - size;
  };
  const takeInteger = (size: number): bigint =>
    size === 8 ? values.getBigInt64(take(8), true) : BigInt(values.getInt32(take(4), true));
  const takePointer = (): bigint => BigInt.asUintN(8 * pointerBytes, takeInteger(pointerBytes));
  const takeCount = (text: string): number => Number(text === "*" ? takeInteger(4) : text);

  const convert = (conversion: Conversion, length: string): Field => {
    const { letter, precision } = conversion;
    if (letter === "c") return plain(String.fromCharCode(Number(takeInteger(4) & 0xffn)));
    if ("fFeEgGaA".includes(letter)) return formatFloat(values.getFloat64(take(8), true), conversion);
    if ("spn".includes(letter)) {
      const pointer = takePointer();
      if (letter === "p") return plain(pointer === 0n ? "(nil)" : `0x${pointer.toString(16)}`);
      if (letter === "n") return plain("");
      return plain(
        pointer === 0n ? "(null)" : characters(readString(Number(pointer)).subarray(0, precision)),
      );
    }
    const sizes: Record<string, number> = { "": 4, hh: 1, h: 2, ll: 8, L: 8, j: 8 };
    const size = sizes[length] ?? pointerBytes;
    const wrap = "di".includes(letter) ? BigInt.asIntN : BigInt.asUintN;
    return formatInteger(wrap(8 * size, takeInteger(size)), conversion);
  };

  const text = characters(format).replace(
    CONVERSION,
    (
      _,
      flags: string,
      widthText = "0",
      precisionText: string | undefined,
      length = "",
      letter: string,
    ): string => {
      if (letter === "%") return "%";
      const signedWidth = takeCount(widthText);
      const width = Math.min(Math.abs(signedWidth), LONGEST_FIELD);
      const given = precisionText === undefined ? -1 : takeCount(precisionText);
      const precision = given < 0 ? undefined : Math.min(given, LONGEST_FIELD);
      const { prefix, digits, takesZeros } = convert({ flags, precision, letter }, length);
      if (signedWidth < 0 || flags.includes("-")) return (prefix + digits).padEnd(width);
      if (takesZeros && flags.includes("0")) return prefix + digits.padStart(width - prefix.length, "0");
      return (prefix + digits).padStart(width);
    },
  );
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

function characters(bytes: Uint8Array): string {
  return bytes.reduce((text, byte) => text + String.fromCharCode(byte), "");
}

function plain(digits: string): Field {
  return { prefix: "", digits, takesZeros: false };
}

function signOf(isNegative: boolean, flags: string): string {
  if (isNegative) return "-";
  return ["+", " "].find((flag) => flags.includes(flag)) ?? "";
}

function inCaseOf(letter: string, field: Field): Field {
  if (letter >= "a") return field;
  return { ...field, prefix: field.prefix.toUpperCase(), digits: field.digits.toUpperCase() };
}

function formatInteger(value: bigint, { flags, precision, letter }: Conversion): Field {
  const radix = { o: 8, x: 16, X: 16 }[letter] ?? 10;
  let digits = (value === 0n ? "" : (value < 0n ? -value : value).toString(radix)).padStart(
    precision ?? 1,
    "0",
  );
  let prefix = "di".includes(letter) ? signOf(value < 0n, flags) : "";
  if (flags.includes("#") && radix === 8 && !digits.startsWith("0")) digits = `0${digits}`;
  if (flags.includes("#") && radix === 16 && value !== 0n) prefix = "0x";
  return inCaseOf(letter, { prefix, digits, takesZeros: precision === undefined });
}

/** A finite magnitude, exactly: `mantissa` times 2 to the `exponent`. */
interface Binary {
  readonly mantissa: bigint;
  readonly exponent: number;
}

const bits = new DataView(new ArrayBuffer(8));

function formatFloat(value: number, { flags, precision, letter }: Conversion): Field {
  bits.setFloat64(0, value);
  const prefix = signOf(value < 0 || Object.is(value, -0), flags);
  if (!Number.isFinite(value)) {
    return inCaseOf(letter, { prefix, digits: Number.isNaN(value) ? "nan" : "inf", takesZeros: false });
  }
  const biased = (bits.getUint16(0) >> 4) & 0x7ff;
  const mantissa = BigInt.asUintN(52, bits.getBigUint64(0)) | (biased > 0 ? 1n << 52n : 0n);
  const magnitude = { mantissa, exponent: Math.max(biased, 1) - 1075 };
  const keepsPoint = flags.includes("#");
  const style = letter.toLowerCase();
  const [significand, exponent] =
    style === "a" ? hexadecimal(magnitude, precision) : decimal(magnitude, style, precision ?? 6);
  const trimsZeros = style === "g" ? !keepsPoint : style === "a" && precision === undefined;
  const trimmed = trimsZeros ? significand.replace(/0+$/, "") : significand;
  const digits = (keepsPoint ? trimmed : trimmed.replace(/\.$/, "")) + exponent;
  return inCaseOf(letter, { prefix: style === "a" ? `${prefix}0x` : prefix, digits, takesZeros: true });
}

/** The magnitude times 10 to the `power`, rounded half to even. JavaScript's `toFixed` rounds halves up. */
function scaled({ mantissa, exponent }: Binary, power: number): bigint {
  const part = (twos: number, tens: number): bigint =>
    (10n ** BigInt(Math.max(tens, 0))) << BigInt(Math.max(twos, 0));
  const numerator = mantissa * part(exponent, power);
  const denominator = part(-exponent, -power);
  const quotient = numerator / denominator;
  return 2n * (numerator % denominator) + (quotient & 1n) > denominator ? quotient + 1n : quotient;
}

function withPoint(digits: string, places: number): string {
  const padded = digits.padStart(places + 1, "0");
  return `${padded.slice(0, padded.length - places)}.${padded.slice(padded.length - places)}`;
}

function signed(exponent: number, digits: number): string {
  return (exponent < 0 ? "-" : "+") + String(Math.abs(exponent)).padStart(digits, "0");
}

/** The significand, which always has a point, and the exponent's text. */
function decimal(magnitude: Binary, style: string, precision: number): [string, string] {
  const fixed = (places: number): [string, string] => [
    withPoint(String(scaled(magnitude, places)), places),
    "",
  ];
  if (style === "f") return fixed(precision);
  const places = style === "g" ? Math.max(precision - 1, 0) : precision;
  // The estimate is never too high. Rounding can carry into a new digit, so the digits decide.
  const estimate = Math.log10(Number(magnitude.mantissa)) + magnitude.exponent * Math.log10(2);
  let power = magnitude.mantissa === 0n ? 0 : Math.floor(estimate - 1e-9);
  while (String(scaled(magnitude, places - power)).length > places + 1) power++;
  if (style === "g" && power >= -4 && power <= places) return fixed(places - power);
  return [withPoint(String(scaled(magnitude, places - power)), places), `e${signed(power, 2)}`];
}

function hexadecimal({ mantissa, exponent }: Binary, places = 13): [string, string] {
  const digits = scaled({ mantissa, exponent: 4 * places - 52 }, 0).toString(16);
  return [withPoint(digits, places), `p${signed(mantissa === 0n ? 0 : exponent + 52, 1)}`];
}
