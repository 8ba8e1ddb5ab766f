import fc from "fast-check";
import { expect, test } from "vitest";
import { compose } from "../../src/email/drafting/compose.ts";
import { typeNamed } from "../../src/email/drafting/types.ts";
import { editDistance } from "../../src/email/edit-distance.ts";
import { learnRules } from "../../src/email/learning/learn-rules.ts";
import { readRulesPage, revisePage } from "../../src/email/rules/rules-page.ts";
import { EVERYTHING } from "../support/everything.ts";
import { customerMail, houseStyles, PERSONAL_TOUCH, review } from "../support/house-style.ts";

const STYLES = Number(process.env.HOUSE_STYLES ?? (EVERYTHING ? 25 : 8));
const { signal } = new AbortController();
const range = (from, count) => Array.from({ length: count }, (_, index) => customerMail(from + index));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const rulesIn = (markdown) => readRulesPage(markdown).items.map(({ rule }) => rule);

function draftFor({ first, last, address, mail }, markdown = "") {
  const thread = { ...mail, name: `${first} ${last}`, address, facts: JSON.stringify(mail.facts) };
  const materials = { thread, enquiry: thread, type: typeNamed(mail.type, []), rules: rulesIn(markdown), reviewed: [] };
  return compose(materials, signal);
}

/** `edit` gets the draft as it is without rules. */
function reviews(customers, edit, rules_version = 0) {
  return Promise.all(
    customers.map(async (customer, index) => {
      const { unstyled, slots, text } = await draftFor(customer);
      const { mail, address, first } = customer;
      const sent = edit(text, customer, index);
      return {
        type: mail.type,
        address,
        name: first,
        unstyled,
        slots: JSON.stringify([...slots]),
        rules_version,
        sent,
      };
    }),
  );
}

/** Through the Markdown page, as the product does. */
async function learn(reviewed, markdown = "", version = markdown ? 1 : 0) {
  const page = readRulesPage(markdown);
  return revisePage(page, await learnRules(reviewed, { rules: page.items.map(({ rule }) => rule), version }, signal));
}

test("24 reviews in any house style remove at least 80% of its edit distance from drafts never seen", async () => {
  const results = [];
  for (const style of fc.sample(houseStyles, { seed: Number(process.env.HOUSE_SEED ?? 1), numRuns: STYLES })) {
    const markdown = await learn(
      await reviews(range(0, 24), (text, customer, at) => review(style, text, customer, style.luck[at])),
    );
    const heldOut = [];
    for (const customer of range(24, 18)) {
      const [plain, styled] = [(await draftFor(customer)).text, (await draftFor(customer, markdown)).text];
      const wanted = review(style, plain, customer);
      heldOut.push({ before: editDistance(plain, wanted), after: editDistance(styled, wanted), styled, wanted });
    }
    const [before, after] = [sum(heldOut.map(({ before }) => before)), sum(heldOut.map(({ after }) => after))];
    const worst = heldOut.reduce((a, b) => (b.after > a.after ? b : a));
    results.push({
      before,
      after,
      removed: 1 - after / before,
      markdown,
      worst,
      hasTouch: PERSONAL_TOUCH.test(markdown),
    });
    expect(readRulesPage(markdown).problems).toEqual([]);
    expect(markdown).not.toMatch(/Okafor|Lindqvist|Chidi|example\.com>|R-1\d{3}|A52\d{3}/);
  }
  const removed = results.map((result) => result.removed).sort((a, b) => a - b);
  const [before, after] = [sum(results.map(({ before }) => before)), sum(results.map(({ after }) => after))];
  console.log({
    styles: STYLES,
    meanBefore: before / STYLES / 18,
    meanAfter: after / STYLES / 18,
    removed: 1 - after / before,
    worst: removed[0],
    below80: removed.filter((share) => share < 0.8).length,
    exact: removed.filter((share) => share === 1).length,
    withTouch: results.filter(({ hasTouch }) => hasTouch).length,
  });
  expect(results.filter((result) => result.removed < 0.8 || result.hasTouch)).toEqual([]);
}, 1_200_000);

const casual = (text, { first }) =>
  text
    .replace(/^Dear .*/, `Hi ${first},`)
    .replace("do not", "don't")
    .replace(/Kind regards,\n.*/, "Cheers,\nSam");

test("a reply written afresh from the facts is learned, with its dates and names as slots", async () => {
  const orders = [1, 7, 13, 19, 25].map(customerMail);
  const afresh = (_, { first, mail: { facts } }) =>
    `Hi ${first}, your parcel ${facts.ref} is ${facts.status}. Expect it on ${facts.eta.slice(-2)} March. Bye for now, Sam`;
  const markdown = await learn(await reviews(orders.slice(0, 4), afresh));
  expect((await draftFor(orders[4], markdown)).text).toBe(afresh("", orders[4]));
});

const withFacts = (customers, factsOf) =>
  customers.map((customer) => ({ ...customer, mail: { ...customer.mail, type: "bill", facts: factsOf(customer.n) } }));

test("amounts and dates are learned as reviewers write them", async () => {
  const bills = withFacts(range(0, 7), (n) => ({ total: 1200.5 + n, due: `2031-05-2${n}` }));
  const written = (_, { n, first }) => {
    const weekday = ["Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday", "Monday"][n];
    return `Hi ${first},\n\nYou owe £1,20${n}.50, due on ${weekday}, May 2${n}${["th", "st", "nd", "rd"][n] ?? "th"}.\n\nCheers,\nSam`;
  };
  const markdown = await learn(await reviews(bills.slice(3), written));
  for (const bill of bills.slice(0, 3)) expect((await draftFor(bill, markdown)).text).toBe(written("", bill));
});

test("no rule drops a fact that reviewers go on stating, in whatever words or form", async () => {
  const bills = withFacts(range(0, 7), (n) => ({ ref: `B-77${n}`, cents: 4315 + n, ledger: `L${900 + n}` }));
  const openings = ["About", "As for", "Regarding", "I looked at", "We found", "You asked about"];
  const written = (_, { n, first }) =>
    `Hi ${first},\n\n${openings[n]} your bill B-77${n}. You owe £43.${15 + n} in all.\n\nCheers,\nSam`;
  const { text } = await draftFor(bills[6], await learn(await reviews(bills.slice(0, 6), written)));
  expect(text).toMatch(/B-776.*4321/s);
  expect(text).not.toContain("L906");
});

test("a fact keeps its label unless its whole line is learned", async () => {
  const bills = withFacts(range(0, 7), (n) => ({ courier: `Van${n}` }));
  const endings = ["has it", "took it", "is on it", "will do it", "got it", "has them"];
  const written = (text, { n }) => text.replace(/Courier: (.*)/, `$1 ${endings[n]}.`);
  const { text } = await draftFor(bills[6], await learn(await reviews(bills.slice(0, 6), written)));
  expect(text).toContain("Courier: Van6");
});

test("a word that is swapped in one type's mail is left alone in other types", async () => {
  const customers = [...withFacts(range(0, 6), (n) => ({ bill_no: n + 100 })), ...range(6, 6)];
  const markdown = await learn(await reviews(customers, (text) => text.replace("Bill no:", "Invoice no:")));
  const [bill] = withFacts(range(20, 1), () => ({ bill_no: 1 }));
  expect((await draftFor(bill, markdown)).text).toContain("Invoice no: 1");
  const law = { ...bill, mail: { ...bill.mail, type: "petition" } };
  expect((await draftFor(law, markdown)).text).toContain("Bill no: 1");
});

test("a reply that fills in a missing fact teaches style, and never the fact", async () => {
  const lacking = range(0, 12).map((customer) => ({
    ...customer,
    mail: { ...customer.mail, facts: { ref: customer.n + 100, due: null } },
  }));
  const markdown = await learn(
    await reviews(lacking, (text, customer) => casual(text, customer).replace("[missing: due]", "Friday")),
  );
  expect(markdown).toContain('Greet with "Hi {first_name},"');
  expect(markdown).not.toMatch(/friday|due/i);
});

test("what one customer or one company keeps being told never becomes a rule", async () => {
  const regular = (n) => ({ ...customerMail(n), address: `ada+${n}@example.com` });
  const colleague = (n) => ({ ...customerMail(n), address: `buyer${n}@initech.example` });
  const customers = [...[0, 6, 12, 18, 24, 30].map(regular), ...[1, 7, 13, 19].map(colleague), ...range(2, 4)];
  const reviewed = await reviews(customers, (text, customer) => {
    const aside = { ada: "Say hello to Rex.", buy: "The Initech discount still stands." }[customer.address.slice(0, 3)];
    return casual(text, customer).replace("\n\nCheers", aside ? ` ${aside}$&` : "$&");
  });
  const markdown = await learn(reviewed);
  expect(markdown).toContain('Greet with "Hi {first_name}," (seen in 14 of 14 replies)');
  expect(markdown).not.toMatch(/Rex|Initech/);
});

test("learning again keeps rules and comments, doubles none, and follows a change of style", async () => {
  const withThanks = (text, customer) => casual(text, customer).replace("\n\nCheers", " Thanks for bearing with us.$&");
  const first = await reviews(range(0, 12), withThanks);
  const learned = await learn(first);
  expect(await learn(first, learned)).toBe(learned);

  // A person edits the page. Reviews from before that must not undo it.
  const edited = `${learned.replace("Hi {first_name},", "Hello {first_name},").replace(/^- Replace .*\n/m, "")}\nAgreed with legal.\n\n## Type: gift\n\n- Add "Enjoy it." at the end\n`;
  expect(await learn(first, edited)).toBe(edited);
  const asEdited = (text, customer) => withThanks(text, customer).replace("Hi ", "Hello ").replace("don't", "do not");
  expect(await learn([...(await reviews(range(12, 6), asEdited, 1)), ...first], edited)).toBe(edited);

  const changed = (text, customer) => {
    const sent = asEdited(text, customer).replace("Cheers,\nSam", "Warmly,\nJo");
    return customer.mail.type === "refund" ? sent.replace(" Thanks for bearing with us.", "") : sent;
  };
  const relearned = await learn([...(await reviews(range(12, 18), changed, 1)), ...first], edited);
  for (const customer of range(40, 6))
    expect((await draftFor(customer, relearned)).text).toBe(changed((await draftFor(customer)).text, customer));
  expect(relearned).toMatch(/Agreed with legal.*Enjoy it/s);
  expect(relearned).not.toContain("Cheers");
});

test("the edit distance is Levenshtein's over words, divided by the longer text's count", () => {
  const levenshtein = (a, b) =>
    a.length === 0 || b.length === 0
      ? a.length + b.length
      : Math.min(
          levenshtein(a.slice(1), b) + 1,
          levenshtein(a, b.slice(1)) + 1,
          levenshtein(a.slice(1), b.slice(1)) + Number(a[0] !== b[0]),
        );
  const words = fc.array(fc.constantFrom("a", "A", "a,", "b", "休暇", "𠮷"), { maxLength: 6 });
  fc.assert(
    fc.property(words, words, (a, b) => {
      expect(editDistance(a.join(" "), ` ${b.join("\r\n\t")}\n`)).toBe(
        levenshtein(a, b) / (Math.max(a.length, b.length) || 1),
      );
    }),
    { seed: 1 },
  );
});
