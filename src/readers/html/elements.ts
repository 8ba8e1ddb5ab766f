function names(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/** Elements that start and end a block of text. */
export const BLOCK_ELEMENTS = names(`address article aside blockquote body caption center dd details dialog div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol option p pre
  section summary table tbody td tfoot th thead tr ul`);

/** Elements whose content no reader sees as text. */
export const HIDDEN_ELEMENTS = names("head script style svg template");

/** Elements whose content the author has withdrawn. */
export const STRUCK_ELEMENTS = names("del s strike");

const INLINE_ELEMENTS = names(`a abbr area audio b bdi bdo big br button canvas cite code col colgroup dfn del em embed
  font i iframe img input ins kbd label link mark meta nobr noscript object picture q rp rt ruby s samp select small
  source span strike strong sub sup textarea time track tt u var video wbr`);

/** Anything else between angle brackets is a component, or a placeholder such as `<your name>`. */
export function isElement(name: string): boolean {
  return BLOCK_ELEMENTS.has(name) || INLINE_ELEMENTS.has(name) || HIDDEN_ELEMENTS.has(name);
}
