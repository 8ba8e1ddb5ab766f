/** A record in the commonest layout. */
export function adr(
  number,
  title,
  {
    status = "Accepted",
    date = `2020-01-${String(number).padStart(2, "0")}`,
    decision = `We will ${title.toLowerCase()}.`,
    more = "",
  } = {},
) {
  const path = `${String(number).padStart(4, "0")}-${title.toLowerCase().replaceAll(" ", "-")}.md`;
  return {
    [path]: `# ${number}. ${title}\n\nDate: ${date}\nDeciders: Ada Lind, Bo Chen\n\n## Status\n\n${status}\n\n## Context\n\nSomething had to be settled.\n\n## Decision\n\n${decision}\n${more}`,
  };
}

export function inFolder(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

/** The listed records, by id. */
export async function listed(call, input = {}) {
  const { decisions } = await call("decision_list", input);
  return Object.fromEntries(decisions.map((record) => [record.id, record]));
}
