/** The encodings behind the predefined character maps of PDF 1.7, section 9.7.5.2, by the maps' names. */
const LEGACY: [name: RegExp, encoding: string, singleBytes: string[]][] = [
  [/RKSJ/, "shift_jis", ["<00> <80>", "<a0> <df>"]],
  [/^EUC-/, "euc-jp", ["<00> <80>"]],
  [/^GB(?:pc|Kp?|K2K)?-(?:EUC-)?[HV]$/, "gbk", ["<00> <80>"]],
  [/B5/, "big5", ["<00> <80>"]],
  [/^KSC.*-(?:EUC|UHC)/, "cp949", ["<00> <80>"]],
];

/**
 * Stands in for the Chinese, Japanese and Korean character maps that a PDF may name without embedding, and that unpdf
 * does not ship. They lead from a code to a glyph's number and from there to Unicode. Nothing is drawn here, so the
 * code point itself serves as that number.
 */
export class CharacterMaps {
  wereNeeded = false;
  #knowsEncoding = false;

  async textOf(name: string): Promise<string> {
    this.wereNeeded = true;
    if (name.startsWith("Adobe-") && this.#knowsEncoding) return "1 beginbfrange <0000> <ffff> <0000> endbfrange";
    const map = /^Uni\w+-(?:UCS2|UTF16)-/.test(name)
      ? "1 begincodespacerange <0000> <ffff> endcodespacerange 1 begincidrange <0000> <ffff> 0 endcidrange"
      : await legacyMap(name);
    this.#knowsEncoding = true;
    return `/WMode ${name.endsWith("-V") ? 1 : 0} def ${map}`;
  }
}

async function legacyMap(name: string): Promise<string> {
  const [, encoding, singleBytes] = LEGACY.find(([pattern]) => pattern.test(name)) ?? [];
  if (!encoding || !singleBytes) throw new Error(`No character map ${name}`);
  const { default: iconv } = await import("iconv-lite");
  const entries: string[] = [];
  for (let code = 0x20; code <= 0xffff; code = code === 0xff ? 0x8140 : code + 1) {
    const hex = code.toString(16);
    const character = iconv.decode(Buffer.from(hex, "hex"), encoding);
    if (character.length === 1 && character !== "\uFFFD") entries.push(`<${hex}> ${character.charCodeAt(0)}`);
  }
  const ranges = [...singleBytes, "<8140> <fefe>"];
  return `${ranges.length} begincodespacerange ${ranges.join(" ")} endcodespacerange
    ${entries.length} begincidchar ${entries.join(" ")} endcidchar`;
}
